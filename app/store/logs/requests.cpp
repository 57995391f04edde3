#include "store/logs/requests.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/files.h"
#include "store/logs/clock.h"
#include "store/logs/header.h"
#include "store/logs/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <sstream>
#include <unordered_map>
#include <utility>

namespace ridgepoint {

namespace {

constexpr std::string_view traceForms =
    "A trace is CSV or JSON Lines with a timestamp and two token counts for each request, such as Azure's TIMESTAMP, "
    "ContextTokens and GeneratedTokens, Mooncake's timestamp, input_length and output_length, or time, prompt_tokens "
    "and completion_tokens.";

/// Anthropic's counts of tokens read from and written to the cache are not part of its input_tokens.
enum RequestPart {
    RequestTime,
    PromptTokens,
    ReplyTokens,
    CachedTokens,
    CacheReads,
    CacheWrites,
    PromptBlocks,
    NoPart
};

/// Each name between spaces, in lower case without its marks.
constexpr std::array<std::string_view, NoPart> requestPartNames{
    " timestamp time ts datetime date created createdat arrival arrivaltime arrivedat starttime requesttime ",
    " contexttokens inputlength inputlen inputtokens prompttokens promptlength promptlen requesttokens "
    "numprefilltokens "
    " numinputtokens numprompttokens tokensin isl ",
    " generatedtokens outputlength outputlen outputtokens completiontokens responsetokens numdecodetokens "
    " numoutputtokens numgeneratedtokens tokensout osl ",
    " cachedtokens cachedinputtokens cachedprompttokens ",
    " cachereadinputtokens ",
    " cachecreationinputtokens ",
    " hashids "};

struct RequestColumn {
    RequestPart part = NoPart;
    std::optional<Duration> timeUnit;
};

RequestColumn requestColumnNamed(std::string_view name)
{
    const std::string stem = parseLogName(name.substr(name.rfind('.') + 1)).stem;
    const auto isOf = [](size_t part, std::string_view word) {
        return !word.empty() && requestPartNames[part].find(" " + std::string(word) + " ") != std::string_view::npos;
    };
    for (size_t part = 0; part < NoPart; ++part) {
        if (isOf(part, stem))
            return {static_cast<RequestPart>(part)};
    }
    for (const auto& [ending, seconds] : {std::pair<std::string_view, double>{"s", 1},
                                          {"sec", 1},
                                          {"seconds", 1},
                                          {"ms", 1e-3},
                                          {"us", 1e-6},
                                          {"ns", 1e-9},
                                          {"utc", 0}}) {
        if (stem.ends_with(ending) && isOf(RequestTime, std::string_view(stem).substr(0, stem.size() - ending.size())))
            return {RequestTime, seconds > 0 ? std::optional(seconds * units::second) : std::nullopt};
    }
    return {};
}

/// The text of each part; empty where the row has none.
struct RequestRow {
    std::array<std::string_view, NoPart> cells;
    std::vector<uint64_t> blocks;
};

class TrafficTally {
public:
    TrafficTally(const LogText& text, std::optional<Duration> timeUnit) : m_text(text), m_unit(timeUnit) {}

    void setDecimalMark(char mark) { m_decimalMark = mark; }
    void suggestTimeUnit(std::optional<Duration> unit) { m_unit = m_unit ? m_unit : unit; }
    /// Mooncake counts milliseconds from its start, but other traces use its names for seconds.
    void noteMooncakeNames() { m_mooncakeNames = true; }
    size_t requests() const { return m_traffic.requests; }

    void skipLine()
    {
        if (m_traffic.skippedLines++ == 0)
            m_firstSkipped = m_text.lineNumber();
    }

