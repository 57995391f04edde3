#include "core/memory_size.h"
#include "core/numbers.h"
#include "models/presets.h"
#include "present/catalog/charts.h"
#include "store/files.h"
#include "store/prices/refresh.h"
#include "support/checks.h"
#include "support/price_server.h"
#include "support/suite.h"
#include "ui/catalog/catalog_page.h"
#include "ui/catalog/import_dialog.h"
#include "ui/catalog/record_editor.h"
#include "ui/catalog/refresh_dialog.h"
#include "ui/widgets/table_view.h"
#include "window_fixture.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTemporaryDir>
#include <QUndoStack>

using namespace ridgepoint;
using namespace ridgepoint::testing;

class CatalogPageTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { prepareApplication(); }
    void searchesSortsAndFilters();
    void editReachesTheRankingAndIsUndone();
    void hostedPriceIsFoundAndEdited();
    void typedAcceleratorIsRankedWithAWideRange();
    void layersWithExpertsFollowInViewUntilTyped();
    void hiddenRecordComesBack();
    void editedModelReachesTheScenarioAndIsUndone();
    void droppedSheetIsPreviewedCorrectedAndUndone();
    void refreshPreviewsAndCancels();
    void chartsFollowTheDataSheet();
};

namespace {

constexpr int patience = 60000;

template <class Widget>
Widget* visibleChild(const QWidget& root)
{
    for (QWidget* widget : root.findChildren<QWidget*>()) {
        if (auto* wanted = dynamic_cast<Widget*>(widget); wanted && wanted->isVisible())
            return wanted;
    }
    return nullptr;
}

template <class Control>
Control& catalogControl(const QWidget& root, const QString& name)
{
    QCoreApplication::processEvents();
    auto* control = controlNamed<Control>(root, name);
    if (!control)
        throw std::runtime_error("nothing on show is named " + name.toStdString());
    return *control;
}

void fillIn(const QWidget& root, const std::map<QString, QString>& values)
{
    for (const auto& [name, value] : values) {
        if (auto* box = qobject_cast<QComboBox*>(&catalogControl<QWidget>(root, name))) {
            QVERIFY2(box->findText(value) >= 0, qPrintable(value));
            box->setCurrentText(value);
        } else {
            catalogControl<QLineEdit>(root, name).selectAll();
            QTest::keyClicks(&catalogControl<QLineEdit>(root, name), value);
        }
    }
}

void pressButton(const QWidget& root, const QString& name)
{
    catalogControl<QAbstractButton>(root, name).click();
}

const Option* rankedOption(const WindowFixture& fixture, const std::string& idPart)
{
    fixture.document.waitUntilCurrent();
    for (const Option& option : fixture.document.results().ranking().options) {
        if (option.offer->id.find(idPart) != std::string::npos)
            return &option;
    }
    return nullptr;
}

CatalogPage& pageShowing(WindowFixture& fixture, const char* table, const char* id, const char* column = "")
{
    emit fixture.document.catalogRecordRequested(table, id, column);
    return *static_cast<CatalogPage*>(fixture.window.showPage("Catalog"));
}

const char* const hourlyH100 = "aws/us-east-1/p5.48xlarge/on-demand";

} // namespace

