#pragma once

#include "plan/compare.h"
#include "present/text/table.h"
#include "scenario/variants.h"

// The wording of what-if variants .
namespace ridgepoint {

/// What a variant can change while this workload is in view, the main inputs first.
std::vector<Input> variableInputs(const Scenario& scenario, size_t workload);

/// "Average load", with the workload's title where the input belongs to another than the one in view.
std::string inputTitle(const Scenario& scenario, const Input& input, size_t workloadInView);
/// One for each input that differs: "Average load: 25 per second → 50 per second".
std::vector<std::string> changesInWords(const Comparison& base, const Variant& variant, size_t workloadInView);
/// What the variant does to one workload's answer, in a sentence or two.
std::string effectInWords(const Comparison& base, const Comparison& varied, size_t workload);
/// A row for the scenario as entered, then one for each of its variants. `varied` may stop short of them.
Table variantsTable(const Comparison& base, const VariantComparisons& varied, size_t workload);
/// The same for the whole request, without a title.
Table variantsOverview(const Comparison& base, const VariantComparisons& varied);
/// "The answer changes in 1 of 3 what-ifs"
std::string variantsFinding(const Comparison& base, const VariantComparisons& varied);

} // namespace ridgepoint
