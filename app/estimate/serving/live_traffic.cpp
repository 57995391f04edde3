#include "estimate/serving/live_traffic.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double busiestQueue = 0.995; // Keeps a wait finite.
constexpr double hopelessShare = 1e9;
/// In published runs with speculation the 99th percentile of the time for each token is about 1.25 times the mean.
constexpr double variationOfAcceptance = 0.1;

Duration excessOf(const Wait& wait, const Percentile& percentile)
{
    if (wait.chance <= percentile.beyond)
        return {};
    return wait.mean * std::max(0.0, std::log(wait.chance / percentile.beyond) / wait.chance - 1);
}

/// For one of several servers that finish a request every `interval` when all are busy (Sakasegawa).
Wait waitForServer(double servers, double utilization, Duration interval, const Job& job, const char* id,
                   const char* name, auto r)
{
    Wait wait;
    const auto busy = r("utilization", std::min(utilization, busiestQueue));
    const auto chance =
        r.set(wait.chance, id, "chance of waiting", raisedTo(busy, squareRoot(2 * (r("places", servers) + 1)) - 1));
    const auto variation = r.assumed("length variation", job.lengthVariation, "length_variation");
    r.within(id).set(wait.mean, "mean", name,
                     chance * (1 + variation * variation) / 2 * r("time between departures", interval) / (1 - busy));
    return wait;
}

Duration prefillOfMiss(const InferenceModel& model, const InferenceSplit& split)
{
    if (model.job().cachedInputShare <= 0)
        return {};
    const double tokens = std::max(1.0, model.job().inputTokens);
    const double chunks = std::ceil(tokens / model.chunkTokens());
    return chunks * model.step(split, 0, tokens / chunks).total;
}

/// Each prompt that a reply meets starts a busy period, and the number of other replies is Poisson.
void setVariation(LiveLoad& live, const Generator& generator, double generating, double promptsBehind)
{
    const InferenceSplit& split = generator.split;
    const InferenceStep& decode = live.steady.decodeStep;
    const double lengths = 1 + std::pow(generator.model->job().lengthVariation, 2);
    const double idle = 1 - live.promptLoad;
    const Duration reply =
        std::max(1.0, generator.model->decodeSteps(split)) * decode.total + promptsBehind * live.pause;
    const double ofPauses = std::sqrt((generating * idle + promptsBehind) / idle) * lengths * (live.pause / reply);

    // The part of a step that grows with the batch; a slower step keeps more requests in it.
    const double growing =
        std::clamp(1 - (decode.weights + split.fixedEachStep + split.exchangeLatency) / decode.total, 0.0, 0.95);
    live.batchVariation = growing * std::sqrt(generating / std::max(0.05, (1 - growing) * idle)) / (1 + generating);
    const double ofLoad = ofPauses + live.batchVariation;
    live.token.variation = std::sqrt(ofLoad * ofLoad + draftVariation(split) * draftVariation(split));
    live.token.ceilingVariation =
        draftVariation(split) +
        live.batchVariation * (decode.total / split.tokensEachStep / live.token.ceiling.value_or(decode.total));
}

} // namespace

double draftVariation(const ReplicaLayout& layout)
{
    return layout.draftTokens > 0 ? variationOfAcceptance : 0;
}

template <class R>
Duration FirstToken::at(const std::optional<Percentile>& percentile, R r) const
{
    Duration time;
    const auto queue = r("wait behind prompts", behindPrompts.mean) + r("wait for memory", forSlot.mean);
    auto sum = r.fitted("front end", frontEnd, "request_time") + r("joining the batch", joining) + queue +
               r("own prefill", prefill);
    if (handover.base > 0)
        sum = sum + r("handover", handover);
    const auto mean = r.set(time, percentile ? "mean_ttft_ms" : "ttft_ms", "mean time to first token", sum);
    if (!percentile)
        return time;
    // The causes are independent, so what each adds at the percentile combines as standard deviations do.
    const Duration own = std::max(
        {Duration{}, (percentile->length - 1) * promptWork, percentile->lengthOfMiss * missedPrefill - prefill});
    const Duration queued = excessOf(behindPrompts, *percentile) + joining * (0.5 - percentile->beyond);
    r.set(time, "ttft_ms", "time to first token",
          mean + rootOfSquares(r("a long or uncached prompt", own), r("a long queue", queued),
                               r("full memory", excessOf(forSlot, *percentile))));
    return time;
}

