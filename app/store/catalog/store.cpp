#include "store/catalog/store.h"

#include "core/text.h"
#include "store/catalog/schema.h"
#include "store/files.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <algorithm>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace ridgepoint {

namespace {

/// The C library keeps the pages of earlier catalogs, which would add to the peak while the next one is built.
void releaseFreedPages()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

std::string tablesFingerprint(const CatalogTables& tables)
{
    size_t hash = 0;
    for (const auto& entry : tables) {
        for (const TextRow& cells : entry.second.rows) {
            for (size_t i = 0; i < cells.size(); ++i)
                hash = hash * 1'000'003 + std::hash<std::string_view>()(cells[i]);
        }
    }
    return std::to_string(hash);
}

bool hasFingerprint(Database& database, const std::string& fingerprint)
{
    return database.value("SELECT id FROM sources WHERE fingerprint = ?", {sqlText(fingerprint)}).isValid();
}

/// An edit of a record that no longer ships becomes a whole record of the user's own.
void adoptRetiredRecords(Database& database, const CatalogTables& before, const CatalogTables& now)
{
    for (auto& [key, edit] : readEdits(database)) {
        const auto row = findRecord(before, key);
        if (edit.own || edit.fields.empty() || !row || findRecord(now, key))
            continue;
        edit.fields.merge(recordFields(before.at(key.table), *row));
        edit.own = true;
        writeEdit(database, {key, edit});
    }
}

/// The merge drops a record that refers to nothing, so an edit that would do so is refused here.
void requireKnownReferences(const Catalog& catalog, const RecordKey& key, const RecordEdit& edit)
{
    for (const auto& [column, value] : edit.fields) {
        const std::string table(referredTable(column));
        if (!edit.hidden && !table.empty() && !findRecord(catalog.tables(), {table, value}))
            throw InputError("", key.table + " " + inQuotes(key.id) + ", " + column,
                             inQuotes(value) + " is not in the catalog");
    }
}

/// Leaves out what the catalog has already, and returns whether anything was left.
bool insertLayers(Database& database, const UserLayers& layers, int id)
{
    bool brings = false;
    for (const ImportedTables& import : layers.imports) {
        if (!hasFingerprint(database, import.info.fingerprint)) {
            insertSource(database, importOfTables(import.info, import.tables), {}, id);
            brings = true;
        }
    }
    const RecordEdits own = readEdits(database);
    for (const auto& [key, edit] : layers.edits) {
        if (!own.contains(key)) {
            writeEdit(database, {key, edit}, id);
            brings = true;
        }
    }
    return brings;
}

} // namespace

std::string defaultCatalogPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() +
           "/ridgepoint/catalog.sqlite";
}

CatalogStore::CatalogStore(std::string path, CatalogPtr shipped)
    : m_path(std::move(path)), m_shipped(std::move(shipped))
{
    const QFileInfo file(QString::fromStdString(m_path));
    if (file.exists() && !file.isFile())
        throw CatalogFileError(CatalogFileError::Kind::Unreachable, m_path, "a catalog must be a regular file");
    // SQLite would take a file of one byte for an empty database, and overwrite it.
    if (file.size() == 1)
        throw CatalogFileError(CatalogFileError::Kind::Damaged, m_path,
                               "this is not a Ridgepoint catalog; it was not changed");
    QDir().mkpath(file.absolutePath());
    Database database(m_path);
    const bool writable = QFileInfo(file.filePath()).isWritable() && QFileInfo(file.absolutePath()).isWritable();
    database.upgrade(catalogMigrations(), writable);
    // The merge starts from the compiled-in tables, so a file that is read-only serves without a fresh copy of them.
    if (writable)
        loadShipped(database);
}

CatalogStore::~CatalogStore() = default;

std::unique_ptr<CatalogStore> CatalogStore::temporary(CatalogPtr shipped)
{
    auto folder = std::make_unique<QTemporaryDir>();
    if (!folder->isValid())
        throw std::runtime_error("cannot create a temporary folder: " + folder->errorString().toStdString());
    auto store = std::make_unique<CatalogStore>(folder->filePath("catalog.sqlite").toStdString(), std::move(shipped));
    store->m_folder = std::move(folder);
    return store;
}

void CatalogStore::loadShipped(Database& database) const
{
    const CatalogTables& tables = m_shipped->tables();
    const std::string fingerprint = tablesFingerprint(tables);
    if (hasFingerprint(database, fingerprint))
        return;
    database.beginWriting();
    const CatalogTables before = readSourceTables(database, shippedSource);
    adoptRetiredRecords(database, before, tables);
    if (const auto offers = before.find("offers"); offers != before.end()) {
        for (size_t row = 0; row < offers->second.rows.size(); ++row)
            keepEarlierPrice(database, offers->second, row);
    }
    deleteSource(database, shippedSource);
    const ImportInfo info{
        .name = "Built-in", .format = "shipped", .date = formatDate(today()), .fingerprint = fingerprint};
    insertSource(database, importOfTables(info, tables), shippedSource, {});
    commitRevision(database);
}

