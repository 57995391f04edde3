#include "evidence/accuracy.h"

#include "core/numbers.h"
#include "core/text.h"

#include <algorithm>

namespace ridgepoint {
namespace {

constexpr size_t smallestReportedSubset = 30;

} // namespace

AccuracyRow accuracyOf(const RunKind& kind, size_t measure, const std::vector<const RunPrediction*>& runs)
{
    std::vector<double> ratios;
    std::vector<double> naiveRatios;
    double covered = 0;
    for (const RunPrediction* run : runs) {
        const auto ratio = run->ratio(measure);
        if (!ratio)
            continue;
        const double measured = run->measured[measure].value_or(1);
        ratios.push_back(*ratio);
        if (const auto naive = run->naive[measure])
            naiveRatios.push_back(*naive / measured);
        covered += run->low <= measured && measured <= run->high ? 1 : 0;
    }
    AccuracyRow row{.measure = std::string(kind.measures[measure].label),
                    .model = errorsOfRatios(ratios),
                    .naive = errorsOfRatios(naiveRatios)};
    if (measure == 0 && !ratios.empty())
        row.coverage = covered / static_cast<double>(ratios.size());
    return row;
}

std::vector<AccuracyRow> accuracyRows(const RunKind& kind, const std::vector<RunPrediction>& runs)
{
    std::vector<const RunPrediction*> all;
    std::map<std::string, std::vector<const RunPrediction*>> subsets;
    for (const RunPrediction& run : runs) {
        all.push_back(&run);
        for (const std::string& subset : run.subsets)
            subsets[subset].push_back(&run);
    }
    std::vector<AccuracyRow> rows{accuracyOf(kind, 0, all)};
    for (const auto& [subset, members] : subsets) {
        AccuracyRow row = accuracyOf(kind, 0, members);
        row.subset = subset;
        if (row.model.runs >= smallestReportedSubset)
            rows.push_back(std::move(row));
    }
    std::ranges::stable_sort(rows, std::greater{}, [](const AccuracyRow& row) { return row.model.runs; });
    for (size_t measure = 1; measure < kind.measures.size(); ++measure)
        rows.push_back(accuracyOf(kind, measure, all));
    std::erase_if(rows, [](const AccuracyRow& row) { return row.model.runs == 0; });
    return rows;
}

std::string accuracyAsMarkdown(const RunKind& kind, const std::vector<RunPrediction>& runs)
{
    const auto percent = formatWholePercent;
    std::string text;
    for (const AccuracyRow& row : accuracyRows(kind, runs)) {
        const std::vector<std::string> cells{
            row.measure + (row.subset.empty() ? "" : ", " + row.subset),
            std::to_string(row.model.runs),
            percent(row.model.median),
            percent(row.model.ninetieth),
            row.coverage ? percent(*row.coverage) : "",
            row.naive.runs > 0 ? percent(row.naive.median) + ", " + percent(row.naive.ninetieth) : ""};
        text += "| " + join(cells, " | ") + " |\n";
    }
    return text;
}

} // namespace ridgepoint
