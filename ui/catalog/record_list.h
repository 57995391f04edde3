#pragma once

#include "present/text/table.h"
#include "store/catalog/columns.h"
#include "store/catalog/store.h"

namespace ridgepoint {

enum class RecordFilter { All, Shipped, Imported, Yours, Unverified, Old, Hidden };
template <>
inline constexpr auto enumNames<RecordFilter> = std::to_array<EnumName>({{"all", "All records"},
                                                                         {"shipped", "Built-in"},
                                                                         {"imported", "Imported"},
                                                                         {"yours", "Edited, quoted or custom"},
                                                                         {"unverified", "Unverified"},
                                                                         {"old", "Outdated or undated"},
                                                                         {"hidden", "Hidden"}});

struct RecordQuery {
    std::string words;
    RecordFilter filter = RecordFilter::All;
    RecordFields equal; ///< Columns that must hold these values.
};

/// One table of the catalog in words: to list, to search, and to show a record of.
class RecordList {
public:
    /// The table "imports" lists the imports.
    RecordList(CatalogPtr catalog, const CatalogStore& store, std::string name, bool hidden);

    const std::string& name() const { return m_name; }
    const TextTable& table() const { return m_made ? *m_made : m_catalog->tables().at(m_name); }
    const Catalog& catalog() const { return *m_catalog; }
    bool listsHidden() const { return m_hidden; }
    /// Whether the rows are records that the user can change.
    bool isEditable() const { return !m_made; }
    RecordKey key(size_t row) const;
    std::optional<size_t> find(const std::string& id) const;

    std::vector<Column> columns() const;
    Cell cell(size_t row, size_t column) const;
    /// Which rows match.
    std::vector<bool> search(const RecordQuery& query) const;

    std::string title(size_t row) const;
    /// "Built-in, unverified"
    Cell status(size_t row) const;
    /// "Source: …", with its date and age.
    std::string sourceInWords(size_t row) const;
    /// Every figure, marked where it is edited or unverified.
    Table fields(size_t row) const;
    /// Null when the user has not touched the record.
    const RecordEdit* editOf(size_t row) const;

private:
    struct Shown {
        std::string name;
        size_t index;
        CatalogColumn about;
    };

    Cell worded(size_t row, const Shown& column) const;
    bool isVerified(size_t row) const;
    bool isOld(size_t row) const;
    bool passes(size_t row, RecordFilter filter) const;

    CatalogPtr m_catalog;
    std::string m_name;
    bool m_hidden;
    RecordEdits m_edits;
    std::optional<TextTable> m_made;
    std::vector<Shown> m_shown;
    std::optional<size_t> m_basis, m_date;
    Date m_today;
    mutable std::vector<std::string> m_searchTexts;
};

/// The name of what an id or a choice in this column stands for; the value itself when it has none.
std::string catalogValueName(const Catalog& catalog, std::string_view column, const std::string& value);

} // namespace ridgepoint
