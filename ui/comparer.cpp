#include "ui/comparer.h"

#include "analysis/analysis.h"
#include "analysis/curves.h"
#include "store/files.h"

#include <QDeadlineTimer>
#include <QThread>

#include <algorithm>

namespace ridgepoint {

namespace {

/// As long as a typist takes between keys: the next one would have to wait for an analysis to stop.
void pauseBeforeAnalysis(const BackgroundJob::Run& run, const std::atomic<bool>& awaited)
{
    for (const QDeadlineTimer pause(150); !pause.hasExpired() && !run.cancelled() && !awaited;)
        QThread::msleep(1);
}

CostCurves curvesOverInput(const Study& study, const std::string& path)
{
    const std::vector<Sweep> sweeps = sweepsFor(study.comparison.scenario, study.workload);
    if (sweeps.empty())
        return {};
    const auto chosen =
        std::find_if(sweeps.begin(), sweeps.end(), [&](const Sweep& sweep) { return sweep.input.path() == path; });
    return costCurves(study, chosen == sweeps.end() ? sweeps.front() : *chosen);
}

} // namespace

Comparer::Comparer()
{
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) {
        if (!m_requestWaits)
            emit failed(message);
        endUrgentPart();
    });
}

bool Comparer::answers(const Request& earlier, const Request& later)
{
    return earlier.catalog == later.catalog && earlier.scenario == later.scenario;
}

std::shared_ptr<const Comparison> Comparer::compareToday(const Request& request)
{
    freeUnused();
    Scenario dated = *request.scenario;
    dated.date = dated.date.value_or(today());
    return m_made.emplace_back(
        std::make_shared<const Comparison>(recompare(request.catalog, dated, m_cache, m_rankings)));
}

std::shared_ptr<const Comparison> Comparer::compareAtOnce(const Request& request)
{
    m_wanted = m_answered = request;
    m_comparison = compareToday(request);
    return m_comparison;
}

void Comparer::request(Request request)
{
    m_wanted = std::move(request);
    m_analysisIsAwaited = false;
    if (m_urgentPartRuns)
        m_requestWaits = true;
    else
        start();
}

void Comparer::freeUnused()
{
    std::erase_if(m_made, [](const auto& made) { return made.use_count() == 1; });
}

void Comparer::cancel()
{
    m_job.cancel();
    m_urgentPartRuns = m_requestWaits = false;
}

void Comparer::start()
{
    m_urgentPartRuns = true;
    m_requestWaits = false;
    m_job.start([this, request = m_wanted, known = isCurrent() ? m_comparison : nullptr](
                    const BackgroundJob::Run& run) { work(run, request, known); });
}

void Comparer::endUrgentPart()
{
    m_urgentPartRuns = false;
    if (m_requestWaits)
        start();
}

void Comparer::work(const BackgroundJob::Run& run, const Request& request, std::shared_ptr<const Comparison> comparison)
{
    if (!comparison) {
        comparison = compareToday(request);
        run.deliver([this, request, comparison] {
            m_answered = request;
            m_comparison = comparison;
            emit compared(comparison);
        });
    }
    const Study study{*comparison, request.workload, &m_cache, [&run] { return run.cancelled(); }};
    run.deliver([this, workload = request.workload,
                 curves = std::make_shared<const CostCurves>(curvesOverInput(study, request.curveInput))] {
        emit curvesFound(workload, curves);
        endUrgentPart();
    });
    pauseBeforeAnalysis(run, m_analysisIsAwaited);
    freeUnused();
    if (run.cancelled())
        return;
    run.deliver([this, workload = request.workload, analysis = std::make_shared<const Analysis>(analyze(study))] {
        emit analyzed(workload, analysis);
    });
}

} // namespace ridgepoint
