#include "price_fixtures.h"
#include "support/suite.h"

#include "core/text.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"

using namespace ridgepoint;
using namespace ridgepoint::testing;

class QuoteSheetTest : public QObject {
    Q_OBJECT
private slots:
    void termsAndPrepaymentsAreKept();
    void eachVolumeTierKeepsItsMinimum();
    void workbookLayoutsAreReadAsSeen();
    void currenciesAreNeverGuessed();
    void eachBlockHasItsOwnHeading();
    void shortPeriodsAreConverted();
    void otherColumnsAreReadOrNamed();
    void doubtGoesToTheDearerReading();
};

namespace {

ImportPreview quoteSheet(const std::string& name, const ImportOptions& options = {})
{
    return previewOf(projectFile("tests/store/quotes/" + name), options, shippedCatalog());
}

const ListedPrice& quoteFrom(const ImportPreview& preview, const std::string& provider)
{
    const auto found = std::ranges::find(preview.list.prices, provider, &ListedPrice::provider);
    if (found == preview.list.prices.end())
        throw std::runtime_error(provider + " is skipped: " + skipReasons(preview));
    return *found;
}

std::string noticesOf(const ImportPreview& preview)
{
    return join(preview.list.notices, "\n");
}

} // namespace

void QuoteSheetTest::termsAndPrepaymentsAreKept()
{
    const auto four = quoteSheet("four-quotes.csv", {.usdPerUnit = {{"EUR", 1.25}}});
    const ListedPrice& contract = listed(four, "polarnode/Norway/8x h100-sxm (730 days)/reserved");
    QCOMPARE(contract.usdPerHour, 8 * 1.95 * 1.25);
    QCOMPARE(contract.upfrontShare, 0.25);
    QCOMPARE(contract.minDevices, 128.0);
    QCOMPARE(quoteFrom(four, "aws").maxTermDays, 26 * 7.0);
    QCOMPARE(quoteFrom(four, "aws").upfrontShare, 1.0);
    QCOMPARE(four.count(PriceOutcome::Skipped), 2U);
    VERIFY_SAYS(skipReasons(four), "lease");
    VERIFY_SAYS(noticesOf(four), "not used: \"Ramp\"");

    const auto upfront = quoteSheet("upfront.csv");
    VERIFY_WITHIN(quoteFrom(upfront, "acme").usdPerHour, 8.6 + 75000.0 / 8760, 1e-7);
    VERIFY_WITHIN(quoteFrom(upfront, "acme").upfrontShare, 75000 / (75000 + 8.6 * 8760), 1e-9);
    VERIFY_SAYS(skipReasons(previewOf("Vendor,GPU,Price,Valid until\nAcme,L4,0.5,2026-11-30\n")),
                "expired on 2026-11-30");
    VERIFY_SAYS(skipReasons(previewOf("Vendor,GPU,Price,Setup fee\nAcme,L4,0.5,900\n")), "needs a term");
    VERIFY_SAYS(skipReasons(previewOf("Vendor,GPU,Price,Term,Upfront\nAcme,L4,0.5,1y,#DIV/0!\n")), "upfront payment");
}

void QuoteSheetTest::eachVolumeTierKeepsItsMinimum()
{
    const auto store = CatalogStore::temporary(frozenCatalog());
    importText(*store, projectFile("tests/store/quotes/volume-tiers.csv"));
    std::map<int, double> byMinimum;
    for (const Offer& offer : store->catalog()->offers()) {
        if (offer.isQuote)
            byMinimum[offer.minDevices] = offer.price.value_or(MoneyRate{}) / units::usdPerHour / 8;
    }
    QCOMPARE(byMinimum.size(), 3U);
    QCOMPARE(byMinimum[0], 2.9);
    QCOMPARE(byMinimum[64], 2.3);
    QCOMPARE(byMinimum[512], 1.9);
}

void QuoteSheetTest::workbookLayoutsAreReadAsSeen()
{
    const auto merged = quoteSheet("merged-cells.xlsx");
    QCOMPARE(listed(merged, "acme/any/8x h100-sxm/3y").usdPerHour, 8 * 1.9);
    QCOMPARE(listed(merged, "acme/any/8x h200-sxm/3y").usdPerHour, 8 * 2.4);
    QCOMPARE(listed(merged, "acme/any/8x b200/3y").usdPerHour, 8 * 3.9);
    for (const auto& plans :
         {quoteSheet("two-row-heading.xlsx"),
          previewOf(
              "Vendor,GPU,GPUs,Price per GPU hour,,\n,,,On demand,1 year,3 years\nAcme,H100 SXM,8,3.2,2.5,1.9\n")}) {
        QCOMPARE(listed(plans, "acme/any/8x h100-sxm/on-demand").usdPerHour, 8 * 3.2);
        QCOMPARE(listed(plans, "acme/any/8x h100-sxm/1y").usdPerHour, 8 * 2.5);
        QCOMPARE(listed(plans, "acme/any/8x h100-sxm/3y").usdPerHour, 8 * 1.9);
    }
    const auto hidden = quoteSheet("hidden-row.xlsx");
    QCOMPARE(quoteFrom(hidden, "acme").usdPerHour, 8 * 2.3);
    VERIFY_SAYS(noticesOf(hidden), "Hidden content is skipped: row 2");
}

