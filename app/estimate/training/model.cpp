#include "estimate/training/model.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double trainingBandwidthShare = 0.8;
constexpr double cpuTrainingShare = 0.3;    // Assumed: no run on a CPU is published.
constexpr double fourBitWeightBits = 4.127; // With the doubly quantized scales of QLoRA.
constexpr double fusedLogitBytes = 3;
constexpr double fusedLaunchShare = 0.15;
constexpr double logitTrafficPasses = 2;
constexpr int usualVirtualStages = 4;
constexpr double localShardingMemoryShare = 0.5;
constexpr double rotaryWidthOfLatentHead = 64; // In its queries and keys, but not in its values.
constexpr double usualTrainedHead = 128;

int linkedInLargeCluster(const Machine& machine)
{
    const Accelerator& chip = *machine.accelerator;
    return chip.podMachineDevices == machine.devices ? chip.linkDomain : machine.devices;
}

} // namespace

TrainingStack stackOf(const Job& job)
{
    TrainingStack stack;
    if (std::ranges::count(job.software, "unsloth") > 0)
        stack = withUnsloth(stack);
    stack.offload = job.offload.value_or(stack.offload);
    return stack;
}

TrainingStack withUnsloth(TrainingStack stack)
{
    stack.unsloth = true;
    stack.unfused = 0;
    stack.offload = std::max(stack.offload, Offload::Activations);
    return stack;
}

TrainingStack stackOf(const Job& job, const Layout& layout)
{
    TrainingStack stack = layout.unsloth ? withUnsloth(stackOf(job)) : stackOf(job);
    stack.offload = layout.offload;
    return stack;
}

bool hasSeparateHost(const Accelerator& chip)
{
    return chip.deviceClass == DeviceClass::DataCenter ||
           (chip.deviceClass != DeviceClass::Cpu && chip.linkBandwidth.base > 0);
}

TrainingModel::TrainingModel(const Job& job, const Machine& machine, Precision precision,
                             const TrainingConstants& constants, const TrainingStack& stack)
    : m_job(job), m_machine(machine), m_precision(precision), m_constants(constants), m_stack(stack),
      m_usableMemory(memoryOfDevice(machine))
{
    if (!hasSeparateHost(*machine.accelerator))
        m_stack.offload = Offload::None;
    countWork();
    setRates();
}

void TrainingModel::countWork()
{
    const ModelShape& shape = m_job.model;
    const double hidden = shape.hidden;
    const double expertsVisited = shape.activeExperts + shape.sharedExperts;
    const double denseLayers = shape.layers - shape.expertLayers;
    const double mlpWidth =
        (denseLayers * shape.ffn + shape.expertLayers * expertsVisited * shape.expertFfn) / shape.layers;
    const double mlpMatrices = shape.gated ? 3 : 2;
    const double queries = static_cast<double>(shape.heads) * shape.headDim;
    const double keys = static_cast<double>(shape.kvHeads) * shape.headDim;

    m_headWeights = hidden * shape.vocabulary;
    m_bodyWeights = std::max(1.0, shape.activeParameters - shape.embeddingParameters);
    m_routedWeights = shape.experts > 0 ? shape.expertParameters * shape.activeExperts / shape.experts : 0;
    const double length = m_stack.documentLength.value_or(m_job.sequenceLength);
    const double attended = meanAttendedKeys(shape, length);
    const double values =
        shape.latentAttention ? std::max(queries / 2, queries - shape.heads * rotaryWidthOfLatentHead) : queries;
    m_attentionFlops = 2 * (queries + values) * attended * units::flop + indexerFlops(shape, length / 2);
    // A block that the edge of a mask crosses is computed whole. A sliding window has two such edges.
    const double edges = shape.fullAttentionLayers + (shape.window < length ? 2 : 1) * shape.windowLayers;
    m_maskedAttention = 1 + edges * std::min(m_constants.attentionBlock, length) / 2 / std::max(1.0, attended);
    m_layerValues = 4 * hidden + 2 * queries + 2 * keys + mlpMatrices * mlpWidth;
    // The backward pass does not need the result of a layer's last product, and compiled code leaves it out.
    m_fullRedo = 1 - (m_machine.accelerator->staticShapes ? 1 : 1 - generality()) *
                         std::min(0.5, shape.layers * mlpWidth * hidden / m_bodyWeights);
    if (isAdapting()) { // On every projection but those of routed experts.
        m_adapterWeights = m_job.loraRank * (shape.layers * (4 * hidden + 2 * queries + 2 * keys) +
                                             denseLayers * mlpMatrices * (hidden + shape.ffn));
    }

    m_valueBytes = std::max(2.0, bitsPerValue(m_precision) / 8) * units::byte;
    m_bytesPerWeight = m_valueBytes;
    if (m_job.method == Method::Qlora) {
        const double tableShare = shape.embeddingParameters / shape.parameters;
        m_bytesPerWeight = tableShare * m_valueBytes + (1 - tableShare) * fourBitWeightBits / 8 * units::byte;
    }
    m_keptPerLayer = m_layerValues * std::lerp(1.0, m_constants.keptActivations, m_stack.unfused) * m_valueBytes;
    m_logitBytes = std::lerp(fusedLogitBytes, m_constants.logitBytes, m_stack.unfused) * units::byte;
}

