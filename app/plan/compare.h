#pragma once

#include "plan/comparison.h"
#include "ranking/estimate_cache.h"

#include <functional>

namespace ridgepoint {

/// The scenario's values must be ones that the field table accepts. Without a date, it takes that of the newest price.
Comparison compare(const CatalogPtr& catalog, Scenario scenario, EstimateCache* cache = nullptr,
                   const Probe& probe = {});
/// The scenario of a comparison with a variant's changes.
Comparison compareVariant(const Comparison& base, const Variant& variant, EstimateCache* cache = nullptr,
                          const Probe& probe = {});

/// One for each of a scenario's variants, in their order.
using VariantComparisons = std::vector<std::shared_ptr<const Comparison>>;
/// Stops short once it is cancelled.
VariantComparisons compareVariants(const Comparison& base, EstimateCache* cache,
                                   const std::function<bool()>& cancelled);

/// The same comparison, decided among listed single offers and without the user's choices. The other rows come last.
Comparison amongSingleOffers(Comparison comparison);

} // namespace ridgepoint
