#pragma once

#include "plan/comparison.h"

namespace ridgepoint {

/// A way to serve that differs from an option's own in one setting.
enum class ServingChange {
    Tuned,
    DefaultSettings,
    Eagle,
    NoSpeculation,
    SeparatePrefill,
    OnePool,
    NoPrefixCache,
    WideCache
};

struct SettingWorth {
    ServingChange change;
    std::optional<Money> total; ///< On the same offer; absent when that can then no longer do the work.
};

/// What the option would cost with each setting changed. Empty unless it generates text at a modeled speed.
std::vector<SettingWorth> worthOfSettings(const Comparison& comparison, size_t workload, const Option& option);
/// One of those; absent also where the change does not apply.
std::optional<Money> totalWith(const Comparison& comparison, size_t workload, const Option& option,
                               ServingChange change);

} // namespace ridgepoint
