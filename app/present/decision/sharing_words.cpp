#include "present/decision/sharing_words.h"

#include "analysis/headroom.h"
#include "core/memory_size.h"
#include "core/numbers.h"
#include "present/text/colors.h"
#include "present/text/currency.h"
#include "present/text/names.h"

#include <cmath>

namespace ridgepoint {

namespace {

std::string sharedCardsInWords(const Packing& packing)
{
    return std::to_string(packing.cardsNeeded()) + " × " + packing.accelerator->shortName;
}

/// The difference of two monthly amounts as they are printed, so that a reader's subtraction agrees.
Money printedMonthlyGap(const Currency& currency, MoneyRate more, MoneyRate less)
{
    const auto printed = [&](MoneyRate rate) { return std::round(currency.value(rate * units::month)); };
    return (printed(more) - printed(less)) / currency.value(units::usd) * units::usd;
}

std::string slowdownInWords(double slowdown)
{
    constexpr double unnoticed = 1.05;
    return slowdown < unnoticed ? "none" : "up to " + formatNumber(slowdown, 2) + "×";
}

std::string seatInWords(const Packing& packing, const Seat& seat)
{
    if (packing.sharing == Sharing::TimeSlices)
        return "a time slice";
    return packing.profiles[seat.profile].name + " at slice " + std::to_string(seat.start);
}

/// Adds each tenant to the legend too.
Bar sharedCardBar(const Packing& packing, const SharedCard& card, size_t number, std::vector<LegendEntry>& legend)
{
    const Accelerator& accelerator = *packing.accelerator;
    Bar bar;
    bar.label = accelerator.shortName + " #" + std::to_string(number);
    bar.capacity = accelerator.memory / memoryGigabyte;
    Bytes used;
    for (const Seat& seat : card) {
        const Tenant& tenant = packing.tenants[seat.tenant];
        BarSegment segment{used / memoryGigabyte, (used + tenant.memory) / memoryGigabyte,
                           Color{Color::Scale::Series, static_cast<int>(legend.size())}, tenant.name,
                           tenant.name + ": " + formatMemory(tenant.memory) + " and " + formatPercent(tenant.compute) +
                               " of the card's compute, on " + seatInWords(packing, seat)};
        if (packing.sharing == Sharing::Mig) {
            const MigProfile& profile = packing.profiles[seat.profile];
            const double slice = accelerator.memory / memoryGigabyte / packing.profiles.back().memorySlices;
            segment.from = slice * seat.start;
            segment.to = slice * (seat.start + profile.memorySlices);
            segment.label = profile.name + " · " + tenant.name;
            segment.tip += ", which holds " + formatMemory(profile.memory);
        }
        used += tenant.memory;
        legend.push_back({tenant.name, segment.color});
        bar.segments.push_back(std::move(segment));
    }
    bar.value = formatNumber(used / memoryGigabyte, used < 100 * memoryGigabyte ? 2 : 3) + " of " +
                formatMemory(nominalMemoryOf(accelerator));
    return bar;
}

} // namespace

std::string sharingCaveat(Sharing sharing)
{
    return sharing == Sharing::Mig
               ? "MIG slices are isolated, but each is slower than the whole card, and the host must allow MIG."
               : "Time slicing has no isolation: latency is higher, and one job can use up the others' memory.";
}

Table sharingTable(const Comparison& comparison)
{
    const Currency currency(comparison.scenario);
    Table table{"GPU sharing",
                {{"Hardware"},
                 {"Provider"},
                 {"Shared by"},
                 {"Services", true},
                 {"Shared", true},
                 {"One GPU each", true},
                 {"Savings", true},
                 {"Best unshared", true},
                 {"Slowdown", true}},
                {},
                "Amounts are per month at peak load, excluding storage and traffic. Best unshared puts each service on "
                "its own best offer."};
    for (const PricedPlan& plan : comparison.plans) {
        if (plan.kind != PlanKind::SharedGpu)
            continue;
        const Resource& gpus = sharedGpuOf(plan);
        const SharedRents rents = rentsOf(comparison, plan);
        const auto services = static_cast<double>(gpus.packing->tenants.size());
        Cell shared = currency.wholeCell(rents.shared * units::month);
        shared.tone = rents.shared < rents.apart ? Tone::Good : Tone::Plain;
        const double slowdown = worstSlowdown(*gpus.packing);
        table.rows.push_back(
            {{sharedCardsInWords(*gpus.packing)},
             {providerAndPlan(*gpus.terms.offer)},
             {std::string(labelOf(gpus.packing->sharing)), {}, Tone::Plain, sharingCaveat(gpus.packing->sharing)},
             {formatFixed(services, 0), services},
             shared,
             currency.wholeCell(rents.oneEach * units::month),
             currency.wholeCell(printedMonthlyGap(currency, rents.oneEach, rents.shared)),
             currency.wholeCell(rents.apart * units::month),
             {slowdownInWords(slowdown), slowdown, Tone::Plain, "Every service stays within its latency target."}});
        size_t column = 4;
        for (const char* amount : {"shared", "one_each", "saving", "best_apart"})
            table.rows.back()[column++].step =
                "sharing." + std::to_string(table.rows.size() - 1) + "." + amount + "_usd_per_month";
    }
    return table;
}

std::string sharingInWords(const Comparison& comparison, const Plan& plan)
{
    const Resource& gpus = sharedGpuOf(plan);
    const SharedRents rents = rentsOf(comparison, plan);
    const Currency currency(comparison.scenario);
    const auto monthly = [&](MoneyRate rate) { return currency.whole(rate * units::month); };
    const Money saving = printedMonthlyGap(currency, rents.oneEach, rents.shared);
    const Money gain = printedMonthlyGap(currency, rents.apart, rents.shared);
    std::string text = formatCount(static_cast<double>(tenantsOf(plan).size()), "service") + " fit on " +
                       sharedCardsInWords(*gpus.packing) +
                       (gpus.packing->sharing == Sharing::Mig ? " in MIG slices" : " in time slices") + " for " +
                       monthly(rents.shared) + " a month, " + currency.whole(saving) + " less than with one GPU each. ";
    if (gain <= Money{})
        text += "The best unshared offers cost no more, at " + monthly(rents.apart) + ". ";
    else if (gain != saving)
        text += "That is " + currency.whole(gain) + " less than the best unshared offers. ";
    return text + sharingCaveat(gpus.packing->sharing);
}

std::string sharingAsText(const Comparison& comparison)
{
    const PricedPlan* best = comparison.planOfKind(PlanKind::SharedGpu);
    if (!best)
        return {};
    return tableAsText(sharingTable(comparison)) + "\n" + paragraphAsText(sharingInWords(comparison, *best)) + "\n" +
           tableAsText(packingTable(*sharedGpuOf(*best).packing));
}

ChartSpec packingChart(const std::vector<const Packing*>& packings)
{
    BarSpec bars;
    bars.axis = Axis{.title = "Card memory", .prefix = "", .suffix = " GB"};
    std::string caption;
    for (const Packing* packing : packings) {
        for (const SharedCard& card : packing->cards)
            bars.bars.push_back(sharedCardBar(*packing, card, bars.bars.size() + 1, bars.legend));
        if (const std::string caveat = sharingCaveat(packing->sharing); caption.find(caveat) == std::string::npos)
            caption += " " + caveat;
    }
    if (bars.legend.size() > distinctSeriesColors)
        bars.legend.clear();
    return {"Shared cards",
            bars.bars.empty() ? "No two jobs fit on one card."
                              : "Each bar is one card, and each block a job." + caption,
            std::move(bars)};
}

Table packingTable(const Packing& packing)
{
    Table table{
        "Placement", {{"Job"}, {"Card"}, {"Slice"}, {"Memory", true}, {"Compute", true}, {"Slowdown", true}}, {}, {}};
    size_t number = 0;
    const auto addRow = [&](const Tenant& tenant, const std::string& place, double slowdown) {
        table.rows.push_back({{tenant.name},
                              {packing.accelerator->shortName + " #" + std::to_string(number)},
                              {place},
                              {formatMemory(tenant.memory), tenant.memory / memoryGigabyte},
                              {formatPercent(tenant.compute), tenant.compute},
                              {slowdownInWords(slowdown), slowdown}});
    };
    for (const SharedCard& card : packing.cards) {
        ++number;
        for (const Seat& seat : card)
            addRow(packing.tenants[seat.tenant], seatInWords(packing, seat), seat.slowdown);
    }
    for (const size_t tenant : packing.alone) {
        ++number;
        addRow(packing.tenants[tenant], "the whole card", 1);
    }
    return table;
}

} // namespace ridgepoint
