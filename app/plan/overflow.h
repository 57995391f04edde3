#pragma once

#include "ranking/offer_terms.h"
#include "ranking/sizing.h"

#include <functional>

// A load that a base of instances carries as far as it can, with the rest rented by the hour.
namespace ridgepoint {

/// The instances needed at each level of each period, on one machine.
class Needs {
public:
    Needs(const LoadProfile& profile, const Sizer& sizer);

    /// Those that are needed for half of the time or more, in the busiest period.
    int usual() const;
    int peakIn(size_t period) const { return m_instances[period * m_profile.levels.size()]; }
    /// Adds to each usage its span for one period.
    void splitPeriod(size_t period, int base, Usage& onBase, Usage& overflow) const;
    void split(int base, Usage& onBase, Usage& overflow) const;

private:
    const LoadProfile& m_profile;
    std::vector<int> m_instances;
    std::vector<double> m_busy;
};

/// A listed commitment overflows onto the same instance in the same place or, if that is not rented on demand, onto its
/// cheapest like in the country. Any other base overflows onto its cheapest like. Spot may carry it, but nothing else
/// that an expert would hold against it.
std::vector<OfferTerms> overflowsFor(const WorkloadContext& task, const Offer& base,
                                     const std::function<bool(const OfferTerms&)>& accept = {});

} // namespace ridgepoint
