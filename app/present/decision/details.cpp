#include "present/decision/details.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/decision/cautions.h"
#include "present/decision/recommendation.h"
#include "present/decision/serving_words.h"
#include "present/text/demand.h"
#include "present/text/memory.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/prices.h"
#include "present/text/software.h"

#include <cmath>

namespace ridgepoint {

namespace {

Cell durationFact(Duration time, std::string step = {})
{
    return numberCell(formatDuration(time), time / units::hour, std::move(step));
}

Table offerFacts(const Comparison& comparison, size_t workload, const Option& option)
{
    const Offer& offer = *option.offer;
    const PriceWording price = priceInWords(comparison, option);
    Table table = factTable("Offer");
    if (!option.isSingle())
        addFact(table, std::string(labelOf(option.kind)), optionTitle(option));
    for (const Caution caution : option.cautions.list())
        addFact(table, std::string(labelOf(caution)),
                textCell(cautionInWords(comparison, workload, option, caution), Tone::Caution));
    if (!option.hasHardware()) {
        addFact(table, "Model", offer.instance);
        addFact(table, "Price", price.perInstance);
        addFact(table, "Price date", price.date);
        return table;
    }
    addFact(table, "Accelerator",
            textCell(offer.accelerator->name, Tone::Plain, unverifiedInWords(*offer.accelerator)));
    addFact(table, "Terms", providerName(offer) + ", " + planInWords(offer));
    // Some providers name a machine by its devices, and "14 × 1x rtx-5090" would read as a sum.
    const bool startsWithCount = offer.instance.find_first_of("0123456789") == 0;
    const std::string machine = startsWithCount ? " of type “" + offer.instance + "”" : " × " + offer.instance;
    addFact(table, "Instances", numberCell(formatFixed(option.instances, 0) + machine, option.instances, "instances"));
    addFact(table, "Location", placeInWords(*comparison.catalog, offer));
    if (offer.plan != PricingModel::Buy)
        addFact(table, "Runs as", std::string(labelOf(offer.form)));
    addFact(table, "Price",
            Cell{.text = price.perInstance, .step = offer.purchase ? "cost.parts.hardware" : "instance_usd_per_hour"});
    addFact(table, "Price date",
            textCell(price.date + (price.old ? " (old)" : ""), price.old ? Tone::Caution : Tone::Plain));
    return table;
}

Table speedFacts(const Workload& workload, const Option& option)
{
    Table table = factTable("Speed");
    if (!hasSpeed(workload.job.kind))
        return table;
    const Estimate& estimate = *option.estimate;
    const std::string each = scalesByReplicas(workload.job.kind) && option.replicas > 1 ? " per replica" : "";
    addFact(table, "Layout", capitalized(layoutInWords(workload.job, option)));
    addFact(table, "Throughput",
            numberCell(amountOf(estimate.rate, workUnit(workload.job)) + " per second" + each, estimate.rate, "rate"));
    addFact(table, "80% range",
            Cell{.text = formatCompact(estimate.rate * estimate.range.low, 2) + " to " +
                         formatCompact(estimate.rate * estimate.range.high, 2) +
                         (estimate.range.anchored ? ", from your measurement" : ""),
                 .step = "lowest_rate"});
    if (workload.job.kind == Kind::LlmRl && !estimate.range.anchored)
        addFact(table, "Step time",
                durationFact(tokensInRlStep(workload.job) / estimate.benchmarkRate * units::second, "rl.step"));
    if (estimate.modelFlopsUtilization > 0)
        addFact(
            table, "MFU",
            numberCell(formatPercent(estimate.modelFlopsUtilization), estimate.modelFlopsUtilization, "share_of_peak"));
    addFact(table, "Bottleneck", capitalized(std::string(labelOf(estimate.bottleneck))));
    addFact(table, "Memory",
            numberCell(memoryInWords(option), estimate.memory.needed() / memoryGigabyte, "memory.needed_bytes"));
    if (option.hostLoad) {
        addFact(table, "Host cores needed",
                textCell(formatPercent(*option.hostLoad) + " of those available",
                         *option.hostLoad > 1 ? Tone::Bad : Tone::Plain));
    }
    return table;
}

Table timeFacts(const Comparison& comparison, const Workload& workload, const Option& option)
{
    const bool hasDeadline = demandOf(workload.job) == Demand::Deadline;
    Table table = factTable(hasDeadline ? "Time" : "Load");
    if (option.wait > Duration{})
        addFact(table, "Lead time", durationFact(option.wait, "wait_days"));
    if (hasDeadline) {
        addFact(table, "Run time", durationFact(option.duration, "duration_hours"));
        addFact(table, "80% range",
                Cell{.text = formatDuration(option.shortest) + " to " + formatDuration(option.longest),
                     .step = "longest_hours"});
        addFact(table, "Finish date",
                Cell{.text = formatDate(dateAfter(dateOf(comparison), option.finish())), .step = "finish_days"});
    } else {
        addFact(table, "Start date", formatDate(dateAfter(dateOf(comparison), option.start)));
        const std::string size = varyingSizeInWords(workload, option);
        addFact(
            table, isCpu(option) && !size.empty() ? "Size" : "Devices",
            numberCell(size.empty() ? formatFixed(option.devices, 0) : capitalized(size), option.devices, "devices"));
        if (option.fewestDevices != option.mostDevices) {
            addFact(table, "80% range",
                    Cell{.text = formatFixed(option.fewestDevices, 0) + " to " + formatFixed(option.mostDevices, 0),
                         .step = "most_devices"});
        }
        addFact(table, "Utilization",
                numberCell(formatPercent(option.utilization) + " of paid hours", option.utilization, "utilization"));
    }
    if (const Estimate* estimate = option.estimate.get(); estimate && !hasDeadline) {
        if (estimate->ttft) {
            addFact(table, "Latency measure", capitalized(latencyBasis(workload.job)));
            addFact(table, "Time to first token", durationFact(*estimate->ttft, "ttft_ms"));
        }
        if (estimate->tpot)
            addFact(table, "Time per output token", durationFact(*estimate->tpot, "tpot_ms"));
        else if (estimate->latency)
            addFact(table, "Latency", durationFact(*estimate->latency, "latency_ms"));
    }
    if (option.interruptionFactor >= 1.001) {
        addFact(
            table, "Interruption overhead",
            Cell{.text = formatPercent(option.interruptionFactor - 1) + (hasDeadline ? " more time" : " more capacity"),
                 .step = "interruptions.factor"});
    }
    if (option.checkpointInterval > Duration{} && option.checkpointInterval < option.duration)
        addFact(table, "Checkpoint interval",
                durationFact(option.checkpointInterval, "interruptions.checkpoint_interval_minutes"));
    return table;
}

Table costFacts(const Comparison& comparison, const Workload& workload, const Option& option)
{
    const Currency currency(comparison.scenario);
    const Cost& cost = option.cost;
    Table table = factTable("Cost");
    for (size_t i = 0; i < cost.parts.amounts.size(); ++i) {
        const auto part = static_cast<CostPart>(i);
        if (cost.parts[part] != Money{}) {
            addFact(table, std::string(labelOf(part)),
                    currency.cell(cost.parts[part], "cost.parts." + std::string(idOf(part))));
        }
    }
    addFact(table, "Total", currency.cell(cost.total, "cost.total_usd"));
    table.rows.back().back().tone = Tone::Strong;
    if (cost.low != cost.high) {
        addFact(table, "Low end", currency.cell(cost.low, "cost.low_usd"));
        addFact(table, "High end", currency.cell(cost.high, "cost.high_usd"));
    }
    addFact(table, "Present value", currency.cell(cost.presentValue, "cost.present_value_usd"));
    if (const UnitCost unit = unitCost(workload, option); unit.count > 0)
        addFact(table, "Per " + unit.denominator, currency.cell(unit.amount, "unit_cost_usd"));
    if (cost.liability > Money{})
        addFact(table, "Total commitment", currency.cell(cost.liability, "cost.liability_usd"));
    if (cost.dueUpfront > Money{})
        addFact(table, "Due upfront", currency.cell(cost.dueUpfront, "cost.due_upfront_usd"));
    if (cost.cashOut() != cost.total)
        addFact(table, "Cash out before resale", currency.cell(cost.cashOut(), "cost.cash_out_usd"));
    if (const auto share = option.breakEvenUtilization)
        addFact(table, "Beats on-demand",
                Cell{.text = *share > 1 ? "Never" : "Above " + formatPercent(*share) + " utilization",
                     .step = "break_even_utilization"});
    return table;
}

Table energyFacts(const Workload& workload, const Option& option)
{
    Table table = factTable("Energy");
    if (!option.energy) {
        if (option.isSingle())
            addFact(table, "Energy", textCell("Unknown: the chip's power is not published", Tone::Muted));
        return table;
    }
    const double kilowattHours = *option.energy / units::kilowattHour;
    addFact(table, "Energy", numberCell(energyInWords(*option.energy), kilowattHours, "energy_kwh"));
    addFact(table, "Carbon",
            option.carbonKilograms
                ? Cell{.text = carbonInWords(*option.carbonKilograms) + " of CO₂e", .step = "carbon_kg"}
                : textCell("Unknown for this location"));
    if (option.peakPower)
        addFact(table, "Peak power",
                Cell{.text = formatNumber(*option.peakPower / units::kilowatt, 2) + " kW", .step = "peak_power_kw"});
    if (const std::optional<double> work = workPerKilowattHour(option))
        addFact(table, "Per kWh",
                Cell{.text = amountOf(roundToDigits(*work, 2), workUnit(workload.job)), .step = "work_per_kwh"});
    return table;
}

Table softwareFacts(const Comparison& comparison, const Option& option)
{
    Table table = factTable("Software");
    addFact(table, "Compatibility", softwareFit(comparison, option));
    const Route& route = *option.route;
    if (route.engineerMonths > 0)
        addFact(table, "Effort",
                Cell{.text = amountOf(roundToDigits(route.engineerMonths, 2), "engineer-month"),
                     .step = "cost.parts.migration"});
    if (route.paybackMonths)
        addFact(table, "Payback", amountOf(*route.paybackMonths, "month"));
    for (const Compatibility* cell : route.caveats)
        addFact(table, softwareName(*comparison.catalog, cell->software),
                compatibilityInWords(*comparison.catalog, *cell));
    return table;
}

} // namespace

std::vector<Table> optionDetails(const Comparison& comparison, size_t workload, const Option& option)
{
    const Workload& work = comparison.scenario.workloads[workload];
    std::vector<Table> tables{offerFacts(comparison, workload, option),
                              speedFacts(work, option),
                              timeFacts(comparison, work, option),
                              costFacts(comparison, work, option),
                              energyFacts(work, option),
                              softwareFacts(comparison, option),
                              settingsWorthTable(comparison, workload, option)};
    if (!option.hasHardware())
        return {tables[0], costFacts(comparison, work, option)};
    std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
    return tables;
}

std::string keyAssumptions(const Comparison& comparison, size_t workload, const Option& option)
{
    const Job& job = comparison.scenario.workloads[workload].job;
    if (!option.hasHardware())
        return priceInWords(comparison, option).perInstance;
    if (!hasSpeed(job.kind))
        return isCommitted(option) ? "In use for " + formatPercent(option.utilization) + " of paid hours"
                                   : "Billed only while in use";
    const Estimate& estimate = *option.estimate;
    std::vector<std::string> parts;
    if (estimate.range.anchored)
        parts.emplace_back("your measured speed");
    if (estimate.modelFlopsUtilization > 0)
        parts.push_back(formatPercent(estimate.modelFlopsUtilization) + " MFU");
    parts.push_back(layoutInWords(job, option));
    parts.push_back("bound by " + std::string(labelOf(estimate.bottleneck)));
    return capitalized(join(parts, " · "));
}

Table costPartsTable(const Comparison& comparison, const Cost& cost)
{
    const Currency currency(comparison.scenario);
    Table table{.title = "Cost breakdown", .columns = {{"Item"}, {"Amount", true}, {"Share", true}}};
    Money gross, sum;
    for (const Money amount : cost.parts.amounts)
        gross += std::max(amount, Money{});
    for (size_t i = 0; i < cost.parts.amounts.size(); ++i) {
        const auto part = static_cast<CostPart>(i);
        const Money amount = cost.parts[part];
        if (amount == Money{})
            continue;
        Cell cell = currency.ledgerCell(sum, sum + amount, gross);
        cell.step = "cost.parts." + std::string(idOf(part));
        sum += amount;
        const double share = cost.total > Money{} ? amount / cost.total : 0;
        const std::string percent = std::abs(share) < 0.005 ? "<1%" : formatWholePercent(share);
        table.rows.push_back(
            {textCell(std::string(labelOf(part))), cell, cost.total > Money{} ? numberCell(percent, share) : Cell{}});
    }
    Cell total = currency.ledgerCell({}, cost.total, gross);
    total.tone = Tone::Strong;
    total.step = "cost.total_usd";
    table.rows.push_back({textCell("Total", Tone::Strong), total, {}});
    return table;
}

} // namespace ridgepoint
