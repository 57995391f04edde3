#pragma once

#include "plan/comparison.h"
#include "present/text/chart_spec.h"

// The color by which an option or an accelerator is known in every chart.
namespace ridgepoint {

/// As many as a palette has before it wraps around.
inline constexpr int distinctSeriesColors = 8;
/// The color, or the next that none of the series has.
Color unusedColor(Color color, const std::vector<PlotSeries>& series);
/// One for each accelerator, whatever its rank, so that colors stay put while the user types.
Color seriesColor(const Catalog& catalog, const Accelerator& accelerator);
Color seriesColor(const Comparison& comparison, const Option& option);

} // namespace ridgepoint
