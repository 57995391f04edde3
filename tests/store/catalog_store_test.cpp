#include "price_fixtures.h"
#include "support/suite.h"

#include "core/json.h"
#include "core/text.h"
#include "store/catalog/edits.h"
#include "store/catalog/export.h"
#include "store/catalog/schema.h"
#include "store/files.h"
#include "store/prices/list_facts.h"
#include "store/scenario/file.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"

#include <QProcess>
#include <QTemporaryDir>

#include <set>

using namespace ridgepoint;
using namespace ridgepoint::testing;

class CatalogStoreTest : public QObject {
    Q_OBJECT
private slots:
    void init();
    void newestWinsThenQuoteThenEdit();
    void importRepeatsAsNothingAndCanBeRemoved();
    void editsAreCheckedAndUndone();
    void newerShippedCatalogKeepsEditsAndHistory();
    void colleagueImportsWithoutLoss();
    void exportedOffersStayTextAndReadBack();
    void everyFormatStillOpens();
    void firstVersionMigratesWhole();
    void migrationBacksUpAndIsAllOrNothing();
    void damagedOrNewerFileIsLeftUntouched();
    void killedImportLosesNothing();
    void fullDiskLosesNothing();
    void twoProgramsShareOneCatalog();
    void twoWindowsKeepEachOthersEdits();
    void commandsReportAsScriptsExpect();
    void shippedCatalogHasNoUnitSlips();
    void shippedCatalogHasNoDanglingIds();

private:
    std::string pathOf(const char* name) const { return m_folder->filePath(name).toStdString(); }
    QStringList importing(const char* name, int offers) const;

    std::unique_ptr<QTemporaryDir> m_folder;
    std::string m_path;
};

namespace {

const std::string p5Id = "aws/us-east-1/p5.48xlarge/on-demand";

std::string p5List(const std::string& price)
{
    return "InstanceType,AcceleratorName,AcceleratorCount,Price,SpotPrice,Region\np5.48xlarge,H100,8," + price +
           ",,us-east-1\n";
}

const RecordFields newChip{{"id", "zeta"},
                           {"name", "=Zeta"},
                           {"platform", "nvidia"},
                           {"memory_gb", "300"},
                           {"memory_bandwidth_gbs", "9,000"},
                           {"tflops_bf16", "3000"}};

void fillWithEveryLayer(CatalogStore& store)
{
    importText(store, p5List("50"), {.date = parseDate("2026-11-01")});
    importText(store, "Provider,GPU,Price,Note,Date\n=Acme,L4,0.5,=1+1,2026-12-01\n");
    store.apply({addRecord(store, "accelerators", newChip),
                 changeRecord(store, {"providers", "aws"}, {{"egress_usd_gb", "0.05"}})});
    store.apply(hideRecords(store, {{"accelerators", "mi300x"}}));
}

void runScript(const std::string& path, const std::string& statements)
{
    Database database(path);
    for (const std::string& statement : split(statements, '\n'))
        database.run(statement.c_str());
}

void verifyEveryLayer(CatalogStore& store)
{
    QCOMPARE(priceIn(store, p5Id), 50.0);
    QCOMPARE(priceIn(store, "acme/any/1x l4/on-demand"), 0.5);
    const CatalogPtr catalog = store.catalog();
    QVERIFY(catalog->accelerator("zeta") && !catalog->accelerator("mi300x"));
    QVERIFY(catalog->accelerator("zeta")->memoryBandwidth == 9000 * units::gigabytePerSecond);
    QVERIFY(catalog->provider("aws")->egressPerGigabyte == 0.05 * units::usd);
}

std::string bytesOf(const std::string& path)
{
    return readFile(path, units::gigabyte);
}

int exitStatusOf(QProcess& process)
{
    return process.waitForFinished(300000) && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
}

} // namespace

void CatalogStoreTest::init()
{
    m_folder = std::make_unique<QTemporaryDir>();
    m_path = pathOf("catalog.sqlite");
}

