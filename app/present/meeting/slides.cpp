#include "present/meeting/slides.h"

#include "core/numbers.h"
#include "core/text.h"
#include "present/decision/plans.h"
#include "present/decision/recommendation.h"
#include "present/findings/cost_curve_chart.h"
#include "present/findings/findings.h"
#include "present/ranking/charts.h"
#include "present/ranking/compatibility_chart.h"
#include "present/ranking/memory_chart.h"
#include "present/ranking/reasons.h"
#include "present/ranking/shortlist.h"
#include "present/text/amounts.h"
#include "present/text/demand.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>

namespace ridgepoint {

namespace {

constexpr size_t rowsOnASlide = 8;

std::vector<SlideText> slidePoints(const std::string& heading, const std::vector<std::string>& points, size_t most)
{
    std::vector<SlideText> column;
    for (const std::string& point : points) {
        if (!point.empty() && column.size() < most)
            column.push_back({SlideText::Role::Point, point});
    }
    if (!column.empty() && !heading.empty())
        column.insert(column.begin(), {SlideText::Role::Heading, heading});
    return column;
}

Slide headedBy(const Recommendation& advice, std::vector<std::string> facts)
{
    using Verdict = Recommendation::Verdict;
    facts.push_back(advice.range.empty() ? "" : "likely " + advice.range);
    std::erase(facts, "");
    return {.label = advice.label,
            .labelTone = advice.verdict == Verdict::Clear            ? Tone::Good
                         : advice.verdict == Verdict::TooCloseToCall ? Tone::Caution
                                                                     : Tone::Bad,
            .title = advice.headline,
            .lead = capitalized(join(facts, " · "))};
}

Slide planSlide(const Comparison& comparison)
{
    Slide slide = headedBy(recommendationFor(comparison), {});
    slide.table = workloadsInBrief(comparison, rowsOnASlide);
    return slide;
}

Slide nothingFitsSlide(const SlideSubject& subject)
{
    const Recommendation advice = recommendationFor(subject.comparison, subject.workload);
    Slide slide = headedBy(advice, {});
    std::vector<std::string> causes = advice.why, remedies;
    std::erase(causes, advice.toRelax);
    causes.insert(causes.begin(), advice.lapsedChoice);
    if (subject.analysis)
        remedies = findingsInWords(subject.comparison, subject.workload, *subject.analysis);
    if (remedies.empty())
        remedies.push_back(advice.toRelax);
    remedies.push_back(advice.cheaper);
    slide.columns = {slidePoints("Blockers", causes, 4), slidePoints("What would help", remedies, 4)};
    return slide;
}

/// With pins, the meeting is about those, whatever else is cheaper.
std::vector<std::string> caseFor(const Comparison& comparison, size_t workload, const Recommendation& advice)
{
    const Currency currency(comparison.scenario);
    const WorkloadComparison& result = comparison.workloads[workload];
    const std::vector<Shortlisted> shortlist = shortlistOf(comparison, workload);
    if (shortlist.size() < 2 || !shortlist[1].pinned)
        return advice.summary();
    const std::vector<std::string> names = shortNames(result, shortlistedOptions(comparison, workload));
    std::vector<std::string> points{advice.lapsedChoice, advice.reason.empty() ? "" : "Reason: " + advice.reason,
                                    advice.premium, advice.why.empty() ? "" : advice.why.front()};
    for (size_t i = 1; i < shortlist.size(); ++i) {
        const Option& rival = result.options[shortlist[i].option];
        std::string point =
            names[i] + " would cost " + costAgainst(currency, rival.cost, comparison.requested(workload)->cost);
        if (rival.route->portingTime > Duration{})
            point += ", and needs " + formatDuration(rival.route->portingTime) + " of porting";
        point += rival.concern > 0 && rival.cautions.any()
                     ? ". The caveat: " + uncapitalized(std::string(labelOf(rival.cautions.gravest()))) + "."
                     : ".";
        points.push_back(std::move(point));
    }
    points.push_back(advice.lockIn);
    return points;
}

Slide recommendationSlide(const SlideSubject& subject)
{
    const Comparison& comparison = subject.comparison;
    const size_t workload = subject.workload;
    const Option* request = comparison.requested(workload);
    if (!request)
        return nothingFitsSlide(subject);
    const Recommendation advice = recommendationFor(comparison, workload);
    const std::string size = varyingSizeInWords(comparison.scenario.workloads[workload], *request);
    Slide slide = headedBy(advice, {demandInWords(comparison.scenario, workload), size.empty() ? "" : "size " + size});
    slide.columns = {slidePoints({}, caseFor(comparison, workload, advice), 5)};
    slide.chart = costByPartChart(comparison, {.workload = workload});
    return slide;
}

Slide sideBySideSlide(const SideBySide& options)
{
    return {.title = sideBySideFinding(options),
            .table = sideBySideTable(options, SideBySideRows::Figures),
            .optionColors = sideBySideColors(options)};
}

Slide chartSlide(ChartSpec chart)
{
    return {.label = chart.finding.empty() ? "" : chart.title,
            .title = chart.finding.empty() ? chart.title : chart.finding,
            .chart = std::move(chart)};
}

std::string exposureInWords(const Currency& currency, const Cost& cost)
{
    const bool committed = cost.liability > Money{};
    const std::string signing = committed ? "Signing commits " + currency(cost.liability) : "There is no commitment";
    if (currency(cost.high) == currency(cost.total))
        return signing + (committed ? ", used or not" : ": billing stops when usage stops");
    return signing + (committed ? ", and" : ", but") + " the total could reach " + currency(cost.high);
}

Slide risksSlide(const SlideSubject& subject)
{
    const Comparison& comparison = subject.comparison;
    const Recommendation advice = recommendationFor(comparison, subject.workload);
    const Cost& cost = comparison.requested(subject.workload)->cost;
    std::vector<std::string> risks = advice.risks;
    const std::optional<size_t> runnerUp = comparison.workloads[subject.workload].runnerUp;
    const bool namesAnother =
        runnerUp && std::ranges::count(shortlistedOptions(comparison, subject.workload), *runnerUp) == 0;
    // The title has said the gist of these two.
    risks.insert(risks.end(), {cost.high > cost.total && !namesAnother ? advice.ifWrong : "", advice.lockIn});
    Slide slide{.title = exposureInWords(Currency(comparison.scenario), cost),
                .columns = {slidePoints("What could go wrong", risks, 4), {}}};
    if (!subject.analysis)
        return slide;
    constexpr size_t mostFindings = 4;
    const SortedFindings findings = findingsByShortlist(comparison, subject.workload, *subject.analysis);
    const size_t shown = std::min(findings.onShortlist.size(), mostFindings - (findings.outside.empty() ? 0 : 1));
    std::vector<SlideText>& column = slide.columns.back();
    column = slidePoints("What would change the answer", findings.onShortlist, shown);
    const std::vector<SlideText> outside =
        slidePoints("Outside the shortlist", findings.outside, std::min<size_t>(2, mostFindings - shown));
    column.insert(column.end(), outside.begin(), outside.end());
    return slide;
}

Slide whatIfSlide(const Comparison& base, const VariantComparisons& varied)
{
    Slide slide{.title = variantsFinding(base, varied), .table = variantsOverview(base, varied)};
    if (auto& rows = slide.table.rows; rows.size() > rowsOnASlide) {
        slide.table.note = "The latest " + std::to_string(rowsOnASlide - 1) + " are shown. The report lists them all.";
        rows.erase(rows.begin() + 1, rows.end() - (rowsOnASlide - 1));
    }
    return slide;
}

Slide slideBody(SlideTopic topic, const SlideSubject& subject)
{
    const Comparison& comparison = subject.comparison;
    const ChartScope scope{.workload = subject.workload};
    switch (topic) {
    case SlideTopic::Plan:
        return planSlide(comparison);
    case SlideTopic::Recommendation:
        return recommendationSlide(subject);
    case SlideTopic::SideBySide:
        return subject.options ? sideBySideSlide(*subject.options) : Slide{};
    case SlideTopic::Curves:
        return subject.curves ? chartSlide(costCurveChart(comparison, subject.workload, *subject.curves)) : Slide{};
    case SlideTopic::Memory:
        return chartSlide(memoryChart(comparison, scope));
    case SlideTopic::Compatibility:
        return chartSlide(portingChart(comparison, scope));
    case SlideTopic::Risks:
        return risksSlide(subject);
    case SlideTopic::WhatIf:
        break;
    }
    return subject.variants ? whatIfSlide(subject.entered ? *subject.entered : comparison, *subject.variants) : Slide{};
}

} // namespace

std::vector<SlideTopic> slideTopics(const Comparison& comparison, size_t workload)
{
    using enum SlideTopic;
    std::vector<SlideTopic> topics;
    const auto addIf = [&](SlideTopic topic, bool wanted) {
        if (wanted)
            topics.push_back(topic);
    };
    const std::vector<Option>& options = comparison.workloads[workload].options;
    const bool fits = comparison.requested(workload) != nullptr;
    const bool hasMemory = std::ranges::any_of(chartedOptions(comparison, {.workload = workload}), [&](size_t option) {
        return options[option].estimate->memory.needed() > Bytes{};
    });
    addIf(Plan, comparison.workloads.size() > 1);
    addIf(Recommendation, true);
    addIf(SideBySide, fits && shortlistPins(comparison, workload).size() > 1);
    addIf(Curves, fits);
    addIf(Memory, fits && hasMemory);
    addIf(Compatibility, fits && saysAnything(portingChart(comparison, {.workload = workload})));
    addIf(Risks, fits);
    addIf(WhatIf, !comparison.scenario.variants.empty());
    return topics;
}

Slide slideOn(SlideTopic topic, const SlideSubject& subject)
{
    const Comparison& comparison = subject.comparison;
    const bool ofAll = topic == SlideTopic::Plan || topic == SlideTopic::WhatIf;
    // A slider may leave nothing that fits, and any slide about the workload then says why.
    Slide slide =
        slideBody(ofAll || comparison.requested(subject.workload) ? topic : SlideTopic::Recommendation, subject);
    slide.table = withAmountsInOneForm(std::move(slide.table));
    if (slide.title.empty())
        slide.title = "Calculating…";
    if (slide.label.empty())
        slide.label = labelOf(topic);
    if (!ofAll && comparison.workloads.size() > 1)
        slide.label += " · " + workloadTitle(comparison.scenario, subject.workload);
    if (subject.entered && applyVariant(subject.entered->scenario, {}) != applyVariant(comparison.scenario, {})) {
        slide.lead = effectInWords(*subject.entered, comparison, subject.workload);
        slide.leadTone = Tone::Caution;
    }
    return slide;
}

std::string slideInWords(const Slide& slide)
{
    std::vector<std::string> lines{slide.label, slide.title, slide.lead};
    for (const std::vector<SlideText>& column : slide.columns) {
        for (const SlideText& part : column)
            lines.push_back(part.text);
    }
    lines.push_back(slide.table.rows.empty() ? "" : tableAsTsv(slide.table));
    std::erase(lines, "");
    return join(lines, "\n");
}

} // namespace ridgepoint
