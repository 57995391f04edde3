#include "ui/application.h"

#include "core/embedded.h"
#include "store/scenario/examples.h"
#include "ui/document.h"
#include "ui/main_window.h"
#include "ui/recovery.h"
#include "ui/theme.h"
#include "ui/widgets/plain_text.h"

#include <QApplication>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>

#include <clocale>
#include <iostream>

namespace ridgepoint {

namespace {

constexpr auto geometrySetting = "window/geometry";

/// A catalog file that cannot be used must not keep the user from working.
std::unique_ptr<CatalogStore> storeOrTemporary(const std::string& path, QString& problem)
{
    try {
        auto store = std::make_unique<CatalogStore>(path.empty() ? defaultCatalogPath() : path);
        store->catalog();
        return store;
    } catch (const std::exception& error) {
        problem = QString::fromUtf8(error.what());
        return CatalogStore::temporary();
    }
}

/// For timing the start, and for checking an installation.
class QuitAfterFirstPaint : public QObject {
public:
    using QObject::QObject;

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Paint)
            QTimer::singleShot(0, this, [] { QApplication::exit(); });
        return false;
    }
};

void placeWindow(QWidget& window)
{
    if (window.restoreGeometry(QSettings().value(geometrySetting).toByteArray()))
        return;
    // The frame's size is not known before the window is shown, so a small screen is left to the window manager.
    constexpr QSize wanted(1440, 900), frame(16, 48);
    const QSize room = window.screen()->availableSize() - frame;
    window.resize(wanted.boundedTo(room));
    if (room.height() < wanted.height() || room.width() < wanted.width())
        window.setWindowState(Qt::WindowMaximized);
}

int showUntilClosed(const WindowArguments& arguments)
{
    QString catalogProblem;
    std::unique_ptr<CatalogStore> store = storeOrTemporary(arguments.catalogPath, catalogProblem);
    Scenario example = loadExample(examples().front().id, *store->catalog());
    Document document(std::move(store), std::move(example));
    MainWindow window(document);
    Recovery recovery(document, Recovery::usualFolder());
    placeWindow(window);
    window.show();
    if (!arguments.scenarioPath.empty())
        window.openFile(toQString(arguments.scenarioPath));
    if ((arguments.scenarioPath.empty() || !document.path().isEmpty()) && recovery.restore()) {
        showNotice(&window, QObject::tr("Your unsaved edits were restored."),
                   document.fileChangedOnDisk()
                       ? QObject::tr("Ridgepoint did not close properly last time, and the file has changed since. "
                                     "Undo shows the file as it is now. Save under another name to keep both.")
                       : QObject::tr("Ridgepoint did not close properly last time. Save the scenario to keep them."));
    }
    if (!catalogProblem.isEmpty()) {
        window.statusBar()->addPermanentWidget(
            new PlainLabel(QObject::tr("Catalog changes will not be saved"), TextStyle::Caution));
        showProblem(&window, QObject::tr("Your catalog file cannot be used. It was not changed."),
                    catalogProblem + "\n\n" +
                        QObject::tr("The built-in prices are shown instead. Changes to them will not be saved."));
    }
    if (qEnvironmentVariableIsSet("RIDGEPOINT_QUIT_WHEN_SHOWN"))
        window.installEventFilter(new QuitAfterFirstPaint(&window));
    const int status = QApplication::exec();
    QSettings().setValue(geometrySetting, window.saveGeometry());
    return status;
}

} // namespace

int runWindow(int& argc, char** argv, const WindowArguments& arguments)
{
    const QApplication application(argc, argv);
    // Qt adopts the user's locale, under which C libraries write 2.5 as "2,5".
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setOrganizationName("ridgepoint");
    QApplication::setApplicationName("ridgepoint");
    QApplication::setApplicationVersion(toQString(programVersion()));
    QApplication::setDesktopFileName("ridgepoint");
    applyTheme(preferredTheme());
    try {
        return showUntilClosed(arguments);
    } catch (const std::exception& error) {
        std::cerr << "ridgepoint: " << error.what() << '\n';
        return 1;
    }
}

} // namespace ridgepoint
