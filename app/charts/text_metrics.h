#pragma once

#include <QFontMetricsF>
#include <QStringList>

#include <string>

namespace ridgepoint {

/// The font without kerning and ligatures, which take nineteen parts in twenty of measuring a line; but as it is for
/// large letters, and for text whose letters join, combine or run from the right.
QFont quickFont(QFont font, const QString& text);

enum class Shaping { Always, WhereNeeded };

/// A font that measures and shortens text.
class MeasuredFont {
public:
    explicit MeasuredFont(double pixelSize, QFont::Weight weight = QFont::Normal, Shaping shaping = Shaping::Always);

    const QFont& font(const QString& text = {}) const;
    double height() const { return m_height; }
    /// Rounded up.
    double width(const QString& text) const;
    double exactWidth(const QString& text) const;
    /// From the top of a line.
    double baseline() const;
    QString elided(const QString& text, double width) const;
    /// A word too long for a line is broken. Past maxLines, the last line ends in an ellipsis.
    QStringList wrapped(const QString& text, double width, int maxLines = 100000) const;

private:
    const QFontMetricsF& metrics(const QString& text) const;

    QFont m_font, m_plainFont;
    QFontMetricsF m_metrics, m_plainMetrics;
    double m_height;
};

/// Line breaks and tabs become spaces.
QString oneLine(const std::string& text);

} // namespace ridgepoint
