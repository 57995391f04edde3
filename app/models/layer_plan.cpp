#include "models/layer_plan.h"

#include "core/numbers.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

int periodOf(ConfigKeys& keys, Aliases names)
{
    return static_cast<int>(keys.count(names));
}

Mixer mixerNamed(ConfigKeys& keys, const std::string& type, ModelShape& shape)
{
    const auto mentions = [&](const char* part) { return type.find(part) != std::string::npos; };
    if (mentions("sliding") || mentions("chunked") || mentions("local"))
        return shape.window > 0 ? Mixer::Window : Mixer::Attention;
    if (mentions("linear")) // Version 5 of the transformers library calls Mamba layers so too.
        return keys.has({"mamba_d_state", "ssm_state_size", "state_size", "mamba_state_dim"}) ? Mixer::StateSpace
                                                                                              : Mixer::Linear;
    if (mentions("mamba"))
        return Mixer::StateSpace;
    if (type == "conv")
        return Mixer::Convolution;
    if (type != "full_attention" && type != "attention" && type != "global" &&
        !(mentions("sparse") && keys.has({"index_topk"})) && !(mentions("compressed") && keys.has({"o_lora_rank"}))) {
        const std::string warning =
            "Layers of type " + inQuotes(type) + " are not recognized and count as full attention.";
        constexpr size_t mostWarnings = 10;
        if (shape.warnings.size() < mostWarnings && std::ranges::find(shape.warnings, warning) == shape.warnings.end())
            shape.warnings.push_back(warning);
    }
    return Mixer::Attention;
}

bool slides(ConfigKeys& keys, int layer)
{
    if (keys.list({"hybrid_layer_pattern"}))
        return keys.ofLayer({"hybrid_layer_pattern"}, layer, 0) != 0;
    if (const Json* pattern = keys.find({"sliding_window_pattern"}); pattern && pattern->is_string()) {
        const auto& letters = pattern->get_ref<const std::string&>();
        return letters.empty() || letters[static_cast<size_t>(layer) % letters.size()] == 'L';
    }
    if (const int period = periodOf(keys, {"sliding_window_pattern", "global_attn_every_n_layers"}))
        return (layer + 1) % period != 0;
    return layer >= keys.count({"max_window_layers"});
}

/// For a config that gives a rule instead of a list of layers.
Mixer mixerByRule(ConfigKeys& keys, const ModelShape& shape, int layer)
{
    const auto attentionOr = [](bool attends, Mixer other) { return attends ? Mixer::Attention : other; };
    if (keys.listed({"cross_attention_layers"}, layer))
        return Mixer::Cross;
    if (const int period = periodOf(keys, {"full_attention_interval"}))
        return attentionOr((layer + 1) % period == 0, Mixer::Linear);
    if (auto linear = keys.section({"linear_attn_config"}))
        return attentionOr(linear->listed({"full_attn_layers"}, layer + 1), Mixer::Linear);
    if (const Json* kinds = keys.list({"attn_type_list"}); kinds && static_cast<size_t>(layer) < kinds->size())
        return attentionOr((*kinds)[static_cast<size_t>(layer)] != 0, Mixer::Linear);
    if (const int period = periodOf(keys, {"attn_layer_period"}))
        return attentionOr(layer % period == periodOf(keys, {"attn_layer_offset"}), Mixer::StateSpace);
    if (keys.list({"attn_layer_indices"}))
        return attentionOr(keys.listed({"attn_layer_indices"}, layer), Mixer::StateSpace);
    if (keys.list({"full_attn_idxs"}))
        return attentionOr(keys.listed({"full_attn_idxs"}, layer), Mixer::Convolution);
    if (keys.has({"mamba_d_ssm"}))
        return Mixer::AttentionAndStateSpace;
    if (shape.heads == 0)
        return Mixer::StateSpace;
    return shape.window > 0 && slides(keys, layer) ? Mixer::Window : Mixer::Attention;
}

