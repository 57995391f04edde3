#include "analysis/analysis.h"
#include "cli/scenario_options.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "plan/compare.h"
#include "plan/decision.h"
#include "present/decision/recommendation.h"
#include "present/explanation/explanation.h"
#include "present/explanation/text.h"
#include "present/json/result.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "scenario/fields/text.h"

#include <algorithm>
#include <ostream>

namespace ridgepoint {

namespace {

const Option& namedOptionOf(const WorkloadComparison& result, const std::string& asked)
{
    std::vector<std::string> known;
    for (size_t i = 0; i < result.options.size(); ++i) {
        const Offer& offer = *result.options[i].offer;
        if (asked == offer.id || asked == offer.accelerator->id || asked == std::to_string(i + 1))
            return result.options[i];
        if (std::ranges::count(known, offer.accelerator->id) == 0)
            known.push_back(offer.accelerator->id);
    }
    for (const Exclusion& exclusion : result.excluded) {
        if (asked == exclusion.accelerator->id)
            throw InputError("", "--option", exclusion.accelerator->shortName + " is ruled out: " + exclusion.reason);
    }
    throw InputError("", "--option",
                     inQuotes(asked) + " is not among the " + formatCount(1.0 * result.options.size(), "option") +
                         "; use a rank from 1, an accelerator ID or an offer ID" + didYouMean(asked, known));
}

/// "total" and "cost.total" will do for "cost.total_usd".
const ExplainedStep& namedFigureOf(const Explanation& explanation, const std::string& asked)
{
    if (const ExplainedStep* step = explanation.step(asked))
        return *step;
    const std::string topic = topicOf(asked), wanted = "." + asked.substr(std::min(topic.size(), asked.size()));
    std::vector<std::string> known;
    for (const ExplainedStep& step : explanation.steps()) {
        const std::string id = "." + step.id;
        if (id.ends_with(wanted) || id.substr(0, id.rfind('_')).ends_with(wanted))
            return step;
        known.push_back(step.id);
    }
    throw InputError("", "FIGURE",
                     (topic.empty() ? "this option has no figure " : "there is no figure ") + inQuotes(asked) +
                         "; --list shows the available figures" + didYouMean(asked, known));
}

void printFigures(CommandContext& context, Json json, const std::vector<Explanation>& explanations)
{
    std::string text;
    for (const Explanation& explanation : explanations) {
        std::vector<const ExplainedStep*> steps;
        Table table{.columns = {{"Figure"}, {"Name"}, {"Value"}}};
        for (const ExplainedStep& step : explanation.steps()) {
            steps.push_back(&step);
            table.rows.push_back({textCell(step.id), textCell(step.name), textCell(step.text)});
        }
        for (Json& step : explanationJson(steps))
            json["steps"].push_back(std::move(step));
        text += (text.empty() ? "" : "\n") + paragraphAsText(explanation.title()) + '\n' + tableAsText(table);
    }
    context.out() << (context.format() == "json" ? jsonText(json) : text);
}

FigureAddress figureToExplain(const CommandContext& context, const Comparison& all, const Comparison& singles)
{
    const auto& operands = context.operands();
    FigureAddress figure = FigureAddress{.workload = workloadOfCommand(context, all.scenario)}.resolve(
        operands.size() > 1 ? operands[1] : std::string(totalStep));
    if (figure.variant)
        throw InputError("", "FIGURE", "name a variant with --variant");
    const size_t workload = figure.workload.value_or(0);
    if (workload >= all.workloads.size())
        throw InputError("", "FIGURE", "there is no workload " + std::to_string(workload));
    const Option* single = isChosenByUser(all, workload) ? nullptr : singles.requested(workload);
    if (const auto asked = figure.offer.empty() ? context.option("--option") : figure.offer)
        figure.offer = namedOptionOf(singles.workloads[workload], *asked).id();
    else if (const Option* option = single ? single : all.requested(workload))
        figure.offer = option->id();
    return figure;
}

/// As the fields of the same names in compare's JSON are.
bool isAmongSingleOffers(const Topic& topic)
{
    constexpr std::array kinds{Topic::Kind::Plan, Topic::Kind::PlanCase, Topic::Kind::OnePlatform, Topic::Kind::Split,
                               Topic::Kind::Pipeline};
    return std::ranges::count(kinds, topic.kind) > 0 || needsAnalysis(topic.text());
}

void runExplainCommand(CommandContext& context)
{
    EstimateCache cache;
    const Scenario scenario = scenarioOfCommand(context);
    const Comparison all = compare(context.catalog(), scenario, &cache), singles = amongSingleOffers(all);
    warnOfLapsedChoices(context, all);
    const FigureAddress figure = figureToExplain(context, all, singles);
    const size_t workload = figure.workload.value_or(0);
    const bool ofOption = topicOf(figure.step).empty(), asJson = context.format() == "json";
    Json json{{"format", resultFormat},
              {"workload", workload},
              {"offer", ofOption && !figure.offer.empty() ? Json(figure.offer) : Json()},
              {"steps", Json::array()}};
    if (ofOption && figure.offer.empty()) {
        context.out() << (asJson ? jsonText(json) : recommendationAsText(recommendationFor(all, workload)));
        return;
    }

    const bool lists = context.flag("--list");
    const Analysis analysis = lists || needsAnalysis(figure.step) ? analyze({singles, workload, &cache}) : Analysis();
    if (lists) {
        std::vector<Explanation> listed{{all, {.workload = workload, .offer = figure.offer}}};
        for (const Comparison* comparison : {&all, &singles}) {
            for (const Topic& topic : topicsOf(*comparison, workload, &analysis)) {
                if (isAmongSingleOffers(topic) == (comparison == &singles))
                    listed.emplace_back(*comparison, figure.resolve(topic.text()), &analysis);
            }
        }
        return printFigures(context, std::move(json), listed);
    }
    const Explanation explanation(isAmongSingleOffers(Topic::of(figure.step)) ? singles : all, figure, &analysis);
    const std::vector<const ExplainedStep*> steps = explanation.stepsBehind(namedFigureOf(explanation, figure.step).id);
    json["steps"] = explanationJson(steps);
    const std::string heading =
        ofOption ? workloadTitle(scenario, workload) + ": " + explanation.title() : explanation.title();
    context.out() << (asJson ? jsonText(json) : paragraphAsText(heading) + '\n' + explanationAsText(steps));
}

} // namespace

Command explainCommand()
{
    return {.name = "explain",
            .operands = "SCENARIO [FIGURE]",
            .summary = "Show the steps behind a number, down to its sources",
            .description = "FIGURE is a field of an option in compare's JSON, such as duration_hours or "
                           "memory.needed_bytes, or any step that --list shows, such as decision.cost.total_usd or "
                           "decision.business_cases.0.net_present_value_usd. The default is cost.total_usd. The last "
                           "step printed is that figure.",
            .mostOperands = 2,
            .formats = {"table", "json"},
            .options = withScenarioOptions(
                {{"--workload", "WHICH", "Workload name or zero-based index (default: the first)", ""},
                 {"--option", "WHICH",
                  "A rank from 1, an accelerator ID or an option ID (default: your choice or the best offer)", ""},
                 {"--list", "", "List the figures of the option, the plan and the findings", ""}}),
            .run = runExplainCommand};
}

} // namespace ridgepoint