    void add(const RequestRow& row)
    {
        const auto input = tokensIn(row.cells[PromptTokens]), output = tokensIn(row.cells[ReplyTokens]);
        const auto time = input && output ? timeIn(row.cells[RequestTime]) : std::nullopt;
        if (!input || !output || !time)
            return skipLine();
        if (m_traffic.requests++ == 0)
            m_origin = m_start = m_end = *time;
        m_start = std::min(m_start, *time);
        m_end = std::max(m_end, *time);
        if ((m_end - m_start) * units::second > 732 * units::day)
            throw InputError(m_text.fileName(), "line " + std::to_string(m_text.lineNumber()),
                             "the time " + inQuotes(row.cells[RequestTime]) +
                                 " is more than two years from another; check it, or give the unit with --time-unit");
        ++m_byMinute[static_cast<int>(std::floor((*time - m_origin) / 60))];
        ++m_byHour[static_cast<int>(*time / 3600)];
        const auto reads = tokensIn(row.cells[CacheReads]), cached = reads ? reads : tokensIn(row.cells[CachedTokens]);
        const double prompt = *input + reads.value_or(0) + tokensIn(row.cells[CacheWrites]).value_or(0);
        m_traffic.inputTokens += prompt;
        m_squaredPrompts += prompt * prompt;
        m_traffic.outputTokens += *output;
        m_traffic.longestRequest = std::max(m_traffic.longestRequest, prompt + *output);
        if (cached)
            m_cachedTokens = m_cachedTokens.value_or(0) + std::min(*cached, prompt);
        for (const uint64_t block : row.blocks)
            addBlock(block);
    }

    TracedLoad finish()
    {
        TracedLoad& traffic = m_traffic;
        if (traffic.requests <= traffic.skippedLines)
            throw InputError(
                m_text.fileName(), traffic.requests > 0 ? "line " + std::to_string(m_firstSkipped) : "",
                std::string(traffic.requests > 0 ? "most lines are not requests. " : "contains no requests. ")
                    .append(traceForms));
        if (m_end - m_start < 1e-3)
            throw InputError(m_text.fileName(), "",
                             "all its requests have the same timestamp, so no rate can be calculated");
        traffic.span = (m_end - m_start) * units::second;
        findPeaks();
        if (!m_guessedUnit.empty() && m_blocks == 0)
            note("Its timestamps are plain numbers and were read as " + m_guessedUnit +
                 ". For another unit, name the column time_s or time_ms, or give --time-unit.");
        if (m_cachedTokens) {
            traffic.cachedShare = *m_cachedTokens / std::max(traffic.inputTokens, 1.0);
        } else if (m_blocks > 0) {
            traffic.cachedShare = m_blocksSeenBefore / m_blocks;
            note("The cached share counts every repeated block, so it assumes an unlimited cache.");
        }
        traffic.inputTokens /= static_cast<double>(traffic.requests);
        traffic.outputTokens /= static_cast<double>(traffic.requests);
        const double meanSquare = m_squaredPrompts / static_cast<double>(traffic.requests);
        if (traffic.inputTokens > 0)
            traffic.lengthVariation = std::sqrt(std::max(0.0, meanSquare / std::pow(traffic.inputTokens, 2) - 1));
        if (traffic.span > 23.9 * units::hour)
            findHourlyLoad();
        if (traffic.skippedLines > 0)
            note("Skipped " + formatCount(static_cast<double>(traffic.skippedLines), "malformed line") +
                 ", starting at line " + std::to_string(m_firstSkipped) + ".");
        if (m_clock.guessedOrder())
            note("Its dates are ambiguous and were read as month first.");
        return std::move(traffic);
    }

private:
    void note(std::string sentence) { m_traffic.notes.push_back(std::move(sentence)); }

    std::optional<double> tokensIn(std::string_view cell) const
    {
        if (cell.empty())
            return std::nullopt;
        unsigned whole = 0;
        const auto [stop, error] = std::from_chars(cell.data(), cell.data() + cell.size(), whole);
        const bool plain = error == std::errc() && stop == cell.data() + cell.size();
        const double count = plain ? whole : parseTypedNumber(cell, m_decimalMark).value_or(-1);
        return count >= 0 && count <= 1e9 && count == std::floor(count) ? std::optional(count) : std::nullopt;
    }

