#include "present/text/table.h"

#include "core/csv.h"
#include "core/text.h"

#include <algorithm>
#include <numeric>

namespace ridgepoint {

namespace {

constexpr size_t paragraphWidth = 100;
constexpr size_t terminalTableWidth = 140;
constexpr size_t narrowestWrappedColumn = 36;
constexpr std::string_view columnGap = "  ";

/// Users' text must not move the cursor or break a row.
std::string onOneLine(std::string text)
{
    text = withoutControls(text);
    std::ranges::replace_if(
        text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return text;
}

size_t terminalWidthOf(std::string_view text)
{
    size_t width = 0;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool continues = (byte & 0xC0) == 0x80;
        const bool eastAsianOrEmoji = (byte >= 0xE3 && byte <= 0xED) || byte >= 0xF0;
        width += continues ? 0 : eastAsianOrEmoji ? 2 : 1;
    }
    return width;
}

/// A word wider than the line stays whole, so that addresses can be copied.
std::vector<std::string> wrappedLines(const std::string& text, size_t width)
{
    if (terminalWidthOf(text) <= width)
        return {text};
    std::vector<std::string> lines(1);
    for (const std::string& word : split(text, ' ')) {
        if (lines.back().empty())
            lines.back() = word;
        else if (terminalWidthOf(lines.back()) + 1 + terminalWidthOf(word) <= width)
            lines.back() += " " + word;
        else
            lines.push_back(word);
    }
    return lines;
}

using TerminalRow = std::vector<std::string>;

std::vector<TerminalRow> textRowsOf(const Table& table)
{
    std::vector<TerminalRow> rows;
    if (std::any_of(table.columns.begin(), table.columns.end(), [](const Column& c) { return !c.title.empty(); })) {
        rows.emplace_back();
        for (const Column& column : table.columns)
            rows.back().push_back(onOneLine(column.title));
    }
    for (const auto& cells : table.rows) {
        rows.emplace_back();
        for (const Cell& cell : cells)
            rows.back().push_back(onOneLine(cell.text));
        rows.back().resize(table.columns.size());
    }
    return rows;
}

std::vector<size_t> terminalColumnWidths(const std::vector<TerminalRow>& rows, size_t columns)
{
    std::vector<size_t> widths(columns);
    for (const TerminalRow& row : rows) {
        for (size_t i = 0; i < columns; ++i)
            widths[i] = std::min(std::max(widths[i], terminalWidthOf(row[i])), terminalTableWidth);
    }
    size_t total = std::accumulate(widths.begin(), widths.end(), columnGap.size() * (columns - 1));
    for (; total > terminalTableWidth; --total) {
        size_t& widest = *std::max_element(widths.begin(), widths.end());
        if (widest <= narrowestWrappedColumn)
            break;
        --widest;
    }
    return widths;
}

std::string alignedRow(const TerminalRow& row, const std::vector<Column>& columns, const std::vector<size_t>& widths)
{
    std::vector<TerminalRow> cells;
    size_t height = 0;
    for (size_t i = 0; i < row.size(); ++i) {
        cells.push_back(wrappedLines(row[i], widths[i]));
        height = std::max(height, cells.back().size());
    }
    std::string text;
    for (size_t line = 0; line < height; ++line) {
        for (size_t i = 0; i < cells.size(); ++i) {
            const std::string part = line < cells[i].size() ? cells[i][line] : "";
            const std::string padding(widths[i] - std::min(widths[i], terminalWidthOf(part)), ' ');
            text += columns[i].numeric ? padding + part : part + padding;
            text += columnGap;
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

} // namespace

std::string paragraphAsText(const std::string& text, const std::string& lead)
{
    if (text.empty())
        return {};
    const size_t indent = terminalWidthOf(lead);
    std::string result;
    for (const std::string& line : wrappedLines(onOneLine(text), paragraphWidth - std::min(indent, size_t{40})))
        result.append(result.empty() ? lead : std::string(indent, ' ')).append(line).append("\n");
    return result;
}

std::string tableAsText(const Table& table)
{
    std::string text = paragraphAsText(table.title);
    if (table.columns.empty())
        return text + paragraphAsText(table.note);
    const std::vector<TerminalRow> rows = textRowsOf(table);
    const std::vector<size_t> widths = terminalColumnWidths(rows, table.columns.size());
    for (size_t i = 0; i < rows.size(); ++i) {
        text += alignedRow(rows[i], table.columns, widths);
        if (i == 0 && rows.size() > table.rows.size()) {
            TerminalRow rules;
            for (const size_t width : widths)
                rules.emplace_back(width, '-');
            text += alignedRow(rules, table.columns, widths);
        }
    }
    return text + paragraphAsText(table.note);
}

std::string tableAsTsv(const Table& table)
{
    std::string text;
    for (TerminalRow& row : textRowsOf(table)) {
        for (std::string& cell : row) {
            cell = spreadsheetSafe(cell);
            // A spreadsheet would take a leading quotation mark to open a quoted cell.
            if (cell.starts_with('"')) {
                cell = csvLine({cell});
                cell.pop_back();
            }
        }
        text += join(row, "\t") + "\n";
    }
    return text;
}

} // namespace ridgepoint
