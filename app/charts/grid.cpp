#include "charts/grid.h"

#include "charts/axes_and_legend.h"

#include <QPainter>
#include <QStaticText>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>
#include <string_view>

namespace ridgepoint {
namespace {

constexpr int mostHeaderLines = 3;

/// Paints cells, shaping each symbol once.
class CellPainter {
public:
    CellPainter(Canvas& canvas, bool contiguous, bool worded = false)
        : m_canvas(canvas), m_contiguous(contiguous), m_worded(worded)
    {
    }

    void draw(const QRectF& box, const GridCell& cell)
    {
        const Palette& palette = m_canvas.palette;
        const bool neutral = cell.color.scale == Color::Scale::Neutral;
        const QColor color = palette.color(cell.color);
        // A status is a symbol on a wash, which is calmer to read than a wall of strong colors.
        const bool solid = !neutral && (m_contiguous || cell.symbol.empty());
        QColor fill = neutral ? palette.track : color;
        if (!neutral && !solid)
            fill.setAlphaF(palette.dark ? 0.26F : 0.19F);
        m_canvas.fill(box, fill);
        if (m_worded) {
            const QString word = oneLine(cell.word);
            const QStringList lines =
                m_canvas.small.width(word) <= box.width() + 2 ? QStringList{word} : word.split(' ');
            if (lines.size() == 1 || m_canvas.small.height() * lines.size() <= box.height() + 2)
                return m_canvas.lines(box.adjusted(-1, 0, 1, 0), lines, m_canvas.small,
                                      neutral ? palette.muted : palette.text, Qt::AlignHCenter);
        }
        if (cell.symbol.empty())
            return;
        const auto [found, added] = m_symbols.try_emplace(cell.symbol);
        QStaticText& symbol = found->second;
        if (added) {
            symbol.setTextFormat(Qt::PlainText);
            symbol.setText(oneLine(cell.symbol));
            symbol.prepare({}, m_canvas.small.font());
        }
        if (symbol.size().width() > box.width() + 1 || m_canvas.px(10) > box.height())
            return;
        m_canvas.painter.setFont(m_canvas.small.font());
        m_canvas.painter.setPen(solid ? Palette::textOn(fill) : neutral ? palette.muted : color);
        m_canvas.painter.drawStaticText(box.center() - QPointF(symbol.size().width(), symbol.size().height()) / 2,
                                        symbol);
    }

private:
    Canvas& m_canvas;
    bool m_contiguous;
    bool m_worded;
    std::map<std::string, QStaticText> m_symbols;
};

std::vector<LegendItem> gridLegend(const GridSpec& grid)
{
    std::vector<LegendItem> items;
    items.reserve(grid.legend.size());
    for (const GridCell& entry : grid.legend)
        items.push_back(
            {oneLine(entry.tip),
             [&grid, &entry](Canvas& canvas, const QRectF& box) {
                 CellPainter(canvas, grid.contiguous).draw(box.adjusted(0, -canvas.px(1), 0, canvas.px(1)), entry);
             },
             16});
    return items;
}

double rowLabelWidth(const ChartMetrics& metrics, double width, const GridSpec& grid)
{
    double widest = 0;
    for (const GridRow& row : grid.rows) {
        const MeasuredFont& measured = grid.contiguous   ? metrics.small
                                       : row.highlighted ? metrics.strong
                                                         : metrics.body;
        widest = std::max(widest, measured.width(oneLine(row.label)));
    }
    return std::min(widest, width * 0.36) + metrics.px(8);
}

/// A matrix of options is short enough to do without.
double scrollBarRoom(const ChartMetrics& metrics, const GridSpec& grid)
{
    return grid.columnMarks.empty() ? metrics.px(11) : 0;
}

/// Cells that say what they mean need no legend.
bool wordsFit(const ChartMetrics& metrics, double width, const GridSpec& grid)
{
    const double cell = (width - rowLabelWidth(metrics, width, grid) - scrollBarRoom(metrics, grid)) /
                        static_cast<double>(grid.columns.size());
    std::set<std::string_view> words;
    for (const GridRow& row : grid.rows) {
        for (const GridCell& one : row.cells)
            words.insert(one.word);
    }
    return !grid.contiguous && std::ranges::all_of(words, [&](std::string_view word) {
        return !word.empty() && std::ranges::all_of(oneLine(std::string(word)).split(' '), [&](const QString& part) {
            return metrics.small.width(part) <= cell - metrics.px(3);
        });
    });
}

/// A matrix's column names: upright on a few lines where they fit, else turned.
struct MatrixHeader {
    MatrixHeader(const ChartMetrics& metrics, double width, double mostHeight, const GridSpec& grid)
    {
        const double cell = width / static_cast<double>(grid.columns.size());
        double widest = 0;
        qsizetype lines = 1;
        for (const std::string& column : grid.columns) {
            const QString name = oneLine(column);
            widest = std::max(widest, metrics.small.width(name));
            lines = std::max(lines, metrics.small.wrapped(name, cell - metrics.px(2)).size());
            for (const QString& word : name.split(' '))
                turned = turned || metrics.small.width(word) > cell - metrics.px(2);
        }
        turned = turned || lines > mostHeaderLines;
        dots = grid.columnMarks.empty() ? 0 : metrics.px(12);
        if (!turned) {
            height = metrics.small.height() * lines + metrics.px(3) + dots;
            return;
        }
        // Names slope down from the left, so the last column's stays within the chart.
        degrees = cell >= metrics.small.height() * 1.5 ? 40 : 90;
        const double sine = std::sin(degrees * std::numbers::pi / 180);
        length = std::min({widest, metrics.px(130), (mostHeight - metrics.px(10)) / sine});
        height = length * sine + metrics.px(10) + dots;
    }

