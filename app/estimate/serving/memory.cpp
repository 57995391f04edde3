#include "estimate/hardware/device_rates.h"
#include "estimate/loading.h"
#include "estimate/serving/model.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

// From vLLM's start-up reports in data/measurements/kv_memory.csv.
constexpr Bytes driverContext = 0.25 * units::gibibyte;
constexpr Bytes collectiveBuffers = 1.8 * units::gibibyte;
constexpr double mostMemoryForCollectives = 0.025;
constexpr Bytes samplingEachLogit = 15.5 * units::byte;

/// Captured graphs took 2.4 GiB of a 24 GB card: https://github.com/vllm-project/vllm/issues/7553
constexpr Bytes capturedGraphs = 2.5 * units::gibibyte;
constexpr double mostMemoryForGraphs = 0.1;
/// A team whose weights nearly fill the device lets the engine use more of it.
constexpr double mostSpareBesideWeights = 0.4;
/// llama.cpp captures no such graphs and pools no buffers; this is the default of its --fit-target.
constexpr Bytes llamaCppMargin = units::gibibyte;

} // namespace

template <class R>
void InferenceModel::splitMemory(InferenceSplit& split, R r) const
{
    const ModelShape& model = m_job.model;
    const double denseWays = split.expertParallel ? 1 : split.tensor;
    const double requestWays = split.expertParallel ? split.tensor : 1;
    const double stageShare = std::ceil(static_cast<double>(model.layers) / split.pipeline) / model.layers;

    // The first stage of a pipeline holds the input table and the last the output head.
    const double table = static_cast<double>(model.vocabulary) * model.hidden;
    const double tables = (split.pipeline > 1 ? table : model.embeddingParameters) + model.towerParameters;
    const auto ways = r("devices they are split across", denseWays);
    auto layers = r.input("dense parameters", denseParameters(model), "model") *
                  r("bytes per dense parameter", m_formats.dense.bytesEach) / ways;
    if (model.experts > 0) {
        layers = layers + r.input("expert parameters", model.expertParameters, "model") *
                              r("bytes per expert parameter", m_formats.experts.bytesEach) /
                              r("devices that experts are split across", split.tensor);
    }
    auto stage = r("share of the layers", stageShare);
    if (drafterShare(split) > 0)
        stage = stage * (1 + r("draft model share", drafterShare(split)));
    r.set(split.weights, "memory.weights", "weights",
          stage * layers +
              r("table parameters", tables) * r("bytes per table parameter", m_formats.tables.bytesEach) / ways);

    Bytes ofRequest;
    const auto length = r.input("input tokens", m_job.inputTokens, "input_tokens", "tokens") +
                        r.input("output tokens", m_job.outputTokens, "output_tokens", "tokens");
    r.set(ofRequest, "memory.request_cache", "cache of one request",
          length * r("bytes per token", m_fullCache / (m_job.inputTokens + m_job.outputTokens)) +
              r("recurrent state", m_state));
    // The recurrent state is divided even where keys and values are copied.
    const Bytes onDevice = m_fullCache * cacheShareOfDevice(split) + m_state / denseWays;
    auto cache = r("cache of one request", ofRequest) * stage *
                 r("share on one device", ofRequest.base > 0 ? onDevice / ofRequest / requestWays : 0);
    if (m_job.cachedInputShare > 0 && model.fullKvValuesPerToken > 0) {
        const Bytes prefix = m_job.cachedInputShare * m_job.inputTokens * model.fullKvValuesPerToken *
                             bitsPerValue(m_formats.cache) / 8 * cacheShareOfDevice(split) * units::byte;
        const auto shared =
            r.set(split.sharedPrefix, "memory.shared_prefix", "shared part of a prefix",
                  r("cached prefix on one device", std::min(prefix, onDevice)) * stage *
                      (1 - 1 / r.assumed("requests per prefix", m_job.requestsPerPrefix, "requests_per_prefix")));
        cache = cache - shared / r("devices with their own requests", requestWays);
    }
    r.set(split.cacheEachRequest, "memory.device_cache", "cache of a request on one device", cache);
    if (m_job.maxContextTokens) {
        const double longest = *m_job.maxContextTokens;
        const Bytes held =
            kvCacheBytes(model, longest, m_formats.cache) * cacheShareOfDevice(split) + m_state / denseWays;
        r.set(split.longestRequest, "memory.longest_request", "cache of the longest request",
              r.input("longest request", longest, "max_context_tokens", "tokens") *
                  r("bytes per token on one device", held / longest) * stage);
    }
    split.logitsEachRequest = model.vocabulary * samplingEachLogit / (requestWays * split.pipeline);
    split.promptActivations = m_chunkTokens * (4.0 * model.hidden + 3 * activeFfn() / denseWays) * 2 * units::byte;

    if (engineOf(m_job).id == "llama.cpp") {
        split.spare = {};
        split.buffers = driverContext + llamaCppMargin;
        return;
    }
    const Bytes device = memoryOfDevice(m_machine);
    split.spare =
        std::max(std::min(m_constants.spareMemory * device, mostSpareBesideWeights * (device - split.weights)),
                 std::min(capturedGraphs, mostMemoryForGraphs * device));
    split.buffers = driverContext;
    if (split.devices() > 1)
        split.buffers += std::min(collectiveBuffers, mostMemoryForCollectives * device);
}

