#include "estimate/serving/model.h"

#include "estimate/hardware/device_rates.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

// vLLM's defaults for the tokens in one step. It counts an A100 among the small devices.
constexpr Bytes memoryForLargeChunks = 70 * units::gigabyte;
constexpr FlopRate peakForLargeChunks = 350 * units::teraflopPerSecond;
constexpr double largeChunkTokens = 8192;
constexpr double smallChunkTokens = 2048;
// And for the requests in flight.
constexpr double largeDefaultBatch = 1024;
constexpr double smallDefaultBatch = 256;
constexpr double tunedBatch = 2048;

/// Lengths are padded by half their standard deviation, up to the mean waste of buckets that double.
constexpr double paddingForEachDeviation = 0.5;
constexpr double paddingOfDoublingBuckets = 0.44;
constexpr Bytes recurrentStateValue = 4 * units::byte;
constexpr Bytes inferenceActivation = 2 * units::byte;
/// The softmax of one score takes as long as this many further dimensions of a head.
constexpr double softmaxAsHeadWidth = 64;
constexpr double usualHeadWidth = 128;
/// An assumption: with an FP8 cache, attention over prompts multiplies in FP8 too, but its softmax gains nothing.
constexpr double gainOfFp8Attention = 1.3;
constexpr double headsOfSparseKernel = 64; // An assumption: the rows of one matrix instruction.

/// Plain matrix products mature first, and gain only this part of what other kernels do from a newer release.
constexpr double ageingOfPlainProducts = 0.3;
// A plain layer runs about ten kernels. Latent attention adds six, and a shared expert three.
constexpr double latentKernelShare = 0.6;
constexpr double sharedExpertKernelShare = 0.3;

/// With a scale for each block of FP8 values, each of a layer's four products first rescales its input in a kernel.
constexpr double kernelsOfBlockScaling = 4;
/// Models with more experts than this are published with such scales.
constexpr int mostExpertsWithPlainScales = 16;

/// An assumption: consumer cards cannot write to each other, so their data crosses PCIe twice, through the host.
constexpr double crossingsThroughHost = 2;

/// A token is copied for each of its experts. Each copy is gathered, converted and summed: three reads and writes.
constexpr double movesOfRoutedCopy = 6;

// Assumptions about whole experts on separate devices.
constexpr double busiestOfMany = 1.4; ///< Standard deviations by which the largest of eight draws exceeds their mean.
constexpr double loadOfHottestDevice = 1.15;

/// The tokens on one device at which half of the exchange can be hidden: two half batches each read the weights.
constexpr double tokensForHalfOverlap = 32;

/// Each further draft is accepted this much less often: 1.92, 2.58 and 2.82 tokens a step were published for one to
/// three drafts, in TensorRT-LLM's first technical blog.
constexpr double acceptanceKeptEachDraft = 0.85;
/// More drafts than this form a tree of this depth.
constexpr int deepestDraft = 5;
// Assumptions: no published run uses a draft model or n-gram lookup.
constexpr double draftModelShare = 0.1;
constexpr double ngramAcceptance = 0.25;

bool scalesByBlock(const ModelShape& model, Precision arithmetic)
{
    return arithmetic == Precision::Fp8 && model.experts > mostExpertsWithPlainScales;
}

} // namespace

auto InferenceModel::promptTokensComputed(double& tokens, auto r) const
{
    return r.set(tokens, "prefill.tokens", "prompt tokens computed",
                 atLeast(r.input("input tokens", m_job.inputTokens, "input_tokens", "tokens") *
                             (1 - r.input("cached share", m_job.cachedInputShare, "cached_input_share")) *
                             r("padding", m_lengthPadding),
                         1.0),
                 "tokens");
}

