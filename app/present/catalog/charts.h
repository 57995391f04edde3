#pragma once

#include "estimate/roofline.h"
#include "plan/comparison.h"
#include "present/text/chart_spec.h"
#include "present/text/table.h"

namespace ridgepoint {

/// One column for each accelerator: its data sheet, and its FLOPS and bandwidth for a dollar and for a watt.
Table acceleratorsSideBySide(const Catalog& catalog, const std::vector<const Accelerator*>& chips);

ChartSpec rooflineChart(const Catalog& catalog, const std::vector<const Accelerator*>& chips, Precision precision,
                        const std::vector<PhaseIntensity>& phases);

/// For each provider and plan, from the cheapest to the dearest price of one device.
ChartSpec providerPricesChart(const Catalog& catalog, const Accelerator& chip);

struct PricePoint {
    Date date;
    MoneyRate price;
    std::string source;
};
/// From prices that are oldest first.
ChartSpec priceHistoryChart(const std::vector<PricePoint>& prices, Date today);

/// Each series that prices the same accelerator in the same way.
ChartSpec pastPricesChart(const Catalog& catalog, const PastPrice& like, Date today);
ChartSpec hostedPricesChart(const Catalog& catalog, const std::string& model);

/// "today", "12 days", "7 months", "3 years"
std::string ageInWords(Date date, Date today);

} // namespace ridgepoint
