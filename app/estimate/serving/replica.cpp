#include "estimate/serving/replica.h"
#include "estimate/serving/capacity.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double leastTrafficHeadroom = 0.05;
/// An assumption: two pools cannot lend each other time when the mix of prompts and replies drifts.
constexpr double leastHeadroomOfPools = 0.1;
constexpr int utilizationBisections = 7;

Bottleneck inferenceBottleneck(const Generator& generator, const SteadyBatch& steady, double generating)
{
    const auto timeOn = [&steady](Duration InferenceStep::*part) {
        return (steady.steps - steady.mixedSteps) * steady.decodeStep.*part +
               steady.mixedSteps * steady.mixedStep.*part;
    };
    const Duration weights = timeOn(&InferenceStep::weights);
    if (weights + timeOn(&InferenceStep::overhead) > steady.requestTime / 3) { // A larger batch would pay.
        const bool isFull = steady.batch >= generator.largestBatch || generating >= generator.mostGenerating(true);
        if (!isFull)
            return Bottleneck::Latency;
        if (generator.largestBatch + 1 > generator.model->batchThatFits(generator.split))
            return Bottleneck::MemoryCapacity;
    }
    const std::array<std::pair<Duration, Bottleneck>, 4> shares{
        {{timeOn(&InferenceStep::products) - weights + timeOn(&InferenceStep::attention), Bottleneck::Compute},
         {weights + timeOn(&InferenceStep::cache) + timeOn(&InferenceStep::traffic), Bottleneck::MemoryBandwidth},
         {timeOn(&InferenceStep::exchange), Bottleneck::Communication},
         {timeOn(&InferenceStep::overhead), Bottleneck::Overhead}}};
    return std::ranges::max(shares).second;
}

double batchOf(const Generator& generator, double generating)
{
    return generator.model->job().kind == Kind::LlmServing ? generator.busyBatch(generating) : generator.largestBatch;
}

} // namespace

InferenceModel todaysInferenceModel(const Job& job, const Machine& machine)
{
    const Accelerator& chip = *machine.accelerator;
    const std::string_view engine = servingEngine(job, chip);
    return {job,
            machine,
            inferenceConstants(inferenceCalibration(), chip, engine),
            {.untuned = job.tuning == Tuning::Tuned ? 0.0 : 1.0, .usesCpuTiles = usesCpuTiles(engine)}};
}

std::optional<Percentile> percentileOf(const Job& job)
{
    if (!job.latencyPercentile)
        return std::nullopt;
    return Percentile(*job.latencyPercentile, job.lengthVariation, job.cachedInputShare);
}

double leastHeadroom(const Job& job, bool separatePrefill)
{
    if (job.kind != Kind::LlmServing)
        return 0;
    return job.trafficHeadroom.value_or(separatePrefill ? leastHeadroomOfPools : leastTrafficHeadroom);
}

template <class R>
Replica replicaOf(const InferenceModel& model, const Estimate& estimate, R r)
{
    const Layout& layout = estimate.layout;
    const InferenceSplit split =
        model.split({std::max(layout.tensorParallel, layout.expertParallel), layout.pipelineParallel,
                     layout.expertParallel > 1, layout.speculation, layout.draftTokens},
                    r);
    Replica replica{.generator = {model, split, layout.prefillDevices == 0},
                    .generators = layout.dataParallel,
                    .prefillers = layout.prefillDevices / layout.prefill.devices(),
                    .devices = estimate.devices};
    if (replica.prefillers > 0) {
        const auto pool = r.within("prompt_pool");
        replica.prefiller.emplace(model, model.split(layout.prefill, pool), pool);
    }
    return replica;
}

double mostPrompts(const Prefiller& prefiller, const std::optional<Percentile>& percentile)
{
    const Duration allowed = promptsShareOfTarget * prefiller.model->job().maxTtft;
    double low = 0;
    double high = 1;
    for (int i = 0; i < utilizationBisections; ++i) {
        const double middle = (low + high) / 2;
        (prefiller.firstToken({}, middle).at(percentile) <= allowed ? low : high) = middle;
    }
    return eachSecond(low, prefiller.each);
}

template <class R>
ReplicaRates ratesOf(const Replica& replica, double generating, R r)
{
    const Generator& generator = replica.generator;
    const InferenceModel& model = *generator.model;
    const Job& job = model.job();
    const bool isLive = job.kind == Kind::LlmServing;
    const double batch = batchOf(generator, generating);
    const Duration request = generator.steadyBatch(batch, isLive ? r.within("full") : r).requestTime;
    auto full = eachSecond(r("largest batch", batch, "requests"), r("time of a request in the batch", request));
    auto arrivals =
        r("max arrival rate within the targets", isLive ? liveLoad(generator, generating).perSecond : 0, "requests/s");
    if (replica.prefiller) {
        const auto generators = r("decode replicas", replica.generators);
        const auto prefillers = r("prefill replicas", replica.prefillers);
        full = lesserOf(generators * full, eachSecond(prefillers, r("time per prompt", replica.prefiller->each)));
        arrivals = lesserOf(generators * arrivals,
                            prefillers * r("max prompt rate within the target",
                                           mostPrompts(*replica.prefiller, percentileOf(job)), "requests/s"));
    }
    ReplicaRates rates;
    auto rate = r.set(rates.benchmark, "benchmark_rate", "benchmark rate", full, "requests/s");
    if (isLive) {
        double headroom = 0;
        const double least = leastHeadroom(job, replica.prefiller.has_value());
        const auto floor = job.trafficHeadroom ? r.input("minimum headroom", least, "traffic_headroom")
                                               : r.assumed("minimum headroom", least);
        rate = rate * (1 - r.set(headroom, "headroom", "headroom", greaterOf(floor, 1 - arrivals / rate)));
    }
    r.set(rates.budgeted, "rate", "throughput per replica", rate, "requests/s");
    return rates;
}

