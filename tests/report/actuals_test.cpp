#include "report/record/actuals.h"
#include "report/samples.h"
#include "support/checks.h"
#include "support/suite.h"

#include <sstream>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

/// Eight H100s at €2 a device-hour for a year, a quarter prepaid: €8,760 a month for 730 server-hours.
DecisionRecord quotedRecord()
{
    Scenario scenario = rentedSample();
    scenario.quotes = {{.id = "q",
                        .accelerator = "h100-sxm",
                        .devices = 8,
                        .price = 2,
                        .currency = "EUR",
                        .usdPerCurrency = 1.25,
                        .term = units::year,
                        .prepaidShare = 0.25}};
    scenario.workloads[0].choice = "quote/q";
    return readRecord(recordText(*compared(scenario), "%PDF", "PK"), "plan.ridgepoint-record");
}

Actuals against(const std::string& bill)
{
    const DecisionRecord record = quotedRecord();
    std::istringstream in(bill);
    return actualsOf(record, readBill(in, "bill.csv"), ratesOf(record));
}

} // namespace

class ActualsTest : public QObject {
    Q_OBJECT
private slots:
    void theVarianceIsSplitIntoPriceAndUsage()
    {
        const Actuals actuals = against("ChargePeriodStart,ChargeDescription,ConsumedQuantity,ConsumedUnit,BilledCost,"
                                        "EffectiveCost,BillingCurrency\n"
                                        "2027-01-01 00:00:00,\"H100,\nreserved\",730,Hours,9000,1,EUR\n"
                                        "2027-02-01T00:00:00Z,H100,803,Hours,9636,1,EUR\n"
                                        "2027-02-03,Egress,NULL,GB,100,1,EUR\n");
        VERIFY_DOLLARS(actuals.whole.approved, 2 * 8760 * 1.25);
        VERIFY_DOLLARS(actuals.whole.billed, 18'736 * 1.25);
        VERIFY_DOLLARS(actuals.whole.fromUsage.value(), 876 * 1.25);
        VERIFY_DOLLARS(actuals.whole.fromPrice().value(), (240 + 100) * 1.25);
        VERIFY_WITHIN(actuals.commitmentUsed.value(), (35'040 + 18'736) / 140'160.0, 1e-9);
        VERIFY_DOLLARS(actuals.forecast, (35'040 + 6 * 18'736) * 1.25);
        QCOMPARE(formatDate(quotedRecord().results.renewal.value()), "2027-12-25");
    }

    void typedTotalsAreReadAsASpreadsheetSavesThem()
    {
        const Actuals actuals = against("\xEF\xBB\xBFMonth;Amount\r\n2027-01;10.000,50\r\n;\r\n");
        VERIFY_WITHIN(actuals.whole.billed / units::usd, 10'000.5, 1e-9);
        QVERIFY(!actuals.whole.fromUsage);
    }

    void totalsMayNameTheirMonthsAndCountDeviceHours()
    {
        const Actuals actuals = against("Period,Total (EUR),GPU hours\nJan 2027,\"€8,760\",5840\nFebruary "
                                        "2027,9636,6424\nMar 2027,,\nTotal,18396,\n");
        QCOMPARE(actuals.months.size(), 2U);
        VERIFY_DOLLARS(actuals.whole.fromUsage.value(), 876 * 1.25);
        VERIFY_DOLLARS(actuals.whole.fromPrice().value(), 0);
    }

    void aPrepaymentOnTheFirstInvoiceIsNoOverrun()
    {
        const Actuals actuals = against("month,amount,currency\n2027-01,43800,EUR\n");
        VERIFY_DOLLARS(actuals.whole.approved, (35'040 + 8760) * 1.25);
        VERIFY_DOLLARS(actuals.forecast, 140'160 * 1.25);
        const Actuals early = against("month,amount\n2024-09,5000\n");
        QCOMPARE(early.monthsOutside, 1);
        VERIFY_DOLLARS(early.forecast, 140'160 * 1.25);
    }

    void aCreditIsReadHoweverAccountantsWriteIt()
    {
        const auto amountOf = [](const std::string& cell) {
            std::istringstream in("month\tamount\n2027-01\t" + cell + "\n");
            return readBill(in, "bill.csv").at(0).months.begin()->second.amount;
        };
        for (const char* credit : {"-1200", "-$1,200.00", "$-1,200", "($1,200.00)", "$ (1,200.00)", "(1200)", "1200-",
                                   "1,200.00 CR", "−1 200 €", "1.200,00- EUR", "－１２００"})
            QVERIFY2(amountOf(credit) == -1200, credit);
        for (const char* charge : {"$1,200.00", "1200,-", "1200 (estimate)", "1.2e3", "１２００"})
            QVERIFY2(amountOf(charge) == 1200, charge);
    }

    void hoursAreReadOrRefused()
    {
        const std::string bill = "month,amount,currency,hours\n2027-01,9636,EUR,";
        VERIFY_DOLLARS(against(bill + "８０３\n").whole.fromUsage.value(), 876 * 1.25);
        QVERIFY(!against(bill + "n/a\n").whole.fromUsage);
        VERIFY_SAYS(refusalOf([&] { against(bill + "#REF!\n"); }), "not a number of hours");
    }

    void aSuppliersBillCanBeSetAgainstItsOwnPart()
    {
        Scenario scenario = quotedRecord().scenario;
        scenario.workloads[0].holding.devices = 16;
        const DecisionRecord record = readRecord(recordText(*compared(scenario), "%PDF", "PK"), "record");
        const std::vector<BillLine> bill{{"q", "EUR", {{parseDate("2027-01").value(), {9000, 730}}}}};
        const Actuals own = actualsOf(record, bill, ratesOf(record), "Q");
        VERIFY_DOLLARS(own.whole.approved, 8760 * 1.25);
        VERIFY_DOLLARS(own.whole.fromPrice().value(), 240 * 1.25);
        VERIFY_DOLLARS(own.ofOthers, 30.80 * 365);
        VERIFY_SAYS(refusalOf([&] { actualsOf(record, bill, ratesOf(record), "Acme"); }), "no supplier \"Acme\"");
    }

    void aBillOfCountlessItemsIsSummedByService()
    {
        std::string bill = "ChargePeriodStart,ServiceName,ChargeDescription,BilledCost\n";
        for (size_t row = 0; row < mostBillLines + 100; ++row)
            bill += "2027-01-01,Compute,item " + std::to_string(row) + ",1\n";
        std::istringstream in(bill);
        QCOMPARE(readBill(in, "bill.csv").back().months.begin()->second.amount, 100.0);
    }

    void whatCannotBeReadIsNamed()
    {
        VERIFY_SAYS(refusalOf([] { against("month,amount,currency\n2027-01,5,CHF\n"); }), "the bill is in CHF");
        VERIFY_SAYS(refusalOf([] { against("month,amount\n2027-01,lots\n"); }), "line 2");
        VERIFY_SAYS(refusalOf([] { against("GPU,Price\nH100,2\n"); }), "this is not a bill");
        VERIFY_SAYS(refusalOf([] { against("month,amount\n"); }), "no rows with an amount");
        // Counting the quotation marks anew at each of these lines would take minutes.
        std::string unclosed = "month,amount\n\"";
        for (int line = 0; line < 500'000; ++line)
            unclosed += "x\n";
        VERIFY_SAYS(refusalOf([&] { against(unclosed); }), "inside quotation marks");
    }
};

RIDGEPOINT_TEST(ActualsTest)
#include "actuals_test.moc"
