#pragma once

#include "estimate/calibration.h"

namespace ridgepoint {

/// The fitted constants of language-model inference; constants.cpp says what each means.
struct InferenceConstants {
    double bandwidthShare;
    double cacheShare;
    double scoreBytes;
    double matrixShare;
    double picojoules;
    double narrowFormatShare;
    double fourBitShare;
    double unpackedShare;
    double unpackBytes;
    double overlapLoss;
    double expertShare;
    double expertWidth;
    double expertSpread;
    double attentionShare;
    double layerTraffic;
    double layerMicroseconds;
    double routingMicroseconds;
    double quantizeMicroseconds;
    double stepMilliseconds;
    double sequenceMicroseconds;
    double requestMilliseconds;
    double exchangeLatency;
    double exchangeTransfer;
    double pipelineIdle;
    double longestOutput;
    double hostAgeing;
    double kernelAgeing;
    double spareMemory;
    double expertBandwidth;
    double launchMicroseconds;
    double exchangeOverlap;
    double pcieExchange;
    double cpuBandwidth;
    double cpuTiles;
    double defaultKernels;
    double defaultExperts;
    double defaultHost;
    double mtpAcceptance;
    double eagleAcceptance;
    double draftLayers;
    double joiningSteps;
    double waveShare;
    double handoverMilliseconds;
    double blockScaleShare;
    double exchangeAgeing;
    double setupMilliseconds;
    double defaultOffCuda;
};

const Calibration& inferenceCalibration();
InferenceConstants inferenceConstants(const Calibration& calibration, const Accelerator& chip, std::string_view engine);

/// The first of the job's software that has published runs on the chip's platform; otherwise vLLM where it has some.
/// Empty stands for the platform's own engine.
std::string_view servingEngine(const Job& job, const Accelerator& chip);
/// llama.cpp's quantized kernels run on a CPU's vector units.
inline bool usesCpuTiles(std::string_view engine)
{
    return engine != "llama.cpp";
}
/// A data center accelerator for which CUDA code must be ported. Engines choose their defaults on CUDA.
bool isOffCuda(const Accelerator& chip);
/// The power to which the range is raised: runs on default settings scatter more than tuned ones. See InferenceStack.
double inferenceWidening(const Accelerator& chip, double untuned);
/// The class of job by which the calibration keeps its ranges.
std::string_view inferenceClassOf(const ModelShape& model);

} // namespace ridgepoint
