#include "report/pdf/table_layout.h"

#include "present/text/paste.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace ridgepoint {
namespace {

constexpr double tableTextSize = 11;
constexpr double tipTextSize = 8;

TextLook cellLook(Tone tone, double size, const Palette& palette = printPalette())
{
    const bool bold = tone == Tone::Strong || tone == Tone::Good;
    return {size, bold ? QFont::Bold : QFont::Normal, palette.color(tone)};
}

TextLook headerLook(double size, const Palette& palette = printPalette())
{
    return {size - 1, QFont::Bold, palette.muted};
}

double cellPadding(double size)
{
    return size - 6;
}

/// Text that follows a column of figures stands further off.
double indentOf(const std::vector<Column>& columns, size_t column, double size)
{
    return cellPadding(size) + (column > 0 && columns[column - 1].numeric && !columns[column].numeric ? 8 : 0);
}

struct ColumnNeeds {
    double least = 0;     ///< Below this, words would be broken.
    double wanted = 0;    ///< For every cell on one line.
    double unwrapped = 0; ///< With its title on one line too.
    double typical = 0;   ///< The mean width of a cell's text.
};

ColumnNeeds needsOfColumn(const Table& table, size_t column, double size, bool withTips = false)
{
    constexpr double longestUnbroken = 110;
    // A letter such as R reaches past its advance, and would be wrapped on its own.
    constexpr double overhang = 1.5;
    const double padding = indentOf(table.columns, column, size) + cellPadding(size) + overhang;
    ColumnNeeds needs{.least = padding};
    const auto measure = [&](const std::string& content, const TextLook& look) {
        const MeasuredFont measured = look.measuredFont();
        const QString text = oneLine(content);
        const double whole = measured.width(text) + padding;
        if (whole > needs.least)
            for (const QString& word : text.split(' '))
                needs.least = std::max(needs.least, std::min(measured.width(word), longestUnbroken) + padding);
        return whole;
    };
    const double title = measure(table.columns[column].title, headerLook(size));
    for (const std::vector<Cell>& row : table.rows) {
        if (column >= row.size())
            continue;
        const double whole = std::max(measure(row[column].text, cellLook(row[column].tone, size)),
                                      withTips ? measure(row[column].tip, {.size = tipTextSize}) : 0);
        needs.wanted = std::max(needs.wanted, whole);
        needs.typical += whole / static_cast<double>(table.rows.size());
    }
    // A title may take two lines.
    needs.wanted = std::max({needs.wanted, needs.least, title * 0.68});
    needs.unwrapped = std::max(needs.wanted, title);
    return needs;
}

std::vector<ColumnNeeds> columnNeeds(const Table& table, double size, bool withTips)
{
    std::vector<ColumnNeeds> needs;
    needs.reserve(table.columns.size());
    for (size_t column = 0; column < table.columns.size(); ++column)
        needs.push_back(needsOfColumn(table, column, size, withTips));
    return needs;
}

double sumOfWidths(const std::vector<double>& widths)
{
    return std::accumulate(widths.begin(), widths.end(), 0.0);
}

/// Narrow columns get all they want, and the wide ones wrap; the more text, the more room.
std::vector<double> shareWidth(const std::vector<ColumnNeeds>& needs, double width)
{
    const auto widthsAt = [&](double level) {
        std::vector<double> widths;
        widths.reserve(needs.size());
        for (const ColumnNeeds& column : needs) {
            const double weight = column.wanted < 130 ? 1.5 : std::clamp(column.typical / 150, 1.0, 2.6);
            widths.push_back(std::clamp(level * weight, column.least, column.wanted));
        }
        return widths;
    };
    double level = width;
    while (level > 0 && sumOfWidths(widthsAt(level)) > width)
        level -= 1;
    std::vector<double> widths = widthsAt(level);
    for (size_t column = 0; column < needs.size(); ++column)
        if (const double more = needs[column].unwrapped - widths[column];
            more > 0 && sumOfWidths(widths) + more <= width)
            widths[column] += more;
    // Figures stay near each other: past a point, the first column takes what is over.
    const double stretch = std::min(1.7, width / sumOfWidths(widths));
    for (double& each : widths)
        each *= stretch;
    widths.front() += width - sumOfWidths(widths);
    return widths;
}

/// The options share equally what the row titles leave.
std::vector<double> optionWidths(const Table& table, double width)
{
    const double titles = std::min(needsOfColumn(table, 0, tableTextSize).wanted + 6, width * 0.25);
    std::vector<double> widths(table.columns.size(), (width - titles) / static_cast<double>(table.columns.size() - 1));
    widths.front() = titles;
    return widths;
}

struct RowStyle {
    double size;
    bool header = false;
    bool shaded = false;
};

Strip rowStrip(const std::vector<Cell>& cells, const std::vector<Column>& columns, const std::vector<double>& widths,
               const TableLook& look, const RowStyle& style)
{
    const Palette* palette = look.palette;
    const std::vector<Color> colors = style.header ? look.style.optionColors : std::vector<Color>{};
    const double below = colors.empty() ? 3 : 6;
    std::vector<std::pair<TextBlock, TextBlock>> texts;
    double height = 0;
    for (size_t column = 0; column < std::min(cells.size(), columns.size()); ++column) {
        const Cell& cell = cells[column];
        const double room = widths[column] - indentOf(columns, column, style.size) - cellPadding(style.size);
        const TextLook type = !colors.empty() ? cellLook(Tone::Strong, style.size + 1, *palette)
                              : style.header  ? headerLook(style.size, *palette)
                                              : cellLook(cell.tone, style.size, *palette);
        const auto& [text, tip] = texts.emplace_back(TextBlock(oneLine(cell.text), type, room, look.mostLinesInCell),
                                                     TextBlock(look.style.printsTips ? oneLine(cell.tip) : "",
                                                               {tipTextSize, QFont::Normal, palette->muted}, room, 6));
        height = std::max(height, 3 + text.height() + tip.height() + below);
    }
    return {height, [=](QPainter& painter) {
                const double width = sumOfWidths(widths);
                if (style.shaded)
                    painter.fillRect(QRectF(0, 0.4, width, height - 0.4), palette->accentSoft);
                if (colors.empty())
                    paintRule(painter, 0, width, height, style.header ? palette->text : palette->border);
                double left = 0;
                for (size_t column = 0; column < texts.size(); left += widths[column++]) {
                    const auto& [text, tip] = texts[column];
                    const double indent = indentOf(columns, column, style.size);
                    const QPointF at(left + indent, style.header ? height - text.height() - below : 3);
                    text.paint(painter, at, columns[column].numeric ? Qt::AlignRight : Qt::AlignLeft);
                    tip.paint(painter, at + QPointF(0, text.height()));
                    if (column > 0 && column <= colors.size())
                        paintRule(painter, at.x(), left + widths[column], height - 2,
                                  palette->color(colors[column - 1]), 3);
                }
            }};
}

} // namespace

