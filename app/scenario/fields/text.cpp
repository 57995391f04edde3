#include "scenario/fields/text.h"

#include "core/numbers.h"
#include "core/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ridgepoint {

namespace {

constexpr size_t longestFieldText = 20'000;
constexpr size_t mostFieldEntries = 2'000;
constexpr size_t mostChoicesListed = 16;

struct RatePeriod {
    std::string_view name, otherNames;
    Duration length;
};
constexpr std::array ratePeriods{
    RatePeriod{"second", " s sec ", units::second}, RatePeriod{"day", " d ", units::day},
    RatePeriod{"hour", " h hr ", units::hour},      RatePeriod{"minute", " min ", units::minute},
    RatePeriod{"week", " wk ", 7 * units::day},     RatePeriod{"month", " mo ", units::month},
    RatePeriod{"year", " yr ", 12 * units::month}};

using FieldProblem = std::optional<std::string>;

std::vector<std::string> idsOfChoices(const std::vector<Choice>& choices)
{
    std::vector<std::string> ids;
    ids.reserve(choices.size());
    for (const Choice& choice : choices)
        ids.push_back(choice.id);
    return ids;
}

std::string idsInWords(std::vector<std::string> ids)
{
    if (ids.size() > mostChoicesListed) {
        const size_t more = ids.size() - mostChoicesListed / 2;
        ids.resize(mostChoicesListed / 2);
        ids.push_back(std::to_string(more) + " more");
    }
    return listInWords(ids, "or");
}

std::string numberForMessage(double value)
{
    const bool ordinary = std::abs(value) < 1e16 && roundToDigits(value, 6) == value && std::abs(value) >= 1e-6;
    return ordinary ? formatCompact(value, 6) : exactNumber(value);
}

std::string rangeInWords(const Field& field)
{
    const std::string plain = "from " + numberForMessage(field.min) + " to " + numberForMessage(field.max);
    if (field.unit == "%")
        return plain + " (" + formatPercent(field.min, 6) + " to " + formatPercent(field.max, 6) + ")";
    return field.unit.empty() ? plain : plain + " " + field.unit;
}

FieldProblem problemWithNumber(const Field& field, double value)
{
    const bool whole = field.type == FieldType::Integer;
    const std::string accepted = std::string("; use a ") + (whole ? "whole " : "") + "number " + rangeInWords(field);
    if (!std::isfinite(value))
        return "the value is not a finite number" + accepted;
    if (value < field.min || value > field.max)
        return numberForMessage(value) + " is out of range" + accepted;
    if (whole && value != std::floor(value))
        return numberForMessage(value) + " is not a whole number" + accepted;
    return std::nullopt;
}

FieldProblem problemWithIds(const Field& field, const std::vector<std::string>& ids, const Catalog& catalog)
{
    if (!field.choices || field.acceptsUnknownIds || ids.empty())
        return std::nullopt;
    const std::vector<std::string> known = idsOfChoices(field.choices(catalog));
    for (const std::string& id : ids) {
        if (std::find(known.begin(), known.end(), id) == known.end())
            return inQuotes(id) + " is not known; use " + idsInWords(known) + didYouMean(id, known);
    }
    return std::nullopt;
}

FieldProblem problemWithEntries(const Field& field, const std::vector<std::string>& ids,
                                const std::vector<double>& numbers, const Catalog& catalog)
{
    if (std::max(ids.size(), numbers.size()) > mostFieldEntries)
        return "there are too many entries; use at most " + formatFixed(mostFieldEntries, 0);
    for (const double number : numbers) {
        if (auto problem = problemWithNumber(field, number))
            return problem;
    }
    return problemWithIds(field, ids, catalog);
}

bool hasTypeOfField(const Field& field, const FieldValue& value)
{
    switch (field.type) {
    case FieldType::Number:
    case FieldType::Integer:
        return std::holds_alternative<double>(value);
    case FieldType::Boolean:
        return std::holds_alternative<bool>(value);
    case FieldType::Text:
    case FieldType::Choice:
        return std::holds_alternative<std::string>(value);
    case FieldType::ChoiceList:
        return std::holds_alternative<std::vector<std::string>>(value);
    case FieldType::NumberList:
        return std::holds_alternative<std::vector<double>>(value);
    case FieldType::NumberByKey:
        break;
    }
    return std::holds_alternative<NumberMap>(value);
}

FieldProblem problemWithContent(const Field& field, const FieldValue& value, const Catalog& catalog)
{
    if (const auto* number = std::get_if<double>(&value))
        return problemWithNumber(field, *number);
    if (const auto* text = std::get_if<std::string>(&value)) {
        if (characterCount(*text) > longestFieldText)
            return "the text is too long; use at most " + formatFixed(longestFieldText, 0) + " characters";
        return problemWithIds(field, {*text}, catalog);
    }
    if (const auto* ids = std::get_if<std::vector<std::string>>(&value))
        return problemWithEntries(field, *ids, {}, catalog);
    if (const auto* numbers = std::get_if<std::vector<double>>(&value))
        return problemWithEntries(field, {}, *numbers, catalog);
    if (const auto* map = std::get_if<NumberMap>(&value)) {
        std::vector<std::string> keys;
        std::vector<double> numbers;
        for (const auto& [key, number] : *map) {
            keys.push_back(key);
            numbers.push_back(number);
        }
        return problemWithEntries(field, keys, numbers, catalog);
    }
    return std::nullopt;
}

std::string labelOfChoice(const std::vector<Choice>& choices, const std::string& id)
{
    const auto found = std::find_if(choices.begin(), choices.end(), [&](const Choice& c) { return c.id == id; });
    return found == choices.end() ? id : found->label;
}

/// Quotes are kept by the ids of offers, which are too many to list as choices.
std::string labelOfKey(const std::vector<Choice>& choices, const std::string& key, const Catalog& catalog)
{
    if (key.find('/') == std::string::npos)
        return labelOfChoice(choices, key);
    const auto offer = std::ranges::find(catalog.offers(), key, &Offer::id);
    if (offer == catalog.offers().end())
        return labelOfChoice(choices, key);
    return offer->instance + " at " + offer->provider->name + " (" + offer->region + ", " +
           lowerCase(labelOf(offer->plan)) + ")";
}

} // namespace

