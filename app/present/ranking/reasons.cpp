#include "present/ranking/reasons.h"

#include "core/numbers.h"
#include "core/text.h"
#include "plan/search.h"
#include "present/text/demand.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/prices.h"
#include "ranking/judgment.h"
#include "ranking/leaders.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace ridgepoint {

namespace {

/// As when the leader is paid for at once and the rival month by month.
bool cashOverstatesLead(const Cost& leader, const Cost& rival)
{
    constexpr double worthSaying = 0.05;
    return leader.total > Money{} && leader.presentValue > Money{} &&
           rival.total / leader.total - rival.presentValue / leader.presentValue > worthSaying &&
           rival.presentValue - leader.presentValue < (rival.total - leader.total) / 2;
}

double ratePerDevice(const Option& option)
{
    return option.hasHardware() && option.estimate->devices > 0 ? option.estimate->rate / option.estimate->devices : 0;
}

/// What would be recommended for the workload by itself, where the others made that a more expensive one.
const Option* betterAlone(const Comparison& comparison, size_t workload, const Option& option)
{
    const WorkloadComparison& result = comparison.workloads[workload];
    const Option* alone = result.at(bestOption(result, comparison.scenario.aim, std::not_fn(isJoint)));
    return alone && alone != &option && alone->cost.presentValue * 1.001 < option.cost.presentValue ? alone : nullptr;
}

std::string aimInWords(const Comparison& comparison, size_t workload, const Option& option)
{
    const Scenario& scenario = comparison.scenario;
    const WorkloadComparison& result = comparison.workloads[workload];
    const Currency currency(scenario);
    const Demand demand = demandOf(scenario.workloads[workload].job);
    const auto count = static_cast<double>(std::ranges::count_if(result.options, std::not_fn(&Option::isBarred)));
    const bool one = count == 1;
    const std::string task = demand == Demand::Deadline ? (one ? "meets" : "meet") + std::string(" the deadline")
                             : demand == Demand::Rate   ? (one ? "handles" : "handle") + std::string(" the load")
                                                        : (one ? "is" : "are") + std::string(" within your limits");
    if (one)
        return "It is the only option that " + task + ".";
    if (const Option* alone = betterAlone(comparison, workload, option)) {
        return std::string(scenario.pipeline
                               ? "It keeps the stages in one place, which is best for the whole pipeline."
                               : "It is best for the workloads together, since porting, credits and data transfer "
                                 "are shared.") +
               " Alone, " + optionTitle(*alone) + ", would cost " + currency(alone->cost.total) + ".";
    }
    const std::string field = " of the " + formatCount(count, "option") + " that " + task;
    if (option.concern > 0)
        return "Every option has a caveat, and this is the least risky" + field + ".";
    const bool anyCatch = result.first([](const Option& other) { return other.concern > 0 && !other.isBarred(); });
    if (scenario.aim == Aim::EarliestFinish)
        return (demand == Demand::Deadline ? "It is the first to finish" : "It is the first to start") + field +
               (anyCatch ? ", excluding those with a caveat." : ".");
    if (scenario.aim == Aim::LowestEnergy && option.energy)
        return "At " + energyInWords(*option.energy) + ", it uses the least energy" + field +
               (anyCatch ? ", excluding those with a caveat." : ".");
    const Option* cheapest = result.first(std::not_fn(&Option::isBarred));
    if (currency(cheapest->cost.presentValue) != currency(option.cost.presentValue))
        return "Adjusted for risk, it is the cheapest" + field + ".";
    const bool lowestTotal = !result.first([&](const Option& other) {
        return !other.isBarred() && currency.rounded(other.cost.total) < currency.rounded(option.cost.total);
    });
    return (lowestTotal ? "It is the cheapest" : "In present value, it is the cheapest") + field + ".";
}

std::string edgeOnAnotherChip(const Currency& currency, const Option& option, const Option& rival)
{
    const std::string &name = option.offer->accelerator->shortName, &other = rival.offer->accelerator->shortName;
    const Money porting = rival.cost.parts[CostPart::Migration] - option.cost.parts[CostPart::Migration];
    if (porting > Money{} && rival.cost.total - porting < option.cost.total) {
        return other + " would cost less to run, but porting to it costs " +
               currency(rival.cost.parts[CostPart::Migration]) + ".";
    }
    if (ratePerDevice(option) <= 0 || ratePerDevice(rival) <= 0)
        return {};
    const double speed = ratePerDevice(option) / ratePerDevice(rival);
    const Money price = currency.rounded(option.pricePerDeviceHour());
    const Money otherPrice = currency.rounded(rival.pricePerDeviceHour());
    if (isCpu(option) || isCpu(rival) || otherPrice <= Money{} || speed <= price / otherPrice) {
        const Money hourly = option.instancePrice * units::hour * option.instances;
        const Money otherHourly = rival.instancePrice * units::hour * rival.instances;
        if (option.duration != rival.duration || hourly >= otherHourly)
            return {};
        return hardwareInWords(option) + " handles the load for " + currency(hourly) + " an hour; " +
               hardwareInWords(rival) + " would cost " + currency(otherHourly) + ".";
    }
    const std::string work = speed >= 1.05  ? formatNumber(speed, 2) + " times the throughput of"
                             : speed > 0.95 ? "about the same throughput as"
                                            : formatPercent(speed) + " of the throughput of";
    return "Each " + name + " delivers " + work + " one " + other + ", at " + currency(price) + " an hour vs. " +
           currency(otherPrice) + ".";
}

/// "B300 at CoreWeave (spot)"
std::string rivalInWords(const Option& rival)
{
    const Offer& offer = *rival.offer;
    if (!rival.isSingle())
        return optionTitle(rival) + ",";
    return offer.plan == PricingModel::Buy
               ? "buying " + offer.accelerator->shortName
               : offer.accelerator->shortName + " at " + providerName(offer) + " (" + planInWords(offer) + ")";
}

std::string edgeOfThePlan(const Option& option)
{
    if (!isCommitted(option) || !option.breakEvenUtilization || option.utilization < *option.breakEvenUtilization)
        return {};
    return std::string(option.offer->plan == PricingModel::Buy ? "Owning" : "The commitment") +
           " beats on-demand above " + formatPercent(*option.breakEvenUtilization) +
           " utilization, and this workload runs at " + formatPercent(option.utilization) + ".";
}

std::string sumBehind(const Comparison& comparison, const Option& option)
{
    const Currency currency(comparison.scenario);
    const CostParts& parts = option.cost.parts;
    const Money price = option.pricePerDeviceHour();
    std::vector<std::string> terms;
    Money rest = currency.rounded(option.cost.total);
    const auto take = [&](Money amount, const std::string& what) {
        if (std::abs(amount / units::usd) > std::abs(option.cost.total / units::usd) * 0.01) {
            terms.push_back(currency(amount) + " " + what);
            rest -= currency.rounded(amount);
        }
    };
    const auto sentence = [&](Money back, const char* whence) -> std::string {
        if (terms.empty())
            return {};
        const bool exact = std::abs((rest - currency.rounded(back)) / option.cost.total) < 1e-6;
        return (exact ? "The total is " : "The total is roughly ") + listInWords(terms) +
               (back < Money{} ? ", less " + currency(-back) + whence : ".");
    };
    if (option.kind == OptionKind::HostedApi)
        return "It is billed at " + priceInWords(comparison, option).perInstance + ".";
    if (!option.isSingle())
        return {};
    if (option.offer->plan == PricingModel::Buy) {
        const Money bought = parts[CostPart::Hardware] + parts[CostPart::Network];
        take(bought, "for hardware");
        take(option.cost.total - bought - parts[CostPart::Resale] - parts[CostPart::Migration], "to operate it");
        take(parts[CostPart::Migration], "for porting");
        return sentence(parts[CostPart::Resale], " from resale.");
    }
    if (price <= Money{})
        return {};
    take(parts[CostPart::Compute], "for compute (" +
                                       amountOf(option.paidTime / units::hour * option.offer->devices,
                                                isCpu(option) && option.offer->devices == 1 ? "hour" : "device-hour") +
                                       " at " + currency(price) + ")");
    take(parts[CostPart::SpotFallback], "for hours when spot is unavailable");
    take(parts[CostPart::Migration], "for porting");
    take(parts[CostPart::Delay], "for the cost of delay");
    take(parts[CostPart::Storage], "for storage");
    take(parts[CostPart::Egress], "for egress");
    return sentence(parts[CostPart::Credits], " of credits.");
}

} // namespace

