#include "analysis/headroom.h"
#include "core/memory_size.h"
#include "models/default_workload.h"
#include "present/findings/cost_curve_chart.h"
#include "present/findings/findings.h"
#include "present/ranking/charts.h"
#include "present/ranking/compatibility_chart.h"
#include "present/ranking/memory_chart.h"
#include "present/ranking/ranking.h"
#include "present/ranking/shortlist.h"
#include "present/sample_comparisons.h"
#include "present/text/colors.h"
#include "present/text/memory.h"
#include "present/text/names.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <algorithm>
#include <set>

using namespace ridgepoint;
using testing::comparedOnFrozenCatalog;

namespace {

/// Llama 3.1 8B in BF16, which keeps 131,072 bytes of cache for each token.
Scenario smallModelOn(std::vector<std::string> accelerators)
{
    Scenario scenario{.workloads = {defaultWorkload(Kind::LlmServing)}, .software = {"vllm"}};
    scenario.workloads[0].load.perSecond = 1;
    scenario.limits = {.accelerators = std::move(accelerators), .plans = {"on-demand"}};
    return scenario;
}

CostCurves curvesOverNaturalAxis(const Comparison& comparison)
{
    return costCurves({comparison}, sweepsFor(comparison.scenario, 0).front());
}

std::string firstOfferOn(const Comparison& comparison, const std::string& accelerator)
{
    return comparison.workloads[0]
        .first([&](const Option& option) { return option.isSingle() && option.offer->accelerator->id == accelerator; })
        ->id();
}

} // namespace

class ShortlistTest : public QObject {
    Q_OBJECT

private slots:
    void itStartsWithTheRequestAndNoTwoShareANameOrAColor()
    {
        for (const Kind kind : testing::everyKind()) {
            const Comparison comparison = comparedOnFrozenCatalog(testing::scenarioOfKind(kind));
            const std::vector<Shortlisted> shortlist = shortlistOf(comparison, 0);
            QVERIFY(shortlist.size() >= 2 && shortlist.size() <= longestShortlist);
            QCOMPARE(shortlist.front().option, comparison.workloads[0].requested.value());
            std::set<int> colors;
            for (const Shortlisted& entry : shortlist)
                colors.insert(entry.series);
            const auto names = shortNames(comparison.workloads[0], shortlistedOptions(comparison, 0));
            QCOMPARE(colors.size(), shortlist.size());
            QCOMPARE(std::set(names.begin(), names.end()).size(), shortlist.size());
            const size_t columns = leadingFields(comparison, 0, false).size();
            QVERIFY(columns == 8 || columns == 9);
        }
    }

    void pinsReplaceItAndKeepTheirColorsInEveryChartAsTheLoadGrows()
    {
        Scenario scenario = smallModelOn({});
        const Comparison unpinned = comparedOnFrozenCatalog(scenario);
        scenario.pins = {{0, firstOfferOn(unpinned, "tpu-v6e")}, {0, firstOfferOn(unpinned, "h100-sxm")}};
        std::set<int> colorsOfTpu;
        for (const double load : {1, 8, 40}) {
            scenario.workloads[0].load.perSecond = load;
            const Comparison comparison = comparedOnFrozenCatalog(scenario);
            const WorkloadComparison& result = comparison.workloads[0];
            for (const Shortlisted& entry : shortlistOf(comparison, 0))
                QVERIFY(entry.pinned || entry.option == result.requested);
            const Color tpu = seriesColor(comparison, *result.find(scenario.pins[0].offer));
            colorsOfTpu.insert(tpu.index);

            const auto lines =
                std::get<PlotSpec>(costCurveChart(comparison, 0, curvesOverNaturalAxis(comparison)).content).series;
            QVERIFY(std::ranges::find(lines, "TPU v6e", &PlotSeries::name)->color == tpu);
            const auto bars = std::get<BarSpec>(memoryChart(comparison, {}).content).bars;
            QCOMPARE(std::ranges::count_if(
                         bars, [&](const Bar& bar) { return bar.label.ends_with("TPU v6e") && bar.marks[0] == tpu; }),
                     1);
            const GridSpec grid = std::get<GridSpec>(portingChart(comparison, {}).content);
            QVERIFY(grid.columnMarks.at(std::ranges::find(grid.columns, "TPU v6e") - grid.columns.begin())[0] == tpu);
        }
        QCOMPARE(colorsOfTpu.size(), size_t{1});
    }

    // $43.163 an hour committed against $98.32 on demand: they meet at 43.9%, and at 60% on demand is 37% more.
    void theCurveSaysWhoWinsWhereAndByHowMuch()
    {
        Scenario scenario = testing::heldAtAzure();
        scenario.workloads[0].holding.utilization = 0.6;
        scenario.finance.discountRate = 0;
        const Comparison comparison = comparedOnFrozenCatalog(scenario);
        const CostCurves curves = curvesOverNaturalAxis(comparison);
        const ChartSpec chart = costCurveChart(comparison, 0, curves, CurveView::UnitCost);
        QCOMPARE(chart.finding,
                 "Microsoft Azure 3-year wins here by 37%; Microsoft Azure on demand wins with utilization below 44%");
        const auto& plot = std::get<PlotSpec>(chart.content);
        QCOMPARE(plot.strip.size(), size_t{2});
        VERIFY_WITHIN(plot.strip[0].to, 100 * 43.163 / 98.32, 0.05);
        VERIFY_WITHIN(plot.series.at(0).points.at(curves.here).y, 43.163 / 8 / 0.6, 0.001);
        const auto heightIn = [&](CurveView view) {
            return std::get<PlotSpec>(costCurveChart(comparison, 0, curves, view).content)
                .series.at(1)
                .points.at(curves.here)
                .y;
        };
        VERIFY_WITHIN(heightIn(CurveView::UnitCost), 98.32 / 8, 0.001);
        VERIFY_WITHIN(heightIn(CurveView::AboveCheapest), 100 * (98.32 * 0.6 / 43.163 - 1), 0.01);
        VERIFY_WITHIN(heightIn(CurveView::Total), 98.32 * 0.6 * 36 * 730, 50);
    }

