#include "core/input_error.h"
#include "estimate/serving/search.h"
#include "evidence/run_facts.h"
#include "evidence/software_age.h"
#include "models/presets.h"
#include "support/checks.h"
#include "support/suite.h"

#include <algorithm>
#include <set>

using namespace ridgepoint;
using testing::refusalOf;

namespace {

using Settings = std::map<std::string, std::string>;

const Catalog& predictionCatalog()
{
    static const CatalogPtr catalog = shippedCatalog();
    return *catalog;
}

/// A closed-loop run of Llama 3.1 8B on one H100, with these settings changed.
RunPrediction predicted(Settings settings, const ShapeLibrary& shapes = {})
{
    settings.insert({{"accelerator", "h100-sxm"},
                     {"devices", "1"},
                     {"model", "meta-llama/Llama-3.1-8B-Instruct"},
                     {"input_tokens", "1000"},
                     {"output_tokens", "500"},
                     {"concurrency", "16"}});
    TextTable table{.rows = {{}}};
    for (const auto& [column, cell] : settings) {
        table.columns.push_back(column);
        table.rows[0].append(cell);
    }
    return predictRuns(runKindOf(table, "runs.csv"), table, predictionCatalog(), shapes).front();
}

double throughputWith(const Settings& settings)
{
    return predicted(settings).predicted[0].value_or(0);
}

} // namespace

class PredictTest : public QObject {
    Q_OBJECT

private slots:
    void measurementsAndSourcesChangeNoPrediction()
    {
        const ShapeLibrary shapes;
        for (const PublishedRuns& runs : publishedRuns()) {
            TextTable blind = runs.table;
            std::vector<std::string_view> hidden{"source_id",      "publisher",       "throughput_basis",
                                                 "derivation",     "inferred",        "flags",
                                                 "note",           "origin",          "power_w",
                                                 "mean_in_flight", "accepted_tokens", "implied_sequence_tokens",
                                                 "training_mfu"};
            for (const MeasureSpec& measure : runs.kind->measures)
                hidden.push_back(measure.column);
            for (std::string& column : blind.columns)
                column += std::ranges::count(hidden, column) > 0 ? "_hidden" : "";
            QCOMPARE(&runKindOf(blind, "runs.csv"), runs.kind);
            const auto seeing = predictRuns(*runs.kind, runs.table, predictionCatalog(), shapes);
            const auto unseeing = predictRuns(*runs.kind, blind, predictionCatalog(), shapes);
            QVERIFY(std::ranges::equal(seeing, unseeing, {}, &RunPrediction::predicted, &RunPrediction::predicted));
        }
    }

    void anRlRowGivesARateAndAStepThatAgree()
    {
        Settings settings{{"devices", "16"},
                          {"prompts_per_step", "64"},
                          {"samples_per_prompt", "32"},
                          {"mean_prompt_tokens", "100"},
                          {"mean_response_tokens", "900"},
                          {"max_sequence_tokens", "4096"}};
        const auto rlRun = [&settings](const char* layout) {
            settings["training_layout"] = layout;
            settings["tokens_per_s_per_device"] = settings["step_s"] = "";
            return predicted(settings);
        };
        const RunPrediction run = rlRun("tp4 pp2");
        QCOMPARE(run.predicted[0].value_or(0) * 16 * run.predicted[1].value_or(0), 64 * 32 * 1000.0);
        QVERIFY(run.low < run.predicted[0] && run.high > run.predicted[0]);
        QCOMPARE(rlRun("TP4PP2vpp2").predicted[0].value_or(0), run.predicted[0].value_or(-1));
        QVERIFY(rlRun("tp1").predicted[0] != run.predicted[0]);
        settings["model"] = "deepseek-ai/DeepSeek-R1";
        VERIFY_SAYS(rlRun("").whyNot, "do not fit on");
    }

    void aRunGetsTheSpeedThatAComparisonWould()
    {
        const Job job{.kind = Kind::LlmBatch,
                      .model = *findPreset("Llama-3.1-8B"),
                      .inputTokens = 1000,
                      .outputTokens = 500,
                      .lengthVariation = 0};
        const Machine machine{.accelerator = predictionCatalog().accelerator("h100-sxm")};
        const double compared = 500 * candidatesFor(job, machine).estimates.at(0).benchmarkRate;
        VERIFY_WITHIN(throughputWith({{"concurrency", ""}}) / compared, 1, 0.005);
    }

    void throughputAgreesWithTheTimesForTokens()
    {
        const Measures measures = predicted({{"load", "static"}}).predicted;
        QCOMPARE(*measures[0], 16 * 500 * 1000 / (*measures[1] + 499 * *measures[2]));
    }

