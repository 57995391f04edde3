#pragma once

#include "scenario/workload.h"

namespace ridgepoint {

/// A stretch of time at one load.
struct LoadStep {
    Duration length;
    double load = 0;
};

/// The trace, or else a working day, at the load of the busiest month within the span.
std::vector<LoadStep> stepsOfLoad(const Load& load, Duration span);
/// The busiest month's load over the first month's.
double peakGrowthOf(const Load& load, Duration span);

} // namespace ridgepoint
