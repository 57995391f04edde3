#include "plan/books.h"

#include <limits>

namespace ridgepoint {

namespace {

Plan withNothingPrepaid(Plan plan)
{
    for (Resource& resource : plan.resources) {
        if (auto* block = std::get_if<Block>(&resource.terms.contract))
            block->upfrontShare = 0;
        if (auto* commitment = std::get_if<Commitment>(&resource.terms.contract))
            commitment->upfrontShare = 0;
    }
    return plan;
}

void depreciate(Expense& expense, const Charge& bought, const Charges& charges, const Resource& resource, int life)
{
    const auto* block = std::get_if<Block>(&resource.terms.contract);
    const int delivered = std::max(bought.month, monthOf(block ? block->from() : resource.start));
    int sold = std::numeric_limits<int>::max();
    for (const Charge& charge : charges) {
        if (charge.part == CostPart::Resale && charge.resource == bought.resource && charge.month > bought.month)
            sold = std::min(sold, charge.month);
    }
    const int months = std::clamp(sold - delivered, 0, life);
    if (months > 0)
        expense.depreciation.push_back({bought.part, bought.price, bought.unitPrice, bought.quantity / life,
                                        delivered + 1, months, bought.resource});
    if (months < life)
        expense.lossOnSale.push_back({bought.part, bought.price, bought.unitPrice,
                                      bought.quantity * (life - months) / life, sold, 1, bought.resource});
}

/// Counted from January of year 0.
int calendarMonthOf(Date date)
{
    const std::string text = formatDate(date);
    return std::stoi(text.substr(0, 4)) * 12 + std::stoi(text.substr(5, 2)) - 1;
}

} // namespace

Expense expenseOf(const Plan& plan, const Context& context)
{
    const Charges charges = chargesOf(withNothingPrepaid(plan), context);
    Expense expense;
    for (const Charge& charge : charges) {
        if (!isCapital(charge.part))
            expense.operating.push_back(charge);
        else if (charge.part == CostPart::Resale)
            expense.lossOnSale.push_back(charge);
        else
            depreciate(expense, charge, charges, plan.resources[charge.resource],
                       context.scenario.ownership.usefulLifeMonths);
    }
    return expense;
}

int fiscalYearOf(const Scenario& scenario, int month)
{
    const Date today = scenario.date.value_or(Date{});
    const int calendar = month == 0 ? calendarMonthOf(today) : calendarMonthOf({today.daysSince1970 - 1}) + month;
    return (calendar + (13 - scenario.finance.fiscalYearStartMonth) % 12) / 12;
}

std::vector<FiscalYear> fiscalYears(const PricedPlan& plan, const Context& context)
{
    const Expense expense = expenseOf(plan, context);
    const int firstYear = fiscalYearOf(context.scenario, 0);
    std::vector<FiscalYear> years;
    for (const auto& [charges, sum] : {std::pair{&plan.charges, &FiscalYear::cash},
                                       {&expense.operating, &FiscalYear::operating},
                                       {&expense.depreciation, &FiscalYear::depreciation},
                                       {&expense.lossOnSale, &FiscalYear::lossOnSale}}) {
        const std::vector<Money> months = monthlyTotals(*charges);
        for (int month = 0; month < std::ssize(months); ++month) {
            const int year = fiscalYearOf(context.scenario, month);
            if (year - firstYear == std::ssize(years))
                years.push_back({year, month, month});
            FiscalYear& own = years[year - firstYear];
            own.lastMonth = std::max(own.lastMonth, month);
            own.*sum += months[month];
        }
    }
    std::erase_if(years, [](const FiscalYear& year) { return year.cash == Money{} && year.expense() == Money{}; });
    return years;
}

std::vector<CashToDate> cashToDate(const Charges& charges, size_t monthsInPeriod)
{
    const std::vector<CostParts> months = monthlyParts(charges);
    std::vector<CashToDate> periods;
    CashToDate paid;
    for (size_t month = 0; month < months.size(); ++month) {
        for (size_t i = 0; i < months[month].amounts.size(); ++i) {
            paid.all += months[month].amounts[i];
            paid.capital += isCapital(static_cast<CostPart>(i)) ? months[month].amounts[i] : Money{};
        }
        paid.period = (month + monthsInPeriod - 1) / monthsInPeriod;
        if (month == 0 ? paid.all != Money{} : month % monthsInPeriod == 0 || month + 1 == months.size())
            periods.push_back(paid);
    }
    return periods;
}

} // namespace ridgepoint
