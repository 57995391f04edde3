#include "core/numbers.h"
#include "estimate/fit.h"
#include "estimate/hardware/device_rates.h"
#include "estimate/loading.h"
#include "estimate/serving/replica.h"
#include "present/launch/writers.h"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double usualMemoryShareOfVllm = 0.9;
constexpr double mostMemoryShareOfVllm = 0.95;
constexpr double tokensInLargestPage = 64; ///< SGLang takes chunks in whole pages.

class ServerWriter {
public:
    ServerWriter(LaunchSubject& subject, Launch& launch)
        : m_subject(subject), m_launch(launch), m_job(subject.job), m_chip(*subject.machine.accelerator),
          m_layout(subject.option.estimate->layout), m_model(todaysInferenceModel(m_job, subject.machine)),
          m_vllm(engineOf(m_job).id == "vllm")
    {
    }

    void write()
    {
        chooseCheckpoint();
        const Estimate& estimate = *m_subject.option.estimate;
        const ReplicaLayout copy = replicaOf(m_model, estimate).generator.split;
        m_context = longestRequest(copy.devices());
        // The option's own batch is that at its load, and would leave no room for bursts.
        const Layout full = replicaAtCapacity(m_subject.comparison, m_subject.workload, m_subject.option).layout;
        const double batch = std::max(m_layout.batch / m_layout.dataParallel, full.batch / full.dataParallel);
        CommandLine decoding = server(copy, batch);
        if (m_layout.prefillDevices > 0) {
            writePools(std::move(decoding));
        } else {
            decoding.title = "Server, on " + formatCount(copy.devices(), "device");
            m_launch.commands.push_back(std::move(decoding));
        }
        noteWhatIsLeft();
    }

private:
    void note(std::string text) { m_launch.notes.push_back(std::move(text)); }

    void chooseCheckpoint()
    {
        const Precision weights = m_model.formats().weights;
        const double storedBits = std::min(16.0, bitsPerValue(m_job.model.storedPrecision));
        const bool asStored =
            weights == m_job.model.storedPrecision || (bitsPerValue(weights) >= 16 && storedBits == 16);
        const std::string& id = m_job.model.id;
        const bool onHub = isPlainWord(id) && std::isalnum(static_cast<unsigned char>(id.front())) != 0 &&
                           std::ranges::count(id, '/') == 1 &&
                           !m_subject.comparison.scenario.workloads[m_subject.workload].fineTuned;
        m_quantizes = onHub && weights == Precision::Fp8 && storedBits == 16;
        m_subject.checkpoint = onHub && (asStored || m_quantizes) ? id : "CHECKPOINT";
        if (m_quantizes)
            note("The weights are quantized to FP8 as they load, so check the model's quality. A published FP8 "
                 "checkpoint loads faster and needs no --quantization flag.");
        else if (m_subject.checkpoint != id)
            note("Replace CHECKPOINT with the path or Hugging Face ID of your " + std::string(labelOf(weights)) +
                 " weights.");
    }

    /// The user's own, or three standard deviations above the mean, where the model and the memory allow it.
    double longestRequest(int devices)
    {
        const double mean = m_job.inputTokens + m_job.outputTokens;
        const double usual = std::ceil(mean * (1 + 3 * m_job.lengthVariation) / 1024) * 1024;
        const double wanted = m_job.maxContextTokens ? std::max<double>(*m_job.maxContextTokens, mean) : usual;
        const double held = longestContextOn(m_job, m_subject.machine, devices);
        // The search has already made room for a length that the user gave.
        const double length = m_job.maxContextTokens ? wanted : std::min(wanted, std::max(std::ceil(mean), held));
        note("Requests longer than " + formatCount(length, "token") + " are rejected." +
             (held > length ? " You can raise that limit to about " + formatNumber(held) + "." : ""));
        return length;
    }

    CommandLine server(const ReplicaLayout& copy, std::optional<double> batch) const
    {
        CommandLine line{.machines = m_subject.machinesFor(copy.devices())};
        if (m_vllm) {
            line.add({"vllm", "serve", m_subject.checkpoint});
            addVllmSplit(line, copy);
            addVllmLimits(line, copy, batch);
        } else {
            line.add({"python3", "-m", "sglang.launch_server", "--model-path", m_subject.checkpoint});
            addSglangSplit(line, copy);
            addSglangLimits(line, copy, batch);
        }
        if (usualPrecision(m_chip) == Precision::Fp16)
            line.add({"--dtype", "float16"});
        if (m_quantizes)
            line.add({"--quantization", "fp8"});
        if (m_model.formats().cache == Precision::Fp8)
            line.add({"--kv-cache-dtype", m_vllm ? "fp8" : "fp8_e4m3"});
        if (m_layout.draftTokens > 0)
            m_vllm ? addVllmSpeculation(line) : addSglangSpeculation(line);
        return line;
    }

