#pragma once

#include "ranking/option.h"

// How sure a choice is: the one model of errors, and the one meaning of "too close to call".
namespace ridgepoint {

/// Errors of speed come from the model's shape, the software, the design and the chip itself, so related chips err
/// together. These shares of the variance are assumptions.
struct ErrorSource {
    double share = 0;
    std::string Accelerator::*sharedBy = nullptr; ///< Null: by all chips.

    bool joins(const Accelerator& a, const Accelerator& b) const { return !sharedBy || a.*sharedBy == b.*sharedBy; }
};
inline constexpr std::array<ErrorSource, 4> speedErrorSources{
    {{0.4}, {0.25, &Accelerator::platform}, {0.2, &Accelerator::architecture}, {0.15, &Accelerator::id}}};

/// Standard deviations of the logarithm of a row's cost, read from its 80% range.
struct CostSpread {
    double speed = 0;
    double ownership = 0; ///< From the purchase price and resale value. Servers of one chip share it.
};
CostSpread costSpreadOf(const Option& option);

/// The share of a standard normal distribution below a value.
double normalShareBelow(double deviations);

/// A call is close when each side is the cheaper at least this often, and being wrong would cost at least this share
/// of the pick and this much, which is about the week of an engineer that a benchmark takes.
inline constexpr double closeChance = 0.4;
inline constexpr double materialShare = 0.05;
inline constexpr Money materialAmount = 5000 * units::usd;

/// What being wrong would cost.
struct Regret {
    const Option* rival = nullptr; ///< The runner-up; null when there is none.
    double chance = 0;             ///< That the rival turns out cheaper, in present value.
    Money ifWrong;                 ///< The present value then overpaid, on average.
    bool close = false;            ///< Never against a rival with graver cautions, or where cost is not the aim.
};

/// In closed form, so quick enough for each keystroke. The pick is one of the result's options.
Regret regretOf(const WorkloadComparison& result, const Option& pick, Aim aim = Aim::LowestCost);

} // namespace ridgepoint
