#include "present/decision/details.h"
#include "present/ranking/charts.h"
#include "present/ranking/compatibility_chart.h"
#include "present/ranking/memory_chart.h"
#include "present/ranking/speed_chart.h"
#include "present/text/names.h"
#include "present/text/software.h"
#include "present/traffic/load_chart.h"
#include "report/sections.h"

#include <algorithm>

namespace ridgepoint {

void writeFit(Composer& page, const ReportInput& input)
{
    const Comparison& comparison = input.comparison;
    for (const StudiedWorkload& studied : input.subject.studied) {
        const WorkloadComparison& result = comparison.workloads[studied.workload];
        if (!result.requested)
            continue;
        page.workloadHeading(input.headingFor(studied.workload));
        const Option& option = result.options[*result.requested];
        std::vector<Table> details = optionDetails(comparison, studied.workload, option);
        std::erase_if(details, [](const Table& table) { return table.title == "Cost" || table.title == "Software"; });
        page.facts(optionTitle(option), details);
        std::vector<std::string> caveats;
        caveats.reserve(option.route->caveats.size());
        for (const Compatibility* cell : option.route->caveats)
            caveats.push_back(compatibilityInWords(*comparison.catalog, *cell));
        page.note(asParagraph(caveats));
        const ChartScope scope{.workload = studied.workload};
        const bool besideTheOptions = studied.leads && input.prints("side-by-side");
        if (!besideTheOptions)
            page.chart(memoryChart(comparison, scope));
        if (const ChartSpec porting = portingChart(comparison, scope);
            saysAnything(porting) ? !besideTheOptions
                                  : hasSpeed(comparison.scenario.workloads[studied.workload].job.kind))
            page.chart(porting);
        if (comparison.scenario.workloads[studied.workload].job.kind == Kind::LlmServing && option.hasHardware())
            page.chart(speedCostChart(comparison, scope));
        if (hasLoadChart(comparison.scenario.workloads[studied.workload]) && option.hasHardware())
            page.chart(loadChart(comparison, studied.workload, &option));
        if (std::ranges::any_of(chartedOptions(comparison, scope),
                                [&](size_t index) { return result.options[index].start > Duration{}; }))
            page.chart(timelineChart(comparison, scope));
    }
}

} // namespace ridgepoint
