#include "estimate/serving/trace.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "estimate/serving/search.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

std::string layoutNote(const ReplicaLayout& layout)
{
    if (layout.devices() == 1)
        return "One device holds the whole model.";
    const std::string spans = "One replica spans " + formatCount(layout.devices(), "device");
    if (layout.expertParallel)
        return spans + ", which divide the experts and each hold all other weights.";
    return spans + ": " + formatCount(layout.pipeline, "pipeline stage") + " of " +
           formatCount(layout.tensor, "device") + ".";
}

/// By the end of a step's id.
std::vector<std::pair<std::string_view, std::string>> notesOn(const InferenceModel& model, const InferenceSplit& split)
{
    const Job& job = model.job();
    const Accelerator& chip = *model.machine().accelerator;
    const std::string engine(servingEngine(job, chip));
    const std::string latency =
        job.latencyPercentile ? "For " + formatPercent(*job.latencyPercentile / 100, 3) + " of requests." : "The mean.";
    const std::string misses = job.latencyPercentile && job.cachedInputShare > 0
                                   ? " Up to one in ten is assumed to miss the prefix cache."
                                   : "";
    return {
        {"memory.weights", std::string(labelOf(model.formats().weights)) +
                               " weights, with their scales and with embeddings of 16 bits or more. " +
                               (job.model.experts > 0 ? "Every expert is held, used or not. " : "") +
                               layoutNote(split)},
        {"memory.request_cache",
         std::string(labelOf(model.formats().cache)) +
             " keys and values. Shared KV heads, latent attention and sliding windows all count."},
        {"memory.kv_cache", "Room for every request at its full length. Memory would hold " +
                                formatCount(std::floor(model.batchThatFits(split)), "request") + "."},
        {"memory.reserve", "Spare memory is reserved for CUDA graphs and fragmentation: about " +
                               formatPercent(model.constants().spareMemory) +
                               " of the device, and less when the weights nearly fill it."},
        {"memory.needed_bytes",
         "On the fullest device, which has " + formatMemory(memoryOfDevice(model.machine())) + "."},
        {"prefill.tokens", chip.staticShapes ? "This platform compiles for fixed shapes, so lengths are padded by half "
                                               "their standard deviation, 44% at most."
                                             : ""},
        {"prefill.chunks", "Prompts are processed in chunks, in the same steps as the tokens of other requests."},
        {"dense.time", "The longer of reading the weights and multiplying by them, which overlap imperfectly."},
        {"experts.read", "A step reads only the experts that its tokens touch."},
        {".cache", "Each generated token reads its request's cache."},
        {".attention", "Grows with the length of the prompt."},
        {".traffic", "Norms, activations and routing, which memory bandwidth limits."},
        {".exchange", "Two collectives per sharded layer, on the " + std::string(labelOf(chip.topology)) +
                          " topology. " + layoutNote(split)},
        {"fixed_each_step",
         "As fitted for today's release of " + (engine.empty() ? "the platform's own engine" : engine) +
             (job.tuning == Tuning::Tuned ? ", tuned" : ", with default settings") +
             ". Latent attention and shared experts run more kernels, and count as more plain layers."},
        {"request_time", "While a request runs, each other one in its batch is replaced once, and brings its prompt."},
        {"ttft_ms", latency + " Requests arrive at random." + misses},
        {"tpot_ms", latency + " The pauses for other requests' prompts are included."},
        {"mean_ttft_ms", "The mean."},
        {"mean_tpot_ms", "The mean, including pauses for other requests' prompts."},
        {"prompt_wait", "Prompts queue for the same devices (Pollaczek and Khinchine)."},
        {"memory_wait", "A request waits when memory or the engine's batch is full (Sakasegawa)."},
        {"arrival_rate", "Little's law. The number of requests is found by a search, to carry this option's load."},
        {"tokens_each_step", std::string(labelOf(split.speculation)) + " drafts " +
                                 formatCount(split.draftTokens, "token") +
                                 " in a step, and each is accepted less often than the one before."},
        {"memory.shared_prefix", "Requests that share a cached prefix hold it once."},
        {"short_steps.share",
         "The engine's limit on prompt tokens in a step is lowered, so that no step misses the target per token."},
        {"handover", "The prompt's KV cache is transferred to the decode devices."},
        {"benchmark_rate", job.kind == Kind::LlmServing
                               ? "With the batch that a fully loaded replica holds at busy moments."
                               : "The most that one replica holds and runs."},
        {"share_of_peak", "Against the dense peak, without sparsity. Padding does not count as useful."},
        {"headroom", "The maximum arrival rate is found by search: the latency targets are met, and memory has room "
                     "90% of the time."}};
}

} // namespace

void traceLlmInference(const Job& job, const Machine& machine, const Estimate& estimate, Trace& trace)
{
    const size_t first = trace.size();
    const FormulaRecorder r(trace);
    const InferenceModel model = todaysInferenceModel(job, machine);
    const Replica replica = replicaOf(model, estimate, r);
    const InferenceSplit& split = replica.generator.split;
    model.memory(split, estimate.layout.batch / replica.generators, r);
    if (job.kind == Kind::LlmServing)
        latenciesOf(replica, estimate.generating, r);
    const double benchmark = ratesOf(replica, estimate.mostGenerating, r).benchmark;
    double share = 0;
    r.set(share, "share_of_peak", "MFU",
          r("benchmark rate", benchmark, "requests/s") * r("useful work per request", model.usefulFlops()) /
              (r("devices", estimate.devices) * r.peak(machine, estimate.layout.precision)));
    std::iter_swap(trace.end() - 2, trace.end() - 1); // The rate comes last.

    for (const auto& [ending, note] : notesOn(model, split)) {
        for (TraceStep& step : std::span(trace).subspan(first)) {
            if (step.id.ends_with(ending) && !step.id.starts_with("prompt_pool.memory"))
                step.note = note;
        }
    }
}

} // namespace ridgepoint
