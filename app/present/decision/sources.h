#pragma once

#include "plan/comparison.h"
#include "present/text/table.h"

namespace ridgepoint {

/// For the shortlist's prices and the request's other facts: what each is used for, its name and date, whether it was
/// checked, and last its file or address, which is also the name's tip. Given some workloads, the others get only the
/// price of their request.
Table sourcesTable(const Comparison& comparison, const std::vector<size_t>& inDepth = {});

} // namespace ridgepoint
