#include "core/numbers.h"
#include "core/text.h"
#include "scenario/fields/table.h"
#include "scenario/use_cases.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

template <Kind... kinds>
bool isKind(const Job& job)
{
    return ((job.kind == kinds) || ...);
}

constexpr auto writesText = [](const Job& job) { return generatesText(job.kind); };
constexpr auto hasReplies = [](const Job& job) { return writesText(job) || job.kind == Kind::LlmRl; };
constexpr auto runsItemModel = [](const Job& job) { return hasItemModel(job.kind); };
constexpr auto hasVaryingInputs = [](const Job& job) { return writesText(job) || runsItemModel(job); };
constexpr auto runsLanguageModel = [](const Job& job) { return isLanguageModel(job.kind); };
constexpr auto isComputed = [](const Job& job) { return hasSpeed(job.kind); };
constexpr auto hasDeadline = [](const Job& job) { return demandOf(job) == Demand::Deadline; };
constexpr auto hasRate = [](const Job& job) { return demandOf(job) == Demand::Rate; };
constexpr auto servesItems = [](const Job& job) { return hasRate(job) && !isLanguageModel(job.kind); };
constexpr auto hasCustomModel = [](const Job& job) { return runsItemModel(job) && job.itemModel.id.empty(); };
constexpr auto trainsAdapters = [](const Job& job) {
    return trainsLanguageModel(job.kind) && job.method != Method::Full;
};
constexpr auto countsItems = [](const Job& job) { return hasDeadline(job) && traitsOf(job.kind).amountKey == "items"; };

std::vector<Choice> precisionChoices(std::initializer_list<Precision> precisions)
{
    std::vector<Choice> choices;
    for (const Precision precision : precisions)
        choices.push_back({std::string(idOf(precision)), std::string(labelOf(precision))});
    return choices;
}

std::vector<Choice> weightPrecisionChoices(const Catalog&)
{
    using P = Precision;
    return precisionChoices({P::Fp32, P::Bf16, P::Fp16, P::Fp8, P::Int8, P::Fp4, P::Int4});
}

std::vector<Choice> cachePrecisionChoices(const Catalog&)
{
    using P = Precision;
    return precisionChoices({P::Bf16, P::Fp16, P::Fp8, P::Int8, P::Fp4, P::Int4});
}

std::optional<std::string> problemWithLevels(const FieldValue& value, const Catalog&)
{
    double shares = 0;
    bool needsDevices = false;
    const auto& levels = std::get<NumberMap>(value);
    for (const auto& [key, share] : levels) {
        const double devices = parseNumber(key).value_or(-1);
        if (devices < 0 || devices > 1e6 || devices != std::floor(devices))
            return inQuotes(key) + " is not a number of devices; use a whole number from 0 to 1M";
        shares += share;
        needsDevices = needsDevices || (devices > 0 && share > 0);
    }
    if (shares > 1 + 1e-6)
        return "the shares of hours add up to " + formatPercent(shares) + "; they may add up to 100% at most";
    if (!levels.empty() && !needsDevices)
        return "at least one level needs a device count and a share above 0";
    return std::nullopt;
}

std::optional<std::string> problemWithProfile(const FieldValue& value, const Catalog&)
{
    constexpr size_t mostParts = 288;
    const auto& parts = std::get<std::vector<double>>(value);
    if (parts.size() > mostParts)
        return "the day has too many parts; use at most " + std::to_string(mostParts);
    if (!parts.empty() && *std::max_element(parts.begin(), parts.end()) < 1e-9)
        return "there is no load in any part of the day; at least one must be above 0";
    return std::nullopt;
}

std::vector<Choice> useCaseChoices(const Catalog&)
{
    std::vector<Choice> choices;
    for (const UseCase& use : useCases())
        choices.push_back({use.id, use.label});
    return choices;
}

void fillInUseCase(Workload& workload, const FieldValue& value)
{
    const auto* id = std::get_if<std::string>(&value);
    if (const UseCase* use = id ? findUseCase(*id) : nullptr)
        applyUseCase(*use, workload);
}

