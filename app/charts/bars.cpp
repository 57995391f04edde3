#include "charts/bars.h"

#include "charts/axes_and_legend.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

/// Where a bar's label and value go: beside it, or above it when that would leave the bar too little room.
struct BarColumns {
    BarColumns(const ChartMetrics& metrics, double width, const BarSpec& spec)
    {
        for (const Bar& bar : spec.bars) {
            const MeasuredFont& measured = bar.highlighted ? metrics.strong : metrics.body;
            label = std::max(label, dotsWidth(metrics, bar.marks.size()) + measured.width(oneLine(bar.label)));
            note = bar.note.empty() ? note : metrics.small.height() + metrics.px(1);
            value = std::max(value, measured.width(oneLine(bar.value)));
        }
        above = label + value > width * 0.58 || note > 0;
        leastRow = metrics.body.height() + metrics.px(!above ? 3 : spec.eachToCapacity ? 9 : 12);
        easyRow = metrics.body.height() + metrics.px(above ? 22 : 13) + note;
    }

    double label = 0;
    double value = 0;
    double note = 0; ///< Its height.
    bool above = false;
    double leastRow = 0;
    double easyRow = 0;
};

std::vector<LegendItem> barLegend(const BarSpec& spec)
{
    std::vector<LegendItem> items;
    items.reserve(spec.legend.size());
    for (const LegendEntry& entry : spec.legend)
        items.push_back({oneLine(entry.label), [&entry](Canvas& canvas, const QRectF& box) {
                             canvas.fill(box, canvas.palette.color(entry.color), canvas.px(2));
                         }});
    return items;
}

Extent barExtent(const BarSpec& spec, const Axis& axis)
{
    Extent extent;
    for (const Bar& bar : spec.bars) {
        for (const BarSegment& segment : bar.segments) {
            extent.add(segment.from, axis);
            extent.add(segment.to, axis);
        }
        if (bar.capacity)
            extent.add(*bar.capacity, axis);
        if (bar.range) {
            extent.add(bar.range->first, axis);
            extent.add(bar.range->second, axis);
        }
    }
    for (const PlotPoint& vertical : spec.verticals)
        extent.add(vertical.x, axis);
    return extent;
}

void drawBarWords(Canvas& canvas, const QRectF& row, const Bar& bar, const BarColumns& columns)
{
    const MeasuredFont& measured = bar.highlighted ? canvas.strong : canvas.body;
    const QString value = oneLine(bar.value);
    QRectF label = row;
    QRectF figure = row;
    if (columns.above) {
        label.setHeight(measured.height());
        figure = label;
        figure.setLeft(row.right() - std::min(measured.width(value), row.width() * 0.5));
        label.setRight(figure.left() - canvas.px(8));
    } else {
        label.setWidth(columns.label);
        figure.setLeft(row.right() - columns.value);
    }
    drawDots(canvas, label, bar.marks);
    label.setLeft(label.left() + dotsWidth(canvas, bar.marks.size()));
    canvas.text(label, oneLine(bar.label), measured, canvas.palette.text);
    canvas.text(figure, value, measured, bar.highlighted ? canvas.palette.text : canvas.palette.muted, Qt::AlignRight);
}

void drawBarRange(Canvas& canvas, const QRectF& span)
{
    const double middle = span.center().y();
    const double cap = std::min(span.height() * 0.3, canvas.px(4));
    // A pale line under the dark one keeps it visible over any segment.
    for (const QPen& pen : {QPen(canvas.palette.surface, canvas.px(2.4)), QPen(canvas.palette.text, canvas.px(1.1))}) {
        canvas.line({span.left(), middle}, {span.right(), middle}, pen);
        for (const double x : {span.left(), span.right()})
            canvas.line({x, middle - cap}, {x, middle + cap}, pen);
    }
}