CatalogPtr CatalogStore::merged(Database& database) const
{
    UserLayers layers = readLayers(database);
    if (layers.imports.empty() && layers.edits.empty())
        return m_shipped;
    releaseFreedPages();
    return std::make_shared<const Catalog>(mergeLayers(m_shipped->tables(), std::move(layers)));
}

CatalogPtr CatalogStore::catalog()
{
    if (m_catalog)
        return m_catalog;
    Database database(m_path);
    database.beginReading();
    m_revision = readRevision(database);
    try {
        m_catalog = merged(database);
    } catch (const CatalogFileError&) {
        throw;
    } catch (const InputError& error) {
        throw CatalogFileError(CatalogFileError::Kind::Damaged, m_path,
                               "this catalog contains an invalid record and was not changed: " +
                                   std::string(error.what()));
    }
    return m_catalog;
}

bool CatalogStore::reload()
{
    Database database(m_path);
    if (m_catalog && readRevision(database) == m_revision)
        return false;
    m_catalog.reset();
    return true;
}

CatalogChange CatalogStore::apply(const CatalogChange& change)
{
    Database database(m_path);
    database.beginWriting();
    const RecordEdits before = readEdits(database);
    CatalogChange undo;
    for (const RecordChange& record : change) {
        const auto found = before.find(record.key);
        const std::optional<RecordEdit> old = found == before.end() ? std::nullopt : std::optional(found->second);
        if (record.undoes && *record.undoes != old)
            throw InputError("", "",
                             inQuotes(record.key.id) +
                                 " was since changed by another window or an import, so it was not reverted");
        undo.push_back({record.key, old, std::make_optional(record.edit)});
        writeEdit(database, record);
    }
    CatalogPtr catalog = merged(database);
    for (const RecordChange& record : change) {
        if (record.edit)
            requireKnownReferences(*catalog, record.key, *record.edit);
    }
    const long long revision = readRevision(database) + 1;
    commitRevision(database);
    m_revision = revision;
    m_catalog = std::move(catalog);
    return undo;
}

RecordEdits CatalogStore::edits() const
{
    Database database(m_path);
    return readEdits(database);
}

std::vector<ImportInfo> CatalogStore::imports() const
{
    Database database(m_path);
    return readImports(database, true);
}

std::optional<int> CatalogStore::addImport(const NewImport& import)
{
    Database database(m_path);
    database.beginWriting();
    if (hasFingerprint(database, import.info.fingerprint))
        return std::nullopt;
    const int id = insertSource(database, import, {}, {});
    commitRevision(database);
    m_catalog.reset();
    return id;
}

std::optional<int> CatalogStore::addLayers(const ImportInfo& info, const UserLayers& layers)
{
    Database database(m_path);
    database.beginWriting();
    const CatalogTables none;
    const int id = insertSource(database, importOfTables(info, none), {}, {});
    if (!insertLayers(database, layers, id))
        return std::nullopt;
    merged(database); // Throws on a bad record, before anything is kept.
    commitRevision(database);
    m_catalog.reset();
    return id;
}

RemovedImport CatalogStore::removeImport(int id)
{
    Database database(m_path);
    database.beginWriting();
    if (!database.value("SELECT id FROM sources WHERE id = ? AND id > 0 AND parent IS NULL", {id}).isValid())
        throw InputError(m_path, "", "there is no import " + std::to_string(id));
    RemovedImport removed{.inside = {.edits = readEdits(database, id)}};
    for (const ImportInfo& info : readImports(database, false)) {
        if (info.id == id)
            removed.import = {info, readSourceTables(database, id)};
        else if (database.value("SELECT parent FROM sources WHERE id = ?", {info.id}).toInt() == id)
            removed.inside.imports.push_back({info, readSourceTables(database, info.id)});
    }
    deleteSource(database, id);
    commitRevision(database);
    m_catalog.reset();
    return removed;
}

void CatalogStore::restoreImport(const RemovedImport& removed)
{
    const ImportInfo& info = removed.import.info;
    Database database(m_path);
    database.beginWriting();
    insertSource(database, importOfTables(info, removed.import.tables), info.id, {});
    insertLayers(database, removed.inside, info.id);
    commitRevision(database);
    m_catalog.reset();
}

UserLayers CatalogStore::layers() const
{
    Database database(m_path);
    database.beginReading();
    return readLayers(database);
}

std::vector<DatedPrice> CatalogStore::priceHistory(const Catalog& current, const std::string& offerId) const
{
    Database database(m_path);
    std::vector<DatedPrice> prices = readStoredPrices(database, offerId);
    for (const Offer& offer : current.offers()) {
        if (offer.id == offerId && offer.price && offer.priceDate)
            prices.push_back({*offer.priceDate, *offer.price, current.provenance(offer).source});
    }
    std::stable_sort(prices.begin(), prices.end(),
                     [](const DatedPrice& a, const DatedPrice& b) { return a.date < b.date; });
    const auto same = [](const DatedPrice& a, const DatedPrice& b) { return a.date == b.date && a.price == b.price; };
    prices.erase(std::unique(prices.begin(), prices.end(), same), prices.end());
    return prices;
}

} // namespace ridgepoint
