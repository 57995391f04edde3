#include "report/workbook/cash_sheets.h"

#include "core/numbers.h"
#include "plan/books.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr int ownerRow = 2;
constexpr int headerRow = 3;
constexpr int totalRow = 4;
constexpr int monthZeroRow = 5;
constexpr int serialOf1970 = 25569;
constexpr int savingColumns = 8;

void writeLineTitle(XlsxSheet& sheet, int column, const LedgerLine& line, const std::string& title)
{
    sheet.text(ownerRow, column, line.owner, {CellLook::Role::Note, "General", true});
    sheet.headers(headerRow, column, {{title, true}});
}

/// A column for each line of a plan and then for each credit, with its months. Returns the column after them.
int writeLines(XlsxSheet& sheet, int first, const LedgerPlan& plan, const CashSheet::Sources& sources,
               const std::string& suffix = {})
{
    const SheetInputs& inputs = sources.inputs;
    const CellLook money{.numberFormat = inputs.moneyFormat};
    const int endRow = monthZeroRow + sources.ledger.months;
    int column = first;
    for (const size_t index : plan.lines) {
        const LedgerLine& line = sources.ledger.lines[index];
        writeLineTitle(sheet, column, line,
                       std::string(labelOf(line.part)) + (line.part == CostPart::Resale ? "" : suffix));
        Formula price = inputs.prices[line.price];
        if (line.lessPrice)
            price = notBelowZero(price - inputs.prices[*line.lessPrice]);
        if (line.share)
            price = price * inputs.prices[*line.share];
        for (int row = monthZeroRow; row < endRow; ++row)
            sheet.formula(row, column,
                          price * sources.quantities.at(row, static_cast<int>(index) + 1) * inputs.exchangeRate, money);
        ++column;
    }
    for (const LedgerCredit& credit : plan.credits) {
        writeLineTitle(sheet, column, {credit.owner}, std::string(labelOf(CostPart::Credits)));
        for (int row = monthZeroRow; row < endRow; ++row) {
            Formula bills = constantFormula(0);
            for (int i = 0; i < std::ssize(plan.lines); ++i) {
                if (sources.ledger.lines[plan.lines[i]].billedBy == credit.provider)
                    bills = bills + sheet.at(row, first + i);
            }
            Formula left = inputs.prices[credit.price] * inputs.exchangeRate;
            if (row > monthZeroRow)
                left = left + sumOf(sheet.range(monthZeroRow, column, row - 1, column));
            sheet.formula(row, column, constantFormula(0) - notBelowZero(lesserFormula(bills, left)), money);
        }
        ++column;
    }
    return column;
}

} // namespace

void writeQuantities(XlsxSheet& sheet, const Ledger& ledger, const SheetInputs& inputs)
{
    sheet.setWidths({8, 22}, std::max<size_t>(7, ledger.lines.size() + 1));
    sheet.paragraph(0, 6, "Quantities", CellLook::Role::Title);
    sheet.paragraph(1, 6,
                    "The quantities behind each price, as sized by Ridgepoint. Changing a price does not change them.",
                    CellLook::Role::Note);
    sheet.headers(headerRow, 0, {{"Month", true}});
    sheet.text(totalRow, 0, "Total", {CellLook::Role::Total, "General"});
    for (int month = 0; month < ledger.months; ++month)
        sheet.number(monthZeroRow + month, 0, month, {.numberFormat = "0"});
    int column = 1;
    for (const LedgerLine& line : ledger.lines) {
        const std::string format = std::ranges::max(line.quantities) < 100 ? "0.0000;-0.0000;–" : "#,##0.0;-#,##0.0;–";
        writeLineTitle(sheet, column, line, std::string(labelOf(line.part)) + ", " + line.unit);
        for (int month = 0; month < ledger.months; ++month) {
            const double planned = line.quantities[month], idle = line.whenIdle[month];
            if (ledger.utilization > 0 && std::abs(planned - idle) > 1e-9 * std::abs(planned))
                sheet.formula(monthZeroRow + month, column,
                              constantFormula(idle) +
                                  constantFormula((planned - idle) / ledger.utilization) * inputs.utilization,
                              {.numberFormat = format});
            else
                sheet.number(monthZeroRow + month, column, planned, {.numberFormat = format});
        }
        sheet.formula(totalRow, column, sumOf(sheet.range(monthZeroRow, column, totalRow + ledger.months, column)),
                      {CellLook::Role::Total, format});
        ++column;
    }
    sheet.freeze(monthZeroRow, 1);
}

