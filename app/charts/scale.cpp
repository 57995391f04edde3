#include "charts/scale.h"

#include "core/numbers.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double tickTolerance = 1e-9;

/// The first of 1, 2, 5, 10, 20... that is no less than the value.
double roundStep(double value)
{
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double multiple : {1, 2, 5})
        if (multiple * decade >= value * (1 - tickTolerance))
            return multiple * decade;
    return 10 * decade;
}

} // namespace

bool canShow(const Axis& axis, double value)
{
    constexpr double largest = 1e100;
    return std::abs(value) < largest && (!axis.logarithmic || value > 1 / largest);
}

std::string valueOnAxis(const Axis& axis, double value, int significantDigits)
{
    const double size = std::abs(value);
    return (value < 0 ? "−" : "") + axis.prefix +
           (size < 10000 ? formatNumber(size, significantDigits) : formatCompact(size, significantDigits)) +
           axis.suffix;
}

void Extent::add(double value, const Axis& axis)
{
    if (!canShow(axis, value))
        return;
    least = std::min(least, value);
    greatest = std::max(greatest, value);
}

AxisScale::AxisScale(Axis axis, Extent extent, int mostTicks, Ends ends)
    : m_axis(std::move(axis)), m_from(extent.least), m_to(extent.greatest)
{
    if (m_from > m_to)
        m_from = m_to = 1;
    if (m_axis.fromZero && !m_axis.logarithmic) {
        m_from = std::min(m_from, 0.0);
        m_to = std::max(m_to, 0.0);
    }
    if (m_to - m_from <= std::abs(m_to) * 1e-6 + 1e-200) {
        m_from -= std::abs(m_from) * 0.1;
        m_to = m_to == 0 ? 1 : m_to + std::abs(m_to) * 0.1;
    }
    mostTicks = std::max(2, mostTicks);
    if (m_axis.logarithmic && m_to / m_from >= 5)
        divideByDecades(mostTicks, ends);
    else
        divideEvenly(mostTicks, m_axis.logarithmic ? Ends::Tight : ends);
}

void AxisScale::divideEvenly(int mostTicks, Ends ends)
{
    const double step = roundStep((m_to - m_from) / mostTicks);
    if (ends == Ends::Rounded) {
        // To half a step, so that little of the plot is left empty.
        m_from = std::floor(m_from / step * 2 + tickTolerance) * step / 2;
        m_to = std::ceil(m_to / step * 2 - tickTolerance) * step / 2;
    }
    const auto last = std::llround(std::floor(m_to / step + tickTolerance));
    for (auto index = std::llround(std::ceil(m_from / step - tickTolerance)); index <= last; ++index)
        m_ticks.push_back(static_cast<double>(index) * step);
    m_digits = std::max(3, static_cast<int>(std::log10(std::max(std::abs(m_from), std::abs(m_to)) / step)) + 2);
}

void AxisScale::divideByDecades(int mostTicks, Ends ends)
{
    const double decades = std::log10(m_to / m_from);
    if (ends == Ends::Rounded) {
        m_from /= std::pow(10, decades * 0.04);
        m_to *= std::pow(10, decades * 0.04);
    }
    std::vector<double> multiples{1};
    if (decades * 3 <= mostTicks + 1)
        multiples = {1, 2, 5};
    else if (decades * 2 <= mostTicks + 1 || decades < 2)
        multiples = {1, 3};
    const int stride = static_cast<int>(std::ceil(decades / mostTicks));
    for (int power = static_cast<int>(std::floor(std::log10(m_from))); power <= std::log10(m_to) + 1; power += stride)
        for (const double multiple : multiples) {
            const double tick = multiple * std::pow(10, power);
            if (tick >= m_from * (1 - tickTolerance) && tick <= m_to * (1 + tickTolerance))
                m_ticks.push_back(tick);
        }
}

double AxisScale::share(double value) const
{
    if (m_axis.logarithmic)
        return std::log(value / m_from) / std::log(m_to / m_from);
    return (value - m_from) / (m_to - m_from);
}

std::string AxisScale::label(double tick) const
{
    // Amounts with cents have both digits.
    const bool cents =
        !m_axis.prefix.empty() && std::ranges::any_of(m_ticks, [](double at) { return at != std::round(at); }) &&
        std::ranges::all_of(m_ticks,
                            [](double at) { return at >= 0 && std::abs(at * 100 - std::round(at * 100)) < 1e-6; });
    if (cents)
        return m_axis.prefix + formatFixed(tick, 2) + m_axis.suffix;
    // Beside $10K, $8,000 is $8K.
    if (!m_axis.prefix.empty() && !m_ticks.empty() && m_ticks.back() >= 1e4 && tick >= 1e3 && tick < 1e4)
        return m_axis.prefix + formatNumber(tick / 1e3, m_digits) + "K" + m_axis.suffix;
    return (m_axis.signedTicks && tick > 0 ? "+" : "") + valueOnAxis(m_axis, tick, m_digits);
}

} // namespace ridgepoint
