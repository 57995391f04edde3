#pragma once

#include "store/prices/price_list.h"

#include <array>

// The only code in the program that uses the network.
namespace ridgepoint {

struct RefreshSettings {
    std::string azureUrl;    ///< Empty leaves the service out.
    std::string skyPilotUrl; ///< The folder that holds one folder for each cloud; empty leaves it out.
    std::string liteLlmUrl;  ///< Empty leaves it out.
    Duration silenceLimit = 60 * units::second;
    Duration firstRetryWait = 2 * units::second; ///< Doubled for each retry, unless the service names a wait.
};

struct RefreshService {
    std::string_view id;
    std::string_view name;
    std::string_view published;
    std::string RefreshSettings::*address;
};

inline constexpr auto refreshServices = std::to_array<RefreshService>({
    {"azure", "Azure Retail Prices API", "https://prices.azure.com/api/retail/prices", &RefreshSettings::azureUrl},
    {"skypilot", "SkyPilot catalogs of AWS, Google Cloud, Lambda, RunPod and Vast.ai",
     "https://raw.githubusercontent.com/skypilot-org/skypilot-catalog/master/catalogs/v8",
     &RefreshSettings::skyPilotUrl},
    {"litellm", "LiteLLM hosted model prices",
     "https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json",
     &RefreshSettings::liteLlmUrl},
});

/// Those that the user has saved, or else the published ones.
RefreshSettings savedRefreshAddresses();
void saveRefreshAddresses(const RefreshSettings& settings);

struct RefreshWatcher {
    std::function<void(const std::string&)> report = [](const std::string&) {};
    std::function<bool()> cancelled = [] { return false; }; ///< Asked twenty times a second.
};

class RefreshCancelled : public std::runtime_error {
public:
    RefreshCancelled() : std::runtime_error("the refresh was canceled; the catalog is unchanged") {}
};

/// Every page of every service, for previewImport, or nothing: any failure throws std::runtime_error, and a bad address
/// InputError. Blocks, on any thread; needs a QCoreApplication.
PriceList fetchPublishedPrices(const RefreshSettings& settings, const Catalog& catalog, Date today,
                               const RefreshWatcher& watcher);

} // namespace ridgepoint