InferenceModel::InferenceModel(const Job& job, const Machine& machine, const InferenceConstants& constants,
                               const InferenceStack& stack)
    : m_job(job), m_machine(machine), m_constants(constants), m_stack(stack),
      m_formats(inferenceFormats(job, *machine.accelerator))
{
    const ModelShape& model = job.model;
    const Accelerator& chip = *machine.accelerator;
    if (chip.staticShapes)
        m_lengthPadding += std::min(paddingForEachDeviation * job.lengthVariation, paddingOfDoublingBuckets);
    promptTokensComputed(m_promptTokens, Unrecorded{});
    const bool isCpu = chip.isCpu();
    const bool isLarge = memoryOfDevice(machine) >= memoryForLargeChunks &&
                         chip.peak(usualPrecision(chip)) > peakForLargeChunks && !isCpu;
    m_chunkTokens = isLarge ? largeChunkTokens : smallChunkTokens;

    m_fullCache = kvCacheBytes(model, job.inputTokens + job.outputTokens, m_formats.cache);
    // Long requests stay longest, so a step sees more than half of the mean output.
    m_meanContext =
        job.inputTokens + job.outputTokens * std::min(1.0, (1 + job.lengthVariation * job.lengthVariation) / 2);
    m_meanCache = kvBytesRead(model, m_meanContext, m_formats.cache);
    m_state = model.stateValues * recurrentStateValue;
    if (model.experts > 0)
        m_logOfExpertMiss = std::log(std::max(1e-9, 1 - static_cast<double>(model.activeExperts) / model.experts));

    m_maxBatch = stack.maxBatch.value_or(stack.untuned < 1                   ? tunedBatch
                                         : m_chunkTokens == largeChunkTokens ? largeDefaultBatch
                                                                             : smallDefaultBatch);

    // From here on the constants are those of this software.
    const auto untuned = [&stack](double factor) { return std::pow(factor, stack.untuned); };
    const double offCuda = isOffCuda(chip) && !stack.vendorsOwn ? untuned(constants.defaultOffCuda) : 1;
    const double kernelAge = std::exp(constants.kernelAgeing * stack.age) * offCuda;
    const double productAge = std::pow(kernelAge, ageingOfPlainProducts);
    const double kernels = kernelAge * untuned(constants.defaultKernels);
    const double experts = untuned(constants.defaultExperts);
    const double host = std::exp(constants.hostAgeing * stack.age) * untuned(constants.defaultHost) * offCuda;
    InferenceConstants& c = m_constants;
    c.matrixShare /= productAge;
    c.bandwidthShare /= productAge;
    c.layerMicroseconds *= kernels;
    c.quantizeMicroseconds *= kernels;
    c.layerTraffic *= kernels;
    c.attentionShare /= kernels;
    c.cacheShare /= kernels;
    // Untuned expert kernels lose most in small batches: large products are near their limit with any tiling.
    c.expertShare /= kernelAge * std::sqrt(experts);
    c.routingMicroseconds *= kernelAge * experts;
    c.exchangeLatency *= std::exp(constants.exchangeAgeing * stack.age) * untuned(constants.defaultKernels);
    c.stepMilliseconds *= host;
    c.sequenceMicroseconds *= host;
    c.exchangeOverlap *= 1 - stack.untuned;
    if (chip.topology == Topology::Pcie) {
        const double slower = c.pcieExchange * (chip.deviceClass == DeviceClass::Consumer ? crossingsThroughHost : 1);
        c.exchangeLatency *= slower;
        c.exchangeTransfer *= slower;
    }
    m_bandwidthKept = isCpu ? c.cpuBandwidth : 1;
    m_tablesKept = shareKeptBy(m_formats.tables);
    m_denseKept = shareKeptBy(m_formats.dense);
    m_expertsKept = shareKeptBy(m_formats.experts) * c.expertShare;
}

/// What the power limit and the format leave of the rate of large matrix products.
double InferenceModel::shareKeptBy(const WeightFormat& format) const
{
    const Accelerator& chip = *m_machine.accelerator;
    const double bits = bitsPerValue(format.arithmetic);
    double share = format.unpacked ? m_constants.unpackedShare : 1;
    share *= (bits <= 8 ? m_constants.narrowFormatShare : 1) * (bits <= 4 ? m_constants.fourBitShare : 1);
    share *= scalesByBlock(m_job.model, format.arithmetic) ? m_constants.blockScaleShare : 1;
    if (chip.isCpu() && !m_stack.usesCpuTiles && chip.peak(Precision::Fp32).base > 0)
        share *= chip.peak(Precision::Fp32) / chip.peak(format.arithmetic);
    else if (chip.isCpu() && chip.matrixUnit > 0)
        share *= m_constants.cpuTiles;
    return share * (sustainedMatrixRate(m_machine, format.arithmetic, m_constants.matrixShare, m_constants.picojoules) /
                    (peakOfDevice(m_machine, format.arithmetic) * m_constants.matrixShare));
}

