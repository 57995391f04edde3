#include "present/ranking/speed_chart.h"

#include "analysis/speed_curve.h"
#include "catalog/offer_index.h"
#include "core/numbers.h"
#include "evidence/run_facts.h"
#include "present/text/colors.h"
#include "present/text/demand.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <cmath>
#include <set>

namespace ridgepoint {
namespace {

constexpr size_t runsChartedForChip = 3;

/// The nearest runs of a model of about the same size on the option's chip, priced as the option is.
std::vector<PlotPoint> publishedRunPoints(const Currency& currency, const Job& job, const Option& option)
{
    std::vector<PlotPoint> points;
    for (const RunFacts* run : runsOnSpeedCurve(job, *option.offer->accelerator, runsChartedForChip)) {
        const Measures& measured = run->prediction().measured;
        const Money cost = costOfMillionTokens(option, measured[0].value_or(1) / run->devices);
        points.push_back({.x = 1000 / measured[2].value_or(1),
                          .y = currency.value(cost),
                          .tip = run->source().publisher + ": " + run->model + " in " + run->precision + " on " +
                                 run->accelerator + ", " + formatCompact(run->length) + " tokens in and " +
                                 formatCompact(run->outputTokens) + " out, " + currency(cost)});
    }
    return points;
}

} // namespace

ChartSpec speedCostChart(const Comparison& comparison, const ChartScope& scope)
{
    const Currency currency(comparison.scenario);
    const Job& job = comparison.scenario.workloads[scope.workload].job;
    PlotSpec spec{.x = {.title = "Tokens per second per user", .logarithmic = true, .fromZero = false},
                  .y = currency.axis("Per million output tokens")};
    spec.y.logarithmic = true;
    spec.y.fromZero = false;
    std::vector<PlotSeries> runs;
    std::set<const Accelerator*> drawn;
    for (const size_t index : chartedOptions(comparison, scope)) {
        const WorkloadComparison& result = comparison.workloads[scope.workload];
        const Option& charted = result.options[index];
        const Option* base = charted.kind == OptionKind::Mix ? result.find(charted.basis->id) : nullptr;
        const Option& option = base ? *base : charted;
        if (!option.isSingle() || !drawn.insert(option.offer->accelerator).second)
            continue;
        PlotSeries series{.name = option.offer->accelerator->shortName, .color = seriesColor(comparison, charted)};
        for (const SpeedAndCost& point : speedCurve(comparison, scope.workload, option)) {
            series.points.push_back({.x = point.tokensPerSecond,
                                     .y = currency.value(point.perMillionTokens),
                                     .tip = optionLabel(*option.offer) + ": " + currency(point.perMillionTokens) +
                                            " at " + formatNumber(point.tokensPerSecond) + " tokens per second"});
        }
        if (series.points.empty() || series.points.front().y <= 0)
            continue;
        if (std::vector<PlotPoint> points = publishedRunPoints(currency, job, option); !points.empty())
            runs.push_back({series.name + " published", series.color, PlotSeries::Style::Points, std::move(points)});
        spec.series.push_back(std::move(series));
    }
    if (spec.series.empty())
        return {"Cost vs. speed", "No option here generates tokens on hardware with a known price.", std::move(spec)};
    std::string caption = "At full utilization and each option's price. Speeds are " + latencyBasis(job) + ".";
    caption += runs.empty() ? " No published run has these chips, a similar model and similar lengths."
                            : " Published runs are means, at their own lengths and settings.";
    spec.series.insert(spec.series.end(), runs.begin(), runs.end());
    spec.verticals.push_back({.x = units::second / job.maxTpot, .label = "Target"});
    return {"Cost vs. speed", std::move(caption), std::move(spec)};
}

} // namespace ridgepoint
