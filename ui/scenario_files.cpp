#include "ui/scenario_files.h"

#include "models/default_workload.h"
#include "store/files.h"
#include "store/scenario/examples.h"
#include "store/scenario/file.h"
#include "ui/document.h"
#include "ui/widgets/plain_text.h"

#include <QDir>
#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

namespace ridgepoint {

namespace {

constexpr auto recentSetting = "files/recent";
constexpr int recentFilesKept = 10;

void noteRecentFile(const QString& path)
{
    QStringList paths = ScenarioFiles::recent();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(recentSetting, paths.mid(0, recentFilesKept));
}

} // namespace

ScenarioFiles::ScenarioFiles(Document& document, QWidget* window)
    : QObject(window), m_document(document), m_window(window)
{
}

void ScenarioFiles::adopt(Scenario scenario, const QString& path)
{
    m_document.reset(std::move(scenario), path);
    emit opened();
}

bool ScenarioFiles::replaceScenario(Scenario scenario)
{
    if (!mayDiscard())
        return false;
    adopt(std::move(scenario), {});
    return true;
}

bool ScenarioFiles::startBlank()
{
    return replaceScenario({.workloads = {newWorkload(Kind::LlmServing, *m_document.catalog())}});
}

bool ScenarioFiles::openExample(const std::string& id)
{
    try {
        return replaceScenario(loadExample(id, *m_document.catalog()));
    } catch (const InputError& error) {
        showProblem(m_window, tr("The example could not be opened."), QString::fromUtf8(error.what()));
        return false;
    }
}

bool ScenarioFiles::open(const QString& path)
{
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const auto load = [&] { return loadScenario(absolute.toStdString(), *m_document.catalog()); };
    try {
        load(); // Nobody is asked to give up their edits for a file that will not open.
        if (!mayDiscard())
            return false;
        adopt(load(), absolute); // The answer may have been to save to this very file.
    } catch (const std::exception& error) {
        showProblem(m_window, tr("The scenario could not be opened."), QString::fromUtf8(error.what()));
        return false;
    }
    noteRecentFile(absolute);
    return true;
}

bool ScenarioFiles::save()
{
    if (m_document.path().isEmpty())
        return saveAs();
    if (!m_document.fileChangedOnDisk())
        return saveTo(m_document.path());
    enum Answer { SaveAs, Replace };
    const int answer =
        askQuestion(m_window, tr("%1 has changed since you opened it.").arg(QFileInfo(m_document.path()).fileName()),
                    tr("Replacing it will overwrite those changes. Save under another name to keep both."),
                    {tr("Save as…"), tr("Replace"), tr("Cancel")});
    return answer == Replace ? saveTo(m_document.path()) : answer == SaveAs && saveAs();
}

bool ScenarioFiles::saveAs()
{
    QFileDialog dialog(m_window, tr("Save the scenario"), folder(),
                       tr("Scenarios (*.ridgepoint *.json);;All files (*)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("ridgepoint");
    dialog.selectFile(m_document.path().isEmpty() ? baseName() + ".ridgepoint" : m_document.path());
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().value(0));
}

bool ScenarioFiles::saveTo(const QString& path)
{
    const QString absolute = QFileInfo(path).absoluteFilePath();
    try {
        writeFileSafely(absolute.toStdString(), scenarioText(m_document.scenario()));
    } catch (const std::exception& error) {
        showProblem(m_window, tr("The scenario could not be saved. Your edits are still here."),
                    QString::fromUtf8(error.what()));
        return false;
    }
    m_document.markSaved(absolute);
    noteRecentFile(absolute);
    emit saved(absolute);
    return true;
}

bool ScenarioFiles::mayDiscard()
{
    if (!m_document.isModified())
        return true;
    enum Answer { Save, Discard };
    const int answer =
        askQuestion(m_window, tr("Save your changes to this scenario?"),
                    tr("Your changes will be lost if you don't save them."), {tr("Save"), tr("Discard"), tr("Cancel")});
    return answer == Discard || (answer == Save && save());
}

QStringList ScenarioFiles::recent()
{
    return QSettings().value(recentSetting).toStringList();
}

QString ScenarioFiles::folder() const
{
    const QString file = m_document.path().isEmpty() ? recent().value(0) : m_document.path();
    return file.isEmpty() ? QDir::currentPath() : QFileInfo(file).absolutePath();
}

QString ScenarioFiles::baseName() const
{
    if (!m_document.path().isEmpty())
        return QFileInfo(m_document.path()).completeBaseName();
    static const QRegularExpression gaps(R"([^\p{L}\p{N}]+)");
    const QStringList words = toQString(m_document.scenario().name).left(60).toLower().split(gaps, Qt::SkipEmptyParts);
    return words.isEmpty() ? "scenario" : words.join('-');
}

} // namespace ridgepoint
