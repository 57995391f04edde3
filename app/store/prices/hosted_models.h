#pragma once

#include "store/prices/preview.h"

#include <unordered_map>

namespace ridgepoint {

/// Settles which of the catalog's models a hosted price is for, and holds it against the prices known for that model.
class HostedModels {
public:
    explicit HostedModels(const Catalog& catalog);

    /// Fills in the model, as the price's device, and its tier. Returns why that cannot be done; empty when it can.
    std::string complete(ListedPrice& price, Date today) const;
    /// Of two entries for one model at one host: the one that the catalog lists, else the costlier.
    bool standsBefore(const ListedPrice& price, const ListedPrice& other) const;
    /// The catalog's row that this price would replace. May be null.
    const ApiPrice* replacedBy(const ListedPrice& price) const;

private:
    const ApiPrice* sameEntry(const ListedPrice& price) const;
    std::string unitSlip(const ListedPrice& price) const;

    std::unordered_map<std::string, const ApiPrice*> m_byId, m_byEntry;
    std::unordered_map<std::string, std::string> m_modelOfStem; ///< Empty where a stem fits several.
    std::unordered_map<std::string, std::pair<double, double>> m_outputRange;
};

/// The columns of the api_prices table, and a completed price as its cells.
const std::vector<std::string>& importedApiColumns();
std::vector<std::string> importedApiCells(const ImportPreview& preview, const ListedPrice& price);

} // namespace ridgepoint
