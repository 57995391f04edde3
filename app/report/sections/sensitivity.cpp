#include "present/findings/charts.h"
#include "present/findings/cost_curve_chart.h"
#include "present/findings/findings.h"
#include "report/sections.h"

namespace ridgepoint {

void writeSensitivity(Composer& page, const ReportInput& input)
{
    for (const StudiedWorkload& studied : input.subject.studied) {
        page.workloadHeading(input.headingFor(studied.workload));
        const SortedFindings findings = findingsByShortlist(input.comparison, studied.workload, studied.analysis);
        page.bullets(input.unsaid(findings.onShortlist));
        const std::vector<std::string> outside = input.unsaid(findings.outside);
        page.lead(outside.empty() ? "" : "Outside the shortlist");
        page.bullets(outside);
        if (!studied.leads)
            continue;
        if (studied.curves)
            page.chart(costCurveChart(input.comparison, studied.workload, *studied.curves), 250);
        constexpr size_t mostSwings = 5;
        std::vector<Swing> swings = studied.analysis.tornado;
        swings.resize(std::min(swings.size(), mostSwings));
        page.chart(tornadoChart(input.comparison, studied.workload, swings));
    }
}

} // namespace ridgepoint
