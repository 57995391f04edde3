#include "present/ranking/charts.h"

#include "core/numbers.h"
#include "core/text.h"
#include "present/ranking/ranking.h"
#include "present/ranking/shortlist.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <functional>

namespace ridgepoint {

namespace {

std::optional<size_t> highlightedOption(const Comparison& comparison, const ChartScope& scope)
{
    const WorkloadComparison& result = comparison.workloads[scope.workload];
    return scope.selected && *scope.selected < result.options.size() ? scope.selected : result.requested;
}

/// Gives a color and a legend entry to each of the parts that occur, in their own order.
std::vector<Color> colorsOfParts(BarSpec& spec, const std::vector<bool>& occurs)
{
    std::vector<Color> colors(occurs.size());
    for (size_t i = 0; i < occurs.size(); ++i) {
        colors[i] = {Color::Scale::Part, static_cast<int>(spec.legend.size())};
        if (occurs[i])
            spec.legend.push_back({std::string(labelOf(static_cast<CostPart>(i))), colors[i]});
    }
    return colors;
}

PlotSeries cumulativeSeries(const Currency& currency, std::string name, Color color, const Charges& flows,
                            size_t months)
{
    PlotSeries series{.name = std::move(name), .color = color};
    const std::vector<Money> payments = monthlyTotals(flows);
    Money paid;
    for (size_t month = 0; month <= months; ++month) {
        paid += month < payments.size() ? payments[month] : Money{};
        series.points.push_back({.x = static_cast<double>(month),
                                 .y = currency.value(paid),
                                 .tip = series.name + ": " + currency(paid) + " by month " + std::to_string(month)});
    }
    return series;
}

/// Where the line that starts higher comes to stay below the other.
std::optional<PlotPoint> lastCrossing(const PlotSeries& a, const PlotSeries& b)
{
    for (size_t i = a.points.size() - 1; i > 0; --i) {
        const double before = a.points[i - 1].y - b.points[i - 1].y, after = a.points[i].y - b.points[i].y;
        if (before * after >= 0)
            continue;
        const double part = before / (before - after), month = a.points[i - 1].x + part;
        const PlotSeries &winner = after < 0 ? a : b, &loser = after < 0 ? b : a;
        const std::string when = formatNumber(month, month < 10 ? 2 : 3);
        return PlotPoint{.x = month,
                         .y = a.points[i - 1].y + part * (a.points[i].y - a.points[i - 1].y),
                         .label = "Month " + when,
                         .tip = winner.name + " breaks even with " + loser.name + " in month " + when};
    }
    return std::nullopt;
}

} // namespace

std::vector<size_t> chartedOptions(const Comparison& comparison, const ChartScope& scope)
{
    std::vector<size_t> options = shortlistedOptions(comparison, scope.workload);
    options.resize(std::min(options.size(), scope.count));
    const auto selected = highlightedOption(comparison, scope);
    if (selected && !options.empty() && std::find(options.begin(), options.end(), *selected) == options.end()) {
        options.resize(std::min(options.size(), scope.count - 1));
        options.push_back(*selected);
    }
    return options;
}

ChartSpec costByPartChart(const Comparison& comparison, const ChartScope& scope)
{
    const Currency currency(comparison.scenario);
    const WorkloadComparison& result = comparison.workloads[scope.workload];
    BarSpec spec{.axis = currency.axis("Total, undiscounted")};
    std::vector<const Cost*> costs;
    const std::vector<Shortlisted> shortlist = shortlistOf(comparison, scope.workload);
    const std::vector<size_t> charted = chartedOptions(comparison, scope);
    const std::vector<std::string> names = shortNames(result, charted);
    for (const size_t index : charted) {
        costs.push_back(&result.options[index].cost);
        spec.bars.push_back({.label = names[spec.bars.size()],
                             .highlighted = index == highlightedOption(comparison, scope),
                             .marks = {seriesColor(shortlist, index)}});
    }
    std::vector<bool> occurs(enumNames<CostPart>.size());
    for (const Cost* cost : costs) {
        for (size_t i = 0; i < occurs.size(); ++i)
            occurs[i] = occurs[i] || cost->parts.amounts.at(i) != Money{};
    }
    const std::vector<Color> colors = colorsOfParts(spec, occurs);
    bool anyReturn = false;
    for (size_t row = 0; row < costs.size(); ++row) {
        const Cost& cost = *costs[row];
        Bar& bar = spec.bars[row];
        bar.value = currency(cost.total);
        if (cost.low != cost.high)
            bar.range = {currency.value(cost.low), currency.value(cost.high)};
        double paid = 0, returned = 0;
        for (size_t i = 0; i < occurs.size(); ++i) {
            const Money amount = cost.parts.amounts.at(i);
            if (amount == Money{})
                continue;
            double& at = amount > Money{} ? paid : returned;
            const double to = at + currency.value(amount);
            bar.segments.push_back({std::min(at, to), std::max(at, to), colors[i], "",
                                    std::string(labelOf(static_cast<CostPart>(i))) + ": " + currency(amount)});
            at = to;
        }
        anyReturn = anyReturn || returned < 0;
    }
    const bool anyRange = std::ranges::any_of(costs, [](const Cost* cost) { return cost->low != cost->high; });
    std::string caption = costs.empty() ? nothingToChart
                          : anyRange    ? "The line across a bar is the 80% range of its total."
                                        : "";
    if (anyReturn)
        caption += std::string(anyRange ? " " : "") + "Amounts left of zero reduce the total.";
    return {"Cost breakdown", std::move(caption), std::move(spec)};
}

ChartSpec cumulativeCashChart(const Comparison& comparison, const ChartScope& scope)
{
    const Currency currency(comparison.scenario);
    const WorkloadComparison& result = comparison.workloads[scope.workload];
    PlotSpec spec{.x = {.title = "Months from today"}, .y = currency.axis("Paid to date"), .namedAtEnds = true};
    const auto selected = highlightedOption(comparison, scope);
    if (!selected)
        return {"Cumulative cash", nothingToChart, std::move(spec)};

    // The selected line comes first, since the crossings are with it. One at several times its cost would flatten them.
    std::vector<size_t> charted = chartedOptions(comparison, scope);
    std::erase(charted, *selected);
    const Money ceiling = result.options[*selected].cost.total * 4;
    if (charted.size() > 1) {
        charted.erase(std::remove_if(charted.begin() + 1, charted.end(),
                                     [&](size_t index) { return result.options[index].cost.total > ceiling; }),
                      charted.end());
    }
    charted.insert(charted.begin(), *selected);
    const std::vector<Shortlisted> shortlist = shortlistOf(comparison, scope.workload);
    const std::vector<std::string> names = shortNames(result, charted);

    std::vector<Charges> flows;
    size_t months = 1;
    for (const size_t index : charted) {
        flows.push_back(price(comparison, scope.workload, result.options[index]).charges);
        months = std::max(months, std::max(monthlyTotals(flows.back()).size(), size_t{1}) - 1);
        // What is prepaid has its last charge long before its end.
        months = std::max(months, static_cast<size_t>(result.options[index].finish() / units::month));
    }
    for (size_t i = 0; i < charted.size(); ++i)
        spec.series.push_back(
            cumulativeSeries(currency, names[i], seriesColor(shortlist, charted[i]), flows[i], months));
    for (size_t i = 1; i < spec.series.size() && spec.marks.size() < 2; ++i) {
        if (auto crossing = lastCrossing(spec.series.front(), spec.series[i]))
            spec.marks.push_back(std::move(*crossing));
    }
    std::string caption = spec.marks.empty()
                              ? "Undiscounted. No other option breaks even with " + spec.series.front().name + "."
                              : "Undiscounted. " + spec.marks.front().tip + ".";
    return {"Cumulative cash", std::move(caption), std::move(spec)};
}

ChartSpec frontierChart(const Comparison& comparison, const ChartScope& scope)
{
    const Currency currency(comparison.scenario);
    const WorkloadComparison& result = comparison.workloads[scope.workload];
    const Workload& workload = comparison.scenario.workloads[scope.workload];
    const Demand demand = demandOf(workload.job);
    const RankingField field = demand == Demand::Rate ? RankingField::Latency : RankingField::Finish;
    const auto xOf = [&](const Option& option) {
        return demand == Demand::Hold ? option.start / units::day
                                      : rankingNumber(comparison, scope.workload, option, field).value_or(0);
    };
    const auto pointOf = [&](const Option& option, const std::string& label = {}) {
        const std::string when = demand == Demand::Hold ? "starts in " + formatCount(xOf(option), "day")
                                                        : rankingCell(comparison, scope.workload, option, field).text;
        return PlotPoint{xOf(option), currency.value(option.cost.total), label,
                         optionTitle(option) + ": " + currency(option.cost.total) + ", " + when};
    };
    const bool text = workload.job.kind == Kind::LlmServing;
    PlotSpec spec{.x = {.title = demand == Demand::Deadline ? "Days to finish"
                                 : demand == Demand::Hold   ? "Days to start"
                                 : text                     ? "Time per output token (ms)"
                                                            : "Latency (ms)"},
                  .y = currency.axis("Total")};
    const char* title = demand == Demand::Deadline ? "Cost vs. finish time"
                        : demand == Demand::Hold   ? "Cost vs. start date"
                                                   : "Cost vs. latency";
    if (!result.first(std::mem_fn(&Option::hasHardware)))
        return {title, nothingToChart, std::move(spec)};

    std::vector<std::pair<double, const Option*>> byX;
    byX.reserve(result.options.size());
    for (const Option& option : result.options) {
        if (option.hasHardware())
            byX.emplace_back(xOf(option), &option);
    }
    std::sort(byX.begin(), byX.end(), [](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first : a.second->cost.total < b.second->cost.total;
    });
    // Offers at many times the best cost would flatten everything else.
    std::vector<size_t> charted = chartedOptions(comparison, scope);
    std::erase_if(charted, [&](size_t i) { return !result.options[i].hasHardware(); });
    Money ceiling = result.first(std::mem_fn(&Option::hasHardware))->cost.total * 4;
    for (const size_t index : charted)
        ceiling = std::max(ceiling, result.options[index].cost.total);
    PlotSeries frontier{.name = "Frontier", .color = {Color::Scale::Neutral}, .style = PlotSeries::Style::DashedLine};
    std::optional<Money> cheapest;
    for (const auto& [x, option] : byX) {
        if (option->cost.total <= ceiling && (!cheapest || option->cost.total < *cheapest)) {
            frontier.points.push_back(pointOf(*option));
            cheapest = option->cost.total;
        }
    }
    constexpr size_t mostDots = 60;
    PlotSeries others{.name = "Other offers", .color = {Color::Scale::Neutral}, .style = PlotSeries::Style::Points};
    for (size_t i = 0; i < std::min(result.options.size(), mostDots); ++i) {
        if (result.options[i].hasHardware() && result.options[i].cost.total <= ceiling &&
            std::find(charted.begin(), charted.end(), i) == charted.end())
            others.points.push_back(pointOf(result.options[i]));
    }
    spec.series = {std::move(frontier), std::move(others)};
    std::erase_if(spec.series, [](const PlotSeries& series) { return series.points.empty(); });
    const std::vector<Shortlisted> shortlist = shortlistOf(comparison, scope.workload);
    const std::vector<std::string> names = shortNames(result, charted);
    for (size_t i = 0; i < charted.size(); ++i) {
        const Option& option = result.options[charted[i]];
        spec.series.push_back({.name = names[i],
                               .color = seriesColor(shortlist, charted[i]),
                               .style = PlotSeries::Style::Points,
                               .points = {pointOf(option, names[i])},
                               .low = {currency.value(option.cost.low)},
                               .high = {currency.value(option.cost.high)}});
    }
    if (demand == Demand::Deadline && comparison.due(scope.workload) / units::day < 3 * byX.back().first)
        spec.verticals.push_back({.x = comparison.due(scope.workload) / units::day, .label = "Deadline"});
    return {title, "No offer is both cheaper and faster than one on the frontier.", std::move(spec)};
}

bool timingDiffers(const Comparison& comparison, const ChartScope& scope)
{
    return demandOf(comparison.scenario.workloads[scope.workload].job) == Demand::Deadline ||
           std::ranges::any_of(chartedOptions(comparison, scope), [&](size_t index) {
               return comparison.workloads[scope.workload].options[index].start > 7 * units::day;
           });
}

ChartSpec timelineChart(const Comparison& comparison, const ChartScope& scope)
{
    const WorkloadComparison& result = comparison.workloads[scope.workload];
    const Workload& workload = comparison.scenario.workloads[scope.workload];
    const bool hasDeadline = demandOf(workload.job) == Demand::Deadline;
    const bool brief = hasDeadline && comparison.due(scope.workload) < 3 * units::day;
    const Duration unit = brief ? units::hour : hasDeadline ? units::day : units::month;
    const std::array<LegendEntry, 3> phases{
        {{"Port", {Color::Scale::Caution}}, {"Wait", {Color::Scale::Neutral}}, {"Run", {Color::Scale::Part, 1}}}};
    BarSpec spec{.axis = Axis{.title = std::string(brief         ? "Hours"
                                                   : hasDeadline ? "Days"
                                                                 : "Months") +
                                       " from today"},
                 .legend = {phases.begin(), phases.end()}};
    const std::vector<Shortlisted> shortlist = shortlistOf(comparison, scope.workload);
    const std::vector<size_t> charted = chartedOptions(comparison, scope);
    const std::vector<std::string> names = shortNames(result, charted);
    for (const size_t index : charted) {
        const Option& option = result.options[index];
        const Duration porting = std::min(option.route->portingTime, option.start);
        const std::array ends{Duration{}, porting, option.start, option.finish()};
        Bar bar{.label = names[spec.bars.size()],
                .value = (hasDeadline ? "" : "from ") +
                         formatDate(dateAfter(dateOf(comparison), hasDeadline ? option.finish() : option.start)),
                .highlighted = index == highlightedOption(comparison, scope),
                .marks = {seriesColor(shortlist, index)}};
        for (size_t i = 0; i < phases.size(); ++i) {
            if (const Duration length = ends.at(i + 1) - ends.at(i); length > Duration{}) {
                bar.segments.push_back({ends.at(i) / unit, ends.at(i + 1) / unit, phases.at(i).color,
                                        phases.at(i).label, phases.at(i).label + ": " + formatDuration(length)});
            }
        }
        if (hasDeadline && option.shortest != option.longest)
            bar.range = {(option.start + option.shortest) / unit, (option.start + option.longest) / unit};
        spec.bars.push_back(std::move(bar));
    }
    std::erase_if(spec.legend, [&](const LegendEntry& phase) {
        return std::ranges::none_of(spec.bars, [&](const Bar& bar) {
            return std::ranges::count(bar.segments, phase.label, &BarSegment::label) > 0;
        });
    });
    if (hasDeadline && !spec.bars.empty())
        spec.verticals.push_back({.x = comparison.due(scope.workload) / unit, .label = "Deadline"});
    const char* caption = spec.bars.empty() ? nothingToChart
                          : hasDeadline     ? "Porting overlaps the lead time. The line is the 80% range of the finish."
                                            : "Porting overlaps the hardware lead time.";
    return {"Timeline", caption, std::move(spec)};
}

} // namespace ridgepoint
