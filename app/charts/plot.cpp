#include "charts/plot.h"

#include "charts/axes_and_legend.h"
#include "charts/curve_layer.h"
#include "charts/trend.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <functional>

namespace ridgepoint {
namespace {

constexpr double nameIndent = 16;
constexpr double stripHeight = 16;

bool isLine(const PlotSeries& series)
{
    return series.style != PlotSeries::Style::Points;
}

bool onPlot(const PlotSpec& plot, const PlotPoint& point)
{
    return canShow(plot.x, point.x) && canShow(plot.y, point.y);
}

bool hasRangeAt(const PlotSpec& plot, const PlotSeries& series, size_t index)
{
    return index < series.low.size() && index < series.high.size() && canShow(plot.y, series.low[index]) &&
           canShow(plot.y, series.high[index]);
}

QPen seriesPen(const Canvas& canvas, const PlotSeries& series, size_t index)
{
    QPen pen(canvas.palette.color(series.color), canvas.px(index == 0 ? 2.4 : 1.8), Qt::SolidLine, Qt::RoundCap,
             Qt::RoundJoin);
    if (series.style == PlotSeries::Style::DashedLine)
        pen.setDashPattern({2.5, 2.5});
    return pen;
}

/// On paper, and where two lines share a color, markers tell lines apart.
bool linesNeedMarkers(const Canvas& canvas, const PlotSpec& plot)
{
    std::vector<std::pair<QRgb, PlotSeries::Style>> looks;
    for (const PlotSeries& series : plot.series)
        if (isLine(series) && !series.name.empty())
            looks.emplace_back(canvas.palette.color(series.color).rgb(), series.style);
    std::ranges::sort(looks);
    return (canvas.palette.print && looks.size() > 1) || std::ranges::adjacent_find(looks) != looks.end();
}

std::vector<LegendItem> plotLegend(const PlotSpec& plot)
{
    std::vector<LegendItem> items;
    for (size_t index = 0; index < plot.series.size() && !plot.namedAtEnds; ++index) {
        const PlotSeries& series = plot.series[index];
        const auto drawKey = [&plot, &series, index](Canvas& canvas, const QRectF& box) {
            const double y = box.center().y();
            if (isLine(series))
                canvas.line({box.left() + canvas.px(1), y}, {box.right() - canvas.px(1), y},
                            seriesPen(canvas, series, index));
            if (!isLine(series) || linesNeedMarkers(canvas, plot))
                drawMarker(canvas, box.center(), canvas.px(3.5), index, canvas.palette.color(series.color));
        };
        if (!series.name.empty() && !series.points.empty())
            items.push_back({oneLine(series.name), drawKey, isLine(series) ? 20.0 : 11.0});
    }
    return items;
}

std::string pointTip(const PlotSpec& plot, const std::string& name, const PlotPoint& point)
{
    if (!point.tip.empty())
        return point.tip;
    const auto coordinate = [](const Axis& axis, double value) {
        return (axis.title.empty() ? "" : axis.title + ": ") + valueOnAxis(axis, value);
    };
    const std::string& heading = point.label.empty() ? name : point.label;
    return (heading.empty() ? "" : heading + "\n") + coordinate(plot.x, point.x) + "\n" + coordinate(plot.y, point.y);
}

std::pair<Extent, Extent> plotExtents(const PlotSpec& plot)
{
    Extent x;
    Extent y;
    for (const PlotSeries& series : plot.series)
        for (size_t index = 0; index < series.points.size(); ++index) {
            x.add(series.points[index].x, plot.x);
            y.add(series.points[index].y, plot.y);
            if (hasRangeAt(plot, series, index)) {
                y.add(series.low[index], plot.y);
                y.add(series.high[index], plot.y);
            }
        }
    for (const PlotPoint& mark : plot.marks) {
        x.add(mark.x, plot.x);
        y.add(mark.y, plot.y);
    }
    for (const PlotPoint& vertical : plot.verticals)
        x.add(vertical.x, plot.x);
    if (plot.y.ceiling && *plot.y.ceiling > y.least)
        y.greatest = std::min(y.greatest, *plot.y.ceiling);
    return {x, y};
}

/// Draws what lies within the axes.
class PlotInterior {
public:
    PlotInterior(Canvas& canvas, const PlotSpec& plot, const QRectF& area, const AxisScale& x, const AxisScale& y)
        : m_canvas(canvas), m_plot(plot), m_area(area), m_x(x), m_y(y)
    {
        for (const PlotSeries& series : plot.series) {
            QPolygonF& exact = m_exact.emplace_back();
            for (const PlotPoint& point : series.points)
                exact << (onPlot(plot, point) ? shares(point.x, point.y) : QPointF(NAN, NAN));
            m_lines.push_back(series.jagged ? trendOf(exact) : exact);
        }
    }

