#include "estimate/items/speed.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double itemBandwidthShare = 0.8;
constexpr double graphLaunchShare = 0.03;
constexpr double decoderLayersPerEncoderLayer = 10.0 / 6; // A decoder block also attends to the encoder.
constexpr double sideWorkShare = 0.5; // Text encoders and image decoders reach half the rate of the main model.
constexpr double stageImbalance = 1.15;

// Assumptions for which no run is published.
constexpr double mostLengthPadding = 0.44; // Lengths spread evenly over buckets that double.
constexpr double shapesPerBucket = 4;      // One for each of a few batch sizes.
constexpr double unbucketedShapeFactor = 12;
constexpr Duration compileTime = 90 * units::second;
constexpr Duration timeBetweenRestarts = units::day;
constexpr double lookupShareWithoutSparseCores = 0.25;
constexpr Duration coreTimePerComparison{3e-9};
constexpr Flops deviceWorkPerComparison{100};

constexpr double backwardPasses = 2;
constexpr double tableUpdatePasses = 4; // Read for the forward pass; gradient sorted, then the row read and written.
constexpr Bytes itemOptimizerTraffic = 40 * units::byte;
constexpr double itemStragglers = 0.012;
constexpr double itemNeverHidden = 0.15;

constexpr Bytes itemRuntime = 1 * units::gibibyte;
constexpr Bytes itemCollectiveBuffers = 1 * units::gibibyte;
constexpr double itemAllocatorHeadroom = 0.1;
constexpr double liveLayers = 8;        // In inference: inputs, outputs and skip connections of the widest layers.
constexpr double keptPerActivation = 3; // In training: also the norm's and the activation function's outputs.
constexpr double recomputedKeptShare = 0.15;
constexpr Bytes trainedValueBytes = 4 * units::byte;
constexpr Bytes treeNodeBytes = 16 * units::byte;

} // namespace

ItemWork workOf(const ItemModel& model)
{
    constexpr double usualLookupValues = 26 * 128;
    const double flops = model.forwardFlops / units::flop;
    ItemWork work{.products = model.forwardFlops * (1 - model.convolutionShare - model.attentionShare),
                  .convolutions = model.forwardFlops * model.convolutionShare,
                  .attention = model.forwardFlops * model.attentionShare,
                  .activations = model.activations,
                  .depth = static_cast<double>(model.depth),
                  .width = static_cast<double>(model.width),
                  .tableWeights = model.tableParameters,
                  .lookupValues = model.lookupValues};
    if (model.comparisons > 0) {
        work.depth = 1;
    } else if (model.depth == 0) {
        // Weights that no item is multiplied by can only be rows of tables.
        if (model.parameters > 8 * flops) {
            work.tableWeights = model.parameters - flops / 2;
            work.lookupValues = std::min(work.tableWeights, usualLookupValues);
        }
        // As in a transformer: 12 x width^2 weights and six products in a block, and a block for each 64 of width.
        const double width = std::cbrt((model.parameters - work.tableWeights) * 64 / 12);
        work.width = std::max(1.0, std::round(width / 128)) * 128;
        work.depth = 6 * std::max(1.0, std::round(width / 64));
        work.activations = flops * 3 / (8 * work.width);
    }
    work.denseWeights = model.parameters - work.tableWeights;
    return work;
}

Bottleneck BatchTime::bottleneck() const
{
    const Duration memory = traffic + lookups + decoding;
    if (exchange > total() / 3)
        return Bottleneck::Communication;
    if (overhead > std::max(memory, arithmetic))
        return Bottleneck::Overhead;
    return memory > arithmetic ? Bottleneck::MemoryBandwidth : Bottleneck::Compute;
}

ItemSpeed::ItemSpeed(const Job& job, const Machine& machine, Precision precision, const ItemConstants& constants,
                     const ItemStack& stack)
    : m_job(job), m_machine(machine), m_precision(precision), m_constants(constants), m_stack(stack),
      m_work(workOf(job.itemModel))
{
    const ItemModel& model = job.itemModel;
    m_passes =
        trains() ? job.passesPerItem.value_or(1) : job.passesPerItem.value_or(model.usualPasses) * model.branches;
    // Only integer kernels hand narrow values from layer to layer; the others return to 16 bits.
    const bool narrowThroughout = precision == Precision::Int8 && !trains();
    m_valueBytes = (narrowThroughout ? 1 : std::max(2.0, bitsPerValue(precision) / 8)) * units::byte;
    m_weightBytes = model.comparisons > 0 ? treeNodeBytes : bitsPerValue(precision) / 8 * units::byte;
    setShapes();
    setRates();
}

