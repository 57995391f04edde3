#include "report/workbook/ledger.h"

#include "plan/books.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace ridgepoint {
namespace {

/// Calls back with each span of a resource in which only services run, and whether they give idle instances back.
template <class AnyPlan, class Visit>
void forEachServiceSpan(AnyPlan& plan, const Scenario& scenario, Visit visit)
{
    for (size_t index = 0; index < plan.resources.size(); ++index) {
        std::vector<const Deployment*> jobs;
        bool serves = false, scales = false;
        for (const Deployment& deployment : plan.deployments) {
            if (std::ranges::count(deployment.allocations, index, &Allocation::resource) == 0)
                continue;
            const Workload& work = scenario.workloads[deployment.workload];
            const Demand demand = demandOf(work.job);
            if (demand == Demand::Deadline)
                jobs.push_back(&deployment);
            serves = serves || demand != Demand::Deadline;
            scales = scales || demand == Demand::Hold || (demand == Demand::Rate && work.load.autoscale);
        }
        Duration at = plan.resources[index].start;
        for (auto& span : plan.resources[index].usage.expected) {
            const Duration middle = std::exchange(at, at + span.length) + span.length / 2;
            if (serves && std::ranges::none_of(jobs, [&](const Deployment* job) {
                    return middle > job->start && middle < job->start + job->duration.expected;
                }))
                visit(plan.resources[index], span, scales);
        }
    }
}

/// The same devices held, with nothing to serve.
Plan withIdleServices(Plan plan, const Scenario& scenario)
{
    forEachServiceSpan(plan, scenario, [](const Resource&, UsageSpan& span, bool scales) {
        span.busy = 0;
        span.running = scales ? 0 : span.running;
    });
    return plan;
}

/// The user's own figure where there is just one; else the busy share of the services' peak.
double plannedUtilization(const Plan& plan, const Scenario& scenario)
{
    const auto isService = [](const Workload& work) { return demandOf(work.job) != Demand::Deadline; };
    if (const auto service = std::ranges::find_if(scenario.workloads, isService);
        std::ranges::count_if(scenario.workloads, isService) == 1 && demandOf(service->job) == Demand::Hold &&
        service->holding.levels.empty())
        return service->holding.utilization;
    Duration busy, held;
    forEachServiceSpan(plan, scenario, [&](const Resource& resource, const UsageSpan& span, bool) {
        const int devices = resource.terms.offer->accelerator->id.empty() ? 0 : resource.terms.offer->devices;
        busy += span.length * span.busy * devices;
        held += span.length * span.peak * devices;
    });
    return held > Duration{} ? busy / held : 0;
}

class LedgerBuilder {
public:
    LedgerBuilder(const Comparison& comparison, size_t months) : m_comparison(comparison)
    {
        ledger.months = static_cast<int>(months);
    }

    /// The idle charges are what these would be at no utilization.
    LedgerPlan group(const std::string& name, const PricedPlan& plan, const Charges& charges, const Charges& idle)
    {
        std::map<std::tuple<bool, int, CostPart, size_t, std::optional<size_t>>, LedgerLine> lines;
        for (const auto& [source, quantities] :
             {std::pair{&charges, &LedgerLine::quantities}, {&idle, &LedgerLine::whenIdle}}) {
            for (Charge charge : *source) {
                const std::optional<size_t> share = takeResaleShare(plan, charge);
                if (charge.amount() == Money{} || charge.part == CostPart::Credits)
                    continue;
                const size_t price = priceOf(plan, charge);
                const auto [entry, isNew] =
                    lines.try_emplace({!isCapital(charge.part), charge.resource, charge.part, price, share});
                LedgerLine& line = entry->second;
                if (isNew) {
                    line = {ownerOf(plan, charge), charge.part, price, {}, pluralUnitOf(charge.price)};
                    line.whenIdle = line.quantities = std::vector<double>(ledger.months);
                    line.share = share;
                    if (isBilledByProvider(charge.part))
                        line.billedBy = plan.resources[charge.resource].terms.offer->provider->id;
                    if (charge.price == PriceId::SpotPremium)
                        line.lessPrice = priceOf(plan, spotRentOf(plan, charge));
                }
                for (int month = charge.month; month < std::min(ledger.months, charge.month + charge.months); ++month)
                    (line.*quantities)[month] += charge.quantity;
            }
        }
        LedgerPlan listed{name};
        std::set<std::string> billers;
        for (auto& [key, line] : lines) {
            const OfferTerms& terms = plan.resources[std::get<1>(key)].terms;
            if (!line.billedBy.empty() && terms.credit > Money{} && billers.insert(line.billedBy).second) {
                const std::string provider = providerName(*terms.offer);
                listed.credits.push_back(
                    {line.billedBy, provider, indexOf({"Credits: " + provider, "USD", terms.credit, "Your input"})});
            }
            listed.lines.push_back(static_cast<size_t>(std::ranges::find(ledger.lines, line) - ledger.lines.begin()));
            if (listed.lines.back() == ledger.lines.size())
                ledger.lines.push_back(std::move(line));
        }
        return listed;
    }

