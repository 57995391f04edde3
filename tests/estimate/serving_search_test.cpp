#include "estimate/sample_machines.h"
#include "estimate/serving/live_traffic.h"
#include "estimate/serving/search.h"
#include "models/presets.h"
#include "support/checks.h"
#include "support/suite.h"

#include <rapidcheck.h>

#include <algorithm>
#include <utility>

using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

Job serviceOf(std::string_view model)
{
    return {.kind = Kind::LlmServing, .model = *findPreset(model)};
}

Job anyInferenceJob()
{
    Job job{.kind = *rc::gen::element(Kind::LlmServing, Kind::LlmServing, Kind::LlmBatch)};
    job.model = modelPresets()[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, modelPresets().size()))];
    job.weightPrecision =
        *rc::gen::element<std::optional<Precision>>(std::nullopt, Precision::Fp8, Precision::Int4, Precision::Fp4);
    job.inputTokens = *rc::gen::element(1.0, 200.0, 2000.0, 30000.0, 1e6);
    job.outputTokens = *rc::gen::element(1.0, 2.0, 300.0, 8000.0);
    job.lengthVariation = *rc::gen::element(0.0, 0.3, 2.0);
    job.cachedInputShare = *rc::gen::element(0.0, 0.5, 0.99);
    job.maxTtft = *rc::gen::element(0.1, 1.0, 30.0) * second;
    job.maxTpot = *rc::gen::element(8.0, 30.0, 200.0) * millisecond;
    job.model.predictionLayers = *rc::gen::element(0, 1);
    job.tuning = *rc::gen::element(Tuning::Default, Tuning::Tuned);
    job.latencyPercentile = *rc::gen::element<std::optional<double>>(std::nullopt, 95.0, 99.9);
    job.disaggregate = *rc::gen::element<std::optional<bool>>(std::nullopt, std::nullopt, true, false);
    job.speculative = *rc::gen::element<std::optional<Speculation>>(
        std::nullopt, std::nullopt, std::nullopt, Speculation::Eagle, Speculation::Draft, Speculation::Ngram);
    job.maxContextTokens = *rc::gen::element<std::optional<int>>(std::nullopt, std::nullopt, 100000);
    return job;
}

double bestRateOfDevice(const Job& job, const Machine& machine)
{
    double best = 0;
    for (const Estimate& estimate : candidatesFor(job, machine).estimates)
        best = std::max(best, estimate.rate / estimate.devices);
    return best;
}

bool meetsTargets(const Job& job, const Estimate& estimate)
{
    return job.kind != Kind::LlmServing ||
           (*estimate.ttft <= job.maxTtft * (1 + 1e-9) && *estimate.tpot <= job.maxTpot * (1 + 1e-9));
}

double widthOf(const SpeedRange& range)
{
    return range.high / range.low;
}

} // namespace

class ServingSearchTest : public QObject {
    Q_OBJECT

    const Machine h100 = sampleMachine("h100-sxm", 8, 3200);

private slots:
    void everyCandidateFitsMeetsItsTargetsAndIsExplained()
    {
        QVERIFY(rc::check([] {
            const Job job = anyInferenceJob();
            const Machine machine = anyVariedMachine();
            const Candidates candidates = candidatesFor(job, machine);
            RC_ASSERT(candidates.estimates.empty() != candidates.whyNone.empty());
            for (const Estimate& replica : candidates.estimates) {
                RC_ASSERT(replica.rate > 0 && replica.rate <= replica.benchmarkRate);
                RC_ASSERT(replica.modelFlopsUtilization < 1);
                RC_ASSERT(replica.range.low < 1 && replica.range.high > 1);
                for (const Estimate& estimate : {replica, atLoad(job, machine, replica, replica.rate / 7)}) {
                    RC_ASSERT(estimate.memory.fits());
                    RC_ASSERT(meetsTargets(job, estimate));
                    Estimate traced = estimate;
                    traced.latency.reset(); // A language model's trace gives the two times for tokens instead.
                    RC_ASSERT(faultInTrace(job, machine, traced) == "");
                }
            }
        }));
    }

