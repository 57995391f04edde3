#include "core/csv.h"
#include "core/text.h"
#include "estimate/loading.h"
#include "present/launch/writers.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr Bytes diskOfSkyPilot = 256 * units::gibibyte;
constexpr Bytes diskBesideWeights = 100 * units::gibibyte;

/// How SkyPilot asks for the offer's machine; empty when it does not know the provider or the chip.
std::string skyPilotResources(const Offer& offer, int machines)
{
    static const TextTable names = embeddedTable("data/launch/skypilot.csv");
    for (size_t row = 0; row < names.rows.size(); ++row) {
        const auto cell = [&](const char* column) { return std::string(names.cell(row, column)); };
        if (cell("provider") != offer.provider->id || (machines > 1 && cell("clusters") != "yes"))
            continue;
        std::string machine;
        if (cell("accelerator") == offer.accelerator->id)
            machine = "  accelerators: " + cell("name") + ':' + std::to_string(offer.devices) + '\n';
        else if (cell("accelerator").empty() && isPlainWord(offer.instance))
            machine = "  instance_type: " + offer.instance + '\n';
        else
            continue;
        const bool inRegion = cell("regions") == "yes" && isPlainWord(offer.region) && offer.region != "any";
        return "  infra: " + offer.provider->id + (inRegion ? '/' + offer.region : "") + '\n' + machine;
    }
    return {};
}

std::string indentedScript(const std::string& script)
{
    return "  " + withReplaced(script, "\n", "\n  ");
}

std::string scriptOnEachMachine(const CommandLine& line, int devicesOfMachine)
{
    if (line.machines == 1)
        return shellText(line.words);
    Words first = line.otherWords;
    std::ranges::replace(first, std::string(machineRankWord), std::string("0"));
    std::string script = shellText(line.otherWords);
    if (first != line.words) {
        script = "if [ \"$SKYPILOT_NODE_RANK\" = 0 ]; then\n" + indentedScript(shellText(line.words)) + "\nelse\n" +
                 indentedScript(script) + "\nfi";
    }
    script = withReplaced(script, firstMachineWord, "\"$head\"");
    script = withReplaced(script, machineRankWord, "\"$SKYPILOT_NODE_RANK\"");
    script =
        withReplaced(script, firstDeviceWord, "$((SKYPILOT_NODE_RANK * " + std::to_string(devicesOfMachine) + "))");
    return "head=$(echo \"$SKYPILOT_NODE_IPS\" | head -n1)\n" + script;
}

} // namespace

void writeSkyPilotTask(const LaunchSubject& subject, Launch& launch)
{
    const Offer& offer = *subject.option.basis;
    const CommandLine& line = launch.commands.front();
    const bool rentsMachines =
        offer.plan == PricingModel::OnDemand || offer.plan == PricingModel::Spot || termMonths(offer.plan) > 0;
    // TPUs are asked for as slices, and pools as several tasks.
    if (!offer.provider || subject.option.isBlock() || !rentsMachines || launch.commands.size() > 1 ||
        !offer.accelerator->sliceSizes.empty())
        return;
    const std::string resources = skyPilotResources(offer, line.machines);
    if (resources.empty())
        return;
    std::string& task = launch.skyPilotTask;
    task = "# Save as task.yaml, then run: sky launch task.yaml\n";
    if (termMonths(offer.plan) > 0)
        task += "# This is billed on demand until you buy the commitment.\n";
    if (resources.find('/') == std::string::npos && !offer.country.empty())
        task += "# SkyPilot picks the region. Add one to infra if the country matters.\n";
    if (line.machines > 1)
        task += "num_nodes: " + std::to_string(line.machines) + '\n';
    task += "resources:\n" + resources;
    if (offer.plan == PricingModel::Spot)
        task += "  use_spot: true\n";
    if (const Bytes disk = subject.job.model.storedBytes + diskBesideWeights; disk > diskOfSkyPilot)
        task += "  disk_size: " + std::to_string(std::llround(std::ceil(disk / diskBesideWeights) * 100)) + '\n';
    if (!generatesText(subject.job.kind))
        task += "workdir: .\n# Add a setup section that installs your training code's packages.\n";
    else if (offer.accelerator->platform == "nvidia")
        task += "setup: pip install " + std::string(engineOf(subject.job).id) + '\n';
    else
        task += "# Add a setup section or an image_id with the engine's build for this hardware.\n";
    task += "run: |\n" + indentedScript(scriptOnEachMachine(line, subject.machine.devices)) + '\n';
}

} // namespace ridgepoint