bool hasExperts(ConfigKeys& keys, int layer)
{
    const double firstDense = keys.count({"first_k_dense_replace", "num_dense_layers", "moe_layer_start_index"});
    if (keys.list({"moe_layers"}))
        return keys.listed({"moe_layers"}, layer);
    if (const Json* marks = keys.list({"mlp_layer_types", "moe_layer_freq"})) {
        const Json& mark = (*marks)[static_cast<size_t>(layer) % marks->size()];
        return mark != 0 && mark != "dense";
    }
    if (layer < firstDense || keys.listed({"mlp_only_layers"}, layer))
        return false;
    if (const int period = periodOf(keys, {"expert_layer_period"}))
        return layer % period == periodOf(keys, {"expert_layer_offset"});
    if (const int period = periodOf(keys, {"moe_layer_freq"}))
        return layer % period == 0;
    const int step = periodOf(keys, {"decoder_sparse_step", "interleave_moe_layer_step", "moe_layer_interval"});
    return step == 0 || (layer + 1) % step == 0;
}

/// A letter for each layer, which holds a mixer or an MLP but never both.
LayerPlan layerFromLetter(ConfigKeys& keys, char letter)
{
    switch (letter) {
    case 'm':
        return {Mixer::StateSpace, FeedForward::None};
    case '*':
        return {Mixer::Attention, FeedForward::None};
    case '-':
        return {Mixer::None, FeedForward::Dense};
    case 'e':
        return {Mixer::None, FeedForward::Experts};
    default:
        keys.fail("hybrid_override_pattern", "may contain only M, E, * and -");
    }
}

/// A layer of a model found by architecture search, in which each has its own heads and width.
LayerPlan layerFromBlock(ConfigKeys& keys, const Json& block, const ModelShape& shape)
{
    LayerPlan plan;
    ConfigKeys parts = keys.within(block, "block_configs");
    auto attention = parts.nested({"attention"});
    auto ffn = parts.nested({"ffn"});
    if (!attention || !ffn)
        keys.fail("block_configs", "each entry needs attention and ffn");
    if (attention->flag({"no_op"}) || attention->flag({"replace_with_linear"}))
        plan.mixer = Mixer::None;
    else
        plan.kvHeads = std::max(1, shape.heads / static_cast<int>(attention->positive({"n_heads_in_group"}, 1)));
    if (ffn->flag({"no_op"}) || ffn->flag({"replace_with_linear"})) {
        plan.feedForward = FeedForward::None;
    } else {
        constexpr double multiple = 256;
        const double width = std::floor(2 * ffn->ratio({"ffn_mult"}, 4) * shape.hidden / 3);
        plan.ffnWidth = ffn->positive({"intermediate_size"}, std::ceil(width / multiple) * multiple);
    }
    return plan;
}

/// For a list of layers, each of which holds a mixer or an MLP but never both.
LayerPlan layerOfOnePart(ConfigKeys& keys, const std::string& type, ModelShape& shape)
{
    if (type == "moe" || type == "mlp")
        return {Mixer::None, type == "moe" ? FeedForward::Experts : FeedForward::Dense};
    return {mixerNamed(keys, type, shape), FeedForward::None};
}

bool borrowsIndex(ConfigKeys& keys, size_t layer)
{
    const int period = periodOf(keys, {"index_topk_freq"});
    const int offset = static_cast<int>(keys.count({"index_skip_topk_offset"}, 2));
    const std::string letters = keys.word({"index_topk_pattern"});
    if (const Json* types = keys.list({"indexer_types"}); types && layer < types->size())
        return (*types)[layer] == "shared";
    if (layer < letters.size())
        return letters[layer] == 's';
    return period > 1 && std::max(0, static_cast<int>(layer) - offset + 1) % period != 0;
}

