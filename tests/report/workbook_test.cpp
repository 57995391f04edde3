#include "plan/books.h"
#include "present/decision/approval.h"
#include "report/record/record.h"
#include "report/samples.h"
#include "report/spreadsheet.h"
#include "report/workbook/workbook.h"
#include "store/files.h"
#include "store/prices/sheet_quotes.h"
#include "store/scenario/examples.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QTemporaryDir>
#include <QTest>

#include <cmath>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

constexpr int summarySheet = 1;
constexpr int inputsSheet = 2;
constexpr int periodsSheet = 4;

/// A workbook, what is typed into it, and the scenario for which the engine must then give the same figures.
struct WorkbookTrial {
    Scenario exported;
    std::vector<std::pair<QString, double>> typed;
    Scenario expected = exported;
    CatalogPtr catalog = frozenCatalog();
};

WorkbookTrial atAnotherRate(Scenario scenario)
{
    // The workbook keeps to its option, which at another rate need not be the best.
    scenario.workloads[0].choice = compared(scenario)->requested(0)->id();
    WorkbookTrial trial{scenario, {{"Discount rate", 0.13}}};
    trial.expected.finance.discountRate = 0.13;
    return trial;
}

std::map<QString, WorkbookTrial> workbookTrials()
{
    std::map<QString, WorkbookTrial> trials{{"rented", {rentedSample()}},
                                            {"bought", {boughtSample()}},
                                            {"mixed", {mixedSample()}},
                                            {"pipeline", {pipelineSample()}},
                                            {"rented-rate", atAnotherRate(rentedSample())},
                                            {"bought-rate", atAnotherRate(boughtSample())}};

    WorkbookTrial rent{rentedSample(), {{"Rent: H100 SXM · Nebius", 25}}};
    rent.exported.terms.quotes["nebius/eu-north1/gpu-h100-sxm_8gpu/on-demand"] = 30;
    rent.expected.terms.quotes["nebius/eu-north1/gpu-h100-sxm_8gpu/on-demand"] = 25;
    trials.emplace("rent-price", rent);

    WorkbookTrial spot{rentedSample(), {{"Rent: H100 SXM · Nebius", 12}}};
    spot.exported.limits.plans = spot.expected.limits.plans = {"spot"};
    spot.exported.terms.quotes["nebius/eu-north1/gpu-h100-sxm_8gpu/spot"] = 15;
    spot.expected.terms.quotes["nebius/eu-north1/gpu-h100-sxm_8gpu/spot"] = 12;
    trials.emplace("spot-price", spot);

    WorkbookTrial purchase{boughtSample(), {{"Server:", 240000}, {"Electricity", 0.2}}};
    purchase.expected.terms.purchaseQuotes["8x H100 HGX server/new"] = 240000;
    purchase.expected.ownership.electricityPerKilowattHour = 0.2 * units::usd;
    trials.emplace("purchase-price", purchase);

    WorkbookTrial euros{boughtSample(), {{"Exchange rate", 0.8}}};
    euros.exported.report = {.currency = "EUR", .currencyPerUsd = 0.9};
    euros.expected.report = {.currency = "EUR", .currencyPerUsd = 0.8};
    trials.emplace("euros", euros);

    const auto atUtilization = [](Scenario scenario, double utilization) {
        scenario.workloads[0].choice = compared(scenario)->requested(0)->id();
        WorkbookTrial trial{scenario, {{"Utilization", utilization}}};
        trial.expected.workloads[0].holding.utilization = utilization;
        return trial;
    };
    trials.emplace("rented-utilization", atUtilization(rentedSample(), 0.4));
    trials.emplace("bought-utilization", atUtilization(boughtSample(), 0.9));
    Scenario credited = rentedSample();
    credited.terms.credits["nebius"] = 120'000;
    trials.emplace("credited-utilization", atUtilization(credited, 0.4));

    WorkbookTrial resale{boughtSample(), {{"Resale value", 0.35}, {"Contingency", 0.1}}};
    resale.expected.ownership.resaleShare = 0.35;
    resale.expected.finance.contingency = 0.1;
    trials.emplace("resale", resale);

    Scenario quoted = rentedSample();
    quoted.finance.horizonMonths = 24;
    for (const SheetQuote& read : loadSheetQuotes(RIDGEPOINT_SOURCE_DIR "/tests/store/quotes/four-quotes.csv",
                                                  *frozenCatalog(), {}, {.usdPerUnit = {{"EUR", 1.16}}})
                                      .quotes)
        quoted.quotes.push_back(read.quote);
    for (const Quote& quote : quoted.quotes) {
        quoted.workloads[0].choice = "quote/" + quote.id;
        trials.emplace(QString::fromStdString(quote.id), WorkbookTrial{quoted});
    }

    const CatalogPtr shipped = shippedCatalog();
    for (const Example& example : examples())
        trials.emplace(QString::fromStdString(example.id),
                       WorkbookTrial{.exported = loadExample(example.id, *shipped), .catalog = shipped});
    return trials;
}

} // namespace

