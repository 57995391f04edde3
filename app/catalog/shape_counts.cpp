#include "catalog/shape_counts.h"

#include "catalog/shape_fields.h"
#include "core/input_error.h"
#include "core/numbers.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

void requireOfShape(bool holds, const char* key, const std::string& cause)
{
    if (!holds)
        throw InputError("", key, cause);
}

void checkDimensions(const ModelShape& shape)
{
    for (const auto& field : shapeDimensions) {
        if (shape.*field.member < 0 || shape.*field.member > field.most)
            throw InputError("", std::string(field.key), "must be from 0 to " + formatFixed(field.most, 0));
    }
    const std::string needed = "is required, as a whole number above zero";
    requireOfShape(shape.layers > 0, "layers", needed);
    requireOfShape(shape.hidden > 0, "hidden", needed);
    requireOfShape(shape.heads > 0, "heads", needed);
    requireOfShape(shape.vocabulary > 0, "vocabulary", needed);
    requireOfShape(shape.kvHeads <= shape.heads, "kv_heads", "cannot be more than heads");
    requireOfShape(shape.activeExperts <= shape.experts, "active_experts", "cannot be more than experts");
    requireOfShape(shape.experts == 0 || shape.activeExperts > 0, "active_experts", needed);
    requireOfShape(shape.expertLayers <= shape.layers, "expert_layers", "cannot be more than layers");
    requireOfShape(shape.windowLayers <= shape.layers, "window_layers", "cannot be more than layers");
    requireOfShape(shape.windowLayers == 0 || shape.window > 0, "window", needed);
    requireOfShape(shape.sparseLayers <= shape.layers - shape.windowLayers, "sparse_layers",
                   "cannot be more than the layers with full attention");
    requireOfShape(shape.sparseLayers == 0 || shape.sparseKeys > 0, "sparse_keys", needed);
}

void checkCounts(const ModelShape& shape)
{
    const std::string advice = "; omit parameters to have the counts calculated from the dimensions";
    requireOfShape(shape.activeParameters > 0 && shape.activeParameters <= shape.parameters, "active_parameters",
                   "must be above zero and no more than parameters" + advice);
    requireOfShape(shape.embeddingParameters + shape.expertParameters + shape.towerParameters <= shape.parameters,
                   "parameters", "is less than the sum of its parts" + advice);
    requireOfShape(shape.storedBytes > Bytes{}, "stored_bytes", "must be above zero" + advice);
    requireOfShape(shape.kvHeads > 0, "kv_heads", "must be above zero" + advice);
    requireOfShape(shape.headDim > 0, "head_dim", "must be above zero" + advice);
    requireOfShape(shape.fullAttentionLayers + shape.windowLayers <= shape.layers, "full_attention_layers",
                   "with window_layers, cannot be more than layers");
    requireOfShape(shape.sparseLayers <= shape.fullAttentionLayers, "sparse_layers",
                   "cannot be more than full_attention_layers");
    requireOfShape(shape.indexValuesPerToken <= shape.fullKvValuesPerToken, "index_values_per_token",
                   "is part of full_kv_values_per_token, and cannot be more");
    requireOfShape(shape.fullKvValuesPerToken + shape.windowKvValuesPerToken + shape.stateValues > 0,
                   "full_kv_values_per_token", "must be above zero in a model without recurrent state" + advice);
}

void fillImpliedDimensions(ModelShape& shape)
{
    if (shape.kvHeads == 0)
        shape.kvHeads = shape.heads;
    if (shape.headDim == 0) {
        requireOfShape(shape.hidden % shape.heads == 0, "head_dim", "is required when heads does not divide hidden");
        shape.headDim = shape.hidden / shape.heads;
    }
    if (shape.experts == 0) {
        shape.expertLayers = shape.expertFfn = shape.sharedExperts = 0;
    } else {
        shape.expertLayers = shape.expertLayers > 0 ? shape.expertLayers : shape.layers;
        shape.expertFfn = shape.expertFfn > 0 ? shape.expertFfn : shape.ffn;
        requireOfShape(shape.expertFfn > 0, "expert_ffn", "is required for a model with experts");
    }
    if (shape.expertLayers == shape.layers)
        shape.ffn = 0;
    else
        requireOfShape(shape.ffn > 0, "ffn", "is required: it is the width of the MLP, intermediate_size in a config");
    if (shape.window > 0 && shape.windowLayers == 0 && shape.tokensPerKey == 0) // Compressed layers have it anyway.
        shape.windowLayers = shape.layers;
    shape.fullAttentionLayers = shape.layers - shape.windowLayers;
}

/// Attention, dense MLPs, shared experts, routers and norms.
double trunkParameters(const ModelShape& shape)
{
    return shape.parameters - shape.embeddingParameters - shape.expertParameters - shape.towerParameters;
}

ModelShape countedLikeLlama(ModelShape shape)
{
    shape.latentAttention = false;
    shape.sparseLayers = 0;
    shape.indexValuesPerToken = 0;
    return shapeFromDimensions(std::move(shape));
}

/// A known count, grown as its Llama-like estimate has.
double grownCount(double known, double estimateBefore, double estimateAfter)
{
    return std::round(estimateBefore > 0 ? known / estimateBefore * estimateAfter : estimateAfter);
}

} // namespace

