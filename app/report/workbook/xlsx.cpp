#include "report/workbook/xlsx.h"

#include "charts/palette.h"
#include "store/files.h"

#include <QRegularExpression>
#include <xlsxwriter.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace ridgepoint {
namespace {

constexpr double sheetLineHeight = 14.5;
constexpr double tallestSheetRow = 409;
constexpr uint8_t letterPaperCode = 1;
constexpr uint8_t a4PaperCode = 9;

lxw_color_t sheetColor(const QColor& color)
{
    return color.rgb() & 0xffffffU;
}

/// Within a cell's limit, and without what XML cannot hold.
std::string fitForCell(const std::string& text, qsizetype mostCharacters = 8000)
{
    QString result = QString::fromStdString(text);
    result.removeIf([](QChar c) { return (c.unicode() < ' ' && c != '\n' && c != '\t') || c.unicode() >= 0xfffe; });
    if (result.size() > mostCharacters)
        result = result.left(mostCharacters - (result[mostCharacters - 1].isHighSurrogate() ? 1 : 0)) + "…";
    static const QRegularExpression likeAnEscape("_(?=x[0-9A-Fa-f]{4}_)");
    return result.replace(likeAnEscape, "_x005F_").toStdString();
}

std::string cellAddress(int row, int column, bool fixed)
{
    std::array<char, LXW_MAX_CELL_NAME_LENGTH> name{};
    lxw_rowcol_to_cell_abs(name.data(), row, column, fixed, fixed);
    return name.data();
}

} // namespace

XlsxSheet::XlsxSheet(XlsxBook& book, lxw_worksheet* sheet, std::string name)
    : m_book(book), m_sheet(sheet), m_name(std::move(name)),
      m_prefix(m_name.find(' ') == std::string::npos ? m_name + "!" : "'" + m_name + "'!")
{
    worksheet_gridlines(m_sheet, LXW_HIDE_ALL_GRIDLINES);
    worksheet_set_paper(m_sheet, book.m_paper == Paper::Letter ? letterPaperCode : a4PaperCode);
    worksheet_set_landscape(m_sheet);
    worksheet_fit_to_pages(m_sheet, 1, 0);
    worksheet_set_footer(m_sheet, "&L&A&RPage &P of &N");
}

void XlsxSheet::text(int row, int column, const std::string& text, const CellLook& look)
{
    worksheet_write_string(m_sheet, row, column, fitForCell(text).c_str(), m_book.formatFor(look));
    if (look.wraps)
        fitRow(row, column, column, text);
}

Formula XlsxSheet::number(int row, int column, double value, const CellLook& look)
{
    m_values[{row, column}] = value;
    worksheet_write_number(m_sheet, row, column, value, m_book.formatFor(look));
    return at(row, column);
}

Formula XlsxSheet::formula(int row, int column, const Formula& formula, const CellLook& look)
{
    m_values[{row, column}] = formula.value;
    worksheet_write_formula_num(m_sheet, row, column, local(formula.text).c_str(), m_book.formatFor(look),
                                formula.value);
    return at(row, column);
}

void XlsxSheet::formula(int row, int column, const std::string& formula, const std::string& result,
                        const CellLook& look)
{
    worksheet_write_formula_str(m_sheet, row, column, local(formula).c_str(), m_book.formatFor(look), result.c_str());
}

int XlsxSheet::paragraph(int row, int lastColumn, const std::string& text, CellLook::Role role)
{
    if (text.empty())
        return row;
    worksheet_merge_range(m_sheet, row, 0, row, lastColumn, fitForCell(text).c_str(),
                          m_book.formatFor({.role = role, .wraps = true}));
    fitRow(row, 0, lastColumn, text, role == CellLook::Role::Title ? 1.7 : role == CellLook::Role::Heading ? 1.25 : 1);
    return row + 1;
}

void XlsxSheet::headers(int row, int firstColumn, const std::vector<Column>& columns)
{
    for (const Column& column : columns)
        text(row, firstColumn++, column.title, {CellLook::Role::Header, column.numeric ? "General" : "", true});
}

