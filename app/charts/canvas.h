#pragma once

#include "charts/chart_export.h"
#include "charts/text_metrics.h"

#include <QPen>

#include <functional>

namespace ridgepoint {

class CurveLayer;

/// Something the pointer or the arrow keys can rest on.
struct ChartTarget {
    enum class Kind { Area, Point, Mark };
    QRectF area;
    size_t row = 0;
    size_t item = 0;
    std::function<std::string()> tip; ///< Refers to the spec, and is worded only when asked for.
    Kind kind = Kind::Area;
};

/// Where things went when a chart was painted.
struct ChartLayout {
    std::vector<ChartTarget> targets;
    std::vector<std::pair<QRectF, QString>> labels; ///< Upright text.
    QRectF plotArea;                                ///< Where the nearest point answers for the pointer.
    QRectF scrollBar;                               ///< Empty when all rows fit.
    size_t rows = 0;
    size_t visibleRows = 0;
    size_t firstRow = 0;
};

/// Sizes and fonts of a style.
struct ChartMetrics {
    explicit ChartMetrics(const ChartStyle& style);
    double px(double pixels) const { return pixels * scale; }

    double scale;
    MeasuredFont body, strong, small, title;
};

struct Canvas : ChartMetrics {
    Canvas(QPainter& painter, const ChartStyle& style, CurveLayer& curves, size_t firstRow);

    /// One line, centered in the box's height and cut to its width.
    void text(const QRectF& box, const QString& text, const MeasuredFont& measured, const QColor& color,
              Qt::Alignment alignment = Qt::AlignLeft);
    void lines(const QRectF& box, const QStringList& lines, const MeasuredFont& measured, const QColor& color,
               Qt::Alignment alignment = Qt::AlignLeft);
    void fill(const QRectF& box, const QColor& color, double radius = 0);
    void line(const QPointF& from, const QPointF& to, const QPen& pen);
    /// Settles which rows are shown. If not all, draws a scroll bar and takes its width from the area.
    void showRows(size_t rows, double rowHeight, QRectF& area);

    QPainter& painter;
    const Palette& palette;
    CurveLayer& curves;
    ChartLayout layout;
};

/// Paints the title, the caption and the content; rows start at firstRow if they do not all fit.
ChartLayout drawChart(QPainter& painter, const QRectF& rect, const ChartSpec& spec, const ChartStyle& style,
                      CurveLayer& curves, size_t firstRow = 0);

} // namespace ridgepoint
