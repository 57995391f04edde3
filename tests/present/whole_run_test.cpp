#include "core/embedded.h"
#include "core/numbers.h"
#include "core/statistics.h"
#include "cost/interruptions.h"
#include "estimate/training/search.h"
#include "estimate/training/whole_run.h"
#include "evidence/run_setting.h"
#include "scenario/scenario.h"
#include "support/suite.h"

#include <QTest>

#include <algorithm>
#include <cmath>

using namespace ridgepoint;

namespace {

constexpr Duration deviceTimeBetweenFaults = 50677 * units::hour; // As in the built-in catalog.

/// Device-hours that a published run took, over those that a comparison would have planned in its year.
struct WholeRunGap {
    double overSteady;
    double overBudget;
};

/// Where the source is silent: the power of two that finishes in about a month.
int devicesOfWholeRun(const RunRow& row, Duration deviceTime)
{
    return row.count("devices").value_or(static_cast<int>(std::exp2(std::round(std::log2(deviceTime / units::month)))));
}

WholeRunGap gapOfWholeRun(const RunRow& row, const ShapeLibrary& shapes, Duration deviceTime)
{
    const bool hasOwnShape = row.text("nearest_shape").empty();
    const Job job{.model = shapes.shape(row.text(hasOwnShape ? "model" : "nearest_shape")),
                  .sequenceLength = row.count("sequence_length").value_or(2048)};
    const int devices = devicesOfWholeRun(row, deviceTime);
    const Accelerator& chip = row.accelerator();
    const Machine machine = machineOfRun(chip, devices);
    const TrainingModel model(job, machine, precisionOfRun(row, chip), trainingConstants(trainingCalibration(), chip),
                              {.year = static_cast<int>(row.requiredNumber("year"))});
    const double rate = TrainingSearch(model, {}, devices).fastest(devices).value_or(TrainingPlan{}).tokensPerSecond *
                        job.model.activeParameters / row.requiredNumber("active_parameters");

    const Reliability usual;
    const Interruptions faults{deviceTimeBetweenFaults / devices, usual.checkpointTime, usual.restartTime};
    const double measuredRate = row.requiredNumber("tokens", 1, 1e15) * devices / (deviceTime / units::second);
    return {rate / measuredRate, wholeRunRate(job, rate) / timeMultiplier(faults, dalyInterval(faults)) / measuredRate};
}

} // namespace

class WholeRunTest : public QObject {
    Q_OBJECT

private slots:
    void theBudgetMatchesPublishedRunsWhereTheSteadyRateFallsShort()
    {
        const std::string path = "data/measurements/whole_runs.csv";
        const TextTable runs = parseCsv(embeddedText(path), path);
        const ShapeLibrary shapes;
        std::vector<double> overSteady, overBudget;
        for (size_t i = 0; i < runs.rows.size(); ++i) {
            const RunRow row(runs, i, referenceCatalog(), shapes);
            const auto hours = row.number("device_hours");
            if (!hours)
                continue;
            const WholeRunGap gap = gapOfWholeRun(row, shapes, *hours * units::hour);
            qInfo("%s: %.2f of the steady hours, %.2f of the budget", row.word("model").c_str(), gap.overSteady,
                  gap.overBudget);
            overSteady.push_back(gap.overSteady);
            overBudget.push_back(gap.overBudget);
        }
        const auto close = std::ranges::count_if(overBudget, [](double gap) { return std::abs(gap - 1) <= 0.25; });
        qInfo("median: %.2f of the steady hours, %.2f of the budget; %td within a quarter", medianOf(overSteady),
              medianOf(overBudget), close);
        QCOMPARE(overBudget.size(), size_t{23});
        QVERIFY(medianOf(overSteady) > 1.25);
        QVERIFY(std::abs(medianOf(overBudget) - 1) < 0.1);
        QVERIFY(close >= 12);
    }
};

RIDGEPOINT_TEST(WholeRunTest)
#include "whole_run_test.moc"
