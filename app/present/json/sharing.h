#pragma once

#include "core/json.h"
#include "fleet/packing.h"
#include "plan/comparison.h"

namespace ridgepoint {

Json sharingJson(const Comparison& comparison);
Json packingJson(const Packing& packing);

} // namespace ridgepoint
