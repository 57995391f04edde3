#pragma once

#include "core/csv.h"

#include <string>
#include <string_view>
#include <vector>

namespace ridgepoint {

/// What a column of the catalog's tables holds; from data/schema/catalog_columns.csv.
struct CatalogColumn {
    enum class Type { Text, Number, Day, Choice };

    std::string label;
    Type type = Type::Text;
    std::vector<std::string> choices;
    std::string help;
};

/// A column that is not described is text, labeled with its name.
CatalogColumn catalogColumn(std::string_view name);

/// The columns that a list of the table shows, in order.
std::vector<std::string> mainColumns(std::string_view tableName, const TextTable& table);

} // namespace ridgepoint
