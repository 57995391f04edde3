#include "present/text/amounts.h"

#include "core/numbers.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ridgepoint {

namespace {

struct PrintedUnit {
    std::string_view name;
    char kind;
    double size;
};

constexpr double secondsInHour = 3600;
constexpr std::array<PrintedUnit, 21> printedUnits{{{"", 'n', 1},
                                                    {"%", '%', 1},
                                                    {"ms", 't', 1e-3},
                                                    {"s", 't', 1},
                                                    {"seconds", 't', 1},
                                                    {"minutes", 't', 60},
                                                    {"hours", 't', secondsInHour},
                                                    {"days", 't', 24 * secondsInHour},
                                                    {"months", 't', units::month / units::second},
                                                    {"years", 't', 12 * (units::month / units::second)},
                                                    {"kB", 'b', 1e3},
                                                    {"MB", 'b', 1e6},
                                                    {"GB", 'b', 1e9},
                                                    {"GiB", 'b', 1024.0 * 1024 * 1024},
                                                    {"TB", 'b', 1e12},
                                                    {"kWh", 'e', 1},
                                                    {"MWh", 'e', 1e3},
                                                    {"GWh", 'e', 1e6},
                                                    {"W", 'p', 1},
                                                    {"kW", 'p', 1e3},
                                                    {"×", 'x', 1}}};

const PrintedUnit* printedUnit(const std::string& name)
{
    for (const std::string& spelling : {name, name + "s"}) {
        if (const auto found = std::ranges::find(printedUnits, spelling, &PrintedUnit::name);
            found != printedUnits.end())
            return &*found;
    }
    return nullptr;
}

double sizeOfMagnitude(char letter)
{
    const size_t place = std::string_view("KMBT").find(letter == 'k' ? 'K' : letter);
    return place == std::string_view::npos ? 1 : std::pow(1000.0, static_cast<double>(place + 1));
}

/// Takes the first of them that the text starts with.
std::string takePrefix(std::string_view& text, std::initializer_list<std::string_view> prefixes)
{
    for (const std::string_view prefix : prefixes) {
        if (text.starts_with(prefix)) {
            text.remove_prefix(prefix.size());
            return std::string(prefix);
        }
    }
    return {};
}

/// A cell's number may be in any unit of the kind, or a share where it shows a percentage.
double unrounded(double printed, double number, const PrintedUnit& shown)
{
    for (const PrintedUnit& unit : printedUnits) {
        const double value = shown.kind == '%' ? number * 100 : number * unit.size / shown.size;
        if (unit.kind == shown.kind && std::abs(value - printed) <= std::abs(printed) * 0.06)
            return value;
    }
    return printed;
}

} // namespace

std::optional<CellFigure> figureIn(const Cell& cell, const Column& column)
{
    if (!cell.number && !column.numeric)
        return std::nullopt;
    CellFigure figure;
    std::string_view text = cell.text;
    const size_t remark = std::min({text.find(" ("), text.find(" ✓"), text.find('*'), text.find("†"), text.size()});
    figure.remark = text.substr(remark);
    text = text.substr(0, remark);

    const std::string sign = takePrefix(text, {"-", "−", "+"});
    const bool isCode = text.size() > 4 && text[3] == ' ' &&
                        std::all_of(text.begin(), text.begin() + 3, [](char c) { return c >= 'A' && c <= 'Z'; });
    figure.symbol = takePrefix(text, {"$", "€", "£", "¥", text.substr(0, isCode && cell.number ? 4 : 0)});
    std::string digits(text.substr(0, text.find_first_not_of("0123456789,.")));
    text.remove_prefix(digits.size());
    std::erase(digits, ',');
    const std::optional<double> number = parseNumber(digits);
    takePrefix(text, {" "});
    if (text.size() == 1 && sizeOfMagnitude(text[0]) > 1)
        figure.magnitude = text[0];
    const PrintedUnit* unit = printedUnit(figure.magnitude ? "" : std::string(text));
    if (!number || !unit)
        return std::nullopt;
    figure.unit = unit->name;
    figure.printed = (sign.empty() || sign == "+" ? 1 : -1) * *number * sizeOfMagnitude(figure.magnitude);
    figure.value = cell.number ? unrounded(figure.printed, *cell.number, *unit) : figure.printed;
    return figure;
}

std::optional<double> unitRatio(const std::string& from, const std::string& to)
{
    const PrintedUnit *one = printedUnit(from), *other = printedUnit(to);
    return one && other && one->kind == other->kind ? std::optional(one->size / other->size) : std::nullopt;
}

std::string amountInFull(const CellFigure& amount)
{
    const double size = std::abs(amount.printed);
    return (amount.printed < 0 ? "-" : "") + amount.symbol +
           (size >= 100 || size == 0 ? formatFixed(size, 0) : formatMoney(size * units::usd, ""));
}

Table withAmountsInOneForm(Table table)
{
    for (size_t column = 0; column < table.columns.size(); ++column) {
        std::vector<std::pair<Cell*, CellFigure>> amounts;
        for (std::vector<Cell>& row : table.rows) {
            const auto figure = table.columns[column].numeric && column < row.size()
                                    ? figureIn(row[column], table.columns[column])
                                    : std::nullopt;
            if (figure && !figure->symbol.empty() && figure->printed != 0)
                amounts.emplace_back(&row[column], *figure);
        }
        if (amounts.empty())
            continue;
        const auto [least, most] =
            std::ranges::minmax(amounts, {}, [](const auto& amount) { return std::abs(amount.second.printed); });
        const char magnitude = most.second.magnitude;
        if (least.second.magnitude == magnitude)
            continue;
        // Of the largest, unless the smallest would then vanish behind zeros.
        const double size = sizeOfMagnitude(magnitude);
        const bool abbreviated = std::abs(least.second.printed) >= std::max(size / 10, 1000.0);
        for (const auto& [cell, amount] : amounts) {
            const double count = std::abs(amount.value) / size;
            const std::string brief =
                amount.symbol + (count < 1 ? formatFixed(count, 2) : formatNumber(count)) + magnitude;
            CellFigure bare = amount;
            bare.printed = std::abs(bare.printed);
            const std::string sign = cell->text.substr(0, cell->text.find(amount.symbol));
            cell->text = sign + (abbreviated ? brief : amountInFull(bare)) + amount.remark;
        }
    }
    return table;
}

} // namespace ridgepoint
