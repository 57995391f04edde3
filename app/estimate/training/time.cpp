#include "estimate/training/model.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double attentionPasses = 3.5; // The backward pass works the scores out again.
constexpr double trafficPasses = 3;
constexpr Bytes gradientAccumulation = 6 * units::byte;
constexpr Bytes optimizerTraffic = 40 * units::byte;
constexpr Duration kernelGapsPerLayerPass = 40 * units::microsecond;
constexpr double launchOfLoopedExpert = 0.2; // An assumption: ten operations, where a layer has fifty.
constexpr double adapterLaunchFactor = 1.3;
constexpr double quantizedLaunchFactor = 2.2;
constexpr double pipelineSendExposed = 0.5;
// Assumptions about one device's share of its host: PCIe 4.0 x16 at most, and an eighth of a server's memory channels.
constexpr Bandwidth linkToHost{32e9};
constexpr double hostLinkPayloadShare = 0.65;
constexpr Bandwidth hostMemoryBandwidth{25e9};
constexpr Bytes hostUpdateTraffic = 30 * units::byte; // Reads a gradient, reads and writes the state, writes a weight.

double passesOverMemory(Recompute recompute)
{
    return trafficPasses + (recompute == Recompute::None ? 0 : 1);
}

} // namespace

double TrainingModel::shareRedone(Recompute recompute) const
{
    return recompute == Recompute::Full ? 1 : recompute == Recompute::Selective ? m_constants.selectiveRedo : 0;
}

Bytes TrainingModel::weightTraffic(const ModelSplit& split, double redone) const
{
    const Bytes unpacking =
        m_job.method == Method::Qlora ? m_constants.dequantizeTraffic * m_trafficFactor * units::byte : Bytes{};
    const Bytes perWeight =
        (2 + redone) * (m_valueBytes + unpacking) + (isAdapting() ? Bytes{} : gradientAccumulation * m_trafficFactor);
    // Reading weights overlaps with multiplying by them; about half of it shows.
    return (split.denseWeights + split.expertWeights) * (perWeight - (1 + redone / 2) * m_valueBytes);
}

Duration TrainingModel::handOver(const ModelSplit& split, double tokens) const
{
    return 2 * pipelineSendExposed *
           split.pipelineGroup.send(tokens * m_job.model.hidden / split.tensor * m_valueBytes);
}

Duration TrainingModel::modelExchange(const ModelSplit& split, double tokens, double passes, Duration attention) const
{
    const ModelShape& shape = m_job.model;
    const Bytes state = tokens * shape.hidden * m_valueBytes;
    Duration exposed = 2 * passes * split.stageLayers * std::lerp(m_constants.tensorExposed, 1.0, generality()) *
                       split.tensorGroup.allReduce(state);
    if (split.expert > 1) {
        const Duration dispatch = split.expertGroup.allToAll(state * split.expertCopies / split.tensor);
        const double expertLayers = split.stageLayers * shape.expertLayers / shape.layers;
        exposed += 2 * passes * expertLayers * m_constants.expertExposed * m_stack.expertImbalance * dispatch;
    }
    if (split.context > 1) { // Keys and values go round in each pass, and their gradients come back.
        const double width = 2.0 * shape.headDim * std::max(1.0, 1.0 * shape.kvHeads / split.tensor);
        const Duration round = split.contextGroup.allGather(tokens * split.context * width * m_valueBytes);
        exposed += exposedBeside((passes + 1) * split.stageLayers * round, attention);
    }
    return exposed;
}

Duration TrainingModel::dataExchange(const ModelSplit& split, const Replication& replication, const Schedule& schedule,
                                     Duration microBatchTime) const
{
    const auto gather = [&split](const DeviceGroup& dense, const DeviceGroup& experts, Bytes perWeight, double calls) {
        return calls * (dense.allGather(split.denseWeights / calls * perWeight) +
                        experts.allGather(split.expertWeights / calls * perWeight));
    };
    const Duration adapters =
        isAdapting() ? replication.dense.allReduce(split.adapterWeights * m_valueBytes) : Duration{};
    if (schedule.sharding == Sharding::Full && split.pipeline == 1) {
        // Each layer is gathered for the forward and the backward pass, and its gradients are scattered.
        const Duration once =
            gather(replication.denseShards, replication.expertShards, m_bytesPerWeight, m_job.model.layers);
        const double fetchedAhead = std::min(1.0, 2 * (1 - m_stack.unfused)); // Plain eager code waits for each layer.
        const Duration each = exposedBeside((isAdapting() ? 2 : 3) * once, fetchedAhead * microBatchTime);
        const double shard =
            split.denseWeights / replication.denseShards.size() + split.expertWeights / replication.expertShards.size();
        const Duration copies = isAdapting() ? adapters : replication.shardCopies.allReduce(shard * m_valueBytes);
        return schedule.microBatches * each + exposedBeside(copies, microBatchTime * (2.0 / 3));
    }
    if (isAdapting())
        return adapters;
    // Gradients leave during the last backward pass, and new weights arrive during the first forward pass.
    const Duration once = gather(replication.dense, replication.experts, m_valueBytes, 1);
    const bool scattersEachTime = schedule.sharding == Sharding::Gradients && split.pipeline == 1;
    return (scattersEachTime ? schedule.microBatches : 1) * exposedBeside(once, microBatchTime * (2.0 / 3)) +
           exposedBeside(once, microBatchTime / 3);
}

