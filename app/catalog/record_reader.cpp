#include "catalog/record_reader.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"

#include <cmath>

namespace ridgepoint {

RecordReader::RecordReader(const CatalogTables& tables, std::string_view table)
    : m_name(table), m_keyColumns(catalogKeyColumns(table))
{
    if (const auto found = tables.find(table); found != tables.end())
        m_table = &found->second;
}

std::string RecordReader::id() const
{
    std::string joined;
    for (size_t i = 0; i < m_keyColumns.size(); ++i)
        joined.append(i == 0 ? "" : "/").append(view(m_keyColumns[i]));
    return joined;
}

std::string_view RecordReader::view(std::string_view column) const
{
    for (size_t i = 0; i < m_table->columns.size(); ++i) {
        if (m_table->columns[i] == column)
            return m_table->rows[m_row][i];
    }
    return {};
}

std::optional<double> RecordReader::number(std::string_view column, double most) const
{
    const std::string_view cell = view(column);
    if (cell.empty())
        return std::nullopt;
    const auto value = parseNumber(cell);
    if (!value || *value < 0 || *value > most)
        fail(column, inQuotes(cell) + " is not a number from 0 to " + formatCompact(most));
    return value;
}

std::optional<int> RecordReader::count(std::string_view column, double most) const
{
    const auto value = number(column, most);
    if (value && *value != std::floor(*value))
        fail(column, inQuotes(view(column)) + " is not a whole number");
    return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

double RecordReader::positive(std::string_view column, double most) const
{
    const double value = number(column, most).value_or(0);
    if (value < 1e-6)
        fail(column, "a number above 0 is required");
    return value;
}

Provenance RecordReader::provenance(std::string_view dateColumn) const
{
    return {text("source"), text(dateColumn), view("basis") == "read" || view("basis") == "derived", text("notes")};
}

void RecordReader::fail(std::string_view column, const std::string& cause) const
{
    throw InputError("", std::string(m_name) + " " + inQuotes(id()) + ", " + std::string(column), cause);
}

void RecordReader::failChoice(std::string_view column, const EnumName* names, size_t count) const
{
    std::vector<std::string> ids;
    for (size_t i = 0; i < count; ++i)
        ids.emplace_back(names[i].id);
    fail(column, inQuotes(view(column)) + " is not one of " + listInWords(ids, "or"));
}

} // namespace ridgepoint
