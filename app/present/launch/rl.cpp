#include "core/numbers.h"
#include "estimate/hardware/device_rates.h"
#include "estimate/loading.h"
#include "estimate/rl/model.h"
#include "present/launch/writers.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

void writeRl(const LaunchSubject& subject, Launch& launch)
{
    const Job& job = subject.job;
    const Estimate& estimate = *subject.option.estimate;
    const Layout& layout = estimate.layout;
    const Accelerator& chip = *subject.machine.accelerator;
    if ((chip.platform != "nvidia" && chip.platform != "amd") || layout.rolloutDevices > 0 ||
        job.method != Method::Full)
        return;

    const bool megatron =
        layout.tensorParallel * layout.pipelineParallel * layout.contextParallel * layout.expertParallel > 1 ||
        std::ranges::count(job.software, "megatron") > 0;
    CommandLine line{.title = std::string("verl with ") + (megatron ? "Megatron" : "FSDP") + ", on " +
                              formatCount(estimate.devices, "device")};
    const auto set = [&line](const std::string& key, double value) {
        line.add({key + '=' + std::to_string(std::llround(value))});
    };
    const std::string actor = "actor_rollout_ref.actor.";
    const std::string rollout = "actor_rollout_ref.rollout.";
    const RlModel model(job, subject.machine, layout.precision, {});
    const double longest = longestRlSequence(job);
    const double longestPrompt = std::min(std::ceil(2 * job.inputTokens), std::floor(longest - job.outputTokens));
    const double promptsInUpdate =
        model.trainer().job().globalBatchTokens.value_or(0) / tokensInRlStep(job) * job.promptsPerStep;

    line.add({"python3", "-m", "verl.trainer.main_ppo"});
    if (megatron)
        line.add({"--config-name=ppo_megatron_trainer"});
    line.add({job.algorithm == RlAlgorithm::Ppo ? "algorithm.adv_estimator=gae" : "algorithm.adv_estimator=grpo",
              "actor_rollout_ref.model.path=CHECKPOINT",
              actor + (job.algorithm == RlAlgorithm::Dapo ? "use_kl_loss=False" : "use_kl_loss=True")});
    set("data.train_batch_size", job.promptsPerStep);
    set("data.max_prompt_length", longestPrompt);
    set("data.max_response_length", longest - longestPrompt);
    set(rollout + "n", job.samplesPerPrompt);
    line.add({rollout + (engineOf(job).id == "sglang" ? "name=sglang" : "name=vllm")});
    set(rollout + "tensor_model_parallel_size", layout.rollout.devices());
    set(actor + "ppo_mini_batch_size", std::max(1.0, promptsInUpdate));
    line.add({actor + "use_dynamic_bsz=True"});
    set(actor + "ppo_max_token_len_per_gpu", layout.batch * longest / layout.contextParallel);
    const std::string trainer = actor + (megatron ? "megatron." : "fsdp_config.");
    for (const auto& [key, degree] : {std::pair{"tensor_model_parallel_size", layout.tensorParallel},
                                      {"pipeline_model_parallel_size", layout.pipelineParallel},
                                      {"context_parallel_size", layout.contextParallel},
                                      {"expert_model_parallel_size", layout.expertParallel}}) {
        if (degree > 1)
            set(trainer + key, degree);
    }
    line.add({trainer + "param_offload=True", trainer + "optimizer_offload=True"});
    set("trainer.n_gpus_per_node", std::min(estimate.devices, subject.machine.devices));
    set("trainer.nnodes", subject.machinesFor(estimate.devices));
    launch.commands.push_back(std::move(line));

    std::vector<std::string>& notes = launch.notes;
    notes.emplace_back(
        "These are verl's settings for the layout. Replace CHECKPOINT with your model, and add your data, "
        "your reward and the length of the run.");
    if (subject.machinesFor(estimate.devices) > 1)
        notes.emplace_back("Join the machines in one Ray cluster first, and run the command once on the head node.");
    if (job.algorithm != RlAlgorithm::Grpo)
        notes.emplace_back(
            job.algorithm == RlAlgorithm::Ppo
                ? "Add the critic's settings, with the same layout."
                : "The estimate includes DAPO's filtering of prompts, which requires verl's DAPO recipe.");
    if (layout.recompute != Recompute::None)
        notes.push_back("The estimate depends on " + std::string(labelOf(layout.recompute)) + " in the trainer.");
    if (megatron && layout.sharding == Sharding::Full)
        notes.emplace_back(
            "The estimate also shards the trainer's weights and gradients; without that it may not fit.");
    if (layout.rollout.expertParallel)
        notes.emplace_back(
            "The estimate spreads the engine's experts over its devices, so turn on expert parallelism for rollouts.");
    if (layout.precision != usualPrecision(chip))
        notes.push_back("The estimate assumes " + std::string(labelOf(layout.precision)) +
                        " in both phases; these settings do not enable it.");
    for (const std::string& condition : conditionsOf(job, chip, layout))
        notes.push_back(condition);
}

} // namespace ridgepoint
