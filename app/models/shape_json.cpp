#include "models/shape_json.h"

#include "catalog/item_fields.h"
#include "catalog/model_records.h"
#include "catalog/shape_counts.h"
#include "catalog/shape_fields.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace ridgepoint {

namespace {

double shapeNumber(const Json& value, const std::string& key, double most)
{
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > most || number != std::floor(number))
        throw InputError("", key, "must be a whole number from 0 to " + formatFixed(most, 0));
    return number;
}

bool shapeFlag(const Json& value, const std::string& key)
{
    if (!value.is_boolean())
        throw InputError("", key, "must be true or false");
    return value.get<bool>();
}

std::string shapeText(const Json& value, const std::string& key)
{
    if (!value.is_string())
        throw InputError("", key, "must be text in quotation marks");
    return value.get<std::string>();
}

InputError errorWithin(const InputError& error, const std::string& fileName, const std::string& place)
{
    const bool both = !place.empty() && !error.place().empty();
    return {fileName, place + (both ? "." : "") + error.place(), error.cause()};
}

[[noreturn]] void refuseModelKey(const std::string& key, const std::vector<std::string>& known,
                                 const std::string& needs)
{
    const std::string nearest = nearestName(key, known);
    throw InputError("", key, "unknown key; " + (nearest.empty() ? needs : "did you mean " + inQuotes(nearest) + "?"));
}

[[noreturn]] void refuseShapeKey(const std::string& key)
{
    std::vector<std::string> known{"id",         "name",     "source",           "date",        "family",
                                   "unverified", "warnings", "stored_precision", "stored_bytes"};
    const auto add = [&](const auto& fields) {
        for (const auto& field : fields)
            known.emplace_back(field.key);
    };
    add(shapeDimensions);
    add(shapeFlags);
    add(shapeCounts);
    refuseModelKey(key, known, "a shape needs layers, hidden, heads, ffn and vocabulary");
}

template <class Fields>
auto fieldNamed(const Fields& fields, std::string_view key)
{
    const auto found = std::ranges::find(fields, key, &Fields::value_type::key);
    return found == fields.end() ? nullptr : &*found;
}

void readShapeValue(ModelShape& shape, const std::string& key, const Json& value)
{
    if (const auto* dimension = fieldNamed(shapeDimensions, key)) {
        shape.*dimension->member = static_cast<int>(shapeNumber(value, key, dimension->most));
    } else if (const auto* count = fieldNamed(shapeCounts, key)) {
        shape.*count->member = shapeNumber(value, key, count->most);
    } else if (const auto* flag = fieldNamed(shapeFlags, key)) {
        shape.*flag->member = shapeFlag(value, key);
    } else if (key == "id" || key == "name" || key == "source") {
        (key == "id" ? shape.id : key == "name" ? shape.name : shape.source) = shapeText(value, key);
    } else if (key == "date" || key == "family") {
        (key == "date" ? shape.date : shape.family) = shapeText(value, key);
    } else if (key == "unverified") {
        shape.unverified = shapeFlag(value, key);
    } else if (key == "warnings") {
        if (!value.is_array())
            throw InputError("", key, "must be a list of sentences");
        for (const Json& warning : value)
            shape.warnings.push_back(shapeText(warning, key));
    } else if (key == "stored_bytes") {
        shape.storedBytes = shapeNumber(value, key, 4 * mostParameters) * units::byte;
    } else if (key == "stored_precision") {
        const auto precision = enumFromId<Precision>(lowerCase(shapeText(value, key)));
        if (!precision)
            throw InputError("", key, "must be fp32, tf32, bf16, fp16, fp8, int8, fp4 or int4");
        shape.storedPrecision = *precision;
    } else {
        refuseShapeKey(key);
    }
}

} // namespace

Json shapeToJson(const ModelShape& shape)
{
    Json json{{"id", shape.id}, {"name", shape.name}, {"source", shape.source}};
    if (!shape.family.empty())
        json["family"] = shape.family;
    if (!shape.date.empty())
        json["date"] = shape.date;
    if (shape.unverified)
        json["unverified"] = true;
    if (!shape.warnings.empty())
        json["warnings"] = shape.warnings;
    const ModelShape blank;
    const auto write = [&](const auto& fields, auto convert) {
        for (const auto& field : fields) {
            if (shape.*field.member != blank.*field.member)
                json[std::string(field.key)] = convert(shape.*field.member);
        }
    };
    write(shapeDimensions, [](int value) { return value; });
    write(shapeFlags, [](bool value) { return value; });
    write(shapeCounts, [](double value) { return std::llround(value); });
    json["stored_precision"] = std::string(idOf(shape.storedPrecision));
    json["stored_bytes"] = std::llround(shape.storedBytes / units::byte);
    return json;
}

ModelShape shapeFromJson(const Json& json, const std::string& fileName, const std::string& place)
{
    if (!json.is_object())
        throw InputError(fileName, place, "a shape is an object with layers, hidden, heads, ffn and vocabulary");
    try {
        ModelShape shape;
        for (const auto& item : json.items()) {
            if (!item.value().is_null())
                readShapeValue(shape, item.key(), item.value());
        }
        return completedShape(std::move(shape));
    } catch (const InputError& error) {
        throw errorWithin(error, fileName, place);
    }
}

Json itemModelToJson(const ItemModel& model)
{
    Json json = Json::object();
    const RecordFields cells = fieldsOf(model);
    for (const ItemField& field : itemFields) {
        const auto cell = cells.find(field.key);
        if (cell == cells.end())
            continue;
        const bool isText = std::holds_alternative<std::string ItemModel::*>(field.member);
        const auto number = parseNumber(cell->second);
        json[cell->first] = isText ? Json(cell->second) : number ? Json(*number) : Json(cell->second == "yes");
    }
    return json;
}

ItemModel itemModelFromJson(const Json& json, const std::string& fileName, const std::string& place)
{
    std::vector<std::string> known;
    known.reserve(itemFields.size());
    for (const ItemField& field : itemFields)
        known.emplace_back(field.key);
    try {
        RecordFields cells;
        for (const auto& item : json.items()) {
            const Json& value = item.value();
            if (std::ranges::count(known, item.key()) == 0)
                refuseModelKey(item.key(), known, "a model needs id, parameters and forward_gflops_per_item");
            if (value.is_boolean())
                cells[item.key()] = value.get<bool>() ? "yes" : "no";
            else if (!value.is_null())
                cells[item.key()] = value.is_number() ? value.dump() : shapeText(value, item.key());
        }
        if (cells["id"].empty())
            throw InputError("", "id", "is required");
        return itemModelOf(cells);
    } catch (const InputError& error) {
        throw errorWithin(error, fileName, place);
    }
}

} // namespace ridgepoint
