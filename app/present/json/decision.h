#pragma once

#include "core/json.h"
#include "plan/comparison.h"

namespace ridgepoint {

/// Null when a workload has no option.
Json decisionJson(const Comparison& comparison);
/// The request's losses if stopped, its cash by month and its business cases. There must be a decision.
void addApprovalJson(Json& json, const Comparison& comparison);

} // namespace ridgepoint
