#pragma once

#include "charts/palette.h"
#include "charts/text_metrics.h"

#include <functional>
#include <memory>

class QPainter;

// What pages and slides are painted from. Lengths are in pixels of 1/96 inch.
namespace ridgepoint {

/// A strip across the page that is never split: a line of text, a row of a table, a chart.
struct Strip {
    double height = 0;
    std::function<void(QPainter&)> paint; ///< From the strip's own top left corner. Owns what it paints.
    double spaceBefore = 0;               ///< Dropped at the top of a page.
    bool keepWithNext = false;
    std::shared_ptr<const Strip> repeatedHeader; ///< Goes above it when it starts a page.
    QString section;                             ///< Set on a section's heading.
    bool startsPage = false;                     ///< Unless that would leave the last one nearly empty.
    /// A plot gives up this much height, at most, to stay on a page; `lowered` makes it again at a new height.
    double give = 0;
    std::function<Strip(double height)> lowered;
};

struct TextLook {
    double size = 12;
    QFont::Weight weight = QFont::Normal;
    QColor color = printPalette().text;

    MeasuredFont measuredFont() const { return MeasuredFont(size, weight); }
    double lineHeight() const { return size * (size > 16 ? 1.22 : 1.38); }
};

/// Wrapped text, measured once.
class TextBlock {
public:
    TextBlock(const QString& text, const TextLook& look, double width, int maxLines = 100000);

    const QStringList& lines() const { return m_lines; }
    double height() const { return m_look.lineHeight() * static_cast<double>(m_lines.size()); }
    void paint(QPainter& painter, const QPointF& topLeft, Qt::Alignment alignment = Qt::AlignLeft) const;

private:
    TextLook m_look;
    double m_width;
    QStringList m_lines;
};

void paintRule(QPainter& painter, double left, double right, double y, const QColor& color, double thickness = 0.6);

} // namespace ridgepoint
