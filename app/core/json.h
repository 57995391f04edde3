#pragma once

#include "core/date.h"

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace ridgepoint {

using Json = nlohmann::ordered_json;

inline constexpr int maxJsonDepth = 64;
/// With the keys. In a tree a value takes many times its text, so a file's size does not bound the memory.
inline constexpr int maxJsonValues = 4'000'000;

/// Reads UTF-8, with comments and trailing commas. A bare Infinity or
/// NaN becomes the string of that name. Throws InputError, with line and column, on bad syntax, a repeated key, or
/// nesting past maxJsonDepth.
Json parseJson(std::string_view source, const std::string& fileName);
/// A number, also when it is written as text; absent for anything else, such as "auto" or a list.
std::optional<double> numberInJson(const Json& value);

/// Indented, with a final line feed.
std::string jsonText(const Json& value);

/// On one line, without a line feed.
std::string jsonOnOneLine(const Json& value);

/// What is unknown is null, never zero.
template <class T>
Json jsonOrNull(const std::optional<T>& value)
{
    return value ? Json(*value) : Json();
}

template <class D>
Json jsonOrNull(const std::optional<Quantity<D>>& value, Quantity<D> unit)
{
    return value ? Json(*value / unit) : Json();
}

inline Json jsonOrNull(const std::optional<Date>& date)
{
    return date ? Json(formatDate(*date)) : Json();
}

/// Null when it is empty.
inline Json textOrNull(std::string_view text)
{
    return text.empty() ? Json() : Json(text);
}

template <class D>
Json quantitiesJson(const std::vector<Quantity<D>>& values, Quantity<D> unit)
{
    Json list = Json::array();
    for (const Quantity<D> value : values)
        list.push_back(value / unit);
    return list;
}

} // namespace ridgepoint