void ItemSpeed::setShapes()
{
    if (!m_machine.accelerator->staticShapes)
        return;
    const bool unbucketed = std::ranges::find(m_job.software, "dynamic-shapes") != m_job.software.end();
    const double variation = m_job.itemModel.variableLength || unbucketed ? m_job.lengthVariation : 0;
    m_lengthPadding = 1 + mostLengthPadding * (1 - std::exp(-3 * variation));
    const double buckets = 1 + 2 * std::log2(1 + 2 * variation);
    m_compiledShapes =
        std::round(buckets * (trains() ? 1 : shapesPerBucket) * (unbucketed ? unbucketedShapeFactor : 1));
}

double ItemSpeed::shareAtWork(const ItemPlan& plan) const
{
    // Layers dealt out for inference form a pipeline, with a batch in each stage.
    const double unevenness = plan.sharded && !trains() ? stageImbalance : 1;
    return 1 / (unevenness * (1 + m_compiledShapes * compileTime / timeBetweenRestarts));
}

void ItemSpeed::setRates()
{
    const Accelerator& chip = *m_machine.accelerator;
    const ItemModel& model = m_job.itemModel;
    const bool isCpu = chip.isCpu();
    const auto sustained = [&](Precision precision) {
        return sustainedMatrixRate(m_machine, precision, m_constants.matrixShare * (isCpu ? m_constants.cpuShare : 1),
                                   m_constants.picojoules);
    };
    const Bandwidth peak = bandwidthOfDevice(m_machine);
    m_bandwidth = peak * itemBandwidthShare;

    if (!chip.staticShapes) // A compiled graph is issued once.
        m_launchPerLayer =
            m_constants.launchMicroseconds * std::pow(graphLaunchShare, 1 - m_stack.issued) * units::microsecond;
    if (model.comparisons > 0) {
        m_pass.treeWalk = model.comparisons * (isCpu ? coreTimePerComparison / coresOfDevice(m_machine)
                                                     : deviceWorkPerComparison / peakOfDevice(m_machine, m_precision));
        return;
    }

    // General kernels are too short to bring a large chip's matrix units or memory to full speed.
    const double general = generalityOf(m_stack.unfused);
    const double ramp = 1 + general * m_constants.rampWidth * petaflopsOf(m_machine) / std::max(64.0, m_work.width);
    const Bandwidth ceiling = m_constants.streamingTerabytes * per(1000 * units::gigabyte, units::second);
    const double streaming = itemBandwidthShare / (1 + general * (m_bandwidth / ceiling));

    const bool floatsAreNarrow = m_precision == Precision::Fp8 || m_precision == Precision::Fp4;
    const FlopRate productRate = sustained(m_precision);
    const FlopRate attentionRate =
        (floatsAreNarrow ? sustained(usualPrecision(chip)) : productRate) * m_constants.attentionShare;
    const Flops products = m_work.products + m_work.convolutions;
    const Flops weighed = m_work.products + m_work.convolutions / m_constants.convolutionShare;
    const double slowdown = ramp * tilePadding(chip, m_work.width) * (products.base > 0 ? weighed / products : 1);
    m_pass.products = {1, 1, products, m_lengthPadding * slowdown, productRate};
    m_pass.attention = {1, 1, m_work.attention, m_lengthPadding, attentionRate};

    const double moves = m_constants.traffic * std::pow(m_constants.unfusedTraffic, m_stack.unfused) *
                         std::lerp(1.0, m_constants.convolutionTraffic, model.convolutionShare) *
                         (model.usualPasses > 1 ? m_constants.conditioningTraffic : 1);
    m_pass.activations = {m_lengthPadding * moves * (isCpu ? m_constants.cpuTraffic : 1) * m_work.activations *
                              m_valueBytes,
                          peak, streaming};

    // A chip that is all matrix units gathers rows slowly, unless it has cores for just that.
    const double gathering = chip.staticShapes && chip.sparseCores == 0 ? lookupShareWithoutSparseCores : 1;
    m_pass.lookups = {m_work.lookupValues * m_valueBytes, peak, m_constants.lookupShare * gathering};
}

Flops ItemSpeed::usefulFlops() const
{
    return trains() ? (1 + backwardPasses) * m_passes * m_work.flops()
                    : m_passes * m_work.flops() + m_job.itemModel.sideFlops;
}

MemoryUse ItemMemory::use(Bytes usable) const
{
    return {{weights.total(), gradients.total(), optimizer.total(), activations.total(), cache.total(), reserve},
            usable};
}