/// A load has users or a rate, never both. Without its users it keeps the rate that they made.
void replaceRateByUsers(Workload& workload, const FieldValue& users)
{
    Load& load = workload.load;
    load.perSecond = users == FieldValue{} ? std::clamp(load.average(), 1e-6, 1e9) : Load{}.perSecond;
}

void addWorkFields(FieldTable& table)
{
    table.section("Workload");
    table
        .add(
            "name", "Name", [](Workload& w) -> FieldSlot { return w.name; },
            "The name shown in the ranking and the report.")
        .absent("named after its model");
    table
        .add(
            "kind", "Workload type", [](Workload& w) -> FieldSlot { return w.job.kind; }, "What the workload does.")
        .choices(enumChoices<Kind>)
        .basic();
    table
        .add(
            "model_name", "Model name", [](Workload& w) -> FieldSlot { return w.job.itemModel.name; },
            "The name of a custom model.")
        .when(hasCustomModel);
    table
        .add(
            "model_parameters", "Parameters", [](Workload& w) -> FieldSlot { return w.job.itemModel.parameters; },
            "The parameter count of a custom model.")
        .range(1, 1e13)
        .when(hasCustomModel)
        .basic();
    table
        .add(
            "model_gflops_per_item", "Compute per item",
            [](Workload& w) -> FieldSlot {
                return {w.job.itemModel.forwardFlops, units::gigaflop};
            },
            "One forward pass over one item, with a multiply-add counted as two.")
        .range(1e-9, 1e9, "GFLOP")
        .when(hasCustomModel)
        .basic();
    table
        .add(
            "model_item", "Item", [](Workload& w) -> FieldSlot { return w.job.itemModel.item; },
            "What the model works on, such as image or clip.")
        .when(hasCustomModel);
    table
        .add(
            "method", "Method", [](Workload& w) -> FieldSlot { return w.job.method; },
            "LoRA trains small adapters on frozen weights; QLoRA also keeps those weights in 4 bits.")
        .choices(enumChoices<Method>)
        .when(isKind<Kind::LlmTraining, Kind::LlmRl>)
        .basic();
    table
        .add(
            "live", "Live service", [](Workload& w) -> FieldSlot { return w.job.live; },
            "A service with a sustained load, rather than a batch job with a deadline.")
        .when([](const Job& job) { return traitsOf(job.kind).mayBeLive; })
        .basic();
    table
        .add(
            "tokens", "Training tokens", [](Workload& w) -> FieldSlot { return w.tokens; },
            "Total tokens in one run, across all epochs.")
        .range(1, 1e15)
        .when(isKind<Kind::LlmTraining>)
        .basic();
    table
        .add(
            "sequence_length", "Sequence length", [](Workload& w) -> FieldSlot { return w.job.sequenceLength; },
            "Tokens in one packed training sequence.")
        .range(1, 1e7, "tokens")
        .when(isKind<Kind::LlmTraining>)
        .basic();
    table
        .add(
            "algorithm", "Algorithm", [](Workload& w) -> FieldSlot { return w.job.algorithm; },
            "GRPO also scores responses with a reference model. DAPO does not, but generates more than it trains on. "
            "PPO adds a critic of the same size.")
        .choices(enumChoices<RlAlgorithm>)
        .when(isKind<Kind::LlmRl>)
        .basic();
    table
        .add(
            "steps", "Steps", [](Workload& w) -> FieldSlot { return w.steps; },
            "Rounds of generating responses and training on them.")
        .range(1, 1e7)
        .when(isKind<Kind::LlmRl>)
        .basic();
    table
        .add(
            "prompts_per_step", "Prompts per step", [](Workload& w) -> FieldSlot { return w.job.promptsPerStep; },
            "Prompts that one step trains on.")
        .range(1, 1e6)
        .when(isKind<Kind::LlmRl>)
        .basic();
    table
        .add(
            "samples_per_prompt", "Samples per prompt", [](Workload& w) -> FieldSlot { return w.job.samplesPerPrompt; },
            "Responses generated for each prompt.")
        .range(1, 4096)
        .when(isKind<Kind::LlmRl>)
        .basic();
    table
        .add(
            "requests", "Prompts", [](Workload& w) -> FieldSlot { return w.requests; },
            "The number of prompts in the batch.")
        .range(1, 1e13)
        .when(isKind<Kind::LlmBatch>)
        .basic();
    table
        .add(
            "items", "Items", [](Workload& w) -> FieldSlot { return w.items; },
            "Images, clips or records to process. For training, the number per epoch.")
        .range(1, 1e15)
        .when(countsItems)
        .basic();
    table
        .add(
            "epochs", "Epochs", [](Workload& w) -> FieldSlot { return w.epochs; }, "Passes over the training data.")
        .range(0.001, 1e5)
        .when(isKind<Kind::ModelTraining>)
        .basic();
    table
        .add(
            "rows", "Rows", [](Workload& w) -> FieldSlot { return w.job.rows; }, "Rows in the training data.")
        .range(1, 1e12)
        .when(isKind<Kind::ClassicMl>)
        .basic();
    table
        .add(
            "features", "Features", [](Workload& w) -> FieldSlot { return w.job.features; },
            "Columns in the training data.")
        .range(1, 1e7)
        .when(isKind<Kind::ClassicMl>)
        .basic();
    table
        .add(
            "trees", "Trees", [](Workload& w) -> FieldSlot { return w.job.trees; }, "Boosting rounds in one fit.")
        .range(1, 1e6)
        .when(isKind<Kind::ClassicMl>)
        .basic();
    table
        .add(
            "tree_depth", "Tree depth", [](Workload& w) -> FieldSlot { return w.job.treeDepth; },
            "The maximum depth of a tree.")
        .range(1, 32)
        .when(isKind<Kind::ClassicMl>);
    table
        .add(
            "use_case", "Use case", [](Workload& w) -> FieldSlot { return w.useCase; },
            "Fills in typical lengths, cached share and latency targets, which you can then change.")
        .choices(useCaseChoices)
        .absent("custom")
        .onSet(fillInUseCase)
        .when(isKind<Kind::LlmServing>)
        .basic();
    table
        .add(
            "input_tokens", "Prompt length", [](Workload& w) -> FieldSlot { return w.job.inputTokens; },
            "The average prompt, including the system prompt and any retrieved context.")
        .range(1, 1e7, "tokens")
        .when(hasReplies)
        .basic();
    table
        .add(
            "output_tokens", "Response length", [](Workload& w) -> FieldSlot { return w.job.outputTokens; },
            "The average response, including reasoning tokens.")
        .range(1, 1e6, "tokens")
        .when(hasReplies)
        .basic();
    table
        .add(
            "weight_precision", "Weight precision", [](Workload& w) -> FieldSlot { return w.job.weightPrecision; },
            "Fewer bits save memory and time, at some cost in quality that you should test.")
        .choices(weightPrecisionChoices)
        .absent("as stored")
        .when(writesText)
        .basic();
    table
        .add(
            "tuning", "Engine settings", [](Workload& w) -> FieldSlot { return w.job.tuning; },
            "The engine's out-of-the-box settings, or flags and kernels tuned for this model, as in a vendor's "
            "benchmark.")
        .choices(enumChoices<Tuning>)
        .basis("Assumption: a budget should not count on tuning that has not been done yet")
        .when(writesText)
        .basic();
    table
        .add(
            "runs", "Runs", [](Workload& w) -> FieldSlot { return w.runs; },
            "How many times the job runs back to back before the deadline, including experiments and reruns.")
        .range(1, 1e6)
        .when(hasDeadline);
    table
        .add(
            "deadline_days", "Deadline",
            [](Workload& w) -> FieldSlot {
                return {w.deadline, units::day};
            },
            "From today until the job must finish. Lead time and porting count against it.")
        .range(0.001, 3650, "days")
        .when(hasDeadline)
        .basic();
    table
        .add(
            "accelerator", "Accelerator", [](Workload& w) -> FieldSlot { return w.holding.accelerator; },
            "The hardware you need.")
        .choices(acceleratorChoices)
        .when(isKind<Kind::Capacity>)
        .basic();
    table
        .add(
            "devices", "Devices", [](Workload& w) -> FieldSlot { return w.holding.devices; },
            "GPUs or chips, rounded up to whole instances.")
        .range(1, 1e6)
        .when(isKind<Kind::Capacity>)
        .basic();
    table
        .add(
            "utilization", "Utilization", [](Workload& w) -> FieldSlot { return w.holding.utilization; },
            "The share of the time that the devices are in use. Idle time is free only on demand and on spot.")
        .range(0, 1, "%")
        .when(isKind<Kind::Capacity>)
        .basic();
    table
        .add(
            "one_cluster", "Single cluster", [](Workload& w) -> FieldSlot { return w.holding.oneCluster; },
            "The devices work on one job, so only machines with a known fast fabric between them are ranked.")
        .when(isKind<Kind::Capacity>)
        .basic();
    table
        .add(
            "levels", "Demand levels", [](Workload& w) -> FieldSlot { return w.holding.levels; },
            "The share of hours at each number of devices, such as 32 for 40% and 64 for 60%. Replaces devices and "
            "utilization.")
        .range(0, 1, "%")
        .absent("none")
        .rule(problemWithLevels)
        .when(isKind<Kind::Capacity>);
}

