#include "present/decision/inputs.h"
#include "report/sections.h"

namespace ridgepoint {

void writeInputs(Composer& page, const ReportInput& input)
{
    for (const Table& table : inputTables(input.comparison))
        page.facts(table.title, {table});
    Table thresholds = assumptionsTable(input.comparison, {}, Assumed::Thresholds);
    thresholds.title = "When an option gets a caveat";
    thresholds.note.clear();
    page.table(thresholds);
}

} // namespace ridgepoint
