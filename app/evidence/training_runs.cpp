#include "evidence/training_runs.h"

#include "core/numbers.h"
#include "core/text.h"
#include "estimate/training/candidates.h"
#include "estimate/training/search.h"
#include "evidence/run_setting.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace ridgepoint {
namespace {

constexpr double naiveMfu = 0.4;
constexpr int longTrainingSequence = 16384;
constexpr int usualRankInARun = 32; // The files do not say; recipes use 8 to 64.
/// A run whose state would not fit as described must offload some or keep a leaner optimizer, and fills the device.
constexpr double fullestShareOfMemory = 0.95;

struct TrainingRun {
    Job job;
    Machine machine;
    int devices = 1;
    Precision precision = Precision::Bf16;
    TrainingStack stack;
    std::string engine;
    TrainingChoices choices;
    TrainingPlan plan;

    TrainingModel model(const Calibration& calibration) const
    {
        return {job, machine, precision, trainingConstants(calibration, *machine.accelerator, engine), stack};
    }
};

template <class Value, size_t N>
std::optional<Value> trainingChoice(const RunRow& row, std::string_view column,
                                    const std::array<std::pair<std::string_view, Value>, N>& names)
{
    std::string word = row.word(column);
    std::erase_if(word, [](char c) { return c == '-' || c == '_' || c == ' '; });
    if (word.empty())
        return std::nullopt;
    std::vector<std::string> known;
    for (const auto& [name, value] : names) {
        if (name == word)
            return value;
        known.emplace_back(name);
    }
    RunRow::refuse(std::string(column) + " is " + inQuotes(row.text(column)) + "; use " + listInWords(known, "or"));
}

Method methodOfRun(const RunRow& row)
{
    using Name = std::pair<std::string_view, Method>;
    constexpr std::array names{Name{"full", Method::Full}, Name{"lora", Method::Lora}, Name{"qlora", Method::Qlora}};
    return trainingChoice(row, "method", names).value_or(Method::Full);
}

TrainingChoices choicesOfRun(const RunRow& row, const ModelShape& shape)
{
    using Shard = std::pair<std::string_view, Sharding>;
    using Redo = std::pair<std::string_view, Recompute>;
    constexpr std::array shardings{Shard{"none", Sharding::None},       Shard{"ddp", Sharding::None},
                                   Shard{"zero1", Sharding::Optimizer}, Shard{"zero2", Sharding::Gradients},
                                   Shard{"zero3", Sharding::Full},      Shard{"fsdp", Sharding::Full},
                                   Shard{"hsdp", Sharding::Full}};
    constexpr std::array recomputes{Redo{"none", Recompute::None}, Redo{"selective", Recompute::Selective},
                                    Redo{"full", Recompute::Full}};
    constexpr int widest = 1024;
    return {.tensor = row.count("tensor_parallel", widest),
            .pipeline = row.count("pipeline_parallel", widest),
            .context = row.count("context_parallel", widest),
            .expert = shape.experts > 0 ? row.count("expert_parallel", widest) : 1,
            .microBatch = row.number("micro_batch", 1e-3, 1e7),
            .globalBatch = row.number("global_batch", 1, 1e9),
            .sharding = trainingChoice(row, "sharding", shardings),
            .recompute = trainingChoice(row, "recompute", recomputes)};
}

TrainingStack stackOfRun(const RunRow& row, const SoftwareTraits& traits)
{
    TrainingStack stack;
    stack.year = static_cast<int>(row.number("year", 2000, 2100).value_or(stack.year));
    stack.unfused = traits.unfused.value_or(stack.unfused);
    stack.optimizerBytes = traits.optimizerBytes.value_or(stack.optimizerBytes);
    stack.shardsLocally = traits.shardsLocally;
    stack.virtualStages = row.count("virtual_pipeline", 1024);
    // A general framework interleaves the stages that it is given only when told to.
    if (!stack.virtualStages && traits.unfused > 0 && row.count("pipeline_parallel"))
        stack.virtualStages = 1;
    stack.expertImbalance = 1;
    if (traits.engine == "unsloth")
        stack = withUnsloth(stack);
    using Name = std::pair<std::string_view, Offload>;
    constexpr std::array offloads{Name{"none", Offload::None}, Name{"activations", Offload::Activations},
                                  Name{"optimizer", Offload::Optimizer}};
    stack.offload = trainingChoice(row, "offload", offloads).value_or(stack.offload);
    return stack;
}

/// Settings that the row leaves open are chosen once, with the constants at their priors, so that a prediction moves
/// smoothly while they are fitted.
TrainingPlan planOfRun(const TrainingRun& run)
{
    static const Calibration priors = Calibration::uncalibrated(trainingCalibration().specs);
    const TrainingModel model = run.model(priors);
    const Bytes weights = run.job.model.parameters * model.bytesPerWeight();
    if (weights > run.devices * model.usableMemory()) {
        RunRow::refuse("the weights alone take " + formatBytes(weights) + ", but capacity is " +
                       formatBytes(run.devices * model.usableMemory()) + " on " + formatCount(run.devices, "device"));
    }
    const TrainingSearch search(model, run.choices, run.devices);
    auto plan = search.fastest(run.devices);
    plan = plan ? plan : search.leanest(run.devices);
    if (!plan)
        RunRow::refuse("the batch size and parallelism do not work on " + formatCount(run.devices, "device"));
    return *plan;
}

Measures predictTrainingRun(const TrainingRun& run, const Calibration& calibration)
{
    const TrainingModel model = run.model(calibration);
    const ModelSplit& chosen = run.plan.split;
    const ModelSplit split = model.split(chosen.tensor, chosen.pipeline, chosen.context, chosen.expert);
    const Replication& replication = run.plan.replication;
    const Bytes memory = std::min(model.memory(split, replication, run.plan.schedule).needed(),
                                  fullestShareOfMemory * model.usableMemory());
    return {model.tokensPerSecond(split, replication, run.plan.schedule) / run.devices, memory / units::gibibyte};
}

Measures naiveTrainingRun(const TrainingRun& run)
{
    const ModelShape& shape = run.job.model;
    const double bytesEach = run.job.method == Method::Full ? 16 : run.job.method == Method::Lora ? 2 : 0.5;
    const ModelSplit& split = run.plan.split;
    const int holders = run.plan.schedule.sharding == Sharding::Full
                            ? run.devices
                            : split.pipeline * std::max(split.tensor, split.expert);
    return {naiveMfu * peakOfDevice(run.machine, run.precision) * units::second /
                (6 * shape.activeParameters * units::flop),
            shape.parameters * bytesEach / holders * units::byte / units::gibibyte};
}

PreparedRun prepareTrainingRun(const RunRow& row)
{
    const Accelerator& chip = acceleratorOfRun(row);
    const SoftwareTraits traits = softwareTraits(row.word("framework"));
    const auto run = std::make_shared<TrainingRun>();
    run->job.model = row.shape();
    run->job.method = methodOfRun(row);
    run->job.loraRank = usualRankInARun;
    run->job.sequenceLength = row.count("sequence_length").value_or(run->job.sequenceLength);
    run->devices = row.count("devices", 1'000'000).value_or(1);
    run->machine = machineOfRun(chip, run->devices);
    run->precision = precisionOfRun(row, chip);
    run->stack = stackOfRun(row, traits);
    run->engine = traits.engine;
    run->choices = choicesOfRun(row, run->job.model);
    if (traits.recomputes && !run->choices.recompute)
        run->choices.recompute = Recompute::Full;
    run->plan = planOfRun(*run);
    std::vector<std::string> subsets{run->job.model.experts > 0        ? "MoE models"
                                     : run->job.method == Method::Full ? "dense models, all weights"
                                                                       : "LoRA and QLoRA"};
    if (run->job.sequenceLength >= longTrainingSequence)
        subsets.emplace_back("16,384 tokens or more");
    if (chip.vendor != "NVIDIA")
        subsets.emplace_back("chips other than NVIDIA's");
    return {.accelerator = &chip,
            .engine = run->engine,
            .devices = run->devices,
            .widening = trainingWidening(run->job, run->stack),
            .predict = [run](const Calibration& calibration) { return predictTrainingRun(*run, calibration); },
            .naive = naiveTrainingRun(*run),
            .subsets = subsets};
}

/// Runs on altered hardware, or whose memory is not that of plain AdamW on the device, say less about the usual case.
double trainingRowWeight(const RunRow& row, size_t measure)
{
    const std::string flags = row.word("flags");
    const auto has = [&flags](std::string_view flag) { return flags.find(flag) != std::string::npos; };
    if (has("offload") || has("lean_optimizer"))
        return measure == 0 ? 0.3 : 0.05;
    return has("nonstandard_hw") && measure == 0 ? 0.3 : 1;
}

} // namespace

RunKind llmTrainingRuns()
{
    return {.id = "llm_training",
            .label = "LLM training",
            .requiredColumns = {"accelerator", "devices", "model", "sequence_length"},
            .measures = {{"tokens_per_s_per_device", "Training throughput", "tokens/s per device", 1},
                         {"peak_memory_gib", "Training peak memory", "GiB", 1}},
            .baseline = "6ND at 40% of peak; bytes per parameter",
            .shippedCalibration = trainingCalibration,
            .prepare = prepareTrainingRun,
            .rowWeight = trainingRowWeight,
            .runsOfPublisherInRange = 10,
            .rangeAllowance = 1.15};
}

} // namespace ridgepoint
