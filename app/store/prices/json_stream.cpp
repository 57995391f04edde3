#include "store/prices/json_stream.h"

#include "core/input_error.h"
#include "core/numbers.h"

#include <QFile>

#include <istream>

namespace ridgepoint {

namespace {

class JsonPieces : public nlohmann::json_sax<Json> {
public:
    JsonPieces(const std::string& name, const std::function<bool(JsonPath)>& wanted,
               const std::function<void(JsonPath, const Json&)>& take)
        : m_name(name), m_wanted(wanted), m_take(take)
    {
    }

    bool null() override { return scalar(nullptr); }
    bool boolean(bool value) override { return scalar(value); }
    bool number_integer(number_integer_t value) override { return scalar(value); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(value); }
    bool number_float(number_float_t value, const string_t&) override { return scalar(value); }
    bool string(string_t& value) override { return scalar(value); }
    bool binary(binary_t&) override { return false; }
    bool start_object(size_t) override { return open(Json::value_t::object); }
    bool start_array(size_t) override { return open(Json::value_t::array); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override
    {
        m_path.back() = name;
        return true;
    }

    bool parse_error(size_t, const std::string&, const nlohmann::detail::exception& error) override
    {
        const std::string message = error.what();
        const size_t start = message.find("line ");
        const size_t end = message.find(':', start);
        throw InputError(m_name, end == std::string::npos ? "" : message.substr(start, end - start),
                         message.find("end of input") == std::string::npos
                             ? "this is not valid JSON"
                             : "the JSON is truncated or has extra text at the end");
    }

private:
    static constexpr long long notAnArray = -1;
    static constexpr size_t mostValuesInPiece = 20'000;

    /// Where the next value goes; null when it is not wanted.
    Json* nextSlot()
    {
        if (m_building.empty()) {
            if (!m_indices.empty() && m_indices.back() != notAnArray)
                m_path.back() = std::to_string(m_indices.back()++);
            m_values = 0;
            return m_wanted(m_path) ? &m_piece : nullptr;
        }
        if (++m_values > mostValuesInPiece)
            throw InputError(m_name, "", "one record contains more than " + formatCount(mostValuesInPiece, "value"));
        Json& parent = *m_building.back();
        return parent.is_array() ? &parent.emplace_back() : &parent[m_path.back()];
    }

    template <class Value>
    bool scalar(const Value& value)
    {
        if (Json* slot = nextSlot()) {
            *slot = value;
            if (m_building.empty())
                m_take(m_path, m_piece);
        }
        return true;
    }

    bool open(Json::value_t type)
    {
        if (m_path.size() >= maxJsonDepth)
            throw InputError(m_name, "", "the JSON is nested more than " + std::to_string(maxJsonDepth) + " deep");
        if (Json* slot = nextSlot()) {
            *slot = Json(type);
            m_building.push_back(slot);
        }
        m_path.emplace_back();
        m_indices.push_back(type == Json::value_t::array ? 0 : notAnArray);
        return true;
    }

    bool close()
    {
        m_path.pop_back();
        m_indices.pop_back();
        if (!m_building.empty()) {
            m_building.pop_back();
            if (m_building.empty())
                m_take(m_path, m_piece);
        }
        return true;
    }

    const std::string& m_name;
    const std::function<bool(JsonPath)>& m_wanted;
    const std::function<void(JsonPath, const Json&)>& m_take;
    std::vector<std::string> m_path;
    std::vector<long long> m_indices;
    std::vector<Json*> m_building;
    Json m_piece;
    size_t m_values = 0;
};

class ReportingFileBuffer : public std::streambuf {
public:
    ReportingFileBuffer(const std::string& path, const ReadProgress& progress)
        : m_file(QString::fromStdString(path)), m_progress(progress)
    {
        if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            throw InputError(path, "", "cannot be read: " + m_file.errorString().toStdString());
    }

private:
    int_type underflow() override
    {
        if (m_progress)
            m_progress(static_cast<double>(m_file.pos()) / static_cast<double>(m_file.size() + 1));
        const qint64 count = m_file.read(m_block.data(), static_cast<qint64>(m_block.size()));
        if (count <= 0)
            return traits_type::eof();
        setg(m_block.data(), m_block.data(), m_block.data() + count);
        return traits_type::to_int_type(m_block.front());
    }

    QFile m_file;
    const ReadProgress& m_progress;
    std::string m_block = std::string(size_t{1} << 20, '\0');
};

} // namespace

JsonStream JsonStream::ofText(std::string text, std::string name)
{
    JsonStream stream;
    stream.m_name = std::move(name);
    stream.m_text = std::move(text);
    return stream;
}

JsonStream JsonStream::ofFile(std::string path, ReadProgress progress)
{
    JsonStream stream;
    stream.m_name = std::move(path);
    stream.m_progress = std::move(progress);
    return stream;
}

void JsonStream::read(const std::function<bool(JsonPath)>& wanted,
                      const std::function<void(JsonPath, const Json&)>& take) const
{
    JsonPieces pieces(m_name, wanted, take);
    constexpr bool strict = true;
    constexpr bool allowComments = true;
    if (m_text) {
        Json::sax_parse(*m_text, &pieces, Json::input_format_t::json, strict, allowComments);
        return;
    }
    ReportingFileBuffer buffer(m_name, m_progress);
    std::istream input(&buffer);
    Json::sax_parse(input, &pieces, Json::input_format_t::json, strict, allowComments);
}

const Json& jsonMember(const Json& object, const char* key)
{
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

std::string jsonString(const Json& object, const char* key)
{
    const Json& value = jsonMember(object, key);
    return value.is_string() ? value.get<std::string>() : std::string();
}

double jsonFigure(const Json& object, const char* key)
{
    const Json& value = jsonMember(object, key);
    return value.is_number() ? value.get<double>() : parseTypedNumber(jsonString(object, key)).value_or(0);
}

} // namespace ridgepoint
