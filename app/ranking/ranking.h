#pragma once

#include "ranking/context.h"
#include "ranking/estimate_cache.h"
#include "ranking/offer_search.h"

namespace ridgepoint {

/// The single offers that do one workload, in order, and the accelerators that cannot.
WorkloadComparison rankOffers(const WorkloadContext& task, EstimateCache::Entry& estimates, const Probe& probe);
/// The same for the whole catalog, where a user waits for it.
WorkloadComparison rankOffersOnTwoThreads(const WorkloadContext& task, EstimateCache::Entry& estimates);
/// Keeps the order. Indices into the options are then out of date.
void insertOption(WorkloadComparison& result, Option option);

/// The best size on these terms, whatever the limits say of their offer.
OfferOutcome sizeOn(const WorkloadContext& task, EstimateCache::Entry& estimates, const Probe& probe,
                    const OfferTerms& terms);

} // namespace ridgepoint
