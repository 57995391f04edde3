#pragma once

#include "catalog/model_shape.h"
#include "models/config_keys.h"

#include <vector>

// The steps by which config.cpp turns a config.json into a shape.
namespace ridgepoint {

/// The parts of a model that quantization treats differently.
enum class Part { Attention, Recurrent, Mlp, SharedExperts, RoutedExperts, OutputHead };

struct Matrices {
    Part part;
    int layer;
    double parameters;
};

struct WeightGroups {
    std::vector<Matrices> matrices; ///< Of the layers.
    double inputTable = 0;
    double outputHead = 0;
    double towers = 0;
    double small = 0; ///< Norms, biases, routers and position tables, which are never quantized.

    double total() const
    {
        double sum = inputTable + outputHead + towers + small;
        for (const Matrices& each : matrices)
            sum += each.parameters;
        return sum;
    }
};

/// What mixes the tokens in one layer.
enum class Mixer { None, Attention, Window, Cross, StateSpace, Linear, Convolution, AttentionAndStateSpace };
enum class FeedForward { None, Dense, Experts };

struct LayerPlan {
    Mixer mixer = Mixer::Attention;
    FeedForward feedForward = FeedForward::Dense;
    int index = 0;
    int heads = 0, kvHeads = 0, headDim = 0; ///< Each zero for the model's usual number.
    double ffnWidth = 0;
    bool borrowsCache = false;
    bool borrowsIndex = false; ///< Attends to the keys that an earlier layer's indexer picked.
    int tokensPerKey = 0;      ///< Of compressed attention.
};

struct MixerSize {
    double matrices = 0;
    double small = 0;
    double cachedPerToken = 0;
    double state = 0;
    double cachedInWindow = 0; ///< Beside a compressed cache.
    double indexValues = 0;    ///< Part of cachedPerToken.
    double indexHeads = 0;
    double sparseKeys = 0;
};

} // namespace ridgepoint
