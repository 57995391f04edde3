#include "core/numbers.h"

#include "core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace ridgepoint {

namespace {

/// True when every mark in the digits stands where it would group thousands.
bool groupsThousands(std::string_view digits, char mark)
{
    if (digits.starts_with('-') || digits.starts_with('+'))
        digits.remove_prefix(1);
    const size_t first = digits.find(mark);
    if (first == 0 || first > 3 || digits.front() == '0' || (digits.size() - first) % 4 != 0)
        return false;
    for (size_t i = first; i < digits.size(); ++i) {
        if ((i - first) % 4 == 0 ? digits[i] != mark : digits[i] < '0' || digits[i] > '9')
            return false;
    }
    return true;
}

double takeMagnitudeSuffix(std::string& text)
{
    constexpr std::array<std::pair<std::string_view, double>, 11> suffixes{{{"thousand", 1e3},
                                                                            {"million", 1e6},
                                                                            {"billion", 1e9},
                                                                            {"trillion", 1e12},
                                                                            {"bn", 1e9},
                                                                            {"k", 1e3},
                                                                            {"m", 1e6},
                                                                            {"b", 1e9},
                                                                            {"g", 1e9},
                                                                            {"t", 1e12},
                                                                            {"p", 1e15}}};
    for (const auto& [suffix, factor] : suffixes) {
        if (text.ends_with(suffix)) {
            text = std::string(trimmed(std::string_view(text).substr(0, text.size() - suffix.size())));
            return factor;
        }
    }
    return 1;
}

} // namespace

std::from_chars_result readDouble(const char* first, const char* last, double& value)
{
#ifdef __cpp_lib_to_chars
    return std::from_chars(first, last, value);
#else
    // The program keeps LC_NUMERIC at "C". Spaces, a plus sign and hexadecimal are strtod's own.
    const std::string text(first, std::find_if(first, last, [](char c) { return c <= ' ' || c == 'x' || c == 'X'; }));
    char* end = nullptr;
    const double read = std::strtod(text.c_str(), &end);
    if (end == text.c_str() || text.starts_with('+'))
        return {first, std::errc::invalid_argument};
    value = read;
    return {first + (end - text.c_str()), std::errc()};
#endif
}

std::optional<double> parseNumber(std::string_view text)
{
    text = trimmed(text);
    if (text.starts_with('+'))
        text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = readDouble(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::optional<double> parseTypedNumber(std::string_view typed, char decimalMark)
{
    if (typed.size() > 100)
        return std::nullopt;
    std::string text = lowerCase(trimmed(typed));
    const double magnitude = takeMagnitudeSuffix(text);
    for (const auto& [from, to] : {std::pair{"\u00A0", " "}, {"\u202F", " "}, {"’", " "}, {"'", " "}, {"−", "-"}})
        text = withReplaced(std::move(text), from, to);
    const size_t lastMark = text.find_last_of(".,");
    if (lastMark != std::string::npos) {
        const char last = text[lastMark];
        const bool repeated = text.find(last) != lastMark;
        const bool grouping = repeated || (last != decimalMark && groupsThousands(text, last));
        decimalMark = grouping ? (last == '.' ? ',' : '.') : last;
    }
    const size_t point = std::min(text.find(decimalMark), text.size());
    std::string whole = text.substr(0, point);
    if (const size_t mark = whole.find_first_of("., "); mark != std::string::npos) {
        const char groupMark = whole[mark];
        if (!groupsThousands(whole, groupMark))
            return std::nullopt;
        std::erase(whole, groupMark);
    }
    const auto value = parseNumber(point < text.size() ? whole + "." + text.substr(point + 1) : whole);
    if (!value || !std::isfinite(*value * magnitude))
        return std::nullopt;
    return magnitude == 1 ? *value : roundToDigits(*value * magnitude, 15);
}

std::string exactNumber(double value)
{
    std::array<char, 64> buffer{};
    const bool plain = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e15);
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format).ptr};
}

