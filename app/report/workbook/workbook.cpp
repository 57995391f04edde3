#include "report/workbook/workbook.h"

#include "analysis/study.h"
#include "core/embedded.h"
#include "plan/books.h"
#include "present/decision/inputs.h"
#include "present/decision/recommendation.h"
#include "present/decision/sources.h"
#include "present/text/currency.h"
#include "present/text/names.h"
#include "present/text/prices.h"
#include "report/record/record.h"
#include "report/subject.h"
#include "report/workbook/cash_sheets.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr int lastSummaryColumn = 7;
constexpr size_t mostRankedInWorkbook = 60;

/// The comparison, and the sheets that are written from it.
class WorkbookWriter {
public:
    using Role = CellLook::Role;

    explicit WorkbookWriter(const Comparison& comparison)
        : m_comparison(comparison), m_scenario(comparison.scenario), m_currency(m_scenario),
          m_book(reportTitle(m_scenario), m_scenario.report.author, m_scenario.report.organisation,
                 m_scenario.report.paper),
          m_summary(m_book.addSheet("Summary")), m_inputs(m_book.addSheet("Inputs"))
    {
    }

    std::string write()
    {
        m_summary.setWidths({46, 17}, lastSummaryColumn + 1);
        m_inputs.setWidths({70, 30, 22, 58});
        const Recommendation advice = recommendationFor(m_comparison);
        writeTitle(advice);
        m_inputRow = m_inputs.paragraph(0, 3, "Inputs", Role::Title);
        if (m_comparison.decision)
            writeCash(m_comparison.decision->request, businessCases(m_comparison));
        else
            for (const std::string& sentence : advice.why)
                say(sentence);
        say(advice.covers, Role::Note);
        say(m_scenario.report.notes);
        m_inputRow = m_inputs.paragraph(m_inputRow, 3,
                                        "The scenario's inputs are below. To change them, use Ridgepoint.", Role::Note);
        for (const Table& table : inputTables(m_comparison))
            m_inputRow = m_inputs.table(m_inputRow, table);
        writeRanking();
        writeTableSheet("Assumptions", assumptionsTable(m_comparison), {44, 26, 90});
        writeTableSheet("Sources", sourcesTable(m_comparison), {50, 50, 14, 80});
        return m_book.finish();
    }

private:
    void say(const std::string& text, Role role = Role::Body)
    {
        m_row = m_summary.paragraph(m_row, lastSummaryColumn, text, role);
    }

    void writeTitle(const Recommendation& advice)
    {
        std::string byline;
        for (const std::string& part : {m_scenario.report.organisation, m_scenario.report.author})
            byline += part.empty() ? "" : part + " · ";
        say(reportTitle(m_scenario), Role::Title);
        say(byline + formatDate(m_scenario.date.value_or(Date{})) + " · Ridgepoint " + std::string(programVersion()) +
                " · Record " + fingerprintOf(m_comparison),
            Role::Note);
        say(advice.what.empty() ? advice.headline : advice.what, Role::Heading);
        for (const std::string& sentence :
             {advice.lapsedChoice, advice.reason.empty() ? "" : "Reason: " + advice.reason, advice.premium})
            say(sentence);
        say(m_currency.note(), Role::Note);
        ++m_row;
    }

    std::string moneyFormat(Money size) const
    {
        const std::string amount =
            "\"" + m_currency.symbol() + "\"#,##0" + (std::abs(m_currency.value(size)) < 1000 ? ".00" : "");
        return amount + ";-" + amount + ";\"–\"";
    }

    SheetInputs writeInputs(const Ledger& ledger, Money total)
    {
        int& row = m_inputRow;
        row = m_inputs.paragraph(row, 3, "Change a blue cell and all cash flow sheets update.", Role::Note);
        m_inputs.headers(row++, 0, {{"Input"}, {"Value", true}, {" Unit"}, {"Basis"}});
        const auto add = [&](const LedgerPrice& words, double value, const std::string& format) {
            m_inputs.text(row, 0, words.label, {.wraps = true});
            m_inputs.number(row, 1, value, {Role::Input, format});
            m_inputs.text(row, 2, " " + words.unit);
            m_inputs.text(row, 3, words.basis, {.role = Role::Note, .wraps = true});
            return m_inputs.fixed(row++, 1);
        };
        SheetInputs inputs{.exchangeRate = constantFormula(1), .moneyFormat = moneyFormat(total)};
        inputs.discountRate =
            m_book.named("DiscountRate", add({"Discount rate", "a year"}, m_scenario.finance.discountRate, "0.00%"));
        if (const std::optional<double> dollars = m_scenario.report.usdPerCurrency;
            dollars && !m_currency.note().empty()) {
            const Formula rate = m_book.named(
                "ExchangeRate", add({"Exchange rate", "USD per " + m_currency.code()}, *dollars, "General"));
            inputs.exchangeRate = {"(1/" + rate.text + ")", 1 / rate.value};
        } else if (!m_currency.note().empty()) {
            inputs.exchangeRate = m_book.named("ExchangeRate", add({"Exchange rate", m_currency.code() + " to the USD"},
                                                                   m_currency.value(units::usd), "General"));
        }
        if (ledger.utilization > 0)
            inputs.utilization =
                m_book.named("Utilization", add({"Utilization",
                                                 "of the peak",
                                                 {},
                                                 "Scales hours in use, tokens and energy in every alternative. It does "
                                                 "not change provisioned devices or jobs with a deadline."},
                                                ledger.utilization, "0.0%"));
        inputs.contingency = m_book.named(
            "Contingency", add({"Contingency", "of the cash out"}, m_scenario.finance.contingency, "0.0%"));
        for (const LedgerPrice& price : ledger.prices)
            inputs.prices.push_back(add(price, price.amount / units::usd,
                                        price.isShare                     ? "0.0%"
                                        : price.amount < 100 * units::usd ? "0.00##"
                                                                          : "#,##0.00"));
        ++row;
        return inputs;
    }

