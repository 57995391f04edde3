#pragma once

#include "core/named.h"

namespace ridgepoint {

enum class Kind {
    LlmTraining,
    LlmServing,
    LlmBatch,
    LlmRl,
    ModelTraining,
    ModelInference,
    ClassicMl,
    Preprocessing,
    Capacity
};
template <>
inline constexpr auto enumNames<Kind> = std::to_array<EnumName>({{"llm-training", "Train a language model"},
                                                                 {"llm-serving", "Serve a language model"},
                                                                 {"llm-batch", "Run a batch of prompts"},
                                                                 {"llm-rl", "Post-train with RL"},
                                                                 {"model-training", "Train another model"},
                                                                 {"model-inference", "Run another model"},
                                                                 {"classic-ml", "Train boosted trees"},
                                                                 {"preprocessing", "Preprocess data"},
                                                                 {"capacity", "Fixed GPU capacity"}});

/// What a kind of work computes with.
enum class Subject { LanguageModel, ItemModel, Trees, HostCores, Nothing };

/// Whether work is a batch with a deadline, a rate to sustain, or hardware to hold.
enum class Demand { Deadline, Rate, Hold };

/// The facts of one kind of workload.
struct KindTraits {
    Subject subject;
    bool trains;   ///< Its devices all work together on one job; otherwise it scales by replicas.
    Demand demand; ///< When it is not live.
    bool mayBeLive;
    std::string_view workUnit;  ///< Empty for the model's own item.
    std::string_view amountKey; ///< The field with the amount of a batch.
    std::string_view evidence;  ///< Its table of published runs and its calibration; empty for none.
};

// clang-format off
inline constexpr std::array<KindTraits, enumNames<Kind>.size()> kindTraits{{
    {Subject::LanguageModel, true,  Demand::Deadline, false, "token",       "tokens",   "llm_training"},
    {Subject::LanguageModel, false, Demand::Rate,     false, "request",     "",         "llm_inference"},
    {Subject::LanguageModel, false, Demand::Deadline, false, "request",     "requests", "llm_inference"},
    {Subject::LanguageModel, true,  Demand::Deadline, false, "token",       "steps",    "rl"},
    {Subject::ItemModel,     true,  Demand::Deadline, false, "",            "items",    "other_runs"},
    {Subject::ItemModel,     false, Demand::Deadline, true,  "",            "items",    "other_runs"},
    {Subject::Trees,         true,  Demand::Deadline, false, "row",         "rows",     "other_runs"},
    {Subject::HostCores,     false, Demand::Deadline, true,  "item",        "items",    ""},
    {Subject::Nothing,       false, Demand::Hold,     false, "device-hour", "",         ""}}};
// clang-format on

constexpr const KindTraits& traitsOf(Kind kind)
{
    return kindTraits[static_cast<size_t>(kind)];
}

constexpr bool isLanguageModel(Kind kind)
{
    return traitsOf(kind).subject == Subject::LanguageModel;
}

constexpr bool hasItemModel(Kind kind)
{
    return traitsOf(kind).subject == Subject::ItemModel;
}

constexpr bool hasModel(Kind kind)
{
    return isLanguageModel(kind) || hasItemModel(kind);
}

constexpr bool isTraining(Kind kind)
{
    return traitsOf(kind).trains;
}

constexpr bool trainsLanguageModel(Kind kind)
{
    return isLanguageModel(kind) && isTraining(kind);
}

/// For others to read; reinforcement learning generates only to train on it.
constexpr bool generatesText(Kind kind)
{
    return isLanguageModel(kind) && !isTraining(kind);
}

/// False where hardware is held without saying what runs on it.
constexpr bool hasSpeed(Kind kind)
{
    return traitsOf(kind).subject != Subject::Nothing;
}

} // namespace ridgepoint
