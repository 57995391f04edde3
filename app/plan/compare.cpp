#include "plan/compare.h"

#include "plan/blocks.h"
#include "plan/decision.h"
#include "plan/mix.h"
#include "plan/recompare.h"
#include "plan/search.h"
#include "plan/sharing.h"
#include "plan/without_hardware.h"
#include "ranking/judgment.h"
#include "ranking/ranking.h"
#include "scenario/timeline.h"
#include "scenario/variants.h"

namespace ridgepoint {

namespace {

/// When the row with this id finishes, or else the one that is best for the workload by itself.
Duration finishOf(const WorkloadComparison& result, const std::string& id, Aim aim)
{
    const Option* row = id.empty() ? nullptr : result.find(id);
    row = row ? row : result.at(bestOption(result, aim, std::not_fn(isJoint)));
    return row ? row->finish() : Duration{};
}

/// A workload starts when the row of its predecessor that `rows` names has finished.
void rankInOrder(Comparison& comparison, EstimateCache& estimates, RankingMemory* memory, const Probe& probe,
                 const std::vector<std::string>& rows)
{
    const Scenario& scenario = comparison.scenario;
    const Context context(comparison);
    std::vector<bool> awaited(scenario.workloads.size());
    const std::vector<size_t> order = orderOfWork(scenario);
    for (auto at = probe.workload ? predecessorOf(scenario, *probe.workload) : std::nullopt; at;
         at = predecessorOf(scenario, *at))
        awaited[*at] = true;
    for (const size_t i : order) {
        if (probe.workload && *probe.workload != i && !awaited[i])
            continue;
        const std::optional<size_t> first = predecessorOf(scenario, i);
        comparison.earliestStarts[i] =
            std::max(scenario.workloads[i].start,
                     first ? finishOf(comparison.workloads[*first], rows[*first], scenario.aim) : Duration{});
        const WorkloadContext task(context, i);
        const Probe& own = awaited[i] ? Probe{.totalsOnly = true} : probe;
        EstimateCache::Entry& entry = estimates.entryFor(comparison.catalog, task.job);
        WorkloadComparison& result = comparison.workloads[i] =
            memory ? memory->ranking(task, entry) : rankOffers(task, entry, own);
        addMix(result, task, own);
        addBlockRows(result, task, entry, own);
        addHostedApis(result, task, own);
        addChangeNothing(result, task, own);
    }
    const bool whole = !probe.totalsOnly && (!probe.workload || scenario.workloads.size() == 1);
    if (whole)
        addSharedGpus(comparison.workloads, context);
    recommendForEach(comparison);
    if (whole)
        decide(comparison);
}

Comparison compareWith(const CatalogPtr& catalog, Scenario given, EstimateCache& estimates, RankingMemory* memory,
                       const Probe& probe)
{
    Comparison comparison{{catalog, std::move(given)}};
    const Scenario& scenario = comparison.scenario;
    const size_t count = scenario.workloads.size();
    const bool phased =
        std::ranges::any_of(scenario.workloads, [](const Workload& work) { return !work.after.empty(); });
    comparison.ownedOffers = memory   ? memory->ownedOffersFor(catalog, scenario)
                             : phased ? makeOwnedOffers(*catalog, scenario, {})
                                      : makeOwnedOffers(*catalog, scenario, probe.offers);
    comparison.offerIndex = estimates.indexFor(catalog);
    comparison.earliestStarts.resize(count);
    if (!scenario.date)
        comparison.scenario.date = comparison.offerIndex->newestPriceDate();
    comparison.workloads.resize(count);
    std::vector<std::string> rows(count);
    std::ranges::transform(scenario.workloads, rows.begin(), &Workload::choice);
    rankInOrder(comparison, estimates, memory, probe, rows);
    if (!phased || !comparison.decision)
        return comparison;

    // Chosen together, a phase may finish at another time than it would alone. Those after it are then planned anew.
    bool moved = false;
    for (size_t i = 0; i < count; ++i) {
        rows[i] = comparison.requested(i)->id();
        if (const std::optional<size_t> first = predecessorOf(scenario, i))
            moved = moved || comparison.earliestStarts[i] !=
                                 std::max(scenario.workloads[i].start, comparison.requested(*first)->finish());
    }
    comparison.startsAreSettled = true;
    if (moved)
        rankInOrder(comparison, estimates, memory, probe, rows);
    return comparison;
}

} // namespace

Comparison compare(const CatalogPtr& catalog, Scenario scenario, EstimateCache* cache, const Probe& probe)
{
    EstimateCache ownCache;
    return compareWith(catalog, std::move(scenario), cache ? *cache : ownCache, nullptr, probe);
}

Comparison recompare(const CatalogPtr& catalog, const Scenario& scenario, EstimateCache& cache, RankingMemory& memory)
{
    return compareWith(catalog, scenario, cache, &memory, {});
}

Comparison compareVariant(const Comparison& base, const Variant& variant, EstimateCache* cache, const Probe& probe)
{
    Scenario varied = applyVariant(base.scenario, variant);
    if (!varied.date)
        varied.date = base.scenario.date;
    return compare(base.catalog, std::move(varied), cache, probe);
}

VariantComparisons compareVariants(const Comparison& base, EstimateCache* cache, const std::function<bool()>& cancelled)
{
    VariantComparisons varied;
    for (const Variant& variant : base.scenario.variants) {
        if (cancelled && cancelled())
            break;
        varied.push_back(std::make_shared<const Comparison>(compareVariant(base, variant, cache)));
    }
    return varied;
}

Comparison amongSingleOffers(Comparison comparison)
{
    for (Workload& workload : comparison.scenario.workloads)
        workload.choice.clear();
    for (WorkloadComparison& result : comparison.workloads) {
        const auto others =
            std::stable_partition(result.options.begin(), result.options.end(),
                                  [](const Option& option) { return option.kind == OptionKind::Offer; });
        std::for_each(others, result.options.end(), [](Option& option) { option.concern += barredConcern; });
    }
    recommendForEach(comparison);
    decide(comparison);
    return comparison;
}

} // namespace ridgepoint
