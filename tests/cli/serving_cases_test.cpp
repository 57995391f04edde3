#include "analysis/serving_settings.h"
#include "analysis/speed_curve.h"
#include "estimate/items/inference.h"
#include "plan/compare.h"
#include "present/decision/details.h"
#include "present/ranking/speed_chart.h"
#include "store/scenario/file.h"
#include "support/cases.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <algorithm>
#include <random>

// The inputs in tests/cases/serving that turn on speed and size, on the frozen catalog.
using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

Comparison servedCase(const std::string& name, const std::function<void(Job&)>& change = {})
{
    Scenario scenario = caseScenario("serving/" + name);
    if (change)
        change(scenario.workloads[0].job);
    return compare(frozenCatalog(), scenario);
}

const Option& cheapestServing(const Comparison& comparison)
{
    return *comparison.workloads[0].first([](const Option& option) { return option.kind == OptionKind::Offer; });
}

} // namespace

class ServingCasesTest : public QObject {
    Q_OBJECT
private slots:
    void deepSeeksDayNeedsAboutWhatDeepSeekUsed()
    {
        const Comparison tuned = servedCase("large-service", [](Job& job) { job.tuning = Tuning::Tuned; });
        const int devices = cheapestServing(tuned).devices;
        QVERIFY2(devices > 1814 / 1.5 && devices < 1814 * 1.5, qPrintable(QString::number(devices)));
        QVERIFY(cheapestServing(servedCase("large-service")).devices > devices);
    }

    void longerRepliesCostMore()
    {
        Money last;
        for (const double tokens : {1, 2, 5, 30}) {
            const Comparison result = servedCase("short-replies", [tokens](Job& job) { job.outputTokens = tokens; });
            QVERIFY2(cheapestServing(result).cost.presentValue >= last, qPrintable(QString::number(tokens)));
            last = cheapestServing(result).cost.presentValue;
        }
    }

    void fiveLongRequestsAtOnceTakeFourDevices()
    {
        // 214.7 GB of cache and 72.7 GB of weights, on cards of 85.5 GB.
        const Comparison result = servedCase("five-long-users");
        QVERIFY(!result.workloads[0].options.empty());
        for (const Option& option : result.workloads[0].options)
            QVERIFY(!option.hasHardware() || option.devices >= 4);
    }

    void everyReplicaHoldsTheLongestRequest()
    {
        Scenario scenario = caseScenario("serving/longest-request", shippedCatalog());
        scenario.workloads[0].job.maxContextTokens = 126'195;
        const Comparison result = compare(shippedCatalog(), scenario);
        const Estimate& estimate = *cheapestServing(result).estimate;
        QVERIFY(estimate.devices * estimate.memory[MemoryPart::KvCache] >= 126'195.0 * 131'072 * byte);
    }

    void theWorthOfASettingIsTheCostWithItChanged()
    {
        const Comparison usual = servedCase("short-replies");
        const Option& option = cheapestServing(usual);
        const Comparison tuned = servedCase("short-replies", [](Job& job) { job.tuning = Tuning::Tuned; });
        const Money total = tuned.workloads[0].find(option.id())->cost.total;
        QVERIFY(total < option.cost.total);
        VERIFY_DOLLARS(totalWith(usual, 0, option, ServingChange::Tuned).value(), total / usd);
        QCOMPARE(optionDetails(usual, 0, option).back().rows.at(0).at(0).text, "Tuned for the model");
    }

    void speedForEachUserCostsMoreForEachToken()
    {
        const Comparison result = servedCase("short-replies");
        const Option& option = cheapestServing(result);
        // A device at 1,000 tokens a second makes 3.6 million in an hour.
        VERIFY_DOLLARS(1000 * costOfMillionTokens(option, 1000), 1000 * (option.pricePerDeviceHour() / usd) / 3.6);
        const std::vector<SpeedAndCost> curve = speedCurve(result, 0, option);
        QVERIFY(curve.size() > 4 && curve.back().perMillionTokens > curve.front().perMillionTokens);
        QVERIFY(std::ranges::is_sorted(curve, {}, &SpeedAndCost::perMillionTokens));

        const ChartSpec chart = speedCostChart(result, {});
        const auto& plot = std::get<PlotSpec>(chart.content);
        QCOMPARE(plot.verticals.at(0).x, 10.0);
        QVERIFY(plot.series.size() >= 3);
        VERIFY_SAYS(chart.caption, "means");
    }

    void publishedRunsOfTheSameChipAndModelLieNearItsCurve()
    {
        const Comparison result = compare(shippedCatalog(), readScenario(R"({"date": "2026-12-25",
            "limits": {"accelerators": ["h200-sxm"]}, "workloads": [{"kind": "llm-serving", "model": "llama-3.3-70b",
            "weight_precision": "fp8", "tuning": "tuned", "input_tokens": 922, "output_tokens": 922, "max_tpot_ms": 25}]})",
                                                                         "chart.json", *shippedCatalog()));
        const ChartSpec chart = speedCostChart(result, {});
        const std::vector<PlotSeries>& series = std::get<PlotSpec>(chart.content).series;
        QCOMPARE(series.size(), size_t{2});
        QCOMPARE(series[1].points.size(), size_t{3});
        // The curve is of full devices, so a run lies near it or, with a lighter load, above it.
        double closest = 1e9;
        for (const PlotPoint& run : series[1].points) {
            const auto curve = std::ranges::lower_bound(series[0].points, run.x, {}, &PlotPoint::x);
            QVERIFY(curve != series[0].points.end() && run.y > curve->y / 2);
            closest = std::min(closest, run.y / curve->y);
        }
        VERIFY_WITHIN(closest, 1, 0.5);
    }

    void liveTranscriptionHoldsItsTargetInASimulation()
    {
        Job job = caseScenario("serving/whisper-live").workloads[0].job;
        const Machine card{.accelerator = frozenCatalog()->accelerator("h100-sxm")};
        const ItemSpeed speed = shippedItemSpeed(job, card);
        for (const Duration target : {1.5 * second, 3 * second}) {
            job.maxLatency = target;
            const Estimate replica = candidatesFor(job, card).estimates.at(0);
            // One replica takes whatever has arrived, up to its batch.
            std::mt19937 random(1);
            std::exponential_distribution<double> gap(replica.rate);
            std::vector<Duration> arrivals(20'000), latencies;
            Duration now;
            for (Duration& arrival : arrivals)
                arrival = now += gap(random) * second;
            now = {};
            for (size_t next = 0; next < arrivals.size();) {
                now = std::max(now, arrivals[next]);
                size_t taken = 1;
                while (static_cast<double>(taken) < replica.layout.batch && next + taken < arrivals.size() &&
                       arrivals[next + taken] <= now)
                    ++taken;
                now += speed.time({.devices = 1, .batch = static_cast<double>(taken)}).total();
                for (; taken > 0; --taken)
                    latencies.push_back(now - arrivals[next++]);
            }
            std::sort(latencies.begin(), latencies.end());
            VERIFY_WITHIN(latencies[19'000] / target, 1, 0.25);
        }
    }
};

RIDGEPOINT_TEST(ServingCasesTest)
#include "serving_cases_test.moc"
