#pragma once

#include "fleet/log.h"

#include <exception>
#include <functional>
#include <iosfwd>

namespace ridgepoint {

inline constexpr size_t mostLoggedDevices = 10'000;
inline constexpr size_t longestLogLine = 1'000'000;

struct LogOptions {
    std::string columns; ///< For a table without a header, as given to --query-gpu.
    std::string metric;  ///< For series that carry no name.
    /// Called now and then with the bytes read so far. Returning false cancels.
    std::function<bool(Bytes)> progress;
};

struct ReadingCancelled : std::exception {};

/// The places of the InputErrors that LogOptions can mend.
inline constexpr std::string_view missingHeader = "no header";
inline constexpr std::string_view missingMetric = "no metric name";

/// A sentence for a refusal.
std::string logFormatsInWords();
/// From the first bytes of a file.
bool startsAsFleetLog(std::string_view bytes);

/// Reads a stream once, in any format of LogFormat, which it recognizes from the content. Throws InputError, or
/// ReadingCancelled.
FleetLog readFleetLog(std::istream& in, const std::string& fileName, const LogOptions& options = {});
/// Several logs as one: the hosts of a fleet, or one Prometheus reply for each metric.
FleetLog readFleetLogs(const std::vector<std::string>& paths, const LogOptions& options = {});

} // namespace ridgepoint
