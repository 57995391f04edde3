#include "cli/scenario_options.h"

#include "core/input_error.h"
#include "core/text.h"
#include "present/decision/recommendation.h"
#include "scenario/fields/text.h"
#include "scenario/timeline.h"
#include "scenario/titles.h"
#include "scenario/variants.h"
#include "scenario/warnings.h"
#include "store/files.h"
#include "store/scenario/field_json.h"
#include "store/scenario/file.h"
#include <ostream>

namespace ridgepoint {

namespace {

Scenario namedVariantOf(const Scenario& scenario, const std::string& name, const std::string& path)
{
    if (const Variant* variant = findVariant(scenario, name))
        return applyVariant(scenario, *variant);
    std::vector<std::string> names;
    names.reserve(scenario.variants.size());
    for (const Variant& variant : scenario.variants)
        names.push_back(inQuotes(variant.name));
    throw InputError(path, "--variant",
                     "there is no variant " + inQuotes(name) +
                         (names.empty() ? "; the scenario has none" : "; use " + listInWords(names, "or")));
}

/// A workload's key needs no "workloads[0]." where there is only one.
Input inputToSet(const Scenario& scenario, const std::string& path)
{
    if (const auto input = inputAt(scenario, path))
        return *input;
    if (const Field* field = findField(path, true)) {
        if (scenario.workloads.size() == 1)
            return {field, 0};
        throw InputError("", "--set", "there are several workloads; specify one, as in " + fieldPath(*field, 0));
    }
    std::vector<std::string> known;
    for (const Field& field : fields())
        known.push_back(path.starts_with("workloads") ? fieldPath(field, 0) : field.key);
    throw InputError("", "--set",
                     inQuotes(path) + " is not an input of this scenario; use a path such as workloads[0].tokens or " +
                         "finance.discount_rate" + didYouMean(path, known));
}

/// JSON, but that text needs no quotation marks and a list of ids no brackets.
Json valueAsTyped(const Field& field, const std::string& text)
{
    if (field.type == FieldType::Text)
        return text;
    if (text.starts_with('[') || text.starts_with('{'))
        return parseJson(text, "--set " + field.key);
    if (Json value = Json::parse(text, nullptr, false); !value.is_discarded())
        return value;
    const bool isList = field.type == FieldType::ChoiceList || field.type == FieldType::NumberList;
    return isList ? Json(split(text, ',')) : Json(text);
}

void applySetting(Scenario& scenario, std::string_view setting, const Catalog& catalog)
{
    const size_t equals = setting.find('=');
    if (equals == std::string_view::npos)
        throw InputError("", "--set", inQuotes(setting) + " has no value; use PATH=VALUE");
    const Input input = inputToSet(scenario, std::string(trimmed(setting.substr(0, equals))));
    const Field& field = *input.field;
    const std::string place = "--set " + input.path();
    if (field.key == "kind")
        throw InputError("", place, "the workload type can only be changed in the file");
    if (field.appliesTo && !field.appliesTo(scenario.workloads[input.workload].job))
        throw InputError("", place,
                         "this is not an input of " + std::string(idOf(scenario.workloads[input.workload].job.kind)));
    const Json value = valueAsTyped(field, std::string(trimmed(setting.substr(equals + 1))));
    input.set(scenario, fieldValueFromJson(field, value, catalog, "", place));
}

} // namespace

std::vector<CommandOption> withScenarioOptions(std::vector<CommandOption> options)
{
    options.push_back({"--variant", "NAME", "Use one of the scenario's what-if variants", ""});
    options.push_back(
        {"--set", "PATH=VALUE", "Change an input, such as finance.horizon_months=24; may be repeated", ""});
    return options;
}

Scenario scenarioOfCommand(CommandContext& context)
{
    const CatalogPtr catalog = context.catalog();
    const std::string& path = context.operands().front();
    Scenario scenario = loadScenario(path, *catalog);
    if (const auto name = context.option("--variant"))
        scenario = namedVariantOf(scenario, *name, path);
    for (const std::string& setting : context.options("--set"))
        applySetting(scenario, setting, *catalog);
    if (!scenario.date)
        scenario.date = today();
    for (size_t i = 0; i < scenario.workloads.size(); ++i) {
        if (const std::optional<KeyProblem> problem = problemWithStart(scenario, i))
            throw InputError(context.operands().front(), workloadPath(i, problem->first), problem->second);
    }
    if (const std::optional<KeyProblem> problem = problemWithDisplayCurrency(scenario))
        throw InputError(path, problem->first, problem->second);
    context.err() << paragraphAsText(scenarioWarnings(scenario, *catalog), "ridgepoint: ");
    return scenario;
}

size_t workloadOfCommand(const CommandContext& context, const Scenario& scenario)
{
    const std::string asked = context.option("--workload").value_or("0");
    for (size_t i = 0; i < scenario.workloads.size(); ++i) {
        if (asked == std::to_string(i))
            return i;
    }
    for (size_t i = 0; i < scenario.workloads.size(); ++i) {
        if (lowerCase(asked) == lowerCase(workloadTitle(scenario, i)))
            return i;
    }
    throw InputError("", "--workload",
                     "there is no workload " + inQuotes(asked) + "; use its name, or a number from 0 to " +
                         std::to_string(scenario.workloads.size() - 1));
}

void warnOfLapsedChoices(const CommandContext& context, const Comparison& comparison)
{
    for (size_t i = 0; i < comparison.workloads.size(); ++i)
        context.err() << paragraphAsText(lapsedChoiceInWords(comparison, i), "ridgepoint: ");
}

} // namespace ridgepoint