double roundToDigits(double value, int significantDigits)
{
    std::array<char, 64> buffer{};
    const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, std::chars_format::scientific,
                                    significantDigits - 1)
                          .ptr;
    readDouble(buffer.data(), end, value);
    return value;
}

std::string formatFixed(double value, int decimals)
{
    if (!std::isfinite(value))
        return "–";
    std::array<char, 400> buffer{};
    std::string text(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(value),
                                                  std::chars_format::fixed, std::clamp(decimals, 0, 40))
                                        .ptr);
    const bool isZero = text.find_first_not_of("0.") == std::string::npos;
    for (auto at = static_cast<int>(std::min(text.find('.'), text.size())) - 3; at > 0; at -= 3)
        text.insert(at, ",");
    return value < 0 && !isZero ? "-" + text : text;
}

std::string formatNumber(double value, int significantDigits)
{
    if (value == 0 || !std::isfinite(value))
        return formatFixed(value, 0);
    value = roundToDigits(value, significantDigits);
    std::string text =
        formatFixed(value, significantDigits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value)))));
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.'))
            text.pop_back();
    }
    return text;
}

std::string formatCompact(double value, int significantDigits)
{
    const double size = std::abs(roundToDigits(value, significantDigits));
    for (const auto& [factor, suffix] : {std::pair{1e12, "T"}, {1e9, "B"}, {1e6, "M"}}) {
        if (size >= factor)
            return formatNumber(value / factor, significantDigits) + suffix;
    }
    return size >= 1e4 ? formatNumber(value / 1e3, significantDigits) + "K" : formatNumber(value, significantDigits);
}

std::string formatPercent(double share, int significantDigits)
{
    // Nearly all is not all.
    while (share < 0.99995 && significantDigits < 4 && roundToDigits(share, significantDigits) >= 1)
        ++significantDigits;
    return formatNumber(share * 100, std::abs(share) >= 1 ? std::max(significantDigits, 3) : significantDigits) + "%";
}

std::string formatWholePercent(double share)
{
    return formatFixed(share * 100, 0) + "%";
}

std::string formatMoney(Money amount, std::string_view symbol)
{
    const double size = std::abs(amount / units::usd);
    const bool showsCents = size >= 0.1 && size < 99.995;
    return (amount < Money{} ? "-" : "") + std::string(symbol) +
           (showsCents ? formatFixed(size, 2) : formatCompact(size, size < 0.1 ? 2 : 3));
}

std::string formatBytes(Bytes size)
{
    const double count = size / units::byte;
    for (const auto& [factor, unit] :
         {std::pair{1e15, " PB"}, {1e12, " TB"}, {1e9, " GB"}, {1e6, " MB"}, {1e3, " kB"}}) {
        if (std::abs(roundToDigits(count, 3)) >= factor)
            return formatNumber(count / factor) + unit;
    }
    return formatNumber(count) + " B";
}

std::string formatDuration(Duration time)
{
    using namespace units;
    const auto in = [&](Duration unit, std::string_view noun) {
        const double count = time / unit;
        const std::string number = formatNumber(count, count < 99.5 ? 2 : 3);
        return number + " " + std::string(noun) + (number == "1" ? "" : "s");
    };
    if (time < 0.9995 * second)
        return formatNumber(time / millisecond, time < 99.5 * millisecond ? 2 : 3) + " ms";
    if (time < 90 * second)
        return formatNumber(time / second, 2) + " s";
    if (time < 90 * minute)
        return in(minute, "minute");
    if (time < 2 * day)
        return in(hour, "hour");
    if (time < 12 * month)
        return in(day, "day");
    return time <= 60 * month ? in(month, "month") : in(year, "year");
}

std::string formatCount(double count, std::string_view noun)
{
    return formatFixed(count, 0) + " " + std::string(noun) + (std::round(count) == 1 ? "" : "s");
}

} // namespace ridgepoint
