#include "plan/recompare.h"

#include "ranking/ranking.h"

namespace ridgepoint {

namespace {

/// A second copy of a longer ranking would cost more memory than the time is worth.
constexpr size_t longestRememberedRanking = 10'000;

} // namespace

const std::shared_ptr<const OwnedOffers>& RankingMemory::ownedOffersFor(const CatalogPtr& catalog,
                                                                        const Scenario& scenario)
{
    Scenario shared = scenario;
    shared.workloads.clear();
    if (catalog != m_catalog || shared != m_sharedInputs) {
        m_ranked.clear();
        m_ownedOffers = makeOwnedOffers(*catalog, scenario, {});
        m_catalog = catalog;
        m_sharedInputs = std::move(shared);
    }
    m_ranked.resize(scenario.workloads.size());
    return m_ownedOffers;
}

WorkloadComparison RankingMemory::ranking(const WorkloadContext& task, EstimateCache::Entry& estimates)
{
    std::optional<Ranked>& known = m_ranked[task.index];
    if (known && known->earliestStart == task.earliestStart && known->workload == task.workload)
        return known->offers;
    known.reset();
    WorkloadComparison offers = rankOffersOnTwoThreads(task, estimates);
    if (offers.options.size() <= longestRememberedRanking)
        known = Ranked{task.workload, task.earliestStart, offers};
    return offers;
}

} // namespace ridgepoint
