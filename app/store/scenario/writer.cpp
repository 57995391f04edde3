#include "store/scenario/writer.h"

#include "core/numbers.h"
#include "models/presets.h"
#include "models/shape_json.h"
#include "scenario/fields/benchmark_fields.h"
#include "scenario/use_cases.h"
#include "scenario/variants.h"
#include "store/scenario/field_json.h"
#include "store/scenario/file.h"

namespace ridgepoint {

namespace {

bool isWorthSaving(const Input& input, const Scenario& scenario, const FieldValue& value)
{
    const Field& field = *input.field;
    const bool matters = applies(input, scenario);
    if (field.key.starts_with("model_") && !matters)
        return false; // A preset's own figures.
    const bool isMainInput = field.perWorkload && !field.advanced && matters && value != FieldValue{};
    return isMainInput || value != defaultValue(field);
}

/// One that the user has added or edited is written out, so that the file opens without their catalog.
Json savedItemModel(const ItemModel& model)
{
    const ItemModel* shipped = findItemPreset(model.id);
    return shipped && *shipped == model ? Json(model.id) : itemModelToJson(model);
}

Json savedWorkload(const Scenario& scenario, size_t index)
{
    Json json = Json::object();
    Scenario whenLeftOut{.workloads = {Workload{}}};
    if (const UseCase* use = findUseCase(scenario.workloads[index].useCase))
        applyUseCase(*use, whenLeftOut.workloads.front());
    for (const Field& field : fields()) {
        if (!field.perWorkload)
            continue;
        const FieldValue value = field.get(scenario, index);
        if (isWorthSaving({&field, index}, scenario, value) || field.get(whenLeftOut, 0) != defaultValue(field))
            json[field.key] = fieldValueToJson(value);
    }
    const Job& job = scenario.workloads[index].job;
    if (isLanguageModel(job.kind))
        json["model"] = shapeToJson(job.model);
    else if (hasItemModel(job.kind) && !job.itemModel.id.empty())
        json["model"] = savedItemModel(job.itemModel);
    return json;
}

Json savedVariant(const Scenario& scenario, const Variant& variant)
{
    Json changes = Json::object();
    for (const auto& [path, value] : variant.changes)
        changes[path] = fieldValueToJson(value);
    for (const auto& [workload, model] : variant.models) {
        if (isLanguageModel(scenario.workloads.at(workload).job.kind))
            changes[workloadPath(workload, "model")] = shapeToJson(model);
    }
    return {{"name", variant.name}, {"changes", changes}};
}

Json savedRecord(const Scenario& scenario, const RecordFieldList& list, size_t index)
{
    Scenario blank;
    list.add(blank);
    Json json = Json::object();
    for (const Field& field : list.fields) {
        const FieldValue value = field.get(scenario, index);
        if (const auto* ramp = std::get_if<NumberMap>(&value)) {
            for (const auto& [month, devices] : *ramp)
                json[field.key].push_back({{"from_month", fieldValueToJson(parseNumber(month).value_or(0))},
                                           {"devices", fieldValueToJson(devices)}});
        } else if (value != field.get(blank, 0) || std::ranges::count(list.required, field.key) > 0) {
            json[field.key] = fieldValueToJson(value);
        }
    }
    return json;
}

Json savedPin(const Pin& pin)
{
    Json json{{"workload", pin.workload}, {"offer", pin.offer}};
    if (!pin.variant.empty())
        json["variant"] = pin.variant;
    return json;
}

} // namespace

Json scenarioToJson(const Scenario& scenario)
{
    Json json{{"format", scenarioFormat}};
    for (const Field& field : fields()) {
        if (field.perWorkload)
            continue;
        const FieldValue value = field.get(scenario, 0);
        if (!isWorthSaving({&field}, scenario, value))
            continue;
        const size_t dot = field.key.find('.');
        Json& target =
            dot == std::string::npos ? json[field.key] : json[field.key.substr(0, dot)][field.key.substr(dot + 1)];
        target = fieldValueToJson(value);
    }
    for (size_t i = 0; i < scenario.workloads.size(); ++i)
        json["workloads"].push_back(savedWorkload(scenario, i));
    for (const RecordFieldList& list : recordLists()) {
        for (size_t i = 0; i < list.size(scenario); ++i)
            json[list.key].push_back(savedRecord(scenario, list, i));
    }
    for (const Variant& variant : scenario.variants)
        json["variants"].push_back(savedVariant(scenario, variant));
    for (const Pin& pin : scenario.pins)
        json["pins"].push_back(savedPin(pin));
    return json;
}

std::string scenarioText(const Scenario& scenario)
{
    return jsonText(scenarioToJson(scenario));
}

Json quotesToJson(const std::vector<Quote>& quotes)
{
    const Scenario holder{.quotes = quotes};
    Json json = Json::array();
    for (size_t i = 0; i < quotes.size(); ++i)
        json.push_back(savedRecord(holder, hardwareLists().front(), i));
    return json;
}

} // namespace ridgepoint
