#include "estimate/roofline.h"

#include "estimate/rl/model.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

/// Of multiplying rows of values by a square matrix, each read or written once.
double productIntensity(double rows, double width, double bytesPerValue)
{
    return 2 * rows * width * width / (bytesPerValue * (2 * rows * width + width * width));
}

double decodingIntensity(const ModelShape& model, const Estimate& estimate)
{
    const double batch = std::max(1.0, estimate.layout.batch);
    const double idleExperts =
        model.experts > 0 ? std::pow(1 - static_cast<double>(model.activeExperts) / model.experts, batch) : 0;
    const double weightsRead = 1 - idleExperts * model.expertParameters / model.parameters;
    const Bytes read = estimate.memory[MemoryPart::Weights] * weightsRead + estimate.memory[MemoryPart::KvCache];
    return 2 * model.activeParameters * batch / (estimate.devices * (read / units::byte));
}

} // namespace

FlopRate roofOf(const Accelerator& chip, Precision precision)
{
    for (const Precision choice : {precision, Precision::Bf16, Precision::Fp16}) {
        if (chip.peak(choice) > FlopRate{})
            return chip.peak(choice);
    }
    return chip.peak(Precision::Fp32);
}

std::vector<PhaseIntensity> phaseIntensities(const Job& job, const Estimate& estimate)
{
    const double valueBytes = bitsPerValue(estimate.layout.precision) / 8;
    const double batch = std::max(1.0, estimate.layout.batch);
    std::vector<PhaseIntensity> phases;
    if (job.kind == Kind::LlmTraining) {
        phases = {{"Training", productIntensity(batch * job.sequenceLength / estimate.layout.contextParallel,
                                                job.model.hidden, valueBytes)}};
    } else if (job.kind == Kind::LlmRl) {
        phases = {{"Training", productIntensity(batch * longestRlSequence(job) / estimate.layout.contextParallel,
                                                job.model.hidden, valueBytes)}};
    } else if (isLanguageModel(job.kind)) {
        phases = {{"Decoding", decodingIntensity(job.model, estimate)},
                  {"Prompts", productIntensity(job.inputTokens, job.model.hidden, valueBytes)}};
    } else if (hasItemModel(job.kind)) {
        const ItemModel& model = job.itemModel;
        const double values =
            model.parameters - model.tableParameters + batch * (2 * model.activations + model.lookupValues);
        phases = {{"Your workload", batch * (model.forwardFlops / units::flop) / (valueBytes * values)}};
    }
    std::erase_if(phases, [](const PhaseIntensity& phase) {
        return !std::isfinite(phase.flopsPerByte) || phase.flopsPerByte <= 0;
    });
    return phases;
}

} // namespace ridgepoint
