#include "analysis/sweep.h"
#include "charts/chart_export.h"
#include "charts/chart_view.h"
#include "present/findings/cost_curve_chart.h"
#include "present/findings/findings.h"
#include "present/ranking/compatibility_chart.h"
#include "present/ranking/memory_chart.h"
#include "present/ranking/speed_chart.h"
#include "ui/compare/result_sheet.h"
#include "ui/compare/tabs.h"
#include "ui/document.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_card.h"

#include <QMenu>
#include <QPushButton>

#include <algorithm>
#include <memory>

namespace ridgepoint {

namespace {

void pickCurveInput(Document& document, QWidget* anchor)
{
    const Results& results = document.results();
    std::vector<PickerItem> items;
    for (const Sweep& sweep : sweepsFor(results.comparison->scenario, results.workload))
        items.push_back(
            {sweep.input.path(), toQString(sweep.input.field->label), toQString(sweep.input.field->section)});
    if (!items.empty())
        showPicker(anchor, QObject::tr("Plot cost against"), std::move(items),
                   [&document](const std::string& path) { document.setCurveInput(path); });
}

ChartCard* makeCurvesCard(Document& document)
{
    auto* card = new ChartCard;
    card->setObjectName("curves");
    card->setTitle(QObject::tr("Cost curve"));
    QPushButton* show = makeButton(QObject::tr("View"), ButtonStyle::Link);
    show->setAccessibleName(QObject::tr("What the cost curve shows"));
    QPushButton* axis = makeButton(QObject::tr("Change axis"), ButtonStyle::Link);
    card->addHeaderWidget(show);
    card->addHeaderWidget(axis);
    QObject::connect(axis, &QPushButton::clicked, card, [&document, axis] { pickCurveInput(document, axis); });
    const auto view = std::make_shared<std::optional<CurveView>>();
    // The last curves stay up for the moment that the next take, so that the chart does not blink.
    auto* live = new LiveView(card, [&document, card, view] {
        const Results& results = document.results();
        if (results.curves && results.curves->sweep.input.field)
            card->setSpec(costCurveChart(*results.comparison, results.workload, *results.curves, *view));
    });
    live->follow(&document, &Document::curvesChanged);
    QObject::connect(show, &QPushButton::clicked, card, [show, view, live] {
        auto* menu = new QMenu(show);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        const auto add = [&](const QString& text, std::optional<CurveView> choice) {
            QAction* action = menu->addAction(text, live, [view, live, choice] {
                *view = choice;
                live->invalidate();
            });
            action->setCheckable(true);
            action->setChecked(*view == choice);
        };
        add(QObject::tr("Automatic"), std::nullopt);
        add(QObject::tr("Unit cost"), CurveView::UnitCost);
        add(QObject::tr("Percent above the cheapest"), CurveView::AboveCheapest);
        add(QObject::tr("Total cost"), CurveView::Total);
        menu->popup(show->mapToGlobal(QPoint(0, show->height())));
    });
    return card;
}

} // namespace

QWidget* makeOverviewTab(Document& document)
{
    auto* sheet = new ResultSheet(document);
    auto* memory = new ChartCard;
    memory->setObjectName("memory");
    auto* software = new ChartCard;
    software->setObjectName("porting");
    ChartCard* curves = makeCurvesCard(document);
    auto* fixes = new PointsCard(QObject::tr("What would make it fit"));
    sheet->addChartRow({{curves, 41}, {memory, 30}, {software, 29}, {fixes, 100}});
    fixes->hide();
    memory->explainWhenLarge();
    software->explainWhenLarge();
    LiveView* live = sheet->follow([=](const Results& results) {
        const Comparison& comparison = *results.comparison;
        if (!results.ranking().requested) {
            for (ChartCard* card : {curves, memory, software})
                card->hide();
            const Recommendation why = results.analysis
                                           ? recommendationFor(comparison, results.workload, *results.analysis)
                                           : recommendationFor(comparison, results.workload);
            std::vector<std::string> points = why.why;
            points.push_back(why.cheaper);
            return fixes->setPoints(points);
        }
        fixes->hide();
        const ChartScope scope = sheet->scope();
        // A chart that says nothing for this work gives up its room.
        const ChartSpec fit = memoryChart(comparison, scope), porting = portingChart(comparison, scope);
        const bool holdsModel = comparison.scenario.workloads[results.workload].job.kind != Kind::Preprocessing;
        memory->setSpec(holdsModel && hasContent(fit) ? fit : costByPartChart(comparison, scope));
        software->setSpec(porting);
        curves->show();
        memory->show();
        software->setVisible(saysAnything(porting));
    });
    QObject::connect(&document, &Document::analysisChanged, live, [&document, live] {
        if (!document.results().ranking().requested)
            live->invalidate();
    });
    return sheet;
}

QWidget* makeTimeTab(Document& document)
{
    auto* sheet = new ResultSheet(document);
    auto* frontier = new ChartCard;
    auto* timeline = new ChartCard;
    auto* speed = new ChartCard;
    speed->setObjectName("speed");
    sheet->addChartRow({{speed, 1}, {frontier, 1}, {timeline, 1}});
    sheet->follow([sheet, speed, frontier, timeline](const Results& results) {
        const bool servesText = results.comparison->scenario.workloads[results.workload].job.kind == Kind::LlmServing;
        speed->setVisible(servesText);
        if (servesText)
            speed->setSpec(speedCostChart(*results.comparison, sheet->scope()));
        frontier->setSpec(frontierChart(*results.comparison, sheet->scope()));
        timeline->setVisible(timingDiffers(*results.comparison, sheet->scope()));
        timeline->setSpec(timelineChart(*results.comparison, sheet->scope()));
    });
    return sheet;
}

QWidget* makeCompatibilityTab(Document& document)
{
    auto* sheet = new ResultSheet(document);
    auto* matrix = new ChartCard;
    sheet->addChartRow({{matrix, 1}});
    sheet->follow([matrix](const Results& results) {
        matrix->setSpec(compatibilityChart(*results.comparison->catalog, results.comparison->scenario));
    });
    return sheet;
}

} // namespace ridgepoint
