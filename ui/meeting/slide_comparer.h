#pragma once

#include "analysis/sweep.h"
#include "plan/recompare.h"
#include "ui/background_job.h"
#include "ui/results.h"

namespace ridgepoint {

/// Works out on another thread what one slide shows, and no more, so that a slider is answered within a frame.
class SlideComparer {
public:
    struct Request {
        CatalogPtr catalog;
        Scenario scenario; ///< With its date set.
        size_t workload = 0;
        std::optional<Sweep> curves; ///< They arrive with the ranking.
        bool analysis = false;       ///< It follows the ranking, and does so in any case when nothing fits.
    };

    SlideComparer(std::function<void(const Results&)> show, std::function<void(const QString&)> fail);

    /// Lets a ranking under way finish first: during a drag, cancelling each for the next would show nothing.
    void request(Request request);
    void cancel();
    bool isBusy() const { return m_job.isBusy(); }

private:
    void startNext();
    void work(const BackgroundJob::Run& run, const Request& request);

    std::function<void(const Results&)> m_show;
    std::optional<Request> m_next;
    bool m_ranking = false;
    EstimateCache m_cache;    ///< The job's thread alone uses it.
    RankingMemory m_rankings; ///< Likewise.
    BackgroundJob m_job;
};

} // namespace ridgepoint