QStringList CatalogStoreTest::importing(const char* name, int offers) const
{
    std::string text = "Provider,GPU,Region,Price\n";
    for (int i = 0; i < offers; ++i)
        text += std::string(name) + ",L4,site " + std::to_string(i) + ",0.5\n";
    writeFileSafely(pathOf(name), text);
    return {"catalog", "import", QString::fromStdString(pathOf(name)), "--catalog", QString::fromStdString(m_path)};
}

void CatalogStoreTest::newestWinsThenQuoteThenEdit()
{
    CatalogStore store(m_path, frozenCatalog());
    const double shipped = priceIn(store, p5Id);
    const ImportOptions longAgo{.date = parseDate("2024-01-01")};
    QCOMPARE(previewOf(p5List("98"), longAgo).count(PriceOutcome::Superseded), 1U);
    importText(store, p5List("98"), longAgo);
    QCOMPARE(priceIn(store, p5Id), shipped);
    importText(store, p5List("50"), {.date = parseDate("2026-11-01")});
    QCOMPARE(priceIn(store, p5Id), 50.0);
    importText(store, "Provider,Region,Instance,Price,Date\nAWS,us-east-1,p5.48xlarge,33,2026-10-01\n");
    importText(store, p5List("48"), {.date = parseDate("2026-12-01")});
    QCOMPARE(priceIn(store, p5Id), 33.0);
    std::vector<long> history;
    for (const DatedPrice& price : store.priceHistory(*store.catalog(), p5Id))
        history.push_back(std::lround(price.price / units::usdPerHour));
    QCOMPARE(history, (std::vector<long>{98, std::lround(shipped), 33, 50, 48}));

    store.apply({changeRecord(store, {"offers", p5Id}, {{"usd_per_hour", "30"}})});
    QCOMPARE(priceIn(store, p5Id), 30.0);
    store.apply({resetRecord({"offers", p5Id})});
    QCOMPARE(priceIn(store, p5Id), 33.0);
}

void CatalogStoreTest::importRepeatsAsNothingAndCanBeRemoved()
{
    CatalogStore store(m_path, frozenCatalog());
    const std::string quotes = "Provider,GPU,Price\nAcme,L4,0.5\nAcme,H100 SXM,2\n";
    const int id = importText(store, quotes).value_or(0);
    const std::string after = bytesOf(m_path);
    QVERIFY(!importText(store, "GPU;Price;Provider\r\nH100 SXM;2,00;Acme\r\nL4;0,50;Acme\r\n"));
    QCOMPARE(bytesOf(m_path), after);

    importText(store, "Provider,GPU,Price\nAcme,H200 SXM,3\n");
    const RemovedImport removed = store.removeImport(id);
    QCOMPARE(priceIn(store, "acme/any/1x l4/on-demand"), 0.0);
    QCOMPARE(priceIn(store, "acme/any/1x h200-sxm/on-demand"), 3.0);
    store.restoreImport(removed);
    QCOMPARE(store.imports().at(0).id, id);
    QCOMPARE(priceIn(store, "acme/any/1x l4/on-demand"), 0.5);
    VERIFY_SAYS(failureOf([&] { store.removeImport(99); }), "no import 99");
}

void CatalogStoreTest::editsAreCheckedAndUndone()
{
    CatalogStore store(m_path, frozenCatalog());
    const auto change = [&](const RecordFields& fields) {
        return store.apply({changeRecord(store, {"accelerators", "l4"}, fields)});
    };
    VERIFY_SAYS(failureOf([&] { change({{"memory_gb", "lots"}}); }), "not a number");
    VERIFY_SAYS(failureOf([&] { change({{"memory_gb", "0"}}); }), "above 0");
    VERIFY_SAYS(failureOf([&] { change({{"platform", "abacus"}}); }), "not in the catalog");
    QVERIFY(store.edits().empty());
    const CatalogChange undo = change({{"tdp_w", "80"}});
    VERIFY_SAYS(store.catalog()->accelerator("l4")->provenance.source, "Custom value for tdp_w");
    store.apply(undo);
    QCOMPARE(store.catalog(), store.shipped());
}

