#include "present/text/names.h"

#include "core/numbers.h"
#include "core/text.h"
#include "estimate/serving/formats.h"
#include "fleet/packing.h"
#include "plan/without_hardware.h"
#include "present/text/phrases.h"
#include "ranking/load_profile.h"
#include "scenario/fields/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ridgepoint {

namespace {

std::string rateInWords(const Workload& workload)
{
    const Load& load = workload.load;
    const std::string unit = workUnit(workload.job);
    const auto [count, period] = roundRate(load.perSecond);
    std::string text = load.users
                           ? formatCount(*load.users, "user") + " at " + amountOf(load.requestsPerUser, unit) + " a day"
                           : amountOf(count, unit) + (period == "hour" ? " an " : " a ") + period;
    const double peak = profileOf(load, units::month).peak();
    if (load.users || period != "second")
        text += " (" + formatCompact(peak, 2) + " per second at peak)";
    else if (!load.dailyProfile.empty())
        text += " on average";
    else if (peak > load.perSecond)
        text += " (" + formatCompact(peak) + " at peak)";
    if (load.monthlyGrowth != 0) {
        text += (load.monthlyGrowth > 0 ? ", growing " : ", shrinking ") + formatPercent(std::abs(load.monthlyGrowth)) +
                " a month,";
    }
    return text;
}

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

std::string demandInWords(const Scenario& scenario, size_t workload)
{
    const Workload& work = scenario.workloads[workload];
    const bool phased = work.start > Duration{} || !work.after.empty();
    const std::string from = !work.after.empty() ? ", after “" + work.after + "”"
                             : phased            ? ", from month " + formatNumber(work.start / units::month)
                                                 : "";
    const std::string horizon = phased ? "the rest of " + formatCount(scenario.finance.horizonMonths, "month") + from
                                       : formatCount(scenario.finance.horizonMonths, "month");
    switch (demandOf(work.job)) {
    case Demand::Deadline: {
        const std::string runs = work.runs > 1 ? ", " + formatFixed(work.runs, 0) + " times," : "";
        const std::string amount = work.job.kind == Kind::LlmRl
                                       ? formatCount(work.steps, "step") + " of " +
                                             formatFixed(work.job.promptsPerStep, 0) + " × " +
                                             formatCount(work.job.samplesPerPrompt, "sample")
                                       : amountOf(amountOfWork(work) / work.runs, workUnit(work.job));
        return amount + runs + " within " + formatDuration(work.deadline) + from;
    }
    case Demand::Rate:
        return rateInWords(work) + " for " + horizon;
    case Demand::Hold:
        break;
    }
    if (work.holding.levels.empty()) {
        return formatCount(work.holding.devices, "device") + " busy " + formatPercent(work.holding.utilization, 3) +
               " of the time for " + horizon;
    }
    double most = 0, mean = 0;
    for (const auto& [key, share] : work.holding.levels) {
        const double devices = parseNumber(key).value_or(0);
        most = std::max(most, share > 0 ? devices : 0);
        mean += devices * share;
    }
    return "up to " + formatCount(most, "device") + ", " + formatNumber(mean) + " on average, for " + horizon;
}

std::string spanInWords(const Comparison& comparison, size_t workload, const Option& option)
{
    if (demandOf(comparison.scenario.workloads[workload].job) == Demand::Deadline)
        return "done in " + formatDuration(option.finish());
    return "over " + amountOf(option.duration / units::month, "month");
}

std::string hardwareInWords(const Offer& offer, int instances)
{
    if (offer.accelerator->id.empty())
        return offer.accelerator->name;
    if (offer.accelerator->deviceClass == DeviceClass::Cpu && offer.vcpus)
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
                   (offer.accelerator->deviceClass != DeviceClass::Cpu || sum.first->vcpus == offer.vcpus);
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

std::string latencyBasis(const Job& job)
{
    if (job.kind != Kind::LlmServing || !job.latencyPercentile)
        return "means";
    return "for " + formatPercent(*job.latencyPercentile / 100, 3) + " of requests";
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

std::string platformName(const Catalog& catalog, const std::string& id)
{
    const Platform* platform = catalog.platform(id);
    return platform ? platform->name : id;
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

std::string softwareName(const Catalog& catalog, const std::string& id)
{
    const Software* software = catalog.software(id);
    return software ? software->name : id;
}

std::string compatibilityInWords(const Catalog& catalog, const Compatibility& cell)
{
    constexpr std::array verdicts{" runs natively on ", " is supported on ", " has limited support on ",
                                  " needs porting to ", " is not supported on "};
    std::string text = softwareName(catalog, cell.software) + verdicts.at(static_cast<size_t>(cell.status)) +
                       platformName(catalog, cell.platform);
    text += cell.route.empty() ? "." : " (via " + cell.route + ").";
    if (!cell.caveat.empty())
        text += " " + (cell.caveat.ends_with('.') ? cell.caveat : cell.caveat + ".");
    return cell.provenance.verified ? text : text + " (Unverified.)";
}

Cell softwareFit(const Comparison& comparison, const Option& option)
{
    if (!option.hasHardware())
        return textCell("–", Tone::Muted);
    const Route& route = *option.route;
    std::vector<std::string> tip;
    if (route.engineerMonths > 0) {
        tip.push_back("Porting takes " + amountOf(roundToDigits(route.engineerMonths, 2), "engineer-month") +
                      " and costs " + Currency(comparison.scenario)(route.portingCost) + ".");
    }
    for (const Compatibility* cell : route.caveats)
        tip.push_back(compatibilityInWords(*comparison.catalog, *cell));
    Cell fit = textCell("Runs as is", Tone::Good, join(tip, "\n"));
    if (route.support >= Support::Limited)
        fit.tone = Tone::Caution;
    else if (route.support == Support::Supported || route.engineerMonths > 0)
        fit.tone = Tone::Plain;
    if (route.engineerMonths > 0) {
        fit.text = "Port: " + formatDuration(route.portingTime);
        fit.step = "cost.parts.migration";
    } else if (route.support != Support::Native) {
        fit.text = labelOf(route.support);
    }
    return fit;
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