    void anOptionThatOnlyOutlastsTheLeaderIsNotSaidToWin()
    {
        Scenario scenario = testing::heldAtAzure();
        scenario.workloads[0].holding.utilization = 0.6;
        const Comparison comparison = comparedOnFrozenCatalog(scenario);
        CostCurves curves = curvesOverNaturalAxis(comparison);
        for (size_t i = 0; curves.x[i] < curves.stretches.at(0).to; ++i)
            curves.curves[0].costs[i].reset();
        VERIFY_SAYS(costCurveChart(comparison, 0, curves).finding, "it is past its limit with utilization below");
    }

    void spotIsDrawnForAServiceButWinsNothingUntilItIsPinned()
    {
        Scenario scenario = smallModelOn({"h100-sxm"});
        scenario.limits.plans.clear();
        const Comparison comparison = comparedOnFrozenCatalog(scenario);
        const CostCurves curves = curvesOverNaturalAxis(comparison);
        const Curve& cheapest = curves.curves.at(1);
        const Option& option = comparison.workloads[0].options[cheapest.option];
        QVERIFY(option.concern > 0 && !cheapest.competes && cheapest.premiums[curves.here].value() < 0);
        QCOMPARE(std::ranges::count(curves.stretches, cheapest.option, &Stretch::option), 0);
        scenario.pins = {{0, option.id()}};
        QCOMPARE(curvesOverNaturalAxis(comparedOnFrozenCatalog(scenario)).lead.value().option, cheapest.option);
    }

    void everyChipHasTheMemoryOnItsDataSheet()
    {
        QCOMPARE(formatMemory(80 * 1024.0 * 1024 * 1024 * units::byte), "80 GB");
        for (const auto& [chip, size] :
             {std::pair{"h100-sxm", 80}, {"h200-sxm", 141}, {"mi300x", 192}, {"l4", 24}, {"tpu-v6e", 32}}) {
            const Comparison comparison = comparedOnFrozenCatalog(smallModelOn({chip}));
            const Bar bar = std::get<BarSpec>(memoryChart(comparison, {}).content).bars.at(0);
            VERIFY_SAYS(bar.value, " of " + std::to_string(size) + " GB");
            VERIFY_WITHIN(bar.capacity.value(), size, 1e-9);
        }
    }

    void headroomIsWhatTheFreeMemoryHolds()
    {
        Scenario scenario = smallModelOn({"h100-sxm"});
        scenario.workloads[0].job.inputTokens = 7750;
        const Comparison comparison = comparedOnFrozenCatalog(scenario);
        const Option& option = *comparison.requested(0);
        QCOMPARE(option.estimate->devices * option.replicas, 1);
        const MemoryHeadroom headroom = memoryHeadroomOf(comparison, 0, option);
        VERIFY_WITHIN(headroom.moreRequests.value(), headroom.free / units::byte / (8000 * 131072.0), 2);
        VERIFY_SAYS(memoryChart(comparison, {}).finding, "1 × H100 SXM fits, with room for ");
    }

    void compatibilityIsOfThisSoftwareOnTheShortlistedChips()
    {
        Scenario scenario = smallModelOn({"h100-sxm", "tpu-v6e"});
        scenario.workloads[0].job.weightPrecision = Precision::Int4;
        const ChartSpec chart = portingChart(comparedOnFrozenCatalog(scenario), {});
        const auto& grid = std::get<GridSpec>(chart.content);
        QCOMPARE(std::set(grid.columns.begin(), grid.columns.end()), (std::set<std::string>{"H100 SXM", "TPU v6e"}));
        std::vector<std::string> rows;
        for (const GridRow& row : grid.rows)
            rows.push_back(row.label);
        QCOMPARE(rows, (std::vector<std::string>{"vLLM", "INT4 weights", "Variable lengths", "Porting"}));
        QVERIFY(chart.finding.starts_with("TPU v6e needs ") && saysAnything(chart));
        QVERIFY(!saysAnything(portingChart(comparedOnFrozenCatalog(testing::heldAtAzure()), {})));
    }

    void theSavingFromFp8IsWhatSettingItSaves()
    {
        Scenario scenario = smallModelOn({"h100-sxm"});
        scenario.workloads[0].load.perSecond = 400;
        const Comparison wide = comparedOnFrozenCatalog(scenario);
        const Fp8Saving saving = fp8Saving({wide}).value();
        scenario.workloads[0].job.weightPrecision = Precision::Fp8;
        const Comparison narrow = comparedOnFrozenCatalog(scenario);
        VERIFY_WITHIN(saving.saving / units::usd,
                      (wide.requested(0)->cost.total - narrow.requested(0)->cost.total) / units::usd, 1);
        QVERIFY(!fp8Saving({narrow}));
    }
};

RIDGEPOINT_TEST(ShortlistTest)
#include "shortlist_test.moc"
