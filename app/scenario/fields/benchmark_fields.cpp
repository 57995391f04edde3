#include "scenario/fields/benchmark_fields.h"

#include "scenario/fields/table.h"

namespace ridgepoint {

namespace {

template <auto member>
FieldTable& addRunField(FieldTable& table, const char* key, const char* label, const char* help)
{
    return table.add(
        &Scenario::benchmarkRuns, key, label, [](BenchmarkRun& run) -> FieldSlot { return run.*member; }, help);
}

std::vector<Field> fieldsOfBenchmarkRun()
{
    using Run = BenchmarkRun;
    FieldTable t;
    addRunField<&Run::model>(t, "model", "Model", "The run applies to every workload that serves this model.");
    addRunField<&Run::accelerator>(t, "accelerator", "Accelerator", "The chip that the server ran on.")
        .choices(acceleratorChoices);
    addRunField<&Run::devices>(t, "devices", "Devices", "Total devices used in the run.").range(1, 1e4, "devices");
    addRunField<&Run::replicas>(t, "replicas", "Replicas", "Copies of the model that generated tokens.").range(1, 1e4);
    addRunField<&Run::weightPrecision>(t, "weight_precision", "Weights", "Weight precision in the run.")
        .choices(enumChoices<Precision>)
        .absent("as stored");
    addRunField<&Run::kvPrecision>(t, "kv_precision", "KV cache", "KV cache precision in the run.")
        .choices(enumChoices<Precision>)
        .absent("16 bits");
    addRunField<&Run::speculation>(t, "speculative", "Speculative decoding", "The method that the server used.")
        .choices(enumChoices<Speculation>);
    addRunField<&Run::draftTokens>(t, "draft_tokens", "Draft tokens",
                                   "Tokens proposed per step of speculative decoding.")
        .range(1, 64);
    addRunField<&Run::pipelineParallel>(t, "pipeline_parallel", "Pipeline stages", "Per replica.")
        .range(1, 256)
        .absent("minimum");
    addRunField<&Run::attentionDp>(t, "attention_dp", "Data-parallel attention",
                                   "Each device had its own requests, and only the experts were split.");
    addRunField<&Run::prefillDevices>(t, "prefill_devices", "Prefill devices", "Devices dedicated to prefill.")
        .range(0, 1e4, "devices");
    addRunField<&Run::prefillReplicas>(t, "prefill_replicas", "Prefill replicas",
                                       "Copies of the model on the prefill devices.")
        .range(1, 1e4);
    addRunField<&Run::prefillAttentionDp>(t, "prefill_attention_dp", "Data-parallel attention in prefill",
                                          "The same setting for the prefill devices.");
    addRunField<&Run::inputTokens>(t, "input_tokens", "Prompt length", "The mean, as measured.")
        .range(1, 1e8, "tokens");
    addRunField<&Run::outputTokens>(t, "output_tokens", "Response length", "The mean, as measured.")
        .range(1, 1e8, "tokens");
    addRunField<&Run::lengthVariation>(t, "length_variation", "Length variation",
                                       "Standard deviation of response length divided by its mean.")
        .range(0, 3);
    addRunField<&Run::cachedInputShare>(t, "cached_input_share", "Cached share",
                                        "The part of each prompt that all requests had in common.")
        .range(0, 1, "%");
    addRunField<&Run::concurrency>(t, "concurrency", "Concurrency", "Concurrent requests across all replicas.")
        .range(1, 1e9, "requests")
        .absent("no limit");
    addRunField<&Run::requests>(t, "requests", "Requests", "Total requests in the run.")
        .range(1, 1e9, "requests")
        .absent("a long run");
    addRunField<&Run::outputTokensPerSecond>(t, "output_tokens_per_s", "Throughput",
                                             "Output tokens per second across all devices, with no request rate set.")
        .range(1e-6, 1e12, "tokens/s");
    addRunField<&Run::source>(t, "source", "Source", "Where the result came from, for the report.")
        .absent("entered manually");
    return t.take();
}

std::optional<KeyProblem> problemWithRun(const Scenario& scenario, size_t index)
{
    const BenchmarkRun& run = scenario.benchmarkRuns[index];
    if (run.prefillDevices >= run.devices)
        return KeyProblem{"prefill_devices", "at least one device must be left to generate tokens"};
    if ((run.devices - run.prefillDevices) % run.replicas != 0)
        return KeyProblem{"replicas", "the devices must divide evenly among the replicas"};
    if (run.prefillDevices % run.prefillReplicas != 0)
        return KeyProblem{"prefill_replicas", "the prefill devices must divide evenly among their replicas"};
    return std::nullopt;
}

} // namespace

const RecordFieldList& benchmarkRunList()
{
    static const RecordFieldList list{
        .key = "benchmark_runs",
        .fields = fieldsOfBenchmarkRun(),
        .required = {"model", "accelerator", "devices", "input_tokens", "output_tokens", "output_tokens_per_s"},
        .size = [](const Scenario& s) { return s.benchmarkRuns.size(); },
        .add = [](Scenario& s) { s.benchmarkRuns.emplace_back(); },
        .remove = [](Scenario& s,
                     size_t i) { s.benchmarkRuns.erase(s.benchmarkRuns.begin() + static_cast<std::ptrdiff_t>(i)); },
        .problem = problemWithRun};
    return list;
}

const std::vector<RecordFieldList>& recordLists()
{
    static const auto lists = [] {
        std::vector<RecordFieldList> all(hardwareLists().begin(), hardwareLists().end());
        all.push_back(benchmarkRunList());
        return all;
    }();
    return lists;
}

} // namespace ridgepoint
