#include "analysis/shortlist.h"
#include "analysis/sliders.h"
#include "models/default_workload.h"
#include "present/decision/plans.h"
#include "present/decision/recommendation.h"
#include "present/findings/findings.h"
#include "present/meeting/side_by_side.h"
#include "present/meeting/slides.h"
#include "present/meeting/variants.h"
#include "present/meeting/winner_map_chart.h"
#include "scenario/variants.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <QTest>

#include <algorithm>

using namespace ridgepoint;

namespace {

const std::string hourlyMachine = "aws/us-east-1/p5.48xlarge/on-demand"; // $55.04 an hour
const std::string committedMachine = "aws/us-east-1/p5.48xlarge/3y";     // $20.69505 an hour

/// Half of 26,280 hours by the hour is $723,226, and all of them committed $543,866.
Scenario halfBusyMachine()
{
    Scenario scenario{.workloads = {defaultWorkload(Kind::Capacity)}};
    scenario.workloads[0].holding = {"h100-sxm", 8, 0.5};
    scenario.workloads[0].holding.oneCluster = true;
    scenario.limits = {.providers = {"aws"}, .plans = {"on-demand", "3y"}};
    scenario.finance.discountRate = 0;
    scenario.variants = {{"Quiet <b>year</b>", {{"workloads[0].utilization", 0.25}}}};
    scenario.pins = {{0, hourlyMachine}, {0, committedMachine}};
    return scenario;
}

QStringList sideBySideRow(const Scenario& scenario, const std::string& title)
{
    const Comparison comparison = compare(testing::frozenCatalog(), scenario);
    QStringList texts;
    for (const std::vector<Cell>& row : sideBySideTable(sideBySide(comparison, 0)).rows) {
        for (size_t i = 1; i < row.size() && row[0].text == title; ++i)
            texts.push_back(QString::fromStdString(row[i].text));
    }
    return texts;
}

QStringList headingsSideBySide(const Comparison& comparison)
{
    QStringList titles;
    for (const Column& column : sideBySideTable(sideBySide(comparison, 0)).columns)
        titles.push_back(QString::fromStdString(column.title));
    return titles.mid(1);
}

/// Eight H100 for 26,280 hours at $2.00, $2.01 and $2.50: $420,480, $422,582 and $525,600.
Scenario threeQuotes()
{
    Scenario scenario = halfBusyMachine();
    scenario.workloads[0].holding.utilization = 1;
    scenario.limits = {};
    scenario.pins.clear();
    for (const auto& [vendor, price] : {std::pair{"North", 2.0}, {"South", 2.01}, {"West", 2.5}}) {
        Quote& quote = scenario.quotes.emplace_back();
        quote.id = quote.vendor = vendor;
        quote.accelerator = "h100-sxm";
        quote.devices = 8;
        quote.price = price;
        quote.term = 36 * units::month;
        scenario.pins.push_back({0, "quote/" + quote.id});
    }
    scenario.workloads[0].choice = "quote/North";
    return scenario;
}

} // namespace

class MeetingTest : public QObject {
    Q_OBJECT
private slots:
    void marksTheBestAndTheDifferenceFromTheBaseline()
    {
        Scenario scenario = halfBusyMachine();
        QCOMPARE(sideBySideRow(scenario, "Total cost"), QStringList({"$723K", "$544K (−$179K, −25%) ✓"}));
        QCOMPARE(sideBySideRow(scenario, "Total commitment"), QStringList({"None ✓", "$544K"}));
        QCOMPARE(sideBySideRow(scenario, "Porting"), QStringList({"None", "None"}));
        std::swap(scenario.pins[0], scenario.pins[1]);
        QCOMPARE(sideBySideRow(scenario, "Total cost"), QStringList({"$544K ✓", "$723K (+$179K, +33%)"}));
    }

    void pinsAnOptionOfAVariant()
    {
        Scenario scenario = halfBusyMachine();
        scenario.pins[1] = {0, hourlyMachine, "Quiet <b>year</b>"};
        // The request is on every shortlist.
        QCOMPARE(sideBySideRow(scenario, "Scenario"),
                 QStringList({"Base scenario", "Quiet <b>year</b>", "Base scenario"}));
        QCOMPARE(sideBySideRow(scenario, "Total cost"),
                 QStringList({"$723K", "$362K (−$362K, −50%) ✓", "$544K (−$179K, −25%)"}));
    }

    void pinsAMixThatAVariantWouldNotPropose()
    {
        Scenario scenario = halfBusyMachine();
        scenario.workloads[0].holding.oneCluster = false;
        scenario.workloads[0].holding.levels = {{"8", 0.25}, {"16", 0.75}};
        // 16 GPUs committed are $1.09M. 15 of them, and one more at $6.88 for 75% of 26,280 hours, are $1.16M.
        scenario.variants = {{"Same", {}}};
        scenario.pins = {{0, committedMachine}, {0, "mixed", "Same"}};
        const QStringList costs = sideBySideRow(scenario, "Total cost");
        QVERIFY2(costs[0].startsWith("$1.09M") && costs[1].startsWith("$1.16M"), qPrintable(costs.join(" ")));
    }