template <class R>
ReplicaLatencies latenciesOf(const Replica& replica, double generating, R r)
{
    const Job& job = replica.generator.model->job();
    const std::optional<Percentile> percentile = percentileOf(job);
    LiveLoad live = liveLoad(replica.generator, generating, r);
    if (const std::optional<Prefiller>& prefiller = replica.prefiller) {
        const double prompts =
            std::min(live.perSecond * replica.generators / replica.prefillers, mostPrompts(*prefiller, percentile));
        live.first = prefiller->firstToken(live.first, prompts * (prefiller->each / units::second), r);
    }
    if (job.outputTokens <= 1)
        live.token = {};
    if (!replica.prefiller && live.token.at(percentile) > job.maxTpot &&
        shareWithShortSteps(live, replica.generator, percentile) <= 1 + 1e-9)
        shortenSteps(live, replica.generator, percentile, r);
    return {live.first.at(percentile, r), live.token.at(percentile, r),
            live.first.at({}) + (job.outputTokens - 1) * live.token.mean, live.promptTokensInStep};
}

void setLoad(Estimate& estimate, const Replica& replica, double generating)
{
    const Generator& generator = replica.generator;
    const double batch = batchOf(generator, generating);
    estimate.generating = generating;
    estimate.layout.batch = batch * replica.generators;
    estimate.memory = generator.model->memory(generator.split, batch);
    if (generator.model->job().kind != Kind::LlmServing)
        return;
    const ReplicaLatencies latencies = latenciesOf(replica, generating);
    estimate.layout.promptTokensInStep = static_cast<int>(latencies.promptTokensInStep);
    estimate.ttft = latencies.ttft;
    estimate.tpot = latencies.tpot;
    estimate.latency = latencies.whole;
}

Estimate estimateOf(const Replica& replica, double mostGenerating)
{
    const Generator& generator = replica.generator;
    const InferenceModel& model = *generator.model;
    const InferenceSplit& split = generator.split;
    const Job& job = model.job();
    const ReplicaRates rates = ratesOf(replica, mostGenerating);
    Estimate estimate{.devices = replica.devices,
                      .layout = {.tensorParallel = split.expertParallel ? 1 : split.tensor,
                                 .pipelineParallel = split.pipeline,
                                 .expertParallel = split.schedulers(),
                                 .dataParallel = replica.generators,
                                 .precision = model.formats().arithmetic(job.model),
                                 .speculation = split.speculation,
                                 .draftTokens = split.draftTokens},
                      .benchmarkRate = rates.benchmark,
                      .rate = rates.budgeted,
                      .mostGenerating = mostGenerating};
    if (replica.prefiller) {
        estimate.layout.prefill = replica.prefiller->layout;
        estimate.layout.prefillDevices = replica.prefillers * replica.prefiller->layout.devices();
    }
    setLoad(estimate, replica, mostGenerating);
    const Accelerator& chip = *model.machine().accelerator;
    estimate.range = inferenceCalibration().range(chip, split.devices(), inferenceClassOf(job.model),
                                                  inferenceWidening(chip, model.stack().untuned));
    estimate.modelFlopsUtilization = per(rates.benchmark / estimate.devices * model.usefulFlops(), units::second) /
                                     peakOfDevice(model.machine(), estimate.layout.precision);
    estimate.bottleneck =
        inferenceBottleneck(generator, generator.steadyBatch(batchOf(generator, mostGenerating)), mostGenerating);
    if (job.kind == Kind::LlmServing && job.concurrentRequests)
        estimate.fewestReplicas =
            static_cast<int>(roundedUp(*job.concurrentRequests / (generator.places * replica.generators)));
    return estimate;
}

template Replica replicaOf(const InferenceModel&, const Estimate&, Unrecorded);
template Replica replicaOf(const InferenceModel&, const Estimate&, FormulaRecorder);
template ReplicaRates ratesOf(const Replica&, double, Unrecorded);
template ReplicaRates ratesOf(const Replica&, double, FormulaRecorder);
template ReplicaLatencies latenciesOf(const Replica&, double, Unrecorded);
template ReplicaLatencies latenciesOf(const Replica&, double, FormulaRecorder);

} // namespace ridgepoint
