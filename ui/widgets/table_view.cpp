#include "ui/widgets/table_view.h"

#include "ui/theme.h"
#include "ui/widgets/cell_delegate.h"
#include "ui/widgets/line_text.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_clipboard.h"

#include <QAction>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

#include <algorithm>
#include <numeric>

namespace ridgepoint {

/// Rows, filtered and sorted.
class WordedTableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const TableView::Rows& rows() const { return m_rows; }
    int tableRow(int row) const { return row >= 0 && row < rowCount({}) ? m_order[row] : -1; }
    int rowOf(int tableRow) const
    {
        const auto found = std::find(m_order.begin(), m_order.end(), tableRow);
        return found == m_order.end() ? -1 : static_cast<int>(found - m_order.begin());
    }

    void arrange(TableView::Rows rows, int sortColumn, Qt::SortOrder sortOrder)
    {
        beginResetModel();
        m_rows = std::move(rows);
        m_order.clear();
        for (size_t row = 0; row < m_rows.count; ++row) {
            if (!m_rows.shown || m_rows.shown(row))
                m_order.push_back(static_cast<int>(row));
        }
        if (sortColumn >= 0 && sortColumn < columnCount({}))
            sortRows(sortColumn, sortOrder);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : std::ssize(m_order); }
    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : std::ssize(m_rows.columns);
    }
    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        return cellData(m_rows.cell(m_order[index.row()], index.column()), m_rows.columns[index.column()].numeric,
                        role);
    }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({}))
            return {};
        return cellData({.text = m_rows.columns[section].title}, m_rows.columns[section].numeric, role);
    }

private:
    /// Cells without a number come last in either order.
    void sortRows(size_t column, Qt::SortOrder order)
    {
        std::vector<std::pair<std::optional<double>, QString>> keys(m_rows.count);
        for (const int row : m_order) {
            const Cell cell = m_rows.cell(row, column);
            keys[row] = {cell.number, cell.number ? QString() : toQString(cell.text).toCaseFolded()};
        }
        std::stable_sort(m_order.begin(), m_order.end(), [&](int a, int b) {
            if (keys[a].first.has_value() != keys[b].first.has_value())
                return keys[a].first.has_value();
            return order == Qt::AscendingOrder ? keys[a] < keys[b] : keys[b] < keys[a];
        });
    }

    TableView::Rows m_rows;
    std::vector<int> m_order;
};

class UnderlinedHeader : public QHeaderView {
public:
    explicit UnderlinedHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) { setSectionsClickable(true); }

    std::vector<Color> colors;

private:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override
    {
        QHeaderView::paintSection(painter, rect, section);
        if (section > 0 && section <= std::ssize(colors))
            painter->fillRect(rect.adjusted(8, rect.height() - 3, -8, 0), themeColors().color(colors[section - 1]));
    }
};

void styleAsPlainTable(QTableView& view)
{
    view.setFrameShape(QFrame::NoFrame);
    view.setShowGrid(false);
    view.setTabKeyNavigation(false);
    view.setSelectionBehavior(QAbstractItemView::SelectRows);
    view.setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    view.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view.viewport()->setAttribute(Qt::WA_Hover);
    view.verticalHeader()->hide();
    view.verticalHeader()->setDefaultSectionSize(CellDelegate::rowHeight);
    QHeaderView* header = view.horizontalHeader();
    header->setHighlightSections(false);
    header->setMinimumSectionSize(20);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorShown(true);
    header->setSortIndicatorClearable(true);
}

int headingWidth(const QTableView& view, int column)
{
    QFont bold = view.font();
    bold.setBold(true);
    const QString title = view.model()->headerData(column, Qt::Horizontal).toString();
    return widthOfLine(title, bold) * 19 / 20 + 2 * CellDelegate::padding + 2;
}

TableView::TableView(const QString& accessibleName, QWidget* parent)
    : QTableView(parent), m_model(new WordedTableModel(this)), m_delegate(new CellDelegate(this)),
      m_header(new UnderlinedHeader(this))
{
    setHorizontalHeader(m_header);
    setAccessibleName(accessibleName);
    setModel(m_model);
    setItemDelegate(m_delegate);
    styleAsPlainTable(*this);
    setEditTriggers(NoEditTriggers);
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this,
            [this] { rearrange([&] { setRows(m_model->rows()); }); });
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (!m_replacing)
            emit currentTableRowChanged(currentTableRow());
    });
    connect(this, &QTableView::doubleClicked, this,
            [this](const QModelIndex& index) { emit cellActivated(m_model->tableRow(index.row()), index.column()); });
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (QGuiApplication::keyboardModifiers() == Qt::NoModifier)
            requestExplanation(index);
    });
    connect(addAction(tr("Copy for spreadsheet")), &QAction::triggered, this, &TableView::copy);
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void TableView::setOptionColors(std::vector<Color> colors)
{
    m_header->colors = std::move(colors);
    m_header->viewport()->update();
}

void TableView::setTable(Table table)
{
    const bool titled = std::any_of(table.columns.begin(), table.columns.end(),
                                    [](const Column& column) { return !column.title.empty(); });
    horizontalHeader()->setVisible(titled);
    const auto shared = m_table = std::make_shared<const Table>(std::move(table));
    const auto cell = [shared](size_t row, size_t column) {
        return column < shared->rows[row].size() ? shared->rows[row][column] : Cell();
    };
    const auto passesFilter = [this, shared](size_t row) {
        QString text;
        for (size_t column = 0; !m_filter.isEmpty() && column < shared->rows[row].size(); ++column)
            text += toQString(shared->rows[row][column].text) + ' ';
        return matchesWords(text, m_filter);
    };
    rearrange([&] { setRows({shared->columns, shared->rows.size(), cell, passesFilter}); });
}

