#include "core/input_error.h"
#include "core/numbers.h"
#include "models/default_workload.h"
#include "scenario/variants.h"
#include "store/scenario/file.h"
#include "store/scenario/schema.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>
#include <cmath>
#include <random>

using namespace ridgepoint;

namespace {

Scenario scenarioIn(const std::string& text)
{
    return readScenario(text, "plan.json", *testing::frozenCatalog());
}

std::string formatOneScenario()
{
    return testing::projectFile("tests/formats/scenario-1.json");
}

/// Empty when the text is accepted.
QString scenarioProblemIn(const std::string& text)
{
    try {
        scenarioIn(text);
    } catch (const InputError& error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

QString withTopKeys(const QString& keys)
{
    return R"({"workloads": [{"kind": "capacity", "accelerator": "h100-sxm"}], )" + keys + "}";
}

QString withTrainingKeys(const QString& keys)
{
    return R"({"workloads": [{"kind": "llm-training", "model": "meta-llama/Llama-3.1-8B-Instruct", )" + keys + "}]}";
}

/// Not always one that the field accepts.
FieldValue randomValueOf(const Field& field, std::mt19937& random)
{
    const double share = static_cast<double>(random() % 1000) / 999;
    const double number = field.min + (field.max - field.min) * std::pow(share, 6);
    const std::vector<Choice> choices =
        field.choices ? field.choices(*testing::frozenCatalog()) : std::vector<Choice>{};
    const std::string id = choices.empty() ? "<b>%1</b> \"日本語\"" : choices[random() % choices.size()].id;
    switch (field.type) {
    case FieldType::Number:
        return roundToDigits(number, 4);
    case FieldType::Integer:
        return std::floor(number);
    case FieldType::Boolean:
        return share < 0.5;
    case FieldType::ChoiceList:
        return std::vector{id};
    case FieldType::NumberList:
        return std::vector{number, field.max};
    case FieldType::NumberByKey:
        return NumberMap{{id, number}};
    default:
        return id;
    }
}

} // namespace

class ScenarioFileTest : public QObject {
    Q_OBJECT
private slots:
    void opensFormatOne()
    {
        const Scenario scenario = scenarioIn(formatOneScenario());
        QCOMPARE(scenario.workloads.size(), 4U);
        QCOMPARE(formatDate(*scenario.date), "2026-11-02");
        const Workload& training = scenario.workloads[0];
        QCOMPARE(training.job.method, Method::Lora);
        QCOMPARE(training.job.model.layers, 80);
        QCOMPARE(training.tokens, 2e9);
        QCOMPARE(training.deadline / units::hour, 14 * 24.0);
        const Workload& serving = scenario.workloads[1];
        QCOMPARE(serving.job.maxTtft / units::second, 1.5);
        QCOMPARE(serving.load.perSecond, 20.0);
        QCOMPARE(serving.load.dailyProfile, (std::vector{1.0, 3.0}));
        QCOMPARE(scenario.workloads[2].holding, (Holding{"h100-sxm", 64, 0.6}));
        QCOMPARE(scenario.workloads[3].items, 12e6);
        QVERIFY(!scenario.workloads[3].job.live);
        QCOMPARE(scenario.limits.countries, (std::vector<std::string>{"DE", "FI"}));
        QCOMPARE(scenario.leadTimeDays.at("h100-sxm"), 180.0);
        QCOMPARE(scenario.finance.horizonMonths, 24);
        QCOMPARE(scenario.terms.discounts.at("nebius"), 0.15);
        QCOMPARE(scenario.report.paper, Paper::Letter);
        QCOMPARE(applyVariant(scenario, scenario.variants[0]).workloads[1].load.perSecond, 40.0);
        QCOMPARE(applyVariant(scenario, scenario.variants[1]).workloads[1].job.model.layers, 32);
        QCOMPARE(scenario.pins[1], (Pin{1, "nebius/eu-north1/gpu-h100-sxm_8gpu/on-demand", "Traffic doubles"}));
    }

    void opensFormatOneAsSaved()
    {
        const Scenario saved = scenarioIn(testing::projectFile("tests/formats/scenario-1-saved.json"));
        QCOMPARE(saved.workloads[0].job.model.layers, 80);
        QCOMPARE(saved.workloads[0].job.model.parameters, 70'553'706'496.0);
        QVERIFY(differences(saved, scenarioIn(formatOneScenario())).empty());
    }

    void opensFormatOneWithAModelOfOnesOwn()
    {
        const Scenario saved = scenarioIn(testing::projectFile("tests/formats/scenario-1-own-model.json"));
        const ItemModel& model = saved.workloads[0].job.itemModel;
        QCOMPARE(model.parameters, 40e6);
        QCOMPARE(model.forwardFlops / units::gigaflop, 12.5);
        QCOMPARE(model.convolutionShare, 0.75);
        QCOMPARE(model.depth, 90);
        QVERIFY(model.variableLength);
    }

    void demandLevelsReplaceDevicesButLoseNothing()
    {
        const Scenario scenario = scenarioIn(
            R"({"workloads": [{"kind": "capacity", "accelerator": "h100-sxm", "devices": 24, "levels": {"64": 0.5}}]})");
        QVERIFY(!applies({findField("devices", true)}, scenario));
        QCOMPARE(scenarioIn(scenarioText(scenario)).workloads[0].holding.devices, 24);
    }

    void aTranscriptMayTakeLongerThanALabel()
    {
        const auto latencyOf = [](const std::string& model) {
            const Json workload{{"kind", "model-inference"}, {"model", model}};
            const std::string text = Json{{"workloads", Json::array({workload})}}.dump();
            return scenarioIn(text).workloads[0].job.maxLatency / units::second;
        };
        QCOMPARE(latencyOf("resnet-50"), 0.2);
        QCOMPARE(latencyOf("whisper-large-v3"), 20.0);
    }

    void savesWhatItRead()
    {
        const Scenario scenario = scenarioIn(formatOneScenario());
        const std::string saved = scenarioText(scenario);
        QVERIFY(scenarioIn(saved) == scenario);
        QCOMPARE(scenarioText(scenarioIn(saved)), saved);
    }

    void everyInputSurvivesSaving()
    {
        std::mt19937 random(7);
        size_t changed = 0;
        for (size_t round = 0; round < 3 * enumNames<Kind>.size(); ++round) {
            Scenario scenario{.workloads = {defaultWorkload(static_cast<Kind>(round % enumNames<Kind>.size()))}};
            for (const Field& field : fields()) {
                const FieldValue value = randomValueOf(field, random);
                const bool fixed = field.key == "kind" || field.key == "report.logo" || !applies({&field}, scenario);
                if (!fixed && !problemWith(field, value, *testing::frozenCatalog())) {
                    field.set(scenario, 0, value);
                    ++changed;
                }
            }
            const Scenario again = scenarioIn(scenarioText(scenario));
            for (const Difference& lost : differences(scenario, again))
                QFAIL(lost.input.path().c_str());
            QVERIFY(again == scenario);
        }
        QVERIFY(changed > 1000);
    }

    void readsFilesAsPeopleWriteThem()
    {
        const Scenario clean =
            scenarioIn(withTopKeys(R"("finance": {"discount_rate": 0.07}, "software": ["jax"], "pins": [{"offer": "a"}],
            "limits": {"countries": ["DE"], "budget_usd": 1500000})")
                           .toStdString());
        const QString typed = withTopKeys(R"(// Agreed with finance.
            "finance": {"discount_rate": "7%"}, "software": "JAX", "porting": null,
            "format": "1", "pins": [{"workload": 0.0, "offer": "a"}],
            "limits": {"countries": ["de",], "budget_usd": "1.5M"},)")
                                  .replace("\n", "\r\n");
        QVERIFY(scenarioIn(typed.toStdString()) == clean);
        QVERIFY(scenarioIn("\xEF\xBB\xBF" + typed.toStdString()) == clean);
        const std::string utf16(reinterpret_cast<const char*>(typed.utf16()), 2 * typed.size());
        QVERIFY(scenarioIn(utf16) == clean);
    }

    void findsAConfigBesideTheScenarioAndSavesItsShape()
    {
        const QTemporaryDir folder;
        QFile config(folder.filePath("config.json"));
        QVERIFY(config.open(QIODevice::WriteOnly));
        config.write(R"({"model_type": "llama", "hidden_size": 1024, "intermediate_size": 4096, "vocab_size": 1000,
                         "num_hidden_layers": 7, "num_attention_heads": 8})");
        config.close();
        const Scenario scenario = readScenario(R"({"workloads": [{"kind": "llm-batch", "model": "config.json"}]})",
                                               folder.filePath("plan.json").toStdString(), *testing::frozenCatalog());
        QCOMPARE(scenario.workloads[0].job.model.layers, 7);
        QVERIFY(config.remove());
        QVERIFY(scenarioIn(scenarioText(scenario)) == scenario);
    }

    void namesThePlaceAndCauseOfAMistake_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("cause");
        const auto row = [](const QString& text, const char* place, const char* cause) {
            QTest::addRow("%s %s", place, cause) << text << place << cause;
        };
        row("[]", "", "not a scenario");
        row("{}", "workloads", "at least one");
        row("{\n\"name\": \"a\"\n\"aim\": 1}", "line 3", "");
        row(R"({"workloads": {}})", "workloads", "square brackets");
        row(R"({"workloads": [{"model": "x"}]})", "workloads[0].kind", "llm-training");
        row(R"({"workloads": [{"kind": "llm-serving"}]})", "workloads[0].model", "required");
        row(R"({"workloads": [{"kind": "capacity"}]})", "workloads[0].accelerator", "");
        row(R"({"workloads": [{"kind": "capacity", "accelerator": "h100-smx"}]})", "workloads[0].accelerator",
            "h100-sxm");
        row(R"({"workloads": [{"kind": "llm-batch", "model": "Lama-3.1-70B-Instruct"}]})", "workloads[0].model",
            "meta-llama/Llama-3.1-70B");
        row(R"({"workloads": [{"kind": "llm-batch", "model": "lost/config.json"}]})", "workloads[0].model",
            "lost/config.json");
        row(withTrainingKeys(R"("tokns": 5)"), "workloads[0]", R"(Did you mean "tokens")");
        row(withTrainingKeys(R"("tokens": -5)"), "workloads[0].tokens", "from");
        row(withTrainingKeys(R"("tokens": "many")"), "workloads[0].tokens", "many");
        row(withTrainingKeys(R"("tokens": NaN)"), "workloads[0].tokens", "NaN");
        row(withTrainingKeys(R"("sequence_length": 10.5)"), "workloads[0].sequence_length", "whole");
        row(withTrainingKeys(R"("tokens": 1e9, "tokens": 2e9)"), "", "tokens");
        row(withTopKeys(R"("horizon_months": 12)"), "", R"(belongs under "finance")");
        row(withTopKeys(R"("finance": {"discount_rate": 8})"), "finance.discount_rate", "8");
        row(withTopKeys(R"("limits": {"plans": ["2y"]})"), "limits.plans", "on-demand");
        row(withTopKeys(R"("date": "2026-02-30")"), "date", "");
        row(withTopKeys(R"("format": 2)"), "format", "newer");
        row(withTopKeys(R"("variants": [{"name": "a"}, {"name": "a"}])"), "variants[1].name", "unique name");
        row(withTopKeys(R"("variants": [{"name": "a", "changes": {"workloads[1].devices": 8}}])"),
            "variants[0].changes", "not an input");
        row(withTopKeys(R"("variants": [{"name": "a", "changes": {"workloads[0].model": "Qwen/Qwen3-32B"}}])"),
            "variants[0].changes", "language model");
        row(withTopKeys(R"("pins": [{"workload": 1, "offer": "x"}])"), "pins[0].workload", "from 0 to 0");
        row(withTopKeys(R"("pins": [{"offer": "x", "variant": "gone"}])"), "pins[0].variant", "gone");
        row(R"({"workloads": [{"kind": "preprocessing", "items_per_s": 1, "requests_per_s": 2}]})", "workloads[0]",
            "one of the two");
    }

    void namesThePlaceAndCauseOfAMistake()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, place);
        QFETCH(const QString, cause);
        const QString problem = scenarioProblemIn(text.toStdString());
        QVERIFY2(problem.startsWith("plan.json: " + place) && problem.contains(cause), qPrintable(problem));
    }

    void refusesPastItsLimits()
    {
        const auto withWorkloads = [](size_t count) {
            const Json workload{{"kind", "capacity"}, {"accelerator", "h100-sxm"}};
            return Json{{"workloads", std::vector(count, workload)}}.dump();
        };
        QCOMPARE(scenarioIn(withWorkloads(maxWorkloads)).workloads.size(), maxWorkloads);
        QVERIFY(scenarioProblemIn(withWorkloads(maxWorkloads + 1)).contains("at most 200"));
        QVERIFY(scenarioProblemIn(withWorkloads(1) + std::string(largestScenarioFile, ' ')).contains("4 MB"));
        QVERIFY(scenarioProblemIn(std::string(100'000, '[')).contains("64"));
    }

    void aFileCutShortIsNeverAccepted()
    {
        const std::string whole = formatOneScenario();
        for (size_t length = 0; length < whole.rfind('}'); length += 7)
            QVERIFY(scenarioProblemIn(whole.substr(0, length)).startsWith("plan.json: "));
    }

    void schemaAndManualListEveryKey()
    {
        const std::string schema = scenarioSchema(*testing::frozenCatalog()).dump();
        const std::string manual = testing::projectFile("docs/scenario.md");
        for (const Field& field : fields()) {
            const std::string key = field.key.substr(field.key.find('.') + 1);
            QVERIFY2(schema.find('"' + key + "\":") != std::string::npos, key.c_str());
            QVERIFY2(manual.find('`' + key + '`') != std::string::npos, key.c_str());
        }
    }

    void pinsAndVariantsFollowTheirWorkload()
    {
        Scenario scenario = scenarioIn(formatOneScenario());
        removeWorkload(scenario, 0);
        swapWorkloads(scenario, 0, 2);
        QCOMPARE(scenario.pins[0].workload, 2);
        QCOMPARE(applyVariant(scenario, scenario.variants[0]).workloads[2].load.perSecond, 40.0);
        renameVariant(scenario, 0, "Twice");
        QCOMPARE(scenario.pins[1].variant, "Twice");
        QVERIFY(scenarioIn(scenarioText(scenario)) == scenario);
        removeWorkload(scenario, 2);
        QVERIFY(scenario.pins.empty() && scenario.variants[0].changes.empty() && scenario.variants[1].models.empty());
    }

    void aVariantOfAModelThatIsGoneStillSaves()
    {
        Scenario scenario = scenarioIn(formatOneScenario());
        scenario.workloads[1] = withKind(scenario.workloads[1], Kind::Capacity, *testing::frozenCatalog());
        QVERIFY(scenarioIn(scenarioText(scenario)).variants[1].models.empty());
    }
};

RIDGEPOINT_TEST(ScenarioFileTest)
#include "scenario_file_test.moc"
