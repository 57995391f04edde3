#include "estimate/loading.h"

#include "core/csv.h"
#include "core/memory_size.h"
#include "core/numbers.h"
#include "core/text.h"
#include "estimate/rl/model.h"
#include "estimate/serving/formats.h"

#include <algorithm>

namespace ridgepoint {
namespace {

constexpr auto servingEngines = std::to_array<EnumName>({{"vllm", "vLLM"},
                                                         {"sglang", "SGLang"},
                                                         {"tensorrt-llm", "TensorRT-LLM"},
                                                         {"llama.cpp", "llama.cpp"},
                                                         {"tgi", "TGI"},
                                                         {"jetstream", "JetStream"},
                                                         {"sax", "Saxml"}});

struct LoadLimit {
    std::vector<std::string> engines, needs, platforms;
    std::optional<double> belowGeneration; ///< Absent for the whole platform.
    std::string why, source;
};

const std::vector<LoadLimit>& loadLimits()
{
    static const auto limits = [] {
        const TextTable table = embeddedTable("data/models/load_limits.csv");
        std::vector<LoadLimit> read;
        for (size_t row = 0; row < table.rows.size(); ++row) {
            const auto cell = [&](const char* column) { return std::string(table.cell(row, column)); };
            read.push_back({split(cell("engine"), ' '), split(cell("needs"), ' '), split(cell("platform"), ' '),
                            parseNumber(cell("below_generation")), cell("why"), cell("source") + ", " + cell("date")});
        }
        return read;
    }();
    return limits;
}

const LoadLimit* limitOn(const Job& job, const Accelerator& chip, std::string_view need)
{
    const auto lists = [](const std::vector<std::string>& words, std::string_view word) {
        return std::ranges::count(words, word) > 0;
    };
    for (const LoadLimit& limit : loadLimits()) {
        const bool tooOld = !limit.belowGeneration || (chip.generation && *chip.generation < *limit.belowGeneration);
        if (tooOld && lists(limit.needs, need) && lists(limit.platforms, chip.platform) &&
            lists(limit.engines, engineOf(job).id))
            return &limit;
    }
    return nullptr;
}

std::string_view weightFormatOf(const Job& job)
{
    constexpr int nvfp4Block = 16;
    const ModelShape& model = job.model;
    const Precision weights = job.weightPrecision.value_or(model.storedPrecision);
    if (weights != Precision::Fp4)
        return idOf(weights);
    return model.storedPrecision == Precision::Fp4 && model.scaleBlock != nvfp4Block ? "mxfp4" : "nvfp4";
}

const LoadLimit* limitOnSplit(const Job& job, const Accelerator& chip, int tensor)
{
    const ModelShape& model = job.model;
    const auto isCut = [&](int width) {
        return width % model.scaleBlock == 0 && width / model.scaleBlock % tensor != 0;
    };
    const bool cutsBlocks =
        model.scaleBlock > 0 && weightFormatOf(job) == "fp8" && (isCut(model.ffn) || isCut(model.expertFfn));
    return cutsBlocks ? limitOn(job, chip, "cut-fp8-blocks") : nullptr;
}

double longestRequestOf(const Job& job)
{
    return std::max<double>(job.inputTokens + job.outputTokens, job.maxContextTokens.value_or(0));
}

std::string contextInWords(double tokens, const ModelShape& model)
{
    return formatCount(tokens, "token") + ", but the model's context is " + formatFixed(model.maxContext, 0);
}

std::vector<std::string> conditionsOfTraining(const Job& job, const Layout& layout)
{
    std::vector<std::string> conditions;
    if (job.kind == Kind::LlmTraining && job.model.maxContext > 0 && job.sequenceLength > job.model.maxContext)
        conditions.push_back("A sequence has " + contextInWords(job.sequenceLength, job.model) +
                             ", so this run must also extend it.");
    if (layout.unsloth)
        conditions.emplace_back("The memory estimate assumes Unsloth, with its gradient checkpointing and 8-bit AdamW. "
                                "Plain PEFT needs more.");
    if (layout.offload != Offload::None)
        conditions.push_back("Offloading takes " + formatMemory(layout.onHost) + " of host memory per device.");
    if (job.kind == Kind::LlmRl) {
        if (!job.maxContextTokens)
            conditions.push_back(
                "Each step waits for its longest response, and a sequence is assumed to be cut off at " +
                formatCount(longestRlSequence(job), "token") + ". Enter your limit as the longest request.");
        conditions.emplace_back(layout.rolloutDevices > 0 ? "Rollouts run one step ahead of the trainer, so your "
                                                            "recipe must tolerate slightly off-policy responses."
                                                          : "Rollouts and training share the devices, so the host must "
                                                            "hold the trainer's state during rollouts.");
        conditions.emplace_back(
            "Rewards are assumed to be rule-based. Time for tools, sandboxes or a reward model is extra.");
    }
    return conditions;
}

} // namespace

const EnumName& engineOf(const Job& job)
{
    for (const std::string& software : job.software) {
        if (const auto found = std::ranges::find(servingEngines, software, &EnumName::id);
            found != servingEngines.end())
            return *found;
    }
    return servingEngines.front();
}

bool exceedsContext(const Job& job)
{
    return job.model.maxContext > 0 && longestRequestOf(job) > job.model.maxContext;
}

std::optional<std::string> whyNotLoadable(const Job& job, const Accelerator& chip)
{
    const ModelShape& model = job.model;
    if (!generatesText(job.kind))
        return std::nullopt;
    if (exceedsContext(job))
        return "a request has " + contextInWords(longestRequestOf(job), model) +
               ". If you extend it, raise max_context in the model's shape.";
    const bool sparse = model.latentAttention && model.sparseLayers > 0;
    const int tensor = job.tensorParallel.value_or(1);
    for (const LoadLimit* limit : {limitOn(job, chip, model.family), limitOn(job, chip, weightFormatOf(job)),
                                   sparse ? limitOn(job, chip, "sparse-latent-attention") : nullptr,
                                   splitLoads(job, chip, tensor) ? nullptr : limitOnSplit(job, chip, tensor)}) {
        if (limit)
            return std::string(engineOf(job).label) + " cannot load this model here: " + limit->why + " (" +
                   limit->source + ").";
    }
    return std::nullopt;
}

bool cutsFp8Blocks(const Job& job, const Accelerator& chip, int tensor)
{
    return limitOnSplit(job, chip, tensor) != nullptr;
}

bool splitLoads(const Job& job, const Accelerator& chip, int tensor)
{
    const bool dealsExperts = job.tensorParallel == tensor && job.model.experts > 0 && job.model.experts % tensor == 0;
    return dealsExperts || !limitOnSplit(job, chip, tensor);
}

std::vector<std::string> conditionsOf(const Job& job, const Accelerator& chip, const Layout& layout)
{
    const ModelShape& model = job.model;
    if (trainsLanguageModel(job.kind))
        return conditionsOfTraining(job, layout);
    if (!generatesText(job.kind))
        return {};
    std::vector<std::string> conditions;
    const std::string_view engine = engineOf(job).id;
    const InferenceFormats formats = inferenceFormats(job, chip);
    if (bitsPerValue(formats.cache) < 16) {
        const bool hasFlag = formats.cache == Precision::Fp8 && (engine == "vllm" || engine == "sglang");
        const std::string flag = engine == "vllm" ? " (--kv-cache-dtype fp8)" : " (--kv-cache-dtype fp8_e4m3)";
        conditions.push_back("The KV cache is in " + std::string(labelOf(formats.cache)) + ", which must be enabled" +
                             (hasFlag ? flag : "") + "; at 16 bits it takes more memory and may need more devices.");
    }
    if (bitsPerValue(formats.weights) < std::min(16.0, bitsPerValue(model.storedPrecision))) {
        conditions.push_back("The weights are in " + std::string(labelOf(formats.weights)) +
                             ", but this model is stored in " + std::string(labelOf(model.storedPrecision)) +
                             ": use a quantized checkpoint, and check its quality.");
    }
    if (layout.draftTokens > 0)
        conditions.push_back("Speculative decoding must be enabled: " + std::string(labelOf(layout.speculation)) +
                             " with " + formatCount(layout.draftTokens, "draft token") + ".");
    if (layout.prefillDevices > 0)
        conditions.emplace_back("Prefill runs on dedicated devices, which requires a router and KV cache transfer.");
    if (layout.promptTokensInStep > 0)
        conditions.push_back("To meet the per-token latency target, a step must be limited to about " +
                             formatFixed(roundToDigits(layout.promptTokensInStep, 2), 0) + " prompt tokens.");
    if (limitOnSplit(job, chip, layout.tensorParallel))
        conditions.emplace_back("This tensor split loads only with expert parallelism enabled, since it would cut "
                                "through blocks of FP8 weights.");
    return conditions;
}

} // namespace ridgepoint