CashSheet::CashSheet(XlsxSheet& sheet, const LedgerPlan& plan, const Sources& sources)
    : m_sheet(sheet), m_plan(plan), m_sources(sources)
{
    sheet.setWidths({8, 12, 9, 7, 16, 16, 16, 16, 10, 16, 20},
                    FirstLine + plan.lines.size() + plan.credits.size() + savingColumns);
    sheet.paragraph(0, PresentValue, plan.name, CellLook::Role::Title);
    sheet.paragraph(1, PresentValue,
                    "Purchases are paid in month 0, and operating costs at the end of each month. Each line to the "
                    "right is a price on Inputs times a quantity on Quantities.",
                    CellLook::Role::Note);
    int column = 0;
    for (const char* title : {"Month", "Month ends", "Quarter", "Year", "Capital", "Operating", "Total", "Cumulative",
                              "Discount factor", "Present value"}) {
        sheet.headers(headerRow, column, {{title, true}});
        sheet.text(totalRow, column, column == Month ? "Total" : "", {CellLook::Role::Total, "General"});
        ++column;
    }
    m_end = writeLines(sheet, FirstLine, plan, sources);
    for (const size_t index : plan.lines)
        m_firstOperating += isCapital(sources.ledger.lines[index].part) ? 1 : 0;
    for (int month = 0; month < sources.ledger.months; ++month)
        writeMonth(month);
    for (column = Capital; column < m_end; ++column)
        if (column != Cumulative && column != DiscountFactor)
            sheet.formula(totalRow, column, sumOf(months(column)), {CellLook::Role::Total, sources.inputs.moneyFormat});
    sheet.freeze(monthZeroRow, 1);
}

void CashSheet::writeMonth(int month)
{
    const SheetInputs& inputs = m_sources.inputs;
    const CellLook money{.numberFormat = inputs.moneyFormat};
    const CellLook count{.numberFormat = "0"};
    const int row = monthZeroRow + month;
    const Formula number = m_sheet.number(row, Month, month, count);
    m_sheet.number(row, MonthEnd, dateAfter(m_sources.start, month * units::month).daysSince1970 + serialOf1970,
                   {.numberFormat = "yyyy-mm-dd"});
    m_sheet.formula(row, Quarter, {"ROUNDUP(" + number.text + "/3,0)", std::ceil(month / 3.0)}, count);
    m_sheet.formula(row, Year, {"ROUNDUP(" + number.text + "/12,0)", std::ceil(month / 12.0)}, count);
    const Formula capital =
        m_sheet.formula(row, Capital, sumOf(m_sheet.range(row, FirstLine, row, m_firstOperating - 1)), money);
    const Formula operating =
        m_sheet.formula(row, Operating, sumOf(m_sheet.range(row, m_firstOperating, row, m_end - 1)), money);
    const Formula all = m_sheet.formula(row, Total, capital + operating, money);
    m_sheet.formula(row, Cumulative, month == 0 ? all : m_sheet.at(row - 1, Cumulative) + all, money);
    const Formula factor = m_sheet.formula(row, DiscountFactor,
                                           {"(1+" + inputs.discountRate.text + ")^(-" + number.text + "/12)",
                                            std::pow(1 + inputs.discountRate.value, -month / 12.0)},
                                           {.numberFormat = "0.0000"});
    m_sheet.formula(row, PresentValue, all * factor, money);
}

CellRange CashSheet::months(int column) const
{
    return m_sheet.range(monthZeroRow, column, totalRow + m_sources.ledger.months, column);
}

Formula CashSheet::total(Field field) const
{
    return m_sheet.fixed(totalRow, field);
}

Formula CashSheet::atSigning() const
{
    return m_sheet.fixed(monthZeroRow, Total);
}

std::optional<Formula> CashSheet::total(CostPart part) const
{
    std::optional<double> sum;
    int column = FirstLine;
    for (const size_t index : m_plan.lines) {
        if (m_sources.ledger.lines[index].part == part)
            sum = sum.value_or(0) + m_sheet.at(totalRow, column).value;
        ++column;
    }
    for (; part == CostPart::Credits && column < m_end; ++column)
        sum = sum.value_or(0) + m_sheet.at(totalRow, column).value;
    if (!sum)
        return std::nullopt;
    // The ranges start at a column that is no line, so that they are never a single cell.
    return Formula{"SUMIF(" + m_sheet.range(headerRow, PresentValue, headerRow, m_end - 1).text + ",\"" +
                       std::string(labelOf(part)) + "\"," +
                       m_sheet.range(totalRow, PresentValue, totalRow, m_end - 1).text + ")",
                   *sum};
}

