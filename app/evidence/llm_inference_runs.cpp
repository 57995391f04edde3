#include "evidence/llm_inference_runs.h"

#include "core/numbers.h"
#include "core/text.h"
#include "estimate/hardware/device_rates.h"
#include "estimate/serving/load_test.h"
#include "estimate/serving/search.h"
#include "evidence/run_setting.h"
#include "evidence/software_age.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double longestRunLength = 1e8;
constexpr int usualServerDevices = 8;
/// A team that is short of memory gives the first and last stage fewer layers.
constexpr double slackOfUnevenStages = 1.05;
/// Runs across machines do not name their network; published ones have a 400 Gb/s port for each device.
constexpr Bandwidth networkOfPublishedDevice = 400 * units::gigabitPerSecond;
/// A run gives the share that its router tries to keep cached; an assumption about how often it succeeds.
constexpr double cacheHitsOfRun = 0.9;
/// Engines that run on several platforms. A vendor's own engine cannot be told apart from its platform.
constexpr auto enginesWithConstants = std::to_array<std::string_view>({"vllm", "sglang", "tensorrt-llm", "llama.cpp"});

/// The settings of one published run of a language model.
struct InferenceRun {
    Job job;
    Machine machine;
    std::string engine;
    InferenceStack stack;
    ReplicaLayout layout;
    double replicas = 1;
    std::optional<ReplicaLayout> prefill; ///< Of one copy for prompts, where they have devices of their own.
    double prefillCopies = 0;
    LoadTest test; ///< Over all replicas.

    LoadTest testOfReplica() const
    {
        LoadTest each = test;
        for (std::optional<double>* count : {&each.concurrency, &each.requests}) {
            if (*count)
                *count = std::max(1.0, **count / busyReplicas());
        }
        if (each.perSecond)
            *each.perSecond /= replicas;
        return each;
    }
    double busyReplicas() const
    {
        return std::min(replicas, test.perSecond ? replicas : test.concurrency.value_or(replicas));
    }

    InferenceModel modelWith(const Calibration& calibration) const
    {
        return {job, machine, inferenceConstants(calibration, *machine.accelerator, engine), stack};
    }

    Measures predict(const Calibration& calibration) const
    {
        const InferenceModel model = modelWith(calibration);
        std::optional<PromptPool> pool;
        if (prefill)
            pool = PromptPool{{model, model.split(*prefill)}, prefillCopies / busyReplicas()};
        const LoadTestResult result = runLoadTest(model, model.split(layout), testOfReplica(), pool);
        Measures measures{result.tokensPerSecond * busyReplicas()};
        const auto give = [&measures](const Latencies& times, size_t mean, size_t tail) {
            measures.at(mean) = times.mean / units::millisecond;
            for (const Duration time : times.tail)
                measures.at(tail++) = time / units::millisecond;
        };
        if (result.ttft)
            give(*result.ttft, 1, 3);
        if (job.outputTokens > 1 || test.pattern == LoadPattern::Decode)
            give(result.tpot, 2, 5);
        return measures;
    }
};

Machine machineOfReplica(const Accelerator& chip, int devices)
{
    const int linked = chip.isCpu() ? usualServerDevices : std::max(1, chip.linkDomain);
    Machine machine{.accelerator = &chip, .devices = std::min(devices, linked)};
    if (devices > linked)
        machine.network = machine.devices * networkOfPublishedDevice;
    return machine;
}

std::string engineOfRun(const RunRow& row)
{
    std::string name = row.word("engine");
    std::ranges::replace(name, '_', '-');
    if (name.find("trt") != std::string::npos || name.find("tensorrt") != std::string::npos)
        return "tensorrt-llm";
    for (const std::string_view engine : enginesWithConstants) {
        if (name.find(engine) != std::string::npos)
            return std::string(engine);
    }
    return name;
}

/// Benchmarks fix their prompts at a round length, or draw them from 80 to 100% of one. Any other length is the mean
/// of real requests, whose lengths vary about as much as they are long.
double lengthVariationOfRun(double inputTokens)
{
    const auto isRound = [](double length) {
        return std::min(std::abs(std::remainder(length, 50)), std::abs(std::remainder(length, 64))) <= 1 + length / 100;
    };
    constexpr double variationOfTopFifth = 0.064;
    if (inputTokens < 64 || isRound(inputTokens))
        return 0;
    return isRound(inputTokens / 0.9) ? variationOfTopFifth : 1;
}

