#pragma once

#include "plan/comparison.h"

// These serve any option, requested or not.
namespace ridgepoint {

inline constexpr std::string_view speedRiskLead = "Performance is estimated";

std::string lockInOf(const Comparison& comparison, const Option& option);
/// Its cautions, then what else could go wrong; the gravest first.
std::vector<std::string> risksOf(const Comparison& comparison, size_t workload, const Option& option);

} // namespace ridgepoint
