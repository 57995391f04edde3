#include "estimate/rl/trace.h"

#include "core/numbers.h"
#include "estimate/rl/model.h"
#include "estimate/training/trace.h"
#include "estimate/training/whole_run.h"

namespace ridgepoint {
namespace {

class RlWriter {
public:
    RlWriter(const RlModel& model, const RlConstants& constants, const RlPlan& plan, PartsWriter& steps)
        : m_model(model), m_job(model.job()), m_constants(constants), m_plan(plan), m_steps(steps)
    {
    }

    Term benchmarkRate()
    {
        const Term tokens = m_steps.step(
            "rl.tokens", "tokens in an RL step", "tokens",
            tokensInRlStep(named("prompts", m_job.promptsPerStep, "", Origin::Input, "prompts_per_step"),
                           named("samples", m_job.samplesPerPrompt, "", Origin::Input, "samples_per_prompt"),
                           named("prompt length", m_job.inputTokens, "tokens", Origin::Input, "input_tokens"),
                           meanReply()));
        const Term batches = writeBatches();
        const Term tail = writeTail();
        const Term training = writeTraining(tokens);
        const Term sync =
            m_steps.step("rl.sync", "weight sync", "s",
                         named("waking the engine", m_constants.syncSeconds, "s", Origin::Calibration, "sync_time") +
                             named("trained weights", m_model.syncedWeights(), "GB", Origin::Input, "model") /
                                 named("sync rate", m_model.syncRate(m_plan.devices, m_constants), "GB/s",
                                       Origin::Calibration, "sync_rate"),
                         "The engine gets the new weights after each step.");
        const Term overhead =
            named("rewards and moving data", m_constants.stepSeconds, "s", Origin::Calibration, "step_overhead");
        const bool separate = m_plan.rolloutDevices > 0;
        const Term phases =
            separate ? overlappedPhases(batches, tail, training,
                                        named("steps in flight", m_model.stepsInFlight(), "", Origin::Assumption))
                     : batches + tail + training;
        const Term time =
            m_steps.step("rl.step", "RL step time", "s", phases + sync + overhead,
                         std::string(separate ? "Rollouts run one step ahead of the trainer, on dedicated devices."
                                              : "Rollouts and training take turns on the same devices.") +
                             " Tools, sandboxes and reward models are not included.");
        return m_steps.step("benchmark_rate", "benchmark rate", "tokens/s", tokens / time);
    }

private:
    Term meanReply() const
    {
        return named("response length", m_job.outputTokens, "tokens", Origin::Input, "output_tokens");
    }
    Term rolloutSlowdown() const
    {
        return named("slowdown in an RL framework", m_constants.rolloutSlowdown, "", Origin::Calibration,
                     "rollout_slowdown");
    }

    Term writeDecodeStep(const std::string& id, std::string name, const InferenceStep& step)
    {
        return m_steps.step(
            id, std::move(name), "ms",
            sumOfParts({named("matmuls", step.products, "ms"), named("reading the cache", step.cache, "ms"),
                        named("elementwise work", step.traffic, "ms"), named("communication", step.exchange, "ms"),
                        named("fixed costs", step.overhead, "ms")}),
            "From the serving model, with the engine's default settings and a 16-bit cache.");
    }

    Term writeBatches()
    {
        const Rollout& rollout = m_plan.rollout;
        const SteadyBatch& batch = rollout.batch;
        const InferenceModel& generator = m_model.generator();
        const MemoryUse memory = generator.memory(generator.split(rollout.layout), batch.batch);
        m_steps.step("rl.rollout_memory", "memory while generating", "GB",
                     sumOfParts({named("engine's weights", memory[MemoryPart::Weights], "GB"),
                                 named("KV cache", memory[MemoryPart::KvCache], "GB"),
                                 named("activations and reserve",
                                       memory[MemoryPart::Activations] + memory[MemoryPart::Reserve], "GB")}),
                     m_plan.rolloutDevices > 0 ? "On each rollout device."
                                               : "The trainer's state waits in the host's memory meanwhile.");
        const Term batchTime =
            m_steps.step("rl.batch_time", "batch time", "s",
                         named("decode steps", batch.steps) *
                                 writeDecodeStep("rl.decode_step", "decode step of a batch", batch.decodeStep) +
                             named("added by prompts", batch.timeOnPrompts(), "s"));
        const double generated = m_model.generatedForEach(m_constants);
        return m_steps.step("rl.batches", "generating in batches", "s",
                            timeInBatches(named("responses per replica", rollout.replies),
                                          generated == 1 ? Term(1)
                                                         : named("generated per response kept", generated, "",
                                                                 Origin::Calibration, "filtered_generation"),
                                          named("concurrent responses", batch.batch), batchTime, rolloutSlowdown()),
                            "One replica spans " + formatCount(rollout.layout.devices(), "device") +
                                ". The samples of a prompt share its cache.");
    }