void CatalogPageTest::searchesSortsAndFilters()
{
    WindowFixture fixture;
    CatalogPage& page = pageShowing(fixture, "offers", hourlyH100);
    VERIFY_SAYS(labelsOnShow(page), "Source: frozen for tests");
    TableView& table = *controlNamed<TableView>(page, "Catalog records");
    fillIn(page, {{"Search the catalog", "amazon H100"}, {"Plan shown", "On demand"}});
    const auto& offers = fixture.document.catalog()->offers();
    const auto wanted = [](const Offer& offer) {
        return offer.provider->id == "aws" && offer.accelerator->id == "h100-sxm" &&
               offer.plan == PricingModel::OnDemand;
    };
    QCOMPARE(table.model()->rowCount(), static_cast<int>(std::ranges::count_if(offers, wanted)));

    fillIn(page, {{"Search the catalog", " "}, {"Plan shown", "Any plan"}});
    constexpr int priceColumn = 6;
    table.sortByColumn(priceColumn, Qt::DescendingOrder);
    table.selectRow(0);
    QVERIFY(offers[table.selectedTableRows().at(0)].price == std::ranges::max(offers, {}, &Offer::price).price);
    fillIn(page, {{"Records shown", "Imported"}});
    QCOMPARE(table.model()->rowCount(), 0);
    pageShowing(fixture, "offers", hourlyH100);
    QCOMPARE(offers[table.selectedTableRows().at(0)].id, hourlyH100);
}

void CatalogPageTest::hostedPriceIsFoundAndEdited()
{
    WindowFixture fixture;
    const char* id = "aws/openai/gpt-oss-120b/standard/any";
    CatalogPage& page = pageShowing(fixture, "api_prices", id, "output_usd_mtok");
    QWidget& editor = *visibleChild<RecordEditor>(fixture.window);
    fillIn(editor, {{"Output, $/M", "0.0000005"}});
    pressButton(editor, "Save");
    VERIFY_SAYS(labelsOnShow(editor), "check its unit");
    fillIn(editor, {{"Output, $/M", "0.5"}});
    pressButton(editor, "Save");
    const std::vector<ApiPrice>& prices = fixture.document.catalog()->apiPrices();
    QVERIFY(std::ranges::find(prices, id, &ApiPrice::id)->outputPerMillion == 0.5 * units::usd);
    fillIn(page, {{"Search the catalog", "gpt-oss"}});
    QCOMPARE(controlNamed<TableView>(page, "Catalog records")->model()->rowCount(), 3);
}

void CatalogPageTest::editReachesTheRankingAndIsUndone()
{
    WindowFixture fixture;
    const MoneyRate listPrice = rankedOption(fixture, hourlyH100)->instancePrice;
    CatalogPage& page = pageShowing(fixture, "offers", hourlyH100, "usd_per_hour");
    auto* dialog = visibleChild<RecordEditor>(fixture.window);
    fillIn(*dialog, {{"USD per hour", "<b>cheap"}});
    pressButton(*dialog, "Save");
    VERIFY_SAYS(labelsOnShow(*dialog), "\"<b>cheap\" is not a number");
    fillIn(*dialog, {{"USD per hour", "31,50"}});
    pressButton(*dialog, "Save");
    VERIFY_WITHIN(rankedOption(fixture, hourlyH100)->instancePrice / units::usdPerHour, 31.5, 1e-9);
    VERIFY_SAYS(labelsOnShow(page), "Edited");

    pressButton(page, "Reset");
    QVERIFY(rankedOption(fixture, hourlyH100)->instancePrice == listPrice);
    fixture.document.undoStack().undo();
    VERIFY_WITHIN(rankedOption(fixture, hourlyH100)->instancePrice / units::usdPerHour, 31.5, 1e-9);
    fixture.document.undoStack().undo();
    QVERIFY(fixture.document.store().edits().empty());
}

void CatalogPageTest::typedAcceleratorIsRankedWithAWideRange()
{
    WindowFixture fixture;
    CatalogPage& page = pageShowing(fixture, "accelerators", "h100-sxm");
    pressButton(page, "Add…");
    auto* dialog = visibleChild<RecordEditor>(fixture.window);
    fillIn(*dialog, {{"Name", "Zeta One"},
                     {"Platform", "NVIDIA"},
                     {"Memory, GB", "288"},
                     {"Bandwidth, GB/s", "13000"},
                     {"BF16 TFLOPS", "4000"},
                     {"USD per hour", "60"}});
    pressButton(*dialog, "Save");
    const Option* typed = rankedOption(fixture, "zeta-one");
    QVERIFY(typed);
    const SpeedRange known = rankedOption(fixture, hourlyH100)->estimate->range;
    QVERIFY(typed->estimate->range.high / typed->estimate->range.low > known.high / known.low);
    VERIFY_SAYS(labelsOnShow(page), "Your own, unverified");

    pressButton(page, "Clone…");
    pressButton(*visibleChild<RecordEditor>(fixture.window), "Save");
    VERIFY_SAYS(fixture.document.catalog()->accelerator("zeta-one-copy")->provenance.source, "based on zeta-one");
}

