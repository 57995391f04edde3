#include "core/input_error.h"
#include "models/config.h"
#include "models/presets.h"
#include "models/shape_json.h"
#include "support/checks.h"
#include "support/suite.h"

using namespace ridgepoint;
using namespace ridgepoint::units;

namespace {

/// Llama 3.1 70B, whose parameters are 80 × (2×8192² + 2×8192×1024 + 3×8192×28672 + 2×8192) + 2×128256×8192 + 8192.
Json llamaConfig(const Json& changes = Json::object())
{
    Json config{{"model_type", "llama"},     {"hidden_size", 8192},          {"num_hidden_layers", 80},
                {"num_attention_heads", 64}, {"num_key_value_heads", 8},     {"intermediate_size", 28672},
                {"vocab_size", 128256},      {"tie_word_embeddings", false}, {"torch_dtype", "bfloat16"}};
    config.update(changes);
    return config;
}

constexpr double llamaParameters = 70553706496;
constexpr double llamaTable = 128256.0 * 8192;
constexpr double llamaLayerCache = 2 * 8 * 128 * 2; // bytes for each token

ModelShape shapeOfConfig(const Json& config)
{
    return readModelConfig(config.dump(), "folder/config.json");
}

std::string refusalOfConfig(const std::string& text)
{
    return testing::refusalOf([&] { readModelConfig(text, "config.json"); });
}

} // namespace

class ModelConfigTest : public QObject {
    Q_OBJECT
private slots:
    void countsADenseModelExactly()
    {
        const ModelShape shape = shapeOfConfig(llamaConfig());
        VERIFY_WITHIN(shape.parameters, llamaParameters, 0);
        VERIFY_WITHIN(shape.activeParameters, llamaParameters, 0);
        VERIFY_WITHIN(shape.storedBytes / byte, 2 * llamaParameters, 0);
        VERIFY_WITHIN(kvCacheBytes(shape, 32 * 2048) / byte, 21474836480, 0);
        QVERIFY(shape.warnings.empty());
        QCOMPARE(shape.name, "folder");
    }

    void aTiedHeadCountsOnce()
    {
        VERIFY_WITHIN(shapeOfConfig(llamaConfig({{"tie_word_embeddings", true}})).parameters,
                      llamaParameters - llamaTable, 0);
    }

    void aStatedHeadSizeWins()
    {
        VERIFY_WITHIN(kvCacheBytes(shapeOfConfig(llamaConfig({{"head_dim", 64}})), 1) / byte, 80 * llamaLayerCache / 2,
                      0);
        VERIFY_WITHIN(kvCacheBytes(shapeOfConfig(llamaConfig({{"head_dim", nullptr}})), 1) / byte, 80 * llamaLayerCache,
                      0);
    }

    void allExpertsTakeMemoryAndOnlyTheChosenAreActive()
    {
        const ModelShape mixtral = shapeOfConfig(llamaConfig({{"model_type", "mixtral"},
                                                              {"hidden_size", 4096},
                                                              {"num_hidden_layers", 32},
                                                              {"num_attention_heads", 32},
                                                              {"intermediate_size", 14336},
                                                              {"vocab_size", 32000},
                                                              {"num_local_experts", 8},
                                                              {"num_experts_per_tok", 2}}));
        const double expert = 3.0 * 4096 * 14336;
        const double rest = 32 * (2.0 * 4096 * 5120 + 8 * 4096 + 2 * 4096) + 2.0 * 32000 * 4096 + 4096;
        VERIFY_WITHIN(mixtral.parameters, rest + 32 * 8 * expert, 0);
        VERIFY_WITHIN(mixtral.activeParameters, rest + 32 * 2 * expert, 0);
    }

    void latentAttentionCachesOneVectorWhateverTheHeads()
    {
        const ModelShape shape = shapeOfConfig(llamaConfig({{"kv_lora_rank", 512},
                                                            {"q_lora_rank", 1536},
                                                            {"qk_rope_head_dim", 64},
                                                            {"qk_nope_head_dim", 128},
                                                            {"v_head_dim", 128}}));
        QVERIFY(shape.latentAttention);
        VERIFY_WITHIN(kvCacheBytes(shape, 1) / byte, 80 * (512 + 64) * 2, 0);
    }