class WorkbookTest : public QObject {
    Q_OBJECT

    Spreadsheet written(const Comparison& comparison, const QString& name) const
    {
        const QString path = m_folder.filePath(name + ".written");
        writeFileSafely(path.toStdString(), workbookOf(comparison));
        return Spreadsheet(path);
    }
    Spreadsheet computed(const QString& name) const
    {
        return Spreadsheet(m_folder.filePath("computed/" + name + ".xlsx"));
    }
    void addTrials(bool untouchedOnly) const
    {
        QTest::addColumn<QString>("name");
        for (const auto& [name, trial] : m_trials)
            if (trial.typed.empty() || !untouchedOnly)
                QTest::newRow(qPrintable(name)) << name;
    }

    QTemporaryDir m_folder;
    std::map<QString, WorkbookTrial> m_trials = workbookTrials();

private slots:
    /// LibreOffice is slow to start, so it computes them all at once.
    void initTestCase()
    {
        for (const auto& [name, trial] : m_trials) {
            Spreadsheet book = written(*compared(trial.exported, trial.catalog), name);
            for (const auto& [label, value] : trial.typed)
                book.setInput(label, value);
            book.saveUncomputed(m_folder.filePath(name + ".xlsx"));
        }
        Spreadsheet mixed(m_folder.filePath("mixed.written"));
        mixed.setInput("Discount rate", 0.13);
        mixed.saveUncomputed(m_folder.filePath("mixed-rate.xlsx"));
        computeSpreadsheets(m_folder.path());
    }

    void computesAHandWorkedRent()
    {
        // $30.80 × 365 hours = $11,242 a month, paid at the end of each of 12 months.
        const auto annuity = [](double rate) { return (1 - 1 / (1 + rate)) / (std::pow(1 + rate, 1.0 / 12) - 1); };
        VERIFY_WITHIN(computed("rented").numberBeside(summarySheet, "Total"), 134904, 0.01);
        VERIFY_WITHIN(computed("rented").numberBeside(summarySheet, "Present value"), 11242 * annuity(0.1), 0.01);
        VERIFY_WITHIN(computed("rented-rate").numberBeside(summarySheet, "Present value"), 11242 * annuity(0.13), 0.01);
        VERIFY_WITHIN(computed("rented").numberBeside(summarySheet, "Alternative 1", 'E'),
                      (15000 - 11242) * annuity(0.1), 0.01);
        VERIFY_WITHIN(computed("rent-price").numberBeside(summarySheet, "Total"), 25 * 4380, 0.01);
    }