    void drawCurves()
    {
        std::vector<DrawnCurve> curves;
        std::vector<CurveBand> bands;
        // The first series matters most, so it goes on top.
        for (size_t row = m_plot.series.size(); row-- > 0;) {
            if (m_plot.series[row].jagged)
                drawTeeth(row);
            if (isLine(m_plot.series[row]))
                collectPieces(row, m_lines[row], curves, bands);
        }
        m_canvas.curves.paint(m_canvas.painter, m_area, curves, bands);
        for (const DrawnCurve& curve : curves) {
            if (curve.points.size() == 1)
                drawMarker(m_canvas, fromShares(curve.points[0]), m_canvas.px(2.5), 0, curve.pen.color());
            for (qsizetype index = 1; index < curve.points.size(); ++index)
                noteInk(fromShares(curve.points[index - 1]), fromShares(curve.points[index]));
        }
    }

    void drawPoints()
    {
        const bool markLines = linesNeedMarkers(m_canvas, m_plot);
        for (size_t row = 0; row < m_plot.series.size(); ++row) {
            const PlotSeries& series = m_plot.series[row];
            const size_t stride = std::max<size_t>(1, series.points.size() / 5);
            for (size_t item = 0; item < series.points.size(); ++item) {
                const PlotPoint& point = series.points[item];
                if (!isInView(point))
                    continue;
                addTarget(point, series.name, row, item, ChartTarget::Kind::Point);
                if (!isLine(series))
                    drawLonePoint(row, item);
                else if (m_plot.namedAtEnds && std::ranges::count(m_plot.verticals, point.x, &PlotPoint::x) > 0)
                    drawMarker(m_canvas, at(point.x, point.y), m_canvas.px(3.6), markLines ? row : 0,
                               m_canvas.palette.color(series.color));
                else if (const QPointF onLine = m_lines[row][static_cast<qsizetype>(item)];
                         markLines && (item + row) % stride == 0 && isInView(onLine))
                    drawMarker(m_canvas, fromShares(onLine), m_canvas.px(3.2), row,
                               m_canvas.palette.color(series.color));
            }
        }
        for (size_t item = 0; item < m_plot.marks.size(); ++item) {
            const PlotPoint& mark = m_plot.marks[item];
            if (!onPlot(m_plot, mark))
                continue;
            m_canvas.painter.setPen(QPen(m_canvas.palette.text, m_canvas.px(1.5)));
            m_canvas.painter.setBrush(Qt::NoBrush);
            m_canvas.painter.drawEllipse(at(mark.x, mark.y), m_canvas.px(6), m_canvas.px(6));
            m_taken.push_back(around(at(mark.x, mark.y), m_canvas.px(6)));
            addTarget(mark, mark.label, m_plot.series.size(), item, ChartTarget::Kind::Mark);
        }
    }

    void drawLabels()
    {
        for (const PlotPoint& mark : m_plot.marks)
            drawLabel(mark);
        for (const PlotSeries& series : m_plot.series)
            for (const PlotPoint& point : series.points)
                drawLabel(point);
    }

