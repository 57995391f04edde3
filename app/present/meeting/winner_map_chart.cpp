#include "present/meeting/winner_map_chart.h"

#include "core/numbers.h"
#include "explain/figure_address.h"
#include "present/findings/charts.h"
#include "present/ranking/shortlist.h"
#include "present/text/colors.h"
#include "present/text/currency.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "scenario/fields/text.h"

#include <algorithm>

namespace ridgepoint {

namespace {

std::string mapAxisLabel(const Field& field, double value)
{
    return field.unit == "%" || field.unit == "×" ? formatFieldNumber(field, value) : formatCompact(value);
}

std::string mapWinnerInWords(const MapWinner& winner)
{
    const std::string& chip = winner.accelerator->shortName;
    if (winner.kind == OptionKind::HostedApi || winner.kind == OptionKind::ChangeNothing)
        return chip;
    const std::string terms = planInWords(Offer{.plan = winner.plan});
    return chip + ", " +
           (winner.kind == OptionKind::Offer ? terms
            : winner.kind == OptionKind::Mix ? terms + " plus overflow"
                                             : uncapitalized(std::string(labelOf(winner.kind))));
}

size_t cellsWonAt(const WinnerMap& map, const MapWinner& winner, const std::string& provider)
{
    size_t count = 0;
    for (const std::vector<MapCell>& row : map.cells) {
        count += std::ranges::count_if(row, [&](const MapCell& cell) {
            return cell.winner && map.winners[*cell.winner] == winner && cell.provider == provider;
        });
    }
    return count;
}

/// The legend's entry for each winner. Where there are more than colors, those on one chip share an entry. What is on
/// the shortlist keeps its color, and the rest is pale.
std::vector<GridCell> mapEntries(const Comparison& comparison, size_t workload, const WinnerMap& map)
{
    constexpr size_t letters = 26;
    const bool byChip = map.winners.size() > distinctSeriesColors;
    const std::vector<Shortlisted> shortlist = shortlistOf(comparison, workload);
    std::vector<GridCell> entries;
    size_t distinct = 0;
    int spare = 0;
    for (const MapWinner& winner : map.winners) {
        const std::string name = byChip ? winner.accelerator->shortName : mapWinnerInWords(winner);
        if (const auto same = std::ranges::find(entries, name, &GridCell::tip); same != entries.end()) {
            entries.push_back(GridCell(*same));
            continue;
        }
        const auto likeness = [&](const Shortlisted& entry) -> size_t {
            const Option& option = comparison.workloads[workload].options[entry.option];
            const bool same = option.offer->accelerator->shortName == winner.accelerator->shortName &&
                              (byChip || (option.kind == winner.kind && option.offer->plan == winner.plan));
            // Of two that win no cell themselves, the one without a caveat is more like the winner.
            return same ? (option.concern == 0 ? 2 : 1) + 2 * cellsWonAt(map, winner, option.offer->provider->name) : 0;
        };
        const auto listed = std::ranges::max_element(shortlist, {}, likeness);
        while (std::ranges::count(shortlist, spare, &Shortlisted::series) > 0)
            ++spare;
        const Color color = shortlist.empty()       ? Color{.index = spare++}
                            : likeness(*listed) > 0 ? seriesColor(*listed)
                                                    : Color{Color::Scale::PaleSeries, spare++};
        entries.push_back({.color = color,
                           .symbol = distinct < letters ? std::string(1, static_cast<char>('A' + distinct))
                                                        : std::to_string(distinct + 1),
                           .tip = name});
        ++distinct;
    }
    return entries;
}

} // namespace

ChartSpec winnerMapChart(const Comparison& comparison, size_t workload, const WinnerMap& map)
{
    const Currency currency(comparison.scenario);
    const Field& across = *map.across.input.field;
    const Field& down = *map.down.input.field;
    const GridCell nothing{.color = {Color::Scale::Neutral}, .symbol = "–", .tip = "Nothing fits"};
    GridSpec grid{.xTitle = axisOf(across).title, .yTitle = axisOf(down).title, .contiguous = true};
    const std::vector<GridCell> entries = mapEntries(comparison, workload, map);
    for (const GridCell& entry : entries) {
        if (std::ranges::count(grid.legend, entry.tip, &GridCell::tip) == 0)
            grid.legend.push_back(entry);
    }
    for (const double x : map.x)
        grid.columns.push_back(mapAxisLabel(across, x));

    bool anyEmpty = false;
    for (size_t row = map.y.size(); row-- > 0;) {
        GridRow& shown = grid.rows.emplace_back(GridRow{.label = mapAxisLabel(down, map.y[row])});
        for (size_t column = 0; column < map.x.size(); ++column) {
            const MapCell& cell = map.cells[row][column];
            GridCell& drawn = shown.cells.emplace_back(cell.winner ? entries[*cell.winner] : nothing);
            anyEmpty = anyEmpty || !cell.winner;
            if (cell.winner)
                drawn.tip = mapWinnerInWords(map.winners[*cell.winner]) + "\n" + cell.provider +
                            (cell.devices > 0 ? ", " + formatCount(cell.devices, "device") : "") + ", present value " +
                            currency(cell.cost);
            drawn.tip += "\n" + across.label + ": " + formatFieldNumber(across, map.x[column]) + "\n" + down.label +
                         ": " + formatFieldNumber(down, map.y[row]);
            if (map.x[column] == map.across.value && map.y[row] == map.down.value) {
                drawn.symbol = "●";
                drawn.tip += "\nYour scenario";
            }
        }
    }
    if (anyEmpty)
        grid.legend.push_back(nothing);
    const bool oneWinner = map.winners.size() == 1 && !anyEmpty;
    std::string remarks = comparison.workloads.size() > 1 ? " The map considers this workload alone." : "";
    if (std::ranges::any_of(entries, [](const GridCell& entry) { return entry.color.scale != Color::Scale::Series; }))
        remarks += " Pale options are not on the shortlist.";
    return {.title = "Which option wins where",
            .caption = oneWinner ? grid.legend[0].tip +
                                       ", wins everywhere: these two inputs do not change the answer." + remarks
                                 : "● is your scenario. Each cell is the best option at those two values, with all "
                                   "other inputs unchanged." +
                                       remarks,
            .content = std::move(grid)};
}

} // namespace ridgepoint
