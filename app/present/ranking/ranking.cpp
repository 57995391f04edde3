#include "present/ranking/ranking.h"

#include "core/numbers.h"
#include "core/text.h"
#include "present/decision/cautions.h"
#include "present/text/demand.h"
#include "present/text/memory.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/prices.h"
#include "present/text/software.h"
#include "ranking/leaders.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

bool presentValueReorders(const WorkloadComparison& result)
{
    const auto byTotal = [](const Option& a, const Option& b) { return a.cost.total * 1.002 < b.cost.total; };
    return !std::is_sorted(result.options.begin(), result.options.end(), byTotal);
}

/// Whether the first rows on show would look out of order without their present values.
bool presentValueReordersLeaders(const WorkloadComparison& result)
{
    constexpr size_t leaders = 8;
    std::vector<size_t> best = bestOfEachAccelerator(result, Aim::LowestCost);
    best.resize(std::min(best.size(), leaders));
    return best.size() < leaders || !std::ranges::is_sorted(best, [&](size_t a, size_t b) {
               return result.options[a].cost.total * 1.002 < result.options[b].cost.total;
           });
}

std::optional<Duration> rankedLatency(const Option& option)
{
    return option.estimate->tpot ? option.estimate->tpot : option.estimate->latency;
}

Cell acceleratorCell(const Option& option)
{
    const Accelerator& accelerator = *option.offer->accelerator;
    const std::string unverified = unverifiedInWords(accelerator);
    if (option.isBlock())
        return textCell(accelerator.shortName + (option.kind == OptionKind::Quote ? ", quoted" : ", yours"),
                        Tone::Plain, optionTitle(option));
    if (!option.isSingle())
        return textCell(option.hasHardware()
                            ? accelerator.shortName + (option.kind == OptionKind::Mix ? ", mixed" : ", shared")
                            : accelerator.name,
                        Tone::Plain, optionTitle(option));
    return textCell(accelerator.shortName + (accelerator.provenance.verified ? "" : " †"), Tone::Plain,
                    accelerator.name + (unverified.empty() ? "" : "\n" + unverified));
}

Cell offerCell(const Comparison& comparison, const Option& option)
{
    const Offer& offer = *option.offer;
    return textCell(providerAndPlan(option), Tone::Plain,
                    option.isSingle()
                        ? offer.instance + ", " + planInWords(offer) + "\n" + placeInWords(*comparison.catalog, offer)
                        : optionTitle(option));
}

Cell priceCell(const Comparison& comparison, const Option& option)
{
    const PriceWording price = priceInWords(comparison, option);
    const std::string owned = option.offer->plan == PricingModel::Buy ? "\nThe total cost of ownership, per hour." : "";
    const std::string age = price.old ? "\nThis price is outdated: check it or enter a quote." : "";
    return {.text = price.perDevice + (price.old ? "*" : ""),
            .tone = option.quoted ? Tone::Strong : Tone::Plain,
            .tip = price.perInstance + " (" + price.date + ")" + owned + age,
            .step = option.hasHardware() ? "usd_per_device_hour" : ""};
}

Cell finishCell(const Comparison& comparison, const Option& option)
{
    std::string tip = "Finishes on " + formatDate(dateAfter(dateOf(comparison), option.finish())) + ". The job takes " +
                      formatDuration(option.shortest) + " to " + formatDuration(option.longest);
    tip += option.start > Duration{} ? ", after " + formatDuration(option.start) + " of waiting or porting." : ".";
    if (option.cautions.has(Caution::TightDeadline))
        tip += "\nAt the slow end it misses the deadline.";
    return {.text = formatDuration(option.finish()), .tip = tip, .step = "finish_days"};
}

Cell latencyCell(const Option& option)
{
    const auto latency = rankedLatency(option);
    if (!latency)
        return textCell("–", Tone::Muted);
    const Estimate& estimate = *option.estimate;
    if (!estimate.tpot || !estimate.ttft)
        return {.text = formatDuration(*latency), .step = "latency_ms"};
    return {.text = formatDuration(*estimate.ttft) + " / " + formatDuration(*estimate.tpot),
            .tip = "The first token after " + formatDuration(*estimate.ttft) + ", then one every " +
                   formatDuration(*estimate.tpot) + ", at peak load.",
            .step = "tpot_ms"};
}

bool describesHardware(RankingField field)
{
    using enum RankingField;
    return field == Devices || field == Utilization || field == Memory || field == Energy || field == Layout;
}

