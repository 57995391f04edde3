#include "core/json.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"

#include <algorithm>
#include <set>

namespace ridgepoint {

namespace {

/// Rewrites what people and Python write into strict JSON, keeping every line where it was.
std::string strictJson(std::string_view text, const std::string& fileName)
{
    std::string out;
    out.reserve(text.size());
    size_t pendingComma = std::string::npos;
    int values = 0;
    const auto endOf = [&](std::string_view closer, size_t from) {
        const size_t at = text.find(closer, from);
        return at == std::string_view::npos ? text.size() : at + closer.size();
    };
    for (size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        if (rest.starts_with("//") || rest.starts_with("/*")) {
            for (const size_t end = endOf(rest[1] == '/' ? "\n" : "*/", at + 2); at < end; ++at)
                out += text[at] == '\n' ? '\n' : ' ';
            continue;
        }
        if (rest.starts_with("\u00A0")) {
            out += ' ';
            at += 2;
            continue;
        }
        const char c = rest.front();
        if ((c == '}' || c == ']') && pendingComma != std::string::npos)
            out[pendingComma] = ' ';
        if (c != ' ' && (c < '\t' || c > '\r'))
            pendingComma = c == ',' ? out.size() : std::string::npos;
        if ((c == ',' || c == ':' || c == '[') && ++values > maxJsonValues)
            throw InputError(fileName, "", "there are more than 4 million keys and values");
        const size_t word = rest.starts_with("-Infinity")  ? 9
                            : rest.starts_with("Infinity") ? 8
                            : rest.starts_with("NaN")      ? 3
                                                           : 0;
        size_t length = std::max<size_t>(word, 1);
        if (c == '"') {
            while (length < rest.size() && rest[length] != '"')
                length += rest[length] == '\\' ? 2 : 1;
            ++length;
        } else if (c >= '0' && c <= '9') {
            while (length < rest.size() && rest[length] >= '0' && rest[length] <= '9')
                ++length;
        }
        if (word > 0)
            out.append("\"").append(rest.substr(0, word)).append("\"");
        else if (length == 1)
            out += c;
        else
            out += rest.substr(0, length);
        at += length;
    }
    return out;
}

/// Finds the faults that nlohmann's tree builder would swallow or crash on, and adds a key without searching for it.
class JsonBuilder final : public nlohmann::json_sax<Json> {
public:
    JsonBuilder(std::string_view text, const std::string& fileName) : m_text(text), m_fileName(fileName) {}

    Json result() { return std::move(m_root); }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t&) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t&) override { return true; }
    bool start_object(size_t) override { return open(Json::object()); }
    bool start_array(size_t) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override
    {
        // An ordered object searches its keys one by one, so their number bounds the time. Deeper objects, such as
        // the list of every quantized module of a model, are only walked through.
        constexpr size_t maxKeys = 10'000, searchedDepth = 2;
        if (!m_keys.back().insert(name).second)
            throw InputError(m_fileName, inQuotes(name), "this key appears twice; remove one");
        if (m_keys.back().size() > maxKeys && m_keys.size() <= searchedDepth)
            throw InputError(m_fileName, inQuotes(name), "an object has more than 10,000 keys");
        m_lastKey = name;
        return true;
    }

    bool parse_error(size_t position, const std::string& token, const nlohmann::detail::exception& error) override
    {
        const std::string_view before = m_text.substr(0, position == 0 ? 0 : position - 1);
        const std::string place = "line " + std::to_string(std::count(before.begin(), before.end(), '\n') + 1) +
                                  ", column " + std::to_string(before.size() - (before.rfind('\n') + 1) + 1);
        const std::string near = m_lastKey.empty() ? "" : " after the key " + inQuotes(m_lastKey);
        constexpr int numberOverflow = 406;
        if (error.id == numberOverflow)
            throw InputError(m_fileName, place, inQuotes(token) + near + " is too large; use a finite number");
        if (position > m_text.size())
            throw InputError(m_fileName, place, "the JSON ends unexpectedly" + near + "; the file looks truncated");
        throw InputError(m_fileName, place,
                         "not valid JSON" + near + "; check commas, brackets and straight double quotation marks");
    }

private:
    Json& place(Json value)
    {
        if (m_open.empty())
            return m_root = std::move(value);
        if (m_open.back()->is_array())
            return m_open.back()->emplace_back(std::move(value));
        return m_open.back()->get_ref<Json::object_t&>().emplace_back(m_lastKey, std::move(value)).second;
    }

    bool add(Json value)
    {
        place(std::move(value));
        return true;
    }

    bool open(Json empty)
    {
        if (m_keys.size() >= maxJsonDepth)
            throw InputError(m_fileName, "", "nested more than " + std::to_string(maxJsonDepth) + " levels deep");
        m_keys.emplace_back();
        m_open.push_back(&place(std::move(empty)));
        return true;
    }

    bool close()
    {
        m_keys.pop_back();
        m_open.pop_back();
        return true;
    }

    std::string_view m_text;
    const std::string& m_fileName;
    std::vector<std::set<std::string>> m_keys;
    std::string m_lastKey;
    Json m_root;
    std::vector<Json*> m_open;
};

} // namespace

Json parseJson(std::string_view source, const std::string& fileName)
{
    const std::string text = strictJson(source, fileName);
    if (trimmed(text).empty())
        throw InputError(fileName, "", "the file is empty; expected JSON");
    JsonBuilder builder(text, fileName);
    Json::sax_parse(text, &builder);
    return builder.result();
}

std::optional<double> numberInJson(const Json& value)
{
    if (value.is_string())
        return parseNumber(value.get_ref<const std::string&>());
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

std::string jsonText(const Json& value)
{
    return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string jsonOnOneLine(const Json& value)
{
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace ridgepoint
