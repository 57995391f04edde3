#include "estimate/estimate.h"

#include "core/numbers.h"
#include "estimate/items/boosted_trees.h"
#include "estimate/items/inference.h"
#include "estimate/items/preprocessing.h"
#include "estimate/items/trace.h"
#include "estimate/items/training.h"
#include "estimate/loading.h"
#include "estimate/rl/search.h"
#include "estimate/rl/trace.h"
#include "estimate/serving/anchor.h"
#include "estimate/serving/search.h"
#include "estimate/serving/trace.h"
#include "estimate/speed_model.h"
#include "estimate/training/candidates.h"
#include "estimate/training/trace.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

/// What is left to doubt after a user's own measurement: other sizes, layouts and days.
constexpr SpeedRange anchoredRange{0.93, 1.05, true};
constexpr int anchorBisections = 10;

SpeedModel speedModelFor(Kind kind)
{
    switch (kind) {
    case Kind::LlmServing:
        return {.candidates = llmInferenceCandidates, .atLoad = llmServingAtLoad, .trace = traceLlmInference};
    case Kind::LlmBatch:
        return {.candidates = llmInferenceCandidates, .trace = traceLlmInference};
    case Kind::LlmTraining:
        return {.candidates = llmTrainingCandidates, .trace = traceLlmTraining};
    case Kind::LlmRl:
        return {.candidates = rlCandidates, .trace = traceRl};
    case Kind::ModelTraining:
        return {.candidates = itemTrainingCandidates, .trace = traceItemTraining};
    case Kind::ModelInference:
        return {.candidates = itemInferenceCandidates, .atLoad = itemInferenceAtLoad, .trace = traceItemInference};
    case Kind::ClassicMl:
        return {.candidates = boostedTreeCandidates, .trace = traceBoostedTrees};
    case Kind::Preprocessing:
        return {.candidates = preprocessingCandidates, .atLoad = preprocessingAtLoad, .trace = tracePreprocessing};
    default:
        return {};
    }
}

/// Hardware that is faster by a factor meets a target exactly when the modeled one meets the target times the factor.
Job withTargetsTimes(Job job, double factor)
{
    job.maxTtft *= factor;
    job.maxTpot *= factor;
    job.maxLatency *= factor;
    return job;
}

Estimate fasterBy(Estimate estimate, double factor)
{
    estimate.benchmarkRate *= factor;
    estimate.rate *= factor;
    estimate.modelFlopsUtilization *= factor;
    estimate.anchorFactor *= factor;
    for (std::optional<Duration>* time : {&estimate.ttft, &estimate.tpot, &estimate.latency}) {
        if (*time)
            **time /= factor;
    }
    return estimate;
}

/// In the unit of Job::benchmarks; zero without a candidate.
double bestRateForEachDevice(const Job& job, const Machine& machine, const Candidates& candidates)
{
    double best = 0;
    for (const Estimate& estimate : candidates.estimates)
        best = std::max(best, estimate.benchmarkRate / (estimate.devices * machine.deviceShare));
    return generatesText(job.kind) ? best * job.outputTokens : best;
}

/// A faster or slower device also changes the batch that meets the targets, so the factor is found by bisection.
/// Its lower end is kept, which leaves the scaled latencies within the targets.
Candidates withinTargetsAtMeasuredSpeed(const Job& job, const Machine& machine, double measured, double firstFactor)
{
    const SpeedModel model = speedModelFor(job.kind);
    double low = std::min(1.0, firstFactor);
    double high = std::max(1.0, firstFactor);
    for (int i = 0; i < anchorBisections; ++i) {
        const double middle = std::sqrt(low * high);
        const Candidates tried = model.candidates(withTargetsTimes(job, middle), machine);
        (middle * bestRateForEachDevice(job, machine, tried) <= measured ? low : high) = middle;
    }
    return model.candidates(withTargetsTimes(job, low), machine);
}

Candidates anchoredTo(double measured, const Job& job, const Machine& machine, Candidates candidates)
{
    if (demandOf(job) == Demand::Rate) {
        const double factor = measured / bestRateForEachDevice(job, machine, candidates);
        candidates = withinTargetsAtMeasuredSpeed(job, machine, measured, factor);
    }
    if (candidates.estimates.empty()) {
        return {.obstacle = Obstacle::Latency,
                .whyNone = "at your measured " + formatNumber(measured) +
                           " per second per device, even a single request misses the latency target."};
    }
    const double factor = measured / bestRateForEachDevice(job, machine, candidates);
    for (Estimate& estimate : candidates.estimates) {
        estimate = fasterBy(estimate, factor);
        estimate.range = {std::max(estimate.range.low, anchoredRange.low),
                          std::min(estimate.range.high, anchoredRange.high), true};
    }
    return candidates;
}

/// The run that is most like the best replica says how much faster the chip is than modeled.
Candidates anchoredToRuns(const Job& job, const Machine& machine, Candidates modeled)
{
    const Accelerator& chip = *machine.accelerator;
    const auto best =
        std::ranges::max_element(modeled.estimates, {}, [](const Estimate& each) { return each.rate / each.devices; });
    const bool tooSlow = best == modeled.estimates.end();
    const std::optional<Anchor> anchor = nearestAnchor(job, chip, tooSlow ? Estimate{} : *best);
    if (!anchor || (tooSlow && modeled.obstacle != Obstacle::Latency))
        return modeled;
    Candidates candidates = llmInferenceCandidates(withTargetsTimes(job, anchor->factor()), machine);
    if (candidates.estimates.empty()) {
        return {.obstacle = Obstacle::Latency,
                .whyNone = "at the speed of your benchmark, even one request at a time misses the latency targets."};
    }
    for (Estimate& estimate : candidates.estimates) {
        estimate = fasterBy(estimate, anchor->factor());
        estimate.range = rangeAnchoredTo(*anchor->run, job, chip, estimate);
        estimate.anchorRun = static_cast<int>(anchor->run - job.benchmarkRuns.data());
    }
    return candidates;
}

