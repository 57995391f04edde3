#pragma once

#include "plan/comparison.h"
#include "present/text/chart_spec.h"
#include "present/text/table.h"
#include "scenario/titles.h"

// What things are called, wherever they are shown.
namespace ridgepoint {

inline constexpr Duration oldPriceAge = 180 * units::day;

/// Of the job's model; without a source when it has none.
Provenance modelProvenance(const Job& job);
/// "2B tokens within 14 days", "20 requests a second for 36 months"
std::string demandInWords(const Scenario& scenario, size_t workload);

/// "16 × H200", "8 vCPUs of Graviton4"
std::string hardwareInWords(const Offer& offer, int instances);
/// A row without hardware gives its kind: "Hosted API".
std::string hardwareInWords(const Option& option);
/// "2 × L4 and 6 × H100": the devices of one kind are added up.
std::string hardwareInWords(const Plan& plan);
/// "16 × H200 at Nebius, on demand", "16 × H200, bought", "Hosted API at Groq"
std::string optionTitle(const Option& option);
/// "H200 · Nebius · spot": for a legend or a bar.
std::string optionLabel(const Offer& offer);
/// "Nebius", or "Own hardware"
std::string providerName(const Offer& offer);
/// "on demand", "spot", "1-year commitment", "bought"
std::string planInWords(const Offer& offer);
/// "Nebius · on demand · FI"
std::string providerAndPlan(const Offer& offer);
/// Also for a mix or a shared GPU: "AWS · 3-year + on demand · US"
std::string providerAndPlan(const Option& option);
/// "Finland (eu-north1)"
std::string placeInWords(const Catalog& catalog, const Offer& offer);
/// "8-way tensor × 4-way data parallel, fully sharded, BF16"; empty for capacity.
std::string layoutInWords(const Job& job, const Option& option);
/// What a service's latencies are: "means", or "for 95% of requests".
std::string latencyBasis(const Job& job);
/// "Runs as is", "Supported", "Port: 6 months", with the caveats in the tip.
Cell softwareFit(const Comparison& comparison, const Option& option);

struct PriceWording {
    std::string perDevice;   ///< "$2.95", for each device-hour.
    std::string perInstance; ///< "$23.60 an hour for 8 devices"
    std::string date;        ///< "2026-07-16", "your quote" or "undated".
    bool old = false;        ///< Too old to win, or undated.
    bool firm = true;        ///< Neither spot, a marketplace's nor doubtful.
};
PriceWording priceInWords(const Comparison& comparison, const Option& option);
/// "The leading prices are 3 to 9 months old"; empty when there is none.
std::string priceAgeInWords(const Comparison& comparison);

/// Empty when the whole data sheet was read in its source; else a sentence on what was only recalled.
std::string unverifiedInWords(const Accelerator& accelerator);
std::string platformName(const Catalog& catalog, const std::string& id);
std::string softwareName(const Catalog& catalog, const std::string& id);
/// "PyTorch on TPU is supported through TorchTPU. CUDA extensions do not carry over."
std::string compatibilityInWords(const Catalog& catalog, const Compatibility& cell);
/// "NVIDIA and TPU"
std::string platformsInWords(const Comparison& comparison, const Plan& plan);
/// "done in 62 days", "over 36 months"
std::string spanInWords(const Comparison& comparison, size_t workload, const Option& option);

/// Cost over work done, porting and all.
struct UnitCost {
    Money amount;
    std::string denominator; ///< "million output tokens"
    std::string title;       ///< "Per M output tokens", for a column.
    double count = 0;        ///< How many of the denominator the total pays for.
};
UnitCost unitCost(const Workload& workload, const Option& option);

/// As many as a palette has before it wraps around.
inline constexpr int distinctSeriesColors = 8;
/// The color, or the next that none of the series has.
Color unusedColor(Color color, const std::vector<PlotSeries>& series);
/// One for each accelerator, whatever its rank, so that colors stay put while the user types.
Color seriesColor(const Catalog& catalog, const Accelerator& accelerator);
Color seriesColor(const Comparison& comparison, const Option& option);

} // namespace ridgepoint
