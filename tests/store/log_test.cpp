#include "core/input_error.h"
#include "store/logs/clock.h"
#include "store/logs/reader.h"
#include "support/checks.h"
#include "support/suite.h"

#include <sstream>

using namespace ridgepoint;
using namespace ridgepoint::units;

namespace {

FleetLog logOf(const std::string& text, const LogOptions& options = {})
{
    std::istringstream in(text);
    return readFleetLog(in, "gpus.log", options);
}

std::string refusalOfLog(const std::string& text, const LogOptions& options = {})
{
    return testing::refusalOf([&] { logOf(text, options); });
}

/// Negative when unknown.
double meanUse(const DeviceLog& device)
{
    return device.utilization ? device.utilization->mean : -1;
}

double peakMebibytes(const DeviceLog& device)
{
    return device.memory ? device.memory->peak * byte / mebibyte : -1;
}

Summary useOf(const FleetLog& log)
{
    return log.devices.at(0).utilization.value_or(Summary{});
}

const std::string smiHeader =
    "timestamp, index, name, utilization.gpu [%], utilization.memory [%], memory.used [MiB]\n";
/// GPU 0 averages 60% and peaks at 30,000 MiB; GPU 1 averages 2% and holds 15 MiB.
const std::string smiRows = "2025/03/14 09:00:00.100, 0, NVIDIA L40S, 50 %, 99 %, 20000 MiB\n"
                            "2025/03/14 09:00:00.101, 1, NVIDIA L40S, 0 %, 99 %, 15 MiB\n"
                            "2025/03/14 09:00:10.100, 0, NVIDIA L40S, 90 %, 99 %, 30000 MiB\n"
                            "2025/03/14 09:00:10.102, 1, NVIDIA L40S, 6 %, 99 %, 15 MiB\n"
                            "2025/03/14 09:00:20.300, 0, NVIDIA L40S, 40 %, 99 %, 25000 MiB\n"
                            "2025/03/14 09:00:20.301, 1, NVIDIA L40S, 0 %, 99 %, 15 MiB\n";

QByteArray asUtf16(const QString& text, QStringConverter::Encoding order)
{
    return QStringEncoder(order, QStringConverter::Flag::WriteBom).encode(text);
}

std::string exporterLine(const std::string& metric, const std::string& labels, const std::string& value)
{
    return "DCGM_FI_" + metric + "{" + QByteArray::fromStdString(labels).replace('`', '"').toStdString() + "} " +
           value + "\n";
}

std::string replyOf(const std::string& series)
{
    return QByteArray::fromStdString("{`status`:`success`,`data`:{`result`:[" + series + "]}}")
        .replace('`', '"')
        .toStdString();
}

std::string timedUse(const std::vector<std::pair<int, int>>& samples)
{
    std::string text = "time,gpu,utilization.gpu\n";
    for (const auto& [seconds, percent] : samples)
        text += std::to_string(1700000000 + seconds) + ",0," + std::to_string(percent) + "\n";
    return text;
}

} // namespace

