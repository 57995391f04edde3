#include "estimate/items/constants.h"

namespace ridgepoint {
namespace {

using ItemField = ConstantField<ItemConstants>;

// After the unit: prior, lower and upper bound, then the spread between platforms, engines and architectures.
constexpr std::array itemFields{
    ItemField{&ItemConstants::matrixShare,
              {"matrix_share", "Share of the peak that large matmuls reach", "", 0.8, 0.3, 0.97, 0.15, 0.05}},
    ItemField{&ItemConstants::picojoules,
              {"energy_per_flop", "Energy of a 16-bit FLOP on a 2022 design, which sets the rate at the power limit",
               "pJ", 0.95, 0.7, 1.4}},
    ItemField{
        &ItemConstants::cpuShare,
        {"cpu_share", "Factor on the matrix share for a CPU, whose cores also move the operands", "", 0.55, 0.25, 0.9}},
    ItemField{&ItemConstants::convolutionShare,
              {"convolution_share", "Rate of convolutions relative to matmuls", "", 0.85, 0.4, 1}},
    ItemField{&ItemConstants::attentionShare,
              {"attention_share", "Rate of attention relative to 16-bit matmuls", "", 0.5, 0.2, 0.9}},
    ItemField{&ItemConstants::traffic,
              {"traffic", "Number of times that fused kernels move each activation through memory in a pass", "", 1.8,
               0.7, 5, 0.2, 0.25}},
    ItemField{&ItemConstants::unfusedTraffic,
              {"unfused_traffic", "Factor on that traffic when operations run one by one", "", 2.5, 1.2, 6}},
    ItemField{&ItemConstants::convolutionTraffic,
              {"convolution_traffic", "Factor on that traffic for convolutions, each of which has its own norm", "",
               1.3, 0.8, 2.5}},
    ItemField{&ItemConstants::conditioningTraffic,
              {"conditioning_traffic",
               "Factor on that traffic in denoisers, which scale and shift each activation by the time step", "", 2, 1,
               4}},
    ItemField{&ItemConstants::trainingTraffic,
              {"training_traffic", "Traffic of a training step relative to a forward pass", "", 4.5, 3, 10}},
    ItemField{&ItemConstants::streamingTerabytes,
              {"streaming_ceiling",
               "Bandwidth that a general framework's kernels could draw from a memory without limit", "TB/s", 3, 1.2,
               12}},
    ItemField{&ItemConstants::cpuTraffic,
              {"cpu_traffic", "Share of that traffic which misses a CPU's caches", "", 0.3, 0.1, 0.8}},
    ItemField{&ItemConstants::rampWidth,
              {"ramp_width",
               "Width of layer at which a general framework's matmuls reach half their rate, on a chip of 1 PFLOP/s",
               "", 200, 50, 800}},
    ItemField{&ItemConstants::lookupShare,
              {"lookup_share", "Share of the memory bandwidth that scattered reads of embedding rows reach", "", 0.4,
               0.1, 0.8}},
    ItemField{&ItemConstants::decodeTraffic,
              {"decode_traffic", "Number of times that a decoder's cache is moved in each step, for beams and copies",
               "", 3, 1, 12, 0, 0.3}},
    ItemField{&ItemConstants::kernelMicroseconds,
              {"kernel_time", "Time that a device spends filling and draining for each layer", "µs", 12, 4, 40}},
    ItemField{&ItemConstants::launchMicroseconds,
              {"launch_time", "Host time to issue one layer, one operation at a time", "µs", 150, 40, 400, 0, 0.3}},
    ItemField{&ItemConstants::treeCoreNanoseconds,
              {"tree_core_time", "Time for a CPU core to add one value of a table to a histogram", "ns", 1.5, 0.4, 6, 0,
               0.4}},
    ItemField{&ItemConstants::treeBytes,
              {"tree_traffic", "Memory traffic for a GPU to do the same", "bytes", 16, 4, 128, 0, 0.7}},
    ItemField{&ItemConstants::treeLevelMilliseconds,
              {"tree_level_time", "Fixed time to choose the splits of one level of a tree", "ms", 1, 0.1, 8, 0, 0.7}},
};

} // namespace

const Calibration& itemCalibration()
{
    static const Calibration calibration = Calibration::shipped("other_runs", specsOf(itemFields));
    return calibration;
}

ItemConstants itemConstants(const Calibration& calibration, const Accelerator& chip, std::string_view engine)
{
    return calibration.resolve(itemFields, chip, engine);
}

} // namespace ridgepoint
