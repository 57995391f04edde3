#include "core/text.h"
#include "plan/compare.h"
#include "plan/without_hardware.h"
#include "present/decision/recommendation.h"
#include "present/json/result.h"
#include "store/scenario/examples.h"
#include "support/cases.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

// The inputs in tests/cases, on the frozen catalog: what is asked for, and what an expert would sign.
using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

using Change = std::function<void(Scenario&)>;

Comparison comparedWith(Scenario scenario, const Change& change)
{
    static EstimateCache cache;
    if (change)
        change(scenario);
    return compare(frozenCatalog(), scenario, &cache);
}

Comparison comparedCase(const std::string& name, const Change& change = {})
{
    return comparedWith(caseScenario(name), change);
}

Comparison frozenExample(const std::string& id, const Change& change = {})
{
    Scenario scenario = loadExample(id, *frozenCatalog());
    scenario.date = parseDate("2026-12-25");
    return comparedWith(scenario, change);
}

Json decisionOf(const Comparison& comparison)
{
    return comparisonJson(comparison, {}, 0)["decision"];
}

const Cost& requestedCost(const Comparison& comparison)
{
    return comparison.decision.value().request.cost;
}

void takeAnyRisk(Scenario& scenario)
{
    scenario.risk = Risk::Any;
}

} // namespace

