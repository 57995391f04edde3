#include "estimate/serving/search.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "estimate/hardware/cluster_sizes.h"
#include "estimate/hardware/device_rates.h"
#include "estimate/loading.h"
#include "estimate/serving/capacity.h"
#include "estimate/serving/pools.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ridgepoint {
namespace {

constexpr int largestReplica = 256;
constexpr int deepestServingPipeline = 16;
/// Beyond one machine, a replica is tried up to this many times the smallest that holds the model.
constexpr int replicaGrowth = 4;
/// Many drafts pay in a small batch, and few in a large one.
constexpr std::array draftsTried{3, 1};

/// The method that is asked for; left open, the model's own layers if it has any.
Speculation speculationOf(const Job& job)
{
    return job.speculative.value_or(job.model.predictionLayers > 0 ? Speculation::Mtp : Speculation::None);
}

/// Equal parts of a machine, then whole machines.
std::vector<int> replicaSizes(const Job& job, const Machine& machine)
{
    std::vector<int> sizes;
    for (int devices = 1; devices < machine.devices; ++devices) {
        const bool isAskedFor = devices == job.tensorParallel.value_or(1) * job.pipelineParallel.value_or(1);
        if (machine.devices % devices == 0 || isAskedFor)
            sizes.push_back(devices);
    }
    const std::vector<int> clusters = clusterSizes(machine, largestReplica);
    sizes.insert(sizes.end(), clusters.begin(), clusters.end());
    return sizes;
}

/// Tries the sizes of replica in turn, and remembers the nearest miss in case none will do.
class ReplicaSearch {
public:
    explicit ReplicaSearch(const InferenceModel& model)
        : m_model(model), m_job(model.job()), m_percentile(percentileOf(m_job))
    {
    }

    Candidates run()
    {
        const Machine& machine = m_model.machine();
        const std::vector<int> sizes = replicaSizes(m_model.job(), machine);
        for (const int devices : sizes) {
            if (m_smallestThatFits > 0 && devices > std::max(machine.devices, replicaGrowth * m_smallestThatFits))
                break;
            trySize(devices);
        }
        if (m_job.kind == Kind::LlmServing && m_job.disaggregate.value_or(m_job.outputTokens > 1))
            addSeparatePools();
        if (!m_found.estimates.empty())
            return std::move(m_found);
        if (m_job.kind == Kind::LlmServing && m_job.disaggregate == true && !m_fitting.empty())
            return whyNoPools(sizes.back());
        return m_quickest ? whyTooSlow() : whyTooLarge(sizes.back());
    }

private:
    void trySize(int devices)
    {
        m_bestRate = m_found.estimates.empty() ? 0 : m_found.estimates.back().rate;
        m_best.reset();
        const Speculation method = speculationOf(m_job);
        for (ReplicaLayout layout : replicaLayouts(m_job, m_model.machine(), devices)) {
            const InferenceSplit plain = m_model.split(layout);
            if (!fits(plain))
                continue;
            if (m_smallestThatFits == 0)
                m_smallestThatFits = devices;
            if (method == Speculation::None || !m_job.speculative)
                tryLayout(plain);
            if (method == Speculation::None)
                continue;
            layout.speculation = method;
            for (const int drafts : draftsTried) {
                layout.draftTokens = drafts;
                if (const InferenceSplit split = m_model.split(layout); fits(split))
                    tryLayout(split);
            }
        }
        if (m_best)
            m_found.estimates.push_back(estimateOf(m_best->first, m_best->second));
    }

    bool fits(const InferenceSplit& split)
    {
        if (m_model.batchThatFits(split) >= 1) {
            m_fitting.push_back(split);
            return true;
        }
        if (!m_leanest || m_model.memory(split, 1).needed() < m_model.memory(*m_leanest, 1).needed())
            m_leanest = split;
        return false;
    }

    void tryLayout(const InferenceSplit& split)
    {
        const bool isLive = m_job.kind == Kind::LlmServing;
        if (isLive && m_job.disaggregate == true)
            return;
        const Replica replica{.generator = {m_model, split}, .devices = split.devices()};
        if (replica.generator.fullRate * (1 - leastHeadroom(m_job, false)) <= m_bestRate)
            return;
        const double generating = isLive ? mostGeneratingWithinTargets(replica.generator, m_percentile) : 1;
        if (generating <= 0) {
            noteTooSlow(replica);
        } else if (const double rate = ratesOf(replica, generating).budgeted; rate > m_bestRate) {
            m_bestRate = rate;
            m_best = {replica, generating};
        }
    }

