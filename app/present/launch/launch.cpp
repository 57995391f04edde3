#include "present/launch/launch.h"

#include "catalog/offer_index.h"
#include "estimate/loading.h"
#include "present/launch/writers.h"
#include "ranking/context.h"

namespace ridgepoint {

Launch launchOf(const Comparison& comparison, size_t workload, const Option* option)
{
    const auto none = [](const std::string& why) { return Launch{.notes = {"No command is available: " + why}}; };
    const Job job = comparedJob(comparison, workload);
    if (!isLanguageModel(job.kind))
        return none("commands are generated for serving and training language models.");
    if (!option)
        return none("no option can run this workload.");
    if (!option->hasHardware())
        return none("this option does not run on hardware you manage.");
    if (const EnumName& engine = engineOf(job); generatesText(job.kind) && engine.id != "vllm" && engine.id != "sglang")
        return none("commands are generated for vLLM and SGLang, not for " + std::string(engine.label) + ".");

    LaunchSubject subject{comparison, workload, *option, job, Context(comparison).usable(machineOf(*option->basis))};
    Launch launch;
    if (generatesText(job.kind)) {
        writeServers(subject, launch);
        writeBenchmark(subject, launch);
    } else if (job.kind == Kind::LlmRl) {
        writeRl(subject, launch);
    } else {
        writeTraining(subject, launch);
    }
    if (launch.commands.empty() && job.kind == Kind::LlmRl)
        return none("for RL, commands are generated for verl on NVIDIA and AMD GPUs, training all weights on the "
                    "rollout devices. To get one, set disaggregate to false and method to full.");
    if (launch.commands.empty())
        return none("for training, commands are generated for NVIDIA and AMD GPUs and for TPUs.");
    if (job.kind != Kind::LlmRl)
        writeSkyPilotTask(subject, launch);
    if (option->kind == OptionKind::Mix || option->kind == OptionKind::SharedGpu)
        launch.notes.emplace_back("This is the layout on the plan's main hardware. Other machines, or a share of a "
                                  "GPU, need their own settings.");
    launch.notes.emplace_back("These commands have not been run. Their flags were checked against the documentation, "
                              "but can change between releases.");
    return launch;
}

std::string launchText(const Launch& launch)
{
    std::string text;
    for (const std::string& note : launch.notes)
        text += commentText(note);
    for (const CommandLine& command : launch.commands)
        text += '\n' + commentText(command.title) + shellText(command.words) + '\n';
    if (!launch.benchmark.empty()) {
        text += '\n' + commentText("Benchmark, from a second terminal");
        for (const std::string& note : launch.benchmarkNotes)
            text += commentText(note);
        text += shellText(launch.benchmark) + '\n';
    }
    return text;
}

Json launchJson(const Launch& launch)
{
    Json json{{"command", launch.command()}, {"notes", launch.notes}, {"commands", Json::array()}};
    for (const CommandLine& command : launch.commands) {
        json["commands"].push_back({{"title", command.title},
                                    {"command", command.words},
                                    {"machines", command.machines},
                                    {"on_other_machines", command.machines > 1 ? Json(command.otherWords) : Json()}});
    }
    json["benchmark"] = nullptr;
    if (const std::optional<BenchmarkTrial>& trial = launch.trial) {
        json["benchmark"] = {{"command", launch.benchmark},
                             {"notes", launch.benchmarkNotes},
                             {"devices", trial->run.devices},
                             {"expected_output_tokens_per_s", trial->run.outputTokensPerSecond},
                             {"trial_offer", trial->offer ? Json(trial->offer->id) : Json()},
                             {"trial_usd", trial->offer ? Json(trial->cost / units::usd) : Json()}};
    }
    json["skypilot"] = textOrNull(launch.skyPilotTask);
    return json;
}

} // namespace ridgepoint