void addServiceFields(FieldTable& table)
{
    table.section("Load");
    table
        .add(
            "requests_per_s", "Average load", [](Workload& w) -> FieldSlot { return w.load.perSecond; },
            "Requests or items per second, averaged over all hours of the first month. You can also type 50000/day.")
        .range(1e-6, 1e9, "per second")
        .onSet([](Workload& w, const FieldValue&) { w.load.users.reset(); })
        .when(hasRate)
        .basic();
    table
        .add(
            "users", "Users", [](Workload& w) -> FieldSlot { return w.load.users; },
            "People who use the service on a working day. Replaces the average load.")
        .range(1, 2e9)
        .absent("not counted")
        .onSet(replaceRateByUsers)
        .when(hasRate)
        .basic();
    table
        .add(
            "requests_per_user_per_day", "Requests per user",
            [](Workload& w) -> FieldSlot { return w.load.requestsPerUser; },
            "What one user sends on a working day. Each step of an agent is a request.")
        .range(0.001, 1e6, "a day")
        .basis("Assumption: a few short conversations a day")
        .when(hasRate)
        .basic();
    table
        .add(
            "working_hours_per_day", "Working hours", [](Workload& w) -> FieldSlot { return w.load.workingHours; },
            "All of a day's requests arrive within these hours.")
        .range(1, hoursInDay, "hours a day")
        .absent("all day")
        .when(hasRate)
        .basic();
    table
        .add(
            "working_days_per_week", "Working days", [](Workload& w) -> FieldSlot { return w.load.workingDays; },
            "All of a week's requests arrive on these days.")
        .range(1, daysInWeek, "days a week")
        .absent("every day")
        .when(hasRate)
        .basic();
    table
        .add(
            "peak_to_average", "Peak to average", [](Workload& w) -> FieldSlot { return w.load.peakToAverage; },
            "Peak-hour load divided by the average load during working hours.")
        .range(1, 100, "×")
        .when(hasRate)
        .basic();
    table
        .add(
            "daily_profile", "Daily profile", [](Workload& w) -> FieldSlot { return w.load.dailyProfile; },
            "Relative load in equal parts of the day, such as 24 hourly figures. Replaces the peak and working hours.")
        .range(0, 1e12)
        .absent("none")
        .rule(problemWithProfile)
        .when(hasRate);
    table
        .add(
            "trace_peaks", "Trace", [](Workload& w) -> FieldSlot { return w.load.tracePeaks; },
            "From a request log: the busiest minute of each step, relative to the average load. Used only for the "
            "chart.")
        .range(0, 1e12)
        .absent("none")
        .when(hasRate);
    table
        .add(
            "trace_step_minutes", "Trace step",
            [](Workload& w) -> FieldSlot {
                return {w.load.traceStep, units::minute};
            },
            "The time that each trace value covers.")
        .range(1, 1e6, "minutes")
        .when(hasRate);
    table
        .add(
            "monthly_growth", "Monthly growth", [](Workload& w) -> FieldSlot { return w.load.monthlyGrowth; },
            "Compounded each month over the horizon.")
        .range(-0.5, 1, "%")
        .when(hasRate);
    table
        .add(
            "autoscale", "Autoscale", [](Workload& w) -> FieldSlot { return w.load.autoscale; },
            "Rent only what each hour needs, rather than provisioning for the peak all day.")
        .when(hasRate);
    table
        .add(
            "min_replicas", "Minimum replicas", [](Workload& w) -> FieldSlot { return w.load.minReplicas; },
            "Kept running even when the load is low.")
        .range(0, 1e5)
        .when(hasRate);
    table
        .add(
            "spare_replicas", "Spare replicas", [](Workload& w) -> FieldSlot { return w.load.spareReplicas; },
            "Extra replicas kept running for failover.")
        .range(0, 1e5)
        .when(hasRate);
    table
        .add(
            "traffic_headroom", "Headroom", [](Workload& w) -> FieldSlot { return w.job.trafficHeadroom; },
            "The share of capacity kept free so that queues stay short.")
        .range(0, 0.95, "%")
        .absent("from queueing theory")
        .basis("Assumption: random arrivals")
        .when(hasRate);
    table
        .add(
            "concurrent_requests", "Concurrent requests",
            [](Workload& w) -> FieldSlot { return w.job.concurrentRequests; },
            "This many average-length requests must fit in memory at the same time, regardless of load.")
        .range(1, 1e7)
        .absent("based on load")
        .when(isKind<Kind::LlmServing>);
    table.section("Latency targets");
    table
        .add(
            "max_ttft_ms", "Time to first token",
            [](Workload& w) -> FieldSlot {
                return {w.job.maxTtft, units::millisecond};
            },
            "The longest acceptable wait before a response starts.")
        .range(1, 3.6e6, "ms")
        .when(isKind<Kind::LlmServing>)
        .basic();
    table
        .add(
            "max_tpot_ms", "Time per output token",
            [](Workload& w) -> FieldSlot {
                return {w.job.maxTpot, units::millisecond};
            },
            "The longest acceptable gap between tokens: 50 ms is 20 tokens per second per user.")
        .range(0.1, 6e4, "ms")
        .when(isKind<Kind::LlmServing>)
        .basic();
    table
        .add(
            "latency_percentile", "Percentile", [](Workload& w) -> FieldSlot { return w.job.latencyPercentile; },
            "The percentile at which the targets must be met, including queueing and cache misses.")
        .range(50, 99.9)
        .absent("the mean")
        .when(isKind<Kind::LlmServing>)
        .basic();
    table
        .add(
            "max_latency_ms", "Latency",
            [](Workload& w) -> FieldSlot {
                return {w.job.maxLatency, units::millisecond};
            },
            "The longest acceptable time per item.")
        .range(0.01, 3.6e6, "ms")
        .when(servesItems)
        .basic();
}

