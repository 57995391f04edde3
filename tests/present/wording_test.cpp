#include "core/text.h"
#include "models/default_workload.h"
#include "present/decision/approval.h"
#include "present/decision/details.h"
#include "present/decision/inputs.h"
#include "present/decision/plans.h"
#include "present/findings/findings.h"
#include "present/ranking/charts.h"
#include "present/ranking/exclusions.h"
#include "present/ranking/memory_chart.h"
#include "present/ranking/ranking.h"
#include "present/ranking/reasons.h"
#include "present/ranking/result_text.h"
#include "present/ranking/table.h"
#include "present/sample_comparisons.h"
#include "present/text/currency.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "support/checks.h"
#include "support/suite.h"

#include <regex>

using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

std::vector<std::string> textsOfRow(const std::vector<Cell>& row)
{
    std::vector<std::string> texts(row.size());
    std::ranges::transform(row, texts.begin(), &Cell::text);
    return texts;
}

QString rowInWords(const Table& table, size_t row)
{
    return QString::fromStdString(join(textsOfRow(table.rows.at(row)), " | "));
}

/// What gives away a figure that was never worked out, or a sentence with a piece missing.
std::string firstBlemishIn(const std::string& text)
{
    static const std::regex blemish(R"(\b(nan|inf)\b|\(\)| ,|\.\.|\$-|\de[+-]\d\d| 1 (devices|months|days)\b)");
    std::smatch match;
    return std::regex_search(text, match, blemish) ? text.substr(std::max<long>(0, match.position() - 60), 120) : "";
}

} // namespace

class WordingTest : public QObject {
    Q_OBJECT
private slots:
    void aDifferenceShowsCentsOnlyBetweenSmallAmounts()
    {
        const Currency dollars{Scenario{}};
        QCOMPARE(dollars.differenceCell(71.1 * units::usd, 6630 * units::usd).text, "$71");
        QCOMPARE(dollars.differenceCell(7.25 * units::usd, 45 * units::usd).text, "$7.25");
        QCOMPARE(dollars.differenceCell(76300 * units::usd, 314000 * units::usd).text, "$76.3K");
    }

    void differencesFollowFromTheFiguresAsPrinted()
    {
        const Currency dollars;
        QCOMPARE(differenceInWords(dollars, 112'400 * usd, 99'960 * usd), "$12.4K (12%) more");
        QCOMPARE(relativeInWords(dollars, 100'400 * usd, 99'960 * usd), "the same");
        QCOMPARE(relativeInWords(dollars, 340 * usd, 100 * usd), "3.4 times as much");
        QCOMPARE(relativeInWords(dollars, 92 * usd, 100 * usd), "8% less");
        QCOMPARE(amountOf(2.5e6, "query"), "2.5M queries");
        QCOMPARE(amountOf(1, "query"), "1 query");
        QCOMPARE(uncapitalized("LoRA rank"), "LoRA rank");
    }

    void aDisplayCurrencyConvertsAndStatesItsRate()
    {
        Scenario scenario = heldAtAzure();
        scenario.report.currency = "EUR";
        scenario.report.currencyPerUsd = 0.5;
        const Comparison comparison = comparedOnFrozenCatalog(scenario);
        QCOMPARE(recommendationFor(comparison).amount, "€567K");
        VERIFY_SAYS(rankingTable(comparison, 0).note, "Amounts in EUR at 0.5 to the US dollar.");
    }

    void theRecommendationStatesTheSumAndTheCommitment()
    {
        // 26,280 hours at $43.163 are $1,134,324, and at $98.32 they are $2,583,850.
        const Recommendation recommendation = recommendationFor(comparedOnFrozenCatalog(heldAtAzure()));
        QCOMPARE(recommendation.verdict, Recommendation::Verdict::Clear);
        VERIFY_SAYS(recommendation.headline, "3-year commitment: $1.13M over 36 months");
        VERIFY_SAYS(join(recommendation.why, " "), "$1.13M for compute (210K device-hours at $5.40)");
        VERIFY_SAYS(recommendation.runnerUp, "on demand: $2.58M, 2.3 times as much.");
        VERIFY_SAYS(recommendation.lockIn, "Signing commits $1.13M");
        QCOMPARE(recommendation.range, "");
    }

    void heldHardwareIsRankedByPlanAndListsNoOtherChips()
    {
        const Comparison comparison = comparedOnFrozenCatalog(heldAtAzure());
        const Table ranking = rankingTable(comparison, 0, {}, {RankingField::Price, RankingField::Total});
        QCOMPARE(ranking.rows.size(), size_t{2});
        QCOMPARE(rowInWords(ranking, 0), "$5.40 | $1.13M");
        QCOMPARE(rowInWords(ranking, 1), "$12.29 | $2.58M");
        QVERIFY(exclusionTable(comparison, 0).rows.empty());
    }

