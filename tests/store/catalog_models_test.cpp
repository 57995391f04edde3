#include "catalog/model_records.h"
#include "models/default_workload.h"
#include "models/presets.h"
#include "models/shape_json.h"
#include "store/catalog/edits.h"
#include "store/catalog/models.h"
#include "store/catalog/views.h"
#include "store/files.h"
#include "store/scenario/file.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

const RecordKey smallLlama{"language_models", "meta-llama/Llama-3.1-8B-Instruct"};
const RecordKey deepSeek{"language_models", "deepseek-ai/DeepSeek-V3"};
constexpr double smallLlamaParameters = 8'030'261'248;
/// Attention, the gated MLP and two norms.
constexpr double smallLlamaLayer = 2.0 * 4096 * 128 * (32 + 8) + 3.0 * 4096 * 14336 + 2 * 4096;

const RecordFields typedDetector{{"id", "detector"},         {"name", "<b>Detector</b>"},
                                 {"parameters", "40M"},      {"forward_gflops_per_item", "12,5"},
                                 {"variable_length", "yes"}, {"item", "frame"}};

RecordFields fieldsInStore(CatalogStore& store, const RecordKey& key)
{
    return recordFields(store.catalog()->tables().at(key.table),
                        findRecord(store.catalog()->tables(), key).value_or(0));
}

Scenario scenarioNaming(const char* kind, const std::string& model, const Catalog& catalog)
{
    return scenarioFromJson({{"workloads", Json::array({{{"kind", kind}, {"model", model}}})}}, "s.json", catalog);
}

} // namespace

class CatalogModelsTest : public QObject {
    Q_OBJECT
private slots:
    void init() { m_store = CatalogStore::temporary(frozenCatalog()); }

    void aTypedModelIsCounted()
    {
        m_store->apply({addRecord(*m_store, "language_models",
                                  {{"id", "ours"},
                                   {"layers", "32"},
                                   {"hidden", "4,096"},
                                   {"heads", "32"},
                                   {"kv_heads", "8"},
                                   {"ffn", "14336"},
                                   {"vocabulary", "128256"}})});
        const ModelShape ours = scenarioNaming("llm-serving", "Ours", *m_store->catalog()).workloads[0].job.model;
        QCOMPARE(ours.parameters, smallLlamaParameters);
        QVERIFY(ours.unverified && shapeFromJson(shapeToJson(ours), "", "").unverified);
        QCOMPARE(ours.storedBytes / units::byte, 2 * smallLlamaParameters);
        const TextTable listed = catalogModelsTable(*m_store->catalog());
        const size_t last = m_store->catalog()->languageModels().size() - 1;
        QCOMPARE(listed.cell(last, "layer"), "own");
        QCOMPARE(listed.cell(last, "kv_bytes_per_token"), std::to_string(2 * 32 * 8 * 128 * 2));
    }

    void changingADimensionChangesTheCounts()
    {
        const CatalogChange undo = m_store->apply({changeRecord(*m_store, smallLlama, {{"layers", "16"}})});
        const ModelShape halved = *findPreset(smallLlama.id, *m_store->catalog());
        QCOMPARE(halved.parameters, smallLlamaParameters - 16 * smallLlamaLayer);
        QCOMPARE(halved.fullKvValuesPerToken, 2.0 * 16 * 8 * 128);
        QVERIFY(halved.source.starts_with("Custom value for layers, ") && halved.unverified);
        QCOMPARE(findPreset(smallLlama.id)->parameters, smallLlamaParameters);
        m_store->apply(undo);
        QVERIFY(*findPreset(smallLlama.id, *m_store->catalog()) == *findPreset(smallLlama.id));
    }

    void aCloneKeepsWhatDimensionsDoNotShow()
    {
        const RecordFields original = fieldsInStore(*m_store, deepSeek);
        RecordFields typed = original;
        typed["id"] = "wider";
        typed["active_experts"] = "16";
        m_store->apply({addRecord(*m_store, deepSeek.table, typed, original)});
        const ModelShape &before = *findPreset(deepSeek.id), after = *findPreset("wider", *m_store->catalog());
        QCOMPARE(after.parameters, before.parameters);
        QCOMPARE(after.activeParameters, before.activeParameters + 8.0 * 58 * 3 * 7168 * 2048);
        QVERIFY(after.latentAttention);
        QCOMPARE(after.fullKvValuesPerToken, 61.0 * (512 + 64));
    }

    void addedLayersAreDenseUnlessTheyAreSaidToHaveExperts()
    {
        m_store->apply({changeRecord(*m_store, deepSeek, {{"layers", "70"}})});
        const ModelShape deeper = *findPreset(deepSeek.id, *m_store->catalog());
        QCOMPARE(deeper.expertParameters, 58.0 * 256 * 3 * 7168 * 2048);
        QCOMPARE(deeper.fullKvValuesPerToken, 70.0 * (512 + 64));
    }

