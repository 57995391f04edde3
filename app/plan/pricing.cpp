#include "plan/pricing.h"

#include "plan/pooling.h"
#include "ranking/pricing.h"
#include "ranking/route.h"

#include <numeric>
#include <set>

namespace ridgepoint {

namespace {

/// Books the charges from `first` on to a resource.
void book(Charges& charges, size_t first, size_t resource, double share = 1)
{
    for (size_t i = first; i < charges.size(); ++i) {
        charges[i].resource = static_cast<int>(resource);
        charges[i].quantity *= share;
    }
}

void addTransfer(Charges& charges, const Plan& plan, size_t index, const Scenario& scenario, Duration duration)
{
    const Deployment& from = plan.deployments[index];
    const DataNeeds moved = dataMoved(plan, index, scenario);
    const auto transfer = [&](Bytes size) {
        return Charge{CostPart::Egress, PriceId::Transfer, plan.resourceOf(from).terms.egressPerGigabyte,
                      size / units::gigabyte};
    };
    if (moved.stored > Bytes{}) {
        const bool ends = demandOf(scenario.workloads[from.workload].job) == Demand::Deadline;
        charges.emplace_back(transfer(moved.stored)).month =
            std::max(1, monthOf(from.start + (ends ? duration : Duration{})));
    }
    spreadCharge(charges, transfer(moved.output), from.start, duration);
}

Charges chargesAndObligations(const Plan& plan, const Context& context, RangeEnd end, Charges& signedFor)
{
    const Scenario& scenario = context.scenario;
    Charges charges;
    for (size_t i = 0; i < plan.resources.size(); ++i) {
        const Resource& resource = plan.resources[i];
        const size_t first = charges.size();
        signedFor.push_back(addChargesOf(charges, resource, end).signedFor);
        book(charges, first, i, resource.share);
        book(signedFor, i, i, resource.share);
    }
    for (size_t i = 0; i < plan.deployments.size(); ++i) {
        const Deployment& deployment = plan.deployments[i];
        const Duration duration = deployment.duration.at(end);
        const size_t first = charges.size();
        addDataAndDelay(charges, scenario, deployment.data, plan.resourceOf(deployment).terms, deployment.start,
                        duration, context.earliestStarts[deployment.workload]);
        addTransfer(charges, plan, i, scenario, duration);
        if (paysForPort(plan, i))
            addPorting(charges, portingWorkOf(*deployment.route, scenario));
        book(charges, first, deployment.allocations.front().resource);
    }
    std::set<const Provider*> credited;
    for (const Resource& resource : plan.resources) {
        const Provider* provider = resource.terms.offer->provider;
        if (resource.terms.credit > Money{} && credited.insert(provider).second)
            addCredit(charges, resource.terms.credit,
                      [&](int other) { return plan.resources[other].terms.offer->provider == provider; });
    }
    return charges;
}

Money paidBy(const Charges& charges, int month)
{
    std::vector<Money> months = monthlyTotals(charges);
    months.resize(static_cast<size_t>(month) + 1);
    return std::accumulate(months.begin(), months.end(), Money{});
}

} // namespace

Money PricedPlan::dataTransfer() const
{
    Money sum;
    for (const Charge& charge : charges)
        sum += charge.price == PriceId::Transfer ? charge.amount() * charge.months : Money{};
    return sum;
}

DataNeeds dataMoved(const Plan& plan, size_t deployment, const Scenario& scenario)
{
    const Deployment& from = plan.deployments[deployment];
    if (deployment + 1 == plan.deployments.size() || plan.deployments[deployment + 1].workload != from.workload + 1)
        return {};
    const Offer& source = *plan.resourceOf(from).terms.offer;
    const Offer& target = *plan.resourceOf(plan.deployments[deployment + 1]).terms.offer;
    const bool otherProvider = source.provider != target.provider;
    return {.stored = otherProvider ? scenario.porting.dataToMove : Bytes{},
            .output =
                scenario.pipeline && (otherProvider || source.region != target.region) ? from.data.output : Bytes{}};
}

bool paysForPort(const Plan& plan, size_t deployment)
{
    const auto platformOf = [&](size_t i) -> const std::string& {
        return plan.resourceOf(plan.deployments[i]).terms.offer->accelerator->platform;
    };
    const double months = plan.deployments[deployment].route->engineerMonths;
    for (size_t i = 0; months > 0 && i < plan.deployments.size(); ++i) {
        const double other = plan.deployments[i].route->engineerMonths;
        if ((other > months || (other == months && i < deployment)) && platformOf(i) == platformOf(deployment))
            return false;
    }
    return months > 0;
}

Charges chargesOf(const Plan& plan, const Context& context, RangeEnd end)
{
    Charges signedFor;
    return chargesAndObligations(plan, context, end, signedFor);
}

PricedPlan price(Plan plan, const Context& context)
{
    PricedPlan priced{std::move(plan)};
    priced.charges = chargesAndObligations(priced, context, RangeEnd::Expected, priced.signedFor);
    priced.cost = costOf(priced.charges, context.discounting);
    priced.cost.liability = total(priced.signedFor);
    priced.cost.setRange(total(chargesOf(priced, context, RangeEnd::Low)),
                         total(chargesOf(priced, context, RangeEnd::High)));
    return priced;
}

void setTotalsOfResources(Option& option, const Plan& plan)
{
    Charges charges;
    Duration busy;
    Energy energy;
    option.paidTime = {};
    for (const Resource& resource : plan.resources) {
        const Usage& usage = resource.usage.expected;
        const Duration paid = addCharges(charges, resource.terms.contract, usage, resource.start).paidTime;
        option.paidTime += paid;
        busy += instanceTime(usage, &UsageSpan::busy);
        energy += energyOf(resource.terms, usage, paid).value_or(Energy{});
    }
    if (option.paidTime <= Duration{})
        return;
    option.instancePrice = per(total(charges), option.paidTime);
    option.utilization = busy / option.paidTime;
    if (option.energy > Energy{} && option.carbonKilograms)
        *option.carbonKilograms *= energy / option.energy.value_or(energy);
    if (option.energy)
        option.energy = energy;
}

void adoptPlan(Option& option, Plan plan, const Context& context)
{
    option.cost = price(plan, context).cost;
    option.plan = std::make_shared<const Plan>(std::move(plan));
}

Charges chargesOnExit(const Plan& plan, int month)
{
    Charges charges;
    for (size_t i = 0; i < plan.resources.size(); ++i) {
        const Resource& resource = plan.resources[i];
        charges.push_back(
            chargeOnExit(resource.terms.contract, resource.usage.expected, month * units::month, resource.start));
        book(charges, i, i, resource.share);
    }
    return charges;
}

Money lossIfStopped(const PricedPlan& plan, int month)
{
    return paidBy(plan.charges, month) + total(chargesOnExit(plan, month));
}

} // namespace ridgepoint
