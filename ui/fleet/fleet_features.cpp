#include "ui/fleet/fleet_features.h"

#include "present/decision/sharing_words.h"
#include "store/logs/reader.h"
#include "ui/compare/result_sheet.h"
#include "ui/document.h"
#include "ui/fleet/fleet_page.h"
#include "ui/main_window.h"
#include "ui/scenario_files.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_card.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QFile>
#include <QFileInfo>

#include <algorithm>

namespace ridgepoint {

namespace {

/// The ways in which the comparison's small services could share a GPU, and a picture of the chosen one.
class SharingTab : public ResultSheet {
public:
    explicit SharingTab(Document& document) : ResultSheet(document)
    {
        auto* summary = new Card;
        summary->body()->addWidget(m_words);
        addRow({{summary, 1}});
        addRow({{m_picture, 1}});
        addRow({{m_ways, 1}});
        addRow({{m_seats, 1}});
        follow([this](const Results& results) {
            m_comparison = results.comparison;
            m_plans.clear();
            for (const PricedPlan& plan : m_comparison->plans) {
                if (plan.kind == PlanKind::SharedGpu)
                    m_plans.push_back(&plan);
            }
            m_ways->setTable(sharingTable(*m_comparison));
            showChosenPlan();
        });
        connect(m_ways->view(), &TableView::currentTableRowChanged, this, &SharingTab::showChosenPlan);
    }

private:
    void showChosenPlan()
    {
        m_picture->setVisible(!m_plans.empty());
        if (m_plans.empty()) {
            m_words->setText(tr("Sharing would save nothing here. It requires two or more services that each leave "
                                "room on one GPU and still meet their latency targets."));
            m_seats->setTable({});
            return;
        }
        const PricedPlan& plan =
            *m_plans[std::clamp(m_ways->view()->currentTableRow(), 0, static_cast<int>(m_plans.size()) - 1)];
        m_words->setText(toQString(sharingInWords(*m_comparison, plan)));
        m_picture->setSpec(packingChart({sharedGpuOf(plan).packing.get()}));
        m_picture->setFixedHeight(packingCardHeight(m_picture->spec()));
        m_seats->setTable(packingTable(*sharedGpuOf(plan).packing));
    }

    PlainLabel* m_words = paragraph();
    ChartCard* m_picture = new ChartCard;
    TableCard* m_ways = makeTable();
    TableCard* m_seats = new TableCard;
    std::shared_ptr<const Comparison> m_comparison;
    std::vector<const PricedPlan*> m_plans;
};

bool isUtilizationLog(const QString& path)
{
    constexpr qint64 enoughToTell = 65536;
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
           startsAsFleetLog(file.read(enoughToTell).toStdString());
}

} // namespace

bool exportFleetReviewOnShow(MainWindow& window)
{
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (auto* page = dynamic_cast<FleetPage*>(widget); page && page->isVisible() && page->review()) {
            page->choosePdf();
            return true;
        }
    }
    return false;
}

void addFleetFeatures(MainWindow& window)
{
    window.addPage("Fleet", [&window] {
        return new FleetPage(window.document(), [&window](Scenario scenario) {
            if (window.files().replaceScenario(std::move(scenario)))
                window.showPage("Compare");
        });
    });
    const auto page = [&window] { return static_cast<FleetPage*>(window.showPage("Fleet")); };
    window.addCommand(MainWindow::Menu::File, QObject::tr("Open a utilization &log…"), {},
                      [page] { page()->chooseFiles(); });
    window.addFileHandler([page](const QString& path) {
        if (!isUtilizationLog(path))
            return false;
        page()->open({path});
        return true;
    });

    Document& document = window.document();
    window.addCompareTab("Sharing", [&document] { return new SharingTab(document); });
    const auto offerSharing = [&window, &document] {
        const auto isService = [](const Workload& workload) { return demandOf(workload.job) == Demand::Rate; };
        window.setCompareTabVisible(
            "Sharing", std::ranges::count_if(document.results().comparison->scenario.workloads, isService) > 1);
    };
    QObject::connect(&document, &Document::resultsChanged, &window, offerSharing);
    offerSharing();
}

} // namespace ridgepoint
