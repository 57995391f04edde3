#pragma once

#include "plan/plan.h"

// The only place that adds a plan up.
namespace ridgepoint {

/// One option for each workload, as indices into their rankings.
using Picks = std::vector<size_t>;

enum class PlanKind { Picked, OnePlatform, Split, AllCpu, AllAccelerator, MixedPipeline, SharedGpu, ChangeNothing };

struct PricedPlan : Plan {
    Charges charges;
    Charges signedFor; ///< What each resource commits its buyer to.
    Cost cost;
    PlanKind kind = PlanKind::Picked;
    Picks picks; ///< Empty unless it covers every workload.

    /// Between providers and places; part of the cost.
    Money dataTransfer() const;
};

/// Pays for each resource, each port and each move of data once, and spends each credit once.
Charges chargesOf(const Plan& plan, const Context& context, RangeEnd end = RangeEnd::Expected);
PricedPlan price(Plan plan, const Context& context);
/// The paid time, mean price, utilization and energy of a row that runs on these resources.
void setTotalsOfResources(Option& option, const Plan& plan);
/// Gives a row that is no single offer its plan, and the cost of that.
void adoptPlan(Option& option, Plan plan, const Context& context);

/// What moves from one deployment to the next: the shared data between providers, and a stage's output between places.
DataNeeds dataMoved(const Plan& plan, size_t deployment, const Scenario& scenario);
/// Of the deployments on one platform, the one whose port is the largest, and so is paid for.
bool paysForPort(const Plan& plan, size_t deployment);

/// What is still owed on each resource at the end of a month, or what it would sell for.
Charges chargesOnExit(const Plan& plan, int month);
Money lossIfStopped(const PricedPlan& plan, int month);

} // namespace ridgepoint
