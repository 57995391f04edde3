#include "evidence/predictions.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/statistics.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr int predictionDigits = 5;

std::vector<std::string> columnsLacking(const RunKind& kind, const TextTable& runs)
{
    std::vector<std::string> missing;
    for (const std::string_view column : kind.requiredColumns) {
        if (!runs.column(column))
            missing.emplace_back(column);
    }
    return missing;
}

/// Grows with the columns that tell of this form, and is largest when none is missing.
double likenessTo(const RunKind& kind, const TextTable& runs)
{
    const auto missing = static_cast<double>(columnsLacking(kind, runs).size());
    const auto measured = std::ranges::count_if(
        kind.measures, [&runs](const MeasureSpec& measure) { return runs.column(measure.column).has_value(); });
    return (missing == 0 ? 100 : 0) + static_cast<double>(kind.requiredColumns.size()) - 1.1 * missing +
           2 * static_cast<double>(measured);
}

size_t columnOrAdded(TextTable& table, const std::string& name)
{
    if (const auto column = table.column(name))
        return *column;
    table.columns.push_back(name);
    return table.columns.size() - 1;
}

} // namespace

std::optional<double> RunPrediction::ratio(size_t measure) const
{
    const std::optional<double>& over = predicted[measure];
    const std::optional<double>& under = measured[measure];
    return over && under ? std::optional(*over / *under) : std::nullopt;
}

const RunKind& runKindOf(const TextTable& runs, const std::string& fileName)
{
    const auto kinds = runKinds();
    const RunKind& nearest =
        *std::ranges::max_element(kinds, {}, [&runs](const RunKind& kind) { return likenessTo(kind, runs); });
    const std::vector<std::string> missing = columnsLacking(nearest, runs);
    if (missing.empty())
        return nearest;
    std::vector<std::string> forms;
    for (const RunKind& kind : kinds)
        forms.push_back(std::string(kind.id) + ".csv has " +
                        listInWords({kind.requiredColumns.begin(), kind.requiredColumns.end()}));
    throw InputError(fileName, "header",
                     (missing.size() > 1 ? "the columns " + listInWords(missing) + " are"
                                         : "the column " + missing.front() + " is") +
                         " missing. At least, a file like " + join(forms, "; one like ") + ".");
}

Measures measuredIn(const RunKind& kind, const RunRow& row)
{
    Measures measured;
    for (size_t i = 0; i < kind.measures.size(); ++i) {
        try {
            if (!kind.rowWeight || kind.rowWeight(row, i) > 0)
                measured[i] = row.number(kind.measures[i].column, 1e-12, 1e15);
        } catch (const InputError&) {
            measured[i].reset();
        }
    }
    return measured;
}

RunPrediction predictionOf(const PreparedRun& run, const Calibration& calibration)
{
    RunPrediction prediction{.predicted = run.predict(calibration), .naive = run.naive, .subsets = run.subsets};
    for (std::optional<double>& value : prediction.predicted) {
        if (value && !(std::isfinite(*value) && *value > 0))
            value.reset();
    }
    if (const std::optional<double> throughput = prediction.predicted[0]) {
        const SpeedRange range = calibration.range(*run.accelerator, run.devices, run.jobClass, run.widening);
        prediction.low = *throughput * range.low;
        prediction.high = *throughput * range.high;
    } else {
        prediction.whyNot = "these settings give no finite speed";
    }
    return prediction;
}

std::vector<RunPrediction> predictRuns(const RunKind& kind, const TextTable& runs, const Catalog& catalog,
                                       const ShapeLibrary& shapes)
{
    std::vector<RunPrediction> predictions(runs.rows.size());
    for (size_t i = 0; i < runs.rows.size(); ++i) {
        const RunRow row(runs, i, catalog, shapes);
        try {
            predictions[i] = predictionOf(kind.prepare(row), kind.shippedCalibration());
        } catch (const InputError& error) {
            predictions[i].whyNot = error.what();
        }
        predictions[i].measured = measuredIn(kind, row);
    }
    return predictions;
}

TextTable withPredictions(const RunKind& kind, TextTable runs, const std::vector<RunPrediction>& predictions)
{
    const size_t given = runs.columns.size();
    std::vector<size_t> columns;
    const auto isGiven = [&runs](std::string_view column) { return runs.column(column).has_value(); };
    const bool isLonger = std::ranges::any_of(kind.longerFormColumns, isGiven) ||
                          std::ranges::any_of(kind.measures, [&](const MeasureSpec& measure) {
                              return measure.ofLongerForm && isGiven(measure.column);
                          });
    for (const MeasureSpec& measure : kind.measures) {
        if (isLonger || !measure.ofLongerForm)
            columns.push_back(columnOrAdded(runs, "predicted_" + std::string(measure.column)));
    }
    const size_t low = columnOrAdded(runs, "low");
    const size_t high = columnOrAdded(runs, "high");
    const size_t whyNot = columnOrAdded(runs, "why_not");
    const auto text = [](const std::optional<double>& value) {
        return value ? exactNumber(roundToDigits(*value, predictionDigits)) : "";
    };
    for (size_t i = 0; i < runs.rows.size(); ++i) {
        std::vector<std::string> cells = runs.rows[i].cells();
        // Cells past the header come from an unquoted separator in the last column, and go back into it.
        for (size_t extra = given; extra < cells.size(); ++extra) {
            if (!cells[extra].empty())
                cells[given - 1].append(1, runs.delimiter).append(cells[extra]);
        }
        cells.resize(runs.columns.size());
        for (size_t measure = 0; measure < columns.size(); ++measure)
            cells[columns[measure]] = text(predictions[i].predicted[measure]);
        cells[low] = text(predictions[i].low);
        cells[high] = text(predictions[i].high);
        cells[whyNot] = predictions[i].whyNot;
        runs.rows[i] = TextRow(cells);
    }
    return runs;
}

ErrorSummary errorsOfRatios(const std::vector<double>& ratios)
{
    if (ratios.empty())
        return {};
    std::vector<double> errors;
    errors.reserve(ratios.size());
    for (const double ratio : ratios)
        errors.push_back(std::abs(ratio - 1));
    return {ratios.size(), quantileOf(errors, 0.5), quantileOf(errors, 0.9), quantileOf(ratios, 0.5) - 1};
}

} // namespace ridgepoint
