#include "present/meeting/variants.h"

#include "core/numbers.h"
#include "core/text.h"
#include "explain/figure_address.h"
#include "plan/decision.h"
#include "present/decision/recommendation.h"
#include "present/ranking/shortlist.h"
#include "present/text/currency.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "scenario/fields/text.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

Cell costChangeCell(const Currency& currency, Money before, Money after)
{
    if (differenceInWords(currency, after, before) == "the same")
        return {.text = "None", .number = 0, .tone = Tone::Muted};
    const bool rises = after > before;
    const std::string sign = rises ? "+" : "−";
    const Money size = rises ? after - before : before - after;
    return {.text = sign + currency.differenceCell(size, before).text +
                    (before > Money{} ? " (" + sign + formatPercent(size / before) + ")" : ""),
            .number = currency.value(after - before),
            .tone = rises ? Tone::Caution : Tone::Good};
}

void addAnswerCells(std::vector<Cell>& row, const Comparison& base, const Comparison& shown, size_t workload,
                    std::optional<size_t> variant)
{
    const auto figure = [&](const char* step) { return FigureAddress{variant, workload, "", step}.text(); };
    const Currency currency(base.scenario);
    const Option* before = base.requested(workload);
    const Option* after = shown.requested(workload);
    const bool moved = after && (!before || before->id() != after->id());
    row.push_back(after ? Cell{.text = optionTitle(*after), .tone = moved ? Tone::Strong : Tone::Plain}
                        : Cell{.text = "Nothing fits", .tone = Tone::Bad});
    row.push_back(after ? currency.cell(after->cost.total, figure("cost.total_usd")) : Cell{});
    row.push_back(before && after && &shown != &base ? costChangeCell(currency, before->cost.total, after->cost.total)
                                                     : Cell{});
    if (base.workloads.size() > 1 && shown.decision)
        row.push_back(currency.cell(shown.decision->request.cost.total, figure("plan.cost.total_usd")));
}

bool sameAnswer(const Comparison& base, const Comparison& varied)
{
    for (size_t workload = 0; workload < base.workloads.size(); ++workload) {
        const Option *before = base.requested(workload), *after = varied.requested(workload);
        if (before && after ? before->id() != after->id() : before != after)
            return false;
    }
    return true;
}

std::string mapAxisTitle(const Field& field)
{
    const bool unitInLabels = field.unit.empty() || field.unit == "%" || field.unit == "×";
    return field.label + (unitInLabels ? "" : " (" + field.unit + ")");
}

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

/// The legend's entry for each winner. Where there are more than colors, those on one chip share an entry. What is on
/// the shortlist keeps its color.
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
        const auto listed = std::ranges::find_if(shortlist, [&](const Shortlisted& entry) {
            const Option& option = comparison.workloads[workload].options[entry.option];
            return option.offer->accelerator->shortName == winner.accelerator->shortName &&
                   (byChip || (option.kind == winner.kind && option.offer->plan == winner.plan));
        });
        while (std::ranges::count(shortlist, spare, &Shortlisted::series) > 0)
            ++spare;
        const Color color = listed != shortlist.end() ? seriesColor(*listed) : Color{.index = spare++};
        entries.push_back({.color = color,
                           .symbol = distinct < letters ? std::string(1, static_cast<char>('A' + distinct))
                                                        : std::to_string(distinct + 1),
                           .tip = name});
        ++distinct;
    }
    return entries;
}

} // namespace

VariantComparisons compareVariants(const Comparison& base, EstimateCache* cache, const std::function<bool()>& cancelled)
{
    VariantComparisons varied;
    for (const Variant& variant : base.scenario.variants) {
        if (cancelled && cancelled())
            break;
        varied.push_back(std::make_shared<const Comparison>(compareVariant(base, variant, cache)));
    }
    return varied;
}

std::vector<Input> variableInputs(const Scenario& scenario, size_t workload)
{
    std::vector<Input> inputs;
    for (const Sweep& sweep : mainSweepsFor(scenario, workload))
        inputs.push_back(sweep.input);
    for (const Field& field : fields()) {
        const Input input{&field, field.perWorkload ? workload : 0};
        const std::string& key = field.key;
        const bool movesNothing =
            key == "name" || key == "description" || key == "choice_reason" || key.starts_with("report.");
        if (!movesNothing && key != "kind" && applies(input, scenario) && std::ranges::count(inputs, input) == 0)
            inputs.push_back(input);
    }
    return inputs;
}

