#include "core/text.h"

#include <algorithm>
#include <numeric>

namespace ridgepoint {

namespace {

size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (size_t i = 1; i <= a.size(); ++i) {
        size_t diagonal = row[0];
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t replaced = diagonal + (a[i - 1] == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

/// C0 and C1 controls, line separators, and Unicode's marks, embeddings, overrides and isolates of direction.
std::string replaceControls(std::string_view text, bool escaped)
{
    std::string out;
    out.reserve(text.size());
    for (size_t at = 0; at < text.size(); ++at) {
        const auto lead = static_cast<unsigned char>(text[at]);
        const size_t tail = lead == 0xE2 ? 2 : lead == 0xC2 || lead == 0xD8 ? 1 : 0;
        unsigned code = tail == 0 ? lead : lead & (0x3F >> tail);
        for (size_t i = 1; i <= tail; ++i)
            code = at + i < text.size() && (text[at + i] & 0xC0) == 0x80 ? code << 6 | (text[at + i] & 0x3F) : 0xFFFF;
        const bool control = tail == 0 ? (code < ' ' && code != '\n' && code != '\t') || code == 0x7F
                                       : code < 0xA0 || code == 0x61C || code == 0x200E || code == 0x200F ||
                                             (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
        if (!control) {
            out += text[at];
            continue;
        }
        at += tail;
        out += escaped ? "\\u" : " ";
        for (int shift = 12; escaped && shift >= 0; shift -= 4)
            out += "0123456789abcdef"[code >> shift & 0xF];
    }
    return out;
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    const auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    constexpr std::string_view noBreakSpace = "\xC2\xA0";
    while (!text.empty() && (isSpace(text.front()) || text.starts_with(noBreakSpace)))
        text.remove_prefix(isSpace(text.front()) ? 1 : 2);
    while (!text.empty() && (isSpace(text.back()) || text.ends_with(noBreakSpace)))
        text.remove_suffix(isSpace(text.back()) ? 1 : 2);
    return text;
}

std::string lowerCase(std::string_view text)
{
    std::string out(text);
    for (char& c : out)
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return out;
}

std::string upperCase(std::string_view text)
{
    std::string out(text);
    for (char& c : out)
        c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return out;
}

std::string compactName(std::string_view text)
{
    std::string name = lowerCase(text);
    std::erase_if(name, [](unsigned char c) { return c < 0x80 && (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return name;
}

std::string withReplaced(std::string text, std::string_view from, std::string_view to)
{
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

void appendPart(std::string& text, std::string_view part, std::string_view separator)
{
    text.append(text.empty() || part.empty() ? "" : separator).append(part);
}

std::vector<std::string> split(std::string_view text, char separator)
{
    std::vector<std::string> parts;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        if (const auto part = trimmed(text.substr(start, end - start)); !part.empty())
            parts.emplace_back(part);
        start = end + 1;
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator)
{
    std::string out;
    for (size_t i = 0; i < parts.size(); ++i)
        out.append(i == 0 ? "" : separator).append(parts[i]);
    return out;
}

std::string listInWords(const std::vector<std::string>& parts, std::string_view lastWord)
{
    if (parts.size() < 2)
        return join(parts, "");
    return join({parts.begin(), parts.end() - 1}, ", ") + " " + std::string(lastWord) + " " + parts.back();
}

std::string inQuotes(std::string_view text)
{
    size_t length = std::min<size_t>(text.size(), 80);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80)
        --length;
    std::string shown(text.substr(0, length));
    std::replace_if(
        shown.begin(), shown.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return "\"" + shown + (length < text.size() ? "…\"" : "\"");
}

size_t characterCount(std::string_view text)
{
    return static_cast<size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string withoutControls(std::string_view text)
{
    return replaceControls(text, false);
}

std::string withControlsEscaped(std::string_view text)
{
    return replaceControls(text, true);
}

std::string nearestName(std::string_view typed, const std::vector<std::string>& known)
{
    const std::string wanted = lowerCase(typed.substr(0, 200));
    std::string best;
    size_t bestDistance = wanted.size() / 2 + 1;
    for (const std::string& name : known) {
        const std::string candidate = lowerCase(name);
        size_t distance = editDistance(wanted, candidate);
        // A name that was cut short, such as "deadline" for "deadline_days", is as near as a slip of the finger.
        if (wanted.size() >= 3 && candidate.find(wanted) != std::string::npos)
            distance = std::min<size_t>(distance, candidate.starts_with(wanted) ? 1 : 2);
        if (distance < bestDistance) {
            bestDistance = distance;
            best = name;
        }
    }
    return best;
}

} // namespace ridgepoint
