#include "plan/scenarios.h"
#include "ranking/offer_terms.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

constexpr double threeYears = 26'280; // hours
const std::string v5pOn = "gcp/us-east1/v5p-8/";
const std::string nebiusH100 = "nebius/eu-north1/gpu-h100-sxm_8gpu/on-demand"; // $30.80 an hour
const std::string ownH100 = "own/site/8x H100 HGX server/buy";

/// The second example of docs/method-cost.md, as a user would enter it.
Scenario buyingOneServer(double utilization)
{
    Scenario scenario = holding("h100-sxm", 8, utilization);
    scenario.finance.discountRate = 0.10;
    scenario.terms.purchaseQuotes["8x H100 HGX server/new"] = 300'000;
    scenario.terms.quotes[nebiusH100] = 24;
    scenario.ownership = {.electricityPerKilowattHour = 0.10 * usd,
                          .pue = 1.4,
                          .rackFeePerKilowatt = 1500 / 10.2 * usdPerMonth,
                          .supportShare = 0.05,
                          .staffPerServer = 1500 * usdPerMonth,
                          .serverPowerFactor = 8 / (8 * 0.7),
                          .idlePowerShare = 2.5 / 8,
                          .leadTime = {},
                          .resaleShare = 0.2};
    return scenario;
}

} // namespace

class MoneyTest : public QObject {
    Q_OBJECT

private slots:
    void idleTimeIsFreeOnlyByTheHour()
    {
        const Comparison result = compareFrozen(holding("tpu-v5p", 64, 0.6));
        VERIFY_DOLLARS(optionOf(result, v5pOn + "on-demand").cost.total, 64 * 4.20 * threeYears * 0.6);
        const Option& committed = optionOf(result, v5pOn + "3y");
        VERIFY_DOLLARS(committed.cost.total, 3'178'829);
        VERIFY_DOLLARS(committed.cost.liability, 3'178'829);
        VERIFY_WITHIN(committed.breakEvenUtilization.value_or(0), 0.45, 1e-9);
        VERIFY_WITHIN(committed.utilization, 0.6, 1e-9);
    }

    void aCommitmentIsPaidPastTheHorizon()
    {
        Scenario scenario = holding("tpu-v5p", 4, 1);
        scenario.finance.horizonMonths = 14;
        const Comparison result = compareFrozen(scenario);
        VERIFY_DOLLARS(optionOf(result, v5pOn + "3y").cost.total, 7.56 * threeYears);
        const Option& yearly = optionOf(result, v5pOn + "1y");
        VERIFY_DOLLARS(yearly.cost.total, 11.76 * 730 * 24);
        VERIFY_DOLLARS(lossIfStopped(price(result, 0, yearly), 6), 11.76 * 730 * 12);
    }

    void eachChipBusyAboveBreakEvenIsCommitted()
    {
        Scenario scenario = holding("tpu-v5p", 128, 1);
        scenario.workloads[0].holding.levels = {{"32", 0.4}, {"64", 0.3}, {"128", 0.3}};
        scenario.limits.plans = {"on-demand", "3y"};
        const Comparison result = compareFrozen(scenario);
        VERIFY_DOLLARS(optionOf(result, v5pOn + "on-demand").cost.total, 295.68 * threeYears);
        VERIFY_DOLLARS(optionOf(result, v5pOn + "3y").cost.total, 241.92 * threeYears);
        const Option& mix = optionOf(result, "mixed");
        QCOMPARE(result.requested(0), &mix);
        QCOMPARE(mix.plan->resources[0].devices(), 64);
        VERIFY_DOLLARS(mix.cost.total, 201.60 * threeYears);
        VERIFY_DOLLARS(mix.cost.liability, 3'178'829);
    }

