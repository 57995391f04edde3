#include "store/catalog/export.h"

#include "core/json.h"
#include "core/text.h"
#include "store/files.h"

#include <QCryptographicHash>
#include <QFileInfo>

#include <sstream>
#include <utility>

namespace ridgepoint {

namespace {

/// A record to a line, so that two exports can be compared.
void writeSharedTables(const CatalogTables& tables, std::ostream& out)
{
    const char* separator = "\n";
    for (const auto& [name, table] : tables) {
        out << std::exchange(separator, ",\n") << jsonOnOneLine(name)
            << ": {\"columns\": " << jsonOnOneLine(table.columns) << ", \"rows\": [";
        for (size_t row = 0; row < table.rows.size(); ++row)
            out << (row == 0 ? "\n" : ",\n") << jsonOnOneLine(table.rows[row].cells());
        out << "]}";
    }
}

void writeSharedImport(const ImportInfo& info, const CatalogTables& tables, std::ostream& out)
{
    out << "{\"name\": " << jsonOnOneLine(info.name) << ", \"format\": " << jsonOnOneLine(info.format)
        << ", \"date\": " << jsonOnOneLine(info.date) << ", \"fingerprint\": " << jsonOnOneLine(info.fingerprint)
        << ", \"tables\": {";
    writeSharedTables(tables, out);
    out << "}}";
}

ImportInfo shippedAsImport(const CatalogTables& tables)
{
    std::ostringstream text;
    writeSharedTables(tables, text);
    const QByteArray hash = QCryptographicHash::hash(QByteArray::fromStdString(text.str()), QCryptographicHash::Sha1);
    return {.name = "Built-in catalog",
            .format = "shipped",
            .date = formatDate(today()),
            .fingerprint = hash.toHex().toStdString()};
}

} // namespace

void writeSharedCatalog(const CatalogStore& store, ExportScope scope, std::ostream& out)
{
    const UserLayers layers = store.layers();
    out << "{\"ridgepoint_catalog\": " << sharedCatalogVersion << ",\n\"imports\": [";
    const char* separator = "\n";
    if (const CatalogTables& shipped = store.shipped()->tables(); scope == ExportScope::Everything)
        writeSharedImport(shippedAsImport(shipped), shipped, out << std::exchange(separator, ",\n"));
    for (const ImportedTables& import : layers.imports)
        writeSharedImport(import.info, import.tables, out << std::exchange(separator, ",\n"));
    out << "],\n\"edits\": [";
    separator = "\n";
    for (const auto& [key, edit] : layers.edits) {
        Json entry{{"table", key.table},    {"id", key.id},      {"own", edit.own},
                   {"hidden", edit.hidden}, {"date", edit.date}, {"fields", Json::object()}};
        for (const auto& [column, value] : edit.fields)
            entry["fields"][column] = value;
        out << std::exchange(separator, ",\n") << jsonOnOneLine(entry);
    }
    out << "]}\n";
}

void exportCatalog(CatalogStore& store, const std::string& path, ExportScope scope)
{
    const QFileInfo target(QString::fromStdString(path));
    if (target.exists() && target == QFileInfo(QString::fromStdString(store.path())))
        throw InputError(path, "", "this is the catalog itself; export to another file");
    const bool asCsv = lowerCase(path).ends_with(".csv");
    const std::string_view mark = asCsv ? "provider,region,country,instance" : "\"ridgepoint_catalog\"";
    requireReplaceable(path, asCsv ? "an export of offers" : "an exported catalog",
                       [&](std::string_view start) { return start.find(mark) != std::string_view::npos; });
    streamFileSafely(path, [&](std::ostream& out) {
        if (asCsv)
            writeSpreadsheetCsv(store.catalog()->tables().at("offers"), out);
        else
            writeSharedCatalog(store, scope, out);
    });
}

} // namespace ridgepoint
