#pragma once

#include "estimate/hardware/collectives.h"
#include "estimate/hardware/device_rates.h"
#include "estimate/items/constants.h"
#include "estimate/parts.h"

namespace ridgepoint {

/// How the software works. A comparison assumes these defaults; a published run has its own.
struct ItemStack {
    double unfused = 0.4; ///< From 0, compiled throughout, to 1, one operation at a time.
    double issued = 0.4;  ///< From 0, a recorded graph, to 1, each operation issued from Python.
};

/// What the speed of a model counted by item depends on, typical values standing in where a custom model is silent.
struct ItemWork {
    Flops products, convolutions, attention; ///< One forward pass over one item.
    double activations = 0;
    double depth = 0;
    double width = 0;
    double denseWeights = 0;
    double tableWeights = 0;
    double lookupValues = 0;

    Flops flops() const { return products + convolutions + attention; }
};

ItemWork workOf(const ItemModel& model);

/// The devices that run one copy of a service, or one training job, and what each of them is given.
struct ItemPlan {
    int devices = 1;
    double batch = 1;       ///< On each device.
    bool sharded = false;   ///< Dense weights are divided among the devices; embedding tables always are.
    bool recompute = false; ///< Training only.
};

/// One batch, or one update of the weights. The parts add up.
struct BatchTime {
    Duration arithmetic, traffic, lookups, decoding, overhead, exchange;

    Duration total() const { return arithmetic + traffic + lookups + decoding + overhead + exchange; }
    Bottleneck bottleneck() const;
};

/// What one device does for a batch.
struct BatchWork {
    Arithmetic products, attention;
    Duration treeWalk, sideWork; ///< The second for text encoders and image decoders.
    Traffic activations, lookups;
    Duration weights; ///< Reading or updating them, where arithmetic does not hide it.

    Duration arithmetic() const { return products.time() + attention.time() + treeWalk + sideWork; }
};

/// On the fullest device.
struct ItemMemory {
    Held weights, gradients, optimizer, activations, cache;
    Bytes reserve;

    MemoryUse use(Bytes usable) const;
};

auto itemRateOf(auto devices, auto batch, auto batchSeconds, auto shareAtWork)
{
    return devices * batch / batchSeconds * shareAtWork;
}

/// Memory and time of a model counted by item on one type of machine. Job and machine must outlive it.
class ItemSpeed {
public:
    ItemSpeed(const Job& job, const Machine& machine, Precision precision, const ItemConstants& constants,
              const ItemStack& stack = {});

    const Job& job() const { return m_job; }
    const Machine& machine() const { return m_machine; }
    Precision precision() const { return m_precision; }
    const ItemConstants& constants() const { return m_constants; }
    const ItemWork& work() const { return m_work; }
    bool trains() const { return isTraining(m_job.kind); }
    /// Forward passes for one item: steps times branches.
    double passes() const { return m_passes; }
    /// For each item, without padding or recomputation.
    Flops usefulFlops() const;
    /// The shapes that a platform with static shapes compiles, or zero.
    double compiledShapes() const { return m_compiledShapes; }
    /// Of the time: what compiling and the uneven stages of a pipeline leave.
    double shareAtWork(const ItemPlan& plan) const;

    ItemMemory memoryParts(const ItemPlan& plan) const;
    MemoryUse memory(const ItemPlan& plan) const { return memoryParts(plan).use(memoryOfDevice(m_machine)); }
    /// Not rounded; below 1 when no item fits.
    double largestBatch(ItemPlan plan) const;
    BatchWork batchWork(const ItemPlan& plan) const;
    /// For the whole way through the model, whichever devices that takes.
    BatchTime time(const ItemPlan& plan) const;
    /// All devices together.
    double itemsPerSecond(const ItemPlan& plan, Duration batchTime) const;
    /// Without latencies, and with the benchmark rate as the rate.
    Estimate estimate(const ItemPlan& plan) const;

private:
    void setShapes();
    void setRates();
    Duration layerOverhead(Duration work, double layers) const;
    Duration decodingTime(double batch) const;
    Duration inferenceExchange(const ItemPlan& plan) const;
    Duration trainingExchange(const ItemPlan& plan, Duration work) const;
    Duration lookupExchange(const DeviceGroup& group, double batch) const;

    const Job& m_job;
    const Machine& m_machine;
    Precision m_precision;
    ItemConstants m_constants;
    ItemStack m_stack;
    ItemWork m_work;

    double m_passes = 1;
    double m_lengthPadding = 1;
    double m_compiledShapes = 0;
    Bytes m_valueBytes, m_weightBytes;
    Bandwidth m_bandwidth;
    BatchWork m_pass; ///< One forward pass over one item.
    Duration m_launchPerLayer;
};

/// The class of job by which the calibration keeps its ranges.
std::string_view itemClassOf(const Job& job);
/// Why a chip cannot run the job's model in any layout; absent when it can.
std::optional<Candidates> whyUnsuited(const Job& job, const Accelerator& chip);
/// The job's own, or the chip's usual one. Only for a suited chip.
Precision itemPrecision(const Job& job, const Accelerator& chip);

} // namespace ridgepoint
