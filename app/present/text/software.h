#pragma once

#include "plan/comparison.h"
#include "present/text/table.h"

// Platforms, frameworks, and how well the one runs on the other.
namespace ridgepoint {

std::string platformName(const Catalog& catalog, const std::string& id);
std::string softwareName(const Catalog& catalog, const std::string& id);
/// "PyTorch on TPU is supported through TorchTPU. CUDA extensions do not carry over."
std::string compatibilityInWords(const Catalog& catalog, const Compatibility& cell);
/// "Runs as is", "Supported", "Port: 6 months", with the caveats in the tip.
Cell softwareFit(const Comparison& comparison, const Option& option);

} // namespace ridgepoint
