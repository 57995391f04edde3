#include "analysis/break_even.h"

#include "analysis/flip.h"
#include "analysis/shortlist.h"
#include "analysis/sweep.h"
#include "analysis/trial.h"
#include "core/numbers.h"
#include "plan/search.h"
#include "plan/without_hardware.h"
#include "ranking/judgment.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ridgepoint {

namespace {

using Lever = BreakEven::Lever;

constexpr size_t mostBreakEvens = 6;

/// The cheapest of a class that could be recommended.
const Option* cheapestOfClass(const WorkloadComparison& result, bool cpu)
{
    const Option* leader = leaderOf(result, Aim::LowestCost);
    return result.first([&](const Option& option) {
        return leader && option.hasHardware() && isCpu(option) == cpu && isFairRival(*leader, option);
    });
}

const Option* bestSelfHosted(const WorkloadComparison& result)
{
    return result.at(bestOption(result, Aim::LowestCost, [](const Option& option) { return option.hasHardware(); }));
}

bool isResale(const BreakEven& breakEven)
{
    return breakEven.input.field && breakEven.input.field->key == "ownership.resale_share";
}

/// Of duels in order away from where the holder leads: the two between which the challenger takes the lead for good.
std::optional<std::pair<Duel, Duel>> lastingTakeover(std::vector<Duel> duels)
{
    while (!duels.empty() && !duels.back().challenger)
        duels.pop_back();
    const auto held =
        std::find_if(duels.rbegin(), duels.rend(), [](const Duel& duel) { return !duel.challengerWins(); });
    if (held == duels.rbegin() || held == duels.rend())
        return std::nullopt;
    return std::pair(*held, *std::prev(held));
}

BreakEven settledAt(BreakEven breakEven, const Duel& flip)
{
    breakEven.value = flip.x;
    breakEven.step = !flip.level(sameCostTolerance);
    breakEven.recommendedCost = flip.holder;
    breakEven.rivalCost = flip.challenger;
    return breakEven;
}

class BreakEvenSearch {
public:
    BreakEvenSearch(const Study& study, const Option& leader)
        : m_trials(study), m_result(study.result()), m_leader(leader),
          m_contenders(contenders(m_result, Aim::LowestCost, 10))
    {
        std::erase_if(m_contenders, [&](size_t option) { return !canOvertake(m_result.options[option]); });
    }

    std::vector<BreakEven> run()
    {
        const std::vector<Sweep> sweeps = mainSweepsFor(m_trials.scenario(), m_trials.study().workload);
        const Sweep& volume = sweeps.front();
        const Kind kind = m_trials.scenario().workloads[m_trials.study().workload].job.kind;
        if (const Option* api = m_leader.kind == OptionKind::HostedApi ? &m_leader : leadingApi(m_result))
            searchHostedApi(volume, *api);
        if (!isLanguageModel(kind) && hasSpeed(kind) && !m_trials.changesJob(volume.input))
            searchCpu(volume);
        if (m_trials.study().chosenJointly())
            return std::move(m_found);
        for (const Sweep& sweep : sweeps) {
            if (isWorthSearching(sweep, volume)) {
                searchInput(sweep, false);
                searchInput(sweep, true);
            }
        }
        if (const std::optional<Sweep> rents = rentChangeSweep(m_trials.study())) {
            searchInput(*rents, false);
            searchInput(*rents, true);
        }
        searchResale();
        searchPorting();
        searchPrices();
        return std::move(m_found);
    }

private:
    /// One that costs less already has lost for some other reason, which no break-even of cost would lift.
    bool canOvertake(const Option& option) const
    {
        return isFairRival(m_leader, option) && option.cost.presentValue >= m_leader.cost.presentValue;
    }

    static bool isWorthSearching(const Sweep& sweep, const Sweep& volume)
    {
        const std::string& key = sweep.input.field->key;
        return sweep.input == volume.input || key == "finance.horizon_months" || key == "deadline_days";
    }

    std::function<Duel(double)> duelWith(size_t rival, std::function<void(Scenario&, double)> set)
    {
        return [this, rival, pair = m_trials.idsOf({m_contenders.front(), rival}), set = std::move(set)](double x) {
            return m_trials.run(pair, [&](Scenario& s) { set(s, x); }).duel(x, m_leader, m_result.options[rival]);
        };
    }

    Duel today(size_t rival, double x) const
    {
        return {x, m_leader.cost.presentValue, m_result.options[rival].cost.presentValue};
    }

