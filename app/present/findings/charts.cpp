#include "present/findings/charts.h"

#include "core/numbers.h"
#include "core/text.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "scenario/fields/text.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

std::string swingEnd(const Swing& swing, double value)
{
    if (swing.lever == Swing::Lever::Input)
        return formatFieldNumber(*swing.input.field, value);
    return (value >= 1 ? "+" : "−") + formatPercent(std::abs(value - 1));
}

/// "27 to 45 months": a unit that both ends share is said once.
std::string swingSpan(const Swing& swing)
{
    std::string low = swingEnd(swing, swing.low);
    const std::string high = swingEnd(swing, swing.high);
    if (swing.lever == Swing::Lever::Input) {
        const std::string unit = " " + swing.input.field->unit;
        if (low.ends_with(unit) && high.ends_with(unit))
            low.resize(low.size() - unit.size());
    }
    return low + " to " + high;
}

/// Empty while the recommendation stands.
std::string upsetAt(const WorkloadComparison& result, const Outcome& outcome)
{
    return outcome.upset && outcome.winner ? optionLabel(*result.options[*outcome.winner].offer) : "";
}

} // namespace

std::string swingName(const Swing& swing)
{
    if (swing.lever == Swing::Lever::Input)
        return swing.input.field->label;
    return swing.lever == Swing::Lever::Speed ? "Chip speed" : "Price";
}

Axis axisOf(const Field& field, bool logarithmic)
{
    Axis axis{.title = field.label, .logarithmic = logarithmic, .fromZero = false};
    if (field.unit == "%" || field.unit == "×")
        axis.suffix = field.unit;
    else if (!field.unit.empty())
        axis.title += " (" + field.unit + ")";
    return axis;
}

double axisValue(const Field& field, double value)
{
    return field.unit == "%" ? value * 100 : value;
}

ChartSpec tornadoChart(const Comparison& comparison, size_t workload, const std::vector<Swing>& swings)
{
    const Currency currency(comparison.scenario);
    const Option* leader = leaderOf(comparison.workloads[workload], comparison.scenario.aim);
    BarSpec spec{.axis = currency.axis("Present value")};
    if (!leader || swings.empty())
        return {"What matters most", "There is no recommendation to test.", std::move(spec)};
    if (spec.axis)
        spec.axis->fromZero = false;
    const double base = currency.value(leader->cost.presentValue);
    spec.legend = {{"Lower input", {Color::Scale::Part, 0}}, {"Higher input", {Color::Scale::Part, 2}}};
    // A cost that the leader cannot reach is another option's, and must not pass for its own.
    const Color replaced{Color::Scale::Neutral};
    if (std::ranges::any_of(swings, [](const Swing& swing) { return !swing.atLow.cost || !swing.atHigh.cost; }))
        spec.legend.push_back({"Does not fit: the next best", replaced});
    for (const Swing& swing : swings) {
        Bar bar{.label = swingName(swing), .value = swingSpan(swing)};
        for (const bool high : {false, true}) {
            const Outcome& outcome = high ? swing.atHigh : swing.atLow;
            const std::optional<Money> cost = outcome.cost ? outcome.cost : outcome.winnerCost;
            const std::string upset = upsetAt(comparison.workloads[workload], outcome);
            bar.highlighted = bar.highlighted || !upset.empty() || !outcome.cost;
            if (!cost)
                continue;
            const double end = currency.value(*cost);
            const std::string then = !outcome.cost   ? "does not fit\n" + upset + " then costs " + currency(*cost)
                                     : upset.empty() ? currency(*cost)
                                                     : currency(*cost) + "\n" + upset + " then wins";
            bar.segments.push_back({std::min(base, end), std::max(base, end),
                                    outcome.cost ? spec.legend[high ? 1 : 0].color : replaced, "",
                                    bar.label + " at " + swingEnd(swing, high ? swing.high : swing.low) + ": " + then});
        }
        // Both ends may fall on one side, and the shorter must not be hidden.
        std::sort(bar.segments.begin(), bar.segments.end(),
                  [](const BarSegment& a, const BarSegment& b) { return a.to - a.from > b.to - b.from; });
        spec.bars.push_back(std::move(bar));
    }
    spec.verticals.push_back({.x = base, .label = currency(leader->cost.presentValue)});
    return {"What matters most",
            "The cost of " + optionLabel(*leader->offer) +
                " as each input changes. A highlighted input can change the winner.",
            std::move(spec)};
}

Table sensitivityTable(const Comparison& comparison, size_t workload, const std::vector<Swing>& swings)
{
    const Currency currency(comparison.scenario);
    Table table{.title = "What matters most",
                .columns = {{"Input"},
                            {"Low", true},
                            {"Present value", true},
                            {"High", true},
                            {"Present value", true},
                            {"Best option then"}}};
    const auto costCell = [&](const Outcome& outcome, const char* end) {
        const std::string figure =
            "analysis.sensitivity." + std::to_string(table.rows.size()) + end + "present_value_usd";
        return outcome.cost ? currency.cell(*outcome.cost, figure) : textCell("Does not fit", Tone::Bad);
    };
    for (const Swing& swing : swings) {
        const std::string low = upsetAt(comparison.workloads[workload], swing.atLow);
        const std::string high = upsetAt(comparison.workloads[workload], swing.atHigh);
        std::string upsets = low.empty() ? "" : "Low: " + low;
        appendPart(upsets, high.empty() ? "" : "High: " + high, ". ");
        table.rows.push_back({textCell(swingName(swing)), textCell(swingEnd(swing, swing.low)),
                              costCell(swing.atLow, ".at_low."), textCell(swingEnd(swing, swing.high)),
                              costCell(swing.atHigh, ".at_high."),
                              upsets.empty() ? textCell("Same", Tone::Muted) : textCell(upsets, Tone::Caution)});
    }
    return table;
}

} // namespace ridgepoint
