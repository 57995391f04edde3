#include "cli/command.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "evidence/accuracy.h"
#include "store/files.h"
#include "store/text_decoding.h"

#include <algorithm>
#include <ostream>

namespace ridgepoint {
namespace {

constexpr Bytes largestRunsFile = 20 * units::megabyte;
constexpr size_t mostCausesListed = 10;

TextTable readRunsTable(const std::string& path)
{
    return parseCsv(withoutFullWidth(decodeText(readFile(path, largestRunsFile))), path);
}

void reportUnpredicted(const TextTable& runs, const std::vector<RunPrediction>& predictions, const std::string& path,
                       std::ostream& err)
{
    std::vector<std::string_view> causes;
    double predicted = 0;
    for (size_t row = 0; row < predictions.size(); ++row) {
        const std::string& cause = predictions[row].whyNot;
        if (cause.empty()) {
            ++predicted;
        } else if (causes.size() < mostCausesListed && std::ranges::find(causes, cause) == causes.end()) {
            causes.push_back(cause);
            err << path << ": " << runs.place(row) << ": " << cause << '\n';
        }
    }
    err << "Predicted " << formatFixed(predicted, 0) << " of "
        << formatCount(static_cast<double>(predictions.size()), "row")
        << (causes.empty() ? ".\n" : "; why_not gives the cause for each of the others.\n");
}

void reportUnreadMeasurements(const RunKind& kind, const TextTable& runs, const std::vector<RunPrediction>& predictions,
                              const std::string& path, std::ostream& err)
{
    for (size_t measure = 0; measure < kind.measures.size(); ++measure) {
        const std::string_view column = kind.measures[measure].column;
        for (size_t row = 0; row < predictions.size(); ++row) {
            // A sound figure goes unscored where it only repeats an open load, or its run is marked as suspect.
            if (predictions[row].measured[measure] || runs.cell(row, column).empty() ||
                (kind.rowWeight && parseNumber(runs.cell(row, column)).value_or(0) > 0))
                continue;
            err << path << ": " << runs.place(row) << ": " << column << " is " << inQuotes(runs.cell(row, column))
                << ", not a number above zero; such cells are excluded from the errors.\n";
            break;
        }
    }
}

void reportPredictionErrors(const std::vector<AccuracyRow>& rows, std::ostream& err)
{
    if (!rows.empty())
        err << "Errors, as |predicted / measured - 1|:\n";
    for (const AccuracyRow& row : rows) {
        err << "  " << row.measure << (row.subset.empty() ? "" : ", " + row.subset) << " ("
            << formatCount(static_cast<double>(row.model.runs), "run") << "): median "
            << formatPercent(row.model.median) << ", 90th percentile " << formatPercent(row.model.ninetieth);
        if (row.coverage)
            err << "; " << formatPercent(*row.coverage) << " within the range";
        err << '\n';
    }
}

void predictRunsFile(CommandContext& context)
{
    const std::string& path = context.operands().front();
    const TextTable runs = readRunsTable(path);
    const RunKind& kind = runKindOf(runs, path);
    ShapeLibrary shapes;
    for (const std::string& shapesPath : context.options("--shapes"))
        shapes.add(readRunsTable(shapesPath), shapesPath);
    const CatalogPtr catalog = context.catalog();
    const std::vector<RunPrediction> predictions = predictRuns(kind, runs, *catalog, shapes);

    writeSpreadsheetCsv(withPredictions(kind, runs, predictions), context.out());
    reportUnpredicted(runs, predictions, path, context.err());
    reportUnreadMeasurements(kind, runs, predictions, path, context.err());
    reportPredictionErrors(accuracyRows(kind, predictions), context.err());
}

} // namespace

Command predictCommand()
{
    return {.name = "predict",
            .operands = "RUNS.csv",
            .summary = "Predict the speed of runs from their settings",
            .description =
                "Reads rows in the format of llm_inference.csv, llm_training.csv, rl.csv or other_runs.csv and prints "
                "each again as CSV, with predicted_X for each measured column X, and low and high, the 80% range of "
                "the throughput. An empty setting gets a sensible default. A row that cannot be predicted has the "
                "cause in why_not. If the file contains measurements, the errors go to standard error.",
            .options = {{"--shapes", "SHAPES.csv", "Dimensions of language models, in the format of shapes.csv."}},
            .run = predictRunsFile};
}

} // namespace ridgepoint
