#pragma once

#include "evidence/predictor.h"

namespace ridgepoint {

/// What is predicted for one row of a runs file, beside what was measured.
struct RunPrediction {
    Measures measured, predicted, naive;
    std::optional<double> low, high; ///< The 80% range of the throughput.
    /// Beside a left-out prediction: the throughput from the shipped constants, which have seen the run.
    std::optional<double> shipped;
    std::vector<std::string> subsets;
    std::string whyNot; ///< Empty when there is a prediction.

    /// Predicted over measured, where there are both.
    std::optional<double> ratio(size_t measure) const;
};

/// Errors as |predicted / measured − 1|.
struct ErrorSummary {
    size_t runs = 0;
    double median = 0;
    double ninetieth = 0;
    double bias = 0; ///< The median of predicted / measured − 1.
};

/// The form that a file has. Throws InputError, naming the columns that the nearest form lacks.
const RunKind& runKindOf(const TextTable& runs, const std::string& fileName);
/// A cell that is not a number above zero counts as not measured.
Measures measuredIn(const RunKind& kind, const RunRow& row);
RunPrediction predictionOf(const PreparedRun& run, const Calibration& calibration);
/// One for each row, with the shipped constants.
std::vector<RunPrediction> predictRuns(const RunKind& kind, const TextTable& runs, const Catalog& catalog,
                                       const ShapeLibrary& shapes);
/// The rows again, with predicted_X for each measure, low, high and why_not in place of any earlier ones.
TextTable withPredictions(const RunKind& kind, TextTable runs, const std::vector<RunPrediction>& predictions);

ErrorSummary errorsOfRatios(const std::vector<double>& ratios);

} // namespace ridgepoint
