#include "present/text/phrases.h"
#include "store/scenario/file.h"
#include "support/checks.h"
#include "support/suite.h"
#include "ui/explain/explain_dialog.h"
#include "ui/start/start_dialog.h"
#include "window_fixture.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>
#include <QUndoStack>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

/// Eight H100s at $31.92 an hour for 8,760 hours: $279,619.
Scenario yearAtLambda()
{
    return scenarioOf(R"({"date": "2026-12-25", "finance": {"horizon_months": 12}, "limits": {"providers": ["lambda"]},
        "workloads": [{"name": "<b>x</b> %1", "kind": "capacity", "accelerator": "h100-sxm", "devices": 8}]})");
}

template <class Dialog>
Dialog* shownDialog(const WindowFixture& fixture)
{
    fixture.settle();
    for (QDialog* dialog : fixture.window.findChildren<QDialog*>()) {
        if (auto* wanted = dynamic_cast<Dialog*>(dialog); wanted && wanted->isVisible())
            return wanted;
    }
    throw std::runtime_error("the dialog is not on show");
}

ExplainDialog& openedExplanation(WindowFixture& fixture)
{
    fixture.command("Explain the selected option…")->trigger();
    return *shownDialog<ExplainDialog>(fixture);
}

StartDialog& openedStart(WindowFixture& fixture)
{
    fixture.command("Guided start…")->trigger();
    return *shownDialog<StartDialog>(fixture);
}

void pressInDialog(const WindowFixture& fixture, const QDialog& dialog, const QString& name)
{
    for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
        if (button->isVisible() && (button->accessibleName() == name || button->text() == name)) {
            QTest::mouseClick(button, Qt::LeftButton);
            fixture.settle();
            return;
        }
    }
    throw std::runtime_error("there is no button " + name.toStdString());
}

QString resultOnShow(const QDialog& dialog)
{
    const auto* label = dialog.findChild<QLabel*>("stepResult");
    return label ? label->text() : QString();
}

void answerInStart(const QDialog& dialog, const QString& question, const QString& answer)
{
    auto* box = controlNamed<QComboBox>(dialog, question);
    if (!box || box->findText(answer) < 0)
        throw std::runtime_error("cannot answer " + answer.toStdString());
    box->setCurrentIndex(box->findText(answer));
    QApplication::processEvents();
}

void typeInStart(const QDialog& dialog, const QString& field, const QString& text)
{
    auto* edit = controlNamed<QLineEdit>(dialog, field);
    if (!edit)
        throw std::runtime_error("there is no " + field.toStdString());
    edit->selectAll();
    QTest::keyClicks(edit, text);
}

} // namespace

class ExplainAndStartTest : public QObject {
    Q_OBJECT
private slots:
    void aTotalLeadsStepByStepToTheCatalog()
    {
        WindowFixture fixture(yearAtLambda());
        const ExplainDialog& dialog = openedExplanation(fixture);
        QCOMPARE(resultOnShow(dialog), "$279,619");
        pressInDialog(fixture, dialog, "Explain compute");
        pressInDialog(fixture, dialog, "Explain price");
        QCOMPARE(resultOnShow(dialog), "$31.92/hour");
        pressInDialog(fixture, dialog, "Back");
        QCOMPARE(resultOnShow(dialog), "$279,619");

        pressInDialog(fixture, dialog, "Explain price");
        const QSignalSpy asked(&fixture.document, &Document::catalogRecordRequested);
        pressInDialog(fixture, dialog, "Edit list price");
        QCOMPARE(asked.value(0),
                 (QVariantList{"offers", "lambda/us-east-1/gpu_8x_h100_sxm5/on-demand", "usd_per_hour"}));
    }

