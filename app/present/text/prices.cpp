#include "present/text/prices.h"

#include "core/numbers.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace ridgepoint {

namespace {

std::optional<Date> priceDateOf(const Offer& offer)
{
    return offer.purchase ? parseDate(offer.purchase->provenance.date) : offer.priceDate;
}

std::string ratesInWords(const Currency& currency, const Contract& contract)
{
    if (const auto* today = std::get_if<FixedBill>(&contract))
        return currency(today->bill * units::month) + " a month";
    const auto& api = std::get<Metered>(contract);
    return currency(api.input.perMillion) + " input, " +
           (api.cached.perRequest > 0 ? currency(api.cached.perMillion) + " cached, " : "") +
           currency(api.output.perMillion) + " output per million tokens";
}

} // namespace

PriceWording priceInWords(const Comparison& comparison, const Option& option)
{
    const Currency currency(comparison.scenario);
    const Offer& offer = *option.offer;
    const std::string unit =
        isCpu(option) && offer.vcpus ? formatCount(*offer.vcpus, "vCPU") : formatCount(offer.devices, "device");
    const std::optional<Date> date = priceDateOf(offer);
    PriceWording wording{.perDevice = currency(option.pricePerDeviceHour())};
    wording.perInstance = offer.plan == PricingModel::Buy
                              ? currency(option.purchasePrice) + " to buy a machine with " + unit
                              : currency(option.instancePrice * units::hour) + " an hour for " + unit;
    if (!option.hasHardware())
        wording = {"–", ratesInWords(currency, option.plan->resources.front().terms.contract)};
    else if (option.kind == OptionKind::Mix || (option.isBlock() && offer.plan != PricingModel::Buy))
        wording.perInstance = currency(option.instancePrice * units::hour) + " an hour on average for " + unit;
    wording.date = option.kind == OptionKind::Owned ? "your figure"
                   : option.quoted                  ? "your quote"
                   : !date                          ? "undated"
                                                    : formatDate(*date);
    if (!option.quoted && date && offer.purchase)
        wording.date = offer.purchase->provenance.date;
    wording.old = !option.quoted && (!date || dateOf(comparison) - *date > comparison.scenario.judgment.oldestPrice);
    wording.firm = offer.plan != PricingModel::Spot && (option.quoted || offer.listing == Listing::Listed);
    return wording;
}

std::string priceAgeInWords(const Comparison& comparison)
{
    constexpr size_t leadingOffers = 20;
    std::optional<Date> oldest, newest;
    for (const WorkloadComparison& result : comparison.workloads) {
        for (const Option& option : std::span(result.options).first(std::min(result.options.size(), leadingOffers))) {
            if (const auto date = priceDateOf(*option.offer); date && !option.quoted) {
                oldest = std::min(oldest.value_or(*date), *date);
                newest = std::max(newest.value_or(*date), *date);
            }
        }
    }
    if (!oldest || !newest)
        return {};
    const auto monthsOld = [&](Date date) {
        return std::max(0.0, std::round((dateOf(comparison) - date) / units::month));
    };
    const double least = monthsOld(*newest), most = monthsOld(*oldest);
    if (most == 0)
        return "Prices for the top options are less than a month old";
    const std::string from = least == most ? "" : least == 0 ? "up to " : formatFixed(least, 0) + " to ";
    return "Prices for the top options are " + from + formatCount(most, "month") + " old";
}

UnitCost unitCost(const Workload& workload, const Option& option)
{
    const auto over = [&](std::string denominator, std::string title) {
        return UnitCost{unitCostOf(workload, option), std::move(denominator), std::move(title),
                        unitsPaidFor(workload, option)};
    };
    const Job& job = workload.job;
    switch (job.kind) {
    case Kind::LlmTraining:
        return over("billion training tokens", "Per 1B tokens");
    case Kind::LlmServing:
    case Kind::LlmBatch:
        return over("million output tokens", "Per 1M output tokens");
    case Kind::LlmRl:
        return over("RL step", "Per step");
    case Kind::ClassicMl:
        return over("fit", "Per fit");
    case Kind::Capacity:
        return over("device-hour used", "Per hour used");
    default:
        const std::string items = pluralOf(workUnit(job));
        return over("million " + items, "Per 1M " + (items.size() > 12 ? "items" : items));
    }
}

} // namespace ridgepoint
