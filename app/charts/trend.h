#pragma once

#include <QPolygonF>

#include <cmath>

// Points are shares of the axes.
namespace ridgepoint {

inline bool isGap(const QPointF& point)
{
    return std::isnan(point.y());
}

/// A smooth line through a sawtooth, with the same gaps. A straight line stays as it is.
QPolygonF trendOf(const QPolygonF& points);

} // namespace ridgepoint
