#include "estimate/training/constants.h"

namespace ridgepoint {
namespace {

using TrainingField = ConstantField<TrainingConstants>;

// After the unit: prior, lower and upper bound, then the spread between platforms, frameworks and architectures.
constexpr std::array trainingFields{
    TrainingField{
        &TrainingConstants::matrixShare,
        {"matrix_share", "Share of the peak that large matmuls reach", "", 0.88, 0.45, 0.99, 0.25, 0.03, 0.04}},
    TrainingField{&TrainingConstants::picojoules,
                  {"energy_per_flop",
                   "Energy of a 16-bit FLOP on a 2022 design, which sets the rate at the power limit", "pJ", 0.9, 0.6,
                   1.3}},
    TrainingField{&TrainingConstants::narrowFormatShare,
                  {"narrow_format_share",
                   "Share of its doubled rate that an 8-bit matmul keeps after scaling and casting", "", 0.85, 0.55, 1,
                   0.05}},
    TrainingField{
        &TrainingConstants::expertShare,
        {"expert_share", "Rate of very wide experts' grouped matmuls relative to dense ones", "", 0.8, 0.3, 1, 0.15}},
    TrainingField{&TrainingConstants::expertWidth,
                  {"expert_width", "Width of an expert whose matmuls run at half of that rate", "", 300, 50, 1500}},
    TrainingField{&TrainingConstants::attentionShare,
                  {"attention_share", "Rate of today's attention kernels relative to matmuls", "", 0.75, 0.25, 1, 0.2}},
    TrainingField{&TrainingConstants::attentionBlock,
                  {"attention_block", "Side of the blocks in which attention is computed, masked parts included",
                   "tokens", 256, 64, 2048, 0.5}},
    TrainingField{&TrainingConstants::softmaxWidth,
                  {"softmax_width", "Dimensions of a head that cost as much as the softmax, on a chip of 1 PFLOP/s", "",
                   48, 12, 200}},
    TrainingField{&TrainingConstants::contextLoss,
                  {"context_loss", "Slowing of a general framework's attention for each doubling of the context split",
                   "", 0.04, 0.01, 0.15}},
    TrainingField{&TrainingConstants::attentionAgeing,
                  {"attention_ageing", "Slowing of attention per year of software age, on a chip of 1 PFLOP/s",
                   "a year", 0.15, 0.02, 0.5}},
    TrainingField{&TrainingConstants::attentionLag,
                  {"attention_lag",
                   "Years by which a general framework's attention trails the chip maker's own kernels", "years", 2,
                   0.7, 5}},
    TrainingField{
        &TrainingConstants::routingAgeing,
        {"routing_ageing", "Growth of the experts' routing traffic per year of software age", "a year", 0.4, 0.1, 1.5}},
    TrainingField{&TrainingConstants::castTraffic,
                  {"cast_traffic",
                   "Additional times that a general framework moves each activation to scale and cast it below 16 bits",
                   "", 1, 0.2, 4}},
    TrainingField{&TrainingConstants::layerTraffic,
                  {"layer_traffic", "Number of times that fused kernels move each activation through memory in a pass",
                   "", 2, 0.7, 8, 0.3, 0.15}},
    TrainingField{&TrainingConstants::unfusedTraffic,
                  {"unfused_traffic", "Factor on that traffic when operations run one by one", "", 2.5, 1, 6}},
    TrainingField{&TrainingConstants::trafficAgeing,
                  {"traffic_ageing", "Growth of that traffic per year of software age", "a year", 0.08, 0.01, 0.3}},
    TrainingField{&TrainingConstants::routingTraffic,
                  {"routing_traffic",
                   "Number of times that a token's state is moved for each expert it visits, in a pass", "", 8, 3, 24,
                   0.4}},
    TrainingField{&TrainingConstants::adapterTraffic,
                  {"adapter_traffic", "Additional times that adapters move each activation", "", 1.5, 0.3, 6}},
    TrainingField{&TrainingConstants::dequantizeTraffic,
                  {"dequantise_traffic", "Traffic of unpacking a 4-bit weight in each pass, with fused kernels",
                   "bytes", 6, 2.5, 16, 0, 0.3}},
    TrainingField{
        &TrainingConstants::selectiveRedo,
        {"selective_redo", "Share of the forward matmuls that selective recomputation repeats", "", 0.3, 0.1, 0.7}},
    TrainingField{&TrainingConstants::launchMilliseconds,
                  {"launch_time", "Host time to issue one layer's forward and backward pass, one operation at a time",
                   "ms", 3, 1, 8, 0, 0.3}},
    TrainingField{&TrainingConstants::expertLaunch,
                  {"expert_launch", "Factor on that time for a layer with experts, whose host waits for the router", "",
                   4, 2, 12}},
    TrainingField{&TrainingConstants::shardingLaunch,
                  {"sharding_launch", "Factor on that time when plain eager code gathers each matrix as it needs it",
                   "", 2.5, 1, 6}},
    TrainingField{&TrainingConstants::tensorExposed,
                  {"tensor_exposed", "Share of tensor-parallel communication that the best software does not hide", "",
                   0.65, 0.4, 1, 0.25}},
    TrainingField{&TrainingConstants::expertExposed,
                  {"expert_exposed", "Share of expert-parallel communication that does not overlap with compute", "",
                   0.65, 0.4, 1}},
    TrainingField{&TrainingConstants::stragglers,
                  {"stragglers", "Time lost waiting for the slowest device, for each doubling of the cluster", "",
                   0.008, 0.004, 0.03}},
    TrainingField{
        &TrainingConstants::keptActivations,
        {"kept_activations", "Factor on the activations kept when operations run one by one", "", 1.4, 1, 2.2}},
    TrainingField{&TrainingConstants::selectiveKept,
                  {"selective_kept", "Share of the activations that selective recomputation keeps", "", 0.4, 0.2, 0.7}},
    TrainingField{&TrainingConstants::logitBytes,
                  {"logit_bytes", "Held for each logit when the loss is not fused", "bytes", 12, 6, 18}},
    TrainingField{
        &TrainingConstants::allocatorHeadroom,
        {"allocator_headroom", "Memory that the allocator holds beyond the live activations", "", 0.15, 0.05, 0.4}},
    TrainingField{&TrainingConstants::stateHeadroom,
                  {"state_headroom", "The same beyond weights, gradients and optimizer, which stay in place", "", 0.05,
                   0.02, 0.12}},
    TrainingField{&TrainingConstants::workspaceGibibytes,
                  {"workspace", "Scratch memory when operations run one by one", "GiB", 1.5, 0.5, 4}},
};

} // namespace

const Calibration& trainingCalibration()
{
    static const Calibration calibration = Calibration::shipped("llm_training", specsOf(trainingFields));
    return calibration;
}

TrainingConstants trainingConstants(const Calibration& calibration, const Accelerator& chip, std::string_view framework)
{
    return calibration.resolve(trainingFields, chip, framework);
}

} // namespace ridgepoint
