#pragma once

#include "core/json.h"
#include "present/explanation/explanation.h"

// An explanation for a terminal and for programs.
namespace ridgepoint {

/// Numbered, so that a step can name the earlier ones that it uses.
std::string explanationAsText(const std::vector<const ExplainedStep*>& steps);
Json explanationJson(const std::vector<const ExplainedStep*>& steps);

} // namespace ridgepoint
