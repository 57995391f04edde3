#include "present/text/names.h"

#include "core/numbers.h"
#include "core/text.h"
#include "estimate/serving/formats.h"
#include "fleet/packing.h"
#include "plan/without_hardware.h"
#include "present/text/phrases.h"
#include "present/text/software.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ridgepoint {

namespace {

std::string recalledFieldInWords(std::string column)
{
    for (const auto& [prefix, words] : {std::pair{"tflops", "some peak rates"},
                                        {"tops", "some peak rates"},
                                        {"memory_bandwidth", "memory bandwidth"},
                                        {"memory", "usable memory"},
                                        {"scaleup", "the interconnect"},
                                        {"tdp", "power"}}) {
        if (column.starts_with(prefix))
            return words;
    }
    std::replace(column.begin(), column.end(), '_', ' ');
    return column;
}

bool isChangeNothing(const Offer& offer)
{
    return offer.id == idOf(OptionKind::ChangeNothing);
}

std::string shortPlanOf(const Offer& offer)
{
    return offer.id.starts_with("quote/")                  ? "your quote"
           : offer.id.ends_with(idOf(OptionKind::ToQuote)) ? "quote needed"
                                                           : uncapitalized(std::string(labelOf(offer.plan)));
}

std::string overflowInWords(const Plan& mix)
{
    const Offer &base = *mix.resources[0].terms.offer, &overflow = *mix.resources[1].terms.offer;
    return "up to " + formatFixed(mix.resources[1].devices(), 0) +
           (overflow.plan == PricingModel::Spot ? " on spot" : " on demand") +
           (overflow.provider == base.provider ? "" : " at " + providerName(overflow));
}

bool isQuoted(const Offer& offer)
{
    return offer.id.starts_with("quote/");
}

/// A quote is for all its devices; of what is owned, only those used count.
int instancesAskedFor(const Resource& resource)
{
    const auto* block = std::get_if<Block>(&resource.terms.contract);
    return block && isQuoted(*resource.terms.offer) ? block->steps.back().instances : resource.instances();
}

std::string blockInWords(const Plan& plan)
{
    const Resource& block = plan.resources.front();
    const Offer& offer = *block.terms.offer;
    const Duration term = std::get<Block>(block.terms.contract).term;
    const std::string what = isQuoted(offer)
                                 ? " from " + providerName(offer) + ", " + planInWords(offer) +
                                       (term > Duration{} ? " for " + amountOf(term / units::month, "month") : "")
                                 : " of your own (" + offer.provider->name + ")";
    const bool overflows = plan.resources.size() > 1 && plan.resources[1].instances() > 0;
    return hardwareInWords(offer, instancesAskedFor(block)) + what +
           (overflows ? ", plus " + overflowInWords(plan) : "");
}

} // namespace

Provenance modelProvenance(const Job& job)
{
    if (isLanguageModel(job.kind))
        return {job.model.source, job.model.date, !job.model.unverified};
    return {job.itemModel.source, "", !job.itemModel.unverified};
}

std::string hardwareInWords(const Offer& offer, int instances)
{
    if (offer.accelerator->id.empty())
        return offer.accelerator->name;
    if (offer.accelerator->isCpu() && offer.vcpus)
        return formatCount(*offer.vcpus * instances, "vCPU") + " of " + offer.accelerator->shortName;
    return formatFixed(1.0 * instances * offer.devices, 0) + " × " + offer.accelerator->shortName;
}

std::string hardwareInWords(const Option& option)
{
    return hardwareInWords(*option.offer, option.instances);
}

std::string hardwareInWords(const Plan& plan)
{
    std::vector<std::pair<const Offer*, int>> sums;
    for (const Resource& resource : plan.resources) {
        const Offer& offer = *resource.terms.offer;
        const auto same = std::ranges::find_if(sums, [&](const auto& sum) {
            return sum.first->accelerator == offer.accelerator && sum.first->devices == offer.devices &&
                   (!offer.accelerator->isCpu() || sum.first->vcpus == offer.vcpus);
        });
        if (instancesAskedFor(resource) > 0 || offer.accelerator->id.empty())
            (same == sums.end() ? sums.emplace_back(&offer, 0) : *same).second += instancesAskedFor(resource);
    }
    std::vector<std::string> words;
    words.reserve(sums.size());
    for (const auto& [offer, instances] : sums)
        words.push_back(hardwareInWords(*offer, instances));
    return listInWords(words);
}

