#pragma once

#include "estimate/hardware/collectives.h"
#include "estimate/hardware/device_rates.h"
#include "estimate/parts.h"
#include "estimate/training/constants.h"

#include <algorithm>

namespace ridgepoint {

/// How the training software works. A comparison assumes these defaults; a published run has its own.
struct TrainingStack {
    int year = newestSoftwareYear;
    double unfused = 0.25;      ///< From 0, hand-fused or compiled throughout, to 1, one operation at a time.
    double optimizerBytes = 12; ///< For each trained weight: a 32-bit copy and Adam's two moments.
    bool shardsLocally = true;  ///< Keeps sharded weights within one link domain where they fit there.
    std::optional<int> virtualStages;
    /// The busiest device's tokens over the mean, where experts are dealt out. An assumption: benchmarks force it to 1.
    double expertImbalance = 1.15;
    std::optional<double> documentLength; ///< Where a packed sequence holds several that do not attend to each other.
    Offload offload = Offload::None;
    /// Each device holds the whole model, recomputes every layer, takes the loss in chunks and keeps 8-bit moments.
    bool unsloth = false;
};

/// What the job asks for by its software and its offload.
TrainingStack stackOf(const Job& job);
TrainingStack withUnsloth(TrainingStack stack);
/// What an estimate of the job was made with.
TrainingStack stackOf(const Job& job, const Layout& layout);
/// False where the device's memory is the host's.
bool hasSeparateHost(const Accelerator& chip);

/// A model divided among the devices of one replica. Nothing here depends on the batch or the number of replicas.
struct ModelSplit {
    int tensor = 1, pipeline = 1, context = 1, expert = 1;
    double tokensPerSequence = 0; ///< That one device sees.
    double headInLayers = 0;      ///< The time of the output layer over that of another.
    double expertCopies = 0;      ///< The devices that a token is sent to.
    double stageLayers = 0;       ///< On the slowest stage.
    double denseWeights = 0, expertWeights = 0, adapterWeights = 0; ///< On one device, before sharding.
    /// One forward pass of one token through the slowest stage, on one device, which does its share of the token.
    Arithmetic products, attention;
    Bytes traffic;
    Duration head;
    DeviceGroup tensorGroup, contextGroup, expertGroup, pipelineGroup;

    int devices() const { return tensor * pipeline * context; }
};

/// Copies of a split that train on different data.
struct Replication {
    int devices = 1;
    int replicas = 1;
    /// The devices that hold the same dense weights, and the same experts.
    DeviceGroup dense, experts;
    /// Those of them among which the weights are fully sharded, and the copies of each such shard.
    DeviceGroup denseShards, expertShards, shardCopies;
};

/// What is left to choose once the devices are divided.
struct Schedule {
    Sharding sharding = Sharding::None;
    Recompute recompute = Recompute::None;
    double microBatch = 1;
    double microBatches = 1; ///< On each replica between two updates of the weights.
};

/// One update of the weights, on the slowest device. The parts add up.
struct StepTime {
    Duration products, attention, traffic, launch, modelExchange, bubble, dataExchange, optimizer, offload, waiting;
    Duration microBatch; ///< Not a part: one micro-batch through one stage.

    Duration total() const
    {
        return products + attention + traffic + launch + modelExchange + bubble + dataExchange + optimizer + offload +
               waiting;
    }
};

auto pipelineBubble(auto stages, auto interleaving, auto microBatchTime)
{
    return (stages - 1.0) / interleaving * microBatchTime;
}

auto tokensInStep(auto replicas, auto microBatches, auto microBatch, auto sequenceLength)
{
    return replicas * microBatches * microBatch * sequenceLength;
}

/// What one device does in the micro-batches of a step, or for one token.
struct StepWork {
    Arithmetic products, attention;
    Duration head;
    Bytes activationTraffic, weightTraffic;
    double exchangePasses = 0;
};

/// The part of an exchange that work running beside it does not hide.
inline Duration exposedBeside(Duration exchange, Duration work)
{
    // Not fitted: published layouts hide their communication well, and a fit would let every layout do so.
    constexpr double neverHidden = 0.1;
    constexpr double hidingShareOfWork = 0.8;
    return std::max(neverHidden * exchange, exchange - hidingShareOfWork * work);
}

/// The least time of one sequence, by how much is recomputed.
using TimesByRecompute = std::array<Duration, enumNames<Recompute>.size()>;
using SizesByRecompute = std::array<Bytes, enumNames<Recompute>.size()>;

/// The least that one device holds beside the activations, headroom included.
struct StateFloor {
    Bytes runtime;
    Bytes whole;                  ///< Weights and gradients, unsharded.
    Bytes gathered;               ///< Of those, the layers in use where they are fully sharded.
    Bytes wholeShared, optimizer; ///< To be divided by the devices of the cluster.
};

/// On the fullest device.
struct TrainingMemory {
    Held weights, adapters, gradients, optimizer;
    Held activations; ///< Of tokens.
    Bytes runtime, workspace, stateHeadroom, activationHeadroom;
    Bytes onHost; ///< Not on the device.

    MemoryUse use(Bytes usable) const;
};

/// Memory and time of training one language model on one type of machine. Job and machine must outlive it.
class TrainingModel {
public:
    TrainingModel(const Job& job, const Machine& machine, Precision precision, const TrainingConstants& constants,
                  const TrainingStack& stack = {});