std::string costAgainst(const Currency& currency, const Cost& cost, const Cost& reference)
{
    if ((cost.total < reference.total) == (cost.presentValue < reference.presentValue))
        return currency(cost.total) + ", which is " + differenceInWords(currency, cost.total, reference.total);
    return currency(cost.total) + ", which in present value is " +
           differenceInWords(currency, cost.presentValue, reference.presentValue);
}

std::string regretInWords(const Comparison& comparison, const Option& leader, const Regret& regret, bool close)
{
    const Currency currency(comparison.scenario);
    constexpr double worthSaying = 0.05;
    std::vector<std::string> sentences;
    if (regret.rival && regret.chance >= worthSaying && regret.chance < 1 - worthSaying && regret.ifWrong > Money{}) {
        const std::string chance = formatPercent(regret.chance, 1);
        sentences.push_back(std::string(close ? "Too close to call: there is " : "There is ") +
                            (chance.starts_with('8') ? "an " : "a ") + chance + " chance that " +
                            rivalInWords(*regret.rival) + " turns out cheaper, by about " +
                            currency.differenceCell(regret.ifWrong, leader.cost.total).text +
                            (close ? ". Benchmark both if you can." : "."));
    }
    if (currency(leader.cost.high) != currency(leader.cost.total)) {
        sentences.push_back("At the high end of its range it costs " +
                            differenceInWords(currency, leader.cost.high, leader.cost.total) + ".");
    }
    if (sentences.empty())
        sentences.emplace_back(currency(leader.cost.low) == currency(leader.cost.total)
                                   ? "Its cost is the same across the full range of estimates."
                                   : "It costs no more at the high end of its range.");
    return join(sentences, " ");
}