void TrainingModel::setRates()
{
    const Accelerator& chip = *m_machine.accelerator;
    const double age = std::clamp(newestSoftwareYear - m_stack.year, 0, 6);
    const double share = m_constants.matrixShare * (chip.deviceClass == DeviceClass::Cpu ? cpuTrainingShare : 1);
    const auto sustained = [&](Precision precision) {
        return sustainedMatrixRate(m_machine, precision, share, m_constants.picojoules);
    };
    // Attention and the output layer stay in 16 bits when the other products are narrower.
    const double halvings = std::max(0.0, std::log2(16 / bitsPerValue(m_precision)));
    m_headRate = sustained(halvings > 0 ? usualPrecision(chip) : m_precision);
    m_productRate = sustained(m_precision) * std::pow(m_constants.narrowFormatShare, halvings);

    // Older kernels leave more of a fast chip idle, and so do narrow heads, whose softmax is the same work.
    const double staleness =
        std::pow(1 + m_constants.attentionAgeing, age + m_constants.attentionLag * generality()) - 1;
    const double speed = petaflopsOf(m_machine);
    const double headDim = std::max(16, m_job.model.headDim);
    const double softmax = m_constants.softmaxWidth * speed;
    const double narrowness =
        std::max((1 + softmax / headDim) / (1 + softmax / usualTrainedHead), std::sqrt(tilePadding(chip, headDim)));
    m_attentionRate = m_headRate * (m_constants.attentionShare / ((1 + staleness * std::min(1.0, speed)) * narrowness));

    m_bandwidth = bandwidthOfDevice(m_machine);
    m_trafficFactor =
        std::pow(m_constants.unfusedTraffic, m_stack.unfused) * std::pow(1 + m_constants.trafficAgeing, age);
    m_routingFactor = std::pow(1 + m_constants.routingAgeing, age);
    // Transformers multiplies all experts in one call from version 5, of 2026.
    m_expertLoops = age > 0 ? eagerness() : 0;
    m_castMoves = halvings > 0 ? m_constants.castTraffic * generality() : 0;

    if (!chip.staticShapes) { // A compiled graph is issued once.
        m_launchPerLayer =
            m_constants.launchMilliseconds * std::pow(fusedLaunchShare, 1 - m_stack.unfused) * units::millisecond;
    }
}

Traffic TrainingModel::traffic(Bytes bytes) const
{
    return {bytes, m_bandwidth, trainingBandwidthShare};
}

Flops TrainingModel::usefulFlops() const
{
    return productPasses() * forwardProductFlops() + 3 * m_attentionFlops;
}

