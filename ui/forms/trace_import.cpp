#include "ui/forms/trace_import.h"

#include "charts/chart_view.h"
#include "models/default_workload.h"
#include "present/traffic/load_chart.h"
#include "present/traffic/words.h"
#include "store/logs/reader.h"
#include "store/logs/requests.h"
#include "ui/background_job.h"
#include "ui/compare/result_sheet.h"
#include "ui/document.h"
#include "ui/main_window.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QStatusBar>

namespace ridgepoint {

namespace {

/// Into the selected workload if it serves a language model, else into one that is added.
void fillInTraffic(MainWindow& window, const TracedLoad& traffic)
{
    Document& document = window.document();
    const std::vector<Workload>& workloads = document.scenario().workloads;
    const bool serves = workloads[document.workload()].job.kind == Kind::LlmServing;
    const size_t index = serves ? document.workload() : workloads.size();
    if (index >= maxWorkloads)
        return showProblem(&window, QObject::tr("Select a workload that serves a language model first."));
    document.edit(QObject::tr("Fill in from a trace"), [&](Scenario& scenario) {
        if (!serves)
            scenario.workloads.push_back(newWorkload(Kind::LlmServing));
        applyTraffic(traffic, scenario, index);
    });
    document.selectWorkload(index);
    window.showPage("Compare");
    window.setCompareTabVisible("Load", true);
    window.showCompareTab("Load");
    const Table facts = trafficTable(traffic);
    std::string detail;
    for (const std::vector<Cell>& fact : facts.rows)
        detail += fact.front().text + ": " + fact.back().text + "\n";
    showNotice(
        &window,
        (serves ? QObject::tr("The workload was filled in from %1.") : QObject::tr("A workload was added for %1."))
            .arg(toQString(facts.title)),
        toQString(detail + "\n" + facts.note));
}

void addLoadTab(MainWindow& window)
{
    Document& document = window.document();
    window.addCompareTab("Load", [&document] {
        auto* sheet = new ResultSheet(document);
        auto* chart = new ChartCard;
        chart->setObjectName("load");
        PlainLabel* caption = paragraph({}, TextStyle::Muted);
        chart->body()->insertWidget(chart->body()->indexOf(chart->view()), caption);
        sheet->addChartRow({{chart, 1}});
        sheet->follow([chart, caption](const Results& results) {
            if (!hasLoadChart(results.comparison->scenario.workloads[results.workload]))
                return;
            chart->setSpec(loadChart(*results.comparison, results.workload, results.option()));
            caption->setText(toQString(chart->spec().caption));
        });
        return sheet;
    });
    const auto offer = [&window, &document] {
        window.setCompareTabVisible("Load", hasLoadChart(document.scenario().workloads[document.workload()]));
    };
    QObject::connect(&document, &Document::resultsChanged, &window, offer);
    offer();
}

} // namespace

void addTraceImport(MainWindow& window)
{
    addLoadTab(window);
    auto* job = new BackgroundJob(&window);
    QObject::connect(job, &BackgroundJob::finished, window.statusBar(), &QStatusBar::clearMessage);
    QObject::connect(job, &BackgroundJob::failed, &window, [&window](const QString& message) {
        showProblem(&window, QObject::tr("The trace could not be read."), message);
    });
    const auto open = [&window, job](const QString& path) {
        window.statusBar()->showMessage(QObject::tr("Reading the trace…"));
        job->start([&window, path = path.toStdString()](const BackgroundJob::Run& run) {
            try {
                const TracedLoad traffic = readRequestLog(path, {.progress = [&](Bytes) { return !run.cancelled(); }});
                run.deliver([&window, traffic] { fillInTraffic(window, traffic); });
            } catch (const ReadingCancelled&) {
                return;
            }
        });
    };
    window.addCommand(MainWindow::Menu::File, QObject::tr("Fill in from a &trace…"), {}, [&window, open] {
        if (const QString path = QFileDialog::getOpenFileName(&window, QObject::tr("Open a request log"));
            !path.isEmpty())
            open(path);
    });
    window.addFileHandler([open](const QString& path) {
        constexpr qint64 enoughToTell = 1 << 18;
        QFile file(path);
        const bool isTrace = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
                             startsAsRequestLog(file.read(enoughToTell).toStdString());
        if (isTrace)
            open(path);
        return isTrace;
    });
}

} // namespace ridgepoint
