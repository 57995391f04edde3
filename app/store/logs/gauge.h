#pragma once

#include "fleet/log.h"

// The names and numbers of utilization logs.
namespace ridgepoint {

constexpr bool isShare(Metric metric)
{
    return metric <= Metric::DramActive;
}

/// A column's or a metric's name, taken apart.
struct LogName {
    std::string stem; ///< In lower case, letters and digits only, without its unit or its exporter's prefix.
    std::string unit; ///< In lower case.
};
LogName parseLogName(std::string_view name);

/// Turns the text of one metric's cells into readings.
class Gauge {
public:
    /// Absent for a name of no interest.
    static std::optional<Gauge> named(const LogName& name);

    /// For cells in the units of nvidia-smi: percent, MiB or watts.
    static Gauge of(Metric metric);

    Metric metric() const { return m_metric; }
    void setDecimalMark(char mark) { m_decimalMark = mark; }
    /// Grafana prints MiB as if they were decimal megabytes.
    void setDecimalMultiples() { m_multiple = 1000; }

    /// In the metric's unit; noReading for a blank marker or a figure that cannot be; absent for other text.
    std::optional<double> read(std::string_view cell);

private:
    Gauge(Metric metric, double scale) : m_metric(metric), m_scale(scale) {}
    std::optional<double> scaleOf(std::string_view unit) const;
    double guessShareScale(double number);

    Metric m_metric;
    double m_scale; ///< Zero for a share that may be a ratio or a percentage.
    double m_multiple = 1024;
    char m_decimalMark = '.';
    bool m_sawFraction = false;
    bool m_sawPercentage = false;
};

} // namespace ridgepoint