double InferenceModel::activeFfn() const
{
    const ModelShape& model = m_job.model;
    const double ofExperts = static_cast<double>(model.activeExperts + model.sharedExperts) * model.expertFfn;
    const double expertShare = static_cast<double>(model.expertLayers) / model.layers;
    return expertShare * ofExperts + (1 - expertShare) * model.ffn;
}

/// For one token that comes after this many others, over all heads and layers.
double InferenceModel::attentionScores(double context) const
{
    return m_job.model.heads * attendedKeys(m_job.model, context);
}

Flops InferenceModel::attentionFlops(double context, double width) const
{
    return (4 * width * attentionScores(context) + 6 * m_job.model.stateValues) * units::flop +
           indexerFlops(m_job.model, context);
}

Flops InferenceModel::usefulFlops() const
{
    const ModelShape& model = m_job.model;
    const double computed = m_job.inputTokens * (1 - m_job.cachedInputShare) + m_job.outputTokens - 1;
    const double meanContext = m_job.inputTokens + m_job.outputTokens - 1 - computed / 2;
    const double body = model.activeParameters - model.embeddingParameters;
    const double head = static_cast<double>(model.vocabulary) * model.hidden;
    return 2 * (body * computed + head * m_job.outputTokens) * units::flop +
           computed * attentionFlops(meanContext, model.headDim);
}

void InferenceModel::splitProducts(InferenceSplit& split, auto r) const
{
    const ModelShape& model = m_job.model;
    const Accelerator& chip = *m_machine.accelerator;
    const double denseWays = split.expertParallel ? 1 : split.tensor;
    const auto bandwidth = r.bandwidth(m_machine) * m_bandwidthKept;
    const auto time = [&](ProductTimes& times, const char* group, const WeightFormat& format, double held, double used,
                          double padding, double kept, double readShare = 1) {
        const auto in = r.within(group);
        const Bytes each = format.bytesEach + (format.unpacked ? m_constants.unpackBytes : 0) * units::byte;
        in.set(times.read, "read", "reading all weights",
               r("weights on a device", held) * r("bytes each, with dequantization", each) /
                   (bandwidth *
                    r.fitted("share of bandwidth", m_constants.bandwidthShare * readShare, "bandwidth_share")));
        in.set(times.eachToken, "each_token", "multiplying one token",
               r("FLOPs per token", 2 * used * units::flop) * r("padding to tiles", padding) /
                   (r.peak(m_machine, format.arithmetic) *
                    r.fitted("share of peak", m_constants.matrixShare, "matrix_share") *
                    r("share left by power and format", kept)));
    };
    const double hiddenPadding = tilePadding(chip, model.hidden);
    const double dense = denseParameters(model) / denseWays;
    time(split.dense, "dense", m_formats.dense, dense, dense, hiddenPadding * tilePadding(chip, model.ffn / denseWays),
         m_denseKept);
    const double head = static_cast<double>(model.vocabulary) * model.hidden / denseWays;
    time(split.head, "head", m_formats.tables, head, head, 1, m_tablesKept);
    if (model.experts > 0) {
        const double held = model.expertParameters / split.tensor;
        const double width = model.expertFfn;
        time(split.experts, "experts", m_formats.experts, held, held * model.activeExperts / model.experts,
             hiddenPadding * tilePadding(chip, model.expertFfn),
             m_expertsKept * width / (width + m_constants.expertWidth), m_constants.expertBandwidth);
    }

    // Every device of a tensor group normalizes and adds the whole state of each token, and routes it.
    const double routed = static_cast<double>(model.expertLayers) * model.activeExperts * model.hidden;
    const double values =
        model.layers * (4.0 * model.hidden + 1.5 * activeFfn() / denseWays) + movesOfRoutedCopy * routed;
    r.set(split.trafficEachToken, "traffic_each_token", "elementwise work per token",
          r("bytes of a token's activations", values * inferenceActivation) *
              r.fitted("passes through memory", m_constants.layerTraffic, "layer_traffic") / bandwidth);
}

/// A device holds whole KV heads, so a wider split copies them; a latent cache is one head.
double InferenceModel::cacheShareOfDevice(const ReplicaLayout& layout) const
{
    const int heads = m_job.model.latentAttention ? 1 : std::max(1, m_job.model.kvHeads);
    return layout.expertParallel ? 1 : std::ceil(static_cast<double>(heads) / layout.tensor) / heads;
}

