#pragma once

#include "present/text/chart_spec.h"
#include "present/text/table.h"

#include <QTableView>

#include <functional>
#include <memory>

namespace ridgepoint {

class CellDelegate;
class UnderlinedHeader;
class WordedTableModel;

/// Gives a table with a model of its own the look of the others. The owner acts on the heading's sort indicator.
void styleAsPlainTable(QTableView& view);
int headingWidth(const QTableView& view, int column);

/// Shows a Table: tones as colors, tips, sorting by a click on a heading, and copying for a spreadsheet.
class TableView : public QTableView {
    Q_OBJECT
public:
    /// Cells that are worded only when they are seen, so that 100,000 rows cost no more than a screenful.
    struct Rows {
        std::vector<Column> columns;
        size_t count = 0;
        std::function<Cell(size_t row, size_t column)> cell;
        std::function<bool(size_t row)> shown; ///< Empty shows all.
    };

    explicit TableView(const QString& accessibleName, QWidget* parent = nullptr);

    /// Keeps the sort order while the columns stay the same, and clears the selection.
    void setRows(Rows rows);
    /// As setRows, but keeps the current row and the scroll position.
    void setTable(Table table);
    const Table& table() const { return *m_table; }
    /// Underlines the headings after the first, as the options' colors do on slides and in reports.
    void setOptionColors(std::vector<Color> colors);
    /// Hides the rows of a Table that lack any of the words.
    void setFilter(const QString& words);
    /// As tall as its rows, for a page that scrolls as a whole.
    void setFitsRows(bool fits);
    /// Long text takes several lines. For short tables only: it measures every row.
    void setWrapsText(bool wraps);

    /// Rows are counted as in the Table, whatever the sort order; -1 is none.
    int currentTableRow() const;
    /// The current one comes first.
    std::vector<size_t> selectedTableRows() const;
    /// False when the row is not shown.
    bool selectTableRow(int row);
    /// The selected rows if there are several, else the whole table.
    void copy() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void currentTableRowChanged(int row);
    /// By double click or Enter.
    void cellActivated(int row, int column);
    /// A cell with a step was clicked.
    void explainRequested(int row, int column, const QString& step);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    bool requestExplanation(const QModelIndex& index);
    void measureColumns();
    void fitColumns();
    /// Changes the rows on show, and keeps the current one current without telling anyone.
    void rearrange(const std::function<void()>& change);

    WordedTableModel* m_model;
    std::shared_ptr<const Table> m_table = std::make_shared<const Table>();
    QString m_filter;
    CellDelegate* m_delegate;
    std::vector<int> m_naturalWidths;
    UnderlinedHeader* m_header;
    bool m_fitsRows = false;
    bool m_replacing = false;
};

} // namespace ridgepoint
