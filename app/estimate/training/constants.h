#pragma once

#include "estimate/calibration.h"

namespace ridgepoint {

/// The fitted constants of language-model training; constants.cpp says what each means.
struct TrainingConstants {
    double matrixShare;
    double picojoules;
    double narrowFormatShare;
    double expertShare;
    double expertWidth;
    double attentionShare;
    double attentionBlock;
    double softmaxWidth;
    double contextLoss;
    double attentionAgeing;
    double attentionLag;
    double routingAgeing;
    double castTraffic;
    double layerTraffic;
    double unfusedTraffic;
    double trafficAgeing;
    double routingTraffic;
    double adapterTraffic;
    double dequantizeTraffic;
    double selectiveRedo;
    double launchMilliseconds;
    double expertLaunch;
    double shardingLaunch;
    double tensorExposed;
    double expertExposed;
    double stragglers;
    double keptActivations;
    double selectiveKept;
    double logitBytes;
    double allocatorHeadroom;
    double stateHeadroom;
    double workspaceGibibytes;
};

const Calibration& trainingCalibration();
TrainingConstants trainingConstants(const Calibration& calibration, const Accelerator& chip,
                                    std::string_view framework = {});

} // namespace ridgepoint