    void looserTargetsNeverLowerTheRate()
    {
        QVERIFY(rc::check([] {
            const Job job = anyInferenceJob();
            const Machine machine = anyVariedMachine();
            Job looser = job;
            (*rc::gen::arbitrary<bool>() ? looser.maxTpot : looser.maxTtft) *= *rc::gen::element(1.05, 2.0);
            RC_ASSERT(bestRateOfDevice(looser, machine) >= bestRateOfDevice(job, machine));
        }));
    }

    void aTargetOutOfReachIsNamed()
    {
        // Reading 139 GB on eight cards of 300 GB/s takes 58 ms.
        Job job = serviceOf("Llama-3.1-70B");
        job.maxTpot = 20 * millisecond;
        job.maxTtft = minute;
        const Candidates candidates = candidatesFor(job, sampleMachine("l4", 8));
        QCOMPARE(candidates.obstacle, Obstacle::Latency);
        VERIFY_SAYS(candidates.whyNone, "per token, but the target is 20 ms");
    }

    void aReplicaSpansMachinesOnlyOverAKnownNetwork()
    {
        const Job job = serviceOf("Llama-3.1-405B"); // 812 GB against 684 GB in a machine.
        VERIFY_SAYS(candidatesFor(job, sampleMachine("h100-sxm", 8)).whyNone, "no fast inter-node network");
        const Estimate estimate = candidatesFor(job, h100).estimates.at(0);
        QCOMPARE(estimate.devices, 16);
        QCOMPARE(estimate.layout.tensorParallel, 8);
        QCOMPARE(estimate.layout.pipelineParallel, 2);
    }

    void givenDegreesAreKept()
    {
        Job job = serviceOf("Llama-3.1-8B");
        job.tensorParallel = 4;
        job.pipelineParallel = 1;
        const std::vector<Estimate> estimates = candidatesFor(job, h100).estimates;
        QCOMPARE(estimates.size(), 1U);
        QCOMPARE(estimates[0].layout.tensorParallel, 4);
        job.tensorParallel = 3;
        VERIFY_SAYS(candidatesFor(job, h100).whyNone, "parallelism does not work");
    }

    void aServiceKeepsAtLeastTheHeadroomThatIsAsked()
    {
        Job job = serviceOf("Llama-3.1-8B");
        const Estimate usual = candidatesFor(job, h100).estimates.at(0);
        QVERIFY(usual.rate <= 0.95 * usual.benchmarkRate * (1 + 1e-9));
        job.trafficHeadroom = 0.3;
        const Estimate service = candidatesFor(job, h100).estimates.at(0);
        QCOMPARE(service.rate, 0.7 * service.benchmarkRate);
        job.kind = Kind::LlmBatch;
        const Estimate batch = candidatesFor(job, h100).estimates.at(0);
        QCOMPARE(batch.rate, batch.benchmarkRate);
    }

    void aLongerReplyNeverRaisesTheRate()
    {
        Job job = serviceOf("Llama-3.3-70B");
        double last = 1e9;
        for (const double tokens : {1, 2, 5, 30, 250}) {
            job.outputTokens = tokens;
            const double rate = bestRateOfDevice(job, h100);
            QVERIFY2(rate <= last * 1.01, qPrintable(QString::number(tokens)));
            last = rate;
        }
    }

    void aHigherPercentileNeverRaisesTheRate()
    {
        QVERIFY(rc::check([] {
            Job job = anyInferenceJob();
            const Machine machine = anyVariedMachine();
            job.latencyPercentile.reset();
            double last = bestRateOfDevice(job, machine);
            for (const double percent : {50.0, 95.0, 99.0}) {
                job.latencyPercentile = percent;
                RC_ASSERT(std::exchange(last, bestRateOfDevice(job, machine)) * (1 + 1e-9) >=
                          bestRateOfDevice(job, machine));
            }
        }));
    }

