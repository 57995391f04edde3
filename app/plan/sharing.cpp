#include "plan/sharing.h"

#include "fleet/cards.h"
#include "ranking/judgment.h"
#include "ranking/ranking.h"
#include "ranking/sizing.h"
#include "scenario/titles.h"

#include <deque>
#include <set>

namespace ridgepoint {

namespace {

constexpr int plansOfEachWay = 3;

struct SmallService {
    const WorkloadContext* task = nullptr;
    const Option* option = nullptr;
    Money apart; ///< The present value of its best offer.
};

Tenant tenantOf(const SmallService& service, RangeEnd end)
{
    const WorkloadContext& task = *service.task;
    const Estimate& estimate = *service.option->estimate;
    const double rate = task.load.peak() / speedAt(end, estimate.range);
    Tenant tenant{workloadTitle(task.context.scenario, task.index), estimate.memory.needed(), rate / estimate.rate};
    // With random arrivals, this is the chance that at least one request is in hand.
    const double inHand = rate * (estimate.latency.value_or(Duration{}) / units::second);
    tenant.busy = std::max(tenant.compute, 1 - std::exp(-inHand));
    const auto keepWithin = [&](const std::optional<Duration>& time, Duration target) {
        if (time && *time > Duration{})
            tenant.mostSlowdown = std::min(tenant.mostSlowdown, target / *time);
    };
    if (isLanguageModel(task.job.kind)) {
        keepWithin(estimate.ttft, task.job.maxTtft);
        keepWithin(estimate.tpot, task.job.maxTpot);
    } else {
        keepWithin(estimate.latency, task.job.maxLatency);
    }
    return tenant;
}

/// Services on one offer, shared in one way.
struct Group {
    std::vector<SmallService> services;
    Sharing way = Sharing::Mig;
    Money gain;

