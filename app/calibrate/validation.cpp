#include "calibrate/validation.h"

#include "calibrate/fit.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ridgepoint {
namespace {

/// A class of job has a range of its own when this many runs of this many publishers show it.
constexpr size_t runsForOwnRange = 30;
constexpr size_t publishersForOwnRange = 3;
constexpr size_t runsForOwnWidening = 10;
/// Each side of a range reaches at least this far, in logarithms.
constexpr double narrowestRangeSide = 0.05;

/// The logarithm of measured over predicted throughput, as it would be with ample evidence.
struct LeftOutError {
    const Observation* observation;
    double value;
};

std::vector<Observation> observationsIn(const PublishedRuns& runs, const Catalog& catalog,
                                        std::vector<RunPrediction>& predictions)
{
    const RunKind& kind = *runs.kind;
    const ShapeLibrary shapes;
    std::vector<Observation> observations;
    for (size_t i = 0; i < runs.table.rows.size(); ++i) {
        const RunRow row(runs.table, i, catalog, shapes);
        try {
            Observation observation{.row = i,
                                    .run = kind.prepare(row),
                                    .measured = measuredIn(kind, row),
                                    .publisher = runs.sources[i].publisher};
            for (size_t measure = 0; measure < kind.measures.size(); ++measure)
                observation.weights[measure] =
                    kind.measures[measure].fitWeight * (kind.rowWeight ? kind.rowWeight(row, measure) : 1);
            observations.push_back(std::move(observation));
        } catch (const InputError& error) {
            predictions[i].whyNot = error.what();
        }
    }
    return observations;
}

Observations allBut(const std::vector<Observation>& observations, std::string_view publisher)
{
    Observations others;
    for (const Observation& observation : observations) {
        if (observation.publisher != publisher)
            others.push_back(&observation);
    }
    return others;
}

/// Published runs are tuned, so a range reaches at least as far down as up.
SpeedRange rangeOfErrors(const RunKind& kind, std::vector<LeftOutError> errors)
{
    std::ranges::stable_sort(errors, {}, &LeftOutError::value);
    Observations observations;
    for (const LeftOutError& error : errors)
        observations.push_back(error.observation);
    std::vector<double> weightUpTo = weightsByPublisher(observations);
    for (size_t i = 0; kind.runsOfPublisherInRange && i < observations.size(); ++i) {
        const auto runs = std::ranges::count(observations, observations[i]->publisher, &Observation::publisher);
        weightUpTo[i] = std::min(1.0, kind.runsOfPublisherInRange.value_or(0) / static_cast<double>(runs));
    }
    std::partial_sum(weightUpTo.begin(), weightUpTo.end(), weightUpTo.begin());
    const auto quantile = [&](double share) {
        const auto reached = std::ranges::lower_bound(weightUpTo, share * weightUpTo.back());
        return errors[static_cast<size_t>(reached - weightUpTo.begin())].value;
    };
    const double high = std::max(narrowestRangeSide, quantile(0.9));
    return {std::exp(kind.rangeAllowance * std::min(-high, quantile(0.1))), std::exp(kind.rangeAllowance * high)};
}

bool showOwnRange(const std::vector<LeftOutError>& errors)
{
    std::map<std::string, int> publishers;
    for (const LeftOutError& error : errors)
        ++publishers[error.observation->publisher];
    return errors.size() >= runsForOwnRange && publishers.size() >= publishersForOwnRange;
}

double typicalMiss(const std::vector<LeftOutError>& errors)
{
    std::vector<double> misses;
    misses.reserve(errors.size());
    for (const LeftOutError& error : errors)
        misses.push_back(std::abs(error.value));
    return quantileOf(misses, 0.8);
}

/// A platform has few publishers, so only the square root of its excess counts.
Calibration::ByName<double> wideningOfPlatforms(const std::vector<LeftOutError>& errors)
{
    std::map<std::string, std::vector<LeftOutError>> byPlatform;
    for (const LeftOutError& error : errors)
        byPlatform[error.observation->run.accelerator->platform].push_back(error);
    Calibration::ByName<double> widening;
    for (const auto& [platform, ofPlatform] : byPlatform) {
        const double excess = typicalMiss(ofPlatform) / typicalMiss(errors);
        if (ofPlatform.size() >= runsForOwnWidening && excess > 1)
            widening[platform] = roundToDigits(std::sqrt(excess), 3);
    }
    return widening;
}

void setRangesWithout(const RunKind& kind, std::string_view publisher, std::vector<LeftOutError> errors,
                      Calibration& calibration)
{
    std::erase_if(errors, [publisher](const LeftOutError& error) { return error.observation->publisher == publisher; });
    std::map<std::string, std::vector<LeftOutError>> byClass;
    for (const LeftOutError& error : errors)
        byClass[error.observation->run.jobClass].push_back(error);
    for (const auto& [jobClass, ofClass] : byClass) {
        if (showOwnRange(ofClass))
            calibration.ranges[jobClass] = rangeOfErrors(kind, ofClass);
    }
    if (!errors.empty())
        calibration.ranges.try_emplace("all", rangeOfErrors(kind, errors));
    calibration.wideningByPlatform = wideningOfPlatforms(errors);
}

} // namespace

ValidatedFit fitAndValidate(const PublishedRuns& runs, const Catalog& catalog)
{
    const std::vector<ConstantSpec>& specs = runs.kind->shippedCalibration().specs;
    ValidatedFit result{.leftOut = std::vector<RunPrediction>(runs.table.rows.size())};
    const std::vector<Observation> observations = observationsIn(runs, catalog, result.leftOut);

    std::map<std::string, Calibration> without;
    std::vector<LeftOutError> errors;
    for (const Observation& observation : observations) {
        if (!without.contains(observation.publisher))
            without[observation.publisher] = fitConstants(specs, allBut(observations, observation.publisher));
        const Calibration& calibration = without[observation.publisher];
        const PreparedRun& run = observation.run;
        const double error = std::log(observation.measured[0].value_or(0) / run.predict(calibration)[0].value_or(0));
        if (std::isfinite(error))
            errors.push_back({&observation, error / calibration.widening(*run.accelerator, run.devices, run.widening)});
    }
    for (auto& [publisher, calibration] : without)
        setRangesWithout(*runs.kind, publisher, errors, calibration);
    for (const Observation& observation : observations) {
        result.leftOut[observation.row] = predictionOf(observation.run, without[observation.publisher]);
        result.leftOut[observation.row].measured = observation.measured;
    }
    result.calibration = fitConstants(specs, allBut(observations, ""));
    setRangesWithout(*runs.kind, "", errors, result.calibration);
    for (const Observation& observation : observations)
        result.leftOut[observation.row].shipped = observation.run.predict(result.calibration)[0];
    return result;
}

} // namespace ridgepoint
