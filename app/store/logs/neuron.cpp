#include "core/input_error.h"
#include "store/logs/readers.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <utility>

namespace ridgepoint {

namespace {

/// A core that no runtime holds is idle and empty.
struct NeuronChip {
    double utilization = 0;
    double memory = 0;
};

double neuronBytes(const QJsonValue& value)
{
    double sum = value.toDouble();
    for (const QJsonValue part : value.toObject())
        sum += part.toDouble();
    return sum;
}

/// The cores of a host are numbered through, chip after chip.
void addNeuronRuntime(const QJsonValue& report, int coresInChip, std::vector<NeuronChip>& chips)
{
    const auto chipOf = [&](const QString& core) -> NeuronChip& {
        return chips[std::min<size_t>(core.toUInt() / coresInChip, chips.size() - 1)];
    };
    const QJsonValue cores = report["neuroncore_counters"]["neuroncores_in_use"];
    const QJsonValue bytes = report["memory_used"]["neuron_runtime_used_bytes"];
    const QJsonObject inUse = cores.toObject();
    const QJsonObject byCore = bytes["usage_breakdown"]["neuroncore_memory_usage"].toObject();
    for (const QString& core : inUse.keys()) {
        chipOf(core).utilization += inUse[core]["neuroncore_utilization"].toDouble(noReading) / 100 / coresInChip;
        if (byCore.isEmpty())
            chipOf(core).memory += bytes["neuron_device"].toDouble(noReading) / inUse.size();
    }
    for (const QString& core : byCore.keys())
        chipOf(core).memory += neuronBytes(byCore[core]);
    // A runtime that does not say where it runs may be on any chip.
    for (NeuronChip& chip : chips) {
        chip.utilization += cores.isObject() ? 0 : noReading;
        chip.memory += byCore.isEmpty() && inUse.isEmpty() && bytes["neuron_device"] != 0 ? noReading : 0;
    }
}

std::string neuronModel(const QJsonValue& report)
{
    const QString instance = report["instance_info"]["instance_type"].toString();
    const QString type = instance.startsWith("trn1")  ? "Trainium"
                         : instance.startsWith("trn") ? "Trainium" + instance.mid(3, 1)
                         : instance.startsWith("inf2")
                             ? "Inferentia2"
                             : report["neuron_hardware_info"]["neuron_device_type"].toString();
    return type.isEmpty() ? "" : "AWS " + type.toStdString();
}

/// Reports carry no time, only the seconds since the one before, which `elapsed` adds up.
bool addNeuronReport(const QJsonValue& report, double& elapsed, LogBuilder& builder)
{
    constexpr int mostChips = 1024, mostCores = 8;
    const QJsonValue hardware = report["neuron_hardware_info"];
    const int count = hardware["neuron_device_count"].toInt();
    int cores = hardware["neuroncore_per_device_count"].toInt();
    if (!report["neuron_runtime_data"].isArray() || count < 1 || count > mostChips || cores < 1 || cores > mostCores)
        return false;
    // Trainium2's eight cores are reported in pairs by default.
    cores /= cores == mostCores && hardware["logical_neuroncore_config"] == 2 ? 2 : 1;
    std::vector<NeuronChip> chips(count);
    double period = 0;
    for (const QJsonValue runtime : report["neuron_runtime_data"].toArray()) {
        addNeuronRuntime(runtime["report"], cores, chips);
        period = std::max(period, runtime["report"]["neuroncore_counters"]["period"].toDouble());
    }
    for (const char* group : {"memory_info", "vcpu_usage", "neuron_hw_counters"})
        period = period > 0 ? period : report["system_data"][group]["period"].toDouble();
    const bool timed = period > 0 && period < units::day / units::second;
    const std::optional<double> time = timed ? std::optional(elapsed += period) : std::nullopt;
    const auto within = [](double value, double most) { return value >= 0 && value <= most ? value : noReading; };
    constexpr double mostBytes = 1e13;
    DeviceIdentity identity{.host = report["instance_info"]["instance_id"].toString().toStdString(),
                            .model = neuronModel(report)};
    for (int index = 0; index < count; ++index) {
        identity.index = std::to_string(index);
        const size_t device = builder.device(identity);
        builder.add(device, Metric::Utilization, time, within(std::min(chips[index].utilization, 1.0), 1));
        builder.add(device, Metric::MemoryUsed, time, within(chips[index].memory, mostBytes));
        if (const QJsonValue size = hardware["neuron_device_memory_size"]; size.isDouble())
            builder.add(device, Metric::MemoryTotal, time, within(size.toDouble(), mostBytes));
    }
    builder.countRow();
    return true;
}

} // namespace

bool readNeuronReports(LogText& text, LogBuilder& builder)
{
    if (text.opening().find("\"neuron_runtime_data\"") == std::string_view::npos)
        return false;
    builder.setFormat(LogFormat::NeuronMonitor);
    const auto place = [&] { return "line " + std::to_string(text.lineNumber()); };
    QByteArray report;
    double elapsed = 0;
    // A report is one line, or several of which only the first and the last are not indented.
    while (const auto raw = text.nextLine()) {
        if (raw->starts_with('{') && !std::exchange(report, {}).isEmpty())
            builder.skip(place());
        if (report.isEmpty() && !unpadded(*raw).starts_with('{'))
            continue;
        if (std::cmp_greater(report.append(*raw).size(), 4 * longestLogLine))
            throw InputError(text.fileName(), place(),
                             "a report is longer than 4 MB, which is too long for neuron-monitor output");
        if (!raw->starts_with('}') && !(std::cmp_equal(report.size(), raw->size()) && unpadded(*raw).ends_with('}')))
            continue;
        if (!addNeuronReport(QJsonDocument::fromJson(std::exchange(report, {})).object(), elapsed, builder))
            builder.skip(place());
    }
    if (!report.isEmpty())
        builder.skip(place());
    return true;
}

} // namespace ridgepoint