    void aCacheMissCountsAtAHighPercentile()
    {
        // 30,000 tokens through 8 B weights take over 0.4 s at the H100's peak; the uncached twentieth, 0.02 s.
        Job job = serviceOf("Llama-3.1-8B");
        job.inputTokens = 30000;
        job.lengthVariation = 0;
        job.cachedInputShare = 0.95;
        job.maxTtft = 0.4 * second;
        const Machine card = sampleMachine("h100-sxm", 1);
        QVERIFY(bestRateOfDevice(job, card) > 0);
        job.latencyPercentile = 99;
        QCOMPARE(candidatesFor(job, card).obstacle, Obstacle::Latency);
    }

    void theSearchDoesAsWellAsAnySettingThatItMayChoose()
    {
        Job open = serviceOf("DeepSeek-R1");
        open.maxTpot = 40 * millisecond;
        const Machine machine = sampleMachine("h200-sxm", 8, 3200);
        for (const bool separate : {false, true}) {
            for (const Speculation method : {Speculation::None, Speculation::Mtp}) {
                Job job = open;
                job.disaggregate = separate;
                job.speculative = method;
                for (const Estimate& estimate : candidatesFor(job, machine).estimates) {
                    QCOMPARE(estimate.layout.prefillDevices > 0, separate);
                    QCOMPARE(estimate.layout.speculation, method);
                }
                QVERIFY(bestRateOfDevice(job, machine) > 0);
                QVERIFY(bestRateOfDevice(open, machine) >= bestRateOfDevice(job, machine));
            }
        }
    }

    void settingsThatCannotBeMetAreNamed()
    {
        Job job = serviceOf("Llama-3.1-8B");
        job.speculative = Speculation::Mtp;
        VERIFY_SAYS(candidatesFor(job, h100).whyNone, "prediction layers");
        job.speculative.reset();
        job.disaggregate = true;
        VERIFY_SAYS(candidatesFor(job, sampleMachine("h100-sxm", 1)).whyNone, "two copies of the model");
    }

    void deepSeeksPublishedDayIsWithinHalfAgain()
    {
        // 608 B input and 168 B output tokens in a day, on 226.75 machines of eight H800 on average.
        Job job = serviceOf("DeepSeek-R1");
        job.inputTokens = 4343;
        job.outputTokens = 1200;
        job.cachedInputShare = 0.563;
        job.kvPrecision = Precision::Bf16;
        job.maxTpot = 50 * millisecond;
        job.maxTtft = 5 * second;
        const double asItComes = 1620 / bestRateOfDevice(job, h100);
        job.tuning = Tuning::Tuned;
        const double tuned = 1620 / bestRateOfDevice(job, h100);
        qInfo("%.0f devices tuned and %.0f with default settings, against 1,814", tuned, asItComes);
        QVERIFY(tuned > 1814 / 1.5 && tuned < 1814 * 1.5 && asItComes > tuned);
    }

    void theLongestRequestFitsEveryReplica()
    {
        // 126,195 tokens of 131,072 bytes are 16.5 GB, beside 16 GB of weights on cards of 24 GB.
        Job job = serviceOf("Llama-3.1-8B");
        job.maxTtft = 10 * second;
        job.maxTpot = second;
        const Machine cards = sampleMachine("l4", 4);
        QCOMPARE(candidatesFor(job, cards).estimates.at(0).devices, 1);
        job.maxContextTokens = 126195;
        const Estimate estimate = candidatesFor(job, cards).estimates.at(0);
        QCOMPARE(estimate.devices, 2);
        QVERIFY(2 * atLoad(job, cards, estimate, 0.01).memory[MemoryPart::KvCache] >= 126195.0 * 131072 * byte);
        VERIFY_SAYS(candidatesFor(job, sampleMachine("l4", 1)).whyNone, "the longest request");
    }

