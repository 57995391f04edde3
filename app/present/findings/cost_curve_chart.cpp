#include "present/findings/cost_curve_chart.h"

#include "core/numbers.h"
#include "core/text.h"
#include "present/findings/charts.h"
#include "present/ranking/charts.h"
#include "present/ranking/shortlist.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/prices.h"
#include "scenario/fields/text.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ridgepoint {

namespace {

/// A lead over less of the axis is one step of a staircase, and no finding.
constexpr double leastStretch = 0.08;

/// Other names begin with a chip or a vendor.
std::string midSentence(const std::string& name)
{
    const bool common = name.starts_with("Buying") || name.starts_with("Your ") || name.starts_with("Hosted ");
    return common ? uncapitalized(name) : name;
}

class CurveChartWriter {
public:
    CurveChartWriter(const Comparison& comparison, size_t workload, const CostCurves& curves, CurveView view)
        : m_result(comparison.workloads[workload]), m_work(comparison.scenario.workloads[workload]), m_curves(curves),
          m_field(*curves.sweep.input.field), m_currency(comparison.scenario),
          m_discountRate(comparison.scenario.finance.discountRate), m_shortlist(shortlistOf(comparison, workload)),
          m_view(view)
    {
        std::vector<size_t> options;
        options.reserve(curves.curves.size());
        for (const Curve& curve : curves.curves)
            options.push_back(curve.option);
        m_names = shortNames(m_result, options);
    }

    ChartSpec write() const
    {
        PlotSpec spec{.x = axisOf(m_field, m_curves.sweep.logarithmic), .namedAtEnds = true};
        for (const Curve& curve : m_curves.curves)
            spec.series.push_back(seriesOf(curve));
        spec.y = verticalAxis(spec.series);
        for (const Stretch& stretch : m_curves.stretches) {
            spec.strip.push_back({axisValue(m_field, stretch.from), axisValue(m_field, stretch.to),
                                  seriesColor(m_shortlist, stretch.option), nameOf(stretch.option),
                                  nameOf(stretch.option) + " is cheapest " + spanOf(stretch)});
        }
        spec.stripTitle = allCompete() ? "Cheapest" : "Winner";
        spec.verticals.push_back({.x = axisValue(m_field, m_curves.sweep.value), .label = "You are here"});
        std::string caption = "Each option is resized at every point.";
        if (m_discountRate > 0) {
            caption += " Costs are present values at " + formatPercent(m_discountRate) +
                       " per year, so they differ from the totals.";
        }
        if (!allCompete()) {
            spec.note = "Dashed: has a caveat";
            caption += " Dashed options have a caveat and are not counted.";
        }
        if (std::ranges::any_of(m_curves.curves, [](const Curve& curve) { return !curve.costs.back(); })) {
            appendPart(spec.note, "×: at its limit", " · ");
            caption += " At an ×, an option reaches a supply, time or budget limit.";
        }
        if (std::ranges::any_of(spec.series, &PlotSeries::jagged)) {
            appendPart(spec.note, "Bold: trend", " · ");
            caption += " Bold lines are trends; the exact cost, in pale, jumps as servers are added.";
        }
        const std::string elsewhere = findingElsewhere();
        if (elsewhere.empty())
            return {title(), caption, std::move(spec), findingHere(m_curves.curves.size() > 1)};
        return {title(), caption, std::move(spec), findingHere(false) + "; " + elsewhere};
    }

private:
    const std::string& nameOf(size_t option) const
    {
        return m_names[std::ranges::find(m_curves.curves, option, &Curve::option) - m_curves.curves.begin()];
    }

    bool allCompete() const { return std::ranges::all_of(m_curves.curves, &Curve::competes); }

    std::string title() const
    {
        if (m_view == CurveView::UnitCost)
            return "Cost per " + unitCost(m_work, {}).denominator;
        if (m_view == CurveView::Total)
            return "Total cost";
        return allCompete() ? "Cost above the cheapest" : "Cost compared with the winner";
    }

    std::optional<double> heightOf(const Curve& curve, size_t point) const
    {
        if (m_view == CurveView::AboveCheapest)
            return curve.premiums[point] ? std::optional(*curve.premiums[point] * 100) : std::nullopt;
        const std::optional<Money>& cost = (m_view == CurveView::Total ? curve.costs : curve.unitCosts)[point];
        return cost ? std::optional(m_currency.value(*cost)) : std::nullopt;
    }

