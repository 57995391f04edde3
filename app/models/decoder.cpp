#include "models/decoder.h"

#include "models/layer_plan.h"
#include "models/mixers.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

int readKvHeads(ConfigKeys& keys, int heads)
{
    const bool oneForAll = keys.flag({"multi_query"}) && !keys.flag({"new_decoder_architecture"});
    if (oneForAll)
        return 1;
    double stated = heads;
    if (auto attention = keys.nested({"attn_config"}))
        stated = attention->positive({"kv_n_heads"}, heads);
    if (keys.flag({"multi_query_attention"}))
        stated = keys.positive({"multi_query_group_num"}, 1);
    return static_cast<int>(keys.positive(
        {"num_key_value_heads", "num_kv_heads", "n_head_kv", "n_kv_heads", "num_attention_groups"}, stated, heads));
}

void readAttentionDimensions(ConfigKeys& keys, ModelShape& shape)
{
    const bool stateSpaceOnly = keys.has({"state_size"}) && !keys.has({"num_attention_heads"});
    if (stateSpaceOnly)
        return;
    shape.heads = static_cast<int>(keys.positive({"num_attention_heads", "n_head", "n_heads", "num_heads"}));
    shape.kvHeads = readKvHeads(keys, shape.heads);
    const double stated = keys.count({"head_dim", "attention_head_dim", "kv_channels"});
    shape.headDim = stated > 0 ? static_cast<int>(stated) : shape.hidden / shape.heads;
    shape.latentAttention = keys.count({"kv_lora_rank"}) > 0 && keys.flag({"use_mla"}, true);
    if (shape.latentAttention)
        shape.headDim = static_cast<int>(keys.positive({"qk_nope_head_dim"}) + keys.count({"qk_rope_head_dim"}));
    shape.latentAttention = shape.latentAttention || keys.has({"o_lora_rank"});
    if (shape.headDim == 0)
        keys.fail("num_attention_heads", "cannot be more than hidden_size");

    const double window =
        keys.count({"sliding_window", "sliding_window_size", "attention_chunk_size", "window_size"}, 0, mostContext);
    const bool reachable = shape.maxContext == 0 || window < shape.maxContext;
    shape.window = keys.flag({"use_sliding_window"}, true) && reachable ? static_cast<int>(window) : 0;
}

void readExpertDimensions(ConfigKeys& keys, ModelShape& shape)
{
    auto nested = keys.nested({"ffn_config"});
    ConfigKeys& from = nested ? *nested : keys;
    const double experts = from.count({"num_local_experts", "n_routed_experts", "num_experts", "moe_num_experts"});
    if (experts <= 1 || !keys.flag({"enable_moe_block"}, true))
        return;
    shape.experts = static_cast<int>(experts);
    shape.activeExperts = static_cast<int>(from.positive({"num_experts_per_tok", "experts_per_token", "top_k_experts",
                                                          "num_experts_per_token", "moe_top_k", "moe_topk", "moe_k"},
                                                         0, experts));
    shape.expertFfn =
        static_cast<int>(from.positive({"moe_intermediate_size", "expert_ffn_hidden_size", "expert_intermediate_size",
                                        "expert_hidden_dim", "intermediate_size", "ffn_hidden_size"}));
}

/// Where no width is stated; zero when there is no rule either.
double impliedWidth(ConfigKeys& keys, double hidden)
{
    if (const double multiple = keys.count({"multiple_of"}); multiple > 0) {
        const double width = std::floor(std::floor(8 * hidden / 3) * keys.ratio({"ffn_dim_multiplier"}, 1));
        return std::ceil(width / multiple) * multiple;
    }
    return std::floor(keys.ratio({"expansion_ratio", "mlp_ratio"}, 0) * hidden);
}

