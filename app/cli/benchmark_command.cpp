#include "cli/command.h"
#include "core/input_error.h"
#include "core/json.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/launch/benchmark_tables.h"
#include "present/text/phrases.h"
#include "scenario/fields/benchmark_fields.h"
#include "store/benchmark_file.h"
#include "store/scenario/field_json.h"
#include "store/scenario/file.h"

#include <algorithm>
#include <ostream>

namespace ridgepoint {
namespace {

Json benchmarkResultJson(const BenchmarkResult& result)
{
    const BenchmarkRun& run = result.run;
    const auto number = [](const std::optional<double>& value) { return value ? fieldValueToJson(*value) : Json(); };
    return {{"model", textOrNull(result.modelName)},
            {"concurrency", number(run.concurrency)},
            {"input_tokens", run.inputTokens},
            {"output_tokens", run.outputTokens},
            {"output_tokens_per_s", run.outputTokensPerSecond},
            {"ttft_ms", jsonOrNull(result.ttft, units::millisecond)},
            {"tpot_ms", jsonOrNull(result.tpot, units::millisecond)},
            {"latency_statistic", result.latenciesAreMedians ? "median" : "mean"},
            {"requests", number(run.requests)},
            {"request_rate", number(result.requestsPerSecond)},
            {"capacity", result.whyNotCapacity.empty()},
            {"why_not_capacity", textOrNull(result.whyNotCapacity)},
            {"preset", textOrNull(run.model)},
            {"accelerator", textOrNull(run.accelerator)},
            {"devices", run.devices > 0 ? Json(run.devices) : Json()},
            {"tool", result.tool}};
}

/// The options that would give what the file leaves out.
std::string optionsForRun(const BenchmarkRun& run)
{
    std::vector<std::string> options;
    if (run.model.empty())
        options.emplace_back("the model (--model)");
    if (run.accelerator.empty())
        options.emplace_back("the chip (--accelerator)");
    if (run.devices == 0)
        options.emplace_back("the number of devices (--devices)");
    return listInWords(options);
}

Table benchmarkResultsTable(const std::vector<BenchmarkResult>& results)
{
    const BenchmarkResult& first = results.front();
    Table table{.title = formatCount(static_cast<double>(results.size()), "run") + " of " + first.tool,
                .columns = {{"Model"},
                            {"Concurrency", true},
                            {"In", true},
                            {"Out", true},
                            {"Tokens/s", true},
                            {"TTFT", true},
                            {"TPOT", true},
                            {"Capacity?"}}};
    const auto time = [](const std::optional<Duration>& value) {
        return textCell(value ? formatDuration(*value) : "");
    };
    for (const BenchmarkResult& result : results) {
        const BenchmarkRun& run = result.run;
        table.rows.push_back(
            {textCell(result.modelName), textCell(run.concurrency ? formatFixed(*run.concurrency, 0) : ""),
             textCell(formatFixed(run.inputTokens, 0)), textCell(formatFixed(run.outputTokens, 0)),
             textCell(formatNumber(run.outputTokensPerSecond, 4)), time(result.ttft), time(result.tpot),
             textCell(result.whyNotCapacity.empty() ? "Yes" : "No: " + result.whyNotCapacity)});
    }
    table.note = std::string("Tokens/s is output across all devices. Latencies are ") +
                 (first.latenciesAreMedians ? "medians." : "means.");
    if (const std::string missing = optionsForRun(first.run); !missing.empty())
        table.note += " To calibrate an estimate with --add-to, also specify " + missing + ".";
    return table;
}

void applyRunOptions(BenchmarkRun& run, CommandContext& context)
{
    Scenario holder{.benchmarkRuns = {run}};
    for (const Field& field : benchmarkRunList().fields) {
        std::string name = "--" + field.key;
        std::ranges::replace(name, '_', '-');
        if (const auto value = context.option(name))
            field.set(holder, 0, fieldValueFromJson(field, *value, *context.catalog(), "", name));
    }
    run = holder.benchmarkRuns.front();
}

void addResultsToScenario(const std::vector<BenchmarkResult>& results, const std::string& scenarioPath,
                          CommandContext& context)
{
    const Catalog& catalog = *context.catalog();
    const std::string& path = context.operands().front();
    Scenario scenario = loadScenario(scenarioPath, catalog);
    std::vector<BenchmarkRun> runs = capacityRuns(results, scenario, catalog);
    if (runs.empty())
        throw InputError(path, "", noCapacityInWords(results));
    for (BenchmarkRun& run : runs) {
        applyRunOptions(run, context);
        if (const std::string missing = optionsForRun(run); !missing.empty())
            throw InputError(path, "", "the file does not say what it ran on; specify " + missing);
        if (const auto problem = benchmarkRunList().problem({.benchmarkRuns = {run}}, 0))
            throw InputError(path, problem->first, problem->second);
    }
    addBenchmarkRuns(scenario, runs, catalog);
    context.out() << scenarioText(scenario);
    context.err() << tableAsText(benchmarkRunsTable(scenario, catalog));
}

void runBenchmarkCommand(CommandContext& context)
{
    std::vector<BenchmarkResult> results = loadBenchmarkResults(context.operands().front(), *context.catalog());
    if (const auto scenario = context.option("--add-to"))
        return addResultsToScenario(results, *scenario, context);
    Json json = Json::array();
    for (BenchmarkResult& result : results) {
        applyRunOptions(result.run, context);
        json.push_back(benchmarkResultJson(result));
    }
    context.out() << (context.format() == "json" ? jsonText(json) : tableAsText(benchmarkResultsTable(results)));
}

} // namespace

Command benchmarkCommand()
{
    return {.name = "benchmark",
            .operands = "FILE",
            .summary = "Read a serving benchmark result, or calibrate a scenario to it",
            .description = "Reads the results of vllm bench serve, AIPerf and GuideLLM. A run with a request rate does "
                           "not measure capacity and is not used for calibration.",
            .formats = {"table", "json"},
            .options = {{"--add-to", "SCENARIO", "Print this scenario with the runs added", ""},
                        {"--model", "ID", "The preset or workload's model that ran", ""},
                        {"--accelerator", "ID", "The chip that it ran on", ""},
                        {"--devices", "N", "Number of devices", ""},
                        {"--replicas", "N", "Copies of the model on those devices", ""},
                        {"--weight-precision", "P", "Weight precision in the run", ""},
                        {"--kv-precision", "P", "KV cache precision in the run", ""},
                        {"--speculative", "METHOD", "none, mtp, eagle, draft or ngram", ""}},
            .run = runBenchmarkCommand};
}

} // namespace ridgepoint
