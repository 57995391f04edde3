#include "models/config.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "models/counting.h"
#include "models/decoder.h"
#include "models/encoders.h"
#include "models/storage.h"

#include <algorithm>

namespace ridgepoint {

namespace {

ModelKind kindOfModel(ConfigKeys& top, ConfigKeys& text)
{
    if (top.has({"_diffusers_version", "_class_name"}))
        top.fail("", "this describes part of a diffusion model, not a language model; choose a diffusion model in a "
                     "model-training or model-inference workload instead");
    if (top.has({"peft_type"}))
        top.fail("", "this describes an adapter; open the config.json of the base model instead");
    if (top.flag({"is_encoder_decoder"}) || text.has({"encoder_layers", "num_decoder_layers"}))
        return ModelKind::EncoderDecoder;

    const std::string architecture = top.word({"architectures"});
    const bool generates = architecture.ends_with("causallm") || architecture.ends_with("lmheadmodel") ||
                           architecture.ends_with("conditionalgeneration");
    const bool seesImagesOnly = text.has({"patch_size"}) && !text.has({"vocab_size"});
    if (!generates && (text.flag({"encoder_only"}) || text.has({"type_vocab_size"}) || seesImagesOnly))
        return ModelKind::Encoder;
    const bool decoderLike = generates || text.knownFamily() || text.has({"num_key_value_heads"}) ||
                             (architecture.empty() && text.has({"hidden_size", "n_embd", "d_model", "dim"}));
    if (!decoderLike)
        top.fail("", "this is not the config.json of a language model, which has keys such as hidden_size, "
                     "num_hidden_layers and vocab_size and an architecture that generates text");
    return ModelKind::Decoder;
}

bool readTied(ConfigKeys& top, ConfigKeys& text, ModelShape& shape)
{
    const Aliases names{"tie_word_embeddings", "tie_embedding", "weight_tying", "tied_embeddings"};
    if (!text.has(names) && !top.has(names) && !text.knownFamily())
        shape.warnings.emplace_back(
            "tie_word_embeddings is absent, so the output head is counted as a separate matrix.");
    return text.flag(names, top.flag(names));
}

void reportUnread(ConfigKeys& text, ModelShape& shape)
{
    if (!text.knownFamily()) {
        const std::string type = text.word({"model_type"});
        shape.warnings.push_back(
            (type.empty() ? "No model_type is given" : "The model type " + inQuotes(type) + " is not known") +
            ", so the size is estimated from its keys, based on similar models.");
    }
    std::vector<std::string> keys = text.unreadSizeKeys();
    if (keys.empty())
        return;
    constexpr size_t mostNamed = 8;
    const size_t count = keys.size();
    keys.resize(std::min(count, mostNamed));
    std::ranges::transform(keys, keys.begin(), inQuotes);
    if (count > mostNamed)
        keys.push_back(std::to_string(count - mostNamed) + " more");
    shape.warnings.push_back(listInWords(keys) + (count == 1 ? " is" : " are") +
                             " not recognized and may change the size; check the count against the model card.");
}

void setTotals(const WeightGroups& weights, ModelShape& shape)
{
    const double unchosen =
        shape.experts > 0 ? shape.expertParameters / shape.experts * (shape.experts - shape.activeExperts) : 0;
    shape.parameters = weights.total();
    shape.towerParameters = weights.towers;
    shape.embeddingParameters = weights.inputTable + weights.outputHead;
    shape.activeParameters = shape.parameters - weights.towers - unchosen;
}

/// The files may hold a prediction layer as well, so they are often a little larger than the keys say.
void useSizeOfFiles(const SideFiles& side, ModelShape& shape)
{
    constexpr double mostDifference = 0.05;
    if (!side.weights)
        return;
    // A quantized model may come with the index of the model that it was made from.
    if (bitsPerValue(shape.storedPrecision) < 16 && *side.weights >= 2 * shape.parameters * units::byte)
        return;
    if (std::abs(*side.weights / shape.storedBytes - 1) > mostDifference) {
        shape.warnings.push_back(side.weightsName + " gives " + formatBytes(*side.weights) +
                                 " of weights, but the keys imply " + formatBytes(shape.storedBytes) +
                                 ". Its size is used, but the counts may be wrong.");
    }
    shape.storedBytes = *side.weights;
    shape.source += ", " + side.weightsName;
}

} // namespace

std::string modelNameOfPath(const std::string& path)
{
    std::string slashed = path;
    std::ranges::replace(slashed, '\\', '/');
    std::vector<std::string> parts = split(slashed, '/');
    std::erase_if(parts, [](const std::string& part) { return part == "." || part == ".."; });
    const size_t count = parts.size();
    if (count == 0)
        return "config";
    std::string name = parts.back();
    if ((name == "config.json" || name == "params.json") &&
        count > 1) // The Hugging Face cache has models--ORG--NAME/snapshots/HASH/.
        name = count > 3 && parts[count - 3] == "snapshots" ? parts[count - 4] : parts[count - 2];
    if (name.ends_with(".json") || name.ends_with(".gguf"))
        name.erase(name.rfind('.'));
    const size_t organisation = name.rfind("--");
    return organisation == std::string::npos ? name : name.substr(organisation + 2);
}

SizedModel sizeModelConfig(std::string_view bytes, const std::string& fileName, const SideFiles& side)
{
    if (bytes.size() > largestModelConfig)
        throw InputError(fileName, "",
                         "is too large for a config.json; the limit is " +
                             formatBytes(largestModelConfig * units::byte));
    const Json json = parseJson(bytes, fileName);
    if (!json.is_object())
        throw InputError(fileName, "",
                         "a config.json is one object, with keys such as hidden_size and num_hidden_layers");

    ConfigKeys top(json, fileName, "");
    if (auto thinker = top.nested({"thinker_config"}))
        top = *thinker;
    auto nested = top.nested({"text_config", "llm_config", "language_config"});
    ConfigKeys& text = nested ? *nested : top;
    top.watch();
    text.watch();

    SizedModel model{.shape = {}, .kind = kindOfModel(top, text)};
    ModelShape& shape = model.shape;
    shape.id = shape.name = modelNameOfPath(fileName);
    shape.source = fileName.substr(fileName.find_last_of("/\\") + 1);
    shape.family = text.family();
    WeightGroups weights = model.kind == ModelKind::Decoder   ? countDecoder(text, readTied(top, text, shape), shape)
                           : model.kind == ModelKind::Encoder ? countEncoder(text, shape)
                                                              : countEncoderDecoder(text, shape);
    weights.towers = countTowers(top, shape);
    setTotals(weights, shape);
    if (shape.parameters > mostParameters)
        top.fail("", "these dimensions give " + formatCompact(shape.parameters) + " parameters; the limit is " +
                         formatCompact(mostParameters));
    const Json quantization = side.quantization.empty() ? Json() : parseJson(side.quantization, side.quantizationName);
    ConfigKeys sideKeys(quantization, side.quantizationName, "");
    applyStorage(top, text, quantization.is_object() ? &sideKeys : nullptr, weights, shape);
    useSizeOfFiles(side, shape);
    reportUnread(text, shape);
    return model;
}

ModelShape readModelConfig(std::string_view bytes, const std::string& fileName)
{
    return languageModelIn(sizeModelConfig(bytes, fileName), fileName);
}

ModelShape languageModelIn(SizedModel model, const std::string& fileName)
{
    if (model.kind != ModelKind::Decoder)
        throw InputError(fileName, "",
                         std::string("this is an ") +
                             (model.kind == ModelKind::Encoder ? "encoder" : "encoder-decoder") + " of " +
                             formatCompact(model.shape.parameters) +
                             " parameters, not a decoder-only language model; use a model-training or model-inference "
                             "workload for it");
    return std::move(model.shape);
}

} // namespace ridgepoint
