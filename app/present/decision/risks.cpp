#include "present/decision/risks.h"

#include "analysis/what_fits.h"
#include "core/numbers.h"
#include "core/text.h"
#include "estimate/loading.h"
#include "present/decision/cautions.h"
#include "present/decision/serving_words.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/software.h"

#include <cmath>

namespace ridgepoint {

namespace {

std::string slowEndRisk(const Workload& workload, const Option& option)
{
    const bool needsMore = option.mostDevices > option.devices;
    const bool cores = isCpu(option) && option.offer->vcpus;
    const double each = sizeOfDevice(option);
    const std::string more = formatCount(each * option.mostDevices, cores ? "vCPU" : "device") + " instead of " +
                             formatFixed(each * option.devices, 0);
    const bool said = option.cautions.has(Caution::NoRoomToGrow);
    return needsMore && !said && demandOf(workload.job) != Demand::Deadline
               ? "At the slow end of its range, the load needs " + more + "."
               : "";
}

std::string spotRisk(const Scenario& scenario, const Workload& workload, const Option& option)
{
    if (option.kind == OptionKind::Mix && option.plan->resources[1].terms.offer->plan == PricingModel::Spot)
        return "The overflow runs on spot, and falls back to on-demand when spot is unavailable.";
    if (option.offer->plan == PricingModel::Serverless)
        return "A serverless container has a cold start after idle time, so the first request waits for the model to "
               "load.";
    if (option.offer->plan != PricingModel::Spot)
        return {};
    std::string text = "Spot instances can be reclaimed at any time, and their price fluctuates. The total assumes "
                       "they are available " +
                       formatPercent(scenario.reliability.spotAvailability) + " of the time";
    if (option.interruptionFactor >= 1.005) {
        text += ", and allows " + formatPercent(option.interruptionFactor - 1, 2) +
                (demandOf(workload.job) == Demand::Deadline ? " more time" : " spare capacity") + " for interruptions";
    }
    return text + ".";
}

/// The headline counts the devices at peak, while the total pays only for those that are switched on.
std::string givingBackRisk(const Currency& currency, const Workload& workload, const Option& option)
{
    if (!option.isSingle() || option.offer->plan != PricingModel::OnDemand ||
        demandOf(workload.job) == Demand::Deadline)
        return {};
    const Money rent = option.cost.parts[CostPart::Compute];
    const Money allHeld = rentAtPeak(option);
    if (rent >= allHeld * 0.9)
        return {};
    return "The total assumes you release idle machines and get them back later, which on-demand capacity does not "
           "guarantee. Keeping peak capacity the whole time would add " +
           currency(allHeld - rent) + ".";
}

std::string laterPriceRisk(const Currency& currency, const Option& option)
{
    if (const Money resale = -option.cost.parts[CostPart::Resale];
        resale > option.cost.total * 0.05 && !option.cautions.has(Caution::Resale))
        return "The total assumes " + currency(resale) + " from resale, which newer chips may erode.";
    if (const auto* block = option.plan ? std::get_if<Block>(&option.plan->resources.front().terms.contract) : nullptr;
        block && block->term > Duration{} && option.finish() > block->from() + block->term + units::day)
        return "The workload runs past the end of the term by " +
               formatDuration(option.finish() - block->from() - block->term) +
               ". The total assumes the term can be extended.";
    const int term = termMonths(option.offer->plan);
    if (term > 0 && option.duration > (term + 1) * units::month)
        return "The total assumes the commitment can be renewed.";
    return {};
}

std::string listPriceRisk(const Scenario& scenario, const Option& option)
{
    constexpr Money worthNegotiating = 1e6 * units::usd;
    const bool atListPrice = !option.quoted && !option.isBlock() && option.kind != OptionKind::ToQuote &&
                             !scenario.terms.discounts.contains(option.offer->provider->id);
    return atListPrice && option.cost.cashOut() >= worthNegotiating
               ? "This is a list price. Contracts of this size are usually negotiated, so get quotes before you sign."
               : "";
}

/// Whether it is requested, and other workloads of the request run on what it pays for.
bool sharesHardware(const Comparison& comparison, size_t workload, const Option& option)
{
    if (!comparison.decision || comparison.requested(workload) != &option)
        return false;
    const std::vector<Deployment>& all = comparison.decision->request.deployments;
    const auto resourceOf = [](const Deployment& deployment) { return deployment.allocations.front().resource; };
    return std::ranges::count(all, resourceOf(all[workload]), resourceOf) > 1;
}

std::string speedRisk(const Job& job, const Option& option)
{
    if (option.cautions.has(Caution::ThinEvidence) || option.estimate->range.anchored || !hasSpeed(job.kind))
        return {};
    const SpeedRange& range = option.estimate->range;
    if (range.high <= range.low)
        return {};
    const std::string spread =
        formatPercent(1 - range.low) + " lower or " +
        (range.high >= 2 ? formatNumber(range.high, 2) + " times as high" : formatPercent(range.high - 1) + " higher");
    if (!hasModel(job.kind) && !job.itemsPerCoreSecond) {
        return "There is little benchmark data for this workload type: actual speed may be " + spread +
               ". Benchmark a sample of your data and enter the throughput per core.";
    }
    return std::string(speedRiskLead) + ": actual speed may be " + spread +
           (generatesText(job.kind) ? ". Run the benchmark on the Launch tab before you sign."
                                    : ". Run a short benchmark and enter it as the measured speed.");
}

} // namespace

std::string lockInOf(const Comparison& comparison, const Option& option)
{
    const Currency currency(comparison.scenario);
    const Offer& offer = *option.offer;
    const Cost& cost = option.cost;
    std::string text = "There is no commitment: billing stops when usage stops.";
    if (offer.plan == PricingModel::Buy) {
        text = currency(cost.liability) + " is due upfront and can be recovered only through resale.";
    } else if (isCommitted(option)) {
        const int months = termMonths(offer.plan);
        text = "Signing commits " + currency(cost.liability) + " to " + providerName(offer) + " for " +
               (months > 0 ? formatCount(months, "month") : "the whole term") + ", used or not" +
               (cost.dueUpfront > Money{} ? ", with " + currency(cost.dueUpfront) + " due upfront." : ".");
    }
    const Platform* platform = comparison.catalog->platform(offer.accelerator->platform);
    if (platform && !platform->portable)
        text += " Only one cloud offers " + platform->name + " chips, so leaving it means changing hardware.";
    return text;
}

std::vector<std::string> risksOf(const Comparison& comparison, size_t workload, const Option& option)
{
    const Workload& work = comparison.scenario.workloads[workload];
    const Accelerator& accelerator = *option.offer->accelerator;
    const Currency currency(comparison.scenario);
    std::vector<std::string> risks;
    for (const Caution caution : option.cautions.list())
        risks.push_back(cautionInWords(comparison, workload, option, caution));
    if (option.kind == OptionKind::HostedApi)
        risks.emplace_back(
            "The provider sets rate limits and latency, may quantize the model, and can retire or reprice it.");
    if (!option.hasHardware())
        return risks;
    std::ranges::move(conditionsOf(work.job, accelerator, option.estimate->layout), std::back_inserter(risks));
    if (const auto longest = contextTooShort(comparison, workload, option)) {
        risks.push_back(
            "A replica cannot serve requests longer than " + formatCount(*longest, "token") +
            ", and at this length variation more than 1% are longer. Set Longest request to size for them.");
    }
    if (option.hostLoad && *option.hostLoad > 1) {
        risks.push_back("The host CPUs cannot keep up with the accelerators: reading the input takes " +
                        formatNumber(*option.hostLoad, *option.hostLoad < 1.05 ? 3 : 2) +
                        " times the cores it has. Preprocess the data ahead of time, or choose a larger host.");
    }
    if (work.job.kind == Kind::Preprocessing && !isCpu(option))
        risks.emplace_back(
            "This workload uses only the host cores of these machines and leaves their accelerators idle.");
    risks.push_back(slowEndRisk(work, option));
    risks.push_back(spotRisk(comparison.scenario, work, option));
    risks.push_back(givingBackRisk(currency, work, option));
    if (option.route->engineerMonths > 0) {
        risks.push_back(
            "Porting is estimated at " + amountOf(roundToDigits(option.route->engineerMonths, 2), "engineer-month") +
            " over " + formatDuration(option.route->portingTime) + ", and the workload cannot start until it is done.");
    }
    if (!option.route->caveats.empty())
        risks.push_back(compatibilityInWords(*comparison.catalog, *option.route->caveats.front()));
    if (option.wait > Duration{} && option.kind != OptionKind::Owned &&
        !option.cautions.has(Caution::UnknownLeadTime) && !option.cautions.has(Caution::LateDelivery))
        risks.push_back("The plan assumes a lead time of " + formatDuration(option.wait) + ", which can slip.");
    if (isCommitted(option) && option.utilization < 0.6 && !sharesHardware(comparison, workload, option) &&
        !option.cautions.has(Caution::MostlyIdle))
        risks.push_back("It sits idle for " + formatPercent(1 - option.utilization) + " of paid hours.");
    risks.push_back(speedRisk(work.job, option));
    risks.push_back(listPriceRisk(comparison.scenario, option));
    risks.push_back(tuningInWords(comparison, workload, option));
    risks.push_back(laterPriceRisk(currency, option));
    if (accelerator.deviceClass == DeviceClass::Consumer && !option.cautions.has(Caution::NotDataCenter))
        risks.emplace_back("This is a consumer card: check that its license and warranty allow your use.");
    if (!accelerator.provenance.verified && hasSpeed(work.job.kind))
        risks.push_back(unverifiedInWords(accelerator));
    std::erase(risks, "");
    return risks;
}

} // namespace ridgepoint