void CatalogStoreTest::newerShippedCatalogKeepsEditsAndHistory()
{
    CatalogStore old(m_path, frozenCatalog());
    old.apply({changeRecord(old, {"offers", p5Id}, {{"usd_per_hour", "30"}}),
               changeRecord(old, {"accelerators", "l4"}, {{"tdp_w", "80"}})});
    CatalogTables tables = frozenTables();
    TextTable& offers = tables.at("offers");
    for (auto& cells : offers.rows) {
        cells.set(offers.column("usd_per_hour").value_or(0), "7");
        cells.set(offers.column("price_date").value_or(0), "2099-01-01");
    }
    for (auto& entry : tables)
        std::erase_if(entry.second.rows, [](const auto& cells) { return std::ranges::count(cells.cells(), "l4") > 0; });
    CatalogStore upgraded(m_path, std::make_shared<const Catalog>(tables));
    QCOMPARE(priceIn(upgraded, p5Id), 30.0);
    QVERIFY(upgraded.catalog()->accelerator("l4")->power == 80 * units::watt);
    QCOMPARE(upgraded.priceHistory(*upgraded.catalog(), "aws/us-east-1/p5.48xlarge/spot").size(), 2U);
}

void CatalogStoreTest::colleagueImportsWithoutLoss()
{
    CatalogStore mine(m_path, frozenCatalog());
    fillWithEveryLayer(mine);
    for (const ExportScope scope : {ExportScope::OwnLayers, ExportScope::Everything}) {
        const auto theirs = CatalogStore::temporary(frozenCatalog());
        exportCatalog(mine, pathOf("shared.json"), scope);
        const std::string text = bytesOf(pathOf("shared.json"));
        const int id = importText(*theirs, text).value_or(0);
        QVERIFY(theirs->catalog()->tables() == mine.catalog()->tables());
        QVERIFY(!importText(*theirs, text));
        const RemovedImport removed = theirs->removeImport(id);
        QCOMPARE(theirs->catalog(), theirs->shipped());
        theirs->restoreImport(removed);
        verifyEveryLayer(*theirs);
    }
    VERIFY_SAYS(failureOf([&] { importText(mine, "{\"ridgepoint_catalog\": 3}"); }), "newer");
    VERIFY_SAYS(failureOf([&] { exportCatalog(mine, m_path, ExportScope::OwnLayers); }), "the catalog itself");
}

void CatalogStoreTest::exportedOffersStayTextAndReadBack()
{
    CatalogStore mine(m_path);
    fillWithEveryLayer(mine);
    exportCatalog(mine, pathOf("offers.csv"), ExportScope::OwnLayers);
    const std::string text = bytesOf(pathOf("offers.csv"));
    const TextTable table = parseCsv(text, "");
    const ImportPreview back = previewOf(text, {}, mine.catalog());
    QCOMPARE(skipReasons(back), "");
    QCOMPARE(back.count(PriceOutcome::Unchanged), table.rows.size());
    QCOMPARE(table.cell(table.rows.size() - 1, "notes"), "'=1+1");
    QCOMPARE(back.list.prices.back().note, "=1+1");
}

void CatalogStoreTest::everyFormatStillOpens()
{
    for (const std::string version : {"1", "2"}) {
        const auto fromExport = CatalogStore::temporary(frozenCatalog());
        importText(*fromExport, projectFile("tests/formats/catalog-export-" + version + ".json"));
        const std::string path = m_path + version;
        runScript(path, projectFile("tests/formats/catalog-" + version + ".sql"));
        CatalogStore fromDatabase(path, frozenCatalog());
        for (CatalogStore* store : {fromExport.get(), &fromDatabase}) {
            verifyEveryLayer(*store);
            QCOMPARE(priceIn(*store, "acme/any/8x l4 (90 days)/reserved"), version == "2" ? 3.0 : 0.0);
            QCOMPARE(store->catalog()->apiPrices().size(),
                     frozenCatalog()->apiPrices().size() + (version == "2" ? 1 : 0));
        }
        QCOMPARE(QFileInfo::exists(QString::fromStdString(path + ".v1.backup")), version == "1");
    }
}

