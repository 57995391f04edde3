#include "ranking/route.h"

#include "core/numbers.h"

#include <algorithm>

namespace ridgepoint {

namespace {

bool kindRunsOn(const Job& job, const Software& software)
{
    if (!hasSpeed(job.kind) || software.category == "orchestration")
        return true;
    const bool isUsed = isTraining(job.kind) ? software.forTraining : software.forInference;
    const bool generatesRollouts = job.kind == Kind::LlmRl && software.category == "llm-serving";
    if (job.kind == Kind::Preprocessing || !(isUsed || generatesRollouts))
        return false;
    if (usesTrees(job) != (software.category == "classical-ml"))
        return false;
    return isLanguageModel(job.kind) || software.category != "llm-serving";
}

} // namespace

bool assumesSoftware(const Job& job, const std::vector<std::string>& listed, const Catalog& catalog)
{
    return hasModel(job.kind) && !usesTrees(job) && std::ranges::none_of(listed, [&](const std::string& id) {
               const Software* software = catalog.software(id);
               return software && software->category != "orchestration" && kindRunsOn(job, *software);
           });
}

std::vector<std::string> softwareUsedBy(const Job& job, const std::vector<std::string>& listed, const Catalog& catalog)
{
    std::vector<std::string> used;
    for (const std::string& id : listed) {
        if (const Software* software = catalog.software(id); software && kindRunsOn(job, *software))
            used.push_back(id);
    }
    const auto imply = [&](const char* id) {
        if (catalog.software(id) && std::ranges::find(used, id) == used.end())
            used.emplace_back(id);
    };
    if (assumesSoftware(job, listed, catalog))
        imply("pytorch");
    if (trainsLanguageModel(job.kind) && job.method == Method::Qlora)
        imply("bitsandbytes");
    if (job.kind == Kind::LlmRl && std::ranges::none_of(used, [&](const std::string& id) {
            return catalog.software(id)->category == "llm-serving";
        }))
        imply("vllm");
    if (job.kind == Kind::ClassicMl && std::ranges::none_of(used, [&](const std::string& id) {
            return catalog.software(id)->category == "classical-ml";
        }))
        imply("xgboost");
    return used;
}

std::optional<std::string> missingRoute(const Job& job, const Accelerator& accelerator, const Catalog& catalog)
{
    for (const std::string& id : job.software) {
        const Compatibility* cell = catalog.compatibility(id, accelerator.platform);
        const std::string& name = catalog.software(id)->name;
        if (!cell)
            return "the catalog has no support information for " + name + " on " +
                   catalog.platform(accelerator.platform)->name + ".";
        if (cell->status == Support::None)
            return name + " is not supported on " + catalog.platform(accelerator.platform)->name + ".";
        if (!accelerator.generation)
            continue;
        if (cell->minGeneration && *accelerator.generation < *cell->minGeneration) {
            const std::string needs = cell->minArchitecture.empty() ? "a newer chip" : cell->minArchitecture;
            return "too old for " + name + ", which needs " + needs + ".";
        }
        if (cell->maxGeneration && *accelerator.generation > *cell->maxGeneration)
            return name + " runs only on earlier generations of this platform.";
    }
    return std::nullopt;
}

double portingShare(const Compatibility& cell, const Catalog& catalog, const Porting& porting)
{
    const double share = cell.status == Support::Native      ? 0
                         : cell.status == Support::Supported ? porting.supportedShare
                         : cell.status == Support::Limited   ? porting.limitedShare
                                                             : 1;
    return share * catalog.software(cell.software)->portingWeight;
}

PortingWork portingWorkOf(const Route& route, const Scenario& scenario)
{
    const Porting& porting = scenario.porting;
    return {route.engineerMonths, porting.engineers, porting.engineerCost, porting.overlap,
            scenario.finance.currentBill.value_or(MoneyRate{})};
}

Route routeTo(const Job& job, const Accelerator& accelerator, const Context& context)
{
    const Catalog& catalog = context.catalog;
    const Scenario& scenario = context.scenario;
    Route route;
    const Porting& porting = scenario.porting;
    double largestShare = 0; // The routes overlap: rewriting the kernels includes moving the framework.
    for (const std::string& id : job.software) {
        const Compatibility* cell = catalog.compatibility(id, accelerator.platform);
        if (!cell || cell->status == Support::Native)
            continue;
        route.support = std::max(route.support, cell->status);
        route.caveats.push_back(cell);
        largestShare = std::max(largestShare, portingShare(*cell, catalog, porting));
    }
    std::ranges::stable_sort(route.caveats, std::greater{}, &Compatibility::status);
    if (route.caveats.empty() || accelerator.platform == porting.currentPlatform)
        return route;

    route.engineerMonths = porting.engineerMonths.value_or(portingEffort(
        porting.codeLines, largestShare, catalog.platform(accelerator.platform)->portingMonths.value_or(0),
        isTraining(job.kind) ? 1.0 : porting.inferenceShare));
    const PortingWork work = portingWorkOf(route, scenario);
    Charges charges;
    addPorting(charges, work);
    route.portingTime = work.time();
    route.portingCost = total(charges);
    route.portingPresentValue = presentValue(charges, context.discounting);
    if (const MoneyRate saving = work.overlapCost * porting.expectedSaving.value_or(0); saving > MoneyRate{})
        route.paybackMonths = portingPaybackMonths(work, saving);
    return route;
}

} // namespace ridgepoint