class CasesTest : public QObject {
    Q_OBJECT
private slots:
    void creditIsWorthKeeping()
    {
        const Comparison result = comparedCase("decision/credits");
        const Json decision = decisionOf(result);
        QCOMPARE(decision["cash_out_usd"].get<double>(), 0.0);
        QVERIFY(decision["credits_used_usd"] > 1000 && decision["credits_used_usd"] < 20'000);
        QCOMPARE(decision["deployments"][0]["allocations"][0]["plan"], "on-demand");
        VERIFY_SAYS(recommendationFor(result).headline, "$0 in cash and");
    }

    void severalWorkloadsShareACreditAndNoLimitLowersTheirCost()
    {
        const Comparison free = comparedCase("decision/credits-four-workloads", takeAnyRisk);
        const Comparison limited = comparedCase("decision/credits-four-workloads", [](Scenario& scenario) {
            takeAnyRisk(scenario);
            scenario.limits.accelerators = {"h100-sxm"};
        });
        QVERIFY(requestedCost(free).creditsUsed() > Money{});
        VERIFY_WITHIN(std::max(0.0, requestedCost(free).creditsUsed() / usd - 250'000), 0, 1e-6);
        QVERIFY(requestedCost(free).presentValue <= requestedCost(limited).presentValue);
    }

    void cachedTokensHaveTheirOwnPrice()
    {
        const double requests = 3 * 8760 * 3600.0;
        VERIFY_DOLLARS(comparedCase("decision/coding-agent").workloads[0].find(ownApiId)->cost.total,
                       requests * (40'000 * 0.4 + 1000 * 1.6) / 1e6);
        const Comparison cached = comparedCase("decision/coding-agent", [](Scenario& scenario) {
            scenario.finance.apiPerMillionCachedTokens = 0.1 * usd;
        });
        VERIFY_DOLLARS(requestedCost(cached).total, requests * 0.0074);
        const Json allocation = decisionOf(cached)["deployments"][0]["allocations"][0];
        QVERIFY(allocation["accelerator"].is_null());
        QCOMPARE(allocation["plan"], "api");
    }

    void namingEveryPlanChangesNothing()
    {
        const Comparison named = comparedCase("decision/provider-limit", [](Scenario& scenario) {
            scenario.limits.plans = {"on-demand", "spot", "1y", "3y", "buy"};
        });
        QCOMPARE(decisionOf(named)["cost"], decisionOf(comparedCase("decision/provider-limit"))["cost"]);
    }

    void anAllUpfrontPriceIsPaidUpfront()
    {
        const Json decision = decisionOf(frozenExample(
            "buy-or-rent", [](Scenario& scenario) { scenario.workloads[0].choice = "aws/us-east-1/p5.48xlarge/3y"; }));
        const double price = 8 * 20.695 * 26'280;
        for (const Json& amount : {decision["cost"]["present_value_usd"], decision["due_upfront_usd"],
                                   decision["monthly_cash_usd"][0], decision["cost"]["liability_usd"]})
            VERIFY_WITHIN(amount.get<double>(), price, 20);
        QCOMPARE(decision["chosen_by"], "user");
    }

    void aMixIsAskedForWhileTheReleasedFieldsKeepToSingleOffers()
    {
        const Json json = comparisonJson(frozenExample("varying-demand", [](Scenario& scenario) {
            scenario.limits.plans = {"on-demand", "1y", "3y"};
        }));
        // 64 chips at $1.89 throughout, and 64 more at $4.20 for three tenths of the time.
        VERIFY_WITHIN(json["decision"]["cost"]["total_usd"].get<double>(), 64 * (1.89 + 0.3 * 4.20) * 26'280, 1);
        VERIFY_WITHIN(json["plan"]["cost"]["total_usd"].get<double>(), 128 * 1.89 * 26'280, 1);
        const Json& allocations = json["decision"]["deployments"][0]["allocations"];
        QVERIFY(allocations[0]["role"] == "base" && allocations[1]["role"] == "overflow");
        QVERIFY(std::ranges::all_of(json["workloads"][0]["options"],
                                    [](const Json& row) { return row["kind"] == "offer"; }));
    }

    void spotCarriesOnlyThePeaks()
    {
        QVERIFY(!frozenExample("buy-or-rent").workloads[0].find("mixed"));
        // 64 chips are needed for six tenths of the time.
        QVERIFY(frozenExample("varying-demand").requested(0)->plan->resources[0].devices() >= 64);
    }

    void aChoiceThatDoesNotFitIsToldAndKept()
    {
        const auto choosing = [](const std::string& choice) {
            return comparedCase("advice/no-software", [&](Scenario& scenario) {
                scenario.workloads[0].choice = choice;
                scenario.limits.providers = {"nebius"};
            });
        };
        const Comparison unknown = choosing("nowhere/at/all");
        VERIFY_SAYS(recommendationFor(unknown).lapsedChoice, "“nowhere/at/all”, is not an option");
        QCOMPARE(decisionOf(unknown)["chosen_by"], "ridgepoint");
        VERIFY_SAYS(scenarioText(unknown.scenario), "nowhere/at/all");
        VERIFY_SAYS(recommendationFor(choosing("aws/us-east-1/p5.48xlarge/on-demand")).lapsedChoice,
                    "cannot run the workload");
    }

    void aServiceGetsFirmCapacityAndSeesTheCheapestWithItsCatch()
    {
        const Comparison result = comparedCase("advice/service-on-spot");
        const Option& pick = *result.requested(0);
        QVERIFY(pick.offer->plan != PricingModel::Spot && pick.offer->listing == Listing::Listed);
        QCOMPARE(pick.offer->accelerator->deviceClass, DeviceClass::DataCenter);
        const Comparison any = comparedCase("advice/service-on-spot", takeAnyRisk);
        QVERIFY(any.requested(0)->cautions.any());
        QCOMPARE(any.requested(0), any.workloads[0].first(std::not_fn(&Option::isBarred)));
        VERIFY_SAYS(recommendationFor(result).cheaper, "cheapest is");
    }

    void anOldPriceDoesNotWin()
    {
        const Comparison result = comparedCase("advice/old-price");
        QVERIFY(result.scenario.date.value() - result.requested(0)->offer->priceDate.value() <= 365 * day);
        for (const Option& option : result.workloads[0].options) {
            if (option.offer->priceDate && *option.offer->priceDate < parseDate("2025-12-25").value())
                QVERIFY(option.cautions.has(Caution::OldPrice));
        }
    }

    void withoutSoftwarePyTorchOnNvidiaIsAssumed()
    {
        const Comparison result = comparedCase("advice/no-software");
        VERIFY_SAYS(recommendationFor(result).assumed, "PyTorch on NVIDIA is assumed");
        QCOMPARE(result.requested(0)->offer->accelerator->platform, "nvidia");
        QVERIFY(!result.workloads[0].first([](const Option& option) {
            return option.offer->accelerator->platform == "tpu" && option.route->engineerMonths == 0;
        }));
    }

    void theSlowEndMeetsTheDeadline()
    {
        const Json deployment = decisionOf(comparedCase("advice/no-slack"))["deployments"][0];
        QVERIFY(deployment["latest_finish_days"] <= 14 && deployment["latest_finish_days"] > deployment["finish_days"]);
    }

    void aBudgetLimitsCashOut()
    {
        for (const double budget : {25'000, 60'000, 150'000}) {
            const Comparison result =
                comparedCase("advice/budget", [&](Scenario& scenario) { scenario.limits.budget = budget * usd; });
            QVERIFY(!result.workloads[0].first(
                [&](const Option& option) { return !option.isBarred() && option.cost.cashOut() > budget * usd; }));
        }
    }

    void oneRunDoesNotBuyARack()
    {
        const Comparison result = comparedCase("advice/rack-for-one-run");
        QVERIFY2(result.decision, join(recommendationFor(result).why, " ").c_str());
        QVERIFY(!result.requested(0)->offer->purchase);
        const Option* bought = result.workloads[0].first([](const Option& option) { return option.offer->purchase; });
        QVERIFY(bought && bought->cautions.has(Caution::Resale));
    }

    void anUnknownLeadTimeDoesNotWin()
    {
        CatalogTables tables = frozenTables();
        TextTable& purchases = tables.at("purchase");
        for (const char* column : {"lead_weeks_low", "lead_weeks_high"})
            purchases.rows.front().set(purchases.column(column).value(), "44"); // The H100 server.
        const auto catalog = std::make_shared<const Catalog>(std::move(tables));
        Scenario scenario = caseScenario("advice/unknown-lead-time", catalog);
        QVERIFY(!compare(catalog, scenario).requested(0)->offer->purchase);
        // Over five years a server can be waited for, and the newer one is taken to come no sooner.
        scenario.finance.horizonMonths = 60;
        VERIFY_WITHIN(compare(catalog, scenario).workloads[0].find("own/site/8x H200 HGX server/buy")->wait / day, 308,
                      1e-6);
    }

    void capacityDoesNotWaitForMonthsToSaveMoney()
    {
        const auto waiting = [](double days) {
            return frozenExample("buy-or-rent", [&](Scenario& scenario) {
                scenario.terms.purchaseQuotes["8x H100 HGX server/new"] = 100'000;
                scenario.ownership.leadTime = days * day;
            });
        };
        QVERIFY(waiting(30).requested(0)->offer->purchase);
        QVERIFY(!waiting(308).requested(0)->offer->purchase);
    }

    void aServiceDoesNotSignForYearsOnAnAgingChip()
    {
        const Comparison result = comparedCase("advice/service-on-spot");
        const auto rowOn = [&](const char* chip, PricingModel plan) {
            return result.workloads[0].first(
                [&](const Option& o) { return o.offer->accelerator->id == chip && o.offer->plan == plan; });
        };
        // The A100 is from 2020 and the H100 from 2022; three years end in December 2029.
        QVERIFY(rowOn("a100-sxm-80", PricingModel::ThreeYears)->cautions.has(Caution::AgingChip));
        QVERIFY(!rowOn("a100-sxm-80", PricingModel::OneYear)->cautions.has(Caution::AgingChip));
        QVERIFY(!rowOn("h100-sxm", PricingModel::ThreeYears)->cautions.has(Caution::AgingChip));
    }

    void nobodyCommitsForAYearBeforeThePortHasRun()
    {
        const auto rowOn = [](const Comparison& result, PricingModel plan) {
            return result.workloads[0].first(
                [&](const Option& o) { return o.isSingle() && o.route->engineerMonths > 0 && o.offer->plan == plan; });
        };
        const Comparison result = comparedCase("advice/service-on-spot");
        const Option& committed = *rowOn(result, PricingModel::ThreeYears);
        QVERIFY(committed.cautions.has(Caution::UnprovenPort));
        QVERIFY(!rowOn(result, PricingModel::OnDemand)->cautions.has(Caution::UnprovenPort));
        const Comparison named = comparedCase("advice/service-on-spot", [&](Scenario& scenario) {
            scenario.limits.accelerators = {committed.offer->accelerator->id};
        });
        QVERIFY(!rowOn(named, PricingModel::ThreeYears)->cautions.has(Caution::UnprovenPort));
    }

    void hardwareIsNotBoughtForNineMonths()
    {
        const auto outlasts = [](int months) {
            const Comparison result =
                frozenExample("buy-or-rent", [&](Scenario& scenario) { scenario.finance.horizonMonths = months; });
            return result.workloads[0]
                .first([](const Option& o) { return o.offer->purchase != nullptr; })
                ->cautions.has(Caution::LongCommitment);
        };
        // Three quarters of two years are 18 months.
        QVERIFY(outlasts(9));
        QVERIFY(outlasts(17));
        QVERIFY(!outlasts(19));
    }

    void aClusterDoesNotTrainOnSpotForWeeks()
    {
        const Comparison result =
            comparedCase("advice/year-for-a-quarter", [](Scenario& scenario) { scenario.workloads[0].tokens /= 1000; });
        int clusters = 0;
        for (const Option& option : result.workloads[0].options) {
            if (option.offer->plan != PricingModel::Spot)
                continue;
            const bool atRisk = option.instances > 1 && option.duration > 7 * day;
            clusters += atRisk ? 1 : 0;
            QCOMPARE(option.cautions.has(Caution::Interruptible), atRisk);
        }
        QVERIFY(clusters > 0);
    }

    void millionsAtListPriceAreNegotiated()
    {
        VERIFY_SAYS(join(recommendationFor(frozenExample("buy-or-rent"), 0).risks, " "), "This is a list price.");
    }

    void aQuarterDoesNotSignForAYear()
    {
        const Comparison result = comparedCase("advice/year-for-a-quarter");
        const Option& pick = *result.requested(0);
        QCOMPARE(pick.offer->plan, PricingModel::Reserved);
        QVERIFY(pick.paidTime <= pick.instances * (pick.duration + day));
    }

    void whereNoListPriceFitsAQuoteIsAskedFor()
    {
        const Comparison result = comparedCase("advice/year-for-a-quarter", [](Scenario& scenario) {
            scenario.workloads[0].tokens = 1e12;
            scenario.limits = {.accelerators = {"h200-sxm"}, .providers = {"nebius"}};
        });
        QCOMPARE(result.requested(0)->kind, OptionKind::ToQuote);
        VERIFY_SAYS(join(recommendationFor(result).risks, " "), "Ask Nebius to quote a reservation");
    }

    void aCapacityBlockIsAReservation()
    {
        const Comparison result = comparedCase("advice/booking");
        QCOMPARE(result.requested(0)->offer->plan, PricingModel::Reserved);
        QVERIFY(requestedCost(result).liability > Money{});
        VERIFY_SAYS(recommendationFor(result).lockIn, "Signing commits");
    }

    void aPortToTpusTakesMonthsAndOneToAmdDoesNot()
    {
        const Comparison result =
            comparedCase("advice/tpu-port", [](Scenario& scenario) { scenario.workloads[0].deadline = 365 * day; });
        const auto portTo = [&](const char* platform) {
            return result.workloads[0]
                .first([&](const Option& o) { return o.offer->accelerator->platform == platform; })
                ->route;
        };
        QVERIFY(portTo("tpu")->portingTime >= 2 * month);
        QVERIFY(portTo("amd")->engineerMonths * 3 < portTo("tpu")->engineerMonths);
    }

    void aTinyLoadIsPointedToAnApi()
    {
        const Comparison result = comparedCase("advice/tiny-load");
        QVERIFY(termMonths(result.requested(0)->offer->plan) < 36);
        QVERIFY(recommendationFor(result).cheaper.starts_with("Hosted API"));
        const auto allowApis = [](Scenario& scenario) { scenario.limits.hostedApi = true; };
        QCOMPARE(comparedCase("advice/tiny-load", allowApis).requested(0)->kind, OptionKind::HostedApi);
        const Comparison tuned = comparedCase("advice/tiny-load", [&](Scenario& scenario) {
            allowApis(scenario);
            scenario.workloads[0].fineTuned = true;
        });
        QVERIFY(tuned.requested(0)->hasHardware());
    }
};

RIDGEPOINT_TEST(CasesTest)
#include "cases_test.moc"
