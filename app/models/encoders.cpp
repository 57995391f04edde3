#include "models/encoders.h"

#include "core/input_error.h"

#include <cmath>

namespace ridgepoint {

namespace {

/// A layer of the original transformer: four attention matrices, an MLP and two norms, all with biases.
double classicLayer(double width, double ffn, bool gated = false)
{
    const double expansions = gated ? 2 : 1;
    return 4 * width * (width + 1) + (expansions + 1) * width * ffn + expansions * ffn + width + 4 * width;
}

double towerLayers(ConfigKeys& tower, double width)
{
    const double layers =
        tower.positive({"num_hidden_layers", "depth", "encoder_layers", "num_layers", "vt_num_hidden_layers"}, 0,
                       mostLayers) +
        tower.count({"num_global_layers"});
    const double ffn = tower.positive({"intermediate_size", "encoder_ffn_dim", "vt_intermediate_size"},
                                      std::floor(tower.ratio({"mlp_ratio"}, 4) * width));
    const bool gated = tower.flag({"gated_mlp"}, tower.word({"hidden_act"}) == "silu");
    return layers * classicLayer(width, ffn, gated);
}

double patchAndPositionTables(ConfigKeys& vision, double width)
{
    const double patch = vision.positive({"patch_size"}, 14);
    const double inputs = patch * patch * vision.positive({"num_channels", "in_channels", "in_chans"}, 3) *
                          vision.positive({"temporal_patch_size"}, 1);
    const Json* side = vision.find({"image_size"});
    const double across = side && numberInJson(*side) ? std::floor(vision.count({"image_size"}) / patch) : 0;
    double positions = vision.flag({"position_table"}, true) && across > 0 ? across * across + 1 : 0;
    positions = vision.count({"num_position_embeddings"}, positions) + 2 * vision.count({"position_embedding_size"});
    if (const Json* aspects = vision.list({"supported_aspect_ratios"}))
        positions += static_cast<double>(aspects->size() + 1) * vision.count({"max_num_tiles"}) * (positions + 2);
    return width * (inputs + positions);
}

/// What carries the image features into the language model's width.
double projectorSize(ConfigKeys& top, ConfigKeys& vision, double width, double textWidth)
{
    if (const double merge = vision.count({"spatial_merge_size"}); merge > 0) {
        const double merged = width * merge * merge;
        const Json* extra = vision.list({"deepstack_visual_indexes"});
        return (merged + 1) * (merged + textWidth) * static_cast<double>(1 + (extra ? extra->size() : 0));
    }
    const double output = vision.count({"vision_output_dim"}, width);
    if (const double inner = vision.count({"projector_input_dim"}); inner > 0)
        return inner * (vision.count({"intermediate_size"}) + vision.count({"projector_output_dim"}, inner)) +
               output * textWidth;
    const double merge = top.count({"spatial_merge_size"});
    return width * width * merge * merge + output * textWidth +
           (top.has({"projector_hidden_act"}) ? textWidth * textWidth : 0);
}

double relativePositionStacks(ConfigKeys& keys, ModelShape& shape)
{
    const double hidden = shape.hidden;
    const double encoderLayers = keys.positive({"num_layers"}, 0, mostLayers);
    const double decoderLayers = keys.positive({"num_decoder_layers"}, encoderLayers, mostLayers);
    shape.heads = static_cast<int>(keys.positive({"num_heads"}));
    shape.headDim = static_cast<int>(keys.positive({"d_kv"}));
    shape.ffn = static_cast<int>(keys.positive({"d_ff"}));
    shape.gated = keys.word({"feed_forward_proj"}).starts_with("gated");
    shape.layers = static_cast<int>(encoderLayers + decoderLayers);
    shape.fullAttentionLayers = static_cast<int>(decoderLayers);
    const double attention = 4 * hidden * shape.heads * shape.headDim + hidden;
    const double mlp = (shape.gated ? 3 : 2) * hidden * shape.ffn + hidden;
    const double positions = keys.count({"relative_attention_num_buckets"}, 32) * shape.heads;
    return shape.layers * (attention + mlp) + decoderLayers * attention + 2 * (positions + hidden);
}

double classicStacks(ConfigKeys& keys, ModelShape& shape)
{
    const double hidden = shape.hidden;
    const double encoderLayers = keys.positive({"encoder_layers"}, 0, mostLayers);
    keys.has({"num_hidden_layers"}); // It repeats the encoder's depth.
    const double decoderLayers = keys.positive({"decoder_layers"}, 0, mostLayers);
    shape.heads = static_cast<int>(keys.positive({"decoder_attention_heads"}, 0, hidden));
    shape.headDim = shape.hidden / shape.heads;
    shape.ffn = static_cast<int>(keys.positive({"decoder_ffn_dim"}));
    shape.gated = false;
    shape.maxContext = static_cast<int>(keys.count({"max_target_positions", "max_position_embeddings"}));
    shape.layers = static_cast<int>(encoderLayers + decoderLayers);
    shape.fullAttentionLayers = static_cast<int>(decoderLayers);
    const double crossAttention = hidden * (4 * hidden + 6);
    const double positions = shape.maxContext + keys.count({"max_source_positions"}, shape.maxContext);
    const double melBins = keys.count({"num_mel_bins"});
    const double convolutions = melBins > 0 ? hidden * (3 * (melBins + hidden) + 2) : 0;
    const double absentKeyBiases = keys.flag({"key_bias"}, true) ? 0 : hidden * (encoderLayers + 2 * decoderLayers);
    return encoderLayers * classicLayer(hidden, keys.positive({"encoder_ffn_dim"})) +
           decoderLayers * (classicLayer(hidden, shape.ffn) + crossAttention) + hidden * (positions + 4) +
           convolutions - absentKeyBiases;
}

} // namespace

double countTowers(ConfigKeys& top, ModelShape& shape)
{
    double total = 0;
    const auto add = [&](Aliases names, const auto& count) {
        auto tower = top.nested(names);
        try {
            total += tower ? count(*tower,
                                   tower->positive({"embed_dim", "hidden_size", "d_model", "width", "vt_hidden_size"}))
                           : 0;
        } catch (const InputError&) {
            shape.warnings.push_back(std::string(*names.begin()) +
                                     " is not recognized, so that encoder's weights are not counted.");
        }
    };
    add({"vision_config", "vision_encoder"}, [&](ConfigKeys& vision, double width) {
        return towerLayers(vision, width) + patchAndPositionTables(vision, width) +
               projectorSize(top, vision, width, shape.hidden);
    });
    add({"audio_config"}, [&](ConfigKeys& audio, double width) {
        const double layers = towerLayers(audio, width);
        shape.warnings.emplace_back("The audio encoder is counted as a plain transformer, so its size is approximate.");
        return layers + width * shape.hidden;
    });
    return total;
}

WeightGroups countEncoder(ConfigKeys& keys, ModelShape& shape)
{
    const double hidden = keys.positive({"hidden_size", "dim"});
    shape.hidden = static_cast<int>(hidden);
    shape.layers = static_cast<int>(keys.positive({"num_hidden_layers", "n_layers"}, 0, mostLayers));
    shape.heads = shape.kvHeads = static_cast<int>(keys.positive({"num_attention_heads", "n_heads"}, 0, hidden));
    shape.headDim = shape.hidden / shape.heads;
    shape.ffn = static_cast<int>(keys.positive({"intermediate_size", "hidden_dim"}));
    shape.vocabulary = static_cast<int>(keys.count({"vocab_size"}));
    shape.maxContext = static_cast<int>(keys.count({"max_position_embeddings"}));
    shape.gated = keys.flag({"gated_mlp"});
    shape.tiedEmbeddings = true;

    WeightGroups weights;
    weights.matrices = {{Part::Mlp, 0, shape.layers * classicLayer(hidden, shape.ffn, shape.gated)}};
    weights.inputTable = hidden * shape.vocabulary;
    weights.small = 2 * hidden + (keys.flag({"pooler"}, true) ? hidden * (hidden + 1) : 0);
    if (shape.vocabulary == 0)
        weights.small += patchAndPositionTables(keys, hidden) + 2 * hidden;
    else if (keys.flag({"position_table"}, true))
        weights.small += hidden * (shape.maxContext + keys.count({"type_vocab_size"}));
    return weights;
}

WeightGroups countEncoderDecoder(ConfigKeys& keys, ModelShape& shape)
{
    shape.hidden = static_cast<int>(keys.positive({"d_model"}));
    shape.vocabulary = static_cast<int>(keys.positive({"vocab_size"}));
    shape.tiedEmbeddings = keys.flag({"tie_word_embeddings"}, true);

    WeightGroups weights;
    weights.matrices = {
        {Part::Mlp, 0, keys.has({"d_kv"}) ? relativePositionStacks(keys, shape) : classicStacks(keys, shape)}};
    weights.inputTable = static_cast<double>(shape.hidden) * shape.vocabulary;
    weights.outputHead = shape.tiedEmbeddings ? 0 : weights.inputTable;
    shape.kvHeads = shape.heads;
    shape.fullKvValuesPerToken = 2.0 * shape.heads * shape.headDim * shape.fullAttentionLayers;
    return weights;
}

} // namespace ridgepoint
