#pragma once

#include "plan/recompare.h"
#include "ui/background_job.h"
#include "ui/results.h"

#include <atomic>

namespace ridgepoint {

/// Compares on another thread. It publishes the ranking first, then the curves, then the analysis.
class Comparer : public QObject {
    Q_OBJECT
public:
    struct Request {
        CatalogPtr catalog;
        std::shared_ptr<const Scenario> scenario;
        size_t workload = 0;
        std::string curveInput;
    };

    Comparer();

    /// On the caller's thread, and only before the first request.
    std::shared_ptr<const Comparison> compareAtOnce(const Request& request);
    /// Cancels an analysis, but lets a ranking and its curves finish first: during a drag, requests come faster than
    /// answers, and cancelling each for the next would show nothing.
    void request(Request request);
    /// Nothing more of the earlier requests is published.
    void cancel();
    /// Analyzes the last request without waiting to see whether the user types on.
    void hurry() { m_analysisIsAwaited = true; }

    /// The last ranking published answers the last request.
    bool isCurrent() const { return answers(m_answered, m_wanted); }
    bool isBusy() const { return m_job.isBusy(); }

signals:
    void compared(const std::shared_ptr<const ridgepoint::Comparison>& comparison);
    /// These two are of the last comparison published.
    void curvesFound(size_t workload, const std::shared_ptr<const ridgepoint::CostCurves>& curves);
    void analyzed(size_t workload, const std::shared_ptr<const ridgepoint::Analysis>& analysis);
    void failed(const QString& message);

private:
    static bool answers(const Request& earlier, const Request& later);
    std::shared_ptr<const Comparison> compareToday(const Request& request);
    void freeUnused();
    void start();
    void work(const BackgroundJob::Run& run, const Request& request, std::shared_ptr<const Comparison> comparison);
    void endUrgentPart();

    Request m_wanted;
    Request m_answered;
    std::shared_ptr<const Comparison> m_comparison;
    bool m_urgentPartRuns = false;
    bool m_requestWaits = false;
    std::atomic<bool> m_analysisIsAwaited = false;
    EstimateCache m_cache;    ///< The job's thread alone uses it, once that has started.
    RankingMemory m_rankings; ///< Likewise.
    /// Likewise. Freeing a long ranking takes a while, so that thread is the last to let go of each.
    std::vector<std::shared_ptr<const Comparison>> m_made;
    BackgroundJob m_job;
};

} // namespace ridgepoint
