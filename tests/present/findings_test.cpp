#include "models/default_workload.h"
#include "present/findings/charts.h"
#include "present/findings/findings.h"
#include "present/json/analysis.h"
#include "present/json/result.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

using namespace ridgepoint;

namespace {

/// 2,048 H100s for a month: $3.85 a device-hour at Nebius, $6.88 at AWS.
Scenario twoProvidersByTheHour()
{
    Scenario scenario{.workloads = {defaultWorkload(Kind::Capacity)}};
    scenario.workloads[0].holding = {"h100-sxm", 2048, 1};
    scenario.limits = {.providers = {"aws", "nebius"}, .plans = {"on-demand"}};
    scenario.finance = {.horizonMonths = 1, .discountRate = 0};
    return scenario;
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT
private slots:
    void aCapComesFirstWithWhatItCosts()
    {
        // 2,048 devices × 730 hours × ($6.88 − $3.85) = $4.53M.
        const Comparison comparison = compare(testing::frozenCatalog(), twoProvidersByTheHour());
        const Analysis analysis = analyze({comparison});
        const std::string first = findingsInWords(comparison, 0, analysis).at(0);
        VERIFY_SAYS(first, "An assumed supply cap of 1,024 devices");
        VERIFY_SAYS(first, "costs $4.53M (44%)");
        const Json cap = analysisJson(comparison, 0, analysis).at("cliffs").at(0);
        QCOMPARE(cap.at("input").get<std::string>(), "supply.on_demand_devices");
        VERIFY_WITHIN(cap.at("change_usd").get<double>(), -2048 * 730 * (6.88 - 3.85), 1);
    }

    void aCliffSaysHowSmallTheStepIs()
    {
        const Comparison comparison = compare(testing::frozenCatalog(), twoProvidersByTheHour());
        Cliff cliff{.input = {findField("deadline_days", true)}, .current = 5.7, .value = 5.65};
        QCOMPARE(cliffInWords(comparison, 0, cliff),
                 "A deadline of 5.65 days, 72 minutes less, leaves nothing that fits.");
        cliff = {cliff.input, false, 5.7, 5.75, {}, comparison.requested(0), -296e6 * units::usd, -0.99};
        VERIFY_SAYS(cliffInWords(comparison, 0, cliff), "5.75 days, 72 minutes more, saves $296M (99%)");
    }

    void anotherOptionsCostIsNotDrawnAsTheLeaders()
    {
        const Comparison comparison = compare(testing::frozenCatalog(), twoProvidersByTheHour());
        const Money dollar = 1 * units::usd;
        const Swing swing{Swing::Lever::Speed, {}, 0.5, 2, {.winner = 0, .winnerCost = 1e8 * dollar, .upset = true},
                          {.cost = dollar}};
        const ChartSpec chart = tornadoChart(comparison, 0, {swing});
        const BarSegment& beyond = std::get<BarSpec>(chart.content).bars.at(0).segments.at(0);
        QCOMPARE(beyond.color.scale, Color::Scale::Neutral);
        VERIFY_SAYS(beyond.tip, "does not fit");
    }
};

RIDGEPOINT_TEST(FindingsTest)
#include "findings_test.moc"
