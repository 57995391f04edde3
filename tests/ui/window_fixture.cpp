#include "window_fixture.h"

#include "store/scenario/file.h"
#include "ui/theme.h"

#include <QLabel>

#include <QApplication>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>
#include <QTextDocumentFragment>
#include <QTimer>

namespace ridgepoint::testing {

namespace {

QMessageBox* messageOnShow()
{
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* box = qobject_cast<QMessageBox*>(widget); box && box->isVisible())
            return box;
    }
    return nullptr;
}

std::unique_ptr<CatalogStore> storeInPreparedApplication(const CatalogPtr& catalog)
{
    prepareApplication();
    return CatalogStore::temporary(catalog);
}

} // namespace

void prepareApplication()
{
    static const QTemporaryDir settings;
    QApplication::setOrganizationName("ridgepoint");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    applyTheme(Theme::Light);
}

Scenario scenarioOf(const std::string& json, const CatalogPtr& catalog)
{
    return readScenario(json, "test.json", *catalog);
}

Scenario servingScenario()
{
    return scenarioOf(R"({"name": "Chat", "date": "2026-12-25", "software": ["vllm"], "workloads": [
        {"kind": "llm-serving", "model": "meta-llama/Llama-3.1-8B-Instruct", "requests_per_s": 20}]})");
}

WindowFixture::WindowFixture(Scenario scenario, const CatalogPtr& catalog)
    : document(storeInPreparedApplication(catalog), std::move(scenario)), window(document)
{
    window.resize(1366, 768);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowExposed(&window))
        throw std::runtime_error("the window did not appear");
    settle();
}

void WindowFixture::settle() const
{
    document.waitUntilSettled();
    // A refresh leads to a layout, and that to another and to a repaint.
    for (int turn = 0; turn < 5; ++turn)
        QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

QLineEdit* WindowFixture::edit(const QString& path)
{
    emit document.fieldRequested(path);
    return qobject_cast<QLineEdit*>(window.focusWidget());
}

void WindowFixture::type(const QString& path, const QString& text)
{
    QLineEdit* line = edit(path);
    if (!line)
        throw std::runtime_error("there is no line edit for " + path.toStdString());
    line->selectAll();
    QTest::keyClicks(line, text);
    settle();
}

QAction* WindowFixture::command(const QString& text) const
{
    for (QAction* action : window.findChildren<QAction*>()) {
        if (action->text().remove('&').section(':', 0, 0) == text)
            return action;
    }
    return nullptr;
}

void answerNextQuestion(const QString& button)
{
    auto* watch = new QTimer(qApp);
    QObject::connect(watch, &QTimer::timeout, watch, [watch, button] {
        QMessageBox* box = messageOnShow();
        for (QAbstractButton* candidate : box ? box->buttons() : QList<QAbstractButton*>()) {
            if (candidate->text() == button) {
                watch->stop();
                watch->deleteLater();
                return candidate->click();
            }
        }
    });
    watch->start(1);
}

QString takeMessage()
{
    QMessageBox* box = messageOnShow();
    if (!box)
        return {};
    QString text = box->text() + '\n' + QTextDocumentFragment::fromHtml(box->informativeText()).toPlainText();
    box->accept();
    return text;
}

std::string labelsOnShow(const QWidget& root)
{
    QCoreApplication::processEvents();
    std::string text;
    for (const QLabel* label : root.findChildren<QLabel*>())
        text += label->isVisible() ? label->text().toStdString() + "\n" : "";
    return text;
}

std::string labelsIn(const QWidget& dialog)
{
    std::string text;
    for (const QLabel* label : dialog.findChildren<QLabel*>())
        text += label->text().toStdString() + '\n';
    return text;
}

} // namespace ridgepoint::testing
