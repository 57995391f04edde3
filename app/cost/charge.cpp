#include "cost/charge.h"

#include <cmath>

#include <numeric>

namespace ridgepoint {

namespace {

/// Keeps a span that ends on a month's last moment out of the next month.
constexpr double monthTolerance = 1e-9;

/// A bill less the credit that meets it is nothing, whatever the last digits say.
Money settled(Money sum)
{
    return std::abs(sum / units::usd) < 1e-6 ? Money{} : sum;
}

} // namespace

double discountFactor(double yearlyRate, double month)
{
    return std::pow(1 + yearlyRate, -month / 12);
}

Discounting::Discounting(double yearlyRate) : m_yearlyRate(yearlyRate), m_sumBefore(201)
{
    const double monthly = discountFactor(yearlyRate, 1);
    double factor = 1;
    for (size_t month = 1; month < m_sumBefore.size(); ++month, factor *= monthly)
        m_sumBefore[month] = m_sumBefore[month - 1] + factor;
}

double Discounting::annuity(int firstMonth, int months) const
{
    if (firstMonth + months < static_cast<int>(m_sumBefore.size()))
        return m_sumBefore[firstMonth + months] - m_sumBefore[firstMonth];
    if (m_yearlyRate == 0)
        return months;
    return discountFactor(m_yearlyRate, firstMonth) * (1 - discountFactor(m_yearlyRate, months)) /
           (1 - discountFactor(m_yearlyRate, 1));
}

Cost costOf(const Charges& charges, const Discounting& discounting)
{
    Cost cost;
    cost.total = cost.low = cost.high = total(charges);
    cost.presentValue = presentValue(charges, discounting);
    for (const Charge& charge : charges) {
        cost.parts[charge.part] += charge.amount() * charge.months;
        cost.dueUpfront += charge.month == 0 ? charge.amount() : Money{};
    }
    cost.dueUpfront = settled(cost.dueUpfront);
    return cost;
}

Money total(const Charges& charges)
{
    Money sum;
    for (const Charge& charge : charges)
        sum += charge.amount() * charge.months;
    return settled(sum);
}

Money presentValue(const Charges& charges, const Discounting& discounting)
{
    Money sum;
    for (const Charge& charge : charges)
        sum += charge.amount() * discounting.annuity(charge.month, charge.months);
    return settled(sum);
}

std::vector<CostParts> monthlyParts(const Charges& charges)
{
    std::vector<CostParts> months(1);
    for (const Charge& charge : charges) {
        months.resize(std::max<size_t>(months.size(), charge.month + charge.months));
        for (int month = charge.month; month < charge.month + charge.months; ++month)
            months[month][charge.part] += charge.amount();
    }
    return months;
}

CostParts partsDueIn(const Charges& charges, size_t firstMonth, size_t lastMonth)
{
    const std::vector<CostParts> months = monthlyParts(charges);
    CostParts due;
    for (size_t month = firstMonth; month <= lastMonth && month < months.size(); ++month)
        std::ranges::transform(due.amounts, months[month].amounts, due.amounts.begin(), std::plus());
    return due;
}

std::vector<Money> monthlyTotals(const Charges& charges)
{
    std::vector<Money> totals;
    for (const CostParts& parts : monthlyParts(charges))
        totals.push_back(settled(std::accumulate(parts.amounts.begin(), parts.amounts.end(), Money{})));
    return totals;
}

int monthOf(Duration sinceToday)
{
    return static_cast<int>(std::ceil(sinceToday / units::month - monthTolerance));
}

void spreadCharge(Charges& charges, Charge whole, Duration start, Duration length)
{
    if (whole.amount() == Money{} || length <= Duration{})
        return;
    const auto add = [&](int month, Duration each, int months) {
        charges.push_back({whole.part, whole.price, whole.unitPrice, whole.quantity * (each / length), month, months});
    };
    const Duration end = start + length;
    const int first = static_cast<int>(start / units::month + monthTolerance) + 1;
    const int last = monthOf(end);
    if (last <= first)
        return add(first, length, 1);
    add(first, first * units::month - start, 1);
    if (last - first > 1)
        add(first + 1, units::month, last - first - 1);
    add(last, end - (last - 1) * units::month, 1);
}

void addCredit(Charges& charges, Money credit, const std::function<bool(int resource)>& isAtProvider)
{
    if (credit <= Money{})
        return;
    std::vector<Money> bills;
    int first = 0;
    for (const Charge& charge : charges) {
        if (!isBilledByProvider(charge.part) || (isAtProvider && !isAtProvider(charge.resource)))
            continue;
        first = bills.empty() ? charge.resource : first;
        bills.resize(std::max<size_t>(bills.size(), charge.month + charge.months));
        for (int month = charge.month; month < charge.month + charge.months; ++month)
            bills[month] += charge.amount();
    }
    for (int month = 0; month < std::ssize(bills) && credit > Money{}; ++month) {
        if (const Money used = std::min(bills[month], credit); used > Money{}) {
            charges.push_back({CostPart::Credits, PriceId::Credit, units::usd, -used / units::usd, month, 1, first});
            credit -= used;
        }
    }
}

} // namespace ridgepoint
