#include "plan/comparison.h"

#include "plan/pooling.h"

namespace ridgepoint {

PricedPlan price(const Comparison& comparison, size_t workload, const Option& option)
{
    const Context context(comparison);
    return price(planOf(WorkloadContext(context, workload), option), context);
}

PricedPlan price(const Comparison& comparison, Picks picks)
{
    const Context context(comparison);
    Plan plan;
    for (size_t i = 0; i < picks.size(); ++i)
        append(plan, planOf(WorkloadContext(context, i), comparison.workloads[i].options[picks[i]]));
    poolContracts(plan, context);
    PricedPlan priced = price(std::move(plan), context);
    priced.picks = std::move(picks);
    return priced;
}

Money totalApart(const Comparison& comparison, const PricedPlan& plan)
{
    Money sum;
    for (size_t i = 0; i < plan.picks.size(); ++i)
        sum += comparison.picked(plan, i).cost.total;
    return sum;
}

Money countedOnce(const Comparison& comparison, const PricedPlan& plan)
{
    return plan.cost.total - plan.dataTransfer() - totalApart(comparison, plan);
}

} // namespace ridgepoint
