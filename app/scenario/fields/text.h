#pragma once

#include "scenario/fields/field.h"

namespace ridgepoint {

/// What the field takes, in words: "a number from 1 to 100T", "one of full, lora or qlora".
std::string acceptedValues(const Field& field, const Catalog& catalog);
/// One number of the field, rounded and with its unit: "14 days", "8%", "$1,000 a month".
std::string formatFieldNumber(const Field& field, double value, int significantDigits = 3);
/// Whether the field is a rate for each second, which may also be typed for a longer period.
bool isRate(const Field& field);
/// For each second, from "50000/day", "50k requests per day" or "3 a minute"; absent without such a period.
std::optional<double> parseRate(std::string_view text, char decimalMark = '.');
/// The count and the period, such as 50,000 and "day", in which a rate is a round number; else the second.
std::pair<double, std::string> roundRate(double perSecond);
/// ". Did you mean "x"?" for the end of a message; empty when no known name is near.
std::string didYouMean(std::string_view typed, const std::vector<std::string>& known);

} // namespace ridgepoint
