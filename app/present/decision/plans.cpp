#include "present/decision/plans.h"

#include "core/numbers.h"
#include "core/text.h"
#include "explain/figure_address.h"
#include "plan/pipeline.h"
#include "present/decision/plan_words.h"
#include "present/text/demand.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

/// The start of the ids of a plan's figures.
std::string topicOfPlan(const Comparison& comparison, const PricedPlan& plan)
{
    const auto place = std::ranges::find_if(comparison.plans, [&](const PricedPlan& own) { return &own == &plan; });
    if (place == comparison.plans.end())
        return "decision.";
    if (isPipeline(plan.kind))
        return "pipeline_plans." + std::to_string(place - comparison.plans.begin()) + ".";
    if (plan.kind == PlanKind::SharedGpu)
        return "sharing." + std::to_string(&plan - comparison.planOfKind(PlanKind::SharedGpu)) + ".";
    return plan.kind == PlanKind::OnePlatform ? "single_platform."
           : plan.kind == PlanKind::Split     ? "split."
                                              : "change_nothing.";
}

struct BriefLine {
    size_t workload = 0; ///< The first of them.
    int count = 1;
    const Option* option = nullptr;
    Money total;
};

/// Each workload on a quote shows the whole of its price, so those on one quote share a line.
std::vector<BriefLine> briefLinesOf(const Comparison& comparison)
{
    std::vector<BriefLine> lines;
    for (size_t workload = 0; workload < comparison.workloads.size(); ++workload) {
        const Option* option = comparison.requested(workload);
        const auto same = std::ranges::find_if(lines, [&](const BriefLine& line) {
            return option && line.option && option->kind == OptionKind::Quote && line.option->id() == option->id();
        });
        const Money total = option ? option->cost.total : Money{};
        if (same == lines.end()) {
            lines.push_back({.workload = workload, .option = option, .total = total});
        } else {
            ++same->count;
            same->total = std::max(same->total, total);
        }
    }
    return lines;
}

} // namespace

Table planTable(const Comparison& comparison)
{
    const Scenario& scenario = comparison.scenario;
    const Currency currency(scenario);
    Table table{.title = "Plan",
                .columns = {{"Workload"}, {"Demand"}, {"Runs on"}, {"Total", true}, {"80% range", true}}};
    for (size_t i = 0; i < comparison.workloads.size(); ++i) {
        auto& row = table.rows.emplace_back();
        row = {textCell(workloadTitle(scenario, i)), textCell(capitalized(demandInWords(scenario, i)))};
        if (const Option* option = comparison.requested(i)) {
            row.insert(row.end(), {textCell(optionTitle(*option)),
                                   currency.cell(option->cost.total, figureOf(i, *option, "cost.total_usd")),
                                   rangeCell(currency, option->cost, figureOf(i, *option, ""))});
        } else {
            row.insert(row.end(), {textCell("Nothing fits", Tone::Bad), {}, {}});
        }
    }
    if (!comparison.decision || comparison.workloads.size() < 2)
        return table;
    const PricedPlan& plan = comparison.decision->request;
    if (plan.dataTransfer() > Money{})
        table.rows.push_back({textCell("Data transfer between providers"),
                              {},
                              {},
                              currency.cell(plan.dataTransfer(), "decision.data_transfer_usd"),
                              {}});
    if (const Money shared = countedOnce(comparison, plan); std::abs(shared / units::usd) >= 1)
        table.rows.push_back(
            {textCell("Shared costs, counted once"), {}, {}, currency.cell(shared, "decision.counted_once_usd"), {}});
    Cell total = currency.cell(plan.cost.total, "decision.cost.total_usd");
    total.tone = Tone::Strong;
    table.rows.push_back({textCell("Total", Tone::Strong), {}, {}, total, rangeCell(currency, plan.cost, "decision.")});
    return table;
}

Table workloadsInBrief(const Comparison& comparison, size_t mostRows)
{
    const Currency money(comparison.scenario);
    Table table{.columns = {{"Workload"}, {"Runs on"}, {"Cost", true}}};
    std::vector<BriefLine> lines = briefLinesOf(comparison);
    const size_t shown = lines.size() > mostRows ? mostRows - 1 : lines.size();
    if (shown < lines.size())
        std::ranges::stable_sort(lines, std::greater(),
                                 [](const BriefLine& line) { return std::pair(line.option == nullptr, line.total); });
    Money listed;
    BriefLine rest{.count = 0};
    for (const BriefLine& line : lines) {
        listed += line.total;
        if (table.rows.size() == shown) {
            rest.count += line.count;
            rest.total += line.total;
            continue;
        }
        const std::string others = line.count > 1 ? " and " + formatCount(line.count - 1, "other") : "";
        table.rows.push_back({textCell(workloadTitle(comparison.scenario, line.workload) + others),
                              line.option ? textCell(optionTitle(*line.option)) : textCell("Nothing fits", Tone::Bad),
                              line.option ? money.cell(line.total) : Cell{}});
    }
    const std::optional<Decision>& decision = comparison.decision;
    if (rest.count > 0)
        table.rows.push_back(
            {textCell(formatCount(rest.count, "more workload")), {}, decision ? money.cell(rest.total) : Cell{}});
    // Less would vanish in the rounding of the rows.
    if (const Money gap = decision ? decision->request.cost.total - listed : Money{};
        std::max(gap, -gap) > listed * 0.005)
        table.rows.push_back({textCell(gap > Money{} ? "Data transfer and shared costs" : "Shared costs, counted once"),
                              {},
                              money.cell(gap)});
    return table;
}

