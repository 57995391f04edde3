#include "estimate/rl/search.h"
#include "estimate/sample_machines.h"
#include "models/presets.h"
#include "support/checks.h"
#include "support/suite.h"

#include <rapidcheck.h>

using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

Job reasoningJob()
{
    Job job{.kind = Kind::LlmRl, .model = *findPreset("meta-llama/Llama-3.1-8B-Instruct")};
    job.inputTokens = 200;
    job.outputTokens = 1000;
    job.maxContextTokens = 8200;
    return job;
}

RlStep rlStepOn(const Job& job, int devices, bool separate = false)
{
    const Machine machine = sampleMachine("h100-sxm", 8, 3200);
    const RlModel model(job, machine, Precision::Bf16, {});
    const RlConstants constants = rlConstants(rlCalibration(), *machine.accelerator);
    RlSearch search(model, constants,
                    {.trainer = choicesOf(model.trainer().job()), .rolloutTensor = 1, .separate = separate}, devices);
    const auto plan = search.fastest(devices);
    return plan ? model.step(*plan, constants) : RlStep{};
}

} // namespace

class RlTest : public QObject {
    Q_OBJECT

private slots:
    void moreDevicesDoNotShortenTheTail()
    {
        const RlStep few = rlStepOn(reasoningJob(), 8);
        const RlStep many = rlStepOn(reasoningJob(), 64);
        QCOMPARE(many.tail / second, few.tail / second);
        // Each of the last 7,000 tokens reads 15 GB of weights at 3.35 TB/s at best.
        QVERIFY(few.tail > 7000 * 15 / 3350.0 * second);
        QVERIFY(many.batches < few.batches / 2 && many.update < few.update / 4);
    }

    void repliesOfOneLengthHaveNoTail()
    {
        Job job = reasoningJob();
        job.maxContextTokens = 1200;
        QCOMPARE(rlStepOn(job, 8).tail / second, 0.0);
    }

    void theLongestOfFewRepliesFallsShortOfTheLimit()
    {
        Job job = reasoningJob();
        job.promptsPerStep = 1;
        const Machine machine = sampleMachine("h100-sxm", 8);
        // The largest of eight normal draws is 1.424 deviations above their mean: 1,000 x exp(1.424 - 0.5).
        VERIFY_WITHIN(RlModel(job, machine, Precision::Bf16, {}).longestReply(), 2519, 40);
    }

    void sharedDevicesAddThePhasesAndSeparateOnesOverlapThem()
    {
        const auto phases = [](const RlStep& step) {
            return step.batches + step.tail + step.update + 2 * step.scoring;
        };
        const RlStep shared = rlStepOn(reasoningJob(), 16);
        QCOMPARE((shared.total - shared.sync - shared.overhead) / second, phases(shared) / second);
        const RlStep separate = rlStepOn(reasoningJob(), 16, true);
        const Duration overlapping = separate.total - separate.sync - separate.overhead;
        QVERIFY(overlapping < 0.8 * phases(separate) && overlapping > 0.499 * phases(separate));
    }

    void aCriticDoublesTheUpdateAndFilteringAddsRollouts()
    {
        Job job = reasoningJob();
        const RlStep grpo = rlStepOn(job, 8);
        job.algorithm = RlAlgorithm::Ppo;
        QCOMPARE(rlStepOn(job, 8).update / grpo.update, 2.0);
        job.algorithm = RlAlgorithm::Dapo;
        QVERIFY(rlStepOn(job, 8).batches > 1.3 * grpo.batches);
    }

    void whatCannotRunSaysWhy()
    {
        Job job = reasoningJob();
        QCOMPARE(candidatesFor(job, sampleMachine("rtx-4090", 1)).obstacle, Obstacle::Memory);
        job.method = Method::Qlora;
        QCOMPARE(candidatesFor(job, sampleMachine("rtx-4090", 1)).estimates.size(), size_t{1});
        job.disaggregate = true;
        VERIFY_SAYS(candidatesFor(job, sampleMachine("rtx-4090", 1)).whyNone, "disaggregation needs");
        job.outputTokens = 200'000;
        VERIFY_SAYS(candidatesFor(job, sampleMachine("h100-sxm", 8)).whyNone, "context");
    }

    void everyEstimateFitsAndFollowsItsSteps()
    {
        QVERIFY(rc::check([] {
            Job job{.kind = Kind::LlmRl, .model = *rc::gen::elementOf(modelPresets())};
            job.method = *rc::gen::element(Method::Full, Method::Full, Method::Lora, Method::Qlora);
            job.algorithm = *rc::gen::element(RlAlgorithm::Grpo, RlAlgorithm::Dapo, RlAlgorithm::Ppo);
            job.offload = *rc::gen::element(Offload::None, Offload::None, Offload::Optimizer);
            job.promptsPerStep = *rc::gen::element(1, 100, 1024);
            job.samplesPerPrompt = *rc::gen::element(1, 16);
            job.inputTokens = *rc::gen::element(1, 300, 6000);
            job.outputTokens = *rc::gen::element(1, 500, 9000);
            job.disaggregate = *rc::gen::element<std::optional<bool>>(std::nullopt, true, false);
            const std::vector<Machine> machines = variedMachines();
            const Machine machine = machines[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, machines.size()))];
            const Candidates candidates = candidatesFor(job, machine);
            RC_ASSERT(candidates.estimates.empty() != candidates.whyNone.empty());
            double lastRate = 0;
            for (const Estimate& estimate : candidates.estimates) {
                const Layout& layout = estimate.layout;
                RC_ASSERT(estimate.memory.fits() && estimate.rate > lastRate);
                RC_ASSERT(layout.tensorParallel * layout.pipelineParallel * layout.contextParallel *
                                  layout.dataParallel +
                              layout.rolloutDevices ==
                          estimate.devices);
                RC_ASSERT(job.disaggregate.value_or(layout.rolloutDevices > 0) == (layout.rolloutDevices > 0));
                RC_ASSERT(estimate.modelFlopsUtilization < 0.85);
                RC_ASSERT(faultInTrace(job, machine, estimate) == "");
                lastRate = estimate.rate;
            }
        }));
    }
};

RIDGEPOINT_TEST(RlTest)
#include "rl_test.moc"
