#include "ui/compare/ranking_view.h"

#include "plan/without_hardware.h"
#include "present/ranking/table.h"
#include "ui/compare/hardware_dialog.h"
#include "ui/compare/quote_dialog.h"
#include "ui/compare/ranking_delegate.h"
#include "ui/compare/ranking_model.h"
#include "ui/compare/request_dialog.h"
#include "ui/compare/shortlist_cards.h"
#include "ui/document.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_clipboard.h"
#include "ui/widgets/table_view.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <algorithm>
#include <numeric>
#include <utility>

namespace ridgepoint {

namespace {

constexpr int pinColumnWidth = 34;
constexpr int narrowestCostBar = 76;
constexpr int widestCostBar = 240;
constexpr int widestRankingColumn = 260;
/// Columns of words are cut to this before the table scrolls sideways.
constexpr int narrowestWordColumn = 96;
constexpr int mostCutFromNames = 40;

} // namespace

RankingView::RankingView(Document& document)
    : m_document(document), m_model(new RankingModel(this)), m_delegate(new RankingDelegate(*m_model, this))
{
    setAccessibleName(tr("Ranking"));
    setModel(m_model);
    setItemDelegate(m_delegate);
    styleAsPlainTable(*this);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(horizontalHeader(), &QWidget::customContextMenuRequested, this,
            [this](const QPoint& at) { chooseColumns(horizontalHeader()->mapToGlobal(at)); });

    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this](int column, Qt::SortOrder order) {
        if (m_following)
            return;
        m_model->sort(column, order);
        scrollToTop();
    });
    connect(m_model, &QAbstractItemModel::modelAboutToBeReset, this,
            [this] { m_scrolled = verticalScrollBar()->value(); });
    connect(m_model, &QAbstractItemModel::modelReset, this, &RankingView::restoreAfterReset);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& current) {
        if (m_following || !current.isValid())
            return;
        m_column = current.column();
        const QScopedValueRollback following(m_following, true);
        if (const Option* option = optionAt(current))
            m_document.selectOffer(option->offer->id);
    });
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (QGuiApplication::keyboardModifiers() == Qt::NoModifier)
            explain(index, index.data(stepRole).toString());
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &RankingView::fitColumns);
    connect(&document, &Document::optionSelected, this, &RankingView::showSelection);
    (new LiveView(this, [this] {
        m_model->setResults(m_document.results());
    }))->follow(&document, &Document::resultsChanged);
}

void RankingView::restoreAfterReset()
{
    {
        const QScopedValueRollback following(m_following, true);
        horizontalHeader()->setSortIndicator(m_model->columnOf(m_model->sortField()),
                                             horizontalHeader()->sortIndicatorOrder());
    }
    fitColumns();
    showSelection();
    updateGeometries();
    verticalScrollBar()->setValue(m_scrolled);
}

void RankingView::showSelection()
{
    if (m_following)
        return;
    const QScopedValueRollback following(m_following, true);
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(
        m_model->index(m_model->rowOf(m_document.results().option()), std::min(m_column, m_model->barColumn())),
        QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    setAutoScroll(true);
}

int RankingView::naturalWidth(int column, int firstRow) const
{
    const int rowsMeasured = viewport()->height() / CellDelegate::rowHeight + 1;
    constexpr int step = 6; // So that columns stay put while digits change.
    QStyleOptionViewItem option;
    option.font = font();
    int width = headingWidth(*this, column);
    qsizetype longest = 0;
    for (int row = firstRow; row < std::min(m_model->rowCount(), firstRow + rowsMeasured); ++row) {
        // Measuring text is slow, and one much shorter than another is not the widest.
        const QModelIndex index = m_model->index(row, column);
        const qsizetype length = index.data().toString().size();
        if (length >= longest - longest / 6)
            width = std::max(width, m_delegate->sizeHint(option, index).width());
        longest = std::max(longest, length);
    }
    return std::min((width + step - 1) / step * step, widestRankingColumn);
}

std::vector<int> RankingView::wantedColumns() const
{
    const Results& results = m_model->results();
    const bool reordered = m_model->columnOf(RankingField::PresentValue) >= 0 && m_model->needsPresentValue();
    const std::vector<RankingField> leading = leadingFields(*results.comparison, results.workload, reordered);
    std::vector<int> columns;
    for (int column = RankingModel::pinColumn + 1; column < m_model->barColumn(); ++column) {
        const RankingField field = m_model->columnAt(column)->field;
        const auto chosen = m_chosenFields.find(field);
        if (chosen != m_chosenFields.end() ? chosen->second
                                           : field == m_model->sortField() || std::ranges::count(leading, field) > 0)
            columns.push_back(column);
    }
    return columns;
}

void RankingView::chooseColumns(const QPoint& at)
{
    auto* menu = new QMenu(this);
    menu->setObjectName("columns");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int column = RankingModel::pinColumn + 1; column < m_model->barColumn(); ++column) {
        const RankingColumn& about = *m_model->columnAt(column);
        QAction* action = menu->addAction(plainButtonText(toQString(about.column.title)));
        action->setCheckable(true);
        action->setChecked(!isColumnHidden(column));
        action->setEnabled(about.field != RankingField::Accelerator && about.field != RankingField::Total);
        connect(action, &QAction::toggled, this, [this, field = about.field](bool shown) {
            m_chosenFields[field] = shown;
            fitColumns();
        });
    }
    menu->addSeparator();
    menu->addAction(tr("Reset to default"), this, [this] {
        m_chosenFields.clear();
        fitColumns();
    });
    menu->popup(at);
}