std::vector<const PricedPlan*> rankedPlans(const Comparison& comparison)
{
    std::vector<const PricedPlan*> plans;
    if (!comparison.decision)
        return plans;
    const PricedPlan& request = comparison.decision->request;
    for (const PricedPlan& plan : comparison.plans) {
        if (std::ranges::none_of(plans, [&](const PricedPlan* earlier) { return earlier->picks == plan.picks; }))
            plans.push_back(&plan);
    }
    if (std::ranges::none_of(plans, [&](const PricedPlan* plan) { return plan->picks == request.picks; }))
        plans.push_back(&request);
    std::ranges::stable_sort(plans, {}, [&](const PricedPlan* plan) {
        return std::pair(plan->picks != request.picks, plan->cost.presentValue);
    });
    return plans;
}

Table plansTable(const Comparison& comparison)
{
    const Currency currency(comparison.scenario);
    const bool pipeline = comparison.scenario.pipeline;
    Table table{.title = pipeline ? "CPUs, accelerators or both" : "Plans compared",
                .columns = {{"Plan"},
                            {"Hardware"},
                            {pipeline ? "Bottleneck" : "Porting", !pipeline},
                            {pipeline ? "End to end" : "Data transfer", true},
                            {"Total", true},
                            {"Present value", true}}};
    const std::vector<const PricedPlan*> plans = rankedPlans(comparison);
    if (plans.size() < 2)
        return table;
    for (const PricedPlan* plan : plans) {
        constexpr size_t mostListed = 6;
        const std::string topic = topicOfPlan(comparison, *plan);
        auto& row = table.rows.emplace_back();
        row = {textCell(planTitle(comparison, *plan), plan == plans.front() ? Tone::Strong : Tone::Plain),
               textCell(plan->resources.size() > mostListed ? platformsInWords(comparison, *plan)
                                                            : hardwareInWords(*plan)),
               currency.cell(plan->cost.parts[CostPart::Migration], topic + "cost.parts.migration"),
               currency.cell(plan->dataTransfer(), topic + "data_transfer_usd"),
               currency.cell(plan->cost.total, topic + "cost.total_usd"),
               currency.cell(plan->cost.presentValue, topic + "cost.present_value_usd")};
        if (pipeline) {
            const Stages stages = stagesOf(comparison, *plan);
            row[2] = textCell(workloadTitle(comparison.scenario, stages.bottleneck));
            row[3] = numberCell(formatDuration(stages.latency), stages.latency / units::millisecond,
                                isPipeline(plan->kind) ? topic + "latency_ms" : "");
        }
    }
    return table;
}

Table pipelineStagesTable(const Comparison& comparison)
{
    if (!comparison.decision)
        return {};
    const PricedPlan& plan = *rankedPlans(comparison).front();
    const Stages stages = stagesOf(comparison, plan);
    const Currency currency(comparison.scenario);
    Table table{.title = "Stages",
                .columns = {{"Stage"},
                            {"Runs on"},
                            {"Peak load", true},
                            {"Latency", true},
                            {"Transfer", true},
                            {"Total", true},
                            {"Note"}}};
    const auto figure = [&](const char* list, size_t stage) {
        return isPipeline(plan.kind) ? topicOfPlan(comparison, plan) + list + std::to_string(stage) : "";
    };
    const auto timeCell = [](const std::vector<Duration>& times, size_t i, const std::string& step) {
        return i < times.size() && times[i] > Duration{}
                   ? numberCell(formatDuration(times[i]), times[i] / units::millisecond, step)
                   : textCell("–", Tone::Muted);
    };
    for (size_t i = 0; i < plan.picks.size(); ++i) {
        const Option& option = comparison.picked(plan, i);
        std::vector<std::string> notes;
        if (i == stages.bottleneck)
            notes.emplace_back("bottleneck");
        if (comparison.scenario.workloads[i].job.kind == Kind::Preprocessing && !isCpu(option))
            notes.emplace_back("uses only the host cores");
        if (option.hostLoad && *option.hostLoad > 1)
            notes.emplace_back("limited by host CPUs");
        const double load = stages.loads[i];
        table.rows.push_back({textCell(workloadTitle(comparison.scenario, i)), textCell(optionTitle(option)),
                              numberCell(formatPercent(load), load, figure("stage_loads.", i)),
                              timeCell(stages.latencies, i, figure("stage_latencies_ms.", i)),
                              timeCell(stages.transfers, i, figure("transfers_ms.", i)),
                              currency.cell(option.cost.total, figureOf(i, option, "cost.total_usd")),
                              textCell(capitalized(join(notes, "; ")), Tone::Caution)});
    }
    table.note = "Peak load is a share of the stage's capacity. One item takes " + formatDuration(stages.latency) +
                 " end to end.";
    if (plan.dataTransfer() > Money{})
        table.note += " Moving data between providers adds " + currency(plan.dataTransfer()) + ".";
    return table;
}

} // namespace ridgepoint
