#include "analysis/analysis.h"
#include "present/meeting/side_by_side.h"
#include "present/meeting/variants.h"
#include "present/text/phrases.h"
#include "store/scenario/examples.h"
#include "store/scenario/file.h"
#include "support/suite.h"

#include <QTest>

#include <algorithm>
#include <set>

// These run on the built-in catalog: if new prices overturn a rule of thumb, its example must not go on claiming it.
using namespace ridgepoint;

namespace {

Comparison comparedExample(std::string_view id, const std::function<void(Scenario&)>& change = {})
{
    Scenario scenario = loadExample(id, *shippedCatalog());
    if (change)
        change(scenario);
    return compare(shippedCatalog(), scenario);
}

QString winningPlatform(const Comparison& comparison)
{
    const Option* option = comparison.requested(0);
    return option ? QString::fromStdString(option->offer->accelerator->platform) : QString();
}

std::set<std::string> rankedPlatforms(const Comparison& comparison)
{
    std::set<std::string> platforms;
    for (const Option& option : comparison.workloads[0].options) {
        if (option.hasHardware())
            platforms.insert(option.offer->accelerator->platform);
    }
    return platforms;
}

const Option* cheapestOnPlatform(const Comparison& comparison, const std::string& platform)
{
    return comparison.workloads[0].first(
        [&](const Option& o) { return o.offer->accelerator->platform == platform && o.concern == 0; });
}

QString whyExcluded(const Comparison& comparison, const std::string& accelerator)
{
    for (const Exclusion& exclusion : comparison.workloads[0].excluded) {
        if (exclusion.accelerator->id == accelerator)
            return QString::fromStdString(exclusion.reason);
    }
    return {};
}

} // namespace

class ExamplesTest : public QObject {
    Q_OBJECT
private slots:
    void everyExampleHasAnAnswerThatATeamCouldSign_data()
    {
        QTest::addColumn<QString>("id");
        for (const Example& example : examples())
            QTest::newRow(example.id.c_str()) << QString::fromStdString(example.id);
    }

    void everyExampleHasAnAnswerThatATeamCouldSign()
    {
        QFETCH(const QString, id);
        const Scenario scenario = loadExample(id.toStdString(), *shippedCatalog());
        QVERIFY(readScenario(scenarioText(scenario), "saved.json", *shippedCatalog()) == scenario);
        const Comparison comparison = compare(shippedCatalog(), scenario);
        for (size_t i = 0; i < scenario.workloads.size(); ++i) {
            const Option* option = comparison.requested(i);
            QVERIFY(option);
            QCOMPARE(option->concern, 0);
            const Workload& workload = scenario.workloads[i];
            if (demandOf(workload.job) == Demand::Deadline)
                QVERIFY(option->finish() <= workload.deadline);
            else
                QVERIFY(option->offer->plan != PricingModel::Spot && option->start <= 3 * units::month);
            for (const PinnedOption& column : sideBySide(comparison, i).columns)
                QVERIFY2(column.option, column.pin.offer.c_str());
        }
        for (const Variant& variant : scenario.variants)
            QVERIFY2(compareVariant(comparison, variant).decision, variant.name.c_str());
    }

    void aJaxTeamOnGoogleCloudIsSentToTpus()
    {
        const Comparison comparison = comparedExample("jax-pretraining");
        QCOMPARE(winningPlatform(comparison), "tpu");
        // On cost: GPUs do the work too, and lose even with their porting left out.
        const Option* gpu = cheapestOnPlatform(comparison, "nvidia");
        QVERIFY(gpu);
        QVERIFY(gpu->cost.total - gpu->route->portingCost > comparison.requested(0)->cost.total);
    }

    void aTeamWithCustomCudaStaysOnNvidia()
    {
        const Comparison comparison = comparedExample("custom-cuda-lora");
        QCOMPARE(winningPlatform(comparison), "nvidia");
        QCOMPARE(comparison.requested(0)->route->engineerMonths, 0.0);
        const Option* other = cheapestOnPlatform(comparison, "amd");
        QVERIFY(other);
        QVERIFY(other->route->portingCost > comparison.requested(0)->cost.total);
    }

    void tensorRtKeepsServingOnNvidiaAndVllmLetsOthersCompete()
    {
        const Comparison tied = comparedExample("tensorrt-serving");
        QVERIFY(rankedPlatforms(tied) == std::set<std::string>{"nvidia"});
        QVERIFY(whyExcluded(tied, "tpu-v6e").contains("TensorRT-LLM"));

        const Comparison even = compareVariant(tied, tied.scenario.variants[0]);
        const Comparison varying = compareVariant(tied, tied.scenario.variants[1]);
        QVERIFY(rankedPlatforms(even).contains("amd") && rankedPlatforms(even).contains("tpu"));
        const auto rise = [&](const std::string& platform) {
            return cheapestOnPlatform(varying, platform)->cost.total / cheapestOnPlatform(even, platform)->cost.total;
        };
        QVERIFY(rise("tpu") > 1.05 * std::max({1.0, rise("nvidia"), rise("amd")}));
    }

    void noTpuAppearsWhereHardwareIsOwnedOrWorkMustBePortable()
    {
        const auto under = [](const Limits& limits) {
            return comparedExample("on-premises", [&](Scenario& scenario) { scenario.limits = limits; });
        };
        QVERIFY(rankedPlatforms(under({})).contains("tpu"));
        for (const Comparison& comparison :
             {comparedExample("on-premises"), under({.plans = {"buy"}}), under({.portable = true})}) {
            QVERIFY(!winningPlatform(comparison).isEmpty());
            QVERIFY(!rankedPlatforms(comparison).contains("tpu"));
            QVERIFY(whyExcluded(comparison, "tpu-v6e")
                        .contains(comparison.scenario.limits.portable ? "cloud" : "not for sale"));
        }
    }

    void aLongWaitRulesOutH100AndShowsGpusBesidePorting()
    {
        const Comparison comparison = comparedExample("h100-wait");
        const QString reason = whyExcluded(comparison, "h100-sxm");
        QVERIFY2(reason.contains("180 days") && reason.contains("120 days"), qPrintable(reason));
        QCOMPARE(winningPlatform(comparison), "nvidia");
        const Option* tpu = cheapestOnPlatform(comparison, "tpu");
        QVERIFY(tpu && tpu->cost.parts[CostPart::Migration] > Money{} && tpu->start > Duration{});
        const Comparison noWait =
            comparedExample("h100-wait", [](Scenario& scenario) { scenario.leadTimeDays.clear(); });
        QCOMPARE(whyExcluded(noWait, "h100-sxm"), "");
    }

    void theSmallServiceRunsOnACpuUntilItsLoadGrows()
    {
        const Comparison comparison = comparedExample("small-cpu-service");
        QVERIFY(isCpu(*comparison.requested(0)));
        const BreakEven first = breakEvens({comparison}).at(0);
        QVERIFY(first.lever == BreakEven::Lever::Cpu && first.value > first.current);
    }
};

RIDGEPOINT_TEST(ExamplesTest)
#include "examples_test.moc"
