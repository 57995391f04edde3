#include "present/traffic/load_chart.h"

#include "core/numbers.h"
#include "plan/load_steps.h"
#include "present/text/colors.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>

namespace ridgepoint {
namespace {

std::string overloadInWords(const std::vector<LoadStep>& steps, const Load& load, double capacity)
{
    const double peak = std::ranges::max(steps, {}, &LoadStep::load).load;
    const auto over = std::ranges::count_if(steps, [&](const LoadStep& step) { return step.load > 1.001 * capacity; });
    if (over == 0)
        return "The peak of " + formatCompact(peak) + " per second takes " + formatPercent(peak / capacity) +
               " of that.";
    const std::string when = load.tracePeaks.empty() ? ""
                                                     : " in " + std::to_string(over) + " of the trace's " +
                                                           std::to_string(steps.size()) + " steps";
    return "The load exceeds that" + when + ", by up to " + formatPercent(peak / capacity - 1) +
           ", and requests then wait longer than the targets allow.";
}

} // namespace

bool hasLoadChart(const Workload& workload)
{
    const Load& load = workload.load;
    return demandOf(workload.job) == Demand::Rate &&
           (!load.tracePeaks.empty() || !load.dailyProfile.empty() || load.peakToAverage > 1 || load.workingHours);
}

ChartSpec loadChart(const Comparison& comparison, size_t workload, const Option* option)
{
    const Workload& work = comparison.scenario.workloads[workload];
    const Load& load = work.load;
    const bool traced = !load.tracePeaks.empty();
    const Duration span = option ? option->duration : units::month;
    const std::vector<LoadStep> steps = stepsOfLoad(load, span);
    Duration length;
    for (const LoadStep& step : steps)
        length += step.length;
    const auto [unit, unitName] = length > 3 * units::day    ? std::pair(units::day, "Days")
                                  : length > 3 * units::hour ? std::pair(units::hour, "Hours")
                                                             : std::pair(units::minute, "Minutes");
    PlotSpec spec{.x = {.title = traced ? unitName + std::string(" into the trace") : "Hours of a working day"},
                  .y = {.title = capitalized(pluralOf(workUnit(work.job))) + " per second"}};
    PlotSeries demand{.name = traced ? "Trace" : "Load", .color = {Color::Scale::Neutral}};
    Duration at;
    for (const LoadStep& step : steps) {
        demand.points.push_back({.x = at / unit, .y = step.load});
        at += step.length;
        demand.points.push_back({.x = at / unit, .y = step.load});
    }
    spec.series.push_back(std::move(demand));

    std::string caption;
    if (option && option->hasHardware() && option->estimate && option->kind != OptionKind::SharedGpu) {
        const double capacity = option->replicas * option->estimate->rate;
        const SpeedRange& range = option->estimate->range;
        spec.series.push_back({.name = "Capacity",
                               .color = seriesColor(comparison, *option),
                               .points = {{.x = 0, .y = capacity}, {.x = length / unit, .y = capacity}},
                               .low = {capacity * range.low, capacity * range.low},
                               .high = {capacity * range.high, capacity * range.high}});
        caption = optionTitle(*option) + " serves " + amountOf(roundToDigits(capacity, 3), workUnit(work.job)) +
                  " per second at full size; the band is its 80% range. " + overloadInWords(steps, load, capacity);
    } else if (option) {
        caption = optionTitle(*option) + " has no dedicated capacity to plot.";
    }
    if (traced && load.traceStep > units::minute)
        caption += " Each step is the busiest minute in " + formatDuration(load.traceStep) + ".";
    if (peakGrowthOf(load, span) > 1)
        caption += " The load shown is for the final month.";
    return {"Load vs. capacity", std::move(caption), std::move(spec)};
}

} // namespace ridgepoint
