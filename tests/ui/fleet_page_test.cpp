#include "store/logs/example.h"
#include "support/checks.h"
#include "support/suite.h"
#include "ui/fleet/fleet_page.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/table_view.h"
#include "ui/window_fixture.h"

#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

FleetPage& fleetPageOf(WindowFixture& fixture)
{
    return *static_cast<FleetPage*>(fixture.window.showPage("Fleet"));
}

void pressFleetButton(const QWidget& page, const QString& text)
{
    for (QPushButton* button : page.findChildren<QPushButton*>()) {
        if (button->text() == text && button->isVisible())
            return QTest::mouseClick(button, Qt::LeftButton);
    }
    QFAIL(qPrintable("no button " + text));
}

std::string fleetLabel(const QWidget& page, const char* name)
{
    return page.findChild<QLabel*>(name)->text().toStdString();
}

} // namespace

class FleetPageTest : public QObject {
    Q_OBJECT

    QString fileWith(const QString& name, const std::string& text) const
    {
        QFile file(m_folder.filePath(name));
        if (file.open(QIODevice::WriteOnly))
            file.write(QByteArray::fromStdString(text));
        return file.fileName();
    }

    QTemporaryDir m_folder;

private slots:
    void initTestCase() { prepareApplication(); }

    void aDroppedTraceFillsInTheServiceAndCanBeUndone()
    {
        WindowFixture fixture;
        const Scenario before = fixture.document.scenario();
        fixture.window.openFile(RIDGEPOINT_SOURCE_DIR "/tests/cases/files/trace.jsonl");
        QTRY_VERIFY_WITH_TIMEOUT(fixture.document.scenario() != before, 60'000);
        VERIFY_SAYS(takeMessage().toStdString(), "4 requests");
        const Workload& service = fixture.document.scenario().workloads.at(0);
        QCOMPARE(service.load.perSecond, 4.0 / 200);
        QCOMPARE(service.load.peakToAverage, 2.5);
        QCOMPARE(service.job.inputTokens, 1250.0);
        QCOMPARE(service.job.cachedInputShare, 0.3);
        fixture.document.undoStack().undo();
        QVERIFY(fixture.document.scenario() == before);
    }

    void aDroppedLogBecomesFindingsAndOneClickAScenario()
    {
        WindowFixture fixture;
        fixture.window.openFile(fileWith("week.csv", exampleFleetLog()));
        FleetPage& page = fleetPageOf(fixture);
        QTRY_VERIFY(page.review());
        VERIFY_SAYS(fleetLabel(page, "fleetHeadline"), "Release 1 GPU");
        VERIFY_SAYS(fleetLabel(page, "fleetEvidence"), "Nothing ran on it");

        QTest::keyClicks(controlNamed<QLineEdit>(page, "Your price per GPU"), "2");
        auto* devices = controlNamed<TableView>(page, "Devices");
        QCOMPARE(devices->table().rows.at(7).back().text, "$1,460");
        controlNamed<QComboBox>(page, "Pricing plan")->setCurrentIndex(static_cast<int>(PricingModel::OneYear));
        VERIFY_SAYS(fleetLabel(page, "fleetHeadline"), "after renewal");

        page.savePdf(m_folder.filePath("review.pdf"));
        QProcess reader;
        reader.start("pdftotext", {m_folder.filePath("review.pdf"), "-"});
        QVERIFY(reader.waitForFinished());
        VERIFY_SAYS(reader.readAll().toStdString(), "$1,460");

        devices->selectTableRow(0);
        VERIFY_SAYS(fleetLabel(page, "fleetEvidence"), "It is in use");
        pressFleetButton(page, "Create a scenario");
        QCOMPARE(fixture.document.scenario().workloads.at(0).holding.accelerator, "h100-sxm");
        QVERIFY(!page.isVisible());
    }

    void aBadFileOrACancelledOneLeavesTheReviewAsItWas()
    {
        WindowFixture fixture;
        FleetPage& page = fleetPageOf(fixture);
        pressFleetButton(page, "Load sample data");
        const FleetReview* before = page.review();
        QVERIFY(before);

        page.open({fileWith("letter.txt", "Dear team")});
        QTRY_VERIFY(!page.isReading());
        VERIFY_SAYS(takeMessage().toStdString(), "dcgmi dmon");
        page.open({fileWith("other.csv", "index,utilization.gpu\n0,5\n")});
        pressFleetButton(page, "Cancel");
        QTest::qWait(50);
        QCOMPARE(page.review(), before);
    }

    void asksForTheColumnsOfALogWithoutAHeader()
    {
        WindowFixture fixture;
        FleetPage& page = fleetPageOf(fixture);
        page.open({fileWith("bare.csv", "0, 40 %\n1, 60 %\n")});
        QTRY_VERIFY(page.findChild<QInputDialog*>());
        page.findChild<QInputDialog*>()->setTextValue("index,utilization.gpu");
        page.findChild<QInputDialog*>()->accept();
        QTRY_VERIFY(page.review());
        QCOMPARE(page.review()->meanUtilization.value_or(0), 0.5);
    }

    void smallServicesGetASharingTabWithAPicture()
    {
        WindowFixture fixture;
        QVERIFY(!fixture.window.compareTabNames().contains("Sharing"));
        const std::string service = "{\"kind\": \"model-inference\", \"model\": \"resnet-50\", \"items_per_s\": 5}";
        fixture.document.reset(scenarioOf("{\"workloads\": [" + service + "," + service + "," + service + "]}"));
        fixture.settle();
        const QWidget* tab = fixture.window.showCompareTab("Sharing");
        QVERIFY(tab);
        QCOMPARE(std::get<BarSpec>(tab->findChild<ChartCard*>()->spec().content).bars.at(0).segments.size(), 3U);
    }
};

RIDGEPOINT_TEST(FleetPageTest)
#include "fleet_page_test.moc"
