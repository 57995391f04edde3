#pragma once

#include "present/ranking/charts.h"

namespace ridgepoint {

ChartSpec memoryChart(const Comparison& comparison, const ChartScope& scope);

} // namespace ridgepoint
