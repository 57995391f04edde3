#include "cli/run.h"
#include "ui/application.h"

#include <QtGlobal>

#include <csignal>
#include <iostream>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>
#endif

namespace {

bool displayIsMissing([[maybe_unused]] const std::vector<std::string>& arguments)
{
#ifdef Q_OS_LINUX
    for (const std::string& argument : arguments) {
        if (argument.ends_with("-platform"))
            return false;
    }
    return qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
           qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return false;
#endif
}

} // namespace

int main(int argc, char** argv)
{
#ifdef SIGXFSZ
    // A write past a file-size limit then fails like any other, and is reported.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
#ifdef Q_OS_WIN
    // Results are UTF-8, and a log that is piped in may be UTF-16.
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    // A QApplication aborts without a display, so the arguments decide before any is made.
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const auto window = ridgepoint::windowArguments(arguments);
    if (!window)
        return ridgepoint::run(arguments, std::cout, std::cerr);
    if (displayIsMissing(arguments)) {
        std::cerr << "ridgepoint: the window needs a display; the commands in ridgepoint --help work without one\n";
        return 1;
    }
    return ridgepoint::runWindow(argc, argv, *window);
}
