#include "core/numbers.h"
#include "core/text.h"
#include "estimate/serving/search.h"
#include "evidence/accuracy.h"
#include "evidence/published_runs.h"
#include "models/presets.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <algorithm>

using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

constexpr auto refitAdvice = "The speed models, the catalog or the runs have changed since the last fit. Run "
                             "`build/ridgepoint_calibrate data/calibration` and put its table into docs/accuracy.md.";

AccuracyRow leftOutAccuracy(std::string_view measure, std::string_view subset = {})
{
    for (const PublishedRuns& runs : publishedRuns()) {
        for (const AccuracyRow& row : accuracyRows(*runs.kind, runs.leftOut)) {
            if (row.measure == measure && row.subset == subset)
                return row;
        }
    }
    return {.model = {.median = 1, .ninetieth = 1}};
}

/// Quantised builds are named after their base model.
const ModelShape* baseModelOf(std::string name)
{
    for (const std::string_view prefix : {"RedHatAI/Meta-", "RedHatAI/"}) {
        if (name.starts_with(prefix))
            name.erase(0, prefix.size());
    }
    while (!findPreset(name) && name.find('-') != std::string::npos)
        name.erase(name.rfind('-'));
    return findPreset(name);
}

} // namespace

class AccuracyTest : public QObject {
    Q_OBJECT

    const CatalogPtr catalog = shippedCatalog();

private slots:
    void leftOutErrorsMeetTheirTargets_data()
    {
        QTest::addColumn<QString>("subset");
        QTest::addColumn<double>("median");
        QTest::addColumn<double>("ninetieth");
        QTest::newRow("Serving throughput") << "" << 0.15 << 0.54;
        QTest::newRow("Serving throughput, the core") << "dense models on NVIDIA" << 0.10 << 0.29;
        QTest::newRow("Serving throughput, experts") << "MoE models" << 0.22 << 0.70;
        QTest::newRow("Serving throughput, two pools") << "disaggregated prefill" << 0.22 << 0.60;
        QTest::newRow("Serving throughput, drafts") << "speculation" << 0.20 << 0.60;
        QTest::newRow("Time to first token") << "" << 0.45 << 1.00;
        QTest::newRow("Time per output token") << "" << 0.18 << 0.56;
        QTest::newRow("Training throughput") << "" << 0.11 << 0.35;
        QTest::newRow("Training peak memory") << "" << 0.15 << 0.55;
        QTest::newRow("RL throughput") << "" << 0.25 << 1.00;
        QTest::newRow("Throughput of other models") << "" << 0.30 << 0.85;
    }

    void leftOutErrorsMeetTheirTargets()
    {
        QFETCH(QString, subset);
        QFETCH(double, median);
        QFETCH(double, ninetieth);
        const AccuracyRow row = leftOutAccuracy(split(QTest::currentDataTag(), ',').front(), subset.toStdString());
        VERIFY_WITHIN(row.model.median, 0, median);
        VERIFY_WITHIN(row.model.ninetieth, 0, ninetieth);
        QVERIFY(row.model.median < row.naive.median / 2);
    }

    void rangesCoverAboutFourRunsInFive()
    {
        for (const char* measure : {"Serving throughput", "RL throughput"})
            VERIFY_WITHIN(leftOutAccuracy(measure).coverage.value_or(0), 0.8, 0.08);
        const PublishedRuns& serving = publishedRuns().front();
        for (const AccuracyRow& row : accuracyRows(*serving.kind, serving.leftOut)) {
            if (row.coverage && row.model.runs >= 40)
                QVERIFY2(std::abs(*row.coverage - 0.8) <= 0.08, row.subset.c_str());
        }
        // Two fifths of the training runs are one publisher's, and the range is meant for a new one.
        VERIFY_WITHIN(leftOutAccuracy("Training throughput").coverage.value_or(0), 0.85, 0.05);
        for (const char* subset : {"MoE models", "LoRA and QLoRA"})
            VERIFY_WITHIN(leftOutAccuracy("Training throughput", subset).coverage.value_or(0), 0.8, 0.08);
    }