std::string unusedVariantName(const Scenario& scenario, const std::string& name)
{
    std::string unused = name;
    for (int number = 2; findVariant(scenario, unused); ++number)
        unused = name + " " + std::to_string(number);
    return unused;
}

void swapWithVariant(Scenario& scenario, size_t index)
{
    const Variant& variant = scenario.variants[index];
    Scenario adopted = applyVariant(scenario, variant);
    const std::string former = unusedVariantName(scenario, "Before: " + variant.name);
    adopted.variants = scenario.variants;
    adopted.variants[index] = variantBetween(adopted, scenario, former);
    // An option pinned in the variant is now the scenario's own; the scenario's pins follow the edit, as any do.
    for (Pin pin : scenario.pins) {
        if (pin.variant == variant.name)
            pin.variant.clear();
        if (!isPinned(adopted, pin))
            adopted.pins.push_back(pin);
    }
    scenario = std::move(adopted);
}

std::string inputTitle(const Scenario& scenario, const Input& input, size_t workloadInView)
{
    const bool elsewhere = input.field->perWorkload && input.workload != workloadInView;
    return input.field->label + (elsewhere ? " (" + workloadTitle(scenario, input.workload) + ")" : "");
}

std::vector<std::string> changesInWords(const Comparison& base, const Variant& variant, size_t workloadInView)
{
    const Scenario varied = applyVariant(base.scenario, variant);
    std::vector<std::string> changes;
    for (size_t i = 0; i < varied.workloads.size(); ++i) {
        const ModelShape& before = base.scenario.workloads[i].job.model;
        if (const ModelShape& after = varied.workloads[i].job.model; after != before)
            changes.push_back("Model: " + before.name + " → " + after.name);
    }
    for (const Difference& difference : differences(base.scenario, varied)) {
        const Field& field = *difference.input.field;
        std::string before = formatFieldValue(field, difference.before, *base.catalog);
        const std::string after = formatFieldValue(field, difference.after, *base.catalog);
        if (const std::string unit = " " + field.unit; before.ends_with(unit) && after.ends_with(unit))
            before.resize(before.size() - unit.size());
        changes.push_back(inputTitle(base.scenario, difference.input, workloadInView) + ": " + before + " → " + after);
    }
    return changes;
}

std::string effectInWords(const Comparison& base, const Comparison& varied, size_t workload)
{
    const Currency currency(base.scenario);
    const Option* before = base.requested(workload);
    const Option* after = varied.requested(workload);
    if (!after)
        return before ? "With these changes, nothing fits." : "Nothing fits, with or without these changes.";
    const std::string answer = optionTitle(*after) + ", for " + currency(after->cost.total);
    if (!before)
        return "With these changes, an option fits: " + answer + ".";
    const bool sameCost = currency(before->cost.total) == currency(after->cost.total);
    const std::string instead = sameCost ? "." : " instead of " + currency(before->cost.total) + ".";
    if (before->id() == after->id())
        return (isChosenByUser(varied, workload) ? "Your request is unchanged: " : "The same option still wins: ") +
               answer + instead;
    const Option* kept = varied.workloads[workload].find(before->id());
    return "The answer changes to " + answer + instead + " The original answer " +
           (kept ? "would cost " + currency(kept->cost.total) + " (" + optionTitle(*kept) + ")." : "is ruled out.");
}

