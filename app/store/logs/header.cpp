#include "store/logs/header.h"

#include "core/csv.h"
#include "core/text.h"
#include "store/logs/text.h"

#include <algorithm>
#include <map>

namespace ridgepoint {

namespace {

using HeaderPlace = std::optional<size_t> LogHeader::*;

HeaderPlace headerPlaceNamed(const std::string& stem)
{
    static const std::map<std::string, HeaderPlace> places = [] {
        std::map<std::string, HeaderPlace> byStem;
        for (const auto& [place, stems] :
             {std::pair{&LogHeader::date, "date"},
              {&LogHeader::time, "timestamp time datetime ts times timestamputc timeutc epoch elapsed elapseds"},
              {&LogHeader::host, "host hostname node"},
              {&LogHeader::index, "index gpu gpuindex gpuid gpuidx idx device deviceid chip"},
              {&LogHeader::bus, "pcibusid gpubusid busid"},
              {&LogHeader::uuid, "uuid gpuuuid serial gpuserial"},
              {&LogHeader::model, "name gpuname model modelname cardseries marketname"},
              {&LogHeader::entity, "entity"},
              {&LogHeader::migMode, "migmodecurrent"}}) {
            for (const std::string& each : split(stems, ' '))
                byStem[each] = place;
        }
        return byStem;
    }();
    const auto found = places.find(stem);
    return found == places.end() ? nullptr : found->second;
}

void splitAtSpaces(std::string_view line, std::vector<std::string_view>& cells)
{
    const auto isSpace = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
    for (const char *at = line.data(), *end = at + line.size(); at != end && cells.size() <= maxCsvColumns;) {
        const char* start = std::find_if_not(at, end, isSpace);
        at = std::find_if(start, end, isSpace);
        if (start != at)
            cells.emplace_back(start, at);
    }
}

void splitAtDelimiter(std::string_view line, char delimiter, std::vector<std::string_view>& cells)
{
    for (const char *at = line.data(), *end = at + line.size(); cells.size() <= maxCsvColumns; ++at) {
        while (at != end && *at == ' ')
            ++at;
        const char* start = at;
        const char* closing = at != end && *at == '"' ? std::find(++start, end, '"') : nullptr;
        while (closing && end - closing > 1 && closing[1] == '"')
            closing = std::find(closing + 2, end, '"');
        at = std::find(closing ? closing : at, end, delimiter);
        cells.push_back(unpadded({start, closing ? closing : at}));
        if (at == end)
            break;
    }
}

std::vector<std::string_view> headerCells(std::string_view line, LogHeader& header)
{
    std::vector<std::string_view> cells;
    header.splitRow(line, cells);
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    if (cells.size() > maxCsvColumns)
        cells.clear();
    header.columns = cells.size();
    return cells;
}

bool isAmdSmiName(const std::string& stem, char delimiter)
{
    return stem.starts_with("gfx") || stem == "xcp" || stem == "usedvram" || (delimiter == ' ' && stem == "vramused");
}

/// amd-smi sets a unit apart from its number: "171 W", "0.3/ 192.0 GB".
void joinUnits(std::vector<std::string_view>& cells)
{
    constexpr auto units = std::to_array<std::string_view>({"W", "%", "MHz", "MB", "GB", "Mb/s", "°C",
                                                            "\xB0"
                                                            "C"});
    size_t kept = 0;
    for (const std::string_view cell : cells) {
        if (kept > 0 && (std::ranges::count(units, cell) > 0 || cells[kept - 1].ends_with('/')))
            cells[kept - 1] = {cells[kept - 1].data(), cell.data() + cell.size()};
        else
            cells[kept++] = cell;
    }
    cells.resize(kept);
}

/// Returns how many of the columns it knows.
size_t nameColumns(std::string_view line, LogHeader& header)
{
    size_t known = 0;
    const std::vector<std::string_view> cells = headerCells(line, header);
    const auto isHeaded = [&](std::string_view word) {
        return std::ranges::any_of(cells, [&](std::string_view cell) { return lowerCase(cell) == word; });
    };
    const bool byDevice = isHeaded("device"), byChip = isHeaded("chip");
    for (size_t column = 0; column < cells.size(); ++column) {
        const LogName name = parseLogName(cells[column]);
        if (byDevice && (name.stem == "gpuuse" || name.stem.starts_with("vram")))
            header.format = LogFormat::RocmSmi;
        else if (byChip && name.stem == "dutycycle")
            header.format = LogFormat::TpuInfo;
        else if (header.format != LogFormat::RocmSmi && isAmdSmiName(name.stem, header.delimiter))
            header.format = LogFormat::AmdSmi;
        if (auto gauge = Gauge::named(name)) {
            gauge->setDecimalMark(header.delimiter == ';' ? ',' : '.');
            const auto same = [&](const LogHeader::Reading& other) { return other.gauge.metric() == gauge->metric(); };
            if (std::ranges::none_of(header.readings, same))
                header.readings.push_back({column, *gauge, {}});
            ++known;
        } else if (const HeaderPlace place = headerPlaceNamed(name.stem); place && !(header.*place)) {
            header.*place = column;
            ++known;
        }
    }
    if (!header.time)
        std::swap(header.time, header.date);
    const bool namesDevice = (header.index || header.entity || header.uuid) && (header.time || header.delimiter == ' ');
    const auto tellsUse = [](const LogHeader::Reading& reading) {
        return reading.gauge.metric() <= Metric::MemoryUsed;
    };
    return std::ranges::any_of(header.readings, tellsUse) || (namesDevice && !header.readings.empty()) ? known : 0;
}

} // namespace

void LogHeader::splitRow(std::string_view line, std::vector<std::string_view>& cells) const
{
    cells.clear();
    if (delimiter != ' ')
        return splitAtDelimiter(line, delimiter, cells);
    splitAtSpaces(line, cells);
    if (format == LogFormat::AmdSmi)
        joinUnits(cells);
    if (entity && cells.size() > *entity + 1) {
        const auto kind = cells.begin() + static_cast<std::ptrdiff_t>(*entity);
        *kind = {kind->data(), kind[1].data() + kind[1].size()};
        cells.erase(kind + 1);
    }
}

std::optional<LogHeader> parseLogHeader(std::string_view line)
{
    constexpr size_t longestHeader = 20'000;
    if (line.size() > longestHeader)
        return std::nullopt;
    if (line.starts_with('#'))
        line.remove_prefix(1);
    std::optional<LogHeader> best;
    size_t mostKnown = 0;
    for (const char delimiter : {',', ';', '\t', '|', ' '}) {
        // A line with commas is never split at its spaces, which lie inside its names.
        if (delimiter == ' ' && line.find_first_of(",;|[") != std::string_view::npos)
            break;
        LogHeader header{.delimiter = delimiter};
        if (const size_t known = nameColumns(line, header); known > mostKnown) {
            mostKnown = known;
            if (header.format == LogFormat::SmiCsv && (header.entity || delimiter == ' '))
                header.format = header.entity ? LogFormat::DcgmiDmon : LogFormat::SmiDmon;
            best = std::move(header);
        }
    }
    return best;
}

std::optional<LogHeader> parseGrafanaHeader(std::string_view line, std::string_view row, const std::string& metric)
{
    for (const char delimiter : {',', ';', '\t'}) {
        LogHeader header{.format = LogFormat::GrafanaCsv, .delimiter = delimiter, .time = 0};
        const std::vector<std::string_view> cells = headerCells(line, header);
        const auto namesGpu = [](std::string_view cell) { return lowerCase(cell).find("gpu") != std::string::npos; };
        if (cells.size() < 2 || lowerCase(cells.front()) != "time" ||
            !std::all_of(cells.begin() + 1, cells.end(), namesGpu))
            continue;
        const auto shows = [&](std::string_view unit) { return row.find(unit) != std::string_view::npos; };
        const std::string byUnit = shows("%")   ? "utilization.gpu"
                                   : shows("B") ? "memory.used"
                                   : shows("W") ? "power"
                                                : "";
        auto gauge = Gauge::named(parseLogName(metric.empty() ? byUnit : metric));
        std::map<std::string_view, int> seen;
        for (size_t column = 1; gauge && column < cells.size(); ++column) {
            gauge->setDecimalMultiples();
            // The GPUs of several hosts share their names.
            const int copy = ++seen[cells[column]];
            header.readings.push_back(
                {column, *gauge, std::string(cells[column]) + (copy > 1 ? " (" + std::to_string(copy) + ")" : "")});
        }
        return header;
    }
    return std::nullopt;
}

} // namespace ridgepoint
