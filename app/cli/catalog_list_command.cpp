#include "cli/command.h"
#include "core/input_error.h"
#include "core/json.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/text/table.h"
#include "store/catalog/columns.h"
#include "store/catalog/export.h"
#include "store/catalog/views.h"

#include <cmath>
#include <ostream>

namespace ridgepoint {

namespace {

Json catalogCellJson(std::string_view cell, bool isNumber)
{
    const auto number = isNumber ? parseNumber(cell) : std::nullopt;
    if (!number)
        return textOrNull(cell);
    return *number == std::floor(*number) && std::abs(*number) < 9e15 ? Json(static_cast<long long>(*number))
                                                                      : Json(*number);
}

/// A record to a line, and never all in memory.
void printCatalogJson(const TextTable& table, std::ostream& out)
{
    std::vector<bool> isNumber;
    isNumber.reserve(table.columns.size());
    for (const std::string& column : table.columns)
        isNumber.push_back(catalogColumn(column).type == CatalogColumn::Type::Number);
    out << '[';
    for (size_t row = 0; row < table.rows.size(); ++row) {
        Json record = Json::object();
        for (size_t i = 0; i < table.columns.size(); ++i)
            record[table.columns[i]] = catalogCellJson(table.rows[row][i], isNumber[i]);
        record.emplace("layer", table.column("import") ? "imported" : "shipped");
        out << (row == 0 ? "\n  " : ",\n  ") << jsonOnOneLine(record);
    }
    out << "\n]\n";
}

void printCatalogColumns(const std::string& name, const TextTable& records, std::ostream& out)
{
    // Columns are aligned over a whole table, so a long one is printed in parts.
    constexpr size_t rowsInPart = 20'000;
    const std::vector<std::string> columns = mainColumns(name, records);
    Table table;
    for (const std::string& column : columns)
        table.columns.push_back({column, catalogColumn(column).type == CatalogColumn::Type::Number});
    for (size_t row = 0; row < records.rows.size(); ++row) {
        if (table.rows.size() == rowsInPart) {
            out << tableAsText(table) << '\n';
            table.rows.clear();
        }
        std::vector<Cell>& cells = table.rows.emplace_back();
        for (const std::string& column : columns)
            cells.push_back({std::string(records.cell(row, column))});
    }
    out << tableAsText(table);
}

void listCatalogTable(CommandContext& context)
{
    const std::string name = context.operands().front() == "apis" ? "api_prices" : context.operands().front();
    const CatalogPtr catalog = context.catalog();
    const CatalogTables made{{"models", catalogModelsTable(*catalog)},
                             {"imports", catalogImportsTable(context.store())}};
    const CatalogTables& tables = made.contains(name) ? made : catalog->tables();
    if (!tables.contains(name)) {
        std::vector<std::string> names{"apis", "models", "imports"};
        for (const auto& entry : tables)
            names.push_back(entry.first);
        throw InputError("", "", "there is no table " + inQuotes(name) + "; choose " + listInWords(names, "or"));
    }
    if (context.format() == "json")
        printCatalogJson(tables.at(name), context.out());
    else if (context.format() == "csv")
        writeSpreadsheetCsv(tables.at(name), context.out());
    else
        printCatalogColumns(name, tables.at(name), context.out());
}

} // namespace

Command catalogListCommand()
{
    return {.name = "catalog list",
            .operands = "TABLE",
            .summary = "Print a catalog table",
            .description = "TABLE is accelerators, offers, apis, price_history, providers, platforms, models, "
                           "language_models, other_models, compatibility, purchase, operating or imports. The plain "
                           "table shows the main columns; JSON and CSV include all of them, with each record's source.",
            .formats = {"table", "json", "csv"},
            .run = listCatalogTable};
}

} // namespace ridgepoint
