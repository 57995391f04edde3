#pragma once

class QFont;
class QPainter;
class QRect;
class QString;

// Single lines of text for tables. Shaping letters is the largest cost of a repaint, and most cells read the same from
// one keystroke to the next, so shaped lines are remembered.
namespace ridgepoint {

int widthOfLine(const QString& text, const QFont& font);
/// In the painter's font and pen, centered vertically, with an ellipsis where the room is short.
void paintLine(QPainter& painter, const QRect& room, int alignment, const QString& text);

} // namespace ridgepoint
