#include "estimate/sample_machines.h"

#include "core/text.h"
#include "estimate/printed_formula.h"
#include "support/frozen_catalog.h"

#include <algorithm>
#include <cmath>
#include <rapidcheck.h>

namespace ridgepoint::testing {
namespace {

bool isSameFigure(double a, double b)
{
    return std::abs(a - b) <= 1e-9 + 1e-6 * std::max(std::abs(a), std::abs(b));
}

std::string faultInStep(const TraceStep& step, const std::map<std::string, double>& earlier)
{
    std::vector<std::string> names;
    double sum = 0;
    for (const TraceValue& input : step.inputs) {
        if (!std::isfinite(input.value))
            return input.name + " is not finite";
        if (step.formula.find(input.name) == std::string::npos)
            return input.name + " is not in the formula";
        if (input.origin == Origin::Step && !input.reference.empty() && !earlier.contains(input.reference))
            return input.reference + " is no earlier step";
        names.push_back(input.name);
        sum += input.value;
    }
    if (!std::isfinite(step.result.value) || step.result.value < 0)
        return "the result is negative or not finite";
    return step.formula == join(names, " + ") && !isSameFigure(sum, step.result.value) ? "the parts do not add up" : "";
}

} // namespace

Machine sampleMachine(std::string_view accelerator, int devices, double gigabits)
{
    static const CatalogPtr catalog = frozenCatalog();
    Machine machine{.accelerator = catalog->accelerator(accelerator), .devices = devices};
    if (gigabits > 0)
        machine.network = gigabits * units::gigabitPerSecond;
    return machine;
}

Machine sampleCpu(int cores)
{
    Machine machine = sampleMachine("xeon-spr", 1);
    machine.deviceShare = 1.0 * cores / machine.accelerator->cpuCores;
    machine.hostMemory = cores * 8 * units::gigabyte;
    return machine;
}

std::vector<Machine> variedMachines()
{
    return {sampleMachine("h100-sxm", 8, 3200),
            sampleMachine("h100-sxm", 1),
            sampleMachine("a100-sxm-80", 8, 400),
            sampleMachine("l4", 8),
            sampleMachine("rtx-4090", 1),
            sampleMachine("mi300x", 8, 3200),
            sampleMachine("tpu-v5p", 4, 200),
            sampleMachine("tpu-v6e", 4, 400),
            sampleMachine("trainium2", 16, 3200),
            sampleMachine("jetson-agx-orin-64", 1),
            sampleCpu(48),
            sampleCpu(1)};
}

std::string faultInTrace(const Job& job, const Machine& machine, const Estimate& estimate)
{
    Trace trace;
    traceEstimate(job, machine, estimate, trace);
    std::map<std::string, double> results;
    for (const TraceStep& step : trace) {
        if (const std::string fault = faultInStep(step, results); !fault.empty())
            return step.id + ": " + fault;
        if (!isSameFigure(workedFromPrint(step), step.result.value))
            return step.id + " does not follow from " + step.formula;
        if (!results.emplace(step.id, step.result.value).second)
            return step.id + " comes twice";
    }
    if (trace.empty() || trace.back().id != "rate" || !isSameFigure(results["rate"], estimate.rate))
        return "it does not end with the rate";
    if (!isSameFigure(results["memory.needed_bytes"], estimate.memory.needed() / units::gigabyte))
        return "the memory differs";
    if (results.contains("share_of_peak") &&
        !isSameFigure(results["share_of_peak"] * estimate.anchorFactor, estimate.modelFlopsUtilization))
        return "the share of the peak differs";
    if (estimate.latency && !isSameFigure(results["latency_ms"], *estimate.latency / units::millisecond))
        return "the latency differs";
    for (const auto& [id, time] : {std::pair{"ttft_ms", estimate.ttft}, {"tpot_ms", estimate.tpot}}) {
        if (time && !isSameFigure(results[id], *time / units::millisecond))
            return std::string(id) + " differs";
    }
    return {};
}

Machine anyVariedMachine()
{
    const std::vector<Machine> machines = variedMachines();
    return machines[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, machines.size()))];
}

} // namespace ridgepoint::testing
