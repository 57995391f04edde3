#pragma once

#include "plan/pricing.h"

// Finance's view of a plan: expense beside cash, by fiscal year. Over the whole plan the two are equal.
namespace ridgepoint {

struct Expense {
    Charges operating;    ///< A prepayment is spread over the term that it pays for.
    Charges depreciation; ///< Straight line to zero over the useful life, from the month after delivery.
    Charges lossOnSale;   ///< The book value that is left, less the resale.
};

Expense expenseOf(const Plan& plan, const Context& context);

/// Named for the calendar year in which it ends. A month of the plan counts in the calendar month of its last day.
int fiscalYearOf(const Scenario& scenario, int month);

struct FiscalYear {
    int year = 0;
    int firstMonth = 0, lastMonth = 0; ///< Of the plan.
    Money cash, operating, depreciation, lossOnSale;

    Money expense() const { return operating + depreciation + lossOnSale; }
};

std::vector<FiscalYear> fiscalYears(const PricedPlan& plan, const Context& context);

auto contingencyOn(auto cashOut, auto share)
{
    return cashOut * share;
}

inline Money contingencyOf(const Scenario& scenario, const Cost& cost)
{
    return contingencyOn(cost.cashOut(), scenario.finance.contingency);
}

inline Money budgetOf(const Scenario& scenario, const Cost& cost)
{
    return cost.cashOut() + contingencyOf(scenario, cost);
}

/// What has been paid by the end of a period.
struct CashToDate {
    size_t period = 0; ///< Counted from 1; 0 is the day of signing, where anything is paid on it.
    Money capital, all;
};
std::vector<CashToDate> cashToDate(const Charges& charges, size_t monthsInPeriod);

} // namespace ridgepoint
