#include "ranking/exclusions.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "core/text.h"
#include "ranking/offer_terms.h"
#include "ranking/route.h"

namespace ridgepoint {

namespace {

std::string inDays(Duration time)
{
    return time < 2 * units::day || time > 2 * units::year ? formatDuration(time)
                                                           : formatNumber(time / units::day) + " days";
}

std::string allowedCountries(const Context& context)
{
    std::vector<std::string> names;
    for (const std::string& id : context.scenario.limits.countries) {
        const Country* country = context.catalog.country(id);
        names.push_back(country ? country->name : "the " + id);
    }
    return names.size() > 4 ? "the allowed countries" : listInWords(names, "or");
}

Exclusion limitExclusion(const Context& context, const Rejection& rejection)
{
    const Limits& limits = context.scenario.limits;
    const auto because = [&](std::string reason, const char* key) {
        return Exclusion{rejection.offer->accelerator, ExclusionCause::Limit, std::move(reason), key};
    };
    switch (rejection.cause) {
    case RejectionCause::OnPremises:
        return because("rented machines are not on premises.", "limits.on_premises_only");
    case RejectionCause::Provider:
        return because(rejection.offer->purchase ? "your own hardware is not among the allowed providers."
                                                 : "none of the allowed providers offers it.",
                       "limits.providers");
    case RejectionCause::PricingModel:
        return because("not offered on the allowed plans.", "limits.plans");
    case RejectionCause::Country:
        if (rejection.offer->purchase)
            return because("your own site is outside " + allowedCountries(context) + ".", "ownership.country");
        return because("no allowed offer is known to be in " + allowedCountries(context) + ".", "limits.countries");
    case RejectionCause::Form:
        return because("not offered in an allowed form (container, VM or bare metal).", "limits.forms");
    case RejectionCause::Marketplace:
        return because("offered only by third-party hosts or at unconfirmed prices.", "limits.no_marketplaces");
    case RejectionCause::Certification:
        return because("no allowed offer is covered by " + listInWords(limits.certifications) + ".",
                       "limits.certifications");
    case RejectionCause::Uptime:
        return because("no allowed offer promises " + formatPercent(limits.minUptime.value_or(0), 5) + " uptime.",
                       "limits.min_uptime");
    default:
        return because("only one cloud has it, so the workload would not be portable.", "limits.portable");
    }
}

Exclusion lateStart(const WorkloadContext& task, const Rejection& rejection)
{
    const Scenario& scenario = task.context.scenario;
    const Accelerator& accelerator = *rejection.offer->accelerator;
    const Duration wait = waitFor(task.context, *rejection.offer);
    const Duration start = rejection.needed * units::second;
    const std::string deadline = ", which leaves no time before the deadline of " + inDays(task.due) + ".";
    if (start <= Duration{})
        return {&accelerator, ExclusionCause::Deadline, "the deadline is shorter than the startup time.",
                "deadline_days"};
    if (wait < start * (1 - 1e-9))
        return {&accelerator, ExclusionCause::Deadline, "porting takes " + inDays(start) + deadline, "deadline_days"};
    const bool stated = scenario.leadTimeDays.contains(accelerator.id);
    return {&accelerator, ExclusionCause::Deadline,
            (stated ? "the lead time is " : "the purchase lead time is ") + inDays(wait) + deadline, "deadline_days"};
}

std::string tooSlow(const WorkloadContext& task, const Rejection& rejection)
{
    const Context& context = task.context;
    const Offer& offer = *rejection.offer;
    const Duration wait = waitFor(context, offer);
    const Duration porting = routeTo(task.job, *offer.accelerator, context).portingTime;
    const Duration start = std::max(wait, porting);
    std::string reason = "misses the deadline of " + inDays(task.due) + ": it takes " +
                         inDays(rejection.needed * units::second - start) + " on " +
                         formatCount(rejection.devices, "device");
    if (start > Duration{})
        reason += ", after " + inDays(start) + (wait >= porting ? " of lead time" : " of porting");
    const bool alone = rejection.devices == offer.devices && !context.usable(machineOf(offer)).network &&
                       task.job.kind != Kind::ClassicMl;
    return reason + (alone ? ", and no offer has a known fast fabric to join more machines." : ".");
}

Exclusion supplyExclusion(const WorkloadContext& task, const Rejection& rejection)
{
    const Offer& offer = *rejection.offer;
    const SupplyCap cap = supplyCapOf(task.context.scenario.supply, offer);
    std::string from = offer.provider->name + " is assumed to supply ";
    std::string how = offer.plan == PricingModel::OnDemand ? " on demand"
                      : offer.plan == PricingModel::Spot   ? " on spot"
                                                           : " under a commitment";
    if (cap.key == "supply.consumer_devices" || cap.key == "supply.marketplace_devices") {
        from = cap.key == "supply.consumer_devices" ? "consumer card clusters are assumed to have "
                                                    : "marketplaces and unconfirmed listings are assumed to supply ";
        how.clear();
    }
    return {offer.accelerator, ExclusionCause::Supply,
            "needs " + formatCount(rejection.devices, "device") + ", and " + from + "at most " +
                formatFixed(cap.devices, 0) + how + ".",
            std::string(cap.key)};
}

std::string keyOfObstacle(const Job& job, Obstacle obstacle)
{
    if (obstacle == Obstacle::Fabric)
        return "supply.min_fabric_gbit_per_s";
    if (obstacle == Obstacle::Latency)
        return job.kind == Kind::LlmServing ? "max_tpot_ms" : "max_latency_ms";
    return {};
}

} // namespace

Exclusion exclusionOf(const WorkloadContext& task, const Rejection& rejection)
{
    const Context& context = task.context;
    const Limits& limits = context.scenario.limits;
    const Accelerator* accelerator = rejection.offer->accelerator;
    switch (rejection.cause) {
    case RejectionCause::Price:
        return {accelerator, ExclusionCause::NoOffer,
                rejection.offer->purchase ? "its power draw is unknown, so the cost of ownership cannot be calculated."
                                          : "no allowed offer has a known price."};
    case RejectionCause::Software:
        return {accelerator, ExclusionCause::Software,
                missingRoute(task.job, *accelerator, context.catalog).value_or(""), "software"};
    case RejectionCause::LateDelivery:
        return {accelerator, ExclusionCause::Deadline,
                "servers take " + inDays(rejection.needed * units::second) +
                    " to arrive, and a service is assumed to wait at most " + formatPercent(longestWaitOfService) +
                    " of its horizon.",
                "finance.horizon_months"};
    case RejectionCause::LateStart:
        return lateStart(task, rejection);
    case RejectionCause::Fabric:
        return {accelerator, ExclusionCause::Hardware,
                "no allowed offer has a known fast fabric to join its machines into one cluster.", "one_cluster"};
    case RejectionCause::Hardware:
        return {accelerator, ExclusionCause::Hardware, rejection.candidates->whyNone,
                keyOfObstacle(task.job, rejection.candidates->obstacle)};
    case RejectionCause::TooSlow:
        return {accelerator, ExclusionCause::Deadline, tooSlow(task, rejection), "deadline_days"};
    case RejectionCause::HostMemory:
        return {accelerator, ExclusionCause::Hardware,
                "offloading needs " + formatMemory(rejection.needed * units::byte) +
                    " of host memory per machine, but capacity is " +
                    formatMemory(rejection.offer->hostMemory.value_or(Bytes{})) + ".",
                "offload"};
    case RejectionCause::Minimum:
        return {accelerator, ExclusionCause::Supply,
                "needs " + formatCount(rejection.devices, "device") + ", and its offers start at " +
                    formatFixed(rejection.offer->minDevices, 0) + "."};
    case RejectionCause::Supply:
        return supplyExclusion(task, rejection);
    case RejectionCause::UnknownPower:
        return {accelerator, ExclusionCause::Budget,
                "its power draw is not published, so it cannot be checked against the power cap.",
                "limits.power_cap_kw"};
    case RejectionCause::PowerCap:
        return {accelerator, ExclusionCause::Budget,
                "draws " + formatNumber(rejection.needed / 1000) + " kW on " +
                    formatCount(rejection.devices, "device") + ", over the cap of " +
                    formatNumber(limits.powerCap.value_or(Power{}) / units::kilowatt) + " kW.",
                "limits.power_cap_kw"};
    case RejectionCause::Budget:
        return {accelerator, ExclusionCause::Budget,
                "costs " + formatMoney(rejection.needed * units::usd) + " in cash at best, over the budget of " +
                    formatMoney(limits.budget.value_or(Money{})) + ".",
                "limits.budget_usd"};
    default:
        return limitExclusion(context, rejection);
    }
}

Exclusion notForSale(const Context& context, const Accelerator& accelerator)
{
    const auto because = [&](std::string reason, const char* key = "") {
        return Exclusion{&accelerator, ExclusionCause::NoOffer, std::move(reason), key};
    };
    if (!accelerator.purchasable)
        return because("not for sale; it is available only in its vendor's cloud.");
    if (accelerator.deviceClass == DeviceClass::Edge && context.owned.site != Site::Edge)
        return because("an edge device, considered only when the site is at the edge.", "ownership.site");
    bool used = false;
    for (const Purchase& purchase : context.catalog.purchases()) {
        if (purchase.accelerator != &accelerator || purchase.kind == "module")
            continue;
        if (!purchase.used || context.scenario.ownership.allowUsed)
            return because(context.owned.site == Site::Edge ? "its servers are too large for an edge site."
                                                            : "a desktop product, not suited to a colocation rack.",
                           "ownership.site");
        used = true;
    }
    return used ? because("the only known purchase price is for used hardware.", "ownership.allow_used")
                : because("no server purchase price is known.");
}

Exclusion exclusionOf(const WorkloadContext& task, const Accelerator& accelerator, const Rejections& rejections)
{
    const Context& context = task.context;
    const Limits& limits = context.scenario.limits;
    const bool mayBuy = allowsBuying(limits);
    const bool mustBuy = limits.onPremisesOnly || (mayBuy && limits.plans.size() == 1);
    const std::optional<Rejection> bought = mayBuy ? rejections.bought : std::nullopt;
    if (mustBuy && mayBuy) {
        if (bought)
            return exclusionOf(task, *bought);
        Exclusion unsold = notForSale(context, accelerator);
        if (rejections.rented && unsold.key.empty()) {
            unsold.cause = ExclusionCause::Limit;
            unsold.key = limits.onPremisesOnly ? "limits.on_premises_only" : "limits.plans";
        }
        return unsold;
    }
    if (!rejections.rented && !bought) {
        Exclusion none = mayBuy ? notForSale(context, accelerator) : Exclusion{&accelerator};
        if (accelerator.deviceClass != DeviceClass::Edge || !mayBuy)
            none.reason = "no provider in the catalog offers it" + (mayBuy ? "; " + none.reason : ".");
        return none;
    }
    if (!bought || (rejections.rented && rejections.rented->cause >= std::max(RejectionCause::Software, bought->cause)))
        return exclusionOf(task, *rejections.rented);
    if (!rejections.rented || rejections.rented->cause >= RejectionCause::Software ||
        bought->cause == RejectionCause::Software || bought->cause == rejections.rented->cause)
        return exclusionOf(task, *bought);
    Exclusion both = exclusionOf(task, *rejections.rented);
    both.reason += " If purchased: " + exclusionOf(task, *bought).reason;
    return both;
}

} // namespace ridgepoint