void addRunSettingFields(FieldTable& table)
{
    table.section("Configuration");
    table
        .add(
            "precision", "Compute precision", [](Workload& w) -> FieldSlot { return w.job.precision; },
            "The precision of the large matrix multiplications.")
        .choices(enumChoices<Precision>)
        .absent("automatic")
        .when(isKind<Kind::LlmTraining, Kind::LlmRl, Kind::ModelTraining, Kind::ModelInference>);
    table
        .add(
            "lora_rank", "LoRA rank", [](Workload& w) -> FieldSlot { return w.job.loraRank; },
            "The rank of the adapter matrices.")
        .range(1, 4096)
        .basis("Assumption: a common choice")
        .when(trainsAdapters);
    table
        .add(
            "offload", "Offload to host", [](Workload& w) -> FieldSlot { return w.job.offload; },
            "What to move to host memory so that fewer devices are needed. By default, LoRA and QLoRA use Unsloth, "
            "which offloads activations, when a machine would otherwise be too small.")
        .choices(enumChoices<Offload>)
        .absent("automatic")
        .when(isKind<Kind::LlmTraining, Kind::LlmRl>);
    table
        .add(
            "global_batch_tokens", "Global batch", [](Workload& w) -> FieldSlot { return w.job.globalBatchTokens; },
            "Tokens in one optimizer step. It limits how many devices can share the work.")
        .range(1, 1e10, "tokens")
        .absent("automatic")
        .when(isKind<Kind::LlmTraining, Kind::LlmRl>);
    table
        .add(
            "tensor_parallel", "Tensor parallelism", [](Workload& w) -> FieldSlot { return w.job.tensorParallel; },
            "The number of devices each layer is split across.")
        .range(1, 1024)
        .absent("automatic")
        .when(runsLanguageModel);
    table
        .add(
            "pipeline_parallel", "Pipeline stages", [](Workload& w) -> FieldSlot { return w.job.pipelineParallel; },
            "The number of stages the layers are divided into.")
        .range(1, 1024)
        .absent("automatic")
        .when(runsLanguageModel);
    table
        .add(
            "whole_run_allowance", "Full-run overhead",
            [](Workload& w) -> FieldSlot { return w.job.wholeRunAllowance; },
            "Extra time for evaluation, stalls and reruns. Hardware failures are counted separately.")
        .range(0, 10, "%")
        .absent("automatic")
        .basis("Assumption: based on published full training runs")
        .when(isKind<Kind::LlmTraining, Kind::LlmRl, Kind::ModelTraining>);
    table
        .add(
            "kv_precision", "KV cache precision", [](Workload& w) -> FieldSlot { return w.job.kvPrecision; },
            "An 8-bit cache holds twice as many tokens.")
        .choices(cachePrecisionChoices)
        .absent("automatic")
        .when(writesText);
    table
        .add(
            "length_variation", "Length variation", [](Workload& w) -> FieldSlot { return w.job.lengthVariation; },
            "Standard deviation of lengths or sizes divided by their mean. Platforms with static shapes pad to cover "
            "it.")
        .range(0, 5, "%")
        .basis("Assumption: moderately varied inputs")
        .when(hasVaryingInputs);
    table
        .add(
            "cached_input_share", "Cached prompt share",
            [](Workload& w) -> FieldSlot { return w.job.cachedInputShare; },
            "The part of each prompt that hits the prefix cache.")
        .range(0, 1, "%")
        .when(writesText);
    table
        .add(
            "requests_per_prefix", "Requests per prefix",
            [](Workload& w) -> FieldSlot { return w.job.requestsPerPrefix; },
            "How many requests in flight on a replica share one cached prefix, which is stored only once. Use 1 when "
            "each conversation has its own.")
        .range(1, 1e6)
        .basis("Assumption: a mix of shared system prompts and separate conversations")
        .when(writesText);
    table
        .add(
            "max_context_tokens", "Longest request", [](Workload& w) -> FieldSlot { return w.job.maxContextTokens; },
            "Prompt plus response. Every replica must have room for one such request. The default is the average "
            "request; in RL, responses are cut off at four times the average.")
        .range(1, 1e8, "tokens")
        .absent("automatic")
        .when(hasReplies);
    table
        .add(
            "speculative", "Speculative decoding", [](Workload& w) -> FieldSlot { return w.job.speculative; },
            "Drafts several tokens and verifies them in one step. By default, MTP is used when the model supports it "
            "and it lowers the cost. The other methods need a draft model that you supply.")
        .choices(enumChoices<Speculation>)
        .absent("automatic")
        .when(writesText);
    table
        .add(
            "disaggregate", "Disaggregation", [](Workload& w) -> FieldSlot { return w.job.disaggregate; },
            "In serving, prefill runs on dedicated devices. In RL, rollouts do, one step ahead of the trainer.")
        .absent("automatic")
        .when(isKind<Kind::LlmServing, Kind::LlmRl>);
    table
        .add(
            "passes_per_item", "Passes per item", [](Workload& w) -> FieldSlot { return w.job.passesPerItem; },
            "How many times the model runs per item, such as denoising steps.")
        .range(1, 1e5)
        .absent("model default")
        .when(runsItemModel);
    table
        .add(
            "batch_size", "Batch size", [](Workload& w) -> FieldSlot { return w.job.batchSize; },
            "Items that one device processes at a time.")
        .range(1, 1e7)
        .absent("automatic")
        .when(runsItemModel);
    table.section("Your measurements");
    table
        .add(
            "benchmarks", "Measured speed", [](Workload& w) -> FieldSlot { return w.job.benchmarks; },
            "Training tokens, output tokens or items per second per device. Replaces the estimate.")
        .range(1e-6, 1e12, "per second")
        .choices(acceleratorChoices)
        .absent("none")
        .when(isComputed);
    table
        .add(
            "items_per_core_s", "Throughput per core",
            [](Workload& w) -> FieldSlot { return w.job.itemsPerCoreSecond; },
            "Items or table rows that one CPU core processes per second.")
        .range(1e-6, 1e12, "per second")
        .absent("a typical figure")
        .basis("Assumption: measure it on your own data")
        .when(isKind<Kind::Preprocessing, Kind::ClassicMl>);
    table
        .add(
            "input_items_per_core_s", "Decode rate per core",
            [](Workload& w) -> FieldSlot { return w.job.inputItemsPerCoreSecond; },
            "Items that one host core can read and decode per second to feed an accelerator.")
        .range(1e-6, 1e12, "per second")
        .absent("not checked")
        .when(runsItemModel);
    table.section("Data");
    table
        .add(
            "storage_gb", "Data stored",
            [](Workload& w) -> FieldSlot {
                return {w.storage, units::gigabyte};
            },
            "Stored at the provider while the workload runs. Checkpoints are added to it.")
        .range(0, 1e10, "GB");
    table
        .add(
            "egress_gb_per_month", "Data egress",
            [](Workload& w) -> FieldSlot {
                return {w.egressPerMonth, units::gigabyte};
            },
            "Data transferred out of the provider each month.")
        .range(0, 1e10, "GB a month");
    table
        .add(
            "output_kb_per_item", "Output per item",
            [](Workload& w) -> FieldSlot {
                return {w.outputPerItem, units::kilobyte};
            },
            "What this stage of a pipeline passes to the next.")
        .range(0, 1e8, "kB")
        .when(isComputed);
}

} // namespace

