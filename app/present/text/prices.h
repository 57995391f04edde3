#pragma once

#include "plan/comparison.h"

// Prices, their age, and the cost of a unit of work.
namespace ridgepoint {

struct PriceWording {
    std::string perDevice;   ///< "$2.95", for each device-hour.
    std::string perInstance; ///< "$23.60 an hour for 8 devices"
    std::string date;        ///< "2026-07-16", "your quote" or "undated".
    bool old = false;        ///< Too old to win, or undated.
    bool firm = true;        ///< Neither spot, a marketplace's nor doubtful.
};
PriceWording priceInWords(const Comparison& comparison, const Option& option);
/// "The leading prices are 3 to 9 months old"; empty when there is none.
std::string priceAgeInWords(const Comparison& comparison);

/// Cost over work done, porting and all.
struct UnitCost {
    Money amount;
    std::string denominator; ///< "million output tokens"
    std::string title;       ///< "Per M output tokens", for a column.
    double count = 0;        ///< How many of the denominator the total pays for.
};
UnitCost unitCost(const Workload& workload, const Option& option);

} // namespace ridgepoint