    std::optional<double> timeIn(std::string_view cell)
    {
        if (cell.find(':') != std::string_view::npos)
            return m_clock.read(cell);
        auto number = parseNumber(cell);
        number = number ? number : parseTypedNumber(cell, m_decimalMark);
        // A time since 1970 shows its unit by its size, and so does a spreadsheet's day with a fraction.
        if (number && !m_unit && m_traffic.requests == 0 && *number < 1e9 &&
            (m_mooncakeNames || *number < 40179 || *number > 58441 || *number == std::floor(*number))) {
            m_unit = m_mooncakeNames ? units::millisecond : units::second;
            m_guessedUnit = m_mooncakeNames ? "milliseconds, as in Mooncake's traces" : "seconds";
        }
        if (!number || !m_unit || (*number >= 1e12 && *m_unit > units::millisecond))
            return m_clock.read(cell);
        const double seconds = *number * (*m_unit / units::second);
        return seconds >= 0 && seconds < 1e10 ? std::optional(seconds) : std::nullopt;
    }

    /// Ids that are counted up take a bit each.
    void addBlock(uint64_t block)
    {
        constexpr size_t mostWords = 2'000'000;
        const uint64_t bit = uint64_t{1} << (block % 64);
        ++m_blocks;
        if (const auto word = m_seenBlocks.find(block / 64); word != m_seenBlocks.end()) {
            m_blocksSeenBefore += (word->second & bit) != 0 ? 1 : 0;
            word->second |= bit;
        } else if (m_seenBlocks.size() < mostWords) {
            m_seenBlocks.emplace(block / 64, bit);
            if (m_seenBlocks.size() == mostWords)
                note("Only its first two million or more blocks were tracked, so the cached share may be higher.");
        }
    }

    void findPeaks()
    {
        constexpr int mostSteps = 336;
        const auto minuteOf = [this](double time) { return static_cast<int>(std::floor((time - m_origin) / 60)); };
        const int first = minuteOf(m_start), minutes = minuteOf(m_end) - first + 1;
        const int step = (minutes + mostSteps - 1) / mostSteps;
        m_traffic.step = step * units::minute;
        m_traffic.peaks.assign((minutes + step - 1) / step, 0);
        for (const auto& [minute, requests] : m_byMinute) {
            double& peak = m_traffic.peaks[(minute - first) / step];
            peak = std::max(peak, requests / 60 / m_traffic.perSecond());
            m_traffic.busiestMinute = std::max(m_traffic.busiestMinute, requests);
        }
    }

    /// Each hour of the day counts for as long as the log covers it.
    void findHourlyLoad()
    {
        std::array<double, 24> seconds{}, requests{};
        for (const auto& [hour, count] : m_byHour) {
            requests[hour % requests.size()] += count;
            m_traffic.busiestHour = std::max(m_traffic.busiestHour, count);
        }
        for (auto hour = static_cast<size_t>(m_start / 3600); hour * 3600.0 < m_end; ++hour)
            seconds[hour % seconds.size()] += std::min(m_end, (hour + 1) * 3600.0) - std::max(m_start, hour * 3600.0);
        for (size_t hour = 0; hour < seconds.size(); ++hour)
            m_traffic.hourlyLoad.push_back(requests[hour] / seconds[hour] / m_traffic.perSecond());
    }

    const LogText& m_text;
    std::optional<Duration> m_unit;
    char m_decimalMark = '.';
    LogClock m_clock;
    TracedLoad m_traffic;
    size_t m_firstSkipped = 0;
    double m_origin = 0, m_start = 0, m_end = 0;
    bool m_mooncakeNames = false;
    std::string m_guessedUnit;
    std::unordered_map<int, double> m_byMinute, m_byHour;
    double m_squaredPrompts = 0;
    std::optional<double> m_cachedTokens;
    std::unordered_map<uint64_t, uint64_t> m_seenBlocks;
    double m_blocks = 0, m_blocksSeenBefore = 0;
};

/// Takes a request's parts from one line of JSON, at any depth. It only finds strings, numbers and brackets, since
/// a full parser is too slow for ten million lines.
class RequestJson {
public:
    explicit RequestJson(TrafficTally& tally) : m_tally(tally) {}

