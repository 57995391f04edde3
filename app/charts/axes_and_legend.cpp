#include "charts/axes_and_legend.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ridgepoint {
namespace {

constexpr double legendGap = 6;

double legendRowHeight(const ChartMetrics& metrics)
{
    return metrics.small.height() + metrics.px(2);
}

/// A box for each item, flowing from the origin.
std::vector<QRectF> flowLegend(const ChartMetrics& metrics, double width, const std::vector<LegendItem>& items)
{
    std::vector<QRectF> boxes;
    QPointF next;
    for (const LegendItem& item : items) {
        const double wanted = std::min(width, metrics.px(item.keyWidth + 4) + metrics.small.width(item.label));
        if (next.x() > 0 && next.x() + wanted > width)
            next = {0, next.y() + legendRowHeight(metrics)};
        boxes.emplace_back(next, QSizeF(wanted, legendRowHeight(metrics)));
        next.rx() += wanted + metrics.px(10);
    }
    return boxes;
}

QRectF centeredWithin(double center, double top, const QSizeF& size, const QRectF& bounds)
{
    const double width = std::min(size.width(), bounds.width());
    return {std::max(bounds.left(), std::min(center - width / 2, bounds.right() - width)), top, width, size.height()};
}

} // namespace

double legendHeight(const ChartMetrics& metrics, double width, const std::vector<LegendItem>& items)
{
    return items.empty() ? 0 : flowLegend(metrics, width, items).back().bottom() + metrics.px(legendGap);
}

void drawLegend(Canvas& canvas, QRectF& area, const std::vector<LegendItem>& items)
{
    if (items.empty())
        return;
    std::vector<QRectF> boxes = flowLegend(canvas, area.width(), items);
    const double room = std::max(legendRowHeight(canvas), area.height() - std::min(canvas.px(90), area.height() * 0.6));
    const bool cut = boxes.back().bottom() > room;
    const double moreWidth = canvas.small.width("+99 more") + canvas.px(6);
    std::erase_if(boxes, [room](const QRectF& box) { return box.bottom() > room; });
    const double top = area.bottom() - boxes.back().bottom();
    if (cut) {
        while (boxes.back().left() > 0 && boxes.back().right() > area.width() - moreWidth)
            boxes.pop_back();
        boxes.back().setRight(std::min(boxes.back().right(), area.width() - moreWidth));
        canvas.text({area.right() - moreWidth, top + boxes.back().top(), moreWidth, boxes.back().height()},
                    QString("+%1 more").arg(items.size() - boxes.size()), canvas.small, canvas.palette.muted,
                    Qt::AlignRight);
    }
    for (size_t index = 0; index < boxes.size(); ++index) {
        const LegendItem& item = items[index];
        const QRectF box = boxes[index].translated(area.left(), top);
        item.drawKey(canvas, {box.left(), box.center().y() - canvas.px(5.5), canvas.px(item.keyWidth), canvas.px(11)});
        canvas.text(box.adjusted(canvas.px(item.keyWidth + 4), 0, 0, 0), item.label, canvas.small, canvas.palette.text);
    }
    area.setBottom(top - canvas.px(legendGap));
}

double horizontalAxisHeight(const ChartMetrics& metrics, const Axis& axis)
{
    return metrics.px(5) + metrics.small.height() * (axis.title.empty() ? 1 : 2);
}

