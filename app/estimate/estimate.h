#pragma once

#include "catalog/hardware.h"
#include "core/trace.h"
#include "scenario/workload.h"

#include <numeric>

namespace ridgepoint {

enum class MemoryPart { Weights, Gradients, Optimizer, Activations, KvCache, Reserve };
template <>
inline constexpr auto enumNames<MemoryPart> = std::to_array<EnumName>({{"weights", "Weights"},
                                                                       {"gradients", "Gradients"},
                                                                       {"optimiser", "Optimizer"},
                                                                       {"activations", "Activations"},
                                                                       {"kv_cache", "KV cache"},
                                                                       {"reserve", "Runtime reserve"}});

/// On the fullest device.
struct MemoryUse {
    std::array<Bytes, enumNames<MemoryPart>.size()> parts{};
    Bytes usable;

    Bytes& operator[](MemoryPart part) { return parts[static_cast<size_t>(part)]; }
    Bytes operator[](MemoryPart part) const { return parts[static_cast<size_t>(part)]; }
    Bytes needed() const { return std::accumulate(parts.begin(), parts.end(), Bytes{}); }
    bool fits() const { return needed() <= usable; }
};

enum class Sharding { None, Optimizer, Gradients, Full };
template <>
inline constexpr auto enumNames<Sharding> = std::to_array<EnumName>(
    {{"none", "no sharding"}, {"zero1", "ZeRO-1"}, {"zero2", "ZeRO-2"}, {"zero3", "fully sharded"}});

enum class Recompute { None, Selective, Full };
template <>
inline constexpr auto enumNames<Recompute> = std::to_array<EnumName>({{"none", "no recomputation"},
                                                                      {"selective", "selective recomputation"},
                                                                      {"full", "full recomputation"}});

/// How one copy of a served model is divided among its devices.
struct ReplicaLayout {
    int tensor = 1;
    int pipeline = 1;
    /// Each device of the tensor group holds all dense weights and its own requests, and only the experts are divided.
    bool expertParallel = false;
    Speculation speculation = Speculation::None;
    int draftTokens = 0; ///< Proposed in each step.

    int devices() const { return tensor * pipeline; }
};

struct Layout {
    int tensorParallel = 1;
    int pipelineParallel = 1;
    int contextParallel = 1;
    int expertParallel = 1;
    int dataParallel = 1;
    double batch = 1; ///< A micro-batch in training; requests or items in flight on one replica in inference.
    Sharding sharding = Sharding::None;
    Recompute recompute = Recompute::None;
    Precision precision = Precision::Bf16; ///< Of the large matrix products.
    Speculation speculation = Speculation::None;
    int draftTokens = 0;
    int promptTokensInStep = 0; ///< The limit that the target for each token needs; zero for the engine's own.
    /// Above zero where prompts have devices of their own. The degrees above are then those of the generating pool,
    /// with `dataParallel` copies of the model, and `prefill` is one copy in the prompts' pool.
    int prefillDevices = 0;
    ReplicaLayout prefill;

    Offload offload = Offload::None;
    Bytes onHost;         ///< What one device keeps in the host's memory.
    bool unsloth = false; ///< Trains as Unsloth does: see TrainingStack.

    /// Reinforcement learning: one copy of the model that generates. The degrees above are the trainer's.
    ReplicaLayout rollout;
    int rolloutDevices = 0; ///< Above zero where rollouts have devices of their own.
};

enum class Bottleneck {
    Compute,
    MemoryBandwidth,
    MemoryCapacity,
    Communication,
    Overhead,
    Latency,
    Rollouts,
    LongestReply
};
template <>
inline constexpr auto enumNames<Bottleneck> = std::to_array<EnumName>({{"compute", "compute"},
                                                                       {"memory-bandwidth", "memory bandwidth"},
                                                                       {"memory-capacity", "memory capacity"},
                                                                       {"communication", "communication"},
                                                                       {"overhead", "fixed overhead"},
                                                                       {"latency", "the latency target"},
                                                                       {"rollouts", "rollouts"},
                                                                       {"longest-reply", "the longest response"}});

/// In standard deviations, either end of an 80% range.
inline constexpr double endOfRange = 1.2815516;

/// The 80% range of a speed, as factors on it.
struct SpeedRange {
    double low = 1;
    double high = 1;
    bool anchored = false; ///< To the user's own measurement.
};

/// One job on a group of devices that work together: a training cluster, or one replica of a service.
struct Estimate {
    int devices = 1;
    Layout layout;
    MemoryUse memory;
    /// Units of work (see workUnit) each second, all devices together, as a steady benchmark would measure.
    double benchmarkRate = 0;
    /// The same to budget with: after the whole-run allowance, or the headroom for live traffic.
    double rate = 0;
    SpeedRange range;
    double modelFlopsUtilization = 0; ///< Useful FLOPS over the dense peak, at the benchmark rate.
    Bottleneck bottleneck = Bottleneck::Compute;
    std::optional<Duration> ttft, tpot; ///< At the job's percentile, or else means.
    std::optional<Duration> latency;    ///< Of one whole request or item.
    double anchorFactor = 1; ///< The user's measured speed over the modeled one; already in the figures above.
    int anchorRun = -1;      ///< Among the job's benchmark runs, the one that gave that factor.
    int fewestReplicas = 1;  ///< That hold the job's requests at once.
    /// Serving: the mean number of requests that one copy of the model generates for, as it is loaded and when full.
    double generating = 0, mostGenerating = 0;
};

enum class Obstacle { Memory, Fabric, Latency, Precision, Unsuited };

/// The ways to run a job on one type of machine.
struct Candidates {
    /// Each fits in memory and meets the latency targets, with the best layout for its size; by rising size.
    /// - A job whose devices all work together (scalesByReplicas is false) has one for each useful cluster size,
    ///   in whole machines and valid slices, up to what the fabric allows. Each is faster than the one before.
    /// - Otherwise each is one replica at the most that it sustains: part of a machine, or whole machines.
    std::vector<Estimate> estimates;
    /// Why there is none, in a sentence with its numbers that reads after the accelerator's name and a colon.
    Obstacle obstacle = Obstacle::Memory;
    std::string whyNone;
};

constexpr bool scalesByReplicas(Kind kind)
{
    return !isTraining(kind);
}

/// For every kind but capacity. Depends on no price, deadline or load.
Candidates candidatesFor(const Job& job, const Machine& machine);
/// A replica's batch, memory and latencies when it is given less than its rate. Its rates stay as they were.
Estimate atLoad(const Job& job, const Machine& machine, const Estimate& replica, double perSecond);
/// Works an estimate again, recording the steps. They include "memory.needed_bytes" and, where they apply,
/// "ttft_ms" and "tpot_ms" or "latency_ms", and end with "rate".
void traceEstimate(const Job& job, const Machine& machine, const Estimate& estimate, Trace& trace);

} // namespace ridgepoint
