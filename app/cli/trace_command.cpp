#include "cli/command.h"
#include "cli/model_operand.h"
#include "core/input_error.h"
#include "core/text.h"
#include "models/default_workload.h"
#include "present/traffic/words.h"
#include "store/logs/requests.h"
#include "store/model_file.h"
#include "store/scenario/writer.h"

#include <iostream>

namespace ridgepoint {

namespace {

void runTraceCommand(CommandContext& context)
{
    TraceOptions options;
    if (const auto unit = context.option("--time-unit")) {
        const std::map<std::string, double> seconds{{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}};
        if (!seconds.contains(*unit))
            throw InputError("", "--time-unit", inQuotes(*unit) + " is not one of s, ms, us or ns");
        options.timeUnit = seconds.at(*unit) * units::second;
    }
    const auto model = context.option("--model");
    if (model.has_value() != (context.format() == "scenario"))
        throw InputError("", "--model",
                         model ? "needs --format scenario" : "a trace names no model, so a scenario needs one");
    Scenario scenario{.workloads = {newWorkload(Kind::LlmServing)}};
    if (model)
        scenario.workloads.front().job.model = languageModelIn(modelToSize(*model, context), *model);
    const std::string& path = context.operands().front();
    const TracedLoad traffic =
        path == "-" ? readRequestLog(std::cin, "standard input", options) : readRequestLog(path, options);
    applyTraffic(traffic, scenario, 0);
    context.out() << (model                        ? scenarioText(scenario)
                      : context.format() == "json" ? jsonText(trafficJson(traffic))
                                                   : tableAsText(trafficTable(traffic)));
}

} // namespace

Command traceCommand()
{
    return {.name = "trace",
            .operands = "FILE",
            .summary = "Get a service's load and token lengths from a request log",
            .description = "Reads Azure's and Mooncake's traces, and any CSV or JSON Lines with a timestamp and token "
                           "counts for each request; - is standard input. The output uses the same keys as a workload.",
            .formats = {"table", "json", "scenario"},
            .options = {{"--time-unit", "UNIT", "The unit of numeric timestamps: s, ms, us or ns", ""},
                        {"--model", "MODEL", "The model that the service runs, for --format scenario", ""}},
            .run = runTraceCommand};
}

} // namespace ridgepoint