/// The savings are in the column before; this one takes their balance, and the next the month in which it turns.
void CashSheet::writePayback(int column, const CellRange& savings, XlsxSheet& target, int row, int targetColumn)
{
    const CellLook money{.numberFormat = m_sources.inputs.moneyFormat};
    m_sheet.headers(headerRow, column, {{"Cumulative PV", true}, {"Payback month", true}});
    Formula before = constantFormula(0);
    double latest = 0;
    for (int month = 0; month < static_cast<int>(savings.values.size()); ++month) {
        const int at = monthZeroRow + month;
        const Formula saving = m_sheet.at(at, column - 1);
        const Formula after = m_sheet.formula(at, column, before + saving, money);
        const double repaid = before.value < 0 && after.value >= 0 ? month - 1 - before.value / saving.value : 0;
        m_sheet.formula(at, column + 1,
                        {"IF(AND(" + before.text + "<0," + after.text + ">=0)," + m_sheet.at(at, Month).text + "-1-" +
                             before.text + "/" + saving.text + ",0)",
                         repaid},
                        {.numberFormat = "0.0;-0.0;–"});
        latest = std::max(latest, repaid);
        before = after;
    }
    const std::string turn = "MAX(" + months(column + 1).text + ")";
    const std::string formula =
        "IF(" + before.text + "<-0.005,\"Never\",IF(" + turn + "=0,\"Immediate\"," + turn + "))";
    const CellLook look{.numberFormat = "0.0\" months\""};
    if (before.value >= -0.005 && latest > 0)
        target.formula(row, targetColumn, {formula, latest}, look);
    else
        target.formula(row, targetColumn, formula, before.value < -0.005 ? "Never" : "Immediate", look);
}

void CashSheet::writeReturns(const CashSheet& request, const BusinessCase& expected, XlsxSheet& target, int row,
                             int column)
{
    const CellLook money{.numberFormat = m_sources.inputs.moneyFormat};
    const int plain = m_end + 1;
    const int discounted = plain + 3;
    m_sheet.headers(headerRow, plain, {{"Savings", true}});
    m_sheet.headers(headerRow, discounted, {{"Discounted savings", true}});
    for (int at = monthZeroRow; at < monthZeroRow + m_sources.ledger.months; ++at) {
        const Formula saving = m_sheet.formula(at, plain, m_sheet.at(at, Total) - request.m_sheet.at(at, Total), money);
        m_sheet.formula(at, discounted, saving * m_sheet.at(at, DiscountFactor), money);
    }
    writePayback(plain + 1, months(plain), target, row, column);
    writePayback(discounted + 1, months(discounted), target, row, column + 1);

    // A spreadsheet's IRR is by the month, and needs a good guess where savings change sign more than once.
    const CellLook percent{.numberFormat = "0.0%"};
    if (const std::optional<double> rate = expected.internalRateOfReturn) {
        const std::string guess = formatFixed(std::pow(1 + *rate, 1.0 / 12) - 1, 4);
        target.formula(row, column + 2,
                       {"IFERROR((1+IRR(" + months(plain).text + "," + guess + "))^12-1,\"–\")", *rate}, percent);
    } else {
        target.text(row, column + 2, "–", percent);
    }
}

XlsxSheet::Chart writePeriods(XlsxSheet& sheet, int& row, const CashSheet& cash, CashPeriod period,
                              const std::string& moneyFormat)
{
    const bool quarterly = period == CashPeriod::Quarter;
    const std::string unit = quarterly ? "Quarter" : "Year";
    const std::string title = quarterly ? "Cash by quarter" : "Cash by year";
    const CellRange keys = cash.months(quarterly ? CashSheet::Quarter : CashSheet::Year);
    const CellRange capitals = cash.months(CashSheet::Capital);
    const CellRange operating = cash.months(CashSheet::Operating);
    const CellLook money{.numberFormat = moneyFormat};

    row = sheet.paragraph(row, 4, title, CellLook::Role::Heading);
    sheet.headers(row++, 0,
                  {{unit, true}, {"Capital", true}, {"Operating", true}, {"Total", true}, {"Cumulative", true}});
    const int first = row;
    for (int number = 0; number <= keys.values.back(); ++number, ++row) {
        const Formula key = sheet.number(row, 0, number, {.numberFormat = "0;0;\"At signing\""});
        const Formula capital = sheet.formula(row, 1, sumWhere(keys, key, capitals), money);
        const Formula all =
            sheet.formula(row, 3, capital + sheet.formula(row, 2, sumWhere(keys, key, operating), money), money);
        sheet.formula(row, 4, number == 0 ? all : sheet.at(row - 1, 4) + all, money);
    }
    const auto columnOf = [&, last = row - 1](int column) { return sheet.range(first, column, last, column); };
    sheet.text(row, 0, "Total", {CellLook::Role::Total, "General"});
    for (int column = 1; column <= 3; ++column)
        sheet.formula(row, column, sumOf(columnOf(column)), {CellLook::Role::Total, moneyFormat});
    sheet.text(row, 4, "", {CellLook::Role::Total});
    row += 2;
    return {.type = XlsxSheet::Chart::Type::StackedColumns,
            .title = title,
            .xTitle = unit,
            .numberFormat = moneyFormat,
            .categories = columnOf(0),
            .series = {{"Operating", columnOf(2)}, {"Capital", columnOf(1)}}};
}

