#include "estimate/training/model.h"

#include <algorithm>

namespace ridgepoint {
namespace {

constexpr Bytes trainingRuntime = 1 * units::gibibyte;
constexpr Bytes trainingCollectiveBuffers = 1.5 * units::gibibyte;
constexpr double gatheredLayers = 2; // The one at work and the one being fetched.
constexpr double adamMomentBytes = 8;
constexpr double eightBitMomentBytes = 2;
constexpr Bytes gradientOnHost = 4 * units::byte;
constexpr double adapterStateBytes = 4; // Adapters and their gradients are kept in 32 bits.

} // namespace

MemoryUse TrainingMemory::use(Bytes usable) const
{
    MemoryUse memory{.usable = usable};
    memory[MemoryPart::Weights] = weights.total() + adapters.total();
    memory[MemoryPart::Gradients] = gradients.total();
    memory[MemoryPart::Optimizer] = optimizer.total();
    memory[MemoryPart::Activations] = activations.total();
    memory[MemoryPart::Reserve] = runtime + workspace + stateHeadroom + activationHeadroom;
    return memory;
}

Bytes TrainingModel::optimizerBytes() const
{
    // Weights that are already in 32 bits need no second copy.
    const bool wide = isAdapting() || m_valueBytes > 2 * units::byte;
    const double usual = wide ? adamMomentBytes : m_stack.optimizerBytes;
    return (m_stack.unsloth ? usual - adamMomentBytes + eightBitMomentBytes : usual) * units::byte;
}

Bytes TrainingModel::stateBytes() const
{
    const Bytes beside = isAdapting() ? 2 * adapterStateBytes * units::byte : m_valueBytes;
    const Bytes perTrained = offloadsOptimizer() ? Bytes{} : beside + optimizerBytes();
    return m_job.model.parameters * m_bytesPerWeight + trainedWeights() * perTrained;
}

double TrainingModel::updatedWeights(const ModelSplit& split, const Replication& replication, Sharding sharding) const
{
    const double dense = isAdapting() ? split.adapterWeights : split.denseWeights;
    const double experts = isAdapting() ? 0 : split.expertWeights;
    if (sharding == Sharding::None)
        return dense + experts;
    if (sharding == Sharding::Full && split.pipeline == 1)
        return dense / replication.denseShards.size() + experts / replication.expertShards.size();
    return dense / replication.dense.size() + experts / replication.experts.size();
}

TrainingMemory TrainingModel::stateMemory(const ModelSplit& split, const Replication& replication,
                                          Sharding sharding) const
{
    // A pipeline reuses its weights for many micro-batches, so it keeps them and their gradients whole.
    if (split.pipeline > 1)
        sharding = std::min(sharding, Sharding::Optimizer);
    const bool fully = sharding == Sharding::Full;
    const double denseShards = (fully ? replication.denseShards : replication.dense).size();
    const double expertShards = (fully ? replication.expertShards : replication.experts).size();
    const double whole = split.denseWeights + split.expertWeights;
    const double shard = split.denseWeights / denseShards + split.expertWeights / expertShards;
    const double gathered = fully ? std::min(whole - shard, gatheredLayers * whole / m_job.model.layers) : 0;
    const double trained = isAdapting() ? split.adapterWeights : whole;
    const double trainedShard = isAdapting() ? split.adapterWeights / denseShards : shard;
    const auto heldFrom = [&](Sharding level) { return sharding >= level ? trainedShard : trained; };

    TrainingMemory memory{.weights = {(fully ? shard : whole) + gathered, m_bytesPerWeight}};
    if (isAdapting()) {
        memory.adapters = {heldFrom(Sharding::Full), adapterStateBytes * units::byte};
        memory.gradients = {heldFrom(Sharding::Gradients), adapterStateBytes * units::byte};
    } else {
        memory.gradients = {heldFrom(Sharding::Gradients) + gathered, m_valueBytes};
    }
    memory.optimizer = {heldFrom(Sharding::Optimizer), optimizerBytes()};
    if (offloadsOptimizer()) {
        memory.onHost = memory.optimizer.count * (memory.optimizer.each + gradientOnHost);
        memory.optimizer.count = 0;
        if (split.pipeline == 1) // Each layer's gradients leave as soon as they are known.
            memory.gradients.count = std::min(memory.gradients.count, gatheredLayers * whole / m_job.model.layers);
    }
    memory.stateHeadroom = m_constants.stateHeadroom * (memory.weights.total() + memory.adapters.total() +
                                                        memory.gradients.total() + memory.optimizer.total());
    memory.runtime = trainingRuntime + (replication.devices > 1 ? trainingCollectiveBuffers : Bytes{});
    memory.workspace = m_stack.unfused * m_constants.workspaceGibibytes * units::gibibyte;
    if (m_stack.unsloth && m_job.method == Method::Qlora) // One matrix at a time is unpacked.
        memory.workspace += 1.0 * m_job.model.hidden * std::max(m_job.model.ffn, m_job.model.expertFfn) * m_valueBytes;
    return memory;
}

SizesByRecompute TrainingModel::activationsPerToken(const ModelSplit& split, double microBatches) const
{
    const ModelShape& shape = m_job.model;
    // The first stage holds a micro-batch for each stage, and more when stages are interleaved.
    const int chunks = virtualStages(split, microBatches);
    const double inFlight = std::min(microBatches, split.pipeline + (chunks > 1 ? (split.pipeline - 1.0) / chunks : 0));
    const double layers = 1.0 * shape.layers / split.pipeline;
    const double ownShare = 1.0 / split.tensor;
    const Bytes logits = m_stack.unsloth ? Bytes{} : shape.vocabulary * m_logitBytes;
    // The last stage holds one micro-batch and the logits.
    const auto withLayers = [&](Bytes ofFirstStage, Bytes ofLastStage) {
        return (std::max(ofFirstStage, ofLastStage + logits) + m_keptPerLayer) * ownShare;
    };
    const auto keeping = [&](Bytes each) { return withLayers(inFlight * layers * each, layers * each); };
    // Offloading moves what full recomputation keeps. Any more would be too much for the link to the host.
    const Bytes layerInput = shape.hidden * m_valueBytes;
    const Bytes inTransit = gatheredLayers * layerInput;
    return {keeping(m_keptPerLayer), keeping(m_constants.selectiveKept * m_keptPerLayer),
            m_stack.offload == Offload::None ? keeping(layerInput) : withLayers(inTransit, inTransit)};
}

TrainingMemory TrainingModel::memoryParts(const ModelSplit& split, const Replication& replication,
                                          const Schedule& schedule) const
{
    TrainingMemory memory = stateMemory(split, replication, schedule.sharding);
    memory.activations = {schedule.microBatch * split.tokensPerSequence,
                          activationsPerToken(split, schedule.microBatches)[static_cast<size_t>(schedule.recompute)]};
    memory.activationHeadroom = m_constants.allocatorHeadroom * memory.activations.total();
    if (m_stack.offload != Offload::None && schedule.recompute == Recompute::Full)
        memory.onHost +=
            memory.activations.count * m_job.model.layers * m_job.model.hidden / split.tensor * m_valueBytes;
    return memory;
}

MemoryUse TrainingModel::memory(const ModelSplit& split, const Replication& replication, const Schedule& schedule) const
{
    return memoryParts(split, replication, schedule).use(m_usableMemory);
}

SizesByRecompute TrainingModel::memoryOfSequence(const ModelSplit& split, double microBatches) const
{
    SizesByRecompute sizes = activationsPerToken(split, microBatches);
    for (Bytes& size : sizes)
        size *= (1 + m_constants.allocatorHeadroom) * split.tokensPerSequence;
    return sizes;
}

StateFloor TrainingModel::stateFloor(const ModelSplit& split) const
{
    const double shared = split.pipeline * (split.denseWeights * split.tensor +
                                            split.expertWeights * std::max(split.tensor, split.expert));
    const bool holdsAll = !isAdapting() && !offloadsOptimizer();
    const double headroom = 1 + m_constants.stateHeadroom;
    const Bytes each = headroom * (holdsAll ? m_bytesPerWeight + m_valueBytes : m_bytesPerWeight);
    const Bytes whole = (split.denseWeights + split.expertWeights) * each;
    return {.runtime = trainingRuntime + (split.devices() > 1 ? trainingCollectiveBuffers : Bytes{}),
            .whole = whole,
            .gathered = gatheredLayers * whole / m_job.model.layers,
            .wholeShared = shared * each,
            .optimizer = holdsAll ? shared * headroom * optimizerBytes() : Bytes{}};
}

} // namespace ridgepoint
