#include "estimate/items/inference.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "estimate/items/queue.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double largestItemBatch = 65536;
/// A larger batch must be this much faster to be worth its memory and its wait.
constexpr double worthwhileBatchGain = 1.01;

ItemQueue queueOf(const ItemSpeed& speed, const ItemPlan& plan)
{
    const Duration service = speed.time(plan).total();
    return {service, plan.batch, speed.itemsPerSecond(plan, service)};
}

Candidates whyNoReplica(const ItemSpeed& speed)
{
    const int devices = speed.machine().devices;
    const double batch = speed.job().batchSize.value_or(1);
    const MemoryUse memory = speed.memory({.devices = devices, .batch = batch, .sharded = true});
    return {.obstacle = Obstacle::Memory,
            .whyNone = "the model with a batch of " + formatNumber(batch, 9) + " needs " +
                       formatMemory(memory.needed()) +
                       (devices > 1 ? " on each of " + formatCount(devices, "device") : "") + ", but capacity is " +
                       formatMemory(memory.usable) + "."};
}

Candidates withinLatencyTarget(const ItemSpeed& speed, ItemPlan plan)
{
    const Job& job = speed.job();
    const Duration quickest = queueOf(speed, plan).latency(job, 0);
    ItemPlan best = plan;
    double bestRate = 0;
    bool cutShort = false;
    for (const double batch : batchesToTry(speed, plan)) {
        plan.batch = batch;
        const ItemQueue queue = queueOf(speed, plan);
        const double rate = queue.allowedUtilization(job) * queue.capacity;
        if (rate == 0) {
            cutShort = queue.capacity > 1.2 * queueOf(speed, best).capacity;
            break;
        }
        if (rate > worthwhileBatchGain * bestRate) {
            best = plan;
            bestRate = rate;
        }
    }
    if (bestRate == 0) {
        return {.obstacle = Obstacle::Latency,
                .whyNone = (job.batchSize.value_or(1) > 1 ? "your batch" : "even a single " + job.itemModel.item) +
                           " takes " + formatDuration(quickest) + ", but the target is " +
                           formatDuration(job.maxLatency) + "."};
    }
    Estimate estimate = speed.estimate(best);
    estimate.rate = bestRate;
    estimate.latency = queueOf(speed, best).latency(job, bestRate / estimate.benchmarkRate);
    if (cutShort)
        estimate.bottleneck = Bottleneck::Latency;
    return {.estimates = {estimate}};
}

} // namespace

ItemSpeed shippedItemSpeed(const Job& job, const Machine& machine)
{
    const Accelerator& chip = *machine.accelerator;
    return {job, machine, itemPrecision(job, chip), itemConstants(itemCalibration(), chip)};
}

ItemPlan itemPlanOf(const Job& job, const Estimate& estimate)
{
    const Layout& layout = estimate.layout;
    return {.devices = estimate.devices,
            .batch = isTraining(job.kind) ? layout.batch : layout.batch / estimate.devices,
            .sharded = layout.pipelineParallel > 1 || layout.sharding == Sharding::Full,
            .recompute = layout.recompute != Recompute::None};
}

std::optional<ItemPlan> smallestReplica(const ItemSpeed& speed)
{
    const int available = speed.machine().devices;
    for (int devices = 1; devices <= available; ++devices) {
        if (available % devices != 0)
            continue;
        for (const bool sharded : {false, true}) {
            const ItemPlan plan{devices, static_cast<double>(speed.job().batchSize.value_or(1)), sharded};
            if (speed.memory(plan).fits())
                return plan;
        }
    }
    return std::nullopt;
}

std::vector<double> batchesToTry(const ItemSpeed& speed, const ItemPlan& replica)
{
    if (speed.job().batchSize)
        return {static_cast<double>(*speed.job().batchSize)};
    const double most = std::min(largestItemBatch, speed.largestBatch(replica));
    std::vector<double> batches{1};
    for (int power = 2; power <= most; power *= 2) {
        batches.push_back(power);
        if (1.5 * power <= most)
            batches.push_back(1.5 * power);
    }
    return batches;
}

ItemPlan planForThroughput(const ItemSpeed& speed, ItemPlan replica)
{
    ItemPlan best = replica;
    double bestRate = 0;
    for (const double batch : batchesToTry(speed, replica)) {
        replica.batch = batch;
        const double rate = queueOf(speed, replica).capacity;
        if (rate > worthwhileBatchGain * bestRate) {
            best = replica;
            bestRate = rate;
        }
    }
    return best;
}

Candidates itemInferenceCandidates(const Job& job, const Machine& machine)
{
    if (auto unsuited = whyUnsuited(job, *machine.accelerator))
        return std::move(*unsuited);
    const ItemSpeed speed = shippedItemSpeed(job, machine);
    const auto replica = smallestReplica(speed);
    if (!replica)
        return whyNoReplica(speed);
    if (job.live)
        return withinLatencyTarget(speed, *replica);
    const ItemPlan plan = planForThroughput(speed, *replica);
    Estimate estimate = speed.estimate(plan);
    estimate.rate *= batchJobUtilization();
    estimate.latency = speed.time(plan).total();
    return {.estimates = {estimate}};
}

Estimate itemInferenceAtLoad(const Job& job, const Machine& machine, const Estimate& replica, double perSecond)
{
    if (!job.live || perSecond >= replica.rate)
        return replica;
    const ItemSpeed speed = shippedItemSpeed(job, machine);
    const ItemPlan fullest = itemPlanOf(job, replica);
    Estimate loaded = replica;
    ItemPlan plan = fullest;
    for (const double batch : batchesToTry(speed, fullest)) {
        if (batch > fullest.batch)
            break;
        plan.batch = batch;
        const ItemQueue queue = queueOf(speed, plan);
        if (perSecond > queue.allowedUtilization(job) * queue.capacity)
            continue;
        const Duration latency = queue.latency(job, perSecond / queue.capacity);
        if (latency < loaded.latency) {
            loaded.latency = latency;
            loaded.layout.batch = batch * plan.devices;
            loaded.memory = speed.memory(plan);
        }
    }
    return loaded;
}

} // namespace ridgepoint
