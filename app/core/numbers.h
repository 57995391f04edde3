#pragma once

#include "core/units.h"

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

// Numbers to and from text. Nothing here depends on the process's locale.
namespace ridgepoint {

/// std::from_chars, which libc++ lacks for doubles before version 20.
std::from_chars_result readDouble(const char* first, const char* last, double& value);
/// A finite number as a program writes it: "1234.5", "2e12".
std::optional<double> parseNumber(std::string_view text);
/// A number as a person types it: also "2T", "35 k", "1,500.5" and "1 500". With a comma as the decimal mark,
/// "1.500,5". A mark that cannot be grouping thousands is taken as the decimal mark, whichever it is.
std::optional<double> parseTypedNumber(std::string_view text, char decimalMark = '.');

/// The shortest text that parseNumber reads back as the same value.
std::string exactNumber(double value);
double roundToDigits(double value, int significantDigits);
/// "1,234.50"
std::string formatFixed(double value, int decimals);
/// "1,230", "12.3", "0.0123": no more than the significant digits, no trailing zeros.
std::string formatNumber(double value, int significantDigits = 3);
/// "512", "35K", "70.6B", "2T"
std::string formatCompact(double value, int significantDigits = 3);
/// "42%" from 0.42
std::string formatPercent(double share, int significantDigits = 2);
/// "7%" from 0.068
std::string formatWholePercent(double share);
/// "$2.60", "$1,230", "$45.6K", "$2.61M"
std::string formatMoney(Money amount, std::string_view symbol = "$");
/// "328 kB", "85.5 GB"
std::string formatBytes(Bytes size);
/// "45 ms", "3.2 hours", "14 days", "6 months"
std::string formatDuration(Duration time);
/// "1 device", "1,024 devices"
std::string formatCount(double count, std::string_view noun);

} // namespace ridgepoint
