#include "present/text/phrases.h"

#include "core/numbers.h"

#include <array>
#include <cmath>

namespace ridgepoint {

namespace {

/// Of a date as formatDate writes it.
std::string nameOfMonthIn(const std::string& date)
{
    return monthName(std::stoi(date.substr(date.size() - 5, 2)));
}

} // namespace

std::string monthName(int month)
{
    constexpr std::array names{"January", "February", "March",     "April",   "May",      "June",
                               "July",    "August",   "September", "October", "November", "December"};
    return names.at(month - 1U);
}

std::string capitalized(std::string text)
{
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::string uncapitalized(std::string text)
{
    const auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
    for (size_t i = 1; i < text.size() && text[i] != ' '; ++i) {
        if (isCapital(text[i]) || (text[i] >= '0' && text[i] <= '9'))
            return text;
    }
    if (!text.empty() && isCapital(text[0]))
        text[0] = static_cast<char>(text[0] - 'A' + 'a');
    return text;
}

std::string asSentence(std::string text)
{
    if (!text.empty() && !text.ends_with('.'))
        text += '.';
    return capitalized(std::move(text));
}

std::string pluralOf(std::string_view noun)
{
    if (const size_t of = noun.find(" of "); of != std::string_view::npos)
        return pluralOf(noun.substr(0, of)) + std::string(noun.substr(of));
    const std::string word(noun);
    if (word.size() > 1 && word.ends_with('y') && std::string_view("aeiou").find(word[word.size() - 2]) == word.npos)
        return word.substr(0, word.size() - 1) + "ies";
    if (word.ends_with("ch") || word.ends_with("ss") || word.ends_with('x'))
        return word + "es";
    return word.ends_with('s') ? word : word + "s";
}

std::string amountOf(double count, std::string_view noun)
{
    const std::string number = formatCompact(count, noun == "month" && count < 10 ? 2 : 3);
    const bool startsWithNumber = !noun.empty() && noun.front() >= '0' && noun.front() <= '9'; // "30 s clip"
    return number + (startsWithNumber ? " × " : " ") + (number == "1" ? std::string(noun) : pluralOf(noun));
}

std::string energyInWords(Energy energy)
{
    const double kilowattHours = energy / units::kilowattHour;
    for (const auto& [factor, unit] : {std::pair{1e6, " GWh"}, {1e3, " MWh"}}) {
        if (roundToDigits(kilowattHours, 3) >= factor)
            return formatNumber(kilowattHours / factor) + unit;
    }
    return formatNumber(kilowattHours, kilowattHours < 1 ? 2 : 3) + " kWh";
}

std::string carbonInWords(double kilograms)
{
    return kilograms >= 995 ? formatNumber(kilograms / 1000, 2) + " t" : formatNumber(kilograms, 2) + " kg";
}

std::string relativeInWords(const Currency& currency, Money amount, Money reference)
{
    if (currency.rounded(amount) == currency.rounded(reference))
        return "the same";
    if (reference <= Money{} || amount < Money{})
        return amount > reference ? "more" : "less";
    const double ratio = amount / reference;
    if (ratio >= 1.995)
        return formatNumber(ratio, 2) + " times as much";
    const double change = std::abs(ratio - 1);
    return formatPercent(change, change < 0.095 ? 1 : change > 0.99 ? 3 : 2) + (ratio > 1 ? " more" : " less");
}

std::string differenceInWords(const Currency& currency, Money amount, Money reference)
{
    const Money gap = amount - reference;
    if (std::abs(currency.value(gap)) < 0.005)
        return "the same";
    const bool more = gap > Money{};
    const std::string relative = relativeInWords(currency, amount, reference);
    const size_t percent = relative.find('%');
    const std::string share = percent == relative.npos ? "" : " (" + relative.substr(0, percent + 1) + ")";
    return currency.differenceCell(more ? gap : -gap, reference).text + share + (more ? " more" : " less");
}

std::string dateInWords(Date date)
{
    const std::string text = formatDate(date);
    return nameOfMonthIn(text) + " " + std::to_string(std::stoi(text.substr(text.size() - 2))) + ", " +
           text.substr(0, text.size() - 6);
}

std::string monthInWords(const std::string& date)
{
    const std::optional<Date> day = date.size() > 4 ? parseDate(date) : std::nullopt;
    return day ? nameOfMonthIn(formatDate(*day)) + " " + date.substr(0, 4) : date.empty() ? "undated" : date;
}

Cell textCell(std::string text, Tone tone, std::string tip)
{
    return {.text = std::move(text), .tone = tone, .tip = std::move(tip)};
}

Cell numberCell(std::string text, double number, std::string step)
{
    return {.text = std::move(text), .number = number, .step = std::move(step)};
}

Table factTable(std::string title)
{
    return {.title = std::move(title), .columns = {{""}, {""}}};
}

void addFact(Table& table, std::string name, Cell value)
{
    if (!value.text.empty())
        table.rows.push_back({textCell(std::move(name), Tone::Muted), std::move(value)});
}

void addFact(Table& table, std::string name, std::string value)
{
    addFact(table, std::move(name), textCell(std::move(value)));
}

bool isCommitted(const Option& option)
{
    return option.cost.liability > Money{};
}

Date dateOf(const Comparison& comparison)
{
    return comparison.scenario.date.value_or(Date{});
}

std::optional<std::string> reasonForDefault(const Field& field)
{
    constexpr std::string_view lead = "Assumption";
    const size_t reason = field.basis.starts_with(lead) ? field.basis.find_first_not_of(":, ", lead.size()) : 0;
    return reason == std::string::npos ? std::nullopt : std::optional(capitalized(field.basis.substr(reason)));
}

} // namespace ridgepoint