    const Job& job() const { return m_job; }
    const Machine& machine() const { return m_machine; }
    Precision precision() const { return m_precision; }
    const TrainingConstants& constants() const { return m_constants; }
    bool isAdapting() const { return m_job.method != Method::Full; }
    const TrainingStack& stack() const { return m_stack; }
    /// One forward pass of one token.
    Flops layerFlops() const { return 2 * m_bodyWeights * units::flop; }
    Flops headFlops() const { return 2 * m_headWeights * units::flop; }
    Flops forwardProductFlops() const { return layerFlops() + headFlops(); }
    Flops forwardAttentionFlops() const { return m_attentionFlops; }
    /// For each token, without recomputation or padding.
    Flops usefulFlops() const;
    double trainedWeights() const { return isAdapting() ? m_adapterWeights : m_job.model.parameters; }
    Bytes bytesPerWeight() const { return m_bytesPerWeight; }
    /// Weights, gradients and optimizer of the whole model, held once, less what is offloaded.
    Bytes stateBytes() const;
    Bytes usableMemory() const { return m_usableMemory; }

    ModelSplit split(int tensor, int pipeline, int context, int expert) const;
    /// Makes a split of one stage a pipeline.
    void dealOut(ModelSplit& split, int pipeline) const;
    /// Whether fully sharded weights may be kept within the devices that the link joins.
    bool mayShardLocally(int linked) const;
    Replication replicate(const ModelSplit& split, int devices) const;
    int virtualStages(const ModelSplit& split, double microBatches) const;

    TrainingMemory memoryParts(const ModelSplit& split, const Replication& replication, const Schedule& schedule) const;
    MemoryUse memory(const ModelSplit& split, const Replication& replication, const Schedule& schedule) const;
    /// All but the activations and their headroom.
    TrainingMemory stateMemory(const ModelSplit& split, const Replication& replication, Sharding sharding) const;
    StateFloor stateFloor(const ModelSplit& split) const;
    /// The activations of one sequence, with their headroom.
    SizesByRecompute memoryOfSequence(const ModelSplit& split, double microBatches) const;
    StepWork work(const ModelSplit& split, Recompute recompute, double tokens, double microBatches) const;
    Bytes updateTraffic(const ModelSplit& split, const Replication& replication, Sharding sharding) const;
    Traffic traffic(Bytes bytes) const;
    StepTime stepTime(const ModelSplit& split, const Replication& replication, const Schedule& schedule) const;
    /// All devices together.
    double tokensPerSecond(const ModelSplit& split, const Replication& replication, const Schedule& schedule) const;
    /// Without latencies, fixed costs and exchanges between stages or replicas.
    TimesByRecompute leastTimeOfSequence(const ModelSplit& split) const;
    /// What a micro-batch of any size takes besides.
    Duration leastTimeOfMicroBatch(const ModelSplit& split) const;
    /// Between stages, for each chunk of an interleaved one.
    Duration handOver(const ModelSplit& split, double tokens) const;
    /// The share of a step that is added by waiting for the slowest device.
    double waitingShare(int devices) const;

private:
    double productPasses() const { return isAdapting() ? 2 : 3; }
    double generality() const { return generalityOf(m_stack.unfused); }
    double eagerness() const { return std::max(0.0, 2 * m_stack.unfused - 1); }
    bool offloadsOptimizer() const { return m_stack.offload == Offload::Optimizer && !isAdapting(); }
    Bytes optimizerBytes() const;
    double updatedWeights(const ModelSplit& split, const Replication& replication, Sharding sharding) const;
    double launches(const ModelSplit& split, Sharding sharding) const;
    Duration offloadTime(const ModelSplit& split, const Replication& replication, const Schedule& schedule,
                         Duration microBatchTime) const;
    double shareRedone(Recompute recompute) const;
    void countWork();
    void setRates();
    SizesByRecompute activationsPerToken(const ModelSplit& split, double microBatches) const;
    Bytes weightTraffic(const ModelSplit& split, double redone) const;
    Duration modelExchange(const ModelSplit& split, double tokens, double passes, Duration attention) const;
    Duration dataExchange(const ModelSplit& split, const Replication& replication, const Schedule& schedule,
                          Duration microBatchTime) const;

    const Job& m_job;
    const Machine& m_machine;
    Precision m_precision;
    TrainingConstants m_constants;
    TrainingStack m_stack;

    double m_bodyWeights = 0; ///< That one token is multiplied by, outside the embedding tables.
    double m_routedWeights = 0;
    double m_headWeights = 0;
    double m_adapterWeights = 0;
    double m_layerValues = 0; ///< Activations of one token in an average layer.
    Flops m_attentionFlops;
    Bytes m_valueBytes, m_bytesPerWeight, m_keptPerLayer, m_logitBytes, m_usableMemory;
    FlopRate m_productRate, m_headRate, m_attentionRate;
    Bandwidth m_bandwidth;
    double m_maskedAttention = 1; ///< Scores computed over scores needed.
    double m_trafficFactor = 1;
    double m_routingFactor = 1;
    double m_castMoves = 0;
    double m_fullRedo = 1;    ///< Share of the forward products that full recomputation repeats.
    double m_expertLoops = 0; ///< 1 for code that runs its experts one after another.
    Duration m_launchPerLayer;
};

} // namespace ridgepoint