    /// In the margin at the right, each as near to its line's end as the others allow.
    void drawNames(const QRectF& margin)
    {
        std::vector<std::pair<double, size_t>> names;
        for (size_t row = 0; row < m_plot.series.size(); ++row) {
            const QPolygonF& points = m_lines[row];
            const auto last = std::find_if(points.rbegin(), points.rend(), std::not_fn(isGap));
            if (last == points.rend())
                continue;
            names.emplace_back(std::max(fromShares(*last).y(), m_area.top()), row);
            if (last != points.rbegin() && isInView(*last))
                drawStop(fromShares(*last), row);
        }
        std::ranges::sort(names);
        const double height = m_canvas.small.height();
        names.resize(std::min(names.size(), static_cast<size_t>(margin.height() / height)));
        double free = margin.top() + height / 2;
        for (auto& name : names)
            free = (name.first = std::max(name.first, free)) + height;
        free = margin.bottom() - height / 2;
        for (auto name = names.rbegin(); name != names.rend(); ++name)
            free = (name->first = std::min(name->first, free)) - height;
        const bool marked = linesNeedMarkers(m_canvas, m_plot);
        for (const auto& [middle, row] : names) {
            const PlotSeries& series = m_plot.series[row];
            const QRectF box(margin.left(), middle - height / 2, margin.width(), height);
            drawMarker(m_canvas, {box.left() + m_canvas.px(9), middle}, m_canvas.px(3.6), marked ? row : 0,
                       m_canvas.palette.color(series.color));
            m_canvas.text(box.adjusted(m_canvas.px(nameIndent), 0, 0, 0), oneLine(series.name), m_canvas.small,
                          m_canvas.palette.text);
        }
    }

private:
    static bool isInView(const QPointF& point) { return point.y() <= 1 + 1e-9; }
    bool isInView(const PlotPoint& point) const { return onPlot(m_plot, point) && isInView(shares(point.x, point.y)); }

    void drawTeeth(size_t row)
    {
        std::vector<DrawnCurve> pieces;
        std::vector<CurveBand> bands;
        collectPieces(row, m_exact[row], pieces, bands);
        QColor pale = m_canvas.palette.color(m_plot.series[row].color);
        pale.setAlphaF(0.3F);
        m_canvas.painter.setPen(QPen(pale, 1));
        for (DrawnCurve& piece : pieces) {
            for (QPointF& point : piece.points)
                point = fromShares(point);
            if (piece.points.size() > 1)
                m_canvas.painter.drawPolyline(piece.points);
        }
    }

    /// Where an option can no longer do the work.
    void drawStop(const QPointF& end, size_t row)
    {
        const QPen pen(m_canvas.palette.color(m_plot.series[row].color), m_canvas.px(1.8));
        const double arm = m_canvas.px(3.5);
        m_canvas.line(end + QPointF(-arm, -arm), end + QPointF(arm, arm), pen);
        m_canvas.line(end + QPointF(-arm, arm), end + QPointF(arm, -arm), pen);
    }

    static QRectF around(const QPointF& center, double radius)
    {
        return {center.x() - radius, center.y() - radius, 2 * radius, 2 * radius};
    }
    QPointF shares(double x, double y) const { return {m_x.share(x), m_y.share(y)}; }
    QPointF fromShares(const QPointF& point) const
    {
        return {m_area.left() + point.x() * m_area.width(), m_area.bottom() - point.y() * m_area.height()};
    }
    QPointF at(double x, double y) const { return fromShares(shares(x, y)); }

    /// Where the line between two points crosses the top of the plot.
    static QPointF atTheTop(const QPointF& from, const QPointF& to)
    {
        return from + (to - from) * (1 - from.y()) / (to.y() - from.y());
    }

