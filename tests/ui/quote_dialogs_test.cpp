#include "support/suite.h"

#include "report/record/record.h"
#include "store/files.h"
#include "support/checks.h"
#include "ui/compare/hardware_dialog.h"
#include "ui/export/actuals_dialog.h"
#include "ui/widgets/plain_text.h"
#include "ui/window_fixture.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>
#include <QTemporaryDir>
#include <QTreeWidget>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

Scenario clusterToBeQuoted()
{
    return scenarioOf(R"({"date": "2026-12-25", "finance": {"horizon_months": 24},
        "workloads": [{"kind": "capacity", "accelerator": "h100-sxm", "devices": 64, "utilization": 1}]})");
}

} // namespace

class QuoteDialogsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { prepareApplication(); }

    void aSheetNeedsOneRateAndItsBillIsCheckedAgainstTheRecord()
    {
        WindowFixture fixture(clusterToBeQuoted());
        addQuoteSheet(fixture.document, &fixture.window, RIDGEPOINT_SOURCE_DIR "/tests/store/quotes/four-quotes.csv");
        auto* dialog = fixture.window.findChild<QDialog*>("hardware");
        QTRY_VERIFY(controlNamed<QLineEdit>(*dialog, "Exchange rate"));
        QVERIFY(!controlNamed(*dialog, "Compare them")->isEnabled());
        VERIFY_SAYS(labelsIn(*dialog), "€3,826,368, of which €956,592 is prepaid");
        QTest::keyClicks(controlNamed<QLineEdit>(*dialog, "Exchange rate"), "1.25");
        QTest::mouseClick(controlNamed(*dialog, "Compare them"), Qt::LeftButton);
        QCOMPARE(std::ranges::count(fixture.document.scenario().quotes, 1.25, &Quote::usdPerCurrency), 4);

        fixture.document.edit("Request", [](Scenario& scenario) { scenario.workloads[0].choice = "quote/polarnode"; });
        fixture.settle();
        ActualsDialog actuals(std::make_shared<const DecisionRecord>(readRecord(
                                  recordText(*fixture.document.results().comparison, "%PDF", "PK"), "record")),
                              nullptr);
        actuals.show();
        // 64 × 730 × €1.95 × 75% is approved for January.
        actuals.findChild<QTableWidget*>()->setItem(1, 1, new QTableWidgetItem("90,000"));
        VERIFY_SAYS(labelsIn(actuals), "$90K was billed in 1 month, vs. $85.4K approved");
        actuals.openBill(RIDGEPOINT_SOURCE_DIR "/tests/store/quotes/bill.csv");
        QTRY_COMPARE(actuals.findChild<QTreeWidget*>()->topLevelItemCount(), 1);
        VERIFY_SAYS(labelsIn(actuals), "$364K was billed in 3 months");
    }

    void aCanceledBillLeavesWhatWasShown()
    {
        WindowFixture fixture(clusterToBeQuoted());
        ActualsDialog actuals(std::make_shared<const DecisionRecord>(readRecord(
                                  recordText(*fixture.document.results().comparison, "%PDF", "PK"), "record")),
                              nullptr);
        actuals.show();
        actuals.findChild<QTableWidget*>()->setItem(1, 1, new QTableWidgetItem("90,000"));
        const std::string typed = labelsIn(actuals);
        const QTemporaryDir folder;
        const QString bill = folder.filePath("bill.csv");
        writeFileSafely(bill.toStdString(),
                        "month,amount\n" + QByteArray("2027-01,1\n").repeated(200'000).toStdString());
        actuals.openBill(bill);
        QAbstractButton* stop = controlNamed(actuals, "Stop reading");
        QVERIFY(stop);
        stop->click();
        QTest::qWait(100);
        QVERIFY(!stop->isVisible() && takeMessage().isEmpty());
        QCOMPARE(labelsIn(actuals), typed);

        actuals.openBill(RIDGEPOINT_SOURCE_DIR "/tests/fuzz/seeds/bill/focus.csv");
        QTRY_COMPARE(actuals.findChild<QTreeWidget*>()->topLevelItemCount(), 2);
    }

    void pastedCellsBecomeAQuote()
    {
        WindowFixture fixture(clusterToBeQuoted());
        QGuiApplication::clipboard()->setText(
            "Vendor\tGPU\tQty\tRate\tTerm\tColor\nAcme\tH100 SXM\t64\t$2.10/GPU/hr\t2 years\tblue\n");
        editQuotesAndHardware(fixture.document, &fixture.window);
        auto* dialog = fixture.window.findChild<QDialog*>("hardware");
        QTest::mouseClick(controlNamed(*dialog, "Paste a quote"), Qt::LeftButton);
        VERIFY_SAYS(labelsIn(*dialog), "not used: \"Color\"");
        QTest::mouseClick(controlNamed(*dialog, "Compare them"), Qt::LeftButton);
        QCOMPARE(fixture.document.scenario().quotes.size(), 1U);
        VERIFY_WITHIN(fixture.document.scenario().quotes[0].contractValue(), 64 * 2.1 * 17'520, 0.01);
    }
};

RIDGEPOINT_TEST(QuoteDialogsTest)
#include "quote_dialogs_test.moc"