void InferenceModel::splitAttention(InferenceSplit& split, auto r) const
{
    const ModelShape& model = m_job.model;
    // Sparse latent attention works on whole compressed vectors in prompts too, and on a block of heads at once.
    const bool picksKeys = model.latentAttention && model.sparseLayers > 0;
    const double divided = split.expertParallel ? 1 : split.tensor;
    const double ways = picksKeys ? std::clamp(model.heads / headsOfSparseKernel, 1.0, divided) : divided;
    const auto rate = r.peak(m_machine, m_formats.tables.arithmetic) *
                      r("matmul efficiency", m_constants.matrixShare * m_tablesKept) *
                      r.fitted("share that attention keeps", m_constants.attentionShare, "attention_share");

    const double headWidth = model.headDim * tilePadding(*m_machine.accelerator, model.headDim);
    const double costedWidth =
        (headWidth + softmaxAsHeadWidth) * usualHeadWidth / (usualHeadWidth + softmaxAsHeadWidth);
    const bool inFp8 = m_formats.cache == Precision::Fp8 && m_machine.accelerator->peak(Precision::Fp8).base > 0;
    const double promptContext = m_job.inputTokens * (1 + m_job.cachedInputShare) / 2 * m_lengthPadding;
    r.set(split.attentionEachToken, "attention_each_token", "attention for a prompt token",
          r("FLOPs per device",
            attentionFlops(promptContext, picksKeys ? valuesOfCachedKey(model) : costedWidth) / ways) /
              (rate * r("gain from FP8", inFp8 ? gainOfFp8Attention : 1)));

    // In generating, each head of latent attention works on the whole compressed vector.
    const double width = model.latentAttention ? valuesOfCachedKey(model) : model.headDim;
    const double checked = 1 + split.draftTokens;
    const double scores = checked * attentionScores(m_meanContext) / ways;
    const Bytes read =
        m_lengthPadding * (m_meanCache * cacheShareOfDevice(split) + scores * m_constants.scoreBytes * units::byte) +
        2 * m_state / ways;
    r.set(split.cacheEachToken, "cache_each_token", "attention for a generated token",
          overlapped(r("cache read on a device", read) /
                         (r.bandwidth(m_machine) * m_bandwidthKept *
                          r.fitted("share of bandwidth", m_constants.cacheShare, "cache_share")),
                     r("FLOPs per device", checked * attentionFlops(m_meanContext, width) / ways) / rate));
}

void InferenceModel::splitExchange(InferenceSplit& split, auto r) const
{
    const ModelShape& model = m_job.model;
    if (split.devices() == 1)
        return;
    const int linked = linkedDevices(m_machine, split.devices());
    const DeviceGroup group(m_machine, split.tensor, 1, linked);
    const DeviceGroup stages(m_machine, split.pipeline, split.tensor, linked);
    const Bytes state = model.hidden * inferenceActivation;
    // Where the experts multiply in 8 bits or fewer, a token goes out in 8 and comes back in 16.
    const double sentShare = bitsPerValue(m_formats.experts.arithmetic) <= 8 ? 0.75 : 1;
    const auto forTokens = [&](double tokens) {
        const Duration hops = (split.pipeline - 1) * stages.send(tokens * state / split.tensor);
        if (!split.expertParallel)
            return hops + 2.0 * model.layers * group.allReduce(tokens * state);
        // A token goes once to each device that holds one of its experts, and comes back.
        const double copies = std::min(model.activeExperts, split.tensor);
        return hops + 2.0 * model.expertLayers * group.allToAll(tokens * copies / split.tensor * state * sentShare);
    };
    const Duration latency = forTokens(0);
    // Sending tokens to other devices and taking them back each sort them once more, as routing does.
    const double sortings = split.expertParallel ? 2 * model.expertLayers : 0;
    r.set(split.exchangeLatency, "exchange_latency", "latency",
          r("interconnect latency", latency) * r.fitted("factor", m_constants.exchangeLatency, "exchange_latency") +
              r("sorting tokens", sortings * m_constants.routingMicroseconds * units::microsecond));
    r.set(split.exchangeEachToken, "exchange_each_token", "transfer of a token",
          r("interconnect time", forTokens(1) - latency) *
              r.fitted("factor", m_constants.exchangeTransfer, "exchange_transfer"));
}

