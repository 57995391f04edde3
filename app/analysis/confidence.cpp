#include "analysis/confidence.h"

#include <cmath>

namespace ridgepoint {

namespace {

double spreadBetween(double low, double high)
{
    return low > 0 && high > low ? std::log(high / low) / (2 * endOfRange) : 0;
}

/// Of the logarithm of one cost over the other.
double spreadOfRatio(const Option& one, const Option& other)
{
    const Accelerator &chip = *one.offer->accelerator, &otherChip = *other.offer->accelerator;
    double correlation = 0;
    for (const ErrorSource& source : speedErrorSources)
        correlation += source.joins(chip, otherChip) ? source.share : 0;
    const auto variance = [](double a, double b, double shared) { return a * a + b * b - 2 * shared * a * b; };
    const CostSpread a = costSpreadOf(one), b = costSpreadOf(other);
    return std::sqrt(std::max(0.0, variance(a.speed, b.speed, correlation) +
                                       variance(a.ownership, b.ownership, &chip == &otherChip ? 1 : 0)));
}

} // namespace

CostSpread costSpreadOf(const Option& option)
{
    const double whole = spreadBetween(option.cost.low / units::usd, option.cost.high / units::usd);
    if (!option.offer->purchase)
        return {whole};
    // Speed changes how many servers a service buys. A job on its own servers just ends sooner or later.
    const double speed = option.shortest == option.longest
                             ? std::min(whole, spreadBetween(option.fewestDevices, option.mostDevices))
                             : 0;
    return {speed, whole - speed};
}

double normalShareBelow(double deviations)
{
    return std::erfc(-deviations / std::sqrt(2.0)) / 2;
}

Regret regretOf(const WorkloadComparison& result, const Option& pick, Aim aim)
{
    const Option* runnerUp = result.at(result.runnerUp);
    Regret regret{.rival = runnerUp == &pick ? result.at(result.requested) : runnerUp};
    if (!regret.rival)
        return regret;
    const Money own = pick.cost.presentValue, other = regret.rival->cost.presentValue;
    const double spread = spreadOfRatio(pick, *regret.rival);
    if (spread < 1e-6 || std::min(own, other) <= Money{}) {
        regret.chance = other < own ? 1 : 0;
        regret.ifWrong = std::max(Money{}, own - other);
        return regret;
    }
    const double deviations = std::log(own / other) / spread;
    regret.chance = normalShareBelow(deviations);
    // The mean of a log-normal ratio, cut off where the rival stops being cheaper.
    if (regret.chance > 1e-9)
        regret.ifWrong =
            own - other * (std::exp(spread * spread / 2) * normalShareBelow(deviations - spread) / regret.chance);
    regret.close = aim == Aim::LowestCost && regret.rival->concern == pick.concern &&
                   std::min(regret.chance, 1 - regret.chance) >= closeChance &&
                   regret.ifWrong >= std::max(own * materialShare, materialAmount);
    return regret;
}

} // namespace ridgepoint