    Term writeTail()
    {
        const InferenceModel& generator = m_model.generator();
        const Term lone = writeDecodeStep("rl.lone_step", "decode step of one response",
                                          generator.step(generator.split(m_plan.rollout.layout), 1, 0));
        return m_steps.step("rl.tail", "waiting for the longest response", "s",
                            timeInTail(named("longest response", m_model.longestReply(), "tokens"), meanReply(), lone,
                                       rolloutSlowdown()),
                            "A step waits for its last response, and more devices do not shorten that. Lengths are "
                            "assumed to be log-normal, and a sequence is cut off at " +
                                formatCount(longestRlSequence(m_job), "token") +
                                "; set the longest request to change this.");
    }

    Term writeTraining(const Term& tokens)
    {
        const TrainingPlan& trainer = m_plan.trainer;
        const Term inUpdate = m_steps.step(
            "step.tokens", "tokens in an update", "tokens",
            tokensInStep(named("replicas", trainer.replication.replicas),
                         named("micro-batches", trainer.schedule.microBatches),
                         named("micro-batch", trainer.schedule.microBatch, "sequences"),
                         named("packed sequence", m_model.trainer().job().sequenceLength, "tokens")),
            m_job.globalBatchTokens ? "The nearest to your global batch that divides among the replicas."
                                    : "Assumed to be about 512 responses. Set the global batch to change this.");
        const Term update = writeTrainingStep(m_model.trainer(), trainer, m_steps);
        const Term once = m_steps.step("rl.update", "training on all responses", "s",
                                       tokens / inUpdate * update *
                                           named("slowdown from uneven responses", m_model.updateSlowdown(m_constants),
                                                 "", Origin::Calibration, "update_slowdown"));
        return m_steps.step("rl.training", "scoring and training", "s",
                            once * (named("models trained", m_model.modelsTrained()) +
                                    named("scoring passes", m_model.scoringPasses()) *
                                        named("forward share of an update", m_model.forwardShare(trainer))),
                            "Responses are scored by the policy that wrote them, by a reference model except in DAPO, "
                            "and by PPO's critic.");
    }

    const RlModel& m_model;
    const Job& m_job;
    const RlConstants& m_constants;
    const RlPlan& m_plan;
    PartsWriter& m_steps;
};

} // namespace

void traceRl(const Job& job, const Machine& machine, const Estimate& estimate, Trace& trace)
{
    const Layout& layout = estimate.layout;
    const RlModel model(job, machine, layout.precision, {.trainer = stackOf(job, layout)});
    const RlConstants constants = rlConstants(rlCalibration(), *machine.accelerator);
    const int generating = layout.rolloutDevices > 0 ? layout.rolloutDevices : estimate.devices;
    const RlPlan plan{estimate.devices, layout.rolloutDevices,
                      model.rollout(model.replica(layout.rollout), generating, constants),
                      TrainingSearch(model.trainer(), choicesOf(model.trainer().job()), 1)
                          .planOf(layout, estimate.devices - layout.rolloutDevices)};
    PartsWriter steps(machine, trace);
    writeTrainingMemory(model.trainer(), plan.trainer, steps);
    const Term rate = RlWriter(model, constants, plan, steps).benchmarkRate();
    steps.utilization(rate, named("useful work per token", model.usefulFlops(), "GFLOP"),
                      named("devices", estimate.devices), layout.precision);
    traceWholeRun(job, rate, steps);
}

} // namespace ridgepoint