    void read(std::string_view line)
    {
        m_row.cells = {};
        m_row.blocks.clear();
        if (scan(line))
            m_tally.add(m_row);
        else
            m_tally.skipLine();
    }

private:
    /// False unless the line is one whole object.
    bool scan(std::string_view line)
    {
        RequestPart part = NoPart;
        size_t keys = 0;
        int depth = 0;
        for (size_t at = 0; at < line.size(); ++at) {
            const char mark = line[at];
            const size_t start = at;
            if (mark == '{' || mark == '[') {
                ++depth;
            } else if (mark == '}' || mark == ']') {
                if (--depth == 0)
                    return at + 1 == line.size();
            } else if (mark == '"') {
                for (++at; at < line.size() && line[at] != '"';)
                    at += line[at] == '\\' ? 2 : 1;
                if (at >= line.size())
                    return false;
                const std::string_view text = line.substr(start + 1, at - start - 1);
                while (at + 1 < line.size() && line[at + 1] == ' ')
                    ++at;
                if (at + 1 < line.size() && line[at + 1] == ':')
                    part = partNamed(text, keys++);
                else
                    take(part, text);
            } else if (!endsValue(mark)) {
                while (at + 1 < line.size() && !endsValue(line[at + 1]))
                    ++at;
                if (mark != 'n') // null
                    take(part, line.substr(start, at - start + 1));
            }
        }
        return false;
    }

    static bool endsValue(char mark)
    {
        return mark == ',' || mark == ':' || mark == '}' || mark == ']' || mark == '{' || mark == ' ' || mark == '\t';
    }

    /// Most lines have the keys of the line before, in the same places.
    RequestPart partNamed(std::string_view name, size_t place)
    {
        if (place >= m_keys.size())
            m_keys.resize(place + 1, {"", NoPart});
        auto& [known, part] = m_keys[place];
        if (known == name)
            return part;
        known = name;
        constexpr size_t mostRemembered = 10'000;
        if (m_parts.size() == mostRemembered)
            m_parts.clear();
        const auto [entry, isNew] = m_parts.try_emplace(known, NoPart);
        if (isNew) {
            const RequestColumn column = requestColumnNamed(name);
            entry->second = column.part;
            m_tally.suggestTimeUnit(column.timeUnit);
            if (name == "input_length" || name == "hash_ids")
                m_tally.noteMooncakeNames();
        }
        return part = entry->second;
    }

    void take(RequestPart part, std::string_view text)
    {
        if (part == PromptBlocks) {
            uint64_t block = 0;
            const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), block);
            const bool isNumber = error == std::errc() && stop == text.data() + text.size();
            m_row.blocks.push_back(isNumber ? block : std::hash<std::string_view>()(text));
        } else if (part != NoPart && m_row.cells[part].empty()) {
            // Some writers escape the slashes of a date.
            if (part == RequestTime && text.find('\\') != std::string_view::npos) {
                std::erase(m_time = text, '\\');
                text = m_time;
            }
            m_row.cells[part] = text;
        }
    }

    TrafficTally& m_tally;
    std::vector<std::pair<std::string, RequestPart>> m_keys;
    std::unordered_map<std::string, RequestPart> m_parts;
    std::string m_time;
    RequestRow m_row;
};

class RequestTable {
public:
    explicit RequestTable(TrafficTally& tally) : m_tally(tally) {}

    bool hasHeader() const { return m_header.columns > 0; }

    void read(std::string_view line)
    {
        if (!hasHeader())
            return adoptHeader(line);
        if (line == m_headerLine)
            return;
        m_header.splitRow(line, m_cells);
        while (m_cells.size() > m_header.columns && m_cells.back().empty())
            m_cells.pop_back();
        if (m_cells.size() > m_header.columns ||
            m_cells.size() <= std::max({m_places[RequestTime], m_places[PromptTokens], m_places[ReplyTokens]}))
            return m_tally.skipLine();
        for (size_t part = 0; part < NoPart; ++part)
            m_row.cells[part] = m_places[part] < m_cells.size() ? m_cells[m_places[part]] : std::string_view();
        if (m_date < m_cells.size())
            m_row.cells[RequestTime] = m_moment.assign(m_cells[m_date]).append(" ").append(m_row.cells[RequestTime]);
        m_tally.add(m_row);
    }

private:
    static constexpr size_t nowhere = std::string::npos;

