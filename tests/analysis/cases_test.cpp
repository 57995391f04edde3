#include "analysis/analysis.h"
#include "store/scenario/examples.h"
#include "support/cases.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

using namespace ridgepoint;

namespace {

Comparison answerTo(const Scenario& scenario)
{
    return compare(testing::frozenCatalog(), scenario);
}

/// What a user would see after typing the value.
Money requestAt(Scenario scenario, const Input& input, double value)
{
    input.set(scenario, value);
    return answerTo(scenario).requested(0)->cost.presentValue;
}

template <class Finding>
const Finding* findingOn(const std::vector<Finding>& findings, std::string_view key)
{
    const auto found = std::ranges::find_if(
        findings, [&](const Finding& one) { return one.input.field && one.input.field->key == key; });
    return found == findings.end() ? nullptr : &*found;
}

const Option* cheapestPurchaseOf(const Comparison& comparison)
{
    return comparison.workloads[0].first([](const Option& option) { return option.offer->purchase != nullptr; });
}

} // namespace

class CasesTest : public QObject {
    Q_OBJECT
private slots:
    void anHourMoreSavesNearlyAll()
    {
        // On this catalog the cliff lies further out, where the work first fits on what can be rented by the hour.
        Scenario scenario = testing::caseScenario("advice/deadline-cliff");
        Duration& deadline = scenario.workloads[0].deadline;
        Duration tooSoon = deadline, enough = 40 * units::day;
        while (enough - tooSoon > 10 * units::minute) {
            deadline = (tooSoon + enough) / 2;
            (answerTo(scenario).requested(0)->cost.liability > Money{} ? tooSoon : enough) = deadline;
        }
        deadline = enough - 1 * units::hour;
        const Comparison comparison = answerTo(scenario);
        const std::vector<Cliff> found = cliffs({comparison});
        const Cliff* cliff = findingOn(found, "deadline_days");
        QVERIFY(cliff && cliff->changeShare < -0.9);
        VERIFY_WITHIN(cliff->value, enough / units::day + 0.05, 0.06);
        VERIFY_DOLLARS(requestAt(scenario, cliff->input, cliff->value) - comparison.requested(0)->cost.presentValue,
                       cliff->change / units::usd);

        deadline = enough + 1 * units::hour;
        const Comparison justPast = answerTo(scenario);
        const std::vector<Cliff> back = cliffs({justPast});
        QVERIFY(!back.empty() && back.back().changeShare > 9 && back.back().value < enough / units::day);
    }

    void aCostThatFollowsTheLoadHasNoCliff()
    {
        Scenario scenario = testing::caseScenario("advice/supply-cliff");
        scenario.limits.providers = {"aws"};
        scenario.supply.onDemandDevices = 4096;
        const Comparison comparison = answerTo(scenario);
        QVERIFY(comparison.requested(0) && cliffs({comparison}).empty());
    }

    void anAssumedCapIsNamedWithItsCost()
    {
        Scenario scenario = testing::caseScenario("advice/supply-cliff");
        // On this catalog an API wins and no cap binds, so the case is put to a small provider and a large one.
        scenario.finance = {.horizonMonths = 12};
        scenario.limits.providers = {"lambda", "aws"};
        const Comparison comparison = answerTo(scenario);
        const std::vector<Cliff> found = cliffs({comparison});
        const Cliff* cap = findingOn(found, "supply.on_demand_devices");
        QVERIFY(cap && cap->isSupplyCap && cap->changeShare < -0.1);
        QCOMPARE(cap->current, cap->option->offer->provider->onDemandDevices.value_or(0));
        VERIFY_DOLLARS(requestAt(scenario, cap->input, cap->value) - comparison.requested(0)->cost.presentValue,
                       cap->change / units::usd);

        // The user's own figure is no assumption.
        cap->input.set(scenario, cap->current);
        const Comparison stated = answerTo(scenario);
        QVERIFY(!findingOn(cliffs({stated}), "supply.on_demand_devices"));
    }