    void windowsAreHonouredWhereTheyApply()
    {
        const auto cache = [](const Json& changes) {
            return kvCacheBytes(shapeOfConfig(llamaConfig(changes)), 10000) / byte;
        };
        Json alternating = Json::array();
        for (int layer = 0; layer < 80; ++layer)
            alternating.push_back(layer % 2 == 0 ? "sliding_attention" : "full_attention");
        VERIFY_WITHIN(cache({{"model_type", "mistral"}, {"sliding_window", 4096}}), 80 * 4096 * llamaLayerCache, 0);
        VERIFY_WITHIN(cache({{"sliding_window", 128}, {"layer_types", alternating}}),
                      40 * (128 + 10000) * llamaLayerCache, 0);
        VERIFY_WITHIN(cache({{"model_type", "qwen2"}, {"sliding_window", 4096}, {"use_sliding_window", false}}),
                      80 * 10000 * llamaLayerCache, 0);
    }

    /// As reported in lmstudio-ai/lmstudio-bug-tracker 1862: 16 of 64 layers cache 4,096 bytes a token.
    void onlyTheAttentionLayersOfAHybridGrow()
    {
        const ModelShape shape = shapeOfConfig(llamaConfig({{"model_type", "qwen3_next"},
                                                            {"num_hidden_layers", 64},
                                                            {"num_key_value_heads", 4},
                                                            {"head_dim", 256},
                                                            {"full_attention_interval", 4},
                                                            {"linear_num_key_heads", 16},
                                                            {"linear_num_value_heads", 48},
                                                            {"linear_key_head_dim", 128},
                                                            {"linear_value_head_dim", 128},
                                                            {"linear_conv_kernel_dim", 4}}));
        VERIFY_WITHIN(kvCacheBytes(shape, 262144) / mebibyte, 16384, 0);
        QVERIFY(shape.stateValues >= 48.0 * 48 * 128 * 128);
    }

    void readsTheTextModelOfANestedConfig()
    {
        const Json vision{{"hidden_size", 1024},       {"num_hidden_layers", 24}, {"num_attention_heads", 16},
                          {"intermediate_size", 4096}, {"patch_size", 14},        {"image_size", 336}};
        const ModelShape shape =
            shapeOfConfig({{"model_type", "llava"}, {"vision_config", vision}, {"text_config", llamaConfig()}});
        QCOMPARE(shape.layers, 80);
        VERIFY_WITHIN(shape.parameters - shape.towerParameters, llamaParameters, 0);
        QVERIFY(shape.towerParameters > 24 * 12.0 * 1024 * 1024);

        Json typed = vision;
        typed["image_size"] = "336";
        const Json config{{"model_type", "llava"}, {"vision_config", typed}, {"text_config", llamaConfig()}};
        QCOMPARE(shapeOfConfig(config).parameters, shape.parameters);
    }

    void quantizedWeightsCarryTheirScalesAndLeaveTheTablesAlone()
    {
        const ModelShape shape = shapeOfConfig(
            llamaConfig({{"quantization_config", {{"quant_method", "awq"}, {"bits", 4}, {"group_size", 128}}}}));
        const double plain = 2 * llamaTable + 161 * 8192;
        QCOMPARE(shape.storedPrecision, Precision::Int4);
        VERIFY_WITHIN(shape.parameters, llamaParameters, 0);
        VERIFY_WITHIN(shape.storedBytes / byte, 2 * plain + (llamaParameters - plain) * (4 + 20.0 / 128) / 8, 1e7);
    }

    void saysWhatItDoesNotUnderstand()
    {
        const ModelShape next = shapeOfConfig(llamaConfig({{"model_type", "next_month"}, {"num_memory_experts", 4}}));
        VERIFY_WITHIN(next.parameters, llamaParameters, llamaParameters / 1000);
        VERIFY_SAYS(next.warnings.at(0), "\"next_month\" is not known");
        VERIFY_SAYS(next.warnings.back(), "\"num_memory_experts\" is not recognized");
        VERIFY_SAYS(shapeOfConfig(llamaConfig({{"quantization_config", {{"quant_method", "new"}}}})).warnings.at(0),
                    "not recognized");
    }

