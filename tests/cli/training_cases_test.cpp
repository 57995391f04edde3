#include "plan/compare.h"
#include "present/json/result.h"
#include "present/launch/launch.h"
#include "store/scenario/file.h"
#include "support/cases.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

// Fine-tuning on little memory, and reinforcement learning, on the built-in catalog.
using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

Json resultOfTraining(const Scenario& scenario)
{
    return comparisonJson(compare(shippedCatalog(), scenario), {}, 1000);
}

Scenario rlScenario(const std::string& keys)
{
    return readScenario(
        R"({"date": "2026-12-25", "limits": {"accelerators": ["h100-sxm"]}, "workloads": [{"kind": "llm-rl",
        "model": "Qwen/Qwen3-32B", "steps": 200, "prompts_per_step": 64, "samples_per_prompt": 32, "input_tokens": 100,
        "output_tokens": 3200, "max_context_tokens": 4096, )" +
            keys + "}]}",
        "rl.json", *shippedCatalog());
}

} // namespace

class TrainingCasesTest : public QObject {
    Q_OBJECT

private slots:
    void qloraTakesOneCardWithUnsloth_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("peakOfNotebook");
        QTest::newRow("70B on 48 GB") << "qlora-70b" << 42.8;
        QTest::newRow("20B on a T4") << "qlora-20b" << 12.98;
    }

    void qloraTakesOneCardWithUnsloth()
    {
        QFETCH(const QString, name);
        QFETCH(const double, peakOfNotebook);
        Scenario scenario = caseScenario("training/" + name.toStdString(), shippedCatalog());
        const Comparison comparison = compare(shippedCatalog(), scenario);
        const Option* option = comparison.requested(0);
        QVERIFY(option);
        QCOMPARE(option->devices, 1);
        // The estimate also holds the runtime, and the largest micro-batch that fits.
        VERIFY_WITHIN(option->estimate->memory.needed() / units::gibibyte / peakOfNotebook, 1, 0.1);
        const std::string conditions = resultOfTraining(scenario)["workloads"][0]["options"][0]["conditions"].dump();
        VERIFY_SAYS(conditions, "Unsloth");

        scenario.workloads[0].job.offload = Offload::None;
        const Comparison without = compare(shippedCatalog(), scenario);
        QVERIFY(without.requested(0));
        for (const Option& plain : without.workloads[0].options)
            QVERIFY(plain.devices > 1);
    }

    void aCardThatIsTooSmallIsLeftOutForItsMemory()
    {
        Scenario scenario = caseScenario("training/wrong-reason", shippedCatalog());
        const std::string excluded = resultOfTraining(scenario)["workloads"][0]["excluded"].dump();
        VERIFY_SAYS(excluded, "most memory-efficient layout on 1 device needs");
        VERIFY_SAYS(excluded, "Unsloth would need");

        // Its notebook peaks at 42.8 GiB, and the card has 45.
        scenario.software = {"unsloth"};
        const Comparison comparison = compare(shippedCatalog(), scenario);
        QVERIFY(comparison.requested(0));
        QCOMPARE(comparison.requested(0)->devices, 1);
    }

    void offloadingNeedsAHostThatHoldsIt()
    {
        const Scenario scenario = readScenario(R"({"date": "2026-12-25", "workloads": [{"kind": "llm-training",
            "model": "Qwen/Qwen3-14B", "tokens": "10M", "offload": "optimizer"}]})",
                                               "offload.json", *shippedCatalog());
        const Comparison comparison = compare(shippedCatalog(), scenario);
        int checked = 0;
        for (const Option& option : comparison.workloads[0].options) {
            if (!option.isSingle() || !option.offer->hostMemory ||
                option.estimate->layout.offload != Offload::Optimizer)
                continue;
            // A 32-bit copy, two moments and a gradient for each of 14.7 billion weights.
            QVERIFY2(option.instances * option.offer->hostMemory.value_or(Bytes{}) > 16 * 14.7 * units::gigabyte,
                     option.offer->id.c_str());
            ++checked;
        }
        QVERIFY(checked > 10);
    }

    void separatePoolsAreAllocatedByRole()
    {
        const Json result = resultOfTraining(rlScenario(R"("disaggregate": true)"));
        const Json& allocations = result["decision"]["deployments"][0]["allocations"];
        QCOMPARE(allocations.size(), size_t{2});
        QCOMPARE(allocations[0]["role"].get<std::string>(), "rollout");
        QCOMPARE(allocations[1]["role"].get<std::string>(), "trainer");
        const Comparison comparison = compare(shippedCatalog(), rlScenario(R"("disaggregate": true)"));
        QCOMPARE(allocations[0]["devices"].get<int>() + allocations[1]["devices"].get<int>(),
                 comparison.requested(0)->devices);

        const Json shared =
            resultOfTraining(rlScenario(R"("disaggregate": false)"))["decision"]["deployments"][0]["allocations"];
        QCOMPARE(shared.size(), size_t{1});
        QCOMPARE(shared[0]["role"].get<std::string>(), "whole");
    }

    void anRlRunOnSharedDevicesHasACommand()
    {
        const Comparison shared = compare(shippedCatalog(), rlScenario(R"("disaggregate": false)"));
        const std::string command = launchText(launchOf(shared, 0, shared.requested(0)));
        // 512 replies in an update are 16 prompts; twice the mean prompt is kept free within 4,096 tokens.
        for (const char* setting : {"verl.trainer.main_ppo", "data.train_batch_size=64", "rollout.n=32",
                                    "ppo_mini_batch_size=16", "data.max_response_length=3896"})
            VERIFY_SAYS(command, setting);
        const Comparison separate = compare(shippedCatalog(), rlScenario(R"("disaggregate": true)"));
        VERIFY_SAYS(launchText(launchOf(separate, 0, separate.requested(0))), "No command is available");
    }

    // NeMo RL publishes 571 tokens a second for each of 32 H100 on this job.
    void anRlRunTakesTheHoursThatItsPublishedRateImplies()
    {
        const Comparison comparison =
            compare(shippedCatalog(), rlScenario(R"("whole_run_allowance": 0, "deadline_days": 3)"));
        const Option* option = comparison.requested(0);
        QVERIFY(option);
        QCOMPARE(option->work, 200.0 * 64 * 32 * 3300);
        VERIFY_WITHIN(option->devices * (option->duration / units::second) / (option->work / 571), 1, 0.3);
    }
};

RIDGEPOINT_TEST(TrainingCasesTest)
#include "training_cases_test.moc"
