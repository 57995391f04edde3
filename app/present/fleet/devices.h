#pragma once

#include "fleet/rightsizing.h"
#include "present/text/table.h"

namespace ridgepoint {

/// "Move to L4", "Share with 3 others"
std::string adviceInWords(const FleetReview& review, const DeviceReview& device);
/// The readings behind the verdict, and the step from them to it.
std::string evidenceInWords(const FleetReview& review, const DeviceReview& device);
/// With each device's name. A run of devices with the same readings, as in an idle rack, is said once.
std::vector<std::string> evidenceOfAll(const FleetReview& review);
/// A row for each device, in their order.
Table fleetTable(const FleetReview& review);

} // namespace ridgepoint
