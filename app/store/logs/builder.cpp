#include "store/logs/builder.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/logs/gauge.h"
#include "store/text_decoding.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

namespace ridgepoint {

namespace {

std::string cardKey(const DeviceIdentity& identity)
{
    return identity.uuid.empty() ? identity.host + '\n' + identity.index : identity.uuid;
}

std::string printableName(std::string_view raw)
{
    constexpr size_t longest = 120;
    std::string name(trimmed(raw.substr(0, longest)));
    std::erase_if(name, [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; });
    return decodeText(name);
}

std::string deviceLabel(const DeviceIdentity& identity, const char* noun = "GPU ")
{
    std::string label = identity.index;
    constexpr size_t telling = 12;
    if (label.empty())
        label = identity.uuid.substr(0, identity.uuid.starts_with("GPU-") ? telling : std::string::npos);
    else if (label.front() >= '0' && label.front() <= '9')
        label = noun + label;
    if (!identity.migInstance.empty())
        label += (label.empty() ? "MIG instance " : " instance ") + identity.migInstance;
    return (identity.host.empty() ? "" : identity.host + " ") + (label.empty() ? "GPU" : label);
}

/// The readings of a card's slices together. Peaks are added, as if they came at once.
std::optional<Summary> slicesTogether(const std::vector<DeviceLog>& slices, std::optional<Summary> DeviceLog::*reading)
{
    const auto sizeOf = [](const DeviceLog& slice) {
        const std::string& profile = slice.identity.migProfile;
        return std::clamp(parseNumber(profile.substr(0, profile.find('g'))).value_or(1), 1.0, 8.0);
    };
    double allSizes = 0;
    for (const DeviceLog& slice : slices)
        allSizes += slice.*reading ? sizeOf(slice) : 0;
    if (allSizes == 0)
        return std::nullopt;
    Summary whole;
    for (const DeviceLog& slice : slices) {
        const std::optional<Summary>& part = slice.*reading;
        if (!part)
            continue;
        const double factor = reading == &DeviceLog::memory ? 1 : sizeOf(slice) / allSizes;
        for (const auto figure : {&Summary::mean, &Summary::least, &Summary::peak, &Summary::p95})
            whole.*figure += (*part).*figure * factor;
        whole.samples += part->samples;
        whole.activeShare = std::max(whole.activeShare, part->activeShare);
        whole.timeline.stack(part->timeline, factor);
        if (part->moments > whole.moments)
            std::tie(whole.moments, whole.start, whole.end, whole.covered) =
                std::tie(part->moments, part->start, part->end, part->covered);
    }
    return whole;
}

void foldSlicesIntoCard(DeviceLog& card)
{
    card.utilization = slicesTogether(card.slices, &DeviceLog::utilization);
    card.utilizationMetric = card.slices.front().utilizationMetric;
    card.smActivity = slicesTogether(card.slices, &DeviceLog::smActivity);
    if (!card.memory)
        card.memory = slicesTogether(card.slices, &DeviceLog::memory);
    // Every slice reports the power of the whole card.
    if (!card.power)
        card.power = card.slices.front().power;
}

/// Several machines in one log each have a GPU 0, and without a host's name only the UUID tells them apart.
void tellNamesakesApart(std::vector<DeviceLog>& devices)
{
    std::map<std::string, int> uses;
    for (const DeviceLog& device : devices)
        ++uses[device.label];
    constexpr size_t telling = 8;
    for (DeviceLog& device : devices) {
        const std::string& uuid = device.identity.uuid;
        if (uses[device.label] > 1 && !uuid.empty() && !device.identity.index.empty())
            device.label += " (" + uuid.substr(uuid.starts_with("GPU-") ? 4 : 0, telling) + ")";
    }
}

/// Puts "host-2" before "host-10".
std::pair<size_t, std::string_view> naturalKey(const std::string& text)
{
    return {text.size(), text};
}

} // namespace

void LogBuilder::beginFile(const std::string& name, std::string host)
{
    m_log.files.push_back(name);
    m_host = std::move(host);
    m_part = 1;
    m_clock = {};
    m_stamp.reset();
}

void LogBuilder::beginPart()
{
    ++m_part;
    note("The log's timestamps restart, so each part is treated as a different host. Use a separate file per host to "
         "name them.");
}

bool LogBuilder::readStamp(std::string_view line)
{
    constexpr double year2001 = 1e9;
    const auto time = m_clock.read(line);
    if (!(time > year2001) || (line.find(':') == std::string_view::npos && line.size() < 10))
        return false;
    m_stamp = time;
    ++m_stamps;
    return true;
}

std::optional<double> LogBuilder::takeStamp(size_t device)
{
    return std::exchange(m_devices[device].stampsSeen, m_stamps) == m_stamps ? std::nullopt : m_stamp;
}

void LogBuilder::setFormat(LogFormat format)
{
    m_format = format;
    if (m_log.files.size() == 1)
        m_log.format = format;
}

size_t LogBuilder::device(DeviceIdentity identity)
{
    if (identity.host.empty() && identity.uuid.empty())
        identity.host = m_host + (m_part > 1 ? " part " + std::to_string(m_part) : "");
    const auto [entry, isNew] =
        m_deviceByKey.try_emplace(cardKey(identity) + '\n' + identity.migInstance, m_devices.size());
    if (isNew && m_devices.size() == mostLoggedDevices)
        throw InputError(m_log.files.back(), "",
                         "has more than " + formatCount(mostLoggedDevices, "device") + ", which is the limit");
    DeviceIdentity& known = (isNew ? m_devices.emplace_back() : m_devices[entry->second]).identity;
    for (const auto part :
         {&DeviceIdentity::host, &DeviceIdentity::index, &DeviceIdentity::uuid, &DeviceIdentity::model,
          &DeviceIdentity::migInstance, &DeviceIdentity::migProfile, &DeviceIdentity::workload}) {
        if ((known.*part).empty())
            known.*part = printableName(identity.*part);
    }
    return entry->second;
}

size_t LogBuilder::device(const std::map<std::string, std::string, std::less<>>& labels)
{
    const auto first = [&](std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            if (const auto label = labels.find(name); label != labels.end() && !label->second.empty())
                return label->second;
        }
        return std::string();
    };
    DeviceIdentity identity{first({"Hostname", "hostname", "host", "node", "kubernetes_node", "instance"}),
                            first({"gpu", "index", "minor_number", "device", "pci_bus_id"}),
                            first({"UUID", "uuid"}),
                            first({"modelName", "model", "name"}),
                            first({"GPU_I_ID", "GPU_I_PROFILE"}),
                            first({"GPU_I_PROFILE"}),
                            first({"exported_pod", "pod"})};
    // A GPU that no pod holds gets the name of the exporter's own.
    if (identity.workload.find("exporter") != std::string::npos)
        identity.workload.clear();
    if (identity.index.empty() && identity.uuid.empty()) {
        identity.index = identity.workload;
        note("Some series name no GPU, so each is counted as one, though it may be the average of several.");
    }
    return device(std::move(identity));
}

