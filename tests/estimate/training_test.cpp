#include "estimate/hardware/cluster_sizes.h"
#include "estimate/sample_machines.h"
#include "estimate/training/candidates.h"
#include "models/presets.h"
#include "support/suite.h"

#include <QTest>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <tuple>

using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

Job trainingJob(std::string_view model, Method method = Method::Full, int length = 4096)
{
    return {.kind = Kind::LlmTraining, .model = *findPreset(model), .method = method, .sequenceLength = length};
}

/// The shape of Llama 2 7B, which CodeLlama 7B shares.
Job sevenBillionJob(Method method)
{
    Job job{.method = method, .sequenceLength = 2048};
    job.model = {.layers = 32,
                 .hidden = 4096,
                 .heads = 32,
                 .kvHeads = 32,
                 .headDim = 128,
                 .vocabulary = 32000,
                 .ffn = 11008,
                 .fullAttentionLayers = 32,
                 .parameters = 6738415616,
                 .activeParameters = 6738415616,
                 .embeddingParameters = 2 * 32000 * 4096};
    return job;
}

TrainingModel shippedModel(const Job& job, const Machine& machine)
{
    return {job, machine, Precision::Bf16, trainingConstants(trainingCalibration(), *machine.accelerator)};
}

MemoryUse memoryOfCopies(const Job& job, const Machine& machine, Sharding sharding)
{
    const TrainingModel model = shippedModel(job, machine);
    const ModelSplit split = model.split(1, 1, 1, 1);
    return model.memory(split, model.replicate(split, machine.devices), {sharding, Recompute::Full});
}

bool isWithinShare(double value, double expected, double share)
{
    return std::abs(value / expected - 1) <= share;
}

Job anyTrainingJob()
{
    Job job{.model = *rc::gen::elementOf(modelPresets())};
    job.method = *rc::gen::element(Method::Full, Method::Lora, Method::Qlora);
    job.sequenceLength = *rc::gen::element(1, 512, 3000, 8192, 131072);
    if (*rc::gen::element(false, false, true))
        job.globalBatchTokens = *rc::gen::element(1.0, 1e5, 4e6, 1e9);
    if (*rc::gen::element(false, false, true))
        job.tensorParallel = *rc::gen::element(1, 2, 3, 8, 64);
    if (*rc::gen::element(false, false, true))
        job.pipelineParallel = *rc::gen::element(1, 2, 5, 16);
    if (*rc::gen::element(false, false, true))
        job.offload = *rc::gen::element(Offload::None, Offload::Activations, Offload::Optimizer);
    if (*rc::gen::element(false, false, false, false, true))
        job.software = {"unsloth"};
    return job;
}

/// For the first size at which the bounds lose the winner; empty when there is none.
std::string winnerLostToBounds(const Job& job, const Machine& machine)
{
    const TrainingModel model = todaysTrainingModel(job, machine, usualPrecision(*machine.accelerator), stackOf(job));
    const std::vector<int> sizes = clusterSizes(machine);
    const TrainingSearch search(model, choicesOf(job), sizes.back());
    const auto identity = [](const std::optional<TrainingPlan>& found) {
        const TrainingPlan plan = found.value_or(TrainingPlan{});
        return std::tuple(plan.split.tensor, plan.split.pipeline, plan.split.context, plan.split.expert,
                          plan.tokensPerSecond);
    };
    double last = 0;
    for (const int devices : sizes) {
        const auto winner = search.fastestWithoutBounds(devices);
        if (identity(search.fastest(devices)) != identity(winner) ||
            identity(search.fastest(devices, last)) != identity(search.fastestWithoutBounds(devices, last)))
            return std::to_string(devices) + " of " + machine.accelerator->id;
        last = winner ? winner->tokensPerSecond : 0;
    }
    return {};
}

} // namespace

class TrainingTest : public QObject {
    Q_OBJECT

private slots:
    void allReduceMovesTwiceTheDataLessOneShare()
    {
        // 2 x 7/8 x 100 GB over 80% of 450 GB/s; the latency is a few microseconds.
        const DeviceGroup group(sampleMachine("h100-sxm", 8), 8);
        QVERIFY(isWithinShare(group.allReduce(100 * gigabyte) / second, 2 * 87.5 / 360, 1e-3));
        QVERIFY(isWithinShare(group.allGather(100 * gigabyte) / second, 87.5 / 360, 1e-3));
        QCOMPARE(DeviceGroup(sampleMachine("h100-sxm", 8), 1).allReduce(gigabyte) / second, 0.0);
    }

