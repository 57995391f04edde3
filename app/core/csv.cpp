#include "core/csv.h"

#include "core/embedded.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"

#include <algorithm>
#include <map>
#include <ostream>

namespace ridgepoint {

namespace {

class CsvScanner {
public:
    CsvScanner(std::string_view text, char delimiter, const std::string& fileName)
        : m_text(text), m_ends{delimiter, '\r', '\n'}, m_fileName(fileName)
    {
    }

    bool atEnd() const { return m_at >= m_text.size(); }
    int line() const { return m_line; }

    /// Lasts until the next call.
    const TextRow& nextRow()
    {
        m_row.resize(0);
        do {
            if (m_row.size() >= maxCsvColumns)
                fail(m_line, "more than " + std::to_string(maxCsvColumns) + " columns");
            m_row.append(nextCell());
        } while (take(m_ends[0]));
        take('\r');
        take('\n');
        ++m_line;
        return m_row;
    }

private:
    [[noreturn]] void fail(int line, const std::string& cause) const
    {
        throw InputError(m_fileName, "line " + std::to_string(line), cause);
    }

    bool take(char c)
    {
        const bool found = !atEnd() && m_text[m_at] == c;
        m_at += found ? 1 : 0;
        return found;
    }

    void readQuotedText(std::string& cell)
    {
        while (true) {
            const size_t close = m_text.find('"', m_at);
            if (close == std::string_view::npos)
                fail(m_line, "a quotation mark is never closed");
            cell += m_text.substr(m_at, close - m_at);
            m_at = close + 1;
            if (!take('"'))
                break;
            cell += '"';
        }
        m_line += static_cast<int>(std::count(cell.begin(), cell.end(), '\n'));
    }

    std::string_view nextCell()
    {
        while (take(' ')) {
        }
        m_quoted.clear();
        if (take('"'))
            readQuotedText(m_quoted);
        const size_t start = m_at;
        while (!atEnd() && m_text[m_at] != m_ends[0] && m_text[m_at] != m_ends[1] && m_text[m_at] != m_ends[2])
            ++m_at;
        const std::string_view plain = m_text.substr(start, m_at - start);
        return trimmed(m_quoted.empty() ? plain : m_quoted.append(plain));
    }

