#include "plan/compare.h"
#include "store/scenario/file.h"
#include "support/suite.h"
#include "ui/compare/hardware_dialog.h"
#include "ui/compare/request_dialog.h"
#include "ui/compare/shortlist_cards.h"
#include "ui/meeting/presentation.h"
#include "ui/scenario_files.h"
#include "ui/widgets/tab_order.h"
#include "ui/widgets/table_view.h"
#include "window_fixture.h"

#include <QtTest>
#include <QtWidgets>

#include <random>

using namespace ridgepoint;

namespace {

/// Edits that chance alone would seldom complete.
enum class Errand { Quote, Owned, Request, Phase, Pin, Benchmark, Trace, Present, Count };

/// Uses the window as a restless person would. It stays off the Catalog page, which can
/// download.
class Walker {
public:
    Walker(testing::WindowFixture& fixture, unsigned seed) : m_fixture(fixture), m_random(seed) {}

    void step()
    {
        if (QWidget* popup = QApplication::activePopupWidget())
            answerPopup(*popup);
        else if (QDialog* dialog = openDialog())
            answerDialog(*dialog);
        else if (auto* slides = m_fixture.window.findChild<Presentation*>(); slides && slides->isVisible())
            present(*slides);
        else if (below(50) == 0)
            begin(static_cast<Errand>(below(static_cast<int>(Errand::Count))));
        else if (below(8) == 0)
            navigate();
        else
            useAnyControlOf(*m_fixture.window.showPage(m_page));
        // Mostly the next action comes while the last is still being compared.
        if (below(10) == 0)
            m_fixture.document.waitUntilCurrent();
        if (below(150) == 0)
            m_fixture.document.waitUntilSettled();
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// Leaves its dialog open, if it has one.
    void begin(Errand errand)
    {
        Document& document = m_fixture.document;
        MainWindow& window = m_fixture.window;
        window.showPage(m_page = "Compare");
        document.waitUntilCurrent();
        const auto& options = document.results().ranking().options;
        switch (errand) {
        case Errand::Quote:
            return addQuoteSheet(document, &window, RIDGEPOINT_SOURCE_DIR "/tests/store/quotes/upfront.csv");
        case Errand::Owned:
            return addOwnedDevices(document, &window,
                                   {{.id = "lab", .accelerator = "h100-sxm", .devices = 8 << below(4)}});
        case Errand::Request:
            if (!options.empty()) {
                askToRequest(document, options[below(std::ssize(options))], &window);
                QTest::keyClicks(openDialog()->findChild<QLineEdit*>(), "Our data is there");
            }
            return;
        case Errand::Phase:
            if (QLineEdit* month = m_fixture.edit("workload.start_month")) {
                month->selectAll();
                QTest::keyClicks(month, QString::number(1 + below(6)));
            }
            return;
        case Errand::Pin:
            if (!options.empty())
                togglePinOf(document, options[below(std::ssize(options))].id());
            return;
        case Errand::Benchmark:
            return openUntilAnswered(RIDGEPOINT_SOURCE_DIR "/tests/fuzz/seeds/benchmark/vllm.jsonl");
        case Errand::Trace:
            return openUntilAnswered(RIDGEPOINT_SOURCE_DIR "/tests/fuzz/seeds/trace/azure.csv");
        default:
            return m_fixture.command("Present")->trigger();
        }
    }

    /// Presses the default button of the dialog on show, and cancels if that does not close it.
    static void confirm()
    {
        const QPointer<QDialog> dialog = openDialog();
        if (!dialog)
            return;
        const QList<QPushButton*> buttons = dialog->findChildren<QPushButton*>();
        if (const auto button = std::ranges::find_if(buttons, &QPushButton::isDefault); button != buttons.end())
            (*button)->click();
        if (dialog && dialog->isVisible())
            dialog->reject();
        QApplication::processEvents();
    }

    void closeAll()
    {
        while (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        while (QDialog* dialog = openDialog())
            dialog->reject();
        if (auto* slides = m_fixture.window.findChild<Presentation*>())
            slides->close();
    }

private:
    int below(qsizetype count)
    {
        return static_cast<int>(m_random() % static_cast<unsigned>(std::max<qsizetype>(count, 1)));
    }

    template <class Item>
    Item anyOf(const QList<Item>& items)
    {
        return items.at(below(items.size()));
    }

    static QDialog* openDialog()
    {
        for (QWidget* widget : QApplication::topLevelWidgets()) {
            if (auto* dialog = qobject_cast<QDialog*>(widget); dialog && dialog->isVisible())
                return dialog;
        }
        return nullptr;
    }

    void navigate()
    {
        MainWindow& window = m_fixture.window;
        const std::span<const Field> all = fields();
        switch (below(8)) {
        case 0:
        case 1:
            return m_fixture.command(below(3) == 0 ? "Redo" : "Undo")->trigger();
        case 2:
            m_page = "Compare";
            window.showCompareTab(anyOf(window.compareTabNames()));
            return;
        case 3:
            m_page = below(2) == 0 ? "Compare" : anyOf(window.pageNames());
            window.showPage(m_page);
            m_page = m_page == "Catalog" ? "Compare" : m_page;
            return;
        case 4:
            return below(10) == 0 ? m_fixture.command("Dark theme")->trigger()
                                  : window.resize(1000 + below(600), 600 + below(300));
        default:
            emit m_fixture.document.fieldRequested(QString::fromStdString(all[below(std::ssize(all))].key));
            if (QWidget* focused = window.focusWidget(); focused && focused->isVisible())
                use(*focused);
        }
    }

    /// The file is read on another thread.
    void openUntilAnswered(const QString& path)
    {
        m_fixture.window.openFile(path);
        QVERIFY(QTest::qWaitFor([] { return openDialog() != nullptr; }, 60'000));
    }

    void useAnyControlOf(QWidget& root)
    {
        if (const QList<QWidget*> controls = controlsInReadingOrder(root); !controls.isEmpty())
            use(*anyOf(controls));
    }

    void present(Presentation& slides)
    {
        if (below(3) == 0)
            useAnyControlOf(slides);
        else
            QTest::keyClick(&slides, anyOf<Qt::Key>({Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_PageUp, Qt::Key_K,
                                                     Qt::Key_R, Qt::Key_W, Qt::Key_Escape}));
    }

    void use(QWidget& control)
    {
        control.setFocus();
        if (auto* edit = qobject_cast<QLineEdit*>(&control)) {
            edit->selectAll();
            QTest::keyClick(edit, Qt::Key_Backspace);
            QTest::keyClicks(edit, anyOf<QString>({"", "", "0", "1", "2", "8", "36", "90", "0.5", "4096", "2k", "5M",
                                                   "2e12", "1e99", "-1", "<b>%1"}));
        } else if (auto* view = qobject_cast<QTableView*>(&control)) {
            QWidget* target = below(5) == 0 ? view->horizontalHeader()->viewport() : view->viewport();
            QTest::mouseClick(target, Qt::LeftButton, {}, {below(target->width()), below(target->height())});
            QTest::keyClick(view,
                            anyOf<Qt::Key>({Qt::Key_Plus, Qt::Key_Minus, Qt::Key_Space, Qt::Key_Down, Qt::Key_F2}));
        } else if (qobject_cast<QAbstractButton*>(&control)) {
            QTest::keyClick(&control, Qt::Key_Space);
        } else {
            QTest::keyClick(&control,
                            anyOf<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right, Qt::Key_End}));
        }
    }

    void answerPopup(QWidget& popup)
    {
        const QPointer<QWidget> target = popup.focusWidget() ? popup.focusWidget() : &popup;
        for (int moves = below(8); moves >= 0 && target; --moves)
            QTest::keyClick(target.data(), Qt::Key_Down);
        if (target)
            QTest::keyClick(target.data(), below(5) == 0 ? Qt::Key_Escape : Qt::Key_Return);
    }

    void answerDialog(QDialog& dialog)
    {
        if (qobject_cast<QFileDialog*>(&dialog))
            dialog.reject();
        else if (below(3) == 0)
            confirm();
        else
            useAnyControlOf(dialog);
    }

    testing::WindowFixture& m_fixture;
    std::mt19937 m_random;
    QString m_page = "Compare";
};

QString inputsLostBySaving(const Document& document)
{
    const Scenario& scenario = document.scenario();
    QString paths;
    for (const Difference& lost :
         differences(scenario, testing::scenarioOf(scenarioText(scenario), document.catalog())))
        // A logo's path is made absolute on opening.
        if (applies(lost.input, scenario) && lost.input.path() != "report.logo")
            paths += QString::fromStdString(lost.input.path() + " ");
    return paths;
}

} // namespace

class RandomWalkTest : public QObject {
    Q_OBJECT

