#pragma once

#include <string>

namespace ridgepoint {

/// Sample data of eight H100s as nvidia-smi writes it, to show what a review looks like.
std::string exampleFleetLog();

} // namespace ridgepoint
