#include "core/input_error.h"
#include "present/decision/inputs.h"
#include "present/decision/sources.h"
#include "report/html/html.h"
#include "report/logo.h"
#include "report/pdf/pdf.h"
#include "report/record/record.h"
#include "report/samples.h"
#include "report/sections.h"
#include "report/slides/slide_pages.h"
#include "store/files.h"
#include "store/scenario/examples.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

#include <array>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

/// A report on disk, read back through Poppler and qpdf.
template <class Kind>
class Printed {
public:
    explicit Printed(const Scenario& scenario, const CatalogPtr& catalog = frozenCatalog())
        : pages(reportSubject(compared(scenario, catalog)))
    {
        writeFileSafely(m_path.toStdString(), pages.pdf());
    }

    /// With single spaces; of one page, counted from 1, or of all.
    std::string text(int page = 0) const
    {
        const QString first = QString::number(page);
        return QString::fromStdString(outputOfTool("pdftotext", {"-raw", "-f", first, "-l", first, m_path, "-"}))
            .simplified()
            .toStdString();
    }
    std::string info() const { return outputOfTool("pdfinfo", {m_path}); }
    qsizetype images() const
    {
        return QString::fromStdString(outputOfTool("pdfimages", {"-list", m_path}))
            .count(QRegularExpression("\\d +image +\\d"));
    }

    /// The first of: a damaged file, a word outside the margins, two words that overlap, or a page left empty.
    QString fault() const
    {
        outputOfTool("qpdf", {"--check", m_path});
        const QRectF printable = QRectF({}, pages.size() * 0.75).adjusted(46, 15, -46, -15);
        const QRegularExpression word("xMin=\"(.*?)\" yMin=\"(.*?)\" xMax=\"(.*?)\" yMax=\"(.*?)\">(.*?)<");
        const QStringList sheets =
            QString::fromStdString(outputOfTool("pdftotext", {"-bbox", m_path, "-"})).split("<page ").mid(1);
        for (qsizetype page = 0; page < sheets.size(); ++page) {
            const QString where = "page " + QString::number(page + 1) + ": ";
            std::vector<std::pair<QRectF, QString>> words;
            for (const QRegularExpressionMatch& match : word.globalMatch(sheets[page])) {
                const auto number = [&](int index) { return match.captured(index).toDouble(); };
                const QRectF whole(QPointF(number(1), number(2)), QPointF(number(3), number(4)));
                // A word's box is taller than its letters.
                const QRectF box = whole.adjusted(0.5, whole.height() / 4, -0.5, -whole.height() / 4);
                if (!box.isValid())
                    continue;
                if (!printable.contains(box))
                    return where + match.captured(5) + " is outside the margins";
                for (const auto& [other, text] : words)
                    if (other.intersects(box))
                        return where + match.captured(5) + " overlaps " + text;
                words.emplace_back(box, match.captured(5));
            }
            if (words.size() < 30)
                return where + "next to nothing is on it";
        }
        return sheets.size() == pages.count() ? QString() : "pages are missing";
    }

    const Kind pages;

private:
    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("report.pdf");
};

using PrintedReport = Printed<ReportPages>;
using PrintedSlides = Printed<SlidePages>;

Scenario twentyWorkloads()
{
    Scenario scenario = rentedSample();
    scenario.workloads.resize(20, scenario.workloads.front());
    for (size_t index = 0; index < scenario.workloads.size(); ++index)
        scenario.workloads[index].name = "Team " + std::to_string(index + 1) + " cluster";
    return scenario;
}

Scenario namedThroughout(const QString& text)
{
    Scenario scenario = mixedSample();
    const std::string name = text.toStdString();
    scenario.report = {.title = name, .author = name, .organisation = name, .notes = name};
    scenario.description = name;
    for (Workload& workload : scenario.workloads)
        workload.name = name;
    return scenario;
}

} // namespace