void writeExpense(XlsxSheet& sheet, const CashSheet::Sources& sources, const Scenario& scenario, const CashSheet& cash,
                  XlsxSheet& periods, int& row)
{
    enum Place { MonthNumber, Year, Operating, Depreciation, LossOnSale, Expensed, FirstLine };
    const Ledger& ledger = sources.ledger;
    const CellLook money{.numberFormat = sources.inputs.moneyFormat}, total{CellLook::Role::Total, money.numberFormat};
    const CellLook yearLook{.numberFormat = "\"FY\"0"};
    const std::vector<Column> titles{
        {"Operating expense", true}, {"Depreciation", true}, {"Loss on sale", true}, {"Total expense", true}};
    sheet.setWidths({8, 11, 18, 16, 16, 16, 20}, FirstLine + ledger.lines.size() + ledger.operating.credits.size());
    sheet.paragraph(0, Expensed, "Expense of this request", CellLook::Role::Title);
    sheet.paragraph(1, Expensed,
                    "Prepayments are expensed over their term. Hardware is depreciated straight-line over " +
                        formatCount(scenario.ownership.usefulLifeMonths, "month") +
                        ", and its remaining book value is offset against its resale value.",
                    CellLook::Role::Note);
    sheet.headers(headerRow, MonthNumber, {{"Month", true}, {"Fiscal year", true}});
    sheet.headers(headerRow, Operating, titles);

    std::array<int, 4> edges{FirstLine};
    edges[1] = writeLines(sheet, edges[0], ledger.operating, sources);
    edges[2] = writeLines(sheet, edges[1], ledger.depreciation, sources, " depreciation");
    edges[3] = writeLines(sheet, edges[2], ledger.lossOnSale, sources, " book value");
    for (int month = 0, at = monthZeroRow; month < ledger.months; ++month, ++at) {
        sheet.number(at, MonthNumber, month, {.numberFormat = "0"});
        sheet.number(at, Year, fiscalYearOf(scenario, month), yearLook);
        for (int group = 0; group < 3; ++group)
            sheet.formula(at, Operating + group, sumOf(sheet.range(at, edges.at(group), at, edges.at(group + 1) - 1)),
                          money);
        sheet.formula(at, Expensed, sumOf(sheet.range(at, Operating, at, LossOnSale)), money);
    }
    const auto months = [&](int column) { return sheet.range(monthZeroRow, column, totalRow + ledger.months, column); };
    sheet.text(totalRow, MonthNumber, "Total", {CellLook::Role::Total, "General"});
    sheet.text(totalRow, Year, "", {CellLook::Role::Total});
    for (int column = Operating; column < edges.back(); ++column)
        sheet.formula(totalRow, column, sumOf(months(column)), total);
    sheet.freeze(monthZeroRow, 1);

    row = periods.paragraph(row, 5, "Cash and expense by fiscal year", CellLook::Role::Heading);
    periods.headers(row, 0, {{"Fiscal year", true}, {"Cash", true}});
    periods.headers(row++, 2, titles);
    const int first = row;
    for (int year = fiscalYearOf(scenario, 0); year <= fiscalYearOf(scenario, ledger.months - 1); ++year, ++row) {
        const Formula key = periods.number(row, 0, year, yearLook);
        periods.formula(row, 1, sumWhere(months(Year), key, cash.months(CashSheet::Total)), money);
        for (int column = Operating; column <= Expensed; ++column)
            periods.formula(row, column, sumWhere(months(Year), key, months(column)), money);
    }
    periods.text(row, 0, "Total", {CellLook::Role::Total, "General"});
    for (int column = 1; column <= Expensed; ++column)
        periods.formula(row, column, sumOf(periods.range(first, column, row - 1, column)), total);
    row += 2;
}

} // namespace ridgepoint
