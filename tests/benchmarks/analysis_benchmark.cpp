#include "analysis/analysis.h"
#include "analysis/curves.h"
#include "analysis/winner_map.h"
#include "benchmarks/benchmark.h"
#include "store/scenario/examples.h"

#include <algorithm>

namespace ridgepoint::benchmarks {
namespace {

/// As in the window, the ranking has filled the cache, and nothing else has.
Duration timeAfterRanking(const Scenario& scenario, size_t workload, const std::function<void(const Study&)>& work)
{
    std::array<Duration, 3> times;
    for (Duration& time : times) {
        EstimateCache cache;
        const Comparison comparison = compare(shippedCatalog(), scenario, &cache);
        time = timeOf([&] { work({comparison, workload, &cache}); });
    }
    std::ranges::sort(times);
    return times[1];
}

void reportSlowestExample(const std::string& what, Duration target, const std::function<void(const Study&)>& work)
{
    std::vector<std::pair<Duration, std::string>> times;
    for (const Example& example : examples()) {
        const Scenario scenario = loadExample(example.id, *shippedCatalog());
        for (size_t workload = 0; workload < scenario.workloads.size(); ++workload)
            times.emplace_back(timeAfterRanking(scenario, workload, work), example.id);
    }
    std::ranges::sort(times);
    report(what + ", median example", times[times.size() / 2].first, target);
    report(what + ", slowest (" + times.back().second + ")", times.back().first, target);
}

std::vector<Sweep> sweepsOfStudy(const Study& study)
{
    return sweepsFor(study.comparison.scenario, study.workload);
}

void timeAnalyses()
{
    using units::millisecond;
    reportSlowestExample("cost curves", {}, [](const Study& study) { costCurves(study, sweepsOfStudy(study)[0]); });
    reportSlowestExample("break-evens and sensitivity", 300 * millisecond, [](const Study& study) { analyze(study); });
    reportSlowestExample("map of winners", 1000 * millisecond, [](const Study& study) {
        const std::vector<Sweep> sweeps = sweepsOfStudy(study);
        winnerMap(study, sweeps[0], sweeps[1]);
    });

    Scenario chat = loadExample("chat-service", *shippedCatalog());
    chat.limits = {};
    const auto mapOver = [&](const char* across, const char* down) {
        return timeAfterRanking(chat, 0, [&](const Study& study) {
            winnerMap(study, *sweepOf(chat, *inputAt(chat, across)), *sweepOf(chat, *inputAt(chat, down)));
        });
    };
    report("break-evens and sensitivity, no limits", timeAfterRanking(chat, 0, analyze), 300 * millisecond);
    report("map over load and response length", mapOver("workloads[0].requests_per_s", "workloads[0].output_tokens"),
           1000 * millisecond);
    report("map over prompt and response length", mapOver("workloads[0].input_tokens", "workloads[0].output_tokens"),
           1000 * millisecond);
    chat.limits = {.countries = {"EU"}, .budget = 100 * units::usd, .powerCap = 0.1 * units::kilowatt};
    chat.workloads[0].job.maxTpot = 1 * millisecond;
    report("limits to relax, three in the way", timeAfterRanking(chat, 0, analyze), 300 * millisecond);
}

const Benchmark analysisBenchmark{"analysis", timeAnalyses};

} // namespace
} // namespace ridgepoint::benchmarks
