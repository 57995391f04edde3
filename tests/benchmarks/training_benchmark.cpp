#include "benchmarks/benchmark.h"
#include "catalog/catalog.h"
#include "estimate/training/model.h"
#include "models/presets.h"

#include <algorithm>

namespace ridgepoint::benchmarks {
namespace {

/// Every distinct machine that is offered, with any network counted as a fabric: more than a comparison searches.
std::vector<Machine> offeredMachineTypes(const Catalog& catalog)
{
    std::vector<Machine> machines;
    for (const Offer& offer : catalog.offers()) {
        const bool isCpu = offer.accelerator->deviceClass == DeviceClass::Cpu;
        const bool isFast = offer.network >= 100 * units::gigabitPerSecond;
        const Machine machine{offer.accelerator, offer.devices, offer.deviceShare,
                              isCpu ? offer.hostMemory : std::nullopt, isFast ? offer.network : std::nullopt};
        if (std::ranges::find(machines, machine) == machines.end())
            machines.push_back(machine);
    }
    return machines;
}

void searchEveryMachineType()
{
    const CatalogPtr catalog = shippedCatalog();
    const std::vector<Machine> machines = offeredMachineTypes(*catalog);
    report("machine types", static_cast<double>(machines.size()));
    const auto search = [&machines](const std::string& what, const Job& job) {
        const Duration time = percentileTime(21, 0.5, [&] {
            for (const Machine& machine : machines)
                candidatesFor(job, machine);
        });
        report("search: " + what, time, 20 * units::millisecond);
    };
    const ModelShape& dense = *findPreset("meta-llama/Llama-3.1-70B-Instruct");
    search("train Llama 3.1 8B", {.model = *findPreset("meta-llama/Llama-3.1-8B-Instruct")});
    search("train Llama 3.1 70B", {.model = dense});
    search("train Llama 3.1 70B at 128k", {.model = dense, .sequenceLength = 131072});
    search("LoRA on Llama 3.1 70B", {.model = dense, .method = Method::Lora});
    search("train DeepSeek-V3", {.model = *findPreset("deepseek-ai/DeepSeek-V3")});
    search("train Qwen3 235B at 32k", {.model = *findPreset("Qwen/Qwen3-235B-A22B"), .sequenceLength = 32768});
    search("RL on Qwen3 32B", {.kind = Kind::LlmRl, .model = *findPreset("Qwen/Qwen3-32B"), .outputTokens = 4000});
    search("RL on Qwen3 235B",
           {.kind = Kind::LlmRl, .model = *findPreset("Qwen/Qwen3-235B-A22B"), .outputTokens = 8000});
    search("train ViT-L", {.kind = Kind::ModelTraining, .itemModel = *findItemPreset("vit-l-16")});
    search("serve BERT", {.kind = Kind::ModelInference, .itemModel = *findItemPreset("bert-base")});
    search("fit boosted trees", {.kind = Kind::ClassicMl});
}

void timeOneTrainingLayout()
{
    constexpr int layouts = 1000;
    const CatalogPtr catalog = shippedCatalog();
    const Job job{.model = *findPreset("meta-llama/Llama-3.1-70B-Instruct")};
    const Machine machine{
        .accelerator = catalog->accelerator("h100-sxm"), .devices = 8, .network = 3200 * units::gigabitPerSecond};
    const TrainingModel model(job, machine, Precision::Bf16,
                              trainingConstants(trainingCalibration(), *machine.accelerator));
    const Schedule schedule{.sharding = Sharding::Optimizer, .microBatches = 64};
    const Duration time = percentileTime(21, 0.5, [&] {
        for (int i = 0; i < layouts; ++i) {
            const ModelSplit split = model.split(1 << (i % 4), 4, 1, 1);
            const Replication replication = model.replicate(split, 256);
            model.memory(split, replication, schedule);
            model.stepTime(split, replication, schedule);
        }
    });
    report("1,000 training layouts, memory and time", time, layouts * units::microsecond);
}

const Benchmark trainingSearch{"training-search", searchEveryMachineType};
const Benchmark trainingLayout{"training-layout", timeOneTrainingLayout};

} // namespace
} // namespace ridgepoint::benchmarks
