#include "estimate/rl/search.h"

#include "core/numbers.h"
#include "estimate/hardware/cluster_sizes.h"
#include "estimate/loading.h"
#include "estimate/serving/search.h"
#include "estimate/training/candidates.h"
#include "estimate/training/whole_run.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr int largestRlCluster = 4096;
constexpr int largestRolloutReplica = 64;
/// Beyond one machine, a copy is tried up to this many times the smallest that holds the model.
constexpr int rolloutReplicaGrowth = 2;
constexpr int fruitlessRlSizes = 4;
constexpr std::array rolloutShares{0.5, 0.25, 0.75};
/// Separate pools train on replies that are a step old, so they must be clearly faster to be chosen.
constexpr double preferenceForSeparatePools = 0.9;
/// An assumption: every published run trains all weights, and none has a critic.
constexpr double wideningForUnmeasuredRl = 1.4;

std::vector<ReplicaLayout> rolloutLayouts(const InferenceModel& generator, int devices)
{
    std::vector<ReplicaLayout> layouts = replicaLayouts(generator.job(), generator.machine(), devices);
    // RL frameworks load new weights into pipelined engines only with effort.
    if (std::ranges::count(layouts, 1, &ReplicaLayout::pipeline) > 0)
        std::erase_if(layouts, [](const ReplicaLayout& layout) { return layout.pipeline > 1; });
    return layouts;
}

Estimate rlEstimate(const RlModel& model, const RlPlan& plan, const RlStep& step)
{
    const Job& job = model.job();
    const Machine& machine = model.trainer().machine();
    Estimate estimate = trainingEstimate(model.trainer(), plan.trainer);
    estimate.devices = plan.devices;
    estimate.layout.rollout = plan.rollout.layout;
    estimate.layout.rolloutDevices = plan.rolloutDevices;
    estimate.benchmarkRate = eachSecond(tokensInRlStep(job), step.total);
    estimate.rate = wholeRunRate(job, estimate.benchmarkRate);
    estimate.range = rlCalibration().range(*machine.accelerator, plan.devices, "all", rlWidening(job));
    estimate.modelFlopsUtilization = utilizationOf(estimate.benchmarkRate, per(model.usefulFlops(), units::second),
                                                   plan.devices, peakOfDevice(machine, estimate.layout.precision));
    const Duration training = step.update + model.scoringPasses() * step.scoring;
    if (step.tail > std::max(step.batches, training))
        estimate.bottleneck = Bottleneck::LongestReply;
    else if (step.batches > training)
        estimate.bottleneck = Bottleneck::Rollouts;
    return estimate;
}

} // namespace

RlSearch::RlSearch(const RlModel& model, const RlConstants& constants, const RlChoices& choices, int mostDevices)
    : m_model(model), m_constants(constants), m_separate(choices.separate),
      m_training(model.trainer(), choices.trainer, mostDevices)
{
    const auto add = [this](const ReplicaLayout& layout) {
        if (const RolloutReplica replica = m_model.replica(layout); replica.places >= 1)
            m_replicas.push_back(replica);
    };
    if (choices.rolloutTensor) {
        add({.tensor = *choices.rolloutTensor});
        if (!m_replicas.empty())
            return;
    }
    const Machine& machine = model.generator().machine();
    for (int devices = 1; devices <= std::min(mostDevices, largestRolloutReplica); devices *= 2) {
        if (!m_replicas.empty() &&
            devices > std::max(machine.devices, rolloutReplicaGrowth * m_replicas.front().split.devices()))
            break;
        std::ranges::for_each(rolloutLayouts(model.generator(), devices), add);
    }
}

std::optional<Rollout> RlSearch::fastestRollout(int devices) const
{
    std::optional<Rollout> best;
    Duration least;
    for (const RolloutReplica& replica : m_replicas) {
        if (replica.split.devices() > devices)
            break;
        const Rollout rollout = m_model.rollout(replica, devices, m_constants);
        const RlStep step = m_model.generating(rollout, m_constants);
        if (!best || step.batches + step.tail < least) {
            least = step.batches + step.tail;
            best = rollout;
        }
    }
    return best;
}