template <class R>
Duration TokenTime::at(const std::optional<Percentile>& percentile, R r) const
{
    Duration time;
    auto formula = r("mean time per output token", mean);
    if (percentile)
        formula = formula * r("factor at the percentile", percentile->factor(variation));
    if (ceiling && percentile) {
        const Duration most = *ceiling * percentile->factor(ceilingVariation);
        formula = lesserOf(formula, r("most when every step is full", most));
    }
    r.set(time, "tpot_ms", "time per output token", formula);
    return time;
}

Generator::Generator(const InferenceModel& model, const InferenceSplit& split, bool takesPrompts)
    : model(&model), split(split), takesPrompts(takesPrompts), places(std::max(1.0, model.places(split))),
      largestBatch(takesPrompts ? std::min(places, std::floor(model.batchThatRuns(split))) : places),
      fullRate(steadyBatch(largestBatch).requestsPerSecond()),
      missedPrefill(takesPrompts ? prefillOfMiss(model, split) : Duration{})
{
}

double Generator::busyBatch(double generating) const
{
    return std::min(largestBatch, std::ceil(generating + burstDeviations * std::sqrt(generating)));
}

double Generator::mostGenerating(bool roomForBursts) const
{
    const double held = roomForBursts ? places / (1 + burstDeviations / std::sqrt(places)) : places;
    const double fed = model->chunkTokens() * split.schedulers() * split.pipeline / model->promptTokens() *
                       std::max(1.0, model->decodeSteps(split));
    return takesPrompts ? std::min(held, fed) : held;
}

template <class R>
LiveLoad liveLoad(const Generator& generator, double generating, R r)
{
    const InferenceModel& model = *generator.model;
    const InferenceSplit& split = generator.split;
    const Job& job = model.job();
    LiveLoad live{.steady = generator.steadyBatch(1 + generating, r)};
    const SteadyBatch& steady = live.steady;
    const auto others = r("other requests generating", generating);
    const auto decode = r("decode step", steady.decodeStep.total);
    const auto mixed = r("prefill step", steady.mixedStep.total);

    Duration life;
    const auto prompt =
        r.set(live.pause, "prefill.pause", "pause for a prompt",
              atLeast(mixed - decode, Duration{}) * r("prefill steps", steady.mixedSteps) / (1 + others));
    const double stepCount = std::max(1.0, model.decodeSteps(split));
    const auto steps = r("decode steps", stepCount);
    const auto reply = r.set(life, "reply_time", "response time", steps * decode + others * prompt);
    r.set(live.perSecond, "arrival_rate", "arrival rate", eachSecond(others, reply), "requests/s");
    const auto load = r.set(live.promptLoad, "prompt_load", "share of time on prompts", others * prompt / reply);

    // A reply starts just when its prompt leaves the queue, so it also pauses for all that were waiting behind it.
    const auto variation = r.assumed("length variation", job.lengthVariation, "length_variation");
    double behind = 0;
    const auto leftBehind = r.set(behind, "prompts_behind", "prompts left waiting",
                                  load + load * load * (1 + variation * variation) / (2 * (1 - load)));
    const Duration longestStep =
        steady.decodeStep.total +
        std::max(Duration{}, steady.mixedStep.total - steady.decodeStep.total) *
            (generator.takesPrompts ? std::max(1.0, model.chunkTokens() / steady.promptTokensEachStep) : 0);
    live.token.ceiling = longestStep / split.tokensEachStep;
    r.set(live.token.mean, "mean_tpot_ms", "mean time per output token",
          lesserOf((decode + leftBehind * prompt / steps) / (1 - load), r("longest step", longestStep)) /
              r("tokens in a step", split.tokensEachStep));
    setVariation(live, generator, generating, behind);

    FirstToken& first = live.first;
    first.frontEnd = model.constants().requestMilliseconds * units::millisecond;
    first.forSlot = waitForServer(generator.places, live.perSecond / generator.fullRate,
                                  units::second / generator.fullRate, job, "memory_wait", "wait for memory", r);
    if (!generator.takesPrompts)
        return live;
    first.missedPrefill = generator.missedPrefill;
    const auto chunks = r("chunks of a prompt", steady.ownSteps);
    const auto work = r.set(first.promptWork, "prefill.work", "work of a prompt",
                            chunks * atLeast(mixed - decode, Duration{}) / r("chunks in one step", steady.crowding));
    r.set(first.prefill, "prefill.own", "own prefill", chunks * decode + work);
    first.promptWork = std::max(Duration{}, first.promptWork - steady.ownSteps * steady.mixedStep.launching);
    r.set(first.joining, "joining", "joining the batch",
          r("utilization", 1 - std::exp(-generating - live.promptLoad)) *
              (r.fitted("steps to join", model.constants().joiningSteps, "joining_steps") + load / (1 - load)) *
              decode);
    // Pollaczek and Khinchine; and a prompt that leaves room in its step also waits for those that join it there.
    const auto room = r("room in a step", std::max(0.0, 1 - steady.promptTokensEachStep / model.chunkTokens()));
    r.set(first.behindPrompts.mean, "prompt_wait", "wait behind prompts",
          load / (1 - load) * (1 + variation * variation) / 2 * prompt * (1 + room * load / (1 + load)));
    first.behindPrompts.chance = live.promptLoad;
    return live;
}