    /// The first rival to take the lead for good on one side of today's value, and the first across buying and renting.
    void searchInput(const Sweep& sweep, bool upwards)
    {
        const bool slow = m_trials.changesJob(sweep.input);
        std::vector<double> path = sweep.steps(slow ? 9 : sweep.input.field->key == rentChangeKey ? 11 : 25);
        std::erase_if(path, [&](double x) { return upwards ? x < sweep.value : x > sweep.value; });
        if (!upwards)
            std::reverse(path.begin(), path.end());
        if (path.size() < 2)
            return;
        std::vector<size_t> rivals = m_contenders;
        if (const auto best = slow ? std::nullopt : bestAt(sweep.input, path.back());
            best && canOvertake(m_result.options[*best]))
            addIfMissing(rivals, *best);
        // Over a few months a server is resold at nearly its price, which is no reason to buy one.
        if (!upwards && sweep.input.field->key == "finance.horizon_months")
            std::erase_if(rivals,
                          [&](size_t i) { return i != m_contenders.front() && m_result.options[i].offer->purchase; });
        const OfferIds offers = m_trials.idsOf(rivals);
        std::vector<std::vector<Duel>> duels(rivals.size());
        for (const double x : path) {
            const Trial trial = m_trials.at(offers, sweep.input, x);
            for (size_t i = 1; i < rivals.size(); ++i)
                duels[i].push_back(trial.duel(x, m_leader, m_result.options[rivals[i]]));
        }

        struct Takeover {
            size_t rival = 0;
            Duel held, lost;
        };
        std::vector<Takeover> takeovers;
        for (size_t i = 1; i < rivals.size(); ++i) {
            if (const auto bracket = lastingTakeover(duels[i]);
                bracket && !today(rivals[i], 0).level(sameCostTolerance))
                takeovers.push_back({rivals[i], bracket->first, bracket->second});
        }
        std::sort(takeovers.begin(), takeovers.end(), [&](const Takeover& a, const Takeover& b) {
            return std::pair(std::abs(a.lost.x - sweep.value), a.lost.challenger) <
                   std::pair(std::abs(b.lost.x - sweep.value), b.lost.challenger);
        });
        for (const Takeover& takeover : takeovers) {
            const bool otherOwner = !m_result.options[takeover.rival].offer->purchase != !m_leader.offer->purchase;
            if (&takeover != &takeovers.front() &&
                (sweep.input.field->key == rentChangeKey || !(otherOwner && takeover.lost.holder)))
                continue;
            const auto duelAt = duelWith(takeover.rival, [&](Scenario& s, double x) { sweep.input.set(s, x); });
            const bool whole = sweep.input.field->type == FieldType::Integer;
            const BreakEven found = settledAt(
                {.input = sweep.input, .rival = takeover.rival, .current = sweep.value, .rivalWinsAbove = upwards},
                findFlip(duelAt, takeover.held, takeover.lost, whole));
            if (!isRepeat(found))
                m_found.push_back(found.recommendedCost || slow ? found : withBestSuccessor(found));
            if (otherOwner)
                break;
        }
    }

    std::optional<size_t> bestAt(const Input& input, double value)
    {
        return m_trials.indexOf(m_trials.at(m_trials.rivalIds(), input, value).best());
    }

    /// Where the leader drops out, every rival takes over at once, and the best need be no contender today.
    BreakEven withBestSuccessor(BreakEven breakEven)
    {
        const Trial there = m_trials.at({}, breakEven.input, breakEven.value);
        if (const auto best = m_trials.indexOf(there.best()); best && best != m_contenders.front()) {
            breakEven.rival = best;
            breakEven.rivalCost = presentValueOf(there.best());
        }
        return breakEven;
    }

    /// Whether one found earlier names the same point, or sets the same two classes against each other.
    bool isRepeat(const BreakEven& breakEven) const
    {
        const Option& rival = m_trials.option(breakEven.rival.value_or(0));
        return std::ranges::any_of(m_found, [&](const BreakEven& found) {
            return found.input == breakEven.input &&
                   (found.lever == Lever::Cpu ? isCpu(rival) != isCpu(m_leader)
                    : found.lever == Lever::HostedApi
                        ? rival.hasHardware() != m_leader.hasHardware()
                        : roundToDigits(found.value, 2) == roundToDigits(breakEven.value, 2));
        });
    }

