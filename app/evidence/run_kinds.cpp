#include "evidence/item_runs.h"
#include "evidence/llm_inference_runs.h"
#include "evidence/predictor.h"
#include "evidence/rl_runs.h"
#include "evidence/training_runs.h"

namespace ridgepoint {

std::span<const RunKind> runKinds()
{
    static const std::vector<RunKind> kinds{
        llmInferenceRuns(),
        llmTrainingRuns(),
        rlRuns(),
        otherRuns(),
    };
    return kinds;
}

} // namespace ridgepoint
