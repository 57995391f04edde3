#include "store/prices/sheet_layout.h"

#include "core/numbers.h"
#include "core/text.h"

#include <QString>

#include <algorithm>
#include <array>
#include <utility>

namespace ridgepoint {

namespace {

bool holdsDigit(const std::string& cell)
{
    return cell.find_first_of("0123456789") != std::string::npos;
}

size_t filledCount(const std::vector<std::string>& cells)
{
    return cells.size() - static_cast<size_t>(std::ranges::count(cells, ""));
}

/// Full-width letters and digits, as East Asian keyboards type them, become the usual ones.
std::vector<std::string> withNarrowCharacters(std::vector<std::string> cells)
{
    for (std::string& cell : cells) {
        if (cell.find("\xEF\xBC") != std::string::npos || cell.find("\xEF\xBD") != std::string::npos)
            cell = QString::fromStdString(cell).normalized(QString::NormalizationForm_KC).toStdString();
    }
    return cells;
}

/// Adds the units or plans of a second row, such as "EUR a month" or "3 years". False for a row of quotes.
bool joinSecondHeading(std::vector<std::string>& headings, const std::vector<std::string>& cells)
{
    std::vector<std::string> joined = headings;
    joined.resize(std::max(joined.size(), cells.size()));
    std::string spanning;
    for (size_t i = 0; i < cells.size(); ++i) {
        spanning = joined[i].empty() ? spanning : joined[i];
        if (cells[i].empty() || cells[i] == joined[i])
            continue;
        const PriceWords words = priceWords(cells[i]);
        const bool isPlan = !parseNumber(cells[i]) && planWords(cells[i]).plan;
        if (!isPlan && holdsDigit(cells[i]))
            return false;
        if (joined[i].empty() || isPlan || words.period || !words.currency.empty() ||
            (words.scope && !priceWords(spanning).scope))
            joined[i] = spanning + " (" + cells[i] + ")";
    }
    if (joined == headings)
        return false;
    headings = std::move(joined);
    return true;
}

bool isHeadingRow(const std::vector<std::string>& cells)
{
    const auto isNumber = [](const std::string& cell) { return parseNumber(cell).has_value(); };
    const auto isFigure = [](const std::string& cell) { return holdsDigit(cell) && !planWords(cell).plan; };
    return std::ranges::none_of(cells, isNumber) && std::ranges::none_of(cells, isFigure) &&
           hasQuoteColumns(TextTable{cells}, {});
}

/// "Support is billed per month" gives the prices no unit, but any remark may name their currency.
PriceWords remarkWords(const std::string& remark)
{
    const std::string text = lowerCase(remark);
    const auto has = [&](const char* word) { return text.find(word) != std::string::npos; };
    const PriceWords words = titleWords(remark);
    return std::ranges::any_of(std::array{"price", "rate", "quote", "preis", "prix"}, has)
               ? words
               : PriceWords{.currency = words.currency == "$" ? "" : words.currency};
}

/// "3 years" or "Prices for a 3-year commitment", but not "Valid for 30 days".
PlanWords remarkPlan(const std::string& remarks)
{
    constexpr size_t longestLabel = 12;
    for (const std::string& line : split(lowerCase(remarks), '\n')) {
        const auto has = [&](const char* word) { return line.find(word) != std::string::npos; };
        const PlanWords words = planWords(line);
        const bool namesTerm =
            holdsDigit(line) && std::ranges::any_of(std::array{"commit", "reserv", "contract", "term"}, has);
        if (words.plan && (line.size() <= longestLabel || namesTerm) && !has("valid") && !has("payment"))
            return words;
    }
    return {};
}

} // namespace

void turnUpright(TextTable& table, const ImportOptions& options, PriceList& list)
{
    constexpr size_t mostTerms = 100;
    if (table.rows.size() > mostTerms || table.columns.size() < 2)
        return;
    TextTable turned{.delimiter = table.delimiter, .title = table.title};
    std::vector<std::vector<std::string>> terms{table.columns};
    for (const TextRow& row : table.rows) {
        if (const std::vector<std::string> cells = row.cells(); filledCount(cells) > 1)
            terms.push_back(cells);
        else
            turned.title += std::string(trimmed(join(cells, " "))) + '\n';
    }
    for (size_t column = 0; column < table.columns.size(); ++column) {
        std::vector<std::string> cells(terms.size());
        std::ranges::transform(terms, cells.begin(), [&](const auto& term) { return term[column]; });
        if (filledCount(cells) > 1 && turned.columns.empty())
            turned.columns = cells;
        else if (filledCount(cells) > 1)
            turned.rows.emplace_back(cells);
    }
    turned.lines.assign(turned.rows.size(), 0);
    const auto knownRoles = [&](const TextTable& sheet) {
        const std::vector<QuoteColumn> columns = quoteColumns(sheet, options);
        return std::ssize(columns) - std::ranges::count(columns, QuoteRole::Ignored, &QuoteColumn::role);
    };
    if (hasQuoteColumns(table, options) || !hasQuoteColumns(turned, options) || knownRoles(turned) <= knownRoles(table))
        return;
    // The corner of a comparison says "Item" or nothing, beside the vendors' names.
    const std::vector<QuoteColumn> columns = quoteColumns(turned, options);
    if (turned.rows.size() > 1 && std::ranges::count(columns, QuoteRole::Provider, &QuoteColumn::role) == 0 &&
        columns.front().role != QuoteRole::Device && columns.front().role != QuoteRole::Reference)
        turned.columns.front() = "Vendor";
    list.notice("The sheet is transposed: each column is one quote.");
    table = std::move(turned);
}

std::vector<SheetBlock> sheetBlocks(TextTable& table, PriceList& list)
{
    constexpr size_t mostBlocks = 1000, mostRemarksNamed = 5, longestRemarks = 2000;
    const PriceWords title = titleWords(table.title);
    std::vector<SheetBlock> blocks{
        {{.columns = withNarrowCharacters(table.columns), .delimiter = table.delimiter}, title}};
    const auto startBlock = [&] {
        if (!blocks.back().table.rows.empty())
            blocks.push_back(
                {{.columns = blocks.back().table.columns, .delimiter = table.delimiter}, title, blocks.back().plan});
    };
    PriceWords remarked;
    blocks.front().plan = remarkPlan(table.title);
    PlanWords footnote; // Holds for the rows above it, if none follow.
    size_t remarks = 0;
    bool underHeading = true;
    for (size_t row = 0; row < table.rows.size(); ++row) {
        std::vector<std::string> cells = withNarrowCharacters(std::exchange(table.rows[row], TextRow()).cells());
        std::vector<std::string>& headings = blocks.back().table.columns;
        if (std::exchange(underHeading, false) && row + 1 < table.rows.size() && joinSecondHeading(headings, cells))
            continue;
        const bool mayPart = blocks.size() < mostBlocks;
        if (mayPart && filledCount(cells) == 1 && filledCount(headings) > 1) {
            const std::string remark(trimmed(join(cells, " ")));
            if (++remarks <= mostRemarksNamed)
                list.notice("Line " + std::to_string(table.lines[row]) +
                            " is treated as a comment: " + inQuotes(remark) + ".");
            const PriceWords words = remarkWords(remark);
            remarked = remarked.orElse(words);
            startBlock();
            if (blocks.back().remarks.size() < longestRemarks)
                blocks.back().remarks += remark + '\n';
            blocks.back().said = words.orElse(blocks.back().said);
            if (const PlanWords plan = remarkPlan(remark); plan.plan)
                footnote = blocks.back().plan = plan;
        } else if (mayPart && isHeadingRow(cells)) {
            startBlock();
            blocks.back().table.columns = std::move(cells);
            underHeading = true;
        } else {
            footnote = {};
            cells.resize(std::max(cells.size(), headings.size()));
            blocks.back().table.rows.emplace_back(cells);
            blocks.back().table.lines.push_back(table.lines[row]);
        }
    }
    const std::string footnotes = blocks.back().table.rows.empty() ? blocks.back().remarks : "";
    for (SheetBlock& block : blocks) {
        block.remarks += table.title + footnotes;
        block.said = block.said.orElse(remarked);
        block.plan = block.plan.plan ? block.plan : footnote;
    }
    return blocks;
}

} // namespace ridgepoint
