#pragma once

#include "plan/comparison.h"
#include "present/text/chart_spec.h"

// Charts that need nothing but the comparison. For cost curves and the tornado, see present/findings.
namespace ridgepoint {

/// Which options a chart shows: the shortlist, and the selected one in any case.
struct ChartScope {
    size_t workload = 0;
    size_t count = 6;
    std::optional<size_t> selected; ///< Index of an option; absent: the recommended one.
};

inline constexpr const char* nothingToChart = "No option can run this workload, so there is nothing to chart.";

std::vector<size_t> chartedOptions(const Comparison& comparison, const ChartScope& scope);

ChartSpec costByPartChart(const Comparison& comparison, const ChartScope& scope);
/// With the month in which a more expensive start is repaid.
ChartSpec cumulativeCashChart(const Comparison& comparison, const ChartScope& scope);
/// Cost against finish, or against latency for a service, with the frontier.
ChartSpec frontierChart(const Comparison& comparison, const ChartScope& scope);
/// False for a service that every charted option starts within days, whose timeline would say nothing.
bool timingDiffers(const Comparison& comparison, const ChartScope& scope);
/// Wait, port and run.
ChartSpec timelineChart(const Comparison& comparison, const ChartScope& scope);

} // namespace ridgepoint
