#include "analysis/what_fits.h"

#include "core/numbers.h"
#include "estimate/serving/percentile.h"
#include "estimate/serving/replica.h"
#include "estimate/serving/search.h"
#include "ranking/owned_offers.h"
#include "ranking/route.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace ridgepoint {
namespace {

Job withImpliedSoftware(Job job, const Catalog& catalog)
{
    job.software = softwareUsedBy(job, job.software, catalog);
    return job;
}

/// Zero when nothing holds it.
int smallestReplica(const Job& job, const Machine& machine)
{
    const Candidates candidates = candidatesFor(job, machine);
    return candidates.estimates.empty() ? 0 : candidates.estimates.front().devices;
}

int leastDevicesFor(const Catalog& catalog, const Job& job, const Accelerator& chip)
{
    if (missingRoute(job, chip, catalog))
        return 0;
    const Machine largest = ownedMachine(chip, mostFitDevices);
    const int mostInMachine = chip.linkBandwidth.base > 0 ? largest.devices : 1;
    // No format takes less than two bits for each weight.
    const Bytes leastMemory = job.model.parameters / 4 * units::byte;
    for (int devices = 1; devices <= mostInMachine; devices *= 2) {
        const Machine machine = ownedMachine(chip, devices);
        if (devices * chip.memory < leastMemory || (generatesText(job.kind) && !holdsOneRequest(job, machine, devices)))
            continue;
        if (const int least = smallestReplica(job, machine); least > 0 && least <= devices)
            return devices;
    }
    const int least = largest.network || chip.podMachineDevices > 0 ? smallestReplica(job, largest) : 0;
    return least <= mostFitDevices ? least : 0;
}

const WeightChoice* weightsInColumn(const ModelShape& model, const WeightChoice& column, FormatSet formats)
{
    if (formats != FormatSet::Usual)
        return &column;
    for (const WeightChoice* usual : usualWeightChoices(model)) {
        if (usual->ggufBits == column.ggufBits && bitsPerValue(usual->precision) == bitsPerValue(column.precision))
            return usual;
    }
    return nullptr;
}

bool isInSet(const WeightChoice& choice, FormatSet formats)
{
    if (formats != FormatSet::Usual)
        return (choice.ggufBits > 0) == (formats == FormatSet::Gguf);
    return choice.id == "bf16" || choice.id == "fp8" || choice.id == "int4" || choice.id == "q4_k_m";
}

void setOrdinaryService(Workload& workload, const Machine& machine, int devices)
{
    Job& job = workload.job;
    const Job usual;
    const double longest =
        std::min<double>(job.inputTokens + job.outputTokens, longestContextOn(job, machine, devices));
    if (longest > usual.inputTokens + usual.outputTokens) {
        job.maxContextTokens = static_cast<int>(longest);
        job.inputTokens = usual.inputTokens;
    }
    workload.load.perSecond = 0.1;
    Duration ttft, tpot;
    for (const Estimate& replica : candidatesFor(job, machine).estimates) {
        if (replica.devices > devices)
            break;
        const Estimate alone = atLoad(job, machine, replica, 0);
        ttft = alone.ttft.value_or(ttft);
        tpot = alone.tpot.value_or(tpot);
        // Busy for a tenth of the time at most, so that queues stay short.
        const double reply = alone.latency.value_or(units::second) / units::second;
        workload.load.perSecond = std::clamp(roundToDigits(0.1 / reply, 1), 1e-6, 0.1);
    }
    const auto target = [](Duration least, Duration measured) {
        return std::max(least, roundToDigits(4 * (measured / units::millisecond), 1) * units::millisecond);
    };
    job.maxTtft = std::min(target(usual.maxTtft, ttft), units::hour);
    job.maxTpot = std::min(target(usual.maxTpot, tpot), units::minute);
}

} // namespace

Fit fitOn(const Catalog& catalog, const Accelerator& chip, int devices, const ModelShape& model,
          const WeightChoice& weights, std::optional<int> context)
{
    Fit fit{.id = model.id,
            .name = model.name,
            .job = withImpliedSoftware(servingJobFor(model, weights, context), catalog),
            .weights = &weights};
    if (auto why = missingRoute(fit.job, chip, catalog)) {
        fit.whyNot = std::move(*why);
        return fit;
    }
    const Machine machine = ownedMachine(chip, devices);
    const Candidates candidates = candidatesFor(fit.job, machine);
    const int tokens = contextFor(model, context);
    for (const Estimate& replica : candidates.estimates) {
        if (replica.devices > devices)
            break;
        const InferenceModel inference = todaysInferenceModel(fit.job, machine);
        const Generator generator = replicaOf(inference, replica).generator;
        const double copies = std::floor(1.0 * devices / replica.devices);
        fit.maxConcurrent = std::max(fit.maxConcurrent, copies * std::floor(generator.places));
        fit.cacheTokens = std::max(fit.cacheTokens, copies * inference.batchThatFits(generator.split) * tokens);
        const Duration each = atLoad(fit.job, machine, replica, 0).tpot.value_or(Duration{});
        if (each.base > 0 && units::second / each > fit.tokensPerSecond) {
            fit.tokensPerSecond = units::second / each;
            fit.range = replica.range;
        }
    }
    if (!fit.fits()) {
        fit.whyNot = candidates.estimates.empty()
                         ? candidates.whyNone
                         : "it needs " + std::to_string(candidates.estimates.front().devices) + " devices.";
        // Nobody asked about more machines.
        if (const size_t at = fit.whyNot.find(", and no fast network");
            at != std::string::npos && devices <= machine.devices)
            fit.whyNot.replace(at, std::string::npos, ".");
    }
    fit.maxContext = std::max(longestContextOn(fit.job, machine, devices), fit.fits() ? tokens : 0);
    return fit;
}

