#pragma once

#include "core/units.h"

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

// The statistics of one reading of one device, gathered in one pass and in bounded memory.
namespace ridgepoint {

/// Readings in equal stretches of time, which double in length whenever there would be too many.
class Timeline {
public:
    struct Stretch {
        float mean = 0;
        float peak = 0;
        uint32_t samples = 0;
    };
    static constexpr int64_t mostStretches = 256;

    void add(double position, double value);
    /// Adds the other's readings times the factor, stretch by stretch: the parts of a whole.
    void stack(Timeline other, double factor);
    /// Pools the other's readings with these: the mean of several.
    void pool(Timeline other);
    void widenTo(double width);

    double width() const { return m_width; }
    double startOf(size_t stretch) const
    {
        return static_cast<double>(m_first + static_cast<int64_t>(stretch)) * m_width;
    }
    const std::vector<Stretch>& stretches() const { return m_stretches; }

private:
    Stretch& stretchAt(double position);
    void alignWith(Timeline& other);

    double m_width = 1;
    int64_t m_first = 0;
    std::vector<Stretch> m_stretches;
};

/// At or below this utilization a device counts as idle.
inline constexpr double idleUtilization = 0.05;

struct Summary {
    size_t samples = 0;
    size_t moments = 0; ///< Samples at different times; 1 for a snapshot.
    double mean = 0;    ///< Weighted by time.
    double least = 0;
    double peak = 0;
    double p95 = 0;                   ///< Of a share, to a whole percent; else the peak.
    double activeShare = 0;           ///< Of the time, above idleUtilization.
    std::optional<double> start, end; ///< Seconds since 1970; absent in a log without times.
    Duration covered;                 ///< Gaps left out.
    bool timesRepeat = false;         ///< As when the rows of several hosts are taken for one.
    Timeline timeline;                ///< By seconds since 1970, else by the sample's number.
};

inline constexpr double noReading = std::numeric_limits<double>::quiet_NaN();

/// A sample stands for the time to its nearer neighbor, so a gap stays unknown. While the pace holds, samples count
/// alike, so that a steady log gives its plain average.
class Series {
public:
    Series(bool isShare, bool keepsTimeline);

    /// A value of noReading only marks the time.
    void add(std::optional<double> time, double value);
    /// Absent without a reading. Call it once.
    std::optional<Summary> finish();

private:
    /// The readings that carry one time.
    struct Moment {
        double time = 0;
        double sum = 0;
        size_t samples = 0;
    };
    struct Tally {
        double sum = 0;
        double weight = 0;
        std::vector<double> byPercent;

        void add(double value, double addedWeight);
    };

    void moveTo(double time);
    void weigh(const Moment& moment, double span);

    bool m_keepsTimeline;
    Summary m_summary;
    Tally m_plain, m_timed;
    Moment m_first, m_current;
    size_t m_times = 0;
    size_t m_untimed = 0;
    size_t m_reversals = 0;
    size_t m_revisits = 0;
    double m_lastStep = 0;
    double m_pace = 0;
};

} // namespace ridgepoint
