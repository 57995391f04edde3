#include "charts/text_metrics.h"

#include "charts/palette.h"

#include <QRegularExpression>
#include <QTextLayout>

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

/// The least letter spacing turns off ligatures such as "ti", which would be lost from text copied out of a PDF.
QFont withoutLigatures(QFont font)
{
    font.setLetterSpacing(QFont::AbsoluteSpacing, 1.0 / 64);
    return font;
}

bool needsShaping(const QString& text)
{
    return std::ranges::any_of(text, [](QChar letter) {
        constexpr char16_t firstCombining = 0x300, firstDash = 0x2010, lastSymbol = 0x27bf;
        return letter.unicode() >= firstCombining &&
               (letter.unicode() < firstDash || letter.unicode() > lastSymbol || !letter.isPrint() || letter.isMark());
    });
}

} // namespace

QFont quickFont(QFont font, const QString& text)
{
    constexpr int largestUnkerned = 16;
    const bool plain = font.pixelSize() <= largestUnkerned && !needsShaping(text);
    const auto strategy = plain ? QFont::PreferNoShaping : QFont::PreferDefault;
    if (font.styleStrategy() != strategy)
        font.setStyleStrategy(strategy);
    return font;
}

MeasuredFont::MeasuredFont(double pixelSize, QFont::Weight weight, Shaping shaping)
    : m_font(withoutLigatures(textFont(pixelSize, weight))),
      m_plainFont(shaping == Shaping::Always ? m_font : quickFont(m_font, {})), m_metrics(m_font),
      m_plainMetrics(m_plainFont), m_height(std::ceil(m_font.pixelSize() * 1.25))
{
}

const QFont& MeasuredFont::font(const QString& text) const
{
    return needsShaping(text) ? m_font : m_plainFont;
}

const QFontMetricsF& MeasuredFont::metrics(const QString& text) const
{
    return needsShaping(text) ? m_metrics : m_plainMetrics;
}

double MeasuredFont::exactWidth(const QString& text) const
{
    return metrics(text).horizontalAdvance(text);
}

double MeasuredFont::width(const QString& text) const
{
    return text.isEmpty() ? 0 : std::ceil(exactWidth(text));
}

double MeasuredFont::baseline() const
{
    return m_height / 2 + m_font.pixelSize() * 0.35;
}

QString MeasuredFont::elided(const QString& text, double width) const
{
    return metrics(text).elidedText(text, Qt::ElideRight, width + 0.5);
}

QStringList MeasuredFont::wrapped(const QString& text, double width, int maxLines) const
{
    if (text.isEmpty())
        return {};
    const QString whole = QString(text).remove('\r').replace('\t', ' ').replace('\n', QChar::LineSeparator);
    static const QRegularExpression withinFigure("(?<=\\d) (?=(?:[kMBT]|[kMGT]B|ms|s)\\b|×)|(?<=×) | (?=[✓†‡])");
    QTextLayout layout(QString(whole).replace(withinFigure, QString(QChar::Nbsp)), font(text));
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    QStringList lines;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width + 0.5);
        if (lines.size() + 1 >= maxLines) {
            lines << elided(whole.mid(line.textStart()).simplified(), width);
            break;
        }
        lines << whole.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
    return lines;
}

QString oneLine(const std::string& text)
{
    return QString::fromStdString(text).simplified();
}

} // namespace ridgepoint
