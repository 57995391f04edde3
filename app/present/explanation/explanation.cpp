#include "present/explanation/explanation.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "core/text.h"
#include "plan/compare.h"
#include "present/explanation/heading.h"
#include "present/explanation/sources.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/prices.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ridgepoint {

namespace {

bool leadsElsewhere(const std::string& figure, const std::string& topic)
{
    return figure.starts_with("workloads[") || (!topicOf(figure).empty() && topicOf(figure) != topic);
}

/// A figure passed on without its step's id still leads to that step.
TraceValue linkedToItsStep(TraceValue figure, const std::string& topic, const std::vector<ExplainedStep>& earlier)
{
    if (figure.origin != Origin::Step || leadsElsewhere(figure.reference, topic))
        return figure;
    const auto step = std::ranges::find_if(earlier, [&](const ExplainedStep& candidate) {
        return candidate.id == figure.reference || (figure.reference.empty() && candidate.result.name == figure.name &&
                                                    candidate.result.value == figure.value);
    });
    figure.reference = step == earlier.end() ? "" : step->id;
    return figure;
}

/// "Matrix products (decode)", where another step has the same name.
std::string distinctStepName(const TraceStep& step, const Trace& trace)
{
    const size_t dot = step.id.rfind('.');
    const bool shared =
        std::ranges::count_if(trace, [&](const TraceStep& other) { return other.result.name == step.result.name; }) > 1;
    return capitalized(step.result.name) +
           (shared && dot != std::string::npos && topicOf(step.id).empty()
                ? " (" + join(split(join(split(step.id.substr(0, dot), '.'), " "), '_'), " ") + ")"
                : "");
}

std::string displayCurrencyNote(const Currency& currency, const TraceValue& result)
{
    if (result.unit != "USD" || currency.note().empty())
        return {};
    return "Shown elsewhere as " + currency(result.value * units::usd) + ". " + currency.note();
}

void countMemoryAsVendorsDo(ExplainedStep& step)
{
    const auto reword = [](std::string& text, TraceValue figure) {
        if (figure.unit != "GB")
            return;
        figure.value *= units::gigabyte / memoryGigabyte;
        text = figureInWords(figure);
    };
    reword(step.text, step.result);
    for (Ingredient& ingredient : step.ingredients)
        reword(ingredient.text, ingredient.figure);
    if (step.result.unit == "GB")
        appendPart(step.note, "Memory is counted as on data sheets: 1 GB is 1,073,741,824 bytes.");
}

} // namespace

Explanation::Explanation(const Comparison& comparison, size_t workload, const Option& option)
{
    explain(comparison, {.workload = workload, .offer = option.id()}, nullptr);
}

Explanation::Explanation(const Comparison& comparison, const FigureAddress& figure, const Analysis* analysis)
{
    const std::vector<Variant>& variants = comparison.scenario.variants;
    if (!figure.variant)
        explain(comparison, figure, analysis);
    else if (*figure.variant < variants.size()) {
        const Variant& variant = variants[*figure.variant];
        explain(compareVariant(comparison, variant), figure, nullptr);
        markChangesOf(variant);
    }
}

/// Editing the scenario's own value would not move the variant's.
void Explanation::markChangesOf(const Variant& variant)
{
    m_subtitle = "Variant “" + variant.name + "” · " + m_subtitle;
    std::set<std::string> changed;
    for (const auto& change : variant.changes)
        changed.insert(change.first);
    for (const auto& model : variant.models)
        changed.insert(workloadPath(model.first, "model"));
    for (ExplainedStep& step : m_steps) {
        for (Ingredient& ingredient : step.ingredients) {
            const auto* input = std::get_if<Ingredient::Input>(&ingredient.target);
            if (input && changed.contains(input->path)) {
                ingredient.origin = "Set by the variant";
                ingredient.target = {};
            }
        }
    }
}