bool isRate(const Field& field)
{
    return field.unit == "per second";
}

std::optional<double> parseRate(std::string_view text, char decimalMark)
{
    const std::string lower = lowerCase(text);
    for (const std::string_view joint : {"/", " per ", " a ", " an ", " each "}) {
        const size_t at = lower.rfind(joint);
        if (at == std::string::npos)
            continue;
        const std::string word(trimmed(std::string_view(lower).substr(at + joint.size())));
        const auto period = std::ranges::find_if(ratePeriods, [&](const RatePeriod& each) {
            return each.name == word || each.otherNames.find(" " + word + " ") != std::string_view::npos;
        });
        std::string_view count = trimmed(text.substr(0, at));
        for (const std::string_view noun : {"requests", "request", "req", "items", "queries", "messages", "images"}) {
            if (lowerCase(count).ends_with(noun))
                count = trimmed(count.substr(0, count.size() - noun.size()));
        }
        if (const auto number = parseTypedNumber(count, decimalMark); number && period != ratePeriods.end())
            return *number / (period->length / units::second);
    }
    return std::nullopt;
}

std::pair<double, std::string> roundRate(double perSecond)
{
    for (const RatePeriod& period : ratePeriods) {
        const double count = perSecond * (period.length / units::second);
        if (const double round = roundToDigits(count, 5); std::abs(round - count) <= 1e-12 * count)
            return {round, std::string(period.name)};
    }
    return {perSecond, "second"};
}

std::string didYouMean(std::string_view typed, const std::vector<std::string>& known)
{
    const std::string nearest = nearestName(typed, known);
    return nearest.empty() ? "" : ". Did you mean \"" + nearest + "\"?";
}

