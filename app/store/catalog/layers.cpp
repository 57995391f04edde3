#include "store/catalog/layers.h"

#include "core/text.h"
#include "store/catalog/models.h"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

namespace ridgepoint {

namespace {

constexpr std::string_view layerColumn = "layer";
constexpr std::array<std::string_view, 4> termColumns{"upfront_share", "min_term_days", "max_term_days", "min_devices"};

/// One table while layers are laid over it.
class TableMerge {
public:
    TableMerge(std::string_view name, TextTable& table) : m_name(name), m_table(table)
    {
        m_table.lines.clear();
        m_table.columns.emplace_back(layerColumn);
        for (size_t row = 0; row < m_table.rows.size(); ++row) {
            m_table.rows[row].resize(m_table.columns.size() - 1);
            m_table.rows[row].append(idOf(Layer::Shipped));
            m_rowOfId.emplace(recordId(m_name, m_table, row), row);
        }
        for (const std::string_view column : catalogKeyColumns(name))
            m_keyColumns.push_back(m_table.column(column).value_or(0));
        m_date = m_table.column(dateColumn(name));
        m_price = m_table.column(name == "api_prices" ? "output_usd_mtok" : "usd_per_hour");
    }

    void addImport(TextTable& imported, Layer layer)
    {
        std::vector<std::optional<size_t>> sources;
        // An import from before a column existed must not erase a term or an assumption.
        std::vector<size_t> unknownToImport;
        for (size_t i = 0; i + 1 < m_table.columns.size(); ++i) {
            const std::string& column = m_table.columns[i];
            sources.push_back(imported.column(column));
            if (!sources.back() && (column.starts_with("assumed_") || std::ranges::count(termColumns, column) > 0))
                unknownToImport.push_back(i);
        }
        TextRow cells;
        for (TextRow& row : imported.rows) {
            cells.resize(0);
            for (const std::optional<size_t> source : sources)
                cells.append(source ? row[*source] : "");
            cells.append(idOf(layer));
            row = TextRow();
            const auto [entry, isNew] = m_rowOfId.try_emplace(idOfCells(cells), m_table.rows.size());
            if (isNew) {
                m_table.rows.push_back(cells);
                continue;
            }
            TextRow& earlier = m_table.rows[entry->second];
            for (const size_t column : unknownToImport)
                cells.set(column, std::string(earlier[column]));
            if (supersedes(cells, earlier))
                earlier = cells;
        }
    }

    void addEdit(const std::string& id, const RecordEdit& edit)
    {
        if (edit.own && m_rowOfId.try_emplace(id, m_table.rows.size()).second)
            m_table.rows.emplace_back();
        const auto entry = m_rowOfId.find(id);
        if (entry == m_rowOfId.end())
            return;
        TextRow& cells = m_table.rows[entry->second];
        if (edit.own || edit.hidden)
            cells.resize(0);
        if (edit.hidden)
            return;
        cells.resize(m_table.columns.size());
        if (!edit.own)
            creditEdit(cells, edit);
        for (const auto& [column, value] : edit.fields)
            setCell(cells, column, value);
        cells.set(cells.size() - 1, idOf(edit.own ? Layer::Own : Layer::Edited));
    }

    void dropHidden()
    {
        std::erase_if(m_table.rows, [](const TextRow& cells) { return cells.empty(); });
    }

private:
    std::string idOfCells(const TextRow& cells) const
    {
        std::string id;
        for (size_t i = 0; i < m_keyColumns.size(); ++i)
            id.append(i == 0 ? "" : "/").append(cells[m_keyColumns[i]]);
        return id;
    }

    bool supersedes(const TextRow& later, const TextRow& earlier) const
    {
        const bool laterIsQuote = later.back() == idOf(Layer::Quoted);
        if (m_price && laterIsQuote != (earlier.back() == idOf(Layer::Quoted)))
            return laterIsQuote;
        if (m_date && later[*m_date] != earlier[*m_date])
            return later[*m_date] > earlier[*m_date];
        for (size_t i = 0; m_price && i + 1 < later.size(); ++i) {
            if (later[i] != earlier[i])
                return true;
        }
        return false;
    }

    void setCell(TextRow& cells, std::string_view column, const std::string& value) const
    {
        if (const auto index = m_table.column(column))
            cells.set(*index, value);
    }

