#include "evidence/software_age.h"

#include "core/csv.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <vector>

namespace ridgepoint {
namespace {

constexpr double newestMeasurementDate = 2026.25;
constexpr double middlingSoftwareAge = 0.75;
constexpr double oldestSoftwareAge = 2.5;
constexpr int earliestSoftwareYear = 2015;

/// The first three runs of digits.
std::vector<double> numbersIn(std::string_view text)
{
    std::vector<double> numbers;
    bool within = false;
    for (const char letter : text.substr(0, 100)) {
        const bool isDigit = std::isdigit(static_cast<unsigned char>(letter)) != 0;
        if (isDigit && !within)
            numbers.push_back(0);
        if (isDigit)
            numbers.back() = 10 * numbers.back() + (letter - '0');
        within = isDigit;
    }
    numbers.resize(std::min<size_t>(numbers.size(), 3));
    return numbers;
}

double middleOfDate(const std::vector<double>& numbers)
{
    const bool hasMonth = numbers.size() > 1 && numbers[1] >= 1 && numbers[1] <= 12;
    return numbers[0] + (hasMonth ? (numbers[1] - 0.5) / 12 : 0.5);
}

double placeOfVersion(std::vector<double> numbers)
{
    numbers.resize(3);
    return 100 * numbers[0] + numbers[1] + numbers[2] / 100;
}

/// Between the releases that the table lists, dates are interpolated.
std::optional<double> releaseDate(std::string_view engine, double place)
{
    static const TextTable releases = embeddedTable("data/measurements/engine_releases.csv");
    std::optional<std::array<double, 2>> before;
    for (size_t row = 0; row < releases.rows.size(); ++row) {
        if (releases.cell(row, "engine") != engine)
            continue;
        const double listed = placeOfVersion(numbersIn(releases.cell(row, "version")));
        const double date = middleOfDate(numbersIn(releases.cell(row, "month")));
        if (listed >= place)
            return before ? (*before)[1] + (date - (*before)[1]) * (place - (*before)[0]) / (listed - (*before)[0])
                          : date;
        before = {listed, date};
    }
    return before ? std::optional(newestMeasurementDate) : std::nullopt;
}

} // namespace

double softwareAge(std::string_view engine, std::string_view version)
{
    if (version.empty())
        return 0;
    const std::vector<double> numbers = numbersIn(version);
    if (numbers.empty())
        return middlingSoftwareAge;
    const bool isDate = numbers[0] >= earliestSoftwareYear && numbers[0] < earliestSoftwareYear + 100;
    const auto date = isDate ? middleOfDate(numbers) : releaseDate(engine, placeOfVersion(numbers));
    return date ? std::clamp(newestMeasurementDate - *date, 0.0, oldestSoftwareAge) : middlingSoftwareAge;
}

} // namespace ridgepoint
