#include "present/text/phrases.h"
#include "support/suite.h"
#include "ui/meeting/presentation.h"
#include "ui/meeting/what_if_page.h"
#include "ui/meeting/winner_map_card.h"
#include "ui/widgets/table_view.h"
#include "ui/window_fixture.h"

#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QSlider>
#include <QTest>
#include <QUndoStack>

using namespace ridgepoint;
using testing::controlNamed;

namespace {

/// For 26,280 hours, one machine costs $55.04 for each busy hour, or $543,866 committed.
Scenario machineOnTwoPlans()
{
    return testing::scenarioOf(R"({"workloads": [{"kind": "capacity", "accelerator": "h100-sxm", "utilization": 0.5}],
        "limits": {"providers": ["aws"], "plans": ["on-demand", "3y"]}, "finance": {"discount_rate": 0}})");
}

/// Searches the list that is open, and takes the first match.
void pickFromOpenList(const QString& words)
{
    const QWidget* picker = QApplication::activePopupWidget();
    QVERIFY(picker);
    auto* search = picker->findChild<QLineEdit*>();
    search->setText(words);
    QTest::keyClick(search, Qt::Key_Return);
}

QString shownCell(const TableView& view, const std::string& rowTitle, size_t column)
{
    for (const std::vector<Cell>& row : view.table().rows) {
        if (row[0].text == rowTitle && column < row.size())
            return QString::fromStdString(row[column].text);
    }
    return {};
}

} // namespace

class MeetingViewsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { testing::prepareApplication(); }

    void pinsFollowEditsAndTheBaselineCanBeChosen()
    {
        testing::WindowFixture f(machineOnTwoPlans());
        const QWidget* tab = f.window.showCompareTab("Side by side");
        f.settle();
        const auto* table = tab->findChild<TableView*>();
        QCOMPARE(shownCell(*table, "Total cost", 1), "$544K ✓");

        controlNamed(*tab, "Baseline…")->click();
        pickFromOpenList("on demand");
        f.settle();
        QVERIFY(f.document.scenario().pins.at(0).offer.ends_with("on-demand"));
        QCOMPARE(shownCell(*table, "Total cost", 1), "$723K");
        f.type("workloads[0].utilization", "25");
        QCOMPARE(shownCell(*table, "Total cost", 1), "$362K ✓");

        const size_t pinned = f.document.scenario().pins.size();
        controlNamed(*tab, "Unpin…")->click();
        pickFromOpenList("commitment");
        QCOMPARE(f.document.scenario().pins.size(), pinned - 1);
        f.settle();
        controlNamed(*tab, "Pin an option…")->click();
        pickFromOpenList("");
        QVERIFY(f.document.scenario().pins.size() >= pinned);
    }

    void aVariantIsMadeNamedPinnedAdoptedAndUndone()
    {
        testing::WindowFixture f(machineOnTwoPlans());
        const auto* page = dynamic_cast<WhatIfPage*>(f.window.showPage("What if"));
        controlNamed(*page, "New variant")->click();
        pickFromOpenList("Utilization");
        QTRY_VERIFY(controlNamed<QLineEdit>(*page, "Utilization"));
        for (const auto& [name, text] : {std::pair("Utilization", "25"), {"Variant name", "<b>x</b> %1"}}) {
            controlNamed<QLineEdit>(*page, name)->selectAll();
            QTest::keyClicks(controlNamed<QLineEdit>(*page, name), text);
        }
        QCOMPARE(f.document.scenario().variants,
                 (std::vector<Variant>{{"<b>x</b> %1", {{"workloads[0].utilization", 0.25}}}}));
        const auto* table = controlNamed<TableView>(*page, "Variants and their answers");
        QTRY_COMPARE(shownCell(*table, "<b>x</b> %1", 3), "$362K");
        QCOMPARE(shownCell(*table, "Base scenario", 3), "$544K");

        controlNamed(*page, "Pin its best option")->click();
        f.settle();
        QCOMPARE(controlNamed<TableView>(f.window, "Options side by side")->table().columns.at(2).title, "<b>x</b> %1");

        f.window.showPage("What if");
        controlNamed(*page, "Apply to scenario")->click();
        QCOMPARE(f.document.scenario().workloads[0].holding.utilization, 0.25);
        QTRY_COMPARE(shownCell(*table, "Base scenario", 3), "$362K");
        controlNamed(*page, "Delete")->click();
        QTRY_COMPARE(table->table().rows.size(), 1U);
        f.document.undoStack().setIndex(0);
        QVERIFY(f.document.scenario() == machineOnTwoPlans());
    }

    void theMapFillsInOverTheChosenInputs()
    {
        testing::WindowFixture f(machineOnTwoPlans());
        const WinnerMapCard& map = dynamic_cast<WhatIfPage*>(f.window.showPage("What if"))->map();
        const auto upwards = [&] {
            const auto* grid = std::get_if<GridSpec>(&map.spec().content);
            return grid ? QString::fromStdString(grid->yTitle) : QString();
        };
        QTRY_COMPARE(upwards(), "Horizon (months)");
        controlNamed(map, "Vertical axis")->click();
        pickFromOpenList("Discount rate");
        QTRY_COMPARE(upwards(), "Discount rate");
        QCOMPARE(std::get<GridSpec>(map.spec().content).legend.size(), 2U);
    }

    void aSliderAnswersLiveAndLeavesTheScenarioAlone()
    {
        testing::WindowFixture f(machineOnTwoPlans());
        f.command("Present")->trigger();
        auto* show = f.window.findChild<Presentation*>();
        QVERIFY(show && show->isFullScreen() && QTest::qWaitForWindowExposed(show));
        const auto said = [&] { return controlNamed<QWidget>(*show, "Slide")->accessibleDescription(); };
        QVERIFY2(said().contains("$544K"), qPrintable(said()));

        auto* slider = controlNamed<QSlider>(*show, "Utilization");
        while (slider->accessibleDescription() != "25% (was 50%)" && slider->value() > 0)
            QTest::keyClick(slider, Qt::Key_Left);
        QTRY_VERIFY2(said().contains("$362K instead of $544K"), qPrintable(said()));
        QCOMPARE(show->topic(), SlideTopic::Recommendation);
        QVERIFY(!f.document.isModified());

        QTest::keyClick(show, Qt::Key_K);
        f.settle();
        QCOMPARE(f.document.scenario().variants.at(0).changes.at("workloads[0].utilization"), FieldValue(0.25));
        QTest::keyClick(show, Qt::Key_D);
        QCOMPARE(slider->accessibleDescription(), "100% (was 50%)");
        QTest::keyClick(show, Qt::Key_R);
        QTRY_COMPARE(show->results().comparison->requested(0)->offer->plan, PricingModel::ThreeYears);

        QTest::keyClick(slider, Qt::Key_PageDown);
        QCOMPARE(show->topic(), SlideTopic::SideBySide);
        QVERIFY2(said().contains("Total cost\t$544K ✓"), qPrintable(said()));
        QTest::keyClick(show, Qt::Key_End);
        QTRY_VERIFY2(said().contains("“Utilization 25%” changes the answer"), qPrintable(said()));
        QTest::keyClick(show, Qt::Key_Escape);
        QTRY_VERIFY(!f.window.findChild<Presentation*>());
    }

    void presentsEverySlideOfEveryWorkloadEvenWhenNothingFits()
    {
        Scenario scenario = testing::servingScenario();
        scenario.workloads.push_back(machineOnTwoPlans().workloads[0]);
        scenario.limits.budget = 1 * units::usd;
        testing::WindowFixture f(scenario);
        Presentation show(f.document);
        show.show();
        for (const size_t workload : {0, 1}) {
            QCOMPARE(show.results().workload, workload);
            QTest::keyClick(&show, Qt::Key_Home);
            QCOMPARE(show.topic(), SlideTopic::Plan);
            for (int slide = 1; slide < 4; ++slide) {
                QTest::keyClick(&show, Qt::Key_Right);
                QCOMPARE(show.topic(), SlideTopic::Recommendation);
                show.repaint();
            }
            QTRY_VERIFY(controlNamed<QWidget>(show, "Slide")->accessibleDescription().contains("Budget"));
            QTest::keyClick(&show, Qt::Key_W);
        }
    }
};

RIDGEPOINT_TEST(MeetingViewsTest)
#include "meeting_test.moc"
