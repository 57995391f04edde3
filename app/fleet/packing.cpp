#include "fleet/packing.h"

#include <algorithm>
#include <numeric>

namespace ridgepoint {

namespace {

std::optional<size_t> smallestProfileFor(const Tenant& tenant, const std::vector<MigProfile>& profiles)
{
    const auto found = std::ranges::find_if(profiles, [&](const MigProfile& profile) {
        return tenant.memory <= profile.memory && tenant.compute <= profile.computeShare &&
               1 / profile.computeShare <= tenant.mostSlowdown;
    });
    return found == profiles.end() ? std::nullopt : std::optional(static_cast<size_t>(found - profiles.begin()));
}

/// Marks the first free position in `taken`, which has a bit for each memory slice.
std::optional<int> claimSlices(const MigProfile& profile, unsigned& taken)
{
    for (const int start : profile.starts) {
        const unsigned wanted = ((1U << profile.memorySlices) - 1) << start;
        if ((taken & wanted) == 0) {
            taken |= wanted;
            return start;
        }
    }
    return std::nullopt;
}

void packOnSlices(Packing& packing)
{
    std::vector<std::vector<size_t>> byProfile(packing.profiles.size());
    for (size_t tenant = 0; tenant < packing.tenants.size(); ++tenant) {
        const auto profile = smallestProfileFor(packing.tenants[tenant], packing.profiles);
        (profile ? byProfile[*profile] : packing.alone).push_back(tenant);
    }
    std::vector<unsigned> taken;
    for (size_t index = byProfile.size(); index-- > 0;) {
        const MigProfile& profile = packing.profiles[index];
        size_t card = 0;
        for (auto tenant = byProfile[index].begin(); tenant != byProfile[index].end();) {
            if (card == taken.size()) {
                taken.push_back(0);
                packing.cards.emplace_back();
            }
            if (const auto start = claimSlices(profile, taken[card]))
                packing.cards[card].push_back({*tenant++, index, *start, 1 / profile.computeShare});
            else
                ++card;
        }
    }
    for (SharedCard& card : packing.cards)
        std::ranges::sort(card, {}, &Seat::start);
}

/// The sums over the tenants of a time-sliced card.
struct TimeSlicedLoad {
    Bytes memory;
    double compute = 0;
    double busy = 0;

    TimeSlicedLoad with(const Tenant& tenant) const
    {
        return {memory + tenant.memory, compute + tenant.compute, busy + tenant.busy};
    }

    /// A tenant gets the time that the others leave, and in a round robin never less than an equal turn.
    double slowdownOf(const Tenant& tenant, size_t tenants) const
    {
        return 1 / std::clamp(1 - (busy - tenant.busy), 1 / static_cast<double>(tenants), 1.0);
    }
};

void packInTime(Packing& packing)
{
    const Bytes capacity = packing.accelerator->memory;
    const std::vector<Tenant>& tenants = packing.tenants;
    std::vector<size_t> order(tenants.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](size_t i) { return std::max(tenants[i].memory / capacity, tenants[i].compute); });

    std::vector<TimeSlicedLoad> loads;
    const auto admits = [&](size_t card, const Tenant& tenant) {
        const TimeSlicedLoad load = loads[card].with(tenant);
        const size_t count = packing.cards[card].size() + 1;
        const auto keepsPace = [&](const Tenant& each) { return load.slowdownOf(each, count) <= each.mostSlowdown; };
        return load.memory <= capacity && load.compute <= 1 && count <= mostTimeSlices && keepsPace(tenant) &&
               std::ranges::all_of(packing.cards[card],
                                   [&](const Seat& seat) { return keepsPace(tenants[seat.tenant]); });
    };
    for (const size_t tenant : order) {
        size_t card = 0;
        while (card < loads.size() && !admits(card, tenants[tenant]))
            ++card;
        if (card == loads.size()) {
            loads.emplace_back();
            packing.cards.emplace_back();
        }
        loads[card] = loads[card].with(tenants[tenant]);
        packing.cards[card].push_back({.tenant = tenant});
    }
    for (size_t card = 0; card < loads.size(); ++card) {
        for (Seat& seat : packing.cards[card])
            seat.slowdown = loads[card].slowdownOf(tenants[seat.tenant], packing.cards[card].size());
    }
}

} // namespace

Packing pack(const Accelerator& accelerator, Sharing sharing, std::vector<Tenant> tenants)
{
    Packing packing;
    packing.accelerator = &accelerator;
    packing.sharing = sharing;
    packing.tenants = std::move(tenants);
    if (sharing == Sharing::Mig) {
        packing.profiles = migProfiles(accelerator);
        packOnSlices(packing);
    } else {
        packInTime(packing);
    }
    for (const SharedCard& card : packing.cards) {
        if (card.size() == 1)
            packing.alone.push_back(card.front().tenant);
    }
    std::erase_if(packing.cards, [](const SharedCard& card) { return card.size() == 1; });
    std::ranges::sort(packing.alone);
    return packing;
}

double worstSlowdown(const Packing& packing)
{
    double worst = 1;
    for (const SharedCard& card : packing.cards)
        worst = std::max(worst, std::ranges::max(card, {}, &Seat::slowdown).slowdown);
    return worst;
}

} // namespace ridgepoint
