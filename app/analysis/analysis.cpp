#include "analysis/analysis.h"

namespace ridgepoint {

Analysis analyze(const Study& study)
{
    EstimateCache ownCache;
    Study cached = study;
    if (!cached.cache)
        cached.cache = &ownCache;
    return {breakEvens(cached),  tornado(cached), winShares(cached),   cases(cached),
            relaxations(cached), cliffs(cached),  quoteTarget(cached), fp8Saving(cached)};
}

} // namespace ridgepoint