    void addCommitments(const PricedPlan& plan)
    {
        for (const Charge& charge : plan.signedFor) {
            if (charge.amount() > Money{})
                ledger.commitments[priceOf(plan, charge)] += charge.quantity;
        }
    }

    Ledger ledger;

private:
    static std::string pluralUnitOf(PriceId price)
    {
        const std::string unit(labelOf(price));
        return unit == "kWh" || unit == "GB" ? unit : pluralOf(unit);
    }

    static Charge spotRentOf(const Plan& plan, const Charge& charge)
    {
        return {.unitPrice = rentOf(plan.resources[charge.resource].terms.contract) * units::hour,
                .resource = charge.resource};
    }

    /// The first workload that uses the charge's resource.
    static size_t userOf(const Plan& plan, const Charge& charge)
    {
        return std::ranges::find_if(plan.deployments,
                                    [&](const Deployment& deployment) {
                                        return std::ranges::count(deployment.allocations, charge.resource,
                                                                  &Allocation::resource) > 0;
                                    })
            ->workload;
    }

    std::string ownerOf(const PricedPlan& plan, const Charge& charge) const
    {
        const Resource& resource = plan.resources[charge.resource];
        const size_t workload = userOf(plan, charge);
        const Option& option = m_comparison.picked(plan, workload);
        const bool named = m_comparison.workloads.size() > 1 && resource.sharedAs.empty();
        return (named ? workloadTitle(m_comparison.scenario, workload) + ", on " : "") +
               (option.kind == OptionKind::Mix || option.isBlock() ? optionLabel(*resource.terms.offer)
                                                                   : optionTitle(option));
    }

    LedgerPrice describe(const PricedPlan& plan, const Charge& charge) const
    {
        const OfferTerms& terms = plan.resources[charge.resource].terms;
        const Offer& offer = *terms.offer;
        const std::string machine = optionLabel(offer) + (offer.instance.empty() ? "" : " (" + offer.instance + ")");
        const std::string dated = terms.quoted      ? "Your quote"
                                  : offer.priceDate ? "Price date: " + formatDate(*offer.priceDate)
                                                    : "Undated";
        const std::string unit = "USD per " + std::string(labelOf(charge.price));
        const auto as = [&](const std::string& name, const std::string& basis) {
            return LedgerPrice{name + ": " + machine, unit, charge.unitPrice, basis};
        };
        switch (charge.price) {
        case PriceId::Instance:
            return offer.plan == PricingModel::Owned ? as("Cost per busy hour", "From the scenario")
                                                     : as("Rent", dated);
        case PriceId::SpotPremium:
            return {"Fallback: " + machine, unit, charge.unitPrice + spotRentOf(plan, charge).unitPrice,
                    "Paid in place of the spot price when spot is unavailable"};
        case PriceId::Server:
            return as("Server", dated + ". Network, support and resale are calculated from it.");
        case PriceId::InputTokens:
            return as("Input tokens", dated);
        case PriceId::CachedTokens:
            return as("Cached input tokens", dated);
        case PriceId::OutputTokens:
            return as("Output tokens", dated);
        case PriceId::CurrentBill:
            return {"Current bill", unit, charge.unitPrice, "Your input"};
        case PriceId::Electricity:
            return {"Electricity", unit, charge.unitPrice, "At the meter"};
        case PriceId::Engineer:
        case PriceId::Delay:
            return {std::string(labelOf(charge.part)), unit, charge.unitPrice, "From the scenario"};
        case PriceId::Staff:
        case PriceId::Rack:
            return as(std::string(labelOf(charge.part)), "From the scenario");
        default:
            return {std::string(labelOf(charge.part)) + ": " + providerName(offer), unit, charge.unitPrice};
        }
    }

