#include "scenario/titles.h"

#include "core/numbers.h"

namespace ridgepoint {

namespace {

std::string modelNameOf(const Job& job)
{
    if (isLanguageModel(job.kind))
        return job.model.name.empty() ? job.model.id.substr(job.model.id.rfind('/') + 1) : job.model.name;
    return job.itemModel.name.empty() ? "a custom model" : job.itemModel.name;
}

} // namespace

std::string workloadTitle(const Scenario& scenario, size_t workload)
{
    const Workload& work = scenario.workloads[workload];
    if (!work.name.empty())
        return work.name;
    const Job& job = work.job;
    switch (job.kind) {
    case Kind::LlmTraining: {
        // Nobody pre-trains on fewer tokens than the model has weights.
        const bool fromScratch = job.method == Method::Full && work.tokens > job.model.parameters;
        return (fromScratch ? "Train " : "Fine-tune ") + modelNameOf(job);
    }
    case Kind::LlmServing:
        return "Serve " + modelNameOf(job);
    case Kind::LlmBatch:
        return "Batch inference with " + modelNameOf(job);
    case Kind::LlmRl:
        return "Post-train " + modelNameOf(job);
    case Kind::ModelTraining:
        return "Train " + modelNameOf(job);
    case Kind::ModelInference:
        return (job.live ? "Serve " : "Batch inference with ") + modelNameOf(job);
    case Kind::Capacity:
        return work.holding.levels.empty() ? "Capacity for " + formatCount(work.holding.devices, "device")
                                           : "Fixed capacity";
    default:
        return std::string(labelOf(job.kind));
    }
}

} // namespace ridgepoint
