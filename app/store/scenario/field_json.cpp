#include "store/scenario/field_json.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "scenario/fields/text.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

class FieldJsonReader {
public:
    FieldJsonReader(const Field& field, const Catalog& catalog, const std::string& fileName, const std::string& place)
        : m_field(field), m_catalog(catalog), m_fileName(fileName), m_place(place)
    {
        if (field.choices)
            m_choices = field.choices(catalog);
    }

    FieldValue value(const Json& json) const
    {
        if (json.is_null())
            return {};
        switch (m_field.type) {
        case FieldType::Number:
        case FieldType::Integer:
            return number(json);
        case FieldType::Boolean:
            require(json.is_boolean(), json);
            return json.get<bool>();
        case FieldType::Text:
        case FieldType::Choice:
            return text(json);
        case FieldType::ChoiceList:
            return ids(json);
        case FieldType::NumberList:
            return numbers(json);
        case FieldType::NumberByKey:
            break;
        }
        return numbersByKey(json);
    }

private:
    void require(bool good, const Json& json) const
    {
        if (good)
            return;
        const std::string given = json.is_object()   ? "an object"
                                  : json.is_array()  ? "a list"
                                  : json.is_string() ? inQuotes(json.get_ref<const std::string&>())
                                                     : json.dump();
        throw InputError(m_fileName, m_place, given + " is not accepted; use " + acceptedValues(m_field, m_catalog));
    }

    double number(const Json& json) const
    {
        if (json.is_number())
            return json.get<double>();
        require(json.is_string(), json);
        std::string_view typed = trimmed(json.get_ref<const std::string&>());
        if (const auto rate = isRate(m_field) ? parseRate(typed) : std::nullopt) {
            if (parseRate(typed, ',') > rate)
                throw InputError(
                    m_fileName, m_place,
                    inQuotes(typed) +
                        " is ambiguous (decimal point or thousands separator); write it without separators");
            return *rate;
        }
        const bool percent = m_field.unit == "%" && typed.ends_with('%');
        typed.remove_suffix(percent ? 1 : 0);
        const std::optional<double> parsed = parseTypedNumber(typed);
        require(parsed.has_value(), json);
        // Much of the world writes 1.500 for fifteen hundred.
        const double grouped = parseTypedNumber(typed, ',').value_or(0);
        if (parsed && std::abs(grouped) > std::abs(*parsed) && (percent ? grouped / 100 : grouped) <= m_field.max)
            throw InputError(m_fileName, m_place,
                             inQuotes(typed) + " may mean " + exactNumber(*parsed) + " or " + exactNumber(grouped) +
                                 "; write the one that you mean, without quotation marks");
        return percent ? roundToDigits(parsed.value_or(0) / 100, 15) : parsed.value_or(0);
    }

    std::string spelledAsKnown(const std::string& id) const
    {
        const auto same = [&](const Choice& choice) { return choice.id == id; };
        if (std::any_of(m_choices.begin(), m_choices.end(), same))
            return id;
        const std::string lower = lowerCase(trimmed(id));
        const auto alike = [&](const Choice& choice) { return lowerCase(choice.id) == lower; };
        const auto found = std::find_if(m_choices.begin(), m_choices.end(), alike);
        return found == m_choices.end() ? id : found->id;
    }

    std::string text(const Json& json) const
    {
        require(json.is_string(), json);
        return spelledAsKnown(json.get_ref<const std::string&>());
    }

    std::vector<std::string> ids(const Json& json) const
    {
        if (!json.is_array())
            return {text(json)};
        std::vector<std::string> list;
        for (const Json& entry : json)
            list.push_back(text(entry));
        return list;
    }

    std::vector<double> numbers(const Json& json) const
    {
        require(json.is_array(), json);
        std::vector<double> list;
        for (const Json& entry : json)
            list.push_back(number(entry));
        return list;
    }

    NumberMap numbersByKey(const Json& json) const
    {
        require(json.is_object(), json);
        NumberMap map;
        for (const auto& entry : json.items())
            map[spelledAsKnown(entry.key())] = number(entry.value());
        return map;
    }

    const Field& m_field;
    const Catalog& m_catalog;
    const std::string& m_fileName;
    const std::string& m_place;
    std::vector<Choice> m_choices;
};

/// 4096 rather than 4096.0.
Json plainJsonNumber(double number)
{
    const bool whole = number == std::floor(number) && std::abs(number) <= 1e15;
    return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

} // namespace

FieldValue fieldValueFromJson(const Field& field, const Json& json, const Catalog& catalog, const std::string& fileName,
                              const std::string& place)
{
    FieldValue value = FieldJsonReader(field, catalog, fileName, place).value(json);
    if (const auto problem = problemWith(field, value, catalog))
        throw InputError(fileName, place, *problem);
    return value;
}

Json fieldValueToJson(const FieldValue& value)
{
    if (const auto* number = std::get_if<double>(&value))
        return plainJsonNumber(*number);
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag;
    if (const auto* text = std::get_if<std::string>(&value))
        return *text;
    if (const auto* ids = std::get_if<std::vector<std::string>>(&value))
        return *ids;
    Json json;
    if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
        json = Json::array();
        for (const double number : *numbers)
            json.push_back(plainJsonNumber(number));
    } else if (const auto* map = std::get_if<NumberMap>(&value)) {
        json = Json::object();
        for (const auto& [key, number] : *map)
            json[key] = plainJsonNumber(number);
    }
    return json;
}

} // namespace ridgepoint
