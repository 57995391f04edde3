#pragma once

#include "core/text_row.h"

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ridgepoint {

/// Rows of text under named columns. Every row is at least as wide as the header.
struct TextTable {
    std::vector<std::string> columns;
    std::vector<TextRow> rows;
    std::vector<int> lines; ///< Where each row starts in its file; empty when the rows come from none.
    char delimiter = ',';
    std::string title; ///< The words above the header.

    /// Ignores case, and takes a space or hyphen for an underscore.
    std::optional<size_t> column(std::string_view name) const;
    /// Empty when there is no such column.
    std::string_view cell(size_t row, std::string_view name) const;
    /// "line 7", or "row 6" for rows from no file.
    std::string place(size_t row) const;
    bool operator==(const TextTable&) const = default;
};

inline constexpr size_t maxCsvColumns = 1000;

/// Reads UTF-8 as people and spreadsheets save it: comma, semicolon, tab or bar; any line
/// ending; a "sep=" line; titles and comments above the header; padded cells; empty rows and repeated headers.
/// Throws InputError.
TextTable parseCsv(std::string_view text, const std::string& fileName);
/// A table that is compiled into the program, by its path from the project's root.
TextTable embeddedTable(const std::string& path);

/// One line, quoted where needed, with its line feed.
std::string csvLine(const std::vector<std::string>& cells);
/// Text that a spreadsheet would run as a formula gets a leading apostrophe, and controls become spaces.
std::string spreadsheetSafe(std::string_view typed);
/// The header and the rows, every cell spreadsheetSafe.
void writeSpreadsheetCsv(const TextTable& table, std::ostream& out);

} // namespace ridgepoint
