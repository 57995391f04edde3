#include "ui/meeting/slide_comparer.h"

#include "analysis/analysis.h"
#include "analysis/curves.h"

namespace ridgepoint {

SlideComparer::SlideComparer(std::function<void(const Results&)> show, std::function<void(const QString&)> fail)
    : m_show(std::move(show))
{
    QObject::connect(&m_job, &BackgroundJob::failed, &m_job, [this, fail = std::move(fail)](const QString& message) {
        fail(message);
        startNext();
    });
}

void SlideComparer::request(Request request)
{
    m_next = std::move(request);
    if (!m_ranking)
        startNext();
}

void SlideComparer::cancel()
{
    m_job.cancel();
    m_next.reset();
    m_ranking = false;
}

void SlideComparer::startNext()
{
    m_ranking = m_next.has_value();
    if (m_next)
        m_job.start([this, request = std::move(*m_next)](const BackgroundJob::Run& run) { work(run, request); });
    m_next.reset();
}

void SlideComparer::work(const BackgroundJob::Run& run, const Request& request)
{
    Results results{
        std::make_shared<const Comparison>(recompare(request.catalog, request.scenario, m_cache, m_rankings)),
        request.workload};
    const Study study{*results.comparison, request.workload, &m_cache, [&run] { return run.cancelled(); }};
    if (request.curves)
        results.curves = std::make_shared<const CostCurves>(costCurves(study, *request.curves));
    run.deliver([this, results] {
        startNext();
        m_show(results);
    });
    if (!request.analysis && study.result().requested)
        return;
    results.analysis = std::make_shared<const Analysis>(analyze(study));
    run.deliver([this, results] { m_show(results); });
}

} // namespace ridgepoint
