#include "core/csv.h"
#include "core/date.h"
#include "core/input_error.h"
#include "core/json.h"
#include "core/numbers.h"
#include "core/text.h"
#include "support/checks.h"
#include "support/suite.h"

#include <rapidcheck.h>

using namespace ridgepoint;
using testing::refusalOf;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void numbersAreReadAsPeopleTypeThem()
    {
        for (const char* text : {"2T", "2 T", "2e12", "2,000,000,000,000", "2000 B", "2 000 000 M"})
            QCOMPARE(parseTypedNumber(text).value_or(0), 2e12);
        QCOMPARE(parseTypedNumber("1.500,5", ',').value_or(0), 1500.5);
        QCOMPARE(parseTypedNumber("0,5").value_or(0), 0.5);
        QCOMPARE(parseTypedNumber("0.5", ',').value_or(0), 0.5);
        for (const char* text : {"", "inf", "nan", "1e999", "two", "1..2", "5 apples", "0x10"})
            QVERIFY2(!parseTypedNumber(text), text);
    }

    void exactNumbersReadBack()
    {
        QVERIFY(rc::check([](double value) { RC_ASSERT(parseNumber(exactNumber(value)) == value); }));
    }

    void figuresCarryNoFalsePrecision()
    {
        QCOMPARE(formatNumber(1234.567), "1,230");
        QCOMPARE(formatCompact(70.553e9), "70.6B");
        QCOMPARE(formatCompact(999.9e3), "1M");
        QCOMPARE(formatMoney(2.6 * units::usd), "$2.60");
        QCOMPARE(formatMoney(2.612e6 * units::usd), "$2.61M");
        QCOMPARE(formatBytes(327680 * units::byte), "328 kB");
        QCOMPARE(formatDuration(14 * units::day), "14 days");
        QCOMPARE(formatCount(1024, "device"), "1,024 devices");
    }

    void tablesAreReadAsSpreadsheetsSaveThem()
    {
        const std::vector<TextRow> rows{{"a", "1"}, {"b", "2"}};
        for (const char* text : {"name,size\na,1\nb,2", "name;size\r\na;1\r\n\r\nb;2\r\n", "name\tsize\ra\t1\rb\t2\r",
                                 "sep=;\nname;size\n\"a\"; 1 \nname;size\nb;2\n;\n"}) {
            const TextTable table = parseCsv(text, "t.csv");
            QCOMPARE(table.columns, (std::vector<std::string>{"name", "size"}));
            QCOMPARE(table.rows, rows);
        }
        VERIFY_SAYS(refusalOf([] { parseCsv("name,size\n\"open,1\n", "t.csv"); }), "t.csv: line 2");
    }

    void aSmallFileCannotBePaddedIntoAHugeTable()
    {
        std::string text;
        for (int column = 0; column < 999; ++column)
            text.append("c").append(std::to_string(column)).append(",");
        for (int row = 0; row < 20000; ++row)
            text += "\n1";
        VERIFY_SAYS(refusalOf([&] { parseCsv(text, "t.csv"); }), "12 million cells");
    }

    void aWrittenCellReadsBack()
    {
        const std::vector<std::string> cells{"a,b", "say \"x\"", "two\nlines"};
        QCOMPARE(parseCsv("x,y,z\n" + csvLine(cells), "t.csv").rows.at(0).cells(), cells);
    }

    void changingACellLeavesItsNeighbours()
    {
        TextRow row{"a", "", "ccc"};
        row.set(1, "longer than before");
        row.set(0, "");
        QCOMPARE(row.cells(), (std::vector<std::string>{"", "longer than before", "ccc"}));
        row.set(2, row[1]);
        row.resize(4);
        QCOMPARE(row, (TextRow{"", "longer than before", "longer than before", ""}));
        row.resize(2);
        row.append("d");
        QCOMPARE(row, (TextRow{"", "longer than before", "d"}));
    }

    void textNeverBecomesAFormula()
    {
        QCOMPARE(spreadsheetSafe("=1+1"), "'=1+1");
        QCOMPARE(spreadsheetSafe("@SUM(A1)"), "'@SUM(A1)");
        QCOMPARE(spreadsheetSafe("-1.5"), "-1.5");
    }

    void jsonMayBeTypedByHand()
    {
        QCOMPARE(parseJson("// note\n{\"a\": [1, 2,], /* why */ \"b\": \"//,]\",}", "s.json").dump(),
                 "{\"a\":[1,2],\"b\":\"//,]\"}");
    }

    void badJsonNamesItsPlace()
    {
        VERIFY_SAYS(refusalOf([] { parseJson("{\n\"a\": 1\n\"b\": 2}", "s.json"); }), "s.json: line 3");
        VERIFY_SAYS(refusalOf([] { parseJson(R"({"twice": 1, "twice": 2})", "s.json"); }), "twice");
        VERIFY_SAYS(refusalOf([] { parseJson(std::string(100000, '['), "s.json"); }), "64");
    }

    void datesFollowTheCalendar()
    {
        const Date leapDay = parseDate("2024-02-29").value_or(Date{});
        QCOMPARE(leapDay.daysSince1970, 54 * 365 + 13 + 31 + 28);
        QCOMPARE(formatDate(dateAfter(leapDay, 366 * units::day)), "2025-03-01");
        QVERIFY(!parseDate("2025-02-29"));
        QVERIFY(!parseDate("soon"));
    }

    void aTypoFindsItsName()
    {
        QCOMPARE(nearestName("dedline_days", {"tokens", "deadline_days"}), "deadline_days");
        QCOMPARE(nearestName("zebra", {"tokens", "deadline_days"}), "");
    }
};

RIDGEPOINT_TEST(TextTest)
#include "text_test.moc"