    PlotSeries seriesOf(const Curve& curve) const
    {
        const Option& option = m_result.options[curve.option];
        PlotSeries series{.name = nameOf(curve.option),
                          .color = seriesColor(m_shortlist, curve.option),
                          .style = curve.competes ? PlotSeries::Style::Line : PlotSeries::Style::DashedLine,
                          .jagged = m_view == CurveView::UnitCost ? hasTeeth(curve)
                                                                  : m_view == CurveView::AboveCheapest &&
                                                                        std::ranges::any_of(m_curves.curves, hasTeeth)};
        const std::string label = optionLabel(*option.offer);
        for (size_t i = 0; i < m_curves.x.size(); ++i) {
            PlotPoint& point = series.points.emplace_back(
                PlotPoint{axisValue(m_field, m_curves.x[i]),
                          heightOf(curve, i).value_or(std::numeric_limits<double>::quiet_NaN())});
            if (!curve.costs[i])
                continue;
            point.tip = label + " at " + formatFieldNumber(m_field, m_curves.x[i]) + "\n" +
                        m_currency(*curve.costs[i]) + " in present value" +
                        (option.hasHardware() ? ", on " + formatCount(curve.devices[i], "device") : "");
            if (const double premium = curve.premiums[i].value_or(0); std::abs(premium) >= 0.001)
                point.tip +=
                    "\n" + formatPercent(std::abs(premium)) + (premium > 0 ? " above" : " below") + " the cheapest";
        }
        return series;
    }

    double highestChangeOfLead() const
    {
        double highest = 0;
        for (size_t i = 1; i < m_curves.stretches.size(); ++i) {
            const Stretch& stretch = m_curves.stretches[i];
            const auto point = std::ranges::lower_bound(m_curves.x, stretch.from) - m_curves.x.begin();
            const Curve& winner = *std::ranges::find(m_curves.curves, stretch.option, &Curve::option);
            highest = std::max(highest, heightOf(winner, point).value_or(0));
        }
        return highest;
    }

    /// Whether a unit cost jumps up again and again as servers are added.
    static bool hasTeeth(const Curve& curve)
    {
        int teeth = 0;
        for (size_t i = 1; i < curve.costs.size(); ++i) {
            if (curve.unitCosts[i - 1] && curve.devices[i] > curve.devices[i - 1] &&
                curve.unitCosts[i].value_or(Money{}) > curve.unitCosts[i - 1].value_or(Money{}) * 1.04)
                ++teeth;
        }
        return teeth > 1;
    }

    /// Lines that soar at one end run off the top, so that the differences near the scenario fill the plot.
    Axis verticalAxis(const std::vector<PlotSeries>& series) const
    {
        double lowest = HUGE_VAL, highest = 0, highestHere = 0, highestLeast = 0;
        for (const PlotSeries& line : series) {
            double least = HUGE_VAL;
            for (size_t i = 0; i < line.points.size(); ++i) {
                if (const double y = line.points[i].y; std::isfinite(y)) {
                    least = std::min(least, y);
                    highest = std::max(highest, y);
                    highestHere = i == m_curves.here ? std::max(highestHere, y) : highestHere;
                }
            }
            lowest = std::min(lowest, least);
            highestLeast = std::isfinite(least) ? std::max(highestLeast, least) : highestLeast;
        }
        const double shown = std::max(highestHere, highestLeast);
        if (m_view == CurveView::AboveCheapest)
            return {.suffix = "%", .signedTicks = true, .ceiling = std::max(shown * 1.6, 30.0)};
        Axis axis = m_currency.axis(m_discountRate > 0 ? "Present value at " + formatPercent(m_discountRate) : "Cost");
        if (m_view == CurveView::UnitCost)
            axis.ceiling = std::max(shown * 1.3, highestChangeOfLead() * 1.8);
        highest = std::min(highest, axis.ceiling.value_or(highest));
        axis.logarithmic =
            lowest > 0 && (m_view == CurveView::Total ? m_curves.sweep.logarithmic : highest > lowest * 2.5);
        axis.fromZero = m_view == CurveView::Total && !axis.logarithmic;
        return axis;
    }

    /// Empty where the input is no amount of work.
    std::string countedNoun() const
    {
        const std::string& key = m_field.key;
        if (key == "users" || key == "steps" || key == "devices")
            return key.substr(0, key.size() - 1);
        const bool counted = key == "requests_per_s" || key == "tokens" || key == "requests" || key == "items";
        return counted ? workUnit(m_work.job) : "";
    }

    std::string valueOf(double x) const
    {
        if (countedNoun().empty())
            return formatFieldNumber(m_field, x, 2);
        return amountOf(roundToDigits(x, 2), countedNoun()) + (m_field.key == "requests_per_s" ? " per second" : "");
    }

    std::string subjectOfValue() const
    {
        return countedNoun().empty() ? "with " + uncapitalized(m_field.label) + " " : "";
    }

