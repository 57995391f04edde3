#include "present/text/currency.h"
#include "present/text/names.h"
#include "store/scenario/examples.h"
#include "support/checks.h"
#include "support/suite.h"
#include "ui/compare/ranking_model.h"
#include "ui/compare/ranking_view.h"
#include "ui/theme.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/line_text.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/tab_order.h"
#include "ui/widgets/table_view.h"
#include "window_fixture.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QUndoStack>
#include <QtTest>
#include <QtWidgets>

using namespace ridgepoint;
using testing::controlNamed;
using testing::WindowFixture;

namespace {

RankingView& rankingIn(const WindowFixture& fixture)
{
    return static_cast<RankingView&>(*controlNamed<QTableView>(fixture.window, "Ranking"));
}

QModelIndex rankingCellAt(const WindowFixture& fixture, int row, RankingField field)
{
    const RankingModel& model = rankingIn(fixture).ranking();
    return model.index(row, model.columnOf(field));
}

void clickRanking(const WindowFixture& fixture, const QModelIndex& index)
{
    RankingView& view = rankingIn(fixture);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
    fixture.settle();
}

QString labelText(const WindowFixture& fixture, const char* name)
{
    return fixture.window.findChild<QLabel*>(name)->text();
}

double numberAt(const WindowFixture& fixture, const char* path)
{
    return std::get<double>(valueAt(fixture.document.scenario(), path));
}

/// Eight H100s, busy all the time for a year, on demand.
Scenario heldMachineScenario()
{
    return testing::scenarioOf(R"({"date": "2026-12-25", "finance": {"horizon_months": 12},
        "limits": {"plans": ["on-demand"]},
        "workloads": [{"kind": "capacity", "accelerator": "h100-sxm", "devices": 8, "utilization": 1}]})");
}

void unfoldEverything(WindowFixture& fixture)
{
    for (const Field& field : fields())
        emit fixture.document.fieldRequested(QString::fromStdString(fieldPath(field, 0)));
    fixture.settle();
}

} // namespace

class ComparePageTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QLocale::setDefault(QLocale::c()); }

    void typingChangesTheRankingAndTheCharts()
    {
        WindowFixture fixture;
        const QString headline = labelText(fixture, "headline");
        const QString total = rankingCellAt(fixture, 0, RankingField::Total).data().toString();
        fixture.type("requests_per_s", "2k");
        QCOMPARE(numberAt(fixture, "workloads[0].requests_per_s"), 2000.0);
        QVERIFY(labelText(fixture, "headline") != headline);
        const QString newTotal = rankingCellAt(fixture, 0, RankingField::Total).data().toString();
        QVERIFY(newTotal != total);
        const auto& curves = std::get<PlotSpec>(fixture.window.findChild<ChartCard*>("curves")->spec().content);
        QCOMPARE(curves.verticals.at(0).x, 2000.0);
        const auto& memory = std::get<BarSpec>(fixture.window.findChild<ChartCard*>("memory")->spec().content);
        VERIFY_SAYS(memory.bars.at(0).label, hardwareInWords(*fixture.document.results().option()));
    }

    void aBadNumberIsMarkedAndTheLastResultStays_data()
    {
        QTest::addColumn<QString>("text");
        for (const char* text : {"-5", "inf", "nan", "lots", " "})
            QTest::newRow(text) << text;
    }
    void aBadNumberIsMarkedAndTheLastResultStays()
    {
        QFETCH(QString, text);
        WindowFixture fixture;
        const QString headline = labelText(fixture, "headline");
        fixture.type("requests_per_s", text);
        QCOMPARE(numberAt(fixture, "workloads[0].requests_per_s"), 20.0);
        QCOMPARE(labelText(fixture, "verdict"), "OUT OF DATE");
        QCOMPARE(labelText(fixture, "headline"), headline);
        QVERIFY(fixture.document.staleReason().startsWith("Average load"));
        fixture.type("requests_per_s", "30");
        QCOMPARE(fixture.document.staleReason(), "");
        QVERIFY(labelText(fixture, "verdict") != "OUT OF DATE");
    }

    void theUndoKeysWorkFromInsideAField()
    {
        WindowFixture fixture;
        QVERIFY(QTest::qWaitForWindowActive(&fixture.window));
        fixture.type("requests_per_s", "345");
        QLineEdit* load = fixture.edit("requests_per_s");
        QTest::keyClick(load, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(load->text(), "20");
        QVERIFY(!fixture.document.isModified());
        QTest::keyClick(load, Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(load->text(), "345");
    }

    void formsFollowALocaleWithADecimalComma()
    {
        QLocale::setDefault(QLocale(QLocale::German, QLocale::Germany));
        WindowFixture fixture;
        fixture.type("requests_per_s", "2,5");
        QCOMPARE(numberAt(fixture, "workloads[0].requests_per_s"), 2.5);
        fixture.type("input_tokens", "1.500");
        QCOMPARE(numberAt(fixture, "workloads[0].input_tokens"), 1500.0);
        fixture.type("finance.discount_rate", "7,25");
        QCOMPARE(numberAt(fixture, "finance.discount_rate"), 0.0725);
        fixture.document.reset(fixture.document.scenario());
        QCOMPARE(fixture.edit("requests_per_s")->text(), "2,5");
    }

    void aQuoteRepricesItsRow()
    {
        WindowFixture fixture(heldMachineScenario());
        const std::string id = fixture.document.results().option()->offer->id;
        QTest::keyClick(&rankingIn(fixture), Qt::Key_F2);
        auto* price = controlNamed<QLineEdit>(fixture.window, "Per device");
        price->selectAll();
        QTest::keyClicks(price, "1.25");
        QTest::keyClick(price, Qt::Key_Return);
        fixture.settle();
        const Option& option = *fixture.document.results().option();
        QCOMPARE(option.offer->id, id);
        QCOMPARE(rankingCellAt(fixture, 0, RankingField::Price).data().toString(), "$1.25");
        VERIFY_WITHIN(option.instancePrice * units::hour / units::usd, 1.25 * option.offer->devices, 1e-9);
    }

    void aClickSelectsPinsOrExplains()
    {
        WindowFixture fixture;
        const RankingModel& model = rankingIn(fixture).ranking();
        const std::string id = model.rowAt(1).option->offer->id;
        clickRanking(fixture, rankingCellAt(fixture, 1, RankingField::Offer));
        QCOMPARE(fixture.document.results().option()->offer->id, id);
        clickRanking(fixture, model.index(1, RankingModel::pinColumn));
        QCOMPARE(fixture.document.scenario().pins, (std::vector<Pin>{{0, id, ""}}));
        QCOMPARE(fixture.document.results().option()->offer->id, id);
        const QSignalSpy requests(&fixture.document, &Document::explainRequested);
        clickRanking(fixture, rankingCellAt(fixture, 1, RankingField::Total));
        QCOMPARE(requests.value(0).value(1).toString().toStdString(), id);
        QCOMPARE(requests.value(0).value(2).toString(), "cost.total_usd");
    }

    void aCardSelectsItsOptionAndPinsIt()
    {
        WindowFixture fixture;
        fixture.settle();
        const auto cards = [&] {
            auto all = fixture.window.findChildren<QAbstractButton*>("shortlisted");
            all.removeIf([](const QWidget* card) { return !card->isVisible(); });
            return all;
        };
        QVERIFY(cards().size() >= 3 && cards().front()->accessibleName().startsWith("Recommended"));
        const size_t third = shortlistedOptions(*fixture.document.results().comparison, 0).at(2);
        QTest::mouseClick(cards().at(2), Qt::LeftButton);
        QCOMPARE(fixture.document.results().selected.value(), third);
        QTest::keyClick(cards().at(2), Qt::Key_Space);
        fixture.settle();
        QCOMPARE(cards().size(), 2);
        QCOMPARE(std::get<PlotSpec>(fixture.window.findChild<ChartCard*>("curves")->spec().content).series.size(),
                 size_t{2});
        QVERIFY(rankingIn(fixture).ranking().rowOf(&fixture.document.results().ranking().options[third]) >= 0);
    }

    void aServiceKeepsLatencyAndMemoryAndOtherColumnsComeOnRequest()
    {
        WindowFixture fixture;
        fixture.window.resize(1000, 600);
        fixture.settle();
        const auto shown = [&](RankingField field) {
            return !rankingIn(fixture).isColumnHidden(rankingCellAt(fixture, 0, field).column());
        };
        QVERIFY(shown(RankingField::Latency) && shown(RankingField::Memory) && !shown(RankingField::Mfu));
        QTest::mouseClick(controlNamed(fixture.window, "Columns"), Qt::LeftButton);
        auto* menu = fixture.window.findChild<QMenu*>("columns");
        for (QAction* action : menu->actions()) {
            if (action->text() == "MFU")
                action->trigger();
        }
        menu->close();
        fixture.type("requests_per_s", "30");
        QVERIFY(shown(RankingField::Mfu));
    }

    void theFormSaysWhatFp8WouldSaveAndSwitchesToIt()
    {
        WindowFixture fixture;
        fixture.type("requests_per_s", "400");
        QVERIFY(labelText(fixture, "fp8").startsWith("FP8 would save $"));
        QTest::mouseClick(controlNamed(fixture.window, "Use FP8"), Qt::LeftButton);
        fixture.settle();
        QVERIFY(fixture.document.scenario().workloads[0].job.weightPrecision == Precision::Fp8);
        QVERIFY(!controlNamed(fixture.window, "Use FP8"));
    }

    void theRankingExpandsSortsFiltersAndCopies()
    {
        WindowFixture fixture;
        RankingView& view = rankingIn(fixture);
        RankingModel& model = view.ranking();
        const QAbstractItemModelTester tester(&model);
        const auto& options = fixture.document.results().ranking().options;
        const auto offersOf = [&](const std::string& accelerator) {
            return std::count_if(options.begin(), options.end(),
                                 [&](const Option& option) { return option.offer->accelerator->id == accelerator; });
        };
        const int leaders = model.rowCount();
        const std::string selected = fixture.document.results().option()->offer->accelerator->id;
        QTest::keyClick(&view, Qt::Key_Plus);
        QCOMPARE(model.rowCount(), leaders + offersOf(selected) - 1);
        QTest::keyClick(&view, Qt::Key_Minus);
        QCOMPARE(model.rowCount(), leaders);

        QTest::keyClicks(controlNamed<QLineEdit>(fixture.window, "Filter the ranking"), "h100 sxm");
        QCOMPARE(model.rowCount(), offersOf("h100-sxm"));
        view.horizontalHeader()->setSortIndicator(model.columnOf(RankingField::Total), Qt::DescendingOrder);
        for (int row = 1; row < model.rowCount(); ++row)
            QVERIFY(model.rowAt(row - 1).cost().total >= model.rowAt(row).cost().total);
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
        const QStringList lines = QApplication::clipboard()->text().split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), model.rowCount() + 1);
        QVERIFY(lines.front().startsWith("Accelerator\tOffer\t"));
    }

    void whenNothingFitsTheReasonsShowAndOneClickRelaxesALimit()
    {
        WindowFixture fixture;
        fixture.type("limits.budget_usd", "50");
        QCOMPARE(labelText(fixture, "verdict"), "NOTHING FITS");
        const auto* reasons = controlNamed<TableView>(fixture.window, "Ruled out");
        QVERIFY(reasons);
        QCOMPARE(reasons->table().rows.at(0).at(0).text, "Over budget");
        QTest::mouseClick(controlNamed(fixture.window, "Apply the first fix"), Qt::LeftButton);
        fixture.settle();
        QVERIFY(rankingIn(fixture).ranking().rowCount() > 0);
    }

    void aRowIsRequestedWithAReasonFollowsEditsAndIsUndone()
    {
        WindowFixture fixture;
        RankingView& view = rankingIn(fixture);
        view.setCurrentIndex(view.ranking().index(1, 1));
        const std::string chosen = view.ranking().rowAt(1).option->id();
        QTest::mouseClick(controlNamed(fixture.window, "Request selected…"), Qt::LeftButton);
        auto* dialog = fixture.window.findChild<QDialog*>("request");
        QVERIFY(!controlNamed(*dialog, "Request this")->isEnabled());
        QTest::keyClicks(dialog->findChild<QLineEdit*>(), "Our data is there");
        QTest::mouseClick(controlNamed(*dialog, "Request this"), Qt::LeftButton);
        fixture.settle();
        const auto agrees = [&] {
            const Comparison& comparison = *fixture.document.results().comparison;
            return view.ranking().rowAt(0).option->id() == chosen && labelText(fixture, "verdict") == "REQUESTED" &&
                   labelText(fixture, "headline").contains(toQString(Currency()(comparison.requested(0)->cost.total)));
        };
        QVERIFY(agrees());
        QVERIFY(labelText(fixture, "summary").contains("Our data is there"));
        fixture.type("finance.discount_rate", "12");
        QVERIFY(agrees());

        QTest::mouseClick(controlNamed(fixture.window, "Withdraw request"), Qt::LeftButton);
        fixture.settle();
        QCOMPARE(labelText(fixture, "verdict"), "RECOMMENDED");
        fixture.document.undoStack().undo();
        fixture.settle();
        QVERIFY(agrees());
    }

    void aQuoteIsTypedAsWrittenAndBecomesARow()
    {
        WindowFixture fixture;
        QTest::mouseClick(controlNamed(fixture.window, "Quotes and owned GPUs…"), Qt::LeftButton);
        auto* dialog = fixture.window.findChild<QDialog*>("hardware");
        const auto type = [&](const char* label, const char* text) {
            auto* edit = controlNamed<QLineEdit>(*dialog, label);
            edit->selectAll();
            QTest::keyClicks(edit, text);
        };
        auto* chips = controlNamed<QComboBox>(*dialog, "Accelerator");
        const int h100 = chips->findText("H100", Qt::MatchContains);
        chips->setCurrentIndex(h100);
        emit chips->activated(h100);
        type("Devices", "128");
        type("Price", "2");
        type("Term (months)", "12");
        type("Currency", "EUR");
        QVERIFY(!controlNamed(*dialog, "Compare them")->isEnabled());
        type("Exchange rate", "1.25");
        QTest::mouseClick(controlNamed(*dialog, "Compare them"), Qt::LeftButton);
        fixture.settle();
        const Option* row = fixture.document.results().ranking().find("quote/quote");
        QVERIFY(row && rankingIn(fixture).ranking().rowOf(row) >= 0);
        QCOMPARE(std::round(row->cost.liability / units::usd), 128 * 2.5 * 8760);
    }

    void namesStayText()
    {
        WindowFixture fixture;
        const QString name = "<b>R&D</b> %1 [*] =1+1";
        fixture.type("workload.name", name);
        fixture.type("name", name);
        QVERIFY(fixture.window.windowHandle()->title().startsWith(name));
        int shown = 0;
        for (const QLabel* label : fixture.window.findChildren<QLabel*>()) {
            if (label->text().contains(name)) {
                QCOMPARE(label->textFormat(), Qt::PlainText);
                ++shown;
            }
        }
        QVERIFY(shown > 0);
    }

    void everyInputHasAPlaceInTheForm()
    {
        WindowFixture fixture;
        for (const EnumName& kind : enumNames<Kind>) {
            auto* box = controlNamed<QComboBox>(fixture.window, "Workload type");
            box->setCurrentIndex(box->findData(QString::fromStdString(std::string(kind.id))));
            emit box->activated(box->currentIndex());
            unfoldEverything(fixture);
            const Job& job = fixture.document.scenario().workloads[0].job;
            QVERIFY(idOf(job.kind) == kind.id);
            for (const Field& field : fields()) {
                const QString name = QString::fromStdString(field.perWorkload ? "workload." + field.key : field.key);
                const auto* row = fixture.window.findChild<QWidget*>(name);
                if (applies({&field}, fixture.document.scenario()))
                    QVERIFY2(row && row->isVisible(), qPrintable(name));
            }
            QCOMPARE(fixture.document.staleReason(), "");
        }
    }

    void everyControlHasANameAndAPlaceInTheTabOrder()
    {
        WindowFixture fixture(loadExample("fine-tune-and-serve", *shippedCatalog()), shippedCatalog());
        QVERIFY(QTest::qWaitForWindowActive(&fixture.window));
        QStringList faults;
        const auto inspect = [&](const QString& place) {
            fixture.settle();
            const QList<QWidget*> controls = controlsInReadingOrder(fixture.window);
            controls.front()->setFocus();
            for (QWidget* control : controls) {
                const QString type =
                    place + ": " + control->metaObject()->className() + ' ' + control->accessibleName();
                if (QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name).isEmpty())
                    faults.push_back(type + "has no name");
                if (fixture.window.focusWidget() != control) {
                    faults.push_back(type + " is not reached by Tab");
                    control->setFocus();
                }
                QTest::keyClick(control, Qt::Key_Tab);
            }
        };
        for (const QString& tab : fixture.window.compareTabNames()) {
            fixture.window.showCompareTab(tab);
            inspect(tab);
        }
        unfoldEverything(fixture);
        for (const QString& page : fixture.window.pageNames()) {
            fixture.window.showPage(page);
            inspect(page);
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void everyExampleFitsASmallScreenInEveryTab()
    {
        WindowFixture fixture(testing::servingScenario(), shippedCatalog());
        fixture.window.resize(1280, 720);
        for (const Example& example : examples()) {
            fixture.document.reset(loadExample(example.id, *shippedCatalog()));
            fixture.settle();
            for (const QString& tab : fixture.window.compareTabNames()) {
                const QWidget* page = fixture.window.showCompareTab(tab);
                fixture.settle();
                const auto* sheet = qobject_cast<const QScrollArea*>(page);
                QVERIFY2((sheet ? sheet->widget() : page)->minimumSizeHint().width() <= page->width(), qPrintable(tab));
            }
            const QSize least = fixture.window.minimumSizeHint();
            QVERIFY2(least.width() <= 1280 && least.height() <= 720, example.id.c_str());
            for (const RankingField field : {RankingField::Accelerator, RankingField::Devices, RankingField::Total})
                QVERIFY2(!rankingIn(fixture).isColumnHidden(rankingCellAt(fixture, 0, field).column()),
                         example.id.c_str());
        }
    }

    void theLargestAmountsAreWholeAtTheFootOfTheRanking()
    {
        WindowFixture fixture(loadExample("chat-service", *shippedCatalog()), shippedCatalog());
        fixture.window.resize(1366, 768);
        fixture.settle();
        RankingView& ranking = rankingIn(fixture);
        ranking.scrollToBottom();
        const int last = ranking.model()->rowCount() - 1;
        int amounts = 0;
        for (int column = 0; column < ranking.model()->columnCount(); ++column) {
            const QModelIndex cell = ranking.model()->index(last, column);
            if (ranking.isColumnHidden(column) || !cell.data().toString().startsWith('$'))
                continue;
            ++amounts;
            QVERIFY(ranking.sizeHintForIndex(cell).width() <= ranking.columnWidth(column));
        }
        QVERIFY(amounts >= 1);
    }

    void anUnderlineStaysUnderItsText()
    {
        QImage image(400, 30, QImage::Format_RGB32);
        image.fill(Qt::white);
        const QImage blank = image;
        QPainter painter(&image);
        QFont underlined;
        underlined.setUnderline(true);
        painter.setFont(underlined);
        paintLine(painter, {300, 0, 100, 30}, Qt::AlignRight, "$128K");
        painter.end();
        QVERIFY(image != blank);
        QCOMPARE(image.copy(0, 0, 300, 30), blank.copy(0, 0, 300, 30));
    }

    void theDarkThemeIsDarkAndRemembered()
    {
        WindowFixture fixture;
        const auto darkShare = [&] {
            fixture.settle();
            const QImage picture = fixture.window.grab().toImage().scaled(100, 100);
            int dark = 0;
            for (int i = 0; i < 100 * 100; ++i)
                dark += qGray(picture.pixel(i % 100, i / 100)) < 128 ? 1 : 0;
            return dark / 1e4;
        };
        QVERIFY(darkShare() < 0.1);
        fixture.command("Dark theme")->trigger();
        QVERIFY(darkShare() > 0.9);
        QCOMPARE(preferredTheme(), Theme::Dark);
    }
};

RIDGEPOINT_TEST(ComparePageTest)
#include "compare_page_test.moc"