    void noteTooSlow(const Replica& replica)
    {
        if (!m_found.estimates.empty())
            return;
        const ReplicaLatencies lone = latenciesOf(replica, fewestGenerating(replica.generator));
        const auto share = [this](const ReplicaLatencies& times) {
            return std::max(times.ttft / m_job.maxTtft, times.tpot / m_job.maxTpot);
        };
        if (!m_quickest || share(lone) < share(*m_quickest)) {
            m_quickest = lone;
            m_quickestDevices = replica.devices;
        }
    }

    /// Keeps the list in order of size. Pools stay only where they are the fastest so far; a light load needs none.
    void addSeparatePools()
    {
        std::vector<Estimate>& estimates = m_found.estimates;
        double toBeat = 0;
        for (const Estimate& estimate : estimates)
            toBeat = std::max(toBeat, estimate.rate / estimate.devices);
        const std::vector<Estimate> pools = separatePools(m_model, m_fitting, toBeat);
        estimates.insert(estimates.end(), pools.begin(), pools.end());
        std::ranges::sort(estimates, {}, [](const Estimate& each) {
            return std::pair(each.devices, each.layout.prefillDevices > 0 ? 1 / each.rate : 0);
        });
        double fastest = 0;
        std::erase_if(estimates, [&fastest](const Estimate& each) {
            return std::exchange(fastest, std::max(fastest, each.rate)) >= each.rate && each.layout.prefillDevices > 0;
        });
    }

    Candidates whyNoPools(int mostDevices) const
    {
        if (2 * m_smallestThatFits > mostDevices) {
            return {.obstacle = Obstacle::Fabric,
                    .whyNone = "disaggregated prefill needs two copies of the model, on " +
                               formatCount(2 * m_smallestThatFits, "device") + ", and only " +
                               formatCount(mostDevices, "device") + " can work together here."};
        }
        return {.obstacle = Obstacle::Latency,
                .whyNone = "with disaggregated prefill, no layout meets the targets of " +
                           formatDuration(m_job.maxTtft) + " to the first token and " + formatDuration(m_job.maxTpot) +
                           " per token."};
    }

    Candidates whyTooSlow() const
    {
        const Job& job = m_job;
        const Duration ttft = m_quickest.value_or(ReplicaLatencies{}).ttft;
        const Duration tpot = m_quickest.value_or(ReplicaLatencies{}).tpot;
        const std::string miss =
            ttft / job.maxTtft > tpot / job.maxTpot
                ? formatDuration(ttft) + " to the first token, but the target is " + formatDuration(job.maxTtft)
                : formatDuration(tpot) + " per token, but the target is " + formatDuration(job.maxTpot);
        return {.obstacle = Obstacle::Latency,
                .whyNone = "even one request at a time on " + formatCount(m_quickestDevices, "device") + " takes " +
                           miss + "."};
    }

    Candidates whyTooLarge(int mostDevices) const
    {
        const Machine& machine = m_model.machine();
        const DeviceClass deviceClass = machine.accelerator->deviceClass;
        const bool lacksFabric =
            mostDevices == machine.devices && deviceClass != DeviceClass::Cpu && deviceClass != DeviceClass::Edge;
        const std::string ending = lacksFabric ? ", and no fast inter-node network is listed." : ".";
        if (!m_leanest) {
            return {.obstacle = lacksFabric ? Obstacle::Fabric : Obstacle::Unsuited,
                    .whyNone = "the specified parallelism does not work for this model on up to " +
                               formatCount(mostDevices, "device") + ending};
        }
        const MemoryUse memory = m_model.memory(*m_leanest, 1);
        return {.obstacle = Obstacle::Memory,
                .whyNone = std::string(m_job.maxContextTokens ? "the model and the longest request need "
                                                              : "the model and one request need ") +
                           formatMemory(memory.needed()) + (m_leanest->devices() > 1 ? " on each of " : " on ") +
                           formatCount(m_leanest->devices(), "device") + ", but capacity is " +
                           formatMemory(memory.usable) + ending};
    }

