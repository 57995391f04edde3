#include "analysis/shortlist.h"
#include "core/numbers.h"
#include "core/text.h"
#include "plan/books.h"
#include "present/decision/inputs.h"
#include "present/decision/plans.h"
#include "present/findings/findings.h"
#include "present/ranking/charts.h"
#include "present/ranking/exclusions.h"
#include "present/text/colors.h"
#include "present/text/currency.h"
#include "present/text/demand.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "report/sections.h"

#include <algorithm>

namespace ridgepoint {
namespace {

std::vector<std::string> firstSentences(std::vector<std::string> sentences, size_t count)
{
    std::erase(sentences, "");
    sentences.resize(std::min(sentences.size(), count));
    return sentences;
}

std::vector<KeyFigure> keyFigures(const Scenario& scenario, const Decision& decision)
{
    const Currency money(scenario);
    const Cost& cost = decision.request.cost;
    const bool certain = money(cost.low) == money(cost.high);
    const bool resold = cost.cashOut() != cost.total;
    std::vector<KeyFigure> figures{{resold ? "Amount, net of resale" : "Amount", money(cost.total),
                                    certain ? "At the stated prices" : "Likely " + money.range(cost.low, cost.high)},
                                   {"Present value", money(cost.presentValue),
                                    "At " + formatPercent(scenario.finance.discountRate, 3) + " a year"},
                                   {"Total commitment", cost.liability > Money{} ? money(cost.liability) : "None",
                                    cost.dueUpfront > Money{}  ? money(cost.dueUpfront) + " due upfront"
                                    : cost.liability > Money{} ? "Nothing due upfront"
                                                               : "Pay as you go"}};
    if (contingencyOf(scenario, cost) > Money{})
        figures.push_back({"Budget", money(budgetOf(scenario, cost)),
                           "Cash out + " + formatPercent(scenario.finance.contingency, 3) + " contingency"});
    else if (resold)
        figures.push_back({"Cash out", money(cost.cashOut()), "Before resale"});
    if (cost.creditsUsed() > Money{})
        figures.push_back({"Credits used", money(cost.creditsUsed()), "In addition to the amount"});
    if (decision.premium() != Money{})
        figures.push_back({"Premium", money(decision.premium()), "Over Ridgepoint's pick"});
    if (figures.size() == 3 && decision.request.finish() > 6 * units::month)
        figures.push_back({cost.liability > Money{} ? "Loss if stopped at month 6" : "Spend through month 6",
                           money(lossIfStopped(decision.request, 6)),
                           money(lossIfStopped(decision.request, 12)) + " at month 12"});
    return figures;
}

Masthead mastheadOf(const ReportInput& input)
{
    const Scenario& scenario = input.comparison.scenario;
    const std::string& author = input.settings.author;
    return {.kind = input.comparison.decision ? "REQUEST FOR APPROVAL" : "ASSESSMENT",
            .organization = input.settings.organisation,
            .title = reportTitle(scenario),
            .byline =
                dateInWords(dateOf(input.comparison)) + (trimmed(author).empty() ? "" : " · Prepared by " + author),
            .purpose = scenario.description,
            .logo = input.logo};
}

RequestPanel requestPanelOf(const Comparison& comparison, const Recommendation& advice)
{
    const Scenario& scenario = comparison.scenario;
    if (!comparison.decision)
        return {.label = advice.label, .what = advice.what};
    return {.label =
                comparison.decision->chosenByUser ? "Request · chosen by the requester" : "Request · as recommended",
            .what = advice.what,
            .detail =
                scenario.workloads.size() > 1
                    ? ""
                    : asParagraph({workloadTitle(scenario, 0) + ": " + demandInWords(scenario, 0) + ".", advice.size}),
            .figures = keyFigures(scenario, *comparison.decision)};
}

/// Of a single workload, since only then is an option an alternative to the whole request.
std::vector<const Option*> pinsWithoutACase(const ReportInput& input)
{
    const Comparison& comparison = input.comparison;
    std::vector<const Option*> pins;
    for (const Shortlisted& entry : shortlistOf(comparison, 0)) {
        const Option* option = &comparison.workloads[0].options[entry.option];
        const auto isIt = [&](const BusinessCase& other) { return &comparison.picked(other.other, 0) == option; };
        if (comparison.workloads.size() == 1 && entry.pinned && option != comparison.requested(0) &&
            std::ranges::none_of(input.subject.businessCases, isIt))
            pins.push_back(option);
    }
    return pins;
}

Table alternativesInBrief(const ReportInput& input, const PricedPlan& request)
{
    const Currency money(input.comparison.scenario);
    Table table{.columns = {{"Option"}, {"Total", true}, {"Present value", true}, {"NPV of this request", true}}};
    const bool paysBack = std::ranges::any_of(input.subject.businessCases, &BusinessCase::hasOutlay);
    if (paysBack)
        table.columns.push_back({"Payback", true});
    table.rows.push_back(
        {{"This request", {}, Tone::Strong}, money.cell(request.cost.total), money.cell(request.cost.presentValue)});
    for (const BusinessCase& other : input.subject.businessCases) {
        Cell gain = money.differenceCell(other.netPresentValue, request.cost.total);
        gain.tone = other.netPresentValue < Money{} ? Tone::Bad : Tone::Plain;
        table.rows.push_back({{capitalized(againstInWords(input.comparison, other))},
                              money.cell(other.other.cost.total),
                              money.cell(other.other.cost.presentValue),
                              gain});
        if (other.hasOutlay)
            table.rows.back().push_back({other.paybackMonths ? amountOf(*other.paybackMonths, "month") : "Never"});
    }
    for (const Option* pin : pinsWithoutACase(input)) {
        Cell gain = money.differenceCell(pin->cost.presentValue - request.cost.presentValue, request.cost.total);
        gain.tone = gain.number < 0 ? Tone::Bad : Tone::Plain;
        table.rows.push_back(
            {{optionTitle(*pin)}, money.cell(pin->cost.total), money.cell(pin->cost.presentValue), gain});
    }
    if (!input.comparison.scenario.finance.currentBill)
        table.rows.push_back({{"Do nothing"}, {"Not priced", {}, Tone::Muted}});
    return table;
}

std::string timingInWords(const Comparison& comparison, const Plan& request)
{
    const std::string from = dateInWords(dateAfter(dateOf(comparison), request.start()));
    const std::string to = dateInWords(dateAfter(dateOf(comparison), request.finish()));
    return "If approved today, the workload runs " + (from == to ? "on " + from : "from " + from + " to " + to) + ".";
}

/// Whoever signs must see that a limit on countries is met.
std::string residencyInWords(const Comparison& comparison)
{
    const std::vector<std::string>& allowed = comparison.scenario.limits.countries;
    if (allowed.empty())
        return {};
    std::vector<std::string> places;
    for (size_t workload = 0; workload < comparison.workloads.size(); ++workload) {
        const std::string place = placeInWords(*comparison.catalog, *comparison.requested(workload)->offer);
        if (std::ranges::count(places, place) == 0)
            places.push_back(place);
    }
    return "Where it runs: " + listInWords(places) + ", within the allowed countries (" + join(allowed, ", ") + ").";
}

ChartSpec cashAgainstAlternatives(const ReportInput& input, const PricedPlan& request)
{
    const Currency money(input.comparison.scenario);
    PlotSpec plot{.x = {.title = "Months from today"}, .y = money.axis({})};
    const Comparison& comparison = input.comparison;
    const auto add = [&](std::string name, const PricedPlan& plan) {
        // A plan of several workloads is no option, and has no color of its own.
        const Color own = comparison.workloads.size() == 1 ? seriesColor(comparison, comparison.picked(plan, 0))
                                                           : Color{.index = static_cast<int>(plot.series.size())};
        PlotSeries series{.name = std::move(name), .color = own};
        Money paid;
        for (const Money amount : monthlyTotals(plan.charges))
            series.points.push_back({static_cast<double>(series.points.size()), money.value(paid += amount)});
        plot.series.push_back(std::move(series));
    };
    add("This request", request);
    for (const BusinessCase& other : input.subject.businessCases)
        add(capitalized(againstInWords(input.comparison, other)), other.other);
    return {.title = "Cumulative cash", .content = std::move(plot)};
}

/// With several workloads a table says what each runs on, so the sentences say why.
std::vector<std::string> reasonsForRequest(const ReportInput& input, const Recommendation& advice)
{
    const Comparison& comparison = input.comparison;
    if (comparison.workloads.size() == 1)
        return advice.why;
    std::vector<std::string> reasons = advice.why;
    for (size_t workload = 0; workload < comparison.workloads.size(); ++workload)
        std::erase_if(reasons, [title = input.headingFor(workload) + ": "](const std::string& sentence) {
            return sentence.starts_with(title);
        });
    std::vector<std::string> ofEach;
    for (const StudiedWorkload& studied : input.subject.studied) {
        const Recommendation own = recommendationFor(comparison, studied.workload);
        ofEach.push_back(input.headingFor(studied.workload) + ". " + asParagraph(firstSentences(own.why, 2)));
    }
    reasons.insert(reasons.begin(), ofEach.begin(), ofEach.end());
    return reasons;
}

void addWhatWasTried(Composer& page, const Comparison& comparison)
{
    page.heading("Request");
    page.facts({}, {inputTables(comparison).front()});
    Table table{.columns = {{"Cause"}, {"Accelerators"}}};
    for (const ExclusionGroup& group : exclusionGroups(comparison.workloads.front()))
        table.rows.push_back({{group.title}, {group.accelerators}});
    page.heading("Blockers");
    page.table(table);
}

void addArgument(Composer& page, const ReportInput& input, const Recommendation& advice, size_t most)
{
    const Comparison& comparison = input.comparison;
    const std::optional<Decision>& decision = comparison.decision;
    page.note(asParagraph({decision ? timingInWords(comparison, decision->request) : "", advice.covers, advice.assumed,
                           Currency(comparison.scenario).note()}));
    if (comparison.workloads.size() > 1 && most > 1)
        page.table(workloadsInBrief(comparison, most + 2));
    if (!decision) {
        for (const StudiedWorkload& studied : input.subject.studied) {
            if (comparison.workloads[studied.workload].requested)
                continue;
            const std::string name = input.headingFor(studied.workload);
            page.heading(name.empty() ? "Why, and what would help" : name);
            page.bullets(firstSentences(recommendationFor(comparison, studied.workload, studied.analysis).why, most));
            if (comparison.workloads.size() == 1 && most > 3)
                addWhatWasTried(page, comparison);
        }
        return;
    }
    page.heading("Why this option");
    // What the buyer chose, and what that costs, is never left out.
    std::vector<std::string> reasons{
        advice.lapsedChoice, advice.reason.empty() ? "" : "The requester's reason: " + advice.reason, advice.premium};
    for (const std::string& sentence : firstSentences(reasonsForRequest(input, advice), most > 3 ? most - 2 : most))
        reasons.push_back(sentence);
    if (most > 1)
        reasons.insert(reasons.end(), {residencyInWords(comparison), advice.cheaper, advice.firmAlternative});
    // Nor is the cliff or the cap that is worth most.
    for (const StudiedWorkload& studied : input.subject.studied) {
        const std::string name = input.headingFor(studied.workload);
        for (const std::string& warning :
             firstSentences(warningsInWords(comparison, studied.workload, studied.analysis), most > 3 ? 2 : 1))
            reasons.push_back(name.empty() ? warning : name + ". " + warning);
    }
    page.bullets(reasons);
    page.heading("Alternatives");
    page.table(alternativesInBrief(input, decision->request));
    if (comparison.workloads.size() == 1 && most > 3) {
        std::vector<std::string> turns;
        for (const BreakEven& breakEven : input.subject.studied.front().analysis.breakEvens)
            turns.push_back(breakEvenInWords(comparison, 0, breakEven));
        page.paragraph(asParagraph(firstSentences(turns, 2)));
    }
    page.heading("Risks");
    std::vector<std::string> risks = advice.risks;
    risks.insert(risks.begin(), {advice.lockIn, advice.ifWrong});
    page.bullets(firstSentences(risks, std::min<size_t>(most + 1, 5)));
}

} // namespace

void writeSummary(Composer& page, const ReportInput& input, size_t most)
{
    const Recommendation advice = recommendationFor(input.comparison);
    page.masthead(mastheadOf(input));
    page.panel(requestPanelOf(input.comparison, advice));
    addArgument(page, input, advice, most);
}

ChartSpec summaryChart(const ReportInput& input)
{
    constexpr size_t leastMonths = 6;
    const std::optional<Decision>& decision = input.comparison.decision;
    if (decision && monthlyTotals(decision->request.charges).size() > leastMonths)
        return cashAgainstAlternatives(input, decision->request);
    return decision && input.comparison.workloads.size() == 1 ? costByPartChart(input.comparison, {}) : ChartSpec{};
}

} // namespace ridgepoint
