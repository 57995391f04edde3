#pragma once

#include "catalog/catalog.h"

#include <unordered_map>

namespace ridgepoint {

/// The site's share in the energy and carbon of an offer.
struct Facility {
    const OperatingFact* pue = nullptr;
    const OperatingFact* gridIntensity = nullptr;
};

/// Offers on the same hardware, which therefore share their estimates.
struct MachineGroup {
    Machine machine; ///< With the network as listed, fast or not.
    std::vector<const Offer*> offers;
};

Machine machineOf(const Offer& offer);

/// What every comparison needs to know of a catalog's offers, worked out once.
class OfferIndex {
public:
    explicit OfferIndex(const Catalog& catalog);

    const std::vector<MachineGroup>& groups() const { return m_groups; }
    const Offer* find(std::string_view id) const;
    /// The same instance on demand from the same provider: in the same region, else in its cheapest. May be null.
    const Offer* onDemandTwin(const Offer& offer) const { return m_facts[offer.row].twin; }
    /// The same instance in the same place on spot. May be null.
    const Offer* spotTwin(const Offer& offer) const;
    Facility facility(const Offer& offer) const { return m_facts[offer.row].facility; }
    /// The typical price of one device on demand; see AskedPrices.
    std::optional<MoneyRate> usualPrice(const Accelerator& accelerator) const;
    /// Stand-ins for a provider that publishes none: the mean of those that charge.
    Money usualEgressPerGigabyte() const { return m_usualEgress; }
    Money usualStoragePerGigabyteMonth() const { return m_usualStorage; }
    Date newestPriceDate() const { return m_newestPrice; }

private:
    struct OfferFacts {
        const Offer* twin = nullptr;
        Facility facility;
    };

    void groupByMachine(const Catalog& catalog);
    void findTwins(const Catalog& catalog);
    void findFacilities(const Catalog& catalog);
    void findUsualPrices(const Catalog& catalog);

    std::vector<MachineGroup> m_groups;
    std::unordered_map<std::string_view, const Offer*> m_byId;
    std::vector<OfferFacts> m_facts; ///< By the offer's row.
    std::unordered_map<const Accelerator*, MoneyRate> m_usualPrices;
    Money m_usualEgress, m_usualStorage;
    Date m_newestPrice;
};

} // namespace ridgepoint
