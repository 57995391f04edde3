#include "core/input_error.h"
#include "core/text.h"
#include "report/record/reprice_words.h"
#include "report/samples.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QTest>

#include <random>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

const Date halfAYearOn = parseDate("2027-06-25").value();

std::string recordedText(const Scenario& scenario)
{
    return recordText(*compared(scenario), std::string("%PDF\0\xff", 6), "PK");
}

DecisionRecord recorded(const Scenario& scenario)
{
    return readRecord(recordedText(scenario), "plan.ridgepoint-record");
}

/// The frozen catalog with one provider's prices scaled. At zero, its offers are gone.
CatalogPtr withPricesScaled(const std::string& provider, double factor)
{
    CatalogTables tables = frozenTables();
    TextTable& offers = tables.at("offers");
    const size_t price = offers.column("usd_per_hour").value();
    offers.lines.clear();
    std::erase_if(offers.rows, [&](const TextRow& row) { return row[0] == provider && factor == 0; });
    for (TextRow& row : offers.rows) {
        if (row[0] != provider || row[price].empty())
            continue;
        row.set(price, std::to_string(std::stod(std::string(row[price])) * factor));
        row.set(offers.column("price_date").value(), "2027-06-01");
    }
    return std::make_shared<const Catalog>(std::move(tables));
}

/// Empty when it is read.
std::string refusalOfRecord(const std::string& text)
{
    try {
        readRecord(text, "plan.ridgepoint-record");
        return {};
    } catch (const InputError& error) {
        return error.what();
    }
}

} // namespace

class RecordTest : public QObject {
    Q_OBJECT
private slots:
    void holdsTheScenarioTheResultsAndTheDocuments()
    {
        const DecisionRecord record = recorded(rentedSample());
        QVERIFY(record.scenario == rentedSample());
        QCOMPARE(record.fingerprint, fingerprintOf(*compared(rentedSample())));
        VERIFY_DOLLARS(record.results.cost.value().total, 134904);
        QCOMPARE(record.results.monthly.size(), size_t{13});
        QCOMPARE(record.pdf, std::string("%PDF\0\xff", 6));
        QCOMPARE(record.workbook, std::string("PK"));
    }

    void itsFactsAloneGiveTheApprovedFigures()
    {
        for (const Scenario& scenario : {rentedSample(), boughtSample(), mixedSample(), pipelineSample()}) {
            const DecisionRecord record = recorded(scenario);
            QVERIFY(record.catalog->offers().size() < frozenCatalog()->offers().size());
            VERIFY_DOLLARS(compared(record.scenario, record.catalog)->decision.value().request.cost.total,
                           record.results.cost.value().total / units::usd);
        }
    }

    void fingerprintFollowsTheDecisionAndNotItsPaper()
    {
        const std::string fingerprint = fingerprintOf(*compared(rentedSample()));
        Scenario scenario = rentedSample();
        scenario.report = {.title = "Another title", .paper = Paper::Letter, .currency = "EUR", .currencyPerUsd = 0.9};
        QCOMPARE(fingerprintOf(*compared(scenario)), fingerprint);
        QVERIFY(fingerprintOf(*compared(scenario, withPricesScaled("nebius", 1.001))) != fingerprint);
        scenario.finance.discountRate = 0.11;
        QVERIFY(fingerprintOf(*compared(scenario)) != fingerprint);
    }

    void opensAfterAnotherProgramHasRewrittenIt()
    {
        const std::string text = recordedText(mixedSample());
        QCOMPARE(refusalOfRecord(nlohmann::json::parse(text).dump(8, ' ', true)), std::string());
        QCOMPARE(refusalOfRecord("\xEF\xBB\xBF" + QByteArray::fromStdString(text).replace("\n", "\r\n").toStdString()),
                 std::string());
    }

