#include "cli/run.h"
#include "plan/compare.h"
#include "store/catalog/edits.h"
#include "support/suite.h"
#include "ui/background_job.h"
#include "window_fixture.h"

#include <QTemporaryDir>
#include <QUndoStack>
#include <QtTest>

#include <atomic>
#include <latch>
#include <sstream>
#include <thread>

using namespace ridgepoint;

namespace {

Input loadOfFirstWorkload()
{
    return {findField("requests_per_s", true), 0};
}

std::unique_ptr<Document> servingDocument()
{
    return std::make_unique<Document>(CatalogStore::temporary(testing::frozenCatalog()), testing::servingScenario());
}

double loadCompared(const Document& document)
{
    return std::get<double>(loadOfFirstWorkload().get(document.results().comparison->scenario));
}

void waitForJob(const BackgroundJob& job)
{
    while (job.isBusy())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

} // namespace

/// Makes no widget, so that it suits a thread sanitizer.
class WorkerTest : public QObject {
    Q_OBJECT

private slots:
    void workRunsElsewhereAndResultsArriveHereInOrder()
    {
        BackgroundJob job;
        const auto here = std::this_thread::get_id();
        std::vector<int> arrived;
        job.start([&](const BackgroundJob::Run& run) {
            const bool elsewhere = std::this_thread::get_id() != here;
            for (const int step : {1, 2, 3})
                run.deliver([&, step, elsewhere] {
                    arrived.push_back(elsewhere && std::this_thread::get_id() == here ? step : 0);
                });
        });
        waitForJob(job);
        QCOMPARE(arrived, (std::vector{1, 2, 3}));
    }

    void resultsOfReplacedWorkNeverArrive()
    {
        std::latch delivered(1);
        std::latch released(1);
        std::vector<std::string> arrived;
        BackgroundJob job;
        job.start([&](const BackgroundJob::Run& run) {
            run.deliver([&] { arrived.emplace_back("old, already queued"); });
            delivered.count_down();
            released.wait();
            run.deliver([&] { arrived.emplace_back("old, late"); });
        });
        delivered.wait();
        // This returns although the first work is stuck: starting never waits.
        job.start([&](const BackgroundJob::Run& run) { run.deliver([&] { arrived.emplace_back("new"); }); });
        released.count_down();
        waitForJob(job);
        QCOMPARE(arrived, std::vector<std::string>{"new"});
    }

    void anExceptionBecomesAMessage()
    {
        BackgroundJob job;
        const QSignalSpy failures(&job, &BackgroundJob::failed);
        job.start([](const BackgroundJob::Run&) { throw std::runtime_error("no luck"); });
        waitForJob(job);
        QCOMPARE(failures.value(0).value(0).toString(), "no luck");
    }

    void destructionCancelsAndWaits()
    {
        std::latch started(1);
        std::atomic<bool> ended = false;
        {
            BackgroundJob job;
            job.start([&](const BackgroundJob::Run& run) {
                started.count_down();
                while (!run.cancelled())
                    std::this_thread::yield();
                ended = true;
            });
            started.wait();
        }
        QVERIFY(ended);
    }

    void anEditReturnsBeforeItIsCompared()
    {
        const auto document = servingDocument();
        document->setInput(loadOfFirstWorkload(), 500.0);
        QVERIFY(!document->isCurrent());
        QCOMPARE(loadCompared(*document), 20.0);
        document->waitUntilCurrent();
        QCOMPARE(loadCompared(*document), 500.0);
    }

    void aBurstOfEditsEndsOnTheLastAndNeverGoesBack()
    {
        const auto document = servingDocument();
        std::vector<double> published;
        connect(document.get(), &Document::resultsChanged, this, [&] { published.push_back(loadCompared(*document)); });
        for (int load = 21; load <= 320; ++load) {
            document->setInput(loadOfFirstWorkload(), static_cast<double>(load));
            if (load % 3 == 0)
                QCoreApplication::processEvents();
        }
        document->waitUntilSettled();
        QVERIFY(std::is_sorted(published.begin(), published.end()));
        QCOMPARE(published.back(), 320.0);
        QVERIFY(document->results().curves && document->results().analysis);
        const Comparison direct = compare(document->catalog(), document->scenario());
        QVERIFY(document->results().ranking().options.front().cost.total ==
                direct.workloads[0].options.front().cost.total);
        QCOMPARE(document->undoStack().count(), 1);
    }

    void nothingOfAClosedScenarioArrives()
    {
        const auto document = servingDocument();
        document->setInput(loadOfFirstWorkload(), 999.0);
        std::vector<double> published;
        connect(document.get(), &Document::resultsChanged, this, [&] { published.push_back(loadCompared(*document)); });
        document->reset(testing::servingScenario());
        document->waitUntilSettled();
        QCOMPARE(published, std::vector{20.0});
    }

    void aChangeOfTheCatalogIsComparedAndCanBeUndone()
    {
        const auto document = servingDocument();
        const auto& options = document->results().ranking().options;
        const std::string id = std::find_if(options.begin(), options.end(), [](const Option& option) {
                                   return option.offer->plan == PricingModel::OnDemand;
                               })->offer->id;
        const auto hourlyPrice = [&] {
            document->waitUntilCurrent();
            return document->results().ranking().find(id)->instancePrice * units::hour / units::usd;
        };
        const double listed = hourlyPrice();
        const QSignalSpy changes(document.get(), &Document::catalogChanged);
        document->applyCatalogChange({changeRecord(document->store(), {"offers", id}, {{"usd_per_hour", "0.125"}})},
                                     "Price");
        QCOMPARE(hourlyPrice(), 0.125);
        QVERIFY(!document->isModified());
        document->undoStack().undo();
        QCOMPARE(hourlyPrice(), listed);
        QCOMPARE(changes.count(), 2);
    }

    void theCommandsAnalyzeTwoWorkloadsAtOnce()
    {
        const QTemporaryDir folder;
        const auto printed = [&](std::vector<std::string> arguments) {
            arguments.insert(arguments.end(), {RIDGEPOINT_SOURCE_DIR "/data/examples/fine-tune-and-serve.json",
                                               "--catalog", folder.filePath("catalog.sqlite").toStdString()});
            std::ostringstream results, messages;
            return run(arguments, results, messages) == 0 ? results.str() : "failed: " + messages.str();
        };
        const std::string first = printed({"compare"});
        QVERIFY2(!first.starts_with("failed"), first.c_str());
        QCOMPARE(printed({"compare"}), first);
        const QString report = folder.filePath("report.pdf");
        printed({"report", "-o", report.toStdString()});
        QVERIFY(QFile::exists(report));
    }
};

RIDGEPOINT_TEST(WorkerTest)
#include "worker_test.moc"