std::optional<RlPlan> RlSearch::planWith(int devices, int rolloutDevices, Duration toBeat)
{
    const auto rollout = fastestRollout(rolloutDevices > 0 ? rolloutDevices : devices);
    if (!rollout || m_model.generating(*rollout, m_constants).batches >= toBeat)
        return std::nullopt;
    const auto [entry, isNew] = m_trainers.try_emplace(devices - rolloutDevices);
    std::optional<TrainingPlan>& trainer = entry->second;
    if (isNew)
        trainer = m_training.fastest(entry->first);
    if (!trainer)
        return std::nullopt;
    return RlPlan{devices, rolloutDevices, *rollout, *trainer};
}

std::optional<RlPlan> RlSearch::fastest(int devices)
{
    const TrainingModel& trainer = m_model.trainer();
    if (trainer.stateBytes() > devices * trainer.usableMemory())
        return std::nullopt;
    std::optional<RlPlan> best;
    Duration least{HUGE_VAL};
    const auto consider = [&](int rolloutDevices, double preference) {
        const auto plan = planWith(devices, rolloutDevices, preference * least);
        if (!plan)
            return;
        if (const Duration time = m_model.step(*plan, m_constants).total / preference; time < least) {
            least = time;
            best = plan;
        }
    };
    if (m_separate != true)
        consider(0, 1);
    if (m_separate == false)
        return best;
    // Pools are whole machines, or parts of the only one.
    const int machine = trainer.machine().devices;
    const int unit = devices > machine ? machine : 1;
    std::vector<int> tried;
    for (const double share : rolloutShares) {
        const int pool = unit * static_cast<int>(share * devices / unit);
        if (pool > 0 && std::ranges::count(tried, pool) == 0)
            consider(tried.emplace_back(pool), preferenceForSeparatePools);
    }
    return best;
}

Candidates RlSearch::whyNone(const std::vector<int>& sizes) const
{
    const bool trains =
        std::ranges::any_of(sizes, [this](int devices) { return m_training.fastest(devices).has_value(); });
    if (!trains)
        return whyNoTraining(m_model.trainer(), m_training, sizes);
    const std::string most = formatCount(sizes.back(), "device");
    if (m_replicas.empty()) {
        return {.obstacle = Obstacle::Memory,
                .whyNone = "rollouts need the model and a sequence of " +
                           formatCount(longestRlSequence(m_model.job()), "token") +
                           " in memory, and no split over up to " + most + " holds them."};
    }
    return {.obstacle = Obstacle::Fabric,
            .whyNone = "disaggregation needs a copy of the model for rollouts beside the trainer, and only " + most +
                       " can work together here."};
}

double rlWidening(const Job& job)
{
    return job.method != Method::Full || job.algorithm == RlAlgorithm::Ppo ? wideningForUnmeasuredRl : 1;
}

Candidates rlCandidates(const Job& job, const Machine& machine)
{
    const Accelerator& chip = *machine.accelerator;
    const Precision asked = job.precision.value_or(usualPrecision(chip));
    const auto precision = runnablePrecision(chip, asked);
    if (!precision)
        return {.obstacle = Obstacle::Precision, .whyNone = whyNotPrecision(chip, asked)};

    const RlModel model(job, machine, *precision, {.trainer = stackOf(job)});
    if (auto why = whyNotLoadable(model.generator().job(), chip))
        return {.obstacle = Obstacle::Unsuited, .whyNone = std::move(*why)};
    const RlConstants constants = rlConstants(rlCalibration(), chip);
    const std::vector<int> sizes = clusterSizes(machine, largestRlCluster);
    RlSearch search(model, constants, {.trainer = choicesOf(model.trainer().job()), .separate = job.disaggregate},
                    sizes.back());
    Candidates candidates;
    WorthwhileSizes worthwhile;
    int fruitless = 0;
    for (const int devices : sizes) {
        const auto plan = search.fastest(devices);
        const RlStep step = plan ? model.step(*plan, constants) : RlStep{};
        if (plan && worthwhile.accept(devices, eachSecond(tokensInRlStep(job), step.total))) {
            candidates.estimates.push_back(rlEstimate(model, *plan, step));
            fruitless = 0;
        } else if (!candidates.estimates.empty() && ++fruitless == fruitlessRlSizes) {
            break;
        }
    }
    return candidates.estimates.empty() ? search.whyNone(sizes) : candidates;
}

} // namespace ridgepoint
