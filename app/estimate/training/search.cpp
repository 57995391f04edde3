#include "estimate/training/search.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

namespace ridgepoint {
namespace {

constexpr double batchTokensAtSevenBillion = 4 * 1024 * 1024;
constexpr double leastBatchTokens = 1024 * 1024;
constexpr double leastBatchSequences = 16;
constexpr double batchTokensPerDevice = 128 * 1024;
constexpr double microBatchTokensPerDevice = 32 * 1024;
constexpr double microBatchesPerStage = 4;
constexpr int widestTensorSplit = 8;
constexpr int widestTensorSplitOnTorus = 16;
constexpr int deepestPipeline = 32;
constexpr int widestContextSplit = 64;
constexpr int shortestContextPiece = 4096;
constexpr int widestExpertSplit = 64;
constexpr double preferenceForEachSplit = 0.98;
constexpr double preferenceForSplittingAdapted = 0.88; // Few fine-tuning libraries split layers or deal them out.
constexpr double preferenceForAllSplits =
    preferenceForEachSplit * preferenceForEachSplit * preferenceForEachSplit * preferenceForEachSplit;

constexpr double comfortableShareOfMemory = 0.95;
constexpr double preferenceForTightMemory = 0.94;

constexpr std::array recomputeLevels{Recompute::None, Recompute::Selective, Recompute::Full};
constexpr int usualSplits = 512;

double microBatchesIn(double globalBatch, int replicas, double microBatch)
{
    return std::max(1.0, std::floor(globalBatch / (replicas * microBatch)));
}

double meritOf(const TrainingPlan& plan)
{
    return plan.tokensPerSecond * (plan.tight ? preferenceForTightMemory : 1);
}

/// Of the plans that beat a rate. A tie goes to the earlier split, in whatever order they come.
struct BestPlan {
    double rateToBeat = 0;
    std::optional<TrainingPlan> plan;
    double score = 0;
    size_t place = 0;

