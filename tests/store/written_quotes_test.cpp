#include "support/suite.h"

#include "core/text.h"
#include "store/prices/quote_phrases.h"
#include "store/prices/sheet_quotes.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"

// Suppliers' sheets as a scenario's quotes.

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

SheetQuotes writtenIn(const std::string& text, const ImportOptions& options = {})
{
    return readSheetQuotes(text, "sheet.csv", *shippedCatalog(), parseDate("2026-12-25").value(), options);
}

SheetQuotes writtenInCase(const std::string& name, const ImportOptions& options = {})
{
    return writtenIn(projectFile("tests/store/quotes/" + name), options);
}

std::string assumedOf(const SheetQuotes& sheet, size_t index)
{
    return join(sheet.quotes.at(index).assumed, " ");
}

} // namespace

class WrittenQuotesTest : public QObject {
    Q_OBJECT
private slots:
    void fourOrdinaryQuotesAreReadAsWritten()
    {
        const SheetQuotes sheet = writtenInCase("four-quotes.csv", {.usdPerUnit = {{"EUR", 1.16}}});
        QCOMPARE(sheet.quotes.size(), 4U);
        const Quote contract{.id = "polarnode",
                             .vendor = "Polarnode",
                             .accelerator = "h100-sxm",
                             .devices = 128,
                             .price = 1.95,
                             .currency = "EUR",
                             .usdPerCurrency = 1.16,
                             .term = 24 * units::month,
                             .prepaidShare = 0.25,
                             .ramp = {{"0", 64}, {"6", 128}},
                             .validUntil = parseDate("2027-01-31"),
                             .country = "NO",
                             .network = 3200 * units::gigabitPerSecond};
        QVERIFY(sheet.quotes[0].quote == contract);
        VERIFY_WITHIN(contract.contractValue(), 3'826'368, 0.01);
        VERIFY_WITHIN(sheet.quotes[1].quote.contractValue(), 128 * 3.40 * 26 * 168, 0.01);
        QCOMPARE(sheet.quotes[1].quote.prepaidShare, 1.0);
        QCOMPARE(sheet.quotes[2].quote.type, QuoteType::Buy);
        QCOMPARE(sheet.quotes[2].quote.contractValue(), 3'920'000.0);
        QCOMPARE(sheet.quotes[3].quote.type, QuoteType::Lease);
        VERIFY_WITHIN(sheet.quotes[3].quote.contractValue(), 118'500 * 36, 0.01);
        VERIFY_SAYS(assumedOf(sheet, 3), "power, rack and staff");
        QVERIFY(!writtenInCase("four-quotes.csv").quotes[0].quote.usdPerCurrency);
    }

    void layoutsAndUnitsAreThoseOfTheCatalog()
    {
        const Quote upfront = writtenInCase("upfront.csv").quotes.at(0).quote;
        VERIFY_WITHIN(upfront.contractValue(), 75'000 + 8.6 * 8760, 0.01);
        VERIFY_WITHIN(upfront.contractValue() * upfront.prepaidShare, 75'000, 0.01);
        QCOMPARE(writtenInCase("volume-tiers.csv").quotes.at(2).quote.devices, 512);
        QCOMPARE(writtenInCase("two-blocks.csv").quotes.at(1).quote.price, 2.5);
        QVERIFY(writtenInCase("merged-cells.xlsx").quotes.at(2).quote.term == 36 * units::month);
        const SheetQuotes plans = writtenInCase("two-row-heading.xlsx");
        QVERIFY(plans.quotes.at(0).quote.minimumDevices == 0 && plans.quotes.at(1).quote.term == 12 * units::month);
        const SheetQuotes hidden = writtenInCase("hidden-row.xlsx");
        QCOMPARE(hidden.quotes.at(0).quote.price, 2.3);
        VERIFY_SAYS(join(hidden.notices, " "), "row 2");
        QCOMPARE(writtenInCase("currency-formats.xlsx").quotes.at(0).quote.currency, "CAD");
        QCOMPARE(writtenInCase("currencies.csv").quotes.at(7).quote.currency, "JPY/CNY");
        VERIFY_WITHIN(writtenInCase("delivery-date.csv").quotes.at(0).quote.start / units::day, 66, 0.2);
        VERIFY_SAYS(refusalOf([] { writtenInCase("bill.csv"); }), "this is a bill");
    }

    void aQuoteMayBeTypedAsLines()
    {
        const Quote quote =
            writtenIn("Vendor: Fjord Compute\nQuote no: Q-1042\nGPU: NVIDIA H200 SXM\nNodes: 16\nGPUs per node: 8\n"
                      "Price: €14,600 per node per month\nTerm: 18 months\nPayment terms: 20% upfront, then net 30\n"
                      "Valid until: 31 Jan 2027\n")
                .quotes.at(0)
                .quote;
        QCOMPARE(quote.reference, "Q-1042");
        QCOMPARE(quote.devices, 128);
        QCOMPARE(quote.currency, "EUR");
        QCOMPARE(quote.prepaidShare, 0.2);
        QVERIFY(quote.validUntil == parseDate("2027-01-31"));
        VERIFY_WITHIN(quote.contractValue(), 14'600 * 16 * 18, 0.01);
    }

    void aComparisonMayRunSideways()
    {
        const SheetQuotes sheet = writtenIn("Item,Acme,Borealis\nGPU,H100 SXM,B200\nQuantity,64,32\nType,Rent,Lease\n"
                                            "Price,$2.10/GPU/hr,\"$52,000/month\"\nTerm,2 years,3 years\n"
                                            "Includes,,power and rack; staff not included\n");
        QCOMPARE(sheet.quotes.at(0).quote.vendor, "Acme");
        VERIFY_WITHIN(sheet.quotes.at(0).quote.contractValue(), 2.1 * 64 * 17'520, 0.01);
        QCOMPARE(sheet.quotes.at(1).quote.type, QuoteType::Lease);
        VERIFY_WITHIN(sheet.quotes.at(1).quote.contractValue(), 52'000 * 36, 0.01);
        QCOMPARE(join(sheet.quotes.at(1).quote.includes, " "), "power rack");
    }

    void aResellersLinesAreCountedOrNamed()
    {
        const SheetQuotes sheet =
            writtenIn("Northwind Systems\nDescription,Qty,Unit price,Total price,Lead time\n"
                      "\"PowerEdge XE9680 server, 8x H100 SXM, 2 TB RAM\",4,\"$245,000\",\"$980,000\",6-8 weeks\n"
                      "InfiniBand switch,2,\"$30,000\",\"$60,000\",\nPurchase. Valid until 2027-02-15.\n");
        QCOMPARE(sheet.quotes.size(), 1U);
        const Quote& quote = sheet.quotes[0].quote;
        QVERIFY(quote.type == QuoteType::Buy && quote.devices == 32 && quote.validUntil == parseDate("2027-02-15"));
        QCOMPARE(quote.price, 980'000.0);
        VERIFY_WITHIN(quote.start / units::day, 56, 0.2);
        VERIFY_SAYS(join(sheet.notices, " "), "\"InfiniBand switch\" is not an accelerator");
    }

    void doubtNeverGoesToTheCheaperReading()
    {
        const SheetQuotes sheet =
            writtenIn("Vendor,GPU,GPUs,Price,Term,Ramp\nAcme,H100 SXM,64,2.4,1 year,gradual\n,H100 SXM,64,19,,\n"
                      "Beta,H100,8,2.4,Reserved,\n* 30% due on signing. All prices in GBP.\n");
        QVERIFY(sheet.quotes.at(0).quote.ramp.empty());
        VERIFY_SAYS(assumedOf(sheet, 0), "ramp \"gradual\" is not read");
        QCOMPARE(sheet.quotes[0].quote.price, 2.4);
        QCOMPARE(sheet.quotes[0].quote.prepaidShare, 0.3);
        QCOMPARE(sheet.quotes[0].quote.currency, "GBP");
        QCOMPARE(sheet.quotes.at(1).quote.price, 19.0 / 8);
        QVERIFY(sheet.quotes[1].quote.term == units::year);
        const Quote& open = sheet.quotes.at(2).quote;
        QVERIFY(open.accelerator.empty() && !open.term && !open.minimumDevices);
    }

    void aMissingTermIsAskedFor()
    {
        const std::string sheet = "Vendor,GPU,GPUs,USD per GPU hour\nAcme,H100 SXM,64,2\n";
        QCOMPARE(problemAmong({writtenIn(sheet).quotes.at(0).quote}, 0).value().first, "term_months");
        VERIFY_WITHIN(writtenIn(sheet, {.term = "12 months"}).quotes.at(0).quote.contractValue(), 64 * 2 * 8760, 0.01);
        const Quote onDemand = writtenIn(sheet, {.term = "on demand"}).quotes.at(0).quote;
        QVERIFY(onDemand.minimumDevices == 0 && !problemAmong({onDemand}, 0));
        QVERIFY(writtenInCase("upfront.csv", {.term = "3 months"}).quotes.at(0).quote.term == units::year);
    }

    void aPurchaseWithoutADateTakesTheUsualLeadTime()
    {
        const SheetQuotes sheet = writtenIn("Vendor,GPU,GPUs,Total price,Type,Delivery\nA,B200,8,400000,Purchase,\n"
                                            "B,B200,8,400000,Purchase,TBD\nC,B200,8,400000,Purchase,In stock\n"
                                            "D,H100 SXM,8,250000,Purchase,\n");
        // The catalog has 36 to 52 weeks for a B200.
        VERIFY_WITHIN(sheet.quotes.at(0).quote.start / units::day, 308, 0.2);
        VERIFY_WITHIN(sheet.quotes.at(1).quote.start / units::day, 308, 0.2);
        QVERIFY(sheet.quotes.at(2).quote.start == Duration{} && sheet.quotes.at(3).quote.start > Duration{});
        VERIFY_SAYS(assumedOf(sheet, 0), "lead time");
    }

    void aRampIsReadHoweverItIsWorded()
    {
        const NumberMap halfAtFirst{{"0", 64}, {"6", 128}};
        for (const char* words : {"64 for 6 months then 128", "64 GPUs for the first six months, 128 thereafter",
                                  "M1-M6: 64; M7+: 128", "64 from month 0, 128 from month 6", "50% in months 1–6",
                                  "64 H100, 128 after 6 months", "Q1-Q2: 64, Q3: 128"})
            QVERIFY2(rampIn(words, 128) == halfAtFirst, words);
        for (const char* words : {"32 / 64 / 128", "64 then 128", "8 nodes for 6 months", "TBD"})
            QVERIFY2(!rampIn(words, 128), words);
    }

    void whatHoldsNoQuoteIsRefused()
    {
        VERIFY_SAYS(refusalOf([] { writtenIn("Thanks for your interest"); }),
                    "column headers for at least the GPU and the price");
        VERIFY_SAYS(refusalOf([] { writtenIn(std::string(5'000'001, 'x')); }), "at most 5 MB");
    }
};

RIDGEPOINT_TEST(WrittenQuotesTest)
#include "written_quotes_test.moc"
