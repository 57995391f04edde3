#include "cli/command.h"
#include "cli/scenario_options.h"
#include "core/input_error.h"
#include "plan/compare.h"
#include "present/launch/launch.h"

#include <ostream>

namespace ridgepoint {
namespace {

void runLaunchCommand(CommandContext& context)
{
    const Scenario scenario = scenarioOfCommand(context);
    const size_t workload = workloadOfCommand(context, scenario);
    const Comparison comparison = compare(context.catalog(), scenario);
    warnOfLapsedChoices(context, comparison);
    const Launch launch = launchOf(comparison, workload, comparison.requested(workload));
    if (context.format() == "skypilot" && launch.skyPilotTask.empty())
        throw InputError(context.operands().front(), "",
                         "there is no SkyPilot task for this plan; a task needs a single command and a provider that "
                         "SkyPilot supports");
    context.out() << (context.format() == "json"       ? jsonText(launchJson(launch))
                      : context.format() == "skypilot" ? launch.skyPilotTask
                                                       : launchText(launch));
}

} // namespace

Command launchCommand()
{
    return {
        .name = "launch",
        .operands = "SCENARIO",
        .summary = "Print a command that starts the requested plan",
        .description = "For a language model: vLLM or SGLang to serve it, with a matching benchmark, and Accelerate, "
                       "Megatron-LM or MaxText to train it. The commands are printed, never run.",
        .formats = {"text", "json", "skypilot"},
        .options =
            withScenarioOptions({{"--workload", "W", "Workload name or zero-based index (default: the first)", ""}}),
        .run = runLaunchCommand};
}

} // namespace ridgepoint