Cell wordedRankingCell(const Comparison& comparison, size_t index, const Option& option, RankingField field,
                       double number)
{
    if (!option.hasHardware() && describesHardware(field))
        return textCell("–", Tone::Muted);
    const Workload& workload = comparison.scenario.workloads[index];
    const Currency currency(comparison.scenario);
    const Cost& cost = option.cost;
    switch (field) {
    case RankingField::Accelerator:
        return acceleratorCell(option);
    case RankingField::Offer:
        return offerCell(comparison, option);
    case RankingField::Price:
        return priceCell(comparison, option);
    case RankingField::PriceDate: {
        const PriceWording price = priceInWords(comparison, option);
        return textCell(price.date, price.old ? Tone::Caution : Tone::Muted,
                        price.old ? "Too old to recommend, or undated." : "");
    }
    case RankingField::Devices: {
        const bool cores = isCpu(option) && option.offer->vcpus;
        const std::string layout = layoutInWords(workload.job, option);
        return {.text = cores ? formatCount(option.offer->vcpus.value_or(0) * option.instances, "vCPU")
                              : formatFixed(option.devices, 0),
                .tip = formatFixed(option.instances, 0) + " × " + option.offer->instance +
                       (layout.empty() ? "" : "\n" + capitalized(layout)),
                .step = cores ? "instances" : "devices"};
    }
    case RankingField::Finish:
        return finishCell(comparison, option);
    case RankingField::Latency:
        return latencyCell(option);
    case RankingField::Utilization:
        return {.text = formatPercent(number), .tip = "Hours in use as a share of paid hours."};
    case RankingField::UnitCost: {
        const UnitCost unit = unitCost(workload, option);
        if (unit.count <= 0)
            return textCell("–", Tone::Muted, "Nothing is processed.");
        return {.text = currency(unit.amount),
                .tip = "Per " + unit.denominator + ": " + currency(cost.total) + " ÷ " + formatCompact(unit.count),
                .step = "unit_cost_usd"};
    }
    case RankingField::Memory:
        if (!hasSpeed(workload.job.kind))
            return textCell("–", Tone::Muted);
        return {.text = number < 0.01 ? "<1%" : formatFixed(number < 1 ? std::min(number * 100, 99.0) : 100, 0) + "%",
                .tip = memoryInWords(option) + " on the fullest device",
                .step = "memory.share_used"};
    case RankingField::Software:
        return softwareFit(comparison, option);
    case RankingField::Catch:
        return catchCell(comparison, index, option);
    case RankingField::Energy:
        if (!option.energy)
            return textCell("unknown", Tone::Muted,
                            option.isSingle() ? "This chip's power draw is not published." : "");
        return {.text = energyInWords(*option.energy),
                .tip = option.carbonKilograms ? carbonInWords(*option.carbonKilograms) + " of CO₂e" : "",
                .step = "energy_kwh"};
    case RankingField::Mfu:
        if (number <= 0)
            return textCell("–", Tone::Muted);
        return {.text = formatPercent(number),
                .tip = "Bound by " + std::string(labelOf(option.estimate->bottleneck)) + ".",
                .step = "share_of_peak"};
    case RankingField::Layout:
        return textCell(capitalized(layoutInWords(workload.job, option)), Tone::Muted);
    case RankingField::Total:
        return {.text = currency(cost.total),
                .tip = "80% range: " + currency.range(cost.low, cost.high) +
                       "\nPresent value: " + currency(cost.presentValue),
                .step = "cost.total_usd"};
    case RankingField::Range:
        return rangeCell(currency, cost, "");
    case RankingField::PresentValue:
        break;
    }
    return currency.cell(cost.presentValue, "cost.present_value_usd");
}

} // namespace

std::vector<RankingColumn> rankingColumns(const Comparison& comparison, size_t workload)
{
    using F = RankingField;
    const Workload& work = comparison.scenario.workloads[workload];
    const Demand demand = demandOf(work.job);
    const UnitCost unit = unitCost(work, {});
    std::vector<RankingColumn> columns{
        {F::Accelerator, {"Accelerator"}, "† marks an unverified specification."},
        {F::Offer, {"Offer"}, "Provider, plan and country."},
        {F::Catch, {"Caveat"}, "The main risk or drawback."},
        {F::Price, {"Hourly", true}, "The price per device-hour. * marks an outdated price."},
        {F::PriceDate, {"Price date"}, "The date of the price.", false},
        {F::Devices, {"Devices", true}, "In whole instances; at peak, if the number varies."}};
    if (demand == Demand::Deadline)
        columns.push_back(
            {F::Finish, {"Finishes in", true}, "From today, including lead time, porting and interruptions."});
    else if (work.job.kind == Kind::LlmServing)
        columns.push_back({F::Latency, {"First / next token", true}, "At peak load; " + latencyBasis(work.job) + "."});
    else if (demand == Demand::Rate)
        columns.push_back({F::Latency, {"Latency", true}, "For one item, at peak load."});
    if (demand != Demand::Deadline)
        columns.push_back(
            {F::Utilization, {"Utilization", true}, "Hours in use as a share of paid hours.", demand == Demand::Hold});
    if (demand != Demand::Hold) {
        columns.push_back({F::Memory, {"Memory", true}, "The share of memory in use on the fullest device."});
        columns.push_back({F::Mfu, {"MFU", true}, "Useful FLOPS as a share of the chip's dense peak.", false});
        columns.push_back({F::Layout, {"Layout"}, "How the workload is split across devices.", false});
    }
    columns.push_back({F::Software, {"Software"}, "What it takes to run your software.", demand != Demand::Hold});
    columns.push_back(
        {F::Energy, {"Energy", true}, "At the meter, cooling included.", comparison.scenario.aim == Aim::LowestEnergy});
    columns.push_back(
        {F::UnitCost, {unit.title, true}, "The total cost per " + unit.denominator + ".", demand != Demand::Deadline});
    columns.push_back({F::Total, {"Total", true}, "Everything paid, undiscounted."});
    columns.push_back({F::Range, {"80% range", true}, "The total at the two ends of the estimate.", false});
    if (presentValueReorders(comparison.workloads[workload])) {
        columns.push_back({F::PresentValue,
                           {"Present value", true},
                           "Discounted at " + formatPercent(comparison.scenario.finance.discountRate, 3) +
                               " a year. Costs are ranked by it.",
                           presentValueReordersLeaders(comparison.workloads[workload])});
    }
    return columns;
}