    void aPairOnAMeshHasOneLink()
    {
        // One MI300X pair gets 64 GB/s of the chip's 448.
        const DeviceGroup pair(sampleMachine("mi300x", 8), 2);
        QVERIFY(isWithinShare(pair.allGather(100 * gigabyte) / second, 50 / (0.8 * 64), 1e-3));
    }

    void theNetworkLimitsAGroupAcrossMachines()
    {
        // Half of the data comes from the other machine, over 85% of 100 Gbit/s.
        const DeviceGroup group(sampleMachine("h100-sxm", 8, 100), 16);
        QVERIFY(group.crossesNetwork());
        QVERIFY(isWithinShare(group.allGather(100 * gigabyte) / second, 50 / (0.85 * 12.5), 1e-3));
    }

    void anUnknownNetworkIsNeverFast()
    {
        const Machine machine = sampleMachine("h100-sxm", 8);
        QCOMPARE(clusterSizes(machine), std::vector{8});
        const Candidates candidates = candidatesFor(trainingJob("meta-llama/Llama-3.1-70B-Instruct"), machine);
        QVERIFY(candidates.estimates.empty());
        QVERIFY2(candidates.whyNone.find("no fast inter-node network") != std::string::npos,
                 candidates.whyNone.c_str());
    }

    void aPodIsRentedInItsSlices()
    {
        QCOMPARE(clusterSizes(sampleMachine("tpu-v6e", 4)), (std::vector{4, 8, 16, 32, 64, 128, 256}));
    }

    void fullTrainingHoldsSixteenBytesForEachWeight()
    {
        const Job job = sevenBillionJob(Method::Full);
        const auto state = [&](Sharding sharding) {
            const MemoryUse memory = memoryOfCopies(job, sampleMachine("h100-sxm", 8), sharding);
            return (memory[MemoryPart::Weights] + memory[MemoryPart::Gradients] + memory[MemoryPart::Optimizer]) /
                   byte / job.model.parameters;
        };
        QCOMPARE(state(Sharding::None), 16.0);
        QCOMPARE(state(Sharding::Optimizer), 4 + 12.0 / 8);
        QCOMPARE(state(Sharding::Gradients), 2 + 14.0 / 8);
        QCOMPARE(state(Sharding::Full), 16.0 / 8 + 4 * 2.0 / 32); // Two of 32 layers are gathered.
    }

    // github.com/RahulSChand/gpu_poor/issues/1 gave 177 GB for LoRA and 180 GB for QLoRA, where about 16 GB is right.
    void adaptersTrainASevenBillionModelOnOneCard()
    {
        const Machine card = sampleMachine("rtx-4090", 1);
        const MemoryUse lora = memoryOfCopies(sevenBillionJob(Method::Lora), card, Sharding::None);
        const MemoryUse qlora = memoryOfCopies(sevenBillionJob(Method::Qlora), card, Sharding::None);
        QVERIFY(isWithinShare(lora[MemoryPart::Weights] / gigabyte, 13.5, 0.02));
        QVERIFY(isWithinShare(qlora[MemoryPart::Weights] / gigabyte, 3.9, 0.05));
        QVERIFY(isWithinShare(lora.needed() / gigabyte, 16, 0.2));
        QVERIFY(qlora.needed() < lora.needed() - 9 * gigabyte);
        QCOMPARE(candidatesFor(sevenBillionJob(Method::Lora), card).estimates.size(), size_t{1});
        QVERIFY(candidatesFor(sevenBillionJob(Method::Full), card).estimates.empty());
    }

    // github.com/hiyouga/LlamaFactory/issues/4559: four cards of 24 GB are not 96 GB.
    void plainDataParallelismCopiesTheModelToEachCard()
    {
        const Job job = trainingJob("meta-llama/Llama-3.1-70B-Instruct", Method::Qlora, 2048);
        const Machine cards = sampleMachine("rtx-4090", 4);
        const MemoryUse copied = memoryOfCopies(job, cards, Sharding::None);
        const Bytes state = copied[MemoryPart::Weights] + copied[MemoryPart::Gradients] + copied[MemoryPart::Optimizer];
        QVERIFY(isWithinShare(state / gigabyte, 42.8, 0.005));
        QVERIFY(copied.needed() > 48 * gigabyte && copied.needed() < 56 * gigabyte);
        QVERIFY(!copied.fits());
        for (const Estimate& estimate : candidatesFor(job, cards).estimates)
            QCOMPARE(estimate.layout.sharding, Sharding::Full);
    }

