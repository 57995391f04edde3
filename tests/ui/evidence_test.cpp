#include "support/checks.h"
#include "support/suite.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/table_view.h"
#include "ui/window_fixture.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

QWidget& showEvidence(WindowFixture& fixture)
{
    QWidget* page = fixture.window.showPage("Evidence");
    fixture.settle();
    return *page;
}

const Table& evidenceTable(const QWidget& page, const QString& name)
{
    return controlNamed<TableView>(page, name)->table();
}

size_t runsPlotted(const QWidget& page)
{
    size_t points = 0;
    for (const PlotSeries& series : std::get<PlotSpec>(page.findChild<ChartCard*>()->spec().content).series)
        points += series.style == PlotSeries::Style::Points ? series.points.size() : 0;
    return points;
}

void chooseEvidence(const QWidget& page, const QString& box, const QString& choice)
{
    controlNamed<QComboBox>(page, box)->setCurrentText(choice);
}

} // namespace

class EvidenceTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { prepareApplication(); }

    void filtersNarrowTheChartAndTheErrorsTogether()
    {
        WindowFixture fixture;
        const QWidget& page = showEvidence(fixture);
        const auto& plot = std::get<PlotSpec>(page.findChild<ChartCard*>()->spec().content);
        QVERIFY(plot.x.logarithmic && plot.y.logarithmic);
        QCOMPARE(runsPlotted(page), 1253U);

        chooseEvidence(page, "Publisher", "Intel");
        chooseEvidence(page, "Group the errors by", "Accelerator");
        QCOMPARE(runsPlotted(page), 31U);
        const Table& errors = evidenceTable(page, "Errors by group");
        QCOMPARE(errors.rows.size(), 3U);
        QCOMPARE(errors.rows[0][1].text, "31");
        QCOMPARE(errors.rows[2][0].text, "Gaudi 3");
        QCOMPARE(errors.rows[2][1].text, "20");

        QLineEdit* words = controlNamed<QLineEdit>(page, "Filter the runs");
        QTest::keyClicks(words, "405b");
        QCOMPARE(runsPlotted(page), 0U);
        VERIFY_SAYS(page.findChild<ChartCard*>()->spec().caption, "No published run");
        words->clear();

        // Intel published no times to the first token, so that choice lapses.
        chooseEvidence(page, "Metric", "Time to first token");
        QCOMPARE(runsPlotted(page), 756U);
    }

    void theNearestRunsFollowTheSelectedOption()
    {
        WindowFixture fixture;
        const QWidget& page = showEvidence(fixture);
        const auto select = [&fixture](std::string_view accelerator) {
            for (const Option& option : fixture.document.results().ranking().options) {
                if (option.offer->accelerator->id == accelerator)
                    fixture.document.selectOffer(std::string(option.offer->id));
            }
            fixture.settle();
        };
        select("tpu-v6e");
        VERIFY_SAYS(evidenceTable(page, "Closest published runs").rows.at(0)[0].text, "v6e");
        VERIFY_SAYS(labelsIn(page), "github.com/");
        select("l4");
        VERIFY_SAYS(labelsIn(page), "On L4 the evidence is");
    }

    void aTrainingWorkloadOpensOnTrainingRuns()
    {
        WindowFixture fixture(
            scenarioOf("{\"workloads\": [{\"kind\": \"llm-training\", \"model\": \"Llama-3.1-8B\"}]}"));
        const QWidget& page = showEvidence(fixture);
        QCOMPARE(controlNamed<QComboBox>(page, "Metric")->currentText(), "Training throughput");
        QCOMPARE(runsPlotted(page), 552U);
    }
};

RIDGEPOINT_TEST(EvidenceTest)
#include "evidence_test.moc"
