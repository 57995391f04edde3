#include "charts/canvas.h"

#include <QPainter>

#include <algorithm>

namespace ridgepoint {

ChartMetrics::ChartMetrics(const ChartStyle& style)
    : scale(style.fontScale), body(12 * scale, QFont::Normal, Shaping::WhereNeeded),
      strong(12 * scale, QFont::Bold, Shaping::WhereNeeded), small(11 * scale, QFont::Normal, Shaping::WhereNeeded),
      title(14 * scale, QFont::Bold, Shaping::WhereNeeded)
{
}

Canvas::Canvas(QPainter& painter, const ChartStyle& style, CurveLayer& curves, size_t firstRow)
    : ChartMetrics(style), painter(painter), palette(style.palette), curves(curves), layout{.firstRow = firstRow}
{
}

void Canvas::text(const QRectF& box, const QString& text, const MeasuredFont& measured, const QColor& color,
                  Qt::Alignment alignment)
{
    QString shown = text;
    double width = measured.width(shown);
    if (width > box.width() + 1) {
        shown = measured.elided(text, box.width());
        width = measured.width(shown);
    }
    if (shown.isEmpty())
        return;
    double left = box.left();
    if (alignment.testFlag(Qt::AlignRight))
        left = box.right() - width;
    else if (alignment.testFlag(Qt::AlignHCenter))
        left = box.center().x() - width / 2;
    const double top = box.center().y() - measured.height() / 2;
    painter.setFont(measured.font(shown));
    painter.setPen(color);
    painter.drawText(QPointF(left, top + measured.baseline()), shown);
    layout.labels.emplace_back(QRectF(left, top, width, measured.height()), shown);
}

void Canvas::lines(const QRectF& box, const QStringList& lines, const MeasuredFont& measured, const QColor& color,
                   Qt::Alignment alignment)
{
    double top = box.center().y() - measured.height() * lines.size() / 2;
    for (const QString& line : lines) {
        text({box.left(), top, box.width(), measured.height()}, line, measured, color, alignment);
        top += measured.height();
    }
}

void Canvas::fill(const QRectF& box, const QColor& color, double radius)
{
    if (radius <= 0) {
        painter.fillRect(box, color);
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(box, radius, radius);
}

void Canvas::line(const QPointF& from, const QPointF& to, const QPen& pen)
{
    // A see-through line of no length would leave an empty path in a PDF, which readers complain of.
    if (from == to)
        return;
    painter.setPen(pen);
    painter.drawLine(from, to);
}

void Canvas::showRows(size_t rows, double rowHeight, QRectF& area)
{
    layout.rows = rows;
    layout.visibleRows = std::min(rows, static_cast<size_t>(std::max(1.0, area.height() / rowHeight + 0.01)));
    layout.firstRow = std::min(layout.firstRow, rows - layout.visibleRows);
    if (layout.visibleRows == rows)
        return;
    const QRectF track(area.right() - px(5), area.top(), px(5), area.height());
    const double perRow = track.height() / static_cast<double>(rows);
    fill(track, palette.track, px(2.5));
    fill({track.left(), track.top() + perRow * layout.firstRow, track.width(), perRow * layout.visibleRows},
         palette.muted, px(2.5));
    layout.scrollBar = track.adjusted(-px(4), 0, px(6), 0);
    area.setRight(track.left() - px(6));
}

} // namespace ridgepoint
