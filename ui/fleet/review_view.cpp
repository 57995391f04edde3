#include "ui/fleet/review_view.h"

#include "fleet/scenario_after.h"
#include "present/fleet/charts.h"
#include "present/fleet/devices.h"
#include "present/fleet/words.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_card.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QPushButton>

#include <algorithm>

namespace ridgepoint {

int packingCardHeight(const ChartSpec& packing)
{
    const auto* bars = std::get_if<BarSpec>(&packing.content);
    return 120 + 42 * std::min(bars ? static_cast<int>(bars->bars.size()) : 0, 6);
}

FleetReviewView::FleetReviewView(std::function<void(Scenario)> openScenario)
    : m_headline(paragraph({}, TextStyle::Title)), m_spend(paragraph()), m_warning(paragraph({}, TextStyle::Caution)),
      m_devices(new TableView(tr("Devices"))), m_advice(new PlainLabel({}, TextStyle::Strong)), m_evidence(paragraph()),
      m_makeScenario(makeButton(tr("Create a scenario"))), m_chartChosen(new QCheckBox(tr("Chart only this device"))),
      m_utilization(new ChartCard), m_memory(new ChartCard), m_idle(new ChartCard), m_packing(new ChartCard),
      m_caveats(new PointsCard(tr("Caveats")))
{
    auto* content = new QWidget;
    auto* rows = new QVBoxLayout(content);
    rows->setContentsMargins({});
    rows->setSpacing(8);
    const auto addPair = [rows](QWidget* left, QWidget* right) {
        auto* row = new QHBoxLayout;
        rows->addLayout(row);
        for (QWidget* card : {left, right}) {
            QSizePolicy policy = card->sizePolicy();
            policy.setHorizontalPolicy(QSizePolicy::Ignored);
            card->setSizePolicy(policy);
            row->addWidget(card, 1);
        }
    };
    auto* summary = new Card;
    m_headline->setObjectName("fleetHeadline");
    for (QWidget* label : {m_headline, m_spend, m_warning})
        summary->body()->addWidget(label);
    rows->addWidget(summary);
    rows->addWidget(makeDeviceCard(std::move(openScenario)));
    addPair(m_utilization, m_memory);
    rows->addWidget(m_packing);
    addPair(m_idle, m_caveats);
    rows->addStretch();
    for (ChartCard* chart : {m_utilization, m_memory, m_idle})
        chart->setMinimumHeight(280);

    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidgetResizable(true);
    setWidget(content);
}

QWidget* FleetReviewView::makeDeviceCard(std::function<void(Scenario)> openScenario)
{
    auto* card = new Card;
    auto* actions = new QHBoxLayout;
    m_advice->setElided(true);
    actions->addWidget(m_advice, 1);
    actions->addWidget(m_chartChosen);
    actions->addWidget(m_makeScenario);
    card->body()->addWidget(m_devices);
    card->body()->addLayout(actions);
    card->body()->addWidget(m_evidence);
    m_evidence->setObjectName("fleetEvidence");
    m_chartChosen->setAccessibleName(m_chartChosen->text());
    connect(m_devices, &TableView::currentTableRowChanged, this, &FleetReviewView::showChosenDevice);
    connect(m_chartChosen, &QCheckBox::toggled, this, &FleetReviewView::showChosenDevice);
    connect(m_makeScenario, &QPushButton::clicked, this, [this, openScenario = std::move(openScenario)] {
        openScenario(scenarioAfter(*m_review, findingOf(*m_review, chosenDevice())));
    });
    return card;
}

void FleetReviewView::setReview(std::shared_ptr<const FleetReview> review)
{
    const bool sameLog = m_review && m_review->log == review->log;
    m_review = std::move(review);
    m_headline->setText(toQString(fleetHeadline(*m_review)));
    m_spend->setText(toQString(fleetSpendInWords(*m_review)));

    std::vector<std::string> caveats = fleetCaveats(*m_review);
    const bool warns = !caveats.empty() && (m_review->coverage != Coverage::Week || m_review->terms.prepaid());
    m_warning->setVisible(warns);
    if (warns) {
        m_warning->setText(toQString(caveats.front()));
        caveats.erase(caveats.begin());
    }
    caveats.push_back(fleetPricesInWords(*m_review));
    m_caveats->setPoints(caveats);

    constexpr int mostRowsInView = 8;
    const int rows = std::min(static_cast<int>(m_review->devices.size()), mostRowsInView);
    m_devices->setTable(fleetTable(*m_review));
    m_devices->setFixedHeight(m_devices->horizontalHeader()->sizeHint().height() + rows * m_devices->rowHeight(0) + 2);
    if (!sameLog) {
        const auto best = std::ranges::max_element(m_review->devices, {}, &DeviceReview::saving);
        m_devices->selectTableRow(static_cast<int>(best - m_review->devices.begin()));
    }
    m_idle->setSpec(idleSpendChart(*m_review));
    m_packing->setVisible(!m_review->packings.empty());
    m_packing->setSpec(fleetPackingChart(*m_review));
    m_packing->setFixedHeight(packingCardHeight(m_packing->spec()));
    showChosenDevice();
}

size_t FleetReviewView::chosenDevice() const
{
    return std::clamp(m_devices->currentTableRow(), 0, static_cast<int>(m_review->devices.size()) - 1);
}

void FleetReviewView::showChosenDevice()
{
    const DeviceReview& device = m_review->devices[chosenDevice()];
    m_advice->setText(toQString(device.log->label + ": " + adviceInWords(*m_review, device)));
    m_evidence->setText(toQString(evidenceInWords(*m_review, device)));
    const bool known = device.accelerator && !device.log->isSlice();
    m_makeScenario->setEnabled(known);
    m_makeScenario->setToolTip(
        plainTip(known ? tr("Compare offers for the capacity you would keep with your current bill.")
                       : tr("Select the accelerator first.")));
    const auto only = m_chartChosen->isChecked() ? std::optional(chosenDevice()) : std::nullopt;
    m_utilization->setSpec(fleetUtilizationChart(*m_review, only));
    m_memory->setSpec(fleetMemoryChart(*m_review, only));
}

} // namespace ridgepoint