    /// RIDGEPOINT_WALK_SEED picks other walks.
    static unsigned seed() { return 1 + qEnvironmentVariableIntValue("RIDGEPOINT_WALK_SEED"); }

    static void walkAndUndo(testing::WindowFixture& fixture, Walker& walker, Scenario start, int actions)
    {
        Document& document = fixture.document;
        const QObject listener;
        // With no edit to lose, a page may open another scenario unasked.
        connect(&fixture.window.files(), &ScenarioFiles::opened, &listener, [&] { start = document.scenario(); });
        connect(&document, &Document::staleChanged, &listener, [&] {
            QVERIFY2(!document.staleReason().startsWith("The comparison failed"), qPrintable(document.staleReason()));
        });
        // A dialog or a menu that waits for its answer would stop the walk.
        QTimer doorman;
        connect(&doorman, &QTimer::timeout, &listener, [] {
            if (QThread::currentThread()->loopLevel() == 0)
                return;
            if (QWidget* popup = QApplication::activePopupWidget())
                popup->close();
            else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
                dialog->reject();
        });
        doorman.start(20);

        for (int action = 0; action < actions; ++action) {
            walker.step();
            if (action % 50 == 0)
                QCOMPARE(inputsLostBySaving(document), "");
        }
        walker.closeAll();
        QVERIFY(document.undoStack().count() > actions / 40);
        fixture.settle();
        QCOMPARE(document.results().ranking().options.size(),
                 compare(document.catalog(), document.results().comparison->scenario)
                     .workloads[document.workload()]
                     .options.size());

        document.undoStack().setIndex(0);
        document.selectWorkload(0);
        document.selectOffer({});
        fixture.settle();
        QVERIFY(document.scenario() == start);
        QVERIFY(!document.isModified());
        QCOMPARE(document.staleReason(), "");
        start.date = document.results().comparison->scenario.date;
        const Comparison afresh = compare(document.catalog(), start);
        QVERIFY(document.results().option()->cost.total == afresh.requested(0)->cost.total);
    }

private slots:
    void undoingEverythingRestoresTheStart()
    {
        testing::WindowFixture fixture(
            testing::scenarioOf(R"({"date": "2026-12-25", "software": ["vllm"], "workloads": [
            {"name": "Serve", "kind": "llm-serving", "model": "llama-3.1-8b", "requests_per_s": 20, "after": "Tune"},
            {"name": "Tune", "kind": "llm-training", "model": "llama-3.1-8b"}]})"));
        const Scenario start = fixture.document.scenario();
        Walker walker(fixture, seed());
        QList<int> errandsWithoutAnEdit;
        for (int errand = 0; errand < static_cast<int>(Errand::Present); ++errand) {
            const Scenario before = fixture.document.scenario();
            walker.begin(static_cast<Errand>(errand));
            Walker::confirm();
            if (fixture.document.scenario() == before)
                errandsWithoutAnEdit.push_back(errand);
        }
        walkAndUndo(fixture, walker, start, 1500);
        QCOMPARE(errandsWithoutAnEdit, QList<int>());
    }

    void soItDoesAfterTheGuidedStart()
    {
        testing::WindowFixture fixture;
        fixture.command("Guided start…")->trigger();
        Walker::confirm();
        QVERIFY(fixture.document.scenario() != testing::servingScenario());
        Walker walker(fixture, seed() + 1000);
        walkAndUndo(fixture, walker, fixture.document.scenario(), 250);
    }

    void soItDoesAfterPricingWhatFits()
    {
        testing::WindowFixture fixture(testing::servingScenario(), shippedCatalog());
        const QWidget& page = *fixture.window.showPage("Fit");
        fixture.settle();
        emit testing::controlNamed<TableView>(page, "Models that fit")->cellActivated(0, 0);
        QCOMPARE(fixture.document.scenario().owned.size(), 1U);
        Walker walker(fixture, seed() + 2000);
        walkAndUndo(fixture, walker, fixture.document.scenario(), 250);
    }
};

RIDGEPOINT_TEST(RandomWalkTest)
#include "random_walk_test.moc"
