#include "charts/trend.h"

#include <algorithm>

namespace ridgepoint {

QPolygonF trendOf(const QPolygonF& points)
{
    constexpr double reach = 0.08;
    double lowest = HUGE_VAL;
    for (const QPointF& point : points)
        lowest = isGap(point) ? lowest : std::min(lowest, point.y());
    QPolygonF trend = points;
    // Local linear regression, which unlike a moving average does not flatten the ends.
    for (QPointF& smoothed : trend) {
        if (isGap(smoothed))
            continue;
        double weights = 0, x = 0, y = 0, xx = 0, xy = 0;
        for (const QPointF& point : points) {
            const double away = (point.x() - smoothed.x()) / reach;
            if (isGap(point) || std::abs(away) > 3)
                continue;
            const double weight = std::exp(-away * away / 2);
            weights += weight;
            x += weight * away;
            y += weight * point.y();
            xx += weight * away * away;
            xy += weight * away * point.y();
        }
        if (const double spread = weights * xx - x * x; spread > 1e-9)
            smoothed.setY(std::max(lowest, (xx * y - x * xy) / spread));
    }
    return trend;
}

} // namespace ridgepoint
