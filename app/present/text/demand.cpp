#include "present/text/demand.h"

#include "core/numbers.h"
#include "present/text/phrases.h"
#include "ranking/load_profile.h"
#include "scenario/fields/text.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

std::string rateInWords(const Workload& workload)
{
    const Load& load = workload.load;
    const std::string unit = workUnit(workload.job);
    const auto [count, period] = roundRate(load.perSecond);
    std::string text = load.users
                           ? formatCount(*load.users, "user") + " at " + amountOf(load.requestsPerUser, unit) + " a day"
                           : amountOf(count, unit) + (period == "hour" ? " an " : " a ") + period;
    const double peak = profileOf(load, units::month).peak();
    if (load.users || period != "second")
        text += " (" + formatCompact(peak, 2) + " per second at peak)";
    else if (!load.dailyProfile.empty())
        text += " on average";
    else if (peak > load.perSecond)
        text += " (" + formatCompact(peak) + " at peak)";
    if (load.monthlyGrowth != 0) {
        text += (load.monthlyGrowth > 0 ? ", growing " : ", shrinking ") + formatPercent(std::abs(load.monthlyGrowth)) +
                " a month,";
    }
    return text;
}

} // namespace

std::string demandInWords(const Scenario& scenario, size_t workload)
{
    const Workload& work = scenario.workloads[workload];
    const bool phased = work.start > Duration{} || !work.after.empty();
    const std::string from = !work.after.empty() ? ", after “" + work.after + "”"
                             : phased            ? ", from month " + formatNumber(work.start / units::month)
                                                 : "";
    const std::string horizon = phased ? "the rest of " + formatCount(scenario.finance.horizonMonths, "month") + from
                                       : formatCount(scenario.finance.horizonMonths, "month");
    switch (demandOf(work.job)) {
    case Demand::Deadline: {
        const std::string runs = work.runs > 1 ? ", " + formatFixed(work.runs, 0) + " times," : "";
        const std::string amount = work.job.kind == Kind::LlmRl
                                       ? formatCount(work.steps, "step") + " of " +
                                             formatFixed(work.job.promptsPerStep, 0) + " × " +
                                             formatCount(work.job.samplesPerPrompt, "sample")
                                       : amountOf(amountOfWork(work) / work.runs, workUnit(work.job));
        return amount + runs + " within " + formatDuration(work.deadline) + from;
    }
    case Demand::Rate:
        return rateInWords(work) + " for " + horizon;
    case Demand::Hold:
        break;
    }
    if (work.holding.levels.empty()) {
        return formatCount(work.holding.devices, "device") + " busy " + formatPercent(work.holding.utilization, 3) +
               " of the time for " + horizon;
    }
    double most = 0, mean = 0;
    for (const auto& [key, share] : work.holding.levels) {
        const double devices = parseNumber(key).value_or(0);
        most = std::max(most, share > 0 ? devices : 0);
        mean += devices * share;
    }
    return "up to " + formatCount(most, "device") + ", " + formatNumber(mean) + " on average, for " + horizon;
}

std::string spanInWords(const Comparison& comparison, size_t workload, const Option& option)
{
    if (demandOf(comparison.scenario.workloads[workload].job) == Demand::Deadline)
        return "done in " + formatDuration(option.finish());
    return "over " + amountOf(option.duration / units::month, "month");
}

std::string latencyBasis(const Job& job)
{
    if (job.kind != Kind::LlmServing || !job.latencyPercentile)
        return "means";
    return "for " + formatPercent(*job.latencyPercentile / 100, 3) + " of requests";
}

} // namespace ridgepoint