void CatalogStoreTest::firstVersionMigratesWhole()
{
    // Version 1 had no terms, and filed this Capacity Block as on demand.
    const std::string block = "aws/us-east-2/trn2.48xlarge/", committed = "aws/us-east-1/p5.48xlarge/3y";
    const TextTable offers =
        parseCsv("provider,region,instance,accelerator,devices,plan,usd_per_hour,price_date,notes\n"
                 "aws,us-east-2,trn2.48xlarge,trainium2,16,on-demand,35.7608,2026-10-04,Capacity Block\n"
                 "aws,us-east-1,p5.48xlarge,h100-sxm,8,3y,19,2026-11-01,\n",
                 "");
    const RecordChange edit{{"offers", block + "on-demand"},
                            RecordEdit{.fields = {{"usd_per_hour", "30"}}, .date = "2026-12-01"}};
    runScript(m_path, projectFile("tests/formats/catalog-1.sql"));
    {
        Database database(m_path);
        insertSource(database, importOfTables({.name = "all", .fingerprint = "c3"}, {{"offers", offers}}), {}, {});
        writeEdit(database, edit);
    }
    const std::string exported =
        R"({"ridgepoint_catalog": 1, "imports": [{"name": "all", "fingerprint": "c3", "tables": {"offers": {"columns": )" +
        Json(offers.columns).dump() +
        ", \"rows\": " + Json::array({offers.rows[0].cells(), offers.rows[1].cells()}).dump() +
        R"(}}}], "edits": [{"table": "offers", "id": ")" + edit.key.id + R"(", "fields": {"usd_per_hour": "30"}}]})";
    const auto fromExport = CatalogStore::temporary(frozenCatalog());
    importText(*fromExport, exported);
    CatalogStore migrated(m_path, frozenCatalog());
    verifyEveryLayer(migrated);
    for (CatalogStore* store : {&migrated, fromExport.get()}) {
        QCOMPARE(priceIn(*store, block + "on-demand"), 0.0);
        QCOMPARE(priceIn(*store, block + "reserved"), 30.0);
        QCOMPARE(priceIn(*store, committed), 19.0);
        for (const Offer& offer : store->catalog()->offers())
            QVERIFY((offer.id != committed && offer.id != block + "reserved") || offer.upfrontShare == 1);
    }
    const Json saved{{"workloads", Json::array({Json{{"kind", "capacity"}, {"accelerator", "trainium2"}}})},
                     {"terms", {{"quotes_usd_per_hour", {{edit.key.id, 28}}}}},
                     {"pins", Json::array({Json{{"workload", 0}, {"offer", edit.key.id}}})}};
    const Scenario scenario = scenarioFromJson(saved, "", *migrated.catalog());
    QCOMPARE(scenario.terms.quotes.at(block + "reserved"), 28.0);
    QCOMPARE(scenario.pins.at(0).offer, block + "reserved");
    QCOMPARE(Database(m_path).value("PRAGMA user_version").toInt(), 2);
    Database backup(m_path + ".v1.backup");
    QCOMPARE(backup.value("PRAGMA user_version").toInt(), 1);
    QVERIFY(readEdits(backup).at(edit.key) == edit.edit);
}

