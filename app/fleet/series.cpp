#include "fleet/series.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

void poolStretch(Timeline::Stretch& into, const Timeline::Stretch& from)
{
    if (from.samples == 0)
        return;
    into.samples += from.samples;
    into.mean += (from.mean - into.mean) * static_cast<float>(from.samples) / static_cast<float>(into.samples);
    into.peak = std::max(into.peak, from.peak);
}

} // namespace

void Timeline::widenTo(double width)
{
    for (; m_width < width; m_width *= 2) {
        const int64_t odd = m_first & 1;
        std::vector<Stretch> wider(m_stretches.empty() ? 0 : (m_stretches.size() + odd + 1) / 2);
        for (size_t i = 0; i < m_stretches.size(); ++i)
            poolStretch(wider[(i + odd) / 2], m_stretches[i]);
        m_stretches = std::move(wider);
        m_first >>= 1;
    }
}

Timeline::Stretch& Timeline::stretchAt(double position)
{
    while (true) {
        const auto index = static_cast<int64_t>(position / m_width);
        const auto size = static_cast<int64_t>(m_stretches.size());
        if (size == 0)
            m_first = index;
        if (index >= m_first && index < m_first + size)
            return m_stretches[index - m_first];
        if (std::max(index + 1, m_first + size) - std::min(index, m_first) > mostStretches) {
            widenTo(2 * m_width);
        } else if (index < m_first) {
            m_stretches.insert(m_stretches.begin(), m_first - index, {});
            m_first = index;
        } else {
            m_stretches.resize(index - m_first + 1);
        }
    }
}

void Timeline::add(double position, double value)
{
    poolStretch(stretchAt(position), {static_cast<float>(value), static_cast<float>(value), 1});
}

void Timeline::alignWith(Timeline& other)
{
    if (other.m_stretches.empty())
        return;
    widenTo(other.m_width);
    stretchAt(other.startOf(0));
    stretchAt(other.startOf(other.m_stretches.size() - 1));
    other.widenTo(m_width);
}

void Timeline::stack(Timeline other, double factor)
{
    alignWith(other);
    for (size_t i = 0; i < other.m_stretches.size(); ++i) {
        const Stretch& part = other.m_stretches[i];
        Stretch& whole = stretchAt(other.startOf(i));
        whole.mean += part.mean * static_cast<float>(factor);
        whole.peak += part.peak * static_cast<float>(factor);
        whole.samples = std::max(whole.samples, part.samples);
    }
}

void Timeline::pool(Timeline other)
{
    alignWith(other);
    for (size_t i = 0; i < other.m_stretches.size(); ++i)
        poolStretch(stretchAt(other.startOf(i)), other.m_stretches[i]);
}

void Series::Tally::add(double value, double addedWeight)
{
    sum += value * addedWeight;
    weight += addedWeight;
    if (!byPercent.empty())
        byPercent[std::min(static_cast<size_t>(value * 200 + 1) / 2, byPercent.size() - 1)] += addedWeight;
}

Series::Series(bool isShare, bool keepsTimeline) : m_keepsTimeline(keepsTimeline)
{
    if (isShare) {
        m_plain.byPercent.resize(101);
        m_timed.byPercent.resize(101);
    }
}

void Series::weigh(const Moment& moment, double span)
{
    if (moment.samples == 0)
        return;
    m_timed.add(moment.sum / static_cast<double>(moment.samples), m_pace);
    m_summary.covered += span * units::second;
    ++m_summary.moments;
}

void Series::moveTo(double time)
{
    constexpr double jitter = 1.5;
    constexpr double gap = 5;
    const double step = time - m_current.time;
    if (m_times == 1) {
        m_first = m_current;
    } else if (m_times > 1) {
        const double nearer = std::min(std::abs(step), std::abs(m_lastStep));
        const double further = std::max(std::abs(step), std::abs(m_lastStep));
        if (nearer > m_pace * jitter || nearer * jitter < m_pace)
            m_pace = nearer;
        if (m_times == 2)
            weigh(m_first, nearer);
        weigh(m_current, further > gap * nearer ? nearer : (nearer + further) / 2);
        m_reversals += (step < 0) != (m_lastStep < 0) ? 1 : 0;
    }
    m_revisits += m_times > 0 && time >= m_summary.start && time <= m_summary.end ? 1 : 0;
    m_lastStep = step;
    m_current = {time, 0, 0};
    ++m_times;
    m_summary.start = std::min(m_summary.start.value_or(time), time);
    m_summary.end = std::max(m_summary.end.value_or(time), time);
}

void Series::add(std::optional<double> time, double value)
{
    if (time && (m_times == 0 || *time != m_current.time))
        moveTo(*time);
    const double position = time ? *time : static_cast<double>(m_untimed++);
    if (std::isnan(value))
        return;
    m_summary.least = m_summary.samples++ == 0 ? value : std::min(m_summary.least, value);
    m_summary.peak = std::max(m_summary.peak, value);
    m_plain.add(value, 1);
    m_current.sum += value;
    ++m_current.samples;
    if (m_keepsTimeline)
        m_summary.timeline.add(position, value);
}

std::optional<Summary> Series::finish()
{
    if (m_summary.samples == 0)
        return std::nullopt;
    if (m_times <= 2)
        m_pace = m_times == 2 ? std::abs(m_lastStep) : 0;
    if (m_times == 2)
        weigh(m_first, m_pace);
    weigh(m_current, m_pace);
    if (m_untimed > 0) {
        m_summary.moments = m_summary.samples;
        m_summary.start = m_summary.end = std::nullopt;
    }
    const Duration span = (m_summary.end.value_or(0) - m_summary.start.value_or(0)) * units::second;
    m_summary.covered = std::min(m_summary.covered, span);

    // Times cut to whole seconds or minutes hold several samples each; at another pace that is suspect.
    const bool crowded = m_pace > 1.5 && m_pace != 60 && 2 * m_summary.samples > 3 * m_times;
    m_summary.timesRepeat = m_untimed == 0 && (crowded || m_revisits * 4 > m_times);

    // In rows that are sorted by something else, the neighbors say nothing about the time between samples.
    const bool inOrder = m_reversals * 5 <= m_times;
    const Tally& tally = m_untimed == 0 && inOrder && m_timed.weight > 0 ? m_timed : m_plain;
    m_summary.mean = std::clamp(tally.sum / tally.weight, m_summary.least, m_summary.peak);
    m_summary.p95 = m_summary.peak;
    double above = 0;
    for (size_t percent = tally.byPercent.size(); percent-- > 0;) {
        const double share = static_cast<double>(percent) / 100;
        if (above <= 0.05 + 1e-9)
            m_summary.p95 = std::min(share, m_summary.peak);
        above += tally.byPercent[percent] / tally.weight;
        if (share > idleUtilization)
            m_summary.activeShare = std::min(above, 1.0);
    }
    return std::move(m_summary);
}

} // namespace ridgepoint