ModelSplit TrainingModel::split(int tensor, int pipeline, int context, int expert) const
{
    const ModelShape& shape = m_job.model;
    const Accelerator& chip = *m_machine.accelerator;
    ModelSplit split{.tensor = tensor, .context = context, .expert = expert};
    split.tokensPerSequence = static_cast<double>(m_job.sequenceLength) / context;

    const double denseProducts =
        std::max(0.0, m_bodyWeights - m_routedWeights) * tilePadding(chip, 1.0 * shape.ffn / tensor);
    const double expertWidth = std::max(1.0, 1.0 * shape.expertFfn / (expert > 1 ? 1 : tensor));
    const double routedProducts = m_routedWeights / m_constants.expertShare *
                                  (1 + m_constants.expertWidth / expertWidth) * tilePadding(chip, expertWidth) *
                                  (expert > 1 ? m_stack.expertImbalance : 1);
    const double products = (denseProducts + routedProducts + 1.5 * m_adapterWeights) * tilePadding(chip, shape.hidden);
    const double moves = m_constants.layerTraffic + m_castMoves + (isAdapting() ? m_constants.adapterTraffic : 0);
    const double routedValues =
        m_constants.routingTraffic * m_routingFactor * shape.expertLayers * shape.activeExperts * shape.hidden;
    // Each tensor-parallel rank reads and writes the whole hidden state around its products.
    const double gatheredValues = 4.0 * shape.layers * shape.hidden * (tensor - 1);
    const double values = (moves * m_layerValues * shape.layers + routedValues) * m_trafficFactor + gatheredValues;
    split.products = {1.0 / tensor, 1, layerFlops(), products / m_bodyWeights, m_productRate};
    const double merging = 1 + m_constants.contextLoss * generality() * (context > 1 ? std::log2(context) : 0);
    split.attention = {1.0 / tensor, 1, m_attentionFlops, m_maskedAttention * merging, m_attentionRate};
    split.traffic = values / tensor * m_valueBytes;
    split.head = headFlops() / tensor / m_headRate +
                 traffic(logitTrafficPasses * shape.vocabulary / (3.0 * tensor) * m_logitBytes).time();

    const Duration allLayers = split.products.time() + split.attention.time() + traffic(split.traffic).time();
    split.headInLayers = split.head / allLayers * shape.layers;
    split.stageLayers = shape.layers;
    // A token travels once to a device, however many of its experts are there.
    split.expertCopies = expert > 1 ? expert * (1 - std::pow(1 - 1.0 / expert, shape.activeExperts)) : 0;
    split.denseWeights = (shape.parameters - shape.expertParameters) / tensor;
    split.expertWeights = shape.expertParameters / std::max(tensor, expert);
    split.adapterWeights = m_adapterWeights / tensor;

    const int linked = linkedInLargeCluster(m_machine);
    split.tensorGroup = DeviceGroup(m_machine, tensor, 1, linked);
    split.contextGroup = DeviceGroup(m_machine, context, tensor, linked);
    split.expertGroup = DeviceGroup(m_machine, expert, 1, linked);
    dealOut(split, pipeline);
    return split;
}

void TrainingModel::dealOut(ModelSplit& split, int pipeline) const
{
    if (pipeline == 1)
        return;
    const ModelShape& shape = m_job.model;
    split.pipeline = pipeline;
    // Whole layers go to each stage, and the last stage gives up some to make room for the output layer.
    const int wholeLayers = (shape.layers + pipeline - 1) / pipeline;
    const double load = shape.layers + split.headInLayers;
    const double stageShare = std::max({load / pipeline, 1.0 * wholeLayers, split.headInLayers}) / load;
    split.products.count = split.attention.count *= stageShare;
    split.traffic *= stageShare;
    split.head *= stageShare;
    split.stageLayers *= stageShare;

    const double layerShare = 1.0 * wholeLayers / shape.layers;
    const double denseBody = shape.parameters - shape.expertParameters - shape.embeddingParameters;
    split.denseWeights = (denseBody * layerShare + m_headWeights) / split.tensor;
    split.expertWeights *= layerShare;
    split.adapterWeights *= layerShare;
    split.pipelineGroup = DeviceGroup(m_machine, pipeline, std::max(split.tensor * split.context, split.expert),
                                      linkedInLargeCluster(m_machine));
}

bool TrainingModel::mayShardLocally(int linked) const
{
    return (m_stack.shardsLocally || linked > m_machine.devices) &&
           stateBytes() / linked < localShardingMemoryShare * m_usableMemory;
}

Replication TrainingModel::replicate(const ModelSplit& split, int devices) const
{
    const int linked = linkedDevices(m_machine, devices);
    const int stage = std::max(1, devices / split.pipeline);
    const int expertStride = std::max(split.tensor, split.expert);
    const auto holders = [&](int among, int stride) {
        return DeviceGroup(m_machine, std::max(1, among / stride), stride, linked);
    };
    Replication replication{.devices = devices, .replicas = std::max(1, devices / split.devices())};
    replication.denseShards = replication.dense = holders(stage, split.tensor);
    if (split.expertWeights > 0)
        replication.expertShards = replication.experts = holders(stage, expertStride);

    if (split.pipeline == 1 && linked < stage && linked >= expertStride && mayShardLocally(linked)) {
        replication.denseShards = holders(linked, split.tensor);
        if (split.expertWeights > 0)
            replication.expertShards = holders(linked, expertStride);
        replication.shardCopies = holders(stage, linked);
    }
    return replication;
}

int TrainingModel::virtualStages(const ModelSplit& split, double microBatches) const
{
    if (split.pipeline == 1 || microBatches < split.pipeline)
        return 1;
    return m_stack.virtualStages.value_or(std::clamp(m_job.model.layers / split.pipeline, 1, usualVirtualStages));
}

} // namespace ridgepoint