double TableLayout::height() const
{
    double sum = header ? header->height : 0;
    for (const Strip& row : rows)
        sum += row.height;
    return sum;
}

TableLayout layOutTable(const Table& table, double width, const TableLook& look)
{
    const auto cramped = [width](const std::vector<ColumnNeeds>& needs) {
        double sum = 0;
        for (const ColumnNeeds& column : needs)
            sum += std::max(column.least, std::min(column.wanted, 120.0));
        return sum > width;
    };
    TableLayout layout;
    double size = tableTextSize;
    if (!look.shares.empty()) {
        for (const double share : look.shares)
            layout.widths.push_back(share * width);
    } else if (!look.style.optionColors.empty()) {
        layout.widths = optionWidths(table, width);
    } else {
        std::vector<ColumnNeeds> needs = columnNeeds(table, size, look.style.printsTips);
        while (size > 9 && cramped(needs))
            needs = columnNeeds(table, --size, look.style.printsTips);
        layout.widths = shareWidth(needs, width);
    }
    if (hasColumnTitles(table)) {
        std::vector<Cell> titles;
        titles.reserve(table.columns.size());
        for (const Column& column : table.columns)
            titles.push_back({column.title});
        layout.header = std::make_shared<Strip>(
            rowStrip(titles, table.columns, layout.widths, look, {.size = size, .header = true}));
    }
    for (const std::vector<Cell>& row : table.rows) {
        const bool shaded = layout.header && !row.empty() && row[0].tone == Tone::Strong;
        layout.rows.push_back(rowStrip(row, table.columns, layout.widths, look, {.size = size, .shaded = shaded}));
    }
    return layout;
}

} // namespace ridgepoint
