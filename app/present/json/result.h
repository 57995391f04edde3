#pragma once

#include "analysis/analysis.h"
#include "core/json.h"

#include <iosfwd>
#include <limits>

// A comparison for programs. The names are promised to stay; amounts are in US dollars and unrounded.
namespace ridgepoint {

inline constexpr int resultFormat = 1;
inline constexpr size_t everyOption = std::numeric_limits<size_t>::max();

/// The analyses are one for each workload, or none, and are those of amongSingleOffers(comparison).
Json comparisonJson(const Comparison& comparison, const std::vector<Analysis>& analyses = {},
                    size_t mostOptions = everyOption);
/// The text of the same, with one option in memory at a time.
void writeComparisonJson(std::ostream& out, const Comparison& comparison, const std::vector<Analysis>& analyses,
                         size_t mostOptions);
/// A header, then one line for each single offer of each workload, under the dotted names of its JSON fields.
void writeComparisonCsv(std::ostream& out, const Comparison& comparison, size_t mostOptions = everyOption);

} // namespace ridgepoint
