#pragma once

#include "core/named.h"
#include "fleet/series.h"

#include <string>

// What a utilization log says about each device. What it does not say is absent, never zero.
namespace ridgepoint {

enum class LogFormat {
    SmiCsv,
    SmiDmon,
    DcgmiDmon,
    Exporter,
    PrometheusInstant,
    PrometheusRange,
    GrafanaCsv,
    SmiTable,
    AmdSmi,
    RocmSmi,
    TpuInfo,
    NeuronMonitor
};
template <>
inline constexpr auto
    enumNames<LogFormat> = std::to_array<EnumName>({{"nvidia-smi-csv", "nvidia-smi CSV"},
                                                    {"nvidia-smi-dmon", "nvidia-smi dmon"},
                                                    {"dcgmi-dmon", "dcgmi dmon"},
                                                    {"dcgm-exporter", "DCGM exporter text"},
                                                    {"prometheus-instant", "Prometheus instant response"},
                                                    {"prometheus-range", "Prometheus range response"},
                                                    {"grafana-csv", "Grafana CSV"},
                                                    {"nvidia-smi-table", "nvidia-smi table"},
                                                    {"amd-smi", "amd-smi"},
                                                    {"rocm-smi", "rocm-smi"},
                                                    {"tpu-info", "tpu-info"},
                                                    {"neuron-monitor", "neuron-monitor"}});

/// Shares run from 0 to 1, memory is in bytes and power in watts.
enum class Metric {
    Utilization,
    EngineActive,
    SmActive,
    TensorActive,
    MemoryFullness,
    DramActive,
    MemoryUsed,
    MemoryFree,
    MemoryReserved,
    MemoryTotal,
    Power
};
template <>
inline constexpr auto enumNames<Metric> = std::to_array<EnumName>({{"utilization.gpu", "GPU utilization"},
                                                                   {"gr_engine_active", "Engine activity"},
                                                                   {"sm_active", "SM activity"},
                                                                   {"tensor_active", "TensorCore activity"},
                                                                   {"memory.share", "Share of memory used"},
                                                                   {"dram_active", "Memory bus activity"},
                                                                   {"memory.used", "Memory used"},
                                                                   {"memory.free", "Memory free"},
                                                                   {"memory.reserved", "Memory reserved by the driver"},
                                                                   {"memory.total", "Total memory"},
                                                                   {"power.draw", "Power"}});

/// Each is empty where the log does not say.
struct DeviceIdentity {
    std::string host;
    std::string index; ///< Or the bus address.
    std::string uuid;
    std::string model;
    std::string migInstance;
    std::string migProfile;
    std::string workload; ///< A pod's name.
};

struct DeviceLog {
    DeviceIdentity identity;
    std::string label; ///< "host-1 GPU 0"
    LogFormat format = LogFormat::SmiCsv;
    std::optional<Summary> utilization;
    Metric utilizationMetric = Metric::Utilization; ///< What stands in where GPU utilization is missing.
    std::optional<Summary> smActivity, tensorActivity, dramActivity, memory, power;
    std::optional<Summary> memoryFullness; ///< Where a tool gives only a share of the memory.
    std::optional<Bytes> totalMemory;
    std::vector<DeviceLog> slices; ///< Of a card under MIG, whose own figures are theirs together.

    /// A MIG instance on a card that the log does not name.
    bool isSlice() const { return !identity.migInstance.empty(); }
    /// A TPU or a Neuron device, which nobody calls a GPU.
    bool isChip() const { return format == LogFormat::TpuInfo || format == LogFormat::NeuronMonitor; }
    /// The reading that says most about when the log was taken; null when every value is blank.
    const Summary* mainReading() const
    {
        return utilization ? &*utilization : memory ? &*memory : power ? &*power : nullptr;
    }
};

struct FleetLog {
    std::vector<std::string> files;
    LogFormat format = LogFormat::SmiCsv; ///< Of the first file.
    std::vector<DeviceLog> devices;       ///< By host and index.
    size_t rows = 0;
    size_t blankValues = 0; ///< N/A, dashes, DCGM's blank markers, and figures that cannot be.
    size_t repeatedHeaders = 0;
    size_t skippedLines = 0;
    std::string firstSkipped;       ///< "line 12"
    std::vector<std::string> notes; ///< What had to be inferred, as sentences.
};

} // namespace ridgepoint
