#pragma once

#include "cli/command.h"
#include "store/prices/preview.h"
#include "store/prices/sheet_quotes.h"

// What the commands that bring prices in have in common.
namespace ridgepoint {

/// Prints the preview and, but for --dry-run, imports. Throws InputError when nothing in the list can be imported.
void previewAndImport(CommandContext& context, PriceList list, const ImportOptions& options,
                      const SheetQuotes& sheet = {});

} // namespace ridgepoint
