#include "models/default_workload.h"
#include "models/presets.h"
#include "plan/recompare.h"
#include "plan/scenarios.h"
#include "plan/search.h"
#include "support/suite.h"

#include <QtTest>
#include <rapidcheck.h>

#include <set>

using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

template <class T>
T oneOf(std::vector<T> values)
{
    return *rc::gen::elementOf(std::move(values));
}

double spreadOverDecades(double lowest, double highest)
{
    return lowest * std::pow(highest / lowest, *rc::gen::resize(100, rc::gen::inRange(0, 1001)) / 1000.0);
}

Workload anyWorkload()
{
    Workload workload = defaultWorkload(oneOf<Kind>(
        {Kind::LlmTraining, Kind::LlmTraining, Kind::LlmServing, Kind::LlmServing, Kind::LlmBatch, Kind::LlmRl,
         Kind::ModelTraining, Kind::ModelInference, Kind::ClassicMl, Kind::Preprocessing, Kind::Capacity}));
    if (isLanguageModel(workload.job.kind))
        workload.job.model = *findPreset(oneOf<std::string>({"Llama-3.1-8B", "Llama-3.1-70B", "Mixtral-8x7B-v0.1"}));
    workload.job.method = oneOf<Method>({Method::Full, Method::Lora});
    workload.tokens = spreadOverDecades(1e7, 1e12);
    workload.requests = workload.items = spreadOverDecades(1e4, 1e9);
    workload.deadline = spreadOverDecades(0.5, 200) * day;
    workload.storage = oneOf<double>({0, 5000}) * gigabyte;
    workload.load = {.perSecond = spreadOverDecades(0.1, 1000),
                     .peakToAverage = oneOf<double>({1, 1.5, 4}),
                     .monthlyGrowth = oneOf<double>({0, 0, 0.05, -0.02}),
                     .spareReplicas = oneOf<int>({0, 2})};
    workload.holding = {oneOf<std::string>({"h100-sxm", "tpu-v5p", "l4"}), static_cast<int>(spreadOverDecades(1, 500)),
                        spreadOverDecades(0.1, 1)};
    return workload;
}

