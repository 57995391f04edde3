#include "estimate/training/trace.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "estimate/training/candidates.h"
#include "estimate/training/search.h"
#include "estimate/training/whole_run.h"

namespace ridgepoint {
namespace {

Term writeTrainingBatch(const Job& job, const TrainingPlan& plan, PartsWriter& steps)
{
    return steps.step(
        "step.tokens", "tokens in a step", "tokens",
        tokensInStep(named("replicas", plan.replication.replicas), named("micro-batches", plan.schedule.microBatches),
                     named("micro-batch", plan.schedule.microBatch, "sequences"),
                     named("sequence length", job.sequenceLength, "tokens", Origin::Input, "sequence_length")),
        job.globalBatchTokens
            ? "The nearest to your global batch that divides among the replicas."
            : "At most " + formatCompact(largestUsefulBatchTokens(job), 2) +
                  " tokens, since larger batches are less sample-efficient. Set the global batch to change this.");
}

std::vector<Term> writeTrainingWork(const TrainingModel& model, const TrainingPlan& plan, PartsWriter& steps)
{
    const Schedule& schedule = plan.schedule;
    const StepWork work =
        model.work(plan.split, schedule.recompute,
                   schedule.microBatches * schedule.microBatch * plan.split.tokensPerSequence, schedule.microBatches);
    const auto ofModel = [](const char* name, Flops flops) {
        return named(name, flops, "GFLOP", Origin::Input, "model");
    };
    const Term tokens = named("a device's share of the tokens", work.products.count, "tokens");
    const Term layers = ofModel("layer matmuls", model.layerFlops());
    steps.step("work.products", "matmuls per token", "GFLOP",
               layers + ofModel("output layer matmuls", model.headFlops()),
               "One multiply-add per active weight per token. The input embedding is only a lookup.");
    const Term attention =
        steps.step("work.attention", "attention per token", "GFLOP",
                   ofModel("scores and sums of all heads", model.forwardAttentionFlops()),
                   "Four operations for each width of a head and each token seen. A token sees half of the sequence on "
                   "average, and less in layers with a sliding window or no attention.");
    const Term productRate = steps.sustained("speed.products", "matrix rate", work.products.rate, model.precision(),
                                             "matrix_share", "What large matmuls sustain within the power limit.");
    const Term attentionRate =
        steps.sustained("speed.attention", "attention rate", work.attention.rate, model.precision(), "attention_share",
                        "Attention runs in 16 bits or more, and skips the masked half.");
    const Term moved =
        named("activations moved", work.activationTraffic, "GB", Origin::Calibration, "layer_traffic") +
        named("weights moved", work.weightTraffic, "GB") +
        named("optimizer update", model.updateTraffic(plan.split, plan.replication, schedule.sharding), "GB");
    return {steps.step("step.products", "matmuls", "ms",
                       termOf(work.products, tokens, layers, productRate) + named("output layer", work.head, "ms"),
                       "Three passes, or two with frozen weights, and more for recomputation. Padding, experts and "
                       "adapters slow them."),
            steps.step("step.attention", "attention", "ms", termOf(work.attention, tokens, attention, attentionRate),
                       "Three and a half passes; more for recomputation."),
            steps.step("step.traffic", "memory-bound work", "ms", steps.traffic(model.traffic({}), moved),
                       "Norms, activation functions, routing, reading weights and the optimizer's update.")};
}

} // namespace

void writeTrainingMemory(const TrainingModel& model, const TrainingPlan& plan, PartsWriter& steps)
{
    using enum MemoryPart;
    const TrainingMemory memory = model.memoryParts(plan.split, plan.replication, plan.schedule);
    const std::string layout = "One replica spans " + formatCount(plan.split.devices(), "device") + "; " +
                               std::string(labelOf(plan.schedule.sharding)) + " among its copies.";
    const std::string onHost =
        memory.onHost.base > 0 ? " The host holds " + formatMemory(memory.onHost) + " in all for this device." : "";
    steps.memoryNeeded(
        {steps.memory(Weights, "weights",
                      sumOfParts({termOf(memory.weights, "weights on a device", Origin::Input, "model"),
                                  termOf(memory.adapters, "adapter weights")}),
                      layout + " Layers gathered for use are included."),
         steps.memory(Gradients, "gradients", termOf(memory.gradients, "gradients on a device"), layout),
         steps.memory(
             Optimizer, "optimizer", termOf(memory.optimizer, "optimizer states"),
             memory.optimizer.count == 0 ? "It is in the host's memory."
             : model.stack().unsloth
                 ? "Adam's two moments in 8 bits each, and a 32-bit copy of trained weights that are held in 16."
                 : "Adam's two moments, and a 32-bit copy of weights that are held in 16 bits."),
         steps.memory(Activations, "activations", termOf(memory.activations, "tokens of a micro-batch"),
                      "With " + std::string(labelOf(plan.schedule.recompute)) +
                          (model.stack().unsloth ? "; the loss is computed in chunks, so the logits are never all held."
                                                 : "; the logits and every micro-batch in flight are included.") +
                          onHost),
         steps.memory(
             Reserve, "runtime reserve",
             sumOfParts({named("runtime and buffers", memory.runtime, "GB", Origin::Assumption),
                         named("workspace", memory.workspace, "GB", Origin::Calibration, "workspace"),
                         named("headroom on state", memory.stateHeadroom, "GB", Origin::Calibration, "state_headroom"),
                         named("headroom on activations", memory.activationHeadroom, "GB", Origin::Calibration,
                               "allocator_headroom")}),
             "The allocator holds more than the live tensors. State is the weights, gradients and optimizer.")});
}

Term writeTrainingStep(const TrainingModel& model, const TrainingPlan& plan, PartsWriter& steps)
{
    const StepTime time = model.stepTime(plan.split, plan.replication, plan.schedule);
    const Term interleaving =
        named("interleaving", model.virtualStages(plan.split, plan.schedule.microBatches), "", Origin::Assumption);
    std::vector<Term> parts = writeTrainingWork(model, plan, steps);
    parts.insert(
        parts.end(),
        {named("launching kernels", time.launch, "ms", Origin::Calibration, "launch_time"),
         steps.step("step.communication", "communication", "ms",
                    named("within a replica", time.modelExchange, "ms") +
                        named("between replicas", time.dataExchange, "ms"),
                    "Latency plus bytes over the bandwidth of the link or network, less what overlaps with compute."),
         steps.step("step.bubble", "pipeline bubble", "ms",
                    pipelineBubble(named("stages", plan.split.pipeline), interleaving,
                                   named("micro-batch time", time.microBatch, "ms"))),
         named("waiting for the host", time.offload, "ms", Origin::Assumption),
         named("waiting for the slowest device", time.waiting, "ms", Origin::Calibration, "stragglers")});
    return steps.step("step.time", "step time", "ms", sumOfParts(parts));
}

void traceLlmTraining(const Job& job, const Machine& machine, const Estimate& estimate, Trace& trace)
{
    const TrainingModel model =
        todaysTrainingModel(job, machine, estimate.layout.precision, stackOf(job, estimate.layout));
    const TrainingPlan plan = TrainingSearch(model, choicesOf(job), 1).planOf(estimate.layout, estimate.devices);
    PartsWriter steps(machine, trace);
    writeTrainingMemory(model, plan, steps);
    const Term tokens = writeTrainingBatch(job, plan, steps);
    const Term rate =
        steps.step("benchmark_rate", "benchmark rate", "tokens/s", tokens / writeTrainingStep(model, plan, steps));
    steps.utilization(rate, named("useful work per token", model.usefulFlops(), "GFLOP"),
                      named("devices", estimate.devices), model.precision());
    traceWholeRun(job, rate, steps);
}

} // namespace ridgepoint
