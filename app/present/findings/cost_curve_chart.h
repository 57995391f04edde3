#pragma once

#include "analysis/curves.h"
#include "present/text/chart_spec.h"

namespace ridgepoint {

enum class CurveView { UnitCost, AboveCheapest, Total };
/// The one in which the differences between these curves show best.
CurveView clearestView(const CostCurves& curves);
ChartSpec costCurveChart(const Comparison& comparison, size_t workload, const CostCurves& curves,
                         std::optional<CurveView> view = {});

} // namespace ridgepoint
