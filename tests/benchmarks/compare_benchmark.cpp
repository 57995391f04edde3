#include "benchmarks/benchmark.h"

#include "core/numbers.h"
#include "models/default_workload.h"
#include "models/presets.h"
#include "plan/compare.h"
#include "store/scenario/examples.h"

#include <QProcess>
#include <QTemporaryDir>

namespace ridgepoint::benchmarks {

namespace {

Scenario scenarioOfKind(Kind kind)
{
    Workload workload = defaultWorkload(kind);
    if (isLanguageModel(kind))
        workload.job.model = *findPreset("meta-llama/Llama-3.1-70B-Instruct");
    return {.workloads = {workload}};
}

/// Without a cache, so that every layout is searched again.
Duration coldComparisonTime(const CatalogPtr& catalog, const Scenario& scenario, int runs = 21)
{
    return percentileTime(runs, 0.5, [&] { compare(catalog, scenario); });
}

/// The shipped offers again and again, each time in regions of their own and a little costlier.
CatalogPtr catalogWithOffers(size_t count)
{
    CatalogTables tables = shippedCatalogTables();
    TextTable& offers = tables.at("offers");
    const size_t shipped = offers.rows.size();
    const size_t region = offers.column("region").value_or(0);
    const size_t price = offers.column("usd_per_hour").value_or(0);
    offers.lines.clear();
    for (size_t i = shipped; i < count; ++i) {
        const size_t copy = i / shipped;
        std::vector<std::string> row = offers.rows[i % shipped].cells();
        row[region] += "-" + std::to_string(copy);
        if (const auto listed = parseNumber(row[price]))
            row[price] = exactNumber(*listed * (1 + 0.001 * static_cast<double>(copy)));
        offers.rows.emplace_back(row);
    }
    return std::make_shared<const Catalog>(std::move(tables));
}

void compareEachKind()
{
    for (const Kind kind :
         {Kind::LlmTraining, Kind::LlmServing, Kind::LlmBatch, Kind::ModelTraining, Kind::ModelInference})
        report("one workload, whole catalog: " + std::string(idOf(kind)),
               coldComparisonTime(shippedCatalog(), scenarioOfKind(kind)), 10 * units::millisecond);

    Scenario growing = scenarioOfKind(Kind::LlmServing);
    growing.workloads[0].load = {.dailyProfile = {1, 1, 2, 4, 5, 4, 3, 2}, .monthlyGrowth = 0.03};
    report("one workload, whole catalog: growing daily load", coldComparisonTime(shippedCatalog(), growing),
           20 * units::millisecond);

    Scenario pipeline = loadExample("rag-pipeline", *shippedCatalog());
    while (pipeline.workloads.size() < 5)
        pipeline.workloads.push_back(defaultWorkload(Kind::ModelInference));
    report("five-stage pipeline", coldComparisonTime(shippedCatalog(), pipeline), 100 * units::millisecond);
}

void compareAtScale()
{
    const Scenario one = scenarioOfKind(Kind::LlmServing);
    const size_t offers = shippedCatalog()->offers().size();
    const Duration usual = coldComparisonTime(shippedCatalog(), one);
    report("ten times the offers, times as long", coldComparisonTime(catalogWithOffers(10 * offers), one) / usual, 12);

    Scenario ten = one;
    for (int i = 1; i < 10; ++i) {
        ten.workloads.push_back(one.workloads[0]);
        ten.workloads.back().job.inputTokens += i;
    }
    report("ten times the workloads, times as long", coldComparisonTime(shippedCatalog(), ten) / usual, 12);

    const CatalogPtr large = catalogWithOffers(100'000);
    for (const Kind kind : {Kind::LlmTraining, Kind::LlmServing})
        report("100,000 offers: " + std::string(idOf(kind)), coldComparisonTime(large, scenarioOfKind(kind), 5),
               250 * units::millisecond);
}

void compareAsProcess()
{
    const QTemporaryDir folder;
    const QStringList arguments{"compare", RIDGEPOINT_SOURCE_DIR "/data/examples/fine-tune-and-serve.json", "--catalog",
                                folder.filePath("catalog.sqlite")};
    const auto runOnce = [&] {
        QProcess process;
        process.start(RIDGEPOINT_PROGRAM, arguments);
        if (!process.waitForFinished() || process.exitCode() != 0)
            qFatal("ridgepoint compare failed: %s", process.readAllStandardError().constData());
    };
    runOnce();
    report("ridgepoint compare, whole process, two workloads", percentileTime(21, 0.5, runOnce),
           60 * units::millisecond);
}

const Benchmark eachKindCompared{"compare", compareEachKind};
const Benchmark comparedAtScale{"compare-scale", compareAtScale};
const Benchmark comparedAsProcess{"compare-process", compareAsProcess};

} // namespace

} // namespace ridgepoint::benchmarks
