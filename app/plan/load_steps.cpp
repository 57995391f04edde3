#include "plan/load_steps.h"

#include "ranking/load_profile.h"

#include <algorithm>

namespace ridgepoint {

namespace {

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

} // namespace

double peakGrowthOf(const Load& load, Duration span)
{
    const LoadProfile profile = profileOf(load, span);
    return profile.peak() / profile.levels.front().load;
}

std::vector<LoadStep> stepsOfLoad(const Load& load, Duration span)
{
    std::vector<LoadStep> steps = load.tracePeaks.empty() ? stepsOfDay(load) : std::vector<LoadStep>();
    steps.reserve(load.tracePeaks.size());
    for (const double peak : load.tracePeaks)
        steps.push_back({load.traceStep, peak * load.average()});
    const double growth = peakGrowthOf(load, span);
    for (LoadStep& step : steps)
        step.load *= growth;
    return steps;
}

} // namespace ridgepoint
