#include "present/json/result.h"

#include "core/numbers.h"
#include "core/text.h"
#include "plan/compare.h"
#include "plan/pipeline.h"
#include "plan/without_hardware.h"
#include "present/findings/findings.h"
#include "present/json/analysis.h"
#include "present/json/decision.h"
#include "present/json/option.h"
#include "present/json/sharing.h"
#include "present/text/phrases.h"
#include "scenario/titles.h"

#include <algorithm>
#include <array>
#include <ostream>

namespace ridgepoint {

namespace {

Json exclusionsJson(const std::vector<Exclusion>& exclusions)
{
    constexpr std::array causes{"no-offer", "limit", "software", "hardware", "supply", "deadline", "budget"};
    Json list = Json::array();
    for (const Exclusion& exclusion : exclusions) {
        list.push_back({{"accelerator", exclusion.accelerator->id},
                        {"reason", exclusion.reason},
                        {"cause", causes.at(static_cast<size_t>(exclusion.cause))},
                        {"input", textOrNull(exclusion.key)}});
    }
    return list;
}

Json recommendationJson(const Recommendation& recommendation)
{
    constexpr std::array verdicts{"clear", "too-close-to-call", "nothing-fits"};
    return {{"verdict", verdicts.at(static_cast<size_t>(recommendation.verdict))},
            {"headline", recommendation.headline},
            {"lapsed_choice", recommendation.lapsedChoice},
            {"reason", recommendation.reason},
            {"premium", recommendation.premium},
            {"why", recommendation.why},
            {"if_wrong", recommendation.ifWrong},
            {"runner_up", recommendation.runnerUp},
            {"cheaper_course", recommendation.cheaper},
            {"firm_alternative", recommendation.firmAlternative},
            {"lock_in", recommendation.lockIn},
            {"risks", recommendation.risks},
            {"assumed", recommendation.assumed},
            {"covers", recommendation.covers}};
}

Json baselineJson(OptionKind kind, const Cost& cost)
{
    return {{"type", idOf(kind)}, {"cost", costJson(cost)}};
}

Json mixedPlanJson(const Option* mix)
{
    if (!mix)
        return {};
    const Resource &base = mix->plan->resources[0], &overflow = mix->plan->resources[1];
    return {{"base_offer", base.terms.offer->id},
            {"base_instances", base.instances()},
            {"overflow_offer", overflow.terms.offer->id},
            {"peak_overflow_instances", overflow.instances()},
            {"cost", costJson(mix->cost)}};
}

Json picksJson(const PricedPlan* plan)
{
    if (!plan)
        return {};
    return {{"options", plan->picks},
            {"data_transfer_usd", plan->dataTransfer() / units::usd},
            {"cost", costJson(plan->cost)}};
}

Json pipelinePlanJson(const Comparison& comparison, const PricedPlan& plan)
{
    const Stages stages = stagesOf(comparison, plan);
    Json json{{"hardware", plan.kind == PlanKind::AllCpu           ? "all-cpu"
                           : plan.kind == PlanKind::AllAccelerator ? "all-accelerator"
                                                                   : "mixed"},
              {"bottleneck", stages.bottleneck},
              {"latency_ms", stages.latency / units::millisecond},
              {"stage_loads", stages.loads},
              {"stage_latencies_ms", quantitiesJson(stages.latencies, units::millisecond)},
              {"transfers_ms", quantitiesJson(stages.transfers, units::millisecond)}};
    json.update(picksJson(&plan));
    return json;
}

/// A result in parts, each with its long list last and empty. `options`, and the indices into it, hold single offers.
class ResultParts {
public:
    ResultParts(const Comparison& comparison, const std::vector<Analysis>& analyses, size_t mostOptions)
        : m_all(comparison), m_singles(amongSingleOffers(comparison)), m_analyses(analyses), m_mostOptions(mostOptions)
    {
    }