int XlsxSheet::table(int row, const Table& table)
{
    if (table.rows.empty())
        return row;
    const int last = std::max(1, static_cast<int>(table.columns.size()) - 1);
    row = paragraph(row, last, table.title, CellLook::Role::Heading);
    if (std::ranges::any_of(table.columns, [](const Column& column) { return !column.title.empty(); }))
        headers(row++, 0, table.columns);
    for (const std::vector<Cell>& cells : table.rows) {
        for (size_t column = 0; column < cells.size(); ++column)
            text(row, static_cast<int>(column), cells[column].text,
                 {.numberFormat = table.columns.at(column).numeric ? "General" : "", .wraps = true});
        ++row;
    }
    return paragraph(row, last, table.note, CellLook::Role::Note) + 1;
}

double XlsxSheet::valueAt(int row, int column) const
{
    const auto found = m_values.find({row, column});
    return found == m_values.end() ? 0 : found->second;
}

Formula XlsxSheet::at(int row, int column) const
{
    return {m_prefix + cellAddress(row, column, false), valueAt(row, column)};
}

Formula XlsxSheet::fixed(int row, int column) const
{
    return {m_prefix + cellAddress(row, column, true), valueAt(row, column)};
}

CellRange XlsxSheet::range(int firstRow, int firstColumn, int lastRow, int lastColumn) const
{
    if (lastRow < firstRow || lastColumn < firstColumn)
        return {};
    const bool fixed = lastRow > firstRow;
    CellRange range{m_prefix + cellAddress(firstRow, firstColumn, fixed) + ":" +
                    cellAddress(lastRow, lastColumn, fixed)};
    for (int row = firstRow; row <= lastRow; ++row)
        for (int column = firstColumn; column <= lastColumn; ++column)
            range.values.push_back(valueAt(row, column));
    return range;
}

/// Without this sheet's own name.
std::string XlsxSheet::local(std::string formula) const
{
    for (size_t at = formula.find(m_prefix); at != std::string::npos; at = formula.find(m_prefix, at))
        formula.erase(at, m_prefix.size());
    return formula;
}

void XlsxSheet::setWidths(std::vector<double> widths, size_t count)
{
    widths.resize(std::max(count, widths.size()), widths.back());
    m_widths = std::move(widths);
    for (size_t column = 0; column < m_widths.size(); ++column)
        worksheet_set_column(m_sheet, column, column, m_widths[column], nullptr);
}

void XlsxSheet::fitRow(int row, int firstColumn, int lastColumn, const std::string& text, double scale)
{
    double width = 0;
    for (int column = firstColumn; column <= lastColumn; ++column)
        width += m_widths.at(column);
    double lines = 0;
    for (const QString& line : QString::fromStdString(text).split('\n')) {
        const auto wide = std::ranges::count_if(line, [](QChar c) { return c.unicode() >= 0x2e80; });
        lines += std::max(1.0, std::ceil(static_cast<double>(line.size() + wide) * scale / width));
    }
    double& height = m_heights[row];
    height = std::clamp(lines * sheetLineHeight * scale + 1, height, tallestSheetRow);
    worksheet_set_row(m_sheet, row, height, nullptr);
}

void XlsxSheet::freeze(int rows, int columns)
{
    worksheet_freeze_panes(m_sheet, rows, columns);
}

void XlsxSheet::chart(int row, int column, const Chart& chart)
{
    const bool lines = chart.type == Chart::Type::Lines;
    lxw_chart* drawn = workbook_add_chart(m_book.m_book, lines ? LXW_CHART_LINE : LXW_CHART_COLUMN_STACKED);
    int index = 0;
    for (const auto& [name, values] : chart.series) {
        lxw_chart_series* series = chart_add_series(drawn, chart.categories.text.c_str(), values.text.c_str());
        chart_series_set_name(series, name.c_str());
        const lxw_color_t color = sheetColor(printPalette().color(Color{.index = index}));
        lxw_chart_line line{
            .color = color,
            .width = 2,
            .dash_type = static_cast<uint8_t>(index == 0 ? LXW_CHART_LINE_DASH_SOLID : LXW_CHART_LINE_DASH_DASH)};
        lxw_chart_fill fill{.color = color};
        if (lines)
            chart_series_set_line(series, &line);
        else
            chart_series_set_fill(series, &fill);
        ++index;
    }
    lxw_chart_font titleFont{.size = 12, .bold = LXW_TRUE};
    lxw_chart_line gridLine{.color = sheetColor(printPalette().border)};
    chart_title_set_name(drawn, chart.title.c_str());
    chart_title_set_name_font(drawn, &titleFont);
    chart_axis_set_name(drawn->x_axis, chart.xTitle.c_str());
    chart_axis_set_label_position(drawn->x_axis, LXW_CHART_AXIS_LABEL_POSITION_LOW);
    chart_axis_set_num_format(drawn->y_axis, chart.numberFormat.c_str());
    chart_axis_major_gridlines_set_line(drawn->y_axis, &gridLine);
    chart_legend_set_position(drawn, LXW_CHART_LEGEND_BOTTOM);
    lxw_chart_options size{.x_scale = 1.1, .y_scale = 1.1};
    worksheet_insert_chart_opt(m_sheet, row, column, drawn, &size);
}

