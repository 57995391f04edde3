#pragma once

#include "plan/compare.h"

namespace ridgepoint {

/// One column of the side-by-side view.
struct PinnedOption {
    Pin pin;
    const Comparison* comparison = nullptr; ///< The scenario's own, or that of the pin's variant.
    const Option* option = nullptr;         ///< Null when the pinned offer no longer does the work.
    std::optional<size_t> variant;          ///< Among the scenario's.
};

struct SideBySide {
    std::vector<PinnedOption> columns;                       ///< The first is the baseline.
    std::vector<std::shared_ptr<const Comparison>> variants; ///< Those that the columns point into.
};

/// The shortlist, with the pins of variants and those that no longer do the work. Two or more pins keep their order,
/// and a request that is not among them follows.
std::vector<Pin> shortlistPins(const Comparison& comparison, size_t workload);
/// A column for each of those. Points into the comparison.
SideBySide sideBySide(const Comparison& comparison, size_t workload, EstimateCache* cache = nullptr);

} // namespace ridgepoint
