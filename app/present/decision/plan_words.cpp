#include "present/decision/plan_words.h"

#include "core/numbers.h"
#include "core/text.h"
#include "plan/business_case.h"
#include "plan/pipeline.h"
#include "present/decision/risks.h"
#include "present/ranking/reasons.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <set>

namespace ridgepoint {

namespace {

std::string otherPlanInWords(const Comparison& comparison, const PricedPlan& plan)
{
    const PricedPlan& request = comparison.decision.value().request;
    const bool same = plan.picks == request.picks;
    const std::string cost = " would cost " + costAgainst(Currency(comparison.scenario), plan.cost, request.cost) + ".";
    const std::string platforms = platformsInWords(comparison, plan);
    const PricedPlan* single = comparison.planOfKind(PlanKind::OnePlatform);
    if (plan.kind == PlanKind::ChangeNothing)
        return same ? "" : "Doing nothing" + cost;
    if (plan.kind == PlanKind::OnePlatform)
        return same ? "Everything runs on " + platforms + "."
                    : (platforms == platformsInWords(comparison, request) ? "The best individual offers on "
                                                                          : "Keeping everything on ") +
                          platforms + cost;
    if (plan.kind == PlanKind::Split && !same && (!single || single->picks != plan.picks))
        return "Splitting it across " + platforms + cost;
    return {};
}

std::string pipelineInWords(const Comparison& comparison, const PricedPlan& plan)
{
    const Stages stages = stagesOf(comparison, plan);
    return "The bottleneck is “" + workloadTitle(comparison.scenario, stages.bottleneck) + "”" +
           (stages.latency > Duration{} ? ", and one item takes " + formatDuration(stages.latency) + " end to end."
                                        : ".");
}

} // namespace

std::string planTitle(const Comparison& comparison, const PricedPlan& plan)
{
    constexpr std::array names{"Your choice",     "One platform: ", "Best split: ", "All CPU",
                               "All accelerator", "Mixed",          "Shared GPU",   "Do nothing"};
    const bool byPlatform = plan.kind == PlanKind::OnePlatform || plan.kind == PlanKind::Split;
    return names.at(static_cast<size_t>(plan.kind)) + (byPlatform ? platformsInWords(comparison, plan) : "");
}

std::string picksInWords(const Comparison& comparison, const PricedPlan& plan, const PricedPlan& other)
{
    std::vector<std::string> titles;
    for (size_t i = 0; i < plan.picks.size(); ++i) {
        const std::string title = optionTitle(comparison.picked(plan, i));
        if (plan.picks[i] != other.picks[i] && std::ranges::count(titles, title) == 0)
            titles.push_back(title);
    }
    return titles.size() > workloadsNamed ? hardwareInWords(plan) : join(titles, "; ");
}

std::vector<std::string> reasonsForAll(const Comparison& comparison)
{
    const Scenario& scenario = comparison.scenario;
    const Currency currency(scenario);
    const PricedPlan& request = comparison.decision.value().request;
    const size_t count = comparison.workloads.size();
    std::vector<std::string> each;
    size_t widest = 0;
    for (size_t i = 0; i < count; ++i) {
        const Option& option = *comparison.requested(i);
        widest = option.devices > comparison.requested(widest)->devices ? i : widest;
        if (count <= workloadsNamed || i == largestWorkload(comparison)) {
            each.push_back(workloadTitle(scenario, i) + (count > workloadsNamed ? " costs the most" : "") + ": " +
                           optionTitle(option) + ", for " + currency(option.cost.total) + ".");
        }
    }
    std::vector<std::string> reasons{
        request.resources.size() == 1
            ? "Everything runs on one resource: " + optionTitle(*comparison.requested(widest)) + "."
            : join(each, " ")};
    if (const Money apart = totalApart(comparison, request); currency(apart) != currency(request.cost.total)) {
        reasons.push_back(
            "Together they cost " + differenceInWords(currency, request.cost.total, apart) +
            " than separately, because shared hardware, porting and credits count once and data transfer is added.");
    }
    if (scenario.pipeline)
        reasons.push_back(pipelineInWords(comparison, request));
    for (const PricedPlan& plan : comparison.plans)
        reasons.push_back(otherPlanInWords(comparison, plan));
    std::erase(reasons, "");
    return reasons;
}

std::string lockInOfAll(const Comparison& comparison)
{
    const PricedPlan& request = comparison.decision.value().request;
    std::string text =
        request.cost.liability > Money{}
            ? "Signing commits " + Currency(comparison.scenario)(request.cost.liability) + ", used or not."
            : "There is no commitment: billing stops when usage stops.";
    std::set<std::string> captive;
    for (const Resource& resource : request.resources) {
        const Platform* platform = comparison.catalog->platform(resource.terms.offer->accelerator->platform);
        if (platform && !platform->portable)
            captive.insert(platform->name);
    }
    if (!captive.empty())
        text +=
            " " + listInWords({captive.begin(), captive.end()}) + " chips are available from only one cloud provider.";
    return text;
}

std::vector<std::string> risksOfAll(const Comparison& comparison)
{
    const size_t largest = largestWorkload(comparison);
    const size_t count = comparison.workloads.size();
    std::vector<std::vector<std::string>> byWorkload(count);
    for (size_t i = 0; i < count; ++i)
        byWorkload[i] = risksOf(comparison, i, *comparison.requested(i));
    std::vector<std::string> risks = byWorkload[largest];
    for (size_t i = 0; i < count; ++i) {
        const bool grave = comparison.requested(i)->hostLoad > 1 || comparison.requested(i)->concern > 0;
        // One sentence on the doubt about speed will do, whatever its figures.
        const auto saidAlready = [&](const std::string& risk) {
            return risk == byWorkload[i].front() ||
                   (risk.starts_with(speedRiskLead) && byWorkload[i].front().starts_with(speedRiskLead));
        };
        if (!byWorkload[i].empty() && (count <= workloadsNamed || grave) && std::ranges::none_of(risks, saidAlready))
            risks.insert(risks.begin() + (risks.empty() ? 0 : 1), byWorkload[i].front());
    }
    for (std::string& risk : risks) {
        std::vector<std::string> titles;
        for (size_t i = 0; i < count; ++i) {
            if (std::ranges::count(byWorkload[i], risk) > 0)
                titles.push_back(workloadTitle(comparison.scenario, i));
        }
        if (titles.size() < count)
            risk.insert(0, (titles.size() > 2 ? std::to_string(titles.size()) + " workloads" : listInWords(titles)) +
                               ": ");
    }
    return risks;
}

} // namespace ridgepoint
