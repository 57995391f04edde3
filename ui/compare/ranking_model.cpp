#include "ui/compare/ranking_model.h"

#include "present/text/names.h"
#include "present/text/phrases.h"
#include "ranking/leaders.h"
#include "scenario/variants.h"
#include "ui/widgets/cell_delegate.h"
#include "ui/widgets/plain_text.h"

#include <algorithm>

namespace ridgepoint {

bool RankingModel::groupsByPlan(const Results& results)
{
    return !hasSpeed(results.comparison->scenario.workloads[results.workload].job.kind);
}

std::string_view RankingModel::groupOf(const Option& option) const
{
    return ridgepoint::groupOf(option, m_results.comparison->scenario.workloads[m_results.workload]);
}

bool RankingModel::needsPresentValue() const
{
    const auto leaders = m_rows.begin() + std::min(rowCount(), 8);
    return std::adjacent_find(m_rows.begin(), leaders, [](const Row& above, const Row& below) {
               return above.cost().presentValue < below.cost().presentValue &&
                      above.cost().total > below.cost().total * 1.002;
           }) != leaders;
}

void RankingModel::setResults(const Results& results)
{
    rearrange([&] {
        m_results = results;
        m_columns = rankingColumns(*results.comparison, results.workload);
        m_shortlist = shortlistOf(*results.comparison, results.workload);
        m_groupSizes.clear();
        for (const Option& option : results.ranking().options)
            ++m_groupSizes[groupOf(option)];
    });
}

void RankingModel::setShowsEveryOffer(bool every)
{
    rearrange([&] { m_everyOffer = every; });
}

void RankingModel::setFilter(const QString& words)
{
    rearrange([&] { m_filter = words.trimmed(); });
}

void RankingModel::setExpanded(int row, bool expanded)
{
    if (!isExpandable(row))
        return;
    const std::string id(groupOf(*m_rows[row].option));
    rearrange([&] {
        if (expanded)
            m_expanded.insert(id);
        else
            m_expanded.erase(id);
    });
}

void RankingModel::sort(int column, Qt::SortOrder order)
{
    rearrange([&] {
        m_sortField = columnAt(column) ? std::optional(columnAt(column)->field) : std::nullopt;
        m_sortOrder = order;
    });
}

void RankingModel::rearrange(const std::function<void()>& change)
{
    beginResetModel();
    change();
    m_rows.clear();
    std::vector<Row> leading = m_results.comparison ? topRows() : std::vector<Row>();
    // A few very expensive rows would flatten the bars of those that matter.
    m_barScale = {};
    for (const Row& row : leading)
        m_barScale = std::max(m_barScale, std::min(row.cost().high, leading.front().cost().high * 2.5));
    sortRows(leading);
    for (const Row& row : leading) {
        m_rows.push_back(row);
        if (!isExpanded(rowCount() - 1))
            continue;
        std::vector<Row> others;
        for (const Option& option : m_results.ranking().options) {
            if (groupOf(option) == groupOf(*row.option) && &option != row.option)
                others.push_back({.option = &option, .nested = true});
        }
        sortRows(others);
        m_rows.insert(m_rows.end(), others.begin(), others.end());
    }
    endResetModel();
}

std::vector<RankingModel::Row> RankingModel::topRows() const
{
    const WorkloadComparison& ranking = m_results.ranking();
    const Scenario& scenario = m_results.comparison->scenario;
    std::vector<Row> rows;
    if (isFlat()) {
        if (const Option* requested = ranking.at(ranking.requested))
            rows.push_back({.option = requested});
        for (const Option& option : ranking.options) {
            if (ranking.indexOf(option) != ranking.requested)
                rows.push_back({.option = &option});
        }
    } else {
        for (const size_t index : leadingRows(ranking, scenario.workloads[m_results.workload], scenario.aim))
            rows.push_back({.option = &ranking.options[index]});
        for (const Shortlisted& entry : m_shortlist) {
            const Option* option = &ranking.options[entry.option];
            if (std::ranges::count(rows, option, &Row::option) > 0)
                continue;
            // Before the first that costs more, but after the request and the recommendation.
            const auto place = std::ranges::find_if(rows, [&](const Row& row) {
                const size_t index = ranking.indexOf(*row.option);
                return index > entry.option && index != ranking.requested && index != ranking.recommended;
            });
            rows.insert(place, {.option = option});
        }
    }
    if (!m_filter.isEmpty())
        std::erase_if(rows, [this](const Row& row) { return !passesFilter(row); });
    return rows;
}

bool RankingModel::passesFilter(const Row& row) const
{
    const Offer& offer = *row.option->offer;
    return matchesWords(toQString(offer.accelerator->name + ' ' + offer.accelerator->shortName + ' ' +
                                  providerAndPlan(*row.option) + ' ' + planInWords(offer) + ' ' + offer.id + ' ' +
                                  placeInWords(*m_results.comparison->catalog, offer)),
                        m_filter);
}

void RankingModel::sortRows(std::vector<Row>& rows) const
{
    const int column = columnOf(m_sortField);
    if (column < 0 || rows.empty())
        return;
    struct Keyed {
        std::optional<double> number;
        QString text;
        Row row;
    };
    const bool numeric = columnAt(column)->column.numeric;
    std::vector<Keyed> keyed;
    keyed.reserve(rows.size());
    for (const Row& row : rows) {
        if (numeric)
            keyed.push_back(
                {rankingNumber(*m_results.comparison, m_results.workload, *row.option, columnAt(column)->field),
                 {},
                 row});
        else
            keyed.push_back(
                {cellOf(row, column).number, numeric ? QString() : toQString(cellOf(row, column).text), row});
    }
    std::stable_sort(keyed.begin(), keyed.end(), [this](const Keyed& a, const Keyed& b) {
        if (a.number.has_value() != b.number.has_value())
            return a.number.has_value();
        const double order = a.number && b.number ? *a.number - *b.number : a.text.compare(b.text, Qt::CaseInsensitive);
        return m_sortOrder == Qt::AscendingOrder ? order < 0 : order > 0;
    });
    std::transform(keyed.begin(), keyed.end(), rows.begin(), [](Keyed& sorted) { return std::move(sorted.row); });
}

int RankingModel::rowOf(const Option* option) const
{
    const auto found = std::find_if(m_rows.begin(), m_rows.end(), [&](const Row& row) { return row.option == option; });
    return !option || found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

bool RankingModel::isExpandable(int row) const
{
    const Row& shown = m_rows[row];
    return !isFlat() && !shown.nested && m_groupSizes.at(groupOf(*shown.option)) > 1;
}

bool RankingModel::isExpanded(int row) const
{
    return isExpandable(row) && m_expanded.contains(groupOf(*m_rows[row].option));
}

bool RankingModel::isPinned(int row) const
{
    const Option* option = m_rows[row].option;
    return ridgepoint::isPinned(m_results.comparison->scenario,
                                {.workload = static_cast<int>(m_results.workload), .offer = option->offer->id});
}

const RankingColumn* RankingModel::columnAt(int column) const
{
    return column > pinColumn && column < barColumn() ? &m_columns[column - 1] : nullptr;
}

int RankingModel::columnOf(std::optional<RankingField> field) const
{
    for (int column = pinColumn + 1; column < barColumn(); ++column) {
        if (columnAt(column)->field == field)
            return column;
    }
    return -1;
}

const Cell& RankingModel::cellOf(const Row& row, int column) const
{
    row.cells.resize(m_columns.size());
    std::optional<Cell>& cell = row.cells[column - 1];
    if (cell)
        return *cell;
    const RankingField field = columnAt(column)->field;
    Cell worded = rankingCell(*m_results.comparison, m_results.workload, *row.option, field);
    if (field == RankingField::Total || field == RankingField::PresentValue) {
        worded.text = amountInColumn(*m_results.comparison, m_results.workload,
                                     field == RankingField::Total ? row.cost().total : row.cost().presentValue);
    }
    if (field == RankingField::Total || field == RankingField::Accelerator)
        worded.tone = !row.nested ? Tone::Strong : (field == RankingField::Total ? Tone::Plain : Tone::Muted);
    return cell.emplace(std::move(worded));
}

Table RankingModel::tableOf(const std::vector<int>& rows) const
{
    Table table;
    for (const RankingColumn& column : m_columns)
        table.columns.push_back(column.column);
    for (const int row : rows) {
        auto& cells = table.rows.emplace_back();
        for (int column = pinColumn + 1; column < barColumn(); ++column)
            cells.push_back(cellOf(m_rows[row], column));
    }
    return table;
}

int RankingModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int RankingModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : barColumn() + 1;
}

QVariant RankingModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Row& row = m_rows[index.row()];
    if (const RankingColumn* column = columnAt(index.column()))
        return cellData(cellOf(row, index.column()), column->column.numeric, role);
    if (index.column() == barColumn()) {
        const bool described = role == Qt::ToolTipRole || role == Qt::AccessibleTextRole;
        return described ? data(index.siblingAtColumn(columnOf(RankingField::Total)), Qt::ToolTipRole) : QVariant();
    }
    if (role == Qt::CheckStateRole)
        return isPinned(index.row()) ? Qt::Checked : Qt::Unchecked;
    return role == Qt::ToolTipRole ? tr("Pin it to the shortlist, which the charts, slides and report follow")
                                   : QVariant();
}

QVariant RankingModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::SizeHintRole) // The view sets the widths, so measuring each title after each keystroke is in vain.
        return QSize(0, CellDelegate::rowHeight);
    if (const RankingColumn* column = columnAt(section))
        return cellData({.text = column->column.title, .tip = column->tip}, column->column.numeric, role);
    return cellData(section == pinColumn ? Cell{.text = "Pin"} : Cell{.tip = "The total, with its 80% range."}, false,
                    role);
}

} // namespace ridgepoint
