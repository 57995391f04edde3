#include "store/benchmark_file.h"

#include "core/input_error.h"
#include "core/json.h"
#include "core/numbers.h"
#include "core/text.h"
#include "models/default_workload.h"
#include "models/presets.h"
#include "scenario/fields/benchmark_fields.h"
#include "store/files.h"
#include "store/prices/device_names.h"
#include "store/scenario/field_json.h"
#include "store/text_decoding.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

namespace ridgepoint {
namespace {

constexpr std::string_view benchmarkForms =
    "this is not a benchmark result; use the JSON or JSON Lines that \"vllm bench serve --save-result\" writes, "
    "AIPerf's profile_export_aiperf.json, or GuideLLM's benchmarks.json";
constexpr size_t mostResultsInFile = 1000;
constexpr size_t longestNameInResult = 200;
constexpr double mostFailedRequests = 0.05;
/// A rate at which all requests were due in this first part of the run held nothing back.
constexpr double partOfRunWithArrivals = 0.2;
/// A stream whose chunks hold this many tokens on average shows speculation.
constexpr double tokensInSpeculativeChunk = 1.4;

/// One JSON object of a result, whose values are found by paths such as "metrics/request_totals/successful". Tools
/// move their keys between releases, so each lookup takes the first of several paths that has a value.
class ResultObject {
public:
    using Paths = std::initializer_list<std::string_view>;

    ResultObject(const Json& json, std::string fileName, std::string place)
        : m_json(json), m_fileName(std::move(fileName)), m_place(std::move(place))
    {
    }

    const Json* at(std::string_view path) const
    {
        const Json* node = &m_json;
        for (const std::string& key : split(path, '/')) {
            if (key == "0" && node->is_array() && !node->empty())
                node = &node->front();
            else if (const auto found = node->find(key); found != node->end())
                node = &*found;
            else
                return nullptr;
        }
        return node->is_null() ? nullptr : node;
    }

    /// Above zero and finite; "inf" and zero stand for no limit in these files.
    std::optional<double> number(Paths paths) const
    {
        for (const std::string_view path : paths) {
            const std::optional<double> value = at(path) ? numberInJson(*at(path)) : std::nullopt;
            if (value && *value > 0 && *value < 1e15)
                return value;
        }
        return std::nullopt;
    }

    double required(Paths paths) const
    {
        const std::optional<double> value = number(paths);
        if (!value)
            fail(*paths.begin(), "a number above zero is required");
        return *value;
    }

    std::string text(Paths paths) const
    {
        for (const std::string_view path : paths) {
            if (const Json* value = at(path); value && value->is_string()) {
                std::string words = withoutControls(trimmed(value->get_ref<const std::string&>()));
                std::ranges::replace(words, '\n', ' ');
                if (!words.empty() && words.size() <= longestNameInResult)
                    return words;
            }
        }
        return {};
    }

