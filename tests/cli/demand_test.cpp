#include "core/text.h"
#include "explain/derivation.h"
#include "models/presets.h"
#include "plan/compare.h"
#include "present/decision/inputs.h"
#include "present/decision/risks.h"
#include "present/traffic/load_chart.h"
#include "ranking/load_profile.h"
#include "scenario/fields/text.h"
#include "store/logs/requests.h"
#include "store/scenario/file.h"
#include "store/scenario/writer.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <algorithm>
#include <sstream>

// Load as people know it: users, working hours, use cases and traces.
using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

Scenario serviceWith(const std::string& keys)
{
    return readScenario(R"({"date": "2026-12-25", "workloads": [{"kind": "llm-serving", "model": "llama-3.1-8b", )" +
                            keys + "}]}",
                        "service.json", *frozenCatalog());
}

constexpr const char* officeUsers = R"("users": 36000, "requests_per_user_per_day": 12, "peak_to_average": 2, )"
                                    R"("working_hours_per_day": 8, "working_days_per_week": 5)";

TracedLoad trafficIn(const std::string& text)
{
    std::istringstream in(text);
    return readRequestLog(in, "trace");
}

/// Monday to Friday, 9 to 17, a request every 10 seconds; and one at each end of the week.
std::string officeWeekTrace()
{
    std::string text = "time_s,input_tokens,output_tokens\n0,1000,100\n";
    for (int day = 0; day < 5; ++day) {
        for (int second = 9 * 3600; second < 17 * 3600; second += 10)
            text += std::to_string(day * 86400 + second) + ",1000,100\n";
    }
    return text + "604800,1000,100\n";
}

} // namespace

class DemandTest : public QObject {
    Q_OBJECT
private slots:
    void usersAreAnotherWayToGiveTheRate()
    {
        const Comparison byUsers =
            compare(frozenCatalog(), serviceWith(R"("users": 86400, "requests_per_user_per_day": 20)"));
        const Comparison byRate = compare(frozenCatalog(), serviceWith(R"("requests_per_s": 20)"));
        QCOMPARE(byUsers.requested(0)->id(), byRate.requested(0)->id());
        VERIFY_DOLLARS(byUsers.requested(0)->cost.total, byRate.requested(0)->cost.total / units::usd);
    }

    /// 432,000 requests in 8 hours are 15 a second, and 30 at peak; over the week, 5 × 432,000 in 604,800 seconds.
    void workingHoursRaiseThePeakAndKeepTheTotal()
    {
        const Scenario scenario = serviceWith(officeUsers);
        const LoadProfile profile = profileOf(scenario.workloads[0].load, units::month);
        VERIFY_WITHIN(profile.peak(), 30, 1e-9);
        VERIFY_WITHIN(profile.mean(), 5 * 432'000.0 / 604'800, 1e-9);
        VERIFY_WITHIN(profile.levels.back().share, 1 - 40.0 / 168, 1e-9);

        const Comparison comparison = compare(frozenCatalog(), scenario);
        const Option& option = *comparison.workloads[0].first([](const Option& each) { return each.isSingle(); });
        QVERIFY(option.replicas * option.estimate->rate >= 30);
        const Trace steps = derive(comparison, {.workload = 0, .offer = option.id(), .step = "peak_load"}).steps;
        const auto peak = std::ranges::find(steps, "peak_load", &TraceStep::id);
        QVERIFY(peak != steps.end());
        VERIFY_WITHIN(peak->result.value, 30, 1e-9);
    }