    bool consider(const TrainingPlan& other, double preference, size_t otherPlace)
    {
        const double otherScore = meritOf(other) * preference;
        if (other.tokensPerSecond <= rateToBeat || otherScore < score || (otherScore == score && otherPlace > place))
            return false;
        plan = other;
        score = otherScore;
        place = otherPlace;
        return true;
    }
};

/// The given value, or else 1, 2, 4 and so on up to the most.
template <class Visit>
void forEachDegree(std::optional<int> given, int most, Visit visit)
{
    if (given) {
        visit(*given);
        return;
    }
    for (int degree = 1; degree <= std::max(1, most); degree *= 2)
        visit(degree);
}

} // namespace

TrainingChoices choicesOf(const Job& job)
{
    TrainingChoices choices{.tensor = job.tensorParallel, .pipeline = job.pipelineParallel};
    if (job.globalBatchTokens)
        choices.globalBatch = std::max(1.0, std::round(*job.globalBatchTokens / job.sequenceLength));
    return choices;
}

double largestUsefulBatchTokens(const Job& job)
{
    const double scaled = batchTokensAtSevenBillion * std::cbrt(job.model.parameters / 7e9);
    const double tokens = job.method == Method::Full ? std::exp2(std::round(std::log2(scaled))) : 0;
    return std::max({tokens, leastBatchTokens, leastBatchSequences * job.sequenceLength});
}

template <class Visit>
void TrainingSearch::forEachSplit(Visit visit) const
{
    const Job& job = m_model.job();
    const Machine& machine = m_model.machine();
    const Topology topology = machine.accelerator->topology;
    const bool onTorus = topology == Topology::Torus2d || topology == Topology::Torus3d;
    // Libraries for 4-bit weights shard them, but do not split layers.
    const int splittable = job.method == Method::Qlora ? 1 : m_mostDevices;
    const int widest = std::min(splittable, onTorus ? widestTensorSplitOnTorus : widestTensorSplit);
    const int longest = std::min({m_mostDevices, widestContextSplit, job.sequenceLength / shortestContextPiece});
    const int experts = std::min({splittable, widestExpertSplit, job.model.experts});
    const int deepest = std::min({splittable, deepestPipeline, job.model.layers / 2});
    const int nearest = std::min({experts, 8, std::max(machine.devices, m_mostDevices > 8 ? 4 : 1)});

    const auto visitPipelines = [&](int tensor, int context, int expert) {
        const bool isChosen = expert > 1 && !m_choices.expert;
        if (isChosen && (job.model.experts % expert != 0 || expert < tensor))
            return;
        std::optional<ModelSplit> oneStage;
        forEachDegree(m_choices.pipeline, deepest, [&](int pipeline) {
            const int stage = m_mostDevices / pipeline;
            if (1.0 * tensor * context > stage ||
                (isChosen && (expert > stage || 2 * expert <= std::min(nearest, stage))))
                return;
            if (!oneStage)
                oneStage = m_model.split(tensor, 1, context, expert);
            ModelSplit split = *oneStage;
            m_model.dealOut(split, pipeline);
            visit(split, *oneStage);
        });
    };
    forEachDegree(m_choices.tensor, widest, [&](int tensor) {
        if (!m_choices.tensor && job.model.heads % tensor != 0)
            return;
        forEachDegree(m_choices.context, longest, [&](int context) {
            forEachDegree(m_choices.expert, experts, [&](int expert) { visitPipelines(tensor, context, expert); });
        });
    });
}

TrainingSearch::BoundedSplit::BoundedSplit(const TrainingSearch& search, const ModelSplit& of,
                                           const TimesByRecompute& ofOneStage)
    : split(of), floor(search.m_model, of, ofOneStage, search.m_choices.microBatch.value_or(1),
                       search.largestUsefulMicroBatch(of, HUGE_VAL))
{
}

TrainingSearch::TrainingSearch(const TrainingModel& model, const TrainingChoices& choices, int mostDevices)
    : m_model(model), m_choices(choices), m_mostDevices(mostDevices),
      m_largestBatch(std::floor(largestUsefulBatchTokens(model.job()) / model.job().sequenceLength))
{
    if (model.stack().unsloth) {
        m_choices.tensor = m_choices.tensor.value_or(1);
        m_choices.pipeline = m_choices.pipeline.value_or(1);
        m_choices.context = m_choices.context.value_or(1);
        m_choices.expert = m_choices.expert.value_or(1);
        m_choices.sharding = m_choices.sharding.value_or(Sharding::None);
        m_choices.recompute = m_choices.recompute.value_or(Recompute::Full);
    }
    if (model.stateBytes() > mostDevices * model.usableMemory())
        return;
    m_splits.reserve(static_cast<size_t>(std::min(usualSplits, 4 * mostDevices)));
    m_prospects.reserve(m_splits.capacity());
    TimesByRecompute times;
    std::tuple<int, int, int> timed;
    forEachSplit([&](const ModelSplit& split, const ModelSplit& oneStage) {
        const Bytes weights = (split.denseWeights + split.expertWeights) * model.bytesPerWeight();
        if (split.pipeline > 1 && weights > model.usableMemory()) // A pipeline keeps them whole.
            return;
        if (const std::tuple degrees(split.tensor, split.context, split.expert);
            std::exchange(timed, degrees) != degrees)
            times = model.leastTimeOfSequence(oneStage);
        const PipelineBound bound =
            m_splits.emplace_back(*this, split, times).floor.pipelineBound(model, split, mostDevices);
        const double preference = preferenceFor(split);
        if (const double most = bound.withAny(); most > 0)
            m_prospects.push_back(
                {most * preference, preference, split.devices(), static_cast<unsigned>(m_splits.size() - 1), bound});
        else
            m_splits.pop_back();
    });
    std::ranges::sort(m_prospects, std::greater{}, &Prospect::mostScore);
}

double TrainingSearch::preferenceFor(const ModelSplit& split) const
{
    const auto of = [](int degree) { return degree > 1 ? preferenceForEachSplit : 1; };
    return of(split.tensor) * of(split.pipeline) * of(split.context) * of(split.expert) *
           (m_model.isAdapting() && split.tensor * split.pipeline > 1 ? preferenceForSplittingAdapted : 1);
}

/// Memory aside, where a replica has so many sequences in a step.
double TrainingSearch::largestUsefulMicroBatch(const ModelSplit& split, double sequences) const
{
    const double byBatch = sequences / (split.pipeline > 1 ? microBatchesPerStage * split.pipeline : 1);
    const double ample = microBatchTokensPerDevice * split.tensor / split.tokensPerSequence;
    return m_choices.microBatch.value_or(std::max(1.0, std::min(byBatch, ample)));
}

double TrainingSearch::globalBatch(int devices) const
{
    if (m_choices.globalBatch)
        return *m_choices.globalBatch;
    const double ample = std::max(leastBatchSequences, devices * batchTokensPerDevice / m_model.job().sequenceLength);
    return std::min(m_largestBatch, ample);
}

bool TrainingSearch::suits(const ModelSplit& split, int devices, int linked) const
{
    if (devices % split.devices() != 0 || (!m_choices.tensor && split.tensor > linked))
        return false;
    if (split.expert > 1 && !m_choices.expert) {
        // A split is timed as if the link reached as far as it can, which a small slice's does not.
        const bool leavesSlice = split.expert > linked && !split.expertGroup.crossesNetwork();
        if (leavesSlice || devices / split.pipeline % split.expert != 0)
            return false;
    }
    const bool batchIsOpen = m_choices.microBatch && !m_choices.globalBatch;
    const int replicas = devices / split.devices();
    return batchIsOpen || replicas <= globalBatch(devices);
}

Schedule TrainingSearch::scheduleOf(const ModelSplit& split, int devices, Sharding sharding, Recompute recompute,
                                    double microBatch) const
{
    const int replicas = std::max(1, devices / split.devices());
    return {sharding, recompute, microBatch, microBatchesIn(globalBatch(devices), replicas, microBatch)};
}

bool TrainingSearch::schedule(TrainingPlan& plan, Bytes state, Sharding sharding, Recompute recompute) const
{
    const ModelSplit& split = plan.split;
    const int devices = plan.replication.devices;
    plan.schedule = scheduleOf(split, devices, sharding, recompute, m_choices.microBatch.value_or(1));
    const Bytes sequence = m_model.memoryOfSequence(split, plan.schedule.microBatches)[static_cast<size_t>(recompute)];
    const auto fitting = [&](double share) {
        return (share * m_model.usableMemory() - state - units::byte) / sequence;
    };
    const double comfortable = fitting(comfortableShareOfMemory);
    plan.tight = comfortable < plan.schedule.microBatch;
    if (plan.tight)
        return fitting(1) >= plan.schedule.microBatch;
    if (m_choices.microBatch)
        return true;
    const auto most =
        static_cast<unsigned>(std::min(comfortable, largestUsefulMicroBatch(split, plan.schedule.microBatches)));
    plan.schedule = scheduleOf(split, devices, sharding, recompute, std::bit_floor(most));
    return true;
}

TrainingPlan TrainingSearch::fastestSchedule(const ModelSplit& split, int devices) const
{
    TrainingPlan plan{split, m_model.replicate(split, devices)};
    Schedule best;
    double bestRate = 0, bestMerit = 0;
    bool bestIsTight = false;
    const auto tryRecomputing = [&](Sharding sharding) {
        const Bytes state = m_model.stateMemory(split, plan.replication, sharding).use({}).needed();
        if (state > m_model.usableMemory())
            return;
        for (const Recompute recompute : recomputeLevels) {
            if (m_choices.recompute.value_or(recompute) != recompute || !schedule(plan, state, sharding, recompute))
                continue;
            plan.tokensPerSecond = m_model.tokensPerSecond(split, plan.replication, plan.schedule);
            if (meritOf(plan) > bestMerit)
                std::tie(best, bestRate, bestIsTight, bestMerit) =
                    std::tuple(plan.schedule, plan.tokensPerSecond, plan.tight, meritOf(plan));
            // More recomputation pays only through room, or a larger micro-batch that hides the gathering of weights.
            if (!plan.tight && (sharding != Sharding::Full || plan.schedule.microBatches < 2))
                return;
        }
    };
    const bool hasCopies = plan.replication.dense.size() > 1;
    const bool shardsOptimizer = hasCopies && m_model.job().method == Method::Full;
    tryRecomputing(m_choices.sharding.value_or(shardsOptimizer ? Sharding::Optimizer : Sharding::None));
    if (!m_choices.sharding && hasCopies && split.pipeline == 1)
        tryRecomputing(Sharding::Full);
    std::tie(plan.schedule, plan.tokensPerSecond, plan.tight) = std::tie(best, bestRate, bestIsTight);
    return plan;
}

/// Scores here are tokens a second, times a split's preference.
class TrainingSearch::SizeSearch {
public:
    SizeSearch(const TrainingSearch& search, int devices, double rateToBeat)
        : m_search(search), m_devices(devices), m_linked(linkedDevices(search.m_model.machine(), devices)),
          m_tokens(1.0 * devices * search.m_model.job().sequenceLength),
          m_workingTokens(m_tokens / (1 + search.m_model.waitingShare(devices))), m_batch(search.globalBatch(devices)),
          m_microBatch(search.m_choices.microBatch.value_or(1)),
          m_fewestInReplica(search.m_choices.microBatch ? 0 : devices / m_batch),
          m_bound(search.m_model, devices, !search.m_choices.sharding), m_best{rateToBeat}
    {
        m_waiting.reserve(usualSplits / 16);
    }

