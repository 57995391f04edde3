#include "estimate/training/candidates.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "estimate/hardware/cluster_sizes.h"
#include "estimate/training/search.h"
#include "estimate/training/whole_run.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr int fruitlessTrainingSizes = 4;

// What each adds to the error of dense training, as a multiple of it; they add in squares. From the left-out errors.
constexpr double doubtOfExperts = 2;
constexpr double doubtOfFineTuningLibrary = 1.3;
// Assumptions: few publishers measure long sequences, and none that counts measures offloading.
constexpr double usualTrainedLength = 8192;
constexpr double doubtOfEachDoubledLength = 0.35;
constexpr double doubtOfHostOptimizer = 2;

Bottleneck trainingBottleneck(const StepTime& step)
{
    const Duration exchange = step.modelExchange + step.dataExchange + step.bubble + step.offload + step.waiting;
    const Duration arithmetic = step.products + step.attention;
    if (exchange > step.total() / 3)
        return Bottleneck::Communication;
    if (step.launch > step.total() / 3)
        return Bottleneck::Overhead;
    return step.traffic + step.optimizer > arithmetic ? Bottleneck::MemoryBandwidth : Bottleneck::Compute;
}

Candidates worthwhileClusters(const TrainingModel& model, const TrainingSearch& search, const std::vector<int>& sizes)
{
    Candidates candidates;
    WorthwhileSizes worthwhile;
    int fruitless = 0;
    for (const int devices : sizes) {
        const auto plan = search.fastest(devices, worthwhile.rateToBeat(devices));
        if (plan && worthwhile.accept(devices, plan->tokensPerSecond)) {
            candidates.estimates.push_back(trainingEstimate(model, *plan));
            fruitless = 0;
        } else if (!candidates.estimates.empty() && ++fruitless == fruitlessTrainingSizes) {
            break;
        }
    }
    return candidates;
}

/// Unsloth builds on PyTorch, Transformers and PEFT, and cannot stand in for another way to train.
bool mayTurnToUnsloth(const Job& job, const Accelerator& chip)
{
    const auto isOtherTrainer = [](const std::string& id) {
        return id == "unsloth" || id == "jax" || id == "tensorflow" || id == "megatron" || id == "maxtext";
    };
    return job.method != Method::Full && !job.offload && !chip.staticShapes && hasSeparateHost(chip) &&
           job.tensorParallel.value_or(1) == 1 && job.pipelineParallel.value_or(1) == 1 &&
           std::ranges::none_of(job.software, isOtherTrainer);
}

/// For one machine that is too small otherwise. Software that the user has not named is counted on only where it
/// leaves room to spare.
void addUnsloth(Candidates& candidates, const TrainingModel& usual)
{
    const int devices = usual.machine().devices;
    const TrainingModel model =
        todaysTrainingModel(usual.job(), usual.machine(), usual.precision(), withUnsloth(usual.stack()));
    const TrainingSearch search(model, choicesOf(model.job()), devices);
    if (const auto plan = search.fastest(devices); plan && !plan->tight) {
        const Estimate estimate = trainingEstimate(model, *plan);
        std::erase_if(candidates.estimates, [&](const Estimate& larger) { return larger.rate <= estimate.rate; });
        candidates.estimates.insert(candidates.estimates.begin(), estimate);
        candidates.whyNone.clear();
    } else if (const auto lone = candidates.estimates.empty() ? search.fastest(1) : std::nullopt; lone && lone->tight) {
        candidates.whyNone += " Unsloth would need about " +
                              formatMemory(model.memory(lone->split, lone->replication, lone->schedule).needed()) +
                              ", too close to count on; add it to your software to see that plan.";
    }
}

} // namespace

TrainingModel todaysTrainingModel(const Job& job, const Machine& machine, Precision precision,
                                  const TrainingStack& stack)
{
    return {job, machine, precision, trainingConstants(trainingCalibration(), *machine.accelerator), stack};
}

