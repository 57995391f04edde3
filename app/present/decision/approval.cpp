#include "present/decision/approval.h"

#include "core/numbers.h"
#include "plan/books.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace ridgepoint {

namespace {

Cell paybackCell(const BusinessCase& businessCase, std::optional<double> months, std::string figure)
{
    if (!businessCase.hasOutlay)
        return textCell(businessCase.netPresentValue >= Money{} ? "Immediate" : "Never", Tone::Muted);
    return months ? numberCell(amountOf(*months, "month"), *months, std::move(figure))
                  : textCell("Never", Tone::Caution);
}

} // namespace

Table approvalTable(const Comparison& comparison)
{
    const Scenario& scenario = comparison.scenario;
    const Currency currency(scenario);
    const Decision& decision = comparison.decision.value();
    const PricedPlan& request = decision.request;
    const Cost& cost = request.cost;
    Table table = factTable("Request");
    const auto add = [&](const std::string& name, Money amount, const std::string& figure) {
        addFact(table, name,
                amount == Money{} ? numberCell("None", 0, "decision." + figure)
                                  : currency.cell(amount, "decision." + figure));
    };
    addFact(table, "Amount", currency.cell(cost.total, "decision.cost.total_usd"));
    table.rows.back().back().tone = Tone::Strong;
    if (currency(cost.low) != currency(cost.high))
        addFact(table, "80% range",
                Cell{.text = currency.range(cost.low, cost.high), .step = "decision.cost.high_usd"});
    if (cost.cashOut() != cost.total)
        add("Cash out before resale", cost.cashOut(), "cash_out_usd");
    if (cost.creditsUsed() > Money{})
        add("Credits used", cost.creditsUsed(), "credits_used_usd");
    if (const Money contingency = contingencyOf(scenario, cost); contingency > Money{}) {
        add("Contingency at " + formatPercent(scenario.finance.contingency, 3), contingency, "contingency_usd");
        add("Budget with contingency", budgetOf(scenario, cost), "budget_usd");
    }
    add("Present value at " + formatPercent(scenario.finance.discountRate, 3), cost.presentValue,
        "cost.present_value_usd");
    if (decision.chosenByUser)
        add("Premium over Ridgepoint's pick", decision.premium(), "premium_usd");
    add("Total commitment", cost.liability, "cost.liability_usd");
    add("Due upfront", cost.dueUpfront, "due_upfront_usd");
    const bool committed = cost.liability > Money{};
    for (const int month : {6, 12}) {
        const std::string number = std::to_string(month);
        if (request.finish() > month * units::month)
            add((committed ? "Loss if stopped at month " : "Spend through month ") + number,
                lossIfStopped(request, month), "loss_if_stopped_month_" + number + "_usd");
    }
    addFact(table, "Start date", formatDate(dateAfter(dateOf(comparison), request.start())));
    addFact(table, "End date", formatDate(dateAfter(dateOf(comparison), request.finish())));
    if (committed && request.finish() > 6 * units::month)
        table.note = "The loss is everything paid or still owed at that point, less the resale value of any hardware.";
    return table;
}

std::string againstInWords(const Comparison& comparison, const BusinessCase& businessCase)
{
    using enum BusinessCase::Against;
    const bool alone = comparison.workloads.size() == 1;
    const Option& option = comparison.picked(businessCase.other, businessCase.workload);
    const std::string title = optionTitle(option);
    const PlanKind kind = businessCase.other.kind;
    switch (businessCase.against) {
    case Recommendation:
        return "Ridgepoint's pick" + (alone ? ", " + title : "");
    case ChangeNothing:
        return "doing nothing";
    case Mix:
        return "the mixed plan";
    case HostedApi:
        return "the hosted API" + (option.quoted ? "" : " at " + providerName(*option.offer)) +
               (option.isBarred() ? ", if allowed" : "");
    case OnDemand:
        return alone ? "renting " + title : "renting on demand";
    case Pipeline:
        return kind == PlanKind::MixedPipeline ? "a mix of CPUs and accelerators"
               : kind == PlanKind::AllCpu      ? "running every stage on CPUs"
                                               : "running every stage on accelerators";
    case Cheapest:
        return "the cheapest, " + title;
    case RunnerUp:
        break;
    }
    return "the runner-up" + (alone ? "" : " for “" + workloadTitle(comparison.scenario, businessCase.workload) + "”") +
           ", " + title;
}