XlsxBook::XlsxBook(std::string title, std::string author, std::string company, Paper paper)
    : m_paper(paper), m_path(m_folder.filePath("book.xlsx").toStdString())
{
    // The library writes only to files.
    std::string folder = m_folder.path().toStdString();
    lxw_workbook_options options{.tmpdir = folder.data()};
    m_book = m_folder.isValid() ? workbook_new_opt(m_path.c_str(), &options) : nullptr;
    if (!m_book)
        throw std::runtime_error("the workbook needs a temporary folder: " + m_folder.errorString().toStdString());
    for (std::string* property : {&title, &author, &company})
        *property = fitForCell(*property, 250);
    lxw_doc_properties properties{.title = title.data(), .author = author.data(), .company = company.data()};
    workbook_set_properties(m_book, &properties);
}

XlsxBook::~XlsxBook()
{
    if (m_book)
        lxw_workbook_free(m_book);
}

XlsxSheet& XlsxBook::addSheet(const std::string& name)
{
    return m_sheets.emplace_back(*this, workbook_add_worksheet(m_book, name.c_str()), name);
}

Formula XlsxBook::named(const std::string& name, const Formula& fixedCell)
{
    workbook_define_name(m_book, name.c_str(), ("=" + fixedCell.text).c_str());
    return {name, fixedCell.value};
}

std::string XlsxBook::finish()
{
    if (const lxw_error error = workbook_close(std::exchange(m_book, nullptr)); error != LXW_NO_ERROR)
        throw std::runtime_error(std::string("the workbook could not be created: ") + lxw_strerror(error));
    return readFile(m_path, units::gigabyte);
}

lxw_format* XlsxBook::formatFor(const CellLook& look)
{
    using Role = CellLook::Role;
    lxw_format*& format = m_formats[look];
    if (format)
        return format;
    const Palette& palette = printPalette();
    format = workbook_add_format(m_book);
    format_set_align(format, look.role == Role::Header ? LXW_ALIGN_VERTICAL_BOTTOM : LXW_ALIGN_VERTICAL_TOP);
    if (!look.numberFormat.empty()) {
        format_set_num_format(format, look.numberFormat.c_str());
        format_set_align(format, LXW_ALIGN_RIGHT);
    }
    if (look.wraps)
        format_set_text_wrap(format);
    if (look.role != Role::Body && look.role != Role::Note && look.role != Role::Input)
        format_set_bold(format);
    switch (look.role) {
    case Role::Body:
        break;
    case Role::Title:
    case Role::Heading:
        format_set_font_size(format, look.role == Role::Title ? 18 : 13);
        format_set_font_color(format, sheetColor(palette.accent));
        break;
    case Role::Header:
        format_set_bottom(format, LXW_BORDER_THIN);
        break;
    case Role::Total:
        format_set_bg_color(format, sheetColor(palette.accentSoft));
        break;
    case Role::Note:
        format_set_font_color(format, sheetColor(palette.muted));
        break;
    case Role::Input: // Blue on pale yellow, as financial models mark what may be changed.
        format_set_font_color(format, 0x0000ff);
        format_set_bg_color(format, 0xfff8dc);
        break;
    }
    return format;
}

} // namespace ridgepoint