class PdfTest : public QObject {
    Q_OBJECT
private slots:
    void firstPageStandsAlone()
    {
        const Scenario scenario = rentedSample();
        const std::string page = PrintedReport(scenario).text(1);
        // Half of $134,904 is spent by month 6, and today's bill comes to 12 × $15,000.
        for (const char* piece : {"Research cluster", "December 25, 2026", "8 × H100 SXM at Nebius, on demand", "$135K",
                                  "Total commitment", "Spend through month 6", "$67.5K", "Why this option",
                                  "Doing nothing $180K", "Risks", "Approved by", "Page 1 of"})
            VERIFY_SAYS(page, piece);
        VERIFY_SAYS(page, fingerprintOf(*compared(scenario)));
    }

    void firstPageAsksForTheUsersChoice()
    {
        Scenario scenario = rentedSample();
        scenario.finance.discountRate = 0;
        scenario.workloads[0].choice = compared(scenario)
                                           ->workloads[0]
                                           .first([](const Option& option) {
                                               return option.offer->provider->id == "lambda" && option.instances == 1;
                                           })
                                           ->id();
        scenario.workloads[0].choiceReason = "Our data is <b>already</b> there.";
        const std::string page = PrintedReport(scenario).text(1);
        // 4,380 hours at $31.92 against $30.80.
        for (const char* piece : {"chosen by the requester 8 × H100 SXM at Lambda", "Our data is <b>already</b> there.",
                                  "Premium $4,910", "Ridgepoint's pick: 8 × H100 SXM at Nebius, on demand, at $135K"})
            VERIFY_SAYS(page, piece);
    }

    void firstPageListsThePins()
    {
        Scenario scenario = rentedSample();
        scenario.limits = {};
        scenario.pins = {{0, "aws/us-east-1/p5.48xlarge/on-demand"}};
        // 4,380 hours at $55.04.
        VERIFY_SAYS(PrintedReport(scenario).text(1), "8 × H100 SXM at AWS, on demand $241K");
    }

    void printsEverySectionWithChartsAsVectors()
    {
        Scenario scenario = mixedSample();
        scenario.report.notes = "Reviewed with the platform team.";
        scenario.variants = {{"Higher rate", {{"finance.discount_rate", 0.2}}}};
        const PrintedReport report(scenario);
        const std::string text = report.text();
        const std::string page = reportHtml(reportSubject(compared(scenario)));
        int number = 0;
        char letter = 'A';
        for (const ReportSection& section : reportSections()) {
            if (section.id == "sharing") // It takes several small services.
                continue;
            const std::string mark = section.inAppendix ? std::string(1, letter++) : std::to_string(++number);
            VERIFY_SAYS(text, mark + " " + section.title);
            VERIFY_SAYS(page, mark + "</span> " + section.title);
        }
        for (const char* piece : {"Cash by quarter", "Capital Operating", "NPV", "IRR", "Low, base and high cases",
                                  "Memory fit", "frozen for tests", "Higher rate"})
            VERIFY_SAYS(text, piece);
        const std::string last = std::to_string(report.pages.count());
        VERIFY_SAYS(report.text(report.pages.count()), "Page " + last + " of " + last);
        QCOMPARE(report.images(), 0);
    }

    void theMainPartIsShortAndRepeatsNothing()
    {
        Scenario scenario = boughtSample();
        scenario.report.sections = sectionsOrMainPart(scenario.report);
        const PrintedReport report(scenario);
        QVERIFY2(report.pages.count() <= 7, std::to_string(report.pages.count()).c_str());
        QVERIFY(report.text().find("What was ruled out") == std::string::npos);
        for (const QString& sentence : QString::fromStdString(report.text(1)).split(". ")) {
            if (sentence.size() > 60)
                QVERIFY2(report.text(2).find(sentence.toStdString()) == std::string::npos, qPrintable(sentence));
        }
    }

    void assumptionsShowValuesAndSourcesHaveNames()
    {
        const auto bought = compared(boughtSample());
        int checked = 0;
        for (const std::vector<Cell>& row : assumptionsTable(*bought).rows) {
            for (const char* name : {"electricity", "PUE", "rack fee", "resale value"}) {
                if (row[0].text.ends_with(name) && ++checked)
                    QVERIFY2(row[1].text.find_first_of("0123456789") <= 1, row[1].text.c_str());
            }
        }
        QCOMPARE(checked, 4);
        const std::vector<Cell> price = sourcesTable(*compared(rentedSample())).rows.front();
        QVERIFY2(
            QRegularExpression("^Nebius price list, [A-Z][a-z]+ 20\\d\\d$").match(price[1].text.c_str()).hasMatch(),
            price[1].text.c_str());
    }