    void requestsAtOnceSetTheFewestReplicas()
    {
        // Five requests of 42.9 GB and 72.7 GB of weights are more than three cards of 85.5 GB hold.
        Job job = serviceOf("Llama-3.3-70B");
        job.weightPrecision = Precision::Fp8;
        job.kvPrecision = Precision::Bf16;
        job.inputTokens = 130072;
        job.outputTokens = 1000;
        job.maxTtft = 10 * minute;
        job.concurrentRequests = 5;
        int fewest = 1000;
        for (const Estimate& estimate : candidatesFor(job, h100).estimates)
            fewest = std::min(fewest, estimate.devices * estimate.fewestReplicas);
        QCOMPARE(fewest, 4);
    }

    void lessLoadMeansASmallerBatchAndQuickerTokens()
    {
        const Job job = serviceOf("Llama-3.1-8B");
        const Estimate full = candidatesFor(job, h100).estimates.at(0);
        const Estimate light = atLoad(job, h100, full, full.rate / 10);
        QVERIFY(light.layout.batch < full.layout.batch / 5);
        QVERIFY(*light.tpot < *full.tpot && *light.ttft < *full.ttft);
        QCOMPARE(light.rate, full.rate);
    }

    void rangesWidenWhereEvidenceIsThin()
    {
        const Calibration& calibration = inferenceCalibration();
        const auto width = [&](std::string_view id, int devices, std::string_view jobClass = "all") {
            return widthOf(calibration.range(*sampleMachine(id, 1).accelerator, devices, jobClass));
        };
        const double ample = width("h100-sxm", 8);
        QVERIFY(width("jetson-agx-orin-64", 1) > ample);
        QVERIFY(width("tpu-v6e", 8) > ample);
        QVERIFY(width("tpu-v5p", 8) > width("tpu-v6e", 8));
        QVERIFY(width("xeon-spr", 1) > width("l4", 1));
        QVERIFY(width("h100-sxm", 512) > ample);
        QVERIFY(width("h100-sxm", 8, "experts") > ample);
    }

    void aBenchmarkOfTheUsersAnchorsSpeedAndNarrowsTheRange()
    {
        const Machine card = sampleMachine("h100-sxm", 1);
        for (const Kind kind : {Kind::LlmServing, Kind::LlmBatch}) {
            for (const double measured : {900.0, 9000.0}) {
                Job job = serviceOf("Llama-3.1-8B");
                job.kind = kind;
                const Estimate modeled = candidatesFor(job, card).estimates.at(0);
                job.benchmarks = {{"h100-sxm", measured}};
                Estimate anchored = candidatesFor(job, card).estimates.at(0);
                QCOMPARE(anchored.benchmarkRate * job.outputTokens, measured);
                QVERIFY(anchored.range.anchored && widthOf(anchored.range) < widthOf(modeled.range));
                QVERIFY(meetsTargets(job, anchored));
                QVERIFY(meetsTargets(job, atLoad(job, card, anchored, anchored.rate / 2)));
                anchored.latency.reset();
                QCOMPARE(faultInTrace(job, card, anchored), "");
                QVERIFY(!candidatesFor(job, sampleMachine("h200-sxm", 1)).estimates.at(0).range.anchored);
            }
        }
    }

    void aCalibrationSurvivesItsFileAndKeepsItsBounds()
    {
        const std::vector<ConstantSpec> specs{{"share", "A share", "", 0.5, 0.2, 0.9},
                                              {"time", "A time", "ms", 3, 1, 9}};
        const Calibration read =
            Calibration::parse("name,scope,of,value\nshare,shared,,0.6\nshare,platform,nvidia,1.25\n"
                               "share,engine,quick,2\nretired,shared,,7\n",
                               specs);
        const Calibration again = Calibration::parse(read.toCsv(), specs);
        std::array<double, 2> values{};
        again.resolve(*h100.accelerator, "", values);
        QCOMPARE(values, (std::array{0.75, 3.0}));
        again.resolve(*h100.accelerator, "quick", values);
        QCOMPARE(values[0], 0.9);
        again.resolve(*sampleMachine("mi300x", 8).accelerator, "unheard-of", values);
        QCOMPARE(values[0], 0.6);
    }
};

RIDGEPOINT_TEST(ServingSearchTest)
#include "serving_search_test.moc"
