#include "cli/run.h"
#include "core/json.h"
#include "report/logo.h"
#include "store/files.h"
#include "support/checks.h"
#include "support/suite.h"

#include <sstream>

#include <sys/stat.h>

using namespace ridgepoint;

namespace {

std::string filesCase(const std::string& name)
{
    return RIDGEPOINT_SOURCE_DIR "/tests/cases/files/" + name;
}

std::string textOfCase(const std::string& name)
{
    return readFile(filesCase(name), units::megabyte);
}

/// Results, then messages.
std::string printedBy(const std::vector<std::string>& words)
{
    std::ostringstream out, err;
    run(words, out, err);
    return out.str() + err.str();
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

    std::string saved(const char* name, const std::string& text) const
    {
        const std::string path = m_folder.filePath(name).toStdString();
        writeFileSafely(path, text);
        return path;
    }
    Json answerOf(const char* command, const std::string& text, std::vector<std::string> options = {}) const
    {
        options.insert(options.begin(), {command, saved("log", text), "--format", "json"});
        const std::string printed = printedBy(options);
        return printed.starts_with('{') ? Json::parse(printed) : Json{{"refusal", printed}};
    }
    std::string refusalOfWorkload(const std::string& keys) const
    {
        return printedBy({"compare", "--no-analysis",
                          saved("plan.json", R"({"workloads": [{"kind": "llm-serving", )" + keys + "}]}")});
    }

    QTemporaryDir m_folder;

private slots:
    void readsEveryVendorsTool_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("format");
        QTest::addColumn<QList<double>>("means");
        QTest::addColumn<double>("peakBytes");
        QTest::addColumn<double>("seconds");
        constexpr double mib = 1 << 20;
        QTest::newRow("NVIDIA") << "smi-table.txt"
                                << "nvidia-smi-table" << QList{0.5} << 20000 * mib << 10.0;
        QTest::newRow("TPU") << "tpu-table.txt"
                             << "tpu-info" << QList{0.0, 0.0, 0.0, 0.8} << 20480 * mib << 0.0;
        QTest::newRow("amd-smi") << "amd-smi.csv"
                                 << "amd-smi" << QList{0.8, 0.0} << 0.0 << 10.0;
        QTest::newRow("amd-smi table") << "amd-smi-table.txt"
                                       << "amd-smi" << QList{0.7} << 100000 * mib << 0.0;
        QTest::newRow("rocm-smi") << "rocm-smi.csv"
                                  << "rocm-smi" << QList{0.8, 0.0} << 5e10 << 0.0;
        QTest::newRow("rocm-smi table") << "rocm-smi-table.txt"
                                        << "rocm-smi" << QList{0.75, 0.0} << 0.0 << 10.0;
        // Two of the first chip's four cores average 80% and 20%.
        QTest::newRow("Neuron") << "neuron-monitor.json"
                                << "neuron-monitor" << QList{0.25, 0.0} << 7e9 << 5.0;
    }

