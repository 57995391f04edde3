#include "cli/command.h"
#include "cli/scenario_options.h"
#include "core/input_error.h"
#include "plan/compare.h"
#include "report/record/record.h"
#include "report/report_file.h"
#include "report/sections.h"
#include "report/workbook/workbook.h"
#include "store/files.h"

#include <algorithm>
#include <ostream>

namespace ridgepoint {

namespace {

/// Those that are asked for are made, each once.
std::map<ReportFile, std::string> reportFilesOfScenario(CommandContext& context, const std::vector<ReportFile>& wanted)
{
    const auto wants = [&](ReportFile file) { return std::ranges::count(wanted, file) > 0; };
    const Scenario scenario = scenarioOfCommand(context);
    requireKnownSections(scenario.report, context.operands().front());
    const auto comparison = std::make_shared<const Comparison>(compare(context.catalog(), scenario));
    warnOfLapsedChoices(context, *comparison);

    std::map<ReportFile, std::string> files;
    std::optional<ReportSubject> subject;
    for (const ReportFile file : {ReportFile::Pdf, ReportFile::Html, ReportFile::Slides}) {
        if (!wants(file) && !(file == ReportFile::Pdf && wants(ReportFile::Record)))
            continue;
        if (!subject)
            subject = reportSubject(comparison);
        DrawnReport drawn = drawReport(file, *subject);
        if (!drawn.warning.empty())
            context.err() << "ridgepoint: " << drawn.warning << "\n";
        files[file] = std::move(drawn.bytes);
    }
    if (wants(ReportFile::Workbook) || wants(ReportFile::Record))
        files[ReportFile::Workbook] = workbookOf(*comparison);
    if (wants(ReportFile::Record))
        files[ReportFile::Record] = recordText(*comparison, files[ReportFile::Pdf], files[ReportFile::Workbook]);
    return files;
}

std::map<ReportFile, std::string> reportFilesOfRecord(const CommandContext& context,
                                                      const std::vector<ReportFile>& wanted)
{
    const std::string& path = context.operands().front();
    if (context.flag("--set") || context.flag("--variant"))
        throw InputError(path, "", "a decision record is written out as it was approved, without --set or --variant");
    if (std::ranges::count(wanted, ReportFile::Html) + std::ranges::count(wanted, ReportFile::Slides) > 0)
        throw InputError(path, "",
                         "a decision record contains only the PDF and the workbook; for a web page or slides, first "
                         "get its scenario with: record show --format scenario");
    const std::string bytes = readFile(path, largestRecord);
    const DecisionRecord record = readRecord(bytes, path);
    return {{ReportFile::Pdf, record.pdf}, {ReportFile::Workbook, record.workbook}, {ReportFile::Record, bytes}};
}

void writeReportFiles(CommandContext& context)
{
    const std::vector<std::string> outputs = context.options("--output");
    if (outputs.empty())
        throw InputError("", "report", "name the file to write, as in -o report.pdf");
    std::vector<ReportFile> wanted;
    for (const std::string& output : outputs) {
        const std::optional<ReportFile> file = reportFileNamed(output);
        if (!file)
            throw InputError(output, "", "the name must end in .pdf, .xlsx, .html or .ridgepoint-record");
        requireReplaceable(output, *file, context.operands());
        wanted.push_back(*file == ReportFile::Pdf && context.flag("--slides") ? ReportFile::Slides : *file);
    }
    if (context.flag("--slides") && std::ranges::count(wanted, ReportFile::Slides) == 0)
        throw InputError(outputs.front(), "--slides", "slides are written as a PDF, so the name must end in .pdf");
    const std::string& source = context.operands().front();
    const auto files =
        isRecordFile(source) ? reportFilesOfRecord(context, wanted) : reportFilesOfScenario(context, wanted);
    for (size_t index = 0; index < outputs.size(); ++index)
        writeFileSafely(outputs[index], files.at(wanted[index]));
}

} // namespace

Command reportCommand()
{
    return {.name = "report",
            .operands = "SCENARIO -o FILE",
            .summary = "Export a report, web page, slides, workbook or decision record",
            .description = "The extension of FILE picks the format: .pdf, .html, .xlsx or .ridgepoint-record. Title, "
                           "author, logo, sections, paper and currency are under \"report\" in the scenario. Given a "
                           "decision record instead of a scenario, it writes the PDF or the workbook as approved.",
            .options = withScenarioOptions({{"--output", "FILE", "The file to write; may be repeated", "-o"},
                                            {"--slides", "", "Write the PDF as 16:9 slides"}}),
            .needsGraphics = true,
            .run = writeReportFiles};
}

} // namespace ridgepoint