    /// A point that cannot be shown ends one piece of the line, and the next starts another.
    void collectPieces(size_t row, const QPolygonF& line, std::vector<DrawnCurve>& curves,
                       std::vector<CurveBand>& bands) const
    {
        const PlotSeries& series = m_plot.series[row];
        QColor wash = m_canvas.palette.color(series.color);
        wash.setAlphaF(0.13F);
        bool inCurve = false;
        bool inBand = false;
        for (size_t item = 0; item < series.points.size(); ++item) {
            const auto place = static_cast<qsizetype>(item);
            const QPointF& point = line[place];
            const bool shown = isInView(point);
            const bool ranged = shown && hasRangeAt(m_plot, series, item);
            if (shown && !inCurve)
                curves.push_back({.pen = seriesPen(m_canvas, series, row)});
            if (item > 0 && shown != inCurve && !isGap(point) && !isGap(line[place - 1]))
                curves.back().points << atTheTop(line[place - 1], point);
            if (ranged && !inBand)
                bands.push_back({.color = wash});
            inCurve = shown;
            inBand = ranged;
            if (shown)
                curves.back().points << point;
            if (ranged) {
                bands.back().low << QPointF(point.x(), m_y.share(series.low[item]));
                bands.back().high << QPointF(point.x(), m_y.share(series.high[item]));
            }
        }
    }

    void noteInk(const QPointF& from, const QPointF& to)
    {
        const int steps = 1 + static_cast<int>(QLineF(from, to).length() / m_canvas.px(8));
        for (int step = 0; step < steps; ++step)
            m_ink.push_back(from + (to - from) * step / steps);
    }

    void addTarget(const PlotPoint& point, const std::string& name, size_t row, size_t item, ChartTarget::Kind kind)
    {
        m_canvas.layout.targets.push_back({around(at(point.x, point.y), m_canvas.px(6)), row, item,
                                           [&plot = m_plot, &name, &point] { return pointTip(plot, name, point); },
                                           kind});
    }

    void drawLonePoint(size_t row, size_t item)
    {
        const PlotSeries& series = m_plot.series[row];
        const PlotPoint& point = series.points[item];
        const bool crowded = series.points.size() > 40;
        QColor color = m_canvas.palette.color(series.color);
        color.setAlphaF(0.55F);
        if (hasRangeAt(m_plot, series, item))
            m_canvas.line(at(point.x, series.low[item]), at(point.x, series.high[item]), QPen(color, m_canvas.px(1.3)));
        color.setAlphaF(crowded ? 0.65F : 1);
        const double radius = m_canvas.px(crowded ? 2.6 : 4);
        drawMarker(m_canvas, at(point.x, point.y), radius, row, color);
        m_taken.push_back(around(at(point.x, point.y), radius));
    }

    /// On the side of the point where it covers no other label or point, and least of the lines.
    void drawLabel(const PlotPoint& point)
    {
        if (point.label.empty() || !onPlot(m_plot, point))
            return;
        const QString label = m_canvas.small.elided(oneLine(point.label), m_area.width() * 0.7);
        const double width = m_canvas.small.width(label);
        const double height = m_canvas.small.height();
        const double gap = m_canvas.px(7.5);
        std::optional<QRectF> best;
        std::ptrdiff_t leastCovered = 0;
        for (const QPointF& offset :
             {QPointF(gap, -height / 2), QPointF(-gap - width, -height / 2), QPointF(-width / 2, -gap - height),
              QPointF(-width / 2, gap), QPointF(0, gap), QPointF(-width, -gap - height), QPointF(0, -gap - height),
              QPointF(-width, gap), QPointF(gap / 2, gap + height / 2),
              QPointF(-gap / 2 - width, -gap - height * 1.5)}) {
            const QRectF box(at(point.x, point.y) + offset, QSizeF(width, height));
            if (!m_area.contains(box) ||
                std::ranges::any_of(m_taken, [&](const QRectF& other) { return other.intersects(box); }))
                continue;
            const auto covered = std::ranges::count_if(m_ink, [&](const QPointF& ink) { return box.contains(ink); });
            if (!best || covered < leastCovered) {
                best = box;
                leastCovered = covered;
            }
        }
        // Once a few are named, a label is not worth hiding the lines for.
        if (!best || (m_labels >= 2 && leastCovered > 3))
            return;
        ++m_labels;
        QColor halo = m_canvas.palette.surface;
        halo.setAlphaF(0.8F);
        m_canvas.fill(best->adjusted(-1, 0, 1, 0), halo, m_canvas.px(2));
        m_canvas.text(*best, label, m_canvas.small, m_canvas.palette.text);
        m_taken.push_back(best->adjusted(-m_canvas.px(3), 0, m_canvas.px(3), 0));
    }