/// As vLLM derives it: stretching the rotary positions lengthens the context.
int longestContext(ConfigKeys& keys)
{
    const double stated = keys.count(
        {"max_position_embeddings", "n_positions", "max_seq_len", "seq_length", "max_sequence_length", "n_ctx"}, 0,
        mostContext);
    auto rope = keys.nested({"rope_scaling", "rope_parameters"});
    const Json* factor = rope ? rope->find({"factor"}) : nullptr;
    if (!rope || !factor || keys.family().starts_with("gemma"))
        return static_cast<int>(stated);
    const std::string type = rope->word({"rope_type", "type"});
    const double base = type == "yarn" ? rope->count({"original_max_position_embeddings"}, stated, mostContext)
                        : type == "linear" || type == "dynamic" ? stated
                                                                : 0;
    return static_cast<int>(std::clamp(base * numberInJson(*factor).value_or(1), stated, mostContext));
}

double denseWidth(ConfigKeys& keys, const ModelShape& shape, int layer)
{
    // Where attention alternates with other mixers and there are no experts, the "shared" MLP is the only one.
    if (shape.experts == 0 && keys.count({"shared_intermediate_size"}) > 0 && keys.has({"intermediate_size"}))
        return keys.count({"shared_intermediate_size"});
    const double width = keys.ofLayer({"intermediate_size_mlp", "dense_intermediate_size", "intermediate_size",
                                       "ffn_hidden_size", "ffn_dim", "n_inner", "d_ff", "hidden_dim"},
                                      layer, impliedWidth(keys, shape.hidden));
    return keys.flag({"width_counts_gate"}) ? std::floor(width / 2) : width;
}

/// Adds up a decoder layer by layer.
class DecoderTally {
public:
    DecoderTally(ConfigKeys& keys, ModelShape& shape) : m_keys(keys), m_shape(shape), m_hidden(shape.hidden) {}

    void addLayer(const LayerPlan& layer)
    {
        m_layer = layer.index;
        addMixer(layer);
        if (layer.feedForward == FeedForward::Experts)
            addExperts();
        if (layer.feedForward == FeedForward::Dense ||
            (layer.feedForward == FeedForward::Experts && m_keys.flag({"enable_moe_block"})))
            addDenseMlp(layer);
        const int halves = (layer.mixer != Mixer::None) + (layer.feedForward != FeedForward::None);
        addNorms(halves == 2 ? m_keys.count({"norms_per_layer"}, 2) : halves);
        // Hyper-connections mix several copies of the hidden state around each half.
        const double copies = m_keys.count({"hc_mult"}, 0, mostLayers);
        m_weights.small += halves * (2 + copies) * copies * copies * m_hidden;
    }

    void addEmbeddings()
    {
        const double width = m_keys.positive({"word_embed_proj_dim"}, m_hidden);
        m_weights.inputTable = width * (m_shape.vocabulary + m_keys.count({"extra_input_tokens"}));
        m_weights.outputHead = m_shape.tiedEmbeddings ? 0 : width * m_shape.vocabulary;
        if (width != m_hidden)
            m_weights.small += 2 * width * m_hidden;
        if (m_keys.flag({"position_table"}))
            m_weights.small += m_hidden * (m_shape.maxContext + m_keys.count({"position_offset"}));
        const double perLayer = m_keys.count({"hidden_size_per_layer_input"}) * m_shape.layers;
        m_weights.inputTable += perLayer * m_keys.count({"vocab_size_per_layer_input"}, m_shape.vocabulary);
        m_weights.small += 3 * perLayer * m_hidden;
        addNorms(m_keys.count({"outer_norms"}, 1));
    }

    const WeightGroups& weights() const { return m_weights; }

private:
    void addNorms(double count) { m_weights.small += count * m_hidden * (m_keys.flag({"norm_bias"}) ? 2 : 1); }

    double mlpMatrices(double width) const { return (m_shape.gated ? 3 : 2) * m_hidden * width; }