std::vector<std::string> reasonsFor(const Comparison& comparison, size_t workload)
{
    const Currency currency(comparison.scenario);
    const WorkloadComparison& result = comparison.workloads[workload];
    const Option& option = *comparison.requested(workload);
    const Option* rival = result.at(result.runnerUp);
    std::vector<std::string> reasons;
    if (result.requested == result.recommended) {
        reasons.push_back(aimInWords(comparison, workload, option));
        if (comparison.scenario.aim == Aim::LowestCost && rival && option.isSingle() &&
            rival->offer->accelerator != option.offer->accelerator && !betterAlone(comparison, workload, option))
            reasons.push_back(edgeOnAnotherChip(currency, option, *rival));
    }
    if (option.kind == OptionKind::Mix)
        reasons.emplace_back("It commits only to the baseline load and pays hourly for the peaks.");
    reasons.push_back(edgeOfThePlan(option));
    reasons.push_back(sumBehind(comparison, option));
    if (option.estimate->range.anchored) {
        const double factor = option.estimate->anchorFactor;
        reasons.push_back("Its speed is calibrated to your own measurement" +
                          (factor == 1 ? "." : ", which is " + formatPercent(factor) + " of the estimate."));
    }
    if (option.route->paybackMonths && option.route->portingCost > Money{}) {
        reasons.push_back("At the savings you expect, porting pays back " +
                          amountOf(*option.route->paybackMonths, "month") + " from today.");
    }
    std::erase(reasons, "");
    return reasons;
}

std::string runnerUpInWords(const Comparison& comparison, size_t workload, const Option& leader, const Option& rival)
{
    const Currency currency(comparison.scenario);
    const Aim aim = comparison.scenario.aim;
    std::string text = "The runner-up is " + optionTitle(rival) + ": " + currency(rival.cost.total) + ", " +
                       relativeInWords(currency, rival.cost.total, leader.cost.total);
    const bool reversed = currency.rounded(rival.cost.total) < currency.rounded(leader.cost.total);
    if (aim == Aim::LowestCost && rival.cost.presentValue * 1.001 < leader.cost.presentValue)
        return text +
               (rival.cautions.any() ? ", with a caveat: " + lowerCase(labelOf(rival.cautions.gravest())) + "." : ".");
    if (aim == Aim::LowestCost && reversed) {
        text += " in cash, but paid sooner, so its present value is " + currency(rival.cost.presentValue) + " vs. " +
                currency(leader.cost.presentValue);
    } else if (aim == Aim::LowestCost && cashOverstatesLead(leader.cost, rival.cost)) {
        text += " in cash but " + relativeInWords(currency, rival.cost.presentValue, leader.cost.presentValue) +
                " in present value";
    } else if (aim == Aim::LowestEnergy && rival.energy) {
        text += ", using " + energyInWords(*rival.energy);
    } else if (demandOf(comparison.scenario.workloads[workload].job) == Demand::Deadline) {
        text += ", " + spanInWords(comparison, workload, rival);
    }
    return text + ".";
}

std::string coverageInWords(const Comparison& comparison, const Cost& cost, const std::string& period)
{
    const auto& workloads = comparison.scenario.workloads;
    const auto none = [&](auto test) { return std::none_of(workloads.begin(), workloads.end(), test); };
    const bool storesData = !none([](const Workload& work) { return work.storage > Bytes{}; });
    const auto nameOf = [&](CostPart part) -> std::string {
        if (part == CostPart::Storage && !storesData)
            return "checkpoint storage";
        return part == CostPart::SpotFallback ? "on-demand fallback" : lowerCase(labelOf(part));
    };
    std::vector<std::string> covered, deducted, missing{"tax"};
    for (size_t i = 0; i < cost.parts.amounts.size(); ++i) {
        const Money amount = cost.parts.amounts[i];
        if (amount != Money{})
            (amount > Money{} ? covered : deducted).push_back(nameOf(static_cast<CostPart>(i)));
    }
    if (covered.empty())
        return {};
    if (!storesData)
        missing.emplace_back("data storage");
    if (cost.parts[CostPart::Egress] == Money{} && cost.parts[CostPart::Compute] > Money{} &&
        none([](const Workload& work) { return work.egressPerMonth > Bytes{}; }))
        missing.emplace_back("egress");
    if (!none([](const Workload& work) { return isTraining(work.job.kind) && work.runs == 1; }))
        missing.emplace_back("reruns");
    missing.emplace_back("your team's time");
    return "The total covers " + listInWords(covered) + period +
           (deducted.empty() ? "" : ", less " + listInWords(deducted)) + ". It excludes " + listInWords(missing) + ".";
}

} // namespace ridgepoint
