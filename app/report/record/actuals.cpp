#include "report/record/actuals.h"

#include "core/input_error.h"
#include "core/text.h"

#include <algorithm>
#include <utility>

namespace ridgepoint {

namespace {

template <class Value>
Value entryOf(const std::vector<Value>& values, int index)
{
    return index >= 0 && index < std::ssize(values) ? values[index] : Value{};
}

/// In dollars. Lists the lines in the actuals as well.
std::map<Date, BillLine::Month> billedByMonth(const std::vector<BillLine>& lines, const NumberMap& rates,
                                              Actuals& actuals)
{
    std::map<Date, BillLine::Month> billed;
    for (const BillLine& line : lines) {
        const auto rate = rates.find(line.currency);
        if (rate == rates.end())
            throw InputError("", "",
                             "the bill is in " + line.currency + "; add --rate " + line.currency +
                                 "=RATE, in US dollars per " + line.currency);
        Money& sum = actuals.lines.emplace_back(line.name, Money{}).second;
        for (const auto& [first, month] : line.months) {
            sum += month.amount * rate->second * units::usd;
            billed[first].amount += month.amount * rate->second;
            billed[first].hours += month.hours;
            billed[first].deviceHours += month.deviceHours;
        }
    }
    std::ranges::stable_sort(actuals.lines, std::greater(), &std::pair<std::string, Money>::second);
    return billed;
}

RecordedSupplier approvedPartOf(const DecisionRecord& record, const std::string& supplier)
{
    const RecordedResults& approved = record.results;
    if (supplier.empty())
        return {"", approved.monthly, approved.monthlyHours, approved.monthlyDeviceHours};
    std::vector<std::string> names;
    for (const RecordedSupplier& one : approved.suppliers) {
        if (lowerCase(one.name) == lowerCase(supplier))
            return one;
        names.push_back(inQuotes(one.name));
    }
    throw InputError(record.fileName, "--supplier",
                     "it names no supplier " + inQuotes(supplier) +
                         (names.empty() ? "" : "; use " + listInWords(names, "or")));
}

} // namespace

NumberMap ratesOf(const DecisionRecord& record)
{
    NumberMap rates;
    const ReportSettings& report = record.scenario.report;
    if (const std::optional<double> rate = report.displayRate())
        rates[report.currency] = 1 / *rate;
    for (const Quote& quote : record.scenario.quotes)
        rates[quote.currency] = quote.usdPerCurrency.value_or(1);
    // Where quotes differ in their rates, that of the one requested counts.
    for (const RecordedWorkload& workload : record.results.workloads) {
        for (const Quote& quote : record.scenario.quotes) {
            if (!workload.options.empty() && workload.options.front().offer == "quote/" + quote.id)
                rates[quote.currency] = quote.usdPerCurrency.value_or(1);
        }
    }
    rates.erase("");
    rates["USD"] = 1;
    return rates;
}

int approvedMonthOf(const DecisionRecord& record, Date first)
{
    // It is the one in which its middle falls. The one before stands for signing.
    return monthOf(first - record.results.date + units::month / 2);
}

const RecordedSupplier* supplierOfBill(const DecisionRecord& record, const std::vector<BillLine>& lines)
{
    const std::vector<RecordedSupplier>& suppliers = record.results.suppliers;
    const auto named = std::ranges::find_if(suppliers, [&](const RecordedSupplier& supplier) {
        return !lines.empty() && std::ranges::all_of(lines, [name = lowerCase(supplier.name)](const BillLine& line) {
            return lowerCase(line.name).find(name) != std::string::npos;
        });
    });
    return named != suppliers.end() ? &*named : suppliers.size() == 1 ? &suppliers.front() : nullptr;
}

Actuals actualsOf(const DecisionRecord& record, const std::vector<BillLine>& lines, const NumberMap& rates,
                  const std::string& supplier)
{
    const RecordedResults& approved = record.results;
    if (!approved.cost)
        throw InputError(record.fileName, "", "no option fit, so no amount was approved");
    if (lines.empty())
        throw InputError("", "", "no line item is selected");

    const RecordedSupplier part = approvedPartOf(record, supplier);
    const RecordedSupplier* biller = supplier.empty() ? supplierOfBill(record, lines) : &part;
    Actuals actuals{.whole = {.fromUsage = Money{}}, .supplier = part.name};
    const auto approvedIn = [&](int month) { return entryOf(part.monthly, month); };
    Money upfront = approvedIn(0), billedWithin, approvedRunning, varianceRunning;
    int last = 0;
    for (const auto& [first, bill] : billedByMonth(lines, rates, actuals)) {
        const int index = approvedMonthOf(record, first);
        const Money running = index > 0 ? approvedIn(index) : Money{};
        ActualMonth month{first, running, bill.amount * units::usd};
        // A prepayment is often invoiced with the first month.
        const bool prepays = index == 0 || (index == 1 && upfront > Money{} && month.billed > running + upfront / 2);
        actuals.holdsPrepayment = actuals.holdsPrepayment || (prepays && index == 1);
        month.approved += prepays ? std::exchange(upfront, {}) : Money{};

        const double hours = entryOf(part.hours, index - 1), deviceHours = entryOf(part.deviceHours, index - 1);
        if (hours > 0 && (bill.deviceHours > 0 ? deviceHours > 0 : bill.hours > 0))
            month.fromUsage =
                running * (bill.hours / hours + (bill.deviceHours > 0 ? bill.deviceHours / deviceHours : 0) - 1);
        else if (index == 0 && bill.hours + bill.deviceHours == 0)
            month.fromUsage = Money{};

        const bool within =
            index >= 0 && index < std::max(std::ssize(approved.monthly), std::ssize(approved.monthlyHours) + 1);
        actuals.monthsOutside += within ? 0 : 1;
        billedWithin += index >= 0 ? month.billed : Money{};
        approvedRunning += running;
        varianceRunning += running > Money{} ? month.billed - month.approved : Money{};
        last = std::max(last, index);
        if (biller)
            actuals.ofOthers += entryOf(approved.monthly, index) - entryOf(biller->monthly, index);
        ActualMonth& whole = actuals.whole;
        whole.approved += month.approved;
        whole.billed += month.billed;
        whole.fromUsage =
            whole.fromUsage && month.fromUsage ? std::optional(*whole.fromUsage + *month.fromUsage) : std::nullopt;
        actuals.months.push_back(month);
    }

    Money later;
    for (int month = last + 1; month < std::ssize(approved.monthly); ++month)
        later += std::max(Money{}, approvedIn(month));
    actuals.forecast = approved.cost->total + billedWithin - actuals.whole.approved +
                       (approvedRunning > Money{} ? varianceRunning * (later / approvedRunning) : Money{});
    if (approved.cost->liability > Money{})
        actuals.commitmentUsed = std::clamp((upfront + billedWithin) / approved.cost->liability, 0.0, 1.0);
    return actuals;
}

} // namespace ridgepoint
