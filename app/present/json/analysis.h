#pragma once

#include "analysis/analysis.h"
#include "core/json.h"

namespace ridgepoint {

/// Null unless a reservation is worth asking a quote for.
Json quoteTargetJson(const Comparison& comparison, size_t workload);
Json analysisJson(const Comparison& comparison, size_t workload, const Analysis& analysis);

} // namespace ridgepoint