    std::string_view m_text;
    char m_ends[3];
    const std::string& m_fileName;
    size_t m_at = 0;
    TextRow m_row;
    std::string m_quoted;
    int m_line = 1;
};

/// Short rows are padded, so the file's size does not bound this.
constexpr size_t mostCsvCells = 12'000'000;
constexpr size_t rowOverheadInCells = 3;
constexpr size_t longestTitle = 2000;

size_t filledCells(const TextRow& row)
{
    size_t filled = 0;
    for (size_t i = 0; i < row.size(); ++i)
        filled += row[i].empty() ? 0 : 1;
    return filled;
}

bool isComment(const TextRow& row)
{
    return row.front().starts_with("# ");
}

/// The opening rows, as far as they can be read with this delimiter.
std::vector<TextRow> openingRows(std::string_view text, char delimiter)
{
    const std::string noFile;
    CsvScanner scanner(text.substr(0, 200'000), delimiter, noFile);
    std::vector<TextRow> rows;
    try {
        while (!scanner.atEnd() && rows.size() < 30) {
            if (const TextRow& row = scanner.nextRow(); filledCells(row) > 0 && !isComment(row))
                rows.push_back(row);
        }
    } catch (const InputError&) {
        // The full reading reports the fault if this delimiter is chosen.
    }
    return rows;
}

/// The delimiter under which most opening rows have one width, the wider the better among equals.
char guessDelimiter(std::string_view text)
{
    char best = ',';
    std::pair<size_t, size_t> bestScore{0, 0};
    for (const char delimiter : {',', ';', '\t', '|'}) {
        std::map<size_t, size_t> rowsOfWidth;
        for (const TextRow& row : openingRows(text, delimiter))
            ++rowsOfWidth[row.size()];
        for (const auto& [width, count] : rowsOfWidth) {
            if (const std::pair score{count * std::min<size_t>(width - 1, 4), width}; width > 1 && score > bestScore) {
                bestScore = score;
                best = delimiter;
            }
        }
    }
    return best;
}

char comparableLetter(char c)
{
    return c == ' ' || c == '-' ? '_' : c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

} // namespace

std::optional<size_t> TextTable::column(std::string_view name) const
{
    for (size_t i = 0; i < columns.size(); ++i) {
        if (std::equal(name.begin(), name.end(), columns[i].begin(), columns[i].end(),
                       [](char a, char b) { return comparableLetter(a) == comparableLetter(b); }))
            return i;
    }
    return std::nullopt;
}

std::string_view TextTable::cell(size_t row, std::string_view name) const
{
    const auto index = column(name);
    return index ? rows[row][*index] : std::string_view();
}

std::string TextTable::place(size_t row) const
{
    return row < lines.size() ? "line " + std::to_string(lines[row]) : "row " + std::to_string(row + 1);
}

TextTable parseCsv(std::string_view text, const std::string& fileName)
{
    TextTable table;
    const bool declared = text.size() > 4 && lowerCase(text.substr(0, 4)) == "sep=";
    table.delimiter = declared ? text[4] : guessDelimiter(text);
    size_t fullest = 0;
    for (const TextRow& row : openingRows(text, table.delimiter))
        fullest = std::max(fullest, filledCells(row));

    CsvScanner scanner(text, table.delimiter, fileName);
    if (declared)
        scanner.nextRow();
    size_t cells = 0;
    TextRow header;
    while (!scanner.atEnd()) {
        const int line = scanner.line();
        TextRow row = scanner.nextRow();
        const size_t filled = filledCells(row);
        if (filled > 0 && table.columns.empty()) {
            if (!isComment(row) && (fullest <= 1 || 2 * filled > fullest)) {
                table.columns = row.cells();
                header = std::move(row);
            } else if (table.title.size() < longestTitle) {
                table.title.append(trimmed(join(row.cells(), " "))).append("\n");
            }
            continue;
        }
        if (filled == 0 || isComment(row) || row == header)
            continue;
        row.resize(std::max(row.size(), table.columns.size()));
        cells += row.size() + rowOverheadInCells;
        if (cells > mostCsvCells)
            throw InputError(fileName, "line " + std::to_string(line), "more than 12 million cells; split the file");
        table.rows.push_back(std::move(row));
        table.lines.push_back(line);
    }
    if (table.columns.empty())
        throw InputError(fileName, "", "the file is empty; expected a header and rows");
    return table;
}

TextTable embeddedTable(const std::string& path)
{
    return parseCsv(embeddedText(path), path);
}

std::string csvLine(const std::vector<std::string>& cells)
{
    std::string line;
    for (size_t i = 0; i < cells.size(); ++i) {
        line += i == 0 ? "" : ",";
        if (cells[i].find_first_of(",;\t\"\r\n") == std::string::npos) {
            line += cells[i];
            continue;
        }
        line += '"';
        for (const char c : cells[i])
            line.append(c == '"' ? 2 : 1, c);
        line += '"';
    }
    return line + '\n';
}

std::string spreadsheetSafe(std::string_view typed)
{
    const std::string text = withoutControls(typed);
    const std::string_view start = trimmed(text).substr(0, 1);
    const bool looksLikeFormula = start.find_first_of("=+-@") == 0 && !parseNumber(text);
    return (looksLikeFormula ? "'" : "") + text;
}

void writeSpreadsheetCsv(const TextTable& table, std::ostream& out)
{
    const auto safeLine = [](std::vector<std::string> cells) {
        std::ranges::transform(cells, cells.begin(), spreadsheetSafe);
        return csvLine(cells);
    };
    out << safeLine(table.columns);
    for (const TextRow& row : table.rows)
        out << safeLine(row.cells());
}

} // namespace ridgepoint