    void adoptHeader(std::string_view line)
    {
        for (const char delimiter : {',', ';', '\t', '|'}) {
            m_header.delimiter = delimiter;
            m_header.splitRow(line, m_cells);
            m_places.fill(nowhere);
            m_date = nowhere;
            std::optional<Duration> unit;
            for (size_t place = m_cells.size(); place-- > 0;) {
                const RequestColumn column = requestColumnNamed(m_cells[place]);
                if (lowerCase(m_cells[place]) == "date")
                    m_date = place;
                else if (column.part != NoPart)
                    m_places[column.part] = place;
                unit = m_places[RequestTime] == place ? column.timeUnit : unit;
            }
            // A date counts by itself, or beside a time of day.
            if (m_places[RequestTime] == nowhere)
                std::swap(m_places[RequestTime], m_date);
            else if (lowerCase(m_cells[m_places[RequestTime]]) != "time")
                m_date = nowhere;
            if (std::max({m_places[RequestTime], m_places[PromptTokens], m_places[ReplyTokens]}) == nowhere)
                continue;
            m_header.columns = m_cells.size();
            m_headerLine = line;
            m_tally.setDecimalMark(delimiter == ';' ? ',' : '.');
            if (m_cells[m_places[PromptTokens]] == "input_length")
                m_tally.noteMooncakeNames();
            return m_tally.suggestTimeUnit(unit);
        }
    }

    TrafficTally& m_tally;
    LogHeader m_header;
    std::string m_headerLine, m_moment;
    std::array<size_t, NoPart> m_places{};
    size_t m_date = nowhere;
    std::vector<std::string_view> m_cells;
    RequestRow m_row;
};

void tallyRequests(LogText& text, TrafficTally& tally)
{
    constexpr size_t mostLinesBeforeRows = 500;
    RequestTable table(tally);
    RequestJson json(tally);
    std::string open; // A quoted cell, such as a prompt, may run over several lines.
    while (const auto raw = text.nextLine()) {
        if (tally.requests() == 0 && open.empty() && text.lineNumber() > mostLinesBeforeRows)
            return;
        const std::string_view line = unpadded(*raw);
        const bool oddQuotes =
            table.hasHeader() && line.find('"') != std::string_view::npos && std::ranges::count(line, '"') % 2 == 1;
        if (!open.empty() || oddQuotes) {
            const bool closes = !open.empty() && oddQuotes;
            if (open.append(*raw).size() > longestLogLine)
                throw InputError(text.fileName(), "line " + std::to_string(text.lineNumber()),
                                 "a quotation mark is still open after a million characters");
            if (closes)
                table.read(std::exchange(open, {}));
        } else if (line.starts_with('{') && !table.hasHeader()) {
            json.read(line.substr(0, line.size() - (line.ends_with(',') ? 1 : 0)));
        } else if (line.find_first_not_of(",;|\"\t []") != std::string_view::npos && !line.starts_with("# ")) {
            if (tally.requests() > 0 && !table.hasHeader())
                tally.skipLine();
            else
                table.read(*raw);
        }
    }
    if (!open.empty())
        throw InputError(text.fileName(), "line " + std::to_string(text.lineNumber()),
                         "the file ends inside quotation marks");
}

} // namespace

bool startsAsRequestLog(std::string_view bytes)
{
    std::istringstream in{std::string(bytes)};
    LogText text(in, {}, {});
    TrafficTally tally(text, {});
    try {
        tallyRequests(text, tally);
    } catch (const InputError&) {
        // The full reading reports a fault that is not due to the cut.
    }
    return tally.requests() > 1;
}

TracedLoad readRequestLog(std::istream& in, const std::string& fileName, const TraceOptions& options)
{
    LogText text(in, fileName, options.progress);
    TrafficTally tally(text, options.timeUnit);
    tallyRequests(text, tally);
    return tally.finish();
}

TracedLoad readRequestLog(const std::string& path, const TraceOptions& options)
{
    requireReadableFile(path);
    std::ifstream in(path, std::ios::binary);
    return readRequestLog(in, path, options);
}

} // namespace ridgepoint