    void writeFigure(const std::string& label, const Formula& figure, Role role = Role::Body)
    {
        m_summary.text(m_row, 0, label, {role});
        m_summary.formula(m_row++, 1, figure, {role, m_moneyFormat});
    }

    void writeRequest(const Ledger& ledger, const SheetInputs& inputs, const CashSheet& request)
    {
        Formula committed = constantFormula(0);
        for (const auto& [price, quantity] : ledger.commitments)
            committed = committed + inputs.prices[price] * constantFormula(quantity);
        m_summary.headers(m_row++, 0, {{"The request"}, {"", true}});
        writeFigure("Total", request.total(CashSheet::Total), Role::Total);
        writeFigure("Present value", request.total(CashSheet::PresentValue), Role::Total);
        writeFigure("Capital, less resale", request.total(CashSheet::Capital));
        writeFigure("Operating", request.total(CashSheet::Operating));
        writeFigure("Total commitment", committed * inputs.exchangeRate);
        writeFigure("Due upfront", request.atSigning());
        Formula cashOut = request.total(CashSheet::Total);
        if (const std::optional<Formula> resale = request.total(CostPart::Resale)) {
            cashOut = cashOut - *resale;
            writeFigure("Cash out before resale", cashOut);
        }
        const Formula contingency = contingencyOn(cashOut, inputs.contingency);
        writeFigure("Contingency", contingency);
        writeFigure("Budget with contingency", cashOut + contingency);
        ++m_row;
        m_summary.headers(m_row++, 0, {{"Cost breakdown"}, {"", true}});
        for (size_t index = 0; index < enumNames<CostPart>.size(); ++index)
            if (const std::optional<Formula> sum = request.total(static_cast<CostPart>(index)))
                writeFigure(std::string(enumNames<CostPart>[index].label), *sum);
        ++m_row;
    }

    void writeAlternatives(const std::vector<BusinessCase>& cases, std::deque<CashSheet>& plans)
    {
        if (cases.empty())
            return;
        const CashSheet& request = plans.front();
        const CellLook money{.numberFormat = m_moneyFormat};
        m_summary.headers(m_row++, 0,
                          {{"Alternative"},
                           {"Total", true},
                           {"Present value", true},
                           {"Cash savings", true},
                           {"NPV", true},
                           {"Payback", true},
                           {"Discounted payback", true},
                           {"IRR", true}});
        for (size_t index = 1; index < plans.size(); ++index, ++m_row) {
            CashSheet& other = plans[index];
            const BusinessCase& expected = cases[index - 1];
            m_summary.text(m_row, 0, other.name() + ": " + againstInWords(m_comparison, expected), {.wraps = true});
            const Formula total = m_summary.formula(m_row, 1, other.total(CashSheet::Total), money);
            const Formula value = m_summary.formula(m_row, 2, other.total(CashSheet::PresentValue), money);
            m_summary.formula(m_row, 3, total - request.total(CashSheet::Total), money);
            m_summary.formula(m_row, 4, value - request.total(CashSheet::PresentValue), money);
            other.writeReturns(request, expected, m_summary, m_row, 5);
        }
        ++m_row;
    }

    void writeFixedFigures(const PricedPlan& request)
    {
        m_summary.headers(m_row++, 0, {{"As exported; these do not recalculate"}, {"", true}});
        for (const auto& [label, amount] : {std::pair{"Total as exported", request.cost.total},
                                            {"Low end of the 80% range", request.cost.low},
                                            {"High end of the 80% range", request.cost.high},
                                            {"Loss if stopped at month 6", lossIfStopped(request, 6)},
                                            {"Loss if stopped at month 12", lossIfStopped(request, 12)}}) {
            m_summary.text(m_row, 0, label);
            m_summary.number(m_row++, 1, m_currency.value(amount), {.numberFormat = m_moneyFormat});
        }
        ++m_row;
    }

