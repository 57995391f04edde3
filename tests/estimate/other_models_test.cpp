#include "estimate/items/inference.h"
#include "estimate/items/queue.h"
#include "estimate/sample_machines.h"
#include "models/presets.h"
#include "support/suite.h"

#include <QTest>
#include <rapidcheck.h>

#include <cmath>

using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

Job itemJob(std::string_view model, Kind kind = Kind::ModelInference)
{
    return {.kind = kind, .itemModel = *findItemPreset(model)};
}

Estimate firstEstimate(const Job& job, const Machine& machine)
{
    return candidatesFor(job, machine).estimates.at(0);
}

Job anyItemJob()
{
    Job job{.kind = *rc::gen::element(Kind::ModelInference, Kind::ModelInference, Kind::ModelTraining, Kind::ClassicMl,
                                      Kind::Preprocessing)};
    if (job.kind == Kind::ModelInference || job.kind == Kind::ModelTraining) {
        job.itemModel = *rc::gen::element(true, true, false)
                            ? *rc::gen::elementOf(itemPresets())
                            : ItemModel{.parameters = *rc::gen::element(1.0, 1e6, 1e9, 1e11, 1e13),
                                        .forwardFlops = *rc::gen::element(1e-9, 0.1, 50.0, 1e9) * gigaflop};
    }
    job.live = *rc::gen::arbitrary<bool>();
    job.maxLatency = *rc::gen::element(0.01, 5.0, 200.0, 6e4) * millisecond;
    job.rows = *rc::gen::element(1.0, 1e6, 1e9, 1e12);
    job.treeDepth = *rc::gen::element(1, 8, 32);
    if (*rc::gen::element(false, false, true))
        job.batchSize = *rc::gen::element(1, 7, 4096);
    if (*rc::gen::element(false, false, true))
        job.trafficHeadroom = *rc::gen::element(0.0, 0.5);
    if (*rc::gen::element(false, false, true))
        job.itemsPerCoreSecond = *rc::gen::element(0.01, 1e4);
    return job;
}

} // namespace

class OtherModelsTest : public QObject {
    Q_OBJECT

private slots:
    void aLoneItemCannotFillALargeChip()
    {
        Job job = itemJob("bert-base");
        job.live = false;
        const Estimate batched = firstEstimate(job, sampleMachine("h100-sxm", 1));
        job.batchSize = 1;
        const Estimate lone = firstEstimate(job, sampleMachine("h100-sxm", 1));
        QVERIFY(lone.modelFlopsUtilization < 0.05 && batched.modelFlopsUtilization > 5 * lone.modelFlopsUtilization);
        QCOMPARE(lone.bottleneck, Bottleneck::Overhead);
    }

    void theQueueFollowsItsFormula()
    {
        // 10 ms of work and 15 ms of slack: 1.5 x u / (1 - u) x 10 ms is 15 ms at u = 1/2.
        const Job job{.maxLatency = 25 * millisecond};
        const ItemQueue queue{10 * millisecond, 1, 100};
        QVERIFY(std::abs(queue.allowedUtilization(job) - 0.5) < 1e-6);
        QCOMPARE(queue.latency(job, 0.5) / millisecond, 25.0);
        QCOMPARE((ItemQueue{20 * millisecond, 2, 100}.allowedUtilization(job)), 0.0);
    }

    void aMissedTargetIsExplainedWithItsNumbers()
    {
        const Candidates candidates = candidatesFor(itemJob("sdxl"), sampleMachine("l4", 1));
        QCOMPARE(candidates.obstacle, Obstacle::Latency);
        QVERIFY2(candidates.whyNone.ends_with("but the target is 200 ms."), candidates.whyNone.c_str());
    }

    void guidedDiffusionRunsTheModelTwiceInEachStep()
    {
        Job job = itemJob("sdxl");
        job.passesPerItem = 20;
        const Machine machine = sampleMachine("h100-sxm", 1);
        QCOMPARE(shippedItemSpeed(job, machine).usefulFlops() / gigaflop, 40 * 6761.2 + 10500);
    }

    void staticShapesPadVaryingLengthsAndRecompile()
    {
        const auto rate = [](const char* chip, double variation, std::vector<std::string> software = {}) {
            Job job = itemJob("bge-large-en");
            job.live = false;
            job.lengthVariation = variation;
            job.software = std::move(software);
            return firstEstimate(job, sampleMachine(chip, 1)).rate;
        };
        QCOMPARE(rate("h100-sxm", 1), rate("h100-sxm", 0));
        QVERIFY(rate("tpu-v6e", 1) < 0.75 * rate("tpu-v6e", 0));
        QVERIFY(rate("tpu-v6e", 1, {"dynamic-shapes"}) < 0.9 * rate("tpu-v6e", 1));
    }

    void narrowLayersArePaddedToTheTile()
    {
        QCOMPARE(tilePadding(*sampleMachine("tpu-v6e", 1).accelerator, 64), 4.0);
        QCOMPARE(tilePadding(*sampleMachine("tpu-v5p", 4).accelerator, 192), 256.0 / 192);
        QCOMPARE(tilePadding(*sampleMachine("h100-sxm", 1).accelerator, 64), 1.0);
    }

