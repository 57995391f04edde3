#pragma once

#include "plan/comparison.h"

// What a workload asks for, and how long it takes.
namespace ridgepoint {

/// "2B tokens within 14 days", "20 requests a second for 36 months"
std::string demandInWords(const Scenario& scenario, size_t workload);
/// "done in 62 days", "over 36 months"
std::string spanInWords(const Comparison& comparison, size_t workload, const Option& option);
/// What a service's latencies are: "means", or "for 95% of requests".
std::string latencyBasis(const Job& job);

} // namespace ridgepoint
