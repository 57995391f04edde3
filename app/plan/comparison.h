#pragma once

#include "plan/pricing.h"

namespace ridgepoint {

/// What the window, the slides, the PDF, the workbook and the record ask for.
struct Decision {
    PricedPlan request;
    /// Ridgepoint's own pick, where the user has chosen for any workload and Ridgepoint has one.
    std::optional<PricedPlan> recommended;
    bool chosenByUser = false;

    /// Present value above Ridgepoint's own pick. It is negative where the user takes a risk to pay less.
    Money premium() const { return recommended ? request.cost.presentValue - recommended->cost.presentValue : Money{}; }
};

struct Comparison : ComparisonInputs {
    std::vector<WorkloadComparison> workloads;
    /// With several workloads: the other ways to do all of them, such as on one platform or on a shared GPU.
    std::vector<PricedPlan> plans;
    std::optional<Decision> decision; ///< Absent when a workload has no option.
    bool startsAreSettled = false;    ///< No workload may then finish later than one that waits for it starts.

    /// The deadline, from today.
    Duration due(size_t workload) const { return earliestStarts[workload] + scenario.workloads[workload].deadline; }
    /// Null when nothing fits.
    const Option* requested(size_t workload) const { return workloads[workload].at(workloads[workload].requested); }
    const Option& picked(const PricedPlan& plan, size_t workload) const
    {
        return workloads[workload].options[plan.picks[workload]];
    }
    /// Null when there is none.
    const PricedPlan* planOfKind(PlanKind kind) const
    {
        const auto found = std::ranges::find(plans, kind, &PricedPlan::kind);
        return found == plans.end() ? nullptr : &*found;
    }
};

/// One option by itself, and one for each workload together.
PricedPlan price(const Comparison& comparison, size_t workload, const Option& option);
PricedPlan price(const Comparison& comparison, Picks picks);
/// The totals of its options, each by itself.
Money totalApart(const Comparison& comparison, const PricedPlan& plan);

/// What its total differs from that by, data transfer aside: negative where something shared is counted once.
Money countedOnce(const Comparison& comparison, const PricedPlan& plan);

} // namespace ridgepoint