    double mlpBiases(double width)
    {
        const bool biased = m_keys.flag({"mlp_bias", "use_bias", "bias", "add_bias_linear", "enable_bias"});
        return biased ? (m_shape.gated ? 2 : 1) * width + m_hidden : 0;
    }

    void add(Part part, double parameters) { m_weights.matrices.push_back({part, m_layer, parameters}); }

    void add(const MixerSize& size, Part part = Part::Recurrent)
    {
        add(part, size.matrices);
        m_weights.small += size.small;
        m_shape.stateValues += size.state;
    }

    void addAttention(const LayerPlan& layer)
    {
        const MixerSize size = attentionSize(m_keys, m_shape, layer);
        add(size, Part::Attention);
        if (layer.mixer == Mixer::Cross)
            return;
        const bool windowed = layer.mixer == Mixer::Window;
        ++(windowed ? m_shape.windowLayers : m_shape.fullAttentionLayers);
        (windowed ? m_shape.windowKvValuesPerToken : m_shape.fullKvValuesPerToken) += size.cachedPerToken;
        m_shape.windowKvValuesPerToken += size.cachedInWindow;
        m_shape.indexValuesPerToken += size.indexValues;
        m_shape.indexHeads = std::max(m_shape.indexHeads, static_cast<int>(size.indexHeads));
        if (size.sparseKeys > 0 && !windowed) {
            ++m_shape.sparseLayers;
            m_shape.sparseKeys = static_cast<int>(std::min(size.sparseKeys, mostContext));
        } else {
            m_shape.tokensPerKey = std::max(m_shape.tokensPerKey, layer.tokensPerKey);
        }
    }

    void addMixer(const LayerPlan& layer)
    {
        switch (layer.mixer) {
        case Mixer::None:
            break;
        case Mixer::Attention:
        case Mixer::Window:
        case Mixer::Cross:
            addAttention(layer);
            break;
        case Mixer::AttentionAndStateSpace:
            addAttention(layer);
            [[fallthrough]];
        case Mixer::StateSpace:
            add(stateSpaceSize(m_keys, m_shape));
            break;
        case Mixer::Linear:
            add(linearAttentionSize(m_keys, m_shape));
            break;
        case Mixer::Convolution:
            add(convolutionSize(m_keys, m_shape));
            break;
        }
    }

    void addDenseMlp(const LayerPlan& layer)
    {
        double width = layer.ffnWidth > 0 ? layer.ffnWidth : denseWidth(m_keys, m_shape, m_layer);
        if (m_keys.flag({"use_double_wide_mlp"}) && layer.borrowsCache)
            width *= 2;
        add(Part::Mlp, mlpMatrices(width));
        m_weights.small += mlpBiases(width);
        m_shape.ffn = std::max(m_shape.ffn, static_cast<int>(std::min(width, mostWidth)));
    }

    void addExperts()
    {
        if (m_shape.experts == 0)
            m_keys.fail("n_routed_experts", "is missing, although some layers are marked as having experts");
        const double experts = m_shape.experts;
        const double width = m_shape.expertFfn;
        ++m_shape.expertLayers;
        // Latent experts work on a narrower state, to which one pair of matrices leads.
        const double latent = m_keys.nonZero({"moe_latent_size", "routed_expert_hidden_size"}, m_hidden);
        const double oneExpert = (m_shape.gated ? 3 : 2) * latent * width;
        m_shape.expertParameters += experts * (oneExpert + mlpBiases(width));
        add(Part::RoutedExperts, experts * oneExpert);
        m_weights.small +=
            experts * (mlpBiases(width) + m_hidden +
                       (m_keys.flag({"router_bias", "use_routing_bias", "use_moe_router_bias"}) ? 1 : 0));

        const double shared =
            m_keys.count({"n_shared_experts", "num_shared_experts", "moe_num_shared_experts", "num_shared_expert"});
        const double sharedWidth = m_keys.count({"shared_expert_intermediate_size", "shared_intermediate_size",
                                                 "moe_shared_expert_intermediate_size", "share_expert_dim"},
                                                shared * width);
        add(Part::SharedExperts, mlpMatrices(sharedWidth) + (latent == m_hidden ? 0 : 2 * latent * m_hidden));
        m_shape.sharedExperts = static_cast<int>(std::ceil(sharedWidth / width));
        if (sharedWidth > 0 && m_keys.flag({"shared_expert_gate"}))
            m_weights.small += m_hidden;
    }

