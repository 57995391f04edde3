#include "catalog/offer_index.h"
#include "catalog/market_price.h"

#include <algorithm>

namespace ridgepoint {

namespace {

Money meanOfThoseThatCharge(const Catalog& catalog, std::optional<Money> Provider::*price)
{
    Money sum;
    int count = 0;
    for (const Provider& provider : catalog.providers()) {
        if (provider.*price > Money{}) {
            sum += *(provider.*price);
            ++count;
        }
    }
    return count > 0 ? sum / count : Money{};
}

std::string idOnPlan(const Offer& offer, PricingModel plan)
{
    return offer.id.substr(0, offer.id.rfind('/') + 1).append(idOf(plan));
}

/// Without the terms in parentheses that tell one reservation of an instance from another.
std::string_view plainInstance(const Offer& offer)
{
    const size_t end = offer.plan == PricingModel::Reserved ? offer.instance.rfind(" (") : std::string::npos;
    return std::string_view(offer.instance).substr(0, end);
}

/// A place or an instance type of one provider.
using ProviderItem = std::pair<const Provider*, std::string_view>;
struct ProviderItemHash {
    size_t operator()(const ProviderItem& key) const
    {
        return std::hash<const void*>{}(key.first) ^ std::hash<std::string_view>{}(key.second);
    }
};

Facility facilityOf(const Catalog& catalog, const Offer& offer)
{
    const auto firstOf = [&](std::string_view metric, std::initializer_list<std::string_view> scopes) {
        const OperatingFact* fact = nullptr;
        for (const std::string_view scope : scopes)
            fact = fact ? fact : catalog.operatingFact(metric, scope);
        return fact;
    };
    return {firstOf("pue", {offer.provider->id, "industry-average"}),
            firstOf("grid_intensity", {offer.provider->id + ":" + offer.region, offer.country, "world"})};
}

} // namespace

Machine machineOf(const Offer& offer)
{
    const bool isCpu = offer.accelerator->isCpu();
    return {offer.accelerator, offer.devices, offer.deviceShare, isCpu ? offer.hostMemory : std::nullopt,
            offer.network};
}

OfferIndex::OfferIndex(const Catalog& catalog)
    : m_usualEgress(meanOfThoseThatCharge(catalog, &Provider::egressPerGigabyte)),
      m_usualStorage(meanOfThoseThatCharge(catalog, &Provider::storagePerGigabyteMonth))
{
    m_byId.reserve(catalog.offers().size());
    m_facts.resize(catalog.offers().empty() ? 0 : catalog.offers().back().row + 1);
    for (const Offer& offer : catalog.offers()) {
        m_byId.emplace(offer.id, &offer);
        m_newestPrice = std::max(m_newestPrice, offer.priceDate.value_or(Date{}));
    }
    groupByMachine(catalog);
    findTwins(catalog);
    findFacilities(catalog);
    findUsualPrices(catalog);
}

const Offer* OfferIndex::find(std::string_view id) const
{
    const auto found = m_byId.find(id);
    return found == m_byId.end() ? nullptr : found->second;
}

const Offer* OfferIndex::spotTwin(const Offer& offer) const
{
    return find(idOnPlan(offer, PricingModel::Spot));
}

std::optional<MoneyRate> OfferIndex::usualPrice(const Accelerator& accelerator) const
{
    const auto found = m_usualPrices.find(&accelerator);
    return found == m_usualPrices.end() ? std::nullopt : std::optional(found->second);
}

void OfferIndex::groupByMachine(const Catalog& catalog)
{
    using Key = std::tuple<const Accelerator*, int, double, double, double>;
    std::map<Key, size_t> groupOf;
    for (const Offer& offer : catalog.offers()) {
        const Machine machine = machineOf(offer);
        const Key key{machine.accelerator, machine.devices, machine.deviceShare,
                      machine.hostMemory.value_or(Bytes{}).base, machine.network.value_or(Bandwidth{}).base};
        const auto [place, isNew] = groupOf.try_emplace(key, m_groups.size());
        if (isNew)
            m_groups.push_back({machine, {}});
        m_groups[place->second].offers.push_back(&offer);
    }
}

void OfferIndex::findTwins(const Catalog& catalog)
{
    std::unordered_map<ProviderItem, const Offer*, ProviderItemHash> cheapest;
    for (const Offer& offer : catalog.offers()) {
        if (offer.plan != PricingModel::OnDemand || !offer.price)
            continue;
        const Offer*& best = cheapest[{offer.provider, offer.instance}];
        if (!best || offer.price < best->price)
            best = &offer;
    }
    for (const Offer& offer : catalog.offers()) {
        if (offer.plan == PricingModel::OnDemand)
            continue;
        const Offer* twin = find(idOnPlan(offer, PricingModel::OnDemand));
        if (!twin || !twin->price) {
            const auto elsewhere = cheapest.find({offer.provider, plainInstance(offer)});
            twin = elsewhere == cheapest.end() ? nullptr : elsewhere->second;
        }
        m_facts[offer.row].twin = twin;
    }
}

void OfferIndex::findFacilities(const Catalog& catalog)
{
    std::unordered_map<ProviderItem, const Offer*, ProviderItemHash> firstInRegion;
    for (const Offer& offer : catalog.offers()) {
        const auto [first, isNew] = firstInRegion.try_emplace({offer.provider, offer.region}, &offer);
        const bool known = !isNew && first->second->country == offer.country;
        m_facts[offer.row].facility = known ? m_facts[first->second->row].facility : facilityOf(catalog, offer);
    }
}

void OfferIndex::findUsualPrices(const Catalog& catalog)
{
    for (const auto& [accelerator, asked] : askedPrices(catalog))
        m_usualPrices.emplace(accelerator, asked.typical().value_or(MoneyRate{}));
}

} // namespace ridgepoint