    Canvas& m_canvas;
    const PlotSpec& m_plot;
    QRectF m_area;
    const AxisScale& m_x;
    const AxisScale& m_y;
    std::vector<QPolygonF> m_exact, m_lines; ///< Of each series, in shares of the axes: its points, and its line.
    std::vector<QRectF> m_taken;
    std::vector<QPointF> m_ink;
    int m_labels = 0;
};

/// Takes the width of its labels from the plot.
void drawVerticalAxis(Canvas& canvas, QRectF& plot, const AxisScale& scale)
{
    double width = 0;
    for (const double tick : scale.ticks())
        width = std::max(width, canvas.small.width(oneLine(scale.label(tick))));
    const double left = plot.left();
    const double height = canvas.small.height();
    plot.setLeft(left + width + canvas.px(6));
    double free = plot.bottom() + height;
    for (const double tick : scale.ticks()) {
        const double y = plot.bottom() - scale.share(tick) * plot.height();
        canvas.line({plot.left(), y}, {plot.right(), y}, QPen(canvas.palette.border, 0.7));
        const QRectF box(left, std::min(y - height / 2, plot.bottom() + canvas.px(4) - height), width, height);
        if (box.bottom() > free)
            continue;
        canvas.text(box, oneLine(scale.label(tick)), canvas.small, canvas.palette.muted, Qt::AlignRight);
        free = box.top();
    }
}

double namesWidth(const ChartMetrics& metrics, double width, const PlotSpec& plot)
{
    if (!plot.namedAtEnds)
        return metrics.px(8);
    double widest = 0;
    for (const PlotSeries& series : plot.series)
        widest = std::max(widest, metrics.small.width(oneLine(series.name)));
    return std::min(widest + metrics.px(nameIndent), width * 0.36);
}

void drawStrip(Canvas& canvas, const QRectF& band, double right, const PlotSpec& plot, const AxisScale& scale)
{
    canvas.fill(band, canvas.palette.track);
    const auto position = [&](double x) { return band.left() + std::clamp(scale.share(x), 0.0, 1.0) * band.width(); };
    for (size_t item = 0; item < plot.strip.size(); ++item) {
        const BarSegment& stretch = plot.strip[item];
        if (!canShow(plot.x, stretch.from) || !canShow(plot.x, stretch.to))
            continue;
        const QRectF box(QPointF(position(stretch.from), band.top()), QPointF(position(stretch.to), band.bottom()));
        const QColor color = canvas.palette.color(stretch.color);
        canvas.fill(box, color);
        if (const QString name = oneLine(stretch.label); canvas.small.width(name) + canvas.px(4) <= box.width())
            canvas.text(box, name, canvas.small, Palette::textOn(color), Qt::AlignHCenter);
        canvas.layout.targets.push_back({box, plot.series.size() + 1, item, [&stretch] { return stretch.tip; }});
    }
    canvas.text({QPointF(band.right() + canvas.px(5), band.top()), QPointF(right, band.bottom())},
                oneLine(plot.stripTitle), canvas.small, canvas.palette.muted);
}

/// The axis' title moves aside for the note. A note that is still too long loses its later parts.
void drawTitleAndNote(Canvas& canvas, const QRectF& area, const QRectF& inner, const PlotSpec& plot)
{
    const QString title = oneLine(plot.x.title), joint = " · ";
    const double titleWidth = std::min(area.width(), canvas.small.width(title)), gap = canvas.px(16);
    QString note = oneLine(plot.note);
    while (!note.isEmpty() && titleWidth + gap + canvas.small.width(note) > area.width())
        note.truncate(std::max<qsizetype>(0, note.lastIndexOf(joint)));
    const QRectF line(area.left(), area.bottom() - canvas.small.height(), area.width(), canvas.small.height());
    canvas.text(line, note, canvas.small, canvas.palette.muted, Qt::AlignRight);
    const double last = area.right() - titleWidth - (note.isEmpty() ? 0 : canvas.small.width(note) + gap);
    const double left = std::max(area.left(), std::min(inner.center().x() - titleWidth / 2, last));
    canvas.text({left, line.top(), titleWidth, line.height()}, title, canvas.small, canvas.palette.muted);
}

} // namespace

double contentHeight(const ChartMetrics& metrics, double width, const PlotSpec& plot)
{
    return std::clamp(width * 0.36, metrics.px(190), metrics.px(340)) +
           (plot.strip.empty() ? 0 : metrics.px(stripHeight)) + legendHeight(metrics, width, plotLegend(plot));
}

void drawContent(Canvas& canvas, QRectF area, const PlotSpec& plot)
{
    drawLegend(canvas, area, plotLegend(plot));
    const double lineHeight = canvas.small.height();
    // Its title shares the line of the verticals' labels in a plot that is short of height.
    const bool sharesLine = plot.namedAtEnds && !plot.verticals.empty();
    const QRectF titleBox(area.topLeft(),
                          QSizeF(std::min(area.width(), canvas.small.width(oneLine(plot.y.title))), lineHeight));
    canvas.text(titleBox, oneLine(plot.y.title), canvas.small, canvas.palette.muted);
    if (!plot.y.title.empty() && !sharesLine)
        area.setTop(area.top() + lineHeight);
    const double strip = plot.strip.empty() ? 0 : canvas.px(stripHeight + 5);
    QRectF inner = area.adjusted(
        0, std::max(lineHeight * 0.6, verticalsHeight(canvas, plot.verticals)) + (sharesLine ? canvas.px(7) : 0),
        -namesWidth(canvas, area.width(), plot), -horizontalAxisHeight(canvas, plot.x) - strip);
    if (inner.height() < canvas.px(12) || inner.width() < canvas.px(80))
        return;

    const auto [xExtent, yExtent] = plotExtents(plot);
    const AxisScale y(plot.y, yExtent, std::min(7, static_cast<int>(inner.height() / canvas.px(20))),
                      AxisScale::Ends::Rounded);
    drawVerticalAxis(canvas, inner, y);
    const AxisScale x(plot.x, xExtent, std::min(10, static_cast<int>(inner.width() / canvas.px(52))),
                      std::ranges::all_of(plot.series, isLine) ? AxisScale::Ends::Tight : AxisScale::Ends::Rounded);
    drawHorizontalAxis(canvas, inner.adjusted(0, 0, 0, strip), area, {}, x);
    const double firstFree = sharesLine ? std::max(inner.left(), titleBox.right() + canvas.px(8)) : inner.left();
    drawVerticals(canvas, inner.adjusted(0, sharesLine ? -canvas.px(7) : 0, 0, strip > 0 ? canvas.px(5) : 0),
                  QRectF(QPointF(firstFree, inner.top()), area.bottomRight()), plot.verticals, plot.x, x);
    if (strip > 0)
        drawStrip(canvas, {inner.left(), inner.bottom() + canvas.px(5), inner.width(), canvas.px(stripHeight)},
                  area.right(), plot, x);
    drawTitleAndNote(canvas, area, inner, plot);

    PlotInterior interior(canvas, plot, inner, x, y);
    interior.drawCurves();
    interior.drawPoints();
    interior.drawLabels();
    if (plot.namedAtEnds)
        interior.drawNames(
            {QPointF(inner.right(), inner.top() - canvas.px(5)), QPointF(area.right(), inner.bottom() + canvas.px(5))});
    canvas.layout.plotArea = inner;
}

} // namespace ridgepoint