LoadTest loadTestOfRun(const RunRow& row)
{
    LoadTest test{.concurrency = row.number("concurrency", 0.01, 1e9), .requests = row.number("requests", 1)};
    const std::string load = row.word("load");
    if (load == "static" || load == "prefill")
        test.pattern = LoadPattern::Static;
    else if (load == "closed" || (load.empty() && test.concurrency))
        test.pattern = LoadPattern::Closed;
    else if (load == "decode")
        test.pattern = LoadPattern::Decode;
    else if (load == "open" || (load.empty() && !row.word("request_rate").empty())) {
        test.pattern = LoadPattern::Open;
        test.perSecond = row.requiredNumber("request_rate", 1e-6, 1e9);
    } else if (!load.empty() && load != "offline")
        RunRow::refuse("load is " + inQuotes(row.text("load")) +
                       "; it must be open, decode, closed, static, offline or prefill");
    if (load == "prefill" && !test.concurrency)
        test.concurrency = 1;
    return test;
}

/// A run that does not say is halfway, unless its engine is a vendor's own, whose published runs are tuned.
double untunedShareOfRun(const RunRow& row, std::string_view engine)
{
    const std::string word = row.word("tuning");
    if (word.empty() || word == "unknown" || word == "mixed")
        return engine.empty() ? 1 : engine == "vllm" || engine == "sglang" || engine == "llama.cpp" ? 0.5 : 0;
    const auto tuning = enumFromId<Tuning>(word);
    if (!tuning)
        RunRow::refuse("tuning is " + inQuotes(row.text("tuning")) + "; it must be default or tuned");
    return tuning == Tuning::Default ? 1 : 0;
}

Speculation speculationOfRun(const RunRow& row)
{
    const std::string word = row.word("speculative");
    const auto method = enumFromId<Speculation>(word.empty() ? "none" : word.starts_with("eagle") ? "eagle" : word);
    if (!method)
        RunRow::refuse("speculative is " + inQuotes(row.text("speculative")) +
                       "; it must be none, mtp, eagle, draft or ngram");
    return *method;
}

/// Those that generate.
std::optional<int> devicesOfRun(const RunRow& row)
{
    const std::optional<int> devices = row.count("devices");
    const double prefill = row.number("prefill_devices", 0, 1e7).value_or(0);
    if (prefill == 0)
        return devices;
    const double decode = row.count("decode_devices").value_or(devices.value_or(0) - prefill);
    if (decode < 1 || (devices && prefill + decode > *devices))
        RunRow::refuse("prefill_devices and decode_devices must add up to devices, with at least one of each");
    return static_cast<int>(decode);
}

/// The layouts that the row leaves open, with the devices that generate.
std::vector<std::pair<ReplicaLayout, int>> layoutsOfRun(const RunRow& row, const Job& job, const Accelerator& chip)
{
    const std::optional<int> devices = devicesOfRun(row);
    const std::string copiesAttention = row.word("attention_dp");
    const bool expertParallel = job.model.experts > 0 && (copiesAttention == "true" || copiesAttention == "yes" ||
                                                          parseNumber(copiesAttention).value_or(0) > 0);
    if (job.tensorParallel) {
        const ReplicaLayout layout{*job.tensorParallel, job.pipelineParallel.value_or(1),
                                   expertParallel && *job.tensorParallel > 1};
        if (layout.devices() > devices.value_or(layout.devices()))
            RunRow::refuse("tensor_parallel × pipeline_parallel is " + formatFixed(layout.devices(), 0) +
                           ", more than devices");
        return {{layout, devices.value_or(layout.devices())}};
    }
    std::vector<std::pair<ReplicaLayout, int>> layouts;
    for (int size = 1; size <= std::min(devices.value_or(64), 256); ++size) {
        if (devices.value_or(64) % size != 0)
            continue;
        for (const ReplicaLayout& layout : replicaLayouts(job, machineOfReplica(chip, size), size)) {
            if (copiesAttention.empty() || size == 1 || layout.expertParallel == expertParallel)
                layouts.emplace_back(layout, devices.value_or(size));
        }
    }
    return layouts;
}

/// A copy for prompts is as wide as the row says, with as many stages as its weights need. It copies attention where
/// the generating devices do.
void choosePrefill(InferenceRun& run, const RunRow& row, const Accelerator& chip)
{
    const int devices = static_cast<int>(row.number("prefill_devices", 0, 1e7).value_or(0));
    if (devices == 0)
        return;
    const int tensor = std::min(devices, row.count("prefill_tensor_parallel", 4096).value_or(run.layout.tensor));
    run.machine = machineOfReplica(chip, std::max(run.layout.devices() + tensor, 2));
    const InferenceModel model = run.modelWith(inferenceCalibration());
    ReplicaLayout layout{.tensor = tensor, .expertParallel = run.layout.expertParallel && tensor > 1};
    if (model.split(layout).weights > chip.memory)
        layout.expertParallel = false;
    while (model.split(layout).weights > chip.memory && 2 * layout.devices() <= devices)
        layout.pipeline *= 2;
    run.prefill = layout;
    run.prefillCopies = std::floor(static_cast<double>(devices) / layout.devices());
}