    bool dealsExperts(const ReplicaLayout& copy) const
    {
        return copy.expertParallel || cutsFp8Blocks(m_job, m_chip, copy.tensor);
    }

    void addVllmSplit(CommandLine& line, const ReplicaLayout& copy) const
    {
        line.addDegree(copy.expertParallel ? "--data-parallel-size" : "--tensor-parallel-size", copy.tensor);
        line.addDegree("--pipeline-parallel-size", copy.pipeline);
        if (dealsExperts(copy))
            line.add({"--enable-expert-parallel"});
        if (line.machines == 1)
            return;
        if (copy.expertParallel) {
            line.addNumber("--data-parallel-size-local", m_subject.machine.devices);
            line.add({"--data-parallel-address", firstMachineWord, "--data-parallel-rpc-port", "13345"});
            line.otherWords.insert(line.otherWords.end(), {"--data-parallel-start-rank", firstDeviceWord});
        } else {
            line.addMachines("--nnodes", "--node-rank", "--master-addr");
        }
        line.otherWords.emplace_back("--headless");
    }

    /// vLLM counts requests and tokens for each data-parallel rank, and wants room for a token of every request.
    void addVllmLimits(CommandLine& line, const ReplicaLayout& copy, std::optional<double> batch) const
    {
        const InferenceSplit split = m_model.split(copy);
        line.addNumber("--max-model-len", m_context);
        if (batch) {
            const double requests = std::ceil(*batch / split.schedulers());
            line.addNumber("--max-num-seqs", requests);
            if (m_layout.promptTokensInStep > 0)
                line.addNumber("--max-num-batched-tokens",
                               m_layout.promptTokensInStep + requests * (1 + copy.draftTokens));
        }
        const double share = std::min(mostMemoryShareOfVllm, 1 - split.spare / memoryOfDevice(m_subject.machine));
        if (!m_chip.isCpu() && share > usualMemoryShareOfVllm + 0.005)
            line.add({"--gpu-memory-utilization", formatFixed(share, 2)});
    }

    void addSglangSplit(CommandLine& line, const ReplicaLayout& copy) const
    {
        line.addDegree("--tp-size", copy.tensor);
        line.addDegree("--pp-size", copy.pipeline);
        line.addDegree("--ep-size", dealsExperts(copy) ? copy.tensor : 1);
        if (copy.expertParallel) {
            line.addNumber("--dp-size", copy.tensor);
            line.add({"--enable-dp-attention"});
        }
        line.addMachines("--nnodes", "--node-rank", "--dist-init-addr", ":20000");
    }

    /// SGLang divides both limits among its data-parallel ranks.
    void addSglangLimits(CommandLine& line, const ReplicaLayout& copy, std::optional<double> batch) const
    {
        const double ranks = copy.expertParallel ? copy.tensor : 1;
        line.addNumber("--context-length", m_context);
        if (batch)
            line.addNumber("--max-running-requests", std::ceil(*batch / ranks) * ranks);
        if (batch && m_layout.promptTokensInStep > 0) {
            const double pages = std::max(1.0, std::floor(m_layout.promptTokensInStep / tokensInLargestPage));
            line.addNumber("--chunked-prefill-size", pages * tokensInLargestPage * ranks);
            if (copy.draftTokens == 0)
                line.add({"--enable-mixed-chunk"});
        }
    }

    bool needsDrafter() const
    {
        return m_layout.draftTokens > 0 &&
               (m_layout.speculation == Speculation::Eagle || m_layout.speculation == Speculation::Draft);
    }

    void addVllmSpeculation(CommandLine& line) const
    {
        const Speculation method = m_layout.speculation;
        Json config{{"method", method == Speculation::Eagle   ? "eagle3"
                               : method == Speculation::Draft ? "draft_model"
                                                              : std::string(idOf(method))},
                    {"num_speculative_tokens", m_layout.draftTokens}};
        if (needsDrafter())
            config["model"] = "DRAFT_MODEL";
        if (method == Speculation::Ngram)
            config["prompt_lookup_max"] = 4;
        line.add({"--speculative-config", config.dump()});
    }

    /// SGLang runs a model's own prediction layers as EAGLE, and counts the token that it verifies beside the drafts.
    void addSglangSpeculation(CommandLine& line) const
    {
        const Speculation method = m_layout.speculation;
        line.add({"--speculative-algorithm", method == Speculation::Mtp     ? "EAGLE"
                                             : method == Speculation::Eagle ? "EAGLE3"
                                             : method == Speculation::Draft ? "STANDALONE"
                                                                            : "NGRAM"});
        if (needsDrafter())
            line.add({"--speculative-draft-model-path", "DRAFT_MODEL"});
        if (method != Speculation::Ngram) {
            line.addNumber("--speculative-num-steps", m_layout.draftTokens);
            line.addNumber("--speculative-eagle-topk", 1);
        }
        line.addNumber("--speculative-num-draft-tokens", m_layout.draftTokens + 1);
    }

