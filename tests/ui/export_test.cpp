#include "core/numbers.h"
#include "report/record/record.h"
#include "store/files.h"
#include "support/checks.h"
#include "support/suite.h"
#include "ui/export/export_dialog.h"
#include "ui/export/page_preview.h"
#include "ui/export/record_dialog.h"
#include "ui/export/report_exporter.h"
#include "ui/export/report_settings_form.h"
#include "ui/widgets/table_view.h"
#include "window_fixture.h"

#include <QAction>
#include <QCheckBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

constexpr int exportPatience = 120000;

/// Eight H100 at Nebius for 4,380 hours at $30.80.
Scenario clusterToExport()
{
    return scenarioOf(
        "{\"name\": \"<b>Cluster</b>\", \"date\": \"2026-12-25\", \"finance\": {\"horizon_months\": 12},"
        "\"limits\": {\"providers\": [\"nebius\"], \"plans\": [\"on-demand\"]}, \"workloads\": ["
        "{\"kind\": \"capacity\", \"accelerator\": \"h100-sxm\", \"devices\": 8, \"utilization\": 0.5}]}");
}

void pressInDialog(const QWidget& dialog, const QString& text)
{
    for (QPushButton* button : dialog.findChildren<QPushButton*>())
        if (button->text() == text)
            button->click();
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT
private slots:
    void previewFollowsTheSettings()
    {
        WindowFixture fixture(clusterToExport());
        fixture.command("Export report…")->trigger();
        const auto* dialog = fixture.window.findChild<ExportDialog*>();
        const auto* preview = dynamic_cast<PagePreview*>(controlNamed<QWidget>(*dialog, "Report preview"));
        QTRY_VERIFY_WITH_TIMEOUT(preview->pageCount() > 1, exportPatience);

        QTest::keyClicks(controlNamed<QPlainTextEdit>(*dialog, "Notes"), "=1+1 <b>x</b>");
        QCOMPARE(fixture.document.scenario().report.notes, std::string("=1+1 <b>x</b>"));
        // The appendix is off at first, without the scenario being changed for it.
        auto* appendix = controlNamed<QCheckBox>(*dialog, "Include the appendix");
        QVERIFY(!appendix->isChecked() && fixture.document.scenario().report.sections.empty());
        const int mainPart = preview->pageCount();
        appendix->click();
        QVERIFY(controlNamed<QCheckBox>(*dialog, "Print What was ruled out")->isChecked());
        QTRY_VERIFY_WITH_TIMEOUT(preview->pageCount() > mainPart, exportPatience);
        for (QCheckBox* box : dialog->findChildren<QCheckBox*>()) {
            if (box->isChecked())
                box->click();
        }
        QTRY_COMPARE_WITH_TIMEOUT(preview->pageCount(), 1, exportPatience);
    }

    void savesSlidesAndAPageWithoutTheAppendix()
    {
        const QTemporaryDir folder;
        WindowFixture fixture(clusterToExport());
        auto* exporter = fixture.window.findChild<ReportExporter*>();
        const QSignalSpy saved(exporter, &ReportExporter::saved);
        exporter->save(ReportFile::Slides, folder.filePath("a.pdf"),
                       Variant{"Asked", {{"workloads[0].devices", 16.0}}});
        exporter->save(ReportFile::Html, folder.filePath("a.html"));
        QTRY_COMPARE_WITH_TIMEOUT(saved.count(), 2, exportPatience);
        VERIFY_SAYS(readFile(folder.filePath("a.pdf").toStdString(), units::gigabyte), "/MediaBox [0 0 960");
        const std::string page = readFile(folder.filePath("a.html").toStdString(), units::gigabyte);
        VERIFY_SAYS(page, "Assumptions</h2>");
        QVERIFY(page.find("Appendix") == std::string::npos && !fixture.document.isModified());
    }

    void refusesALogoThatIsNoImage()
    {
        const QTemporaryDir folder;
        writeFileSafely(folder.filePath("logo.png").toStdString(), "no image");
        WindowFixture fixture(clusterToExport());
        ReportSettingsForm form(fixture.document);
        form.setLogo(folder.filePath("logo.png"));
        VERIFY_SAYS(takeMessage().toStdString(), "not a PNG, JPEG or SVG");
        QVERIFY(!fixture.document.isModified());
    }

    void savesInTurnWithoutBlocking()
    {
        const QTemporaryDir folder;
        WindowFixture fixture(clusterToExport());
        auto* exporter = fixture.window.findChild<ReportExporter*>();
        const QSignalSpy saved(exporter, &ReportExporter::saved);
        exporter->save(ReportFile::Pdf, folder.filePath("a.pdf"));
        exporter->save(ReportFile::Pdf, folder.filePath("missing/a.pdf"));
        exporter->save(ReportFile::Workbook, folder.filePath("a.xlsx"));
        QCOMPARE(saved.count(), 0);
        QTRY_COMPARE_WITH_TIMEOUT(saved.count(), 2, exportPatience);
        QVERIFY(readFile(folder.filePath("a.pdf").toStdString(), units::gigabyte).starts_with("%PDF"));
        QVERIFY(readFile(folder.filePath("a.xlsx").toStdString(), units::gigabyte).starts_with("PK"));
        VERIFY_SAYS(takeMessage().toStdString(), "missing/a.pdf: cannot be written");
    }

    void savesNothingWhileTheResultsAreStale()
    {
        const QTemporaryDir folder;
        WindowFixture fixture(clusterToExport());
        fixture.type("devices", "-");
        fixture.window.findChild<ReportExporter*>()->save(ReportFile::Workbook, folder.filePath("a.xlsx"));
        VERIFY_SAYS(takeMessage().toStdString(), "The workbook was not saved");
    }

    void recordOpensAsApprovedAndReprices()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.ridgepoint-record");
        WindowFixture fixture(clusterToExport());
        auto* exporter = fixture.window.findChild<ReportExporter*>();
        QSignalSpy saved(exporter, &ReportExporter::saved);
        exporter->save(ReportFile::Record, path);
        QVERIFY(saved.wait(exportPatience));

        CatalogTables tables = frozenTables();
        const size_t price = tables.at("offers").column("usd_per_hour").value();
        for (TextRow& row : tables.at("offers").rows)
            if (row[0] == "nebius")
                row.set(price, exactNumber(parseNumber(row[price]).value_or(0) * 2));
        WindowFixture later(servingScenario(), std::make_shared<const Catalog>(std::move(tables)));
        later.window.openFile(path);
        const auto* dialog = later.window.findChild<RecordDialog*>();
        QVERIFY(dialog);
        VERIFY_SAYS(labelsOnShow(*dialog), "<b>Cluster</b>");
        VERIFY_SAYS(labelsOnShow(*dialog), "$135K");

        pressInDialog(*dialog, "Reprice");
        QTRY_VERIFY_WITH_TIMEOUT(controlNamed<TableView>(*dialog, "What changed"), exportPatience);
        VERIFY_SAYS(labelsOnShow(*dialog), "comes to $270K, up $135K (100%)");

        pressInDialog(*dialog, "Edit scenario at current prices");
        QCOMPARE(later.document.scenario().name, std::string("<b>Cluster</b>"));
    }

    void damagedRecordGetsAMessage()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.ridgepoint-record");
        writeFileSafely(path.toStdString(), "{\"kind\": \"ridgepoint-decision-record\", ");
        WindowFixture fixture(clusterToExport());
        fixture.window.openFile(path);
        VERIFY_SAYS(takeMessage().toStdString(), "damaged");
        QVERIFY(!fixture.window.findChild<RecordDialog*>());
    }
};

RIDGEPOINT_TEST(ExportTest)
#include "export_test.moc"