    void aNetPresentValueLeadsToEachCourseAndBack()
    {
        Scenario scenario = yearAtLambda();
        scenario.finance.currentBill = 30'000 * units::usdPerMonth;
        scenario.finance.discountRate = 0;
        WindowFixture fixture(scenario);
        emit fixture.document.explainRequested(0, {}, "plan.business_cases.0.net_present_value_usd");
        const ExplainDialog& dialog = *shownDialog<ExplainDialog>(fixture);
        QCOMPARE(resultOnShow(dialog), "$80,381"); // 360,000 − 279,619
        for (const char* link : {"Explain its present value", "Explain total"})
            pressInDialog(fixture, dialog, link);
        QCOMPARE(resultOnShow(dialog), "$360,000");
        for (const char* link : {"Back", "Back", "Explain the request's present value"})
            pressInDialog(fixture, dialog, link);
        QCOMPARE(resultOnShow(dialog), "$279,619");
    }

    void aFigureThatAnEditTakesAwayComesBackWithUndo()
    {
        Scenario scenario = yearAtLambda();
        scenario.finance.currentBill = 30'000 * units::usdPerMonth;
        WindowFixture fixture(scenario);
        emit fixture.document.explainRequested(0, {}, "change_nothing.cost.total_usd");
        const ExplainDialog& dialog = *shownDialog<ExplainDialog>(fixture);
        fixture.document.edit("No bill", [](Scenario& edited) { edited.finance.currentBill.reset(); });
        fixture.settle();
        QCOMPARE(resultOnShow(dialog), "");
        fixture.document.undoStack().undo();
        fixture.settle();
        QCOMPARE(resultOnShow(dialog), "$360,000");
    }

    void anInputIsAClickFromItsFieldAndTheStepsFollowTheEdit()
    {
        WindowFixture fixture(yearAtLambda());
        emit fixture.document.explainRequested(0, {}, "duration_hours");
        const ExplainDialog& dialog = *shownDialog<ExplainDialog>(fixture);
        QCOMPARE(resultOnShow(dialog), "8,760 hours");
        pressInDialog(fixture, dialog, "Edit horizon");
        QCOMPARE(fixture.window.focusWidget()->accessibleName(), "Horizon");
        fixture.type("finance.horizon_months", "24");
        QCOMPARE(resultOnShow(dialog), "17,520 hours");
    }

    void theListAndTheClipboardHoldEveryStep()
    {
        WindowFixture fixture(yearAtLambda());
        const ExplainDialog& dialog = openedExplanation(fixture);
        auto* steps = controlNamed<QTreeWidget>(dialog, "Steps");
        QCOMPARE(steps->currentItem()->text(0), "Total");
        QTest::keyClick(steps, Qt::Key_Down);
        fixture.settle();
        QCOMPARE(steps->currentItem()->text(0), "Compute");
        pressInDialog(fixture, dialog, "Copy all steps");
        QVERIFY(QApplication::clipboard()->text().endsWith("= $279,619\n"));
        for (const QLabel* label : dialog.findChildren<QLabel*>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
    }

    void anOfferThatDropsOutShowsNoOldFigure()
    {
        WindowFixture fixture(yearAtLambda());
        const ExplainDialog& dialog = openedExplanation(fixture);
        fixture.type("limits.budget_usd", "1000");
        QCOMPARE(resultOnShow(dialog), "");
        fixture.type("limits.budget_usd", "1M");
        QCOMPARE(resultOnShow(dialog), "$279,619");
    }

    void sixAnswersBecomeTheOpenScenario()
    {
        WindowFixture fixture;
        const StartDialog& dialog = openedStart(fixture);
        answerInStart(dialog, "What is the workload?", "Fine-tune a language model with LoRA");
        answerInStart(dialog, "Which model or hardware?", "Llama 3.1 70B");
        answerInStart(dialog, "What does your code use?", "PyTorch with our own CUDA kernels");
        typeInStart(dialog, "Training tokens", "2B");
        typeInStart(dialog, "Deadline", "10");
        answerInStart(dialog, "Where can the data be stored?", "In the European Union");
        answerInStart(dialog, "Rent or own?", "Rent, with no commitment");
        QTRY_VERIFY(dialog.findChild<QLabel*>("firstAnswer")->text().contains("on demand"));
        pressInDialog(fixture, dialog, "Compare the options");

        const Scenario expected =
            scenarioOf(R"({"name": "Fine-tune Llama 3.1 70B", "software": ["pytorch", "custom-cuda"],
            "limits": {"countries": ["EU"], "plans": ["on-demand"]},
            "workloads": [{"kind": "llm-training", "model": "meta-llama/Llama-3.1-70B-Instruct", "method": "lora",
                           "tokens": 2e9, "deadline_days": 10}]})");
        QCOMPARE(QString::fromStdString(scenarioText(fixture.document.scenario())),
                 QString::fromStdString(scenarioText(expected)));
    }