    void theWebPageStandsAloneAndKeepsTextAsText()
    {
        const QString name = "\"></title></svg><script>alert(1)</script><img src=//a.example/b>&amp;";
        Scenario scenario = namedThroughout(name);
        scenario.variants = {{name.toStdString(), {{"finance.discount_rate", 0.2}}}};
        Quote& quote = scenario.quotes.emplace_back();
        quote.id = "q";
        quote.vendor = "<script>a"; // It is drawn in the charts.
        quote.accelerator = "h100-sxm";
        quote.devices = 16;
        quote.price = 2;
        const QString page = QString::fromStdString(reportHtml(reportSubject(compared(scenario))));
        QVERIFY(page.count(name.toHtmlEscaped()) >= 8 && page.contains("<svg"));
        static const QRegularExpression loads(
            "<(script|img|image|link|iframe|object)\\b|href=\"[^#]|url\\([^#]|@import");
        QCOMPARE(loads.match(page).captured(), QString());
    }

    void slidesAreWidescreenAndClean_data()
    {
        QTest::addColumn<int>("sample");
        int sample = 0;
        for (const char* name : {"rented", "long names", "twenty workloads", "nothing fits"})
            QTest::newRow(name) << sample++;
    }
    void slidesAreWidescreenAndClean()
    {
        QFETCH(int, sample);
        std::vector samples{rentedSample(), namedThroughout(QString("A rather long title ").repeated(10).trimmed()),
                            twentyWorkloads(), hopelessSample()};
        samples.at(sample).finance.currentBill.reset();
        const PrintedSlides slides(samples.at(sample));
        VERIFY_SAYS(slides.info(), "960 x 540 pts");
        QCOMPARE(slides.fault(), QString());
        const std::array openings{"$135K", "2 workloads", "$2.7M", "No offer can run"};
        VERIFY_SAYS(slides.text(1), openings.at(sample));
    }

    void printsOnlyTheChosenSections()
    {
        Scenario scenario = rentedSample();
        scenario.report.sections = {"summary"};
        QCOMPARE(PrintedReport(scenario).pages.count(), 1);

        scenario.report.sections = {"cash"};
        const std::string text = PrintedReport(scenario).text();
        VERIFY_SAYS(text, "Total $0 $134,904 $134,904");
        QVERIFY(text.find("Assumptions") == std::string::npos);

        scenario.report.sections = {"cahs"};
        QVERIFY_THROWS_EXCEPTION(InputError, PrintedReport{scenario});
    }

    void followsThePaperAndTheCurrency()
    {
        Scenario scenario = rentedSample();
        VERIFY_SAYS(PrintedReport(scenario).info(), "(A4)");
        scenario.report = {.paper = Paper::Letter, .currency = "EUR", .currencyPerUsd = 0.5};
        const PrintedReport report(scenario);
        VERIFY_SAYS(report.info(), "(letter)");
        VERIFY_SAYS(report.text(), "€67,452");
        for (int page = 1; page <= report.pages.count(); ++page)
            VERIFY_SAYS(report.text(page), "EUR at 0.5 to the US dollar");
    }

    void printsALogoAndRefusesABadOne()
    {
        const QTemporaryDir folder;
        Scenario scenario = rentedSample();
        scenario.report.sections = {"summary"};
        scenario.report.logo = folder.filePath("logo.png").toStdString();
        QVERIFY_THROWS_EXCEPTION(InputError, PrintedReport{scenario});

        QImage logo(3000, 500, QImage::Format_RGB32);
        logo.fill(Qt::darkGreen);
        QVERIFY(logo.save(folder.filePath("logo.png")));
        QCOMPARE(PrintedReport(scenario).images(), 1);

        writeFileSafely(scenario.report.logo, readFile(scenario.report.logo, largestLogo).substr(0, 100));
        QVERIFY_THROWS_EXCEPTION(InputError, PrintedReport{scenario});

        writeFileSafely(scenario.report.logo, "<svg width='40' height='10'><rect width='40' height='10'/></svg>");
        QCOMPARE(PrintedReport(scenario).images(), 1);
    }

