#pragma once

#include "estimate/estimate.h"

namespace ridgepoint {

/// The peak at the precision itself, else at the nearest wider one that the chip has.
FlopRate roofOf(const Accelerator& chip, Precision precision);

/// Arithmetic done for each byte moved to or from memory, in one phase of a workload.
struct PhaseIntensity {
    std::string phase;
    double flopsPerByte = 0;
};

/// Empty for work that is not matrix products.
std::vector<PhaseIntensity> phaseIntensities(const Job& job, const Estimate& estimate);

} // namespace ridgepoint