    /// Between buying and renting. A purchase that is cheaper but lost to its cautions is set against the leader too.
    void searchResale()
    {
        const bool leaderBuys = isBought(m_leader);
        const Option* rival = m_result.first([&](const Option& option) {
            const bool cheaperPurchase = !leaderBuys && !option.isBarred() && !isJoint(option) &&
                                         option.cost.presentValue < m_leader.cost.presentValue;
            return isBought(option) != leaderBuys && (isFairRival(m_leader, option) || cheaperPurchase);
        });
        if (!rival)
            return;
        const ResaleShares resale = resaleSharesOf(m_trials.study().comparison, leaderBuys ? m_leader : *rival);
        const size_t index = m_result.indexOf(*rival);
        const auto duelAt = duelWith(index, [&](Scenario& s, double x) { resale.input.set(s, x); });
        const Duel held = duelAt(leaderBuys ? resale.high : 0), lost = duelAt(leaderBuys ? 0 : resale.high);
        if (!held.challengerWins() && lost.challengerWins())
            m_found.push_back(settledAt(
                {.input = resale.input, .rival = index, .current = resale.expected, .rivalWinsAbove = !leaderBuys},
                findFlip(duelAt, held, lost, false)));
    }

    void searchPrices()
    {
        std::vector<size_t> rivals;
        for (const size_t index : m_contenders) {
            const Option& option = m_result.options[index];
            const bool firstPurchase = option.offer->purchase && !m_leader.offer->purchase && rivals.size() == 1 &&
                                       !m_result.options[rivals.front()].offer->purchase;
            if (option.kind == OptionKind::Offer && option.basis != m_leader.basis && (rivals.empty() || firstPurchase))
                rivals.push_back(index);
        }
        // A meeting asks at what price a pinned option would win.
        for (const Shortlisted& entry : shortlistOf(m_trials.study().comparison, m_trials.study().workload)) {
            const Option& option = m_result.options[entry.option];
            if (entry.pinned && option.kind == OptionKind::Offer && option.basis != m_leader.basis &&
                canOvertake(option))
                addIfMissing(rivals, entry.option);
        }
        for (const size_t rival : rivals) {
            const Option& option = m_result.options[rival];
            const double price = quotablePrice(m_trials.scenario(), option);
            const auto duelAt = duelWith(rival, [&](Scenario& s, double x) { quotePrice(s, *option.basis, x); });
            const Duel lowest = duelAt(price * lowestNegotiableShare);
            if (lowest.challengerWins() && !today(rival, price).level(sameCostTolerance))
                m_found.push_back(settledAt({.lever = Lever::RivalPrice,
                                             .rival = rival,
                                             .current = price,
                                             .devices = option.offer->purchase ? 0 : option.offer->devices},
                                            findFlip(duelAt, today(rival, price), lowest, false)));
        }
    }

    void searchPorting()
    {
        constexpr double longestMonths = 36;
        const auto portingMonths = [](const Option& option) { return option.route->portingTime / units::month; };
        const bool leaderPorts = portingMonths(m_leader) > 0;
        std::set<std::string> platforms;
        size_t reported = 0;
        for (size_t rival = 0; rival < m_result.options.size() && reported < (leaderPorts ? 1 : 2); ++rival) {
            const Option& option = m_result.options[rival];
            if ((portingMonths(option) > 0) == leaderPorts || !canOvertake(option) ||
                !platforms.insert(option.offer->accelerator->platform).second)
                continue;
            const double months = portingMonths(leaderPorts ? m_leader : option);
            const auto duelAt =
                duelWith(rival, [](Scenario& s, double x) { s.porting.engineerMonths = x * s.porting.engineers; });
            const Duel far = duelAt(leaderPorts ? std::max(longestMonths, months * 2) : months / 10);
            if (!far.challengerWins())
                continue;
            ++reported;
            m_found.push_back(settledAt(
                {.lever = Lever::PortingMonths, .rival = rival, .current = months, .rivalWinsAbove = leaderPorts},
                findFlip(duelAt, today(rival, months), far, false)));
        }
    }

    /// One side of a duel between whole classes: its best row.
    using Side = std::function<const Option*(const WorkloadComparison&)>;

    static Side bestOfClass(bool cpu)
    {
        return [cpu](const WorkloadComparison& result) { return cheapestOfClass(result, cpu); };
    }