    bool turned = false;
    double degrees = 0;
    double length = 0;
    double dots = 0; ///< The height of their row, under the names.
    double height = 0;
};

void drawMatrixHeader(Canvas& canvas, const QRectF& cells, double leftmost, const MatrixHeader& header,
                      const GridSpec& grid)
{
    const double width = cells.width() / static_cast<double>(grid.columns.size());
    const auto stride = static_cast<size_t>(std::ceil(canvas.px(10) / width));
    for (size_t index = 0; index < grid.columns.size(); index += stride) {
        const QString name = oneLine(grid.columns[index]);
        const QRectF box(cells.left() + width * index, cells.top() - header.height, width, header.height - header.dots);
        if (index < grid.columnMarks.size()) {
            const double dots = dotsWidth(canvas, grid.columnMarks[index].size()) - canvas.px(5);
            drawDots(canvas, {box.center().x() - dots / 2, box.bottom() - canvas.px(1), dots, header.dots},
                     grid.columnMarks[index]);
        }
        if (!header.turned) {
            canvas.lines(box, canvas.small.wrapped(name, width - canvas.px(2), mostHeaderLines), canvas.small,
                         canvas.palette.text, Qt::AlignHCenter);
            continue;
        }
        const bool steep = header.degrees == 90;
        const double room = steep ? header.length : std::min(header.length, (box.center().x() - leftmost) * 1.2);
        const QString shown = canvas.small.elided(name, room);
        canvas.painter.save();
        canvas.painter.translate(box.center().x(), box.bottom() - canvas.px(5));
        canvas.painter.rotate(steep ? -90 : header.degrees);
        canvas.painter.setFont(canvas.small.font());
        canvas.painter.setPen(canvas.palette.text);
        canvas.painter.drawText(QPointF(steep ? 0 : -canvas.small.width(shown), canvas.px(3.5)), shown);
        canvas.painter.restore();
    }
}

QRectF cellBox(const QRectF& cells, const GridSpec& grid, size_t rows, size_t row, size_t column)
{
    const double width = cells.width() / static_cast<double>(grid.columns.size());
    const double height = cells.height() / static_cast<double>(rows);
    // Whole pixels, so that neighbors meet without a seam.
    const auto corner = [&](size_t x, size_t y) {
        return QPointF(std::round(cells.left() + width * x), std::round(cells.top() + height * y));
    };
    return {corner(column, row), corner(column + 1, row + 1)};
}

void drawMatrix(Canvas& canvas, QRectF area, const GridSpec& grid, bool worded)
{
    const double labels = rowLabelWidth(canvas, area.width(), grid);
    const MatrixHeader header(canvas, area.width() - labels - scrollBarRoom(canvas, grid), area.height() * 0.5, grid);
    QRectF cells = area.adjusted(labels, header.height, 0, 0);
    if (cells.height() < canvas.body.height() + 1)
        return;
    canvas.showRows(grid.rows.size(), canvas.body.height() + 1, cells);
    drawMatrixHeader(canvas, cells, area.left(), header, grid);
    CellPainter painter(canvas, false, worded);
    const size_t rows = canvas.layout.visibleRows;
    for (size_t shown = 0; shown < rows; ++shown) {
        const size_t index = canvas.layout.firstRow + shown;
        const GridRow& row = grid.rows[index];
        const QRectF first = cellBox(cells, grid, rows, shown, 0);
        canvas.text({area.left(), first.top(), labels - canvas.px(8), first.height()}, oneLine(row.label),
                    row.highlighted ? canvas.strong : canvas.body,
                    row.highlighted ? canvas.palette.accent : canvas.palette.text);
        for (size_t column = 0; column < std::min(row.cells.size(), grid.columns.size()); ++column) {
            const QRectF box = cellBox(cells, grid, rows, shown, column);
            const GridCell& cell = row.cells[column];
            painter.draw(box.adjusted(1, 1, -1, -1), cell);
            canvas.layout.targets.push_back({box, index, column, [&cell] { return cell.tip; }});
        }
        if (row.highlighted)
            canvas.fill({cells.left() - canvas.px(4), first.top() + 1, canvas.px(2.5), first.height() - 2},
                        canvas.palette.accent);
    }
}

void drawMapLabels(Canvas& canvas, const QRectF& area, const QRectF& cells, const GridSpec& grid)
{
    const double line = canvas.small.height();
    const size_t rows = grid.rows.size();
    const auto rowStride = static_cast<size_t>(std::ceil((line + canvas.px(4)) * rows / cells.height()));
    for (size_t row = 0; row < rows; row += rowStride) {
        const double middle = std::min(cellBox(cells, grid, rows, row, 0).center().y(), cells.bottom() - line / 2 + 2);
        canvas.text({area.left(), middle - line / 2, cells.left() - area.left() - canvas.px(8), line},
                    oneLine(grid.rows[row].label), canvas.small, canvas.palette.muted, Qt::AlignRight);
    }
    double widest = 0;
    for (const std::string& column : grid.columns)
        widest = std::max(widest, canvas.small.width(oneLine(column)));
    const auto stride = static_cast<size_t>(std::ceil((widest + canvas.px(10)) * grid.columns.size() / cells.width()));
    for (size_t column = 0; column < grid.columns.size(); column += stride) {
        const QRectF box(cellBox(cells, grid, rows, 0, column).center().x() - widest / 2, cells.bottom() + canvas.px(3),
                         widest, line);
        if (box.left() >= area.left() && box.right() <= area.right())
            canvas.text(box, oneLine(grid.columns[column]), canvas.small, canvas.palette.muted, Qt::AlignHCenter);
    }
    canvas.text({area.left(), area.top(), area.width(), line}, oneLine(grid.yTitle), canvas.small,
                canvas.palette.muted);
    canvas.text({cells.left(), area.bottom() - line, cells.width(), line}, oneLine(grid.xTitle), canvas.small,
                canvas.palette.muted, Qt::AlignHCenter);
}

void drawMap(Canvas& canvas, const QRectF& area, const GridSpec& grid)
{
    const double line = canvas.small.height();
    const QRectF cells = area.adjusted(rowLabelWidth(canvas, area.width(), grid), line * 1.5 + 1, -canvas.px(4),
                                       -2 * line - canvas.px(4));
    if (cells.height() < line)
        return;
    drawMapLabels(canvas, area, cells, grid);
    CellPainter painter(canvas, true);
    for (size_t row = 0; row < grid.rows.size(); ++row) {
        const std::vector<GridCell>& inRow = grid.rows[row].cells;
        for (size_t column = 0; column < std::min(inRow.size(), grid.columns.size()); ++column) {
            const QRectF box = cellBox(cells, grid, grid.rows.size(), row, column);
            const GridCell& cell = inRow[column];
            painter.draw(box, cell);
            canvas.layout.targets.push_back({box, row, column, [&cell] { return cell.tip; }});
        }
    }
}

} // namespace

double contentHeight(const ChartMetrics& metrics, double width, const GridSpec& grid)
{
    const double legend = wordsFit(metrics, width, grid) ? 0 : legendHeight(metrics, width, gridLegend(grid));
    if (grid.contiguous)
        return std::clamp(width * 0.5, metrics.px(200), metrics.px(380)) + legend;
    const MatrixHeader header(metrics, width - rowLabelWidth(metrics, width, grid) - scrollBarRoom(metrics, grid),
                              metrics.px(200), grid);
    const double rows = (metrics.body.height() + metrics.px(7)) * static_cast<double>(grid.rows.size());
    return header.height + std::max(rows, header.turned ? header.height : 0) + legend;
}

void drawContent(Canvas& canvas, QRectF area, const GridSpec& grid)
{
    const bool worded = wordsFit(canvas, area.width(), grid);
    if (!worded)
        drawLegend(canvas, area, gridLegend(grid));
    if (grid.contiguous)
        drawMap(canvas, area, grid);
    else
        drawMatrix(canvas, area, grid, worded);
}

} // namespace ridgepoint