ItemMemory ItemSpeed::memoryParts(const ItemPlan& plan) const
{
    const ItemModel& model = m_job.itemModel;
    const double shards = plan.sharded ? plan.devices : 1;
    const double dense = m_work.denseWeights / shards;
    const double tables = m_work.tableWeights / plan.devices;
    const Bytes padded = m_lengthPadding * m_valueBytes;
    ItemMemory memory;
    if (trains()) { // Rows of tables are updated in place, with one number of state for each row.
        const double kept = keptPerActivation * (plan.recompute ? recomputedKeptShare : 1);
        memory.weights = {dense + tables, trainedValueBytes};
        memory.gradients = {dense, trainedValueBytes};
        memory.optimizer = {dense, 2 * trainedValueBytes};
        memory.activations = {plan.batch, m_passes * (kept * m_work.activations + m_work.lookupValues) * padded};
    } else {
        const double live = m_work.activations * std::min(1.0, liveLayers / m_work.depth) * model.branches;
        memory.weights = {dense + tables + model.sideParameters / shards, m_weightBytes};
        memory.activations = {plan.batch, (live + m_work.lookupValues) * padded};
        memory.cache = {plan.batch,
                        m_lengthPadding * model.decoderCacheValues * std::max(m_valueBytes, 2 * units::byte)};
    }
    memory.reserve = itemRuntime + (plan.devices > 1 ? itemCollectiveBuffers : Bytes{}) +
                     itemAllocatorHeadroom * memory.use({}).needed();
    return memory;
}

double ItemSpeed::largestBatch(ItemPlan plan) const
{
    plan.batch = 0;
    const MemoryUse empty = memory(plan);
    plan.batch = 1;
    const Bytes perItem = std::max(units::byte, memory(plan).needed() - empty.needed());
    return (empty.usable - empty.needed() - units::kilobyte) / perItem;
}

/// A small layer cannot fill a large chip, and the chip waits when the host issues layers more slowly than it runs
/// them.
Duration ItemSpeed::layerOverhead(Duration work, double layers) const
{
    return overlapped(work + layers * m_constants.kernelMicroseconds * units::microsecond, layers * m_launchPerLayer) -
           work;
}

Duration ItemSpeed::decodingTime(double batch) const
{
    const ItemModel& model = m_job.itemModel;
    if (model.decodeSteps == 0)
        return {};
    const Bytes cache = batch * model.decoderCacheValues * std::max(m_valueBytes, 2 * units::byte);
    const Duration reading =
        (model.decoderParameters * m_weightBytes + m_constants.decodeTraffic * cache) / m_bandwidth;
    return model.decodeSteps * (reading + layerOverhead(reading, decoderLayersPerEncoderLayer * m_work.depth));
}

/// Each device holds some of the tables, and hands their pooled rows to the device that has the item.
Duration ItemSpeed::lookupExchange(const DeviceGroup& group, double batch) const
{
    if (m_work.lookupValues == 0)
        return {};
    return group.allToAll(batch * std::min(m_work.lookupValues, m_work.activations) * m_valueBytes);
}

BatchWork ItemSpeed::batchWork(const ItemPlan& plan) const
{
    const ItemModel& model = m_job.itemModel;
    const double redone = plan.recompute ? 1 : 0;
    const double itemPasses = plan.batch * m_passes;
    BatchWork work = m_pass;
    work.products.count = work.attention.count = plan.batch;
    work.products.passes = work.attention.passes = m_passes * (trains() ? 1 + backwardPasses + redone : 1);
    work.treeWalk *= plan.batch * work.products.passes;
    work.activations.bytes *= itemPasses * (trains() ? m_constants.trainingTraffic + redone : 1);
    work.lookups.bytes *= itemPasses * (trains() ? tableUpdatePasses : 1);
    if (trains()) {
        work.weights = m_work.denseWeights / (plan.sharded ? plan.devices : 1) * itemOptimizerTraffic / m_bandwidth;
        return work;
    }
    if (model.sideFlops.base > 0)
        work.sideWork = plan.batch * (m_pass.arithmetic() + m_pass.activations.time()) *
                        (model.sideFlops / m_work.flops() / sideWorkShare);
    const double steps = m_passes / model.branches; // Branches share a batch.
    const Duration reading = steps * (m_work.denseWeights - model.decoderParameters) * m_weightBytes / m_bandwidth;
    work.weights = overlapped(work.arithmetic(), reading) - work.arithmetic();
    return work;
}

Duration ItemSpeed::inferenceExchange(const ItemPlan& plan) const
{
    const double branches = m_job.itemModel.branches;
    const DeviceGroup group(m_machine, plan.devices);
    const Bytes handedOn = plan.batch * branches * m_work.activations / m_work.depth * m_valueBytes;
    return m_passes / branches *
           (lookupExchange(group, plan.batch) + (plan.sharded ? plan.devices - 1 : 0) * group.send(handedOn));
}