    Json head() const
    {
        const PricedPlan* unchanged = m_all.planOfKind(PlanKind::ChangeNothing);
        const Option* alone =
            m_all.workloads.size() == 1 ? m_all.workloads[0].find(idOf(OptionKind::ChangeNothing)) : nullptr;
        const Cost* today = unchanged ? &unchanged->cost : alone ? &alone->cost : nullptr;
        Json json{{"format", resultFormat},
                  {"name", m_all.scenario.name},
                  {"date", formatDate(dateOf(m_all))},
                  {"aim", idOf(m_all.scenario.aim)},
                  {"recommendation",
                   recommendationJson(m_all.workloads.size() == 1 ? wordsFor(0) : recommendationFor(m_all))},
                  {"decision", decisionJson(m_all)},
                  {"plan", picksJson(m_singles.decision ? &m_singles.decision->request : nullptr)},
                  {"change_nothing", today ? baselineJson(OptionKind::ChangeNothing, *today) : Json()},
                  {"single_platform", picksJson(m_singles.planOfKind(PlanKind::OnePlatform))},
                  {"split", picksJson(m_singles.planOfKind(PlanKind::Split))},
                  {"pipeline_plans", Json::array()},
                  {"sharing", sharingJson(m_all)},
                  {"workloads", Json::array()}};
        if (m_singles.decision)
            addApprovalJson(json["plan"], m_singles);
        for (const PricedPlan& plan : m_singles.plans) {
            if (isPipeline(plan.kind))
                json["pipeline_plans"].push_back(pipelinePlanJson(m_singles, plan));
        }
        return json;
    }

    Json workload(size_t index) const
    {
        const WorkloadComparison& result = m_singles.workloads[index];
        const Job& job = m_all.scenario.workloads[index].job;
        Json baselines = Json::array(), others = Json::array();
        for (const Option& option : m_all.workloads[index].options) {
            if (option.kind != OptionKind::Offer)
                others.push_back(optionJson(m_all, index, option));
            if (option.id() == ownApiId || (option.kind == OptionKind::ChangeNothing && m_all.workloads.size() == 1))
                baselines.push_back(baselineJson(option.kind, option.cost));
        }
        return {{"name", workloadTitle(m_all.scenario, index)},
                {"kind", idOf(job.kind)},
                {"work_unit", workUnit(job)},
                {"recommendation", recommendationJson(wordsFor(index))},
                {"recommended", jsonOrNull(result.recommended)},
                {"runner_up", jsonOrNull(result.runnerUp)},
                {"mixed_plan", mixedPlanJson(result.find(idOf(OptionKind::Mix)))},
                {"baselines", std::move(baselines)},
                {"other_options", std::move(others)},
                {"analysis", m_analyses.empty() ? Json() : analysisJson(m_singles, index, m_analyses[index])},
                {"quote_target", quoteTargetJson(m_all, index)},
                {"not_for_sale", exclusionsJson(result.notForSale)},
                {"beyond_supply", exclusionsJson(result.beyondSupply)},
                {"excluded", exclusionsJson(result.excluded)},
                {"options", Json::array()}};
    }

    size_t optionCount(size_t workload) const
    {
        const auto count = std::ranges::count(m_singles.workloads[workload].options, OptionKind::Offer, &Option::kind);
        return std::min(static_cast<size_t>(count), m_mostOptions);
    }
    Json option(size_t workload, size_t index) const
    {
        return optionJson(m_singles, workload, m_singles.workloads[workload].options[index]);
    }
    bool isRecommended(size_t workload, size_t index) const
    {
        return m_singles.workloads[workload].recommended == index;
    }

private:
    Recommendation wordsFor(size_t workload) const
    {
        const Option *asked = m_all.requested(workload), *analyzed = m_singles.requested(workload);
        const bool same = asked && analyzed ? asked->id() == analyzed->id() : asked == analyzed;
        return same && !m_analyses.empty() ? recommendationFor(m_all, workload, m_analyses[workload])
                                           : recommendationFor(m_all, workload);
    }