/// Keeps the modeled step under another id and adds the scaled one under its own.
void anchorStep(Trace& trace, const std::string& id, const TraceValue& factor, bool isRate)
{
    const auto step = std::ranges::find(trace, id, &TraceStep::id);
    if (step == trace.end())
        return;
    TraceValue result = step->result;
    step->id = "modelled." + id;
    step->result.name = "modeled " + result.name;
    TraceValue modeled = step->result;
    modeled.reference = step->id;
    for (TraceStep& other : trace) {
        for (TraceValue& input : other.inputs) {
            if (input.origin == Origin::Step && input.reference == id)
                input.reference = modeled.reference;
        }
    }
    result.value = isRate ? result.value * factor.value : result.value / factor.value;
    trace.push_back({id, modeled.name + (isRate ? " × " : " ÷ ") + factor.name, {modeled, factor}, result, {}});
}

TraceStep stepOfMeasuredSpeed(double measured, double factor)
{
    return {"anchor",
            "your measurement ÷ best modeled rate",
            {{"your measurement", measured, "per second per device", Origin::Input, "benchmarks"},
             {"best modeled rate", measured / factor, "per second per device", Origin::Step, ""}},
            {},
            "Your own benchmark replaces the modeled speed; the model only scales it to other sizes."};
}

TraceStep stepOfBenchmarkRun(const BenchmarkRun& run, double factor)
{
    const std::string load = run.concurrency
                                 ? formatCount(std::round(*run.concurrency), "request") + " concurrent requests"
                                 : "no limit on concurrency";
    return {"anchor",
            "measured throughput ÷ expected throughput",
            {{"measured throughput", run.outputTokensPerSecond, "tokens/s", Origin::Step, ""},
             {"expected throughput", run.outputTokensPerSecond / factor, "tokens/s", Origin::Step, ""}},
            {},
            "Both are for your benchmark run" + (run.source.empty() ? "" : " (" + run.source + ")") + ": " +
                formatCount(run.devices, "device") + ", " + load + ", " +
                formatCount(std::round(run.inputTokens), "token") + " in and " + formatFixed(run.outputTokens, 0) +
                " out. The same ratio is applied to this workload."};
}

void traceAnchor(TraceStep step, double factor, Trace& trace)
{
    const TraceValue anchor{"calibration factor", factor, "", Origin::Step, "anchor"};
    for (TraceStep& modeled : trace) {
        for (TraceValue& input : modeled.inputs) {
            if (input.reference == "max_tpot_ms") // Scaled to the modeled speed, so no longer the input.
                input = {input.name, input.value, input.unit};
        }
    }
    step.result = anchor;
    trace.push_back(std::move(step));
    for (const char* latency : {"ttft_ms", "tpot_ms", "latency_ms"})
        anchorStep(trace, latency, anchor, false);
    anchorStep(trace, "rate", anchor, true);
}

} // namespace

Candidates candidatesFor(const Job& job, const Machine& machine)
{
    const SpeedModel model = speedModelFor(job.kind);
    if (!model.candidates)
        return {.obstacle = Obstacle::Unsuited, .whyNone = "this workload type has no speed to estimate."};
    if (auto why = whyNotLoadable(job, *machine.accelerator))
        return {.obstacle = Obstacle::Unsuited, .whyNone = std::move(*why)};
    Candidates candidates = model.candidates(job, machine);
    const auto measured = job.benchmarks.find(machine.accelerator->id);
    if (measured == job.benchmarks.end() &&
        std::ranges::count(job.benchmarkRuns, machine.accelerator->id, &BenchmarkRun::accelerator) > 0)
        return anchoredToRuns(job, machine, std::move(candidates));
    if (measured == job.benchmarks.end() || measured->second <= 0 || candidates.estimates.empty())
        return candidates;
    return anchoredTo(measured->second, job, machine, std::move(candidates));
}

Estimate atLoad(const Job& job, const Machine& machine, const Estimate& replica, double perSecond)
{
    const SpeedModel model = speedModelFor(job.kind);
    if (!model.atLoad)
        return replica;
    if (!replica.range.anchored)
        return model.atLoad(job, machine, replica, perSecond);
    const double factor = replica.anchorFactor;
    Estimate loaded = fasterBy(
        model.atLoad(withTargetsTimes(job, factor), machine, fasterBy(replica, 1 / factor), perSecond / factor),
        factor);
    loaded.rate = replica.rate;
    loaded.benchmarkRate = replica.benchmarkRate;
    return loaded;
}

void traceEstimate(const Job& job, const Machine& machine, const Estimate& estimate, Trace& trace)
{
    const SpeedModel model = speedModelFor(job.kind);
    if (!model.trace)
        return;
    const auto measured = job.benchmarks.find(machine.accelerator->id);
    const bool byRun = estimate.anchorRun >= 0 && estimate.anchorRun < std::ssize(job.benchmarkRuns);
    if (!estimate.range.anchored || (!byRun && measured == job.benchmarks.end())) {
        model.trace(job, machine, estimate, trace);
        return;
    }
    const double factor = estimate.anchorFactor;
    model.trace(withTargetsTimes(job, factor), machine, fasterBy(estimate, 1 / factor), trace);
    traceAnchor(byRun ? stepOfBenchmarkRun(job.benchmarkRuns[static_cast<size_t>(estimate.anchorRun)], factor)
                      : stepOfMeasuredSpeed(measured->second, factor),
                factor, trace);
}

} // namespace ridgepoint