    void writeCash(const PricedPlan& request, const std::vector<BusinessCase>& cases)
    {
        const Ledger ledger = ledgerOf(m_comparison, cases);
        const SheetInputs inputs = writeInputs(ledger, request.cost.total);
        m_moneyFormat = inputs.moneyFormat;
        std::vector<XlsxSheet*> sheets{&m_book.addSheet("Cash flows")};
        XlsxSheet& periods = m_book.addSheet("By period");
        XlsxSheet& expense = m_book.addSheet("Expense");
        while (sheets.size() < ledger.plans.size())
            sheets.push_back(&m_book.addSheet("Alternative " + std::to_string(sheets.size())));
        XlsxSheet& quantities = m_book.addSheet("Quantities");
        writeQuantities(quantities, ledger, inputs);

        const CashSheet::Sources sources{ledger, inputs, quantities, m_scenario.date.value_or(Date{})};
        std::deque<CashSheet> plans;
        XlsxSheet::Chart cumulative{.title = "Cumulative cash", .xTitle = "Month", .numberFormat = m_moneyFormat};
        for (size_t index = 0; index < sheets.size(); ++index) {
            const CashSheet& plan = plans.emplace_back(*sheets[index], ledger.plans[index], sources);
            cumulative.categories = plans.front().months(CashSheet::Month);
            cumulative.series.emplace_back(index == 0 ? ledger.plans[0].name : plan.name(),
                                           plan.months(CashSheet::Cumulative));
        }
        periods.setWidths({14, 18}, 6);
        int row = 0;
        writeExpense(expense, sources, m_scenario, plans.front(), periods, row);
        writePeriods(periods, row, plans.front(), CashPeriod::Year, m_moneyFormat);
        periods.chart(1, 7, writePeriods(periods, row, plans.front(), CashPeriod::Quarter, m_moneyFormat));

        m_summary.chart(m_row, 3, cumulative);
        const int belowChart = m_row + 17;
        writeRequest(ledger, inputs, plans.front());
        writeFixedFigures(request);
        m_row = std::max(m_row, belowChart);
        writeAlternatives(cases, plans);
    }

    void writeRanking()
    {
        XlsxSheet& sheet = m_book.addSheet("Ranking");
        sheet.setWidths({48, 28, 10, 17, 12, 17}, 9);
        int row = sheet.paragraph(0, 8, "Ranking", Role::Title);
        row = sheet.paragraph(
            row, 8, "The best offer for each accelerator and plan, as exported. These figures do not recalculate.",
            Role::Note);
        for (size_t workload = 0; workload < m_comparison.workloads.size(); ++workload) {
            const WorkloadComparison& result = m_comparison.workloads[workload];
            row = sheet.paragraph(row + 1, 8, workloadTitle(m_scenario, workload), Role::Heading);
            if (result.options.empty()) {
                row = sheet.paragraph(row, 8, "Nothing fits.");
                continue;
            }
            sheet.headers(row++, 0,
                          {{"Option"},
                           {"Instance"},
                           {"Instances", true},
                           {"USD per instance-hour", true},
                           {"Price date", true},
                           {"Total", true},
                           {"Low", true},
                           {"High", true},
                           {"Present value", true}});
            std::vector<size_t> ranked = contenders(result, m_scenario.aim, mostRankedInWorkbook);
            if (result.requested && std::ranges::count(ranked, *result.requested) == 0)
                ranked.push_back(*result.requested);
            std::ranges::sort(ranked, {}, [&](size_t row) { return std::pair(row != result.requested, row); });
            for (const size_t index : ranked)
                writeRankedOption(sheet, row++, result.options[index], index == result.requested);
        }
    }

    void writeRankedOption(XlsxSheet& sheet, int row, const Option& option, bool requested)
    {
        const Role role = requested ? Role::Total : Role::Body;
        sheet.text(row, 0, optionTitle(option), {.role = role, .wraps = true});
        sheet.text(row, 1, option.offer->instance, {.role = role, .wraps = true});
        sheet.number(row, 2, option.instances, {role, "#,##0"});
        sheet.number(row, 3, option.instancePrice * units::hour / units::usd, {role, "#,##0.00"});
        sheet.text(row, 4, priceInWords(m_comparison, option).date, {role, "General"});
        int column = 5;
        for (const Money amount : {option.cost.total, option.cost.low, option.cost.high, option.cost.presentValue})
            sheet.number(row, column++, m_currency.value(amount), {role, moneyFormat(option.cost.total)});
    }

    void writeTableSheet(const std::string& name, Table table, const std::vector<double>& widths)
    {
        if (table.rows.empty())
            return;
        XlsxSheet& sheet = m_book.addSheet(name);
        sheet.setWidths(widths, table.columns.size());
        table.title.clear();
        sheet.table(sheet.paragraph(0, 1, name, Role::Title), table);
    }

    const Comparison& m_comparison;
    const Scenario& m_scenario;
    Currency m_currency;
    XlsxBook m_book;
    XlsxSheet& m_summary;
    XlsxSheet& m_inputs;
    std::string m_moneyFormat;
    int m_row = 0;
    int m_inputRow = 0;
};

} // namespace

std::string workbookOf(const Comparison& comparison)
{
    return WorkbookWriter(comparison).write();
}

} // namespace ridgepoint