    void theSlidesFollowTheRequest()
    {
        Scenario scenario = halfBusyMachine();
        scenario.pins.clear();
        scenario.workloads[0].choice = hourlyMachine;
        scenario.workloads[0].choiceReason = "No commitment before the review";
        const Comparison comparison = compare(testing::frozenCatalog(), scenario);
        const std::string slide = slideInWords(slideOn(SlideTopic::Recommendation, {comparison}));
        for (const char* piece : {"Requested", "$723K", "No commitment before the review", "$179K", "$544K"})
            VERIFY_SAYS(slide, piece);
        QCOMPARE(sideBySideRow(scenario, "Status").mid(0, 2), QStringList({"Requested", "Recommended"}));
    }

    void theHeadingsSayWhatDiffers()
    {
        QCOMPARE(headingsSideBySide(compare(testing::frozenCatalog(), halfBusyMachine())),
                 QStringList({"On demand", "3-year commitment"}));
        QCOMPARE(headingsSideBySide(compare(testing::frozenCatalog(), threeQuotes())),
                 QStringList({"North", "South", "West"}));
    }

    void differencesAreTakenBeforeRounding()
    {
        // $420K and $423K, as printed, would differ by $3,000 and 0.7%.
        QCOMPARE(sideBySideRow(threeQuotes(), "Total cost")[1], "$423K (+$2,100, +0.5%)");
        const Comparison comparison = compare(testing::frozenCatalog(), threeQuotes());
        QCOMPARE(sideBySideFinding(sideBySide(comparison, 0)), "South costs $2,100 (0.5%) more than North");
    }

    void eachSlidesTitleIsItsFinding()
    {
        const Comparison comparison = compare(testing::frozenCatalog(), halfBusyMachine());
        const SideBySide options = sideBySide(comparison, 0);
        const VariantComparisons variants = compareVariants(comparison, nullptr, {});
        const auto title = [&](SlideTopic topic) {
            return slideOn(topic, {.comparison = comparison, .options = &options, .variants = &variants}).title;
        };
        QCOMPARE(title(SlideTopic::SideBySide), "3-year commitment costs $179K (25%) less than on demand");
        QCOMPARE(title(SlideTopic::Risks), "Signing commits $544K, used or not");
        QCOMPARE(title(SlideTopic::WhatIf), "“Quiet <b>year</b>” changes the answer");
        // Fixed capacity has no model to fit and no software to port.
        using Topic = SlideTopic;
        QVERIFY(slideTopics(comparison, 0) ==
                (std::vector{Topic::Recommendation, Topic::SideBySide, Topic::Curves, Topic::Risks, Topic::WhatIf}));
    }

    // Two machines at $1 a device-hour for a year: 16 × 8,760 = $140,160, however many workloads share them.
    void thePlanSlideCountsASharedQuoteOnce()
    {
        Workload machine = defaultWorkload(Kind::Capacity);
        machine.choice = "quote/north";
        Scenario scenario{.workloads = {machine, machine}};
        scenario.finance.horizonMonths = 12;
        scenario.quotes = {
            {.id = "north", .accelerator = "h100-sxm", .devices = 16, .price = 1, .term = 12 * units::month}};
        const Table brief = workloadsInBrief(compare(testing::frozenCatalog(), scenario), 8);
        QCOMPARE(brief.rows.size(), 1U);
        VERIFY_SAYS(brief.rows[0][0].text, "and 1 other");
        VERIFY_WITHIN(brief.rows[0][2].number.value(), 140160, 1);
    }

    void findingsAboutOptionsOutsideTheShortlistStandApart()
    {
        Scenario scenario{.workloads = {defaultWorkload(Kind::LlmServing)}};
        const Comparison unpinned = compare(testing::frozenCatalog(), scenario);
        const size_t pinned = unpinned.workloads[0].options.size() - 1, other = pinned - 1;
        scenario.pins = {{0, unpinned.workloads[0].options[pinned].id()}};
        const Comparison comparison = compare(testing::frozenCatalog(), scenario);
        const Analysis analysis{.breakEvens = {{.lever = BreakEven::Lever::RivalPrice, .rival = other, .value = 1},
                                               {.lever = BreakEven::Lever::RivalPrice, .rival = pinned, .value = 2}}};
        const SortedFindings findings = findingsByShortlist(comparison, 0, analysis);
        QCOMPARE(findings.onShortlist.size(), 1U);
        VERIFY_SAYS(findings.onShortlist[0], "below $2.00");
        QCOMPARE(findings.outside.size(), 1U);
        VERIFY_SAYS(findings.outside[0], "below $1.00");
    }

