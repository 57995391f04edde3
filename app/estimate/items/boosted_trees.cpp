#include "estimate/items/boosted_trees.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "estimate/hardware/cluster_sizes.h"
#include "estimate/items/speed.h"
#include "estimate/parts_writer.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr int largestTreeCluster = 256;
/// Moving a row to its child and fetching its gradient costs as much as this many of its values.
constexpr double valuesForEachRow = 30;
/// Cores share caches and memory, so this many do half of what they would apart.
constexpr double coresAtHalfEfficiency = 96;
constexpr double referenceTreeCores = 16;
constexpr Bytes histogramBytesPerFeature = 256 * 16 * units::byte;
constexpr double mostNodesOfALevel = 1024;
constexpr Bytes rawAndBinnedValue = 5 * units::byte;
constexpr Bytes binnedValue = 2 * units::byte; // A GPU holds only the bins, twice while it builds them.
constexpr Bytes stateOfARow = 32 * units::byte;
constexpr Bytes treeRuntime = 1 * units::gibibyte;
constexpr SpeedRange ownTreeRateRange{0.8, 1.15, true};

double effectiveCores(double cores)
{
    return cores / (1 + cores / coresAtHalfEfficiency);
}

auto levelsOf(auto trees, auto depth)
{
    return 1.0 * trees * depth;
}

auto histogramTime(auto rows, auto devices, auto levels, auto features, auto workForEachRow, auto timePerValue)
{
    return rows / devices * levels * (features + workForEachRow) * timePerValue;
}

double treeLevels(const Job& job)
{
    return levelsOf(job.trees, job.treeDepth);
}

Duration histogramTime(const Job& job, double rows, int devices, Duration timePerValue)
{
    return histogramTime(rows, devices, treeLevels(job), job.features, valuesForEachRow, timePerValue);
}

Duration coreTimePerValue(const ItemConstants& constants)
{
    return constants.treeCoreNanoseconds * 1e-9 * units::second;
}

/// The user's rate for one core tells how hard their data is, and so carries over to every device.
double ownTreeRateFactor(const Job& job, const ItemConstants& constants)
{
    if (!job.itemsPerCoreSecond)
        return 1;
    const Duration modeled = histogramTime(job, 1, 1, coreTimePerValue(constants)) *
                             (referenceTreeCores / effectiveCores(referenceTreeCores));
    return units::second / *job.itemsPerCoreSecond / modeled;
}

Duration timePerTreeValue(const Job& job, const Machine& machine, const ItemConstants& constants)
{
    return ownTreeRateFactor(job, constants) *
           (machine.accelerator->isCpu() ? coreTimePerValue(constants) / effectiveCores(coresOfDevice(machine))
                                         : constants.treeBytes * units::byte / bandwidthOfDevice(machine));
}

Bytes histogramsOfALevel(const Job& job, double nodes)
{
    return std::min({nodes, mostNodesOfALevel, job.rows}) * job.features * histogramBytesPerFeature;
}

Held tableOf(const Job& job, const Machine& machine, int devices)
{
    return {job.rows / devices,
            job.features * (machine.accelerator->isCpu() ? rawAndBinnedValue : binnedValue) + stateOfARow};
}

MemoryUse treeMemory(const Job& job, const Machine& machine, int devices)
{
    MemoryUse memory{.usable = memoryOfDevice(machine)};
    memory[MemoryPart::Activations] = tableOf(job, machine, devices).total();
    memory[MemoryPart::Gradients] = histogramsOfALevel(job, std::exp2(job.treeDepth - 1));
    memory[MemoryPart::Reserve] = treeRuntime;
    return memory;
}

} // namespace

TreeFitTime treeFitTime(const Job& job, const Machine& machine, int devices, const ItemConstants& constants)
{
    TreeFitTime time{.histograms = histogramTime(job, job.rows, devices, timePerTreeValue(job, machine, constants)),
                     .splits = treeLevels(job) * constants.treeLevelMilliseconds * units::millisecond};
    if (devices > 1) { // Half of a tree's histograms follow from the others by subtraction.
        const Bytes summed = histogramsOfALevel(job, std::exp2(job.treeDepth - 1) / job.treeDepth);
        time.exchange = treeLevels(job) * DeviceGroup(machine, devices).allReduce(summed);
    }
    return time;
}

