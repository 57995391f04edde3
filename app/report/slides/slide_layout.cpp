#include "report/slides/slide_layout.h"

#include <QPainter>

#include <algorithm>

namespace ridgepoint {
namespace {

constexpr double slideGutter = 48;
constexpr double slideBulletIndent = 22;

/// On one line if smaller type allows it. Two lines break before the figures, or else about evenly.
TextBlock slideTitle(const QString& words, const QColor& color, double width)
{
    for (int size = 38; size >= 30; size -= 2) {
        if (TextBlock one(words, {static_cast<double>(size), QFont::Bold, color}, width); one.lines().size() <= 1)
            return one;
    }
    QString broken = words;
    if (const qsizetype colon = words.lastIndexOf(": "); colon > words.size() / 3)
        broken[colon + 1] = u'\n';
    for (int size = 34; size >= 26; size -= 2) {
        const TextLook look{static_cast<double>(size), QFont::Bold, color};
        const double even = std::min(width, look.measuredFont().width(words) * 0.6);
        for (const TextBlock& two :
             {TextBlock(broken, look, broken == words ? even : width), TextBlock(words, look, width)}) {
            if (two.lines().size() == 2)
                return two;
        }
    }
    return {words, {26, QFont::Bold, color}, width, 3};
}

} // namespace

SlideLayout::SlideLayout(const Slide& slide, const QSizeF& size, const Palette& palette)
    : m_palette(&palette), m_chartStyle{.palette = palette, .title = false, .caption = true}
{
    const double top = placeTitles(slide, size.width()) + (slide.columns.empty() ? 18 : 28);
    QRectF body(0, top, size.width(), std::max(1.0, size.height() - top));
    const bool charted = slide.chart && hasContent(*slide.chart);
    if (!slide.table.rows.empty()) {
        fitTable(slide, body);
    } else if (charted && slide.columns.empty()) {
        fitChart(*slide.chart, body, std::holds_alternative<PlotSpec>(slide.chart->content) ? 1.6 : 2);
    } else {
        if (charted) {
            const double split = body.width() * 0.42;
            fitChart(*slide.chart, body.adjusted(split + slideGutter, 0, 0, 0), 1.55);
            body.setWidth(split);
        }
        fitColumns(slide.columns, body, charted ? 1.05 : 1.15);
    }
}

double SlideLayout::place(const std::string& text, const TextLook& look, const QPointF& at, double width, int mostLines)
{
    m_texts.push_back({at, TextBlock(oneLine(text), look, width, mostLines)});
    return at.y() + m_texts.back().text.height();
}

double SlideLayout::placeTitles(const Slide& slide, double width)
{
    double y = place(slide.label, {18, QFont::Bold, m_palette->color(slide.labelTone)}, {}, width, 1);
    const TextBlock title = slideTitle(oneLine(slide.title), m_palette->text, width);
    m_texts.push_back({{0, y + 4}, title});
    y += 4 + title.height();
    return slide.lead.empty()
               ? y
               : place(slide.lead, {21, QFont::Normal, m_palette->color(slide.leadTone)}, {0, y + 6}, width, 2);
}

double SlideLayout::placePoints(const std::vector<SlideText>& points, const QRectF& area, double zoom)
{
    constexpr int mostLines = 7;
    double y = area.top();
    for (const SlideText& point : points) {
        const bool heading = point.role == SlideText::Role::Heading;
        const TextLook look{std::round((heading ? 25 : 24) * zoom), heading ? QFont::Bold : QFont::Normal,
                            heading ? m_palette->accent : m_palette->color(point.tone)};
        const double indent = heading ? 0 : slideBulletIndent;
        y += y > area.top() ? 18 * zoom : 0;
        y = place(point.text, look, {area.left() + indent, y}, area.width() - indent, mostLines);
        m_texts.back().bulletY = heading ? 0 : look.lineHeight() * 0.54;
    }
    return y;
}

void SlideLayout::fitColumns(const std::vector<std::vector<SlideText>>& columns, const QRectF& area, double zoom)
{
    const auto titles = static_cast<std::ptrdiff_t>(m_texts.size());
    const double pitch = (area.width() + slideGutter) / static_cast<double>(std::max<size_t>(columns.size(), 1));
    while (true) {
        double bottom = 0;
        QRectF column(area.topLeft(), QSizeF(pitch - slideGutter, area.height()));
        for (const std::vector<SlideText>& points : columns) {
            bottom = std::max(bottom, placePoints(points, column, zoom));
            column.translate(pitch, 0);
        }
        if (bottom <= area.bottom() || zoom < 0.45)
            return;
        m_texts.erase(m_texts.begin() + titles, m_texts.end());
        zoom *= 0.93;
    }
}

void SlideLayout::fitTable(const Slide& slide, QRectF area)
{
    constexpr double largestZoom = 2.1, smallestZoom = 0.8, rowHeight = 21.2;
    const TextLook small{15, QFont::Normal, m_palette->muted};
    const double noteHeight = TextBlock(oneLine(slide.table.note), small, area.width(), 2).height();
    area.setHeight(area.height() - (noteHeight > 0 ? noteHeight + 8 : 0));
    // The fewer the rows, the more each may say before it is cut short.
    const int mostLines = std::max(3, 28 / static_cast<int>(slide.table.rows.size()));
    const TableLook look{
        .style = {.optionColors = slide.optionColors}, .palette = m_palette, .mostLinesInCell = mostLines};
    m_tableOrigin = area.topLeft();
    m_tableZoom =
        std::min(largestZoom, area.height() / rowHeight / (static_cast<double>(slide.table.rows.size()) + 1.3));
    for (;; m_tableZoom *= 0.95) {
        m_table = layOutTable(slide.table, area.width() / m_tableZoom, look);
        if (m_table.height() * m_tableZoom <= area.height() || m_tableZoom < smallestZoom)
            break;
    }
    place(slide.table.note, small, {0, area.top() + m_table.height() * m_tableZoom + 8}, area.width(), 2);
}

void SlideLayout::fitChart(const ChartSpec& chart, const QRectF& area, double fontScale)
{
    m_chartArea = area;
    m_chartStyle.fontScale = fontScale;
    if (std::holds_alternative<PlotSpec>(chart.content))
        return;
    // Bars and grids need a line for each row, and would scroll without it.
    while (m_chartStyle.fontScale > 0.8 && chartHeight(chart, m_chartStyle, area.width()) > area.height())
        m_chartStyle.fontScale -= 0.05;
    // The caption stays with the chart.
    m_chartArea.setHeight(std::min(area.height(), chartHeight(chart, m_chartStyle, area.width()) * 1.2));
}

void SlideLayout::paint(QPainter& painter) const
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setLayoutDirection(Qt::LeftToRight);
    for (const PlacedText& placed : m_texts) {
        placed.text.paint(painter, placed.at);
        if (placed.bulletY > 0)
            painter.fillRect(QRectF(placed.at.x() - slideBulletIndent + 1, placed.at.y() + placed.bulletY - 3.5, 7, 7),
                             m_palette->accent);
    }
    painter.translate(m_tableOrigin);
    painter.scale(m_tableZoom, m_tableZoom);
    const auto paintRow = [&](const Strip& row) {
        row.paint(painter);
        painter.translate(0, row.height);
    };
    if (m_table.header)
        paintRow(*m_table.header);
    std::ranges::for_each(m_table.rows, paintRow);
    painter.restore();
}

std::optional<std::pair<size_t, size_t>> SlideLayout::cellAt(const QPointF& point) const
{
    const QPointF within = (point - m_tableOrigin) / m_tableZoom;
    double top = m_table.header ? m_table.header->height : 0;
    for (size_t row = 0; row < m_table.rows.size(); top += m_table.rows[row++].height) {
        double left = 0;
        for (size_t column = 0; column < m_table.widths.size(); left += m_table.widths[column++]) {
            if (QRectF(left, top, m_table.widths[column], m_table.rows[row].height).contains(within))
                return std::pair(row, column);
        }
    }
    return std::nullopt;
}

} // namespace ridgepoint
