#include "explain/book_steps.h"

#include "core/text.h"
#include "plan/books.h"

namespace ridgepoint {

namespace {

Term sumInFiscalYear(const Charges& charges, const FiscalYear& year, const std::string& ofCapital)
{
    const CostParts due = partsDueIn(charges, year.firstMonth, year.lastMonth);
    Term sum;
    for (size_t i = 0; i < enumNames<CostPart>.size(); ++i) {
        const auto part = static_cast<CostPart>(i);
        const Money amount = due[part];
        if (amount != Money{})
            sum =
                sum + dollars(lowerCase(labelOf(part)) + (isCapital(part) && part != CostPart::Resale ? ofCapital : ""),
                              amount);
    }
    return sum;
}

void explainFiscalYear(Recorder& record, const PricedPlan& plan, const Context& context, const FiscalYear& year,
                       const std::string& id)
{
    const Expense expense = expenseOf(plan, context);
    const std::string in = " in FY" + std::to_string(year.year);
    const TermList basis{record.known("cost.total_usd").called("out of a total of"),
                         record.input("finance.fiscal_year_start_month", "first month of the fiscal year")};
    record.step({id + "cash_usd", "cash" + in, "USD"}, sumInFiscalYear(plan.charges, year, " bought"),
                "It covers months " + std::to_string(year.firstMonth) + " to " + std::to_string(year.lastMonth) +
                    " of the plan.",
                basis);
    const Term operating =
        record.step({id + "operating_expense_usd", "operating expense" + in, "USD"},
                    sumInFiscalYear(expense.operating, year, ""), "A prepayment is spread over its term.", basis);
    const Term depreciation =
        record.step({id + "depreciation_usd", "depreciation" + in, "USD"},
                    sumInFiscalYear(expense.depreciation, year, " depreciated"), "Straight line, to zero.",
                    {record.input("ownership.useful_life_months", "useful life")});
    const Term loss = record.step({id + "loss_on_sale_usd", "loss on sale" + in, "USD"},
                                  sumInFiscalYear(expense.lossOnSale, year, " at book value"),
                                  "Remaining book value less resale proceeds. A gain is negative.");
    record.step({id + "expense_usd", "expense" + in, "USD"}, operating + depreciation + loss);
}

} // namespace

void explainBooks(Recorder& record, const Comparison& comparison, std::string_view cell)
{
    const Term cashOut = record.known("cost.cash_out_usd");
    const Term reserve = record.step({"contingency_usd", "contingency", "USD"},
                                     contingencyOn(cashOut, record.input("finance.contingency", "contingency share")));
    record.step({"budget_usd", "budget with contingency", "USD"}, cashOut + reserve);
    if (!cell.starts_with("fiscal_years."))
        return;
    const Context context(comparison);
    const PricedPlan& request = comparison.decision.value().request;
    const std::vector<FiscalYear> years = fiscalYears(request, context);
    for (size_t i = 0; i < years.size(); ++i) {
        if (const std::string id = "fiscal_years." + std::to_string(i) + "."; cell.starts_with(id))
            explainFiscalYear(record, request, context, years[i], id);
    }
}

} // namespace ridgepoint
