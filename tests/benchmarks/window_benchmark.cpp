#include "benchmark.h"
#include "store/scenario/examples.h"
#include "ui/document.h"
#include "ui/main_window.h"
#include "ui/theme.h"

#include <QApplication>
#include <QLineEdit>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>

namespace ridgepoint::benchmarks {

namespace {

/// The window on the first example and the whole catalog.
struct TypingDesk {
    TypingDesk()
        : document(CatalogStore::temporary(), loadExample(examples().front().id, *shippedCatalog())), window(document)
    {
        window.resize(1440, 900);
        window.show();
        document.waitUntilSettled();
    }

    QLineEdit& edit(const QString& path)
    {
        emit document.fieldRequested(path);
        document.waitUntilSettled();
        return *qobject_cast<QLineEdit*>(window.focusWidget());
    }

    /// Replaces one character, and returns when the new ranking and curves have been painted.
    void typeDigit(QLineEdit& line, int position, int digit)
    {
        line.setSelection(position, 1);
        QTest::keyClick(&line, static_cast<char>('0' + digit));
        while (!document.isSettled() && !(document.isCurrent() && document.results().curves))
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        for (int turn = 0; turn < 3; ++turn)
            QApplication::processEvents();
    }

    Document document;
    MainWindow window;
};

void timeKeystrokes(TypingDesk& desk, const std::string& what, const QString& path, const QString& start)
{
    QLineEdit& line = desk.edit(path);
    line.setText(start);
    std::vector<Duration> times;
    for (int stroke = 0; stroke < 100; ++stroke) {
        // Three digits change in turn, so that no value is met twice and nothing is answered from memory.
        const int position = 1 + stroke % 3;
        const int digit = (line.text().at(position).digitValue() + 1 + stroke / 30) % 10;
        times.push_back(timeOf([&] { desk.typeDigit(line, position, digit); }));
        QTest::qWait(80); // A quick typist, who interrupts the search for break-evens.
    }
    std::sort(times.begin(), times.end());
    report("keystroke to repaint, " + what + ", median", times[50]);
    report("keystroke to repaint, " + what + ", 95th percentile", times[95], 16 * units::millisecond);
}

void benchmarkKeystrokes()
{
    applyTheme(Theme::Light);
    TypingDesk desk;
    timeKeystrokes(desk, "training tokens", "workloads[0].tokens", "9000M");
    timeKeystrokes(desk, "prompt length", "workloads[1].input_tokens", "2000");
}

void benchmarkWindowMemory()
{
    applyTheme(Theme::Light);
    TypingDesk desk;
    report("resident memory of the window", peakResidentMemory(), 150e6 * units::byte);
    QLineEdit& line = desk.edit("workloads[1].input_tokens");
    for (int edit = 0; edit < 10000; ++edit) {
        line.setText(QString::number(100 + edit / 10 * 3) + '0');
        if (edit % 10 == 0) {
            desk.typeDigit(line, static_cast<int>(line.text().size()) - 1, 0);
        } else {
            line.setSelection(static_cast<int>(line.text().size()) - 1, 1);
            QTest::keyClick(&line, static_cast<char>('0' + edit % 10));
        }
        desk.document.endEdit();
    }
    desk.document.waitUntilSettled();
    report("resident memory after 10,000 edits", peakResidentMemory(), 150e6 * units::byte);
}

void benchmarkFirstWindow()
{
    const QTemporaryDir home;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("XDG_DATA_HOME", home.path());
    environment.insert("XDG_CONFIG_HOME", home.path());
    environment.insert("RIDGEPOINT_QUIT_WHEN_SHOWN", "1");
    const auto launch = [&] {
        QProcess program;
        program.setProcessEnvironment(environment);
        program.start(RIDGEPOINT_PROGRAM, QStringList());
        if (!program.waitForFinished() || program.exitCode() != 0)
            throw std::runtime_error("the window did not open: " + program.readAllStandardError().toStdString());
    };
    report("first window and exit, on first use", timeOf(launch), 400 * units::millisecond);
    report("first window and exit, median", percentileTime(9, 0.5, launch), 400 * units::millisecond);
}

const Benchmark keystrokeBenchmark{"window-keystroke", benchmarkKeystrokes};
const Benchmark windowMemoryBenchmark{"window-memory", benchmarkWindowMemory};
const Benchmark firstWindowBenchmark{"window-start", benchmarkFirstWindow};

} // namespace

} // namespace ridgepoint::benchmarks
