#include "store/scenario/schema.h"

#include "scenario/fields/benchmark_fields.h"
#include "scenario/variants.h"
#include "store/scenario/field_json.h"

namespace ridgepoint {

namespace {

Json numberSchema(const Field& field)
{
    return {{"type", Json::array({field.type == FieldType::Integer ? "integer" : "number", "string"})},
            {"minimum", fieldValueToJson(field.min)},
            {"maximum", fieldValueToJson(field.max)}};
}

/// Ids from the catalog are offered but not enforced, since each user's catalog may hold more.
Json idSchema(const Field& field, const Catalog& catalog)
{
    static const Catalog empty{CatalogTables{}};
    Json schema{{"type", "string"}};
    if (field.choices) {
        Json& ids = schema[field.choices(empty).empty() ? "examples" : "enum"];
        for (const Choice& choice : field.choices(catalog))
            ids.push_back(choice.id);
    }
    return schema;
}

Json valueSchema(const Field& field, const Catalog& catalog)
{
    switch (field.type) {
    case FieldType::Number:
    case FieldType::Integer:
        return numberSchema(field);
    case FieldType::Boolean:
        return {{"type", "boolean"}};
    case FieldType::Text:
    case FieldType::Choice:
        return idSchema(field, catalog);
    case FieldType::ChoiceList:
        return {{"type", "array"}, {"items", idSchema(field, catalog)}};
    case FieldType::NumberList:
        return {{"type", "array"}, {"items", numberSchema(field)}};
    case FieldType::NumberByKey:
        break;
    }
    return {{"type", "object"}, {"additionalProperties", numberSchema(field)}};
}

Json fieldSchema(const Field& field, const Catalog& catalog)
{
    Json schema{{"title", field.label}, {"description", field.help}};
    schema.update(valueSchema(field, catalog));
    const FieldValue usual = defaultValue(field);
    if (field.whenAbsent.empty() && field.key != "kind" && !problemWith(field, usual, catalog))
        schema["default"] = fieldValueToJson(usual);
    return schema;
}

Json closedObjectSchema(Json properties = Json::object())
{
    return {{"type", "object"}, {"additionalProperties", false}, {"properties", std::move(properties)}};
}

Json listSchema(Json item, const char* requiredKey, size_t most)
{
    item["required"] = Json::array({requiredKey});
    return {{"type", "array"}, {"maxItems", most}, {"items", std::move(item)}};
}

} // namespace

Json scenarioSchema(const Catalog& catalog)
{
    const Json text{{"type", "string"}};
    Json top{{"$schema", text}, {"format", {{"const", scenarioFormat}}}};
    Json workload{
        {"model",
         {{"title", "Model"},
          {"description", "A preset ID, the path of a config.json or GGUF file relative to this file, or a shape."},
          {"type", Json::array({"string", "object"})}}}};
    for (const Field& field : fields()) {
        const size_t dot = field.key.find('.');
        if (dot == std::string::npos) {
            (field.perWorkload ? workload : top)[field.key] = fieldSchema(field, catalog);
            continue;
        }
        Json& group = top[field.key.substr(0, dot)];
        if (group.is_null())
            group = closedObjectSchema();
        group["properties"][field.key.substr(dot + 1)] = fieldSchema(field, catalog);
    }
    workload["items_per_s"] = fieldSchema(*findField("requests_per_s", true), catalog);
    top["workloads"] = listSchema(closedObjectSchema(workload), "kind", maxWorkloads);
    top["workloads"]["minItems"] = 1;
    for (const RecordFieldList& list : recordLists()) {
        Json record = Json::object();
        for (const Field& field : list.fields) {
            record[field.key] = {{"title", field.label}, {"description", field.help}};
            record[field.key].update(field.key != "ramp"
                                         ? valueSchema(field, catalog)
                                         : listSchema(closedObjectSchema({{"from_month", {{"type", "number"}}},
                                                                          {"devices", numberSchema(field)}}),
                                                      "devices", 120));
        }
        top[list.key] = listSchema(closedObjectSchema(record), "id", maxQuotes);
        top[list.key]["items"]["required"] = list.required;
    }
    top["variants"] =
        listSchema(closedObjectSchema({{"name", text}, {"changes", {{"type", "object"}}}}), "name", maxVariants);
    const Json pin{{"workload", {{"type", "integer"}, {"minimum", 0}}}, {"offer", text}, {"variant", text}};
    top["pins"] = listSchema(closedObjectSchema(pin), "offer", maxPins * maxWorkloads);

    Json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                {"title", "Ridgepoint scenario"},
                {"required", Json::array({"workloads"})}};
    schema.update(closedObjectSchema(top));
    return schema;
}

} // namespace ridgepoint
