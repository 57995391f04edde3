#include "cli/scenario_options.h"
#include "plan/compare.h"
#include "present/json/result.h"
#include "present/ranking/result_text.h"

#include <future>

namespace ridgepoint {

namespace {

size_t rowsToPrint(const CommandContext& context)
{
    constexpr double mostRows = 1e6;
    if (const auto top = context.wholeOption("--top", 1, mostRows))
        return static_cast<size_t>(*top);
    return context.format() == "table" && !context.flag("--all") ? TextScope{}.rows : everyOption;
}

/// On two threads. A cache serves one thread, so the second takes a copy.
std::vector<Analysis> analyzeEachWorkload(const Comparison& comparison, EstimateCache& cache)
{
    std::vector<Analysis> analyses(comparison.workloads.size());
    const auto everyOtherFrom = [&](size_t first, EstimateCache& estimates) {
        for (size_t i = first; i < analyses.size(); i += 2)
            analyses[i] = analyze({.comparison = comparison, .workload = i, .cache = &estimates});
    };
    std::future<void> others;
    if (analyses.size() > 1)
        others = std::async(std::launch::async, [&, copy = cache]() mutable { everyOtherFrom(1, copy); });
    everyOtherFrom(0, cache);
    if (others.valid())
        others.get();
    return analyses;
}

void runCompareCommand(CommandContext& context)
{
    const size_t rows = rowsToPrint(context);
    EstimateCache cache;
    const Comparison comparison = compare(context.catalog(), scenarioOfCommand(context), &cache);
    const auto analysesOf = [&](const Comparison& subject) {
        return context.flag("--no-analysis") ? std::vector<Analysis>() : analyzeEachWorkload(subject, cache);
    };
    if (context.format() != "table")
        warnOfLapsedChoices(context, comparison);
    if (context.format() == "csv") {
        writeComparisonCsv(context.out(), comparison, rows);
        return;
    }
    if (context.format() == "json") {
        const Comparison singles = amongSingleOffers(comparison);
        writeComparisonJson(context.out(), comparison, analysesOf(singles), rows);
        return;
    }
    context.out() << comparisonAsText(
        comparison, analysesOf(comparison),
        {.rows = rows, .everyOffer = context.flag("--all"), .details = context.flag("--details")});
}

} // namespace

Command compareCommand()
{
    return {.name = "compare",
            .operands = "SCENARIO",
            .summary = "Rank the offers for a scenario's workloads",
            .description = "The table gives the recommendation, the best offer for each accelerator, what would change "
                           "the answer and what was ruled out. JSON and CSV include every offer that can do the work, "
                           "lowest present value first, in US dollars. The exit status is 0 even when nothing fits.",
            .formats = {"table", "json", "csv"},
            .options = withScenarioOptions(
                {{"--all", "", "Show every offer in the table, not just the best per accelerator", ""},
                 {"--top", "N", "Show at most N options per workload (table default: 10)", ""},
                 {"--details", "", "Also show exclusions, cash flow, assumptions and sources", ""},
                 {"--no-analysis", "", "Skip the search for break-evens and sensitivity", ""}}),
            .run = runCompareCommand};
}

} // namespace ridgepoint
