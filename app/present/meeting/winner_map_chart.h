#pragma once

#include "analysis/winner_map.h"
#include "present/text/chart_spec.h"

namespace ridgepoint {

/// The highest value of the second input is the top row.
ChartSpec winnerMapChart(const Comparison& comparison, size_t workload, const WinnerMap& map);

} // namespace ridgepoint