    void theApprovalWeighsTheCommitmentAgainstTodaysBill()
    {
        Scenario scenario = heldAtAzure();
        scenario.finance.discountRate = 0;
        scenario.finance.currentBill = 50'000 * usdPerMonth;
        const Comparison comparison = comparedOnFrozenCatalog(scenario);
        const PricedPlan request = comparison.decision.value().request;
        const std::vector<BusinessCase> cases = businessCases(comparison);
        VERIFY_DOLLARS(lossIfStopped(request, 6), 1'134'324);
        QCOMPARE(cases.size(), size_t{2});
        QCOMPARE(againstInWords(comparison, cases[0]), "doing nothing");
        VERIFY_DOLLARS(cases[0].netPresentValue, 1'800'000 - 1'134'324);
        VERIFY_DOLLARS(cases[1].netPresentValue, 2'583'850 - 1'134'324);
        QCOMPARE(comparison.picked(cases[1].other, 0).offer->plan, PricingModel::OnDemand);

        const Table cash = cashTable(comparison, request.charges, CashPeriod::Year);
        QCOMPARE(rowInWords(cash, 0), "Year 1, to 2027-12 | $0 | $378,108 | $378,108 | $378,108");
        QCOMPARE(rowInWords(cash, 3), "Total | $0 | $1,134,324 | $1,134,324 | ");
    }