    std::optional<TrainingPlan> run()
    {
        for (const Prospect* winner : m_search.m_winners) {
            if (divides(*winner))
                tighten(*winner);
        }
        const Prospect* tried = m_waiting.empty() ? nullptr : scheduleFirst();
        m_waiting.clear();
        const double hopeless = m_best.rateToBeat * preferenceForAllSplits *
                                (m_search.m_model.isAdapting() ? preferenceForSplittingAdapted : 1);
        const double microBatchesForEachDevice = (1 + 1e-9) * m_batch / (m_devices * m_microBatch); // Of a replica.
        // The first of those waiting is scheduled once no split still to be scanned could be better.
        for (const Prospect& prospect : m_search.m_prospects) {
            if (!divides(prospect) || &prospect == tried)
                continue;
            const double mostScore = m_workingTokens * prospect.mostScore;
            scheduleDownTo(mostScore);
            if (mostScore < m_best.score || mostScore < hopeless)
                break;
            const double microBatches = std::max(1.0, prospect.devices * microBatchesForEachDevice);
            if (prospect.bound.reaches(scoreToBeat(prospect), m_workingTokens * prospect.preference, microBatches))
                tighten(prospect);
        }
        scheduleDownTo(0);
        if (m_winner && std::ranges::count(m_search.m_winners, m_winner) == 0)
            m_search.m_winners.push_back(m_winner);
        return m_best.plan;
    }

private:
    bool divides(const Prospect& prospect) const
    {
        return prospect.devices >= m_fewestInReplica && m_devices % prospect.devices == 0;
    }

