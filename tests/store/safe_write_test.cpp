#include "store/files.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QScopeGuard>
#include <QTemporaryDir>

#include <csignal>
#include <ostream>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace ridgepoint;

class SafeWriteTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    const std::string m_path = m_folder.filePath("plan.ridgepoint").toStdString();

private slots:
    void init() { writeFileSafely(m_path, "as it was"); }

    void aKillDuringASaveLeavesTheOldFile()
    {
        const pid_t child = fork();
        QVERIFY(child >= 0);
        if (child == 0) {
            streamFileSafely(m_path, [](std::ostream& out) {
                out << std::string(1'000'000, 'x') << std::flush;
                std::raise(SIGKILL);
            });
            _exit(0);
        }
        int status = 0;
        QCOMPARE(waitpid(child, &status, 0), child);
        QVERIFY(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        QCOMPARE(readFile(m_path, units::megabyte), "as it was");
    }

    /// A limit on the size of files fails a write part way, as a full disk does.
    void aFullDiskLeavesTheOldFile()
    {
        // The first fails only as the buffer is flushed.
        for (const size_t size : {200, 1'000'000}) {
            std::string failure;
            try {
                rlimit usual{};
                getrlimit(RLIMIT_FSIZE, &usual);
                const auto restore = qScopeGuard([&, handler = std::signal(SIGXFSZ, SIG_IGN)] {
                    setrlimit(RLIMIT_FSIZE, &usual);
                    std::signal(SIGXFSZ, handler);
                });
                const rlimit full{100, usual.rlim_max};
                setrlimit(RLIMIT_FSIZE, &full);
                streamFileSafely(m_path, [size](std::ostream& out) {
                    for (size_t written = 0; written < size; written += 10)
                        out << "ten bytes" << '\n';
                });
            } catch (const std::runtime_error& error) {
                failure = error.what();
            }
            VERIFY_SAYS(failure, "File too large");
            QCOMPARE(readFile(m_path, units::megabyte), "as it was");
        }
    }
};

RIDGEPOINT_TEST(SafeWriteTest)
#include "safe_write_test.moc"
