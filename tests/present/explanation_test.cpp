#include "core/text.h"
#include "present/decision/details.h"
#include "present/explanation/explanation.h"
#include "present/explanation/text.h"
#include "present/json/option.h"
#include "present/ranking/ranking.h"
#include "present/sample_comparisons.h"
#include "present/text/phrases.h"
#include "scenario/variants.h"
#include "support/checks.h"
#include "support/suite.h"

#include <set>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

/// The cheapest on each plan, and the cheapest on each accelerator.
std::vector<const Option*> variedOptions(const Comparison& comparison)
{
    std::set<PricingModel> plans;
    std::set<const Accelerator*> chips;
    std::vector<const Option*> options;
    for (const Option& option : comparison.workloads.front().options) {
        const bool newPlan = plans.insert(option.offer->plan).second;
        if (chips.insert(option.offer->accelerator).second || newPlan)
            options.push_back(&option);
    }
    return options;
}

const Json* fieldAtDottedPath(const Json& json, const std::string& path)
{
    const Json::json_pointer pointer("/" + join(split(path, '.'), "/"));
    return json.contains(pointer) && json[pointer].is_number() ? &json[pointer] : nullptr;
}

std::vector<Cell> cellsShownFor(const Comparison& comparison, const Option& option)
{
    std::vector<Cell> cells;
    for (const RankingColumn& column : rankingColumns(comparison, 0))
        cells.push_back(rankingCell(comparison, 0, option, column.field));
    for (const Table& table : optionDetails(comparison, 0, option)) {
        for (const auto& row : table.rows)
            cells.push_back(row.back());
    }
    return cells;
}

/// Empty when the figure leads to something that exists.
std::string brokenLinkOf(const Comparison& comparison, const Ingredient& ingredient)
{
    const TraceValue& figure = ingredient.figure;
    if (const auto* record = std::get_if<Ingredient::Record>(&ingredient.target))
        return comparison.catalog->tables().at(record->table).column(record->column) ? "" : figure.reference;
    if (const auto* input = std::get_if<Ingredient::Input>(&ingredient.target))
        return figure.reference == "model" || inputAt(comparison.scenario, input->path) ? "" : figure.reference;
    const bool linked = figure.origin == Origin::Step || figure.origin == Origin::Calibration;
    return linked ? "" : figure.reference;
}

} // namespace

class ExplanationTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase()
    {
        for (const Kind kind : everyKind())
            m_comparisons.push_back(comparedOnFrozenCatalog(scenarioOfKind(kind)));
    }

    void theLastStepIsTheNumberExplainedForEveryKindAndPlan()
    {
        std::set<PricingModel> plans;
        for (const Comparison& comparison : m_comparisons) {
            for (const Option* option : variedOptions(comparison)) {
                plans.insert(option->offer->plan);
                const Json result = optionJson(comparison, 0, *option);
                const Explanation explanation(comparison, 0, *option);
                int checked = 0;
                for (const ExplainedStep& step : explanation.steps()) {
                    if (const Json* field = fieldAtDottedPath(result, step.id)) {
                        const Json last = explanationJson(explanation.stepsBehind(step.id)).back();
                        const double expected = field->get<double>();
                        QVERIFY2(std::abs(last["value"].get<double>() - expected) <= std::abs(expected) * 1e-9,
                                 (option->offer->id + " " + last.dump() + " against " + field->dump()).c_str());
                        ++checked;
                    }
                }
                QVERIFY(checked >= 12);
            }
        }
        for (const PricingModel plan : {PricingModel::OnDemand, PricingModel::Spot, PricingModel::OneYear,
                                        PricingModel::ThreeYears, PricingModel::Buy})
            QVERIFY(plans.contains(plan));
    }

    void everyNumberThatOffersAnExplanationHasOne()
    {
        for (const Comparison& comparison : m_comparisons) {
            for (const Option* option : variedOptions(comparison)) {
                const Explanation explanation(comparison, 0, *option);
                for (const Cell& cell : cellsShownFor(comparison, *option))
                    QVERIFY2(cell.step.empty() || explanation.step(cell.step), (option->offer->id + cell.step).c_str());
            }
        }
    }

    void everyInputAndFactLeadsToWhereItIsEdited()
    {
        std::set<std::string> broken;
        for (const Comparison& comparison : m_comparisons) {
            for (const Option* option : variedOptions(comparison)) {
                const Explanation explanation(comparison, 0, *option);
                for (const ExplainedStep& step : explanation.steps()) {
                    for (const Ingredient& ingredient : step.ingredients)
                        broken.insert(brokenLinkOf(comparison, ingredient));
                }
            }
        }
        QCOMPARE(QString::fromStdString(join({broken.begin(), broken.end()}, " ")), "");
    }

    void rentLeadsDownToADatedPrice()
    {
        const Comparison comparison = comparedOnFrozenCatalog(heldAtAzure());
        const Explanation explanation(comparison, 0, *comparison.requested(0));
        const std::string text = explanationAsText(explanation.stepsBehind(totalStep));
        VERIFY_SAYS(text, "list price: $43.16/hour (catalog, source");
        VERIFY_SAYS(text, "2026-10-07");
        VERIFY_SAYS(text, "paid time: 26,280 instance-hours");
        QVERIFY(text.ends_with("= $1,134,324\n"));
        // Energy plays no part in rent.
        QVERIFY(explanation.step("energy_kwh"));
        QCOMPARE(text.find("kWh"), std::string::npos);
        QVERIFY(explanation.stepsBehind("no such figure").empty());
    }

    void anAssumptionBecomesAnInputOnceItIsChanged()
    {
        Scenario scenario = heldAtAzure();
        const auto rateOrigin = [&] {
            const Comparison comparison = comparedOnFrozenCatalog(scenario);
            const Explanation explanation(comparison, 0, *comparison.requested(0));
            const Ingredient& rate = explanation.step("cost.present_value_usd")->ingredients.front();
            return rate.origin + " " + rate.text;
        };
        QCOMPARE(rateOrigin(), "Assumption 8%");
        scenario.finance.discountRate = 0.05;
        QCOMPARE(rateOrigin(), "Your input 5%");
    }

    void devicesOfALevelAreNoPercentage()
    {
        Scenario scenario = heldAtAzure();
        scenario.workloads[0].holding.levels = {{"16", 0.7}, {"64", 0.3}};
        const Comparison comparison = comparedOnFrozenCatalog(scenario);
        QCOMPARE(Explanation(comparison, FigureAddress()).step("instances")->ingredients.front().text, "64 devices");
    }

    void aResaleShareReadsAsItWasTyped()
    {
        Scenario scenario = heldAtAzure();
        scenario.limits = {.plans = {"buy"}};
        scenario.ownership.resaleShare = 0.2;
        scenario.ownership.usefulLifeMonths = 12;
        const Comparison comparison = comparedOnFrozenCatalog(scenario);
        const Explanation explanation(comparison, FigureAddress());
        VERIFY_SAYS(explanationAsText(explanation.stepsBehind("cost.parts.resale")), "resale share: 20% (your input");
    }

private:
    std::vector<Comparison> m_comparisons;
};

RIDGEPOINT_TEST(ExplanationTest)
#include "explanation_test.moc"
