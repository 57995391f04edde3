#include "store/logs/gauge.h"
#include "store/logs/readers.h"

#include <QRegularExpression>

#include <utility>

namespace ridgepoint {

namespace {

/// The table that a tool prints when it is run without options. The names of the patterns' groups say what they hold.
struct Screen {
    LogFormat format;
    const char* heading;
    const char* firstLine; ///< Of a device that takes two; else null.
    const char* lastLine;
    const char* startOfDevice; ///< A line like this that fits no pattern is damaged.
};

constexpr auto screens = std::to_array<Screen>(
    {{LogFormat::SmiTable, R"(Memory-Usage *\| *GPU-Util)",
      R"(^\|\s*(?<index>\d+) +(?<model>\S[^|]*?) +(On|Off|TCC|WDDM|MCDM|N/A) *\| *\w+:)",
      R"(^\|[^|]*?((?<power>\d+)W */[^|]*)?\| *((?<used>\d+) ?MiB */ *(?<total>\d+) ?MiB)?[^|]*\| *(?<use>\d+ ?%|N/A|ERR!)[^|]*\|$)",
      R"(^\|\s*\d+ [^|]*\| *\w+:)"},
     {LogFormat::AmdSmi, R"(Partition-Mode *\| *GFX-Uti)",
      R"(^\| *\w+:\w+:\w+\.\d +(?<model>\S[^|]*?) *\|([^|]* (?<power>\d+)/\d+ W)?)",
      R"(^\| *(?<index>\d+) [^|]*\| *(?<use>\d+ ?%|N/A)[^|]*?((?<used>\d+)/(?<total>\d+) MB)? *\|$)",
      R"(^\| *\w+:\w+:\w+\.)"},
     {LogFormat::RocmSmi, R"(VRAM% +GPU%)", nullptr,
      R"(^(?<index>\d+) (.*? (?<power>[\d.]+)W .*Mhz)?.* (?<full>\d+%|N/A) +(?<use>\d+%|N/A)$)", R"(^\d+ )"}});

void addScreenRow(const QRegularExpressionMatch& first, const QRegularExpressionMatch& last, LogBuilder& builder)
{
    const auto part = [&](const char* name) {
        const QString text = last.captured(name);
        return (text.isEmpty() && first.hasMatch() ? first.captured(name) : text).toStdString();
    };
    const size_t device = builder.device(DeviceIdentity{.index = part("index"), .model = part("model")});
    if (part("model").ends_with("..."))
        builder.note("The table truncates card names, so check that the right ones were recognized.");
    const std::optional<double> time = builder.takeStamp(device);
    for (const auto& [name, metric] : {std::pair{"use", Metric::Utilization},
                                       {"used", Metric::MemoryUsed},
                                       {"total", Metric::MemoryTotal},
                                       {"full", Metric::MemoryFullness},
                                       {"power", Metric::Power}}) {
        if (const std::string cell = part(name); !cell.empty())
            builder.add(device, metric, time, Gauge::of(metric).read(cell).value_or(noReading));
    }
    builder.countRow();
}

void readScreen(const Screen& screen, LogText& text, LogBuilder& builder)
{
    builder.setFormat(screen.format);
    const QRegularExpression firstLine(screen.firstLine), lastLine(screen.lastLine), start(screen.startOfDevice);
    QRegularExpressionMatch first;
    const auto skipLine = [&] { builder.skip("line " + std::to_string(text.lineNumber())); };
    while (const auto raw = text.nextLine()) {
        constexpr size_t widestScreen = 400;
        const std::string_view bytes = unpadded(*raw);
        if (bytes.empty() || bytes.size() > widestScreen)
            continue;
        const QString line = QString::fromUtf8(bytes).replace('\t', ' ');
        const QRegularExpressionMatch before = std::exchange(first, {});
        if (screen.firstLine && (first = firstLine.match(line)).hasMatch()) {
            if (before.hasMatch())
                skipLine();
        } else if (screen.firstLine && !before.hasMatch()) {
            if (line.contains(start))
                skipLine();
            else if (!line.contains('|'))
                builder.readStamp(bytes);
        } else if (const QRegularExpressionMatch last = lastLine.match(line); last.hasMatch()) {
            addScreenRow(before, last, builder);
        } else if (!builder.readStamp(bytes) && (before.hasMatch() || line.contains(start))) {
            skipLine();
        }
    }
    if (first.hasMatch())
        skipLine();
}

} // namespace

bool readScreens(LogText& text, LogBuilder& builder)
{
    const QString opening = QString::fromUtf8(text.opening());
    for (const Screen& screen : screens) {
        if (opening.contains(QRegularExpression(screen.heading))) {
            readScreen(screen, text, builder);
            return true;
        }
    }
    return false;
}

} // namespace ridgepoint
