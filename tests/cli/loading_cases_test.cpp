#include "core/json.h"
#include "models/config.h"
#include "plan/compare.h"
#include "present/decision/recommendation.h"
#include "present/json/result.h"
#include "support/cases.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

// Inputs that an engine would not start with, on the built-in catalog.
using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

Json firstWorkloadOf(const Scenario& scenario)
{
    return comparisonJson(compare(shippedCatalog(), scenario), {}, 1000)["workloads"][0];
}

/// Empty when the accelerator is not left out.
std::string whyLeftOut(const Json& workload, const std::string& accelerator)
{
    for (const Json& exclusion : workload["excluded"]) {
        if (exclusion["accelerator"] == accelerator)
            return exclusion.dump();
    }
    return {};
}

} // namespace

class LoadingCasesTest : public QObject {
    Q_OBJECT
private slots:
    void aRequestPastTheContextHasNoOption()
    {
        const Json workload = firstWorkloadOf(caseScenario("serving/past-context", shippedCatalog()));
        QVERIFY(workload["options"].empty());
        VERIFY_SAYS(whyLeftOut(workload, "h100-sxm"), "100,500 tokens, but the model's context is 8,192");
    }

    void whatCannotLoadIsLeftOutWithItsCause()
    {
        VERIFY_SAYS(whyLeftOut(firstWorkloadOf(caseScenario("serving/sparse-attention-on-a100", shippedCatalog())),
                               "a100-sxm-80"),
                    "needs Hopper");
        VERIFY_SAYS(whyLeftOut(firstWorkloadOf(caseScenario("serving/mxfp4-on-t4", shippedCatalog())), "t4"), "MXFP4");
        VERIFY_SAYS(
            whyLeftOut(firstWorkloadOf(caseScenario("serving/sglang-on-v100", shippedCatalog())), "v100-sxm-16"),
            "too old for SGLang");
        VERIFY_SAYS(whyLeftOut(firstWorkloadOf(caseScenario("training/wrong-reason", shippedCatalog())), "l40s"),
                    "most memory-efficient layout on 1 device needs");
    }

    void anFp8CacheIsStatedWithTheAnswer()
    {
        Scenario scenario = caseScenario("serving/cache-precision", shippedCatalog());
        scenario.workloads[0].job.kvPrecision = Precision::Fp8;
        VERIFY_SAYS(firstWorkloadOf(scenario)["options"][0]["conditions"].dump(), "--kv-cache-dtype fp8");
        VERIFY_SAYS(Json(recommendationFor(compare(shippedCatalog(), scenario)).risks).dump(), "must be enabled");
    }

    void aModelThatIsNotUnderstoodCautionsEveryOption()
    {
        Scenario scenario = caseScenario("serving/cache-precision", shippedCatalog());
        scenario.workloads[0].job.model =
            readModelConfig(R"({"model_type": "llama", "hidden_size": 4096, "num_hidden_layers": 32,
            "num_attention_heads": 32, "intermediate_size": 14336, "vocab_size": 128256, "expert_groups": 4})",
                            "config.json");
        const Json options = firstWorkloadOf(scenario)["options"];
        QVERIFY(!options.empty());
        QCOMPARE(recommendationFor(compare(shippedCatalog(), scenario)).label, "Provisional");
        for (const Json& option : options) {
            QCOMPARE(option["cautions"][0]["id"], "model-not-understood");
            VERIFY_SAYS(option["cautions"][0]["text"].get<std::string>(), "expert_groups");
        }
    }
};

RIDGEPOINT_TEST(LoadingCasesTest)
#include "loading_cases_test.moc"