void CatalogPageTest::editedModelReachesTheScenarioAndIsUndone()
{
    WindowFixture fixture;
    const ModelShape before = fixture.document.scenario().workloads[0].job.model;
    pageShowing(fixture, "language_models", before.id.c_str(), "layers");
    RecordEditor& editor = *visibleChild<RecordEditor>(fixture.window);
    fillIn(editor, {{"KV heads", "999"}});
    pressButton(editor, "Save");
    VERIFY_SAYS(labelsOnShow(editor), "KV heads: cannot be more than heads");
    fillIn(editor, {{"KV heads", QString::number(2 * before.kvHeads)}});
    VERIFY_SAYS(labelsOnShow(editor), formatMemory(2 * kvCacheBytes(before, 1)) + " of KV cache per token");
    pressButton(editor, "Save");
    fixture.document.waitUntilCurrent();
    const ModelShape& compared = fixture.document.results().comparison->scenario.workloads[0].job.model;
    QCOMPARE(compared.fullKvValuesPerToken, 2 * before.fullKvValuesPerToken);
    fixture.document.undoStack().undo();
    QVERIFY(fixture.document.scenario().workloads[0].job.model == before);
    QVERIFY(!fixture.document.isModified());
}

void CatalogPageTest::layersWithExpertsFollowInViewUntilTyped()
{
    WindowFixture fixture;
    pageShowing(fixture, "language_models", "deepseek-ai/DeepSeek-V3", "layers");
    const RecordEditor& editor = *visibleChild<RecordEditor>(fixture.window);
    fillIn(editor, {{"Layers", "122"}});
    QCOMPARE(catalogControl<QLineEdit>(editor, "Layers with experts").text(), "116");
    fillIn(editor, {{"Layers with experts", "58"}});
    fillIn(editor, {{"Layers", "100"}});
    pressButton(editor, "Save");
    QCOMPARE(findPreset("deepseek-ai/DeepSeek-V3", *fixture.document.catalog())->expertLayers, 58);
}

void CatalogPageTest::hiddenRecordComesBack()
{
    WindowFixture fixture;
    CatalogPage& page = pageShowing(fixture, "providers", "aws");
    pressButton(page, "Hide");
    QVERIFY(!rankedOption(fixture, "aws/"));
    fillIn(page, {{"Records shown", "Hidden"}});
    pressButton(page, "Unhide");
    QVERIFY(rankedOption(fixture, "aws/"));
}

