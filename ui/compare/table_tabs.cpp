#include "plan/compare.h"
#include "present/decision/approval.h"
#include "present/decision/details.h"
#include "present/decision/plans.h"
#include "present/decision/quotes.h"
#include "present/decision/risks.h"
#include "present/findings/charts.h"
#include "present/findings/findings.h"
#include "present/text/demand.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "ui/compare/request_dialog.h"
#include "ui/compare/result_sheet.h"
#include "ui/compare/tabs.h"
#include "ui/document.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_card.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QPushButton>

namespace ridgepoint {

namespace {

constexpr size_t detailTablesShown = 8;

std::vector<std::string> reasonsInFull(const Recommendation& recommendation)
{
    std::vector<std::string> points{recommendation.lapsedChoice, recommendation.reason, recommendation.premium};
    points.insert(points.end(), recommendation.why.begin(), recommendation.why.end());
    points.insert(points.end(), {recommendation.ifWrong, recommendation.cheaper, recommendation.runnerUp,
                                 recommendation.firmAlternative, recommendation.assumed, recommendation.covers});
    return points;
}

void showReasonsForSelection(PointsCard& card, const Results& results)
{
    const Comparison& comparison = *results.comparison;
    const Option* leader = comparison.requested(results.workload);
    const Option* option = results.option();
    if (!option || !leader || option == leader) {
        card.setTitle(leader ? QObject::tr("Why %1").arg(toQString(hardwareInWords(*leader)))
                             : QObject::tr("Why nothing fits"));
        card.setPoints(reasonsInFull(results.analysis
                                         ? recommendationFor(comparison, results.workload, *results.analysis)
                                         : recommendationFor(comparison, results.workload)));
        return;
    }
    const Currency currency(comparison.scenario);
    card.setTitle(QObject::tr("The selected option"));
    card.setPoints({optionTitle(*option) + ": " + currency(option->cost.total) + ", " +
                        spanInWords(comparison, results.workload, *option) + ".",
                    "Compared with " + optionTitle(*leader) + ", that is " +
                        differenceInWords(currency, option->cost.total, leader->cost.total) + ".",
                    asSentence(keyAssumptions(comparison, results.workload, *option))});
}

Table titled(Table table, std::string title)
{
    table.title = std::move(title);
    return table;
}

/// Links under the table of plans, for its current row.
void addPlanActions(TableCard& card, Document& document)
{
    auto* links = new QHBoxLayout;
    const auto add = [&](const QString& text, const std::function<void(const PricedPlan&)>& act) {
        QPushButton* button = makeButton(text, ButtonStyle::Link);
        links->addWidget(button);
        QObject::connect(button, &QPushButton::clicked, &card, [&card, &document, act] {
            const std::vector<const PricedPlan*> plans = rankedPlans(*document.results().comparison);
            if (const auto row = static_cast<size_t>(std::max(0, card.view()->currentTableRow())); row < plans.size())
                act(*plans[row]);
        });
    };
    add(QObject::tr("Request the selected plan…"),
        [&](const PricedPlan& plan) { askToRequest(document, plan, &card); });
    add(QObject::tr("Pin its options"), [&document](const PricedPlan& plan) {
        document.edit(QObject::tr("Pin a plan"), [&](Scenario& scenario) {
            for (const Deployment& deployment : plan.deployments) {
                const Pin pin{.workload = static_cast<int>(deployment.workload), .offer = deployment.option};
                if (deployment.workload < scenario.workloads.size() && !isPinned(scenario, pin))
                    togglePin(scenario, pin);
            }
        });
    });
    links->addStretch();
    card.body()->addLayout(links);
}

TableCard* addWideTable(ResultSheet& sheet)
{
    TableCard* card = sheet.makeTable();
    sheet.addRow({{card, 1}});
    return card;
}

} // namespace

QWidget* makeDetailsTab(Document& document)
{
    auto* sheet = new ResultSheet(document);
    auto* reasons = new PointsCard({});
    auto* risks = new PointsCard(QObject::tr("Lock-in and risks"));
    sheet->addRow({{reasons, 1}, {risks, 1}});
    std::vector<TableCard*> cards;
    while (cards.size() < detailTablesShown) {
        cards.insert(cards.end(), {sheet->makeTable(), sheet->makeTable()});
        sheet->addRow({{cards[cards.size() - 2], 1}, {cards.back(), 1}});
    }
    sheet
        ->follow([reasons, risks, cards](const Results& results) {
            showReasonsForSelection(*reasons, results);
            std::vector<std::string> warnings;
            std::vector<Table> tables;
            if (const Option* option = results.option()) {
                warnings = risksOf(*results.comparison, results.workload, *option);
                warnings.insert(warnings.begin(), lockInOf(*results.comparison, *option));
                tables = optionDetails(*results.comparison, results.workload, *option);
            }
            risks->setPoints(warnings);
            tables.resize(cards.size());
            for (size_t i = 0; i < cards.size(); ++i)
                cards[i]->setTable(std::move(tables[i]));
        })
        ->follow(&document, &Document::analysisChanged);
    return sheet;
}

QWidget* makeCostTab(Document& document)
{
    auto* sheet = new ResultSheet(document);
    auto* byPart = new ChartCard;
    auto* cumulative = new ChartCard;
    TableCard* parts = sheet->makeTable();
    TableCard* payments = sheet->makeTable();
    sheet->addChartRow({{byPart, 1}, {cumulative, 1}});
    sheet->addRow({{parts, 1}, {payments, 1}});
    TableCard* request = addWideTable(*sheet);
    TableCard* fiscal = addWideTable(*sheet);
    TableCard* business = addWideTable(*sheet);
    sheet->follow([=](const Results& results) {
        const Comparison& comparison = *results.comparison;
        const Option* option = results.option();
        byPart->setSpec(costByPartChart(comparison, sheet->scope()));
        cumulative->setSpec(cumulativeCashChart(comparison, sheet->scope()));
        parts->setTable(option ? titled(costPartsTable(comparison, option->cost), optionTitle(*option)) : Table());
        payments->setTable(
            option ? cashTable(comparison, price(comparison, results.workload, *option).charges,
                               option->finish() > 18 * units::month ? CashPeriod::Year : CashPeriod::Quarter, "")
                   : Table());
        const bool asked = comparison.workloads.size() == 1 && comparison.decision;
        request->setTable(asked ? approvalTable(comparison) : Table());
        fiscal->setTable(comparison.decision ? fiscalTable(comparison) : Table());
        business->setTable(asked ? businessCaseTable(comparison, businessCases(comparison)) : Table());
    });
    return sheet;
}

QWidget* makeSensitivityTab(Document& document)
{
    auto* sheet = new ResultSheet(document);
    auto* findings = new PointsCard(QObject::tr("What would change the answer"));
    findings->setObjectName("findings");
    auto* tornado = new ChartCard;
    auto* shares = new TableView(QObject::tr("How often each leader wins"));
    shares->setFitsRows(true);
    QObject::connect(shares, &TableView::explainRequested, sheet,
                     [sheet](int, int, const QString& step) { sheet->explain(step); });
    findings->onExplain = [sheet](const QString& step) { sheet->explain(step); };
    findings->body()->insertWidget(0, shares);
    sheet->addChartRow({{findings, 1}, {tornado, 1}});
    TableCard* swings = addWideTable(*sheet);
    TableCard* cases = addWideTable(*sheet);
    sheet
        ->follow([=](const Results& results) {
            // The last findings stay up while the next are sought, so that the tab does not blink.
            findings->setTitle(results.analysis ? QObject::tr("What would change the answer")
                                                : QObject::tr("What would change the answer (updating…)"));
            if (!results.analysis)
                return;
            const Comparison& comparison = *results.comparison;
            const Analysis& analysis = *results.analysis;
            std::vector<Cell> points = findingCells(comparison, results.workload, analysis);
            if (points.empty())
                points.push_back({"No single input changes the answer within the ranges searched."});
            findings->setExplainedPoints(points);
            std::vector<Swing> widest = analysis.tornado;
            widest.resize(std::min(widest.size(), sheet->barsThatFit(36)));
            tornado->setSpec(tornadoChart(comparison, results.workload, widest));
            swings->setTable(sensitivityTable(comparison, results.workload, analysis.tornado));
            shares->setTable(winSharesTable(comparison, results.workload, analysis.winShares));
            shares->setVisible(shares->table().rows.size() > 1);
            cases->setTable(casesTable(comparison, results.workload, analysis.cases));
        })
        ->follow(&document, &Document::analysisChanged);
    return sheet;
}

QWidget* makeQuotesTab(Document& document)
{
    auto* sheet = new ResultSheet(document);
    TableCard* quotes = addWideTable(*sheet);
    QPushButton* request = makeButton(QObject::tr("Request the selected quote…"), ButtonStyle::Link);
    quotes->body()->addWidget(request, 0, Qt::AlignLeft);
    QObject::connect(request, &QPushButton::clicked, quotes, [quotes, &document] {
        int row = std::max(0, quotes->view()->currentTableRow());
        for (const Option& option : document.results().ranking().options) {
            if (option.isBlock() && row-- == 0)
                return askToRequest(document, option, quotes);
        }
    });
    TableCard* terms = addWideTable(*sheet);
    auto* occupancy = new ChartCard;
    occupancy->setFixedHeight(280);
    sheet->addRow({{occupancy, 1}});
    sheet->follow([=](const Results& results) {
        quotes->setTable(quotesTable(*results.comparison, results.workload));
        terms->setTable(quoteTermsTable(results.comparison->scenario.quotes, *results.comparison->catalog));
        occupancy->setVisible(results.comparison->decision.has_value());
        if (results.comparison->decision)
            occupancy->setSpec(occupancyChart(*results.comparison));
    });
    return sheet;
}

QWidget* makePlanTab(Document& document)
{
    auto* sheet = new ResultSheet(document);
    TableCard* plan = addWideTable(*sheet);
    auto* occupancy = new ChartCard;
    occupancy->setFixedHeight(280);
    sheet->addRow({{occupancy, 1}});
    TableCard* stages = addWideTable(*sheet);
    TableCard* plans = addWideTable(*sheet);
    addPlanActions(*plans, document);
    auto* reasons = new PointsCard({});
    TableCard* figures = sheet->makeTable();
    sheet->addRow({{reasons, 1}, {figures, 1}});
    TableCard* business = addWideTable(*sheet);
    for (TableCard* card : {plan, stages}) {
        QObject::connect(card->view(), &TableView::cellActivated, &document,
                         [&document](int row) { document.selectWorkload(row); });
    }
    sheet->follow([=](const Results& results) {
        const Comparison& comparison = *results.comparison;
        plan->setTable(planTable(comparison));
        occupancy->setVisible(hasTimeline(comparison));
        if (hasTimeline(comparison))
            occupancy->setSpec(occupancyChart(comparison));
        stages->setTable(comparison.scenario.pipeline ? pipelineStagesTable(comparison) : Table());
        plans->setTable(plansTable(comparison));
        const Recommendation whole = recommendationFor(comparison);
        reasons->setTitle(toQString(whole.headline));
        reasons->setPoints(reasonsInFull(whole));
        figures->setTable(comparison.decision ? approvalTable(comparison) : Table());
        business->setTable(comparison.decision ? businessCaseTable(comparison, businessCases(comparison)) : Table());
    });
    return sheet;
}

} // namespace ridgepoint
