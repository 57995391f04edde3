#include "present/traffic/load_chart.h"

#include "core/numbers.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "ranking/load_profile.h"

#include <algorithm>

namespace ridgepoint {
namespace {

/// A stretch of time at one load.
struct LoadStep {
    Duration length;
    double load = 0;
};

/// Without a profile, the levels are set around noon, the highest in the middle.
std::vector<LoadStep> stepsOfDay(Load load)
{
    const double days = load.workingDays.value_or(daysInWeek);
    load.perSecond = load.average() * daysInWeek / days;
    load.users.reset();
    load.workingDays.reset();
    const LoadProfile profile = profileOf(load, units::month);
    std::vector<LoadStep> steps;
    for (const double relative : load.dailyProfile) {
        steps.push_back({units::day / static_cast<double>(load.dailyProfile.size()),
                         profile.levels.front().load * relative / std::ranges::max(load.dailyProfile)});
    }
    for (size_t i = 0; load.dailyProfile.empty() && i < profile.levels.size(); ++i) {
        const LoadStep half{units::day * profile.levels[i].share / 2, profile.levels[i].load};
        steps.insert(steps.begin(), half);
        steps.push_back(half);
    }
    return steps;
}

std::vector<LoadStep> stepsOfLoad(const Load& load)
{
    if (load.tracePeaks.empty())
        return stepsOfDay(load);
    std::vector<LoadStep> steps;
    steps.reserve(load.tracePeaks.size());
    for (const double peak : load.tracePeaks)
        steps.push_back({load.traceStep, peak * load.average()});
    return steps;
}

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
    std::vector<LoadStep> steps = stepsOfLoad(load);
    const LoadProfile profile = profileOf(load, option ? option->duration : units::month);
    const double growth = profile.peak() / profile.levels.front().load;
    Duration length;
    for (LoadStep& step : steps) {
        step.load *= growth;
        length += step.length;
    }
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
    if (growth > 1)
        caption += " The load shown is for the final month.";
    return {"Load vs. capacity", std::move(caption), std::move(spec)};
}

} // namespace ridgepoint