void drawBar(Canvas& canvas, const QRectF& track, const Bar& bar, size_t row, const AxisScale& scale)
{
    const auto span = [&](double from, double to) {
        const auto position = [&](double value) {
            const double share = scale.share(value);
            return track.left() + (std::isnan(share) ? 0 : std::clamp(share, 0.0, 1.0)) * track.width();
        };
        return QRectF(QPointF(position(from), track.top()), QPointF(position(to), track.bottom())).normalized();
    };
    if (bar.capacity)
        canvas.fill(span(0, *bar.capacity), canvas.palette.track);
    const QRectF range = bar.range ? span(bar.range->first, bar.range->second) : QRectF();
    for (size_t item = 0; item < bar.segments.size(); ++item) {
        const BarSegment& segment = bar.segments[item];
        const QRectF box = span(segment.from, segment.to);
        if (box.width() <= 0)
            continue;
        const QColor color = canvas.palette.color(segment.color);
        const bool parted = item + 1 < bar.segments.size() && box.width() > 3;
        canvas.fill(box.adjusted(0, 0, parted ? -0.8 : 0, 0), color);
        const QString label = oneLine(segment.label);
        const QRectF clear = range.intersects(box) ? QRectF(box.topLeft(), range.bottomLeft()) : box;
        if (box.height() >= canvas.small.height() - 1 && canvas.small.width(label) + canvas.px(6) <= clear.width())
            canvas.text(clear, label, canvas.small, Palette::textOn(color), Qt::AlignHCenter);
        if (!segment.tip.empty())
            canvas.layout.targets.push_back({box, row, item, [&segment] { return segment.tip; }});
    }
    if (bar.capacity) {
        canvas.painter.setPen(QPen(canvas.palette.muted, canvas.px(1), Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
        canvas.painter.setBrush(Qt::NoBrush);
        canvas.painter.drawRect(span(0, *bar.capacity));
    }
    if (range.width() > 1)
        drawBarRange(canvas, range);
}

double barMargins(const ChartMetrics& metrics, const BarSpec& spec)
{
    return verticalsHeight(metrics, spec.verticals) + (spec.axis ? horizontalAxisHeight(metrics, *spec.axis) : 0);
}

} // namespace

double contentHeight(const ChartMetrics& metrics, double width, const BarSpec& bars)
{
    return BarColumns(metrics, width, bars).easyRow * static_cast<double>(bars.bars.size()) +
           barMargins(metrics, bars) + legendHeight(metrics, width, barLegend(bars));
}

void drawContent(Canvas& canvas, QRectF area, const BarSpec& bars)
{
    const BarColumns columns(canvas, area.width(), bars);
    drawLegend(canvas, area, barLegend(bars));
    QRectF rows(area.left(), area.top() + verticalsHeight(canvas, bars.verticals), area.width(),
                area.height() - barMargins(canvas, bars));
    if (rows.height() < columns.leastRow)
        return;
    canvas.showRows(bars.bars.size(), columns.leastRow, rows);
    const double rowHeight = rows.height() / static_cast<double>(canvas.layout.visibleRows);

    const auto gapAfter = [&](double width) { return width > 0 ? width + canvas.px(9) : 1; };
    const QRectF plot = columns.above ? rows.adjusted(1, 0, -1, 0)
                                      : rows.adjusted(gapAfter(columns.label), 0, -gapAfter(columns.value), 0);
    const Axis axis = bars.axis.value_or(Axis());
    const AxisScale scale(axis, barExtent(bars, axis), std::min(8, static_cast<int>(plot.width() / canvas.px(56))),
                          AxisScale::Ends::Tight);
    if (bars.axis)
        drawHorizontalAxis(canvas, plot, area, axis, scale);

    const double words = columns.above ? canvas.body.height() + canvas.px(1) : 0;
    const double note = rowHeight >= columns.leastRow + columns.note + canvas.px(4) ? columns.note : 0;
    const double thickness =
        std::min((rowHeight - words - note) * (note > 0 ? 0.55 : 0.68), canvas.px(note > 0 ? 20 : 26));
    for (size_t shown = 0; shown < canvas.layout.visibleRows; ++shown) {
        const size_t index = canvas.layout.firstRow + shown;
        const Bar& bar = bars.bars[index];
        const QRectF row(rows.left(), rows.top() + rowHeight * shown, rows.width(), rowHeight);
        const double padding = (rowHeight - words - thickness - note) / 2;
        drawBarWords(canvas, columns.above ? row.translated(0, padding) : row, bar, columns);
        drawBar(canvas, {plot.left(), row.top() + padding + words, plot.width(), thickness}, bar, index,
                bars.eachToCapacity && bar.capacity ? AxisScale(axis, {0, *bar.capacity}, 2, AxisScale::Ends::Tight)
                                                    : scale);
        if (note > 0) {
            canvas.text({row.left(), row.bottom() - padding - note + canvas.px(1), row.width(), note},
                        oneLine(bar.note), canvas.small, canvas.palette.muted);
        }
        canvas.layout.targets.push_back({row, index, 0, [&bar] {
                                             return bar.label + (bar.value.empty() ? "" : "\n") + bar.value +
                                                    (bar.note.empty() ? "" : "\n") + bar.note;
                                         }});
    }
    drawVerticals(canvas, plot, area, bars.verticals, axis, scale);
}

} // namespace ridgepoint