void InferenceModel::splitFixedTime(InferenceSplit& split, auto r) const
{
    const ModelShape& model = m_job.model;
    const InferenceConstants& c = m_constants;
    const double plainLayers = model.layers * (model.latentAttention ? 1 + latentKernelShare : 1) +
                               (model.sharedExperts > 0 ? sharedExpertKernelShare * model.expertLayers : 0);
    const double bits = bitsPerValue(m_formats.arithmetic(model));
    const double halvings = bits <= 4 ? 2 : bits <= 8 ? 1 : 0;
    const double conversions =
        halvings + (scalesByBlock(model, m_formats.arithmetic(model)) ? kernelsOfBlockScaling : 0);
    r.set(split.fixedEachStep, "fixed_each_step", "fixed time per step",
          r("plain layers", plainLayers) *
                  r.fitted("time per layer", c.layerMicroseconds * units::microsecond, "layer_time") +
              r("format conversions", model.layers * conversions) *
                  r.fitted("time per conversion", c.quantizeMicroseconds * units::microsecond, "quantise_time") +
              r("expert layers", model.expertLayers) *
                  r.fitted("routing time", c.routingMicroseconds * units::microsecond, "routing_time") +
              r.fitted("host time per step", c.stepMilliseconds * units::millisecond, "step_time"));
    r.set(split.launchEachStep, "launch_each_step", "launching the kernels",
          r("layers, with experts counted twice", plainLayers + model.expertLayers) *
              r.fitted("launch time", c.launchMicroseconds * units::microsecond, "launch_time"));
}

/// The drafter's weights and cache over the model's.
double InferenceModel::drafterShare(const ReplicaLayout& layout) const
{
    if (layout.draftTokens == 0 || layout.speculation == Speculation::Ngram)
        return 0;
    return layout.speculation == Speculation::Draft ? draftModelShare : 1.0 / m_job.model.layers;
}

void InferenceModel::splitDrafts(InferenceSplit& split, auto r) const
{
    if (split.draftTokens == 0)
        return;
    auto chance = split.speculation == Speculation::Ngram ? r.assumed("acceptance", ngramAcceptance)
                  : split.speculation == Speculation::Mtp
                      ? r.fitted("acceptance", m_constants.mtpAcceptance, "mtp_acceptance")
                      : r.fitted("acceptance", m_constants.eagleAcceptance, "eagle_acceptance");
    auto reached = chance;
    auto tokens = 1 + reached;
    for (int draft = 1; draft < std::min(split.draftTokens, deepestDraft); ++draft) {
        chance = chance * acceptanceKeptEachDraft;
        reached = reached * chance;
        tokens = tokens + reached;
    }
    r.set(split.tokensEachStep, "tokens_each_step", "tokens in a step", tokens);
}

template <class R>
InferenceSplit InferenceModel::split(const ReplicaLayout& layout, R r) const
{
    InferenceSplit split{layout};
    double tokens = 0;
    promptTokensComputed(tokens, r);
    splitMemory(split, r);
    splitProducts(split, r);
    splitAttention(split, r);
    splitExchange(split, r);
    splitFixedTime(split, r);
    splitDrafts(split, r);
    return split;
}

auto InferenceModel::productTime(InferenceStep& step, const ProductTimes& times, const char* name, double shareRead,
                                 double tokens, auto r) const
{
    Duration reading, multiplying, time;
    const auto read =
        r.set(reading, "read", "reading", r("share read", shareRead) * r("reading all weights", times.read));
    const auto arithmetic = r.set(multiplying, "arithmetic", "arithmetic",
                                  r("tokens", tokens) * r("multiplying one token", times.eachToken));
    const auto loss = r.fitted("overlap loss", m_constants.overlapLoss, "overlap_loss");
    const auto total =
        r.set(time, "time", name, overlapped(read, arithmetic) + loss * (read / (read + arithmetic)) * arithmetic);
    if (reading > multiplying)
        step.weights += time;
    return total;
}

