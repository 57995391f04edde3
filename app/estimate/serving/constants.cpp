#include "estimate/serving/constants.h"

#include "catalog/catalog.h"

namespace ridgepoint {
namespace {

// Chosen so that the ranges hold four runs in five, among tuned and default runs alike.
constexpr double wideningOfDefaults = 0.9;
constexpr double wideningOfDefaultsOffCuda = 1.8;

using InferenceField = ConstantField<InferenceConstants>;
using Fitted = InferenceConstants;

// After the unit: prior, lower and upper bound, then the spread between platforms, engines and architectures,
// and the doubt about the prior.
constexpr std::array inferenceFields{
    InferenceField{&Fitted::bandwidthShare,
                   {"bandwidth_share", "Share of the memory bandwidth reached in reading weights", "", 0.85, 0.3, 0.95,
                    0.15, 0.03, 0.07}},
    InferenceField{&Fitted::cacheShare,
                   {"cache_share", "Share of the memory bandwidth reached in reading the KV cache", "", 0.8, 0.1, 0.95,
                    0.4, 0.1, 0.05}},
    InferenceField{
        &Fitted::scoreBytes,
        {"score_cost", "Cost of one attention score in generating, as memory traffic", "bytes", 4, 0.5, 60, 0.5, 0.3}},
    InferenceField{&Fitted::matrixShare,
                   {"matrix_share", "Share of the peak that large matmuls reach", "", 0.8, 0.2, 0.95, 0.2, 0.1, 0.07}},
    InferenceField{&Fitted::picojoules,
                   {"energy_per_flop",
                    "Energy of a 16-bit FLOP on a 2022 design, which sets the rate at the power limit", "pJ", 0.85, 0.5,
                    1.3}},
    InferenceField{&Fitted::narrowFormatShare,
                   {"narrow_format_share", "Share of their doubled rate that 8-bit matmuls keep", "", 0.9, 0.55, 1}},
    InferenceField{
        &Fitted::fourBitShare,
        {"four_bit_share", "Share of their rate, doubled again, that 4-bit matmuls keep", "", 0.85, 0.55, 1}},
    InferenceField{&Fitted::longestOutput,
                   {"longest_output", "Mean outputs by which the longest in a run of real requests exceeds the mean",
                    "", 3.5, 2, 7}},

    InferenceField{&Fitted::unpackedShare,
                   {"unpacked_share", "Rate of matmuls whose weights are unpacked first, relative to plain ones", "",
                    0.8, 0.3, 1, 0, 0.25}},
    InferenceField{
        &Fitted::unpackBytes,
        {"unpack_cost", "Cost of unpacking one weight, as memory traffic", "bytes", 0.1, 0.02, 0.6, 0, 0, 0.4}},
    InferenceField{
        &Fitted::overlapLoss,
        {"overlap_loss", "How far reading weights and multiplying by them fail to overlap", "", 0.3, 0.05, 1}},
    InferenceField{&Fitted::expertShare,
                   {"expert_share", "Rate of wide experts' grouped matmuls relative to dense ones", "", 0.9, 0.15, 1,
                    0.3, 0.1, 0, 0.08}},
    InferenceField{
        &Fitted::expertWidth,
        {"expert_width", "Width of an expert at which its matmuls reach half of that rate", "", 400, 100, 2000}},
    InferenceField{&Fitted::expertSpread,
                   {"expert_spread", "How evenly tokens spread over the experts; 1 is at random", "", 0.7, 0.25, 1}},
    InferenceField{
        &Fitted::attentionShare,
        {"attention_share", "Rate of attention over prompts, relative to 16-bit matmuls", "", 0.7, 0.1, 1, 0.4, 0.1}},
    InferenceField{&Fitted::layerTraffic,
                   {"layer_traffic", "Number of times that each activation moves through memory outside the matmuls",
                    "", 3, 0.5, 12, 0.3, 0.3, 0, 0.25}},
    InferenceField{&Fitted::layerMicroseconds,
                   {"layer_time", "Fixed time of one layer's kernels", "µs", 28, 8, 200, 0.3, 0.2, 0.1, 0.2}},
    InferenceField{
        &Fitted::routingMicroseconds,
        {"routing_time", "Additional fixed time per layer with experts", "µs", 18, 5, 300, 0.4, 0, 0.2, 0.2}},
    InferenceField{
        &Fitted::quantizeMicroseconds,
        {"quantise_time", "Fixed time of converting a layer's activations to a narrower format", "µs", 5, 1, 25}},

    InferenceField{&Fitted::stepMilliseconds, {"step_time", "Host time per step", "ms", 0.4, 0.05, 5, 0.3, 0.4}},
    InferenceField{
        &Fitted::sequenceMicroseconds,
        {"sequence_time", "Host time to schedule, sample and stream one token", "µs", 12, 0.5, 200, 0.3, 0.7}},
    InferenceField{&Fitted::requestMilliseconds,
                   {"request_time", "Time for a request to reach a server's scheduler and its first token to return",
                    "ms", 25, 3, 100}},
    InferenceField{&Fitted::exchangeLatency,
                   {"exchange_latency", "Factor on the latency of collectives", "", 1, 0.4, 5, 0.3, 0.15}},
    InferenceField{&Fitted::exchangeTransfer,
                   {"exchange_transfer", "Factor on the transfer time of collectives", "", 1, 0.6, 3, 0.2, 0.1}},
    InferenceField{&Fitted::pipelineIdle,
                   {"pipeline_idle", "Time that a pipeline's stages wait, for each further batch in flight", "", 0.06,
                    0.03, 0.25}},
    InferenceField{
        &Fitted::hostAgeing,
        {"host_ageing", "Growth of the host's time per year of software age", "a year", 0.5, 0.05, 1.2, 0.4}},
    InferenceField{&Fitted::kernelAgeing,
                   {"kernel_ageing", "Slowing of the kernels per year of software age", "a year", 0.12, 0.02, 0.8, 0.7,
                    0, 0, 0.4}},
    InferenceField{
        &Fitted::spareMemory,
        {"spare_memory", "Share of the memory reserved for CUDA graphs and fragmentation", "", 0.07, 0.04, 0.12}},

    InferenceField{
        &Fitted::expertBandwidth,
        {"expert_bandwidth", "Speed of reading experts, relative to reading dense weights", "", 0.85, 0.4, 1, 0.2}},
    InferenceField{&Fitted::launchMicroseconds,
                   {"launch_time",
                    "Host time to launch one layer's kernels in a step with a prompt, which no captured graph covers",
                    "µs", 300, 30, 1500, 0.3, 0.4}},
    InferenceField{&Fitted::exchangeOverlap,
                   {"exchange_overlap",
                    "Share of the experts' exchange that a tuned engine hides behind a second batch", "", 0.6, 0.2,
                    0.9}},
    InferenceField{&Fitted::pcieExchange,
                   {"pcie_exchange", "Additional factor on the time of collectives over PCIe", "", 1.5, 1, 4}},
    InferenceField{&Fitted::cpuBandwidth,
                   {"cpu_bandwidth", "A CPU's memory bandwidth efficiency, relative to the usual", "", 0.6, 0.3, 1}},
    InferenceField{&Fitted::cpuTiles,
                   {"cpu_tiles", "A CPU matrix unit's efficiency, relative to the usual", "", 0.3, 0.1, 0.7}},
    InferenceField{&Fitted::defaultKernels,
                   {"default_kernels", "Time of attention and small kernels with default settings, relative to tuned",
                    "", 1.2, 1, 2}},
    InferenceField{&Fitted::defaultExperts,
                   {"default_experts", "Fixed time of the experts' kernels with default settings, relative to tuned",
                    "", 2, 1, 4}},
    InferenceField{&Fitted::defaultHost,
                   {"default_host", "The host's time with default settings, relative to tuned", "", 1.5, 1, 5}},
    InferenceField{&Fitted::mtpAcceptance,
                   {"mtp_acceptance", "Chance that the first token drafted by a model's own layers is accepted", "",
                    0.75, 0.6, 0.95}},
    InferenceField{
        &Fitted::eagleAcceptance,
        {"eagle_acceptance", "Chance that the first token of a separate drafter is accepted", "", 0.7, 0.5, 0.9}},
    InferenceField{&Fitted::draftLayers,
                   {"draft_layers", "Time of one drafting pass, in layers of the model", "", 3.5, 1, 8}},
    InferenceField{&Fitted::joiningSteps,
                   {"joining_steps", "Steps that a request waits to join a running batch", "", 1, 0.5, 2.5}},
    InferenceField{&Fitted::waveShare,
                   {"wave_share", "Share of a benchmark's requests that arrive together when all lengths are equal", "",
                    0.5, 0.1, 1}},
    InferenceField{&Fitted::handoverMilliseconds,
                   {"handover_time",
                    "Time to hand a request from the prompts' pool to the generating one, beside sending its cache",
                    "ms", 250, 20, 800}},
    InferenceField{&Fitted::blockScaleShare,
                   {"block_scale_share", "Rate of FP8 matmuls with a scale for each block, relative to a single scale",
                    "", 0.8, 0.5, 1}},
    InferenceField{
        &Fitted::exchangeAgeing,
        {"exchange_ageing", "Growth of the latency of collectives per year of software age", "a year", 0.2, 0.03, 0.8}},
    InferenceField{&Fitted::setupMilliseconds,
                   {"setup_time",
                    "Time that a prefill server's scheduler spends on a request and the transfer of its cache", "ms", 8,
                    1, 40}},
    // Bounded tightly: the runs that show it are of early ports, and a comparison predicts today's.
    InferenceField{
        &Fitted::defaultOffCuda,
        {"default_off_cuda",
         "Additional factor on the time of kernels and host with default settings, for an engine ported from CUDA", "",
         1.3, 1, 1.6}},
};

} // namespace

const Calibration& inferenceCalibration()
{
    static const Calibration calibration = Calibration::shipped("llm_inference", specsOf(inferenceFields));
    return calibration;
}

InferenceConstants inferenceConstants(const Calibration& calibration, const Accelerator& chip, std::string_view engine)
{
    return calibration.resolve(inferenceFields, chip, engine);
}

std::string_view servingEngine(const Job& job, const Accelerator& chip)
{
    const auto hasRuns = [&chip](std::string_view engine) {
        return inferenceCalibration().runsByEngine.contains(Calibration::engineOn(engine, chip));
    };
    for (const std::string& software : job.software) {
        if (hasRuns(software))
            return software;
    }
    return hasRuns("vllm") ? "vllm" : "";
}

bool isOffCuda(const Accelerator& chip)
{
    static const CatalogPtr catalog = shippedCatalog();
    const Platform* platform = catalog->platform(chip.platform);
    return chip.deviceClass == DeviceClass::DataCenter && (!platform || platform->portingMonths.value_or(0) > 0);
}

double inferenceWidening(const Accelerator& chip, double untuned)
{
    return 1 + untuned * (isOffCuda(chip) ? wideningOfDefaultsOffCuda : wideningOfDefaults);
}

std::string_view inferenceClassOf(const ModelShape& model)
{
    return model.experts > 0 ? "experts" : "all";
}

} // namespace ridgepoint
