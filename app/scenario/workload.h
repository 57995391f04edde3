#pragma once

#include "catalog/item_model.h"
#include "catalog/model_shape.h"
#include "scenario/benchmark_run.h"
#include "scenario/kind.h"

#include <map>
#include <optional>

namespace ridgepoint {

enum class Method { Full, Lora, Qlora };
template <>
inline constexpr auto
    enumNames<Method> = std::to_array<EnumName>({{"full", "All weights"}, {"lora", "LoRA"}, {"qlora", "QLoRA"}});

/// What training keeps in the host's memory. Each includes the one before.
enum class Offload { None, Activations, Optimizer };
template <>
inline constexpr auto enumNames<Offload> = std::to_array<EnumName>({{"none", "Nothing"},
                                                                    {"activations", "Activations"},
                                                                    {"optimizer", "Activations and optimizer"}});

enum class RlAlgorithm { Grpo, Dapo, Ppo };
template <>
inline constexpr auto
    enumNames<RlAlgorithm> = std::to_array<EnumName>({{"grpo", "GRPO"}, {"dapo", "DAPO"}, {"ppo", "PPO"}});

enum class Tuning { Default, Tuned };
template <>
inline constexpr auto enumNames<Tuning> = std::to_array<EnumName>({{"default", "Default settings"},
                                                                   {"tuned", "Tuned for the model"}});

using NumberMap = std::map<std::string, double>;

/// What is to be computed: everything that memory and speed depend on, and nothing else, so that estimates outlive
/// a change of load, deadline or price. An absent setting is chosen as a competent team would.
struct Job {
    Kind kind = Kind::LlmTraining;
    ModelShape model;                  ///< The llm kinds.
    ItemModel itemModel;               ///< model-training and model-inference.
    std::vector<std::string> software; ///< Filled in from the scenario by the comparison.

    Method method = Method::Full;
    int sequenceLength = 4096;
    int loraRank = 16;
    std::optional<Precision> precision; ///< Of the arithmetic, in training and in models counted by item.
    std::optional<double> globalBatchTokens;
    std::optional<int> tensorParallel;
    std::optional<int> pipelineParallel;
    std::optional<double> wholeRunAllowance; ///< Time added to the steady rate, hardware faults left out; 0.2 is 20%.
    std::optional<Offload> offload;

    RlAlgorithm algorithm = RlAlgorithm::Grpo;
    int promptsPerStep = 256;
    int samplesPerPrompt = 8;

    std::optional<Precision> weightPrecision; ///< Absent: as the model is stored.
    std::optional<Precision> kvPrecision;
    double inputTokens = 1000;
    double outputTokens = 250;
    double lengthVariation = 0.3; ///< Standard deviation of lengths or sizes over their mean.
    double cachedInputShare = 0;
    double requestsPerPrefix = 4; ///< Of those in flight on a replica, how many share one cached prefix.
    Tuning tuning = Tuning::Default;
    std::optional<Speculation> speculative;
    std::optional<bool> disaggregate;      ///< Prompts and replies, or rollouts and updates, on separate devices.
    std::optional<int> concurrentRequests; ///< Over all replicas.
    std::optional<int> maxContextTokens;
    std::optional<double> latencyPercentile; ///< Such as 95; absent: the targets are means.
    Duration maxTtft = 2 * units::second;
    Duration maxTpot = 100 * units::millisecond;
    std::optional<double> trafficHeadroom; ///< Capacity kept free for queues; absent: from queueing theory.

    bool live = true; ///< model-inference and preprocessing: a service with a rate, not a batch with a deadline.
    Duration maxLatency = 200 * units::millisecond;
    std::optional<double> passesPerItem; ///< Such as denoising steps; absent: the preset's usual number.
    std::optional<int> batchSize;

    double rows = 1e7;
    int features = 100;
    int trees = 500;
    int treeDepth = 8;
    std::optional<double> itemsPerCoreSecond;      ///< The user's own rate for preprocessing, or rows for classic-ml.
    std::optional<double> inputItemsPerCoreSecond; ///< What one host core can decode to feed an accelerator.

    /// The user's measurements by accelerator id, for each device: training tokens, output tokens or items a second.
    NumberMap benchmarks;
    std::vector<BenchmarkRun> benchmarkRuns; ///< Of this model; filled in from the scenario by the comparison.

    bool operator==(const Job&) const = default;
};

/// A rate to sustain: requests, or items, each second.
struct Load {
    double perSecond = 10;                           ///< As typed; see average.
    std::optional<int> users;                        ///< Replaces perSecond.
    double requestsPerUser = 10;                     ///< On a working day.
    std::optional<double> workingHours, workingDays; ///< Of a day and of a week. There is no load outside them.
    double peakToAverage = 1;                        ///< Within the working hours.
    std::vector<double> dailyProfile; ///< Relative load in equal parts of the day; overrides peak and working hours.
    /// The busiest minute of each step of a trace, over the trace's average. It is plotted, and sizes nothing.
    std::vector<double> tracePeaks;
    Duration traceStep = units::minute;
    double monthlyGrowth = 0;
    bool autoscale = true;
    int minReplicas = 1;
    int spareReplicas = 0;

    /// Each second, over all hours of the first month.
    double average() const;
    /// The share of all hours in which there is work, before any daily profile.
    double workingShare() const;

    bool operator==(const Load&) const = default;
};

inline constexpr double hoursInDay = 24, daysInWeek = 7;

auto averageLoadOf(auto users, auto requestsEachDay, auto workingShareOfWeek, auto secondsInDay)
{
    return users * requestsEachDay * workingShareOfWeek / secondsInDay;
}

struct Holding {
    std::string accelerator;
    int devices = 8;
    double utilization = 1;
    NumberMap levels;        ///< Devices needed to the share of hours; overrides the two above.
    bool oneCluster = false; ///< The devices work together, so their machines need a fast fabric.

    bool operator==(const Holding&) const = default;
};

struct Workload {
    std::string name;
    Job job;
    std::string useCase; ///< The id of the starting point that its lengths were taken from.

    double tokens = 1e9;   ///< llm-training
    int steps = 500;       ///< llm-rl
    double requests = 1e6; ///< llm-batch
    double items = 1e6;    ///< model-training (one epoch), and model-inference or preprocessing as a batch
    double epochs = 1;
    int runs = 1; ///< Times the whole job is run, one after another, within the deadline; for classic-ml, fits.
    Duration deadline = 30 * units::day;
    Load load;
    Holding holding;

    Bytes storage; ///< Data kept while the work runs, checkpoints left out.
    Bytes egressPerMonth;
    Bytes outputPerItem;    ///< What a stage of a pipeline hands to the next.
    bool fineTuned = false; ///< The weights are the user's own, so no hosted API has them.

    Duration start;     ///< The earliest, from today.
    std::string after;  ///< The name of a workload that must finish first.
    std::string choice; ///< The id of the option that the user asks for; empty for the recommendation.
    std::string choiceReason;

    bool operator==(const Workload&) const = default;
};

/// Fits them, or predicts with them.
bool usesTrees(const Job& job);
Demand demandOf(const Job& job);
/// Reinforcement learning: the prompts and replies that one step trains on.
auto tokensInRlStep(auto prompts, auto samples, auto inputTokens, auto outputTokens)
{
    return prompts * (inputTokens + outputTokens) * samples;
}
double tokensInRlStep(const Job& job);
/// The whole of a job with a deadline, in the unit of workUnit.
double amountOfWork(const Workload& workload);
/// What rates and amounts count: "token" in training, "request", the model's item, "row" or "device-hour".
std::string workUnit(const Job& job);

} // namespace ridgepoint
