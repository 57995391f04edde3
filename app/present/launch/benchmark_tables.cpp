#include "present/launch/benchmark_tables.h"

#include "core/numbers.h"
#include "core/text.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

/// A run that is this many times faster or slower than expected was probably described wrongly.
constexpr double surprisingBenchmark = 2.5;

Cell verdictOnRun(const CheckedRun& checked)
{
    if (!checked.model)
        return textCell("Not used: no workload serves this model", Tone::Caution);
    if (!checked.expected)
        return textCell("Not used: the model does not fit on these devices", Tone::Caution);
    const double share = checked.shareOfExpected;
    const bool surprises = share > surprisingBenchmark || share < 1 / surprisingBenchmark;
    return {formatPercent(share, share < 1 ? 2 : 3) + (surprises ? ": check the devices and the format" : ""), share,
            surprises ? Tone::Caution : Tone::Plain};
}

} // namespace

Table benchmarkRunsTable(const Scenario& scenario, const Catalog& catalog)
{
    Table table{.title = "Your benchmark runs",
                .columns = {{"Model"},
                            {"Hardware"},
                            {"Tokens in / out", true},
                            {"Concurrency", true},
                            {"Tokens/s", true},
                            {"Expected", true},
                            {"% of expected"}}};
    std::vector<std::string> sources;
    for (const BenchmarkRun& run : scenario.benchmarkRuns) {
        const CheckedRun checked = checkRun(run, scenario, catalog);
        const Accelerator* chip = catalog.accelerator(run.accelerator);
        table.rows.push_back(
            {textCell(checked.model && !checked.model->name.empty() ? checked.model->name : run.model, Tone::Plain,
                      run.source),
             textCell(formatFixed(run.devices, 0) + " × " + (chip ? chip->shortName : run.accelerator)),
             numberCell(formatFixed(run.inputTokens, 0) + " / " + formatFixed(run.outputTokens, 0), run.inputTokens),
             run.concurrency ? numberCell(formatFixed(*run.concurrency, 0), *run.concurrency) : textCell("no limit"),
             numberCell(formatNumber(run.outputTokensPerSecond), run.outputTokensPerSecond),
             checked.expected ? numberCell(formatNumber(*checked.expected), *checked.expected) : Cell{},
             verdictOnRun(checked)});
        if (!run.source.empty() && std::ranges::count(sources, run.source) == 0)
            sources.push_back(run.source);
    }
    table.note = "Each accelerator's estimate is scaled by the run closest to the workload; among repeats, by the "
                 "slowest." +
                 (sources.empty() ? "" : " From " + join(sources, "; ") + ".");
    return table;
}

} // namespace ridgepoint
