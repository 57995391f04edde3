#include "analysis/break_even.h"
#include "analysis/sensitivity.h"
#include "analysis/sliders.h"
#include "cli/run.h"
#include "core/text.h"
#include "plan/blocks.h"
#include "plan/books.h"
#include "plan/compare.h"
#include "plan/occupancy.h"
#include "plan/pooling.h"
#include "present/decision/recommendation.h"
#include "present/findings/findings.h"
#include "present/text/currency.h"
#include "scenario/timeline.h"
#include "store/files.h"
#include "store/scenario/file.h"
#include "support/cases.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <array>
#include <random>
#include <sstream>
#include <stdexcept>

#include <QTemporaryDir>

// Quotes, owned devices and work over time, from a scenario's text to its decision.
using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

const std::string northQuote =
    R"({"id": "north", "vendor": "Northern Compute", "type": "rent", "accelerator": "h100-sxm",
    "devices": 128, "price": 1.95, "per": "device-hour", "currency": "EUR", "usd_per_currency": 1.16, "term_months": 24,
    "prepaid_share": 0.25, "ramp": [{"from_month": 0, "devices": 64}, {"from_month": 6, "devices": 128}],
    "valid_until": "2027-01-31", "country": "FI", "network_gbps": 3200})";

const std::string tuneThenServe = R"("software": ["pytorch", "vllm"], "workloads": [
    {"name": "Tune", "kind": "llm-training", "model": "Qwen/Qwen3-32B", "method": "lora", "tokens": 4e9, "deadline_days": 60},
    {"name": "Serve", "kind": "llm-serving", "model": "Qwen/Qwen3-32B", "requests_per_s": 5, "after": "Tune"}])";

/// So many H100s, always busy, for two undiscounted years.
Scenario holdingWith(int devices, const std::string& members)
{
    return datedScenario(R"("finance": {"horizon_months": 24, "discount_rate": 0}, "workloads": [{"kind": "capacity",
        "accelerator": "h100-sxm", "utilization": 1, "devices": )" +
                         std::to_string(devices) + "}], " + members);
}

Comparison planned(const Scenario& scenario)
{
    static EstimateCache cache;
    return compare(frozenCatalog(), scenario, &cache);
}

Cost costOfRow(const Scenario& scenario, const std::string& id)
{
    const Comparison comparison = planned(scenario);
    const Option* row = comparison.workloads[0].find(id);
    if (!row)
        throw std::runtime_error("there is no row " + id);
    return row->cost;
}

std::string replaced(std::string text, const std::string& from, const std::string& to)
{
    return text.replace(text.find(from), from.size(), to);
}

} // namespace