    void replicasShareTheLoad()
    {
        QCOMPARE(throughputWith({{"devices", "4"}, {"tensor_parallel", "1"}, {"concurrency", "64"}}),
                 4 * throughputWith({}));
        QCOMPARE(throughputWith({{"devices", "4"}, {"tensor_parallel", "1"}, {"concurrency", "1"}}),
                 throughputWith({{"concurrency", "1"}}));
    }

    void requestsBeyondTheBatchLimitWait()
    {
        const RunPrediction limited = predicted({{"concurrency", "64"}, {"max_batch", "16"}});
        VERIFY_WITHIN(*limited.predicted[0] / throughputWith({}), 1, 0.02);
        // Three rounds of others are ahead of a request, and half as many in the first of ten rounds.
        QVERIFY(*limited.predicted[1] > (0.9 * 3 + 0.1 * 1.5) * 499 * *limited.predicted[2]);
    }

    void anOpenLoadGetsWhatIsOfferedUntilItIsTooMuch()
    {
        const auto offered = [](const char* rate) {
            return predicted({{"load", "open"}, {"concurrency", ""}, {"request_rate", rate}}).predicted;
        };
        QCOMPARE(*offered("2")[0], 2 * 500.0);
        QVERIFY(*offered("1000")[0] < 1.1 * throughputWith({{"concurrency", ""}}));
        for (const size_t latency : {1, 2})
            QVERIFY(*offered("2")[latency] < *offered("8")[latency] &&
                    *offered("8")[latency] < *offered("1000")[latency]);
        const Measures light = offered("8");
        QVERIFY(*light[1] <= *light[3] && *light[3] < *light[4] && *light[2] <= *light[5] && *light[5] < *light[6]);
    }

    void separatePrefillSparesTheTokensAndDelaysTheFirst()
    {
        const Measures mixed = predicted({{"input_tokens", "8000"}, {"concurrency", "4"}}).predicted;
        const Measures separate = predicted({{"input_tokens", "8000"},
                                             {"concurrency", "4"},
                                             {"devices", "2"},
                                             {"tensor_parallel", "1"},
                                             {"prefill_devices", "1"}})
                                      .predicted;
        QVERIFY(*separate[2] < *mixed[2]);
        QVERIFY(*separate[1] > *predicted({{"input_tokens", "8000"}, {"concurrency", "1"}}).predicted[1]);
    }

    void everyChipOfTheCatalogIsPredictedWithAnyEngine()
    {
        for (const Accelerator& chip : predictionCatalog().accelerators()) {
            const RunPrediction run = predicted({{"accelerator", chip.id},
                                                 {"model", "Llama-3.2-1B"},
                                                 {"engine", "next-years-engine"},
                                                 {"engine_version", "nightly"}});
            QVERIFY2(run.whyNot.empty(), run.whyNot.c_str());
            QVERIFY(0 < *run.low && *run.low < *run.predicted[0] && *run.predicted[0] < *run.high);
        }
    }

    void pitfall11ALargeExpertModelUnderHeavyLoad()
    {
        // Reported for Kimi K2.5, which has this shape: 192 tokens/s for each GPU, where a planner promised 884.
        const double each = throughputWith({{"accelerator", "b200"},
                                            {"devices", "8"},
                                            {"tensor_parallel", "8"},
                                            {"engine", "vllm"},
                                            {"model", "moonshotai/Kimi-K2-Instruct"},
                                            {"weight_precision", "fp4"},
                                            {"input_tokens", "8192"},
                                            {"output_tokens", "1024"},
                                            {"concurrency", "384"}}) /
                            8;
        qInfo("%.0f tokens/s for each GPU, against 192 measured", each);
        QVERIFY(each > 192.44 && each < 883.70);
    }

    void aRowThatCannotBePredictedSaysWhy()
    {
        const auto whyNot = [](const Settings& settings) {
            const RunPrediction run = predicted(settings);
            return run.predicted[0] || run.low ? "predicted" : run.whyNot;
        };
        VERIFY_SAYS(whyNot({{"model", "meta-llama/Llama-3.1-80B-Instruct"}}), "unknown model");
        VERIFY_SAYS(whyNot({{"accelerator", "h100-smx"}}), "h100-sxm");
        VERIFY_SAYS(whyNot({{"input_tokens", "-5"}}), "input_tokens");
        VERIFY_SAYS(whyNot({{"output_tokens", "1e300"}}), "output_tokens");
        VERIFY_SAYS(whyNot({{"devices", "1.5"}}), "whole number");
        VERIFY_SAYS(whyNot({{"tensor_parallel", "2"}}), "more than devices");
        VERIFY_SAYS(whyNot({{"weight_precision", "fp7"}}), "weight_precision");
        VERIFY_SAYS(whyNot({{"load", "bursty"}}), "closed, static, offline or prefill");
        VERIFY_SAYS(whyNot({{"load", "open"}}), "request_rate is empty");
        VERIFY_SAYS(whyNot({{"tuning", "fast"}}), "default or tuned");
        VERIFY_SAYS(whyNot({{"speculative", "medusa"}}), "none, mtp");
        VERIFY_SAYS(whyNot({{"prefill_devices", "1"}}), "must add up to devices");
        VERIFY_SAYS(whyNot({{"model", "Llama-3.1-405B"}}), "the weights need 812 GB");
    }