    void everyPresetSurvivesAnEdit()
    {
        for (const ModelShape& preset : modelPresets()) {
            const RecordKey key{smallLlama.table, preset.id};
            const RecordChange renamed = changeRecord(*m_store, key, {{"name", "Renamed"}});
            QVERIFY2(renamed.edit.value_or(RecordEdit()).fields == RecordFields({{"name", "Renamed"}}), key.id.c_str());
            RecordFields doubled = fieldsInStore(*m_store, key);
            doubled["layers"] = std::to_string(2 * preset.layers);
            doubled["expert_layers"] = std::to_string(2 * preset.expertLayers);
            doubled["window_layers"] = std::to_string(2 * preset.windowLayers);
            const ModelShape deeper = languageModelOf(recountedModel(fieldsInStore(*m_store, key), doubled));
            const double body = preset.parameters - preset.embeddingParameters - preset.towerParameters;
            VERIFY_WITHIN(deeper.parameters, preset.parameters + body, 1e-5 * body);
            QCOMPARE(kvCacheBytes(deeper, 9000) / kvCacheBytes(preset, 9000), 2.0);
        }
    }

    void impossibleModelsAreRefused()
    {
        const auto refusal = [&](const RecordKey& key, const char* column, const char* value) {
            return refusalOf([&] { m_store->apply({changeRecord(*m_store, key, {{column, value}})}); });
        };
        VERIFY_SAYS(refusal(smallLlama, "kv_heads", "64"), "kv_heads: cannot be more than heads");
        VERIFY_SAYS(refusal(smallLlama, "layers", ""), "layers: is required");
        VERIFY_SAYS(refusal(smallLlama, "layers", "2.5"), "not a whole number");
        VERIFY_SAYS(refusal({"other_models", "resnet-50"}, "forward_gflops_per_item", "0"), "above 0");
        VERIFY_SAYS(refusal({"other_models", "dlrm"}, "parameters", "1M"), "table_parameters");
        QVERIFY(m_store->edits().empty());
    }

    void aConfigBecomesARecord()
    {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("tiny.json").toStdString();
        writeFileSafely(path,
                        R"({"model_type": "llama", "num_hidden_layers": 2, "hidden_size": 4096, "vocab_size": 128256,
            "num_attention_heads": 32, "num_key_value_heads": 8, "intermediate_size": 14336})");
        const RecordFields fields = modelOfConfig(path);
        m_store->apply({addRecord(*m_store, smallLlama.table, fields, fields)});
        QCOMPARE(m_store->catalog()->languageModels().back().parameters, smallLlamaParameters - 30 * smallLlamaLayer);
    }

    void aHiddenPresetLeavesTheListButFilesStillOpen()
    {
        m_store->apply(hideRecords(*m_store, {smallLlama, {"other_models", "resnet-50"}}));
        const Catalog& catalog = *m_store->catalog();
        QCOMPARE(catalog.languageModels().size(), modelPresets().size() - 1);
        QCOMPARE(scenarioNaming("llm-batch", "llama-3.1-8b", catalog).workloads[0].job.model.id, smallLlama.id);
        QCOMPARE(defaultWorkload(Kind::ModelTraining, catalog).job.itemModel.id, "resnet-50");
    }

    void aScenarioOpensWithoutTheCatalogThatHeldItsModel()
    {
        m_store->apply({addRecord(*m_store, "other_models", typedDetector)});
        const Scenario scenario = scenarioNaming("model-training", "detector", *m_store->catalog());
        QCOMPARE(scenario.workloads[0].job.itemModel.parameters, 40e6);
        QCOMPARE(scenario.workloads[0].job.itemModel.forwardFlops / units::gigaflop, 12.5);
        QVERIFY(readScenario(scenarioText(scenario), "s.json", *frozenCatalog()) == scenario);
        for (const ItemModel& preset : itemPresets())
            QVERIFY2(itemModelFromJson(itemModelToJson(preset), "", "") == preset, preset.id.c_str());
        VERIFY_SAYS(refusalOf([] {
                        itemModelFromJson({{"id", "x"}, {"paramters", 1}}, "s.json", "model");
                    }),
                    "s.json: model.paramters: unknown key; did you mean \"parameters\"?");
        VERIFY_SAYS(refusalOf([] {
                        itemModelFromJson({{"id", "x"}, {"parameters", 1}}, "s.json", "model");
                    }),
                    "s.json: model.forward_gflops_per_item: a number above 0");
    }

    void onlyModelsFromTheCatalogFollowIt()
    {
        Scenario scenario{.workloads = {defaultWorkload(Kind::LlmServing), defaultWorkload(Kind::LlmBatch)}};
        scenario.workloads[1].job.model.source = "A config of the same name";
        m_store->apply({changeRecord(*m_store, smallLlama, {{"layers", "16"}})});
        followCatalog(scenario, *frozenCatalog(), *m_store->catalog());
        QVERIFY(!differsFromCatalog(scenario.workloads[0].job, *m_store->catalog()));
        QVERIFY(differsFromCatalog(scenario.workloads[1].job, *m_store->catalog()));
        QCOMPARE(scenario.workloads[0].job.model.layers, 16);
        QCOMPARE(scenario.workloads[1].job.model.layers, 32);
    }

private:
    std::unique_ptr<CatalogStore> m_store;
};

RIDGEPOINT_TEST(CatalogModelsTest)
#include "catalog_models_test.moc"
