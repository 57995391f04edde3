#include "estimate/items/trace.h"

#include "core/numbers.h"
#include "estimate/items/boosted_trees.h"
#include "estimate/items/inference.h"
#include "estimate/items/queue.h"
#include "estimate/training/whole_run.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

Term itemBatchTerm(const Job& job, const ItemPlan& plan)
{
    return named("batch", plan.batch, "items", job.batchSize ? Origin::Input : Origin::Assumption, "batch_size");
}

void writeItemMemory(const ItemSpeed& speed, const ItemPlan& plan, PartsWriter& steps)
{
    using enum MemoryPart;
    const ItemMemory memory = speed.memoryParts(plan);
    const char* key = speed.job().itemModel.id.empty() ? "model_parameters" : "model";
    std::vector<Term> parts{
        steps.memory(Weights, "weights", termOf(memory.weights, "weights on a device", Origin::Input, key),
                     speed.work().tableWeights > 0 ? "Embedding tables are divided among the devices."
                     : speed.trains()              ? "Kept in 32 bits."
                                                   : "Text encoders and image decoders are included.")};
    const auto add = [&](MemoryPart part, const char* name, const Held& held, const char* things, const char* note) {
        if (held.total().base > 0 || part == Activations)
            parts.push_back(steps.memory(part, name, termOf(held, things), note));
    };
    add(Gradients, "gradients", memory.gradients, "dense weights", "Kept in 32 bits.");
    add(Optimizer, "optimizer", memory.optimizer, "dense weights", "Adam's two moments.");
    add(Activations, "activations", memory.activations, "items of a batch",
        !speed.trains()  ? "For the few layers that are live at the same time."
        : plan.recompute ? "Only each block's input is kept; the rest is recomputed."
                         : "Kept for the backward pass.");
    add(KvCache, "KV cache", memory.cache, "items of a batch", "The decoder's keys and values.");
    parts.push_back(named("runtime reserve", memory.reserve, "GB", Origin::Assumption));
    steps.memoryNeeded(parts);
}

Term writeItemArithmetic(const ItemSpeed& speed, const ItemPlan& plan, const BatchWork& work, PartsWriter& steps)
{
    const ItemModel& model = speed.job().itemModel;
    if (model.comparisons > 0) {
        return steps.step("step.arithmetic", "tree traversal", "ms",
                          named("comparisons of the batch", work.treeWalk, "ms", Origin::Assumption),
                          "No published run measures this; enter your own benchmark.");
    }
    const auto write = [&](const std::string& id, const std::string& name, const Arithmetic& part, const char* constant,
                           const char* note) {
        const Term rate =
            steps.sustained("speed." + id, "rate of " + name, part.rate, speed.precision(), constant,
                            "What is sustained within the power limit. Part of a socket has its share of the peak.");
        const Term each = named("work per item", part.work, "GFLOP", Origin::Input,
                                model.id.empty() ? "model_gflops_per_item" : "model");
        return steps.step("step." + id, name, "ms", termOf(part, itemBatchTerm(speed.job(), plan), each, rate), note);
    };
    const Term products = write("products", "matmuls", work.products, "matrix_share",
                                "A backward pass counts as two. Convolutions, narrow layers and padding to the tile or "
                                "to a compiled length slow them.");
    const Term attention =
        work.attention.work.base > 0 ? write("attention", "attention", work.attention, "attention_share", "") : Term();
    return steps.step(
        "step.arithmetic", "arithmetic", "ms",
        sumOfParts({products, attention, named("text encoders and image decoders", work.sideWork, "ms")}));
}