    void readsEveryVendorsTool()
    {
        QFETCH(QString, file);
        QFETCH(QString, format);
        QFETCH(QList<double>, means);
        QFETCH(double, peakBytes);
        QFETCH(double, seconds);
        const QString text = QString::fromStdString(textOfCase(file.toStdString()));
        const QByteArray windows = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)
                                       .encode(QString(text).replace("\n", "\r\n"));
        for (const std::string& bytes : {text.toStdString(), windows.toStdString()}) {
            Json review = answerOf("fleet", bytes);
            QVERIFY2(review["format"] == format.toStdString() && review["skipped_lines"] == 0, review.dump().c_str());
            QCOMPARE(std::ssize(review["devices"]), means.size());
            double peak = 0;
            for (qsizetype i = 0; i < means.size(); ++i) {
                QCOMPARE(review["devices"][i]["mean_utilization"].get<double>(), means[i]);
                peak = std::max(peak, numberInJson(review["devices"][i]["peak_memory_bytes"]).value_or(0));
            }
            QCOMPARE(peak, peakBytes);
            QCOMPARE(numberInJson(review["observed_hours"]).value_or(0) * 3600, seconds);
        }
    }

    void namesTheDevicesAndAdvisesInTheirTerms()
    {
        QVERIFY(answerOf("fleet", textOfCase("smi-table.txt"))["devices"][0]["accelerator"] == "l40s");
        QVERIFY(answerOf("fleet", textOfCase("amd-smi-table.txt"))["devices"][0]["accelerator"] == "mi300x");
        Json neuron = answerOf("fleet", textOfCase("neuron-monitor.json"));
        QVERIFY(neuron["devices"][0]["accelerator"] == "trainium2");
        VERIFY_SAYS(neuron["headline"].get<std::string>(), "release 1 chip");
        // The second card does nothing, but its memory is 90% full.
        QVERIFY(answerOf("fleet", textOfCase("rocm-smi-table.txt"))["devices"][1]["recommendation"] != "release");

        std::string light;
        for (const char* time : {"Tue Dec  1 09:00:00 UTC 2026", "Tue Dec  1 11:00:00 UTC 2026"})
            light += time +
                     std::string(
                         "\n│ /dev/vfio/1 │ TPU7x chip │ 2 │ 5 │\n┃ Chip ┃ HBM Usage (GiB) ┃ Duty cycle ┃\n┡━━━╇━━━┩\n"
                         "│ 0 │ 1.00 GiB / 94.74 GiB │ 4.00% │\n│ 0 │ 2.00 GiB / 94.74 GiB │ 6.00% │\n"
                         "│ 1 │ 1.00 GiB / 94.74 GiB │ 4.00% │\n│ 1 │ 1.00 GiB / 94.74 GiB │ 4.00% │\n└───┴───┘\n"
                         "┃ Core ID ┃ TensorCore Utilization ┃\n│ 0 │ 1% │\n│ 1 │ 3% │\n│ 2 │ 1% │\n│ 3 │ 1% │\n");
        Json tpu = answerOf("fleet", light);
        QCOMPARE(tpu["devices"].size(), 2U);
        Json& chip = tpu["devices"][0];
        QVERIFY(chip["accelerator"] == "tpu-7x" && chip["observed_hours"] == 2 &&
                chip["peak_memory_bytes"] == 3LL << 30);
        QCOMPARE(chip["mean_utilization"].get<double>(), 0.05);
        QCOMPARE(chip["mean_tensor_activity"].get<double>(), 0.02);
        QVERIFY(tpu["sharing"].empty());
    }

    void readsAmdsColumnsWithTheirUnitsAndALoopsTimes()
    {
        const std::string header = "GPU  POWER  GPU_TEMP  GFX_UTIL  MEM_UTIL  VRAM_USED  VRAM_TOTAL\n";
        Json review =
            answerOf("fleet", "1790000000\n" + header + "  0  171 W  32 °C  10 %  99 %  1024 MB  196300 MB\n" +
                                  "1790003600\n" + header + "  0  171 W  32 °C  30 %  99 %  283 MB  196300 MB\n");
        QVERIFY2(review["observed_hours"] == 1 && review["devices"][0]["peak_memory_bytes"] == 1 << 30,
                 review.dump().c_str());
        QCOMPARE(review["mean_utilization"].get<double>(), 0.2);
    }

    void aToolIsKnownAfterASpreadsheetHasSavedItsTable()
    {
        Json chips =
            answerOf("fleet", "Chip,HBM Usage (GiB),Duty cycle\n0,0 GiB / 32 GiB,0%\n1,9 GiB / 32 GiB,８０%\n");
        QVERIFY2(chips["format"] == "tpu-info" && chips["devices"].size() == 2, chips.dump().c_str());
        QVERIFY(answerOf("fleet", "GPU USE (%),DEVICE\n80,card0\n0,card1\n")["format"] == "rocm-smi");
    }

    void fullWidthLettersChangeNoPrediction()
    {
        const std::string runs = readFile(RIDGEPOINT_SOURCE_DIR "/tests/fuzz/seeds/runs/rl.csv", units::megabyte);
        const std::string wide = QString::fromStdString(runs).replace("megatron", "ｍｅｇａｔｒｏｎ").toStdString();
        QVERIFY(wide != runs);
        const std::string plain = printedBy({"predict", saved("runs.csv", runs)});
        QCOMPARE(printedBy({"predict", saved("runs.csv", wide)}), plain);
    }

    void aFileOfCountlessEntriesIsRefusedBeforeItFillsTheMemory()
    {
        const auto repeated = [](const char* entry, int times) {
            return QByteArray(entry).repeated(times).toStdString();
        };
        const std::string values = saved("values.json", "{\"a\": [" + repeated("0,", maxJsonValues) + "0]}");
        for (const char* command : {"benchmark", "model"})
            VERIFY_SAYS(printedBy({command, values}), "4 million");
        VERIFY_SAYS(printedBy({"benchmark", saved("runs.jsonl", repeated("{}\n", 1001))}), "1,000 runs");
        std::string models = R"({"m": {"litellm_provider": "a"})";
        for (int model = 0; model < 50'000; ++model)
            models += ", \"" + std::to_string(model) + "\": {}";
        VERIFY_SAYS(printedBy({"catalog", "import", saved("prices.json", models + "}"), "--dry-run"}), "50,000 models");
    }

    void aTableOfAnotherToolIsRefused()
    {
        const std::string table =
            "| AIP Name | Memory-Usage | AIP-Util |\n|   |   |   |\n| 0 HL-225 | 768MiB / 98304MiB | 0% |\n";
        VERIFY_SAYS(answerOf("fleet", table).value("refusal", ""), "Supported formats");
    }

    void joinedLogsAreNotTakenForOneHost()
    {
        const std::string a = textOfCase("node-a.csv"), b = textOfCase("node-b.csv");
        Json joined = answerOf("fleet", a + b);
        QCOMPARE(joined["devices"].size(), 2U);
        QVERIFY(joined["devices"][0]["mean_utilization"] == 0.95 && joined["devices"][1]["mean_utilization"] == 0);
        VERIFY_SAYS(answerOf("fleet", a + b.substr(b.find('\n') + 1))["caveats"].dump(), "Timestamps repeat");

        const std::string nextDay = QByteArray::fromStdString(b).replace("12/01", "12/02").toStdString();
        for (const std::string& days : {a + nextDay, nextDay + a})
            QCOMPARE(answerOf("fleet", days)["devices"].size(), 1U);
        QVERIFY(answerOf("fleet", a + nextDay)["caveats"].dump().find("repeat") == std::string::npos);
    }

    void aCardIsKnownByWhatItsNameMeans()
    {
        Json devices = answerOf("fleet", "index,name,utilization.gpu,memory.used\n0,NVIDIA GH200 480GB,10,3000\n"
                                         "1,NVIDIA A10-4Q,10,3000\n2,NVIDIA A10-24Q,10,3000\n"
                                         "3,NVIDIA GH200 144G HBM3e,10,3000\n")["devices"];
        QVERIFY(devices[0]["accelerator"] == "gh200" && devices[3]["accelerator"] != "gh200");
        QVERIFY(devices[1]["vgpu"] == true && devices[1]["spend_usd_per_month"].is_null());
        QVERIFY(devices[2]["vgpu"] == false && devices[2]["accelerator"] == "a10");
    }

    void controlsReachNeitherTerminalNorCsv()
    {
        for (const char* format : {"table", "csv", "json"}) {
            const std::string printed =
                printedBy({"compare", filesCase("odd-names.json"), "--no-analysis", "--top", "1", "--format", format});
            VERIFY_SAYS(printed, "RED");
            for (const char* control : {"\x1B", "\a", "\xC2\x9B", "\xE2\x80\xAE"})
                QVERIFY2(printed.find(control) == std::string::npos, format);
            if (printed.starts_with('{'))
                VERIFY_SAYS(Json::parse(printed).dump(), "\xC2\x9B"
                                                         "31m");
        }
        VERIFY_SAYS(printedBy({"compare", "\x1B[2J.json"}), "\\u001b[2J.json");
    }

    void anInputHasTheSameNamesOnTheCommandLine()
    {
        const auto compared = [](const char* setting) {
            return printedBy(
                {"compare", filesCase("items-per-s.json"), "--no-analysis", "--format", "csv", "--set", setting});
        };
        QCOMPARE(compared("items_per_s=20000"), compared("requests_per_s=20000"));
        QVERIFY(compared("workloads[0].items_per_s=20000") != compared("items_per_s=100"));
    }

    void typedTextIsTakenAsMeantOrAskedAbout()
    {
        const std::string model = R"("model": "llama-3.1-8b", )";
        VERIFY_SAYS(refusalOfWorkload(model + R"("input_tokens": "1.500")"), "may mean 1.5 or 1500");
        QVERIFY(!refusalOfWorkload(model + R"("requests_per_s": "0.500", "peak_to_average": "1.250")")
                     .starts_with("ridgepoint:"));
        const auto named = [&](int length) {
            return refusalOfWorkload(model + "\"name\": \"" + QString(length, QChar(0x4E2D)).toStdString() + "\"");
        };
        QVERIFY(!named(7000).starts_with("ridgepoint:"));
        VERIFY_SAYS(named(20001), "20,000 characters");
    }

    void aLogoBringsInNoOtherFile()
    {
        QImage red(4, 4, QImage::Format_RGB32);
        red.fill(Qt::red);
        const std::string png = m_folder.filePath("secret.png").toStdString();
        QVERIFY(red.save(QString::fromStdString(png)));
        const auto drawingOf = [](const std::string& address) {
            return "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='4' "
                   "height='4'>"
                   "<rect width='4' height='4' fill='blue'/><image width='4' height='4' xlink:href='" +
                   address + "'/></svg>";
        };
        const auto embedded = [](const std::string& bytes) {
            return "data:image/png;base64," + QByteArray::fromStdString(bytes).toBase64().toStdString();
        };
        const auto colorWith = [&](const std::string& address) {
            return loadLogo(saved("logo.svg", drawingOf(address))).pixelColor(99, 99);
        };
        QCOMPARE(colorWith(png), QColor(Qt::blue));
        QCOMPARE(colorWith(embedded(drawingOf(png))), QColor(Qt::blue));
        QCOMPARE(colorWith(embedded(readFile(png, units::megabyte))), QColor(Qt::red));
    }

    void aNamedPipeIsRefusedAsLogoOrModel()
    {
        const std::string pipe = m_folder.filePath("pipe.json").toStdString();
        QCOMPARE(mkfifo(pipe.c_str(), 0600), 0);
        VERIFY_SAYS(testing::refusalOf([&] { loadLogo(pipe); }), "a pipe");
        VERIFY_SAYS(refusalOfWorkload(R"("model": "pipe.json")"), "a pipe");
        VERIFY_SAYS(printedBy({"model", pipe}), "a pipe");
    }

    void aFailedWriteNamesItsCause()
    {
        const std::string log = filesCase("node-a.csv");
        const QString catalog = m_folder.filePath("catalog.db");
        printedBy({"fleet", log, "--catalog", catalog.toStdString()});
        QProcess limited;
        limited.start("sh", {"-c", "ulimit -f 2; exec \"$@\"", "sh", RIDGEPOINT_PROGRAM, "fleet",
                             QString::fromStdString(log), "--catalog", catalog, "-o", m_folder.filePath("review.pdf")});
        QVERIFY(limited.waitForFinished(300000));
        VERIFY_SAYS(limited.readAllStandardError().toStdString(), "the file was not changed: File too large");
    }

    void aTraceGivesLoadLengthsAndCache()
    {
        Json trace = answerOf("trace", textOfCase("trace.jsonl"));
        QVERIFY2(trace["requests"] == 4 && trace["max_context_tokens"] == 3500, trace.dump().c_str());
        QCOMPARE(trace["requests_per_s"].get<double>(), 4.0 / 200);
        QCOMPARE(trace["peak_to_average"].get<double>(), 3.0 / 60 / (4.0 / 200));
        QVERIFY(trace["input_tokens"] == 1250 && trace["output_tokens"] == 520 && trace["daily_profile"].is_null());
        QCOMPARE(trace["cached_input_share"].get<double>(), 3.0 / 10);
    }

    void aTraceIsReadHoweverItWasSaved()
    {
        for (
            const char* text :
            {"TIMESTAMP,ContextTokens,GeneratedTokens\n2023-11-16 18:17:03.5,1000,10\n2023-11-16 18:17:13.5,3000,30",
             "Requests\r\n\r\nDate;Time;Prompt tokens;Completion "
             "tokens\r\n16.11.2023;23:59:55;1.000;10\r\n17.11.2023;00:00:05;3.000;30\r\n",
             "prompt,time_ms,input_tokens,output_tokens\n\"a, \"\"b\"\",\nc\",10500,3000,30\nd,500,1000,10\n",
             "Timestamp\tRequest tokens\tResponse tokens\n5\t1000\t10\n15\t3000\t30\n",
             R"({"created": 1700000000, "usage": {"prompt_tokens": 1000, "completion_tokens": 10}})"
             "\n"
             R"({"created": 1700000010, "usage": {"input_tokens": 500, "cache_read_input_tokens": 2500, "output_tokens": 30}})"}) {
            Json trace = answerOf("trace", text);
            QVERIFY2(trace["duration_s"] == 10 && trace["input_tokens"] == 2000 && trace["output_tokens"] == 20 &&
                         trace["skipped_lines"] == 0,
                     trace.dump().c_str());
        }
        const std::string plain = "time,input_tokens,output_tokens\n0,1,1\n5000,1,1\n";
        VERIFY_SAYS(answerOf("trace", plain)["caveats"].dump(), "read as seconds");
        QVERIFY(answerOf("trace", plain, {"--time-unit", "ms"})["duration_s"] == 5);
    }

    void aTraceOfDaysGivesTheDailyProfile()
    {
        // A day and a half at a request a minute, and three in each minute of the sixth hour, which it holds twice.
        std::string text = "time_s,input_tokens,output_tokens\n";
        for (int minute = 0; minute <= 36 * 60; ++minute) {
            for (int i = 0; i < (minute / 60 % 24 == 5 ? 3 : 1); ++i)
                text += std::to_string(minute * 60) + ",100,10\n";
        }
        Json profile = answerOf("trace", text)["daily_profile"];
        QCOMPARE(profile.size(), 24U);
        QCOMPARE(profile[5].get<double>() / profile[20].get<double>(), 3.0);
        QCOMPARE(profile[6].get<double>(), profile[20].get<double>());
    }

    void whatIsNoTraceIsRefusedWithTheFormsThatAreRead()
    {
        for (const std::string& text : {std::string(), textOfCase("node-a.csv"), textOfCase("odd-names.json")})
            VERIFY_SAYS(answerOf("trace", text).value("refusal", ""), "Azure's TIMESTAMP");
        const std::string header = "time,input_tokens,output_tokens\n";
        VERIFY_SAYS(answerOf("trace", header + "5,1,1\n5,1,1\n").value("refusal", ""), "no rate");
        VERIFY_SAYS(answerOf("trace", header + "1700000000,1,1\n17000,1,1\n").value("refusal", ""), "line 3");
    }
};

RIDGEPOINT_TEST(FilesTest)
#include "files_test.moc"