void CatalogStoreTest::migrationBacksUpAndIsAllOrNothing()
{
    CatalogStore store(m_path, frozenCatalog());
    fillWithEveryLayer(store);
    const std::string before = bytesOf(m_path);
    std::vector<Migration> migrations = catalogMigrations();
    const std::string backup = m_path + ".v" + std::to_string(migrations.size()) + ".backup";
    migrations.push_back({"DELETE FROM edits", "THIS FAILS"});
    QVERIFY(!failureOf([&] { Database(m_path).upgrade(migrations); }).empty());
    QCOMPARE(bytesOf(m_path), before);

    migrations.back() = {"ALTER TABLE edits ADD COLUMN author TEXT"};
    Database(m_path).upgrade(migrations);
    QCOMPARE(Database(m_path).value("SELECT count(*) FROM edits WHERE author IS NULL").toInt(), 3);
    CatalogStore restored(backup, frozenCatalog());
    verifyEveryLayer(restored);
}

void CatalogStoreTest::damagedOrNewerFileIsLeftUntouched()
{
    CatalogStore(m_path, frozenCatalog()).catalog();
    const std::string whole = bytesOf(m_path);
    Database(m_path).run("PRAGMA user_version = 99");
    const std::string newer = bytesOf(m_path);
    Database(pathOf("other.sqlite")).run("CREATE TABLE recipes (name TEXT)");
    for (const std::string& bytes :
         {newer, bytesOf(pathOf("other.sqlite")), whole.substr(0, whole.size() / 2), std::string("x"),
          std::string(5000, 'x'), std::string(whole).replace(8192, 20000, 20000, '\xff')}) {
        writeFileSafely(m_path, bytes);
        const std::string message = failureOf([&] { CatalogStore(m_path, frozenCatalog()).catalog(); });
        VERIFY_SAYS(message, bytes == newer ? "newer" : "not a Ridgepoint catalog");
        QVERIFY(bytesOf(m_path) == bytes);
    }
}

void CatalogStoreTest::killedImportLosesNothing()
{
    CatalogStore store(m_path);
    importText(store, "Provider,GPU,Price\nAcme,L4,0.5\n");
    const CatalogTables before = store.catalog()->tables();
    const QString file = QString::fromStdString(m_path);
    const qint64 size = QFileInfo(file).size();
    QProcess process;
    process.start(RIDGEPOINT_PROGRAM, importing("large", 40000));
    // The file grows once the transaction no longer fits SQLite's cache, long before it commits.
    while (QFileInfo(file).size() == size && !process.waitForFinished(1)) {
    }
    process.kill();
    QCOMPARE(exitStatusOf(process), -1);
    QVERIFY(QFileInfo::exists(file + "-journal"));
    QVERIFY(CatalogStore(m_path).catalog()->tables() == before);
}

void CatalogStoreTest::fullDiskLosesNothing()
{
    CatalogStore store(m_path);
    importText(store, "Provider,GPU,Price\nAcme,L4,0.5\n");
    const std::string before = bytesOf(m_path);
    // A limit on the size of files fails a write part way, as a full disk does.
    const auto runLimited = [](size_t bytes, const QStringList& arguments) {
        QProcess process;
        process.start("sh",
                      QStringList{"-c", "trap '' XFSZ; ulimit -f " + QString::number(bytes / 512) + "; exec \"$@\"",
                                  "sh", RIDGEPOINT_PROGRAM} +
                          arguments);
        return exitStatusOf(process);
    };
    QCOMPARE(runLimited(before.size() + 50000, importing("large", 3000)), 1);
    QCOMPARE(CatalogStore(m_path).imports().size(), 1U);
    QVERIFY(bytesOf(m_path) == before);

    writeFileSafely(pathOf("out.json"), R"({"ridgepoint_catalog": 1})");
    QCOMPARE(runLimited(20000, {"catalog", "export", m_folder->filePath("out.json"), "--everything", "--catalog",
                                QString::fromStdString(m_path)}),
             1);
    QCOMPARE(bytesOf(pathOf("out.json")), R"({"ridgepoint_catalog": 1})");
}

