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

/// Empty when the whole data sheet was read in its source; else a sentence on what was only recalled.
std::string unverifiedInWords(const Accelerator& accelerator);
/// "NVIDIA and TPU"
std::string platformsInWords(const Comparison& comparison, const Plan& plan);

} // namespace ridgepoint