    void printsNamesAsTyped_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("markup") << "<b>x</b> <img src=a.png> R&amp;D";
        QTest::newRow("placeholders") << "%1 %2 %n =1+1";
        QTest::newRow("Japanese") << "大規模言語モデルの長期導入計画";
        QTest::newRow("Cyrillic and Greek") << "План закупки Ελλάδα";
    }
    void printsNamesAsTyped()
    {
        QFETCH(QString, name);
        const PrintedReport report(namedThroughout(name));
        QCOMPARE(report.fault(), QString());
        QCOMPARE(report.pages.warning(), std::string());
        // As title, organisation, author, purpose and each of two workloads.
        QVERIFY2(QString::fromStdString(report.text(1)).count(name) >= 6, report.text(1).c_str());
    }

    void setsLongNamesWithinThePage_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("words") << QString("A rather long title ").repeated(10).trimmed();
        QTest::newRow("one word") << QString(200, 'W');
        QTest::newRow("Japanese") << QString("計算基盤の調達と運用").repeated(20);
    }
    void setsLongNamesWithinThePage()
    {
        QFETCH(QString, name);
        Scenario scenario = namedThroughout(name);
        scenario.report.paper = Paper::Letter;
        const PrintedReport report(scenario);
        QCOMPARE(report.fault(), QString());
        VERIFY_SAYS(QString::fromStdString(report.text(1)).remove(' ').toStdString(), name.remove(' ').toStdString());
        VERIFY_SAYS(report.text(1), "Approved by");
    }

    void longNotesRunOnOverPages()
    {
        Scenario scenario = rentedSample();
        for (int line = 1; line <= 130; ++line)
            scenario.report.notes += "Point " + std::to_string(line) + " of the review.\n";
        const PrintedReport report(scenario);
        QCOMPARE(report.fault(), QString());
        QCOMPARE(QString::fromStdString(report.text()).count("of the review."), 130);
    }

    void namesEachOfTwentyWorkloads()
    {
        const PrintedReport report(twentyWorkloads());
        QCOMPARE(report.fault(), QString());
        VERIFY_SAYS(report.text(1), "$2.7M"); // 20 × $134,904
        VERIFY_SAYS(report.text(1), "Approved by");
        const std::string text = report.text();
        for (const Workload& workload : twentyWorkloads().workloads)
            VERIFY_SAYS(text, workload.name);
    }

    void asksForNoSignatureWhenNothingFits()
    {
        Scenario partly = hopelessSample();
        partly.workloads.push_back(rentedSample().workloads.front());
        for (const Scenario& scenario : {hopelessSample(), partly}) {
            const PrintedReport report(scenario);
            QCOMPARE(report.fault(), QString());
            VERIFY_SAYS(report.text(1), "Nothing fits");
            VERIFY_SAYS(report.text(), "What was ruled out");
            QVERIFY(report.text(1).find("Approved by") == std::string::npos);
        }
    }

    void showsThePipelinesStages()
    {
        const PrintedReport report(pipelineSample());
        QCOMPARE(report.fault(), QString());
        for (const char* piece : {"Embed", "Answer", "Bottleneck", "All accelerator"})
            VERIFY_SAYS(report.text(), piece);
    }

    void setsEveryExampleCleanly_data()
    {
        QTest::addColumn<QString>("id");
        for (const Example& example : examples())
            QTest::newRow(example.id.c_str()) << QString::fromStdString(example.id);
    }
    void setsEveryExampleCleanly()
    {
        QFETCH(QString, id);
        const CatalogPtr catalog = shippedCatalog();
        const PrintedReport report(loadExample(id.toStdString(), *catalog), catalog);
        QCOMPARE(report.fault(), QString());
        VERIFY_SAYS(report.text(), "payback IRR"); // The narrowest column's title is not broken.
    }
};

RIDGEPOINT_TEST(PdfTest)
#include "pdf_test.moc"
