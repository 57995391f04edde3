#include "cli/run.h"
#include "core/json.h"
#include "store/files.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QTemporaryDir>
#include <QTest>

#include <sstream>

using namespace ridgepoint;

class ReportCommandTest : public QObject {
    Q_OBJECT

    std::string path(const char* name) const { return m_folder.filePath(name).toStdString(); }
    std::string contents(const char* name) const { return readFile(path(name), units::gigabyte); }

    int command(std::vector<std::string> arguments)
    {
        arguments.insert(arguments.end(), {"--catalog", path("catalog.sqlite")});
        m_out = {};
        m_err = {};
        return run(arguments, m_out, m_err);
    }

    QTemporaryDir m_folder;
    std::ostringstream m_out, m_err;

private slots:
    void initTestCase()
    {
        writeFileSafely(path("plan.json"), "{\"workloads\": [{\"kind\": \"capacity\", \"accelerator\": \"h100-sxm\", "
                                           "\"devices\": 8}], \"report\": {\"sections\": [\"cash\"]}}");
        QCOMPARE(command({"report", path("plan.json"), "-o", path("plan.PDF"), "-o", path("plan.xlsx"), "-o",
                          path("plan.ridgepoint-record")}),
                 0);
    }

    void writesEachKindOfFileByItsEnding()
    {
        QVERIFY(contents("plan.PDF").starts_with("%PDF"));
        QVERIFY(contents("plan.xlsx").starts_with("PK"));
        QCOMPARE(command({"report", path("plan.json"), "-o", path("plan.docx")}), 2);
        VERIFY_SAYS(m_err.str(), "plan.docx: the name must end in .pdf, .xlsx");
        QCOMPARE(command({"report", path("plan.json")}), 2);
        VERIFY_SAYS(m_err.str(), "-o report.pdf");
    }

    void writesSlidesAndAWebPage()
    {
        for (int time = 0; time < 2; ++time)
            QCOMPARE(command({"report", path("plan.json"), "--slides", "-o", path("deck.pdf"), "-o", path("a.html")}),
                     0);
        VERIFY_SAYS(contents("deck.pdf"), "/MediaBox [0 0 960");
        QVERIFY(contents("a.html").starts_with("<!DOCTYPE html>"));
        QCOMPARE(command({"report", path("plan.json"), "--slides", "-o", path("a.html")}), 2);
        VERIFY_SAYS(m_err.str(), "must end in .pdf");
        QCOMPARE(command({"report", path("plan.ridgepoint-record"), "-o", path("a.html")}), 2);
        VERIFY_SAYS(m_err.str(), "contains only the PDF and the workbook");

        const std::string deck = contents("deck.pdf"), page = contents("a.html");
        for (const char* name : {"deck.pdf", "a.html"})
            QCOMPARE(command({"report", path("plan.json"), "--slides", "-o", path(name), "-o", path("b.pdf"), "--set",
                              "report.logo=" + path("plan.json")}),
                     2);
        QVERIFY(contents("deck.pdf") == deck && contents("a.html") == page);
    }

