#pragma once

#include "present/ranking/charts.h"

namespace ridgepoint {

/// This workload's software, number format and features on the charted chips.
ChartSpec portingChart(const Comparison& comparison, const ChartScope& scope);
/// False where everything runs natively, so that the chart can give up its room.
bool saysAnything(const ChartSpec& porting);
/// The whole matrix. The scenario's software first and highlighted, then what else suits its workloads, up to maxRows;
/// 0 shows all.
ChartSpec compatibilityChart(const Catalog& catalog, const Scenario& scenario, size_t maxRows = 0);

} // namespace ridgepoint
