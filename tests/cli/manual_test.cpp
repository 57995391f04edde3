#include "cli/command.h"
#include "cli/run.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <algorithm>
#include <sstream>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

QString manualPage(const QString& path)
{
    return QString::fromStdString(projectFile(path.toStdString()));
}

QStringList capturesIn(const QString& text, const QString& pattern)
{
    QStringList captures;
    for (const QRegularExpressionMatch& match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        captures.append(match.captured(1));
    return captures;
}

QStringList manualPages()
{
    QStringList pages{"README.md"};
    for (const QString& name : QDir(RIDGEPOINT_SOURCE_DIR "/docs").entryList({"*.md"}))
        pages.append("docs/" + name);
    return pages;
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT
private slots:
    void theExamplesOfTheCommandsPageRunInAShell()
    {
        const QString script = capturesIn(manualPage("docs/commands.md"), "^```sh\n([^`]*)```").join("");
        QVERIFY(script.count("ridgepoint ") >= 20);
        QVERIFY2(!script.contains("refresh"), "tests stay off the network");
        const QTemporaryDir folder;
        QVERIFY(QFile::link(RIDGEPOINT_SOURCE_DIR "/data", folder.filePath("data")));

        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", QFileInfo(RIDGEPOINT_PROGRAM).path() + ":" + environment.value("PATH"));
        environment.insert("XDG_DATA_HOME", folder.filePath("home"));
        for (const char* display : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(display);
        QProcess shell;
        shell.setProcessEnvironment(environment);
        shell.setWorkingDirectory(folder.path());
        shell.start("sh", {"-exc", script});
        QVERIFY(shell.waitForFinished(500'000));
        QVERIFY2(shell.exitStatus() == QProcess::NormalExit && shell.exitCode() == 0,
                 shell.readAllStandardError().right(1000));
        for (const QString& written : capturesIn(script, "(?:>|-o) (\\S+)"))
            QVERIFY2(QFileInfo(folder.filePath(written)).size() > 100, qPrintable(written));
    }

    void everyCommandIsOnTheCommandsPage()
    {
        const std::string page = projectFile("docs/commands.md");
        for (const Command& command : allCommands()) {
            QVERIFY2(page.find("ridgepoint " + command.name) != std::string::npos ||
                         page.find("`" + command.name) != std::string::npos,
                     command.name.c_str());
        }
    }

    void everyCommandAndOptionThatAPageShowsExists()
    {
        int checked = 0;
        for (const QString& page : manualPages()) {
            const QString text = manualPage(page).replace("\\\n", " ");
            for (const QString& line :
                 capturesIn(text, "(?:^ *(?:\\$ )?|`)(?:build/)?ridgepoint ([a-z]+(?: [^`>#|\n]*)?)(?=[`>#|]|$)")) {
                // With --help the words are parsed and nothing is done.
                std::vector<std::string> words{"--help"};
                for (const QString& word : QProcess::splitCommand(line))
                    words.push_back(word.toStdString());
                std::ostringstream out, err;
                const bool known =
                    run(words, out, err) == 0 || err.str().find("a value is required") != std::string::npos;
                QVERIFY2(known, qPrintable(page + ": " + line + ": " + QString::fromStdString(err.str())));
                ++checked;
            }
        }
        QVERIFY(checked >= 20);
    }
};

RIDGEPOINT_TEST(ManualTest)
#include "manual_test.moc"
