#pragma once

#include "catalog/catalog.h"

// What price lists leave unsaid about providers, regions and instance types; from data/import.
namespace ridgepoint {

struct ProviderTraits {
    Form form = Form::VirtualMachine;
    Listing listing = Listing::Listed;
    bool hostBilledApart = false; ///< A price for a device leaves out its machine.
    bool memoryIsTotal = false;   ///< Its SkyPilot catalog gives the memory of all devices together.
    bool hostIsPlaceholder = false;
};
ProviderTraits providerTraits(std::string_view provider);

/// The id that the catalog has for a provider's name, or else a new id.
std::string providerIdFor(const Catalog& catalog, std::string_view name);
/// The provider after whose habit most of these instances are named; empty when there is none.
std::string providerOfInstances(const TextTable& table, std::string_view instanceColumn);
/// Providers, each with its folder among the published SkyPilot catalogs.
std::vector<std::pair<std::string, std::string>> skyPilotFolders();

struct InstanceFamily {
    std::string accelerator;
    double devices = 0;
    double vcpus = 0;
    double vcpusPerSocket = 0; ///< For CPUs only.
    double hostGbPerVcpu = 0;
    std::vector<std::string> attached; ///< Devices that a list prices in rows of their own.
    std::string skipReason;
    bool soldOnDemand = true;
};
std::optional<InstanceFamily> instanceFamily(std::string_view provider, const std::string& instance);

struct ListedPlace {
    std::string region;
    std::string country;
};
/// From a region, a zone, a region's long name, a country, or a text such as "Oregon, US, NA".
ListedPlace placeOf(const Catalog& catalog, std::string_view provider, std::string_view text);

/// Older CPUs that the catalog does not ship, and that an import brings with their prices.
const Catalog& importableProcessors();

/// "acme-cloud" from "Acme Cloud".
std::string idFromName(std::string_view name);

} // namespace ridgepoint
