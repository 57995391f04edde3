#include "core/text.h"
#include "plan/compare.h"
#include "present/decision/approval.h"
#include "present/decision/details.h"
#include "present/decision/plans.h"
#include "present/decision/sharing_words.h"
#include "present/explanation/explanation.h"
#include "present/findings/charts.h"
#include "present/findings/findings.h"
#include "present/json/result.h"
#include "present/meeting/side_by_side.h"
#include "present/meeting/variants.h"
#include "present/ranking/ranking.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "store/scenario/examples.h"
#include "support/checks.h"
#include "support/printed_steps.h"
#include "support/suite.h"

#include <algorithm>
#include <set>

// The examples hold every kind of plan and finding, so they try every kind of explanation.
using namespace ridgepoint;

namespace {

const char* const releasedFigures =
    "instances devices replicas duration_hours finish_days start wait_days peak_load load.growth mean_instances "
    "running_hours paid_hours instance_usd_per_hour usd_per_device_hour purchase_usd unit_cost_usd utilization "
    "break_even_utilization busy_power_kw energy_kwh peak_power_kw carbon_kg work_per_kwh share_of_peak rate "
    "lowest_rate longest_hours most_devices ttft_ms tpot_ms latency_ms memory.needed_bytes memory.usable_bytes "
    "memory.share_used interruptions.mean_time_hours interruptions.factor interruptions.checkpoint_interval_minutes "
    "cost.total_usd cost.low_usd cost.high_usd cost.present_value_usd cost.liability_usd cost.parts.compute "
    "cost.parts.spot_fallback cost.parts.hardware cost.parts.network cost.parts.support cost.parts.staff "
    "cost.parts.electricity cost.parts.rack cost.parts.resale cost.parts.migration plan.cost.total_usd "
    "plan.cost.high_usd plan.cost.liability_usd plan.cost.parts.credits plan.data_transfer_usd plan.counted_once_usd "
    "plan.paid_before_resale_usd plan.month_6.paid_usd plan.loss_if_stopped_month_6_usd "
    "plan.loss_if_stopped_month_12_usd plan.business_cases.0.total_usd plan.business_cases.0.cash_saved_usd "
    "plan.business_cases.0.net_present_value_usd single_platform.cost.parts.migration split.cost.total_usd "
    "pipeline_plans.0.stage_loads.0 pipeline_plans.0.stage_latencies_ms.0 pipeline_plans.0.transfers_ms.0 "
    "pipeline_plans.0.latency_ms sharing.0.shared_usd_per_month sharing.0.one_each_usd_per_month "
    "sharing.0.saving_usd_per_month sharing.0.best_apart_usd_per_month change_nothing.cost.total_usd "
    "mixed_plan.base_instances mixed_plan.base_hours mixed_plan.base_usd mixed_plan.mean_overflow_instances "
    "mixed_plan.overflow_hours mixed_plan.overflow_usd mixed_plan.cost.high_usd hosted_api.usd_per_request "
    "hosted_api.requests hosted_api.cost.present_value_usd analysis.break_evens.0.value "
    "analysis.sensitivity.0.at_low.present_value_usd analysis.cases.0.outcome.total_usd "
    "analysis.cases.0.outcome.devices analysis.win_shares.0.share";

struct Studied {
    std::string id;
    Comparison comparison;
    std::vector<Analysis> analyses;
};

Studied studied(const std::string& id)
{
    Scenario scenario = loadExample(id, *shippedCatalog());
    scenario.finance.currentBill = 50'000 * units::usdPerMonth;
    scenario.finance.apiPerMillionInputTokens = 0.4 * units::usd;
    scenario.porting.dataToMove = 5000 * units::gigabyte;
    if (id == "small-cpu-service")
        scenario.workloads[0].load.monthlyGrowth = 0.02;
    scenario.variants.push_back({.name = "Longer", .changes = {{"finance.horizon_months", 30.0}}});
    EstimateCache cache;
    Studied result{id, compare(shippedCatalog(), scenario, &cache)};
    for (size_t i = 0; i < scenario.workloads.size(); ++i)
        result.analyses.push_back(i == 0 ? analyze({result.comparison, i, &cache}) : Analysis());
    return result;
}

std::vector<Table> tablesOf(const Studied& study)
{
    const Comparison& comparison = study.comparison;
    const Analysis& analysis = study.analyses.front();
    std::vector<std::shared_ptr<const Comparison>> varied;
    varied.reserve(comparison.scenario.variants.size());
    for (const Variant& variant : comparison.scenario.variants)
        varied.push_back(std::make_shared<const Comparison>(compareVariant(comparison, variant)));
    std::vector<Table> tables{
        planTable(comparison),
        plansTable(comparison),
        sharingTable(comparison),
        variantsTable(comparison, varied, 0),
        winSharesTable(comparison, 0, analysis.winShares),
        sensitivityTable(comparison, 0, analysis.tornado),
        casesTable(comparison, 0, analysis.cases),
        {.rows = {findingCells(comparison, 0, analysis)}},
        approvalTable(comparison),
        businessCaseTable(comparison, businessCases(comparison)),
        cashTable(comparison, comparison.decision.value().request.charges, CashPeriod::Year),
        cashTable(comparison, price(comparison, 0, *comparison.requested(0)).charges, CashPeriod::Quarter, "")};
    if (comparison.scenario.pipeline)
        tables.push_back(pipelineStagesTable(comparison));
    return tables;
}

std::optional<double> valueOf(const Studied& study, const FigureAddress& figure)
{
    const Explanation explanation(study.comparison, figure, &study.analyses.front());
    const std::vector<const ExplainedStep*> steps = explanation.stepsBehind(figure.step);
    return steps.empty() ? std::nullopt : std::optional(steps.back()->result.value);
}

bool agree(std::optional<double> explained, double shown)
{
    return explained && std::abs(*explained - shown) <= 1e-9 * std::abs(shown) + 1e-6;
}

template <class Check>
void forEachStep(const std::vector<Studied>& studies, Check check)
{
    for (const Studied& study : studies) {
        for (const Topic& topic : topicsOf(study.comparison, 0, &study.analyses.front())) {
            const Explanation explanation(study.comparison, {.step = topic.text()}, &study.analyses.front());
            for (const ExplainedStep& step : explanation.steps())
                check(study, explanation, step);
        }
    }
}

} // namespace

class ExplainExamplesTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase()
    {
        for (const char* id : {"fine-tune-and-serve", "buy-or-rent", "varying-demand", "rag-pipeline",
                               "video-analytics", "batch-summaries", "small-cpu-service", "on-premises", "shared-gpu"})
            m_studies.push_back(studied(id));
    }

    void theLastStepIsTheNumberInEveryTable()
    {
        std::set<std::string> topics;
        std::vector<std::string> wrong;
        for (const Studied& study : m_studies) {
            for (const Table& table : tablesOf(study)) {
                for (const std::vector<Cell>& row : table.rows) {
                    for (const Cell& cell : row) {
                        const FigureAddress figure = FigureAddress().resolve(cell.step);
                        if (cell.step.empty())
                            continue;
                        const auto value = valueOf(study, figure);
                        // The saving from sharing is shown as the difference of two rounded rents.
                        const bool rounded = cell.step.ends_with("saving_usd_per_month") &&
                                             std::abs(value.value_or(0) - cell.number.value_or(0)) <= 1;
                        if (!rounded && !agree(value, cell.number.value_or(value.value_or(0))))
                            wrong.push_back(study.id + " " + cell.step + " " + cell.text);
                        topics.insert(topicOf(figure.step));
                    }
                }
            }
        }
        QCOMPARE(QString::fromStdString(join(wrong, "\n")), "");
        for (const char* topic :
             {"decision.", "decision.business_cases.1.", "single_platform.", "pipeline_plans.1.", "sharing.0.",
              "analysis.break_evens.0.", "analysis.sensitivity.0.", "analysis.cases.2.", "analysis.win_shares.0."})
            QVERIFY2(topics.contains(topic), topic);
    }

    void everyAmountInATableCanBeExplained()
    {
        std::set<std::string> bare;
        for (const Studied& study : m_studies) {
            for (const Table& table : tablesOf(study)) {
                for (const std::vector<Cell>& row : table.rows) {
                    for (size_t i = 0; i < row.size(); ++i) {
                        // A variant's change is the difference of the two totals beside it.
                        if (row[i].number && row[i].step.empty() && row[i].text.find('$') != std::string::npos &&
                            table.columns.at(i).title != "Change")
                            bare.insert(table.title + ": " + row.front().text);
                    }
                }
            }
        }
        QCOMPARE(QString::fromStdString(join({bare.begin(), bare.end()}, "\n")), "");
    }

    void aLinkLeadsToTheSameNumber()
    {
        std::vector<std::string> wrong;
        int links = 0;
        forEachStep(m_studies, [&](const Studied& study, const Explanation& explanation, const ExplainedStep& step) {
            for (const Ingredient& ingredient : step.ingredients) {
                const auto* link = std::get_if<Ingredient::Step>(&ingredient.target);
                if (!link || explanation.step(link->id))
                    continue;
                ++links;
                if (!agree(valueOf(study, FigureAddress().resolve(link->id)), ingredient.figure.value))
                    wrong.push_back(study.id + " " + step.id + " → " + link->id);
            }
        });
        QCOMPARE(QString::fromStdString(join(wrong, "\n")), "");
        QVERIFY(links > 100);
    }

    void eachStepFollowsFromItsPrintedInputs()
    {
        std::vector<std::string> wrong;
        for (const Studied& study : m_studies) {
            std::vector<FigureAddress> figures;
            for (const Topic& topic : topicsOf(study.comparison, 0, &study.analyses.front()))
                figures.push_back({.step = topic.text()});
            std::set<std::tuple<OptionKind, PricingModel, const Provider*, bool>> seen;
            for (const Option& option : study.comparison.workloads[0].options) {
                const Offer& offer = *option.offer;
                if (seen.emplace(option.kind, offer.plan, offer.provider, offer.upfrontShare > 0).second)
                    figures.push_back({.offer = offer.id});
            }
            for (const FigureAddress& figure : figures) {
                const Trace steps = derive(study.comparison, figure, &study.analyses.front()).steps;
                for (const TraceStep& step : steps) {
                    if (step.id.starts_with("cost.") && step.formula.starts_with("quantity × "))
                        wrong.push_back(figure.text() + step.id + " is not traced to its sources");
                }
                for (const auto& faults :
                     {testing::stepsThatDoNotFollow(steps), testing::misquotedInputs(steps, study.comparison.scenario)})
                    wrong.insert(wrong.end(), faults.begin(), faults.end());
            }
        }
        QCOMPARE(QString::fromStdString(join(wrong, "\n")), "");
    }

    void aFigureIsNamedAsInTheJsonResult()
    {
        int found = 0;
        for (const Studied& study : m_studies) {
            const Json result = comparisonJson(study.comparison, {}, 1);
            const auto check = [&](const std::vector<std::string>& topics, const Studied& view) {
                forEachStep({view}, [&](const Studied&, const Explanation&, const ExplainedStep& step) {
                    const std::vector<std::string> path = split(step.id, '.');
                    const Json::json_pointer field("/" + join(path, "/"));
                    const Json& holder = path[0] == "mixed_plan" ? result["workloads"][0] : result;
                    if (std::ranges::count(topics, path[0]) > 0 && holder.contains(field)) {
                        ++found;
                        QVERIFY2(agree(step.result.value, holder[field].get<double>()),
                                 (study.id + " " + step.id).c_str());
                    }
                });
            };
            check({"decision", "sharing", "change_nothing", "mixed_plan"}, study);
            check({"plan", "single_platform", "split", "pipeline_plans"},
                  {study.id, amongSingleOffers(study.comparison), {Analysis()}});
        }
        QVERIFY(found > 200);
    }

    void theFiguresOfTheFirstReleaseStillResolve()
    {
        std::set<std::string> known;
        for (const Studied& study : m_studies) {
            for (size_t i = 0; i < study.comparison.workloads.size(); ++i) {
                std::set<PricingModel> plans;
                for (const Option& option : study.comparison.workloads[i].options) {
                    if (option.kind != OptionKind::Offer || !plans.insert(option.offer->plan).second)
                        continue;
                    for (const TraceStep& step : derive(study.comparison, {{}, i, option.id()}).steps)
                        known.insert(step.id);
                }
            }
        }
        forEachStep(m_studies,
                    [&](const Studied&, const Explanation&, const ExplainedStep& step) { known.insert(step.id); });
        std::vector<std::string> missing = split(releasedFigures, ' ');
        std::erase_if(missing, [&](const std::string& id) { return known.contains(id); });
        QCOMPARE(QString::fromStdString(join(missing, " ")), "");
    }

    void aTotalRestsOnTheNumberOfInstances()
    {
        for (const Studied& study : m_studies) {
            const Explanation explanation(study.comparison, 0, *bestOfferAlone(study.comparison.workloads[0]));
            QVERIFY2(std::ranges::count(explanation.stepsBehind(totalStep), "instances", &ExplainedStep::id) == 1,
                     study.id.c_str());
        }
    }

    void aVariantsOwnInputIsNotEditedInTheScenario()
    {
        const Comparison& comparison = m_studies.front().comparison;
        const FigureAddress figure{.variant = comparison.scenario.variants.size() - 1,
                                   .step = "change_nothing.cost.total_usd"};
        const Explanation explanation(comparison, FigureAddress().resolve(figure.text()));
        const ExplainedStep& total = *explanation.step(figure.step);
        QCOMPARE(total.result.value, 30 * 50'000.0);
        QCOMPARE(explanation.step("change_nothing.cost.parts.compute")->ingredients.front().origin,
                 "Set by the variant");
    }

private:
    std::vector<Studied> m_studies;
};

RIDGEPOINT_TEST(ExplainExamplesTest)
#include "explain_examples_test.moc"