Table businessCaseTable(const Comparison& comparison, const std::vector<BusinessCase>& cases)
{
    const Currency currency(comparison.scenario);
    const Money size = comparison.decision.value().request.cost.total;
    Table table{.title = "Comparison with alternatives",
                .columns = {{"Alternative"},
                            {"Total", true},
                            {"Cash savings", true},
                            {"NPV", true},
                            {"Payback", true},
                            {"Discounted payback", true},
                            {"IRR", true}}};
    for (const BusinessCase& other : cases) {
        Cell npv = currency.differenceCell(other.netPresentValue, size);
        npv.tone = other.netPresentValue < Money{} ? Tone::Bad : Tone::Good;
        Cell saved = currency.differenceCell(other.cashSaved, size);
        const std::string topic = "decision.business_cases." + std::to_string(table.rows.size()) + ".";
        npv.step = topic + "net_present_value_usd";
        saved.step = topic + "cash_saved_usd";
        const auto& irr = other.internalRateOfReturn;
        table.rows.push_back(
            {textCell(capitalized(againstInWords(comparison, other))),
             currency.cell(other.other.cost.total, topic + "total_usd"), saved, npv,
             paybackCell(other, other.paybackMonths, topic + "payback_months"),
             paybackCell(other, other.discountedPaybackMonths, topic + "discounted_payback_months"),
             irr ? numberCell(*irr > 10 ? "Over 1,000%" : formatPercent(*irr), *irr, topic + "internal_rate_of_return")
                 : textCell("–", Tone::Muted)});
    }
    table.note = "NPV is what the request saves in present value, at " +
                 formatPercent(comparison.scenario.finance.discountRate, 3) +
                 " a year. Payback and IRR apply when it costs more upfront.";
    if (!comparison.scenario.finance.currentBill)
        table.note += " Doing nothing is not priced because no current bill was entered.";
    return table;
}

Table casesTable(const Comparison& comparison)
{
    const Currency currency(comparison.scenario);
    const PricedPlan& request = comparison.decision.value().request;
    const bool timed = std::ranges::all_of(comparison.scenario.workloads,
                                           [](const Workload& work) { return demandOf(work.job) == Demand::Deadline; });
    Table table{.title = "Low, base and high cases", .columns = {{"Case"}, {"Total", true}, {"Devices", true}}};
    if (timed)
        table.columns.push_back({"Time to finish", true});
    for (const auto& [name, end, total] : {std::tuple{"Low", RangeEnd::Low, request.cost.low},
                                           {"Base", RangeEnd::Expected, request.cost.total},
                                           {"High", RangeEnd::High, request.cost.high}}) {
        table.rows.push_back({textCell(name, end == RangeEnd::Expected ? Tone::Strong : Tone::Plain),
                              currency.cell(total),
                              numberCell(formatFixed(request.devices(end), 0), request.devices(end))});
        if (timed)
            table.rows.back().push_back(
                numberCell(formatDuration(request.finish(end)), request.finish(end) / units::day));
    }
    table.note = "Low and high are the ends of the 80% range for speed and, on purchases, for price and resale "
                 "value. Demand is held constant.";
    return table;
}

