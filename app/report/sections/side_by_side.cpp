#include "present/ranking/charts.h"
#include "present/ranking/compatibility_chart.h"
#include "present/ranking/memory_chart.h"
#include "report/sections.h"

namespace ridgepoint {

void writeSideBySide(Composer& page, const ReportInput& input)
{
    for (const StudiedWorkload& studied : input.subject.studied) {
        const SideBySide& options = studied.sideBySide;
        page.workloadHeading(input.headingFor(studied.workload));
        if (options.columns.size() > 1) {
            Table table = sideBySideTable(options, SideBySideRows::Differences);
            table.title = sideBySideFinding(options);
            page.table(table, {.optionColors = sideBySideColors(options)});
        }
        if (!studied.leads)
            continue;
        page.chart(memoryChart(input.comparison, {.workload = studied.workload}));
        if (const ChartSpec porting = portingChart(input.comparison, {.workload = studied.workload});
            saysAnything(porting))
            page.chart(porting);
    }
}

} // namespace ridgepoint