    const Comparison& m_all;
    Comparison m_singles;
    const std::vector<Analysis>& m_analyses;
    size_t m_mostOptions;
};

std::string indentedJson(const Json& json, size_t indent)
{
    std::string text;
    for (const char letter : jsonText(json))
        text.append(1, letter).append(letter == '\n' ? indent : 0, ' ');
    text.resize(text.rfind('\n'));
    return text;
}

/// Writes an object whose last member is an empty list, and fills that list as it goes.
void writeWithList(std::ostream& out, const Json& object, size_t indent, size_t count,
                   const std::function<void(size_t item, size_t indent)>& writeItem)
{
    const std::string text = indentedJson(object, indent);
    const size_t end = text.rfind(']');
    out << std::string_view(text).substr(0, end);
    for (size_t i = 0; i < count; ++i) {
        out << (i == 0 ? "\n" : ",\n") << std::string(indent + 4, ' ');
        writeItem(i, indent + 4);
    }
    out << (count > 0 ? "\n" + std::string(indent + 2, ' ') : "") << std::string_view(text).substr(end);
}

std::vector<std::string> optionCsvColumns()
{
    std::vector<std::string> columns = split(
        "accelerator platform provider instance region country plan devices instances instance_usd_per_hour "
        "duration_hours memory.needed_bytes memory.usable_bytes ttft_ms tpot_ms cost.total_usd cost.low_usd "
        "cost.high_usd cost.present_value_usd cost.liability_usd unit_cost_usd unit_cost_per latency_ms start_days "
        "finish_days utilization energy_kwh carbon_kg software.status listing price_date offer",
        ' ');
    for (const EnumName& part : enumNames<CostPart>)
        columns.push_back("cost.parts." + std::string(part.id));
    return columns;
}

std::string optionCsvCell(const Json& option, const std::string& column)
{
    const Json* value = &option;
    for (const std::string& key : split(column, '.')) {
        const auto found = value->find(key);
        if (found == value->end())
            return column.starts_with("cost.parts.") ? "0" : "";
        value = &*found;
    }
    if (value->is_string())
        return spreadsheetSafe(value->get_ref<const std::string&>());
    return value->is_number() ? exactNumber(value->get<double>()) : "";
}

} // namespace

Json comparisonJson(const Comparison& comparison, const std::vector<Analysis>& analyses, size_t mostOptions)
{
    const ResultParts parts(comparison, analyses, mostOptions);
    Json json = parts.head();
    for (size_t workload = 0; workload < comparison.workloads.size(); ++workload) {
        Json& options = json["workloads"].emplace_back(parts.workload(workload))["options"];
        for (size_t i = 0, count = parts.optionCount(workload); i < count; ++i)
            options.push_back(parts.option(workload, i));
    }
    return json;
}

void writeComparisonJson(std::ostream& out, const Comparison& comparison, const std::vector<Analysis>& analyses,
                         size_t mostOptions)
{
    const ResultParts parts(comparison, analyses, mostOptions);
    writeWithList(out, parts.head(), 0, comparison.workloads.size(), [&](size_t workload, size_t indent) {
        writeWithList(
            out, parts.workload(workload), indent, parts.optionCount(workload),
            [&](size_t option, size_t deeper) { out << indentedJson(parts.option(workload, option), deeper); });
    });
    out << '\n';
}

void writeComparisonCsv(std::ostream& out, const Comparison& comparison, size_t mostOptions)
{
    const std::vector<Analysis> none;
    const ResultParts parts(comparison, none, mostOptions);
    const std::vector<std::string> columns = optionCsvColumns();
    std::vector<std::string> cells{"workload", "workload_name", "rank", "recommended"};
    cells.insert(cells.end(), columns.begin(), columns.end());
    cells.emplace_back("cautions");
    out << csvLine(cells);
    for (size_t workload = 0; workload < comparison.workloads.size(); ++workload) {
        const std::string name = spreadsheetSafe(workloadTitle(comparison.scenario, workload));
        for (size_t i = 0, count = parts.optionCount(workload); i < count; ++i) {
            const Json option = parts.option(workload, i);
            cells = {std::to_string(workload), name, std::to_string(i + 1),
                     parts.isRecommended(workload, i) ? "true" : "false"};
            for (const std::string& column : columns)
                cells.push_back(optionCsvCell(option, column));
            std::vector<std::string> cautions;
            for (const Json& caution : option["cautions"])
                cautions.push_back(caution["id"]);
            cells.push_back(join(cautions, " "));
            out << csvLine(cells);
        }
    }
}

} // namespace ridgepoint
