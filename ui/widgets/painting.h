#pragma once

#include <QColor>
#include <QPointF>
#include <QRectF>

class QPainter;

// The few shapes that the window is drawn from. Each leaves the painter as it found it.
namespace ridgepoint {

/// An invalid color leaves out the fill or the outline.
void paintRounded(QPainter& painter, const QRectF& rect, double radius, const QColor& fill, const QColor& outline = {},
                  double outlineWidth = 1);
void paintChevron(QPainter& painter, const QPointF& center, Qt::ArrowType direction, const QColor& color);
void paintCross(QPainter& painter, const QPointF& center, const QColor& color);
void paintTickBox(QPainter& painter, const QRectF& rect, bool ticked);
QColor withAlpha(QColor color, double alpha);

} // namespace ridgepoint