    /// "above 60 requests a second", "with utilization from 20% to 45%"
    std::string spanOf(const Stretch& stretch) const
    {
        const bool first = stretch.from <= m_curves.x.front(), last = stretch.to >= m_curves.x.back();
        if (first && last)
            return "throughout";
        const std::string subject = subjectOfValue();
        if (first || last)
            return subject + (first ? "below " + valueOf(stretch.to) : "above " + valueOf(stretch.from));
        const std::string from =
            countedNoun().empty() ? valueOf(stretch.from) : formatCompact(roundToDigits(stretch.from, 2));
        return subject + "from " + from + " to " + valueOf(stretch.to);
    }

    /// Who wins at the scenario's own value, and by how much.
    std::string findingHere(bool nameSecond) const
    {
        const std::optional<Lead>& lead = m_curves.lead;
        if (!lead)
            return "None of these can run the workload here";
        const std::string& name = nameOf(lead->option);
        if (!lead->second)
            return name + (m_curves.curves.size() > 1 ? " is the only one without a caveat" : " is the only option");
        if (lead->margin < 0.005)
            return name + " and " + midSentence(nameOf(*lead->second)) + " tie here";
        // The cheapest of the pins need not be what Ridgepoint recommends.
        const std::string leads = name + (lead->option == m_result.recommended ? " wins here" : " is cheapest here");
        if (!std::isfinite(lead->margin))
            return leads;
        const bool multiple = lead->margin >= 0.995;
        const std::string gap = multiple ? formatNumber(1 + lead->margin, 2) + "×" : formatWholePercent(lead->margin);
        if (!nameSecond)
            return leads + " by " + gap;
        return leads + "; " + midSentence(nameOf(*lead->second)) + " costs " + gap + (multiple ? " as much" : " more");
    }

    /// The nearest lasting lead of another option.
    std::string findingElsewhere() const
    {
        const Sweep& sweep = m_curves.sweep;
        const auto distance = [&](const Stretch& stretch) {
            return std::abs(sweep.positionOf(std::clamp(sweep.value, stretch.from, stretch.to)) -
                            sweep.positionOf(sweep.value));
        };
        const Stretch* nearest = nullptr;
        for (const Stretch& stretch : m_curves.stretches) {
            if (m_curves.lead && stretch.option != m_curves.lead->option &&
                sweep.positionOf(stretch.to) - sweep.positionOf(stretch.from) >= leastStretch &&
                (!nearest || distance(stretch) < distance(*nearest)))
                nearest = &stretch;
        }
        if (!nearest)
            return {};
        // To outlast the leader is not to beat it: the successor may cost several times as much.
        const double start = std::clamp(sweep.value, nearest->from, nearest->to);
        const auto next = static_cast<size_t>(std::ranges::lower_bound(m_curves.x, start) - m_curves.x.begin());
        const size_t first = start > sweep.value || next == 0 ? next : next - 1;
        const Curve& leader =
            *std::ranges::find(m_curves.curves, m_curves.lead.value_or(Lead{}).option, &Curve::option);
        if (first < leader.costs.size() && !leader.costs[first])
            return "it is past its limit " + subjectOfValue() + (start > sweep.value ? "above " : "below ") +
                   valueOf(start);
        return midSentence(nameOf(nearest->option)) + " wins " + spanOf(*nearest);
    }

    const WorkloadComparison& m_result;
    const Workload& m_work;
    const CostCurves& m_curves;
    const Field& m_field;
    Currency m_currency;
    double m_discountRate;
    std::vector<Shortlisted> m_shortlist;
    CurveView m_view;
    std::vector<std::string> m_names;
};

} // namespace

CurveView clearestView(const CostCurves& curves)
{
    constexpr double closeTogether = 0.25;
    const auto isClose = [](const std::optional<double>& premium) {
        return std::abs(premium.value_or(0)) < closeTogether;
    };
    const bool close = std::ranges::all_of(curves.curves, [&](const Curve& curve) {
        return isClose(curve.premiums[curves.here]) &&
               std::ranges::count_if(curve.premiums, isClose) >= std::ssize(curve.premiums) * 4 / 5;
    });
    const bool unitless = curves.curves.empty() || !curves.curves.front().unitCosts[curves.here];
    return unitless || (close && curves.curves.size() > 1) ? CurveView::AboveCheapest : CurveView::UnitCost;
}

ChartSpec costCurveChart(const Comparison& comparison, size_t workload, const CostCurves& curves,
                         std::optional<CurveView> view)
{
    if (curves.curves.empty() || !curves.sweep.input.field)
        return {"Cost curve", nothingToChart, PlotSpec{}};
    return CurveChartWriter(comparison, workload, curves, view.value_or(clearestView(curves))).write();
}

} // namespace ridgepoint
