#include "explain/money_steps.h"

#include "core/text.h"
#include "explain/figure_address.h"

#include <algorithm>
#include <set>

namespace ridgepoint {

namespace {

/// The charges that share a part, a price and a resource, with the formula of their amount.
struct PricedLine {
    CostPart part;
    PriceId price;
    size_t resource;
    bool ofContract;
    std::string name, note;
    Term formula;
};

/// From the charge alone, where no basis gives its amount.
Term plainAmount(const Charge& sum, const std::vector<ChargeBasis>& bases)
{
    const std::string each(labelOf(sum.price));
    const bool hourly = sum.price == PriceId::Instance;
    const Term quantity{{"quantity", sum.quantity, each + "s"}, hourly ? units::hour.base : 1};
    for (const ChargeBasis& basis : bases) {
        if (basis.price == sum.price && basis.resource == static_cast<size_t>(sum.resource) &&
            gives(quantity * basis.unitPrice, sum.amount().base))
            return quantity * basis.unitPrice;
    }
    return quantity * Term({"price", sum.unitPrice.base, "USD per " + each}, hourly ? 1 / units::hour.base : 1);
}

std::vector<PricedLine> linesOf(const Charges& charges, const Plan& plan, const std::vector<ChargeBasis>& bases)
{
    std::map<std::tuple<CostPart, int, PriceId, Money>, double> quantities;
    for (const Charge& charge : charges) {
        if (charge.part != CostPart::Credits && charge.amount() != Money{})
            quantities[{charge.part, charge.resource, charge.price, charge.unitPrice}] +=
                charge.quantity * charge.months;
    }
    std::vector<PricedLine> lines;
    for (const auto& [key, quantity] : quantities) {
        const Charge sum{std::get<0>(key), std::get<2>(key), std::get<3>(key), quantity, 0, 1, std::get<1>(key)};
        const auto resource = static_cast<size_t>(sum.resource);
        const std::string label = lowerCase(labelOf(sum.part));
        const double share = plan.resources[resource].share;
        std::vector<PricedLine> found;
        double explained = 0;
        for (const ChargeBasis& basis : bases) {
            if (basis.part != sum.part || basis.price != sum.price || basis.resource != resource ||
                basis.quantity.value() == 0 || (basis.ofContract && !found.empty()))
                continue;
            const Term borne =
                basis.ofContract && share < 1 ? figure("share allocated to this workload", share) : Term(1);
            found.push_back({sum.part, sum.price, resource, basis.ofContract,
                             (basis.name.empty() ? label : basis.name) + basis.owner, basis.note,
                             basis.quantity * basis.unitPrice * borne});
            explained += found.back().formula.value();
        }
        if (!gives(explained, sum.amount().base))
            found = {{sum.part, sum.price, resource, true, label, "", plainAmount(sum, bases)}};
        lines.insert(lines.end(), found.begin(), found.end());
    }
    return lines;
}

/// One step where there is one line; otherwise a step for each, and their sum.
Term sumOfLines(Recorder& record, const StepName& name, const std::vector<PricedLine>& lines,
                std::vector<MoneyLine>& recorded)
{
    TermList amounts;
    for (const PricedLine& line : lines) {
        const StepName own{name.id + "." + std::to_string(amounts.size()) + "_usd", line.name, "USD"};
        amounts.push_back(record.step(lines.size() == 1 ? name : own, line.formula, line.note));
        recorded.push_back({line.price, line.resource, line.ofContract, amounts.back()});
    }
    return lines.size() == 1 ? amounts.front() : record.step(name, sumOf(amounts));
}

std::vector<PricedLine> creditLines(const Recorder& record, const Plan& plan, const std::vector<PricedLine>& lines,
                                    const std::vector<MoneyLine>& recorded)
{
    std::vector<PricedLine> credits;
    std::set<const Provider*> seen;
    for (size_t i = 0; i < plan.resources.size(); ++i) {
        const Provider* provider = plan.resources[i].terms.offer->provider;
        const auto credit = record.entry("terms.credits_usd", provider->id, "your credits");
        if (!credit || plan.resources[i].terms.credit <= Money{} || !seen.insert(provider).second)
            continue;
        TermList bills;
        for (size_t k = 0; k < lines.size(); ++k) {
            if (isBilledByProvider(lines[k].part) &&
                plan.resources[lines[k].resource].terms.offer->provider == provider)
                bills.push_back(recorded[k].amount);
        }
        credits.push_back({CostPart::Credits, PriceId::Credit, i, false, "credits at " + provider->name,
                           "A provider's credits are spent once, on its earliest bills.",
                           -lesserOf(*credit, sumOf(bills))});
    }
    return credits;
}

/// What falls due in a run of months, by part.
Term dueIn(const Charges& charges, size_t first, size_t last, std::optional<bool> capital = {})
{
    const CostParts due = partsDueIn(charges, first, last);
    Term sum;
    for (size_t i = 0; i < enumNames<CostPart>.size(); ++i) {
        const auto part = static_cast<CostPart>(i);
        const Money amount = due[part];
        if (amount != Money{} && capital.value_or(isCapital(part)) == isCapital(part))
            sum = sum + dollars(lowerCase(labelOf(part)) + " due", amount);
    }
    return sum;
}

Term wholeTotal(const Recorder& record)
{
    return record.known(totalStep).called("out of a total of");
}

struct CashSpan {
    std::string name;
    size_t first = 0, last = 0; ///< Months.
};

/// From "all", "quarter.2" or "year.1"; number 0 is the day of signing.
std::optional<CashSpan> cashSpanOf(std::string_view period, size_t lastMonth)
{
    if (period == "all")
        return CashSpan{"in total", 0, lastMonth};
    for (const auto& [name, length] : {std::pair<std::string, size_t>{"quarter", 3}, {"year", 12}}) {
        for (size_t number = 0; number * length < lastMonth + length; ++number) {
            if (period == name + "." + std::to_string(number))
                return number == 0 ? CashSpan{"at signing"}
                                   : CashSpan{"in " + name + " " + std::to_string(number), (number - 1) * length + 1,
                                              std::min(number * length, lastMonth)};
        }
    }
    return std::nullopt;
}

constexpr const char* whenPaid =
    "Operating costs are paid at the end of each month, and purchases and prepayments today.";

} // namespace

std::vector<MoneyLine> explainMoney(Recorder& record, const PricedPlan& plan, const ChargeBases& bases)
{
    const std::vector<PricedLine> lines = linesOf(plan.charges, plan, bases.paid);
    std::vector<MoneyLine> recorded, others;
    TermList parts;
    Term resale, credits;
    // Credits meet the bills, so they come last.
    std::vector<CostPart> order;
    for (size_t i = 0; i < enumNames<CostPart>.size(); ++i)
        order.push_back(static_cast<CostPart>(i));
    std::erase(order, CostPart::Credits);
    order.push_back(CostPart::Credits);
    for (const CostPart part : order) {
        std::vector<PricedLine> own =
            part == CostPart::Credits ? creditLines(record, plan, lines, recorded) : std::vector<PricedLine>();
        std::ranges::copy_if(lines, std::back_inserter(own), [&](const PricedLine& line) { return line.part == part; });
        // The results list these even when they are zero.
        const bool listed = part == CostPart::Compute || part == CostPart::Migration ||
                            (part == CostPart::Credits && !plan.picks.empty());
        if (own.empty() && !listed)
            continue;
        const Term amount = sumOfLines(
            record, {"cost.parts." + std::string(idOf(part)), lowerCase(labelOf(part)), "USD"}, own, recorded);
        if (own.empty())
            continue;
        parts.push_back(amount);
        resale = part == CostPart::Resale ? amount : resale;
        credits = part == CostPart::Credits ? -amount : credits;
    }
    const Term total =
        record.step({std::string(totalStep), "total", "USD"}, sumOf(parts), "Before tax, and not discounted.");
    record.discounted({"cost.present_value_usd", "present value", "USD"}, monthlyTotals(plan.charges), total, whenPaid);
    record.step({"cost.cash_out_usd", "cash out", "USD"}, total - resale, "After credits, and before any resale.");
    record.step({"cost.due_upfront_usd", "due upfront", "USD"}, dueIn(plan.charges, 0, 0), "Paid at signing.",
                {wholeTotal(record)});
    record.step({"cost.credits_used_usd", "credits used", "USD"}, credits);
    sumOfLines(record, {"cost.liability_usd", "total commitment", "USD"},
               linesOf(plan.signedFor, plan, bases.signedFor), others);
    return recorded;
}

void explainLoss(Recorder& record, const PricedPlan& plan, const ChargeBases& bases, int month)
{
    const std::string number = std::to_string(month), id = "month_" + number;
    TermList parts{record.step({id + ".paid_usd", "paid by month " + number, "USD"},
                               dueIn(plan.charges, 0, static_cast<size_t>(month)), whenPaid, {wholeTotal(record)})};
    for (const Charge& exit : chargesOnExit(plan, month)) {
        const bool sold = exit.part == CostPart::Resale;
        if (exit.amount() != Money{})
            parts.push_back(
                record.step({id + ".exit_" + std::to_string(exit.resource) + "_usd",
                             (sold ? "sale of the hardware at month " : "still owed at month ") + number, "USD"},
                            plainAmount(exit, bases.paid),
                            sold ? "The quantity is the servers times the share of their value that remains."
                                 : "The quantity is the unpaid time left in the terms."));
    }
    record.step({"loss_if_stopped_" + id + "_usd", "loss if stopped at month " + number, "USD"}, sumOf(parts));
}

void explainCashCell(Recorder& record, const Charges& charges, std::string_view cell)
{
    constexpr std::string_view opening = "cash.";
    const size_t dot = cell.rfind('.');
    if (!cell.starts_with(opening) || dot < opening.size())
        return;
    const auto span = cashSpanOf(cell.substr(opening.size(), dot - opening.size()), monthlyParts(charges).size() - 1);
    if (!span)
        return;
    const auto add = [&](std::string_view column, const std::string& name, size_t first, std::optional<bool> capital) {
        if (cell.substr(dot + 1) == column)
            record.step({std::string(cell), name, "USD"}, dueIn(charges, first, span->last, capital),
                        std::string(whenPaid) +
                            " Tables round so that columns add up, which can shift a cell by one unit.",
                        {wholeTotal(record)});
    };
    add("capital_usd", "capital " + span->name, span->first, true);
    add("operating_usd", "operating costs " + span->name, span->first, false);
    add("total_usd", "paid " + span->name, span->first, {});
    add("cumulative_usd", "paid by the end of month " + std::to_string(span->last), 0, {});
}

} // namespace ridgepoint
