#include "store/logs/reader.h"

#include "core/input_error.h"
#include "core/text.h"
#include "store/logs/gauge.h"
#include "store/logs/readers.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace ridgepoint {

namespace {

bool isExporterLine(std::string_view line)
{
    const size_t nameEnd = line.find_first_of("{ ,;\t\"");
    return line.starts_with("# HELP ") || line.starts_with("# TYPE ") ||
           (nameEnd > 0 && nameEnd != std::string_view::npos && line[nameEnd] == '{');
}

/// Passes a comment or a Markdown fence, if JSON follows it.
bool skipToJson(LogText& text)
{
    const std::string_view ahead = text.ahead();
    size_t at = ahead.find_first_not_of(" \t\r\n");
    while (at != std::string_view::npos && (ahead.substr(at, 2) == "//" || ahead.substr(at, 3) == "```"))
        at = ahead.find_first_not_of(" \t\r\n", ahead.find_first_of("\r\n", at));
    if (at == std::string_view::npos || (ahead[at] != '{' && ahead.substr(at, 2) != "/*"))
        return false;
    text.skip(at);
    return true;
}

void readOneLog(std::istream& in, const std::string& fileName, const LogOptions& options, LogBuilder& builder)
{
    if (!options.metric.empty() && !Gauge::named(parseLogName(options.metric)))
        throw InputError("", "--metric",
                         inQuotes(options.metric) + " is not supported; use one such as DCGM_FI_DEV_GPU_UTIL, "
                                                    "DCGM_FI_DEV_FB_USED or DCGM_FI_PROF_GR_ENGINE_ACTIVE");
    LogText text(in, fileName, options.progress);
    const size_t rowsBefore = builder.rows(), readingsBefore = builder.readings(),
                 skippedBefore = builder.skippedLines();
    const bool empty = firstLines(text.ahead(), 1).empty();
    if (!readNeuronReports(text, builder) && !readScreens(text, builder) && !readTpuInfo(text, builder)) {
        const bool exporter = std::ranges::any_of(firstLines(text.ahead(), 50), isExporterLine);
        if (skipToJson(text))
            readPrometheusReplies(text, builder, options);
        else if (exporter)
            readExporterText(text, builder);
        else
            readColumnLog(text, builder, options);
    }
    // Blank rows among lines that make no sense are a table of another kind.
    const bool understood = builder.readings() > readingsBefore || builder.skippedLines() == skippedBefore;
    if (builder.rows() > rowsBefore && understood)
        return;
    throw InputError(fileName, "",
                     std::string(empty ? "is empty. " : "contains no GPU readings. ") + logFormatsInWords());
}

} // namespace

std::string logFormatsInWords()
{
    std::vector<std::string> formats;
    formats.reserve(enumNames<LogFormat>.size());
    for (const EnumName& format : enumNames<LogFormat>)
        formats.emplace_back(format.label);
    return "Supported formats: " + listInWords(formats) + ".";
}

bool startsAsFleetLog(std::string_view bytes)
{
    std::istringstream in{std::string(bytes)};
    try {
        return readFleetLog(in, {}).rows > 0;
    } catch (const InputError& error) {
        return error.place() == missingMetric || error.place() == missingHeader;
    }
}

FleetLog readFleetLog(std::istream& in, const std::string& fileName, const LogOptions& options)
{
    LogBuilder builder;
    builder.beginFile(fileName, {});
    readOneLog(in, fileName, options, builder);
    return builder.finish();
}

FleetLog readFleetLogs(const std::vector<std::string>& paths, const LogOptions& options)
{
    std::map<std::string, int> stems;
    for (const std::filesystem::path path : paths)
        ++stems[path.stem().string()];
    LogBuilder builder;
    Bytes before;
    LogOptions ofFile = options;
    if (options.progress)
        ofFile.progress = [&](Bytes read) { return options.progress(before + read); };
    for (const std::string& path : paths) {
        std::error_code error;
        if (std::filesystem::is_directory(path, error))
            throw InputError(path, "", "is a folder, not a log");
        std::ifstream in(path, std::ios::binary);
        if (!in)
            throw InputError(path, "", std::filesystem::exists(path, error) ? "cannot be read" : "no such file");
        const std::string stem = std::filesystem::path(path).stem().string();
        builder.beginFile(path, paths.size() == 1 ? "" : stems[stem] == 1 ? stem : path);
        readOneLog(in, path, ofFile, builder);
        const auto size = std::filesystem::file_size(path, error);
        before += static_cast<double>(error ? 0 : size) * units::byte;
    }
    return builder.finish();
}

} // namespace ridgepoint
