#include "estimate/fit.h"

#include "estimate/loading.h"
#include "estimate/serving/search.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr int usualMachineDevices = 8;
constexpr int shortestFitContext = 16;
constexpr int unstatedContext = 1 << 20;

void setContext(Job& job, int tokens)
{
    job.outputTokens = std::min(Job{}.outputTokens, std::ceil(tokens / 2.0));
    job.inputTokens = tokens - job.outputTokens;
}

} // namespace

int contextFor(const ModelShape& model, std::optional<int> context)
{
    return context.value_or(model.maxContext > 0 ? std::min(model.maxContext, usualFitContext) : usualFitContext);
}

const std::vector<WeightChoice>& weightChoices()
{
    using enum Precision;
    // The bits are those of Llama 3.1 8B in llama.cpp's tools/quantize/README.md.
    static const std::vector<WeightChoice> choices{{"bf16", "BF16", Bf16},
                                                   {"fp16", "FP16", Fp16},
                                                   {"fp8", "FP8", Fp8},
                                                   {"int8", "INT8", Int8},
                                                   {"fp4", "FP4", Fp4},
                                                   {"int4", "INT4", Int4},
                                                   {"q8_0", "Q8_0", Int8, 8.5008},
                                                   {"q6_k", "Q6_K", Int8, 6.5633},
                                                   {"q5_k_m", "Q5_K_M", Int4, 5.7036},
                                                   {"q4_k_m", "Q4_K_M", Int4, 4.8944},
                                                   {"q3_k_m", "Q3_K_M", Int4, 3.996},
                                                   {"q2_k", "Q2_K", Int4, 3.1593}};
    return choices;
}

std::vector<const WeightChoice*> usualWeightChoices(const ModelShape& model)
{
    const Precision stored = bitsPerValue(model.storedPrecision) > 16 ? Precision::Bf16 : model.storedPrecision;
    std::vector<const WeightChoice*> usual;
    for (const WeightChoice& choice : weightChoices()) {
        const bool narrower = bitsPerValue(choice.precision) < bitsPerValue(stored);
        if (choice.id == idOf(stored) ||
            (narrower && (choice.id == "fp8" || choice.id == "int4" || choice.id == "q8_0" || choice.id == "q4_k_m")))
            usual.push_back(&choice);
    }
    return usual;
}

Job servingJobFor(const ModelShape& model, const WeightChoice& weights, std::optional<int> context)
{
    Job job{.kind = Kind::LlmServing,
            .model = model,
            .speculative = Speculation::None,
            .disaggregate = false,
            .maxTtft = units::day,
            .maxTpot = units::day};
    setContext(job, contextFor(model, context));
    if (weights.ggufBits > 0) {
        job.software = {"llama.cpp"};
        job.model.id = job.model.name += " " + std::string(weights.label);
        job.model.storedPrecision = weights.precision;
        job.model.storedBytes = std::ceil(model.parameters * weights.ggufBits / 8) * units::byte;
    } else {
        job.software = {"vllm"};
        if (weights.precision != model.storedPrecision)
            job.weightPrecision = weights.precision;
    }
    return job;
}

Job trainingJobFor(const ModelShape& model, Method method, std::optional<int> context)
{
    return {.kind = Kind::LlmTraining, .model = model, .method = method, .sequenceLength = contextFor(model, context)};
}

Machine machineFor(const Accelerator& chip, int devices)
{
    const int usual =
        chip.podMachineDevices > 0 ? chip.podMachineDevices : std::max(usualMachineDevices, chip.linkDomain);
    if (devices <= usual)
        return {.accelerator = &chip, .devices = devices};
    Machine machine{.accelerator = &chip, .devices = usual};
    if (chip.deviceClass == DeviceClass::DataCenter)
        machine.network = usual * 400 * units::gigabitPerSecond;
    return machine;
}

int longestContextOn(Job job, const Machine& machine, int devices)
{
    const auto fits = [&](int tokens) {
        setContext(job, tokens);
        return holdsOneRequest(job, machine, devices);
    };
    int high = job.model.maxContext > 0 ? job.model.maxContext : unstatedContext;
    int low = std::min(high, shortestFitContext);
    if (!fits(low) || whyNotLoadable(job, *machine.accelerator))
        return 0;
    if (fits(high))
        return high;
    while (high > 1.005 * low + 2) {
        const auto middle = static_cast<int>(std::ceil(std::sqrt(1.0 * low * high)));
        (fits(middle) ? low : high) = middle;
    }
    return low;
}

} // namespace ridgepoint