StepWork TrainingModel::work(const ModelSplit& split, Recompute recompute, double tokens, double microBatches) const
{
    const double redone = shareRedone(recompute);
    StepWork work{.products = split.products,
                  .attention = split.attention,
                  .head = tokens * productPasses() * split.head,
                  .activationTraffic = tokens * passesOverMemory(recompute) * split.traffic,
                  .weightTraffic = microBatches * weightTraffic(split, redone),
                  .exchangePasses = recompute == Recompute::Full ? 3.0 : 2.0};
    work.products.count = work.attention.count *= tokens;
    work.products.passes = productPasses() + redone * m_fullRedo;
    work.attention.passes = attentionPasses + redone;
    return work;
}

Bytes TrainingModel::updateTraffic(const ModelSplit& split, const Replication& replication, Sharding sharding) const
{
    return offloadsOptimizer() ? Bytes{}
                               : updatedWeights(split, replication, sharding) * m_trafficFactor * optimizerTraffic;
}

/// The host's work to issue one layer, over that for a plain one.
double TrainingModel::launches(const ModelSplit& split, Sharding sharding) const
{
    double factor = m_job.method == Method::Qlora ? quantizedLaunchFactor : isAdapting() ? adapterLaunchFactor : 1;
    if (split.expertWeights > 0) {
        factor *= m_constants.expertLaunch * m_routingFactor +
                  m_expertLoops * launchOfLoopedExpert * m_job.model.experts / split.expert;
    }
    return factor * (sharding == Sharding::Full ? 1 + (m_constants.shardingLaunch - 1) * eagerness() : 1);
}

Duration TrainingModel::offloadTime(const ModelSplit& split, const Replication& replication, const Schedule& schedule,
                                    Duration microBatchTime) const
{
    if (m_stack.offload == Offload::None)
        return {};
    const Accelerator& chip = *m_machine.accelerator;
    const Bandwidth link = hostLinkPayloadShare *
                           (chip.topology == Topology::Pcie ? std::min(chip.linkBandwidth, linkToHost) : linkToHost);
    Duration time;
    if (schedule.recompute == Recompute::Full) { // Each layer's input goes out, and comes back for the backward pass.
        const Bytes inputs = schedule.microBatch * split.tokensPerSequence * split.stageLayers * m_job.model.hidden /
                             split.tensor * m_valueBytes;
        time += schedule.microBatches * exposedBeside(2 * inputs / link, microBatchTime);
    }
    if (offloadsOptimizer()) { // The device waits while the host updates the weights and sends them back.
        const double weights = updatedWeights(split, replication, schedule.sharding);
        const Duration transfer = weights * m_valueBytes / link;
        time +=
            (split.pipeline == 1 ? schedule.microBatches : 1) * exposedBeside(transfer, microBatchTime * (2.0 / 3)) +
            weights * hostUpdateTraffic / hostMemoryBandwidth + transfer;
    }
    return time;
}

StepTime TrainingModel::stepTime(const ModelSplit& split, const Replication& replication,
                                 const Schedule& schedule) const
{
    const double tokens = schedule.microBatch * split.tokensPerSequence;
    const StepWork each = work(split, schedule.recompute, tokens, 1);
    const Duration products = each.products.time() + each.head;
    const Duration attention = each.attention.time();
    const Duration moving = traffic(each.activationTraffic + each.weightTraffic).time();

    const int chunks = virtualStages(split, schedule.microBatches);
    const Duration exchange =
        modelExchange(split, tokens, each.exchangePasses, attention) + chunks * handOver(split, tokens);

    const double layerPasses = split.stageLayers * passesOverMemory(schedule.recompute);
    const double operations = launches(split, schedule.sharding);
    const Duration busy = products + attention + moving + exchange;
    const Duration microBatchTime = overlapped(busy + layerPasses * kernelGapsPerLayerPass,
                                               layerPasses / trafficPasses * operations * m_launchPerLayer);

    const double count = schedule.microBatches;
    StepTime step{.products = count * products,
                  .attention = count * attention,
                  .traffic = count * moving,
                  .launch = count * (microBatchTime - busy),
                  .modelExchange = count * exchange,
                  .bubble = pipelineBubble(split.pipeline, chunks, microBatchTime),
                  .dataExchange = dataExchange(split, replication, schedule, microBatchTime),
                  .optimizer = traffic(updateTraffic(split, replication, schedule.sharding)).time(),
                  .offload = offloadTime(split, replication, schedule, microBatchTime),
                  .microBatch = microBatchTime};
    step.waiting = waitingShare(replication.devices) * step.total();
    return step;
}

double TrainingModel::tokensPerSecond(const ModelSplit& split, const Replication& replication,
                                      const Schedule& schedule) const
{
    const double tokens =
        tokensInStep(replication.replicas, schedule.microBatches, schedule.microBatch, m_job.sequenceLength);
    return tokens / (stepTime(split, replication, schedule).total() / units::second);
}

double TrainingModel::waitingShare(int devices) const
{
    return m_constants.stragglers * static_cast<double>(std::bit_width(static_cast<unsigned>(devices - 1)));
}

TimesByRecompute TrainingModel::leastTimeOfSequence(const ModelSplit& split) const
{
    constexpr double manySequences = 1e9; // So that latencies vanish.
    const double tokens = manySequences * split.tokensPerSequence;
    TimesByRecompute times;
    for (size_t level = 0; level < times.size(); ++level) {
        const StepWork many = work(split, static_cast<Recompute>(level), tokens, 0);
        const Duration attention = many.attention.time();
        times[level] = (many.products.time() + many.head + attention + traffic(many.activationTraffic).time() +
                        modelExchange(split, tokens, many.exchangePasses, attention)) /
                       manySequences;
    }
    return times;
}

Duration TrainingModel::leastTimeOfMicroBatch(const ModelSplit& split) const
{
    return traffic(weightTraffic(split, 0)).time() + split.stageLayers * trafficPasses * kernelGapsPerLayerPass;
}

} // namespace ridgepoint