    void missingColumnsAreNamed()
    {
        const TextTable runs = parseCsv("accelerator,model,input_tokens,ttft_ms\nh100-sxm,x,1,2\n", "runs.csv");
        const std::string message = refusalOf([&] { runKindOf(runs, "runs.csv"); });
        VERIFY_SAYS(message, "runs.csv");
        VERIFY_SAYS(message, "the column output_tokens is missing");
    }

    void pointsGroupThousandsBesideDecimalCommas()
    {
        const TextTable runs = parseCsv("accelerator;devices;model;input_tokens;output_tokens;concurrency;tpot_ms\n"
                                        "h100-sxm;1;meta-llama/Llama-3.1-8B-Instruct;1.000;500;16;8,5\n",
                                        "runs.csv");
        const RunPrediction run = predictRuns(runKindOf(runs, "runs.csv"), runs, predictionCatalog(), {}).front();
        QCOMPARE(*run.predicted[0], throughputWith({}));
        QCOMPARE(*run.measured[2], 8.5);
    }

    void aShapesFileAddsModels()
    {
        const std::string header = "model,layers,hidden,heads,kv_heads,head_dim,ffn,vocab\n";
        ShapeLibrary shapes;
        shapes.add(parseCsv(header + "ours,32,4096,32,8,128,14336,128256\n", "shapes.csv"), "shapes.csv");
        VERIFY_WITHIN(*predicted({{"model", "Ours"}}, shapes).predicted[0] / throughputWith({}), 1, 1e-3);
        const TextTable bad = parseCsv(header + "ours,32,wide,32,8,128,14336,128256\n", "shapes.csv");
        VERIFY_SAYS(refusalOf([&] { shapes.add(bad, "shapes.csv"); }), "line 2, hidden");
    }

    void predictingAgainReplacesTheAddedColumns()
    {
        const TextTable runs =
            parseCsv("accelerator,model,input_tokens,output_tokens\nl4,Llama-3.2-1B,100,10\nl4,x,1,1\n", "runs.csv");
        const RunKind& kind = runKindOf(runs, "runs.csv");
        const auto predict = [&kind](const TextTable& table) {
            return withPredictions(kind, table, predictRuns(kind, table, predictionCatalog(), {}));
        };
        const TextTable once = predict(runs);
        QVERIFY(!once.cell(0, "predicted_output_tokens_per_s").empty() && once.cell(0, "why_not").empty());
        QVERIFY(once.cell(1, "low").empty() && !once.cell(1, "why_not").empty());
        QVERIFY(predict(once) == once);
    }

    void softwareIsDatedByVersionOrDate()
    {
        QCOMPARE(softwareAge("vllm", ""), 0.0);
        QCOMPARE(softwareAge("vllm", "9.1"), 0.0);
        QCOMPARE(softwareAge("anything", "2025"), 0.75);
        QCOMPARE(softwareAge("vllm", "v0.11.0"), softwareAge("vllm", "2025-10"));
        QVERIFY(softwareAge("vllm", "0.6.1") > softwareAge("vllm", "0.10.2"));
    }

    void errorsAreQuantilesOfTheMiss()
    {
        const ErrorSummary errors = errorsOfRatios({0.5, 0.9, 1, 1.2, 2});
        QCOMPARE(errors.median, 0.2);
        QCOMPARE(errors.ninetieth, 0.8); // Six tenths of the way from 0.5 to 1.
        QCOMPARE(errors.bias + 1, 1.0);
    }

    void theNearestRunsAreOfTheSameChipAndModel()
    {
        Job job{.kind = Kind::LlmServing, .model = *findPreset("Llama-3.3-70B"), .weightPrecision = Precision::Fp8};
        const Machine machine{.accelerator = predictionCatalog().accelerator("h200-sxm"), .devices = 8};
        const Estimate estimate = candidatesFor(job, machine).estimates.at(0);
        std::set<std::string> publishers;
        for (const RunFacts* run : nearestRuns(job, machine, estimate, 6)) {
            QCOMPARE(run->chip->architecture, "Hopper");
            VERIFY_SAYS(run->model, "70B");
            QVERIFY(!run->source().location.empty());
            publishers.insert(run->source().publisher);
        }
        QVERIFY(publishers.size() > 1);
        job.kind = Kind::Capacity;
        QVERIFY(nearestRuns(job, machine, estimate, 6).empty());
    }
};

RIDGEPOINT_TEST(PredictTest)
#include "predict_test.moc"