    void refusesWhatIsDamagedOrAltered()
    {
        const std::string text = recordedText(rentedSample());
        VERIFY_SAYS(refusalOfRecord(text.substr(0, text.size() / 2)),
                    "plan.ridgepoint-record: this decision record is damaged");
        VERIFY_SAYS(refusalOfRecord(""), "damaged");
        VERIFY_SAYS(refusalOfRecord("[1, 2]"), "not a decision record");

        Json altered = Json::parse(text);
        altered["decision"]["results"]["cost"]["total_usd"] = 100000;
        VERIFY_SAYS(refusalOfRecord(altered.dump()), "changed after it was saved");
        altered["format"] = recordFormat + 1;
        VERIFY_SAYS(refusalOfRecord(altered.dump()), "later release");
    }

    void noChangedLetterGoesUnnoticed()
    {
        const std::string text = recordedText(rentedSample());
        std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp)
        for (int trial = 0; trial < 20; ++trial) {
            std::string damaged = text;
            damaged[text.find_first_of("abcdfgh", random() % (text.size() - 200))] = 'z';
            QVERIFY(!refusalOfRecord(damaged).empty());
        }
    }

    void standsWhenNothingHasMoved()
    {
        for (const Scenario& scenario : {rentedSample(), boughtSample(), mixedSample(), pipelineSample()}) {
            const DecisionRecord record = recorded(scenario);
            const Repricing repricing = reprice(record, frozenCatalog(), scenario.date.value());
            QVERIFY2(repricing.stands, join(repricingInWords(record, repricing), " ").c_str());
            QVERIFY(repricing.moves.empty());
            VERIFY_SAYS(join(repricingInWords(record, repricing), " "), "Nothing has changed");
        }
    }

    void standsAtALowerPriceAndSaysWhatMoved()
    {
        const DecisionRecord record = recorded(rentedSample());
        const Repricing repricing = reprice(record, withPricesScaled("nebius", 0.9), halfAYearOn);
        QVERIFY(repricing.stands);
        VERIFY_DOLLARS(repricing.bestTotal.value(), 134904 * 0.9);
        VERIFY_DOLLARS(repricing.workloads[0].fromEstimates, 0);
        VERIFY_SAYS(join(repricingInWords(record, repricing), " "), "down $13.5K (10%)");
        VERIFY_SAYS(tableAsText(movesTable(record, repricing)), "Nebius");
    }

    void fallsWhenARivalUndercutsIt()
    {
        const DecisionRecord record = recorded(rentedSample());
        const Repricing repricing = reprice(record, withPricesScaled("lambda", 0.5), halfAYearOn);
        QVERIFY(!repricing.stands);
        VERIFY_DOLLARS(repricing.bestTotal.value(), 31.92 / 2 * 4380);
        const std::string words = join(repricingInWords(record, repricing), " ");
        VERIFY_SAYS(words, "no longer holds on 2027-06-25");
        VERIFY_SAYS(words, "The best option is now 8 × H100 SXM at Lambda");
    }

    void fallsWhenTheOfferIsGone()
    {
        const DecisionRecord record = recorded(rentedSample());
        const Repricing repricing = reprice(record, withPricesScaled("nebius", 0), halfAYearOn);
        QVERIFY(!repricing.stands);
        QVERIFY(toJson(record, repricing)["workloads"][0]["today"].is_null());
        VERIFY_SAYS(join(repricingInWords(record, repricing), " "), "no longer in the catalog");
    }

    void recordsThatNothingFitted()
    {
        const DecisionRecord record = recorded(hopelessSample());
        QVERIFY(!record.results.cost);
        QVERIFY(!record.results.workloads[0].excluded.empty());
        VERIFY_SAYS(repricingInWords(record, reprice(record, frozenCatalog(), halfAYearOn)).front(), "still no option");
    }

    void opensFormatOne()
    {
        const DecisionRecord record = readRecord(projectFile("tests/formats/record-1.ridgepoint-record"), "record-1");
        QCOMPARE(record.scenario.name, std::string("Research cluster"));
        VERIFY_DOLLARS(record.results.cost.value().total, 134904);
        QVERIFY(record.pdf.starts_with("%PDF"));
        QVERIFY(record.workbook.starts_with("PK"));
        VERIFY_DOLLARS(reprice(record, withPricesScaled("nebius", 0.9), halfAYearOn).bestTotal.value(), 134904 * 0.9);
    }
};

RIDGEPOINT_TEST(RecordTest)
#include "record_test.moc"