    /// The stored errors speak for the program only as long as it predicts what it did when they were stored.
    void theProgramPredictsWhatTheFitDid()
    {
        const ShapeLibrary shapes;
        for (const PublishedRuns& runs : publishedRuns()) {
            const std::vector<RunPrediction> predictions = predictRuns(*runs.kind, runs.table, *catalog, shapes);
            size_t predicted = 0;
            for (size_t row = 0; row < predictions.size(); ++row) {
                const double now = predictions[row].predicted[0].value_or(0);
                const double then = runs.leftOut[row].shipped.value_or(0);
                QVERIFY2(std::abs(now - then) <= 0.02 * then,
                         (std::string(runs.kind->id) + ", " + runs.table.place(row) + ": " + refitAdvice).c_str());
                predicted += now > 0 ? 1 : 0;
            }
            QVERIFY(100 * predicted >= 95 * predictions.size());
        }
    }

    void theManualGivesTheStoredErrors()
    {
        const std::string manual = projectFile("docs/accuracy.md");
        for (const PublishedRuns& runs : publishedRuns())
            QVERIFY2(manual.find(accuracyAsMarkdown(*runs.kind, runs.leftOut)) != std::string::npos, refitAdvice);
    }

    void refittingGivesTheShippedConstants()
    {
        const QTemporaryDir folder;
        QCOMPARE(QProcess::execute(RIDGEPOINT_CALIBRATE, {folder.path(), "other_runs"}), 0);
        QFile file(folder.filePath("other_runs.csv"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const Calibration& shipped = runKinds().back().shippedCalibration();
        const Calibration refitted = Calibration::parse(file.readAll().toStdString(), shipped.specs);
        for (size_t i = 0; i < shipped.specs.size(); ++i)
            VERIFY_WITHIN(refitted.shared[i] / shipped.shared[i], 1, 0.03);
    }

    void servingMemoryMatchesStartUpReports()
    {
        const TextTable reports = parseCsv(projectFile("data/measurements/kv_memory.csv"), "kv_memory.csv");
        std::vector<double> weightRatios;
        std::vector<double> tokenRatios;
        for (size_t row = 0; row < reports.rows.size(); ++row) {
            const auto figure = [&](const char* column) { return parseNumber(reports.cell(row, column)).value_or(0); };
            const Accelerator* chip = catalog->accelerator(reports.cell(row, "accelerator"));
            const ModelShape* shape = baseModelOf(std::string(reports.cell(row, "model")));
            if (!chip || !shape)
                continue;
            const Job job{.kind = Kind::LlmBatch,
                          .model = *shape,
                          .weightPrecision = enumFromId<Precision>(reports.cell(row, "weight_precision")),
                          .kvPrecision =
                              enumFromId<Precision>(reports.cell(row, "kv_precision")).value_or(Precision::Bf16),
                          .inputTokens = 900,
                          .outputTokens = 100};
            const Machine machine{.accelerator = chip, .devices = static_cast<int>(figure("tensor_parallel"))};
            const InferenceModel model = todaysInferenceModel(job, machine);
            const InferenceSplit split = model.split({machine.devices});
            if (figure("weights_gib") > 0)
                weightRatios.push_back(split.weights / gibibyte / figure("weights_gib"));

            // The engine's own memory fraction stands in for the spare share, and it plans for 1,024 requests.
            const Bytes room = figure("gpu_memory_utilization") * chip->memory - split.weights - split.buffers -
                               model.memory(split, 1024)[MemoryPart::Activations];
            if (figure("kv_cache_gib") > 0)
                VERIFY_WITHIN(room / gibibyte, figure("kv_cache_gib"), 0.075 * (chip->memory / gibibyte));
            if (figure("kv_tokens") > 0)
                tokenRatios.push_back(1000 * (room / split.cacheEachRequest) / figure("kv_tokens"));
        }
        const ErrorSummary weights = errorsOfRatios(weightRatios);
        const ErrorSummary tokens = errorsOfRatios(tokenRatios);
        qInfo("weights, %zu reports: median %.3f, 90th %.3f; cached tokens, %zu reports: median %.3f, 90th %.3f",
              weights.runs, weights.median, weights.ninetieth, tokens.runs, tokens.median, tokens.ninetieth);
        QVERIFY(weights.runs >= 18 && weights.median < 0.01 && weights.ninetieth < 0.06);
        QVERIFY(tokens.runs >= 15 && tokens.median < 0.02 && tokens.ninetieth < 0.35);
    }
};

RIDGEPOINT_TEST(AccuracyTest)
#include "accuracy_test.moc"
