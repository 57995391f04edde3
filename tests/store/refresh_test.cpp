#include "price_fixtures.h"
#include "support/suite.h"

#include "store/prices/refresh.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/price_server.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace ridgepoint;
using namespace ridgepoint::testing;

/// Every address here is that of a server which the test itself runs.
class RefreshTest : public QObject {
    Q_OBJECT
private slots:
    void followsPagesWithAFilter();
    void asksOnAfterAFullPageWithoutALink();
    void waitsWhenThrottled();
    void anyFaultFailsTheWhole();
    void staysOnTheConfiguredServer();
    void silenceEndsAndCancelStops();
    void commandImportsAllOrNothing();
};

namespace {

PriceList fetchFrom(const PriceServer& server, const RefreshWatcher& watcher = {},
                    Duration silence = 60 * units::second)
{
    return fetchPublishedPrices({server.address("/prices"), "", "", silence, units::millisecond}, *frozenCatalog(),
                                importDay, watcher);
}

} // namespace

void RefreshTest::followsPagesWithAFilter()
{
    PriceServer server([&](const QString& path) {
        return path.contains("skip") ? PriceServer::azurePage("uksouth")
                                     : PriceServer::azurePage("eastus", server.address("/prices?$skip=1000"));
    });
    std::vector<std::string> steps;
    const PriceList list = fetchFrom(server, {[&](const std::string& step) { steps.push_back(step); }});
    QCOMPARE(list.prices.size(), 2U);
    QCOMPARE(list.prices[1].region, "uksouth");
    QCOMPARE(list.prices[1].date, importDay);
    VERIFY_SAYS(server.requests().at(0).toStdString(),
                "$filter=serviceName eq 'Virtual Machines' and (contains(armSkuName, 'Standard_N')");
    VERIFY_SAYS(steps.at(1), "page 2");
}

void RefreshTest::asksOnAfterAFullPageWithoutALink()
{
    const QByteArray item =
        R"({"armSkuName": "Standard_NC4", "type": "Reservation", "reservationTerm": "1 year", "retailPrice": 8760})";
    const PriceServer server([&](const QString& path) {
        return path.endsWith("$skip=1000")
                   ? PriceServer::azurePage("uksouth")
                   : PriceServer::response("{\"Items\": [" + (item + ',').repeated(999) + item + "]}");
    });
    const PriceList list = fetchFrom(server);
    QCOMPARE(server.requests().size(), 2);
    QCOMPARE(list.prices.front().usdPerHour, 1.0);
    QCOMPARE(list.prices.back().region, "uksouth");
}

void RefreshTest::waitsWhenThrottled()
{
    int count = 0;
    const PriceServer server([&](const QString&) {
        ++count;
        return count == 1   ? PriceServer::response("", 429, "Retry-After: 0.2\r\n")
               : count == 2 ? PriceServer::response("", 503)
                            : PriceServer::azurePage("eastus");
    });
    std::vector<std::string> steps;
    QCOMPARE(fetchFrom(server, {[&](const std::string& step) { steps.push_back(step); }}).prices.size(), 1U);
    QCOMPARE(count, 3);
    VERIFY_SAYS(steps.at(1), "200 ms");
}

void RefreshTest::anyFaultFailsTheWhole()
{
    const std::vector<std::pair<QByteArray, const char*>> faults{
        {PriceServer::response("", 500), "status 500"},
        {PriceServer::response("", 400), "status 400"},
        {PriceServer::response("", 429, "Retry-After: 86400\r\n"), "status 429"},
        {PriceServer::response("<html>Sign in</html>"), "not valid JSON"},
        {PriceServer::response("{\"Error\": {}}"), "not a page"},
        {PriceServer::azurePage("uksouth").chopped(9), "unchanged"},
        {PriceServer::azurePage("uksouth", "/second"), "do not end"}};
    for (const auto& fault : faults) {
        const PriceServer server([&](const QString& path) {
            return path == "/second" ? fault.first : PriceServer::azurePage("eastus", "/second");
        });
        VERIFY_SAYS(failureOf([&] { fetchFrom(server); }), fault.second);
        QVERIFY(server.requests().size() <= 6);
    }
    VERIFY_SAYS(failureOf([] {
                    fetchPublishedPrices({"prices.txt", ""}, *frozenCatalog(), importDay, {});
                }),
                "not a URL");
}