    void writePools(CommandLine decoding)
    {
        const auto join = [this](CommandLine line, bool prefills, int copies, int devices) {
            line.title = (prefills ? "Prefill server: run " : "Decode server: run ") + std::to_string(copies) +
                         (copies > 1 ? ", each on " : ", on ") + formatCount(devices, "device");
            line.add({"--host", "THIS_MACHINE", "--port", prefills ? "8100" : "8200"});
            if (m_vllm) {
                const Json transfer{{"kv_connector", "NixlConnector"},
                                    {"kv_role", prefills ? "kv_producer" : "kv_consumer"}};
                line.add({"--kv-transfer-config", transfer.dump()});
                for (Words* words : {&line.words, &line.otherWords})
                    words->insert(words->begin(), {"env", "VLLM_NIXL_SIDE_CHANNEL_HOST=THIS_MACHINE"});
            } else {
                line.add({"--disaggregation-mode", prefills ? "prefill" : "decode", "--disaggregation-transfer-backend",
                          "nixl"});
            }
            m_launch.commands.push_back(std::move(line));
        };
        const int prefillCopy = m_layout.prefill.devices();
        join(std::move(decoding), false, m_layout.dataParallel,
             std::max(m_layout.tensorParallel, m_layout.expertParallel) * m_layout.pipelineParallel);
        join(server(m_layout.prefill, {}), true, m_layout.prefillDevices / prefillCopy, prefillCopy);

        CommandLine router{.title = "Router"};
        if (m_vllm)
            router.add({"vllm-router", "--vllm-pd-disaggregation"});
        else
            router.add({"python3", "-m", "sglang_router.launch_router", "--pd-disaggregation"});
        router.add(
            {"--prefill", "http://PREFILL_MACHINE:8100", "--decode", "http://DECODE_MACHINE:8200", "--port", "8000"});
        m_launch.commands.push_back(std::move(router));
        note("Prefill and decode run on separate devices and need the nixl package. Replace THIS_MACHINE with each "
             "server's private address, and give the router one --prefill or --decode flag per server. Servers that "
             "share a machine need their own devices and ports.");
    }

    void noteWhatIsLeft()
    {
        if (needsDrafter())
            note(std::string("Replace DRAFT_MODEL with ") + (m_layout.speculation == Speculation::Eagle
                                                                 ? "an EAGLE-3 head trained for this model."
                                                                 : "a small model that has the same tokenizer."));
        if (const Precision cache = m_model.formats().cache; bitsPerValue(cache) < 16 && cache != Precision::Fp8)
            note("The estimate assumes a KV cache in " + std::string(labelOf(cache)) +
                 ", which these flags do not set.");
        if (std::ranges::any_of(m_launch.commands, [](const CommandLine& line) { return line.machines > 1; })) {
            const auto hasWord = [this](const char* word) {
                return std::ranges::any_of(m_launch.commands, [word](const CommandLine& line) {
                    return std::ranges::count(line.otherWords, word) > 0;
                });
            };
            std::string text = "A server spans several machines. Run its command on each, with the first machine's "
                               "address for FIRST_MACHINE.";
            if (hasWord(machineRankWord))
                text += " Count --node-rank up from 0.";
            if (m_vllm)
                text += " Add --headless on all but the first";
            if (hasWord(firstDeviceWord))
                text += ", and --data-parallel-start-rank " + std::to_string(m_subject.machine.devices) +
                        " on the second, " + std::to_string(2 * m_subject.machine.devices) + " on the third, and so on";
            note(text + (m_vllm ? "." : ""));
        }
        if (m_subject.option.replicas > 1)
            note("This starts one replica. At peak, run " + formatFixed(m_subject.option.replicas, 0) +
                 " behind a load balancer.");
        if (m_job.tuning == Tuning::Tuned)
            note("The estimate assumes an engine tuned for this model, which requires more than these flags.");
        if (const Platform* platform = m_subject.comparison.catalog->platform(m_chip.platform);
            platform && platform->id != "nvidia")
            note("Install the engine's build for " + platform->name + ", which may not support every flag.");
        if (m_subject.checkpoint == m_job.model.id)
            note("A gated model needs HF_TOKEN set, and one that ships its own code needs --trust-remote-code.");
    }

    LaunchSubject& m_subject;
    Launch& m_launch;
    const Job& m_job;
    const Accelerator& m_chip;
    const Layout& m_layout;
    InferenceModel m_model;
    bool m_vllm;
    bool m_quantizes = false;
    double m_context = 0;
};

} // namespace

void writeServers(LaunchSubject& subject, Launch& launch)
{
    ServerWriter(subject, launch).write();
}

} // namespace ridgepoint