class QuotesTest : public QObject {
    Q_OBJECT
private slots:
    void aQuoteIsPaidAsWrittenAndNeverDiscounted()
    {
        Scenario scenario =
            holdingWith(64, R"("quotes": [)" + replaced(northQuote, "Northern Compute", "Nebius") + "]");
        scenario.terms.discounts["nebius"] = 0.5;
        scenario.workloads[0].choice = "quote/north";
        const Comparison result = planned(scenario);
        const PricedPlan& request = result.decision.value().request;
        VERIFY_DOLLARS(request.cost.total, 3'826'368 * 1.16);
        VERIFY_DOLLARS(request.cost.liability, 3'826'368 * 1.16);
        VERIFY_DOLLARS(request.cost.dueUpfront, 956'592 * 1.16);
        VERIFY_DOLLARS(monthlyTotals(request.charges)[6], 730 * 64 * 1.95 * 0.75 * 1.16);
        VERIFY_DOLLARS(monthlyTotals(request.charges)[7], 730 * 128 * 1.95 * 0.75 * 1.16);
        VERIFY_DOLLARS(lossIfStopped(request, 6), 3'826'368 * 1.16);
        VERIFY_DOLLARS(occupancyOf(request).idleSpend, 730 * 64 * 18 * 1.95 * 1.16);
        QVERIFY(readScenario(scenarioText(scenario), "saved.json", *frozenCatalog()) == scenario);
    }

    void whatARampLacksIsRented()
    {
        Scenario scenario = holdingWith(128, R"("quotes": [)" + northQuote + "]");
        scenario.limits.providers = {"nebius"};
        VERIFY_DOLLARS(costOfRow(scenario, "quote/north").total, 3'826'368 * 1.16 + 8 * 30.80 * 730 * 6);
    }

    void aLeaseAndAPurchaseCarryTheirRunningCosts()
    {
        const std::string ownership = R"("ownership": {"staff_usd_per_server_month": 1000, "rack_usd_per_kw_month": 100,
            "electricity_usd_per_kwh": 0.1, "pue": 1, "server_power_factor": 1, "resale_share": 0.5, "support_share": 0}, )";
        const std::string quotes = R"("quotes": [
            {"id": "l", "type": "lease", "accelerator": "h100-sxm", "devices": 16, "price": 20000, "per": "month", "term_months": 24},
            {"id": "b", "type": "buy", "accelerator": "h100-sxm", "devices": 16, "price": 500000, "per": "total",
             "includes": ["network", "staff"]}])";
        const Scenario scenario = holdingWith(16, ownership + quotes);
        const double rackAndPower = 16 * 0.7 * (100 + 73) * 24;
        VERIFY_DOLLARS(costOfRow(scenario, "quote/l").total, 20'000 * 24 + 2000 * 24 + rackAndPower);
        VERIFY_DOLLARS(costOfRow(scenario, "quote/b").total, 250'000 + rackAndPower);
        VERIFY_DOLLARS(costOfRow(scenario, "quote/b").dueUpfront, 500'000);
    }

    void atItsWinningPriceALoserCostsWhatThePickDoes()
    {
        Scenario scenario = holdingWith(64, R"("quotes": [)" + northQuote + "]");
        const Comparison before = planned(scenario);
        scenario.quotes[0].price = winningPriceOf(before, 0, *before.workloads[0].find("quote/north")).value();
        VERIFY_DOLLARS(costOfRow(scenario, "quote/north").presentValue - before.requested(0)->cost.presentValue, 0);
    }

    void ownedDevicesCostTheirBusyHoursAndTheRestIsRented()
    {
        Scenario scenario = holdingWith(
            24,
            R"("owned": [{"id": "lab", "accelerator": "h100-sxm", "devices": 16, "from_month": 2, "usd_per_device_hour": 0.15}])");
        scenario.limits.providers = {"nebius"};
        const Comparison result = planned(scenario);
        QCOMPARE(result.requested(0)->id(), "owned/lab");
        VERIFY_DOLLARS(result.requested(0)->cost.total, 730 * (16 * 0.15 * 22 + 30.80 * (3 * 2 + 22)));
    }

    void theOverflowGoesWhereThereIsCredit()
    {
        Scenario scenario = holdingWith(
            24, R"("owned": [{"id": "lab", "accelerator": "h100-sxm", "devices": 16, "usd_per_device_hour": 0}],
            "limits": {"providers": ["nebius", "aws"]}, "terms": {"credits_usd": {"aws": 500000}})");
        VERIFY_DOLLARS(costOfRow(scenario, "owned/lab").total, 55.04 * 17'520 - 500'000);
        scenario.terms.credits["aws"] = 1000;
        VERIFY_DOLLARS(costOfRow(scenario, "owned/lab").total, 30.80 * 17'520);
    }

    void aClusterThatTrainsThenServesIsPaidForOnce()
    {
        const Comparison result =
            planned(datedScenario(tuneThenServe + R"(, "finance": {"horizon_months": 12}, "quotes": [
            {"id": "one", "type": "rent", "accelerator": "h100-sxm", "devices": 16, "price": 0.1, "per": "device-hour",
             "term_months": 12}])"));
        const PricedPlan request = result.decision.value().request;
        QVERIFY(request.deployments[0].option == "quote/one" && request.deployments[1].option == "quote/one");
        VERIFY_DOLLARS(request.cost.parts[CostPart::Compute], 16 * 0.1 * 8760);
        VERIFY_WITHIN(request.deployments[1].start / day, result.requested(0)->finish() / day, 1e-6);
        VERIFY_WITHIN(request.finish() / month, 12, 1e-6);
    }

    void aDeadlineCountsFromTheWorkloadsOwnStart()
    {
        Scenario scenario = datedScenario(tuneThenServe);
        const Money today = planned(scenario).requested(0)->cost.total;
        scenario.workloads[0].start = 4 * month;
        scenario.workloads[1].start = 9 * month;
        const Comparison later = planned(scenario);
        VERIFY_DOLLARS(later.requested(0)->cost.total - today, 0);
        VERIFY_WITHIN(later.requested(0)->start / month, 4, 1e-9);
        VERIFY_WITHIN(later.requested(1)->duration / month, 27, 1e-9);
    }

    void aChangeOfRentsMovesHoursAndRenewalsButNoSignedTerm()
    {
        Scenario scenario = holdingWith(8, R"("quotes": [)" + northQuote + "]");
        const std::string aws = "aws/us-east-1/p5.48xlarge/";
        scenario.finance.rentChangePerYear = -0.25;
        VERIFY_DOLLARS(costOfRow(scenario, aws + "on-demand").total,
                       55.04 * 730 * (1 - 0.75 * 0.75) / (1 - std::pow(0.75, 1.0 / 12)));
        const Cost yearly = costOfRow(scenario, "azure/eastus2/Standard_ND96isr_H100_v5/1y");
        VERIFY_DOLLARS(yearly.total, 1.75 * yearly.liability / usd);
        VERIFY_DOLLARS(costOfRow(scenario, "quote/north").total, 3'826'368 * 1.16);
    }

    void noBlockIsOverbookedAndNoneMakesThePlanCostMore()
    {
        std::mt19937 random(1);
        const auto upTo = [&](unsigned most) { return static_cast<int>(random() % (most + 1)); };
        for (int trial = 0; trial < 25; ++trial) {
            Scenario scenario = datedScenario(tuneThenServe + R"(, "risk": "any", "finance": {"horizon_months": 12})");
            scenario.workloads.push_back(holdingWith(8 + 8 * upTo(2), R"("name": "")").workloads[0]);
            scenario.workloads[1].after = "";
            for (Workload& work : scenario.workloads)
                work.start = upTo(3) * month;
            const Money apart = planned(scenario).decision.value().request.cost.presentValue;
            scenario.owned = {{"lab", "h100-sxm", 8 + 8 * upTo(2), upTo(4) * month}};
            scenario.quotes = {{.id = "q",
                                .accelerator = "h100-sxm",
                                .devices = 8 + 8 * upTo(3),
                                .price = 0.5 + upTo(3),
                                .term = 12 * month,
                                .start = upTo(2) * month}};
            const Comparison result = planned(scenario);
            const PricedPlan& request = result.decision.value().request;
            QVERIFY(request.cost.presentValue <= apart + usd);
            for (const Resource& resource : request.resources) {
                const bool owned = resource.terms.offer->id == "owned/lab";
                if (!owned && resource.terms.offer->id != "quote/q")
                    continue;
                QVERIFY(resource.devices() <= (owned ? scenario.owned[0].devices : scenario.quotes[0].devices));
                const Duration from = owned ? scenario.owned[0].from : scenario.quotes[0].start;
                QCOMPARE(spanAt(resource.usage.expected, from - hour - resource.start).peak, 0);
            }
        }
    }

    void aboveItsMinimumAQuoteIsPaidAsUsed()
    {
        Scenario scenario =
            holdingWith(32, R"("quotes": [{"id": "q", "type": "rent", "accelerator": "h100-sxm", "devices": 32,
            "minimum_devices": 8, "price": 2, "per": "device-hour", "term_months": 24}])");
        scenario.workloads[0].holding.utilization = 0.5;
        VERIFY_DOLLARS(costOfRow(scenario, "quote/q").liability, 8 * 2 * 17'520);
        VERIFY_DOLLARS(costOfRow(scenario, "quote/q").total, (8 + 24 * 0.5) * 2 * 17'520);
        scenario.quotes[0].minimumDevices = 0;
        scenario.quotes[0].term.reset();
        VERIFY_DOLLARS(costOfRow(scenario, "quote/q").total, 32 * 0.5 * 2 * 17'520);
    }

    void phasesTakeTurnsOnOneCommitmentFromTheCatalog()
    {
        Scenario scenario = datedScenario(tuneThenServe + R"(,
            "limits": {"providers": ["aws"], "accelerators": ["h100-sxm"], "plans": ["3y"]})");
        scenario.workloads[1] = holdingWith(8, R"("name": "")").workloads[0];
        scenario.workloads[1].start = 2 * month;
        const Comparison result = planned(scenario);
        const PricedPlan& request = result.decision.value().request;
        QCOMPARE(request.resources.size(), 1U);
        QVERIFY(isPooled(request.resources[0]));
        VERIFY_DOLLARS(request.cost.liability - request.cost.parts[CostPart::Compute], 0);
        VERIFY_DOLLARS(request.cost.parts[CostPart::Compute], 8 * 2.58687 * 3 * 8760);
    }

    void sharingNeverCostsMoreThanBuyingApart()
    {
        std::mt19937 random(2);
        for (int trial = 0; trial < 12; ++trial) {
            Scenario scenario = datedScenario(tuneThenServe + R"(, "risk": "any")");
            scenario.limits.plans = {std::array{"buy", "1y", "3y"}.at(trial % 3)};
            scenario.workloads[0].deadline = (70 + random() % 200) * day;
            scenario.workloads[1].after = "";
            scenario.workloads[1].start = (1 + random() % 9) * month;
            Money apart;
            for (const Workload& work : scenario.workloads) {
                Scenario alone = scenario;
                alone.workloads = {work};
                apart += planned(alone).decision.value().request.cost.presentValue;
            }
            QVERIFY(planned(scenario).decision.value().request.cost.presentValue <= apart + usd);
        }
    }

    void expenseSpreadsAPrepaymentAndDepreciatesAPurchase()
    {
        Scenario scenario = holdingWith(16, R"("ownership": {"resale_share": 0.5}, "quotes": [)" + northQuote + R"(,
            {"id": "b", "type": "buy", "accelerator": "h100-sxm", "devices": 16, "price": 600000, "per": "total",
             "includes": ["network", "staff", "power", "rack", "support"]}])");
        const auto yearsOf = [&](const std::string& choice) {
            scenario.workloads[0].choice = choice;
            const Comparison result = planned(scenario);
            return fiscalYears(result.decision.value().request, Context(result));
        };
        const std::vector<FiscalYear> rented = yearsOf("quote/north");
        QCOMPARE(rented.at(0).year, 2026);
        VERIFY_DOLLARS(rented[0].cash, 956'592 * 1.16);
        VERIFY_DOLLARS(rented[0].expense(), 0);
        VERIFY_DOLLARS(rented.at(1).expense(), 730 * 6 * (64 + 128) * 1.95 * 1.16);

        // From October: nine months fall in FY2027, twelve in FY2028 and three in FY2029.
        scenario.finance.fiscalYearStartMonth = 10;
        const std::vector<FiscalYear> bought = yearsOf("quote/b");
        QCOMPARE(bought.at(0).year, 2027);
        VERIFY_DOLLARS(bought[0].cash, 600'000);
        VERIFY_DOLLARS(bought[0].depreciation, 9 * 10'000);
        VERIFY_DOLLARS(bought.at(2).depreciation, 3 * 10'000);
        VERIFY_DOLLARS(bought[2].lossOnSale, 360'000 - 300'000);
        scenario.finance.contingency = 0.1;
        VERIFY_DOLLARS(contingencyOf(scenario, planned(scenario).decision.value().request.cost), 60'000);
    }

    void theChangeOfRentsHasASliderARangeAndABreakEven()
    {
        Scenario scenario =
            holdingWith(8, R"("limits": {"providers": ["nebius"], "plans": ["on-demand"]}, "quotes": [{"id": "q",
            "type": "rent", "accelerator": "h100-sxm", "devices": 8, "price": 3, "per": "device-hour", "term_months": 24}])");
        const Comparison signing = planned(scenario);
        const auto isRent = [](const auto& found) {
            return found.input.field && found.input.field->key == rentChangeKey;
        };
        const std::vector<Sweep> sliders = sliderSweeps({signing});
        const auto slider = std::ranges::find_if(sliders, isRent);
        QVERIFY(slider != sliders.end());
        QCOMPARE(std::ranges::count(sliderStops(*slider), -0.25), 1);

        const std::vector<BreakEven> turns = breakEvens({signing});
        const auto turn = std::ranges::find_if(turns, isRent);
        QVERIFY(turn != turns.end());
        const double kept = 1 + turn->value;
        VERIFY_WITHIN(30.80 * (1 - kept * kept) / (1 - std::pow(kept, 1.0 / 12)), 24 * 24, 0.5);
        VERIFY_SAYS(breakEvenInWords(signing, 0, *turn), "if rental prices fall more than");

        scenario.quotes.clear();
        const Comparison hourly = planned(scenario);
        const std::vector<Swing> swings = tornado({hourly});
        const auto swing = std::ranges::find_if(swings, isRent);
        QVERIFY(swing != swings.end() && swing->low == -0.4 && swing->high == 0.4);
    }

    void anUnknownProviderIsAWarningAndACurrencyNeedsItsRate()
    {
        Scenario scenario =
            holdingWith(8, R"("limits": {"providers": ["acme", "aws"]}, "terms": {"discounts": {"acme": 0.1},
            "quotes_usd_per_hour": {"acme/any/8x h100-sxm/1y": 9}}, "pins": [{"offer": "acme/any/8x h100-sxm/1y"}])");
        VERIFY_SAYS(recommendationFor(planned(scenario)).lapsedChoice, "no provider \"acme\"");
        QCOMPARE(planned(scenario).requested(0)->offer->provider->id, "aws");

        scenario.report.currency = "EUR";
        QVERIFY(recommendationFor(planned(scenario)).amount.starts_with("$"));
        VERIFY_SAYS(recommendationFor(planned(scenario)).lapsedChoice, "US dollars per EUR");
        scenario.report.usdPerCurrency = 1.25;
        QCOMPARE(Currency(scenario).whole(1000 * usd), "€800");
    }

    void aSheetGoesIntoOneScenarioAndNotIntoTheCatalog()
    {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("plan.json").toStdString(),
                          catalog = folder.filePath("catalog.sqlite").toStdString();
        writeFileSafely(path, R"({"workloads": [{"kind": "capacity", "accelerator": "h100-sxm"}]})");
        const auto said = [&](std::vector<std::string> words) {
            std::ostringstream out;
            const std::string sheet = RIDGEPOINT_SOURCE_DIR "/tests/store/quotes/four-quotes.csv";
            words.insert(words.begin(), {"catalog", "import", sheet, "--catalog", catalog});
            run(words, out, out);
            return out.str();
        };
        VERIFY_SAYS(said({"--dry-run"}), "holds 4 quotes");
        VERIFY_SAYS(said({"--dry-run"}), "€3,826,368");
        VERIFY_SAYS(said({"--scenario", path}), "--rate EUR=RATE");
        VERIFY_SAYS(said({"--scenario", path, "--rate", "EUR=1.16"}), "Added 4 quotes");
        VERIFY_SAYS(said({"--scenario", path, "--rate", "EUR=1.16"}), "Nothing was changed");
        QCOMPARE(loadScenario(path, *shippedCatalog()).quotes.size(), 4U);
    }

    void eachMistakeIsNamed()
    {
        const auto refusal = [](const std::string& from, const std::string& to) {
            return refusalOf([&] { holdingWith(8, R"("quotes": [)" + replaced(northQuote, from, to) + "]"); });
        };
        VERIFY_SAYS(refusal(R"(6, "devices": 128)", R"(6, "devices": 256)"), "quotes[0].ramp: it reaches 256 devices");
        VERIFY_SAYS(refusal(R"("usd_per_currency": 1.16,)", ""), "quotes[0].usd_per_currency: the price is in EUR");
        VERIFY_SAYS(refusal(R"("per": "device-hour",)", ""), R"("per" is required)");
        const Scenario circular =
            datedScenario(replaced(tuneThenServe, R"("deadline_days": 60)", R"("after": "Serve")"));
        VERIFY_SAYS(problemWithStart(circular, 0).value().second, "cycle");
        VERIFY_SAYS(recommendationFor(planned(circular)).lapsedChoice, "cycle");

        Scenario late = holdingWith(64, R"("quotes": [)" + replaced(northQuote, "1.95", "0.1") + "]");
        QCOMPARE(planned(late).requested(0)->id(), "quote/north");
        late.date = parseDate("2027-02-01");
        VERIFY_SAYS(recommendationFor(planned(late)).cheaper, "The quote expired on 2027-01-31");
    }
};

RIDGEPOINT_TEST(QuotesTest)
#include "quotes_test.moc"