/// Every layer has a window; those with a ratio also keep one key for so many tokens of the whole context.
void compressAttention(ConfigKeys& keys, const std::string& type, LayerPlan& plan)
{
    auto rates = keys.nested({"compress_rates"});
    plan.tokensPerKey = static_cast<int>(rates && !type.empty() ? rates->count({type})
                                                                : keys.ofLayer({"compress_ratios"}, plan.index, 0));
    plan.mixer = plan.tokensPerKey > 0 ? Mixer::Attention : Mixer::Window;
}

void applyOwnSettings(ConfigKeys& keys, std::vector<LayerPlan>& plans)
{
    const Json* all = keys.find({"per_layer_config"});
    if (!all || all->empty())
        return;
    if (!all->is_object())
        keys.fail("per_layer_config", "must contain an object for each layer number");
    for (const auto& item : all->items()) {
        const double layer = parseNumber(item.key()).value_or(-1);
        if (layer < 0 || layer >= static_cast<double>(plans.size()) || !item.value().is_object())
            keys.fail("per_layer_config", inQuotes(item.key()) + " must be a layer number whose value is an object");
        ConfigKeys own = keys.within(item.value(), "per_layer_config");
        own.watch();
        LayerPlan& plan = plans[static_cast<size_t>(layer)];
        plan.heads = static_cast<int>(own.count({"num_attention_heads"}));
        plan.kvHeads = static_cast<int>(own.count({"num_key_value_heads"}));
        plan.headDim = static_cast<int>(own.count({"head_dim"}));
        plan.ffnWidth = own.count({"intermediate_size"});
        if (const Json* skipped = own.list({"skip"})) {
            if (std::count(skipped->begin(), skipped->end(), Json("attention")) > 0)
                plan.mixer = Mixer::None;
            if (std::count(skipped->begin(), skipped->end(), Json("mlp")) > 0)
                plan.feedForward = FeedForward::None;
        }
    }
}

} // namespace

std::vector<LayerPlan> planLayers(ConfigKeys& keys, ModelShape& shape)
{
    const auto layers = static_cast<size_t>(shape.layers);
    const Json* types = keys.list({"layer_types", "layers_block_type"});
    const Json* blocks = keys.list({"block_configs"});
    const std::string letters = keys.word({"hybrid_override_pattern"});
    const auto requireOneEach = [&](size_t entries, std::string_view key) {
        if (entries > 0 && entries < layers)
            keys.fail(key,
                      "describes " + std::to_string(entries) + " layers, but the model has " + std::to_string(layers));
    };
    requireOneEach(types ? types->size() : 0, "layer_types");
    requireOneEach(blocks ? blocks->size() : 0, "block_configs");
    requireOneEach(letters.size(), "hybrid_override_pattern");

    std::vector<LayerPlan> plans(layers);
    for (size_t i = 0; i < layers; ++i) {
        const int layer = static_cast<int>(i);
        LayerPlan& plan = plans[i];
        const std::string type = types && (*types)[i].is_string() ? (*types)[i].get<std::string>() : "";
        if (blocks) {
            plan = layerFromBlock(keys, (*blocks)[i], shape);
        } else if (!letters.empty()) {
            plan = layerFromLetter(keys, letters[i]);
        } else if (types && keys.flag({"one_part_layers"})) {
            plan = layerOfOnePart(keys, type, shape);
        } else {
            plan.mixer = mixerByRule(keys, shape, layer);
            if (types)
                plan.mixer = mixerNamed(keys, type, shape);
            if (shape.heads == 0)
                plan.feedForward = FeedForward::None;
            else if (hasExperts(keys, layer) && shape.experts > 0)
                plan.feedForward = FeedForward::Experts;
        }
        plan.borrowsCache = layer >= shape.layers - keys.count({"num_kv_shared_layers"}, 0, shape.layers - 1);
        plan.borrowsIndex = borrowsIndex(keys, i);
        plan.index = layer;
        if (keys.has({"o_lora_rank"}))
            compressAttention(keys, type, plan);
    }
    applyOwnSettings(keys, plans);
    return plans;
}

} // namespace ridgepoint