void CatalogStoreTest::twoProgramsShareOneCatalog()
{
    std::array<QProcess, 3> processes;
    const std::array arguments{importing("one", 2000), importing("two", 2000), importing("one", 2000)};
    for (size_t i = 0; i < processes.size(); ++i)
        processes[i].start(RIDGEPOINT_PROGRAM, arguments[i]);
    CatalogStore store(m_path);
    store.apply({addRecord(store, "accelerators", newChip)});
    for (QProcess& process : processes)
        QCOMPARE(exitStatusOf(process), 0);
    store.reload();
    QCOMPARE(store.imports().size(), 2U);
    QCOMPARE(store.catalog()->offers().size(), shippedCatalog()->offers().size() + 4000);
    QVERIFY(store.catalog()->accelerator("zeta"));
}

void CatalogStoreTest::twoWindowsKeepEachOthersEdits()
{
    CatalogStore mine(m_path, frozenCatalog()), theirs(m_path, frozenCatalog());
    const RecordKey key{"accelerators", "l4"};
    theirs.catalog(); // Read before my edit.
    const CatalogChange myUndo = mine.apply({changeRecord(mine, key, {{"tdp_w", "80"}})});
    const CatalogChange theirUndo = theirs.apply({changeRecord(theirs, key, {{"memory_gb", "48"}})});
    const RecordFields both{{"memory_gb", "48"}, {"tdp_w", "80"}};
    QVERIFY(mine.edits().at(key).fields == both);
    VERIFY_SAYS(failureOf([&] { mine.apply(myUndo); }), "another window");
    QVERIFY(mine.edits().at(key).fields == both);

    theirs.apply(theirUndo);
    const CatalogChange myRedo = mine.apply(myUndo);
    QVERIFY(theirs.edits().empty());
    mine.apply(myRedo);
    QCOMPARE(theirs.edits().at(key).fields.size(), 1U);
}

void CatalogStoreTest::commandsReportAsScriptsExpect()
{
    QProcess process;
    const auto run = [&](const QStringList& arguments) {
        process.start(RIDGEPOINT_PROGRAM,
                      QStringList{"catalog"} + arguments + QStringList{"--catalog", QString::fromStdString(m_path)});
        return exitStatusOf(process);
    };
    const QString sheet = m_folder->filePath("quote.csv");
    writeFileSafely(sheet.toStdString(), "GPU,GPUs,EUR per GPU hour\nH100,8,2\n");
    QCOMPARE(run({"import", sheet, "--provider", "acme", "--rate", "EUR=1.25"}), 2);
    VERIFY_SAYS(process.readAllStandardError().toStdString(), "--accelerator");
    const QStringList settled{"import", sheet,      "--provider",    "acme",
                              "--rate", "EUR=1.25", "--accelerator", "H100=h100-sxm"};
    QCOMPARE(run(settled + QStringList{"--dry-run"}), 0);
    QVERIFY(CatalogStore(m_path).imports().empty());
    QCOMPARE(run(settled), 0);
    QCOMPARE(run({"list", "offers", "--format", "json"}), 0);
    const QJsonObject offer = QJsonDocument::fromJson(process.readAllStandardOutput()).array().last().toObject();
    QCOMPARE(offer["usd_per_hour"].toDouble(), 2 * 8 * 1.25);
    QCOMPARE(offer["layer"].toString(), "quoted");
    QVERIFY(offer["network_gbps"].isNull());
    QCOMPARE(run({"remove", "1"}), 0);
    QCOMPARE(run({"remove", "1"}), 2);
    QCOMPARE(run({"list", "models"}), 0);
    QCOMPARE(run({"list", "prices"}), 2);
}

