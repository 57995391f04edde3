#pragma once

#include "core/json.h"
#include "fleet/rightsizing.h"

namespace ridgepoint {

Json fleetJson(const FleetReview& review);

} // namespace ridgepoint