Term writeItemBatchTime(const ItemSpeed& speed, const ItemPlan& plan, PartsWriter& steps)
{
    const BatchWork work = speed.batchWork(plan);
    const BatchTime time = speed.time(plan);
    const Term moved = named("activations moved", work.activations.bytes, "GB", Origin::Calibration, "traffic");
    std::vector<Term> parts{
        writeItemArithmetic(speed, plan, work, steps),
        steps.step("step.traffic", "memory-bound work", "ms",
                   sumOfParts({named("weights", work.weights, "ms"), steps.traffic(work.activations, moved)}),
                   "Activations between layers, and the weights once for each batch.")};
    if (time.lookups.base > 0) {
        parts.push_back(
            steps.step("step.lookups", "embedding lookups", "ms",
                       steps.traffic(work.lookups, named("rows looked up", work.lookups.bytes, "GB"), "lookup_share"),
                       "Scattered rows reach only part of the bandwidth; on a chip of matrix units without sparse "
                       "cores, a quarter of that."));
    }
    if (time.decoding.base > 0) {
        parts.push_back(
            steps.step("step.decoding", "decoding", "ms",
                       named("all tokens of the batch", time.decoding, "ms", Origin::Calibration, "decode_traffic"),
                       "Each of " + formatCount(speed.job().itemModel.decodeSteps, "token") +
                           " reads the decoder's weights and every item's cache."));
    }
    parts.push_back(steps.step("step.overhead", "fixed overhead", "ms",
                               named("gaps between layers", time.overhead, "ms", Origin::Calibration, "kernel_time"),
                               "A small layer cannot fill the chip: each pass through one of " +
                                   formatCount(speed.work().depth, "layer") + " costs " +
                                   formatNumber(speed.constants().kernelMicroseconds, 2) +
                                   " µs, or more when the host cannot issue layers fast enough."));
    parts.push_back(named("communication", time.exchange, "ms"));
    return steps.step("step.time", "batch time", "ms", sumOfParts(parts));
}

Term writeItemBenchmarkRate(const ItemSpeed& speed, const ItemPlan& plan, const Term& time, PartsWriter& steps)
{
    const double share = speed.shareAtWork(plan);
    const Term devices = named("devices", plan.devices);
    const Term atWork = share < 1 ? named("utilization", share, "", Origin::Assumption) : Term(1);
    const Term rate = steps.step("benchmark_rate", "benchmark rate", "items/s",
                                 itemRateOf(devices, itemBatchTerm(speed.job(), plan), time, atWork),
                                 speed.compiledShapes() > 0 ? "The platform compiles each shape separately: " +
                                                                  formatCount(speed.compiledShapes(), "shape") +
                                                                  " at 90 seconds each, once a day."
                                 : share < 1 ? "The stages of a pipeline are never quite even."
                                             : "");
    if (speed.usefulFlops().base > 0)
        steps.utilization(rate, named("useful work per item", speed.usefulFlops(), "GFLOP"), devices,
                          speed.precision());
    return rate;
}

/// An estimate at a light load keeps the rate of its fullest batch.
ItemPlan planAtRate(const ItemSpeed& speed, ItemPlan plan, double rate)
{
    plan.batch = std::ranges::min(batchesToTry(speed, plan), {}, [&speed, plan, rate](double batch) mutable {
        plan.batch = batch;
        return std::abs(speed.itemsPerSecond(plan, speed.time(plan).total()) - rate);
    });
    return plan;
}

} // namespace

void traceItemInference(const Job& job, const Machine& machine, const Estimate& estimate, Trace& trace)
{
    const ItemSpeed speed = shippedItemSpeed(job, machine);
    const ItemPlan loaded = itemPlanOf(job, estimate);
    const ItemPlan fullest = planAtRate(speed, loaded, estimate.benchmarkRate);
    PartsWriter steps(machine, trace);
    writeItemMemory(speed, loaded, steps);
    const Term time = writeItemBatchTime(speed, fullest, steps);
    const Term rate = writeItemBenchmarkRate(speed, fullest, time, steps);
    const Duration service = speed.time(loaded).total();
    const Term atLoad =
        loaded.batch == fullest.batch
            ? time
            : named("time of a batch of " + formatNumber(loaded.batch, 9) + " at this load", service, "ms");
    traceItemLatency(job, {service, loaded.batch}, atLoad, estimate.latency.value_or(service), steps);
    traceItemRate(job, estimate, rate, steps);
}

void traceItemTraining(const Job& job, const Machine& machine, const Estimate& estimate, Trace& trace)
{
    if (job.itemModel.comparisons > 0) {
        traceBoostedTrees(job, machine, estimate, trace);
        return;
    }
    const ItemSpeed speed = shippedItemSpeed(job, machine);
    const ItemPlan plan = itemPlanOf(job, estimate);
    PartsWriter steps(machine, trace);
    writeItemMemory(speed, plan, steps);
    traceWholeRun(job, writeItemBenchmarkRate(speed, plan, writeItemBatchTime(speed, plan, steps), steps), steps);
}

} // namespace ridgepoint