    const InferenceModel& m_model;
    const Job& m_job;
    std::optional<Percentile> m_percentile;
    Candidates m_found;
    std::vector<InferenceSplit> m_fitting;
    int m_smallestThatFits = 0;
    /// Of the size being tried, with the requests that it generates for.
    std::optional<std::pair<Replica, double>> m_best;
    double m_bestRate = 0;
    std::optional<InferenceSplit> m_leanest;
    std::optional<ReplicaLatencies> m_quickest;
    int m_quickestDevices = 0;
};

} // namespace

std::vector<ReplicaLayout> replicaLayouts(const Job& job, const Machine& machine, int devices)
{
    const ModelShape& model = job.model;
    const int linked = linkedDevices(machine, devices);
    std::vector<ReplicaLayout> layouts;
    for (int pipeline = 1; pipeline <= std::min(devices, job.pipelineParallel.value_or(deepestServingPipeline));
         ++pipeline) {
        const int tensor = devices / pipeline;
        const bool wholeHeads =
            model.heads % tensor == 0 && (model.kvHeads % tensor == 0 || tensor % model.kvHeads == 0);
        const bool tensorAllowed = job.tensorParallel ? tensor == *job.tensorParallel : linked % tensor == 0;
        if (devices % pipeline != 0 || pipeline > model.layers || pipeline != job.pipelineParallel.value_or(pipeline) ||
            !wholeHeads || !tensorAllowed || !splitLoads(job, *machine.accelerator, tensor))
            continue;
        layouts.push_back({tensor, pipeline});
        // Over a fast link the widest tensor split is the one that is used.
        if (machine.accelerator->topology != Topology::Pcie)
            break;
    }
    if (devices > 1 && model.experts >= devices && model.experts % devices == 0 &&
        job.tensorParallel.value_or(1) == 1 && job.pipelineParallel.value_or(1) == 1)
        layouts.push_back({.tensor = devices, .expertParallel = true});
    return layouts;
}

Candidates llmInferenceCandidates(const Job& job, const Machine& machine)
{
    const Accelerator& chip = *machine.accelerator;
    if (chip.peak(usualPrecision(chip)).base <= 0 || chip.memoryBandwidth.base <= 0)
        return {.obstacle = Obstacle::Precision,
                .whyNone = "the catalog has no peak FLOPS or no memory bandwidth for it."};
    if (job.speculative == Speculation::Mtp && job.model.predictionLayers == 0)
        return {.obstacle = Obstacle::Unsuited,
                .whyNone = "MTP needs the model's own prediction layers, and " + job.model.name +
                           " has none. Choose another speculative decoding method, or leave it on automatic."};
    const InferenceModel model = todaysInferenceModel(job, machine);
    return ReplicaSearch(model).run();
}

bool holdsOneRequest(const Job& job, const Machine& machine, int devices)
{
    const InferenceModel model = todaysInferenceModel(job, machine);
    std::vector<int> sizes = replicaSizes(job, machine);
    std::erase_if(sizes, [devices](int size) { return size > devices; });
    return std::any_of(sizes.rbegin(), sizes.rend(), [&](int size) {
        return std::ranges::any_of(replicaLayouts(job, machine, size), [&](ReplicaLayout layout) {
            layout.speculation = job.speculative.value_or(Speculation::None);
            layout.draftTokens = layout.speculation == Speculation::None ? 0 : draftsTried.back();
            return model.batchThatFits(model.split(layout)) >= 1;
        });
    });
}

Estimate llmServingAtLoad(const Job& job, const Machine& machine, const Estimate& replica, double perSecond)
{
    const InferenceModel model = todaysInferenceModel(job, machine);
    const Replica copies = replicaOf(model, replica);
    Estimate loaded = replica;
    setLoad(loaded, copies,
            generatingAtRate(copies.generator, std::max(perSecond, 1e-12) / copies.generators, replica.mostGenerating));
    return loaded.ttft <= job.maxTtft && loaded.tpot <= job.maxTpot ? loaded : replica;
}

} // namespace ridgepoint
