#include "present/evidence/accuracy.h"

#include "core/numbers.h"
#include "core/text.h"
#include "evidence/llm_inference_runs.h"
#include "evidence/run_setting.h"
#include "present/evidence/runs.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <set>

namespace ridgepoint {
namespace {

constexpr std::string_view withoutPublishedRuns = "No published runs apply to this workload type.";

Table emptyAccuracyTable()
{
    Table table{.title = "Accuracy vs. published runs", .columns = errorColumns("Metric")};
    table.columns.push_back({"Naive median", true});
    table.note = "An error is |predicted ÷ measured − 1|. Each publisher's runs are predicted from a fit to the other "
                 "publishers. “In range” is the share of measurements inside the 80% range. Naive:";
    return table;
}

void addAccuracyRows(Table& table, const PublishedRuns& runs)
{
    for (const AccuracyRow& row : accuracyRows(*runs.kind, runs.leftOut)) {
        const bool isWhole = row.subset.empty();
        std::vector<Cell> cells = errorCells(isWhole ? row.measure : row.measure + ", " + row.subset, row);
        cells.front().tone = isWhole ? Tone::Strong : Tone::Plain;
        cells.push_back(row.naive.runs > 0 ? percentCell(row.naive.median) : Cell{});
        table.rows.push_back(std::move(cells));
    }
}

/// The errors for each group of serving runs that this estimate belongs to.
std::string errorsOfLikeRuns(const PublishedRuns& runs, const Job& job, const Accelerator& chip, const Layout& layout)
{
    const std::vector<std::string> subsets = servingSubsets(
        job.model, chip, referenceCatalog(), layout.prefillDevices > 0, layout.draftTokens > 0, job.tuning);
    std::vector<std::string> errors;
    for (const AccuracyRow& row : accuracyRows(*runs.kind, runs.leftOut)) {
        if (std::ranges::count(subsets, row.subset) > 0) {
            errors.push_back(percentCell(row.model.median).text + " for " + row.subset + " (" +
                             percentCell(row.model.ninetieth).text + " at the 90th percentile)");
        }
    }
    return errors.empty() ? "" : " On held-out publishers, the median error is " + listInWords(errors) + ".";
}

} // namespace

Table accuracyTable()
{
    Table table = emptyAccuracyTable();
    std::vector<std::string> baselines;
    for (const PublishedRuns& runs : publishedRuns()) {
        addAccuracyRows(table, runs);
        baselines.push_back(std::string(runs.kind->baseline) + " (" + uncapitalized(std::string(runs.kind->label)) +
                            ")");
    }
    table.note += " " + join(baselines, ", ") + ".";
    return table;
}

Table accuracyTable(Kind kind)
{
    Table table = emptyAccuracyTable();
    const PublishedRuns* runs = publishedRunsFor(kind);
    if (runs)
        addAccuracyRows(table, *runs);
    table.note = runs ? table.note + " " + std::string(runs->kind->baseline) + "." : std::string(withoutPublishedRuns);
    return table;
}

Table nearestRunsTable(const Job& job, const Machine& machine, const Estimate& estimate)
{
    const std::vector<const RunFacts*> nearest = nearestRuns(job, machine, estimate, nearestRunsListed);
    Table table = runsTable(nearest, 0);
    table.title = "Closest published runs";
    std::vector<std::string> sources;
    for (const RunFacts* run : nearest) {
        if (std::string source = sourceInWords(run->source()); std::ranges::find(sources, source) == sources.end())
            sources.push_back(std::move(source));
    }
    table.note =
        nearest.empty() ? std::string(withoutPublishedRuns) : table.note + " Sources: " + join(sources, "; ") + ".";
    return table;
}

std::string evidenceInWords(const Job& job, const Machine& machine, const Estimate& estimate)
{
    const Accelerator& chip = *machine.accelerator;
    const std::string range = "from " + percentCell(estimate.range.low).text + " to " +
                              percentCell(estimate.range.high).text + " of the estimate.";
    if (estimate.range.anchored)
        return "The speed is calibrated to your own benchmark of " + chip.shortName + ", which narrows its range to " +
               range.substr(std::string_view("from ").size());
    const PublishedRuns* runs = publishedRunsFor(job.kind);
    if (!runs)
        return std::string(withoutPublishedRuns) + (!hasSpeed(job.kind) ? "" : " The speed range is assumed, " + range);

    double onChip = 0;
    std::set<std::string> ofChip;
    std::set<std::string> ofPlatform;
    for (const RunFacts& run : factsOf(*runs)) {
        if (!run.chip || run.chip->platform != chip.platform || !run.prediction().ratio(0))
            continue;
        ofPlatform.insert(run.source().publisher);
        if (run.chip->id == chip.id) {
            ++onChip;
            ofChip.insert(run.source().publisher);
        }
    }
    const auto publishers = [](const std::set<std::string>& names) {
        return formatCount(static_cast<double>(names.size()), "publisher");
    };
    const std::string evidence = onChip > 0 ? "On " + chip.shortName + " the evidence is " +
                                                  formatCount(onChip, "run") + " from " + publishers(ofChip) + "."
                                 : ofPlatform.empty()
                                     ? "There are no published runs on " + chip.shortName +
                                           " or its platform, so the range is much wider than usual."
                                     : "There are no published runs on " + chip.shortName +
                                           ", so the range is wider than usual; its platform has runs from " +
                                           publishers(ofPlatform) + ".";
    return "In 80% of cases, benchmarked speed is " + range + " " + evidence +
           (runs->kind->id == "llm_inference" ? errorsOfLikeRuns(*runs, job, chip, estimate.layout) : "");
}

} // namespace ridgepoint
