#include "store/catalog/edits.h"

#include "catalog/model_records.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/catalog/columns.h"
#include "store/catalog/models.h"
#include "store/files.h"

#include <algorithm>

namespace ridgepoint {

namespace {

const TextTable& editableTable(const Catalog& catalog, const std::string& name)
{
    const auto found = catalog.tables().find(name);
    if (found == catalog.tables().end())
        throw InputError("", "", "the catalog has no table " + inQuotes(name));
    return found->second;
}

std::string storedCell(const TextTable& table, const std::string& name, std::string_view typed)
{
    if (std::find(table.columns.begin(), table.columns.end(), name) == table.columns.end())
        throw InputError("", name, "there is no such column");
    const CatalogColumn column = catalogColumn(name);
    std::string text(trimmed(typed));
    if (text.empty())
        return text;
    if (column.type == CatalogColumn::Type::Number) {
        const auto number = parseTypedNumber(text);
        if (!number || *number < 0)
            throw InputError("", column.label, inQuotes(text) + " is not a number of zero or more");
        return exactNumber(*number);
    }
    if (column.type == CatalogColumn::Type::Day && !parseDate(text))
        throw InputError("", column.label, inQuotes(text) + " is not a date such as 2026-03-31");
    if (!column.choices.empty() &&
        std::find(column.choices.begin(), column.choices.end(), text) == column.choices.end())
        throw InputError("", column.label, inQuotes(text) + " is not one of " + listInWords(column.choices, "or"));
    return text;
}

bool isPriceColumn(std::string_view column)
{
    return column == "usd_per_hour" || column == "usd" || column.ends_with("_usd_mtok");
}

RecordEdit currentEdit(const RecordEdits& edits, const RecordKey& key)
{
    const auto found = edits.find(key);
    RecordEdit edit = found == edits.end() ? RecordEdit() : found->second;
    edit.date = formatDate(today());
    return edit;
}

void addChangedCounts(RecordFields& changed, const RecordFields& before)
{
    RecordFields after = changed;
    after.insert(before.begin(), before.end());
    for (const auto& [column, value] : recountedModel(before, after)) {
        if (value != after[column])
            changed[column] = value;
    }
}

} // namespace

RecordFields storedFields(const TextTable& table, const RecordFields& typed)
{
    RecordFields fields;
    for (const auto& [column, value] : typed) {
        if (std::string cell = storedCell(table, column, value); !cell.empty())
            fields.emplace(column, std::move(cell));
    }
    return fields;
}

RecordChange addRecord(CatalogStore& store, const std::string& table, const RecordFields& fields,
                       const RecordFields& original)
{
    const CatalogPtr catalog = store.catalog();
    const TextTable& records = editableTable(*catalog, table);
    RecordEdit edit{.own = true, .fields = storedFields(records, fields), .date = formatDate(today())};
    if (table == languageModelsTable) {
        for (const auto& [column, value] : recountedModel(original, edit.fields))
            edit.fields[column] = value;
    }
    // A price is the user's to know; a specification stays unverified until they mark it as read.
    const RecordFields defaults{{std::string(dateColumn(table)), edit.date},
                                {"source", "Custom values"},
                                {"date_kind", "exact"},
                                {"region", "any"},
                                {"tier", "standard"},
                                {"basis", std::ranges::any_of(records.columns, isPriceColumn) ? "read" : "entered"}};
    for (const auto& field : defaults) {
        if (records.column(field.first))
            edit.fields.insert(field);
    }
    for (const std::string& column : records.columns) {
        const auto keys = catalogKeyColumns(table);
        const bool needed = std::find(keys.begin(), keys.end(), column) != keys.end() || !referredTable(column).empty();
        if (needed && !edit.fields.contains(column))
            throw InputError("", catalogColumn(column).label, "a value is required");
    }
    const RecordKey key{table, recordId(table, edit.fields)};
    if (findRecord(catalog->tables(), key) || store.edits().contains(key))
        throw InputError("", "",
                         "the catalog already has " + inQuotes(key.id) +
                             "; change that record or name this one differently");
    return {key, edit};
}

RecordChange changeRecord(CatalogStore& store, const RecordKey& key, const RecordFields& fields)
{
    const CatalogPtr catalog = store.catalog();
    const TextTable& records = editableTable(*catalog, key.table);
    const auto row = findRecord(catalog->tables(), key);
    if (!row)
        throw InputError("", "", "the catalog has no record " + inQuotes(key.id));
    RecordFields changed;
    for (const auto& [column, value] : fields) {
        const std::string_view old = records.cell(*row, column);
        if (value != old && storedCell(records, column, value) != old)
            changed.emplace(column, storedCell(records, column, value));
    }
    for (const std::string_view column : catalogKeyColumns(key.table)) {
        if (changed.contains(column))
            throw InputError("", catalogColumn(column).label,
                             "this identifies the record; clone the record to change it");
    }

    if (key.table == languageModelsTable)
        addChangedCounts(changed, recordFields(records, *row));

    RecordEdit edit = currentEdit(store.edits(), key);
    if (std::ranges::any_of(changed, [](const auto& field) { return isPriceColumn(field.first); }) &&
        std::ranges::count(catalogKeyColumns(key.table), dateColumn(key.table)) == 0)
        changed.emplace(dateColumn(key.table), edit.date);
    changed.merge(edit.fields);
    edit.fields = std::move(changed);
    return {key, edit.fields.empty() ? std::nullopt : std::optional(edit)};
}

CatalogChange hideRecords(CatalogStore& store, const std::vector<RecordKey>& keys, bool hidden)
{
    const RecordEdits edits = store.edits();
    CatalogChange change;
    for (const RecordKey& key : keys) {
        RecordEdit edit = currentEdit(edits, key);
        edit.hidden = hidden;
        change.push_back({key, !hidden && edit.fields.empty() ? std::nullopt : std::optional(edit)});
    }
    return change;
}

RecordChange resetRecord(const RecordKey& key)
{
    return {key, std::nullopt};
}

} // namespace ridgepoint
