#pragma once

#include "analysis/break_even.h"
#include "analysis/cliffs.h"
#include "analysis/narrower_format.h"
#include "analysis/relax.h"
#include "analysis/sensitivity.h"
#include "analysis/win_shares.h"

namespace ridgepoint {

/// What would change the answer for one workload: the slower work that follows a ranking.
struct Analysis {
    std::vector<BreakEven> breakEvens;
    std::vector<Swing> tornado;
    WinShares winShares;
    std::vector<Case> cases;
    std::vector<Relaxation> relaxations; ///< Only when nothing fits, and then the rest is empty.
    std::vector<Cliff> cliffs;
    std::optional<QuoteTarget> quoteTarget;
    std::optional<Fp8Saving> fp8Saving;
};

Analysis analyze(const Study& study);

} // namespace ridgepoint