template <class R>
InferenceStep InferenceModel::step(const InferenceSplit& split, double generated, double promptTokens, double streams,
                                   R r) const
{
    // With their own requests, all devices wait for the one that has a prompt to work through.
    const double ownGenerated =
        split.expertParallel ? std::max(std::min(1.0, generated), generated / split.tensor) : generated;
    const double ownPrompt = split.expertParallel ? std::max(std::min({promptTokens, m_promptTokens, m_chunkTokens}),
                                                             promptTokens / split.tensor)
                                                  : promptTokens;
    const double checked = 1 + split.draftTokens;
    const double tokens = checked * generated + promptTokens;
    const double ownTokens = checked * ownGenerated + ownPrompt;

    InferenceStep step;
    auto products = productTime(step, split.dense, "dense weights", 1, ownTokens, r.within("dense"));
    products = products + productTime(step, split.head, "output head", 1,
                                      checked * ownGenerated + ownPrompt / m_promptTokens, r.within("head"));
    if (split.experts.read.base > 0) {
        const double draws = 1 + m_constants.expertSpread * std::max(0.0, tokens - 1);
        const double touched = 1 - std::exp(m_logOfExpertMiss * draws);
        // Whole experts fall unevenly on the devices, and all wait for the one that drew most.
        const double unevenness =
            split.expertParallel
                ? std::min<double>(split.tensor - 1, busiestOfMany * std::sqrt((1 - touched) * split.tensor /
                                                                               (touched * m_job.model.experts)))
                : 0;
        const double hotExperts = split.expertParallel ? loadOfHottestDevice : 1;
        products = products + productTime(step, split.experts, "experts", std::min(1.0, touched * (1 + unevenness)),
                                          hotExperts * tokens, r.within("experts"));
    }
    auto total = r.set(step.products, "products", "matmuls", products);
    const auto generatedHere = r("generated tokens", ownGenerated);
    total = total + r.set(step.cache, "cache", "reading the cache",
                          generatedHere * r("attention for a generated token", split.cacheEachToken));
    if (promptTokens > 0) {
        total =
            total + r.set(step.attention, "attention", "attention over prompts",
                          r("prompt tokens", ownPrompt) * r("attention for a prompt token", split.attentionEachToken));
    }
    total = total + r.set(step.traffic, "traffic", "elementwise work",
                          r("tokens", ownTokens) * r("elementwise work per token", split.trafficEachToken));
    auto fixed = r("fixed time per step", split.fixedEachStep) +
                 generatedHere * r.fitted("host time per token", m_constants.sequenceMicroseconds * units::microsecond,
                                          "sequence_time");
    // The device waits for the host only when launching takes longer than the work.
    if (promptTokens > 0) {
        const Duration work = step.products + step.cache + step.attention + step.traffic + split.fixedEachStep +
                              split.exchangeLatency + tokens * split.exchangeEachToken;
        const auto onDevice = r("work on the device", work);
        fixed = fixed + r.set(step.launching, "launch", "waiting for launches",
                              atLeast(overlapped(onDevice, r("launching the kernels", split.launchEachStep)) - onDevice,
                                      Duration{}));
    }
    total = total + r.set(step.overhead, "overhead", "fixed costs", fixed);
    if (split.devices() > 1) {
        auto exchange = r("latency", split.exchangeLatency) +
                        r("tokens", tokens) * r("transfer of a token", split.exchangeEachToken);
        if (split.expertParallel && m_constants.exchangeOverlap > 0) {
            const double each = tokens / split.tensor;
            exchange = exchange - r.fitted("share hidden", m_constants.exchangeOverlap, "exchange_overlap") *
                                      r("share of that at this batch", each / (each + tokensForHalfOverlap)) *
                                      lesserOf(exchange, total);
        }
        if (streams > 1) {
            exchange = exchange + (total + exchange) * (r("batches in the pipeline", streams) - 1) *
                                      r.fitted("idle share", m_constants.pipelineIdle, "pipeline_idle");
        }
        total = total + r.set(step.exchange, "exchange", "communication", exchange);
    }
    if (drafterShare(split) > 0) {
        // A prompt passes through the drafter once.
        const double passes = 1 + (std::min(split.draftTokens, deepestDraft) - 1) * (1 - promptTokens / tokens);
        const auto share = split.speculation == Speculation::Draft
                               ? r.assumed("size of the draft model", draftModelShare)
                               : r.fitted("layers' worth of a pass", m_constants.draftLayers, "draft_layers") /
                                     r("layers", m_job.model.layers);
        total = total + r.set(step.drafting, "drafting", "drafting",
                              r("passes", passes) * (share * total + r("reading all weights", split.head.read)));
    }
    r.set(step.total, "step", promptTokens > 0 ? "prefill step" : "decode step", total);
    return step;
}

