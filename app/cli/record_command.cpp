#include "cli/command.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "report/record/actuals_words.h"
#include "report/record/reprice_words.h"
#include "report/report_file.h"
#include "store/files.h"
#include "store/scenario/file.h"

#include <ostream>

namespace ridgepoint {

namespace {

void showDecisionRecord(CommandContext& context)
{
    const DecisionRecord record = loadRecord(context.operands().front());
    if (context.format() == "scenario") {
        context.out() << scenarioText(record.scenario);
        return;
    }
    if (context.format() == "json") {
        Json json{{"fingerprint", record.fingerprint}, {"program_version", record.programVersion}};
        json.update(toJson(record.results));
        context.out() << jsonText(json);
        return;
    }
    context.out() << paragraphAsText(record.results.headline) << paragraphAsText(recordByline(record)) << "\n";
    for (const std::string& reason : record.results.reasons)
        context.out() << paragraphAsText(reason);
    if (const Table table = approvedTable(record); !table.rows.empty())
        context.out() << "\n" << tableAsText(table);
}

void repriceDecisionRecord(CommandContext& context)
{
    const DecisionRecord record = loadRecord(context.operands().front());
    const Repricing repricing = reprice(record, context.catalog(), today());
    if (context.format() == "json") {
        context.out() << jsonText(toJson(record, repricing));
        return;
    }
    for (const std::string& sentence : repricingInWords(record, repricing))
        context.out() << paragraphAsText(sentence);
    if (!repricing.moves.empty())
        context.out() << "\n" << tableAsText(movesTable(record, repricing));
}

void compareWithBill(CommandContext& context)
{
    const DecisionRecord record = loadRecord(context.operands().front());
    NumberMap rates = ratesOf(record);
    for (const std::string& rate : context.options("--rate")) {
        const size_t equals = rate.find('=');
        const double dollars = equals == std::string::npos ? 0 : parseTypedNumber(rate.substr(equals + 1)).value_or(0);
        if (dollars <= 0)
            throw InputError("", "--rate", "specify a currency and its rate in US dollars, as in EUR=1.16");
        rates[upperCase(rate.substr(0, equals))] = dollars;
    }
    const auto progress = [&, said = Bytes{}](Bytes read) mutable {
        if (read - said >= 250 * units::megabyte)
            context.err() << "Read " << formatBytes(said = read) << " so far.\n";
        return true;
    };
    const std::vector<BillLine> lines = readBill(context.operands().back(), progress, context.options("--match"));
    if (lines.empty())
        throw InputError(context.operands().back(), "--match",
                         "no line's provider, service, item or description contains that text");
    const Actuals actuals = actualsOf(record, lines, rates, context.option("--supplier").value_or(""));
    if (const std::optional<std::string> pdf = context.option("--output")) {
        requireReplaceable(*pdf, ReportFile::Pdf, context.operands());
        context.needGraphics();
        writeFileSafely(*pdf, actualsPdf(record, actuals));
    }
    context.out() << (context.format() == "json" ? jsonText(actualsJson(record, actuals))
                                                 : paragraphAsText(join(actualsInWords(record, actuals), " ")) + "\n" +
                                                       tableAsText(actualsTable(record, actuals)));
}

} // namespace

Command recordActualsCommand()
{
    return {
        .name = "record actuals",
        .operands = "RECORD BILL",
        .summary = "Compare a bill with what a decision record approved",
        .description = "BILL is a FOCUS export, or a table with the columns month and amount. It gives the variance "
                       "by price and usage, the commitment used, the forecast and the renewal date.",
        .leastOperands = 2,
        .mostOperands = 2,
        .formats = {"table", "json"},
        .options = {{"--match", "TEXT",
                     "Only lines whose provider, service, item or description contains this text; may be repeated", ""},
                    {"--rate", "CODE=USD", "US dollars per unit of a currency for which the record has no rate", ""},
                    {"--supplier", "NAME", "Compare with this supplier's portion of the approval instead of the total",
                     ""},
                    {"--output", "FILE", "Also write a PDF", "-o"}},
        .run = compareWithBill};
}

Command recordShowCommand()
{
    return {.name = "record show",
            .operands = "RECORD",
            .summary = "Print a decision record's figures as approved",
            .description =
                "Nothing is recalculated, so later prices do not affect them. The format \"scenario\" prints the "
                "scenario in the record. To make a record: ridgepoint report plan.json -o plan.ridgepoint-record",
            .formats = {"table", "json", "scenario"},
            .run = showDecisionRecord};
}

Command recordRepriceCommand()
{
    return {.name = "record reprice",
            .operands = "RECORD",
            .summary = "Show what changed since a decision and whether it holds",
            .description = "Reruns the record's scenario on your current catalog. The record is not changed.",
            .formats = {"table", "json"},
            .run = repriceDecisionRecord};
}

} // namespace ridgepoint