Duration ItemSpeed::trainingExchange(const ItemPlan& plan, Duration work) const
{
    const DeviceGroup group(m_machine, plan.devices);
    // Gradients leave during the backward pass. Sharded weights are gathered for both passes.
    const Duration gradients = plan.sharded ? 3 * group.allGather(m_work.denseWeights * m_valueBytes)
                                            : group.allReduce(m_work.denseWeights * trainedValueBytes);
    const auto doublings = static_cast<double>(std::bit_width(static_cast<unsigned>(plan.devices - 1)));
    return std::max(itemNeverHidden * gradients, gradients - work * (plan.sharded ? 0.8 : 0.55)) +
           2 * lookupExchange(group, plan.batch) + itemStragglers * doublings * work;
}

BatchTime ItemSpeed::time(const ItemPlan& plan) const
{
    const BatchWork work = batchWork(plan);
    BatchTime time{.arithmetic = work.arithmetic(),
                   .traffic = work.activations.time() + work.weights,
                   .lookups = work.lookups.time()};
    const double runs = trains() ? work.products.passes : m_passes / m_job.itemModel.branches;
    time.overhead = layerOverhead(time.total(), runs * m_work.depth);
    if (!trains())
        time.decoding = decodingTime(plan.batch);
    if (plan.devices > 1)
        time.exchange = trains() ? trainingExchange(plan, time.total()) : inferenceExchange(plan);
    return time;
}

double ItemSpeed::itemsPerSecond(const ItemPlan& plan, Duration batchTime) const
{
    return itemRateOf(plan.devices, plan.batch, batchTime / units::second, shareAtWork(plan));
}

Estimate ItemSpeed::estimate(const ItemPlan& plan) const
{
    constexpr double wideningForUnknownLayers = 1.4;
    const BatchTime batchTime = time(plan);
    const bool staged = plan.sharded && !trains();
    Estimate estimate;
    estimate.devices = plan.devices;
    estimate.layout = {.pipelineParallel = staged ? plan.devices : 1,
                       .dataParallel = staged ? 1 : plan.devices,
                       .batch = trains() ? plan.batch : plan.batch * plan.devices,
                       .sharding = plan.sharded && trains() ? Sharding::Full : Sharding::None,
                       .recompute = plan.recompute ? Recompute::Full : Recompute::None,
                       .precision = m_precision};
    estimate.memory = memory(plan);
    estimate.rate = estimate.benchmarkRate = itemsPerSecond(plan, batchTime.total());
    estimate.range = itemCalibration().range(*m_machine.accelerator, plan.devices, itemClassOf(m_job));
    if (m_job.itemModel.depth == 0) // A custom model, or trees, whose prediction no published run measures.
        estimate.range = {std::pow(estimate.range.low, wideningForUnknownLayers),
                          std::pow(estimate.range.high, wideningForUnknownLayers)};
    estimate.modelFlopsUtilization = utilizationOf(estimate.rate, per(usefulFlops(), units::second), plan.devices,
                                                   peakOfDevice(m_machine, m_precision));
    estimate.bottleneck = batchTime.bottleneck();
    return estimate;
}

std::string_view itemClassOf(const Job& job)
{
    const bool thin = usesTrees(job) || job.itemModel.decodeSteps > 0;
    return thin ? "speech and trees" : "all";
}

namespace {

Precision askedItemPrecision(const Job& job, const Accelerator& chip)
{
    return job.itemModel.comparisons > 0 ? Precision::Fp32 : job.precision.value_or(usualPrecision(chip));
}

} // namespace

std::optional<Candidates> whyUnsuited(const Job& job, const Accelerator& chip)
{
    if (usesTrees(job) && chip.staticShapes)
        return Candidates{.obstacle = Obstacle::Unsuited,
                          .whyNone = "trees branch on every value, and would leave its matrix units idle."};
    if (chip.memoryBandwidth.base <= 0)
        return Candidates{.obstacle = Obstacle::Unsuited, .whyNone = "the catalog has no memory bandwidth for it."};
    const Precision asked = askedItemPrecision(job, chip);
    if (hasItemModel(job.kind) && !runnablePrecision(chip, asked))
        return Candidates{.obstacle = Obstacle::Precision, .whyNone = whyNotPrecision(chip, asked)};
    return std::nullopt;
}

Precision itemPrecision(const Job& job, const Accelerator& chip)
{
    return runnablePrecision(chip, askedItemPrecision(job, chip)).value_or(usualPrecision(chip));
}

} // namespace ridgepoint