Candidates boostedTreeCandidates(const Job& job, const Machine& machine)
{
    const Accelerator& chip = *machine.accelerator;
    if (auto unsuited = whyUnsuited(job, chip))
        return std::move(*unsuited);
    const ItemConstants constants = itemConstants(itemCalibration(), chip);
    const std::vector<int> sizes = clusterSizes(machine, largestTreeCluster);
    Candidates candidates;
    WorthwhileSizes worthwhile;
    for (const int devices : sizes) {
        Estimate estimate{.devices = devices, .memory = treeMemory(job, machine, devices)};
        const TreeFitTime time = treeFitTime(job, machine, devices, constants);
        estimate.rate = estimate.benchmarkRate = job.rows / (time.total() / units::second);
        if (!estimate.memory.fits() || !worthwhile.accept(devices, estimate.rate))
            continue;
        estimate.layout = {
            .dataParallel = devices, .batch = std::ceil(job.rows / devices), .precision = Precision::Fp32};
        estimate.range = job.itemsPerCoreSecond && machine.accelerator->isCpu()
                             ? ownTreeRateRange
                             : itemCalibration().range(chip, devices, itemClassOf(job));
        estimate.bottleneck =
            BatchTime{.traffic = time.histograms, .overhead = time.splits, .exchange = time.exchange}.bottleneck();
        candidates.estimates.push_back(estimate);
    }
    if (candidates.estimates.empty()) {
        const MemoryUse memory = treeMemory(job, machine, sizes.back());
        candidates.whyNone = "the table and its histograms need " + formatMemory(memory.needed()) +
                             (sizes.back() > 1 ? " on each of " + formatCount(sizes.back(), "device") : "") +
                             ", but capacity is " + formatMemory(memory.usable) + ".";
    }
    return candidates;
}

void traceBoostedTrees(const Job& job, const Machine& machine, const Estimate& estimate, Trace& trace)
{
    PartsWriter steps(machine, trace);
    const ItemConstants constants = itemConstants(itemCalibration(), *machine.accelerator);
    steps.memoryNeeded(
        {steps.memory(MemoryPart::Activations, "table",
                      termOf(tableOf(job, machine, estimate.devices), "rows on a device"),
                      machine.accelerator->isCpu()
                          ? "Each value as read and as a bin, and the row's gradients."
                          : "Each value as a bin, and the row's gradients. The table as read stays on the host."),
         named("histograms", estimate.memory[MemoryPart::Gradients], "GB"),
         named("runtime reserve", treeRuntime, "GB", Origin::Assumption)});

    const auto input = [](const char* name, double value, const char* key) {
        return named(name, value, "", Origin::Input, key);
    };
    const Term rows = input("rows", job.rows, "rows");
    const Term levels =
        steps.step("fit.levels", "levels", "",
                   levelsOf(input("trees", job.trees, "trees"), input("depth", job.treeDepth, "tree_depth")));
    const Term each = named("time per value", timePerTreeValue(job, machine, constants), "ns",
                            job.itemsPerCoreSecond ? Origin::Step : Origin::Calibration,
                            job.itemsPerCoreSecond         ? ""
                            : machine.accelerator->isCpu() ? "tree_core_time"
                                                           : "tree_traffic");
    const Term histograms = steps.step(
        "fit.histograms", "building histograms", "s",
        histogramTime(rows, named("devices", estimate.devices), levels, input("features", job.features, "features"),
                      named("work per row", valuesForEachRow, "values", Origin::Assumption), each),
        job.itemsPerCoreSecond ? "Scaled to your own throughput per core."
                               : "Speed varies widely by library and dataset, and this is based on one benchmark. "
                                 "Enter your own throughput per core.");
    const Term splits =
        steps.step("fit.splits", "choosing splits", "s",
                   levels * named("time per level", constants.treeLevelMilliseconds * units::millisecond, "ms",
                                  Origin::Calibration, "tree_level_time"));
    const Term exchange = named("communication", treeFitTime(job, machine, estimate.devices, constants).exchange, "s");
    steps.step("rate", "rate", "rows/s",
               rows / steps.step("fit.time", "time per fit", "s", sumOfParts({histograms, splits, exchange})));
}

} // namespace ridgepoint