void CatalogStoreTest::shippedCatalogHasNoUnitSlips()
{
    using namespace units;
    const CatalogPtr catalog = shippedCatalog();
    const auto within = [](double value, double least, double most) { return value >= least && value <= most; };
    for (const Accelerator& chip : catalog->accelerators()) {
        const FlopRate half = std::max(chip.peak(Precision::Bf16), chip.peak(Precision::Fp16));
        // A desktop shares its memory with the CPU.
        QVERIFY2(within(chip.memory / chip.marketedMemory, chip.linkDomain == 1 ? 0.8 : 0.9, 1.08), chip.id.c_str());
        QVERIFY2(within(chip.memoryBandwidth / gigabytePerSecond, 50, 25000), chip.id.c_str());
        QVERIFY2(within(half / teraflopPerSecond / (chip.memoryBandwidth / gigabytePerSecond), 0.02, 0.7),
                 chip.id.c_str());
        // A sparse rate beside a dense one would make this four, as AWS publishes for Trainium3.
        QVERIFY2(chip.peak(Precision::Fp8) <= 2.1 * half || chip.deviceClass == DeviceClass::Consumer ||
                     chip.id == "trainium3",
                 chip.id.c_str());
        QVERIFY2(chip.linkBandwidth < chip.memoryBandwidth, chip.id.c_str());
        QVERIFY2(within(chip.power.value_or(100 * watt) / watt, 10, 2500), chip.id.c_str());
    }
    std::map<const Accelerator*, std::vector<double>> prices;
    for (const Offer& offer : catalog->offers()) {
        const double each = offer.price.value_or(MoneyRate{}) / usdPerHour / (offer.devices * offer.deviceShare);
        QVERIFY2(within(each, 0.04, 35) && !catalog->provenance(offer).source.empty(), offer.id.c_str());
        QVERIFY2(offer.priceDate || catalog->provenance(offer).date.empty(), offer.id.c_str());
        QVERIFY2(offer.network.value_or(Bandwidth{}) <= 30000 * gigabitPerSecond, offer.id.c_str());
        if (offer.plan == PricingModel::OnDemand && offer.listing == Listing::Listed)
            prices[offer.accelerator].push_back(each);
    }
    // A machine's price filed as one device's, or the reverse, is off by a factor of eight.
    for (auto& [chip, each] : prices) {
        std::sort(each.begin(), each.end());
        QVERIFY2(each.front() > each[each.size() / 2] / 4 && each.back() < each[each.size() / 2] * 4, chip->id.c_str());
    }
    for (const Purchase& purchase : catalog->purchases()) {
        QVERIFY2(within(purchase.price / usd / purchase.devices, 200, 120000), purchase.id.c_str());
        QVERIFY2(purchase.lowPrice.value_or(purchase.price) <= purchase.price &&
                     purchase.price <= purchase.highPrice.value_or(purchase.price),
                 purchase.id.c_str());
    }
}

void CatalogStoreTest::shippedCatalogHasNoDanglingIds()
{
    const CatalogPtr catalog = shippedCatalog();
    const auto verifyReferences = [&](const TextTable& table) {
        for (size_t row = 0; row < table.rows.size(); ++row) {
            const std::string chip(table.cell(row, "accelerator"));
            const std::string country(table.cell(row, "country"));
            QVERIFY2(chip.empty() || catalog->accelerator(chip) || importableProcessors().accelerator(chip),
                     chip.c_str());
            QVERIFY2(country.empty() || catalog->country(country), country.c_str());
        }
    };
    for (const auto& [name, table] : catalog->tables()) {
        verifyReferences(table);
        std::set<std::string> ids;
        for (size_t row = 0; row < table.rows.size(); ++row)
            QVERIFY2(ids.insert(recordId(name, table, row)).second && table.rows[row].size() == table.columns.size(),
                     recordId(name, table, row).c_str());
    }
    for (const std::string name : {"instance_families", "device_names", "driver_names", "regions"})
        verifyReferences(parseCsv(projectFile("data/import/" + name + ".csv"), name));
    QCOMPARE(catalog->compatibility().size(), catalog->software().size() * catalog->platforms().size());
}

RIDGEPOINT_TEST(CatalogStoreTest)
#include "catalog_store_test.moc"
