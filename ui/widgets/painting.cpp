#include "ui/widgets/painting.h"

#include "ui/theme.h"

#include <QPainter>

namespace ridgepoint {

namespace {

void paintStroke(QPainter& painter, const QPolygonF& points, const QColor& color, double width = 1.5)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points);
    painter.restore();
}

} // namespace

void paintRounded(QPainter& painter, const QRectF& rect, double radius, const QColor& fill, const QColor& outline,
                  double outlineWidth)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill.isValid() ? QBrush(fill) : Qt::NoBrush);
    painter.setPen(outline.isValid() ? QPen(outline, outlineWidth) : Qt::NoPen);
    const double inset = outline.isValid() ? outlineWidth / 2 : 0;
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.restore();
}

void paintChevron(QPainter& painter, const QPointF& center, Qt::ArrowType direction, const QColor& color)
{
    const bool vertical = direction == Qt::UpArrow || direction == Qt::DownArrow;
    const double sign = direction == Qt::DownArrow || direction == Qt::RightArrow ? 1 : -1;
    const QPointF along = vertical ? QPointF(0, 1.75 * sign) : QPointF(1.75 * sign, 0);
    const QPointF across = vertical ? QPointF(3.5, 0) : QPointF(0, 3.5);
    paintStroke(painter, QPolygonF({center - along - across, center + along, center - along + across}), color);
}

void paintCross(QPainter& painter, const QPointF& center, const QColor& color)
{
    for (const QPointF arm : {QPointF(3, 3), QPointF(3, -3)})
        paintStroke(painter, QPolygonF({center - arm, center + arm}), color, 1.3);
}

void paintTickBox(QPainter& painter, const QRectF& rect, bool ticked)
{
    const Palette& colors = themeColors();
    if (!ticked) {
        paintRounded(painter, rect, 3.5, colors.surface, withAlpha(colors.muted, 0.7));
        return;
    }
    paintRounded(painter, rect, 3.5, colors.accent);
    const auto at = [&](double x, double y) { return rect.topLeft() + QPointF(x * rect.width(), y * rect.height()); };
    paintStroke(painter, QPolygonF({at(0.27, 0.52), at(0.44, 0.69), at(0.74, 0.33)}), colors.onAccent, 1.8);
}

QColor withAlpha(QColor color, double alpha)
{
    color.setAlphaF(static_cast<float>(alpha));
    return color;
}

} // namespace ridgepoint