void RankingView::fitColumns()
{
    if (!m_model->results().comparison)
        return;
    std::vector<int> shown = wantedColumns();
    std::vector<int> widths(m_model->columnCount(), 0);
    widths[RankingModel::pinColumn] = pinColumnWidth;
    // Rows further down hold larger amounts.
    const int firstRow = std::max(0, rowAt(0));
    int firstScreenWidth = pinColumnWidth;
    for (const int column : shown) {
        widths[column] = naturalWidth(column, 0);
        firstScreenWidth += widths[column];
        if (firstRow > 0)
            widths[column] = std::max(widths[column], naturalWidth(column, firstRow));
    }
    int spare = viewport()->width() - std::accumulate(widths.begin(), widths.end(), 0);

    // The unit cost is also in the chart below, so it goes before any name is cut. In a narrow window others follow.
    using enum RankingField;
    for (const RankingField field : {UnitCost, PriceDate, Price, Software, Catch}) {
        const int column = m_model->columnOf(field), tolerated = field == UnitCost ? 0 : mostCutFromNames;
        if (firstScreenWidth - tolerated > viewport()->width() && !m_chosenFields.contains(field) &&
            m_model->sortField() != field && std::erase(shown, column) > 0) {
            firstScreenWidth -= naturalWidth(column, 0);
            spare += std::exchange(widths[column], 0);
        }
    }
    // The widest column of words gives way, a little at a time. Figures are never cut.
    while (spare < 0) {
        int widest = RankingModel::pinColumn;
        for (const int column : shown)
            widest = !m_model->columnAt(column)->column.numeric && widths[column] > widths[widest] ? column : widest;
        if (widths[widest] <= narrowestWordColumn)
            break;
        const int cut = std::min(-spare, 4);
        widths[widest] -= cut;
        spare += cut;
    }
    if (spare >= narrowestCostBar) {
        widths.back() = std::clamp(spare * 2 / 3, narrowestCostBar, widestCostBar);
        spare -= widths.back();
    }
    const int extra = std::max(0, spare) / static_cast<int>(shown.size());
    for (const int column : shown)
        widths[column] += extra;
    for (int column = 0; column < std::ssize(widths); ++column) {
        setColumnHidden(column, widths[column] == 0);
        if (widths[column] > 0)
            setColumnWidth(column, widths[column]);
    }
    explainMarks();
}

void RankingView::explainMarks() const
{
    std::vector<const Option*> inView;
    const int first = std::max(0, rowAt(0));
    const int end = std::min(m_model->rowCount(), first + viewport()->height() / CellDelegate::rowHeight + 1);
    for (int row = first; row < end; ++row)
        inView.push_back(m_model->rowAt(row).option);
    const bool withPrices = !isColumnHidden(m_model->columnOf(RankingField::Price));
    if (onFootnote)
        onFootnote(toQString(rankingFootnote(*m_model->results().comparison, inView, withPrices)));
}

const Option* RankingView::optionAt(const QModelIndex& index) const
{
    return index.isValid() ? m_model->rowAt(index.row()).option : nullptr;
}

void RankingView::pin(const QModelIndex& index)
{
    if (const Option* option = optionAt(index))
        togglePinOf(m_document, option->id());
}

