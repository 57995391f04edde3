#include "catalog/market_price.h"

#include "core/statistics.h"

#include <algorithm>

namespace ridgepoint {

void AskedPrices::add(const std::string& seller, MoneyRate price, std::optional<Date> date)
{
    MoneyRate& lowest = bySeller.try_emplace(seller, price).first->second;
    lowest = std::min(lowest, price);
    newest = std::max(newest, date);
}

std::optional<MoneyRate> AskedPrices::typical() const
{
    if (bySeller.empty())
        return std::nullopt;
    std::vector<MoneyRate> prices;
    prices.reserve(bySeller.size());
    for (const auto& entry : bySeller)
        prices.push_back(entry.second);
    return medianOf(std::move(prices));
}

MoneyRate devicePrice(const Offer& offer)
{
    return offer.price.value_or(MoneyRate{}) / (offer.devices * offer.deviceShare);
}

std::map<const Accelerator*, AskedPrices> askedPrices(const Catalog& catalog, PricingModel plan,
                                                      std::string_view provider)
{
    std::map<const Accelerator*, AskedPrices> asked;
    for (const Offer& offer : catalog.offers()) {
        const bool firm = offer.listing != Listing::Doubtful && offer.stock != Stock::Out;
        if (offer.plan == plan && offer.price && (provider.empty() ? firm : offer.provider->id == provider))
            asked[offer.accelerator].add(offer.provider->id, devicePrice(offer), offer.priceDate);
    }
    return asked;
}

} // namespace ridgepoint
