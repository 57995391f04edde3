#include "present/decision/recommendation.h"

#include "analysis/applied_defaults.h"
#include "analysis/confidence.h"
#include "core/numbers.h"
#include "core/text.h"
#include "plan/blocks.h"
#include "plan/business_case.h"
#include "plan/decision.h"
#include "plan/pooling.h"
#include "plan/without_hardware.h"
#include "present/decision/cautions.h"
#include "present/decision/plan_words.h"
#include "present/decision/risks.h"
#include "present/ranking/exclusions.h"
#include "present/ranking/reasons.h"
#include "present/text/demand.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/prices.h"
#include "present/text/software.h"
#include "ranking/leaders.h"
#include "ranking/route.h"
#include "scenario/fields/field.h"
#include "scenario/timeline.h"
#include "scenario/warnings.h"

#include <algorithm>
#include <set>

namespace ridgepoint {

namespace {

constexpr Duration lateStart = 14 * units::day;

std::string catchInWords(const Comparison& comparison, size_t workload, const Option& option)
{
    return option.cautions.any() ? " " + cautionInWords(comparison, workload, option, option.cautions.gravest()) : "";
}

Recommendation headed(const Comparison& comparison, const Cost& cost, bool close, bool chosenByUser)
{
    using Verdict = Recommendation::Verdict;
    const Currency currency(comparison.scenario);
    const bool guessed = std::ranges::any_of(comparison.scenario.workloads,
                                             [](const Workload& work) { return !work.job.model.warnings.empty(); });
    return {.verdict = close && !chosenByUser ? Verdict::TooCloseToCall : Verdict::Clear,
            .chosenByUser = chosenByUser,
            .label = chosenByUser ? "Requested"
                     : guessed    ? "Provisional"
                                  : "Recommended",
            .amount = currency(cost.total),
            .range = currency(cost.low) == currency(cost.high) ? "" : currency.range(cost.low, cost.high)};
}

std::string creditInWords(const Currency& currency, const Cost& cost)
{
    return cost.creditsUsed() > Money{} ? " in cash and " + currency(cost.creditsUsed()) + " of credits" : "";
}

std::string horizonInWords(const Scenario& scenario)
{
    return " over " + formatCount(scenario.finance.horizonMonths, "month");
}

std::string againstPick(const Currency& currency, const Cost& cost, const std::string& pick, const Cost& ofPick)
{
    const std::string gap = differenceInWords(currency, cost.presentValue, ofPick.presentValue);
    return "In present value it costs " + gap + (gap == "the same" ? " as" : " than") + " Ridgepoint's pick: " + pick +
           ", at " + currency(ofPick.total) + ".";
}

Recommendation nothingFits(const Comparison& comparison, size_t workload)
{
    Recommendation recommendation{.label = "Nothing fits"};
    recommendation.what = "No offer can run this workload";
    recommendation.headline = "No offer can run this workload: " + demandInWords(comparison.scenario, workload);
    std::vector<std::string> levers;
    for (const ExclusionGroup& group : exclusionGroups(comparison.workloads[workload])) {
        const Exclusion& nearest = *group.members.front();
        if (recommendation.why.size() < 2) {
            const auto others = static_cast<double>(group.members.size() - 1);
            recommendation.why.push_back(
                nearest.accelerator->shortName + ": " + asSentence(nearest.reason) +
                (others > 0 ? " The same reason rules out " + formatCount(others, "other") + "." : ""));
        }
        const Field* field = findField(nearest.key, false);
        field = field ? field : findField(nearest.key, true);
        if (field && levers.size() < 3 && std::count(levers.begin(), levers.end(), "“" + field->label + "”") == 0)
            levers.push_back("“" + field->label + "”");
    }
    if (!levers.empty()) {
        recommendation.toRelax = "Try relaxing " + listInWords(levers, "or") + ".";
        recommendation.why.push_back(recommendation.toRelax);
    }
    if (const Option* api = leadingApi(comparison.workloads[workload])) {
        recommendation.cheaper = optionTitle(*api) + " would cost " + Currency(comparison.scenario)(api->cost.total) +
                                 "." + catchInWords(comparison, workload, *api);
    }
    recommendation.lapsedChoice = lapsedChoiceInWords(comparison, workload);
    appendPart(recommendation.lapsedChoice, scenarioWarnings(comparison.scenario, *comparison.catalog));
    return recommendation;
}

std::string firmAlternativeTo(const Comparison& comparison, size_t workload, const Option& leader)
{
    const WorkloadComparison& result = comparison.workloads[workload];
    const auto isFirm = [&](const Option& option) { return priceInWords(comparison, option).firm; };
    const Option* firm = isFirm(leader) ? nullptr : result.first([&](const Option& option) {
        return option.concern <= leader.concern && option.isSingle() && isFirm(option);
    });
    if (!firm)
        return {};
    if (firm == result.at(result.runnerUp))
        return "The runner-up is the cheapest non-spot option at list price.";
    return "The cheapest non-spot option at list price is " + optionTitle(*firm) + ": " +
           costAgainst(Currency(comparison.scenario), firm->cost, leader.cost) + ".";
}

/// The cheapest row, the mix, the leading API, a reservation and today's bill, each as a saving or as a reason.
void weighAlternatives(Recommendation& recommendation, const Comparison& comparison, size_t workload)
{
    const WorkloadComparison& result = comparison.workloads[workload];
    const Option& leader = *comparison.requested(workload);
    const bool alone = comparison.workloads.size() == 1;
    const Option* cheapest = cheaperThanRequested(result);
    const Option* unchanged = alone ? result.find(idOf(OptionKind::ChangeNothing)) : nullptr;
    const Option* reserved = leader.concern == 0 ? nullptr : result.first([](const Option& option) {
        return option.kind == OptionKind::ToQuote && option.cautions.concern() == barredConcern;
    });
    // By address, which is by present value.
    std::set<const Option*> others{result.find(idOf(OptionKind::Mix)), leadingApi(result), unchanged, reserved};
    std::erase_if(others, [&](const Option* other) {
        return !other || (other->kind == leader.kind && !recommendation.chosenByUser);
    });
    if (cheapest && (cheapest->cautions.any() || alone))
        others.insert(cheapest);
    const Option* owned = result.first([](const Option& option) { return option.kind == OptionKind::Owned; });
    if (owned && leader.cost.creditsUsed() > owned->cost.creditsUsed() + owned->cost.total - leader.cost.total &&
        owned->cost.total > leader.cost.total) {
        const Currency currency(comparison.scenario);
        recommendation.why.insert(recommendation.why.begin(),
                                  "This spends credits while your own hardware sits idle: running there would cost " +
                                      currency(owned->cost.total) + " and keep " +
                                      currency(leader.cost.creditsUsed() - owned->cost.creditsUsed()) + " of credits.");
    }
    others.erase(&leader);
    others.erase(result.at(result.recommended));
    for (const Option* other : others) {
        const std::string title = optionTitle(*other);
        const std::string cost =
            (other == unchanged ? "Doing nothing would cost "
             : other == cheapest
                 ? (other == *others.begin() ? "The cheapest is " : "Otherwise the cheapest is ") + title + ": "
                 : title + (other->hasHardware() ? "," : "") + " would cost ") +
            costAgainst(Currency(comparison.scenario), other->cost, leader.cost) + ".";
        if (other->cost.presentValue < leader.cost.presentValue)
            appendPart(recommendation.cheaper, cost + catchInWords(comparison, workload, *other));
        else
            recommendation.why.push_back(cost);
    }
}

std::string assumedInWords(const Comparison& comparison, size_t workload)
{
    const Scenario& scenario = comparison.scenario;
    const Workload& work = scenario.workloads[workload];
    std::string text;
    if (assumesSoftware(work.job, scenario.software, *comparison.catalog)) {
        const std::string& platform = scenario.porting.currentPlatform;
        text = "No software was specified, so PyTorch on " +
               (platform.empty() ? "NVIDIA" : platformName(*comparison.catalog, platform)) + " is assumed.";
    }
    const Option* option = comparison.requested(workload);
    if (!option || !option->hasHardware() || demandOf(work.job) != Demand::Rate)
        return text;
    if (work.load.peakToAverage <= 1 && work.load.dailyProfile.empty() && work.load.workingShare() >= 1)
        appendPart(text, "The load is assumed to be flat around the clock.");
    if (option->replicas == 1)
        appendPart(text, "With one replica, a failure takes the service down.");
    return text;
}

/// A row prices its hardware as if nothing else used it, so what holds for the row alone would mislead.
void speakOfSharing(Recommendation& recommendation, const Comparison& comparison, size_t workload)
{
    if (!comparison.decision)
        return;
    const PricedPlan& request = comparison.decision->request;
    const size_t own = request.deployments[workload].allocations.front().resource;
    const Resource& resource = request.resources[own];
    if (!isPooled(resource) && !std::holds_alternative<Block>(resource.terms.contract))
        return;
    std::vector<std::string> others;
    for (const Deployment& deployment : request.deployments) {
        if (deployment.workload != workload && deployment.allocations.front().resource == own)
            others.push_back("“" + workloadTitle(comparison.scenario, deployment.workload) + "”");
    }
    if (others.empty() || resource.terms.offer->plan == PricingModel::Owned)
        return;
    const std::string whom = others.size() > workloadsNamed
                                 ? formatCount(static_cast<double>(others.size()), "other workload")
                                 : listInWords(others);
    recommendation.why = {
        "It shares this hardware with " + whom + ". The plan pays for it once, and all workloads together cost " +
        Currency(comparison.scenario)(request.cost.total) + "; the amount here is for this workload alone."};
    if (workload == largestWorkload(comparison))
        return;
    recommendation.cheaper = recommendation.runnerUp = recommendation.firmAlternative = recommendation.ifWrong = "";
}

Recommendation someWorkloadsDoNotFit(const Comparison& comparison)
{
    Recommendation recommendation{.label = "Nothing fits"};
    recommendation.lapsedChoice = scenarioWarnings(comparison.scenario, *comparison.catalog);
    std::vector<std::string> titles;
    for (size_t i = 0; i < comparison.workloads.size(); ++i) {
        if (comparison.requested(i))
            continue;
        if (titles.empty())
            recommendation.why = nothingFits(comparison, i).why;
        titles.push_back("“" + workloadTitle(comparison.scenario, i) + "”");
    }
    recommendation.headline = recommendation.what =
        titles.empty()                   ? "There is no workload to compare"
        : titles.size() > workloadsNamed ? "No offer can run " + std::to_string(titles.size()) + " of the workloads"
                                         : "No offer can run " + listInWords(titles, "or");
    return recommendation;
}

void addChoicesOfAll(Recommendation& recommendation, const Comparison& comparison)
{
    const Decision& decision = comparison.decision.value();
    for (size_t i = 0; i < comparison.workloads.size(); ++i) {
        const std::string& reason = comparison.scenario.workloads[i].choiceReason;
        appendPart(recommendation.lapsedChoice, lapsedChoiceInWords(comparison, i));
        if (isChosenByUser(comparison, i) && recommendation.reason.find(reason) == std::string::npos)
            appendPart(recommendation.reason, reason);
        if (recommendation.assumed.empty())
            recommendation.assumed = assumedInWords(comparison, i);
    }
    appendPart(recommendation.lapsedChoice, scenarioWarnings(comparison.scenario, *comparison.catalog));
    if (const Resource* block = overbookedIn(decision.request))
        appendPart(recommendation.lapsedChoice,
                   "The workloads on " + optionLabel(*block->terms.offer) +
                       " together need more devices than it has. Move one elsewhere, or start it later.");
    recommendation.premium = premiumInWords(comparison, decision.request);
}

} // namespace

std::vector<std::string> Recommendation::summary() const
{
    constexpr size_t most = 3;
    std::vector<std::string> sentences{
        lapsedChoice,
        reason.empty() ? "" : "Reason: " + reason + (reason.find_last_of(".!?") + 1 == reason.size() ? "" : "."),
        premium};
    if (verdict == Verdict::NothingFits)
        sentences.insert(sentences.end(), why.begin(), why.end());
    else
        sentences.insert(sentences.end(),
                         {why.empty() ? "" : why.front(), cheaper, ifWrong, runnerUp, firmAlternative});
    std::erase(sentences, "");
    sentences.resize(std::min(sentences.size(), most));
    return sentences;
}

std::string varyingSizeInWords(const Workload& workload, const Option& option)
{
    constexpr double steadyShare = 0.95;
    const Demand demand = demandOf(workload.job);
    // Fixed capacity that is switched off when idle has one size whenever it runs.
    const bool canVary = demand == Demand::Rate || (demand == Demand::Hold && !workload.holding.levels.empty());
    if (!canVary || !(option.isSingle() || option.kind == OptionKind::Mix) ||
        meanDevicesOf(option) >= option.devices * steadyShare)
        return {};
    const double each = sizeOfDevice(option);
    const double mean = each * meanDevicesOf(option);
    return "up to " + formatFixed(each * option.devices, 0) + ", " + formatNumber(mean, mean < 99 ? 2 : 3) +
           " on average";
}

std::string premiumInWords(const Comparison& comparison, size_t workload, const Option& option)
{
    const Option* pick = comparison.workloads[workload].at(comparison.workloads[workload].recommended);
    return pick && pick != &option
               ? againstPick(Currency(comparison.scenario), option.cost, optionTitle(*pick), pick->cost)
               : "";
}

std::string premiumInWords(const Comparison& comparison, const PricedPlan& plan)
{
    const Decision& decision = comparison.decision.value();
    const PricedPlan& pick = decision.recommended ? *decision.recommended : decision.request;
    return pick.picks == plan.picks
               ? ""
               : againstPick(Currency(comparison.scenario), plan.cost, picksInWords(comparison, pick, plan), pick.cost);
}

std::string lapsedChoiceInWords(const Comparison& comparison, size_t workload)
{
    if (const std::optional<KeyProblem> problem = problemWithStart(comparison.scenario, workload))
        return "Check the start of “" + workloadTitle(comparison.scenario, workload) + "”: " + problem->second + ".";
    if (!choiceHasLapsed(comparison, workload))
        return {};
    const std::string& choice = comparison.scenario.workloads[workload].choice;
    const WorkloadComparison& result = comparison.workloads[workload];
    const Offer* offer = comparison.offerIndex->find(choice);
    return "Your choice for “" + workloadTitle(comparison.scenario, workload) + "”, " +
           (offer ? optionLabel(*offer) : "“" + choice + "”") +
           (result.choiceRejected ? ", cannot run the workload: " + result.choiceRejected->reason
                                  : ", is not an option for this workload.") +
           (result.requested ? " Ridgepoint's pick is shown instead, and your choice is kept." : "");
}

Recommendation recommendationFor(const Comparison& comparison, size_t workload)
{
    const Option* leader = comparison.requested(workload);
    if (!leader)
        return nothingFits(comparison, workload);
    const Scenario& scenario = comparison.scenario;
    const Currency currency(scenario);
    const WorkloadComparison& result = comparison.workloads[workload];
    const bool hasDeadline = demandOf(scenario.workloads[workload].job) == Demand::Deadline;
    const Regret regret = regretOf(result, *leader, scenario.aim);

    Recommendation recommendation =
        headed(comparison, leader->cost, regret.close, isChosenByUser(comparison, workload));
    const std::string size = varyingSizeInWords(scenario.workloads[workload], *leader);
    recommendation.size = size.empty() ? "" : "The number of devices varies: " + size + ".";
    recommendation.what = (size.empty() || leader->kind == OptionKind::Mix ? "" : "Up to ") + optionTitle(*leader);
    recommendation.headline = recommendation.what + ": " + recommendation.amount +
                              creditInWords(currency, leader->cost) + (hasDeadline ? ", " : " ") +
                              spanInWords(comparison, workload, *leader);
    if (!hasDeadline && leader->start > lateStart)
        recommendation.headline += ", starting in " + formatDuration(leader->start);
    recommendation.covers = coverageInWords(comparison, leader->cost, hasDeadline ? "" : horizonInWords(scenario));
    recommendation.lapsedChoice = lapsedChoiceInWords(comparison, workload);
    appendPart(recommendation.lapsedChoice, scenarioWarnings(comparison.scenario, *comparison.catalog));
    if (recommendation.chosenByUser) {
        recommendation.reason = scenario.workloads[workload].choiceReason;
        recommendation.premium = premiumInWords(comparison, workload, *leader);
    }
    recommendation.why = reasonsFor(comparison, workload);
    weighAlternatives(recommendation, comparison, workload);
    recommendation.ifWrong =
        regretInWords(comparison, *leader, regret, recommendation.verdict == Recommendation::Verdict::TooCloseToCall);
    if (const Option* rival = result.at(result.runnerUp); rival && result.runnerUp != result.recommended)
        recommendation.runnerUp = runnerUpInWords(comparison, workload, *leader, *rival);
    recommendation.firmAlternative = firmAlternativeTo(comparison, workload, *leader);
    recommendation.assumed = assumedInWords(comparison, workload);
    recommendation.lockIn = lockInOf(comparison, *leader);
    recommendation.risks = risksOf(comparison, workload, *leader);
    speakOfSharing(recommendation, comparison, workload);
    return recommendation;
}

Recommendation recommendationFor(const Comparison& comparison)
{
    const size_t count = comparison.workloads.size();
    if (count == 1)
        return recommendationFor(comparison, 0);
    if (!comparison.decision)
        return someWorkloadsDoNotFit(comparison);
    const Scenario& scenario = comparison.scenario;
    const PricedPlan& plan = comparison.decision->request;
    const size_t largest = largestWorkload(comparison);
    const Recommendation main = recommendationFor(comparison, largest);

    Recommendation recommendation =
        headed(comparison, plan.cost, main.verdict == Recommendation::Verdict::TooCloseToCall,
               comparison.decision->chosenByUser);
    const std::string works = formatCount(static_cast<double>(count), scenario.pipeline ? "stage" : "workload");
    recommendation.what = plan.resources.size() <= workloadsNamed ? hardwareInWords(plan) + " for " + works
                                                                  : works + " on " + platformsInWords(comparison, plan);
    const bool allEnd = std::ranges::all_of(
        scenario.workloads, [](const Workload& work) { return demandOf(work.job) == Demand::Deadline; });
    const std::string period = allEnd ? "" : horizonInWords(scenario);
    recommendation.headline =
        recommendation.what + ": " + recommendation.amount + creditInWords(Currency(scenario), plan.cost) + period;
    recommendation.covers = coverageInWords(comparison, plan.cost, period);
    addChoicesOfAll(recommendation, comparison);
    recommendation.why = reasonsForAll(comparison);
    const auto aboutMain = [&](const std::string& text) {
        return text.empty() ? text : "For “" + workloadTitle(scenario, largest) + "”: " + text;
    };
    recommendation.ifWrong = aboutMain(main.ifWrong);
    recommendation.runnerUp = aboutMain(main.runnerUp);
    recommendation.firmAlternative = aboutMain(main.firmAlternative);
    recommendation.cheaper = aboutMain(main.cheaper);
    recommendation.lockIn = lockInOfAll(comparison);
    recommendation.risks = risksOfAll(comparison);
    return recommendation;
}

std::string recommendationAsText(const Recommendation& recommendation)
{
    std::string text = paragraphAsText(recommendation.headline, "[" + recommendation.label + "] ");
    const auto add = [&](const char* lead, const std::string& words) { text += paragraphAsText(words, lead); };
    add("  Range      ", recommendation.range.empty() ? "" : recommendation.range + " (80% likely).");
    add("  Size       ", recommendation.size);
    add("  Note       ", recommendation.lapsedChoice);
    add("  Reason     ", recommendation.reason);
    add("  Premium    ", recommendation.premium);
    add("  Why        ", join(recommendation.why, " "));
    add("  If wrong   ", recommendation.ifWrong);
    add("  Cheaper    ", recommendation.cheaper);
    add("  Next best  ", recommendation.runnerUp);
    add("  List price ", recommendation.firmAlternative);
    add("  Lock-in    ", recommendation.lockIn);
    for (size_t i = 0; i < recommendation.risks.size(); ++i)
        add(i == 0 ? "  Risks      - " : "             - ", recommendation.risks[i]);
    add("  Assumed    ", recommendation.assumed);
    add("  Scope      ", recommendation.covers);
    return text;
}

} // namespace ridgepoint