std::string acceptedValues(const Field& field, const Catalog& catalog)
{
    const std::string ids = field.choices ? idsInWords(idsOfChoices(field.choices(catalog))) : "";
    switch (field.type) {
    case FieldType::Number:
        return "a number " + rangeInWords(field) + (isRate(field) ? ", or a rate such as 50000/day" : "");
    case FieldType::Integer:
        return "a whole number " + rangeInWords(field);
    case FieldType::Boolean:
        return "true or false";
    case FieldType::Text:
        return "text";
    case FieldType::Choice:
        return "one of " + ids;
    case FieldType::ChoiceList:
        return "a list of " + (ids.empty() ? "names" : ids);
    case FieldType::NumberList:
        return "a list of numbers " + rangeInWords(field);
    case FieldType::NumberByKey:
        break;
    }
    return "an object of numbers " + rangeInWords(field) + (ids.empty() ? "" : ", keyed by " + ids);
}

std::optional<std::string> problemWith(const Field& field, const FieldValue& value, const Catalog& catalog)
{
    if (std::holds_alternative<std::monostate>(value)) {
        if (field.whenAbsent.empty() && field.type != FieldType::Text)
            return "a value is required; use " + acceptedValues(field, catalog);
        return std::nullopt;
    }
    if (!hasTypeOfField(field, value))
        return "this type of value is not accepted; use " + acceptedValues(field, catalog);
    if (auto problem = problemWithContent(field, value, catalog))
        return problem;
    return field.rule ? field.rule(value, catalog) : std::nullopt;
}

std::string formatFieldNumber(const Field& field, double value, int significantDigits)
{
    if (field.unit == "%")
        return formatPercent(value, significantDigits);
    if (isRate(field)) {
        const auto [count, period] = roundRate(value);
        return formatCompact(count, significantDigits) + " per " + period;
    }
    const bool counted = field.type == FieldType::Integer && value < 1e6;
    // A unit with a prefix of its own takes no second one, as in "20K GB".
    const bool prefixed = field.unit.starts_with("GB") || field.unit.starts_with("kB") || field.unit == "ms";
    const std::string number = counted    ? formatFixed(value, 0)
                               : prefixed ? formatNumber(value, significantDigits)
                                          : formatCompact(value, significantDigits);
    if (field.unit.starts_with("USD"))
        return "$" +
               (value < 100 && value == roundToDigits(value, 2) && value >= 0.1
                    ? formatFixed(value, 2)
                    : formatCompact(value, significantDigits)) +
               field.unit.substr(3);
    if (field.unit.empty() || field.unit == "×")
        return number + field.unit;
    constexpr std::array plurals{"days", "months", "minutes", "hours", "tokens", "devices", "lines"};
    const bool singular = number == "1" && std::find(plurals.begin(), plurals.end(), field.unit) != plurals.end();
    return number + " " + field.unit.substr(0, field.unit.size() - (singular ? 1 : 0));
}

std::string formatFieldValue(const Field& field, const FieldValue& value, const Catalog& catalog)
{
    constexpr int digits = 5;
    if (const auto* number = std::get_if<double>(&value))
        return formatFieldNumber(field, *number, digits);
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag ? "Yes" : "No";

    const std::vector<Choice> choices = field.choices ? field.choices(catalog) : std::vector<Choice>{};
    std::vector<std::string> parts;
    if (const auto* text = std::get_if<std::string>(&value); text && !text->empty()) {
        parts.push_back(labelOfChoice(choices, *text));
    } else if (const auto* ids = std::get_if<std::vector<std::string>>(&value)) {
        for (const std::string& id : *ids)
            parts.push_back(labelOfChoice(choices, id));
    } else if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
        if (field.key == "trace_peaks" && !numbers->empty())
            return "up to " + formatNumber(std::ranges::max(*numbers)) + " times the average load";
        for (const double entry : *numbers)
            parts.push_back(formatNumber(entry, digits));
    } else if (const auto* map = std::get_if<NumberMap>(&value)) {
        for (const auto& [key, entry] : *map)
            parts.push_back(labelOfKey(choices, key, catalog) + ": " + formatFieldNumber(field, entry, digits));
    }
    return parts.empty() ? field.whenAbsent : join(parts, ", ");
}

} // namespace ridgepoint