class FleetLogTest : public QObject {
    Q_OBJECT
private slots:
    void givesTheSameAnswerHoweverItWasSaved_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray clean = QByteArray::fromStdString(smiHeader + smiRows);
        const auto changed = [&](const char* from, const char* to) { return QByteArray(clean).replace(from, to); };
        QTest::newRow("clean") << clean;
        QTest::newRow("CRLF") << changed("\n", "\r\n");
        QTest::newRow("CR") << changed("\n", "\r");
        QTest::newRow("no last line feed") << clean.chopped(1);
        QTest::newRow("byte-order mark") << "\xEF\xBB\xBF" + clean;
        QTest::newRow("UTF-16LE") << asUtf16(changed("\n", "\r\n"), QStringConverter::Utf16LE);
        QTest::newRow("UTF-16BE") << asUtf16(clean, QStringConverter::Utf16BE);
        QTest::newRow("nounits") << changed(" %,", ",").replace(" MiB\n", "\n");
        QTest::newRow("tabs") << changed(", ", "\t");
        QTest::newRow("German spreadsheet") << changed(", ", ";")
                                                   .replace("2025/03/14", "14.03.2025")
                                                   .replace("000 MiB", ".000")
                                                   .replace(" MiB\n", "\n");
        QTest::newRow("quoted") << '"' + changed(", ", "\",\"").replace("\n", "\"\n\"").chopped(1);
        QTest::newRow("title and empty rows") << "GPU utilisation\n,,,\n\n" + clean + ",,,\n";
        QTest::newRow("colour codes") << changed("50 %", "\x1B[32m50\xC2\xA0%\x1B[0m");
        QTest::newRow("own header") << QByteArray::fromStdString(
            "Time,GPU Index,Model,gpu_util_pct,x,Mem Used (Mi B)\n" + smiRows);
        QTest::newRow("ISO times") << changed("2025/03/14 ", "2025-03-14T").replace(", 0, N", "+01:00, 0, N");
        QTest::newRow("no index") << changed(" index,", "").replace(", 0, N", ", N").replace(", 1, N", ", N");
    }

    void givesTheSameAnswerHoweverItWasSaved()
    {
        QFETCH(QByteArray, bytes);
        const FleetLog log = logOf(bytes.toStdString());
        QCOMPARE(log.devices.size(), 2U);
        QCOMPARE(log.rows, 6U);
        QCOMPARE(log.skippedLines, 0U);
        QCOMPARE(meanUse(log.devices[0]), 0.6);
        QCOMPARE(meanUse(log.devices[1]), 0.02);
        QCOMPARE(peakMebibytes(log.devices[0]), 30000.0);
        QCOMPARE(peakMebibytes(log.devices[1]), 15.0);
        QCOMPARE(log.devices[0].identity.model, "NVIDIA L40S");
        VERIFY_WITHIN(useOf(log).covered / second, 20.2, 0.01);
    }

    void readsATimeHoweverItIsWritten()
    {
        // 20,050 days after 1970 began, and 13:02:03 on that day.
        constexpr double moment = 20'050 * 86'400.0 + 13 * 3600 + 2 * 60 + 3;
        for (const char* text :
             {"2024/11/23 13:02:03", "2024-11-23T14:02:03+01:00", "2024-11-23 08:02:03.000 -0500",
              "2024-11-23T13:02:03Z", "20241123 13:02:03", "11/23/2024 1:02:03 PM", "23.11.2024 13:02:03,0",
              "23/11/24 13:02:03", "Sat Nov 23 13:02:03 UTC 2024", "23-Nov-24 13:02:03", "November 23, 2024 1:02:03 pm",
              "2024-11-23_13:02:03", "2024-11-23 15:02:03 GMT+2", "1732366923", "1732366923000"})
            QVERIFY2(LogClock().read(text) == moment, text);
        QCOMPARE(LogClock().read("2024-11-23").value_or(0), 20'050 * 86'400.0);
        QCOMPARE(LogClock().read("02.01.1971 12:00 AM").value_or(0), 366 * 86'400.0);
        for (const char* text :
             {"", "soon", "2024-02-30 10:00", "2024-11-23 25:00", "2024-11-23 10:61", "12:30.5", "1 2 3 4"})
            QVERIFY2(!LogClock().read(text), text);
    }

    void answersForTheGoodRowsAndCountsTheRest()
    {
        const FleetLog log =
            logOf(smiHeader + smiRows + smiHeader +
                  "2025/03/14 09:00:30.100, 0, NVIDIA L40S, [N/A], N/A, [Unknown Error]\n"
                  "Unable to determine the device handle for GPU 1\n"
                  "2025/03/14 09:00:40.100, 0, NVIDIA L40S, 9223372036854775794 %, 0 %, 2147483634 MiB\n"
                  "2025/03/14 09:00:50.100, 0, NVIDIA L40S, 100 %, 9");
        QCOMPARE(meanUse(log.devices[0]), 0.6);
        QCOMPARE(peakMebibytes(log.devices[0]), 30000.0);
        QCOMPARE(log.repeatedHeaders, 1U);
        QCOMPARE(log.blankValues, 4U);
        QCOMPARE(log.skippedLines, 2U);
        QCOMPARE(log.firstSkipped, "line 10");
    }

    void aLogCutAnywhereInItsLastLineKeepsTheRest()
    {
        const std::string last = "2025/03/14 09:00:30.100, 0, NVIDIA L40S, 100 %, 99 %, 31000 MiB";
        for (size_t kept = 1; kept < last.size(); ++kept) {
            const FleetLog log = logOf(smiHeader + smiRows + last.substr(0, kept));
            QVERIFY2(log.rows == 6 && log.skippedLines == 1, last.substr(0, kept).c_str());
        }
    }

    void weightsByTimeAndLeavesGapsUnknown()
    {
        // Busy for 100 s at a sample a second, then idle for 300 s at one in ten.
        std::vector<std::pair<int, int>> samples;
        for (int time = 0; time <= 400; time += time < 100 ? 1 : 10)
            samples.emplace_back(time, time < 100 ? 100 : 0);
        VERIFY_WITHIN(useOf(logOf(timedUse(samples))).mean, 0.25, 0.005);
        std::ranges::reverse(samples);
        VERIFY_WITHIN(useOf(logOf(timedUse(samples))).mean, 0.25, 0.005);

        const Summary gappy = useOf(logOf(timedUse({{0, 0}, {10, 0}, {20, 90}, {9000, 30}, {9010, 30}, {9020, 30}})));
        QCOMPARE(gappy.mean, 0.3);
        QVERIFY(gappy.covered <= minute);
    }

    void thePercentileIgnoresRareBursts()
    {
        std::vector<std::pair<int, int>> samples(1000);
        for (int time = 0; time < 1000; ++time)
            samples[time] = {time, time < 40 ? 100 : time < 200 ? 30 : 0};
        const Summary use = useOf(logOf(timedUse(samples)));
        QCOMPARE(use.p95, 0.3);
        QCOMPARE(use.peak, 1.0);
        QCOMPARE(use.activeShare, 0.2);
        QVERIFY(std::ssize(use.timeline.stretches()) <= Timeline::mostStretches);
        QCOMPARE(use.timeline.stretches().front().peak, 1.0F);
    }

    void readsDmonPastMidnightAndTakesADashAsUnknown()
    {
        const std::string header = "#Time      gpu  pwr   sm  mem   fb\n#HH:MM:SS  Idx    W    %    %   MB\n";
        const FleetLog log = logOf(header + " 23:59:59  0  100  10  80  500\n 23:59:59  1  400  -  -  -\n" + header +
                                   " 00:00:01  0  200  30  80  700\n 00:00:01  1  440  -  -  -\n");
        QCOMPARE(log.format, LogFormat::SmiDmon);
        QCOMPARE(meanUse(log.devices[0]), 0.2);
        QCOMPARE(peakMebibytes(log.devices[0]), 700.0);
        QCOMPARE(useOf(log).covered / second, 2.0);
        QVERIFY(!log.devices[1].utilization && !log.devices[1].memory);
        QCOMPARE(log.devices[1].power.value_or(Summary{}).mean, 420.0);
        QCOMPARE(log.skippedLines, 0U);
    }

    void readsDcgmiWithItsTwoScales()
    {
        const FleetLog log = logOf("#Entity  GPUTL  SMACT  FBUSD\nID\nGPU 1  80  N/A  900\nGPU 0  20  N/A  100\n"
                                   "GPU 1  60  0.250  950\nGPU 0  40  1.294  100\n");
        QCOMPARE(log.format, LogFormat::DcgmiDmon);
        QCOMPARE(log.devices[0].label, "GPU 0");
        QCOMPARE(meanUse(log.devices[0]), 0.3);
        QVERIFY(!log.devices[0].smActivity);
        QCOMPARE(log.devices[1].smActivity.value_or(Summary{}).mean, 0.25);
        QCOMPARE(log.blankValues, 3U);
        QCOMPARE(log.skippedLines, 0U);
    }

    /// As reported in NVIDIA/gpu-monitoring-tools 152 and NVIDIA/dcgm-exporter 216.
    void utilizationUnderMigIsMissingNotZeroOrEnormous()
    {
        const std::string card = "gpu=`0`,UUID=`GPU-a`,Hostname=`h`";
        const std::string large = card + ",GPU_I_PROFILE=`3g.40gb`,GPU_I_ID=`1`";
        const std::string small = card + ",GPU_I_PROFILE=`1g.10gb`,GPU_I_ID=`9`";
        for (const char* marker : {"9223372036854776000", "9.223372036854776e+18", "2147483632"})
            QCOMPARE(meanUse(logOf(exporterLine("DEV_GPU_UTIL", card, marker)).devices[0]), -1.0);
        const std::string zeros = exporterLine("DEV_GPU_UTIL", large, "0") + exporterLine("DEV_GPU_UTIL", small, "0");
        QCOMPARE(meanUse(logOf(zeros).devices[0]), -1.0);

        const FleetLog log =
            logOf(zeros + exporterLine("PROF_GR_ENGINE_ACTIVE", large, "0.8") +
                  exporterLine("PROF_GR_ENGINE_ACTIVE", small, "0.4") + exporterLine("DEV_FB_USED", large, "30000") +
                  exporterLine("DEV_FB_USED", small, "5000"));
        QCOMPARE(log.devices.size(), 1U);
        QCOMPARE(log.devices[0].slices.size(), 2U);
        QCOMPARE(meanUse(log.devices[0]), (3 * 0.8 + 0.4) / 4);
        QCOMPARE(peakMebibytes(log.devices[0]), 35000.0);
    }

    void knowsADeviceByItsUuidWhateverItsOtherLabels()
    {
        const std::string idle = "gpu=`0`,UUID=`GPU-b`,Hostname=`two`,pod=`nvidia-dcgm-exporter-7`";
        const FleetLog log =
            logOf("# HELP DCGM_FI_DEV_GPU_UTIL in percent\n" +
                  exporterLine("DEV_GPU_UTIL", "gpu=`0`,UUID=`GPU-a`,Hostname=`one`,pod=`a, {b`", "70") +
                  exporterLine("DEV_FB_USED", idle, "100") + exporterLine("DEV_FB_FREE", idle, "800") +
                  exporterLine("DEV_FB_RESERVED", idle, "124") + exporterLine("DEV_FB_USED", "UUID=`GPU-a`", "64") +
                  "DCGM_FI_DEV_GPU_UTIL{gpu=\"0\",UU");
        QCOMPARE(log.devices.size(), 2U);
        QCOMPARE(meanUse(log.devices[0]), 0.7);
        QCOMPARE(peakMebibytes(log.devices[0]), 64.0);
        QCOMPARE(log.devices[1].identity.workload, "");
        QVERIFY(log.devices[1].totalMemory == gibibyte);
        QCOMPARE(log.skippedLines, 1U);
    }

    void readsPrometheusRepliesOneAfterAnother()
    {
        const std::string use = replyOf("{`metric`:{`__name__`:`DCGM_FI_DEV_GPU_UTIL`,`gpu`:`0`},"
                                        "`values`:[[1700000000,`10`],[1700000015.5,`NaN`],[1700000030,`50`]]}");
        const std::string memory =
            replyOf("{`value`:[1700000030,`4096`],`metric`:{`gpu`:`0`,`__name__`:`DCGM_FI_DEV_FB_USED`}}");
        const FleetLog log = logOf(use + "\n" + memory);
        QCOMPARE(log.devices.size(), 1U);
        QCOMPARE(meanUse(log.devices[0]), 0.3);
        QCOMPARE(peakMebibytes(log.devices[0]), 4096.0);
        QCOMPARE(log.blankValues, 1U);

        const FleetLog cut = logOf(use.substr(0, use.find("50\"") + 1));
        QCOMPARE(meanUse(cut.devices[0]), 0.1);
        VERIFY_SAYS(cut.notes.at(0), "cut off");
    }

    void asksForWhatTheFileDoesNotSay()
    {
        const std::string nameless = replyOf("{`metric`:{`gpu`:`0`},`value`:[1700000000,`35`]}");
        VERIFY_SAYS(refusalOfLog(nameless), "--metric");
        QCOMPARE(meanUse(logOf(nameless, {.metric = "DCGM_FI_DEV_GPU_UTIL"}).devices[0]), 0.35);
        VERIFY_SAYS(refusalOfLog(smiRows), "--columns");
        VERIFY_SAYS(refusalOfLog(smiRows, {.columns = "index,utilization.gpu"}), "no row fits the 2 columns");
        const LogOptions named{.columns = "timestamp,index,name,utilization.gpu,utilization.memory,memory.used"};
        QCOMPARE(meanUse(logOf(smiRows, named).devices[0]), 0.6);
    }

    void readsGrafanasColumnsThoughTheyShareAName()
    {
        const FleetLog log = logOf("sep=,\r\n\"Time\",\"GPU 0\",\"GPU 0\"\r\n2025-03-14 09:00:00,74.2 GB,\r\n"
                                   "2025-03-14 09:01:00,70 GB,512 MB");
        QCOMPARE(log.devices.size(), 2U);
        QCOMPARE(peakMebibytes(log.devices[0]), 74200.0);
        QCOMPARE(peakMebibytes(log.devices[1]), 512.0);
    }

    void tellsARatioFromAPercentageByAllItsValues()
    {
        QCOMPARE(useOf(logOf("gpu,gpu_util\n0,1\n0,0.5\n")).mean, 0.75);
        QCOMPARE(useOf(logOf("gpu,gpu_util\n0,0.5\n0,49.5\n")).mean, 0.25);
        QCOMPARE(useOf(logOf("gpu,gpu_util\n0,1\n0,0\n")).mean, 0.005);
    }

    void refusesWhatIsNoLogWithTheFormatsThatAreRead()
    {
        for (const std::string& text :
             {std::string(), std::string("Dear team,\nthe GPU is slow.\n"), smiHeader,
              std::string("gpu,vram_gb,power,usd\nH100,80,700,2.5\n"), std::string("{\"workloads\": []}"),
              std::string("\x89PNG\r\n\x1A\n\0\0\0", 11)}) {
            VERIFY_SAYS(refusalOfLog(text), "gpus.log: ");
            VERIFY_SAYS(refusalOfLog(text), "nvidia-smi dmon, dcgmi dmon");
            QVERIFY(!startsAsFleetLog(text));
        }
        VERIFY_SAYS(refusalOfLog("{\"status\":\"error\",\"error\":\"exceeded maximum resolution\"}"),
                    "maximum resolution");
    }

    void refusesPastItsLimits()
    {
        VERIFY_SAYS(refusalOfLog(std::string(2 * longestLogLine, 'x')), "line 1: is longer");
        VERIFY_SAYS(refusalOfLog("{\"a\":" + std::string(1000, '[')), "nested deeper");
        std::string crowd = "index,utilization.gpu\n";
        for (size_t index = 0; index <= mostLoggedDevices; ++index)
            crowd += std::to_string(index) + ",5\n";
        VERIFY_SAYS(refusalOfLog(crowd), "more than 10,000 devices");
    }

    void reportsProgressAndStopsWhenTold()
    {
        std::string text = smiHeader;
        while (text.size() < 1000000)
            text += smiRows;
        std::vector<Bytes> seen;
        const auto stopHalfway = [&](Bytes read) {
            seen.push_back(read);
            return read < 0.5 * megabyte;
        };
        QVERIFY_THROWS_EXCEPTION(ReadingCancelled, logOf(text, {.progress = stopHalfway}));
        QVERIFY(seen.size() > 2 && std::ranges::is_sorted(seen));
        QVERIFY(seen.back() < 0.8 * megabyte);
    }

    void keepsTheHostsOfSeveralFilesApart()
    {
        const QTemporaryDir folder;
        std::vector<std::string> paths;
        for (const char* name : {"node-10.csv", "node-9.csv"}) {
            QFile file(folder.filePath(name));
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write((smiHeader + smiRows).c_str()) > 0);
            paths.push_back(file.fileName().toStdString());
        }
        const FleetLog log = readFleetLogs(paths);
        QCOMPARE(log.devices.size(), 4U);
        QCOMPARE(log.devices[1].label, "node-9 GPU 1");
    }
};

RIDGEPOINT_TEST(FleetLogTest)
#include "log_test.moc"