void RankingView::explain(const QModelIndex& index, const QString& step)
{
    const Option* option = optionAt(index);
    if (!step.isEmpty())
        emit m_document.explainRequested(m_model->results().workload, option ? toQString(option->offer->id) : QString(),
                                         step);
}

void RankingView::enterQuote()
{
    if (const Option* option = m_document.results().option(); option && option->isBlock())
        editQuotesAndHardware(m_document, this);
    else if (option && option->hasHardware())
        askForQuote(m_document, *option, this);
}

void RankingView::request()
{
    if (const Option* option = m_document.results().option())
        askToRequest(m_document, *option, this);
}

void RankingView::copy() const
{
    const bool several = selectionModel()->selectedRows().size() > 1;
    std::vector<int> rows;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (!several || selectionModel()->isRowSelected(row))
            rows.push_back(row);
    }
    // As it is shown: every column would be too wide for a message.
    Table table = m_model->tableOf(rows);
    for (int column = static_cast<int>(table.columns.size()) - 1; column >= 0; --column) {
        if (!isColumnHidden(RankingModel::pinColumn + 1 + column))
            continue;
        table.columns.erase(table.columns.begin() + column);
        for (std::vector<Cell>& cells : table.rows)
            cells.erase(cells.begin() + column);
    }
    copyToClipboard(table);
}

void RankingView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    fitColumns();
}

void RankingView::mousePressEvent(QMouseEvent* event)
{
    const QModelIndex index = event->button() == Qt::LeftButton ? indexAt(event->pos()) : QModelIndex();
    if (index.column() == RankingModel::pinColumn)
        return pin(index);
    if (index.isValid() && index.column() == m_model->columnOf(RankingField::Accelerator) &&
        event->pos().x() < visualRect(index).left() + RankingDelegate::nameIndent && m_model->isExpandable(index.row()))
        return m_model->setExpanded(index.row(), !m_model->isExpanded(index.row()));
    QTableView::mousePressEvent(event);
}

void RankingView::mouseDoubleClickEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->pos());
    if (index.isValid() && index == currentIndex() && index.data(stepRole).toString().isEmpty())
        m_model->setExpanded(index.row(), !m_model->isExpanded(index.row()));
}

void RankingView::keyPressEvent(QKeyEvent* event)
{
    const QModelIndex index = currentIndex();
    if (event->matches(QKeySequence::Copy))
        return copy();
    switch (index.isValid() ? event->key() : 0) {
    case Qt::Key_Return:
    case Qt::Key_Enter: {
        const QString step = index.data(stepRole).toString();
        return explain(index, step.isEmpty() && optionAt(index) ? "cost.total_usd" : step);
    }
    case Qt::Key_Space:
        return pin(index);
    case Qt::Key_Plus:
    case Qt::Key_Minus:
        return m_model->setExpanded(index.row(), event->key() == Qt::Key_Plus);
    case Qt::Key_R:
        return request();
    case Qt::Key_F2:
        return enterQuote();
    default:
        QTableView::keyPressEvent(event);
    }
}

void RankingView::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const Option* option = optionAt(currentIndex())) {
        const auto addRecord = [&](const QString& text, const QString& table, const std::string& id) {
            menu->addAction(text, this,
                            [this, table, id] { emit m_document.catalogRecordRequested(table, toQString(id), {}); });
        };
        menu->addAction(tr("Request this…"), this, &RankingView::request);
        menu->addAction(tr("Show calculation"), this, [this] { explain(currentIndex(), "cost.total_usd"); });
        menu->addAction(tr("Use my own price…"), this, &RankingView::enterQuote)->setEnabled(option->hasHardware());
        menu->addAction(m_model->isPinned(currentIndex().row()) ? tr("Unpin") : tr("Pin"), this,
                        [this] { pin(currentIndex()); });
        menu->addSeparator();
        if (const Offer* offer = option->basis; offer && !option->isBlock()) {
            addRecord(tr("Show the price in the catalog"), offer->purchase ? "purchase" : "offers",
                      offer->purchase ? offer->purchase->id : offer->id);
            addRecord(tr("Show the accelerator in the catalog"), "accelerators", offer->accelerator->id);
        } else if (const ApiPrice* api = apiPriceOf(*m_model->results().comparison->catalog, *option->offer)) {
            addRecord(tr("Show the price in the catalog"), "api_prices", api->id);
        }
        menu->addSeparator();
    }
    menu->addAction(tr("Copy for spreadsheet"), this, &RankingView::copy);
    menu->popup(event->globalPos());
}

} // namespace ridgepoint