void drawHorizontalAxis(Canvas& canvas, const QRectF& plot, const QRectF& bounds, const Axis& axis,
                        const AxisScale& scale)
{
    const QPen pen(canvas.palette.muted, 0.8);
    const double top = plot.bottom() + canvas.px(4);
    canvas.line(plot.bottomLeft(), plot.bottomRight(), pen);
    double free = bounds.left();
    for (const double tick : scale.ticks()) {
        const double x = plot.left() + scale.share(tick) * plot.width();
        canvas.line({x, plot.bottom()}, {x, plot.bottom() + canvas.px(3)}, pen);
        const QString label = oneLine(scale.label(tick));
        const QRectF box = centeredWithin(x, top, {canvas.small.width(label), canvas.small.height()}, bounds);
        if (box.left() < free)
            continue;
        canvas.text(box, label, canvas.small, canvas.palette.muted);
        free = box.right() + canvas.px(5);
    }
    const QString title = oneLine(axis.title);
    canvas.text(centeredWithin(plot.center().x(), top + canvas.small.height() + canvas.px(1),
                               {canvas.small.width(title), canvas.small.height()}, bounds),
                title, canvas.small, canvas.palette.muted);
}

double verticalsHeight(const ChartMetrics& metrics, const std::vector<PlotPoint>& verticals)
{
    const auto labeled = std::ranges::count_if(verticals, [](const PlotPoint& at) { return !at.label.empty(); });
    return metrics.small.height() * static_cast<double>(std::min<std::ptrdiff_t>(labeled, 2));
}

void drawVerticals(Canvas& canvas, const QRectF& plot, const QRectF& bounds, const std::vector<PlotPoint>& verticals,
                   const Axis& axis, const AxisScale& scale)
{
    const double lineHeight = canvas.small.height();
    const auto rows = static_cast<int>(std::lround(verticalsHeight(canvas, verticals) / lineHeight));
    std::vector<QRectF> taken;
    for (const PlotPoint& vertical : verticals) {
        if (!canShow(axis, vertical.x))
            continue;
        const double x = plot.left() + scale.share(vertical.x) * plot.width();
        canvas.line({x, plot.top()}, {x, plot.bottom()}, QPen(canvas.palette.muted, canvas.px(1), Qt::DashLine));
        const QString label = oneLine(vertical.label);
        for (int row = 1; row <= rows; ++row) {
            const QRectF box =
                centeredWithin(x, plot.top() - row * lineHeight, {canvas.small.width(label), lineHeight}, bounds);
            if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
                continue;
            canvas.text(box, label, canvas.small, canvas.palette.text);
            taken.push_back(box.adjusted(-canvas.px(6), 0.5, canvas.px(6), -0.5));
            break;
        }
    }
}

double dotsWidth(const ChartMetrics& metrics, size_t count)
{
    return count == 0 ? 0 : metrics.px(10 * static_cast<double>(count) + 3);
}

void drawDots(Canvas& canvas, const QRectF& box, const std::vector<Color>& colors)
{
    double x = box.left() + canvas.px(4);
    for (const Color color : colors) {
        drawMarker(canvas, {x, box.center().y()}, canvas.px(4), 0, canvas.palette.color(color));
        x += canvas.px(10);
    }
}

void drawMarker(Canvas& canvas, const QPointF& center, double radius, size_t shape, const QColor& color)
{
    struct Outline {
        int corners;
        double turn;
        double size;
    };
    static const std::vector<Outline> outlines{{0, 0, 1},   {4, 0.125, 1.25}, {3, 0.75, 1.35},
                                               {4, 0, 1.3}, {3, 0.25, 1.35},  {5, 0.75, 1.15}};
    const Outline& outline = outlines[shape % outlines.size()];
    const bool hollow = shape / outlines.size() % 2 == 1;
    canvas.painter.setPen(hollow ? QPen(color, canvas.px(1.3)) : QPen(Qt::NoPen));
    canvas.painter.setBrush(hollow ? canvas.palette.surface : color);
    if (outline.corners == 0) {
        canvas.painter.drawEllipse(center, radius, radius);
        return;
    }
    QPolygonF polygon;
    for (int corner = 0; corner < outline.corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (outline.turn + static_cast<double>(corner) / outline.corners);
        polygon << center + QPointF(std::cos(angle), std::sin(angle)) * radius * outline.size;
    }
    canvas.painter.drawConvexPolygon(polygon);
}

} // namespace ridgepoint
