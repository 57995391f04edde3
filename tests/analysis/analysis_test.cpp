#include "analysis/analysis.h"
#include "analysis/confidence.h"
#include "analysis/curves.h"
#include "analysis/flip.h"
#include "analysis/trial.h"
#include "analysis/winner_map.h"
#include "models/default_workload.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <QTest>

#include <cmath>
#include <random>
#include <set>

using namespace ridgepoint;
using units::usd;

namespace {

// AWS's p5.48xlarge in the frozen catalog.
constexpr double rentedByTheHour = 55.04;
constexpr double committedForThreeYears = 20.69505;
constexpr double threeYearsInHours = 36 * 730;

Comparison comparedOnFrozen(const Scenario& scenario, EstimateCache* cache = nullptr)
{
    return compare(testing::frozenCatalog(), scenario, cache);
}

/// One machine, by the hour or on a commitment, undiscounted: every figure follows from two prices.
Scenario rentOrCommit(double utilization)
{
    Scenario scenario{.workloads = {defaultWorkload(Kind::Capacity)}};
    scenario.workloads[0].holding = {"h100-sxm", 8, utilization};
    scenario.limits = {.providers = {"aws"}, .plans = {"on-demand", "3y"}};
    scenario.finance.discountRate = 0;
    return scenario;
}

Scenario fineTuning()
{
    Scenario scenario{.workloads = {defaultWorkload(Kind::LlmTraining)}, .software = {"pytorch"}};
    scenario.workloads[0].tokens = 5e10;
    scenario.limits.plans = {"on-demand"};
    return scenario;
}

Scenario variedScenario(size_t round, std::mt19937& random)
{
    const auto between = [&](double low, double high) {
        return low * std::pow(high / low, static_cast<double>(random() % 1000) / 999);
    };
    const std::array kinds{Kind::Capacity, Kind::LlmTraining, Kind::LlmServing, Kind::LlmBatch, Kind::ModelInference};
    Scenario scenario{.workloads = {defaultWorkload(kinds[round % kinds.size()])}, .software = {"pytorch"}};
    Workload& workload = scenario.workloads[0];
    workload.tokens = between(1e9, 3e11);
    workload.requests = between(1e6, 1e9);
    workload.load.perSecond = between(1, 1000);
    workload.deadline = between(20, 300) * units::day;
    workload.holding = {"h100-sxm", 8 * static_cast<int>(between(1, 16)), between(0.2, 1)};
    scenario.finance = {.horizonMonths = static_cast<int>(between(6, 60)), .discountRate = between(0.01, 0.2)};
    scenario.porting = {.currentPlatform = "nvidia", .codeLines = between(1e3, 1e5)};
    scenario.limits.plans = {"on-demand", "1y", "3y", "buy"};
    return scenario;
}

Sweep sweepAt(const Scenario& scenario, const char* path)
{
    return sweepOf(scenario, inputAt(scenario, path).value()).value();
}

const Option& requestOf(const Comparison& comparison)
{
    return *comparison.requested(0);
}

const BreakEven* breakEvenOf(const std::vector<BreakEven>& found, BreakEven::Lever lever, std::string_view key = {})
{
    const auto match = std::ranges::find_if(found, [&](const BreakEven& breakEven) {
        return breakEven.lever == lever && (key.empty() || breakEven.input.field->key == key);
    });
    return match == found.end() ? nullptr : &*match;
}

/// What a user would type to try the break-even.
Scenario atBreakEven(const Comparison& comparison, const BreakEven& breakEven)
{
    Scenario scenario = comparison.scenario;
    if (breakEven.lever == BreakEven::Lever::RivalPrice)
        quotePrice(scenario, *comparison.workloads[0].options[breakEven.rival.value()].offer, breakEven.value);
    else if (breakEven.lever == BreakEven::Lever::PortingMonths)
        scenario.porting.engineerMonths = breakEven.value * scenario.porting.engineers;
    else
        breakEven.input.set(scenario, breakEven.value);
    return scenario;
}

bool within(double share, double actual, double expected)
{
    if (std::abs(actual - expected) <= share * std::abs(expected))
        return true;
    qWarning("%.9g is not %.9g", actual, expected);
    return false;
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT
private slots:
    void findsWhereCurvesMeetAndWhereOneJumps()
    {
        const auto curved = [](double x) { return Duel{x, x * x * usd, 2 * usd}; };
        const Duel met = findFlip(curved, curved(0), curved(10), false);
        QVERIFY(met.level(sameCostTolerance) && within(1e-4, met.x, std::sqrt(2.0)));
        const auto stairs = [](double x) { return Duel{x, std::ceil(x) * usd, 3.5 * usd}; };
        const Duel jumped = findFlip(stairs, stairs(1), stairs(9), false);
        QVERIFY(jumped.challengerWins() && !jumped.level(sameCostTolerance) && within(1e-4, jumped.x, 3));
        QCOMPARE(findFlip(stairs, stairs(1), stairs(9), true).x, 4.0);
    }

    void aCommitmentBreaksEvenAtTheRatioOfThePrices()
    {
        for (const double utilization : {0.2, 0.9}) {
            const Comparison comparison = comparedOnFrozen(rentOrCommit(utilization));
            const std::vector<BreakEven> found = breakEvens({comparison});
            const BreakEven* breakEven = breakEvenOf(found, BreakEven::Lever::Input, "utilization");
            QVERIFY(breakEven && !breakEven->step);
            QVERIFY(within(1e-4, breakEven->value, committedForThreeYears / rentedByTheHour));
            QCOMPARE(breakEven->rivalWinsAbove, utilization < 0.5);
        }
    }

    void atEveryBreakEvenTheTwoCostTheSameOrOneHasJustJumped()
    {
        std::mt19937 random(3);
        std::map<BreakEven::Lever, int> level;
        for (size_t round = 0; round < 25; ++round) {
            EstimateCache cache;
            const Comparison comparison = comparedOnFrozen(variedScenario(round, random), &cache);
            for (const BreakEven& breakEven : breakEvens({comparison, 0, &cache})) {
                if (breakEven.lever == BreakEven::Lever::Cpu || breakEven.lever == BreakEven::Lever::HostedApi)
                    continue;
                const Trial there{comparedOnFrozen(atBreakEven(comparison, breakEven), &cache)};
                const Option& rival = comparison.workloads[0].options[breakEven.rival.value()];
                const Duel duel = there.duel(0, requestOf(comparison), rival);
                QVERIFY2(breakEven.step ? duel.challengerWins() : duel.level(sameCostTolerance), rival.id().c_str());
                if (rival.cost.presentValue > requestOf(comparison).cost.presentValue)
                    QCOMPARE(breakEven.rivalWinsAbove, breakEven.value > breakEven.current);
                level[breakEven.lever] += breakEven.step ? 0 : 1;
            }
        }
        QVERIFY(level[BreakEven::Lever::Input] > 0 && level[BreakEven::Lever::RivalPrice] > 0);
    }

    void portingBreaksEvenWhereItEatsTheSaving()
    {
        Scenario scenario = fineTuning();
        scenario.finance.discountRate = 0;
        scenario.workloads[0].deadline = 365 * units::day;
        scenario.limits.accelerators = {"h100-sxm", "tpu-v6e"};
        scenario.terms.discounts = {{"gcp", 0.6}};
        scenario.porting = {.currentPlatform = "nvidia", .engineers = 2, .engineerMonths = 0.5};
        const Comparison comparison = comparedOnFrozen(scenario);
        const std::vector<BreakEven> found = breakEvens({comparison});
        const BreakEven* breakEven = breakEvenOf(found, BreakEven::Lever::PortingMonths);
        QVERIFY(breakEven && !breakEven->rivalWinsAbove);
        const Cost& rival = comparison.workloads[0].options[breakEven->rival.value()].cost;
        const double saving = (requestOf(comparison).cost.total - rival.total) / usd + 0.5 * 20'000;
        QVERIFY(within(0.01, breakEven->value, saving / (2 * 20'000)));
    }

    void selfHostingWinsOnceTheApiBillPassesTheSmallestDeployment()
    {
        Scenario scenario{.workloads = {defaultWorkload(Kind::LlmServing)}};
        scenario.workloads[0].load.perSecond = 0.01;
        scenario.limits = {.accelerators = {"h100-sxm"}, .providers = {"nebius"}, .plans = {"on-demand"}};
        scenario.finance.apiPerMillionInputTokens = 1 * usd;
        scenario.finance.apiPerMillionOutputTokens = 4 * usd;
        const Comparison comparison = comparedOnFrozen(scenario);
        const std::vector<BreakEven> found = breakEvens({comparison});
        const BreakEven* breakEven = breakEvenOf(found, BreakEven::Lever::HostedApi);
        QVERIFY(breakEven && !breakEven->step);
        // One H100 at $3.85 an hour, against 1,000 tokens in and 250 out for $0.002.
        QVERIFY(within(0.005, breakEven->value, 3.85 / 3600 / 0.002));
    }

    void aCpuGivesWayAsTheLoadGrows()
    {
        Scenario scenario{.workloads = {defaultWorkload(Kind::ModelInference)}};
        scenario.workloads[0].load.perSecond = 0.5;
        scenario.workloads[0].job.maxLatency = 1 * units::second;
        scenario.limits = {.providers = {"aws"}, .plans = {"on-demand"}};
        const auto winnerAt = [&](double load) {
            scenario.workloads[0].load.perSecond = load;
            return requestOf(comparedOnFrozen(scenario)).offer->accelerator->deviceClass;
        };
        const Comparison comparison = comparedOnFrozen(scenario);
        const std::vector<BreakEven> found = breakEvens({comparison});
        const BreakEven* breakEven = breakEvenOf(found, BreakEven::Lever::Cpu);
        QVERIFY(breakEven);
        QCOMPARE(winnerAt(breakEven->value * 0.99), DeviceClass::Cpu);
        QVERIFY(winnerAt(breakEven->value * 1.01) != DeviceClass::Cpu);
    }

    void namesNoRivalToAnOptionChosenForOtherWorkloads()
    {
        Scenario scenario{.workloads = {rentOrCommit(1).workloads[0], rentOrCommit(1).workloads[0]}};
        scenario.workloads[1].holding = {"tpu-v5p", 4, 1};
        scenario.limits.plans = {"3y"};
        scenario.porting.dataToMove = 1e8 * units::gigabyte; // Keeps the H100s beside the TPUs.
        const Comparison comparison = comparedOnFrozen(scenario);
        QCOMPARE(requestOf(comparison).offer->provider->id, "gcp");
        const Analysis analysis = analyze({comparison});
        QVERIFY(analysis.breakEvens.empty() && analysis.winShares.shares.empty() && !analysis.tornado.empty());
    }

    void aDoubtfulPriceIsNoRival()
    {
        CatalogTables tables = testing::frozenTables();
        TextTable& offers = tables.at("offers");
        const auto listing = static_cast<size_t>(std::ranges::find(offers.columns, "listing") - offers.columns.begin());
        for (TextRow& row : offers.rows) {
            if (row.front() == "nebius")
                row.set(listing, "doubtful");
        }
        Scenario scenario = fineTuning();
        scenario.terms.discounts = {{"nebius", 0.9}};
        const Comparison comparison = compare(std::make_shared<const Catalog>(tables), scenario);
        const std::vector<Option>& options = comparison.workloads[0].options;
        QVERIFY(options.front().cautions.has(Caution::UnconfirmedPrice));
        const Analysis analysis = analyze({comparison});
        QVERIFY(!analysis.breakEvens.empty() && !analysis.winShares.shares.empty());
        for (const BreakEven& breakEven : analysis.breakEvens)
            QVERIFY(!options[breakEven.rival.value()].cautions.has(Caution::UnconfirmedPrice));
        for (const WinShare& share : analysis.winShares.shares)
            QVERIFY(!options[share.option].cautions.has(Caution::UnconfirmedPrice));
    }

    void curvesPassThroughTheRankingAndCrossAtTheBreakEven()
    {
        const Comparison comparison = comparedOnFrozen(rentOrCommit(0.6));
        const CostCurves curves = costCurves({comparison}, sweepAt(comparison.scenario, "workloads[0].utilization"));
        QCOMPARE(std::ranges::count(curves.x, 0.6), 1);
        for (const Curve& curve : curves.curves) {
            const bool hourly = comparison.workloads[0].options[curve.option].offer->plan == PricingModel::OnDemand;
            for (size_t i = 0; i < curves.x.size(); ++i)
                QVERIFY(within(1e-4, curve.costs[i].value() / usd / threeYearsInHours,
                               hourly ? rentedByTheHour * curves.x[i] : committedForThreeYears));
        }
        QCOMPARE(curves.crossings.size(), 1U);
        QVERIFY(within(1e-4, curves.crossings[0].x, committedForThreeYears / rentedByTheHour));
    }

    void theTornadoAndTheCasesMoveRentInProportion()
    {
        const Comparison comparison = comparedOnFrozen(rentOrCommit(0.2));
        const double base = rentedByTheHour * threeYearsInHours * 0.2;
        int proportional = 0;
        for (const Swing& swing : tornado({comparison})) {
            QVERIFY(swing.lever != Swing::Lever::Speed);
            if (swing.lever == Swing::Lever::Input && swing.input.field->key == "devices")
                continue; // Rented in whole machines.
            if (swing.lever == Swing::Lever::Input && swing.input.field->key == "finance.rent_change_per_year")
                continue; // It has a range of its own.
            QVERIFY(within(1e-6, swing.atLow.cost.value() / usd, base * 0.75));
            QVERIFY(within(1e-6, swing.atHigh.cost.value() / usd, base * 1.25));
            ++proportional;
        }
        QCOMPARE(proportional, 3); // Price, utilization and horizon.
        const std::vector<Case> three = cases({comparison});
        QCOMPARE(three.size(), 3U);
        for (const auto& [index, factor] : {std::pair(0, 0.75), {1, 1}, {2, 1.25}})
            QVERIFY(within(1e-6, three[index].outcome.total.value() / usd, base * factor));
    }

    void optionsOnOneChipShareTheirError()
    {
        Scenario scenario = fineTuning();
        scenario.limits.accelerators = {"h100-sxm"};
        scenario.limits.providers = {"aws", "azure"};
        scenario.terms.quotes = {{"aws/us-east-1/p5.48xlarge/on-demand", 20},
                                 {"azure/eastus/Standard_ND96isr_H100_v5/on-demand", 20.4}};
        const Comparison comparison = comparedOnFrozen(scenario);
        const WinShares shares = winShares({comparison});
        QCOMPARE(shares.shares.size(), 1U);
        QCOMPARE(shares.shares[0].share, 1.0);
        const Regret regret = regretOf(comparison.workloads[0], requestOf(comparison));
        QVERIFY(regret.rival && regret.chance < 0.01 && !regret.close);
    }

    void twoChipsAtTheSameCostWinAboutEqually()
    {
        Scenario scenario = fineTuning();
        scenario.limits.accelerators = {"h100-sxm", "h200-sxm"};
        scenario.limits.providers = {"nebius"};
        const Comparison unequal = comparedOnFrozen(scenario);
        const std::vector<BreakEven> found = breakEvens({unequal});
        const BreakEven* price = breakEvenOf(found, BreakEven::Lever::RivalPrice);
        QVERIFY(price);
        const Comparison level = comparedOnFrozen(atBreakEven(unequal, *price));
        const WinShares shares = winShares({level});
        QVERIFY(within(0.15, shares.shares.front().share, 0.5));
        QVERIFY(within(0.01, regretOf(level.workloads[0], requestOf(level)).chance, 0.5));
    }

    void theDrawsAgreeWithTheClosedForm()
    {
        Scenario scenario = fineTuning();
        scenario.risk = Risk::Any;
        scenario.workloads[0].tokens = 5e9;
        scenario.limits.accelerators = {"h100-sxm", "h200-sxm"};
        scenario.limits.providers = {"nebius"};
        const Comparison comparison = comparedOnFrozen(scenario);
        const double chance = regretOf(comparison.workloads[0], requestOf(comparison)).chance;
        QVERIFY(chance > 0.05);
        QVERIFY(std::abs(winShares({comparison}).shares.front().share - (1 - chance)) < 0.06);
    }

    void theLeaderIsWhatTheUserRequests()
    {
        Scenario scenario = rentOrCommit(0.9);
        scenario.workloads[0].choice = "aws/us-east-1/p5.48xlarge/on-demand";
        const Comparison comparison = comparedOnFrozen(scenario);
        const Analysis analysis = analyze({comparison});
        QVERIFY(within(1e-6, analysis.cases[1].outcome.total.value() / usd, rentedByTheHour * threeYearsInHours * 0.9));
        QVERIFY(!analysis.cases[1].outcome.upset && analysis.cliffs.empty());
        const CostCurves curves = costCurves({comparison}, sweepAt(scenario, "workloads[0].utilization"));
        QCOMPARE(curves.curves.front().option, comparison.workloads[0].requested.value());
    }

    void everyKindOfRowIsChartedThroughItsOwnCost()
    {
        Scenario service{.workloads = {defaultWorkload(Kind::LlmServing)}};
        service.workloads[0].load.perSecond = 300;
        service.workloads[0].load.dailyProfile = {1, 1, 1, 1, 1, 1, 1, 6};
        service.limits = {.providers = {"aws"}, .plans = {"on-demand", "3y"}};
        service.finance.apiPerMillionInputTokens = 1 * usd;
        service.finance.currentBill = 1e6 * units::usdPerMonth;
        Scenario small{.workloads = std::vector(3, defaultWorkload(Kind::ModelInference))};
        small.limits.accelerators = {"h100-sxm"};
        for (Workload& workload : small.workloads)
            workload.load.perSecond = 5;
        Scenario large = fineTuning();
        large.workloads[0].tokens = 3e12;
        large.limits.plans.clear();

        Scenario equipped = service;
        equipped.owned = {{"lab", "h100-sxm"}};
        equipped.quotes = {{.id = "q", .accelerator = "h100-sxm", .devices = 64, .price = 2, .term = units::year}};

        std::set<OptionKind> charted;
        for (Scenario scenario : {service, small, large, equipped}) {
            const Comparison unpinned = comparedOnFrozen(scenario);
            for (const Option& row : unpinned.workloads[0].options) {
                if (!charted.insert(row.kind).second)
                    continue;
                scenario.workloads[0].choice = row.id();
                scenario.pins = {{0, row.id()}, {0, unpinned.workloads[0].options.back().id()}};
                const Comparison comparison = comparedOnFrozen(scenario);
                const Sweep sweep = sweepsFor(scenario, 0).front();
                const CostCurves curves = costCurves({comparison}, sweep);
                const auto curve =
                    std::ranges::find(curves.curves, comparison.workloads[0].requested.value(), &Curve::option);
                QVERIFY2(curve != curves.curves.end(), row.id().c_str());
                const std::optional<Money> today =
                    curve->costs[std::ranges::find(curves.x, sweep.value) - curves.x.begin()];
                QVERIFY2(within(1e-9, today.value_or(Money{}) / usd, row.cost.presentValue / usd), row.id().c_str());
                const Study study{comparison};
                QVERIFY(within(1e-9, analyze(study).cases[1].outcome.cost.value() / usd,
                               study.leader()->cost.presentValue / usd));
            }
        }
        QCOMPARE(charted.size(), enumNames<OptionKind>.size());

        const Comparison comparison = comparedOnFrozen(service);
        charted.clear();
        for (const Curve& curve : costCurves({comparison}, sweepsFor(service, 0).front()).curves)
            charted.insert(comparison.workloads[0].options[curve.option].kind);
        QCOMPARE(charted,
                 (std::set{OptionKind::Offer, OptionKind::Mix, OptionKind::HostedApi, OptionKind::ChangeNothing}));

        const Comparison singles = amongSingleOffers(comparison);
        const Analysis analysis = analyze({singles});
        for (const WinShare& share : analysis.winShares.shares)
            QCOMPARE(singles.workloads[0].options[share.option].kind, OptionKind::Offer);
        for (const BreakEven& breakEven : analysis.breakEvens)
            QVERIFY(!breakEven.rival || singles.workloads[0].options[*breakEven.rival].kind == OptionKind::Offer);
    }

    void judgmentIsNoInputToSweep()
    {
        for (const Sweep& sweep : sweepsFor(fineTuning(), 0))
            QVERIFY(!sweep.input.path().starts_with("judgment."));
    }

    void theBudgetToRelaxCoversTheCashBeforeResale()
    {
        Scenario scenario = rentOrCommit(1);
        scenario.limits = {.plans = {"buy"}, .budget = 1000 * usd};
        const Comparison comparison = comparedOnFrozen(scenario);
        const std::vector<Relaxation> found = relaxations({comparison});
        QCOMPARE(found.size(), 1U);
        const Cost& cost = found[0].option->cost;
        const Money budget = std::get<double>(found[0].changes.front().after) * usd;
        QVERIFY(cost.total < cost.cashOut() && budget >= cost.cashOut() && budget < cost.cashOut() * 1.1);
    }

    void namesTheBudgetThatWouldDo()
    {
        Scenario scenario = rentOrCommit(1);
        scenario.limits.budget = 100'000 * usd;
        const Comparison comparison = comparedOnFrozen(scenario);
        const std::vector<Relaxation> found = relaxations({comparison});
        const auto budget = std::ranges::find_if(
            found, [](const Relaxation& r) { return r.changes.front().input.path() == "limits.budget_usd"; });
        QVERIFY(budget != found.end());
        QCOMPARE(budget->changes.front().after, FieldValue(550'000.0)); // $543,866, rounded up.
        QVERIFY(within(1e-4, budget->option->cost.total / usd, committedForThreeYears * threeYearsInHours));
    }

    void namesADeadlineJustPastTheWait()
    {
        Scenario scenario = fineTuning();
        scenario.workloads[0].tokens = 1e9;
        scenario.limits.accelerators = {"h100-sxm"};
        scenario.leadTimeDays = {{"h100-sxm", 180}};
        const Comparison comparison = comparedOnFrozen(scenario);
        std::map<std::string, FieldValue> advice;
        for (const Relaxation& relaxation : relaxations({comparison}))
            advice[relaxation.changes.front().input.field->key] = relaxation.changes.front().after;
        QCOMPARE(advice.size(), 3U);
        QVERIFY(advice.contains("limits.accelerators") && advice.contains("lead_time_days"));
        const double days = std::get<double>(advice.at("deadline_days"));
        QVERIFY(days > 180 && days <= 190);
    }

    void namesTwoLimitsWhenNeitherAloneWillDo()
    {
        Scenario scenario = rentOrCommit(1);
        scenario.limits.budget = 10 * usd;
        scenario.limits.powerCap = 1 * units::kilowatt;
        const Comparison comparison = comparedOnFrozen(scenario);
        const std::vector<Relaxation> found = relaxations({comparison});
        QCOMPARE(found.size(), 1U);
        QCOMPARE(found[0].changes.size(), 2U);
        QCOMPARE(found[0].changes[0].input.path(), "limits.budget_usd");
        QCOMPARE(found[0].changes[1].input.path(), "limits.power_cap_kw");
    }

    void theMapAgreesWithAComparisonInEachCell()
    {
        std::mt19937 random(5);
        for (size_t round = 0; round < 5; ++round) {
            EstimateCache cache;
            Scenario scenario = variedScenario(round, random);
            const Comparison comparison = comparedOnFrozen(scenario, &cache);
            const std::vector<Sweep> sweeps = sweepsFor(scenario, 0);
            const WinnerMap map = winnerMap({comparison, 0, &cache}, sweeps[0], sweeps[1]);
            for (size_t cell = 0; cell < map.x.size() * map.y.size(); cell += 4) {
                const size_t column = cell % map.x.size();
                const size_t row = cell / map.x.size();
                sweeps[0].input.set(scenario, map.x[column]);
                sweeps[1].input.set(scenario, map.y[row]);
                const Comparison there = comparedOnFrozen(scenario, &cache);
                QCOMPARE(map.cells[row][column].winner.has_value(), there.workloads[0].recommended.has_value());
                if (map.cells[row][column].winner)
                    QVERIFY(within(1e-9, map.cells[row][column].cost / usd, requestOf(there).cost.presentValue / usd));
            }
        }
    }

    void stopsWhenCancelledAtAnyPoint()
    {
        Scenario impossible = fineTuning();
        impossible.limits.budget = 1 * usd;
        for (const Scenario& scenario : {fineTuning(), impossible}) {
            const Comparison comparison = comparedOnFrozen(scenario);
            const std::vector<Sweep> sweeps = sweepsFor(scenario, 0);
            for (const int allowed : {0, 1, 2, 5, 20}) {
                EstimateCache cache;
                int asked = 0;
                const Study study{comparison, 0, &cache, [&] { return ++asked > allowed; }};
                QVERIFY(analyze(study).winShares.shares.size() <= 1);
                QVERIFY(winnerMap(study, sweeps[0], sweeps[1]).winners.empty() || asked > allowed);
                QVERIFY(costCurves(study, sweeps[0]).crossings.empty());
            }
        }
    }
};

RIDGEPOINT_TEST(AnalysisTest)
#include "analysis_test.moc"
