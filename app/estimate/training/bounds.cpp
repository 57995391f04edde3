#include "estimate/training/bounds.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double boundSlack = 1 + 1e-6; // Against rounding.
/// Interleaving keeps at most so many micro-batches in flight for each stage.
constexpr double mostInFlightForEachStage = 1.5;
constexpr Duration neverFits{1e30};

} // namespace

SplitFloor::SplitFloor(const TrainingModel& model, const ModelSplit& split, const TimesByRecompute& ofOneStage,
                       double least, double most)
    : eachMicroBatch(model.leastTimeOfMicroBatch(split)),
      eachHandOver(split.pipeline > 1 ? model.handOver(split, split.tokensPerSequence) - model.handOver(split, 0)
                                      : Duration{}),
      memoryOfSequence(model.memoryOfSequence(split, HUGE_VAL)), state(model.stateFloor(split)), leastMicroBatch(least),
      mostMicroBatch(most), chunks(model.virtualStages(split, HUGE_VAL))
{
    const double stageShare = split.stageLayers / model.job().model.layers;
    for (size_t level = 0; level < eachSequence.size(); ++level)
        eachSequence[level] = stageShare * ofOneStage[level];
}

PipelineBound SplitFloor::pipelineBound(const TrainingModel& model, const ModelSplit& split, int mostDevices) const
{
    const double sharers = std::max(mostDevices, split.pipeline * split.expert);
    const Bytes weights = split.pipeline > 1 ? state.whole : state.wholeShared / sharers;
    const Bytes room = model.usableMemory() - state.runtime - weights - state.optimizer / sharers;
    const auto mostWithin = [&](Bytes space, double largest) {
        Duration least = neverFits;
        for (size_t level = 0; level < eachSequence.size() && eachSequence[level] < least; ++level) {
            if (space >= leastMicroBatch * memoryOfSequence[level])
                least = std::min(least, eachSequence[level] +
                                            eachMicroBatch / std::min(space / memoryOfSequence[level], largest));
        }
        return least < neverFits ? boundSlack / (split.devices() * (least + eachHandOver) / units::second) : 0;
    };
    const double most = mostWithin(room, mostMicroBatch);
    if (split.pipeline == 1)
        return {most};
    const double full = std::ceil(mostInFlightForEachStage * split.pipeline);
    return {most, mostWithin(full * room, leastMicroBatch), full, pipelineBubble(split.pipeline, chunks, 1.0)};
}

ClusterBound::ClusterBound(const TrainingModel& model, int devices, bool choosesSharding)
    : m_model(model), m_devices(devices), m_linked(linkedDevices(model.machine(), devices)),
      m_choosesSharding(choosesSharding), m_shardsWidely(m_linked == devices || !model.mayShardLocally(m_linked)),
      m_waiting(1 + model.waitingShare(devices))
{
}

Duration ClusterBound::gatheringOfByte(int pipeline, int stride)
{
    const auto logarithm = [](int degree) {
        return static_cast<size_t>(std::countr_zero(static_cast<unsigned>(degree)));
    };
    Group& known = m_groups[(8 * logarithm(pipeline) + logarithm(stride)) % m_groups.size()];
    if (known.pipeline != pipeline || known.stride != stride) {
        const DeviceGroup group(m_model.machine(), std::max(1, m_devices / pipeline / stride), stride, m_linked);
        known = {pipeline, stride,
                 (group.allGather(units::gigabyte) - group.allGather({})) * (units::byte / units::gigabyte)};
    }
    return known.eachByte;
}

Duration ClusterBound::gathering(const ModelSplit& split)
{
    return split.denseWeights * gatheringOfByte(split.pipeline, split.tensor) +
           split.expertWeights * gatheringOfByte(split.pipeline, std::max(split.tensor, split.expert));
}

double ClusterBound::mostSequencesPerSecond(const ModelSplit& split, const SplitFloor& floor, double microBatches,
                                            double largestMicroBatch, double enough)
{
    const double sharers = std::max(m_devices, split.pipeline * split.expert);
    const Bytes free = m_model.usableMemory() - floor.state.runtime - floor.state.optimizer / sharers;
    const double emptiness =
        split.pipeline > 1 ? std::max(1.0, mostInFlightForEachStage * split.pipeline / microBatches) : 1;
    // Each micro-batch waits for an exchange, as far as its work does not hide it.
    const auto leastTime = [&](Bytes room, Duration exchange) {
        Duration least = neverFits;
        for (size_t level = 0; level < floor.eachSequence.size() && floor.eachSequence[level] < least; ++level) {
            if (room * emptiness < floor.leastMicroBatch * floor.memoryOfSequence[level])
                continue;
            double microBatch = std::min(room * emptiness / floor.memoryOfSequence[level], largestMicroBatch);
            if (floor.mostMicroBatch > floor.leastMicroBatch) // One that is chosen is a power of two.
                microBatch = std::bit_floor(static_cast<unsigned>(boundSlack * microBatch));
            const Duration work = microBatch * floor.eachSequence[level] + floor.eachMicroBatch;
            least = std::min(least, (work + exposedBeside(exchange, work)) / microBatch);
        }
        return least;
    };
    const double fullSpeed = boundSlack / (split.devices() * m_waiting);
    const double bytes = m_model.bytesPerWeight() / units::byte;

    Duration least = leastTime(free - floor.state.whole, {});
    if (least < neverFits) {
        const int chunks = microBatches < split.pipeline ? 1 : floor.chunks;
        const Duration each = least + chunks * floor.eachHandOver;
        least = each * (1 + pipelineBubble(split.pipeline, chunks, 1 / microBatches));
        if (!m_model.isAdapting() &&
            fullSpeed > enough * (least / units::second)) // Gradients leave and weights arrive.
            least += exposedBeside(2 * bytes * gathering(split), largestMicroBatch * each) /
                     (microBatches * floor.leastMicroBatch);
    }
    if (split.pipeline == 1) {
        const double passes = !m_choosesSharding || !m_shardsWidely ? 0 : m_model.isAdapting() ? 2 : 3;
        const Bytes sharded = floor.state.wholeShared / sharers + (m_choosesSharding ? floor.state.gathered : Bytes{});
        least =
            std::min(least, leastTime(free - std::min(sharded, floor.state.whole), passes * bytes * gathering(split)));
    }
    return least < neverFits ? fullSpeed / (least / units::second) : 0;
}

} // namespace ridgepoint