    /// 50,000 requests in each of five working days.
    void aChatbotIsCountedByUsersOrByRequestsADay()
    {
        WindowFixture fixture;
        const StartDialog& dialog = openedStart(fixture);
        answerInStart(dialog, "When is it used?", startingHours()[1].label);
        typeInStart(dialog, "Users", "5000");
        const Load byUsers = dialog.scenario().workloads[0].load;
        QVERIFY(byUsers.users == 5000 && byUsers.workingHours == 8);
        QCOMPARE(byUsers.average(), 250'000.0 / 604'800);

        typeInStart(dialog, "Average load", "50000/day");
        typeInStart(dialog, "Concurrent requests", "40");
        QCOMPARE(controlNamed<QLineEdit>(dialog, "Users")->text(), "");
        pressInDialog(fixture, dialog, "Compare the options");
        const Workload& workload = fixture.document.scenario().workloads[0];
        QVERIFY(!workload.load.users && workload.useCase == "chat" && workload.job.concurrentRequests == 40);
        QCOMPARE(workload.load.average(), byUsers.average());
        QVERIFY(fixture.window.compareTabNames().contains("Load"));
    }

    void aBadAnswerCannotBeAcceptedAndCancelChangesNothing()
    {
        WindowFixture fixture;
        const StartDialog& dialog = openedStart(fixture);
        typeInStart(dialog, "Average load", "-5");
        pressInDialog(fixture, dialog, "Compare the options");
        QVERIFY(dialog.isVisible());
        pressInDialog(fixture, dialog, "Cancel");
        QVERIFY(fixture.document.scenario() == servingScenario());
    }

    void theUsualAnswersGiveARecommendationForEveryWork()
    {
        const CatalogPtr catalog = shippedCatalog();
        for (const StartingWork& work : startingWorks()) {
            StartAnswers answers = usualAnswers(work, *catalog);
            const Scenario scenario = scenarioFromAnswers(answers, *frozenCatalog());
            QVERIFY2(compare(catalog, scenario).requested(0), work.label);
            QVERIFY2(readScenario(scenarioText(scenario), "start.json", *catalog) == scenario, work.label);
        }
    }

    void aSmallChatbotGetsAHostedApiWhereOneIsAllowed()
    {
        StartAnswers answers = usualAnswers(startingWorks().front(), *shippedCatalog());
        answers.plans = startingPlans().back().ids;
        const Comparison comparison = compare(shippedCatalog(), scenarioFromAnswers(answers, *shippedCatalog()));
        QVERIFY(comparison.requested(0) && comparison.requested(0)->kind == OptionKind::HostedApi);
    }

    void dataOnThePremisesMeansBuying()
    {
        StartAnswers answers = usualAnswers(startingWorks().front(), *frozenCatalog());
        answers.places = {std::string(ownPremises)};
        answers.plans = {"on-demand"};
        const Comparison comparison = compare(frozenCatalog(), scenarioFromAnswers(answers, *frozenCatalog()));
        QVERIFY(comparison.requested(0));
        QCOMPARE(comparison.requested(0)->offer->plan, PricingModel::Buy);
    }
};

RIDGEPOINT_TEST(ExplainAndStartTest)
#include "explain_and_start_test.moc"