/// The layouts with each number of drafts that the row leaves open.
std::vector<std::pair<ReplicaLayout, int>> withDrafts(std::vector<std::pair<ReplicaLayout, int>> layouts,
                                                      const RunRow& row)
{
    const Speculation method = speculationOfRun(row);
    const std::optional<double> given = row.number("draft_tokens", 0, 1024);
    if (method == Speculation::None || given == 0)
        return layouts;
    std::vector<std::pair<ReplicaLayout, int>> drafting;
    for (auto [layout, devices] : layouts) {
        layout.speculation = method;
        for (const int drafts : given ? std::vector{static_cast<int>(std::ceil(*given))} : std::vector{1, 2, 3}) {
            layout.draftTokens = drafts;
            drafting.emplace_back(layout, devices);
        }
    }
    return drafting;
}

/// Takes the layout that does most for each device. A run that was published did fit, so only weights that
/// exceed the memory outright rule one out. Given degrees leave only the drafts open. Those are chosen with the priors,
/// so that a fit does not depend on the one before it.
void chooseLayout(InferenceRun& run, const RunRow& row, const Accelerator& chip)
{
    static const Calibration priors = Calibration::uncalibrated(inferenceCalibration().specs);
    const Calibration& calibration = run.job.tensorParallel ? priors : inferenceCalibration();
    std::optional<InferenceRun> best;
    double bestRate = 0;
    std::optional<Bytes> leanest;
    for (const auto& [layout, devices] : withDrafts(layoutsOfRun(row, run.job, chip), row)) {
        run.layout = layout;
        run.machine = machineOfReplica(chip, layout.devices());
        run.replicas = std::floor(static_cast<double>(devices) / layout.devices());
        choosePrefill(run, row, chip);
        const Bytes weights = run.modelWith(inferenceCalibration())
                                  .split({layout.tensor, layout.pipeline, layout.expertParallel})
                                  .weights;
        leanest = std::min(weights, leanest.value_or(weights));
        const double rate = run.predict(calibration)[0].value_or(0) / devices;
        if (weights < slackOfUnevenStages * chip.memory && rate > bestRate) {
            best = run;
            bestRate = rate;
        }
    }
    if (!leanest)
        RunRow::refuse("the model's heads and layers cannot be divided among these devices");
    if (!best)
        RunRow::refuse("the weights need " + formatBytes(*leanest) + " on each device, which has " +
                       formatBytes(chip.memory));
    run = *best;
}

/// Each step takes the longer of its memory traffic and its arithmetic, at the peak rates and with all memory in use.
Measures rooflineAtPeak(const InferenceRun& run)
{
    const ModelShape& shape = run.job.model;
    const InferenceFormats formats = inferenceFormats(run.job, *run.machine.accelerator);
    const double devices = run.layout.devices();
    const Bytes weights = shape.parameters * bitsPerValue(formats.weights) / 8 * units::byte;
    const double in = run.job.inputTokens;
    const double out = run.job.outputTokens;
    const double fits = (devices * memoryOfDevice(run.machine) - weights) /
                        std::max(units::byte, kvCacheBytes(shape, in + out, formats.cache));
    const double batch = std::max(1.0, std::min(fits, run.testOfReplica().concurrency.value_or(fits)));
    const Duration token =
        2 * shape.activeParameters * units::flop / (devices * peakOfDevice(run.machine, formats.arithmetic(shape)));
    const Bytes read = weights * std::min(1.0, batch * shape.activeParameters / shape.parameters) +
                       batch * kvCacheBytes(shape, in + out / 2, formats.cache);
    const Duration decode = std::max(read / (devices * bandwidthOfDevice(run.machine)), batch * token);
    const Duration prefill = std::max(1.0, in) * token;
    return {run.busyReplicas() * batch * out * (units::second / (batch * prefill + (out - 1) * decode)),
            prefill / units::millisecond, decode / units::millisecond};
}

