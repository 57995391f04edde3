#include "store/logs/text.h"

#include "core/input_error.h"
#include "store/text_decoding.h"

#include <algorithm>
#include <istream>

namespace ridgepoint {

namespace {

constexpr size_t logPieceBytes = size_t{1} << 18;

/// Text that was copied from a terminal or a web page has color codes and no-break spaces.
void scrubPastedText(std::string& text)
{
    if (text.find('\x1B') == std::string::npos && text.find("\xC2\xA0") == std::string::npos)
        return;
    std::string clean;
    for (size_t at = 0; at < text.size(); ++at) {
        constexpr size_t longestCode = 24;
        const std::string_view rest = std::string_view(text).substr(at, longestCode);
        const size_t codeEnd =
            rest.starts_with("\x1B[") ? rest.find_first_not_of("0123456789;?", 2) : std::string::npos;
        if (codeEnd != std::string::npos) {
            at += codeEnd;
        } else if (rest.starts_with("\xC2\xA0")) {
            clean += ' ';
            ++at;
        } else {
            clean += text[at];
        }
    }
    text = std::move(clean);
}

} // namespace

LogText::LogText(std::istream& in, std::string fileName, std::function<bool(Bytes)> progress)
    : m_in(in), m_fileName(std::move(fileName)), m_progress(std::move(progress))
{
    readMore();
    while (m_text.compare(m_at, 3, "\xEF\xBB\xBF") == 0)
        m_at += 3;
    if (std::ranges::count(m_text, '\r') > 2 * std::ranges::count(m_text, '\n'))
        m_lineEnd = '\r';
}

bool LogText::readMore()
{
    if (!m_in)
        return false;
    if (m_progress && !m_progress(m_read))
        throw ReadingCancelled();
    m_text.erase(0, m_at);
    m_at = 0;
    const size_t kept = m_text.size();
    m_text.resize(kept + logPieceBytes);
    m_in.read(m_text.data() + kept, logPieceBytes);
    if (m_in.bad())
        throw InputError(m_fileName, "", "cannot be read");
    const auto count = static_cast<size_t>(m_in.gcount());
    m_text.resize(kept + count);
    if (m_read == Bytes{})
        m_utf16 = utf16Decoder(m_text);
    m_read += static_cast<double>(count) * units::byte;
    if (m_utf16)
        m_text.replace(kept, count, QString(m_utf16->decode(std::string_view(m_text).substr(kept))).toStdString());
    scrubPastedText(m_text);
    m_text = withoutFullWidth(std::move(m_text));
    return count > 0;
}

std::string_view LogText::ahead()
{
    if (m_text.size() - m_at < logPieceBytes / 4)
        readMore();
    return std::string_view(m_text).substr(m_at);
}

std::optional<std::string_view> LogText::nextLine()
{
    size_t end = m_text.find(m_lineEnd, m_at);
    while (end == std::string::npos && m_text.size() - m_at <= longestLogLine && readMore())
        end = m_text.find(m_lineEnd, m_at);
    if (m_at == m_text.size())
        return std::nullopt;
    ++m_line;
    m_endedMidLine = end == std::string::npos;
    const std::string_view line = std::string_view(m_text).substr(m_at, end - m_at);
    if (line.size() > longestLogLine)
        throw InputError(m_fileName, "line " + std::to_string(m_line),
                         "is longer than a million characters, which is too long for a log");
    m_at += line.size() + (m_endedMidLine ? 0 : 1);
    return line;
}

std::vector<std::string_view> firstLines(std::string_view text, size_t most)
{
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() < most) {
        const size_t end = text.find_first_of("\r\n");
        if (end == std::string_view::npos && !lines.empty())
            break;
        if (const std::string_view line = unpadded(text.substr(0, end)); !line.empty())
            lines.push_back(line);
        text.remove_prefix(std::min(end, text.size() - 1) + 1);
    }
    return lines;
}

} // namespace ridgepoint