    // github.com/NVIDIA/Megatron-LM/issues/1565 took the sparse peak; github.com/allenai/OLMo-core/pull/614 halved the
    // dense one.
    void theShareOfPeakIsOfTheDensePeak()
    {
        const Job job = sevenBillionJob(Method::Full);
        // Six for each weight outside the input table, and 6 x layers x width x length for causal attention.
        const double flopsPerToken = 6 * (6738415616.0 - 32000 * 4096) + 6.0 * 32 * 4096 * 2048;
        for (const auto& [chip, densePeak] : {std::pair{"h200-sxm", 989e12}, std::pair{"a100-sxm-80", 312e12}}) {
            const Estimate estimate = candidatesFor(job, sampleMachine(chip, 8)).estimates.at(0);
            QVERIFY(isWithinShare(estimate.modelFlopsUtilization,
                                  estimate.benchmarkRate / 8 * flopsPerToken / densePeak, 1e-9));
            QVERIFY(estimate.modelFlopsUtilization > 0.35 && estimate.modelFlopsUtilization < 0.7);
        }
    }

    void allExpertsAreHeldButOnlyTheChosenOnesWork()
    {
        const Job job = trainingJob("Qwen/Qwen3-30B-A3B");
        const Machine machine = sampleMachine("h100-sxm", 8);
        const TrainingModel model = shippedModel(job, machine);
        QVERIFY(isWithinShare(model.stateBytes() / byte, 16 * 30.5e9, 0.01));
        QVERIFY(isWithinShare(model.forwardProductFlops() / flop, 2 * 3.04e9, 0.01));
    }

    void thePipelineBubbleFollowsStagesOverMicroBatches()
    {
        const Job job = trainingJob("meta-llama/Llama-3.1-70B-Instruct");
        const Machine machine = sampleMachine("h100-sxm", 8, 3200);
        const TrainingModel model(job, machine, Precision::Bf16,
                                  trainingConstants(trainingCalibration(), *machine.accelerator), {.virtualStages = 1});
        const ModelSplit split = model.split(8, 8, 1, 1);
        const StepTime step = model.stepTime(split, model.replicate(split, 64), {.microBatches = 32});
        QCOMPARE(step.bubble / (step.products + step.attention + step.traffic + step.launch + step.modelExchange),
                 7.0 / 32);
    }

    void eightBitsGainLessThanTwofold()
    {
        Job job = trainingJob("meta-llama/Llama-3.1-8B-Instruct");
        const double wide = candidatesFor(job, sampleMachine("h100-sxm", 8)).estimates.at(0).rate;
        job.precision = Precision::Fp8;
        const double gain = candidatesFor(job, sampleMachine("h100-sxm", 8)).estimates.at(0).rate / wide;
        QVERIFY(gain > 1.15 && gain < 1.6);
        QCOMPARE(candidatesFor(job, sampleMachine("a100-sxm-80", 8)).obstacle, Obstacle::Precision);
    }

    void theUsersAllowanceAndBenchmarkSetTheRate()
    {
        Job job = trainingJob("meta-llama/Llama-3.1-8B-Instruct");
        job.wholeRunAllowance = 0.6;
        job.benchmarks["h100-sxm"] = 8000;
        const Machine machine = sampleMachine("h100-sxm", 8);
        const Estimate estimate = candidatesFor(job, machine).estimates.at(0);
        QCOMPARE(estimate.rate, 8 * 8000 / 1.6);
        QVERIFY(estimate.range.anchored);
        QCOMPARE(faultInTrace(job, machine, estimate), std::string());
    }

    void everyEstimateFitsAndIsFasterThanTheLast()
    {
        QVERIFY(rc::check([] {
            const Job job = anyTrainingJob();
            const Machine machine = anyVariedMachine();
            const Candidates candidates = candidatesFor(job, machine);
            RC_ASSERT(candidates.estimates.empty() != candidates.whyNone.empty());
            double lastRate = 0;
            for (const Estimate& estimate : candidates.estimates) {
                const Layout& layout = estimate.layout;
                RC_ASSERT(estimate.memory.fits());
                RC_ASSERT(estimate.devices % machine.devices == 0);
                RC_ASSERT(layout.tensorParallel * layout.pipelineParallel * layout.contextParallel *
                              layout.dataParallel ==
                          estimate.devices);
                RC_ASSERT(layout.tensorParallel == job.tensorParallel.value_or(layout.tensorParallel));
                RC_ASSERT(estimate.rate > lastRate);
                RC_ASSERT(estimate.modelFlopsUtilization < 0.85);
                RC_ASSERT(estimate.range.low < 1 && estimate.range.high > 1);
                lastRate = estimate.rate;
            }
            if (!candidates.estimates.empty())
                RC_ASSERT(faultInTrace(job, machine, candidates.estimates.back()) == "");
        }));
    }