    double scoreToBeat(const Prospect& prospect) const
    {
        return std::max(m_best.score, m_best.rateToBeat * prospect.preference);
    }

    /// Lets the split wait to be scheduled, unless its bounds at this size rule it out.
    void tighten(const Prospect& prospect)
    {
        const auto& [split, floor] = m_search.m_splits[prospect.place];
        if (!m_search.suits(split, m_devices, m_linked))
            return;
        const double scale = m_tokens * prospect.preference;
        const double enough = scoreToBeat(prospect);
        const int replicas = m_devices / prospect.devices;
        const double count = microBatchesIn(m_batch, replicas, m_microBatch);
        const double score =
            scale * m_bound.mostSequencesPerSecond(split, floor, count, m_search.largestUsefulMicroBatch(split, count),
                                                   enough / scale);
        if (score > 0 && score >= enough) {
            m_waiting.emplace_back(score, &prospect);
            std::ranges::push_heap(m_waiting);
        }
    }

    const Prospect* scheduleFirst()
    {
        std::ranges::pop_heap(m_waiting);
        const Prospect* first = m_waiting.back().second;
        m_waiting.pop_back();
        if (m_best.consider(m_search.fastestSchedule(m_search.m_splits[first->place].split, m_devices),
                            first->preference, first->place))
            m_winner = first;
        return first;
    }

