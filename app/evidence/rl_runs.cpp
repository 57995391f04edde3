#include "evidence/rl_runs.h"

#include "core/numbers.h"
#include "estimate/rl/search.h"
#include "evidence/run_setting.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>

namespace ridgepoint {
namespace {

/// No source states it. Those that give a rate and a reply imply 110 and 160.
constexpr double usualRlPrompt = 140;
/// For a row that gives none. The rate depends on it far less than the time of a step does.
constexpr double usualRlReply = 1000;
constexpr double naiveRlMfu = 0.4;
constexpr double fsdpTrainerUnfused = 0.5;

/// The model refers to the job and the machine, so a run stays where it was made.
struct RlRun {
    Job job;
    Machine machine;
    std::unique_ptr<RlModel> model;
    RlPlan plan;
};

Job jobOfRlRun(const RunRow& row)
{
    Job job{.kind = Kind::LlmRl, .model = row.shape()};
    job.method = enumFromId<Method>(row.word("method")).value_or(Method::Full);
    job.algorithm = enumFromId<RlAlgorithm>(row.word("algorithm")).value_or(RlAlgorithm::Grpo);
    job.promptsPerStep = static_cast<int>(row.requiredNumber("prompts_per_step", 1, 1e6));
    job.samplesPerPrompt = static_cast<int>(row.requiredNumber("samples_per_prompt", 1, 4096));
    job.maxContextTokens = row.count("max_sequence_tokens");
    const double limit = job.maxContextTokens.value_or(1 << 30);
    job.inputTokens = row.number("mean_prompt_tokens", 1, 1e7).value_or(std::min(usualRlPrompt, limit / 2));
    job.outputTokens = row.number("mean_response_tokens", 1, 1e6).value_or(std::clamp(limit / 2, 1.0, usualRlReply));
    if (const auto replies = row.number("sequences_per_update", 1, 1e9))
        job.globalBatchTokens = *replies * (job.inputTokens + job.outputTokens);
    return job;
}

/// The number after a name in a layout such as "tp4 cp1 ep16 pp8" or "sp4fsdp32".
std::optional<int> degreeInLayout(std::string_view layout, std::string_view name)
{
    constexpr int widest = 1024;
    for (size_t at = layout.find(name); at != std::string_view::npos; at = layout.find(name, at + 1)) {
        int degree = 0;
        std::from_chars(layout.data() + at + name.size(), layout.data() + layout.size(), degree);
        const bool startsWord = at == 0 || layout[at - 1] < 'a' || layout[at - 1] > 'z';
        if (startsWord && degree >= 1 && degree <= widest)
            return degree;
    }
    return std::nullopt;
}

/// A layout that is given has no split that it does not name.
TrainingChoices trainerChoicesOfRun(const RunRow& row, const Job& trainerJob)
{
    TrainingChoices choices = choicesOf(trainerJob);
    const std::string layout = row.word("training_layout");
    if (row.word("trainer").starts_with("fsdp") || layout.find("fsdp") != std::string::npos)
        choices.sharding = Sharding::Full;
    const auto degree = [&layout](std::string_view name) { return degreeInLayout(layout, name); };
    if (!degree("tp") && !degree("pp") && !degree("cp") && !degree("sp") && !degree("ep") && !degree("fsdp"))
        return choices;
    choices.tensor = degree("tp").value_or(1);
    choices.pipeline = degree("pp").value_or(1);
    choices.context = degree("cp").value_or(degree("sp").value_or(1));
    choices.expert = trainerJob.model.experts > 0 ? degree("ep").value_or(1) : 1;
    return choices;
}

RlStack stackOfRlRun(const RunRow& row)
{
    RlStack stack{.policyLag = static_cast<int>(row.number("policy_lag", 0, 1000).value_or(0))};
    const std::string trainer = row.word("trainer");
    stack.trainer.unfused = trainer.starts_with("fsdp")
                                ? fsdpTrainerUnfused
                                : softwareTraits(trainer).unfused.value_or(stack.trainer.unfused);
    return stack;
}

/// Settings that the row leaves open are chosen once, with the constants at their priors. A layout that does not fit
/// as it is given must offload, which RL frameworks do; failing that, it is chosen anew.
void planRlRun(RlRun& run, const RunRow& row, int devices)
{
    static const Calibration priors = Calibration::uncalibrated(rlCalibration().specs);
    const Accelerator& chip = *run.machine.accelerator;
    const RlConstants constants = rlConstants(priors, chip);
    const RlStack stack = stackOfRlRun(row);
    run.model = std::make_unique<RlModel>(run.job, run.machine, precisionOfRun(row, chip), stack);
    const Job& trainerJob = run.model->trainer().job();
    RlChoices choices{trainerChoicesOfRun(row, trainerJob), row.count("generation_tensor_parallel", 1024),
                      stack.policyLag > 0 && devices > 1};
    for (const TrainingChoices& trainer : {choices.trainer, choicesOf(trainerJob)}) {
        choices.trainer = trainer;
        RlSearch search(*run.model, constants, choices, devices);
        if (const auto plan = search.fastest(devices)) {
            run.plan = *plan;
            return;
        }
        const int pool = choices.separate == true ? devices / 2 : 0;
        const auto rollout = search.fastestRollout(pool > 0 ? pool : devices);
        const auto leanest = search.training().leanest(devices - pool);
        if (rollout && leanest) {
            run.plan = {devices, pool, *rollout, *leanest};
            return;
        }
    }
    RunRow::refuse("the model and its longest sequence do not fit on " + formatCount(devices, "device"));
}

Measures predictRlRun(const RlRun& run, const Calibration& calibration)
{
    const RlStep step = run.model->step(run.plan, rlConstants(calibration, *run.machine.accelerator));
    return {eachSecond(tokensInRlStep(run.job), step.total) / run.plan.devices,
            step.total / units::second,
            (step.batches + step.tail) / units::second,
            step.update / units::second,
            step.scoring / units::second,
            step.sync / units::second};
}

/// One pass to generate and three to train.
Measures naiveRlRun(const RlRun& run)
{
    const double rate = naiveRlMfu * peakOfDevice(run.machine, run.model->trainer().precision()) * units::second /
                        (8 * run.job.model.activeParameters * units::flop);
    return {rate, tokensInRlStep(run.job) / (rate * run.plan.devices)};
}

PreparedRun prepareRlRun(const RunRow& row)
{
    const Accelerator& chip = acceleratorOfRun(row);
    const int devices = row.count("devices", 1'000'000).value_or(1);
    const auto run = std::make_shared<RlRun>();
    run->job = jobOfRlRun(row);
    run->machine = machineOfRun(chip, devices);
    planRlRun(*run, row, devices);
    return {.accelerator = &chip,
            .devices = devices,
            .widening = rlWidening(run->job),
            .predict = [run](const Calibration& calibration) { return predictRlRun(*run, calibration); },
            .naive = naiveRlRun(*run)};
}

/// Without the length of its replies, a run's times say nothing, and its rate little.
double rlRowWeight(const RunRow& row, size_t measure)
{
    constexpr size_t syncMeasure = 5;
    if (!row.text("mean_response_tokens").empty() || measure == syncMeasure)
        return 1;
    return measure == 0 ? 0.3 : 0;
}

} // namespace

RunKind rlRuns()
{
    return {.id = "rl",
            .label = "Reinforcement learning",
            .requiredColumns = {"accelerator", "devices", "model", "prompts_per_step", "samples_per_prompt"},
            .measures = {{"tokens_per_s_per_device", "RL throughput", "tokens/s per device", 1},
                         {"step_s", "RL step time", "s", 0},
                         {"generation_s", "RL generation time", "s", 0.3},
                         {"training_s", "RL update time", "s", 0.3},
                         {"logprob_s", "RL scoring time", "s", 0.1},
                         {"weight_sync_s", "RL weight sync time", "s", 0.1}},
            .baseline = "8ND at 40% of peak",
            .shippedCalibration = rlCalibration,
            .prepare = prepareRlRun,
            .rowWeight = rlRowWeight,
            .rangeAllowance = 1.15};
}

} // namespace ridgepoint
