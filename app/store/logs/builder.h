#pragma once

#include "store/logs/clock.h"
#include "store/logs/reader.h"

#include <map>
#include <memory>
#include <unordered_map>

namespace ridgepoint {

/// Collects the readings of one or more files, whatever their format.
class LogBuilder {
public:
    /// The host stands in for that of devices which nothing else tells apart from those of other files.
    void beginFile(const std::string& name, std::string host);
    /// Another host's log follows in the same file.
    void beginPart();
    /// Of the readings that follow.
    void setFormat(LogFormat format);

    /// Known by its UUID, else by host and index. Throws InputError past mostLoggedDevices.
    size_t device(DeviceIdentity identity);
    /// From the labels of a Prometheus series.
    size_t device(const std::map<std::string, std::string, std::less<>>& labels);
    void add(size_t device, Metric metric, std::optional<double> time, double value);

    /// A loop's line with the time, as `date` prints it, for the readings that follow. False for another line.
    bool readStamp(std::string_view line);
    /// Absent when there is none, or the device has had it. Call it once for each row.
    std::optional<double> takeStamp(size_t device);

    void countRow() { ++m_log.rows; }
    void countRepeatedHeader() { ++m_log.repeatedHeaders; }
    void skip(const std::string& place);
    void note(const std::string& sentence);
    size_t rows() const { return m_log.rows; }
    size_t skippedLines() const { return m_log.skippedLines; }
    /// Those that are not blank.
    size_t readings() const { return m_readings; }

    FleetLog finish();

private:
    struct Device {
        DeviceIdentity identity;
        LogFormat format = LogFormat::SmiCsv;
        size_t stampsSeen = 0;
        std::array<std::unique_ptr<Series>, enumNames<Metric>.size()> series;
    };
    DeviceLog summarize(Device& device);

    FleetLog m_log;
    std::string m_host;
    int m_part = 1;
    LogFormat m_format = LogFormat::SmiCsv;
    LogClock m_clock;
    std::optional<double> m_stamp;
    size_t m_stamps = 0;
    size_t m_readings = 0;
    std::vector<Device> m_devices;
    std::unordered_map<std::string, size_t> m_deviceByKey;
};

} // namespace ridgepoint
