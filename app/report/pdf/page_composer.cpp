#include "report/pdf/page_composer.h"

#include "charts/chart_export.h"
#include "report/pdf/table_layout.h"

#include <QPainter>

#include <algorithm>
#include <utility>

namespace ridgepoint {

void PageComposer::add(Strip strip)
{
    // What follows a heading stays close to it.
    if (!m_strips.empty() && m_strips.back().keepWithNext)
        strip.spaceBefore = std::min(strip.spaceBefore, m_strips.back().section.isEmpty() ? 5.0 : 10.0);
    m_strips.push_back(std::move(strip));
}

void PageComposer::addTitle(const std::string& title, const TextLook& look, double spaceBefore)
{
    const TextBlock text(oneLine(title), look, m_width, 3);
    add({text.height(), [text](QPainter& painter) { text.paint(painter, {}); }, spaceBefore, true});
}

void PageComposer::addAppendixTitle()
{
    addTitle("Appendix", {24, QFont::Bold, printPalette().accent}, 36);
    m_strips.back().height += 12;
    m_strips.back().startsPage = true;
}

void PageComposer::addSection(const std::string& number, const std::string& title)
{
    const QColor accent = printPalette().accent;
    const QString numbered = oneLine(number) + "   " + oneLine(title);
    const TextBlock text(numbered, {18, QFont::Bold, accent}, m_width, 1);
    add({.height = text.height() + 6,
         .paint =
             [text, accent, width = m_width](QPainter& painter) {
                 text.paint(painter, {});
                 paintRule(painter, 0, width, text.height() + 5, accent, 1);
             },
         .spaceBefore = 26,
         .keepWithNext = true,
         .section = numbered});
}

void PageComposer::addHeading(const std::string& title)
{
    addTitle(title, {14, QFont::Bold, printPalette().accent}, 16);
}

void PageComposer::addCaption(const std::string& title)
{
    addTitle(title, {.weight = QFont::Bold}, 14);
}

void PageComposer::addLines(const std::string& text, const TextLook& look, double indent, double spaceBefore,
                            bool bullet)
{
    const double width = m_width - indent;
    const QStringList lines = look.measuredFont().wrapped(QString::fromStdString(text).trimmed(), width);
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const bool first = index == 0;
        const auto paint = [line = lines[index], look, indent, dot = bullet && first](QPainter& painter) {
            TextBlock(line, look, 1e4).paint(painter, {indent, 0});
            if (dot)
                painter.fillRect(QRectF(1, look.lineHeight() / 2 - 1.2, 3.5, 3.5), printPalette().accent);
        };
        // Neither the first line nor the last stands alone on a page.
        add({look.lineHeight(), paint, first ? spaceBefore : 0,
             lines.size() > 1 && (first || index == lines.size() - 2)});
    }
}

void PageComposer::addText(const std::string& text, Voice voice)
{
    const TextLook look = voice == Voice::Headline ? TextLook{20, QFont::DemiBold}
                          : voice == Voice::Lead   ? TextLook{.weight = QFont::Bold}
                          : voice == Voice::Note   ? TextLook{.size = 10, .color = printPalette().muted}
                                                   : TextLook{};
    addLines(text, look, 0, voice == Voice::Note ? 5 : 6, false);
    m_strips.back().keepWithNext = voice == Voice::Lead;
}

void PageComposer::addBullets(const std::vector<std::string>& sentences)
{
    for (const std::string& sentence : sentences) {
        // The last point does not start a page alone.
        if (&sentence == &sentences.back() && sentences.size() > 1)
            m_strips.back().keepWithNext = true;
        addLines(sentence, {}, 13, 3, true);
    }
}

void PageComposer::addTable(const Table& table, const TableStyle& style)
{
    // Options are compared at a glance, so their table is not split.
    const double tallestKeptWhole = style.optionColors.empty() ? 220 : m_pageHeight * 0.5;
    addRows(layOutTable(table, m_width, {.style = style}), tallestKeptWhole, !table.note.empty());
}

void PageComposer::addFacts(const Table& table)
{
    addRows(layOutTable(table, m_width, {.shares = {0.23, 0.27, 0.23, 0.27}}), m_pageHeight * 0.33, false);
    const size_t first = m_strips.size() - table.rows.size();
    for (size_t row = 0; row + 2 < table.rows.size(); ++row) {
        if (table.rows[row].front().tone == Tone::Strong)
            m_strips[first + row].keepWithNext = m_strips[first + row + 1].keepWithNext = true;
    }
}

void PageComposer::addRows(const TableLayout& layout, double tallestKeptWhole, bool noteFollows)
{
    constexpr double leastOpening = 120;
    double spaceBefore = 14;
    if (layout.header)
        add({layout.header->height, layout.header->paint, std::exchange(spaceBefore, 0), true});
    const bool whole = layout.height() <= tallestKeptWhole;
    const size_t count = layout.rows.size();
    double above = 0;
    for (size_t index = 0; index < count; ++index) {
        Strip strip = layout.rows[index];
        above += strip.height;
        strip.spaceBefore = std::exchange(spaceBefore, 0);
        strip.repeatedHeader = layout.header;
        // A page break leaves at least three rows on either side, and the note with the last.
        strip.keepWithNext =
            index + 1 == count ? noteFollows : whole || index < 2 || above < leastOpening || index + 3 >= count;
        add(std::move(strip));
    }
}

void PageComposer::addChart(const ChartSpec& spec, double mostHeight)
{
    const ChartStyle style{.palette = printPalette(), .fontScale = 0.9, .title = false, .caption = true};
    const auto atHeight = [spec, style, width = m_width](double height) {
        const QRectF area(0, 0, width, height);
        return Strip{height, [spec, style, area](QPainter& painter) { paintChart(painter, area, spec, style); }, 16};
    };
    Strip strip = atHeight(std::min(chartHeight(spec, style, m_width), mostHeight));
    // Bars and grids need a line of text for each row, which a plot does not.
    strip.give = std::holds_alternative<PlotSpec>(spec.content) ? strip.height / 4 : 0;
    strip.lowered = atHeight;
    add(std::move(strip));
}

double PageComposer::room() const
{
    double room = m_pageHeight;
    for (const Strip& strip : m_strips)
        room -= strip.spaceBefore + strip.height;
    return room;
}

} // namespace ridgepoint
