#include "estimate/items/queue.h"

#include <algorithm>

namespace ridgepoint {
namespace {

constexpr double busiestLiveService = 0.85; // Assumed: room for bursts while an autoscaler reacts.
constexpr double busiestBatchJob = 0.9;     // Assumed: loading, writing results and the last uneven shards.
/// The mean wait for a server of fixed speed is u / (2 (1 - u)) services, and one item in 20 waits three times that.
constexpr double tailWaitFactor = 1.5;

/// An item may arrive just after a batch has started.
Duration waitForRunningBatch(const ItemQueue& queue)
{
    return queue.service * (1 - 1 / queue.batch);
}

} // namespace

double ItemQueue::allowedUtilization(const Job& job) const
{
    const Duration slack = job.maxLatency * (1 - 1e-9) - service - waitForRunningBatch(*this);
    if (slack.base <= 0)
        return 0;
    if (job.trafficHeadroom)
        return 1 - *job.trafficHeadroom;
    const double odds = slack / units::second * capacity / tailWaitFactor;
    return std::min(busiestLiveService, odds / (1 + odds));
}

Duration ItemQueue::latency(const Job& job, double utilization) const
{
    const double odds = job.trafficHeadroom ? 0 : utilization / (1 - utilization);
    return service + waitForRunningBatch(*this) + tailWaitFactor * odds / capacity * units::second;
}

double batchJobUtilization()
{
    return busiestBatchJob;
}

void traceItemLatency(const Job& job, const ItemQueue& queue, const Term& service, Duration latency, PartsWriter& steps)
{
    if (!job.live) {
        steps.step("latency_ms", "latency", "ms", service);
        return;
    }
    const Duration running = waitForRunningBatch(queue);
    steps.step("latency_ms", "latency", "ms",
               service + named("wait for the running batch", running, "ms") +
                   named("wait in the queue", std::max(Duration{}, latency - queue.service - running), "ms"),
               job.trafficHeadroom ? "Your headroom is assumed to keep the queue short."
                                   : "95% of items stay within this when they arrive at random at each replica. A "
                                     "queue shared by all replicas would be shorter. Network latency is not included.");
}

void traceItemRate(const Job& job, const Estimate& estimate, const Term& benchmarkRate, PartsWriter& steps)
{
    const Term spare =
        named("headroom", 1 - estimate.rate / estimate.benchmarkRate, "",
              job.live && job.trafficHeadroom ? Origin::Input : Origin::Assumption, job.live ? "traffic_headroom" : "");
    steps.step(
        "rate", "rate", "items/s", benchmarkRate * (1 - spare),
        job.live ? "Capacity kept free so that queues stay within the latency target; 15% at least, unless you set it."
                 : "Loading the data, writing results and the last uneven shards.");
}

} // namespace ridgepoint