    void scheduleDownTo(double score)
    {
        while (!m_waiting.empty() && m_waiting.front().first >= std::max(score, m_best.score))
            scheduleFirst();
    }

    const TrainingSearch& m_search;
    int m_devices, m_linked;
    double m_tokens, m_workingTokens, m_batch, m_microBatch, m_fewestInReplica;
    ClusterBound m_bound;
    BestPlan m_best;
    const Prospect* m_winner = nullptr;
    std::vector<std::pair<double, const Prospect*>> m_waiting; ///< A heap, by their bounds at this size.
};

std::optional<TrainingPlan> TrainingSearch::fastest(int devices, double tokensPerSecond) const
{
    if (m_model.stateBytes() > devices * m_model.usableMemory())
        return std::nullopt;
    return SizeSearch(*this, devices, tokensPerSecond).run();
}

std::optional<TrainingPlan> TrainingSearch::fastestWithoutBounds(int devices, double tokensPerSecond) const
{
    const int linked = linkedDevices(m_model.machine(), devices);
    BestPlan best{tokensPerSecond};
    size_t place = 0;
    forEachSplit([&](const ModelSplit& split, const ModelSplit&) {
        if (suits(split, devices, linked))
            best.consider(fastestSchedule(split, devices), preferenceFor(split), place++);
    });
    return best.plan;
}

std::optional<TrainingPlan> TrainingSearch::leanest(int devices) const
{
    const int linked = linkedDevices(m_model.machine(), devices);
    std::optional<TrainingPlan> best;
    Bytes least;
    forEachSplit([&](const ModelSplit& split, const ModelSplit&) {
        if (!suits(split, devices, linked))
            return;
        TrainingPlan plan{split, m_model.replicate(split, devices)};
        plan.schedule = scheduleOf(plan.split, devices, m_choices.sharding.value_or(Sharding::Full),
                                   m_choices.recompute.value_or(Recompute::Full), m_choices.microBatch.value_or(1));
        const Bytes needed = m_model.memory(plan.split, plan.replication, plan.schedule).needed();
        if (!best || needed < least) {
            least = needed;
            best = plan;
        }
    });
    if (best)
        best->tokensPerSecond = m_model.tokensPerSecond(best->split, best->replication, best->schedule);
    return best;
}

TrainingPlan TrainingSearch::planOf(const Layout& layout, int devices) const
{
    TrainingPlan plan{
        m_model.split(layout.tensorParallel, layout.pipelineParallel, layout.contextParallel, layout.expertParallel)};
    plan.replication = m_model.replicate(plan.split, devices);
    plan.schedule = scheduleOf(plan.split, devices, layout.sharding, layout.recompute, layout.batch);
    plan.tokensPerSecond = m_model.tokensPerSecond(plan.split, plan.replication, plan.schedule);
    return plan;
}

} // namespace ridgepoint
