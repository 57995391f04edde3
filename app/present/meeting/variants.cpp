#include "present/meeting/variants.h"

#include "analysis/sweep.h"
#include "core/numbers.h"
#include "core/text.h"
#include "explain/figure_address.h"
#include "plan/decision.h"
#include "present/decision/recommendation.h"
#include "present/text/currency.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>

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

} // namespace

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

} // namespace ridgepoint
