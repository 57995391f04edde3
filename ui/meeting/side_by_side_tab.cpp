#include "ui/meeting/side_by_side_tab.h"

#include "present/text/currency.h"
#include "present/text/names.h"
#include "ui/document.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>

#include <algorithm>

namespace ridgepoint {

SideBySideTab::SideBySideTab(Document& document)
    : m_document(document), m_table(new TableView(tr("Options side by side"))),
      m_note(new PlainLabel({}, TextStyle::Small)), m_pin(makeButton(tr("Pin an option…"), ButtonStyle::Link)),
      m_unpin(makeButton(tr("Unpin…"), ButtonStyle::Link)), m_baseline(makeButton(tr("Baseline…"), ButtonStyle::Link))
{
    QPushButton* copy = makeButton(tr("Copy"), ButtonStyle::Link);
    m_note->setWordWrap(true);
    m_table->setWrapsText(true);
    m_table->horizontalHeader()->setSectionsClickable(false);
    auto* bar = new QHBoxLayout;
    bar->setSpacing(12);
    bar->addWidget(m_note, 1);
    for (QPushButton* button : {m_pin, m_unpin, m_baseline, copy})
        bar->addWidget(button);
    body()->addLayout(bar);
    body()->addWidget(m_table, 1);

    connect(copy, &QPushButton::clicked, m_table, &TableView::copy);
    connect(m_pin, &QPushButton::clicked, this, &SideBySideTab::pickOption);
    connect(m_unpin, &QPushButton::clicked, this, [this] {
        pickColumn(m_unpin, [this](std::vector<Pin> pins, std::ptrdiff_t picked) {
            pins.erase(pins.begin() + picked);
            setPins(tr("Unpin an option"), pins);
        });
    });
    connect(m_baseline, &QPushButton::clicked, this, [this] {
        pickColumn(m_baseline, [this](std::vector<Pin> pins, std::ptrdiff_t picked) {
            std::rotate(pins.begin(), pins.begin() + picked, pins.begin() + picked + 1);
            setPins(tr("Choose the baseline"), pins);
        });
    });
    connect(m_table, &TableView::explainRequested, this,
            [this](int, int, const QString& step) { emit m_document.explainRequested(m_workload, {}, step); });
    (new LiveView(this, [this] { refresh(); }))->follow(&document, &Document::resultsChanged);
}

void SideBySideTab::refresh()
{
    m_comparison = m_document.results().comparison;
    m_workload = m_document.results().workload;
    m_options = sideBySide(*m_comparison, m_workload, &m_cache);
    Table table = sideBySideTable(m_options);
    const size_t shown = m_options.columns.size();
    m_note->setText(shown > 1 ? toQString(sideBySideFinding(m_options) + ". " + table.note) : toQString(table.note));
    m_pin->setEnabled(!m_document.results().ranking().options.empty());
    m_unpin->setEnabled(shown > 0);
    m_baseline->setEnabled(shown > 1);
    m_table->setOptionColors(sideBySideColors(m_options));
    m_table->setTable(std::move(table));
}

std::vector<Pin> SideBySideTab::shownPins() const
{
    std::vector<Pin> pins;
    pins.reserve(m_options.columns.size());
    for (const PinnedOption& column : m_options.columns)
        pins.push_back(column.pin);
    return pins;
}

void SideBySideTab::setPins(const QString& undoText, const std::vector<Pin>& pins)
{
    m_document.edit(undoText, [&](Scenario& scenario) {
        if (m_workload >= scenario.workloads.size())
            return;
        std::erase_if(scenario.pins, [&](const Pin& pin) { return static_cast<size_t>(pin.workload) == m_workload; });
        scenario.pins.insert(scenario.pins.end(), pins.begin(),
                             pins.begin() + std::min<std::ptrdiff_t>(std::ssize(pins), maxPins));
    });
}

void SideBySideTab::pickOption()
{
    constexpr size_t mostListed = 2000;
    const std::vector<Pin> shown = shownPins();
    const auto pinOf = [workload = static_cast<int>(m_workload)](const std::string& id) { return Pin{workload, id}; };
    const Currency currency(m_comparison->scenario);
    std::vector<PickerItem> items;
    for (const Option& option : m_comparison->workloads[m_workload].options) {
        const Offer& offer = *option.offer;
        if (items.size() < mostListed && std::ranges::find(shown, pinOf(offer.id)) == shown.end())
            items.push_back({offer.id, toQString(optionTitle(option)),
                             toQString(currency(option.cost.total) + " · " + offer.region)});
    }
    if (items.empty())
        return;
    showPicker(m_pin, tr("Search the options"), std::move(items), [this, pinOf](const std::string& id) {
        std::vector<Pin> pins = shownPins();
        pins.resize(std::min(pins.size(), maxPins - 1));
        pins.push_back(pinOf(id));
        setPins(tr("Pin an option"), pins);
    });
}

void SideBySideTab::pickColumn(QWidget* anchor, const std::function<void(std::vector<Pin>, std::ptrdiff_t)>& use)
{
    std::vector<PickerItem> items;
    items.reserve(m_options.columns.size());
    for (const PinnedOption& column : m_options.columns)
        items.push_back({std::to_string(items.size()), toQString(pinnedTitle(column)), toQString(column.pin.variant)});
    showPicker(anchor, tr("Which option?"), std::move(items),
               [pins = shownPins(), use](const std::string& id) { use(pins, std::stoi(id)); });
}

} // namespace ridgepoint