    void aRateMayBeTypedForAnyPeriod()
    {
        for (const char* typed : {"43200/day", "43,200 a day", "43.2k requests per day", "1800/h", "30 / min", "0.5/s"})
            QCOMPARE(parseRate(typed).value_or(0), 0.5);
        for (const char* typed : {"50000", "50000/fortnight", "/day", "many a day"})
            QVERIFY2(!parseRate(typed), typed);
        const Scenario scenario = serviceWith(R"("requests_per_s": "50000/day")");
        QCOMPARE(scenario.workloads[0].load.average(), 50'000.0 / 86'400);
        QVERIFY(roundRate(scenario.workloads[0].load.average()) == std::pair(50'000.0, std::string("day")));
    }

    void aLoadThatIsGivenTwiceOrByHalfIsRefused()
    {
        VERIFY_SAYS(refusalOf([] { serviceWith(R"("users": 10, "requests_per_s": 1)"); }), "give one of the two");
        VERIFY_SAYS(refusalOf([] { serviceWith(R"("requests_per_user_per_day": 5)"); }), "needs \"users\"");
        VERIFY_SAYS(refusalOf([] { serviceWith(R"("requests_per_s": "50.000/day")"); }), "thousands separator");
    }

    void aUseCaseFillsInWhatIsNotSaid()
    {
        const Scenario scenario =
            serviceWith(R"("output_tokens": 1000, "use_case": "coding-agent", "max_context_tokens": null)");
        const Job& job = scenario.workloads[0].job;
        QVERIFY(job.inputTokens == 46'000 && job.outputTokens == 1000 && !job.maxContextTokens);
        QVERIFY(readScenario(scenarioText(scenario), "saved.json", *frozenCatalog()) == scenario);
        const Scenario plain = serviceWith(R"("output_tokens": 1000)");
        QVERIFY(applyVariant(plain, variantBetween(plain, scenario, "Agent")) == scenario);
        VERIFY_SAYS(tableAsTsv(assumptionsTable(compare(frozenCatalog(), scenario))), "SWE-bench Pro");
    }

    void separatePoolsAreChosenOnlyWhereTheyCostLess()
    {
        Scenario scenario = serviceWith(R"("requests_per_s": 2)");
        scenario.workloads[0].job.model = *findPreset("DeepSeek-R1");
        scenario.limits.accelerators = {"mi300x", "b200", "b300"};
        const Comparison open = compare(shippedCatalog(), scenario);
        scenario.workloads[0].job.disaggregate = false;
        const Comparison plain = compare(shippedCatalog(), scenario);
        QVERIFY(open.workloads[0].options.size() > 10);
        for (const Option& option : open.workloads[0].options) {
            const Option* without = plain.workloads[0].find(option.id());
            if (option.isSingle() && without && option.estimate->layout.prefillDevices > 0)
                QVERIFY2(option.cost.presentValue < without->cost.presentValue, option.id().c_str());
        }
    }

    /// Beside 16 GB of weights a 24 GB card holds under 61,000 tokens of 131 kB; the 99th percentile here is 119,000.
    void aReplicaTooSmallForTheLongRequestsIsNamed()
    {
        const auto risksWith = [](const std::string& keys) {
            Scenario scenario = serviceWith(
                R"("input_tokens": 24000, "tensor_parallel": 1, "pipeline_parallel": 1, "max_ttft_ms": 60000, )"
                R"("max_tpot_ms": 1000, "requests_per_s": 0.001, )" +
                keys);
            scenario.limits.accelerators = {"l4"};
            const Comparison comparison = compare(shippedCatalog(), scenario);
            return join(risksOf(comparison, 0, *comparison.requested(0)), " ");
        };
        VERIFY_SAYS(risksWith(R"("length_variation": 1)"), "Set Longest request");
        QVERIFY(risksWith(R"("length_variation": 0)").find("Longest request") == std::string::npos);
    }

    void aShortTraceHoldsItsBusiestMinuteAllDay()
    {
        Scenario scenario = serviceWith(officeUsers);
        applyTraffic(trafficIn("time_s,input_tokens,output_tokens\n0,9,1\n1,9,1\n2,9,1\n240,9,1\n"), scenario, 0);
        const LoadProfile profile = profileOf(scenario.workloads[0].load, units::month);
        VERIFY_WITHIN(profile.peak(), 3.0 / 60, 1e-4);
        QVERIFY(!profile.autoscale);
    }

    void aWeekOfTraceIsSizedForItsBusiestHour()
    {
        Scenario scenario = serviceWith(officeUsers);
        applyTraffic(trafficIn(officeWeekTrace()), scenario, 0);
        const Load& load = scenario.workloads[0].load;
        QVERIFY(!load.users && !load.workingHours && load.workingDays == 5);
        VERIFY_WITHIN(profileOf(load, units::month).peak(), 0.1, 1e-4);
        VERIFY_WITHIN(load.average(), 14'402.0 / 604'800, 1e-5);

        const Comparison comparison = compare(frozenCatalog(), scenario);
        const Option& option = *comparison.workloads[0].first([](const Option& each) { return each.isSingle(); });
        const auto plot = std::get<PlotSpec>(loadChart(comparison, 0, &option).content);
        VERIFY_WITHIN(std::ranges::max(plot.series.at(0).points, {}, &PlotPoint::y).y, 0.1, 1e-4);
        VERIFY_WITHIN(plot.series.at(0).points.back().x, 7, 0.03);
        QCOMPARE(plot.series.at(1).points.front().y, option.replicas * option.estimate->rate);
    }

    void aBurstAboveTheCapacityIsNamed()
    {
        const Comparison comparison =
            compare(frozenCatalog(), serviceWith(R"("requests_per_s": 20, "trace_peaks": [1, 900, 1])"));
        const Option& option = *comparison.workloads[0].first([](const Option& each) { return each.isSingle(); });
        VERIFY_SAYS(loadChart(comparison, 0, &option).caption, "exceeds that in 1 of the trace's 3 steps");
    }

    void jsonLinesAreReadAtAnyDepthAndDamageIsCounted()
    {
        const TracedLoad traffic =
            trafficIn("{\"note\": \"\\\"input_tokens\\\": 9, {[\", \"time\" : \"2026\\/01\\/31 10:00:00\", \"usage\": "
                      "{\"input_tokens\": 100, \"cached_tokens\": null, \"output_tokens\": 1}}"
                      "\n"
                      R"({"time": "2026/01/31 10:00:04", "input_tokens": 700, "output_tokens": 1)"
                      "\n"
                      R"({"output_tokens":"3","input_tokens":3e2,"time":"2026/01/31 10:00:10"})");
        QVERIFY(traffic.requests == 2 && traffic.skippedLines == 1 && !traffic.cachedShare);
        QVERIFY(traffic.inputTokens == 200 && traffic.outputTokens == 2 && traffic.span == 10 * units::second);
        QCOMPARE(traffic.lengthVariation, 0.5);
    }

    void mooncakesNamesDoNotTurnTimesSince1970IntoMilliseconds()
    {
        const std::string header = "timestamp,input_length,output_length\n";
        QVERIFY(trafficIn(header + "1700000000,1,1\n1700000060,1,1\n").span == units::minute);
        const TracedLoad guessed = trafficIn(header + "0,1,1\n60000,1,1\n");
        QVERIFY(guessed.span == units::minute);
        VERIFY_SAYS(guessed.notes.at(0), "read as milliseconds");
    }
};

RIDGEPOINT_TEST(DemandTest)
#include "demand_test.moc"
