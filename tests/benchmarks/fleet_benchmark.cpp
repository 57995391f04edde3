#include "benchmark.h"
#include "core/date.h"
#include "core/numbers.h"
#include "fleet/rightsizing.h"
#include "store/logs/reader.h"
#include "store/logs/requests.h"

#include <QTemporaryDir>

#include <fstream>

namespace ridgepoint::benchmarks {
namespace {

using LogRowWriter = std::string (*)(int row);
constexpr int benchmarkGpus = 8;

std::string smiBenchmarkRow(int row)
{
    const int second = row / benchmarkGpus;
    const auto twoDigits = [](int value) { return std::to_string(100 + value).substr(1); };
    return std::string(row == 0 ? "timestamp, index, name, utilization.gpu [%], utilization.memory [%], "
                                  "memory.total [MiB], memory.used [MiB], memory.free [MiB]\n"
                                : "") +
           formatDate({20000 + second / 86400}) + " " + twoDigits(second / 3600 % 24) + ":" +
           twoDigits(second / 60 % 60) + ":" + twoDigits(second % 60) + ".250, " + std::to_string(row % benchmarkGpus) +
           ", NVIDIA H100 80GB HBM3, " + std::to_string(row % 101) + " %, 40 %, 81559 MiB, " +
           std::to_string(20000 + row % 997) + " MiB, 60000 MiB\n";
}

std::string dmonBenchmarkRow(int row)
{
    return std::string(row % 200 == 0
                           ? "# gpu    pwr  gtemp     sm    mem     fb\n# Idx      W      C      %      %     MB\n"
                           : "") +
           "    " + std::to_string(row % benchmarkGpus) + "    630     53     " + std::to_string(row % 101) +
           "      8  20480\n";
}

std::string exporterBenchmarkRow(int row)
{
    const std::string gpu = std::to_string(row % benchmarkGpus);
    return "DCGM_FI_DEV_GPU_UTIL{gpu=\"" + gpu + "\",UUID=\"GPU-" + gpu + "\",modelName=\"NVIDIA H100 80GB HBM3\"} " +
           std::to_string(row % 101) + "\n";
}

/// Replies of 10,000 samples each, one after another.
std::string prometheusBenchmarkRow(int row)
{
    constexpr int inReply = 10'000;
    const std::string opening = "{\"data\":{\"result\":[{\"metric\":{\"__name__\":\"DCGM_FI_DEV_GPU_UTIL\",\"gpu\":\"" +
                                std::to_string(row / inReply) + "\"},\"values\":[";
    return (row % inReply == 0 ? opening : ",") + "[" + std::to_string(1'700'000'000 + row % inReply * 60) + ",\"" +
           std::to_string(row % 101) + "\"]" + (row % inReply == inReply - 1 ? "]}]}}\n" : "");
}

Duration timeToReviewLog(LogRowWriter writeRow, int rows)
{
    const QTemporaryDir folder;
    const std::string path = folder.filePath("log").toStdString();
    {
        std::ofstream out(path);
        for (int row = 0; row < rows; ++row)
            out << writeRow(row);
    }
    const CatalogPtr catalog = shippedCatalog();
    return timeOf([&] { reviewFleet(std::make_shared<const FleetLog>(readFleetLogs({path})), catalog, {}); });
}

void reviewLongLogs()
{
    constexpr int rows = 5'000'000;
    report("Half a million rows of nvidia-smi CSV", timeToReviewLog(smiBenchmarkRow, rows / 10));
    for (const auto& [format, writeRow] : {std::pair<const char*, LogRowWriter>{"nvidia-smi CSV", smiBenchmarkRow},
                                           {"nvidia-smi dmon", dmonBenchmarkRow},
                                           {"exporter text", exporterBenchmarkRow},
                                           {"Prometheus responses", prometheusBenchmarkRow}})
        report(std::string("Five million rows of ") + format, timeToReviewLog(writeRow, rows), 5 * units::second);
    report("Memory for those logs", peakResidentMemory(), 200 * units::megabyte);
}

void readLongTrace()
{
    const QTemporaryDir folder;
    const std::string path = folder.filePath("trace.csv").toStdString();
    {
        std::ofstream out(path);
        out << "TIMESTAMP,ContextTokens,GeneratedTokens\n";
        for (int row = 0; row < 10'000'000; ++row) {
            const int second = row / 16;
            out << formatDate({20000 + second / 86400}) << ' ' << second / 3600 % 24 << ':' << second / 60 % 60 << ':'
                << second % 60 << '.' << 1'000'000 + row % 16 * 500'000 << ',' << 100 + row % 7919 << ',' << row % 499
                << '\n';
        }
    }
    report("Ten million requests of a trace", timeOf([&] { readRequestLog(path); }), 10 * units::second);
    {
        std::ofstream out(path);
        for (int row = 0; row < 10'000'000; ++row)
            out << R"({"timestamp": )" << row * 60LL << R"(, "input_length": )" << 100 + row % 7919
                << R"(, "output_length": )" << row % 499 << R"(, "hash_ids": [0, )" << row / 2 << ", " << row << "]}\n";
    }
    report("The same as JSON Lines", timeOf([&] { readRequestLog(path); }), 10 * units::second);
    report("Memory for those traces", peakResidentMemory(), 200 * units::megabyte);
}

const Benchmark requestLog{"trace", readLongTrace};
const Benchmark fleetLogs{"fleet-log", reviewLongLogs};

} // namespace
} // namespace ridgepoint::benchmarks
