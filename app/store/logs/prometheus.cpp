#include "core/input_error.h"
#include "core/json.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/logs/clock.h"
#include "store/logs/gauge.h"
#include "store/logs/readers.h"

#include <algorithm>
#include <istream>

namespace ridgepoint {

namespace {

/// Hands a log's text to the JSON parser, and stops one token from growing without end.
class LogTextBuffer : public std::streambuf {
public:
    explicit LogTextBuffer(LogText& text) : m_text(text) {}

    void markProgress() { m_sinceProgress = 0; }
    size_t line() const { return m_lines + static_cast<size_t>(std::count(eback(), gptr(), '\n')) + 1; }

private:
    int_type underflow() override
    {
        m_lines += static_cast<size_t>(std::ranges::count(m_piece, '\n'));
        m_sinceProgress += m_piece.size();
        m_piece = m_text.ahead();
        m_text.skip(m_piece.size());
        setg(m_piece.data(), m_piece.data(), m_piece.data() + m_piece.size());
        if (m_sinceProgress > 16 * longestLogLine)
            throw InputError(m_text.fileName(), "", "has 16 MB without a sample, so it is not a Prometheus response");
        return m_piece.empty() ? traits_type::eof() : traits_type::to_int_type(m_piece.front());
    }

    LogText& m_text;
    std::string m_piece;
    size_t m_lines = 0;
    size_t m_sinceProgress = 0;
};

/// Takes the samples out of replies as the parser meets them. The names of its functions are nlohmann's.
class ReplyReader {
public:
    ReplyReader(LogTextBuffer& buffer, std::string fileName, LogBuilder& builder, std::string metric)
        : m_buffer(buffer), m_fileName(std::move(fileName)), m_builder(builder), m_metric(std::move(metric))
    {
    }

    bool null() { return scalar({}); }
    bool boolean(bool /*value*/) { return true; }
    bool binary(Json::binary_t& /*value*/) { return true; }
    bool number_integer(int64_t value) { return number(static_cast<double>(value)); }
    bool number_unsigned(uint64_t value) { return number(static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*text*/) { return number(value); }
    bool string(std::string& text) { return scalar(text); }
    bool start_array(size_t /*size*/) { return enter(); }
    bool start_object(size_t /*size*/) { return enter(); }

    bool key(std::string& name)
    {
        m_key = name;
        if (m_part == Part::Outside) {
            m_part = name == "metric"                      ? Part::Labels
                     : name == "value" || name == "values" ? Part::Samples
                                                           : Part::Outside;
            m_seriesDepth = m_part == Part::Outside ? m_seriesDepth : m_depth;
            if (m_part == Part::Samples)
                m_builder.setFormat(name == "value" ? LogFormat::PrometheusInstant : LogFormat::PrometheusRange);
        }
        return true;
    }

    bool end_array() { return leave(); }

    bool end_object()
    {
        if (m_depth == m_seriesDepth) {
            m_labeled = false;
            m_labels.clear();
            m_waiting.clear();
            m_seriesDepth = -1;
        }
        return leave();
    }

    bool parse_error(size_t /*position*/, const std::string& /*token*/, const Json::exception& /*error*/)
    {
        return false;
    }

private:
    enum class Part { Outside, Labels, Samples };

    bool enter()
    {
        m_time.reset();
        if (++m_depth > maxJsonDepth)
            throw InputError(m_fileName, "line " + std::to_string(m_buffer.line()),
                             "is nested deeper than any Prometheus response");
        return true;
    }

    bool leave()
    {
        if (--m_depth == m_seriesDepth) {
            if (m_part == Part::Labels)
                beginSeries();
            m_part = Part::Outside;
        }
        return true;
    }

    bool number(double value)
    {
        constexpr double latestSecond = 1e10;
        if (m_part != Part::Samples || m_time || m_depth == m_seriesDepth)
            return scalar(exactNumber(value));
        m_time = std::clamp(value, 0.0, latestSecond);
        return true;
    }

    bool scalar(const std::string& text)
    {
        if (m_depth == m_seriesDepth)
            m_part = Part::Outside;
        if (m_part == Part::Labels)
            m_labels[m_key] = text;
        else if (m_part == Part::Samples && !m_time)
            m_time = m_clock.read(text);
        else if (m_part == Part::Samples && m_labeled)
            addSample(m_time, text);
        else if (m_part == Part::Samples)
            m_waiting.emplace_back(m_time, text);
        else if (m_depth == 1 && m_key == "error" && !text.empty())
            throw InputError(m_fileName, "", "contains a failed query: " + inQuotes(text));
        return true;
    }

    void beginSeries()
    {
        const auto named = m_labels.find("__name__");
        const std::string& name = named == m_labels.end() ? m_metric : named->second;
        if (name.empty())
            throw InputError(m_fileName, std::string(missingMetric),
                             "the query dropped it; name it with --metric, such as DCGM_FI_DEV_GPU_UTIL");
        auto known = m_gauges.find(name);
        if (known == m_gauges.end())
            known = m_gauges.emplace(name, Gauge::named(parseLogName(name))).first;
        m_gauge = &known->second;
        m_device = *m_gauge ? m_builder.device(m_labels) : 0;
        m_labeled = true;
        for (const auto& [time, text] : m_waiting)
            addSample(time, text);
        m_waiting.clear();
    }

    void addSample(std::optional<double> time, const std::string& text)
    {
        m_buffer.markProgress();
        if (std::optional<Gauge>& gauge = *m_gauge) {
            m_builder.add(m_device, gauge->metric(), time, gauge->read(text).value_or(noReading));
            m_builder.countRow();
        }
    }

    LogTextBuffer& m_buffer;
    std::string m_fileName;
    LogBuilder& m_builder;
    std::string m_metric;
    LogClock m_clock;
    std::map<std::string, std::optional<Gauge>> m_gauges;

    int m_depth = 0;
    int m_seriesDepth = -1;
    Part m_part = Part::Outside;
    std::string m_key;
    std::optional<double> m_time;

    std::map<std::string, std::string, std::less<>> m_labels;
    bool m_labeled = false;
    std::optional<Gauge>* m_gauge = nullptr;
    size_t m_device = 0;
    std::vector<std::pair<std::optional<double>, std::string>> m_waiting; ///< Samples that come before their labels.
};

} // namespace

void readPrometheusReplies(LogText& text, LogBuilder& builder, const LogOptions& options)
{
    LogTextBuffer buffer(text);
    std::istream in(&buffer);
    in.exceptions(std::ios::badbit);
    const size_t rowsBefore = builder.rows();
    while ((in >> std::ws).good() && in.peek() != '`') {
        ReplyReader reader(buffer, text.fileName(), builder, options.metric);
        if (Json::sax_parse(in, &reader, Json::input_format_t::json, false, true))
            continue;
        const std::string place = "line " + std::to_string(buffer.line());
        // Only a reply that is cut off may be read in part: past a fault in the middle, whole devices would be lost.
        if (buffer.sgetc() != std::streambuf::traits_type::eof() && builder.rows() > rowsBefore)
            throw InputError(text.fileName(), place, "is not valid JSON");
        builder.skip(place);
        builder.note("The response is cut off, so devices or metrics may be missing.");
        return;
    }
}

} // namespace ridgepoint
