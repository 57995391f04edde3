#include "core/numbers.h"
#include "estimate/loading.h"
#include "estimate/training/search.h"
#include "present/launch/writers.h"

#include <algorithm>

namespace ridgepoint {
namespace {

class TrainingCommandWriter {
public:
    TrainingCommandWriter(const LaunchSubject& subject, Launch& launch)
        : m_launch(launch), m_job(subject.job), m_machine(subject.machine), m_layout(subject.option.estimate->layout),
          m_devices(subject.option.estimate->devices), m_line{.machines = subject.machinesFor(m_devices)}
    {
        const TrainingModel model(m_job, m_machine, m_layout.precision,
                                  trainingConstants(trainingCalibration(), *m_machine.accelerator));
        const TrainingPlan plan = TrainingSearch(model, choicesOf(m_job), 1).planOf(m_layout, m_devices);
        m_schedule = plan.schedule;
        m_replicas = plan.replication.replicas;
    }

    void write()
    {
        const std::string& platform = m_machine.accelerator->platform;
        const bool splits =
            m_layout.tensorParallel * m_layout.pipelineParallel * m_layout.contextParallel * m_layout.expertParallel >
            1;
        if (platform != "nvidia" && platform != "amd" && platform != "tpu")
            return;
        if (platform == "tpu" || uses("jax") || uses("maxtext"))
            addMaxText(platform == "tpu");
        else if (splits || uses("megatron"))
            addMegatron();
        else
            addAccelerate();
        m_line.title += ", on " + formatCount(m_devices, "device");
        m_launch.commands.push_back(m_line);
        if (m_job.method != Method::Full)
            note("Set up " + std::string(labelOf(m_job.method)) + " with rank " + std::to_string(m_job.loraRank) +
                 " in your script; these flags do not.");
        if (m_layout.unsloth)
            note("Load the model with Unsloth's FastLanguageModel, and pass use_gradient_checkpointing=\"unsloth\".");
        else if (m_layout.offload != Offload::None)
            note("Turn on offloading in your framework's settings; these flags do not.");
        for (const std::string& condition : conditionsOf(m_job, *m_machine.accelerator, m_layout))
            note(condition);
    }

private:
    void note(std::string text) { m_launch.notes.push_back(std::move(text)); }
    bool uses(const char* software) const { return std::ranges::count(m_job.software, software) > 0; }

    void addMachines(const char* count, const char* rank, const char* address, const char* port)
    {
        if (m_line.machines == 1)
            return;
        m_line.addMachines(count, rank, address);
        m_line.add({port, "29500"});
        note("Run it on each of the " + std::to_string(m_line.machines) + " machines. Count " + rank +
             " up from 0, and use the first machine's address for FIRST_MACHINE.");
    }

    void addMegatron()
    {
        const bool fsdp = m_layout.sharding > Sharding::Optimizer && m_layout.pipelineParallel == 1;
        m_line.title = "Megatron-LM";
        // Megatron insists on this for split layers, and on its absence for its FSDP.
        if (!fsdp && m_layout.tensorParallel * m_layout.contextParallel > 1)
            m_line.add({"env", "CUDA_DEVICE_MAX_CONNECTIONS=1"});
        m_line.add({"torchrun"});
        m_line.addNumber("--nproc_per_node", std::min(m_devices, m_machine.devices));
        addMachines("--nnodes", "--node_rank", "--master_addr", "--master_port");
        m_line.add({"pretrain_gpt.py"});
        m_line.addDegree("--tensor-model-parallel-size", m_layout.tensorParallel);
        if (m_layout.tensorParallel > 1)
            m_line.add({"--sequence-parallel"});
        m_line.addDegree("--pipeline-model-parallel-size", m_layout.pipelineParallel);
        m_line.addDegree("--context-parallel-size", m_layout.contextParallel);
        m_line.addDegree("--expert-model-parallel-size", m_layout.expertParallel);
        if (m_layout.expertParallel > 1 && m_layout.tensorParallel > 1)
            m_line.addNumber("--expert-tensor-parallel-size", 1);
        m_line.addNumber("--seq-length", m_job.sequenceLength);
        m_line.addNumber("--micro-batch-size", m_schedule.microBatch);
        m_line.addNumber("--global-batch-size",
                         tokensInStep(m_replicas, m_schedule.microBatches, m_schedule.microBatch, 1));
        if (m_layout.sharding != Sharding::None)
            m_line.add({"--use-distributed-optimizer", "--overlap-grad-reduce", "--overlap-param-gather"});
        if (fsdp)
            m_line.add({"--use-megatron-fsdp", "--data-parallel-sharding-strategy",
                        m_layout.sharding == Sharding::Full ? "optim_grads_params" : "optim_grads",
                        "--no-gradient-accumulation-fusion", "--ckpt-format", "fsdp_dtensor"});
        if (m_layout.recompute == Recompute::Full)
            m_line.add(
                {"--recompute-granularity", "full", "--recompute-method", "uniform", "--recompute-num-layers", "1"});
        else if (m_layout.recompute == Recompute::Selective)
            m_line.add({"--recompute-granularity", "selective"});
        if (bitsPerValue(m_layout.precision) <= 16)
            m_line.add({m_layout.precision == Precision::Fp16 ? "--fp16" : "--bf16"});
        if (m_layout.precision == Precision::Fp8)
            m_line.add({"--fp8-format", "hybrid"});
        note("These are Megatron-LM's flags for the layout. Add those for the model, the data and the optimizer.");
        if (!uses("megatron") && (uses("fsdp") || uses("deepspeed") || uses("transformers") || uses("peft")))
            note("This layout splits the model's layers, which the Transformers Trainer cannot do with these flags. To "
                 "stay with FSDP or DeepSpeed, set tensor and pipeline parallelism to 1.");
        if (m_job.model.layers % m_layout.pipelineParallel != 0)
            note("The layers do not divide evenly among the stages, so add a --pipeline-model-parallel-layout.");
    }

