#include "cli/command.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "fleet/scenario_after.h"
#include "present/fleet/devices.h"
#include "present/fleet/words.h"
#include "present/json/fleet.h"
#include "report/pdf/fleet_report.h"
#include "report/report_file.h"
#include "store/files.h"
#include "store/logs/reader.h"
#include "store/scenario/file.h"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <numeric>

namespace ridgepoint {

namespace {

template <class Record>
std::string fleetOptionId(const CommandContext& context, const std::string& option, const std::vector<Record>& records)
{
    const std::string id = lowerCase(context.option(option).value_or(""));
    std::vector<std::string> known;
    known.reserve(records.size());
    for (const Record& record : records)
        known.push_back(record.id);
    if (id.empty() || std::ranges::count(known, id) > 0)
        return id;
    refuseUnknownId(option, id, known);
}

FleetTerms fleetTermsOf(const CommandContext& context, const Catalog& catalog)
{
    FleetTerms terms{fleetOptionId(context, "--accelerator", catalog.accelerators()),
                     fleetOptionId(context, "--provider", catalog.providers())};
    const auto plan = enumFromId<PricingModel>(context.option("--plan").value_or("on-demand"));
    if (!plan)
        throw InputError("", "--plan", "must be on-demand, spot, 1y, 3y or buy");
    terms.plan = *plan;
    if (const auto price = context.numberOption("--usd-per-hour", 0.001, 1000))
        terms.price = *price * units::usdPerHour;
    if (const auto need = context.numberOption("--serving-need-gb", 0.001, 10'000))
        terms.servingNeed = *need * units::gigabyte;
    if (const auto interval = context.numberOption("--interval-s", 0.001, units::day / units::second))
        terms.sampleInterval = *interval * units::second;
    return terms;
}

FleetLog readLogsOfCommand(const CommandContext& context)
{
    constexpr std::chrono::seconds quietTime(5);
    auto lastSaid = std::chrono::steady_clock::now();
    const LogOptions options{context.option("--columns").value_or(""), context.option("--metric").value_or(""),
                             [&](Bytes read) {
                                 if (const auto now = std::chrono::steady_clock::now(); now - lastSaid > quietTime) {
                                     context.err() << "Read " << formatBytes(read) << " so far.\n";
                                     lastSaid = now;
                                 }
                                 return true;
                             }};
    if (context.operands() == std::vector<std::string>{"-"})
        return readFleetLog(std::cin, "standard input", options);
    return readFleetLogs(context.operands(), options);
}

void printFleetReview(std::ostream& out, const FleetReview& review)
{
    out << paragraphAsText(fleetHeadline(review) + ".") << paragraphAsText(fleetSpendInWords(review)) << '\n'
        << tableAsText(fleetTable(review)) << "\nEvidence\n";
    for (const std::string& evidence : evidenceOfAll(review))
        out << paragraphAsText(evidence, "- ");
    if (const std::vector<std::string> caveats = fleetCaveats(review); !caveats.empty()) {
        out << "\nCaveats\n";
        for (const std::string& caveat : caveats)
            out << paragraphAsText(caveat, "- ");
    }
    out << '\n' << paragraphAsText("Read as " + logInWords(review));
}

void requireReplaceableByScenario(const std::string& path, const Catalog& catalog,
                                  const std::vector<std::string>& inputs)
{
    const auto opens = [&](std::string_view) {
        try {
            loadScenario(path, catalog);
            return true;
        } catch (const InputError&) {
            return false;
        }
    };
    requireReplaceable(path, "a scenario", opens, inputs);
}

void addToOwnedDevices(CommandContext& context, const std::string& path, const FleetReview& review)
{
    Scenario scenario = loadScenario(path, *review.catalog);
    const std::vector<OwnedDevices> owned = ownedDevicesOf(review);
    if (owned.empty())
        throw InputError("", "--owned", "the log has no card that is in the catalog; specify one with --accelerator");
    for (const OwnedDevices& had : owned) {
        std::erase_if(scenario.owned, [&](const OwnedDevices& earlier) { return earlier.id == had.id; });
        scenario.owned.push_back(had);
        context.err() << paragraphAsText(had.notes, "owned/" + had.id + ": ");
    }
    if (scenario.owned.size() > maxQuotes)
        throw InputError(path, "owned", "a scenario can have at most " + std::to_string(maxQuotes));
    writeFileSafely(path, scenarioText(scenario));
}

void runFleetCommand(CommandContext& context)
{
    const std::optional<std::string> pdf = context.option("--output");
    if (pdf && reportFileNamed(*pdf) != ReportFile::Pdf)
        throw InputError(*pdf, "", "the name must end in .pdf");
    if (pdf) {
        requireReplaceable(*pdf, ReportFile::Pdf, context.operands());
        context.needGraphics();
    }
    const CatalogPtr catalog = context.catalog();
    if (const auto path = context.option("--scenario"))
        requireReplaceableByScenario(*path, *catalog, context.operands());
    const FleetTerms terms = fleetTermsOf(context, *catalog);
    const FleetReview review =
        reviewFleet(std::make_shared<const FleetLog>(readLogsOfCommand(context)), catalog, terms);
    if (const auto path = context.option("--scenario")) {
        std::vector<size_t> all(review.devices.size());
        std::iota(all.begin(), all.end(), 0);
        const Scenario scenario = scenarioAfter(review, all);
        if (scenario.workloads.empty())
            throw InputError("", "--scenario",
                             "the log has no card that is in the catalog; specify one with --accelerator");
        writeFileSafely(*path, scenarioText(scenario));
    }
    if (const auto path = context.option("--owned"))
        addToOwnedDevices(context, *path, review);
    if (pdf)
        writeFileSafely(*pdf, fleetReportPdf(review));
    if (context.format() == "json")
        context.out() << jsonText(fleetJson(review));
    else
        printFleetReview(context.out(), review);
}

} // namespace

Command fleetCommand()
{
    std::string recording;
    for (const auto& [hardware, command] : recordingCommands)
        recording.append("\n").append(hardware).append(": ").append(command);
    return {
        .name = "fleet",
        .operands = "FILE...",
        .summary = "Rightsize running GPUs from a utilization log",
        .description = "Recommends whether to keep, share, downsize or release each device. Several files are read as "
                       "one fleet, and - is standard input. " +
                       logFormatsInWords() + " To record a log, run for a week:" + recording,
        .mostOperands = mostLoggedDevices,
        .formats = {"table", "json"},
        .options = {{"--accelerator", "ID", "The card, if the log does not identify it", ""},
                    {"--plan", "PLAN", "Pricing plan: on-demand (the default), spot, 1y, 3y or buy", ""},
                    {"--provider", "ID", "Use this provider's prices instead of the median", ""},
                    {"--usd-per-hour", "PRICE", "Your price per GPU", ""},
                    {"--serving-need-gb", "GB", "Actual memory needed, if a serving engine reserves it all", ""},
                    {"--interval-s", "SECONDS", "The sampling interval, for a log without timestamps", ""},
                    {"--columns", "LIST", "The columns of a log without a header, as passed to --query-gpu", ""},
                    {"--metric", "NAME", "The metric for unnamed series, such as DCGM_FI_DEV_GPU_UTIL", ""},
                    {"--output", "FILE", "Also write the review as a PDF", "-o"},
                    {"--scenario", "FILE", "Also write the fleet after the changes as a scenario", ""},
                    {"--owned", "FILE", "Also add the devices that can be freed to this scenario's own hardware", ""}},
        .run = runFleetCommand};
}

} // namespace ridgepoint