void addWorkloadFields(FieldTable& table)
{
    addWorkFields(table);
    addServiceFields(table);
    addRunSettingFields(table);
    table
        .add(
            "fine_tuned", "Fine-tuned weights", [](Workload& w) -> FieldSlot { return w.fineTuned; },
            "No hosted API serves your own weights. Training the same model in this scenario implies it.")
        .when([](const Job& job) { return job.kind == Kind::LlmServing || job.kind == Kind::LlmBatch; });
    table.section("Timeline");
    table
        .add(
            "start_month", "Starts in month",
            [](Workload& w) -> FieldSlot {
                return {w.start, units::month};
            },
            "Today is month 0. A deadline counts from here, and a service runs from here until the horizon.")
        .range(0, 120);
    table
        .add(
            "after", "Starts after", [](Workload& w) -> FieldSlot { return w.after; },
            "The name of a workload that must finish first. If a start month is also set, the later one applies.")
        .absent("nothing");
    table.section("Request");
    table
        .add(
            "choice", "Requested option", [](Workload& w) -> FieldSlot { return w.choice; },
            "The ID of the option to request approval for. Select its row and click Request this.")
        .absent("the recommendation");
    table
        .add(
            "choice_reason", "Reason for the request", [](Workload& w) -> FieldSlot { return w.choiceReason; },
            "Why you chose this option. Shown on page one of the report.")
        .absent("none");
}

} // namespace ridgepoint