    void aQuoteAtItsTargetCostsWhatTheListedRowDoes()
    {
        Scenario scenario = testing::caseScenario("advice/year-for-a-quarter");
        // The most that this catalog's providers reserve is too little for the whole run.
        scenario.workloads[0].tokens /= 3;
        scenario.limits = {.providers = {"azure"}};
        scenario.finance.discountRate = 0;
        const Comparison comparison = answerTo(scenario);
        const std::optional<QuoteTarget> found = quoteTarget({comparison});
        QVERIFY(found);
        const QuoteTarget target = found.value_or(QuoteTarget{});
        const std::vector<Option>& options = comparison.workloads[0].options;
        const Option &quoted = options[target.option], &listed = options[target.against];
        QVERIFY(quoted.kind == OptionKind::ToQuote && listed.cost.liability > Money{});
        const Money rent = target.pricePerDeviceHour * quoted.offer->devices * (quoted.paidTime / units::hour);
        VERIFY_DOLLARS(quoted.cost.total - quoted.cost.parts[CostPart::Compute] + rent, listed.cost.total / units::usd);
    }

    void resaleFlipsBuyOrRent()
    {
        Scenario scenario = loadExample("buy-or-rent", *testing::frozenCatalog());
        scenario.ownership.leadTime = {};
        const Comparison advised = answerTo(scenario);
        const Option& bought = *cheapestPurchaseOf(advised);
        const Option& rented =
            *advised.workloads[0].first([](const Option& row) { return !row.offer->purchase && row.concern == 0; });
        // Eight servers at $285,000 sell for 33% after three years, discounted at 10%.
        const double flip =
            0.33 - (rented.cost.presentValue - bought.cost.presentValue) / units::usd / (8 * 285'000 / 1.331);
        for (const Option* choice : {&bought, &rented}) {
            scenario.workloads[0].choice = choice->id();
            const Comparison comparison = answerTo(scenario);
            const Analysis analysis = analyze({comparison});
            const BreakEven* resale = findingOn(analysis.breakEvens, "ownership.resale_share");
            QVERIFY(resale && resale->rivalWinsAbove == (choice == &rented));
            VERIFY_WITHIN(resale->current, 0.33, 1e-6);
            VERIFY_WITHIN(resale->value, flip, 0.001);
            QCOMPARE(findingOn(analysis.tornado, "ownership.resale_share") != nullptr, choice == &bought);
        }
    }

    void aPurchaseForOneRunRestsOnResale()
    {
        Scenario scenario = testing::caseScenario("advice/rack-for-one-run");
        scenario.software = {"pytorch"};
        const Comparison advised = answerTo(scenario);
        QVERIFY(!advised.requested(0)->offer->purchase);
        scenario.workloads[0].choice = cheapestPurchaseOf(advised)->id();
        const Comparison comparison = answerTo(scenario);
        const std::vector<Swing> swings = tornado({comparison});
        const Swing* resale = findingOn(swings, "ownership.resale_share");
        QVERIFY(resale);
        // 33% after three years is 69% after one, 48% if lost twice as fast and 83% if half as fast.
        QCOMPARE(resale->low, 0.48);
        QCOMPARE(resale->high, 0.83);
        VERIFY_DOLLARS(resale->atLow.total.value() - resale->atHigh.total.value(),
                       0.35 * comparison.requested(0)->cost.parts[CostPart::Hardware] / units::usd);
    }

    void theTornadoKeepsToTheSupplyCap()
    {
        Scenario scenario = loadExample("chat-service", *testing::frozenCatalog());
        scenario.limits = {.accelerators = {"h100-sxm"}, .providers = {"nebius"}, .plans = {"on-demand"}};
        scenario.finance.apiPerMillionInputTokens = scenario.finance.apiPerMillionOutputTokens = std::nullopt;
        const auto atSlowEnd = [](const Comparison& comparison) {
            const std::vector<Swing> swings = tornado({comparison});
            const auto speed = std::ranges::find(swings, Swing::Lever::Speed, &Swing::lever);
            return speed == swings.end() ? Outcome{} : speed->atLow;
        };
        const Comparison roomy = answerTo(scenario);
        const Option& leader = *roomy.requested(0);
        QCOMPARE(atSlowEnd(roomy).devices, leader.mostDevices);
        VERIFY_WITHIN(atSlowEnd(roomy).total.value() / leader.cost.high, 1, 0.02);

        scenario.supply.onDemandDevices = leader.devices;
        scenario.workloads[0].choice = leader.id();
        const Comparison capped = answerTo(scenario);
        QVERIFY(capped.requested(0)->cautions.has(Caution::NoRoomToGrow));
        for (const Swing& swing : tornado({capped}))
            QVERIFY(std::max(swing.atLow.devices, swing.atHigh.devices) <= leader.devices);
    }
};

RIDGEPOINT_TEST(CasesTest)
#include "cases_test.moc"
