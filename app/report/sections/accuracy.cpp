#include "present/evidence/accuracy.h"
#include "catalog/offer_index.h"
#include "present/launch/benchmark_tables.h"
#include "present/text/phrases.h"
#include "report/sections.h"

#include <set>

namespace ridgepoint {

void writeAccuracy(Composer& page, const ReportInput& input)
{
    const Comparison& comparison = input.comparison;
    std::vector<std::string> sentences;
    for (const StudiedWorkload& studied : input.subject.studied) {
        const Job& job = comparison.scenario.workloads[studied.workload].job;
        const Option* option = comparison.requested(studied.workload);
        if (!option || !hasSpeed(job.kind))
            continue;
        const std::string name = input.headingFor(studied.workload);
        sentences.push_back((name.empty() ? "" : name + ". ") +
                            evidenceInWords(job, machineOf(*option->offer), *option->estimate));
    }
    page.bullets(sentences);
    if (!comparison.scenario.benchmarkRuns.empty())
        page.table(benchmarkRunsTable(comparison.scenario, *comparison.catalog));

    // Kinds that share a speed model share its table.
    std::set<std::string> shown;
    for (const Workload& workload : comparison.scenario.workloads) {
        Table table = accuracyTable(workload.job.kind);
        table.title.clear();
        if (!table.rows.empty() && shown.insert(table.rows.front().front().text).second)
            page.table(table);
    }
    if (sentences.empty() && shown.empty() && input.comparison.decision)
        page.paragraph("No speed was estimated: the scenario specifies its hardware, so the figures depend only on "
                       "prices and assumptions.");
}

} // namespace ridgepoint