void LogBuilder::add(size_t device, Metric metric, std::optional<double> time, double value)
{
    std::unique_ptr<Series>& series = m_devices[device].series[static_cast<size_t>(metric)];
    if (!series) {
        series = std::make_unique<Series>(isShare(metric), metric <= Metric::SmActive || metric == Metric::MemoryUsed);
        m_devices[device].format = m_format;
    }
    ++(std::isnan(value) ? m_log.blankValues : m_readings);
    series->add(time, value);
}

void LogBuilder::skip(const std::string& place)
{
    if (m_log.skippedLines++ == 0)
        m_log.firstSkipped = place + (m_host.empty() ? "" : " of " + m_log.files.back());
}

void LogBuilder::note(const std::string& sentence)
{
    if (std::ranges::count(m_log.notes, sentence) == 0)
        m_log.notes.push_back(sentence);
}

DeviceLog LogBuilder::summarize(Device& device)
{
    const auto take = [&](Metric metric) {
        const std::unique_ptr<Series> series = std::move(device.series[static_cast<size_t>(metric)]);
        return series ? series->finish() : std::nullopt;
    };
    DeviceLog log{.identity = device.identity, .format = device.format};
    log.label = deviceLabel(device.identity, log.isChip() ? "Chip " : "GPU ");
    log.tensorActivity = take(Metric::TensorActive);
    log.memoryFullness = take(Metric::MemoryFullness);
    log.smActivity = take(Metric::SmActive);
    log.dramActivity = take(Metric::DramActive);
    log.memory = take(Metric::MemoryUsed);
    log.power = take(Metric::Power);

    // Under MIG, GPU utilization is missing, and some exporters write it as zero.
    if (!log.isSlice())
        log.utilization = take(Metric::Utilization);
    const auto standIn = [&](Metric metric, std::optional<Summary> reading) {
        if (reading && (!log.utilization || (log.utilization->peak == 0 && reading->peak > idleUtilization))) {
            log.utilization = std::move(reading);
            log.utilizationMetric = metric;
        }
    };
    standIn(Metric::EngineActive, take(Metric::EngineActive));
    standIn(Metric::SmActive, log.smActivity);

    if (const Summary* reading = log.mainReading(); reading && reading->timesRepeat && log.identity.uuid.empty())
        note("Timestamps repeat or are out of order. If the log covers several hosts, their devices were merged: use a "
             "separate file per host.");

    const auto total = take(Metric::MemoryTotal);
    const auto free = take(Metric::MemoryFree);
    const auto reserved = take(Metric::MemoryReserved);
    if (total && total->peak > 0)
        log.totalMemory = total->peak * units::byte;
    else if (free && log.memory && log.memory->peak + free->least > 0)
        log.totalMemory = (log.memory->peak + free->least + (reserved ? reserved->peak : 0)) * units::byte;
    return log;
}

FleetLog LogBuilder::finish()
{
    std::ranges::stable_sort(m_devices, {}, [](const Device& device) {
        const DeviceIdentity& id = device.identity;
        return std::tuple(naturalKey(id.host), naturalKey(id.index), naturalKey(id.uuid), naturalKey(id.migInstance));
    });
    std::vector<DeviceLog>& devices = m_log.devices;
    for (Device& device : m_devices) {
        DeviceLog log = summarize(device);
        if (!log.isSlice() || (log.identity.uuid.empty() && log.identity.index.empty())) {
            devices.push_back(std::move(log));
            continue;
        }
        if (devices.empty() || cardKey(devices.back().identity) != cardKey(log.identity)) {
            const DeviceIdentity card{log.identity.host, log.identity.index, log.identity.uuid, log.identity.model};
            devices.push_back({.identity = card, .label = deviceLabel(card)});
        }
        devices.back().slices.push_back(std::move(log));
    }
    for (DeviceLog& device : devices) {
        if (!device.slices.empty())
            foldSlicesIntoCard(device);
    }
    tellNamesakesApart(devices);
    return std::move(m_log);
}

} // namespace ridgepoint