Table variantsTable(const Comparison& base, const VariantComparisons& varied, size_t workload)
{
    Table table{.title = "How each variant changes the answer",
                .columns = {{"Scenario"}, {"What changes"}, {"Best option"}, {"Total", true}, {"Change", true}}};
    if (base.workloads.size() > 1)
        table.columns.push_back({"All workloads", true});
    table.rows.push_back({{.text = "Base scenario", .tone = Tone::Strong}, {}});
    addAnswerCells(table.rows.back(), base, base, workload, std::nullopt);
    for (size_t i = 0; i < base.scenario.variants.size(); ++i) {
        const Variant& variant = base.scenario.variants[i];
        const std::vector<std::string> changes = changesInWords(base, variant, workload);
        table.rows.push_back({{.text = variant.name, .tone = Tone::Strong},
                              changes.empty() ? Cell{.text = "No changes yet", .tone = Tone::Muted}
                                              : Cell{.text = join(changes, "; "), .tip = join(changes, "\n")}});
        if (i < varied.size())
            addAnswerCells(table.rows.back(), base, *varied[i], workload, i);
    }
    for (std::vector<Cell>& row : table.rows)
        row.resize(table.columns.size());
    return table;
}

Table variantsOverview(const Comparison& base, const VariantComparisons& varied)
{
    const bool several = base.workloads.size() > 1;
    const Currency currency(base.scenario);
    Table table = variantsTable(base, varied, 0);
    table.title.clear();
    table.columns.resize(5);
    for (size_t i = 0; i < table.rows.size(); ++i) {
        std::vector<Cell>& row = table.rows[i];
        row.resize(5);
        row[0].tone = i == 0 ? Tone::Strong : Tone::Plain;
        if (!several || i > varied.size())
            continue;
        const Comparison& shown = i == 0 ? base : *varied[i - 1];
        if (i > 0)
            row[1] = textCell(join(changesInWords(base, base.scenario.variants[i - 1], base.workloads.size()), "; "));
        row[2] = textCell(recommendationFor(shown).what, !shown.decision           ? Tone::Bad
                                                         : sameAnswer(base, shown) ? Tone::Plain
                                                                                   : Tone::Strong);
        row[3] = shown.decision ? currency.cell(shown.decision->request.cost.total) : Cell{};
        row[4] = i > 0 && base.decision && shown.decision
                     ? costChangeCell(currency, base.decision->request.cost.total, shown.decision->request.cost.total)
                     : Cell{};
    }
    return table;
}

std::string variantsFinding(const Comparison& base, const VariantComparisons& varied)
{
    std::vector<std::string> changing;
    std::vector<Money> totals;
    for (size_t i = 0; i < varied.size(); ++i) {
        if (!sameAnswer(base, *varied[i]))
            changing.push_back(base.scenario.variants[i].name);
        if (varied[i]->decision)
            totals.push_back(varied[i]->decision->request.cost.total);
    }
    const std::string all = std::to_string(varied.size()) + " what-ifs";
    const std::string every = varied.size() == 2 ? "both what-ifs" : "all " + all;
    if (changing.size() == 1)
        return "“" + changing.front() + "” " + (base.decision ? "changes the answer" : "makes the workload feasible") +
               (varied.size() == 1   ? ""
                : varied.size() == 2 ? "; the other what-if does not"
                                     : "; the other what-ifs do not");
    if (!changing.empty())
        return "The answer changes in " +
               (changing.size() == varied.size() ? every : std::to_string(changing.size()) + " of " + all);
    if (totals.empty())
        return varied.empty() ? "" : "No what-if makes the workload feasible";
    const auto [least, most] = std::ranges::minmax(totals);
    return "The answer holds " +
           (varied.size() == 1 ? "for “" + base.scenario.variants.front().name + "”" : "in " + every) + ", at " +
           Currency(base.scenario).range(least, most);
}

ChartSpec winnerMapChart(const Comparison& comparison, size_t workload, const WinnerMap& map)
{
    const Currency currency(comparison.scenario);
    const Field& across = *map.across.input.field;
    const Field& down = *map.down.input.field;
    const GridCell nothing{.color = {Color::Scale::Neutral}, .symbol = "–", .tip = "Nothing fits"};
    GridSpec grid{.xTitle = mapAxisTitle(across), .yTitle = mapAxisTitle(down), .contiguous = true};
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
    const std::string alone = comparison.workloads.size() > 1 ? " The map considers this workload alone." : "";
    return {.title = "Which option wins where",
            .caption =
                oneWinner ? grid.legend[0].tip + ", wins everywhere: these two inputs do not change the answer." + alone
                          : "● is your scenario. Each cell is the best option at those two values, with all "
                            "other inputs unchanged." +
                                alone,
            .content = std::move(grid)};
}

} // namespace ridgepoint