    void addAccelerate()
    {
        const bool sharded = m_devices > 1 && m_layout.sharding != Sharding::None;
        const bool fsdp = sharded && !uses("deepspeed") && (m_layout.sharding == Sharding::Full || uses("fsdp"));
        m_line.title = fsdp ? "Accelerate with FSDP" : sharded ? "Accelerate with DeepSpeed" : "Accelerate";
        m_line.add({"accelerate", "launch"});
        m_line.addNumber("--num_processes", m_devices);
        addMachines("--num_machines", "--machine_rank", "--main_process_ip", "--main_process_port");
        if (bitsPerValue(m_layout.precision) <= 16)
            m_line.add({"--mixed_precision", m_layout.precision == Precision::Fp16 ? "fp16" : "bf16"});
        if (fsdp) {
            m_line.add({"--use_fsdp", "--fsdp_auto_wrap_policy", "TRANSFORMER_BASED_WRAP"});
        } else if (sharded) {
            m_line.add({"--use_deepspeed", "--zero_stage", std::to_string(static_cast<int>(m_layout.sharding))});
            m_line.addNumber("--gradient_accumulation_steps", m_schedule.microBatches);
            if (m_line.machines > 1)
                m_line.add({"--deepspeed_multinode_launcher", "standard"});
        } else if (m_devices > 1) {
            m_line.add({"--multi_gpu"});
        }
        m_line.add({"train.py"});
        m_line.addNumber("--per_device_train_batch_size", m_schedule.microBatch);
        m_line.addNumber("--gradient_accumulation_steps", m_schedule.microBatches);
        if (bitsPerValue(m_layout.precision) <= 16)
            m_line.add({m_layout.precision == Precision::Fp16 ? "--fp16" : "--bf16"});
        if (m_layout.recompute != Recompute::None)
            m_line.add({"--gradient_checkpointing"});
        if (m_layout.unsloth)
            m_line.add({"--optim", "adamw_8bit"});
        note("train.py is your script for the Transformers Trainer, with sequences of " +
             formatCount(m_job.sequenceLength, "token") + ".");
        if (fsdp && m_layout.sharding != Sharding::Full)
            note("FSDP also shards the weights, so it communicates more than the estimate's " +
                 std::string(labelOf(m_layout.sharding)) + ".");
        if (m_layout.precision == Precision::Fp8)
            note("The estimate assumes FP8 matmuls. Turn them on in your script, with Transformer Engine or torchao.");
        if (m_layout.recompute == Recompute::Selective)
            note("The Trainer recomputes whole layers, which is slower than the estimate's selective recomputation.");
    }

    void addMaxText(bool onTpu)
    {
        const auto set = [this](const std::string& key, double value) { m_line.add({key + '=' + exactNumber(value)}); };
        m_line.title = "MaxText";
        m_line.add({"python3", "-m", "maxtext.trainers.pre_train.train", "src/maxtext/configs/base.yml"});
        if (!onTpu)
            m_line.add({"hardware=gpu"});
        set("max_target_length", m_job.sequenceLength);
        set("per_device_batch_size", m_schedule.microBatch * m_replicas / m_devices);
        set("gradient_accumulation_steps", m_schedule.microBatches);
        const bool sharded = m_layout.sharding != Sharding::None;
        set("ici_data_parallelism", sharded ? 1 : -1);
        set("ici_fsdp_parallelism", sharded ? -1 : 1);
        const bool acrossNetwork = !onTpu && m_line.machines > 1;
        if (acrossNetwork && sharded) {
            set("dcn_data_parallelism", 1);
            set("dcn_fsdp_parallelism", -1);
        }
        for (const auto& [key, degree] :
             {std::pair{"ici_tensor_parallelism", m_layout.tensorParallel},
              {"ici_context_parallelism", m_layout.contextParallel},
              {"ici_expert_parallelism", m_layout.expertParallel},
              {acrossNetwork ? "dcn_pipeline_parallelism" : "ici_pipeline_parallelism", m_layout.pipelineParallel}}) {
            if (degree > 1)
                set(key, degree);
        }
        m_line.add({m_layout.recompute == Recompute::Full ? "remat_policy=full" : "remat_policy=minimal"});
        note("These are MaxText's settings for the layout. Add model_name, run_name, base_output_directory and the "
             "dataset.");
        if (m_line.machines > 1)
            note("Run it on each of the " + std::to_string(m_line.machines) + " hosts.");
        if (bitsPerValue(m_layout.precision) < 16)
            note("The estimate assumes " + std::string(labelOf(m_layout.precision)) +
                 " matmuls, so set MaxText's quantization to match.");
    }

    Launch& m_launch;
    const Job& m_job;
    const Machine& m_machine;
    const Layout& m_layout;
    int m_devices;
    CommandLine m_line;
    Schedule m_schedule;
    int m_replicas = 1;
};

} // namespace

void writeTraining(const LaunchSubject& subject, Launch& launch)
{
    TrainingCommandWriter(subject, launch).write();
}

} // namespace ridgepoint