    /// A report must not cite the old source for a figure that the user has replaced.
    void creditEdit(TextRow& cells, const RecordEdit& edit) const
    {
        std::vector<std::string> columns;
        for (const auto& field : edit.fields) {
            if (!isWorkedOut(m_name, field.first))
                columns.push_back(field.first);
        }
        if (const auto source = m_table.column("source"))
            cells.set(*source, "Custom value for " + listInWords(columns) + ", " + edit.date + "; otherwise " +
                                   std::string(cells[*source]));
    }

    std::string_view m_name;
    TextTable& m_table;
    std::unordered_map<std::string, size_t> m_rowOfId;
    std::vector<size_t> m_keyColumns;
    std::optional<size_t> m_date, m_price;
};

void dropDanglingRecords(CatalogTables& tables)
{
    // Platforms come first, because an accelerator that goes takes its offers with it.
    for (const std::string_view column : {"platform", "software", "provider", "accelerator"}) {
        const auto referred = tables.find(referredTable(column));
        if (referred == tables.end())
            continue;
        std::set<std::string, std::less<>> ids;
        for (size_t row = 0; row < referred->second.rows.size(); ++row)
            ids.emplace(referred->second.cell(row, "id"));
        for (auto& entry : tables) {
            if (const auto index = entry.second.column(column))
                std::erase_if(entry.second.rows, [&](const auto& cells) { return !ids.contains(cells[*index]); });
        }
    }
}

} // namespace

CatalogTables mergeLayers(CatalogTables shipped, UserLayers layers)
{
    for (auto& [name, table] : shipped) {
        TableMerge merge(name, table);
        for (ImportedTables& import : layers.imports) {
            if (const auto found = import.tables.find(name); found != import.tables.end())
                merge.addImport(found->second, import.info.format == quotesFormat ? Layer::Quoted : Layer::Imported);
        }
        for (const auto& [key, edit] : layers.edits) {
            if (key.table == name)
                merge.addEdit(key.id, edit);
        }
        merge.dropHidden();
    }
    dropDanglingRecords(shipped);
    return shipped;
}

std::string recordId(std::string_view tableName, const TextTable& table, size_t row)
{
    std::string id;
    for (const std::string_view column : catalogKeyColumns(tableName))
        id.append(table.cell(row, column)).append("/");
    id.pop_back();
    return id;
}

std::string recordId(std::string_view tableName, const RecordFields& fields)
{
    std::string id;
    for (const std::string_view column : catalogKeyColumns(tableName)) {
        const auto field = fields.find(column);
        id.append(field == fields.end() ? "" : field->second).append("/");
    }
    id.pop_back();
    return id;
}

std::optional<size_t> findRecord(const CatalogTables& tables, const RecordKey& key)
{
    const auto found = tables.find(key.table);
    if (found == tables.end())
        return std::nullopt;
    const TextTable& table = found->second;
    std::vector<size_t> keyColumns;
    for (const std::string_view column : catalogKeyColumns(key.table))
        keyColumns.push_back(table.column(column).value_or(0));
    for (size_t row = 0; row < table.rows.size(); ++row) {
        const auto occursInId = [&](size_t column) {
            return key.id.find(table.rows[row][column]) != std::string::npos;
        };
        if (std::all_of(keyColumns.begin(), keyColumns.end(), occursInId) && recordId(key.table, table, row) == key.id)
            return row;
    }
    return std::nullopt;
}

RecordFields recordFields(const TextTable& table, size_t row)
{
    RecordFields fields;
    for (size_t i = 0; i < table.columns.size(); ++i) {
        if (table.columns[i] != layerColumn)
            fields.emplace(table.columns[i], table.rows[row][i]);
    }
    return fields;
}

Layer recordLayer(const TextTable& table, size_t row)
{
    if (table.columns.back() != layerColumn)
        return Layer::Shipped;
    return enumFromId<Layer>(table.rows[row].back()).value_or(Layer::Shipped);
}

std::string_view dateColumn(std::string_view tableName)
{
    if (tableName == "offers" || tableName == "api_prices")
        return "price_date";
    return tableName == "compatibility" ? "as_of" : "date";
}

std::string_view referredTable(std::string_view column)
{
    if (column == "platform")
        return "platforms";
    if (column == "provider")
        return "providers";
    if (column == "accelerator")
        return "accelerators";
    return column == "software" ? "software" : "";
}

} // namespace ridgepoint