Table cashTable(const Comparison& comparison, const Charges& flows, CashPeriod period, const std::string& topic)
{
    const Currency currency(comparison.scenario);
    const bool quarterly = period == CashPeriod::Quarter;
    const size_t length = quarterly ? 3 : 12;
    Table table{.title = quarterly ? "Cash by quarter" : "Cash by year",
                .columns = {{"Period"}, {"Capital", true}, {"Operating", true}, {"Total", true}, {"Cumulative", true}}};
    const Money size = total(flows);
    // Operating is what is left of the rounded total, so that each row adds up as well as each column.
    const auto wholeUnits = [&](Money amount) {
        const double scale = std::abs(currency.value(size)) < 100 ? 100 : 1;
        return std::round(currency.value(amount) * scale) / scale / currency.value(units::usd) * units::usd;
    };
    const auto addRow = [&](std::string name, const std::string& id, const CashToDate& from, const CashToDate& to) {
        Cell operating = currency.ledgerCell(wholeUnits(from.all) - wholeUnits(from.capital),
                                             wholeUnits(to.all) - wholeUnits(to.capital), size);
        operating.number = currency.value(to.all - from.all - (to.capital - from.capital));
        table.rows.push_back({textCell(std::move(name)), currency.ledgerCell(from.capital, to.capital, size), operating,
                              currency.ledgerCell(from.all, to.all, size), currency.ledgerCell({}, to.all, size)});
        const std::string prefix = topic + "cash." + id + ".";
        size_t column = 0;
        for (const char* figure : {"capital_usd", "operating_usd", "total_usd", "cumulative_usd"})
            table.rows.back()[++column].step = prefix + figure;
    };
    CashToDate before;
    for (const CashToDate& paid : cashToDate(flows, length)) {
        const size_t number = paid.period;
        const Date end = dateAfter(dateOf(comparison), static_cast<double>(number * length) * units::month);
        addRow(number == 0 ? "At signing"
                           : (quarterly ? "Quarter " : "Year ") + std::to_string(number) + ", to " +
                                 formatDate(end).substr(0, 7),
               (quarterly ? "quarter." : "year.") + std::to_string(number), before, paid);
        before = paid;
    }
    addRow("Total", "all", {}, before);
    table.rows.back().back() = {};
    for (Cell& cell : table.rows.back())
        cell.tone = Tone::Strong;
    if (std::ranges::count(flows, CostPart::Resale, &Charge::part) > 0)
        table.note = "Resale appears as negative capital spending.";
    return table;
}

Table fiscalTable(const Comparison& comparison)
{
    const Scenario& scenario = comparison.scenario;
    const Currency currency(scenario);
    const PricedPlan& request = comparison.decision.value().request;
    const std::vector<FiscalYear> years = fiscalYears(request, Context(comparison));
    const bool owns = request.cost.parts[CostPart::Hardware] > Money{};
    Table table{.title = "Cash and expense by fiscal year", .columns = {{"Fiscal year"}}};
    for (const FiscalYear& year : years)
        table.rows.push_back({textCell("FY" + std::to_string(year.year))});
    table.rows.push_back({textCell("Total")});
    const auto addColumn = [&](const char* title, const char* figure, auto amount) {
        table.columns.push_back({title, true});
        Money sum;
        for (size_t i = 0; i < years.size(); ++i) {
            const Money before = std::exchange(sum, sum + std::invoke(amount, years[i]));
            table.rows[i].emplace_back(currency.ledgerCell(before, sum, request.cost.total)).step =
                "decision.fiscal_years." + std::to_string(i) + "." + figure;
        }
        table.rows.back().push_back(currency.ledgerCell({}, sum, request.cost.total));
    };
    addColumn("Cash", "cash_usd", &FiscalYear::cash);
    if (owns) {
        addColumn("Operating expense", "operating_expense_usd", &FiscalYear::operating);
        addColumn("Depreciation", "depreciation_usd", &FiscalYear::depreciation);
        addColumn("Loss on sale", "loss_on_sale_usd", &FiscalYear::lossOnSale);
    }
    addColumn(owns ? "Total expense" : "Expense", "expense_usd", &FiscalYear::expense);
    for (Cell& cell : table.rows.back())
        cell.tone = Tone::Strong;
    if (years.empty())
        table.rows.clear();
    table.note = "The fiscal year starts in " + monthName(scenario.finance.fiscalYearStartMonth) +
                 ". Prepayments are expensed over their term.";
    if (owns)
        table.note += " Hardware is depreciated straight-line over " +
                      formatCount(scenario.ownership.usefulLifeMonths, "month") +
                      "; a negative loss on sale is a gain.";
    const auto isLeased = [](const Resource& resource) { return resource.terms.offer->plan == PricingModel::Lease; };
    if (std::ranges::any_of(request.resources, isLeased))
        table.note += " The lease is treated as an operating lease.";
    return table;
}

} // namespace ridgepoint