    void boundsNeverLoseTheWinner()
    {
        for (const Machine& machine : variedMachines())
            QCOMPARE(winnerLostToBounds(trainingJob("Qwen/Qwen3-235B-A22B", Method::Full, 32768), machine), "");
        QVERIFY(rc::check([] { RC_ASSERT(winnerLostToBounds(anyTrainingJob(), anyVariedMachine()) == ""); }));
    }

    void offloadedActivationsAreTheLayersInputs()
    {
        Job job = sevenBillionJob(Method::Lora);
        job.sequenceLength = 32768;
        const Machine card = sampleMachine("rtx-4090", 1);
        job.offload = Offload::None;
        QVERIFY(candidatesFor(job, card).estimates.empty());
        job.offload.reset();
        const Layout layout = candidatesFor(job, card).estimates.at(0).layout;
        QVERIFY(layout.unsloth);
        QCOMPARE(layout.onHost / byte, 32.0 * 32768 * 4096 * 2);
        job.software = {"megatron"};
        QVERIFY(candidatesFor(job, card).estimates.empty());
    }

    void anOffloadedOptimizerLeavesOnlyTheWeights()
    {
        Job job = sevenBillionJob(Method::Full);
        job.offload = Offload::Optimizer;
        const Estimate estimate = candidatesFor(job, sampleMachine("rtx-4090", 1)).estimates.at(0);
        QCOMPARE(estimate.memory[MemoryPart::Optimizer] / byte, 0.0);
        QVERIFY(isWithinShare(estimate.layout.onHost / byte, 16 * job.model.parameters, 0.02));
        // A device that shares its memory with the host gains nothing.
        QVERIFY(candidatesFor(job, sampleMachine("jetson-agx-orin-64", 1)).estimates.empty());
    }

    // torchtune's README gives 196 tokens a second for each device.
    void offloadingSeventyBillionWeightsHalvesTheSpeed()
    {
        Job job = trainingJob("meta-llama/Llama-3.1-70B-Instruct", Method::Full, 2048);
        job.globalBatchTokens = 16 * 2048;
        job.tensorParallel = job.pipelineParallel = 1;
        job.offload = Offload::Optimizer;
        QVERIFY(isWithinShare(candidatesFor(job, sampleMachine("a100-sxm-80", 8)).estimates.at(0).benchmarkRate / 8,
                              196, 0.25));
    }

    void thinEvidenceWidensTheRange()
    {
        const auto width = [](const Job& job, std::string_view chip = "h100-sxm") {
            const SpeedRange range = candidatesFor(job, sampleMachine(chip, 8)).estimates.at(0).range;
            return std::log(range.high / range.low);
        };
        const char* dense = "meta-llama/Llama-3.1-8B-Instruct";
        const double usual = width(trainingJob(dense));
        QVERIFY(width(trainingJob("Qwen/Qwen3-30B-A3B")) > 2 * usual);
        QVERIFY(width(trainingJob(dense, Method::Lora)) > 1.5 * usual);
        QVERIFY(width(trainingJob(dense, Method::Full, 131072)) > 1.5 * usual);
        QVERIFY(width(trainingJob(dense), "mi300x") > 1.5 * usual);
    }

    void betterHardwareIsNeverSlower()
    {
        QVERIFY(rc::check([] {
            const Job job = anyTrainingJob();
            const Machine machine = sampleMachine("h100-sxm", 8, 400);
            Accelerator roomier = *machine.accelerator;
            roomier.memory *= 2;
            const Machine better{.accelerator = &roomier, .devices = 8, .network = 3200 * gigabitPerSecond};
            const int devices = *rc::gen::element(8, 64, 512);
            const auto fastest = [&](const Machine& on) {
                const TrainingModel model = shippedModel(job, on);
                return TrainingSearch(model, choicesOf(job), devices)
                    .fastest(devices)
                    .value_or(TrainingPlan{})
                    .tokensPerSecond;
            };
            // A simpler layout is preferred when it is within 2% for each kind of split, 12% more for adapters,
            // and a roomier one within 6%.
            RC_ASSERT(fastest(better) >= 0.92 * 0.94 * (job.method == Method::Full ? 1 : 0.88) * fastest(machine));
        }));
    }
};

RIDGEPOINT_TEST(TrainingTest)
#include "training_test.moc"