Estimate trainingEstimate(const TrainingModel& model, const TrainingPlan& plan)
{
    const Job& job = model.job();
    Estimate estimate;
    estimate.devices = plan.replication.devices;
    estimate.layout = {.tensorParallel = plan.split.tensor,
                       .pipelineParallel = plan.split.pipeline,
                       .contextParallel = plan.split.context,
                       .expertParallel = plan.split.expert,
                       .dataParallel = plan.replication.replicas,
                       .batch = plan.schedule.microBatch,
                       .sharding = plan.schedule.sharding,
                       .recompute = plan.schedule.recompute,
                       .precision = model.precision()};
    const TrainingMemory memory = model.memoryParts(plan.split, plan.replication, plan.schedule);
    estimate.memory = memory.use(model.usableMemory());
    estimate.layout.offload = memory.onHost.base > 0 ? model.stack().offload : Offload::None;
    estimate.layout.onHost = memory.onHost;
    estimate.layout.unsloth = model.stack().unsloth;
    estimate.benchmarkRate = plan.tokensPerSecond;
    estimate.rate = wholeRunRate(job, plan.tokensPerSecond);
    estimate.range = trainingCalibration().range(*model.machine().accelerator, estimate.devices, "all",
                                                 trainingWidening(job, model.stack()));
    estimate.modelFlopsUtilization = utilizationOf(plan.tokensPerSecond, per(model.usefulFlops(), units::second),
                                                   estimate.devices, peakOfDevice(model.machine(), model.precision()));
    estimate.bottleneck = trainingBottleneck(model.stepTime(plan.split, plan.replication, plan.schedule));
    return estimate;
}

Candidates whyNoTraining(const TrainingModel& model, const TrainingSearch& search, const std::vector<int>& sizes)
{
    const Machine& machine = model.machine();
    const bool lacksFabric = sizes.size() == 1 && machine.accelerator->deviceClass != DeviceClass::Cpu &&
                             machine.accelerator->deviceClass != DeviceClass::Edge;
    const std::string noFabric = lacksFabric ? ", and no fast inter-node network is listed." : ".";
    if (const Bytes each = model.stateBytes() / sizes.back(); each > model.usableMemory()) {
        return {.obstacle = Obstacle::Memory,
                .whyNone = "even the most memory-efficient layout on " + formatCount(sizes.back(), "device") +
                           " needs " + formatMemory(each) + " per device before activations, but capacity is " +
                           formatMemory(model.usableMemory()) + noFabric};
    }
    // A small batch may be unable to keep even one machine busy, and then memory is short on the part that it can.
    std::vector<int> tried(sizes.rbegin(), sizes.rend());
    for (int devices = sizes.front() - 1; devices > 0; --devices)
        tried.push_back(devices);
    for (const int devices : tried) {
        const auto plan = search.leanest(devices);
        if (!plan)
            continue;
        const MemoryUse memory = model.memory(plan->split, plan->replication, plan->schedule);
        if (devices < sizes.front() && memory.fits())
            break;
        const bool heldBack = devices < sizes.back() && model.job().globalBatchTokens;
        return {.obstacle = Obstacle::Memory,
                .whyNone = "even the most memory-efficient layout on " + formatCount(devices, "device") + " needs " +
                           formatMemory(memory.needed()) + " per device, but capacity is " +
                           formatMemory(memory.usable) +
                           (heldBack ? ", and the global batch is too small to spread over more." : noFabric)};
    }
    return {.obstacle = lacksFabric ? Obstacle::Fabric : Obstacle::Unsuited,
            .whyNone = "the specified batch size and parallelism do not work on " +
                       std::string(sizes.size() > 1 ? "any cluster of up to " : "") +
                       formatCount(sizes.back(), "device") + noFabric};
}

double trainingWidening(const Job& job, const TrainingStack& stack)
{
    const bool usesLibrary = job.method != Method::Full || stack.unsloth || stack.unfused > 0.5;
    double squares = 1;
    for (const double doubt :
         {job.model.experts > 0 ? doubtOfExperts : 0, usesLibrary ? doubtOfFineTuningLibrary : 0,
          stack.offload == Offload::Optimizer ? doubtOfHostOptimizer : 0,
          doubtOfEachDoubledLength * std::max(0.0, std::log2(job.sequenceLength / usualTrainedLength))})
        squares += doubt * doubt;
    return std::sqrt(squares);
}

Candidates llmTrainingCandidates(const Job& job, const Machine& machine)
{
    const Accelerator& chip = *machine.accelerator;
    const Precision asked = job.precision.value_or(usualPrecision(chip));
    const auto precision = runnablePrecision(chip, asked);
    if (!precision)
        return {.obstacle = Obstacle::Precision, .whyNone = whyNotPrecision(chip, asked)};

    const TrainingModel model = todaysTrainingModel(job, machine, *precision, stackOf(job));
    const std::vector<int> sizes = clusterSizes(machine);
    const TrainingSearch search(model, choicesOf(job), sizes.back());
    Candidates candidates = worthwhileClusters(model, search, sizes);
    if (candidates.estimates.empty())
        candidates = whyNoTraining(model, search, sizes);
    if (mayTurnToUnsloth(job, chip) &&
        (candidates.estimates.empty() || candidates.estimates.front().devices > machine.devices))
        addUnsloth(candidates, model);
    return candidates;
}

} // namespace ridgepoint
