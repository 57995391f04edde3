#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/logs/clock.h"
#include "store/logs/header.h"
#include "store/logs/readers.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ridgepoint {

namespace {

/// Reads nvidia-smi's CSV, both kinds of dmon, Grafana's CSV, and the columns of amd-smi and rocm-smi.
class ColumnReader {
public:
    ColumnReader(LogText& text, LogBuilder& builder, const LogOptions& options)
        : m_text(text), m_builder(builder), m_options(options)
    {
    }

    void read();

private:
    void adoptGivenColumns();
    bool adoptHeader(std::string line);
    void studyRows(const std::vector<std::string_view>& lines);
    void inferDevicesFromTimes(const std::vector<double>& times);
    bool parseRow(std::string_view line);
    bool addRow();
    void noticeAnotherHost(double time);
    size_t deviceOfRow();
    void passOver(std::string_view line);
    void explainFailure() const;
    bool takesStamps() const
    {
        return !m_header.time && (m_header.format == LogFormat::AmdSmi || m_header.format == LogFormat::RocmSmi);
    }
    std::string_view cell(std::optional<size_t> column) const { return column ? m_cells[*column] : std::string_view(); }

    LogText& m_text;
    LogBuilder& m_builder;
    const LogOptions& m_options;
    LogHeader m_header;
    std::string m_headerLine;
    std::string m_lastNonHeader; ///< Lines of units and of errors recur, and need not be searched again.
    LogClock m_clock;
    size_t m_rows = 0;
    bool m_sawBareRow = false;
    std::vector<size_t> m_unreadBeforeRows;

    std::vector<std::string_view> m_cells;
    std::vector<double> m_values;
    std::optional<double> m_time;

    std::string m_key;
    std::unordered_map<std::string, size_t> m_deviceByCells;
    std::vector<size_t> m_deviceByReading;
    std::unordered_map<size_t, std::string> m_lastCellByDevice;

    /// Of the rows since the last header.
    std::optional<std::pair<double, double>> m_firstAndLastTime;
    bool m_afterHeader = false;

