#include "fleet/scenario_after.h"

#include "core/numbers.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ridgepoint {

namespace {

/// The share of the log in which the card could not have been handed back: it had work, or held a model.
double occupiedShare(const DeviceReview& device)
{
    const auto shareAbove = [](const std::optional<Summary>& reading, double level) {
        if (!reading)
            return 0.0;
        const auto& stretches = reading->timeline.stretches();
        const auto above = std::ranges::count_if(stretches, [&](auto each) { return each.peak > level; });
        const auto seen = std::ranges::count_if(stretches, [](auto each) { return each.samples > 0; });
        return static_cast<double>(above) / static_cast<double>(std::max<std::ptrdiff_t>(seen, 1));
    };
    if (device.verdict == Verdict::Unknown || device.verdict == Verdict::Share)
        return 1;
    return std::max(shareAbove(device.log->utilization, idleUtilization),
                    shareAbove(device.log->memory, units::gibibyte / units::byte));
}

struct HeldCards {
    int devices = 0;
    double occupied = 0;
};

} // namespace

std::vector<size_t> findingOf(const FleetReview& review, size_t device)
{
    const DeviceReview& chosen = review.devices[device];
    std::vector<size_t> devices;
    for (size_t i = 0; i < review.devices.size(); ++i) {
        const DeviceReview& other = review.devices[i];
        if (other.accelerator == chosen.accelerator &&
            (chosen.verdict == Verdict::Release ||
             (other.verdict == chosen.verdict && other.smaller == chosen.smaller)))
            devices.push_back(i);
    }
    return devices;
}

Scenario scenarioAfter(const FleetReview& review, const std::vector<size_t>& devices)
{
    Scenario scenario;
    std::map<const Accelerator*, HeldCards> held;
    std::set<std::pair<size_t, size_t>> sharedCards;
    const Accelerator* released = nullptr;
    MoneyRate bill;
    double counted = 0;
    for (const size_t index : devices) {
        const DeviceReview& device = review.devices[index];
        if (!device.accelerator || device.log->isSlice() || device.isVirtual)
            continue;
        ++counted;
        bill += device.price ? device.price->perDevice : MoneyRate{};
        if (device.verdict == Verdict::Release) {
            released = device.accelerator;
        } else if (device.verdict != Verdict::Share || sharedCards.emplace(device.packing, device.sharedCard).second) {
            HeldCards& cards = held[device.smaller ? device.smaller : device.accelerator];
            ++cards.devices;
            cards.occupied += occupiedShare(device);
        }
    }
    // Where all are released, what is left to price is one of them now and then.
    if (held.empty() && released)
        held[released] = {1, 0};
    for (const auto& [accelerator, cards] : held) {
        Workload& workload = scenario.workloads.emplace_back();
        workload.job.kind = Kind::Capacity;
        workload.holding = {accelerator->id, cards.devices,
                            std::max(0.01, std::ceil(100 * cards.occupied / cards.devices - 1e-9) / 100)};
    }
    scenario.name = "Rightsizing " + formatCount(counted, "GPU");
    scenario.description = "The fleet after applying the findings from a utilization log" +
                           (review.observed ? " that covers " + formatDuration(*review.observed) : "") +
                           ". The current bill is for the " + formatCount(counted, "GPU") + " now running, at " +
                           (review.terms.price ? "your own price." : "catalog prices.");
    if (bill > MoneyRate{})
        scenario.finance.currentBill = std::round(bill / units::usdPerMonth) * units::usdPerMonth;
    return scenario;
}

std::vector<OwnedDevices> ownedDevicesOf(const FleetReview& review)
{
    struct Count {
        int seen = 0, freed = 0;
    };
    std::map<std::string, Count> counts;
    std::set<std::pair<size_t, size_t>> sharedCards;
    for (const DeviceReview& device : review.devices) {
        if (!device.accelerator || device.log->isSlice() || device.isVirtual)
            continue;
        Count& count = counts[device.accelerator->id];
        ++count.seen;
        if (device.verdict == Verdict::Release ||
            (device.verdict == Verdict::Share && !sharedCards.emplace(device.packing, device.sharedCard).second))
            ++count.freed;
    }
    std::vector<OwnedDevices> owned;
    for (const auto& [accelerator, count] : counts) {
        OwnedDevices& had = owned.emplace_back(
            OwnedDevices{"fleet-" + accelerator, accelerator, count.freed > 0 ? count.freed : count.seen});
        had.notes = "From a Fleet review of " + formatCount(count.seen, "device") + ": " +
                    (count.freed > 0 ? formatFixed(count.freed, 0) + " can be freed, by release or by sharing."
                                     : "none is idle, so enter the month they become available.");
        if (const int term = termMonths(review.terms.plan); term > 0) {
            had.until = term * units::month;
            had.busyPrice = MoneyRate{};
            had.notes += " The commitment is assumed to have its full term remaining.";
        }
    }
    return owned;
}

} // namespace ridgepoint