    void aSizeThatVariesSaysSo()
    {
        Scenario scenario = halfBusyMachine();
        scenario.limits.plans = {"on-demand"};
        QCOMPARE(recommendationFor(compare(testing::frozenCatalog(), scenario)).size, "");
        scenario.workloads[0].holding.levels = {{"8", 0.75}, {"32", 0.25}};
        const Recommendation advice = recommendationFor(compare(testing::frozenCatalog(), scenario));
        VERIFY_SAYS(advice.size, "up to 32, 14 on average");
        VERIFY_SAYS(advice.headline, "Up to 32 × H100");
    }

    void aPinThatNoLongerFitsKeepsItsColumn()
    {
        Scenario scenario = halfBusyMachine();
        scenario.limits.plans = {"3y"};
        scenario.pins.push_back({0, "gone/away/machine/spot"});
        QCOMPARE(sideBySideRow(scenario, "Total cost"), QStringList({"–", "$544K", "–"}));
        const QStringList offers = sideBySideRow(scenario, "Offer");
        QCOMPARE(offers[0], "No longer meets the targets and limits");
        QCOMPARE(offers[2], "No longer an option");
    }

    void showsTheLeadersUntilTwoArePinned()
    {
        Scenario scenario = halfBusyMachine();
        scenario.pins.clear();
        const QStringList costs = sideBySideRow(scenario, "Total cost");
        QVERIFY(costs.size() >= 2 && costs[0] == "$544K ✓");
        scenario.limits.budget = 1 * units::usd;
        QVERIFY(sideBySideRow(scenario, "Offer").isEmpty());
    }

    void saysWhatAVariantChangesAndWhatThatDoes()
    {
        const Comparison base = compare(testing::frozenCatalog(), halfBusyMachine());
        const Variant& variant = base.scenario.variants[0];
        const std::vector<std::string> changes = changesInWords(base, variant, 0);
        QCOMPARE(changes.size(), 1U);
        QVERIFY(changes[0].ends_with(": 50% → 25%"));
        const auto varied = std::make_shared<const Comparison>(compareVariant(base, variant));
        const QString effect = QString::fromStdString(effectInWords(base, *varied, 0));
        QVERIFY2(effect.startsWith("The answer changes") && effect.contains("$362K instead of $544K"),
                 qPrintable(effect));
        QCOMPARE(variantsTable(base, {varied}, 0).rows[1][4].text, "−$182K (−34%)");
    }

    void adoptingAVariantKeepsTheWayBack()
    {
        const Scenario entered = halfBusyMachine();
        Scenario scenario = entered;
        swapWithVariant(scenario, 0);
        QCOMPARE(scenario.workloads[0].holding.utilization, 0.25);
        QVERIFY(applyVariant(scenario, scenario.variants[0]) == applyVariant(entered, {}));
        QCOMPARE(scenario.pins, entered.pins);
    }

    void theMapMarksTheScenarioOnce()
    {
        const Comparison base = compare(testing::frozenCatalog(), halfBusyMachine());
        const std::vector<Sweep> sweeps = sweepsFor(base.scenario, 0);
        const ChartSpec chart = winnerMapChart(base, 0, winnerMap({base}, sweeps[0], sweeps[1]));
        const auto& grid = std::get<GridSpec>(chart.content);
        QCOMPARE(grid.legend.size(), 2U);
        const auto committed = std::ranges::find(grid.legend, "H100 SXM, 3-year commitment", &GridCell::tip);
        QVERIFY(committed != grid.legend.end());
        QCOMPARE(committed->color.index, shortlistOf(base, 0).front().series);
        QStringList marked;
        for (const GridRow& row : grid.rows) {
            for (size_t column = 0; column < row.cells.size(); ++column) {
                if (row.cells[column].symbol == "●")
                    marked.push_back(QString::fromStdString(grid.columns[column] + " for " + row.label));
            }
        }
        QCOMPARE(marked, QStringList{"50% for 36"});
    }

    void aSliderCanDoubleTheTraffic()
    {
        Scenario scenario{.workloads = {defaultWorkload(Kind::LlmServing)}};
        scenario.workloads[0].load.perSecond = 137;
        const Comparison comparison = compare(testing::frozenCatalog(), scenario);
        const std::vector<Sweep> sweeps = sliderSweeps({comparison});
        QCOMPARE(sweeps.size(), 4U);
        QCOMPARE(sweeps[0].input.path(), "workloads[0].requests_per_s");
        const std::vector<double> stops = sliderStops(sweeps[0]);
        QVERIFY(std::ranges::is_sorted(stops));
        QVERIFY(std::ranges::count(stops, 137) == 1 && std::ranges::count(stops, 274) == 1);
    }
};

RIDGEPOINT_TEST(MeetingTest)
#include "meeting_test.moc"