template <class R>
MemoryUse InferenceModel::memory(const InferenceSplit& split, double batch, R r) const
{
    // A request lives whole on one device when only the experts are divided.
    const auto held =
        r("requests in flight", split.expertParallel ? std::ceil(batch / split.tensor) * split.tensor : batch);
    MemoryUse memory{.usable = memoryOfDevice(m_machine)};
    const auto weights = r("weights", memory[MemoryPart::Weights] = split.weights);
    auto requests = held * r("cache of a request on one device", split.cacheEachRequest);
    if (split.sharedPrefix.base > 0)
        requests = requests + r("shared part of a prefix", split.sharedPrefix);
    if (split.longestRequest.base > 0)
        requests = greaterOf(requests, r("cache of the longest request", split.longestRequest));
    const auto cache = r.set(memory[MemoryPart::KvCache], "memory.kv_cache", "KV cache", requests);
    const auto activations = r.set(memory[MemoryPart::Activations], "memory.activations", "activations",
                                   greaterOf(r("one chunk of a prompt", split.promptActivations),
                                             held * r("sampling for a request", split.logitsEachRequest)));
    const auto reserve =
        r.set(memory[MemoryPart::Reserve], "memory.reserve", "runtime reserve",
              r.fitted("spare memory", split.spare, "spare_memory") + r.assumed("driver and buffers", split.buffers));
    Bytes needed;
    r.set(needed, "memory.needed_bytes", "memory needed", weights + cache + activations + reserve);
    return memory;
}

double InferenceModel::batchThatFits(const InferenceSplit& split) const
{
    const Bytes free = memoryOfDevice(m_machine) - split.weights - split.spare - split.buffers - units::kilobyte;
    const Bytes forRequests = free - split.sharedPrefix;
    double fits = std::min((forRequests - split.promptActivations) / std::max(split.cacheEachRequest, units::byte),
                           forRequests / (split.cacheEachRequest + split.logitsEachRequest));
    if (split.longestRequest.base > 0) {
        const Bytes left = free - split.longestRequest;
        fits = std::min(fits, left < split.promptActivations ? 0 : left / split.logitsEachRequest);
    }
    return split.expertParallel ? std::floor(fits / split.tensor) * split.tensor : fits;
}

Bytes InferenceModel::promptCache(const InferenceSplit& split) const
{
    return (kvCacheBytes(m_job.model, m_job.inputTokens, m_formats.cache) * cacheShareOfDevice(split) +
            m_state / (split.expertParallel ? 1 : split.tensor)) /
           split.pipeline;
}

template void InferenceModel::splitMemory(InferenceSplit&, Unrecorded) const;
template void InferenceModel::splitMemory(InferenceSplit&, FormulaRecorder) const;
template MemoryUse InferenceModel::memory(const InferenceSplit&, double, Unrecorded) const;
template MemoryUse InferenceModel::memory(const InferenceSplit&, double, FormulaRecorder) const;

} // namespace ridgepoint