std::string optionTitle(const Option& option)
{
    const Offer& offer = *option.offer;
    const std::string where = offer.plan == PricingModel::Buy ? "" : " at " + providerName(offer);
    const std::string terms = where + ", " + planInWords(offer);
    switch (option.kind) {
    case OptionKind::Mix:
        return hardwareInWords(offer, option.plan->resources[0].instances()) + terms + ", plus " +
               overflowInWords(*option.plan);
    case OptionKind::Quote:
    case OptionKind::Owned:
        return blockInWords(*option.plan);
    case OptionKind::SharedGpu:
        return hardwareInWords(option) + " shared by " +
               formatCount(static_cast<double>(option.plan->resources[0].packing->tenants.size()), "service") + terms;
    case OptionKind::HostedApi:
        return hardwareInWords(option) + (offer.id == ownApiId ? " at your prices" : where);
    case OptionKind::ChangeNothing:
        return hardwareInWords(option);
    default:
        return hardwareInWords(option) + terms;
    }
}

std::string optionLabel(const Offer& offer)
{
    const std::string& name = offer.accelerator->shortName;
    if (isChangeNothing(offer) || offer.id == ownApiId)
        return name;
    if (offer.plan == PricingModel::Api)
        return name + " · " + providerName(offer);
    if (offer.id == idOf(OptionKind::Mix))
        return name + " · mixed plan";
    return name + (offer.id.starts_with("shared/") ? " shared · " : " · ") +
           (offer.purchase ? planInWords(offer) : providerName(offer) + " · " + shortPlanOf(offer));
}

std::string providerName(const Offer& offer)
{
    if (isChangeNothing(offer) || offer.id == ownApiId)
        return isChangeNothing(offer) ? "Current bill" : "Your prices";
    if ((offer.plan == PricingModel::Buy && !isQuoted(offer)) || !offer.provider)
        return "Own hardware";
    // A provider whose id is its initials is known by them.
    std::string initials;
    for (const std::string& word : split(offer.provider->name, ' '))
        initials += word.substr(0, 1);
    return initials.size() > 2 && lowerCase(initials) == offer.provider->id ? initials : offer.provider->name;
}

std::string planInWords(const Offer& offer)
{
    if (offer.plan == PricingModel::Buy)
        return offer.purchase && offer.purchase->used ? "purchased used" : "purchased";
    if (isQuoted(offer))
        return offer.plan == PricingModel::Lease ? "leased" : "rented";
    if (offer.plan == PricingModel::Api || isChangeNothing(offer))
        return isChangeNothing(offer) ? "unchanged" : "pay per token";
    if (offer.id.ends_with(idOf(OptionKind::ToQuote)))
        return "reservation, quote needed";
    return shortPlanOf(offer) + (termMonths(offer.plan) > 0 ? " commitment" : "");
}

std::string providerAndPlan(const Offer& offer)
{
    if (offer.accelerator->id.empty())
        return providerName(offer);
    const std::string terms =
        offer.purchase ? capitalized(planInWords(offer)) : providerName(offer) + " · " + shortPlanOf(offer);
    return terms + (offer.country.empty() ? "" : " · " + offer.country);
}

std::string providerAndPlan(const Option& option)
{
    Offer offer = *option.offer;
    if (option.kind == OptionKind::SharedGpu)
        return providerAndPlan(offer) + " · " + std::string(labelOf(option.plan->resources[0].packing->sharing));
    if (option.kind != OptionKind::Mix)
        return providerAndPlan(offer);
    offer.country.clear();
    return providerAndPlan(offer) + " + " + shortPlanOf(*option.plan->resources[1].terms.offer);
}

std::string placeInWords(const Catalog& catalog, const Offer& offer)
{
    if (offer.country.empty())
        return "Not stated";
    const Country* country = catalog.country(offer.country);
    const bool namesRegion =
        offer.plan != PricingModel::Buy && !offer.region.empty() && lowerCase(offer.region) != lowerCase(offer.country);
    return (country ? country->name : offer.country) + (namesRegion ? " (" + offer.region + ")" : "");
}

