#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

// Each takes at least one value.
namespace ridgepoint {

/// Of an even number of values, the mean of the middle two.
template <class T>
T medianOf(std::vector<T> values)
{
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// Interpolates between the two nearest values.
inline double quantileOf(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<size_t>(place);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], place - std::floor(place));
}

} // namespace ridgepoint
