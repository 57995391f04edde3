#pragma once

#include "plan/sharing.h"
#include "present/text/chart_spec.h"
#include "present/text/table.h"

// Sharing a GPU, worded.
namespace ridgepoint {

/// A row for each plan that shares a GPU, the best first.
Table sharingTable(const Comparison& comparison);
/// What the plan saves, whether it beats the best offers apart, and what it gives up.
std::string sharingInWords(const Comparison& comparison, const Plan& plan);
/// The best plan in words, the leading plans, and who sits where; empty when there is no plan.
std::string sharingAsText(const Comparison& comparison);

/// A bar for each shared card, with its tenants.
ChartSpec packingChart(const std::vector<const Packing*>& packings);
/// A row for each tenant: its card, its slice and what it needs.
Table packingTable(const Packing& packing);
/// What this way of sharing gives up.
std::string sharingCaveat(Sharing sharing);

} // namespace ridgepoint
