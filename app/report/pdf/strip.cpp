#include "report/pdf/strip.h"

#include <QPainter>

namespace ridgepoint {

TextBlock::TextBlock(const QString& text, const TextLook& look, double width, int maxLines)
    : m_look(look), m_width(width), m_lines(look.measuredFont().wrapped(text, width, maxLines))
{
}

void TextBlock::paint(QPainter& painter, const QPointF& topLeft, Qt::Alignment alignment) const
{
    const MeasuredFont measured = m_look.measuredFont();
    painter.setFont(measured.font());
    painter.setPen(m_look.color);
    double baseline = topLeft.y() + (m_look.lineHeight() - measured.height()) / 2 + measured.baseline();
    for (const QString& line : m_lines) {
        const double indent = alignment.testFlag(Qt::AlignRight) ? m_width - measured.exactWidth(line) : 0;
        painter.drawText(QPointF(topLeft.x() + indent, baseline), line);
        baseline += m_look.lineHeight();
    }
}

void paintRule(QPainter& painter, double left, double right, double y, const QColor& color, double thickness)
{
    painter.setPen(QPen(color, thickness, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(QPointF(left, y), QPointF(right, y));
}

} // namespace ridgepoint