void TableView::setRows(Rows rows)
{
    QHeaderView& header = *horizontalHeader();
    if (!std::ranges::equal(rows.columns, m_model->rows().columns, {}, &Column::title, &Column::title)) {
        const QSignalBlocker quiet(header);
        header.setSortIndicator(-1, Qt::AscendingOrder);
    }
    m_model->arrange(std::move(rows), header.sortIndicatorSection(), header.sortIndicatorOrder());
    measureColumns();
}

void TableView::setFilter(const QString& words)
{
    m_filter = words;
    rearrange([&] { setRows(m_model->rows()); });
}

void TableView::setFitsRows(bool fits)
{
    m_fitsRows = fits;
    setVerticalScrollBarPolicy(fits ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAsNeeded);
    setSizePolicy(QSizePolicy::Expanding, fits ? QSizePolicy::Fixed : QSizePolicy::Expanding);
}

void TableView::setWrapsText(bool wraps)
{
    m_delegate->setWrapsText(wraps);
    fitColumns();
}

int TableView::currentTableRow() const
{
    return m_model->tableRow(currentIndex().row());
}

std::vector<size_t> TableView::selectedTableRows() const
{
    std::vector<size_t> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.insert(row == currentIndex().row() ? rows.begin() : rows.end(), m_model->tableRow(row));
    }
    return rows;
}

bool TableView::selectTableRow(int row)
{
    const QModelIndex index = m_model->index(m_model->rowOf(row), std::max(0, currentIndex().column()));
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    scrollTo(index);
    return index.isValid();
}

void TableView::copy() const
{
    const bool several = selectedTableRows().size() > 1;
    Table copied{.columns = m_model->rows().columns};
    for (int row = 0; row < m_model->rowCount({}); ++row) {
        if (several && !selectionModel()->isRowSelected(row))
            continue;
        std::vector<Cell>& cells = copied.rows.emplace_back();
        for (size_t column = 0; column < copied.columns.size(); ++column)
            cells.push_back(m_model->rows().cell(m_model->tableRow(row), column));
    }
    copyToClipboard(copied);
}

QSize TableView::sizeHint() const
{
    const int width = std::accumulate(m_naturalWidths.begin(), m_naturalWidths.end(), 0);
    const int heading = horizontalHeader()->isHidden() ? 0 : horizontalHeader()->sizeHint().height();
    const bool scrollsSideways = horizontalHeader()->length() > viewport()->width();
    const int height = heading + verticalHeader()->length() + (scrollsSideways ? 10 : 0);
    return {std::clamp(width, 120, 900), m_fitsRows ? height : std::clamp(height, 80, 400)};
}

QSize TableView::minimumSizeHint() const
{
    return {120, m_fitsRows ? sizeHint().height() : 60};
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        return copy();
    const QModelIndex index = currentIndex();
    if ((event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) || !index.isValid())
        return QTableView::keyPressEvent(event);
    if (!requestExplanation(index))
        emit cellActivated(m_model->tableRow(index.row()), index.column());
}

void TableView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

void TableView::changeEvent(QEvent* event)
{
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        measureColumns();
}

bool TableView::requestExplanation(const QModelIndex& index)
{
    const QString step = index.data(stepRole).toString();
    if (!step.isEmpty())
        emit explainRequested(m_model->tableRow(index.row()), index.column(), step);
    return !step.isEmpty();
}

void TableView::rearrange(const std::function<void()>& change)
{
    const int current = currentTableRow();
    const int column = currentIndex().column();
    const int scrolled = verticalScrollBar()->value();
    m_replacing = true;
    change();
    setAutoScroll(false);
    setCurrentIndex(m_model->index(m_model->rowOf(current), column));
    setAutoScroll(true);
    updateGeometries();
    verticalScrollBar()->setValue(scrolled);
    m_replacing = false;
}

void TableView::measureColumns()
{
    // A sample stands for a long table, so that typing a search does not measure every row.
    const int rows = m_model->rowCount({});
    const int stride = 1 + rows / 100;
    QStyleOptionViewItem option;
    option.font = font();
    m_naturalWidths.assign(m_model->rows().columns.size(), 0);
    for (int column = 0; column < std::ssize(m_naturalWidths); ++column) {
        int& width = m_naturalWidths[column];
        width = horizontalHeader()->isHidden() ? 0 : headingWidth(*this, column);
        for (int row = 0; row < rows; row += stride)
            width = std::max(width, m_delegate->sizeHint(option, m_model->index(row, column)).width());
    }
    verticalHeader()->setDefaultSectionSize(m_delegate->sizeHint(option, {}).height());
    fitColumns();
}

void TableView::fitColumns()
{
    // Spare room is shared in proportion. Where room is short, the widest columns give way first.
    const int room = viewport()->width();
    const auto widthWithin = [this](int cap) {
        return std::accumulate(m_naturalWidths.begin(), m_naturalWidths.end(), 0,
                               [cap](int sum, int width) { return sum + std::min(width, cap); });
    };
    int cap = room;
    while (cap > 7 * fontMetrics().height() && widthWithin(cap) > room)
        cap -= 4;
    const double stretch = std::max(1.0, room / std::max(1.0, static_cast<double>(widthWithin(cap))));
    for (int column = 0; column < std::ssize(m_naturalWidths); ++column)
        setColumnWidth(column, static_cast<int>(std::min(m_naturalWidths[column], cap) * stretch));
    if (m_delegate->wrapsText())
        resizeRowsToContents();
    updateGeometry();
}

} // namespace ridgepoint