ModelShape shapeFromDimensions(ModelShape typed)
{
    checkDimensions(typed);
    fillImpliedDimensions(typed);

    const double hidden = typed.hidden;
    const double perWidth = (typed.gated ? 3 : 2) * hidden;
    const double attention = 2 * hidden * typed.headDim * (typed.heads + typed.kvHeads);
    const double oneExpert = perWidth * typed.expertFfn * typed.expertLayers;
    const double routers = hidden * typed.experts * typed.expertLayers;
    const double norms = hidden * (2 * typed.layers + 1);
    typed.embeddingParameters = hidden * typed.vocabulary * (typed.tiedEmbeddings ? 1 : 2);
    typed.expertParameters = oneExpert * typed.experts;
    const double always = typed.embeddingParameters + attention * typed.layers + norms + routers +
                          perWidth * typed.ffn * (typed.layers - typed.expertLayers) + oneExpert * typed.sharedExperts;
    typed.activeParameters = always + oneExpert * typed.activeExperts;
    typed.parameters = always + typed.expertParameters + typed.towerParameters;
    requireOfShape(typed.parameters <= mostParameters, "",
                   "these dimensions give " + formatCompact(typed.parameters) + " parameters; the limit is " +
                       formatCompact(mostParameters));
    typed.storedBytes = std::ceil(typed.parameters * bitsPerValue(typed.storedPrecision) / 8) * units::byte;

    // A latent cache cannot be told from the dimensions, so a stated one stands.
    if (typed.latentAttention) {
        requireOfShape(typed.fullKvValuesPerToken > 0, "full_kv_values_per_token", "is required with latent_attention");
    } else {
        const double cached = 2.0 * typed.kvHeads * typed.headDim;
        typed.fullKvValuesPerToken = cached * typed.fullAttentionLayers + typed.indexValuesPerToken;
        typed.windowKvValuesPerToken = cached * typed.windowLayers;
    }
    if (typed.name.empty())
        typed.name = typed.id.empty() ? "Custom " + formatCompact(typed.parameters) + " model" : typed.id;
    if (typed.id.empty())
        typed.id = typed.name;
    if (typed.source.empty()) {
        typed.source = "Entered dimensions";
        typed.unverified = true;
    }
    return typed;
}

ModelShape completedShape(ModelShape shape)
{
    if (shape.parameters == 0)
        return shapeFromDimensions(std::move(shape));
    checkDimensions(shape);
    checkCounts(shape);
    return shape;
}

ModelShape reshaped(const ModelShape& known, ModelShape changed)
{
    changed.towerParameters = known.towerParameters;
    // Some hybrids have layers with neither experts nor a dense MLP, which a Llama-like layout cannot have.
    const bool lacksMlp = known.ffn == 0 && changed.ffn == 0 && known.expertLayers < known.layers;
    const auto estimate = [lacksMlp](ModelShape shape) {
        shape.ffn = lacksMlp ? 1 : shape.ffn;
        return countedLikeLlama(std::move(shape));
    };
    const ModelShape before = estimate(known), after = estimate(changed);
    const auto grown = [&](auto member) { return grownCount(known.*member, before.*member, after.*member); };
    const auto byLayers = [&](double count) { return grownCount(count, known.layers, after.layers); };

    ModelShape shape = after;
    shape.latentAttention = known.latentAttention;
    if (lacksMlp || (known.ffn > 0 && known.expertLayers == known.layers)) // None, or one beside the experts.
        shape.ffn = changed.ffn;
    shape.embeddingParameters = grown(&ModelShape::embeddingParameters);
    shape.expertParameters = grown(&ModelShape::expertParameters);
    const double trunk = grownCount(trunkParameters(known), trunkParameters(before), trunkParameters(after));
    shape.parameters = trunk + shape.embeddingParameters + shape.expertParameters + shape.towerParameters;
    const auto unused = [](const ModelShape& model) {
        return model.parameters - model.towerParameters - model.activeParameters;
    };
    shape.activeParameters =
        shape.parameters - shape.towerParameters - grownCount(unused(known), unused(before), unused(after));
    if (shape.storedPrecision == known.storedPrecision)
        shape.storedBytes =
            grownCount(known.storedBytes / units::byte, known.parameters, shape.parameters) * units::byte;
    else
        shape.storedBytes = std::ceil(shape.parameters * bitsPerValue(shape.storedPrecision) / 8) * units::byte;

    shape.fullAttentionLayers = static_cast<int>(grown(&ModelShape::fullAttentionLayers));
    shape.sparseLayers = std::min(shape.fullAttentionLayers, changed.sparseLayers != known.sparseLayers
                                                                 ? changed.sparseLayers
                                                                 : static_cast<int>(byLayers(known.sparseLayers)));
    shape.indexValuesPerToken = byLayers(known.indexValuesPerToken);
    shape.stateValues = byLayers(known.stateValues);
    shape.fullKvValuesPerToken =
        known.latentAttention ? byLayers(known.fullKvValuesPerToken) : grown(&ModelShape::fullKvValuesPerToken);
    shape.windowKvValuesPerToken =
        known.latentAttention ? byLayers(known.windowKvValuesPerToken) : grown(&ModelShape::windowKvValuesPerToken);
    return completedShape(std::move(shape));
}

} // namespace ridgepoint
