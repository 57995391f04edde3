#pragma once

#include "plan/comparison.h"
#include "present/text/table.h"

// What a comparison rests on: the user's inputs and the defaults.
namespace ridgepoint {

/// What the user said: one table for each workload, then one for the scenario. Untouched advanced inputs are left out.
std::vector<Table> inputTables(const Comparison& comparison);
/// Thresholds decide which options get a caution, and change no cost.
enum class Assumed { All, Costs, Thresholds };
/// The defaults that the leading options rest on, each with its value and its basis. Given some workloads, only their
/// speeds are listed.
Table assumptionsTable(const Comparison& comparison, const std::vector<size_t>& inDepth = {},
                       Assumed which = Assumed::All);

} // namespace ridgepoint