    const Offer& offer() const { return *services.front().option->offer; }
    Packing packedAt(RangeEnd end) const
    {
        std::vector<Tenant> tenants;
        tenants.reserve(services.size());
        for (const SmallService& service : services)
            tenants.push_back(tenantOf(service, end));
        return pack(*offer().accelerator, way, std::move(tenants));
    }
    int instancesFor(size_t cards) const
    {
        return static_cast<int>(instancesForCards(static_cast<double>(cards), offer().devices));
    }
};

std::map<std::string_view, std::vector<SmallService>>
smallServicesByOffer(const std::vector<WorkloadComparison>& rankings, const std::deque<WorkloadContext>& tasks)
{
    std::map<std::string_view, std::vector<SmallService>> services;
    for (const WorkloadContext& task : tasks) {
        const Option* alone = bestOfferAlone(rankings[task.index]);
        for (const Option& option : rankings[task.index].options) {
            if (alone && option.kind == OptionKind::Offer && option.replicas == 1 && option.concern <= alone->concern &&
                option.estimate->devices == 1 && !option.offer->accelerator->isCpu() &&
                option.offer->plan != PricingModel::Serverless)
                services[option.id()].push_back({&task, &option, alone->cost.presentValue});
        }
    }
    return services;
}

std::vector<Group> bestGroups(const std::vector<WorkloadComparison>& rankings, const std::deque<WorkloadContext>& tasks)
{
    std::vector<Group> groups;
    // Offers of one machine share their estimates, and so their packing.
    std::map<std::pair<std::vector<const Estimate*>, Sharing>, size_t> cardsNeeded;
    for (const auto& [id, services] : smallServicesByOffer(rankings, tasks)) {
        std::vector<const Estimate*> estimates;
        Money apart;
        for (const SmallService& service : services) {
            estimates.push_back(service.option->estimate.get());
            apart += service.apart;
        }
        for (const Sharing way : {Sharing::Mig, Sharing::TimeSlices}) {
            Group group{services, way};
            const Accelerator* chip = group.offer().accelerator;
            if (services.size() < 2 ||
                (way == Sharing::Mig ? chip->migInstances == 0 : !hasTimeSlices(tasks.front().context.catalog, *chip)))
                continue;
            const auto [cards, isNew] = cardsNeeded.try_emplace({estimates, way});
            if (isNew)
                cards->second = group.packedAt(RangeEnd::Expected).cardsNeeded();
            const int instances = group.instancesFor(cards->second);
            if (instances >= group.instancesFor(services.size()))
                continue;
            group.gain = apart - services.front().option->judgedValue() * instances;
            const auto rival = std::ranges::find_if(
                groups, [&](const Group& other) { return other.offer().accelerator == chip && other.way == way; });
            if (rival == groups.end())
                groups.push_back(std::move(group));
            else if (group.gain > rival->gain)
                *rival = std::move(group);
        }
    }
    std::ranges::stable_sort(groups, std::greater{}, &Group::gain);
    std::map<Sharing, int> kept;
    std::erase_if(groups, [&](const Group& group) { return ++kept[group.way] > plansOfEachWay; });
    return groups;
}

Resource resourceOf(const Group& group, const Context& context)
{
    const Offer& offer = group.offer();
    Resource gpus{.terms = termsOf(context, offer).value(),
                  .sharedAs = "shared/" + std::string(idOf(group.way)) + "/" + offer.id,
                  .share = 1.0 / static_cast<double>(group.services.size()),
                  .packing = std::make_shared<const Packing>(group.packedAt(RangeEnd::Expected))};
    double busy = 0;
    for (const SmallService& service : group.services) {
        gpus.start = std::max(gpus.start, service.option->start);
        busy += service.option->utilization * (service.option->paidTime / context.horizon);
    }
    const auto usageOn = [&](const Packing& packing) {
        const int instances = group.instancesFor(packing.cardsNeeded());
        return Usage{{context.horizon, instances, 1.0 * instances, std::min<double>(busy, instances)}};
    };
    gpus.usage = {usageOn(*gpus.packing), usageOn(group.packedAt(RangeEnd::Low)),
                  usageOn(group.packedAt(RangeEnd::High))};
    return gpus;
}

Option rowOf(const SmallService& service, const Resource& gpus)
{
    const Context& context = service.task->context;
    Option option = *service.option;
    Offer label = *option.offer;
    label.id = gpus.sharedAs;
    option.relabel(OptionKind::SharedGpu, std::move(label));
    option.start = gpus.start;
    option.instances = gpus.instances();
    option.devices = gpus.devices();
    option.fewestDevices = peakOf(gpus.usage.low) * option.offer->devices;
    option.mostDevices = peakOf(gpus.usage.high) * option.offer->devices;
    option.utilization = gpus.usage.expected.front().busy / option.instances;
    option.energy.reset();
    option.carbonKilograms.reset();
    option.peakPower.reset();
    option.breakEvenUtilization.reset();
    option.margin *= gpus.share * option.instances;
    adoptPlan(option, {{gpus}, {deploymentOf(*service.task, option)}}, context);
    return option;
}

} // namespace

void addSharedGpus(std::vector<WorkloadComparison>& rankings, const Context& context)
{
    std::deque<WorkloadContext> services;
    for (size_t i = 0; rankings.size() > 1 && i < rankings.size(); ++i) {
        if (demandOf(context.scenario.workloads[i].job) == Demand::Rate && context.earliestStarts[i] == Duration{})
            services.emplace_back(context, i);
    }
    if (services.size() < 2)
        return;
    std::vector<std::pair<size_t, Option>> rows;
    for (const Group& group : bestGroups(rankings, services)) {
        const Resource gpus = resourceOf(group, context);
        for (const SmallService& service : group.services)
            rows.emplace_back(service.task->index, rowOf(service, gpus));
    }
    for (auto& [workload, row] : rows)
        insertOption(rankings[workload], std::move(row));
}

const Resource& sharedGpuOf(const Plan& plan)
{
    return *std::ranges::find_if(plan.resources, [](const Resource& resource) { return resource.packing != nullptr; });
}

std::vector<size_t> tenantsOf(const Plan& plan)
{
    std::vector<size_t> workloads;
    for (const Deployment& deployment : plan.deployments) {
        if (plan.resourceOf(deployment).packing)
            workloads.push_back(deployment.workload);
    }
    return workloads;
}

const Option* bestOfferAlone(const WorkloadComparison& result)
{
    return result.at(
        bestOption(result, Aim::LowestCost, [](const Option& option) { return option.kind == OptionKind::Offer; }));
}

SharedRents rentsOf(const Comparison& comparison, const Plan& plan)
{
    const Resource& gpus = sharedGpuOf(plan);
    const std::vector<size_t> tenants = tenantsOf(plan);
    SharedRents rents{comparison.workloads[tenants.front()].find(gpus.sharedAs)->instancePrice};
    rents.shared = rents.price * gpus.instances();
    rents.oneEach = rents.price * instancesForCards(static_cast<double>(tenants.size()), gpus.terms.offer->devices);
    for (const size_t workload : tenants) {
        const Option& alone = *bestOfferAlone(comparison.workloads[workload]);
        rents.apart += alone.instancePrice * alone.instances;
    }
    return rents;
}

} // namespace ridgepoint
