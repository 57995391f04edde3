#include "plan/pipeline.h"

namespace ridgepoint {

namespace {

PricedPlan pipelineOf(const Comparison& comparison, Picks picks)
{
    PricedPlan plan = price(comparison, std::move(picks));
    size_t onCpus = 0;
    for (size_t stage = 0; stage < plan.picks.size(); ++stage)
        onCpus += isCpu(comparison.picked(plan, stage)) ? 1 : 0;
    plan.kind = onCpus == plan.picks.size() ? PlanKind::AllCpu
                : onCpus == 0               ? PlanKind::AllAccelerator
                                            : PlanKind::MixedPipeline;
    return plan;
}

} // namespace

std::vector<PricedPlan> pipelinePlansOf(const Comparison& comparison, PlanSearch& search)
{
    const size_t count = comparison.workloads.size();
    std::vector<PricedPlan> found;
    const auto add = [&](const PlanSearch::Accept& accept) {
        if (std::optional<Picks> picks = search.cheapest(FixedPicks(count), accept))
            found.push_back(pipelineOf(comparison, std::move(*picks)));
    };
    add({});
    const PlanKind freeChoice = found.empty() ? PlanKind::MixedPipeline : found.front().kind;
    for (const bool cpu : {false, true}) {
        if (freeChoice != (cpu ? PlanKind::AllCpu : PlanKind::AllAccelerator)) {
            add([&](size_t, const Option& option) { return isCpu(option) == cpu; });
            continue;
        }
        // Where a free choice puts every stage on one kind, the best mix has one stage moved to the other.
        for (size_t moved = 0; count > 1 && moved < count; ++moved)
            add([&](size_t stage, const Option& option) { return isCpu(option) == (cpu != (stage == moved)); });
    }
    std::ranges::stable_sort(found, {}, [&](const PricedPlan& plan) { return judgedValueOf(comparison, plan); });
    std::vector<PricedPlan> plans;
    for (PricedPlan& plan : found) {
        if (std::ranges::count(plans, plan.kind, &PricedPlan::kind) == 0)
            plans.push_back(std::move(plan));
    }
    return plans;
}

Hop hopBetween(const Option& from, const Option& to)
{
    using namespace units;
    const bool oneSite = from.offer->provider == to.offer->provider && from.offer->region == to.offer->region;
    return oneSite ? Hop{0.5 * millisecond, 10 * gigabitPerSecond} : Hop{30 * millisecond, 1 * gigabitPerSecond};
}

Stages stagesOf(const Comparison& comparison, const PricedPlan& plan)
{
    const Context context(comparison);
    Stages stages;
    for (size_t stage = 0; stage < plan.picks.size(); ++stage) {
        const WorkloadContext task(context, stage);
        const Option& option = comparison.picked(plan, stage);
        stages.loads.push_back(!option.hasHardware() ? 0
                               : task.demand == Demand::Rate
                                   ? task.load.peak() / (option.estimate->rate * option.replicas)
                               : task.demand == Demand::Deadline ? option.finish() / task.due
                                                                 : option.utilization);
        stages.latency += stages.latencies.emplace_back(option.estimate->latency.value_or(Duration{}));
        if (stage + 1 == plan.picks.size())
            continue;
        const Hop hop = hopBetween(option, comparison.picked(plan, stage + 1));
        stages.latency +=
            stages.transfers.emplace_back(transferTime(hop.latency, task.workload.outputPerItem, hop.bandwidth));
    }
    stages.bottleneck = static_cast<size_t>(std::ranges::max_element(stages.loads) - stages.loads.begin());
    return stages;
}

} // namespace ridgepoint