PreparedRun prepareInferenceRun(const RunRow& row)
{
    const Accelerator& chip = acceleratorOfRun(row);
    if (chip.peak(usualPrecision(chip)).base <= 0 || chip.memoryBandwidth.base <= 0)
        RunRow::refuse("the catalog has no peak FLOPS or no memory bandwidth for " + inQuotes(chip.id));
    InferenceRun run;
    Job& job = run.job;
    job.kind = Kind::LlmBatch;
    job.model = row.shape();
    job.weightPrecision = row.precision("weight_precision");
    job.kvPrecision = row.precision("kv_precision");
    job.inputTokens = row.requiredNumber("input_tokens", 0, longestRunLength);
    job.outputTokens = std::max(1.0, row.requiredNumber("output_tokens", 0, longestRunLength));
    job.lengthVariation = lengthVariationOfRun(job.inputTokens);
    job.cachedInputShare = cacheHitsOfRun * row.number("cached_input_share", 0, 1).value_or(0);
    job.tensorParallel = row.count("tensor_parallel", 4096);
    job.pipelineParallel = row.count("pipeline_parallel", job.model.layers);

    const std::string engine = engineOfRun(row);
    if (engine.empty())
        run.engine = servingEngine(job, chip);
    else if (std::ranges::find(enginesWithConstants, engine) != enginesWithConstants.end())
        run.engine = engine;
    run.stack.age = softwareAge(engine, row.word("engine_version"));
    run.stack.maxBatch = row.number("max_batch", 1);
    run.stack.untuned = untunedShareOfRun(row, engine);
    run.stack.vendorsOwn = !engine.empty() && run.engine.empty();
    run.stack.usesCpuTiles = usesCpuTiles(engine);
    // An engine keeps a 16-bit cache unless someone has tuned it.
    if (!job.kvPrecision && !engine.empty() && run.stack.untuned > 0)
        job.kvPrecision = Precision::Bf16;
    run.test = loadTestOfRun(row);
    chooseLayout(run, row, chip);

    PreparedRun prepared{.accelerator = &chip,
                         .engine = run.engine,
                         .devices = run.layout.devices(),
                         .jobClass = std::string(inferenceClassOf(job.model)),
                         .widening = inferenceWidening(chip, run.stack.untuned),
                         .predict = [run](const Calibration& calibration) { return run.predict(calibration); },
                         .naive = rooflineAtPeak(run)};
    prepared.subsets = servingSubsets(job.model, chip, row.catalog(), run.prefill.has_value(),
                                      run.layout.draftTokens > 0, enumFromId<Tuning>(row.word("tuning")));
    return prepared;
}

/// Under an open load the throughput only repeats what was offered.
double weightOfInferenceRow(const RunRow& row, size_t measure)
{
    const bool isSuspect = row.word("note").find("suspect") != std::string::npos;
    return isSuspect || (measure == 0 && row.word("load") == "open") ? 0 : 1;
}

} // namespace

std::vector<std::string> servingSubsets(const ModelShape& model, const Accelerator& chip, const Catalog& catalog,
                                        bool separatePrefill, bool speculates, std::optional<Tuning> tuning)
{
    const Platform* platform = catalog.platform(chip.platform);
    const std::string hardware = chip.isCpu() ? "CPUs" : platform ? platform->name : chip.vendor;
    std::vector<std::string> subsets{model.experts > 0 ? "MoE models" : "dense models on " + hardware};
    if (separatePrefill)
        subsets.emplace_back("disaggregated prefill");
    if (speculates)
        subsets.emplace_back("speculation");
    if (tuning)
        subsets.emplace_back(tuning == Tuning::Tuned ? "tuned engines" : "default settings");
    return subsets;
}

RunKind llmInferenceRuns()
{
    return {.id = "llm_inference",
            .label = "LLM serving",
            .requiredColumns = {"accelerator", "model", "input_tokens", "output_tokens"},
            .measures = {{"output_tokens_per_s", "Serving throughput", "tokens/s"},
                         {"ttft_ms", "Time to first token", "ms", 0.15},
                         {"tpot_ms", "Time per output token", "ms", 0.5},
                         {"ttft_p90_ms", "Time to first token at the 90th percentile", "ms", 0.05, true},
                         {"ttft_p99_ms", "Time to first token at the 99th percentile", "ms", 0.1, true},
                         {"tpot_p90_ms", "Time per output token at the 90th percentile", "ms", 0.05, true},
                         {"tpot_p99_ms", "Time per output token at the 99th percentile", "ms", 0.05, true}},
            .baseline = "roofline at peak rates",
            .shippedCalibration = inferenceCalibration,
            .prepare = prepareInferenceRun,
            .rowWeight = weightOfInferenceRow,
            .longerForm = "serving",
            .longerFormColumns = {"tuning", "request_rate", "speculative", "prefill_devices", "cached_input_share"}};
}

} // namespace ridgepoint