    void noCommandWritesOverAnInputOrAnotherKindOfFile()
    {
        const std::string log = "timestamp, name, utilization.gpu [%]\n2026/01/01 00:00:00, NVIDIA L4, 5 %\n";
        for (const char* name : {"a.csv", "b.csv", "log.pdf", "log.xlsx", "log.html", "log.ridgepoint-record"})
            writeFileSafely(path(name), log);
        const std::vector<std::vector<std::string>> calls = {
            {"fleet", "--scenario", path("a.csv"), path("b.csv")},
            {"fleet", "--scenario", path("catalog.sqlite"), path("b.csv")},
            {"fleet", "--scenario", path("plan.ridgepoint-record"), path("b.csv")},
            {"fleet", "-o", path("log.pdf"), path("b.csv")},
            {"report", "-o", path("log.html"), path("plan.json")},
            {"report", "-o", path("log.xlsx"), path("plan.json")},
            {"report", "-o", path("log.ridgepoint-record"), path("plan.json")},
            {"report", "-o", path("plan.ridgepoint-record"), path("plan.ridgepoint-record")},
            {"catalog", "export", path("a.csv")},
            {"catalog", "export", path("plan.json")}};
        writeFileSafely(path("quotes.csv"), "Provider,GPU,Devices,Price,Plan\nAcme,H100-SXM,8,20,on-demand\n");
        QCOMPARE(command({"catalog", "import", path("quotes.csv")}), 0);
        for (const std::vector<std::string>& call : calls) {
            const std::string before = fileDigest(call[2]);
            QCOMPARE(command(call), 2);
            VERIFY_SAYS(m_err.str(), "so it was not overwritten");
            QCOMPARE(fileDigest(call[2]), before);
        }
        QVERIFY(QFile::remove(m_folder.filePath("catalog.sqlite")));
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(command({"catalog", "export", path("offers.csv")}), 0);
            QCOMPARE(command({"catalog", "export", path("shared.json")}), 0);
            QCOMPARE(command({"fleet", "--scenario", path("fleet.json"), path("b.csv")}), 0);
        }
    }

    void recordAgreesWithCompare()
    {
        QCOMPARE(command({"compare", path("plan.json"), "--format", "json"}), 0);
        const Json option = Json::parse(m_out.str())["decision"];
        QCOMPARE(command({"record", "show", path("plan.ridgepoint-record"), "--format", "json"}), 0);
        const Json shown = Json::parse(m_out.str());
        for (const char* figure : {"total_usd", "low_usd", "high_usd", "present_value_usd"})
            VERIFY_WITHIN(shown["cost"][figure].get<double>(), option["cost"][figure].get<double>(), 0.01);

        QCOMPARE(command({"record", "show", path("plan.ridgepoint-record")}), 0);
        VERIFY_SAYS(m_out.str(), shown["fingerprint"].get<std::string>());
        QCOMPARE(command({"record", "reprice", path("plan.ridgepoint-record")}), 0);
        VERIFY_SAYS(m_out.str(), "The decision still holds");
    }

    void recordGivesBackTheApprovedDocuments()
    {
        const std::string record = path("plan.ridgepoint-record");
        QCOMPARE(command({"report", record, "-o", path("again.pdf"), "-o", path("again.xlsx")}), 0);
        QVERIFY(contents("again.pdf") == contents("plan.PDF"));
        QVERIFY(contents("again.xlsx") == contents("plan.xlsx"));
        QCOMPARE(command({"report", record, "-o", path("again.pdf"), "--set", "devices=16"}), 2);
    }

    void failureLeavesTheEarlierFileWhole()
    {
        writeFileSafely(path("earlier.pdf"), "%PDF earlier");
        writeFileSafely(path("logo.png"), "no image");
        writeFileSafely(path("cut.ridgepoint-record"), contents("plan.ridgepoint-record").substr(0, 5000));

        QCOMPARE(command({"report", path("plan.json"), "-o", path("earlier.pdf"), "--set",
                          "report.logo=" + path("logo.png")}),
                 2);
        VERIFY_SAYS(m_err.str(), "logo.png: logo: this is not a PNG, JPEG or SVG image");
        QCOMPARE(command({"report", path("plan.json"), "-o", path("earlier.pdf"), "--set", "report.sections=rankings"}),
                 2);
        VERIFY_SAYS(m_err.str(), "report.sections");
        QCOMPARE(command({"report", path("cut.ridgepoint-record"), "-o", path("earlier.pdf")}), 2);
        VERIFY_SAYS(m_err.str(), "damaged");
        QCOMPARE(contents("earlier.pdf"), std::string("%PDF earlier"));

        QCOMPARE(command({"report", path("plan.json"), "-o", path("missing/plan.xlsx")}), 2);
        VERIFY_SAYS(m_err.str(), "missing/plan.xlsx: cannot be written");
    }
};

RIDGEPOINT_TEST(ReportCommandTest)
#include "report_test.moc"