    void embeddingTablesAreDividedAmongDevices()
    {
        // 26.1 billion values of 16 bits are 52 GB: more than two L4s, less than four.
        const Job job = itemJob("dlrm-v2");
        const Estimate estimate = firstEstimate(job, sampleMachine("l4", 8));
        QCOMPARE(estimate.devices, 4);
        QCOMPARE(estimate.memory[MemoryPart::Weights] / byte, 2 * (26135627264.0 / 4 + 16044545));
        QCOMPARE(candidatesFor(job, sampleMachine("l4", 1)).obstacle, Obstacle::Memory);
    }

    void sparseCoresSpeedUpLookups()
    {
        const Job job = itemJob("dlrm");
        const Machine with = sampleMachine("tpu-v5p", 4);
        Accelerator plain = *with.accelerator;
        plain.sparseCores = 0;
        const Machine without{.accelerator = &plain, .devices = 4};
        QCOMPARE(shippedItemSpeed(job, without).time({}).lookups / shippedItemSpeed(job, with).time({}).lookups, 4.0);
    }

    void aCustomModelComesCloseToThePresetOfItsSize()
    {
        Job job = itemJob("vit-l-16");
        const Estimate preset = firstEstimate(job, sampleMachine("l4", 1));
        job.itemModel = {.parameters = job.itemModel.parameters, .forwardFlops = job.itemModel.forwardFlops};
        const Estimate custom = firstEstimate(job, sampleMachine("l4", 1));
        QVERIFY(std::abs(custom.rate / preset.rate - 1) < 0.2);
        QVERIFY(custom.range.low < preset.range.low && custom.range.high > preset.range.high);
    }

    void partOfASocketHasItsShareOfTheSpeed()
    {
        Job job = itemJob("bert-base");
        job.live = false;
        QVERIFY(std::abs(firstEstimate(job, sampleCpu(48)).rate / firstEstimate(job, sampleCpu(8)).rate / 6 - 1) <
                0.05);
    }

    void preprocessingFollowsTheUsersRateForEachCore()
    {
        Job job{.kind = Kind::Preprocessing, .live = false};
        const SpeedRange guessed = firstEstimate(job, sampleCpu(8)).range;
        job.itemsPerCoreSecond = 50;
        const Estimate own = firstEstimate(job, sampleCpu(8));
        QCOMPARE(own.benchmarkRate, 400.0);
        QVERIFY(guessed.high / guessed.low > 10 && own.range.high / own.range.low < 2);
    }

    void treesNeedGeneralCoresAndRoomForTheTable()
    {
        Job job{.kind = Kind::ClassicMl};
        QCOMPARE(candidatesFor(job, sampleMachine("tpu-v6e", 4)).obstacle, Obstacle::Unsuited);
        QVERIFY(firstEstimate(job, sampleMachine("h100-sxm", 1)).rate > firstEstimate(job, sampleCpu(48)).rate);
        job.itemsPerCoreSecond = 100;
        QVERIFY(std::abs(firstEstimate(job, sampleCpu(16)).rate / 1600 - 1) < 0.01);
        job.rows = 1e9; // 100 features of 5 bytes are 500 GB.
        QCOMPARE(candidatesFor(job, sampleCpu(48)).obstacle, Obstacle::Memory);
    }

    void theUsersBenchmarkSetsTheRate()
    {
        for (Job job : {itemJob("resnet-50"), itemJob("resnet-50", Kind::ModelTraining), Job{.kind = Kind::ClassicMl},
                        Job{.kind = Kind::Preprocessing}}) {
            job.benchmarks["l4"] = 700;
            const Machine machine = sampleMachine("l4", 1);
            const Estimate estimate = firstEstimate(job, machine);
            QCOMPARE(estimate.benchmarkRate, 700.0);
            QVERIFY(estimate.latency.value_or(Duration{}) <= job.maxLatency);
            QCOMPARE(faultInTrace(job, machine, atLoad(job, machine, estimate, 5)), std::string());
        }
    }

    void everyEstimateFitsAndMeetsItsTarget()
    {
        const auto holds = [] {
            const Job job = anyItemJob();
            const Machine machine = anyVariedMachine();
            const Candidates candidates = candidatesFor(job, machine);
            RC_ASSERT(candidates.estimates.empty() != candidates.whyNone.empty());
            double lastRate = 0;
            for (const Estimate& full : candidates.estimates) {
                RC_ASSERT(full.rate > lastRate && full.rate <= full.benchmarkRate && full.modelFlopsUtilization < 1);
                lastRate = full.rate;
                for (const Estimate& estimate : {full, atLoad(job, machine, full, full.rate / 20)}) {
                    RC_ASSERT(estimate.memory.fits());
                    if (demandOf(job) == Demand::Rate) // RC_ASSERT evaluates both sides of an "or".
                        RC_ASSERT(*estimate.latency <= job.maxLatency);
                    RC_ASSERT(faultInTrace(job, machine, estimate) == "");
                }
            }
        };
        for (const char* round : {"first", "second", "third"})
            QVERIFY(rc::check(round, holds));
    }

    void aLooserTargetNeverLowersTheRate()
    {
        QVERIFY(rc::check([] {
            Job job = itemJob((*rc::gen::elementOf(itemPresets())).id);
            const Machine machine = anyVariedMachine();
            double lastRate = 0;
            for (job.maxLatency = millisecond; job.maxLatency < minute; job.maxLatency *= 1.3) {
                const Candidates candidates = candidatesFor(job, machine);
                const double rate = candidates.estimates.empty() ? 0 : candidates.estimates.front().rate;
                RC_ASSERT(rate >= lastRate);
                lastRate = rate;
            }
        }));
    }
};

RIDGEPOINT_TEST(OtherModelsTest)
#include "other_models_test.moc"
