#include "estimate/rl/constants.h"

namespace ridgepoint {
namespace {

using RlField = ConstantField<RlConstants>;

// After the unit: prior, lower and upper bound.
constexpr std::array rlFields{
    RlField{
        &RlConstants::rolloutSlowdown,
        {"rollout_slowdown", "Time to generate inside an RL framework relative to an engine alone", "", 1.3, 0.8, 2.5}},
    RlField{
        &RlConstants::updateSlowdown,
        {"update_slowdown", "Time to train on responses of uneven length relative to full sequences", "", 1.3, 1, 2.5}},
    RlField{&RlConstants::expertSlowdown,
            {"expert_slowdown", "Additional factor on training a model with experts, whose responses route unevenly",
             "", 1.4, 1, 3}},
    RlField{&RlConstants::filteredGeneration,
            {"filtered_generation", "Responses that DAPO generates per response it trains on", "", 3, 1.5, 6}},
    RlField{&RlConstants::syncSeconds,
            {"sync_time", "Time to wake or pause the engine for new weights, whatever their size", "s", 2.5, 1, 8}},
    RlField{&RlConstants::syncGigabytes,
            {"sync_rate", "Rate at which new weights are gathered and loaded into the engine", "GB/s", 25, 8, 80}},
    RlField{&RlConstants::stepSeconds,
            {"step_overhead", "Time in each step for rule-based rewards and moving data", "s", 3, 1, 20}},
};

} // namespace

const Calibration& rlCalibration()
{
    static const Calibration calibration = Calibration::shipped("rl", specsOf(rlFields));
    return calibration;
}

RlConstants rlConstants(const Calibration& calibration, const Accelerator& chip)
{
    return calibration.resolve(rlFields, chip);
}

} // namespace ridgepoint