    void buyingAndRentingMatchTheWorkedExample()
    {
        const Comparison result = compareFrozen(buyingOneServer(0.8));
        const Option& bought = optionOf(result, ownH100);
        VERIFY_DOLLARS(bought.cost.presentValue, 409'456);
        VERIFY_DOLLARS(optionOf(result, nebiusH100).cost.presentValue, 437'109);
        VERIFY_DOLLARS(bought.cost.liability, 300'000);
        // (2.5 + 5.5 × 0.8) kW × 1.4
        VERIFY_WITHIN(bought.energy.value_or(Energy{}) / kilowattHour, 9.66 * threeYears, 0.5);
    }

    void atItsBreakEvenAPurchaseCostsWhatRentingDoes()
    {
        const auto compareAt = [](double utilization) {
            Scenario scenario = buyingOneServer(utilization);
            scenario.ownership.leadTime = 120 * day;
            scenario.limits = {.providers = {"nebius", "own"}, .plans = {"on-demand", "buy"}};
            return compareFrozen(scenario);
        };
        const Comparison even = compareAt(optionOf(compareAt(1), ownH100).breakEvenUtilization.value_or(0));
        VERIFY_DOLLARS(optionOf(even, ownH100).cost.presentValue - optionOf(even, nebiusH100).cost.presentValue, 0);
    }

    void cardsNeedAHostAndAChassis()
    {
        const Comparison result = compareFrozen(holding("l4", 8, 1));
        VERIFY_DOLLARS(optionOf(result, "own/site/8x L4 server/buy").purchasePrice, 8 * 2500 + 9 * 2500);
        VERIFY_DOLLARS(optionOf(result, "own/site/1x L4 server/buy").cost.liability, 8 * (2500 + 2 * 2500));
    }

    void aRackFeeWithEnergyIsNotChargedTwice()
    {
        Scenario scenario = buyingOneServer(1);
        scenario.ownership.rackFeeIncludesEnergy = true;
        VERIFY_DOLLARS(optionOf(compareFrozen(scenario), ownH100).cost.parts[CostPart::Electricity], 0);
    }

    void chipsThatAreOnlyRentedSaySo()
    {
        Scenario scenario = holding("tpu-v5p", 8, 1);
        scenario.limits.plans = {"buy"};
        VERIFY_SAYS(whyExcluded(compareFrozen(scenario), "tpu-v5p").reason, "not for sale");
    }

    void discountsQuotesAndCredits()
    {
        Scenario scenario = holding("h100-sxm", 8, 1);
        scenario.terms.discounts["nebius"] = 0.25;
        scenario.terms.credits["nebius"] = 50'000;
        VERIFY_DOLLARS(optionOf(compareFrozen(scenario), nebiusH100).cost.total, 23.10 * threeYears - 50'000);
        // A quote is the final price.
        scenario.terms.quotes[nebiusH100] = 20;
        VERIFY_DOLLARS(optionOf(compareFrozen(scenario), nebiusH100).cost.total, 20 * threeYears - 50'000);
    }

    void anImportedQuoteIsNotDiscountedAgain()
    {
        CatalogTables tables = frozenTables();
        TextTable& offers = tables.at("offers");
        offers.columns.emplace_back("layer");
        for (TextRow& row : offers.rows)
            row.append("quoted");
        Scenario scenario = holding("h100-sxm", 8, 1);
        scenario.terms.discounts["nebius"] = 0.25;
        const Catalog catalog(std::move(tables));
        const Offer& offer = *std::ranges::find(catalog.offers(), nebiusH100, &Offer::id);
        QVERIFY(priceOf(scenario.terms, offer) == 30.8 * usdPerHour);
    }

    void storageAndEgressAreOnTheBill()
    {
        Scenario scenario = holding("h100-sxm", 8, 1);
        scenario.workloads[0].storage = 10'000 * gigabyte;
        scenario.workloads[0].egressPerMonth = 1100 * gigabyte;
        const CostParts parts = optionOf(compareFrozen(scenario), "aws/us-east-1/p5.48xlarge/on-demand").cost.parts;
        VERIFY_DOLLARS(parts[CostPart::Storage], 10'000 * 0.023 * 36);
        VERIFY_DOLLARS(parts[CostPart::Egress], (1100 - 100) * 0.09 * 36);
    }

    void spotFallsBackOnDemand()
    {
        Scenario scenario = holding("tpu-v5p", 4, 1);
        scenario.reliability.spotAvailability = 0.75;
        VERIFY_DOLLARS(optionOf(compareFrozen(scenario), v5pOn + "spot").cost.total,
                       (0.75 * 3.31027 + 0.25 * 16.8) * threeYears);
    }

    void interruptionsGrowWithTheCluster()
    {
        Scenario scenario = fineTuning();
        scenario.software = {"jax"};
        scenario.reliability.spotInterruptionsPerMonth = 4;
        const Comparison small = compareFrozen(scenario);
        scenario.workloads[0].tokens *= 4;
        const Comparison large = compareFrozen(scenario);
        const Option& few = optionOf(small, v5pOn + "spot");
        const Option& many = optionOf(large, v5pOn + "spot");
        QVERIFY(many.instances > few.instances);
        QVERIFY(many.interruptionFactor > few.interruptionFactor);
        QVERIFY(many.checkpointInterval < few.checkpointInterval);
        QVERIFY(few.interruptionFactor > optionOf(small, v5pOn + "on-demand").interruptionFactor);
    }

    void aServiceOnSpotHoldsSpares()
    {
        const Comparison result = compareFrozen(serving(50));
        QVERIFY(optionOf(result, v5pOn + "spot").instances > optionOf(result, v5pOn + "on-demand").instances);
    }

    void autoscalingPaysForTheHoursNeeded()
    {
        Scenario scenario = serving(200);
        scenario.workloads[0].load.dailyProfile = {1, 0};
        scenario.workloads[0].load.minReplicas = 0;
        const std::string offer = "nebius/eu-north1/gpu-h100-sxm_1gpu/on-demand";
        const Comparison scaled = compareFrozen(scenario);
        scenario.workloads[0].load.autoscale = false;
        const Comparison fixed = compareFrozen(scenario);
        VERIFY_DOLLARS(optionOf(fixed, offer).cost.total, optionOf(fixed, offer).instances * 3.85 * 8760);
        VERIFY_DOLLARS(optionOf(scaled, offer).cost.total, optionOf(fixed, offer).instances * 3.85 * 8760 / 2);
    }

    /// H200 now at $3.50 against H100 in six months at $3.00, at equal speed, for 612,646 GPU-hours.
    void waitingPaysOnlyWhileDelayIsCheap()
    {
        const auto totalOf = [](const std::string& chip, double price, double waitMonths, double delayCost) {
            Scenario scenario = holding(chip, 128, 612'646 / (128 * threeYears));
            const std::string offer = "nebius/eu-north1/gpu-" + chip + "_8gpu/on-demand";
            scenario.terms.quotes[offer] = 8 * price;
            scenario.leadTimeDays[chip] = waitMonths * (month / day);
            scenario.finance.delayCost = delayCost * usdPerMonth;
            scenario.supply.onDemandDevices = 128;
            return optionOf(compareFrozen(scenario), offer).cost.total;
        };
        VERIFY_DOLLARS(totalOf("h200-sxm", 3.5, 0, 0) - totalOf("h100-sxm", 3, 6, 0), 306'323);
        QVERIFY(totalOf("h100-sxm", 3, 6, 51'053) < totalOf("h200-sxm", 3.5, 0, 51'053));
        QVERIFY(totalOf("h100-sxm", 3, 6, 51'054) > totalOf("h200-sxm", 3.5, 0, 51'054));
    }

    void portingIsPricedAndDelaysTheStart()
    {
        Scenario scenario = holding("tpu-v5p", 4, 1);
        scenario.software = {"pytorch"};
        scenario.porting = {.currentPlatform = "nvidia", .engineers = 3, .engineerMonths = 18, .overlap = 2 * month};
        scenario.finance.currentBill = 30'000 * usdPerMonth;
        const Option option = optionOf(compareFrozen(scenario), v5pOn + "on-demand");
        VERIFY_DOLLARS(option.cost.parts[CostPart::Migration], 420'000);
        VERIFY_WITHIN(option.start / month, 6, 1e-9);

        scenario.software = {"jax"};
        VERIFY_DOLLARS(optionOf(compareFrozen(scenario), v5pOn + "on-demand").cost.parts[CostPart::Migration], 0);
    }

    void aPortIsPaidOnceForSeveralWorkloads()
    {
        Scenario scenario = holding("tpu-v5p", 4, 1);
        scenario.workloads.push_back(scenario.workloads[0]);
        scenario.software = {"pytorch"};
        scenario.limits.plans = {"3y"};
        scenario.porting.engineerMonths = 5;
        const Cost cost = compareFrozen(scenario).decision.value().request.cost;
        VERIFY_DOLLARS(cost.parts[CostPart::Migration], 100'000);
        VERIFY_DOLLARS(cost.parts[CostPart::Compute], 2 * 7.56 * threeYears);
    }

    void movingDataBetweenProvidersIsPaidFor()
    {
        Scenario scenario = holding("tpu-v5p", 4, 1);
        scenario.workloads.push_back(holding("trainium2", 16, 1).workloads[0]);
        scenario.porting.dataToMove = 50'000 * gigabyte;
        const Comparison result = compareFrozen(scenario);
        VERIFY_DOLLARS(result.planOfKind(PlanKind::Split)->dataTransfer(), 50'000 * 0.12);
        QVERIFY(!result.planOfKind(PlanKind::OnePlatform));
    }

    void baselinesFollowTheUsersPrices()
    {
        Scenario scenario = serving(10);
        scenario.finance.currentBill = 5000 * usdPerMonth;
        scenario.finance.apiPerMillionInputTokens = 0.2 * usd;
        scenario.finance.apiPerMillionOutputTokens = 0.8 * usd;
        const Comparison result = compareFrozen(scenario);
        VERIFY_DOLLARS(optionOf(result, "change-nothing").cost.total, 60'000);
        VERIFY_DOLLARS(optionOf(result, "api/own").cost.total, 10 * 8760 * 3600.0 * (1000 * 0.2 + 250 * 0.8) / 1e6);
    }
};

RIDGEPOINT_TEST(MoneyTest)
#include "money_test.moc"
