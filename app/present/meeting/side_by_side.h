#pragma once

#include "plan/compare.h"
#include "present/text/chart_spec.h"
#include "present/text/table.h"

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

/// The option's title, or what is known of a pinned offer that no longer does the work.
std::string pinnedTitle(const PinnedOption& column);

/// "TPU v6e costs $120K (18%) less than H100, but needs 3 months of porting"
std::string sideBySideFinding(const SideBySide& options);
/// One for each column: its option's.
std::vector<Color> sideBySideColors(const SideBySide& options);

/// Differences suits paper: it has no sentences, and what the options share goes in the note. Figures suits a slide.
enum class SideBySideRows { All, Differences, Figures };

/// A column of row titles, then one for each option, headed by what tells it from the others. Rows that differ come
/// first. The best of a row has Tone::Good and ends in a check mark, and
/// figures carry their difference from the baseline in parentheses.
Table sideBySideTable(const SideBySide& options, SideBySideRows rows = SideBySideRows::All);

} // namespace ridgepoint
