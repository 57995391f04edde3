#pragma once

#include "evidence/predictor.h"

// The hardware and software of a published training or per-item run, as far as its row leaves them unsaid.
namespace ridgepoint {

/// The shipped accelerators, platforms and software, with the hardware of published runs added.
const Catalog& referenceCatalog();
/// Hardware that runs were measured on but that the catalog does not offer; null when there is no such record.
const Accelerator* referenceAccelerator(std::string_view id);
/// From the catalog, or else the reference hardware. Throws InputError.
const Accelerator& acceleratorOfRun(const RunRow& row);
/// The usual machine of a cluster of this size, with the network that was usual for its generation.
Machine machineOfRun(const Accelerator& chip, int devices);
/// The format that the run's products took. Files do not tell the two 16-bit formats apart. Throws InputError.
Precision precisionOfRun(const RunRow& row, const Accelerator& chip);

/// How a framework or engine works, from data/measurements/software_traits.csv. What is absent is as a comparison
/// assumes it.
struct SoftwareTraits {
    std::string engine; ///< The name under which a calibration keeps its factors.
    std::optional<double> unfused, issued, optimizerBytes;
    bool shardsLocally = true;
    bool batches = true;
    bool recomputes = false; ///< Its recipes recompute every layer unless told not to.
};

/// Those of the first row with a word that the lower-case description holds.
SoftwareTraits softwareTraits(std::string_view description);

} // namespace ridgepoint
