#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/catalog/export.h"
#include "store/prices/json_stream.h"
#include "store/prices/readers.h"

#include <set>
#include <utility>

namespace ridgepoint {

namespace {

std::string sharedCell(const Json& value, const std::string& fileName)
{
    if (!value.is_string() && !value.is_number())
        throw InputError(fileName, "", "a cell of a record is neither text nor a number");
    return value.is_string() ? value.get<std::string>() : exactNumber(value.get<double>());
}

std::vector<std::string> sharedCells(const Json& values, const std::string& fileName)
{
    std::vector<std::string> cells;
    for (const Json& value : values)
        cells.push_back(sharedCell(value, fileName));
    return cells;
}

void readSharedEdit(const Json& entry, const std::string& fileName, RecordEdits& edits)
{
    RecordEdit edit{
        jsonMember(entry, "own") == true, jsonMember(entry, "hidden") == true, {}, jsonString(entry, "date")};
    for (const auto& field : jsonMember(entry, "fields").items())
        edit.fields.emplace(field.key(), sharedCell(field.value(), fileName));
    const RecordKey key{jsonString(entry, "table"), jsonString(entry, "id")};
    if (key.table.empty() || key.id.empty() || (edit.own && recordId(key.table, edit.fields) != key.id))
        throw InputError(fileName, "edit " + inQuotes(key.id),
                         "its table or id is missing, or does not match its fields");
    edits.insert_or_assign(key, std::move(edit));
}

void requireWholeTables(const ImportedTables& import, const std::string& fileName)
{
    const std::string place = "import " + inQuotes(import.info.name);
    if (import.info.fingerprint.empty())
        throw InputError(fileName, place, "its fingerprint is missing");
    for (const auto& [name, table] : import.tables) {
        for (const std::string_view column : catalogKeyColumns(name)) {
            if (!table.column(column))
                throw InputError(fileName, place,
                                 "the table " + inQuotes(name) + " lacks the column " + inQuotes(column));
        }
        for (const TextRow& cells : table.rows) {
            if (cells.size() != table.columns.size())
                throw InputError(fileName, place, "a row of " + inQuotes(name) + " does not match its columns");
        }
    }
}

/// As the second of catalogMigrations does: version 1 filed AWS's Capacity Blocks as on demand.
void refileCapacityBlocks(UserLayers& layers)
{
    const auto isBlock = [](const std::string& id) { return refiledOfferId(id) != id; };
    std::set<std::string> stillOnDemand;
    for (ImportedTables& import : layers.imports) {
        const auto found = import.tables.find("offers");
        for (size_t row = 0; found != import.tables.end() && row < found->second.rows.size(); ++row) {
            TextTable& offers = found->second;
            const std::string id = recordId("offers", offers, row);
            if (isBlock(id) && offers.cell(row, "notes").starts_with("Capacity Block"))
                offers.rows[row].set(offers.column("plan").value_or(0), idOf(PricingModel::Reserved));
            else if (isBlock(id))
                stillOnDemand.insert(id);
        }
    }
    for (auto& [key, edit] : std::exchange(layers.edits, {})) {
        const bool moves = key.table == "offers" && !edit.own && isBlock(key.id) && !stillOnDemand.contains(key.id);
        layers.edits.emplace(RecordKey{key.table, moves ? refiledOfferId(key.id) : key.id}, std::move(edit));
    }
}

} // namespace

void readSharedCatalog(const JsonStream& json, PriceList& list)
{
    UserLayers layers;
    std::string importIndex;
    bool firstVersion = false;
    json.read(
        [](JsonPath path) {
            if (path.empty() || path[0] != "imports")
                return !path.empty() && path.size() == (path[0] == "edits" ? 2 : 1);
            return (path.size() == 3 && path[2] != "tables") || (path.size() == 5 && path[4] == "columns") ||
                   path.size() == 6;
        },
        [&](JsonPath path, const Json& value) {
            if (path[0] == "ridgepoint_catalog" && (!value.is_number() || value > sharedCatalogVersion))
                throw InputError(json.name(), "",
                                 "a newer Ridgepoint wrote this file; this one reads up to version " +
                                     std::to_string(sharedCatalogVersion));
            firstVersion = firstVersion || (path[0] == "ridgepoint_catalog" && value == 1);
            if (path[0] == "edits")
                readSharedEdit(value, json.name(), layers.edits);
            if (path[0] != "imports")
                return;
            if (std::exchange(importIndex, path[1]) != path[1] || layers.imports.empty())
                layers.imports.emplace_back();
            ImportedTables& import = layers.imports.back();
            const std::map<std::string, std::string*> facts{{"name", &import.info.name},
                                                            {"format", &import.info.format},
                                                            {"date", &import.info.date},
                                                            {"fingerprint", &import.info.fingerprint}};
            if (path.size() == 6)
                import.tables[path[3]].rows.emplace_back(sharedCells(value, json.name()));
            else if (path.size() == 5)
                import.tables[path[3]].columns = sharedCells(value, json.name());
            else if (const auto fact = facts.find(path[2]); fact != facts.end())
                *fact->second = sharedCell(value, json.name());
        });
    for (const ImportedTables& import : layers.imports)
        requireWholeTables(import, json.name());
    if (firstVersion)
        refileCapacityBlocks(layers);
    list.notice("Where you have edited the same record, your edit is kept.");
    list.shared = std::move(layers);
}

} // namespace ridgepoint