void QuoteSheetTest::currenciesAreNeverGuessed()
{
    QCOMPARE(join(quoteSheet("currency-formats.xlsx").list.currencies, " "), "CAD CNY");
    const auto unasked = quoteSheet("currencies.csv");
    QCOMPARE(join(unasked.list.currencies, " "), "CAD AUD SGD GBP EUR CHF INR JPY/CNY SEK/NOK/DKK/ISK BRL");
    QCOMPARE(unasked.list.prices.size(), 1U);
    QCOMPARE(quoteFrom(quoteSheet("currencies.csv", {.usdPerUnit = {{"JPY", 0.0065}}}), "a8").usdPerHour,
             8 * 400 * 0.0065);
    for (const char* sheet :
         {"Vendor,GPU,Price\nAcme,L4,$1\n* All prices in CAD\n", "Vendor,GPU,Price,Note\nAcme,L4,$1,billed in CAD\n"})
        QCOMPARE(quoteFrom(previewOf(sheet, {.usdPerUnit = {{"CAD", 0.7}}}), "acme").usdPerHour, 0.7);
}

void QuoteSheetTest::eachBlockHasItsOwnHeading()
{
    const auto blocks = quoteSheet("two-blocks.csv");
    QCOMPARE(quoteFrom(blocks, "acme").usdPerHour, 8 * 2.9);
    QCOMPARE(quoteFrom(blocks, "beta").usdPerHour, 20.0);
    QCOMPARE(skipReasons(blocks), "");
    const auto sections =
        previewOf("Vendor,GPU,USD per hour\nAcme,L4,0.8\n3-year commitment\nAcme,L4,0.4\nValid for 30 days\n");
    QCOMPARE(listed(sections, "acme/any/1x l4/3y").usdPerHour, 0.4);
    QCOMPARE(listed(sections, "acme/any/1x l4/on-demand").usdPerHour, 0.8);
}

void QuoteSheetTest::shortPeriodsAreConverted()
{
    const auto preview = quoteSheet("per-minute-week.csv");
    VERIFY_WITHIN(quoteFrom(preview, "a7").usdPerHour, 8 * 0.036 * 60, 1e-9);
    VERIFY_WITHIN(quoteFrom(preview, "a8").usdPerHour, 8 * 361.0 / 168, 1e-9);
    VERIFY_WITHIN(quoteFrom(preview, "a10").usdPerHour, 8 * 0.0006 * 3600, 1e-9);
    QCOMPARE(quoteFrom(preview, "a5").listing, Listing::Doubtful);
    QCOMPARE(quoteFrom(preview, "a1").listing, Listing::Listed);
    VERIFY_SAYS(noticesOf(preview), "treated as on demand");
}

void QuoteSheetTest::otherColumnsAreReadOrNamed()
{
    const auto systems = quoteSheet("configuration-column.csv");
    for (const char* provider : {"acme", "beta", "gamma", "delta", "zeta", "eta"})
        QCOMPARE(quoteFrom(systems, provider).devices, 8.0);
    QCOMPARE(quoteFrom(systems, "eps").devices, 4.0);
    const ListedPrice& tray = quoteFrom(systems, "theta");
    QCOMPARE(tray.minDevices, 72.0);
    VERIFY_WITHIN(tray.usdPerHour / tray.devices, 700.0 / 72, 1e-7);

    std::vector<double> speeds;
    for (const ListedPrice& price : quoteSheet("interconnect.csv").list.prices)
        speeds.push_back(price.networkGbps);
    QCOMPARE(speeds, (std::vector<double>{3200, 3200, 400, 3200, 100, 0, 3200}));

    QCOMPARE(quoteFrom(previewOf("Vendor,GPU,Price,Network\nAcme,L4,0.5,3 200\n"), "acme").networkGbps, 3200.0);

    const auto memory = quoteSheet("memory-column.csv");
    QCOMPARE(quoteFrom(memory, "acme").accelerator->id, "a100-sxm-40");
    QCOMPARE(quoteFrom(memory, "beta").accelerator->id, "a100-sxm-80");
    QCOMPARE(quoteFrom(memory, "e").accelerator->id, "rtx-pro-6000");
    for (const char* unknown : {"H800", "RTX 4090D", "H100 1g.10gb", "MI300A", "RTX 5090 D"})
        VERIFY_SAYS(skipReasons(memory), inQuotes(unknown) + " is not in the catalog");

    QCOMPARE(quoteFrom(quoteSheet("delivery-date.csv"), "acme").stock, Stock::Out);
    QCOMPARE(quoteFrom(previewOf("Vendor,GPU,Price,Availability\nAcme,L4,0.5,Sold out\n"), "acme").stock, Stock::Out);
    VERIFY_SAYS(failureOf([] { quoteSheet("bill.csv"); }), "a bill of 291,174 EUR for 3 months");
}

void QuoteSheetTest::doubtGoesToTheDearerReading()
{
    const auto price = [](const std::string& heading, const std::string& rows) {
        return listed(previewOf("Vendor,GPU,GPUs," + heading + "\n" + rows), "acme/any/8x h100-sxm/on-demand")
            .usdPerHour;
    };
    QCOMPARE(price("Price", "Acme,H100 SXM,8,2.5\n"), 20.0);
    QCOMPARE(price("Price", "Acme,H100 SXM,64,2.5\n"), 20.0);
    QCOMPARE(price("Price", "Acme,H100 SXM,8,20\n"), 20.0);
    QCOMPARE(price("Price per node hour", "Acme,H100 SXM,64,20\n"), 20.0);
    QCOMPARE(price("Price per cluster hour", "Acme,H100 SXM,64,160\n"), 20.0);
    QCOMPARE(price("Price per GPU hour", "Acme,H100 SXM,8,2\nAcme,H100 SXM,8,2.5\n"), 20.0);
}

RIDGEPOINT_TEST(QuoteSheetTest)
#include "quote_sheet_test.moc"