    /// Makes the last sale of a resource a count of servers, and gives the input that holds their share of the price.
    std::optional<size_t> takeResaleShare(const PricedPlan& plan, Charge& sale)
    {
        if (sale.part != CostPart::Resale || sale.unitPrice == Money{})
            return std::nullopt;
        double servers = 0;
        for (const Charge& charge : plan.charges) {
            if (charge.resource == sale.resource && charge.part == CostPart::Resale && charge.month > sale.month)
                return std::nullopt;
            if (charge.resource == sale.resource && charge.part == CostPart::Hardware)
                servers = charge.quantity;
        }
        if (servers <= 0)
            return std::nullopt;
        const double share = std::abs(std::exchange(sale.quantity, -servers)) / servers;
        return indexOf({"Resale value: " + optionLabel(*plan.resources[sale.resource].terms.offer), "of the price",
                        share * units::usd, "When it is sold, in month " + std::to_string(sale.month), true});
    }

    size_t priceOf(const PricedPlan& plan, const Charge& charge) { return indexOf(describe(plan, charge)); }

    /// Whatever pays the same price for the same thing shares one input.
    size_t indexOf(LedgerPrice price)
    {
        const auto [entry, isNew] = m_prices.try_emplace({price.label, price.amount}, ledger.prices.size());
        if (isNew)
            ledger.prices.push_back(std::move(price));
        return entry->second;
    }

    const Comparison& m_comparison;
    std::map<std::pair<std::string, Money>, size_t> m_prices;
};

} // namespace

Ledger ledgerOf(const Comparison& comparison, const std::vector<BusinessCase>& cases)
{
    const PricedPlan& request = comparison.decision.value().request;
    const Context context(comparison);
    const Plan idle = withIdleServices(request, context.scenario);
    const Expense expense = expenseOf(request, context), idleExpense = expenseOf(idle, context);
    size_t months = 1;
    for (const Charges* charges : {&request.charges, &expense.operating, &expense.depreciation})
        months = std::max(months, monthlyTotals(*charges).size());
    for (const BusinessCase& other : cases)
        months = std::max(months, monthlyTotals(other.other.charges).size());

    LedgerBuilder builder(comparison, months);
    Ledger& ledger = builder.ledger;
    ledger.utilization = plannedUtilization(request, context.scenario);
    ledger.plans.push_back(builder.group("This request", request, request.charges, chargesOf(idle, context)));
    builder.addCommitments(request);
    for (const BusinessCase& other : cases)
        ledger.plans.push_back(builder.group(capitalized(againstInWords(comparison, other)), other.other,
                                             other.other.charges,
                                             chargesOf(withIdleServices(other.other, context.scenario), context)));
    ledger.operating = builder.group("Operating expense", request, expense.operating, idleExpense.operating);
    ledger.depreciation = builder.group("Depreciation", request, expense.depreciation, expense.depreciation);
    ledger.lossOnSale = builder.group("Loss on sale", request, expense.lossOnSale, expense.lossOnSale);
    return std::move(builder.ledger);
}

} // namespace ridgepoint