template <class R>
double shortenSteps(LiveLoad& live, const Generator& generator, const std::optional<Percentile>& percentile, R outer)
{
    const InferenceModel& model = *generator.model;
    const InferenceSplit& split = generator.split;
    const Job& job = model.job();
    const SteadyBatch& steady = live.steady;
    FirstToken& first = live.first;
    const auto high = [&percentile](double variation) { return percentile ? percentile->factor(variation) : 1; };
    const Duration step = job.maxTpot * split.tokensEachStep / high(draftVariation(split));
    const double launching = split.launchEachStep / step;
    const Duration spare =
        step * std::sqrt(std::sqrt(std::max(0.0, 1 - launching * launching * launching * launching))) -
        steady.decodeStep.total * high(live.batchVariation);
    const Duration work = first.prefill - steady.ownSteps * steady.decodeStep.total;
    if (spare.base <= 0 || work.base <= 0)
        return hopelessShare;

    // A small chunk may cost more for each token, as it reads experts that a whole prompt reads only once.
    const double guess = std::min(model.chunkTokens(), model.promptTokens() * (spare / work));
    const double streams = std::min<double>(split.pipeline, steady.batch);
    const InferenceStep tried = model.step(split, steady.batch / streams, guess, streams);
    const double loss =
        std::max(1.0, (tried.total - tried.launching - steady.decodeStep.total) / guess * model.promptTokens() / work);
    live.promptTokensInStep = std::max(1.0, guess / loss);

    const auto r = outer.within("short_steps");
    double share = 0;
    const auto left = r.set(share, "share", "share of a step left to prompts",
                            r("time for prompts in a step", spare) / r("longest step within the target", step) /
                                r("loss in small chunks", loss));
    const double needed = live.promptLoad / share;
    const auto load =
        r.set(first.behindPrompts.chance, "load", "prefill queue load",
              lesserOf(r("share of time on prompts", live.promptLoad) / left, r.assumed("highest load", busiestQueue)));
    const auto variation = r.assumed("length variation", job.lengthVariation, "length_variation");
    r.set(first.behindPrompts.mean, "prompt_wait", "wait behind prompts",
          load / (1 - load) * (1 + variation * variation) / 2 * r("pause for a prompt", live.pause) / left);
    r.set(first.prefill, "prefill", "own prefill",
          r("work of a prompt", work) / left + r("decode step", steady.decodeStep.total));
    first.promptWork /= share;
    first.missedPrefill /= share;
    r.set(live.token.mean, "mean_tpot_ms", "mean time per output token",
          lesserOf(r("mean with long steps", live.token.mean), r.input("target", job.maxTpot, "max_tpot_ms")));
    live.token.ceiling = job.maxTpot;
    live.token.ceilingVariation = 0;
    return needed / busiestQueue;
}

