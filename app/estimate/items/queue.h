#pragma once

#include "estimate/parts_writer.h"

namespace ridgepoint {

/// A replica that takes items as they arrive at random, and runs those that are waiting as one batch.
struct ItemQueue {
    Duration service; ///< Of one batch.
    double batch = 1;
    double capacity = 1; ///< Items each second when never idle.

    /// The share of its capacity that keeps 19 items in 20 within the job's latency target; zero when none does.
    double allowedUtilization(const Job& job) const;
    /// That 19 items in 20 stay within. The user's own headroom is trusted to keep the queue short.
    Duration latency(const Job& job, double utilization) const;
};

/// The step "latency_ms", from that of the service time.
void traceItemLatency(const Job& job, const ItemQueue& queue, const Term& service, Duration latency,
                      PartsWriter& steps);
/// The step "rate", for a live service or a batch.
void traceItemRate(const Job& job, const Estimate& estimate, const Term& benchmarkRate, PartsWriter& steps);
/// The share of its benchmark rate that a batch job keeps.
double batchJobUtilization();

} // namespace ridgepoint