void CatalogPageTest::droppedSheetIsPreviewedCorrectedAndUndone()
{
    WindowFixture fixture(servingScenario(), shippedCatalog());
    const QTemporaryDir folder;
    writeFileSafely(folder.filePath("quote.csv").toStdString(), "GPU;GPUs;Price EUR;Net\nH100;8;3,00;2,00\n");
    fixture.window.openFile(folder.filePath("quote.csv"));
    auto* dialog = visibleChild<ImportDialog>(fixture.window);
    QVERIFY(dialog);
    const auto answer = [&](const std::map<QString, QString>& values) {
        QTRY_VERIFY_WITH_TIMEOUT(dialog->preview(), patience);
        QVERIFY(!catalogControl<QPushButton>(*dialog, "Import").isEnabled());
        fillIn(*dialog, values);
    };
    answer({{"USD for 1 EUR", "1,25"},
            {"Price EUR", "Not used"},
            {"Net", "Price"},
            {"Currency, if not stated", "eur"},
            {"Price basis", "Per device"}});
    answer({{"Provider", "Acme"}});
    answer({{"H100", "H100 SXM"}});
    QTRY_VERIFY_WITH_TIMEOUT(dialog->preview(), patience);
    QVERIFY(fixture.document.store().imports().empty());
    pressButton(*dialog, "Import");
    QVERIFY(rankedOption(fixture, "acme/"));
    VERIFY_WITHIN(rankedOption(fixture, "acme/")->instancePrice / units::usdPerHour, 2 * 1.25 * 8, 1e-9);

    pressButton(pageShowing(fixture, "imports", "1"), "Remove this import");
    QVERIFY(!rankedOption(fixture, "acme/"));
    fixture.document.undoStack().undo();
    QVERIFY(rankedOption(fixture, "acme/"));
    fixture.document.undoStack().undo();
    QVERIFY(!rankedOption(fixture, "acme/"));
    fixture.document.undoStack().redo();
    QVERIFY(rankedOption(fixture, "acme/"));
}

void CatalogPageTest::refreshPreviewsAndCancels()
{
    const PriceServer server([](const QString& path) {
        return path.startsWith("/silent") ? QByteArray() : PriceServer::azurePage("uksouth");
    });
    WindowFixture fixture;
    const auto download = [&](const char* path) {
        // Both addresses are the test's own before the dialog can use either.
        saveRefreshAddresses({server.address(path), ""});
        QCOMPARE(savedRefreshAddresses().azureUrl + savedRefreshAddresses().skyPilotUrl, server.address(path));
        fixture.command("Refresh prices…")->trigger();
        pressButton(*visibleChild<RefreshDialog>(fixture.window), "Download");
    };
    download("/silent");
    QTRY_COMPARE_WITH_TIMEOUT(server.requests().size(), 1, patience);
    pressButton(*visibleChild<RefreshDialog>(fixture.window), "Cancel");
    QVERIFY(!visibleChild<ImportDialog>(fixture.window));

    download("/prices");
    QTRY_VERIFY_WITH_TIMEOUT(
        visibleChild<ImportDialog>(fixture.window) && visibleChild<ImportDialog>(fixture.window)->preview(), patience);
    QVERIFY(fixture.document.store().imports().empty());
    pressButton(*visibleChild<ImportDialog>(fixture.window), "Import");
    QVERIFY(rankedOption(fixture, "azure/uksouth/"));
}

void CatalogPageTest::chartsFollowTheDataSheet()
{
    const CatalogPtr catalog = frozenCatalog();
    const Accelerator* chip = catalog->accelerator("h100-sxm");
    const auto plot = std::get<PlotSpec>(rooflineChart(*catalog, {chip}, Precision::Bf16, {{"Decoding", 10}}).content);
    VERIFY_WITHIN(plot.series.at(0).points.at(1).x, 989 / 3.35, 1e-6);
    VERIFY_WITHIN(plot.marks.at(0).y, 10 * 3.35, 1e-9);
    VERIFY_WITHIN(acceleratorsSideBySide(*catalog, {chip}).rows.back().at(1).number.value_or(0), 3350.0 / 700, 1e-9);

    // Each 16-bit weight is read once for two operations on each of 32 requests.
    Job job{.kind = Kind::LlmServing, .model = {.hidden = 4096, .parameters = 8e9, .activeParameters = 8e9}};
    Estimate estimate{.layout = {.batch = 32}};
    estimate.memory[MemoryPart::Weights] = 16 * units::gigabyte;
    VERIFY_WITHIN(phaseIntensities(job, estimate).at(0).flopsPerByte, 32, 1e-9);
}

RIDGEPOINT_TEST(CatalogPageTest)
#include "catalog_page_test.moc"
