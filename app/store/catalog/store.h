#pragma once

#include "core/input_error.h"
#include "store/catalog/layers.h"

#include <functional>

class QTemporaryDir;

namespace ridgepoint {

class Database;

/// In the XDG data folder.
std::string defaultCatalogPath();

/// The file cannot serve as a catalog and has been left as it was. Offer CatalogStore::temporary() instead.
class CatalogFileError : public InputError {
public:
    enum class Kind { Damaged, Newer, Unreachable };

    CatalogFileError(Kind kind, std::string path, std::string cause)
        : InputError(std::move(path), "", std::move(cause)), m_kind(kind)
    {
    }
    Kind kind() const { return m_kind; }

private:
    Kind m_kind;
};

/// What the user's edit of a record becomes; none resets the record. See edits.h for making these.
struct RecordChange {
    RecordKey key;
    std::optional<RecordEdit> edit;
    /// Of a change that undoes another: what that one left. It is refused if the record has changed since.
    std::optional<std::optional<RecordEdit>> undoes;
};
using CatalogChange = std::vector<RecordChange>;

struct DatedPrice {
    Date date;
    MoneyRate price;
    std::string source;
};

/// Writes an import's records one at a time, so that a long list is never held twice.
using RecordSink = std::function<void(std::string_view table, const std::vector<std::string>& cells)>;

struct NewImport {
    ImportInfo info;                                         ///< Without id or count.
    std::map<std::string, std::vector<std::string>> columns; ///< By table.
    std::function<void(const RecordSink&)> writeRecords;
};

struct RemovedImport {
    ImportedTables import;
    UserLayers inside; ///< What a colleague's catalog brought.
};

/// The user's catalog file. Every change is one transaction, and other processes may use the file at the same time.
/// Other threads may too, through the const functions.
/// Needs a QCoreApplication. A failure to write throws std::runtime_error and changes nothing.
class CatalogStore {
public:
    /// Creates the file on first use and upgrades an older one after a backup. Throws CatalogFileError.
    explicit CatalogStore(std::string path, CatalogPtr shipped = shippedCatalog());
    ~CatalogStore();
    /// The shipped catalog, in a file that goes when the store does.
    static std::unique_ptr<CatalogStore> temporary(CatalogPtr shipped = shippedCatalog());

    const std::string& path() const { return m_path; }
    const CatalogPtr& shipped() const { return m_shipped; }

    /// All layers merged. The same pointer until this store changes the file or reload() finds that another has.
    CatalogPtr catalog();
    /// True when another process has changed the file since catalog() read it.
    bool reload();

    /// Returns the change that undoes this one. Throws InputError, and changes nothing, if a record would be invalid.
    CatalogChange apply(const CatalogChange& change);
    RecordEdits edits() const;

    /// Oldest first.
    std::vector<ImportInfo> imports() const;
    /// The new import's id; none when one with this fingerprint is there already.
    std::optional<int> addImport(const NewImport& import);
    /// A colleague's layers as one import. Where both have edited a record, the user's edit stays.
    std::optional<int> addLayers(const ImportInfo& info, const UserLayers& layers);
    RemovedImport removeImport(int id);
    /// Puts it back under its old id.
    void restoreImport(const RemovedImport& removed);
    UserLayers layers() const;

    /// Every dated price that the offer has had, oldest first.
    std::vector<DatedPrice> priceHistory(const Catalog& current, const std::string& offerId) const;

private:
    void loadShipped(Database& database) const;
    CatalogPtr merged(Database& database) const;

    std::string m_path;
    CatalogPtr m_shipped;
    CatalogPtr m_catalog;
    long long m_revision = 0;
    std::unique_ptr<QTemporaryDir> m_folder;
};

} // namespace ridgepoint
