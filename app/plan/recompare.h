#pragma once

#include "plan/comparison.h"
#include "ranking/context.h"
#include "ranking/estimate_cache.h"

namespace ridgepoint {

/// The ranked offers of each workload in the last comparison. For one thread.
class RankingMemory {
public:
    /// Forgets all when the catalog has changed, or an input that the workloads share.
    const std::shared_ptr<const OwnedOffers>& ownedOffersFor(const CatalogPtr& catalog, const Scenario& scenario);
    WorkloadComparison ranking(const WorkloadContext& task, EstimateCache::Entry& estimates);

private:
    struct Ranked {
        Workload workload;
        Duration earliestStart;
        WorkloadComparison offers;
    };

    CatalogPtr m_catalog;
    Scenario m_sharedInputs;
    std::shared_ptr<const OwnedOffers> m_ownedOffers;
    std::vector<std::optional<Ranked>> m_ranked;
};

/// As `compare`, but ranks only the workloads that were edited since the last call, each on two threads.
Comparison recompare(const CatalogPtr& catalog, const Scenario& scenario, EstimateCache& cache, RankingMemory& memory);

} // namespace ridgepoint
