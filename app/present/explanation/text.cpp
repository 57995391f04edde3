#include "present/explanation/text.h"

#include "present/explanation/explanation.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <array>

namespace ridgepoint {

namespace {

constexpr std::string_view stepIndent = "    ";

std::string referenceOf(const Ingredient& ingredient)
{
    if (const auto* input = std::get_if<Ingredient::Input>(&ingredient.target))
        return input->path;
    return ingredient.figure.reference;
}

/// A source is cited by its number, and added to the list on its first use.
std::string whenceInWords(const Ingredient& ingredient, const std::vector<const ExplainedStep*>& steps,
                          std::vector<std::string>& sources)
{
    if (const auto* earlier = std::get_if<Ingredient::Step>(&ingredient.target)) {
        const auto place = std::ranges::find(steps, earlier->id, &ExplainedStep::id);
        return place == steps.end() ? "see " + earlier->id : "step " + std::to_string(place - steps.begin() + 1);
    }
    std::string text = uncapitalized(ingredient.origin);
    if (std::holds_alternative<Ingredient::Input>(ingredient.target))
        text += " " + referenceOf(ingredient);
    if (ingredient.source.empty())
        return text;
    auto source = std::ranges::find(sources, ingredient.source);
    if (source == sources.end())
        source = sources.insert(source, ingredient.source);
    return text + ", source " + std::to_string(source - sources.begin() + 1);
}

std::string listNumber(size_t index)
{
    std::string number = std::to_string(index + 1) + ".";
    number.resize(stepIndent.size(), ' ');
    return number;
}

Json stepResultJson(const ExplainedStep& step)
{
    // People read gigabytes, but the id promises bytes.
    const bool inBytes = step.id.ends_with("_bytes") && step.result.unit == "GB";
    return {{"id", step.id},
            {"name", step.result.name},
            {"value", inBytes ? step.result.value * units::gigabyte / units::byte : step.result.value},
            {"unit", inBytes ? "bytes" : step.result.unit}};
}

} // namespace

std::string explanationAsText(const std::vector<const ExplainedStep*>& steps)
{
    const std::string indent(stepIndent);
    std::vector<std::string> sources;
    std::string working;
    for (size_t i = 0; i < steps.size(); ++i) {
        const ExplainedStep& step = *steps[i];
        working += "\n" + paragraphAsText(step.name + " = " + step.formula, listNumber(i));
        for (const Ingredient& ingredient : step.ingredients) {
            working += paragraphAsText(ingredient.figure.name + ": " + ingredient.text + " (" +
                                           whenceInWords(ingredient, steps, sources) + ")",
                                       indent + "- ");
        }
        working += paragraphAsText(step.note, indent) + paragraphAsText(step.text, indent + "= ");
    }
    // The sources come first, so that the answer is the last line.
    std::string text = sources.empty() ? "" : "Sources\n";
    for (size_t i = 0; i < sources.size(); ++i)
        text += paragraphAsText(sources[i], listNumber(i));
    return text + (sources.empty() ? "" : "\n") + "Steps" + working;
}

Json explanationJson(const std::vector<const ExplainedStep*>& steps)
{
    constexpr std::array origins{"step", "input", "assumption", "catalog", "calibration"};
    Json list = Json::array();
    for (const ExplainedStep* step : steps) {
        Json json = stepResultJson(*step);
        json["formula"] = step->formula;
        json["note"] = step->note;
        json["inputs"] = Json::array();
        for (const Ingredient& ingredient : step->ingredients) {
            json["inputs"].push_back({{"name", ingredient.figure.name},
                                      {"value", ingredient.figure.value},
                                      {"unit", ingredient.figure.unit},
                                      {"origin", origins.at(static_cast<size_t>(ingredient.figure.origin))},
                                      {"reference", referenceOf(ingredient)},
                                      {"source", ingredient.source}});
        }
        list.push_back(std::move(json));
    }
    return list;
}

} // namespace ridgepoint
