#include "present/decision/cautions.h"

#include "core/numbers.h"
#include "core/text.h"
#include "plan/blocks.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/prices.h"

namespace ridgepoint {

namespace {

std::string interruptionInWords(const Workload& work, const Offer& offer)
{
    if (offer.plan == PricingModel::Spot && demandOf(work.job) == Demand::Deadline)
        return "It needs a whole cluster of spot instances for more than a week. Losing one stops them all, and the "
               "cluster may not come back.";
    if (offer.plan == PricingModel::Spot)
        return std::string("Spot instances can be reclaimed at any time") +
               (demandOf(work.job) == Demand::Rate ? ", which is too risky for a production service."
                                                   : ", so the capacity is not guaranteed.");
    if (offer.plan == PricingModel::Serverless)
        return "Serverless does not reserve capacity, and its containers have cold starts.";
    return "It waits in a queue and runs for at most " + formatDuration(offer.maxTerm) +
           (demandOf(work.job) == Demand::Deadline ? ", and the job may take longer."
                                                   : ", so it cannot host a service.");
}

std::string termAgainstWork(const Option& option)
{
    const int months = termMonths(option.offer->plan);
    const std::string signs = option.offer->purchase ? "It is a hardware purchase"
                              : months > 0           ? "It commits you for " + formatCount(months, "month")
                                                     : "It commits you for " + formatDuration(option.offer->minTerm);
    return signs + ", but the job takes only " + formatDuration(option.duration) + ".";
}

} // namespace

std::string cautionInWords(const Comparison& comparison, size_t workload, const Option& option, Caution caution)
{
    const Scenario& scenario = comparison.scenario;
    const Workload& work = scenario.workloads[workload];
    const Currency currency(scenario);
    const Offer& offer = *option.offer;
    const auto priceDate = [&] { return priceInWords(comparison, option).date; };
    const std::string devices = formatCount(option.devices, "device");
    switch (caution) {
    case Caution::ModelNotUnderstood:
        return "The model size may be wrong, which would affect every figure. " +
               join(comparison.scenario.workloads[workload].job.model.warnings, " ");
    case Caution::FineTuned:
        return "A hosted API serves the public model, not your fine-tune.";
    case Caution::OutsideLimits:
        return option.kind == OptionKind::ToQuote
                   ? "Your limits exclude reservations: add that plan, and ask " + providerName(offer) + " for a quote."
                   : "It may not meet your limits.";
    case Caution::ApiNotAllowed:
        return "Your data would go to the API provider. To have it recommended, allow hosted APIs under Limits.";
    case Caution::ExpiredQuote:
        return "The quote expired on " + formatDate(quoteOf(comparison, offer)->validUntil.value_or(Date{})) +
               ". Ask for a new one.";
    case Caution::OutOfStock:
        return "It was out of stock on " + priceDate() + ".";
    case Caution::UnconfirmedPrice:
        return "The price is a teaser rate or has expired. Get a quote.";
    case Caution::Interruptible:
        return interruptionInWords(work, offer);
    case Caution::Marketplace:
        return "The machines belong to third-party hosts, whose pricing, availability and security vary.";
    case Caution::NotDataCenter:
        return offer.accelerator->shortName +
               " is not data-center hardware: its warranty and driver license may not cover a production service.";
    case Caution::OldPrice:
        return (offer.priceDate ? "The price dates from " + priceDate() : "The price is undated") + ". Get a quote.";
    case Caution::LongCommitment:
        return termAgainstWork(option);
    case Caution::TightDeadline:
        return "At the slow end of its range, it finishes in " + formatDuration(option.start + option.longest) +
               " and misses the deadline of " + formatDuration(comparison.due(workload)) + ".";
    case Caution::LargeCluster:
        return "No provider guarantees " + devices + " on demand. A cluster this size must be reserved in advance.";
    case Caution::ShortReservation:
        if (const Quote* quote = quoteOf(comparison, offer))
            return "The quote covers only " + formatDuration(quote->term.value_or(Duration{})) +
                   " of the workload, and neither an extension nor its price is guaranteed.";
        return "A reservation lasts at most " + formatDuration(offer.maxTerm) +
               ", and neither a renewal nor its price is guaranteed.";
    case Caution::NoRoomToGrow:
        return "At the slow end of its range, it needs " + formatCount(option.mostDevices, "device") +
               ", more than this provider is assumed to supply.";
    case Caution::LateDelivery:
        return "The lead time is " + formatDuration(option.wait) + ", so the workload cannot start sooner.";
    case Caution::UnknownLeadTime:
        return "The lead time is unknown. " + capitalized(formatDuration(option.wait)) +
               " is assumed, and other hardware takes far longer. Get a date in writing.";
    case Caution::UnprovenPort:
        return "It commits you to " + offer.accelerator->shortName +
               " before your code has run on it. Port and benchmark on demand first.";
    case Caution::AgingChip:
        return "It is a multi-year commitment to a chip from " + std::to_string(offer.accelerator->year) +
               ", which newer models and engines may stop supporting.";
    case Caution::MostlyIdle:
        return "It is a multi-year commitment, but the hardware is in use only " + formatPercent(option.utilization) +
               " of the time.";
    case Caution::NeedsQuote:
        return "There is no list price for " + devices + ". Ask " + providerName(offer) +
               " to quote a reservation of " + formatDuration(option.longest) +
               ". Until then it is priced at the on-demand " + currency(option.pricePerDeviceHour()) +
               " per device-hour.";
    case Caution::Resale:
        return "It depends on resale: " + currency(option.cost.cashOut()) + " is paid out, and the total assumes " +
               currency(-option.cost.parts[CostPart::Resale]) + " is recovered.";
    case Caution::ThinEvidence:
        break;
    }
    return "Few published runs support this speed on " + offer.accelerator->shortName + ": it may be " +
           formatPercent(1 - option.estimate->range.low) + " lower. Benchmark it first.";
}

Cell catchCell(const Comparison& comparison, size_t workload, const Option& option)
{
    const std::vector<Caution> cautions = option.cautions.list();
    if (cautions.empty())
        return textCell("–", Tone::Muted);
    std::vector<std::string> tip;
    tip.reserve(cautions.size());
    for (const Caution caution : cautions)
        tip.push_back(cautionInWords(comparison, workload, option, caution));
    return textCell(std::string(labelOf(cautions.front())) +
                        (cautions.size() > 1 ? " +" + std::to_string(cautions.size() - 1) : ""),
                    option.cautions.concern() > 0 || option.cautions.has(Caution::ModelNotUnderstood) ? Tone::Caution
                                                                                                      : Tone::Muted,
                    join(tip, "\n"));
}

} // namespace ridgepoint
