#include "analysis/win_shares.h"

#include "analysis/confidence.h"
#include "analysis/trial.h"

#include <cmath>
#include <random>

namespace ridgepoint {

namespace {

constexpr size_t speedQuantiles = 21;
constexpr int winShareDraws = 4000;

/// The middles of equally likely parts of a standard normal distribution.
template <size_t count>
const std::array<double, count>& normalQuantiles()
{
    static const std::array<double, count> quantiles = [] {
        std::array<double, count> all{};
        for (size_t i = 0; i < count; ++i) {
            for (int halvings = 0; halvings < 30; ++halvings)
                all[i] +=
                    std::ldexp(normalShareBelow(all[i]) * count < static_cast<double>(i) + 0.5 ? 2 : -2, -halvings);
        }
        return all;
    }();
    return quantiles;
}

/// Lower is better: the figure that the aim names, then the cost.
using AimScore = std::pair<double, Money>;

AimScore aimScore(const Option& option, Aim aim)
{
    const double figure = aim == Aim::LowestCost       ? 0
                          : !option.hasHardware()      ? HUGE_VAL
                          : aim == Aim::EarliestFinish ? option.finish() / units::hour
                                                       : option.energy.value_or(Energy{HUGE_VAL}) / units::kilowattHour;
    return {figure, option.cost.presentValue};
}

/// One contender at each quantile of its speed. Its cost depends on its own chip alone, so a few comparisons give
/// every draw.
struct SampledOption {
    size_t option = 0;
    /// For each source of error, the first contender that it joins this one to. The last is the chip.
    std::array<size_t, speedErrorSources.size()> drawsOf{};
    double ownershipSpread = 0;
    std::array<std::optional<AimScore>, speedQuantiles> bySpeed{};
};

std::vector<SampledOption> sampledOptionsOf(const Study& study)
{
    Trials trials(study);
    const Aim aim = trials.scenario().aim;
    const std::vector<size_t> options = contenders(study.result(), aim, 10);
    const auto chipOf = [&](size_t option) { return trials.option(option).offer->accelerator; };
    std::vector<SampledOption> sampled;
    for (const size_t option : options) {
        SampledOption contender{.option = option, .ownershipSpread = costSpreadOf(trials.option(option)).ownership};
        for (size_t source = 0; source < speedErrorSources.size(); ++source) {
            while (!speedErrorSources[source].joins(*chipOf(options[contender.drawsOf[source]]), *chipOf(option)))
                ++contender.drawsOf[source];
        }
        sampled.push_back(contender);
    }
    const OfferIds offers = trials.idsOf(options);
    for (size_t quantile = 0; quantile < speedQuantiles; ++quantile) {
        const double towardEnd = normalQuantiles<speedQuantiles>()[quantile] / endOfRange;
        NumberMap speeds;
        for (const size_t option : options) {
            // Log-normal on each side of 1, since a range need not be even.
            const SpeedRange& range = trials.option(option).estimate->range;
            speeds.emplace(chipOf(option)->id, std::pow(towardEnd < 0 ? range.low : range.high, std::abs(towardEnd)));
        }
        const Trial trial = trials.run(offers, {}, speeds);
        for (SampledOption& contender : sampled) {
            if (const Option* option = trial.find(trials.option(contender.option)))
                contender.bySpeed[quantile] = aimScore(*option, aim);
        }
    }
    return sampled;
}

} // namespace

WinShares winShares(const Study& study, std::uint32_t seed)
{
    if (!study.leader() || study.chosenJointly())
        return {};
    const std::vector<SampledOption> sampled = sampledOptionsOf(study);
    constexpr size_t sources = speedErrorSources.size();
    // The engine's output is the same on every platform; the standard distributions' is not.
    std::mt19937 random(seed);
    const auto& normals = normalQuantiles<256>();
    std::vector<std::array<double, sources + 1>> errors(sampled.size()); // The last is that of ownership.
    std::vector<double> wins(sampled.size());
    for (int draw = 0; draw < winShareDraws && !study.stopped(); ++draw) {
        std::optional<AimScore> best;
        size_t winner = 0;
        for (size_t i = 0; i < sampled.size(); ++i) {
            const SampledOption& contender = sampled[i];
            double speedError = 0;
            for (size_t source = 0; source < sources; ++source) {
                if (contender.drawsOf[source] == i)
                    errors[i][source] = std::sqrt(speedErrorSources[source].share) * normals[random() % normals.size()];
                speedError += errors[contender.drawsOf[source]][source];
            }
            errors[i].back() = normals[random() % normals.size()];
            const auto quantile = static_cast<size_t>(normalShareBelow(speedError) * speedQuantiles);
            std::optional<AimScore> score = contender.bySpeed[std::min(quantile, speedQuantiles - 1)];
            if (score && contender.ownershipSpread > 0)
                score->second *= std::exp(contender.ownershipSpread * errors[contender.drawsOf.back()].back());
            if (score && (!best || *score < *best)) {
                best = score;
                winner = i;
            }
        }
        wins[winner] += best ? 1 : 0;
    }

    WinShares result{.draws = winShareDraws};
    for (size_t i = 0; i < sampled.size(); ++i) {
        if (wins[i] > 0 || i == 0)
            result.shares.push_back({sampled[i].option, wins[i] / winShareDraws});
    }
    std::ranges::stable_sort(result.shares, std::greater{}, &WinShare::share);
    return result;
}

} // namespace ridgepoint