template <class R>
Duration timeOfPackedPrompt(const InferenceModel& model, const InferenceSplit& split, double generated, R r)
{
    const double tokens = model.chunkTokens() * split.schedulers();
    Duration each;
    r.set(each, "each", "time per prompt",
          r("prefill step",
            model.step(split, generated / split.pipeline, tokens, split.pipeline, r.within("prefill")).total) *
              r("prompt tokens computed", model.promptTokens(), "tokens") /
              r("tokens in full steps", tokens * split.pipeline, "tokens"));
    return each;
}

template <class R>
Prefiller::Prefiller(const InferenceModel& model, const InferenceSplit& split, R r)
    : model(&model), layout(split), each(timeOfPackedPrompt(model, split, 0, r)),
      missedPrefill(prefillOfMiss(model, split))
{
    r.set(each, "each_with_setup", "time per prompt with its setup",
          r("time per prompt", each) +
              r.fitted("setup", model.constants().setupMilliseconds * units::millisecond, "setup_time") /
                  r("schedulers", split.schedulers()));
    const double chunks = std::ceil(model.promptTokens() / model.chunkTokens());
    r.set(alone, "alone", "own prefill",
          r("chunks of a prompt", chunks) *
              r("prefill step", model.step(split, 0, model.promptTokens() / chunks, 1, r.within("lone")).total));
    // A cache crosses the network where there is one, and otherwise the link.
    const Machine& machine = model.machine();
    const int linked = machine.network && machine.accelerator->podMachineDevices != machine.devices ? 1 : 2;
    const Duration sending = DeviceGroup(machine, 2, 1, linked).send(model.promptCache(split));
    r.set(handover, "handover", "handover",
          r.fitted("fixed time", model.constants().handoverMilliseconds * units::millisecond, "handover_time") +
              r("KV cache transfer", sending));
    each = std::max(each, sending / split.schedulers());
}

template <class R>
FirstToken Prefiller::firstToken(FirstToken first, double utilization, R r) const
{
    first.frontEnd = model->constants().requestMilliseconds * units::millisecond;
    first.handover = handover;
    first.prefill = first.promptWork = alone;
    first.missedPrefill = missedPrefill;
    first.behindPrompts = waitForServer(layout.expertParallel ? layout.tensor : 1, utilization, each, model->job(),
                                        "prompt_wait", "wait behind prompts", r);
    return first;
}

template Duration FirstToken::at(const std::optional<Percentile>&, Unrecorded) const;
template Duration FirstToken::at(const std::optional<Percentile>&, FormulaRecorder) const;
template Duration TokenTime::at(const std::optional<Percentile>&, Unrecorded) const;
template Duration TokenTime::at(const std::optional<Percentile>&, FormulaRecorder) const;
template LiveLoad liveLoad(const Generator&, double, Unrecorded);
template LiveLoad liveLoad(const Generator&, double, FormulaRecorder);
template double shortenSteps(LiveLoad&, const Generator&, const std::optional<Percentile>&, Unrecorded);
template double shortenSteps(LiveLoad&, const Generator&, const std::optional<Percentile>&, FormulaRecorder);
template Duration timeOfPackedPrompt(const InferenceModel&, const InferenceSplit&, double, Unrecorded);
template Prefiller::Prefiller(const InferenceModel&, const InferenceSplit&, Unrecorded);
template Prefiller::Prefiller(const InferenceModel&, const InferenceSplit&, FormulaRecorder);
template FirstToken Prefiller::firstToken(FirstToken, double, Unrecorded) const;
template FirstToken Prefiller::firstToken(FirstToken, double, FormulaRecorder) const;

} // namespace ridgepoint