    ConfigKeys& m_keys;
    ModelShape& m_shape;
    double m_hidden;
    int m_layer = 0;
    WeightGroups m_weights;
};

/// Whether this activation usually comes with a gate; absent for one that is not known.
std::optional<bool> activationIsGated(ConfigKeys& keys)
{
    const std::string name = keys.word({"feed_forward_proj", "hidden_act", "hidden_activation", "mlp_hidden_act",
                                        "activation_function", "activation"});
    if (name.empty() || name == "silu" || name == "swish" || name.ends_with("glu") || name.starts_with("gated"))
        return true;
    return name.find("elu") != std::string::npos ? std::optional(false) : std::nullopt;
}

} // namespace

bool hasGatedMlp(ConfigKeys& keys)
{
    return keys.flag({"gated_mlp", "use_gated_activation", "is_gated_act"}, activationIsGated(keys).value_or(true));
}

WeightGroups countDecoder(ConfigKeys& keys, bool tiedEmbeddings, ModelShape& shape)
{
    if (!activationIsGated(keys).has_value() && !keys.has({"gated_mlp"}))
        shape.warnings.emplace_back(
            "The activation is not recognized, so the MLP counts as gated, with three matrices.");
    shape.hidden = static_cast<int>(keys.positive({"hidden_size", "n_embd", "d_model", "n_embed", "dim"}));
    keys.include({"moe"});
    const Json* types = keys.list({"layers_block_type", "layer_types"});
    const auto listed = static_cast<double>(types ? types->size() : keys.word({"hybrid_override_pattern"}).size());
    shape.layers = static_cast<int>(keys.positive({"num_hidden_layers", "n_layer", "n_layers", "num_layers"},
                                                  listed <= mostLayers ? listed : 0, mostLayers));
    shape.vocabulary = static_cast<int>(keys.positive({"vocab_size", "padded_vocab_size"}));
    shape.maxContext = longestContext(keys);
    shape.predictionLayers = static_cast<int>(
        keys.count({"num_nextn_predict_layers", "mtp_num_hidden_layers", "num_mtp_modules"}, 0, mostLayers));
    shape.tiedEmbeddings = tiedEmbeddings;
    shape.gated = hasGatedMlp(keys);
    readAttentionDimensions(keys, shape);
    readExpertDimensions(keys, shape);

    DecoderTally tally(keys, shape);
    const std::vector<LayerPlan> layers = planLayers(keys, shape);
    for (const LayerPlan& layer : layers)
        tally.addLayer(layer);
    for (const LayerPlan& layer : layers) {
        if (layer.kvHeads > 0 && keys.has({"block_configs"}))
            shape.kvHeads = std::min(shape.kvHeads, layer.kvHeads);
    }
    tally.addEmbeddings();

    if (shape.windowLayers == 0 && shape.windowKvValuesPerToken == 0)
        shape.window = 0;
    if (shape.expertLayers == 0)
        shape.experts = shape.activeExperts = shape.expertFfn = 0;
    if (shape.heads == 0) {
        // A state-space layer splits over devices by channel, so each channel stands in for a head.
        shape.heads = shape.kvHeads = shape.hidden;
        shape.headDim = 1;
    }
    if (shape.fullKvValuesPerToken + shape.windowKvValuesPerToken + shape.stateValues == 0)
        keys.fail("", "no layer has attention or a recurrent state, so this cannot be a language model");
    return tally.weights();
}

} // namespace ridgepoint
