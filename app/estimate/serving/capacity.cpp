#include "estimate/serving/capacity.h"

#include "estimate/serving/replica.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double gridPointsEachDoubling = 32;
constexpr int loadGridPoints = 18 * 32;

double loadAtGridPoint(double most, int point)
{
    return most * std::exp2((point - loadGridPoints) / gridPointsEachDoubling);
}

double topOfScale(const Generator& generator)
{
    return generator.mostGenerating(!generator.model->job().trafficHeadroom);
}

/// The highest point of the grid at which a rising share is at most 1, or -1. The share is nearly a straight line in
/// the load, but for a queue's steep end, so interpolation finds it in a few tries and bisection backs it up.
int highestGridPointWithin(double most, const auto& shareAt)
{
    int high = loadGridPoints;
    double highShare = shareAt(most);
    if (highShare <= 1)
        return high;
    int low = 0;
    double lowShare = shareAt(loadAtGridPoint(most, low));
    if (lowShare > 1)
        return -1;
    double lowLoad = loadAtGridPoint(most, low);
    double highLoad = most;
    double lowWeight = 1;
    double highWeight = 1;
    while (high - low > 1) {
        // False position: an end that stays put counts for less.
        const double under = lowWeight * (1 - lowShare);
        const double guess = std::lerp(lowLoad, highLoad, under / (under + highWeight * std::log(highShare)));
        const double place = loadGridPoints + gridPointsEachDoubling * std::log2(guess / most);
        const int point =
            std::clamp(std::isfinite(place) ? static_cast<int>(std::lround(place)) : 0, low + 1, high - 1);
        const double load = loadAtGridPoint(most, point);
        if (const double share = shareAt(load); share <= 1) {
            low = point;
            lowLoad = load;
            lowShare = share;
            lowWeight = 1;
            highWeight /= 2;
        } else {
            high = point;
            highLoad = load;
            highShare = share;
            highWeight = 1;
            lowWeight /= 2;
        }
    }
    return low;
}

} // namespace

double fewestGenerating(const Generator& generator)
{
    return loadAtGridPoint(topOfScale(generator), 0);
}

double shareWithShortSteps(LiveLoad live, const Generator& generator, const std::optional<Percentile>& percentile)
{
    const double load = shortenSteps(live, generator, percentile);
    return load > 1 ? load : std::max(load, live.first.at(percentile) / generator.model->job().maxTtft);
}

double mostGeneratingWithinTargets(const Generator& generator, const std::optional<Percentile>& percentile)
{
    const Job& job = generator.model->job();
    const double most = topOfScale(generator);
    const int point = highestGridPointWithin(most, [&](double generating) {
        LiveLoad live = liveLoad(generator, generating);
        Duration allowed = job.maxTtft;
        if (!generator.takesPrompts) {
            live.first.frontEnd = {};
            allowed *= 1 - promptsShareOfTarget;
        }
        const double first = live.first.at(percentile) / allowed;
        const double token = job.outputTokens > 1 ? live.token.at(percentile) / job.maxTpot : 0;
        if (token <= 1 || first > 1 || !generator.takesPrompts)
            return std::max(first, token);
        return std::min(token, shareWithShortSteps(live, generator, percentile));
    });
    return point < 0 ? 0 : loadAtGridPoint(most, point);
}

double generatingAtRate(const Generator& generator, double perSecond, double most)
{
    const double top = topOfScale(generator);
    const int point = highestGridPointWithin(
        top, [&](double generating) { return liveLoad(generator, generating).perSecond / perSecond; });
    return std::min(most, loadAtGridPoint(top, point + 1));
}

} // namespace ridgepoint