    void computesTheQuotesAsWritten()
    {
        VERIFY_WITHIN(computed("polarnode").numberBeside(summarySheet, "Total"), 3'826'368 * 1.16, 0.01);
        VERIFY_WITHIN(computed("polarnode").numberBeside(summarySheet, "Due upfront"), 956'592 * 1.16, 0.01);
        VERIFY_WITHIN(computed("aws").numberBeside(summarySheet, "Due upfront"), 128 * 3.4 * 26 * 168 * 1.16, 0.01);
        VERIFY_WITHIN(computed("dell").numberBeside(summarySheet, "Hardware"), 3'920'000 * 1.16, 0.01);
        // The sheet gives no delivery date, so the usual 1.84 months are bridged on demand.
        VERIFY_WITHIN(computed("dell-financial-services").numberBeside(summarySheet, "Compute"),
                      118'500 * 36 * 1.16 + 1.84 * 11242, 0.01);
        VERIFY_WITHIN(computed("rented-utilization").numberBeside(summarySheet, "Total"), 30.80 * 8760 * 0.4, 0.01);
        VERIFY_WITHIN(computed("credited-utilization").numberBeside(summarySheet, "Total"), 0, 0.01);
    }

    /// At another rate the engine may choose other sizes, which the workbook does not.
    void discountsSeveralWorkloadsAtAnotherRate()
    {
        const Charges flows = compared(mixedSample())->decision.value().request.charges;
        VERIFY_DOLLARS(presentValue(flows, Discounting(0.13)),
                       computed("mixed-rate").numberBeside(summarySheet, "Present value"));
    }

    void matchesTheEngine_data() { addTrials(false); }
    void matchesTheEngine()
    {
        QFETCH(QString, name);
        const WorkbookTrial& trial = m_trials.at(name);
        const auto comparison = compared(trial.expected, trial.catalog);
        const Cost cost = comparison->decision.value().request.cost;
        const std::vector<BusinessCase> cases = businessCases(*comparison);
        const Spreadsheet book = computed(name);
        const auto shown = [&](Money amount) {
            return amount / units::usd * trial.expected.report.displayRate().value_or(1);
        };
        VERIFY_WITHIN(book.numberBeside(summarySheet, "Total"), shown(cost.total), 0.01);
        VERIFY_WITHIN(book.numberBeside(summarySheet, "Present value"), shown(cost.presentValue), 0.01);
        VERIFY_WITHIN(book.numberBeside(summarySheet, "Total commitment"), shown(cost.liability), 0.01);
        VERIFY_WITHIN(book.numberBeside(summarySheet, "Due upfront"), shown(cost.dueUpfront), 0.01);
        VERIFY_WITHIN(book.numberBeside(summarySheet, "Contingency"), shown(contingencyOf(trial.expected, cost)), 0.01);
        for (const FiscalYear& year : fiscalYears(comparison->decision.value().request, Context(*comparison))) {
            const QString row = QString::number(year.year);
            VERIFY_WITHIN(book.numberBeside(periodsSheet, row), shown(year.cash), 0.01);
            VERIFY_WITHIN(book.numberBeside(periodsSheet, row, 'D'), shown(year.depreciation), 0.01);
            VERIFY_WITHIN(book.numberBeside(periodsSheet, row, 'F'), shown(year.expense()), 0.01);
        }
        VERIFY_WITHIN(book.numberBeside(periodsSheet, "Total", 'F'), shown(cost.total), 0.01);
        for (size_t index = 0; index < cases.size(); ++index) {
            const BusinessCase& other = cases[index];
            const QString row = "Alternative " + QString::number(index + 1);
            VERIFY_WITHIN(book.numberBeside(summarySheet, row), shown(other.other.cost.total), 0.01);
            VERIFY_WITHIN(book.numberBeside(summarySheet, row, 'E'), shown(other.netPresentValue), 0.01);
            if (other.paybackMonths)
                VERIFY_WITHIN(book.numberBeside(summarySheet, row, 'F'), *other.paybackMonths, 1e-4);
            if (other.discountedPaybackMonths)
                VERIFY_WITHIN(book.numberBeside(summarySheet, row, 'G'), *other.discountedPaybackMonths, 1e-4);
            if (const std::optional<double> rate = other.internalRateOfReturn)
                VERIFY_WITHIN(book.numberBeside(summarySheet, row, 'H'), *rate, 1e-4 * std::max(1.0, *rate));
        }
    }

    void cachesWhatEachFormulaComesTo_data() { addTrials(true); }
    void cachesWhatEachFormulaComesTo()
    {
        QFETCH(QString, name);
        const Spreadsheet ours(m_folder.filePath(name + ".written"));
        const Spreadsheet theirs = computed(name);
        int formulas = 0;
        for (int sheet = 1; sheet <= ours.sheetCount(); ++sheet) {
            const QMap<QString, SpreadsheetCell> cached = ours.cells(sheet);
            const QMap<QString, SpreadsheetCell> results = theirs.cells(sheet);
            for (auto cell = cached.begin(); cell != cached.end(); ++cell) {
                if (!cell->isFormula)
                    continue;
                ++formulas;
                const QString result = results[cell.key()].value;
                bool isNumber = false;
                const double difference = result.toDouble(&isNumber) - cell->value.toDouble();
                QVERIFY2(
                    isNumber ? std::abs(difference) < 0.001 : result == cell->value,
                    qPrintable(QString("sheet %1, %2: %3, not %4").arg(sheet).arg(cell.key(), cell->value, result)));
            }
        }
        QVERIFY(formulas > 30);
        QCOMPARE(ours.chartCount(), 2);
    }

    void keepsNamesAsText()
    {
        Scenario scenario = mixedSample();
        scenario.report = {.title = "=1+1", .author = "<b>x</b> %1", .notes = "@SUM(A1) 日本語 _x0041_\x01"};
        scenario.workloads[0].name = "=HYPERLINK(\"x\")";
        const auto comparison = compared(scenario);
        const Spreadsheet book = written(*comparison, "names");
        QStringList texts;
        for (int sheet = 1; sheet <= book.sheetCount(); ++sheet)
            for (const SpreadsheetCell& cell : book.cells(sheet))
                if (!cell.isFormula)
                    texts << cell.value;
        QVERIFY(texts.contains("=1+1"));
        QVERIFY(texts.contains("=HYPERLINK(\"x\")"));
        // The format's own escape is itself escaped.
        QVERIFY(texts.contains("@SUM(A1) 日本語 _x005F_x0041_"));
        VERIFY_SAYS(book.cells(summarySheet)["A2"].value.toStdString(), "<b>x</b> %1");
        VERIFY_SAYS(book.cells(summarySheet)["A2"].value.toStdString(), fingerprintOf(*comparison));
    }

    void saysSoWhenNothingFits()
    {
        const Spreadsheet book = written(*compared(hopelessSample()), "hopeless");
        QVERIFY(!book.cells(summarySheet)["A3"].value.isEmpty());
        QVERIFY(book.cells(inputsSheet).size() > 10);
        QCOMPARE(book.chartCount(), 0);
    }
};

RIDGEPOINT_TEST(WorkbookTest)
#include "workbook_test.moc"