    // In a log that names no device, rows that come closer together than this belong to one poll.
    double m_pollSeconds = 0;
    double m_lastTime = 0;
    int m_placeInPoll = -1;
};

void ColumnReader::adoptGivenColumns()
{
    auto header = parseLogHeader(m_options.columns);
    if (!header)
        throw InputError("", "--columns",
                         "has no metric columns; use the list that was passed to --query-gpu, such as "
                         "timestamp,index,utilization.gpu,memory.used");
    m_header = std::move(*header);
    m_header.format = LogFormat::SmiCsv;
    const std::vector<std::string_view> lines = firstLines(m_text.ahead(), 1000);
    for (const char delimiter : {',', ';', '\t', ' '}) {
        m_header.delimiter = delimiter;
        if (std::ranges::any_of(lines, [&](std::string_view line) {
                m_header.splitRow(line, m_cells);
                return m_cells.size() == m_header.columns;
            }))
            break;
    }
    studyRows(lines);
}

bool ColumnReader::adoptHeader(std::string line)
{
    auto header = parseLogHeader(line);
    std::vector<std::string_view> lines;
    if (m_rows == 0) {
        lines = firstLines(m_text.ahead(), 1000);
        if (!header && !lines.empty())
            header = parseGrafanaHeader(line, lines.front(), m_options.metric);
    }
    if (!header) {
        m_lastNonHeader = std::move(line);
        return false;
    }
    if (header->readings.empty())
        throw InputError(
            m_text.fileName(), std::string(missingMetric),
            "its columns do not say what they measure; name it with --metric, such as DCGM_FI_DEV_GPU_UTIL");
    m_header = std::move(*header);
    m_headerLine = std::move(line);
    m_deviceByCells.clear();
    m_afterHeader = true;
    if (m_rows == 0) {
        m_unreadBeforeRows.clear();
        studyRows(lines);
    }
    return true;
}

/// Lets the gauges and the clock learn their formats before a row counts.
void ColumnReader::studyRows(const std::vector<std::string_view>& lines)
{
    const auto parsesAny = [&] { return std::ranges::any_of(lines, [&](auto line) { return parseRow(line); }); };
    if (const auto column = m_header.time; column && !parsesAny()) {
        m_header.time.reset();
        if (parsesAny())
            m_builder.note("Its timestamp format is not recognized, so its length is unknown.");
        else
            m_header.time = column;
    }
    std::vector<double> times;
    for (const std::string_view line : lines) {
        if (parseRow(line) && m_time)
            times.push_back(*m_time);
    }
    m_clock.rewind();
    const LogHeader& h = m_header;
    if (!h.index && !h.bus && !h.uuid && !h.entity && !h.host && h.format != LogFormat::GrafanaCsv)
        inferDevicesFromTimes(times);
}

/// The GPUs of one poll are written within milliseconds, so bursts of equal size give their number.
void ColumnReader::inferDevicesFromTimes(const std::vector<double>& times)
{
    constexpr double pause = 5;
    constexpr size_t mostInPoll = 16;
    for (size_t count = 2; count <= mostInPoll && 2 * count <= times.size(); ++count) {
        double within = 0;
        double between = std::numeric_limits<double>::infinity();
        for (size_t i = 1; i < times.size(); ++i) {
            const double step = std::abs(times[i] - times[i - 1]);
            within = i % count == 0 ? within : std::max(within, step);
            between = i % count == 0 ? std::min(between, step) : between;
        }
        // Times cut to whole seconds or minutes come in bursts too.
        const bool rounded =
            within == 0 && times.front() == std::floor(times.front()) && (between == 1 || between == 60);
        if (between > pause * within && !rounded) {
            m_pollSeconds = between / 2;
            m_builder.note("The log has no index column; its timestamps imply " + std::to_string(count) +
                           " GPUs, assigned in row order.");
            return;
        }
    }
}

bool ColumnReader::parseRow(std::string_view line)
{
    if (m_header.readings.empty())
        return false;
    m_header.splitRow(line, m_cells);
    while (m_cells.size() > m_header.columns && m_cells.back().empty())
        m_cells.pop_back();
    if (m_cells.size() != m_header.columns || (m_header.entity && !cell(m_header.entity).starts_with("GPU")) ||
        (m_header.index && cell(m_header.index).find_first_of("0123456789") == std::string_view::npos))
        return false;
    m_values.clear();
    for (LogHeader::Reading& reading : m_header.readings) {
        const auto value = reading.gauge.read(m_cells[reading.column]);
        if (!value)
            return false;
        const bool hiddenByMig = reading.gauge.metric() == Metric::Utilization && cell(m_header.migMode) == "Enabled";
        m_values.push_back(hiddenByMig ? noReading : *value);
    }
    m_time.reset();
    if (!m_header.time)
        return true;
    if (m_header.date)
        m_key.assign(cell(m_header.date)).append(" ").append(cell(m_header.time));
    m_time = m_clock.read(m_header.date ? m_key : cell(m_header.time));
    return m_time.has_value();
}

/// Logs that were joined end to end each begin with a header, and then go over the same hours.
void ColumnReader::noticeAnotherHost(double time)
{
    if (std::exchange(m_afterHeader, false) && m_firstAndLastTime) {
        const auto [first, last] = *m_firstAndLastTime;
        const bool anonymous = !m_header.host && !m_header.uuid && m_header.format != LogFormat::GrafanaCsv;
        if (anonymous && last - first >= 1 && time < last - (last - first) / 2 && time > first - (last - first) / 2) {
            m_builder.beginPart();
            m_deviceByCells.clear();
        }
        m_firstAndLastTime.reset();
    }
    m_firstAndLastTime = {m_firstAndLastTime ? m_firstAndLastTime->first : time, time};
}

size_t ColumnReader::deviceOfRow()
{
    const LogHeader& h = m_header;
    m_key.clear();
    for (const auto column : {h.host, h.index, h.bus, h.uuid, h.entity}) {
        if (column)
            m_key.append(m_cells[*column]).push_back('\n');
    }
    if (m_pollSeconds > 0 && m_time) {
        m_placeInPoll = std::abs(*m_time - m_lastTime) < m_pollSeconds ? m_placeInPoll + 1 : 0;
        m_lastTime = *m_time;
        m_key = std::to_string(m_placeInPoll);
    } else if (m_key.empty()) {
        m_key = cell(h.model);
    }
    if (const auto known = m_deviceByCells.find(m_key); known != m_deviceByCells.end())
        return known->second;

    DeviceIdentity identity{std::string(cell(h.host)), std::string(cell(h.index ? h.index : h.bus)),
                            std::string(cell(h.uuid)), std::string(cell(h.model))};
    if (identity.uuid.find("N/A") != std::string::npos || identity.uuid.starts_with('['))
        identity.uuid.clear();
    if (const auto number = parseNumber(identity.index))
        identity.index = exactNumber(*number);
    if (const std::string_view entity = cell(h.entity); !entity.empty()) {
        const std::string number(entity.substr(entity.find_last_of(" \t") + 1));
        (entity.starts_with("GPU-") ? identity.migInstance : identity.index) =
            entity.starts_with("GPU-CI") ? "C" + number : number;
    } else if (!h.index && !h.bus && !h.uuid && !h.host) {
        identity.index = std::to_string(m_deviceByCells.size());
    }
    return m_deviceByCells[m_key] = m_builder.device(std::move(identity));
}

bool ColumnReader::addRow()
{
    const bool wide = m_header.format == LogFormat::GrafanaCsv;
    for (size_t i = m_deviceByReading.size(); wide && i < m_header.readings.size(); ++i)
        m_deviceByReading.push_back(m_builder.device(DeviceIdentity{.index = m_header.readings[i].device}));
    if (m_time)
        noticeAnotherHost(*m_time);
    const size_t device = wide ? 0 : deviceOfRow();

    // A last line without its ending was cut if it stops short of what the device's row before had there.
    const std::string_view last = m_cells.back();
    std::string& before = m_lastCellByDevice[device];
    if (m_text.endedMidLine() && !before.empty()) {
        const auto endsInDigit = [](std::string_view text) { return text.back() >= '0' && text.back() <= '9'; };
        const bool hadUnit = before.front() >= '0' && before.front() <= '9' && !endsInDigit(before);
        if ((before.starts_with(last) && before != last) || (hadUnit && endsInDigit(last)))
            return false;
    }
    before = last;

    m_builder.setFormat(m_header.format);
    if (takesStamps())
        m_time = m_builder.takeStamp(device);
    for (size_t i = 0; i < m_values.size(); ++i)
        m_builder.add(wide ? m_deviceByReading[i] : device, m_header.readings[i].gauge.metric(), m_time, m_values[i]);
    if (m_rows++ == 0) {
        for (const size_t line : m_unreadBeforeRows)
            m_builder.skip("line " + std::to_string(line));
    }
    m_builder.countRow();
    return true;
}

void ColumnReader::passOver(std::string_view line)
{
    if ((m_header.readings.empty() || takesStamps()) && m_builder.readStamp(line))
        return;
    const bool unitLine = m_header.format == LogFormat::DcgmiDmon && lowerCase(line.substr(0, 2)) == "id";
    const bool comment = line.starts_with('#');
    m_sawBareRow = m_sawBareRow ||
                   (m_rows == 0 && line.find(", ") != std::string_view::npos && line.find_first_of("0123456789") == 0);
    // A line that starts with a digit is a damaged row, and the search for a header in it is slow.
    const bool mayBeHeader =
        !unitLine && (line.front() < '0' || line.front() > '9') && m_options.columns.empty() && line != m_lastNonHeader;
    if ((mayBeHeader && adoptHeader(std::string(line))) || unitLine || comment)
        return;
    if (m_rows > 0)
        m_builder.skip("line " + std::to_string(m_text.lineNumber()));
    else if (!m_header.readings.empty())
        m_unreadBeforeRows.push_back(m_text.lineNumber());
}

void ColumnReader::explainFailure() const
{
    if (!m_options.columns.empty())
        throw InputError(m_text.fileName(), std::string(missingHeader),
                         "no row fits the " + formatCount(static_cast<double>(m_header.columns), "column") + " named");
    if (!m_header.readings.empty())
        throw InputError(m_text.fileName(), "",
                         "has a header of " + formatCount(static_cast<double>(m_header.columns), "column") +
                             ", but no row of readings that fits it. " + logFormatsInWords());
    if (m_sawBareRow)
        throw InputError(m_text.fileName(), std::string(missingHeader),
                         "if this is nvidia-smi CSV written with noheader, name its columns with --columns, such as "
                         "timestamp,index,utilization.gpu,memory.used. " +
                             logFormatsInWords());
}

void ColumnReader::read()
{
    if (!m_options.columns.empty())
        adoptGivenColumns();
    constexpr size_t mostLinesBeforeRows = 500;
    while (const auto raw = m_text.nextLine()) {
        if (m_rows == 0 && m_text.lineNumber() > mostLinesBeforeRows)
            break;
        // A tab may stand beside an empty cell, so rows keep their padding.
        std::string_view line = unpadded(*raw);
        if (line.starts_with("\xEF\xBB\xBF"))
            line.remove_prefix(3);
        if (line.find_first_not_of(",;|\"\t ") == std::string_view::npos)
            continue;
        if (line == m_headerLine) {
            m_builder.countRepeatedHeader();
            m_afterHeader = true;
        } else if (line.front() == '#' || !parseRow(m_header.delimiter == '\t' ? *raw : line) || !addRow()) {
            passOver(line);
        }
    }
    if (m_rows == 0)
        explainFailure();
    if (m_clock.guessedOrder())
        m_builder.note("Its dates are ambiguous and were read as month first.");
}

} // namespace

void readColumnLog(LogText& text, LogBuilder& builder, const LogOptions& options)
{
    ColumnReader(text, builder, options).read();
}

} // namespace ridgepoint