    void aStrayCharacterNeverChangesTheSizeSilently()
    {
        const ModelShape padded = shapeOfConfig(llamaConfig({{"hidden_act", " silu "}}));
        const ModelShape unknown = shapeOfConfig(llamaConfig({{"hidden_act", "silu."}}));
        VERIFY_WITHIN(padded.parameters, llamaParameters, 0);
        VERIFY_WITHIN(unknown.parameters, llamaParameters, 0);
        VERIFY_SAYS(unknown.warnings.at(0), "activation is not recognized");
        const Json blocks{{"quant_method", "fp8"}, {"weight_block_size", Json::array({"128", "128"})}};
        VERIFY_WITHIN(shapeOfConfig(llamaConfig({{"quantization_config", blocks}})).storedBytes / byte,
                      llamaParameters + 2 * llamaTable, 2e7);
    }

    void readsTheInfinityThatPythonWrites()
    {
        const std::string text = "{\"time_step_limit\": [0, Infinity]," + llamaConfig().dump(2).substr(1);
        VERIFY_WITHIN(readModelConfig(text, "config.json").parameters, llamaParameters, 0);
    }

    void refusesABadConfigWithThePlaceAndTheCause()
    {
        VERIFY_SAYS(refusalOfConfig(llamaConfig().dump(2).substr(0, 70)), "config.json: line 4");
        VERIFY_SAYS(refusalOfConfig("{\"name\": \"a web page\"}"), "not the config.json of a language model");
        VERIFY_SAYS(refusalOfConfig("{\"_class_name\": \"UNet2DConditionModel\"}"), "diffusion");
        for (const char* key : {"hidden_size", "num_hidden_layers", "num_attention_heads", "vocab_size"}) {
            for (const Json& value : {Json(0), Json(-1), Json(1e18), Json("many")})
                VERIFY_SAYS(refusalOfConfig(llamaConfig({{key, value}}).dump()),
                            std::string("config.json: ") + key + ": ");
        }
    }

    void sizesAnEncoderButTakesNoneForALanguageModel()
    {
        const Json bert{{"model_type", "bert"},      {"hidden_size", 768},
                        {"num_hidden_layers", 12},   {"num_attention_heads", 12},
                        {"intermediate_size", 3072}, {"vocab_size", 30522},
                        {"type_vocab_size", 2},      {"max_position_embeddings", 512}};
        const SizedModel model = sizeModelConfig(bert.dump(), "config.json");
        VERIFY_WITHIN(model.shape.parameters, 109482240, 0); // BERT-base with its pooler, as its checkpoint counts
        QVERIFY(kvCacheBytes(model.shape, 512) == Bytes{});
        VERIFY_SAYS(refusalOfConfig(bert.dump()), "encoder");
    }

    void aTypedShapeAgreesWithItsConfigAndItsPreset()
    {
        const Json typed{{"layers", 80},  {"hidden", 8192}, {"heads", 64},
                         {"kv_heads", 8}, {"ffn", 28672},   {"vocabulary", 128256}};
        for (const ModelShape& shape : {shapeFromJson(typed, "s.json", "model"), *findPreset("llama-3.1-70b")}) {
            VERIFY_WITHIN(shape.parameters, llamaParameters, 0);
            VERIFY_WITHIN(kvCacheBytes(shape, 1) / byte, 327680, 0);
        }
        QVERIFY_THROWS_EXCEPTION(InputError, shapeFromJson({{"layers", 80}, {"hiden", 8192}}, "s.json", "model"));
    }

    void everyPresetIsFoundByItsIdAndSurvivesAFile()
    {
        QVERIFY(modelPresets().size() >= 50);
        for (const ModelShape& preset : modelPresets()) {
            QVERIFY2(findPreset(preset.id) == &preset, preset.id.c_str());
            QVERIFY2(shapeFromJson(shapeToJson(preset), "s.json", "model") == preset, preset.id.c_str());
            QVERIFY2(preset.activeParameters <= preset.parameters && !preset.source.empty(), preset.id.c_str());
        }
        QVERIFY(!findPreset("meta-llama/Lama-3.1-70B-Instruct"));
        QCOMPARE(nearestPreset("meta-llama/Lama-3.1-70B-Instruct"), findPreset("llama-3.1-70b"));
    }
};

RIDGEPOINT_TEST(ModelConfigTest)
#include "config_test.moc"
