#include "present/text/amounts.h"
#include "present/text/paste.h"
#include "present/text/phrases.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QTest>

using namespace ridgepoint;

namespace {

Table tableToPaste()
{
    return {.columns = {{"Name"}, {"Total", true}, {"Time", true}, {"Busy", true}},
            .rows = {{textCell("=1+1"), numberCell("$10.2K", 10234.56), numberCell("3 days", 72.6),
                      numberCell("42%", 0.4234)},
                     {textCell("<b>007</b>"), numberCell("−$3.47M (−8%) ✓", -3468000), numberCell("12 hours", 12),
                      textCell("–")},
                     {textCell("8"), numberCell("None", 0), textCell("2 days to 4 days"), numberCell("8 × H100", 8)}}};
}

std::vector<std::string> inOneForm(const std::vector<std::string>& amounts)
{
    Table table{.columns = {{"Total", true}}};
    for (const std::string& amount : amounts)
        table.rows.push_back({textCell(amount)});
    std::vector<std::string> texts;
    for (const std::vector<Cell>& row : withAmountsInOneForm(table).rows)
        texts.push_back(row[0].text);
    return texts;
}

} // namespace

class PasteTest : public QObject {
    Q_OBJECT
private slots:
    void plainTextHasBareNumbersInOneUnit()
    {
        QCOMPARE(tableAsTsv(withBareNumbers(tableToPaste())), "Name\tTotal ($)\tTime (days)\tBusy\n"
                                                              "'=1+1\t10234.56\t3.025\t42.34%\n"
                                                              "<b>007</b>\t-3468000\t0.5\t–\n"
                                                              "8\t0\t2 days to 4 days\t8 × H100\n");
    }

    void aFactsNameTakesItsUnit()
    {
        Table facts = factTable({});
        addFact(facts, "Run", numberCell("62 days", 1490));
        addFact(facts, "Total", numberCell("CHF 2.61M", 2614207));
        QCOMPARE(tableAsTsv(withBareNumbers(facts)), "Run (days)\t62.0833\nTotal (CHF)\t2614207\n");
    }

    void markupCarriesTheNumbersAndKeepsTextAsText()
    {
        const std::string html = tableAsHtml(tableToPaste());
        for (const char* piece : {"sdval=\"10234.56\" x:num=\"10234.56\"", ">$10,200</td>", "sdval=\"0.4234\"",
                                  ">&lt;b&gt;007&lt;/b&gt;</td>", ">&#8203;=1+1</td>", "'@'\">8</td>"})
            VERIFY_SAYS(html, piece);
    }

    void aColumnOfAmountsHasOneForm()
    {
        using Texts = std::vector<std::string>;
        QCOMPARE(inOneForm({"$9,720", "$259K", "$0"}), (Texts{"$9.72K", "$259K", "$0"}));
        QCOMPARE(inOneForm({"$689", "$547K"}), (Texts{"$689", "$547,000"}));
        QCOMPARE(inOneForm({"$850K", "+$1.2M (+9%)"}), (Texts{"$0.85M", "+$1.2M (+9%)"}));
        QCOMPARE(inOneForm({"$9,720", "-$2.5M"}), (Texts{"$9,720", "-$2,500,000"}));
        QCOMPARE(inOneForm({"$134,904", "$12"}), (Texts{"$134,904", "$12"}));
    }
};

RIDGEPOINT_TEST(PasteTest)
#include "paste_test.moc"
