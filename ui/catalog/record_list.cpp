#include "ui/catalog/record_list.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/catalog/charts.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "store/catalog/views.h"
#include "store/files.h"
#include "store/prices/price_list.h"

#include <algorithm>

namespace ridgepoint {

namespace {

template <class Enum>
std::string choiceLabel(const std::string& id)
{
    const auto value = enumFromId<Enum>(id);
    return value ? std::string(labelOf(*value)) : id;
}

template <class Record>
std::string recordName(const Record* record, const std::string& id)
{
    return record ? record->name : id;
}

std::string hiddenRecordName(const CatalogTables& shipped, const RecordKey& key, const RecordEdit& edit)
{
    if (const auto name = edit.fields.find("name"); name != edit.fields.end())
        return name->second;
    const auto row = findRecord(shipped, key);
    const std::string_view name = row ? shipped.at(key.table).cell(*row, "name") : "";
    return name.empty() ? key.id : std::string(name);
}

TextTable hiddenRecordsTable(const CatalogTables& shipped, const RecordEdits& edits, const std::string& name)
{
    TextTable table{{"id", "name", "date"}};
    for (const auto& [key, edit] : edits) {
        if (edit.hidden && key.table == name)
            table.rows.push_back({key.id, hiddenRecordName(shipped, key, edit), edit.date});
    }
    return table;
}

/// Sizes are typed in bytes, but shown with a unit of their own.
std::string labelBesideFigure(const CatalogColumn& column)
{
    return column.label.ends_with(", bytes") ? column.label.substr(0, column.label.rfind(',')) : column.label;
}

std::string catalogFigure(std::string_view column, double value)
{
    if (column == "year" || column == "import")
        return exactNumber(value);
    if (column == "usd_per_hour" || column.ends_with("_usd_mtok"))
        return formatFixed(value, value < 1 ? 3 : 2);
    if (column.ends_with("_bytes"))
        return (column.starts_with("memory") ? formatMemory : formatBytes)(value * units::byte);
    return value >= 1e6 && column != "usd" && column != "max_context" ? formatCompact(value)
           : value >= 1000                                            ? formatFixed(value, 0)
                                                                      : formatNumber(value, 4);
}

} // namespace

std::string catalogValueName(const Catalog& catalog, std::string_view column, const std::string& value)
{
    if (const Accelerator* chip = column == "accelerator" ? catalog.accelerator(value) : nullptr)
        return chip->shortName;
    if (column == "provider")
        return recordName(catalog.provider(value), value);
    if (column == "model")
        return value.substr(value.rfind('/') + 1);
    if (column == "platform")
        return recordName(catalog.platform(value), value);
    if (column == "software")
        return recordName(catalog.software(value), value);
    if (column == "country")
        return recordName(catalog.country(value), value);
    if (column == "metric" || column == "task" || column == "condition")
        return catalogColumn(value).label;
    using Label = std::string (*)(const std::string&);
    constexpr std::array<std::pair<std::string_view, Label>, 9> choices{{{"stored_precision", choiceLabel<Precision>},
                                                                         {"plan", choiceLabel<PricingModel>},
                                                                         {"status", choiceLabel<Support>},
                                                                         {"stock", choiceLabel<Stock>},
                                                                         {"class", choiceLabel<DeviceClass>},
                                                                         {"form", choiceLabel<Form>},
                                                                         {"listing", choiceLabel<Listing>},
                                                                         {"scaleup_topology", choiceLabel<Topology>},
                                                                         {"format", choiceLabel<PriceFormat>}}};
    for (const auto& [name, label] : choices) {
        if (name == column)
            return label(value);
    }
    return value;
}

RecordList::RecordList(CatalogPtr catalog, const CatalogStore& store, std::string name, bool hidden)
    : m_catalog(std::move(catalog)), m_name(std::move(name)), m_hidden(hidden), m_edits(store.edits()), m_today(today())
{
    if (hidden)
        m_made = hiddenRecordsTable(store.shipped()->tables(), m_edits, m_name);
    else if (m_name == "imports")
        m_made = catalogImportsTable(store);
    m_basis = table().column("basis");
    m_date = table().column(hidden ? "date" : dateColumn(m_name));
    for (const std::string& column : hidden ? table().columns : mainColumns(m_name, table())) {
        if (const auto index = table().column(column); index && (column != "id" || !table().column("name")))
            m_shown.push_back({column, *index, catalogColumn(column)});
    }
}

RecordKey RecordList::key(size_t row) const
{
    return {m_name, m_made ? std::string(table().rows[row].front()) : recordId(m_name, table(), row)};
}

std::optional<size_t> RecordList::find(const std::string& id) const
{
    if (!m_made)
        return findRecord(m_catalog->tables(), {m_name, id});
    const auto row = std::ranges::find_if(m_made->rows, [&](const auto& cells) { return cells.front() == id; });
    return row == m_made->rows.end() ? std::nullopt : std::optional<size_t>(row - m_made->rows.begin());
}

std::vector<Column> RecordList::columns() const
{
    std::vector<Column> columns;
    for (const Shown& column : m_shown) {
        const bool isDate = column.about.type == CatalogColumn::Type::Day && m_name != "price_history";
        columns.push_back({isDate                        ? "Age"
                           : column.name == "short_name" ? "Name"
                                                         : labelBesideFigure(column.about),
                           isDate || column.about.type == CatalogColumn::Type::Number});
    }
    if (m_basis)
        columns.push_back({"Status"});
    return columns;
}

Cell RecordList::worded(size_t row, const Shown& column) const
{
    const std::string text(table().rows[row][column.index]);
    if (column.about.type == CatalogColumn::Type::Day) {
        const auto date = parseDate(text);
        if (m_name == "price_history")
            return {text};
        // A date of only a month or a year is not known to the day.
        const bool isVague = date && text.size() < 10 && m_today - *date < 2 * units::month;
        return {isVague ? "recent"
                : date  ? ageInWords(*date, m_today)
                        : "undated",
                date ? std::optional((m_today - *date) / units::day) : std::nullopt,
                isOld(row) ? Tone::Caution : Tone::Muted, text};
    }
    if (text.empty())
        return {"–", {}, Tone::Muted};
    if (const auto number = column.about.type == CatalogColumn::Type::Number ? parseNumber(text) : std::nullopt)
        return {catalogFigure(column.name, *number), number};
    return {catalogValueName(*m_catalog, column.name, text)};
}

Cell RecordList::cell(size_t row, size_t column) const
{
    return column < m_shown.size() ? worded(row, m_shown[column]) : status(row);
}

bool RecordList::isVerified(size_t row) const
{
    return !m_basis || table().rows[row][*m_basis] == "read" || table().rows[row][*m_basis] == "derived";
}

bool RecordList::isOld(size_t row) const
{
    const auto date = m_date ? parseDate(table().rows[row][*m_date]) : std::nullopt;
    return m_date && m_name != "imports" && m_name != "language_models" && m_name != "price_history" &&
           (!date || m_today - *date > oldPriceAge);
}

Cell RecordList::status(size_t row) const
{
    const Layer layer = recordLayer(table(), row);
    const bool doubtful = table().cell(row, "listing") == idOf(Listing::Doubtful);
    const std::string caution = table().cell(row, "stock") == idOf(Stock::Out) ? "out of stock"
                                : doubtful                                     ? "unconfirmed"
                                : isVerified(row)                              ? ""
                                                                               : "unverified";
    if (layer == Layer::Shipped && !caution.empty())
        return {capitalized(caution), {}, Tone::Caution, "Built-in, " + caution};
    return {std::string(labelOf(layer)) + (caution.empty() ? "" : ", " + caution),
            {},
            !caution.empty()          ? Tone::Caution
            : layer == Layer::Shipped ? Tone::Muted
                                      : Tone::Good};
}

bool RecordList::passes(size_t row, RecordFilter filter) const
{
    switch (filter) {
    case RecordFilter::Shipped:
        return recordLayer(table(), row) == Layer::Shipped;
    case RecordFilter::Imported:
        return recordLayer(table(), row) == Layer::Imported;
    case RecordFilter::Yours:
        return recordLayer(table(), row) > Layer::Imported;
    case RecordFilter::Unverified:
        return !isVerified(row);
    case RecordFilter::Old:
        return isOld(row);
    default:
        return true;
    }
}

std::vector<bool> RecordList::search(const RecordQuery& query) const
{
    const TextTable& records = table();
    const std::vector<std::string> words = split(lowerCase(query.words), ' ');
    if (!words.empty() && m_searchTexts.empty()) {
        m_searchTexts.resize(records.rows.size());
        for (const char* column : {"id",       "name",     "short_name", "vendor",  "architecture",   "accelerator",
                                   "provider", "instance", "region",     "country", "plan",           "software",
                                   "platform", "status",   "route",      "item",    "condition",      "metric",
                                   "scope",    "task",     "format",     "model",   "provider_model", "series"}) {
            const auto index = records.column(column);
            std::map<std::string_view, std::string> texts;
            for (size_t row = 0; index && row < records.rows.size(); ++row) {
                const std::string_view value = records.rows[row][*index];
                const auto [text, isNew] = texts.try_emplace(value);
                if (isNew) {
                    const std::string id(value), name = catalogValueName(*m_catalog, column, id);
                    text->second = lowerCase(name == id ? id + ' ' : id + ' ' + name + ' ');
                }
                m_searchTexts[row] += text->second;
            }
        }
    }
    std::vector<std::pair<size_t, std::string>> equal;
    for (const auto& [column, value] : query.equal) {
        if (const auto index = records.column(column))
            equal.emplace_back(*index, value);
    }
    std::vector<bool> matches(records.rows.size());
    for (size_t row = 0; row < matches.size(); ++row) {
        matches[row] =
            std::ranges::all_of(
                words, [&](const std::string& word) { return m_searchTexts[row].find(word) != std::string::npos; }) &&
            std::ranges::all_of(equal,
                                [&](const auto& wanted) { return records.rows[row][wanted.first] == wanted.second; }) &&
            passes(row, query.filter);
    }
    return matches;
}

std::string RecordList::title(size_t row) const
{
    if (!table().cell(row, "name").empty())
        return std::string(table().cell(row, "name"));
    std::vector<std::string> parts;
    for (const std::string_view column : catalogKeyColumns(m_name))
        parts.push_back(catalogValueName(*m_catalog, column, std::string(table().cell(row, column))));
    return join(parts, " · ");
}

std::string RecordList::sourceInWords(size_t row) const
{
    std::vector<std::string> lines;
    for (const char* column : {"caveat", "notes"}) {
        if (const std::string_view text = table().cell(row, column); !text.empty())
            lines.emplace_back(text);
    }
    if (const std::string_view source = table().cell(row, "source"); !source.empty())
        lines.push_back("Source: " + std::string(source));
    return join(lines, "\n");
}

const RecordEdit* RecordList::editOf(size_t row) const
{
    const auto edit = m_edits.find(key(row));
    return edit == m_edits.end() ? nullptr : &edit->second;
}

Table RecordList::fields(size_t row) const
{
    const std::vector<std::string> recalled = split(table().cell(row, "recalled_fields"), ' ');
    const std::vector<std::string> apart =
        split("name short_name source notes caveat basis recalled_fields layer", ' ');
    const RecordEdit* edit = editOf(row);
    Table facts = factTable({});
    for (size_t i = 0; i < table().columns.size(); ++i) {
        const std::string& name = table().columns[i];
        if (table().rows[row][i].empty() || std::ranges::count(apart, name) > 0)
            continue;
        const Shown column{name, i, catalogColumn(name)};
        Cell value = worded(row, column);
        if (value.number && column.about.type == CatalogColumn::Type::Day)
            value.text = std::string(table().rows[row][i]) +
                         (value.text == "today" || value.text == "recent" ? "" : ", " + value.text + " old");
        if (name == "usd_per_hour")
            value.text = table().rows[row][i];
        const bool unverified = std::ranges::count(recalled, name) > 0 ||
                                (value.number && std::ranges::count(recalled, "all") > 0 && i != m_date);
        if (edit && !edit->own && edit->fields.contains(name))
            value = {value.text + " (edited)", {}, Tone::Good};
        else if (unverified)
            value = {value.text + " (unverified)", {}, Tone::Caution};
        value.tip = value.text.size() > 24 ? value.text : column.about.help;
        addFact(facts, labelBesideFigure(column.about), value);
    }
    return facts;
}

} // namespace ridgepoint