Scenario anyScenario()
{
    Scenario scenario{.workloads = {anyWorkload()}};
    scenario.software = oneOf<std::vector<std::string>>({{}, {"pytorch"}, {"pytorch", "vllm"}, {"jax"}});
    scenario.finance = {.horizonMonths = oneOf<int>({3, 12, 36, 84}),
                        .discountRate = oneOf<double>({0, 0.08, 0.3}),
                        .delayCost = oneOf<double>({0, 10'000}) * usdPerMonth};
    scenario.leadTimeDays = oneOf<NumberMap>({{}, {{"h100-sxm", 40}}});
    scenario.terms.credits = oneOf<NumberMap>({{}, {{"gcp", 20'000}}});
    return scenario;
}

bool sameMoney(Money a, Money b)
{
    return std::abs((a - b) / usd) <= 1e-6 + 1e-9 * std::abs(a / usd);
}

/// Having no option counts as costlier than any.
bool bestCostDoesNotRise(const Scenario& before, const Scenario& after)
{
    const auto best = [](const Scenario& scenario) {
        const Comparison result = compareFrozen(scenario);
        const Option* first =
            result.workloads[0].first([](const Option& row) { return row.kind == OptionKind::Offer; });
        return first ? first->cost.presentValue : 1e30 * usd;
    };
    return best(after) <= best(before) || sameMoney(best(after), best(before));
}

void checkTargets(const Workload& workload, const Option& option)
{
    const Estimate& estimate = *option.estimate;
    RC_ASSERT(estimate.memory.needed() <= estimate.memory.usable);
    RC_ASSERT(option.devices == option.instances * option.offer->devices);
    if (demandOf(workload.job) == Demand::Deadline)
        RC_ASSERT(option.finish() <= workload.deadline);
    if (demandOf(workload.job) == Demand::Rate)
        RC_ASSERT(estimate.rate * option.replicas * 1.000001 >= workload.load.perSecond * workload.load.peakToAverage);
    if (workload.job.kind == Kind::LlmServing) {
        RC_ASSERT(estimate.ttft <= workload.job.maxTtft * 1.000001);
        RC_ASSERT(estimate.tpot <= workload.job.maxTpot * 1.000001);
    }
}

Scenario anySeveral()
{
    Scenario scenario = anyScenario();
    for (int more = oneOf<int>({0, 1, 2}); more > 0; --more)
        scenario.workloads.push_back(anyWorkload());
    scenario.terms.credits = oneOf<NumberMap>({{}, {{"aws", 250'000}}, {{"gcp", 20'000}, {"aws", 3000}}});
    scenario.porting.dataToMove = oneOf<double>({0, 20'000}) * gigabyte;
    return scenario;
}

Limits anyLimit()
{
    return oneOf<Limits>({{.accelerators = {"l4", "tpu-v6e"}},
                          {.accelerators = {"h100-sxm"}},
                          {.providers = {"aws"}},
                          {.countries = {"EU"}},
                          {.countries = {"FI"}, .plans = {"buy"}},
                          {.plans = {"1y", "spot"}},
                          {.portable = true},
                          {.budget = 100'000 * usd},
                          {.powerCap = 20 * kilowatt}});
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void everyOptionFitsAndMeetsItsTargets()
    {
        QVERIFY(rc::check([] {
            const Scenario scenario = anyScenario();
            const Comparison result = compareFrozen(scenario);
            for (const Option& option : result.workloads[0].options) {
                if (option.hasHardware())
                    checkTargets(scenario.workloads[0], option);
            }
        }));
    }

    void comparingAgainAfterAnEditEqualsComparingAfresh()
    {
        const auto rowsOf = [](const Comparison& comparison) {
            std::vector<std::pair<std::string, double>> rows;
            for (const WorkloadComparison& result : comparison.workloads) {
                for (const Option& option : result.options)
                    rows.emplace_back(option.id(), option.cost.presentValue / usd);
            }
            return rows;
        };
        QVERIFY(rc::check([&] {
            Scenario scenario = anySeveral();
            EstimateCache cache;
            RankingMemory memory;
            recompare(frozenCatalog(), scenario, cache, memory);
            const int edit = oneOf<int>({0, 1, 2});
            if (edit == 0)
                scenario.workloads.back() = anyWorkload();
            else if (edit == 1)
                scenario.workloads.insert(scenario.workloads.begin(), anyWorkload());
            else
                scenario.limits = anyLimit();
            RC_ASSERT(rowsOf(recompare(frozenCatalog(), scenario, cache, memory)) ==
                      rowsOf(compare(frozenCatalog(), scenario)));
        }));
    }

    void costsAreConsistent()
    {
        QVERIFY(rc::check([] {
            const Comparison result = compareFrozen(anyScenario());
            const std::vector<Option>& options = result.workloads[0].options;
            RC_ASSERT(std::ranges::is_sorted(options, {}, [](const Option& o) { return o.cost.presentValue; }));
            for (const Option& option : options) {
                const Cost& cost = option.cost;
                RC_ASSERT(sameMoney(std::accumulate(cost.parts.amounts.begin(), cost.parts.amounts.end(), Money{}),
                                    cost.total));
                RC_ASSERT(cost.low <= cost.total && cost.total <= cost.high);
                RC_ASSERT(result.scenario.finance.discountRate > 0 || sameMoney(cost.presentValue, cost.total));
                const Cost planned = price(result, 0, option).cost;
                RC_ASSERT(sameMoney(planned.total, cost.total) && sameMoney(planned.presentValue, cost.presentValue));
                RC_ASSERT(sameMoney(planned.low, cost.low) && sameMoney(planned.high, cost.high));
                RC_ASSERT(sameMoney(planned.liability, cost.liability));
            }
        }));
    }

    void everyAcceleratorIsRankedOrExcluded()
    {
        QVERIFY(rc::check([] {
            const Comparison result = compareFrozen(anyScenario());
            std::set<const Accelerator*> seen;
            for (const Option& option : result.workloads[0].options) {
                if (option.hasHardware())
                    seen.insert(option.offer->accelerator);
            }
            for (const Exclusion& exclusion : result.workloads[0].excluded)
                RC_ASSERT(seen.insert(exclusion.accelerator).second && exclusion.reason.size() > 10);
            RC_ASSERT(seen.size() == frozenCatalog()->accelerators().size());
        }));
    }

    void aLowerPriceNeverRaisesTheBestCost()
    {
        QVERIFY(rc::check([] {
            const Scenario before = anyScenario();
            Scenario after = before;
            after.terms.discounts[oneOf<std::string>({"aws", "gcp", "nebius", "runpod"})] =
                spreadOverDecades(0.01, 0.9);
            RC_ASSERT(bestCostDoesNotRise(before, after));
        }));
    }

    void aLooserDeadlineNeverRaisesTheBestCost()
    {
        QVERIFY(rc::check([] {
            const Scenario before = anyScenario();
            Scenario after = before;
            after.workloads[0].deadline *= spreadOverDecades(1.01, 10);
            RC_ASSERT(bestCostDoesNotRise(before, after));
        }));
    }

    void aWiderLimitNeverRaisesTheBestCost()
    {
        QVERIFY(rc::check([] {
            const Scenario after = anyScenario();
            Scenario before = after;
            before.limits = anyLimit();
            RC_ASSERT(bestCostDoesNotRise(before, after));
        }));
    }

    void aMixNeverCostsMoreThanTheBestPurePlan()
    {
        int mixes = 0;
        QVERIFY(rc::check([&] {
            Scenario scenario = serving(spreadOverDecades(20, 2000));
            scenario.workloads[0].load.peakToAverage = spreadOverDecades(1.2, 5);
            scenario.limits = {.providers = {"aws", "gcp"}, .plans = {"on-demand", "1y", "3y"}};
            scenario.finance.horizonMonths = oneOf<int>({12, 36});
            const WorkloadComparison result = compareFrozen(scenario).workloads[0];
            const Option* mix = result.find("mixed");
            if (!mix)
                return;
            ++mixes;
            RC_ASSERT(!result.first([&](const Option& other) {
                return other.concern <= mix->concern && other.judgedValue() < mix->judgedValue();
            }));
        }));
        QVERIFY(mixes > 10);
    }

    void aSplitNeverCostsMoreThanOnePlatform()
    {
        QVERIFY(rc::check([] {
            Scenario scenario = anyScenario();
            scenario.workloads.push_back(anyWorkload());
            const Comparison result = compareFrozen(scenario);
            const PricedPlan *split = result.planOfKind(PlanKind::Split),
                             *single = result.planOfKind(PlanKind::OnePlatform);
            if (split && single)
                RC_ASSERT(judgedValueOf(result, *split) <= judgedValueOf(result, *single));
        }));
    }

    /// Under `production` a limit may lift a caution, so it is the lowest price that no limit lowers.
    void noLimitLowersTheCostOfTheRequest()
    {
        QVERIFY(rc::check([] {
            Scenario scenario = anySeveral();
            scenario.risk = Risk::Any;
            const Comparison free = compareFrozen(scenario);
            scenario.limits = anyLimit();
            const Comparison limited = compareFrozen(scenario);
            if (!limited.decision)
                return;
            const Money least = free.decision.value().request.cost.presentValue;
            RC_ASSERT(least <= limited.decision->request.cost.presentValue * 1.001 + usd);
        }));
    }

    void thePrunedSearchEqualsTheUnpruned()
    {
        QVERIFY(rc::check([] {
            static EstimateCache cache;
            const Scenario scenario = anySeveral();
            const Comparison pruned = compare(frozenCatalog(), scenario, &cache);
            const Comparison whole = compare(frozenCatalog(), scenario, &cache, {.exhaustive = true});
            for (size_t i = 0; i < scenario.workloads.size(); ++i) {
                RC_ASSERT(pruned.workloads[i].options.size() == whole.workloads[i].options.size());
                for (const Option& option : pruned.workloads[i].options)
                    RC_ASSERT(
                        sameMoney(option.cost.presentValue, whole.workloads[i].find(option.id())->cost.presentValue));
            }
        }));
    }

    void twoWorkloadsGetTheBestOfAllPairs()
    {
        QVERIFY(rc::check([] {
            Scenario scenario = anySeveral();
            scenario.workloads.resize(2, anyWorkload());
            scenario.risk = Risk::Any;
            scenario.limits = {
                .accelerators = {"h100-sxm", "tpu-v5p"}, .providers = {"aws", "gcp"}, .countries = {"US"}};
            const Comparison result = compareFrozen(scenario);
            for (size_t a = 0; a < result.workloads[0].options.size(); ++a) {
                for (size_t b = 0; b < result.workloads[1].options.size(); ++b) {
                    const Option &one = result.workloads[0].options[a], &other = result.workloads[1].options[b];
                    if (!one.isBarred() && !other.isBarred() && !isJoint(one) && !isJoint(other))
                        RC_ASSERT(result.decision.value().request.cost.presentValue <=
                                  price(result, {a, b}).cost.presentValue + usd);
                }
            }
        }));
    }

    void anyRowCanBeRequestedAtItsPremium()
    {
        QVERIFY(rc::check([] {
            Scenario scenario = anyScenario();
            const Comparison before = compareFrozen(scenario);
            const std::vector<Option>& rows = before.workloads[0].options;
            if (!before.decision)
                return;
            const Option& row = rows[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, rows.size()))];
            scenario.workloads[0].choice = row.id();
            const Decision decision = compareFrozen(scenario).decision.value();
            RC_ASSERT(decision.chosenByUser && sameMoney(decision.request.cost.total, row.cost.total));
            RC_ASSERT(sameMoney(decision.premium(), row.cost.presentValue - before.requested(0)->cost.presentValue));
        }));
    }
};

RIDGEPOINT_TEST(PropertiesTest)
#include "properties_test.moc"