    ResultObject within(const Json& json, const std::string& key) const { return {json, m_fileName, placeOf(key)}; }
    const std::string& fileName() const { return m_fileName; }
    std::string placeOf(std::string_view path) const
    {
        return (m_place.empty() ? "" : m_place + ", ") + join(split(path, '/'), ".");
    }
    [[noreturn]] void fail(std::string_view path, const std::string& cause) const
    {
        throw InputError(m_fileName, placeOf(path), cause);
    }

private:
    const Json& m_json;
    std::string m_fileName, m_place;
};

BenchmarkResult emptyResult(const char* tool)
{
    return {.tool = tool, .run = {.devices = 0}};
}

void limitToRate(BenchmarkResult& result, std::optional<double> rate)
{
    result.requestsPerSecond = rate;
    result.whyNotCapacity =
        rate ? "a request rate of " + formatNumber(*rate) + " per second" : "requests sent on a schedule";
}

void countRequests(BenchmarkResult& result, double completed, double failed)
{
    if (completed >= 1)
        result.run.requests = completed;
    if (completed < 1)
        result.whyNotCapacity = "no request finished";
    else if (failed > mostFailedRequests * (completed + failed))
        result.whyNotCapacity =
            formatFixed(failed, 0) + " of " + formatCount(completed + failed, "request") + " failed";
}

double variationOfLengths(const Json* lengths)
{
    if (!lengths || !lengths->is_array())
        return 0;
    double count = 0, sum = 0, squares = 0;
    for (const Json& entry : *lengths) {
        if (const double length = numberInJson(entry).value_or(0); length > 0 && length < 1e9) {
            ++count;
            sum += length;
            squares += length * length;
        }
    }
    return sum > 0 ? std::sqrt(std::max(0.0, squares * count / (sum * sum) - 1)) : 0;
}

/// Keys without "_ms" come from forks of the script, which write seconds.
std::optional<Duration> vllmLatency(const ResultObject& json, const std::string& name, BenchmarkResult& result)
{
    for (const std::string statistic : {"mean_", "median_"}) {
        const auto milliseconds = json.number({statistic + name + "_ms"});
        const auto plain = json.number({statistic + name});
        if (!milliseconds && !plain)
            continue;
        result.latenciesAreMedians |= statistic == "median_";
        const double inRequest = name == "tpot" ? result.run.outputTokens - 1 : 1;
        const bool seconds = !milliseconds && *plain * inRequest <= json.number({"duration"}).value_or(1e15);
        return milliseconds.value_or(plain.value_or(0)) * (seconds ? units::second : units::millisecond);
    }
    return std::nullopt;
}

/// What --metadata put beside the results: the keys of a benchmark run after "rp_", from Ridgepoint's command, and
/// usual ones of other people's scripts.
void readVllmMetadata(const ResultObject& json, BenchmarkResult& result, const Catalog& catalog)
{
    BenchmarkRun& run = result.run;
    result.deviceName = json.text({"accelerator", "gpu", "gpu_type", "gpu_name", "hardware", "hw"});
    const auto count = [&json](ResultObject::Paths paths, double otherwise) {
        return static_cast<int>(std::min(1e4, json.number(paths).value_or(otherwise)));
    };
    if (const DeviceMatch match = DeviceNames(catalog).match(result.deviceName, "", 0);
        !result.deviceName.empty() && match.settled())
        run.accelerator = match.candidates.front()->id;
    run.replicas = std::max(1, count({"decode_replicas"}, 1));
    const double named = parseDeviceName(result.deviceName).count;
    run.devices = count({"devices", "num_gpus", "gpu_count", "gpus"},
                        named > 0 ? named : run.replicas * count({"tp", "tensor_parallel_size"}, 0));
    if (const int prefill = count({"prefill_replicas"}, 0); prefill > 0 && json.at("decode_replicas")) {
        run.prefillReplicas = prefill;
        run.prefillDevices = run.devices / (prefill + run.replicas) * prefill;
    }
    if (!json.at("rp_accelerator"))
        return;
    Scenario holder{.benchmarkRuns = {run}};
    for (const Field& field : benchmarkRunList().fields) {
        const std::string key = "rp_" + field.key;
        if (const Json* text = json.at(key)) {
            const Json value = field.type == FieldType::Boolean ? Json(*text == "true") : *text;
            field.set(holder, 0, fieldValueFromJson(field, value, catalog, json.fileName(), json.placeOf(key)));
        }
    }
    run = holder.benchmarkRuns.front();
}

BenchmarkResult readVllmResult(const ResultObject& json, const Catalog& catalog)
{
    BenchmarkResult result = emptyResult("vllm bench serve");
    BenchmarkRun& run = result.run;
    result.modelName = json.text({"model_id", "model", "server_info/model_path"});
    if (const std::string tokenizer = json.text({"tokenizer_id"});
        !tokenizer.empty() && result.modelName.find('/') == std::string::npos)
        result.modelName = tokenizer;
    const double completed = json.number({"completed"}).value_or(0);
    const double sent = json.number({"num_prompts"}).value_or(completed);
    if (completed >= 1) {
        run.inputTokens = json.required({"total_input_tokens"}) / completed;
        run.outputTokens = json.required({"total_output_tokens"}) / completed;
        run.outputTokensPerSecond = json.required({"output_throughput"});
    } else {
        run.inputTokens = run.outputTokens = run.outputTokensPerSecond = 0;
    }
    run.lengthVariation = variationOfLengths(json.at("output_lens"));
    run.concurrency = json.number({"max_concurrency"});
    result.ttft = vllmLatency(json, "ttft", result);
    result.tpot = vllmLatency(json, "tpot", result);
    if (const auto chunk = json.number({"mean_itl_ms"});
        chunk && result.tpot && *chunk * units::millisecond > tokensInSpeculativeChunk * *result.tpot)
        run.speculation = Speculation::Mtp;

    const auto rate = json.number({"request_rate"});
    const double duration = json.number({"duration"}).value_or(0);
    if (rate && !(run.concurrency && sent / *rate < partOfRunWithArrivals * duration))
        limitToRate(result, rate);
    else if (json.at("ramp_up_strategy"))
        limitToRate(result, std::nullopt);
    else if (sent >= 1)
        run.concurrency = std::min(sent, run.concurrency.value_or(sent));
    countRequests(result, completed, sent - completed);
    readVllmMetadata(json, result, catalog);
    return result;
}

std::optional<Duration> aiperfLatency(const ResultObject& json, const std::string& metric)
{
    const auto value = json.number({metric + "/avg"});
    if (!value)
        return std::nullopt;
    const std::string unit = json.text({metric + "/unit"});
    if (unit != "ms" && unit != "us" && unit != "ns" && unit != "s" && unit != "sec")
        json.fail(metric + "/unit", inQuotes(unit) + " is not one of ns, us, ms or sec");
    return *value * (unit == "ms" ? 1e-3 : unit == "us" ? 1e-6 : unit == "ns" ? 1e-9 : 1) * units::second;
}

BenchmarkResult readAiperfResult(const ResultObject& json)
{
    BenchmarkResult result = emptyResult("AIPerf");
    BenchmarkRun& run = result.run;
    // The model's name is whatever the server was told to answer to.
    result.modelName = json.text({"input_config/tokenizer/name", "input_config/models/items/0/name",
                                  "input_config/endpoint/model_names/0", "input_config/model_names/0"});
    run.inputTokens = json.required({"input_sequence_length/avg"});
    run.outputTokens = json.required({"output_sequence_length/avg"});
    run.lengthVariation = json.number({"output_sequence_length/std"}).value_or(0) / run.outputTokens;
    run.outputTokensPerSecond = json.required({"output_token_throughput/avg"});
    result.ttft = aiperfLatency(json, "time_to_first_token");
    result.tpot = aiperfLatency(json, "inter_token_latency");

    const Json* load = json.at("input_config/loadgen");
    load = load ? load : json.at("input_config/perf_analyzer/stimulus");
    if (const Json* phases = json.at("input_config/phases"); phases && phases->is_array()) {
        for (const Json& phase : *phases) {
            const ResultObject of = json.within(phase, "input_config/phases");
            const Json* excluded = of.at("exclude_from_results");
            if (of.text({"name"}) != "warmup" && !(excluded && *excluded == true))
                load = &phase;
        }
    }
    static const Json unknown;
    const ResultObject sending = json.within(load ? *load : unknown, "input_config");
    run.concurrency = sending.number({"concurrency"});
    const std::string type = sending.text({"type"});
    const auto rate = sending.number({"rate", "request_rate", "user_centric_rate"});
    const Json* schedule = json.at("input_config/input/fixed_schedule");
    if (rate || (!type.empty() && type != "concurrency") || (schedule && *schedule == true))
        limitToRate(result, rate);
    else if (!run.concurrency)
        result.whyNotCapacity = "no concurrency in the file";
    if (json.at("request_count"))
        countRequests(result, json.number({"request_count/avg"}).value_or(0),
                      json.number({"error_request_count/avg"}).value_or(0));
    if (const Json* canceled = json.at("was_cancelled"); canceled && *canceled == true)
        result.whyNotCapacity = "canceled";
    return result;
}

BenchmarkResult readGuideLlmResult(const ResultObject& json, const ResultObject& report)
{
    BenchmarkResult result = emptyResult("GuideLLM");
    BenchmarkRun& run = result.run;
    result.modelName = json.text({"config/backend/model", "benchmarker/backend/model", "worker/backend_model"});
    if (result.modelName.empty())
        result.modelName = report.text({"config/spec/backend/model", "args/model", "args/processor"});
    const auto mean = [&json](const std::string& metric) {
        return json.number({"metrics/" + metric + "/successful/mean"});
    };
    const double completed =
        json.number({"metrics/request_totals/successful", "request_totals/successful"}).value_or(0);
    const auto needed = [&](const std::string& metric) {
        return completed >= 1 ? json.required({"metrics/" + metric + "/successful/mean"}) : 0;
    };
    run.inputTokens = needed("prompt_token_count");
    run.outputTokens = needed("output_token_count");
    run.outputTokensPerSecond = needed("output_tokens_per_second");
    run.lengthVariation =
        json.number({"metrics/output_token_count/successful/std_dev"}).value_or(0) / std::max(1.0, run.outputTokens);
    if (const auto first = mean("time_to_first_token_ms"))
        result.ttft = *first * units::millisecond;
    // Its time_per_output_token_ms includes the wait for the first token.
    if (const auto each = mean("inter_token_latency_ms"))
        result.tpot = *each * units::millisecond;

    const std::string type = json.text({"config/strategy/type_", "scheduler/strategy/type_", "args/strategy/type_"});
    if (type == "synchronous")
        run.concurrency = 1;
    else if (type == "concurrent")
        run.concurrency =
            json.required({"config/strategy/streams", "scheduler/strategy/streams", "args/strategy/streams"});
    else if (type == "throughput")
        run.concurrency = std::max(1.0, std::round(mean("request_concurrency").value_or(completed)));
    else
        limitToRate(result, json.number({"config/strategy/rate", "scheduler/strategy/rate", "args/strategy/rate"}));
    countRequests(result, completed,
                  json.number({"metrics/request_totals/errored", "request_totals/errored"}).value_or(0));
    return result;
}

struct Checkpoint {
    const ModelShape* exact = nullptr;
    const ModelShape* unquantized = nullptr;
    std::optional<Precision> weights;
};

/// "nvidia/Qwen3.6-35B-A3B-NVFP4" is a preset in another format.
Checkpoint checkpointNamed(const std::string& name, const Catalog& catalog)
{
    using Word = std::pair<std::string_view, Precision>;
    constexpr auto formats = std::to_array<Word>({{"nvfp4", Precision::Fp4},
                                                  {"mxfp4", Precision::Fp4},
                                                  {"fp4", Precision::Fp4},
                                                  {"fp8", Precision::Fp8},
                                                  {"int8", Precision::Int8},
                                                  {"w8a8", Precision::Int8},
                                                  {"int4", Precision::Int4},
                                                  {"w4a16", Precision::Int4},
                                                  {"awq", Precision::Int4},
                                                  {"gptq", Precision::Int4},
                                                  {"bf16", Precision::Bf16}});
    const std::vector<std::string> folders = split(name, '/');
    if (folders.empty())
        return {};
    const std::string last = lowerCase(folders.back());
    Checkpoint checkpoint{.exact = findPreset(name, catalog)};
    size_t end = last.find("-quantized");
    for (const auto& [word, precision] : formats) {
        const size_t at = std::min(last.find('-' + std::string(word)), last.find('.' + std::string(word)));
        if (at != std::string::npos && !checkpoint.weights)
            checkpoint.weights = precision;
        end = std::min(end, at);
    }
    checkpoint.unquantized = findPreset(last.substr(0, end), catalog);
    if (!checkpoint.unquantized)
        checkpoint.unquantized = findPreset(last.substr(0, end) + "-bf16", catalog);
    return checkpoint;
}

/// One value, or one on each line.
std::vector<std::pair<Json, std::string>> resultDocuments(const std::string& text, const std::string& fileName)
{
    const std::string_view start = trimmed(text);
    if (!start.starts_with('{') && !start.starts_with('[') && !start.starts_with('/'))
        throw InputError(fileName, "", std::string(benchmarkForms));
    const std::string_view first = trimmed(start.substr(0, start.find_first_of("\r\n")));
    const bool inLines =
        first.starts_with('{') && first.ends_with('}') && trimmed(start.substr(first.size())).starts_with('{');
    std::vector<std::pair<Json, std::string>> documents;
    if (!inLines) {
        Json json = parseJson(text, fileName);
        if (!json.is_array()) {
            documents.emplace_back(std::move(json), "");
            return documents;
        }
        for (size_t i = 0; i < json.size() && i <= mostResultsInFile; ++i)
            documents.emplace_back(std::move(json[i]), "run " + std::to_string(i + 1));
        return documents;
    }
    const char ending = text.find('\n') == std::string::npos ? '\r' : '\n';
    // Each line is a tree of its own, and all are held at once.
    if (std::ranges::count_if(text, [](char c) { return c == ',' || c == ':' || c == '['; }) > maxJsonValues)
        throw InputError(fileName, "", "there are more than 4 million keys and values");
    for (size_t from = 0, line = 1; from < text.size() && documents.size() <= mostResultsInFile; ++line) {
        const size_t to = std::min(text.size(), text.find(ending, from));
        const std::string place = "line " + std::to_string(line);
        try {
            if (const std::string_view words = trimmed(std::string_view(text).substr(from, to - from)); !words.empty())
                documents.emplace_back(parseJson(words, fileName), place);
        } catch (const InputError& error) {
            throw InputError(fileName, place, error.cause());
        }
        from = to + 1;
    }
    return documents;
}

void completeResult(BenchmarkResult& result, const std::string& fileName, const Catalog& catalog)
{
    BenchmarkRun& run = result.run;
    const Checkpoint checkpoint = checkpointNamed(result.modelName, catalog);
    const ModelShape* model = checkpoint.exact ? checkpoint.exact : checkpoint.unquantized;
    if (run.model.empty() && model)
        run.model = model->id;
    if (!run.weightPrecision)
        run.weightPrecision = checkpoint.weights;
    if (run.speculation == Speculation::Mtp && model && model->predictionLayers == 0)
        run.speculation = Speculation::Eagle;
    run.source = result.tool + ", " + std::filesystem::path(fileName).filename().string();
    run.lengthVariation = std::min(3.0, roundToDigits(run.lengthVariation, 2));
    const auto isWithin = [](double value, double most) { return value >= 1 && value <= most; };
    const bool possible = isWithin(run.inputTokens, 1e8) && isWithin(run.outputTokens, 1e8) &&
                          isWithin(run.concurrency.value_or(1), 1e9) && isWithin(run.requests.value_or(1), 1e9) &&
                          isWithin(run.outputTokensPerSecond * 1e6, 1e18);
    if (!possible && result.whyNotCapacity.empty())
        result.whyNotCapacity = "lengths or counts out of range";
}

bool servesModel(const Scenario& scenario, const std::string& id)
{
    return std::ranges::any_of(scenario.workloads, [&id](const Workload& workload) {
        return generatesText(workload.job.kind) && workload.job.model.id == id;
    });
}

bool repeatsSettings(const BenchmarkRun& run, const BenchmarkRun& other)
{
    const auto near = [](double a, double b) { return a < 1.05 * b && b < 1.05 * a; };
    return run.model == other.model && run.accelerator == other.accelerator && run.devices == other.devices &&
           run.concurrency == other.concurrency && near(run.inputTokens, other.inputTokens) &&
           near(run.outputTokens, other.outputTokens);
}

} // namespace

std::vector<BenchmarkResult> readBenchmarkResults(std::string_view bytes, const std::string& fileName,
                                                  const Catalog& catalog)
{
    if (static_cast<double>(bytes.size()) * units::byte > largestBenchmarkFile)
        throw InputError(fileName, "", "the file is too large; the limit is " + formatBytes(largestBenchmarkFile));
    std::vector<BenchmarkResult> results;
    const auto requireRoomFor = [&](size_t more) {
        if (results.size() + more > mostResultsInFile)
            throw InputError(fileName, "", "there are more than " + formatCount(mostResultsInFile, "run"));
    };
    const auto documents = resultDocuments(decodeText(bytes), fileName);
    requireRoomFor(documents.size());
    for (const auto& [document, place] : documents) {
        const ResultObject json(document, fileName, place);
        const Json* benchmarks = json.at("benchmarks");
        if (json.at("output_throughput") && json.at("completed")) {
            results.push_back(readVllmResult(json, catalog));
        } else if (json.at("output_token_throughput")) {
            results.push_back(readAiperfResult(json));
        } else if (json.at("benchmarks/0/metrics")) {
            requireRoomFor(benchmarks->size());
            for (size_t i = 0; benchmarks->is_array() && i < benchmarks->size(); ++i)
                results.push_back(
                    readGuideLlmResult(json.within((*benchmarks)[i], "benchmarks[" + std::to_string(i) + "]"), json));
        } else {
            throw InputError(fileName, results.empty() ? "" : place, std::string(benchmarkForms));
        }
    }
    if (results.empty())
        throw InputError(fileName, "", std::string(benchmarkForms));
    for (BenchmarkResult& result : results)
        completeResult(result, fileName, catalog);
    return results;
}

std::vector<BenchmarkResult> loadBenchmarkResults(const std::string& path, const Catalog& catalog)
{
    return readBenchmarkResults(readFile(path, largestBenchmarkFile), path, catalog);
}

bool startsAsBenchmarkResult(std::string_view bytes)
{
    const std::string text = decodeText(bytes);
    const auto has = [&text](const char* key) { return text.find('"' + std::string(key) + '"') != std::string::npos; };
    return (has("output_throughput") && has("total_output_tokens")) || has("aiperf_version") ||
           (has("output_token_throughput") && has("unit")) || has("guidellm_version") ||
           (has("benchmarks") && (has("generative_benchmark") || has("run_id")));
}

std::string noCapacityInWords(const std::vector<BenchmarkResult>& results)
{
    return "no run measured capacity (the first: " + results.front().whyNotCapacity +
           "); run the benchmark again at a fixed concurrency, with no request rate";
}

std::vector<BenchmarkRun> capacityRuns(const std::vector<BenchmarkResult>& results, const Scenario& scenario,
                                       const Catalog& catalog)
{
    std::vector<BenchmarkRun> runs;
    for (const BenchmarkResult& result : results) {
        if (!result.whyNotCapacity.empty())
            continue;
        BenchmarkRun& run = runs.emplace_back(result.run);
        if (servesModel(scenario, run.model))
            continue;
        const Checkpoint checkpoint = checkpointNamed(result.modelName, catalog);
        if (!result.modelName.empty() && servesModel(scenario, result.modelName))
            run.model = result.modelName;
        else if (checkpoint.unquantized && servesModel(scenario, checkpoint.unquantized->id))
            run.model = checkpoint.unquantized->id;
        else if (!findPreset(run.model, catalog))
            run.model.clear();
    }
    return runs;
}

void addBenchmarkRuns(Scenario& scenario, const std::vector<BenchmarkRun>& runs, const Catalog& catalog)
{
    std::erase_if(scenario.benchmarkRuns, [&runs](const BenchmarkRun& earlier) {
        return std::ranges::any_of(runs, [&](const BenchmarkRun& run) { return repeatsSettings(run, earlier); });
    });
    if (scenario.benchmarkRuns.size() + runs.size() > maxQuotes)
        throw InputError("", "", "a scenario can have at most " + formatCount(maxQuotes, "benchmark run"));
    for (const BenchmarkRun& run : runs) {
        scenario.benchmarkRuns.push_back(run);
        const ModelShape* model = findPreset(run.model, catalog);
        if (model && !servesModel(scenario, run.model))
            scenario.benchmarkRuns.back().model = model->id;
        if (servesModel(scenario, scenario.benchmarkRuns.back().model))
            continue;
        if (!model || scenario.workloads.size() >= maxWorkloads)
            throw InputError("", "", "no workload serves " + inQuotes(run.model) + "; add one that does");
        Job& job = scenario.workloads.emplace_back(newWorkload(Kind::LlmServing, catalog)).job;
        job.model = *model;
        job.weightPrecision = run.weightPrecision;
        job.inputTokens = std::round(run.inputTokens);
        job.outputTokens = std::round(run.outputTokens);
    }
}

} // namespace ridgepoint
