#include "support/checks.h"
#include "support/suite.h"
#include "ui/widgets/table_view.h"
#include "ui/window_fixture.h"

#include <QComboBox>
#include <QSpinBox>
#include <QTabWidget>

#include <algorithm>

using namespace ridgepoint;
using namespace ridgepoint::testing;

class FitPageTest : public QObject {
    Q_OBJECT
private slots:
    void aCellBecomesAScenarioOnYourOwnDevice_data()
    {
        QTest::addColumn<QString>("device");
        QTest::addColumn<int>("memory");
        QTest::addColumn<QString>("owned");
        QTest::newRow("in the catalog") << "rtx-4090" << 24 << "rtx-4090";
        QTest::newRow("a desktop card") << "rtx-4070" << 12 << "rtx-4070";
        QTest::newRow("a Mac with more memory") << "m4-pro" << 48 << "m4-pro-48gb";
    }

    void aCellBecomesAScenarioOnYourOwnDevice()
    {
        QFETCH(QString, device);
        QFETCH(int, memory);
        QFETCH(QString, owned);
        WindowFixture fixture(servingScenario(), shippedCatalog());
        const QWidget& page = *fixture.window.showPage("Fit");
        fixture.settle();
        auto* devices = controlNamed<QComboBox>(page, "Device");
        devices->setCurrentIndex(devices->findData(device));
        controlNamed<QSpinBox>(page, "Memory")->setValue(memory);
        auto* models = controlNamed<TableView>(page, "Models that fit");
        const std::string largest = models->table().rows.front().front().text;
        QVERIFY(models->table().rows.back().front().tone == Tone::Muted);

        emit models->cellActivated(0, 0);
        fixture.settle();
        const Option* requested = fixture.document.results().comparison->requested(0);
        QVERIFY(requested && requested->kind == OptionKind::Owned && requested->devices == 1);
        QCOMPARE(requested->offer->accelerator->id, owned.toStdString());
        QCOMPARE(requested->offer->accelerator->marketedMemory / units::gigabyte, memory);
        QVERIFY(fixture.document.scenario().workloads.front().job.model.name.starts_with(largest));
    }

    void aFineTuningCellBecomesATrainingScenario()
    {
        WindowFixture fixture(servingScenario(), shippedCatalog());
        const QWidget& page = *fixture.window.showPage("Fit");
        page.findChild<QTabWidget*>()->setCurrentIndex(1);
        fixture.settle();
        auto* devices = controlNamed<TableView>(page, "Minimum devices");
        const Table& table = devices->table();
        const auto row = std::ranges::find_if(
            table.rows, [](const auto& cells) { return cells[0].text.starts_with("NVIDIA H100"); });
        const auto column = std::ranges::find(table.columns, "QLoRA", &Column::title);
        emit devices->cellActivated(static_cast<int>(row - table.rows.begin()),
                                    static_cast<int>(column - table.columns.begin()));
        fixture.settle();
        QVERIFY(fixture.document.results().comparison->decision);
        const Job& job = fixture.document.scenario().workloads.front().job;
        QVERIFY(job.kind == Kind::LlmTraining && job.method == Method::Qlora);
    }
};

RIDGEPOINT_TEST(FitPageTest)
#include "fit_page_test.moc"
