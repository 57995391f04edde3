#pragma once

#include "charts/canvas.h"
#include "charts/scale.h"

// What plots, bars and grids share: legends, the horizontal axis, labeled verticals and markers.
namespace ridgepoint {

struct LegendItem {
    QString label;
    std::function<void(Canvas&, const QRectF&)> drawKey;
    double keyWidth = 11;
};

double legendHeight(const ChartMetrics& metrics, double width, const std::vector<LegendItem>& items);
/// At the foot of the area, from which its height is taken.
void drawLegend(Canvas& canvas, QRectF& area, const std::vector<LegendItem>& items);

double horizontalAxisHeight(const ChartMetrics& metrics, const Axis& axis);
/// Under the plot, and within the bounds.
void drawHorizontalAxis(Canvas& canvas, const QRectF& plot, const QRectF& bounds, const Axis& axis,
                        const AxisScale& scale);

/// The room that their labels take above the plot.
double verticalsHeight(const ChartMetrics& metrics, const std::vector<PlotPoint>& verticals);
void drawVerticals(Canvas& canvas, const QRectF& plot, const QRectF& bounds, const std::vector<PlotPoint>& verticals,
                   const Axis& axis, const AxisScale& scale);

/// Dots in the colors of options, in a row from the left of the box. The width includes a gap after them.
double dotsWidth(const ChartMetrics& metrics, size_t count);
void drawDots(Canvas& canvas, const QRectF& box, const std::vector<Color>& colors);

/// Shapes tell series apart without color.
void drawMarker(Canvas& canvas, const QPointF& center, double radius, size_t shape, const QColor& color);

} // namespace ridgepoint