void Explanation::explain(const Comparison& comparison, const FigureAddress& figure, const Analysis* analysis)
{
    const size_t workload = figure.workload.value_or(0);
    Derivation derivation = derive(comparison, figure, analysis);
    Trace& trace = derivation.steps;
    if (trace.empty())
        return;
    const Heading heading = headingOf(comparison, workload, derivation, analysis);
    m_title = heading.title;
    m_subtitle = heading.subtitle;
    if (const auto unit = std::ranges::find(trace, derivation.topic.text() + "unit_cost_usd", &TraceStep::id);
        unit != trace.end())
        unit->result.name =
            "cost per " + unitCost(comparison.scenario.workloads[workload], *derivation.options.front()).denominator;
    const Currency currency(comparison.scenario);
    for (const TraceStep& step : trace) {
        ExplainedStep explained{.id = step.id,
                                .name = distinctStepName(step, trace),
                                .formula = step.formula,
                                .result = step.result,
                                .text = figureInWords(step.result),
                                .note = step.note};
        appendPart(explained.note, displayCurrencyNote(currency, step.result));
        for (const TraceValue& input : step.inputs) {
            Ingredient ingredient =
                ingredientOf(comparison, workload, linkedToItsStep(input, topicOf(step.id), m_steps));
            const auto* link = std::get_if<Ingredient::Step>(&ingredient.target);
            if (const ExplainedStep* earlier = link ? this->step(link->id) : nullptr)
                ingredient.formula = earlier->formula;
            explained.ingredients.push_back(std::move(ingredient));
        }
        if (step.id.starts_with("memory.") || step.id == "rl.rollout_memory")
            countMemoryAsVendorsDo(explained);
        m_steps.push_back(std::move(explained));
    }
}

const ExplainedStep* Explanation::step(std::string_view id) const
{
    const auto found = std::ranges::find(m_steps, id, &ExplainedStep::id);
    return found == m_steps.end() ? nullptr : &*found;
}

std::vector<const ExplainedStep*> Explanation::stepsBehind(std::string_view id) const
{
    std::set<std::string_view> needed{id};
    std::vector<const ExplainedStep*> behind;
    for (auto step = m_steps.rbegin(); step != m_steps.rend(); ++step) {
        if (!needed.contains(step->id))
            continue;
        behind.push_back(&*step);
        for (const Ingredient& ingredient : step->ingredients) {
            if (const auto* earlier = std::get_if<Ingredient::Step>(&ingredient.target))
                needed.insert(earlier->id);
        }
    }
    std::ranges::reverse(behind);
    return behind;
}

std::string figureInWords(const TraceValue& figure)
{
    constexpr int digits = 4;
    const double size = std::abs(figure.value);
    if (figure.unit.starts_with("USD")) {
        const bool inCents = size < 1000 && (size >= (figure.unit == "USD" ? 1 : 10) ||
                                             std::abs(size * 100 - std::round(size * 100)) < 1e-9);
        const std::string amount = size >= 1000 ? formatFixed(size, 0)
                                   : inCents    ? formatFixed(size, 2)
                                                : formatNumber(size, digits);
        return (figure.value < 0 ? "-$" : "$") + amount + figure.unit.substr(3);
    }
    if (figure.unit == "ms" && size >= 10'000)
        return formatNumber(figure.value / 1000, digits) + " s";
    if (figure.unit.empty() &&
        (figure.name.starts_with("share") || figure.name == "headroom" || figure.name.ends_with("of return")))
        return formatPercent(figure.value, digits);
    const std::string number = size >= 1e6    ? formatCompact(figure.value, digits)
                               : size >= 1000 ? formatFixed(figure.value, 0)
                                              : formatNumber(figure.value, digits);
    std::string unit = figure.unit;
    if (number == "1" && unit.size() > 3 && unit.ends_with('s') && unit.find_first_of("/ ") == std::string::npos)
        unit.pop_back();
    return number + (unit.empty() || unit == "%" ? "" : " ") + unit;
}

} // namespace ridgepoint
