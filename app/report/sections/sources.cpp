#include "present/decision/sources.h"
#include "present/decision/inputs.h"
#include "report/sections.h"

namespace ridgepoint {

void writeSources(Composer& page, const ReportInput& input)
{
    Table table = sourcesTable(input.comparison, input.subject.studiedWorkloads());
    // Where nothing is priced, the model's own source would stand alone on a page.
    if (!input.comparison.decision && table.rows.size() < 2)
        return;
    table.title.clear();
    // The last column, the file or address, goes in small type under the source's name.
    table.columns.pop_back();
    page.table(table, {.printsTips = true});
}

} // namespace ridgepoint
