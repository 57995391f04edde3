#include "core/numbers.h"
#include "estimate/loading.h"
#include "present/launch/writers.h"
#include "present/text/currency.h"
#include "present/text/names.h"
#include "scenario/fields/benchmark_fields.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

/// The settings that the result would not show, as the reader of results takes them.
Words metadataOfRun(BenchmarkRun run)
{
    const BenchmarkRun usual;
    run.inputTokens = usual.inputTokens;
    run.outputTokens = usual.outputTokens;
    run.outputTokensPerSecond = usual.outputTokensPerSecond;
    run.concurrency = run.requests = std::nullopt;
    if (run.pipelineParallel == 1)
        run.pipelineParallel.reset();
    if (run.speculation == Speculation::None)
        run.draftTokens = usual.draftTokens;
    const Scenario both{.benchmarkRuns = {run, usual}};
    Words metadata;
    for (const Field& field : benchmarkRunList().fields) {
        const FieldValue value = field.get(both, 0);
        if (value == field.get(both, 1) && field.key != "devices" && field.key != "speculative")
            continue;
        const auto* number = std::get_if<double>(&value);
        const auto* text = std::get_if<std::string>(&value);
        if (!text || isPlainWord(*text))
            metadata.push_back("rp_" + field.key + '=' +
                               (number ? exactNumber(roundToDigits(*number, 4))
                                : text ? *text
                                       : "true"));
    }
    return metadata;
}

std::string trialCostInWords(const LaunchSubject& subject, const BenchmarkTrial& trial)
{
    if (subject.option.kind == OptionKind::Owned)
        return "The trial needs " + formatCount(trial.run.devices, "device") + " of your own for about an hour.";
    if (!trial.offer)
        return "No provider within your limits rents this hardware on demand. Ask the vendor for a trial on " +
               formatCount(trial.run.devices, "device") + ".";
    return "A one-hour trial costs " + Currency(subject.comparison.scenario)(trial.cost) +
           " at list price: " + hardwareInWords(*trial.offer, trial.instances) + " at " + providerName(*trial.offer) +
           ", on demand.";
}

} // namespace

void writeBenchmark(const LaunchSubject& subject, Launch& launch)
{
    const BenchmarkTrial& trial = launch.trial.emplace(trialOf(subject.comparison, subject.workload, subject.option));
    const BenchmarkRun& run = trial.run;
    const double prefix = std::min(run.inputTokens - 1, std::round(run.cachedInputShare * run.inputTokens));
    CommandLine line;
    line.add({"vllm", "bench", "serve", "--model", subject.checkpoint});
    if (engineOf(subject.job).id == "sglang" && run.prefillDevices == 0)
        line.addNumber("--port", 30000);
    line.add({"--dataset-name", "random"});
    line.addNumber("--random-input-len", run.inputTokens - prefix);
    line.addNumber("--random-output-len", run.outputTokens);
    if (prefix > 0)
        line.addNumber("--random-prefix-len", prefix);
    // An even spread over ± r has a standard deviation of r / √3.
    if (run.lengthVariation > 0)
        line.add({"--random-range-ratio", formatFixed(std::sqrt(3.0) * run.lengthVariation, 2)});
    line.addNumber("--max-concurrency", run.concurrency.value_or(1));
    line.addNumber("--num-prompts", run.requests.value_or(1));
    line.add({"--ignore-eos", "--save-result", "--result-filename", "benchmark.json", "--metadata"});
    launch.benchmark = line.words;
    for (std::string& word : metadataOfRun(run))
        launch.benchmark.push_back(std::move(word));

    launch.benchmarkNotes = {trialCostInWords(subject, trial),
                             "Expect about " + formatNumber(run.outputTokensPerSecond, 2) +
                                 " output tokens per second with " +
                                 formatCount(run.concurrency.value_or(1), "request") + " in flight.",
                             "Drop benchmark.json on the Ridgepoint window to calibrate the estimate.",
                             "Leave --request-rate unset: a rate-limited run does not measure capacity. Restart the "
                             "server before a second run, or it will serve from its prefix cache."};
    if (run.speculation != Speculation::None)
        launch.benchmarkNotes.emplace_back(
            "Random prompts misstate the gain from speculative decoding. Use a sample of your own prompts if you can.");
}

} // namespace ridgepoint
