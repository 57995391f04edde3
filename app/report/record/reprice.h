#pragma once

#include "report/record/record.h"

#include <cmath>

namespace ridgepoint {

struct RepricedWorkload {
    std::string title;
    std::optional<RecordedOption> approved;
    std::optional<RecordedOption> today; ///< The approved offer; absent when it is gone or no longer does the work.
    std::optional<RecordedOption> best;  ///< Today's recommendation.
    /// How much of the change in the approved offer's total comes from this release's estimates, not from the catalog.
    Money fromEstimates;
    bool stands = false; ///< The approved offer is still the best, or nothing fits now as then.
};

struct PriceMove {
    RecordedOption then;
    std::optional<RecordedOption> now;
};

/// A record's scenario, compared again.
struct Repricing {
    Date date;
    std::vector<RepricedWorkload> workloads;
    std::vector<PriceMove> moves; ///< The recorded options whose price, size or total has changed.
    std::optional<Money> bestTotal;
    bool stands = false;
};

/// Without its date. This and reprice throw InputError when the scenario names something that the catalog lacks.
Scenario scenarioForToday(const DecisionRecord& record, const Catalog& catalog);
Repricing reprice(const DecisionRecord& record, const CatalogPtr& catalog, Date date);
Json toJson(const DecisionRecord& record, const Repricing& repricing);

inline bool differByADollar(Money a, Money b)
{
    return std::abs((a - b) / units::usd) >= 1;
}

} // namespace ridgepoint