double InferenceModel::places(const InferenceSplit& split) const
{
    return std::floor(std::min(batchThatFits(split), split.schedulers() * m_maxBatch));
}

double InferenceModel::batchThatRuns(const InferenceSplit& split) const
{
    const double steps = std::ceil(m_promptTokens / m_chunkTokens) + decodeSteps(split);
    const double tokens = m_promptTokens + decodeSteps(split) * (1 + split.draftTokens);
    return split.schedulers() * std::clamp(m_chunkTokens * steps / tokens * split.pipeline, 1.0, m_maxBatch);
}

template <class R>
SteadyBatch InferenceModel::steadyBatch(const InferenceSplit& split, double batch, R r) const
{
    SteadyBatch steady{.batch = batch, .outputTokens = m_job.outputTokens};
    const double streams = std::min<double>(split.pipeline, batch);
    const double together = batch / streams;
    const auto chunks = r.set(steady.ownSteps, "prefill.chunks", "chunks of a prompt",
                              roundedUp(r("prompt tokens computed", m_promptTokens, "tokens") /
                                        r.assumed("tokens in a chunk", m_chunkTokens)));
    steady.steps = steady.ownSteps + decodeSteps(split);
    // Devices with their own requests should take up prompts in the same step. Half of them do where requests move
    // in waves, and far fewer where they arrive or end at random.
    const bool inWaves = m_job.kind == Kind::LlmBatch && m_job.lengthVariation == 0;
    const double inOneWave =
        split.expertParallel ? std::clamp(together / split.tensor, 1.0, split.tensor / 2.0 + 0.5) : 1;
    const double sharingOneStep = inWaves ? inOneWave : std::sqrt(inOneWave);
    steady.mixedSteps = std::min(steady.steps, together * steady.ownSteps / sharingOneStep);
    steady.promptTokensEachStep = together * m_promptTokens / steady.mixedSteps;
    steady.crowding = together * steady.ownSteps / sharingOneStep / steady.mixedSteps;

    const double generatedInMixed = std::max(0.0, together - together * steady.ownSteps / steady.mixedSteps);
    steady.decodeStep = step(split, together, 0, streams, r.within("decode"));
    steady.mixedStep = step(split, generatedInMixed, steady.promptTokensEachStep, streams, r.within("prefill"));
    const auto mixed = r("prefill step", steady.mixedStep.total);
    r.set(steady.requestTime, "request_time", "time of a request in the batch",
          r("decode steps", steady.steps - steady.mixedSteps) * r("decode step", steady.decodeStep.total) +
              r("prefill steps", steady.mixedSteps) * mixed);
    r.set(steady.prefillTime, "prefill.time", "own prefill", chunks * mixed);
    return steady;
}

template <class R>
SteadyBatch InferenceModel::decodingBatch(const InferenceSplit& split, double batch, R r) const
{
    SteadyBatch steady{.batch = batch,
                       .steps = std::max(1.0, decodeSteps(split)),
                       .mixedSteps = 0,
                       .ownSteps = 0,
                       .outputTokens = std::max(2.0, m_job.outputTokens)};
    const double streams = std::min<double>(split.pipeline, batch);
    steady.mixedStep = steady.decodeStep = step(split, batch / streams, 0, streams, r.within("decode"));
    r.set(steady.requestTime, "request_time", "time of a request in the batch",
          r("decode steps", steady.steps) * r("decode step", steady.decodeStep.total));
    return steady;
}

template InferenceStep InferenceModel::step(const InferenceSplit&, double, double, double, FormulaRecorder) const;
template SteadyBatch InferenceModel::decodingBatch(const InferenceSplit&, double, Unrecorded) const;
template SteadyBatch InferenceModel::decodingBatch(const InferenceSplit&, double, FormulaRecorder) const;
template InferenceSplit InferenceModel::split(const ReplicaLayout&, Unrecorded) const;
template InferenceSplit InferenceModel::split(const ReplicaLayout&, FormulaRecorder) const;
template InferenceStep InferenceModel::step(const InferenceSplit&, double, double, double, Unrecorded) const;
template SteadyBatch InferenceModel::steadyBatch(const InferenceSplit&, double, Unrecorded) const;
template SteadyBatch InferenceModel::steadyBatch(const InferenceSplit&, double, FormulaRecorder) const;

} // namespace ridgepoint