    /// The volume from which `large` stays cheaper than `small`. Each side's best offer changes with the volume, so
    /// the search is repeated with the offers that prove best at its answer, from a start among the seeds.
    std::optional<Duel> volumeFlip(const Sweep& volume, const Side& small, const Side& large, const OfferIds& seeds)
    {
        constexpr double reach = 1e4;
        const Field& field = *volume.input.field;
        const Sweep wide{volume.input, volume.value, std::max(field.min, volume.value / reach),
                         std::min(field.max, volume.value * reach), true};
        OfferIds pool = m_trials.idsOf(m_contenders);
        const auto learnAt = [&](double x, const OfferIds& among = {}) {
            const Trial trial = m_trials.at(among, volume.input, x);
            const size_t before = pool.size();
            for (const Option* option : {small(trial.result()), large(trial.result())}) {
                if (option)
                    addIdsOf(pool, *option);
            }
            return pool.size() > before;
        };
        const auto duelAt = [&](double x) {
            const Trial trial = m_trials.at(pool, volume.input, x);
            return Duel{x, presentValueOf(small(trial.result())), presentValueOf(large(trial.result()))};
        };
        learnAt(wide.at(0.25), seeds);
        learnAt(volume.value, seeds);
        std::optional<Duel> flip;
        for (int round = 0; round < 4 && (round == 0 || (flip && learnAt(flip->x))); ++round) {
            std::vector<Duel> duels;
            for (const double x : wide.steps(17))
                duels.push_back(duelAt(x));
            // Where the large class has run out of supply, the duel says nothing about price.
            const auto first =
                std::find_if(duels.begin(), duels.end(), [](const Duel& d) { return d.challengerWins(); });
            const auto sound = std::find_if(first, duels.end(), [](const Duel& d) { return !d.challenger; });
            duels.erase(sound, duels.end());
            // Nor does it where it falls behind again above today's volume, having outgrown its cheap offers.
            while (!duels.empty() && duels.back().x > volume.value && !duels.back().challengerWins())
                duels.pop_back();
            const auto bracket = lastingTakeover(duels);
            flip = bracket ? std::optional(findFlip(duelAt, bracket->first, bracket->second, false)) : std::nullopt;
        }
        return flip;
    }

    void searchHostedApi(const Sweep& volume, const Option& api)
    {
        const Side hosted = [&](const WorkloadComparison& result) { return result.find(api.id()); };
        // Beside an API without cautions, the best hardware may be no fair rival.
        OfferIds seeds = m_leader.hasHardware() ? m_trials.rivalIds() : OfferIds{};
        if (!seeds.empty())
            addIdsOf(seeds, api);
        if (const auto flip = volumeFlip(volume, hosted, bestSelfHosted, seeds))
            m_found.push_back(settledAt({.lever = Lever::HostedApi, .input = volume.input, .current = volume.value},
                                        {flip->x, flip->challenger, flip->holder}));
    }

    void searchCpu(const Sweep& volume)
    {
        const auto flip = volumeFlip(volume, bestOfClass(true), bestOfClass(false), {});
        if (!flip || !flip->holder)
            return;
        const bool onCpu = isCpu(m_leader);
        const Trial there = m_trials.at(m_trials.rivalIds(), volume.input, flip->x);
        auto rival = m_trials.indexOf(cheapestOfClass(there.result(), !onCpu));
        if (!rival)
            rival = m_trials.indexOf(cheapestOfClass(m_result, !onCpu));
        m_found.push_back(settledAt({.lever = Lever::Cpu,
                                     .input = volume.input,
                                     .rival = rival,
                                     .current = volume.value,
                                     .rivalWinsAbove = onCpu},
                                    onCpu ? *flip : Duel{flip->x, flip->challenger, flip->holder}));
    }

    Trials m_trials;
    const WorkloadComparison& m_result;
    const Option& m_leader;
    std::vector<size_t> m_contenders; ///< The leader first.
    std::vector<BreakEven> m_found;
};

} // namespace

std::vector<BreakEven> breakEvens(const Study& study)
{
    const Option* leader = study.leader();
    if (!leader || study.comparison.scenario.aim != Aim::LowestCost)
        return {};
    std::vector<BreakEven> found = BreakEvenSearch(study, *leader).run();
    // Those that the user asked about, or would not think to, stay in front.
    const auto distance = [](const BreakEven& breakEven) {
        if (breakEven.lever == Lever::HostedApi || breakEven.lever == Lever::Cpu || isResale(breakEven))
            return -1.0;
        // Its value today is usually zero, which no distance can be a share of.
        if (breakEven.input.field && breakEven.input.field->key == rentChangeKey)
            return std::abs(breakEven.value - breakEven.current);
        return std::abs(breakEven.value - breakEven.current) / std::max({breakEven.value, breakEven.current, 1e-12});
    };
    std::stable_sort(found.begin(), found.end(),
                     [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
    found.resize(std::min(found.size(), mostBreakEvens));
    return found;
}

} // namespace ridgepoint
