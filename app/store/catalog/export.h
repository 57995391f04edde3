#pragma once

#include "store/catalog/store.h"

#include <iosfwd>

namespace ridgepoint {

inline constexpr int sharedCatalogVersion = 2;

enum class ExportScope { OwnLayers, Everything };

/// JSON that another copy of the program imports without loss.
void writeSharedCatalog(const CatalogStore& store, ExportScope scope, std::ostream& out);
/// The offers as CSV for a name that ends in .csv, and else the shared catalog. Throws as writeFileSafely does.
void exportCatalog(CatalogStore& store, const std::string& path, ExportScope scope);

} // namespace ridgepoint