    void aCheaperMixedPlanIsTheRequest()
    {
        // Eight devices are committed at $20.695 an hour, and eight more rented at $55.04 for a tenth of the time.
        Scenario scenario = heldAtAzure();
        scenario.limits = {.providers = {"aws"}, .plans = {"on-demand", "3y"}};
        scenario.finance.discountRate = 0;
        scenario.workloads[0].holding.levels = {{"8", 0.9}, {"16", 0.1}};
        const Comparison comparison = comparedOnFrozenCatalog(scenario);
        VERIFY_SAYS(recommendationFor(comparison).what,
                    "8 × H100 SXM at AWS, 3-year commitment, plus up to 8 on demand");
        VERIFY_WITHIN(comparison.decision.value().request.cost.total / usd, 26'280 * (20.695 + 5.504), 2);
    }

    void aLedgersLinesAddUpToItsRoundedTotal()
    {
        const Table cash =
            cashTable(comparedOnFrozenCatalog(heldAtAzure()),
                      {{.unitPrice = 100.4 * usd, .quantity = 1.0 / 3, .month = 1, .months = 9}}, CashPeriod::Quarter);
        QCOMPARE(cash.rows[0][3].text + cash.rows[1][3].text + cash.rows[2][3].text, "$100$101$100");
        QCOMPARE(cash.rows[3][3].text, "$301");
    }

    void changingNothingIsRecommendedWhereItCostsLeast()
    {
        Scenario scenario = heldAtAzure();
        scenario.finance.currentBill = 10'000 * usdPerMonth;
        const Recommendation recommendation = recommendationFor(comparedOnFrozenCatalog(scenario));
        QCOMPARE(recommendation.headline, "Do nothing: $360K over 36 months");
    }

    void aChoiceIsGivenWithItsReasonPremiumAndRival()
    {
        Scenario scenario = heldAtAzure();
        scenario.finance.discountRate = 0;
        scenario.workloads[0].choice = comparedOnFrozenCatalog(scenario).workloads[0].options.back().id();
        scenario.workloads[0].choiceReason = "We may stop early.";
        const Recommendation advice = recommendationFor(comparedOnFrozenCatalog(scenario));
        QCOMPARE(advice.label, "Requested");
        QCOMPARE(advice.reason, "We may stop early.");
        // $2,583,850 less $1,134,324.
        VERIFY_SAYS(advice.premium, "$1.45M more than Ridgepoint's pick");
        VERIFY_SAYS(advice.premium, "3-year commitment, at $1.13M.");
        QVERIFY(join(advice.why, " ").find("cheapest") == std::string::npos);
    }

    void aCheaperPriceThatHasGrownOldIsShownWithItsCatch()
    {
        Scenario scenario = heldAtAzure();
        scenario.judgment.oldestPrice = 30 * day;
        const std::string onDemand = comparedOnFrozenCatalog(scenario).workloads[0].options.back().id();
        scenario.terms.quotes[onDemand] = 98.32;
        const Recommendation advice = recommendationFor(comparedOnFrozenCatalog(scenario));
        VERIFY_SAYS(advice.headline, "on demand: $2.58M");
        VERIFY_SAYS(advice.cheaper, "$1.13M, which is $1.45M (56%) less. The price dates from 2026");
    }

    void givingBackIdleMachinesIsPricedAsARisk()
    {
        Scenario scenario = heldAtAzure();
        scenario.limits.plans = {"on-demand"};
        scenario.workloads[0].holding.utilization = 0.5;
        // Half of 36 × 730 hours at $98.32.
        VERIFY_SAYS(join(recommendationFor(comparedOnFrozenCatalog(scenario)).risks, " "),
                    "Keeping peak capacity the whole time would add $1.29M.");
    }

    void aBreakEvenReadsAsOneSentence()
    {
        const Comparison comparison = comparedOnFrozenCatalog(heldAtAzure());
        const BreakEven share{.input = {findField("utilization", true)}, .rival = 1, .current = 1, .value = 0.439};
        VERIFY_SAYS(breakEvenInWords(comparison, 0, share),
                    "(on demand) wins if the utilization is below 44% (now 100%).");
        const BreakEven months{
            .input = {findField("finance.horizon_months", false)}, .rival = 1, .current = 36, .value = 15};
        VERIFY_SAYS(breakEvenInWords(comparison, 0, months), "the horizon is 15 months or less (now 36 months).");
    }

    void whenNothingFitsTheLimitToRelaxIsNamed()
    {
        Scenario scenario = heldAtAzure();
        scenario.limits.budget = 1000 * usd;
        const Comparison comparison = comparedOnFrozenCatalog(scenario);
        const Recommendation recommendation = recommendationFor(comparison, 0, analyze({comparison}));
        QCOMPARE(recommendation.verdict, Recommendation::Verdict::NothingFits);
        VERIFY_SAYS(recommendation.why.front(), "Budget");
        VERIFY_SAYS(recommendation.why.front(), "runs the workload for $1.13M.");
        QVERIFY(!comparison.decision);
        QVERIFY(chartedOptions(comparison, {}).empty());
    }

    void everyKindAndAimIsWordedWithoutABlemish()
    {
        for (const Kind kind : everyKind()) {
            Scenario scenario = scenarioOfKind(kind);
            scenario.aim = static_cast<Aim>(static_cast<size_t>(kind) % enumNames<Aim>.size());
            const Comparison comparison = comparedOnFrozenCatalog(scenario);
            const std::string text = comparisonAsText(comparison, {analyze({comparison})}, {.details = true});
            VERIFY_SAYS(text, "Total commitment");
            QVERIFY2(firstBlemishIn(text).empty(), firstBlemishIn(text).c_str());
        }
    }

    void severalWorkloadsAddUpTheirHardware()
    {
        Scenario scenario = heldAtAzure();
        scenario.workloads.push_back(scenario.workloads.front());
        const Comparison comparison = comparedOnFrozenCatalog(scenario);
        QCOMPARE(recommendationFor(comparison).headline, "16 × H100 SXM for 2 workloads: $2.27M over 36 months");
        QCOMPARE(planTable(comparison).rows.back()[3].text, "$2.27M");
    }

    void chartsEndAtTheFiguresOfTheRanking()
    {
        const Comparison held = comparedOnFrozenCatalog(heldAtAzure());
        const PlotSpec cash = std::get<PlotSpec>(cumulativeCashChart(held, {}).content);
        VERIFY_WITHIN(cash.series.at(0).points.back().y, 1'134'324, 1);
        VERIFY_WITHIN(cash.series.at(1).points.back().y, 2'583'850, 1);
        VERIFY_WITHIN(std::get<BarSpec>(costByPartChart(held, {}).content).bars.at(0).segments.back().to, 1'134'324, 1);

        const Comparison serving = comparedOnFrozenCatalog(scenarioOfKind(Kind::LlmServing));
        const BarSpec memory = std::get<BarSpec>(memoryChart(serving, {}).content);
        QVERIFY(memory.bars.size() >= 2);
        for (const Bar& bar : memory.bars)
            QVERIFY(bar.segments.back().to <= bar.capacity.value_or(0));
    }

    void usersTextCannotMoveTheCursorOrRunInASpreadsheet()
    {
        const Table table{.columns = {{"Name"}, {"Cost", true}},
                          .rows = {{textCell("=1+1"), textCell("5")}, {textCell("a\tb\x1b[2J"), textCell("日本")}}};
        QCOMPARE(tableAsTsv(table), "Name\tCost\n'=1+1\t5\na b [2J\t日本\n");
        QCOMPARE(tableAsText(table), "Name     Cost\n-------  ----\n=1+1        5\na b [2J  日本\n");
    }
};

RIDGEPOINT_TEST(WordingTest)
#include "wording_test.moc"
