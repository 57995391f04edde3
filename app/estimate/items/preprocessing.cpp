#include "estimate/items/preprocessing.h"

#include "core/numbers.h"
#include "estimate/hardware/device_rates.h"
#include "estimate/items/queue.h"

#include <algorithm>

namespace ridgepoint {
namespace {

constexpr double hostCoresForEachDevice = 4; // Assumed: the least that providers commonly give with an accelerator.
constexpr Bytes memoryForEachWorker = 0.5 * units::gigabyte;
constexpr SpeedRange guessedCoreRateRange{0.25, 4};
/// The user's cores are not these.
constexpr SpeedRange ownCoreRateRange{0.75, 1.25, true};
constexpr double hostCoresUncertainty = 3;

double preprocessingCores(const Machine& machine)
{
    return machine.accelerator->isCpu() ? coresOfDevice(machine) : hostCoresForEachDevice;
}

ItemQueue preprocessingQueue(const Job& job, const Machine& machine)
{
    const double perCore = job.itemsPerCoreSecond.value_or(usualItemsPerCoreSecond);
    return {.service = units::second / perCore, .capacity = perCore * preprocessingCores(machine)};
}

} // namespace

Candidates preprocessingCandidates(const Job& job, const Machine& machine)
{
    const ItemQueue queue = preprocessingQueue(job, machine);
    const double utilization = job.live ? queue.allowedUtilization(job) : batchJobUtilization();
    if (utilization == 0) {
        return {.obstacle = Obstacle::Latency,
                .whyNone = "one item takes a core " + formatDuration(queue.service) + ", but the target is " +
                           formatDuration(job.maxLatency) + "."};
    }
    Estimate estimate{.layout = {.precision = Precision::Fp32},
                      .memory = {.usable = memoryOfDevice(machine)},
                      .benchmarkRate = queue.capacity,
                      .rate = utilization * queue.capacity,
                      .range = job.itemsPerCoreSecond ? ownCoreRateRange : guessedCoreRateRange,
                      .latency = job.live ? queue.latency(job, utilization) : queue.service};
    if (machine.accelerator->isCpu())
        estimate.memory[MemoryPart::Reserve] =
            std::min(estimate.memory.usable, preprocessingCores(machine) * memoryForEachWorker);
    else
        estimate.range.high = std::max(estimate.range.high, hostCoresUncertainty);
    return {.estimates = {estimate}};
}

Estimate preprocessingAtLoad(const Job& job, const Machine& machine, const Estimate& replica, double perSecond)
{
    Estimate loaded = replica;
    if (job.live && perSecond < replica.rate)
        loaded.latency = preprocessingQueue(job, machine).latency(job, perSecond / replica.benchmarkRate);
    return loaded;
}

void tracePreprocessing(const Job& job, const Machine& machine, const Estimate& estimate, Trace& trace)
{
    PartsWriter steps(machine, trace);
    steps.memoryNeeded({named("worker buffers", estimate.memory.needed(), "GB", Origin::Assumption)});
    const Term perCore =
        named("throughput per core", job.itemsPerCoreSecond.value_or(usualItemsPerCoreSecond), "items/s",
              job.itemsPerCoreSecond ? Origin::Input : Origin::Assumption, "items_per_core_s");
    const Term cores = machine.accelerator->isCpu()
                           ? named("cores", preprocessingCores(machine), "", Origin::CatalogFact,
                                   "accelerators/" + machine.accelerator->id + "/cpu_cores")
                           : named("cores", hostCoresForEachDevice, "", Origin::Assumption);
    std::string note = machine.accelerator->isCpu()
                           ? "The instance's share of the socket's cores."
                           : "The workload runs on the host's cores and leaves the accelerator "
                             "idle, unless you enter a measured speed for it.";
    if (!job.itemsPerCoreSecond)
        note += " Throughput per core is a rough assumption: enter your own.";
    const Term rate = steps.step("benchmark_rate", "benchmark rate", "items/s", cores * perCore, std::move(note));
    const ItemQueue queue = preprocessingQueue(job, machine);
    const Term service = steps.step("step.time", "time per item", "ms", 1 / perCore);
    traceItemLatency(job, queue, service, estimate.latency.value_or(queue.service), steps);
    traceItemRate(job, estimate, rate, steps);
}

} // namespace ridgepoint