void RefreshTest::staysOnTheConfiguredServer()
{
    const PriceServer other([](const QString&) { return PriceServer::azurePage("eastus"); });
    const PriceServer linking([&](const QString&) { return PriceServer::azurePage("eastus", other.address("/")); });
    const PriceServer redirecting([&](const QString&) {
        return PriceServer::response("", 302, QByteArray::fromStdString("Location: " + other.address("/") + "\r\n"));
    });
    VERIFY_SAYS(failureOf([&] { fetchFrom(linking); }), "another server");
    VERIFY_SAYS(failureOf([&] { fetchFrom(redirecting); }), "unchanged");
    QVERIFY(other.requests().isEmpty());
}

void RefreshTest::silenceEndsAndCancelStops()
{
    const PriceServer silent([](const QString&) { return QByteArray(); });
    const RefreshWatcher impatient{.cancelled = [&] { return !silent.requests().isEmpty(); }};
    VERIFY_SAYS(failureOf([&] { fetchFrom(silent, impatient); }), "canceled");
    VERIFY_SAYS(failureOf([&] { fetchFrom(silent, {}, 100 * units::millisecond); }), "no response");
}

void RefreshTest::commandImportsAllOrNothing()
{
    bool lastIsMissing = true;
    const PriceServer server([&](const QString& path) {
        if (path.startsWith("/prices"))
            return PriceServer::azurePage("uksouth");
        if (path == "/litellm.json")
            return PriceServer::response(R"({"groq/openai/gpt-oss-120b": {"litellm_provider": "groq", "mode": "chat",
                "input_cost_per_token": 2e-7, "output_cost_per_token": 8e-7}})");
        return PriceServer::response(
            "InstanceType,AcceleratorName,AcceleratorCount,Price,SpotPrice,Region\nbox,L4,1,0.7,,north\n",
            lastIsMissing && path == "/sky/vast/vms.csv" ? 404 : 200);
    });
    const QTemporaryDir folder;
    const auto refresh = [&] {
        QProcess process;
        QSignalSpy finished(&process, &QProcess::finished);
        process.start(RIDGEPOINT_PROGRAM, {"catalog", "refresh", "--catalog", folder.filePath("c.sqlite"),
                                           "--azure-url", QString::fromStdString(server.address("/prices")),
                                           "--skypilot-url", QString::fromStdString(server.address("/sky/")),
                                           "--litellm-url", QString::fromStdString(server.address("/litellm.json"))});
        return finished.wait(120000) ? process.exitCode() : -1;
    };
    QCOMPARE(refresh(), 1);
    CatalogStore store(folder.filePath("c.sqlite").toStdString());
    QVERIFY(store.imports().empty());
    lastIsMissing = false;
    QCOMPARE(refresh(), 0);
    QCOMPARE(store.imports().size(), 1U);
    QCOMPARE(priceIn(store, "azure/uksouth/Standard_ND96isr_H100_v5/on-demand"), 101.5);
    QCOMPARE(priceIn(store, "lambda/north/box/on-demand"), 0.7);
    const CatalogTables tables = store.catalog()->tables();
    const auto row = findRecord(tables, {"api_prices", "groq/openai/gpt-oss-120b/standard/any"});
    QVERIFY(row);
    QCOMPARE(tables.at("api_prices").cell(row.value_or(0), "output_usd_mtok"), "0.8");
}

RIDGEPOINT_TEST(RefreshTest)
#include "refresh_test.moc"