FormatSet formatsToShow(const Catalog& catalog, const Accelerator& chip)
{
    const auto isNative = [&](const char* engine) {
        const Compatibility* cell = catalog.compatibility(engine, chip.platform);
        return cell && (cell->status == Support::Native || cell->status == Support::Supported);
    };
    return !isNative("vllm") && isNative("llama.cpp") ? FormatSet::Gguf : FormatSet::Usual;
}

FitGrid fitGrid(const Catalog& catalog, const Accelerator& chip, int devices, const std::vector<ModelShape>& models,
                FormatSet formats, std::optional<int> context)
{
    FitGrid grid;
    grid.rows.resize(models.size());
    for (const WeightChoice& column : weightChoices()) {
        if (!isInSet(column, formats))
            continue;
        const bool standsForAll = formats == FormatSet::Usual && bitsPerValue(column.precision) != 8;
        grid.formats.push_back(column.ggufBits > 0 ? "GGUF " + std::string(column.label)
                               : standsForAll      ? formatNumber(bitsPerValue(column.precision)) + "-bit"
                                                   : std::string(column.label));
        for (size_t row = 0; row < models.size(); ++row) {
            const ModelShape& model = models[row];
            // A model with a shorter context is shown at its own.
            const std::optional<int> tokens =
                context > model.maxContext && model.maxContext > 0 ? model.maxContext : context;
            const WeightChoice* weights = weightsInColumn(model, column, formats);
            grid.rows[row].push_back(weights ? fitOn(catalog, chip, devices, model, *weights, tokens)
                                             : Fit{.id = model.id, .name = model.name, .job = {.model = model}});
        }
    }
    std::ranges::stable_sort(grid.rows, {}, [](const std::vector<Fit>& row) {
        const bool fits = std::ranges::any_of(row, &Fit::fits);
        const bool fitsShorter = std::ranges::any_of(row, &Fit::maxContext);
        return std::tuple(!fits, !fitsShorter, row.front().job.model.parameters * (fits ? -1 : 1));
    });
    return grid;
}

std::vector<FitUse> usesOf(const Catalog& catalog, const ModelShape& model,
                           const std::vector<const WeightChoice*>& weights, std::optional<int> context)
{
    std::vector<FitUse> uses;
    uses.reserve(weights.size() + enumNames<Method>.size());
    for (const WeightChoice* choice : weights)
        uses.push_back(
            {std::string(choice->id), "Serve " + std::string(choice->label), servingJobFor(model, *choice, context)});
    for (const Method method : {Method::Full, Method::Lora, Method::Qlora}) {
        uses.push_back({std::string(idOf(method)),
                        method == Method::Full ? "Full fine-tune" : std::string(labelOf(method)),
                        trainingJobFor(model, method, context)});
    }
    for (FitUse& use : uses)
        use.job = withImpliedSoftware(std::move(use.job), catalog);
    return uses;
}

std::vector<LeastDevices> leastDevices(const Catalog& catalog, const std::vector<FitUse>& uses)
{
    std::vector<LeastDevices> chips;
    for (const Accelerator& chip : catalog.accelerators()) {
        LeastDevices& least = chips.emplace_back(LeastDevices{.chip = &chip});
        for (const FitUse& use : uses)
            least.counts.push_back(leastDevicesFor(catalog, use.job, chip));
    }
    std::ranges::stable_sort(chips, {}, [&](const LeastDevices& least) {
        double fewest = HUGE_VAL;
        for (size_t i = 0; i < uses.size(); ++i) {
            if (generatesText(uses[i].job.kind) && least.counts[i] > 0)
                fewest = std::min<double>(fewest, least.counts[i]);
        }
        return std::pair(fewest, least.chip->memory.base);
    });
    return chips;
}

std::optional<int> contextTooShort(const Comparison& comparison, size_t workload, const Option& option)
{
    Job job = comparison.scenario.workloads[workload].job;
    if (job.kind != Kind::LlmServing || job.maxContextTokens || !option.hasHardware())
        return std::nullopt;
    job.software = softwareUsedBy(job, comparison.scenario.software, *comparison.catalog);
    const double rare = Percentile(99, job.lengthVariation, 0).length * (job.inputTokens + job.outputTokens);
    const int longest = longestContextOn(job, machineOf(*option.offer), option.estimate->devices);
    return longest > 0 && longest < rare ? std::optional(longest) : std::nullopt;
}

Scenario scenarioOfFit(const Catalog& catalog, Job job, const Accelerator& chip, int devices, bool owned)
{
    Scenario scenario{.workloads = {{.job = std::move(job)}}};
    Workload& workload = scenario.workloads.front();
    if (generatesText(workload.job.kind)) {
        setOrdinaryService(workload, ownedMachine(chip, devices), devices);
    } else {
        constexpr double smallFineTune = 1e7;
        workload.tokens = smallFineTune;
    }
    scenario.name = workload.job.model.name + " on " + chip.shortName;
    scenario.software = std::exchange(workload.job.software, {});
    const bool onOffer = std::ranges::count(catalog.offers(), &chip, &Offer::accelerator) > 0 ||
                         std::ranges::count(catalog.purchases(), &chip, &Purchase::accelerator) > 0;
    if (owned || !onOffer) {
        scenario.owned = {{.id = "My " + chip.shortName, .accelerator = chip.id, .devices = devices}};
        if (!chip.power) // Its electricity cannot be priced.
            scenario.owned.front().busyPrice = MoneyRate{};
        workload.choice = "owned/" + scenario.owned.front().id;
    } else {
        scenario.limits.accelerators = {chip.id};
    }
    return scenario;
}

} // namespace ridgepoint
