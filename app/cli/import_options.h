#pragma once

#include "cli/command.h"
#include "store/prices/price_list.h"

namespace ridgepoint {

/// Adds the options that previewAndImport reads, and its formats.
Command withPreviewOptions(Command command);
ImportOptions importOptionsOf(const CommandContext& context);

} // namespace ridgepoint
