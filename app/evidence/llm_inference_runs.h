#pragma once

#include "evidence/predictor.h"

namespace ridgepoint {

RunKind llmInferenceRuns();

/// The rows of the accuracy table that serving like this counts toward, such as "MoE models".
std::vector<std::string> servingSubsets(const ModelShape& model, const Accelerator& chip, const Catalog& catalog,
                                        bool separatePrefill, bool speculates, std::optional<Tuning> tuning);

} // namespace ridgepoint
