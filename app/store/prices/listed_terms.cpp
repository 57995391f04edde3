#include "store/prices/listed_terms.h"

#include "core/numbers.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace ridgepoint {

namespace {

/// Stock comes and goes, so an old count says nothing.
constexpr Duration stockHoldsFor = 90 * units::day;

/// By "provider/accelerator": the day on which every offer of it whose stock is known was sold out.
std::map<std::string, Date> soldOutDays(const Catalog& catalog)
{
    std::map<std::string, Date> soldOut;
    std::set<std::string> stocked;
    for (const Offer& offer : catalog.offers()) {
        if (offer.stock == Stock::Unknown || !offer.priceDate)
            continue;
        const std::string key = offer.provider->id + '/' + offer.accelerator->id;
        if (offer.stock == Stock::Out)
            soldOut[key] = std::max(soldOut[key], *offer.priceDate);
        else
            stocked.insert(key);
    }
    for (const std::string& key : stocked)
        soldOut.erase(key);
    return soldOut;
}

} // namespace

size_t inheritTermsAndStock(std::vector<ListedPrice>& prices, const Catalog& catalog, Date today)
{
    std::unordered_map<std::string_view, const Offer*> withTerms;
    for (const Offer& offer : catalog.offers()) {
        if (offer.minDevices > 0 || offer.maxTerm > Duration{} || offer.minTerm > Duration{})
            withTerms.emplace(offer.id, &offer);
    }
    const std::map<std::string, Date> soldOut = soldOutDays(catalog);
    size_t marked = 0;
    for (ListedPrice& price : prices) {
        if (const auto known = withTerms.find(price.offerId()); known != withTerms.end())
            price.takeUnstatedTerms(*known->second);
        const auto out = soldOut.find(price.provider + '/' + price.accelerator->id);
        if (price.stock == Stock::Unknown && out != soldOut.end() &&
            price.date.value_or(today) - out->second < stockHoldsFor) {
            price.stock = Stock::Out;
            price.addNote("Out of stock on " + formatDate(out->second) + "; the list does not say.");
            ++marked;
        }
    }
    return marked;
}

void nameTermsApart(std::vector<ListedPrice>& prices)
{
    const auto days = [](const ListedPrice& price) {
        return price.plan == PricingModel::Reserved ? formatCount(price.minTermDays, "day") : "";
    };
    std::unordered_map<std::string, double> smallestMinimum;
    for (const ListedPrice& price : prices) {
        double& smallest = smallestMinimum.try_emplace(price.offerId() + days(price), price.minDevices).first->second;
        smallest = std::min(smallest, price.minDevices);
    }
    for (ListedPrice& price : prices) {
        std::string terms = days(price);
        if (price.minDevices > smallestMinimum[price.offerId() + terms])
            terms += (terms.empty() ? "from " : " from ") + exactNumber(price.minDevices) + " devices";
        std::erase(terms, ',');
        if (!terms.empty())
            price.instance += " (" + terms + ")";
    }
}

void flagFlatPrices(std::vector<ListedPrice>& prices)
{
    const auto keyOf = [](const ListedPrice& price) {
        return price.provider + '/' + price.region + '/' + price.accelerator->id + '/' + std::string(idOf(price.plan)) +
               '/' + exactNumber(price.usdPerHour);
    };
    std::unordered_map<std::string, double> fewestDevices;
    for (const ListedPrice& price : prices) {
        double& fewest = fewestDevices.try_emplace(keyOf(price), price.devices).first->second;
        fewest = std::min(fewest, price.devices);
    }
    for (ListedPrice& price : prices) {
        if (const double fewest = fewestDevices[keyOf(price)]; price.devices > fewest)
            price.reason = "The list shows the same price for " + formatCount(fewest, "device") + "; check the unit";
    }
}

} // namespace ridgepoint
