#pragma once

#include "present/meeting/pinned_options.h"
#include "present/text/chart_spec.h"
#include "present/text/table.h"

namespace ridgepoint {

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
