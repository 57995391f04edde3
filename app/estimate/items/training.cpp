#include "estimate/items/training.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "estimate/hardware/cluster_sizes.h"
#include "estimate/items/boosted_trees.h"
#include "estimate/items/inference.h"
#include "estimate/training/whole_run.h"

#include <algorithm>
#include <bit>

namespace ridgepoint {
namespace {

// Assumed: the largest batches that published recipes train with at no loss in quality.
constexpr double usefulBatchItems = 8192;
constexpr double usefulBatchItemsWithTables = 65536;
constexpr double ampleDeviceBatch = 512;
/// Sharding or recomputing must be clearly faster to be worth the trouble.
constexpr double worthwhileItemIntricacy = 1.05;

} // namespace

double largestUsefulBatchItems(const ItemSpeed& speed)
{
    return speed.work().tableWeights > 0 ? usefulBatchItemsWithTables : usefulBatchItems;
}

std::optional<ItemPlan> planForTraining(const ItemSpeed& speed, int devices)
{
    const std::optional<int> given = speed.job().batchSize;
    const double useful = largestUsefulBatchItems(speed) / devices;
    const double wanted = speed.work().tableWeights > 0 ? useful : std::min(useful, ampleDeviceBatch);
    std::optional<ItemPlan> best;
    double bestRate = 0;
    for (const bool recompute : {false, true}) {
        for (const bool sharded : {false, true}) {
            ItemPlan plan{devices, 1, sharded, recompute};
            const double most = given ? speed.largestBatch(plan) : std::min(wanted, speed.largestBatch(plan));
            if (most < given.value_or(1) || (sharded && devices == 1))
                continue;
            plan.batch = given ? *given : static_cast<double>(std::bit_floor(static_cast<unsigned>(most)));
            const double rate = speed.itemsPerSecond(plan, speed.time(plan).total());
            if (rate > worthwhileItemIntricacy * bestRate) {
                best = plan;
                bestRate = rate;
            }
        }
    }
    return best;
}

Candidates itemTrainingCandidates(const Job& job, const Machine& machine)
{
    if (job.itemModel.comparisons > 0)
        return boostedTreeCandidates(job, machine);
    if (auto unsuited = whyUnsuited(job, *machine.accelerator))
        return std::move(*unsuited);
    const ItemSpeed speed = shippedItemSpeed(job, machine);
    const std::vector<int> sizes = clusterSizes(machine, static_cast<int>(usefulBatchItems));
    Candidates candidates;
    WorthwhileSizes worthwhile;
    for (const int devices : sizes) {
        const auto plan = planForTraining(speed, devices);
        const double rate = plan ? speed.itemsPerSecond(*plan, speed.time(*plan).total()) : 0;
        if (plan && worthwhile.accept(devices, rate)) {
            candidates.estimates.push_back(speed.estimate(*plan));
            candidates.estimates.back().rate = wholeRunRate(job, rate);
        }
    }
    if (candidates.estimates.empty()) {
        const MemoryUse memory =
            speed.memory({sizes.back(), static_cast<double>(job.batchSize.value_or(1)), true, true});
        candidates.whyNone = "even the most memory-efficient layout on " + formatCount(sizes.back(), "device") +
                             " needs " + formatMemory(memory.needed()) + " per device, but capacity is " +
                             formatMemory(memory.usable) + ".";
    }
    return candidates;
}

} // namespace ridgepoint