std::string layoutInWords(const Job& job, const Option& option)
{
    if (!hasSpeed(job.kind) || !option.hasHardware())
        return {};
    const Layout& layout = option.estimate->layout;
    // In training, the experts are split among devices that the other degrees already count.
    const bool expertsWithinData = isTraining(job.kind) && layout.expertParallel > 1;
    std::vector<std::string> ways;
    for (const auto& [degree, name] : {std::pair{layout.tensorParallel, "tensor"},
                                       {layout.contextParallel, "context"},
                                       {layout.pipelineParallel, "pipeline"},
                                       {expertsWithinData ? 1 : layout.expertParallel, "expert"},
                                       {layout.dataParallel, "data"}}) {
        if (degree > 1 && (layout.prefillDevices == 0 || std::string_view(name) != "data"))
            ways.push_back(formatFixed(degree, 0) + "-way " + name);
    }
    std::vector<std::string> parts;
    if (scalesByReplicas(job.kind))
        parts.push_back(formatCount(option.replicas, job.kind == Kind::Preprocessing ? "worker" : "replica"));
    if (layout.prefillDevices > 0) {
        const int each = layout.tensorParallel * layout.pipelineParallel * layout.expertParallel;
        parts.back() += " of " + formatFixed(layout.prefillDevices, 0) + " prefill + " +
                        formatFixed(each * layout.dataParallel, 0) + " decode devices";
    }
    if (!ways.empty())
        parts.push_back(
            join(ways, " × ") + " parallel" +
            (expertsWithinData ? ", experts split " + formatFixed(layout.expertParallel, 0) + " ways" : ""));
    else if (parts.empty())
        parts.emplace_back(isCpu(option) ? "one machine"
                                         : formatCount(option.estimate->devices - layout.rolloutDevices, "device"));
    if (layout.sharding != Sharding::None && layout.dataParallel > 1)
        parts.emplace_back(labelOf(layout.sharding));
    if (layout.recompute != Recompute::None)
        parts.emplace_back(labelOf(layout.recompute));
    if (layout.unsloth)
        parts.emplace_back("Unsloth");
    if (layout.offload == Offload::Optimizer || (layout.offload != Offload::None && !layout.unsloth))
        parts.emplace_back(layout.offload == Offload::Optimizer ? "optimizer offload" : "activation offload");
    if (!hasModel(job.kind))
        return join(parts, ", ");
    if (scalesByReplicas(job.kind))
        parts.push_back("batch size " + formatNumber(std::max(1.0, std::round(layout.batch))));
    parts.emplace_back(labelOf(layout.precision));
    if (const Precision cache = inferenceFormats(job, *option.offer->accelerator).cache;
        generatesText(job.kind) && bitsPerValue(cache) < 16)
        parts.push_back(std::string(labelOf(cache)) + " KV cache");
    if (layout.draftTokens > 0)
        parts.push_back(std::string(labelOf(layout.speculation)) + " with " + formatCount(layout.draftTokens, "draft"));
    if (job.kind == Kind::LlmRl) {
        return join(parts, ", ") + "; rollouts on " +
               (layout.rolloutDevices > 0 ? formatCount(layout.rolloutDevices, "separate device")
                                          : "the same devices") +
               (layout.rollout.devices() > 1 ? ", " + formatFixed(layout.rollout.devices(), 0) + " per replica" : "");
    }
    return join(parts, ", ");
}

std::string platformsInWords(const Comparison& comparison, const Plan& plan)
{
    std::set<std::string> names;
    for (const Resource& resource : plan.resources) {
        const Offer& offer = *resource.terms.offer;
        names.insert(isChangeNothing(offer) ? "current systems"
                     : offer.plan == PricingModel::Api
                         ? "a hosted API"
                         : platformName(*comparison.catalog, offer.accelerator->platform));
    }
    return listInWords({names.begin(), names.end()});
}

std::string unverifiedInWords(const Accelerator& accelerator)
{
    if (!accelerator.provenance.verified)
        return "The specification of " + accelerator.shortName + " is unverified: no source was found to confirm it.";
    std::vector<std::string> fields;
    for (const std::string& column : split(accelerator.recalledFields, ' ')) {
        std::string words = recalledFieldInWords(column);
        if (std::find(fields.begin(), fields.end(), words) == fields.end())
            fields.push_back(std::move(words));
    }
    return fields.empty() ? "" : "Unverified for " + accelerator.shortName + ": " + listInWords(fields) + ".";
}

} // namespace ridgepoint