std::vector<RankingField> leadingFields(const Comparison& comparison, size_t workload, bool withPresentValue)
{
    using enum RankingField;
    const Demand demand = demandOf(comparison.scenario.workloads[workload].job);
    // The last is the first to give way.
    std::vector fields{Accelerator, Offer, Catch, Devices, Total};
    if (demand == Demand::Hold)
        fields.insert(fields.end(), {Price, Utilization, UnitCost, PriceDate});
    else if (demand == Demand::Rate)
        fields.insert(fields.end(), {Latency, Memory, Software, UnitCost});
    else
        fields.insert(fields.end(), {Finish, Memory, Software, Price});
    if (comparison.scenario.aim == Aim::LowestEnergy)
        fields.back() = Energy;
    else if (withPresentValue)
        fields.back() = PresentValue;
    return fields;
}

std::string amountInColumn(const Comparison& comparison, size_t workload, Money amount)
{
    const Currency currency(comparison.scenario);
    const Option* request = comparison.requested(workload);
    const double value = currency.value(currency.rounded(amount));
    if (!request || value < 1000)
        return currency(amount);
    if (currency.value(currency.rounded(request->cost.total)) < 1e4)
        return currency.whole(currency.rounded(amount));
    for (const auto& [factor, letter] : {std::pair{1e3, "K"}, {1e6, "M"}, {1e9, "B"}}) {
        if (const double scaled = value / factor; scaled < 999.5)
            return currency.symbol() + formatFixed(scaled, scaled < 9.995 ? 2 : scaled < 99.95 ? 1 : 0) + letter;
    }
    return currency(amount);
}

std::optional<double> rankingNumber(const Comparison& comparison, size_t workload, const Option& option,
                                    RankingField field)
{
    const auto money = [&](Money amount) { return Currency(comparison.scenario).value(amount); };
    if (!option.hasHardware() && (describesHardware(field) || field == RankingField::Price))
        return std::nullopt;
    switch (field) {
    case RankingField::Price:
        return money(option.pricePerDeviceHour());
    case RankingField::Devices:
        return option.devices;
    case RankingField::Finish:
        return option.finish() / units::day;
    case RankingField::Latency:
        if (const auto latency = rankedLatency(option))
            return *latency / units::millisecond;
        return std::nullopt;
    case RankingField::Utilization:
        return option.utilization;
    case RankingField::UnitCost:
        return money(unitCost(comparison.scenario.workloads[workload], option).amount);
    case RankingField::Memory:
        if (option.estimate->memory.usable > Bytes{})
            return option.estimate->memory.needed() / option.estimate->memory.usable;
        return std::nullopt;
    case RankingField::Energy:
        return option.energy ? std::optional(*option.energy / units::kilowattHour) : std::nullopt;
    case RankingField::Mfu:
        return option.estimate->modelFlopsUtilization;
    case RankingField::Total:
        return money(option.cost.total);
    case RankingField::Range:
        return money(option.cost.high);
    case RankingField::PresentValue:
        return money(option.cost.presentValue);
    default:
        return std::nullopt;
    }
}

Cell rankingCell(const Comparison& comparison, size_t workload, const Option& option, RankingField field)
{
    const std::optional<double> number = rankingNumber(comparison, workload, option, field);
    Cell cell = wordedRankingCell(comparison, workload, option, field, number.value_or(0));
    cell.number = number;
    return cell;
}

} // namespace ridgepoint
