#include "catalog/shape_fields.h"
#include "cli/command.h"
#include "cli/model_operand.h"
#include "core/input_error.h"
#include "core/json.h"
#include "core/numbers.h"
#include "core/text.h"
#include "models/shape_json.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <ostream>

namespace ridgepoint {

namespace {

constexpr double bytesPerCachedValue = 2;

/// What a server needs that keeps every token in every layer, windows or not.
Bytes cacheWithoutWindows(const ModelShape& shape, double tokens)
{
    return (shape.fullKvValuesPerToken + shape.windowKvValuesPerToken) * bytesPerCachedValue * tokens * units::byte;
}

Json wholeCount(double count)
{
    constexpr double largestInteger = 9e18;
    return count < largestInteger ? Json(std::llround(count)) : Json(count);
}

Json modelSizeJson(const SizedModel& model, double tokens)
{
    const ModelShape& shape = model.shape;
    const auto bytes = [](Bytes size) { return wholeCount(size / units::byte); };
    return {
        {"id", shape.id},
        {"name", shape.name},
        {"kind", model.kind == ModelKind::Decoder   ? "decoder"
                 : model.kind == ModelKind::Encoder ? "encoder"
                                                    : "encoder-decoder"},
        {"parameters", wholeCount(shape.parameters)},
        {"active_parameters", wholeCount(shape.activeParameters)},
        {"weight_bytes", bytes(shape.storedBytes)},
        {"weight_precision", std::string(idOf(shape.storedPrecision))},
        {"tokens", wholeCount(tokens)},
        {"kv_bytes", bytes(kvCacheBytes(shape, tokens))},
        {"kv_bytes_without_windows", bytes(cacheWithoutWindows(shape, tokens))},
        {"kv_bytes_per_token", bytes(cacheWithoutWindows(shape, 1))},
        {"state_bytes", wholeCount(shape.stateValues * bytesPerCachedValue)},
        {"source", shape.source},
        {"warnings", shape.warnings},
        {"shape", shapeToJson(shape)},
    };
}

std::string layersInWords(const ModelShape& shape)
{
    std::string text = formatFixed(shape.layers, 0) + " of width " + formatFixed(shape.hidden, 0);
    if (shape.windowLayers > 0)
        text += ", " + std::to_string(shape.windowLayers) + " with a window of " + formatCount(shape.window, "token");
    if (shape.sparseLayers > 0)
        text += ", " + std::to_string(shape.sparseLayers) + " sparse, seeing " + formatCount(shape.sparseKeys, "key");
    if (shape.stateValues > 0)
        text += ", " + std::to_string(shape.fullAttentionLayers + shape.windowLayers) + " with attention";
    return text + (shape.latentAttention ? ", with latent attention" : "");
}

void printModelSize(std::ostream& out, const ModelShape& shape, double tokens)
{
    const auto line = [&](const char* label, const std::string& value) {
        constexpr int labelWidth = 20;
        out << "  " << std::left << std::setw(labelWidth) << label << value << '\n';
    };
    const auto count = [](double value) { return formatCompact(value) + " (" + formatFixed(value, 0) + ")"; };
    const auto size = [](Bytes value) {
        return formatBytes(value) + " (" + formatCount(value / units::byte, "byte") + ")";
    };
    out << shape.name << '\n';
    line("Parameters", count(shape.parameters));
    line("Active parameters", count(shape.activeParameters));
    line("Weights as stored", size(shape.storedBytes) + ", " + std::string(idOf(shape.storedPrecision)));
    const Bytes cache = kvCacheBytes(shape, tokens);
    line("KV cache", size(cache) + " for " + formatCount(tokens, "token") + " at 16 bits");
    if (cacheWithoutWindows(shape, tokens) > cache)
        line("", size(cacheWithoutWindows(shape, tokens)) + " on a server that ignores windows");
    if (shape.stateValues > 0)
        line("Recurrent state", size(shape.stateValues * bytesPerCachedValue * units::byte) + " per sequence");
    line("Layers", layersInWords(shape));
    if (shape.experts > 0)
        line("Experts", std::to_string(shape.activeExperts) + " of " + std::to_string(shape.experts) + " active, in " +
                            formatCount(shape.expertLayers, "layer"));
    if (shape.maxContext > 0)
        line("Max context", formatCount(shape.maxContext, "token"));
    line("Source",
         shape.source + (shape.date.empty() ? "" : ", " + shape.date) + (shape.unverified ? ", unverified" : ""));
}

void runModelCommand(CommandContext& context)
{
    const double tokens = context.wholeOption("--tokens", 0, mostContext).value_or(1);
    const SizedModel model = modelToSize(context.operands().front(), context);
    for (const std::string& warning : model.shape.warnings)
        context.err() << "Warning: " << warning << '\n';
    if (context.format() == "json")
        context.out() << jsonText(modelSizeJson(model, tokens));
    else
        printModelSize(context.out(), model.shape, tokens);
}

} // namespace

Command modelCommand()
{
    return {
        .name = "model",
        .operands = "NAME|CONFIG.json",
        .summary = "Size a model: parameters, weights and KV cache",
        .description =
            "NAME is a preset's Hugging Face ID. A config.json or params.json, or a folder containing one, is sized "
            "from its keys, and a GGUF file from its header; anything unrecognized is reported on standard error.",
        .formats = {"table", "json"},
        .options = {{"--tokens", "N", "Sequence length for sizing the KV cache (default: 1)", ""}},
        .run = runModelCommand};
}

} // namespace ridgepoint
