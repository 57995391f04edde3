#include "core/numbers.h"
#include "store/logs/clock.h"
#include "store/logs/gauge.h"
#include "store/logs/readers.h"

#include <algorithm>

namespace ridgepoint {

namespace {

/// From `gpu="0",UUID="GPU-1"`; absent for a line that was cut, also when it runs on into the next.
std::optional<std::map<std::string, std::string, std::less<>>> exporterLabels(std::string_view text)
{
    std::map<std::string, std::string, std::less<>> labels;
    while (text.find_first_not_of(", ") != std::string_view::npos) {
        text.remove_prefix(text.find_first_not_of(", "));
        const size_t equals = text.find('=');
        size_t at = text.find('"', equals);
        if (at == std::string_view::npos)
            return std::nullopt;
        std::string value;
        for (++at; at < text.size() && text[at] != '"'; ++at)
            value += text[text[at] == '\\' && at + 1 < text.size() ? ++at : at];
        if (at == text.size() || text.find('{') < equals ||
            (at + 1 < text.size() && text[at + 1] != ',' && text[at + 1] != ' '))
            return std::nullopt;
        labels[std::string(unpadded(text.substr(0, equals)))] = std::move(value);
        text.remove_prefix(at + 1);
    }
    return labels;
}

class ExporterReader {
public:
    explicit ExporterReader(LogBuilder& builder) : m_builder(builder) {}

    /// False for a line that is no sample.
    bool readLine(std::string_view line)
    {
        const size_t open = line.find('{');
        const size_t close = line.rfind('}');
        if (open == std::string_view::npos)
            return isUnlabeledSample(line);
        if (close == std::string_view::npos || close < open)
            return false;
        const std::string_view rest = unpadded(line.substr(close + 1));
        const size_t space = std::min(rest.find_first_of(" \t"), rest.size());
        const auto time = space < rest.size() ? m_clock.read(unpadded(rest.substr(space))) : std::nullopt;
        if (rest.empty() || (space < rest.size() && !time))
            return false;
        // A time that was cut short would stretch the log back by decades.
        constexpr double year2001 = 1e9;
        if (time && *time < year2001)
            return false;

        const std::string_view name = unpadded(line.substr(0, open));
        std::optional<Gauge>& gauge = gaugeNamed(name);
        if (!gauge && !name.starts_with("DCGM_"))
            return true;
        const auto value = gauge ? gauge->read(rest.substr(0, space)) : noReading;
        const auto device = value ? deviceLabeled(line.substr(open + 1, close - open - 1)) : std::nullopt;
        if (!value || !device)
            return false;
        if (gauge)
            m_builder.add(*device, gauge->metric(), time, *value);
        m_builder.countRow();
        return true;
    }

private:
    static constexpr size_t mostRemembered = 50'000;

    static bool isUnlabeledSample(std::string_view line)
    {
        const size_t space = line.find(' ');
        return space != std::string_view::npos && parseNumber(line.substr(space));
    }

    std::optional<Gauge>& gaugeNamed(std::string_view name)
    {
        if (const auto known = m_gauges.find(name); known != m_gauges.end())
            return known->second;
        if (m_gauges.size() == mostRemembered)
            m_gauges.clear();
        return m_gauges[std::string(name)] = Gauge::named(parseLogName(name));
    }

    std::optional<size_t> deviceLabeled(std::string_view text)
    {
        m_key = text;
        if (const auto known = m_devices.find(m_key); known != m_devices.end())
            return known->second;
        const auto labels = exporterLabels(text);
        if (!labels)
            return std::nullopt;
        if (m_devices.size() == mostRemembered)
            m_devices.clear();
        return m_devices[m_key] = m_builder.device(*labels);
    }

    LogBuilder& m_builder;
    LogClock m_clock;
    std::string m_key;
    std::map<std::string, std::optional<Gauge>, std::less<>> m_gauges;
    std::unordered_map<std::string, size_t> m_devices;
};

} // namespace

void readExporterText(LogText& text, LogBuilder& builder)
{
    builder.setFormat(LogFormat::Exporter);
    ExporterReader reader(builder);
    while (const auto raw = text.nextLine()) {
        const std::string_view line = unpadded(*raw);
        if (!line.empty() && line.front() != '#' && !reader.readLine(line))
            builder.skip("line " + std::to_string(text.lineNumber()));
    }
}

} // namespace ridgepoint
