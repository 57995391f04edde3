#include "store/prices/plausibility.h"

#include "core/numbers.h"
#include "store/prices/machine_finder.h"

#include <algorithm>

namespace ridgepoint {

namespace {

std::string machinePlanKey(const std::string& provider, const std::string& machine, PricingModel plan)
{
    return provider + '/' + machine + '/' + std::string(idOf(plan));
}

std::string dollarsInWords(double amount)
{
    return formatMoney(amount * units::usd);
}

} // namespace

PricePlausibility::PricePlausibility(const Catalog& shipped)
{
    for (const Offer& offer : shipped.offers()) {
        if (!offer.price || offer.plan == PricingModel::Spot)
            continue;
        const double price = *offer.price / units::usdPerHour;
        m_byAccelerator[offer.accelerator->id].push_back(price / (offer.devices * offer.deviceShare));
        m_byMachine[machinePlanKey(offer.provider->id, offer.accelerator->id, offer.plan)].push_back(
            price / (offer.devices * offer.deviceShare));
        for (const std::string& name : {offer.instance, sizeName(offer.devices, offer.accelerator->id)})
            m_byMachine[machinePlanKey(offer.provider->id, name, offer.plan)].push_back(price);
    }
    for (auto* prices : {&m_byAccelerator, &m_byMachine}) {
        for (auto& entry : *prices)
            std::sort(entry.second.begin(), entry.second.end());
    }
}

std::string PricePlausibility::doubtAgainstMarket(const ListedPrice& price, bool isQuote) const
{
    const double each = price.usdPerHour / (price.devices * (price.deviceShare > 0 ? price.deviceShare : 1));
    const auto known = m_byAccelerator.find(price.accelerator->id);
    if (known == m_byAccelerator.end())
        return each < 0.02 || each > 100
                   ? dollarsInWords(each) + " per device-hour is unlike any known price; check the unit"
                   : "";
    const double lowest = known->second.front();
    const double highest = known->second.back();
    // A list has sizes with a large host around one device, and spot can fall to a tenth.
    if (each > lowest * (price.plan == PricingModel::Spot ? 0.08 : 0.3) && each < highest * (isQuote ? 1.3 : 4))
        return {};
    return dollarsInWords(each) + " per device-hour is far outside the known " + dollarsInWords(lowest) + " to " +
           dollarsInWords(highest) + "; check the unit";
}

std::string PricePlausibility::doubtAgainstProvider(const ListedPrice& price) const
{
    const auto pricesOn = [&](PricingModel plan) {
        const auto known = m_byMachine.find(machinePlanKey(price.provider, price.instance, plan));
        return known == m_byMachine.end() ? nullptr : &known->second;
    };
    if (const auto* same = pricesOn(price.plan)) {
        // The dearest regions cost twice the cheapest; a price without a region is for the cheapest.
        if (price.usdPerHour < 0.6 * same->front() ||
            price.usdPerHour > (price.namedHere ? 1.35 * same->front() : 2.2 * same->back()))
            return "Far from the " + dollarsInWords(same->front()) + " an hour that this provider is known to charge";
    } else if (const auto* committed = pricesOn(PricingModel::OneYear);
               committed && price.plan == PricingModel::OnDemand && price.usdPerHour < committed->front()) {
        return "Below the " + dollarsInWords(committed->front()) +
               " an hour of a one-year commitment; it may be another plan's rate";
    } else if (const auto chip = m_byMachine.find(machinePlanKey(price.provider, price.accelerator->id, price.plan));
               chip != m_byMachine.end() && !price.accelerator->isCpu() &&
               price.usdPerHour / price.devices < 0.6 * chip->second.front()) {
        return "Far below the " + dollarsInWords(chip->second.front()) +
               " per device-hour that this provider is known to charge; it may be another plan's rate";
    }
    return {};
}

std::string PricePlausibility::doubt(const ListedPrice& price, bool isQuote) const
{
    std::string reason = doubtAgainstMarket(price, isQuote);
    return reason.empty() && !isQuote && price.listing != Listing::Marketplace ? doubtAgainstProvider(price) : reason;
}

} // namespace ridgepoint
