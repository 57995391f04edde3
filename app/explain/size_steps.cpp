#include "explain/size_steps.h"

#include "core/numbers.h"
#include "plan/sharing.h"
#include "ranking/route.h"
#include "ranking/sizing.h"

#include <algorithm>
#include <numeric>

namespace ridgepoint {

namespace {

Term averageLoadTerm(Recorder& record, const Load& load)
{
    if (!load.users)
        return record.input("requests_per_s", "average load");
    const auto average = [&](const auto& shareOfWeek) {
        return averageLoadOf(record.input("users", "users"),
                             record.input("requests_per_user_per_day", "requests per user"), shareOfWeek,
                             units::day / units::second);
    };
    return record.step({"load.average", "average load", "per second"},
                       load.workingDays ? average(record.input("working_days_per_week", "working days") / daysInWeek)
                                        : average(1.0));
}

/// A count of one is left out of a formula.
Term countUnlessOne(std::string name, double count)
{
    return count == 1 ? Term(1) : figure(std::move(name), count);
}

Term portingEffortOf(Recorder& record, const Placement& placement)
{
    const Route& route = *placement.option.route;
    const Catalog& catalog = placement.task.context.catalog;
    const StepName name{"porting.engineer_months", "porting effort", "engineer-months"};
    if (route.engineerMonths <= 0)
        return {};
    if (const auto own = record.given(name.id, "your estimate"))
        return record.step(name, *own);
    const Compatibility& hardest = **std::ranges::max_element(route.caveats, {}, [&](const Compatibility* cell) {
        return portingShare(*cell, catalog, placement.task.context.scenario.porting);
    });
    const Software& software = *catalog.software(hardest.software);
    const Platform& platform = *catalog.platform(hardest.platform);
    Term share = catalogFact("weight of the software", software.portingWeight, "",
                             "software/" + software.id + "/assumed_porting_weight");
    if (hardest.status == Support::Supported || hardest.status == Support::Limited)
        share = share * record.input("porting." + std::string(idOf(hardest.status)) + "_share", "share of a rewrite");
    const Term least = platform.portingMonths
                           ? catalogFact("minimum effort for the platform", *platform.portingMonths, "engineer-months",
                                         "platforms/" + platform.id + "/assumed_porting_months")
                           : Term();
    const Term needed = isTraining(placement.task.job.kind) || !platform.portingMonths
                            ? Term(1)
                            : record.input("porting.inference_share", "share needed for inference");
    return record.step(name, portingEffort(record.input("porting.code_lines", "code size"), share, least, needed),
                       "The hardest software to port is " + software.name +
                           ". A rewrite of 20,000 to 50,000 lines takes 6 to 12 engineer-months.");
}

Term leadTimeOf(const Recorder& record, const Context& context, const Offer& offer)
{
    if (const auto own = record.entry("lead_time_days", offer.accelerator->id, "lead time"))
        return *own;
    if (!offer.purchase)
        return offer.plan == PricingModel::Flex ? record.input("supply.queue_days", "time in the queue") : Term();
    const Purchase* known = offer.purchase->leadTime ? offer.purchase : likeDelivery(context, *offer.purchase);
    return known && known->leadTime
               ? catalogFact("lead time", known->leadTime->base, "days", "purchase/" + known->id + "/lead_weeks_low")
               : record.input("ownership.lead_time_days", "lead time");
}

Term laterOf(const Term& one, const Term& other)
{
    return one.value() <= 0 ? other : other.value() <= 0 ? one : greaterOf(one, other);
}

Term earliestStartOf(const Recorder& record, const WorkloadContext& task)
{
    return task.earliestStart <= Duration{} ? Term()
           : task.earliestStart == task.workload.start
               ? record.input("start_month", "starting month") * oneMonth()
               : figure("finish of the previous workload", task.earliestStart.base, "days");
}

Term timeInService(const Recorder& record, const WorkloadContext& task)
{
    const Term left = record.input("finance.horizon_months", "horizon") - earliestStartOf(record, task);
    return gives(left, task.length.base) ? left : greaterOf(left, assumption("minimum time", task.length.base, "days"));
}

Term startOfWork(Recorder& record, const Placement& placement, const Term& effort)
{
    const Option& option = placement.option;
    if (option.start <= Duration{})
        return {};
    Term start = !option.hasHardware()      ? Term()
                 : !option.isBlock()        ? leadTimeOf(record, placement.task.context, *option.basis)
                 : option.wait > Duration{} ? figure("arrival of the devices", option.wait.base, "days")
                                            : Term();
    if (option.kind == OptionKind::ToQuote)
        start = laterOf(start, record.input("supply.reservation_lead_days", "time to negotiate"));
    if (start.value() > 0)
        start = record.step({"wait_days", "wait for hardware", "days"}, start);
    start = laterOf(start, effort / record.input("porting.engineers", "engineers") * oneMonth());
    start = laterOf(start, earliestStartOf(record, placement.task));
    if (!gives(start, option.start.base))
        start = laterOf(start, figure("start of the rest of the plan", option.start.base, "days"));
    return record.step({"start", "start", "months"}, start, "Porting is done while waiting for the hardware.");
}

Term workOf(Recorder& record, const Placement& placement)
{
    const WorkloadContext& task = placement.task;
    const Workload& workload = task.workload;
    const Term horizon = timeInService(record, task);
    const std::string unit = workUnit(task.job) + "s";
    if (task.demand == Demand::Hold) {
        const Term inUse =
            workload.holding.levels.empty()
                ? record.input("devices", "devices provisioned") * record.input("utilization", "utilization")
                : record.summary("levels", "mean devices in use", task.load.mean(), "devices");
        return record.step({"work", "work done", unit}, inUse * horizon);
    }
    Term work;
    if (task.demand == Demand::Rate) {
        work = averageLoadTerm(record, workload.load) * horizon;
        if (const Term growth = record.input("monthly_growth", "monthly growth"); growth.value() != 0) {
            const Term months = horizon / oneMonth();
            work = work * record.step({"growth", "mean growth"},
                                      gives(roundedUp(months), months.value())
                                          ? (raisedTo(1 + growth, months) - 1) / (growth * months)
                                          : figure("average monthly load relative to the first month",
                                                   task.load.mean() / task.load.meanInFirstMonth()));
        }
    } else {
        const Kind kind = task.job.kind;
        const std::string key(traitsOf(kind).amountKey);
        work = record.input(key, key);
        if (kind == Kind::LlmRl) {
            work = work * tokensInRlStep(record.input("prompts_per_step", "prompts"),
                                         record.input("samples_per_prompt", "samples"),
                                         record.input("input_tokens", "prompt length"),
                                         record.input("output_tokens", "response length"));
        }
        work = work * (kind == Kind::ModelTraining ? record.input("epochs", "epochs") : Term(1)) *
               record.input("runs", "runs");
    }
    return record.step({placement.option.kind == OptionKind::HostedApi ? "requests" : "work", "work done", Unit{unit}},
                       work);
}

class SizeExplainer {
public:
    SizeExplainer(Recorder& record, const Placement& placement, SizeTerms& size)
        : m_record(record), m_placement(placement), m_task(placement.task), m_option(placement.option),
          m_offer(*placement.option.basis), m_size(size),
          m_sizer(sizerOf(m_task, m_option, placement.resource().terms)),
          m_perInstance(countUnlessOne("replicas in an instance", m_sizer.replicasPerInstance())),
          m_perReplica(countUnlessOne("instances in a replica", m_sizer.instancesPerReplica()))
    {
    }

    void run()
    {
        m_rate = rate();
        if (m_task.demand == Demand::Deadline)
            withDeadline();
        else
            m_size.instances = m_task.demand == Demand::Rate ? withRate() : withHolding();
        m_record.step({"devices", "devices"}, m_size.instances * devicesInInstance(m_offer));
        if (m_option.kind == OptionKind::Mix)
            return useOfMix();
        if (m_option.isBlock())
            return useOfBlock();
        const Term busy = m_task.demand == Demand::Deadline ? m_size.instances * (m_size.duration - startUp())
                          : m_option.isSingle()             ? m_size.work / m_rate * m_perReplica / m_perInstance
                                                            : busyTime("busy time of all its services", 0);
        const double running = instanceTime(m_placement.resource().usage.expected, &UsageSpan::running).base;
        const Term mean = gives(m_size.instances * m_size.duration, running)
                              ? m_size.instances
                              : meanInstances({"mean_instances", "mean instances running"}, {});
        m_size.uses.push_back(
            {m_size.instances,
             m_record.step({"running_hours", "running time", "instance-hours"}, mean * m_size.duration),
             m_record.step({"busy_hours", "busy time", "instance-hours"}, busy,
                           "The work done, counted in fully loaded instances.")});
    }

private:
    Term startUp() const { return m_record.input("reliability.start_up_minutes", "start-up"); }
    Term devicesTogether(std::string name) const { return figure(std::move(name), m_option.estimate->devices); }
    Term busyTime(std::string name, size_t allocation) const
    {
        const Usage& usage = m_placement.resource(allocation).usage.expected;
        return figure(std::move(name), instanceTime(usage, &UsageSpan::busy).base, "instance-hours");
    }

    Term rate()
    {
        if (m_task.demand == Demand::Hold) {
            m_record.step({"memory.needed_bytes", "memory needed", "GB"}, 0, "Fixed capacity has no model.");
            return m_offer.deviceShare == 1
                       ? Term(1)
                       : catalogFact("share of a device", m_offer.deviceShare, "", cellsOf(m_offer) + "device_share");
        }
        Trace steps;
        traceEstimate(m_task.job, m_task.context.usable(machineOf(m_offer)), *m_option.estimate, steps);
        m_record.adopt(std::move(steps));
        return m_record.result("rate").value_or(figure("rate", m_option.estimate->rate, "per second"));
    }

    Term spotInterruptions() const
    {
        const char* name = "spot interruptions of an instance";
        const double rate = m_placement.resource().terms.monthlyInterruptions;
        const std::string place = m_offer.id.substr(0, m_offer.id.rfind('/'));
        return m_record.given("reliability.spot_interruptions_per_month", name)
            .value_or(m_offer.monthlyInterruptions
                          ? catalogFact(name, rate, "a month", "spot_interruptions/" + place + "/monthly_pct_low")
                          : assumption(name, rate, "a month"));
    }

    Term timeFactor(const Term& devices)
    {
        const Context& context = m_task.context;
        const char* failure = "time to failure of a device";
        const Term lifetime = m_record.given("reliability.device_hours_to_failure", failure)
                                  .value_or(context.failureFact && context.failureFact->value > 0
                                                ? operatingFact(failure, *context.failureFact, "hours")
                                                : assumption(failure, context.deviceTimeToFailure.base, "hours"));
        const bool onSpot = m_placement.resource().terms.monthlyInterruptions > 0;
        const Term between =
            m_record.step({"interruptions.mean_time_hours", "time between interruptions", "hours"},
                          timeBetweenInterruptions(devices, lifetime, m_perReplica.called("their instances"),
                                                   onSpot ? spotInterruptions() : Term(), oneMonth()),
                          "Losing any one machine stops the whole cluster.");
        const StepName name{"interruptions.factor", "interruption factor"};
        const Term restarts = restartFactor(m_record.input("reliability.restart_minutes", "restart"), between);
        if (m_option.checkpointInterval <= Duration{})
            return m_record.step(name, restarts, "Each result is saved, so only the restart is lost.");
        const Term save = m_record.input("reliability.checkpoint_minutes", "checkpoint");
        const auto own = m_record.given("reliability.checkpoint_interval_minutes", "your interval");
        const Term interval =
            m_record.step({"interruptions.checkpoint_interval_minutes", "checkpoint interval", "minutes"},
                          own.value_or(save.value() >= 2 * between.value() ? between : dalyInterval(save, between)),
                          own ? "" : "The interval that minimizes lost time (Daly, 2006).");
        return m_record.step(name, restarts * checkpointFactor(interval, save, between), "Based on Daly (2006).");
    }

    Term instancesFor(const Term& replicas, const Term& spares = {}, std::string note = {})
    {
        return m_record.step({"instances", "instances"},
                             instancesHolding(replicas, m_perInstance, m_perReplica) + spares, std::move(note),
                             {devicesTogether("devices in a replica"), devicesInInstance(m_offer)});
    }

    void withDeadline()
    {
        const char* best = "the size that best meets the goal, among those that are available and meet the deadline";
        const Term deadline = m_record.input("deadline_days", "deadline");
        Term replicas = 1, factor;
        if (scalesByReplicas(m_task.job.kind)) {
            factor = timeFactor(devicesTogether("devices in a replica"));
            replicas = m_record.searched({"replicas", "replicas"}, m_option.replicas, best,
                                         {m_size.work, m_rate, factor, deadline, m_size.start, startUp()});
            m_size.instances = instancesFor(replicas);
        } else {
            const Term devices =
                m_record.searched({"cluster_devices", "devices working together"}, m_option.estimate->devices, best,
                                  {m_size.work, deadline, m_size.start});
            m_size.instances =
                m_record.step({"instances", "instances"}, roundedUp(devices / devicesInInstance(m_offer)));
            factor = timeFactor(devices);
        }
        m_size.duration = m_record.step({"duration_hours", "duration", "hours"},
                                        secondsOfWork(m_size.work, m_rate, replicas, factor) + startUp());
    }

    Term peakLoad()
    {
        const Load& load = m_task.workload.load;
        Term ratio = m_record.input("peak_to_average", "peak to average");
        if (const double sum = std::accumulate(load.dailyProfile.begin(), load.dailyProfile.end(), 0.0); sum > 0)
            ratio = m_record.step(
                {"load.peak_to_average", "peak to average"},
                m_record.summary("daily_profile", "peak of the daily profile", std::ranges::max(load.dailyProfile)) /
                    m_record.summary("daily_profile", "its mean", sum / static_cast<double>(load.dailyProfile.size())));
        Term peak = averageLoadTerm(m_record, load) * ratio;
        if (load.workingHours && load.dailyProfile.empty())
            peak = peak * hoursInDay / m_record.input("working_hours_per_day", "working hours");
        if (load.workingDays)
            peak = peak * daysInWeek / m_record.input("working_days_per_week", "working days");
        if (load.monthlyGrowth > 0)
            peak = peak * m_record.step({"load.growth", "growth to the last month"},
                                        raisedTo(1 + m_record.input("monthly_growth", "monthly growth"),
                                                 roundedUp(timeInService(m_record, m_task) / oneMonth()) - 1));
        return m_record.step({"peak_load", "peak load", workUnit(m_task.job) + "s/s"}, peak);
    }

    Term withRate()
    {
        Term forLoad = roundedUp(peakLoad() / m_rate);
        if (m_task.job.kind == Kind::LlmServing && m_task.job.concurrentRequests) {
            forLoad = greaterOf(
                forLoad, m_record.searched({"replicas_for_requests_at_once", "replicas for concurrent requests"},
                                           m_option.estimate->fewestReplicas, "the replicas whose memory holds them",
                                           {m_record.input("concurrent_requests", "concurrent requests")}));
        }
        const Term replicas = m_record.step({"replicas", "replicas needed"},
                                            greaterOf(forLoad, m_record.input("min_replicas", "minimum replicas")) +
                                                m_record.input("spare_replicas", "spare replicas"));
        if (const auto& packing = m_placement.resource().packing) {
            const Term cards =
                m_record.searched({"shared_cards", "cards after packing"}, static_cast<double>(packing->cardsNeeded()),
                                  "the cards that hold the memory and load of all its services", {replicas});
            return m_record.step({"instances", "instances"}, instancesForCards(cards, devicesInInstance(m_offer)));
        }
        if (m_option.interruptionFactor <= 1)
            return instancesFor(replicas);
        const Term needed = instancesHolding(replicas, m_perInstance, m_perReplica);
        const Term spares = m_record.searched(
            {"spare_instances", "spare spot instances"}, m_option.instances - needed.value(),
            "enough to cover those being replaced at any moment, to three standard deviations",
            {replicas, spotInterruptions(), m_record.input("reliability.restart_minutes", "restart")});
        Term instances = instancesFor(replicas, spares);
        m_record.step({"interruptions.factor", "interruption factor"}, instances / (instances - spares));
        return instances;
    }

    Term withHolding()
    {
        const Term held = m_task.workload.holding.levels.empty()
                              ? m_record.input("devices", "devices provisioned")
                              : m_record.summary("levels", "devices provisioned", m_task.load.peak(), "devices");
        return m_record.step({"instances", "instances"}, roundedUp(held / m_rate / devicesInInstance(m_offer)));
    }

    /// Of those needed beyond a base.
    Term meanInstances(const StepName& name, const Term& base)
    {
        const LoadProfile& profile = m_task.load;
        std::map<int, double, std::greater<>> shareAt;
        for (const LoadPeriod& period : profile.periods) {
            for (const LoadLevel& level : profile.levels) {
                const double load = (profile.autoscale ? level : profile.levels.front()).load * period.factor;
                if (const int needed = m_sizer.instancesAt(load); needed > base.value() && level.share > 0)
                    shareAt[needed] += level.share * (period.length / m_task.length);
            }
        }
        // Neighboring sizes are listed together, at their mean, where there are too many.
        constexpr size_t mostSizesListed = 12;
        const size_t together = (shareAt.size() + mostSizesListed - 1) / mostSizesListed;
        Term mean;
        double share = 0, weighted = 0;
        size_t seen = 0;
        int largest = 0;
        for (const auto& [needed, hours] : shareAt) {
            largest = std::max(largest, needed);
            share += hours;
            weighted += hours * needed;
            if (++seen % together != 0 && seen < shareAt.size())
                continue;
            const std::string sizes =
                std::to_string(needed) + (largest > needed ? " to " + std::to_string(largest) : "");
            const Term size = largest > needed ? figure("average of " + sizes, weighted / share) : Term(needed);
            mean = mean + (size - base) * figure("share of hours that need " + sizes, share);
            largest = 0;
            share = weighted = 0;
        }
        const bool holds = m_task.demand == Demand::Hold;
        return m_record.step(name, mean,
                             holds ? "Instances are stopped when idle."
                                   : "Each part of the day, in each month, is sized the same way as the peak.",
                             {m_size.instances.called("instances at peak"), m_size.work});
    }

    void useOfBlock()
    {
        for (size_t i = 0; i < m_placement.deployment.allocations.size(); ++i) {
            const Resource& resource = m_placement.resource(i);
            const std::string whose = i == 0 ? " on your devices" : " of the overflow";
            const Duration running = instanceTime(resource.usage.expected, &UsageSpan::running);
            m_size.uses.push_back({figure("instances" + whose, resource.instances()),
                                   figure("running time" + whose, running.base, "instance-hours"),
                                   busyTime("busy time" + whose, i)});
        }
    }

    void useOfMix()
    {
        const Term base =
            m_record.searched({"base_instances", "instances in the base"}, m_placement.resource().instances(),
                              "the number, below the instances at peak, that gives the lowest present value",
                              {m_size.instances.called("instances at peak")},
                              "Any additional committed instance would be used too few hours to beat hourly pricing.");
        const Term mean = meanInstances({"mean_overflow_instances", "mean instances in the overflow"}, base);
        const Duration onBase = instanceTime(m_placement.resource().usage.expected, &UsageSpan::running);
        m_size.uses = {
            {base, figure("running time of the base", onBase.base, "instance-hours"),
             busyTime("busy time of the base", 0)},
            {m_record.step({"peak_overflow_instances", "instances in the overflow at peak"}, m_size.instances - base),
             m_record.step({"overflow_running_hours", "running time of the overflow", "instance-hours"},
                           mean * m_size.duration),
             busyTime("busy time of the overflow", 1)}};
    }

    Recorder& m_record;
    const Placement& m_placement;
    const WorkloadContext& m_task;
    const Option& m_option;
    const Offer& m_offer;
    SizeTerms& m_size;
    Sizer m_sizer;
    Term m_perInstance, m_perReplica, m_rate;
};

} // namespace

std::string cellsOf(const Offer& offer)
{
    return (offer.purchase ? "purchase/" + offer.purchase->id : "offers/" + offer.id) + "/";
}

Term devicesInInstance(const Offer& offer)
{
    const char* name = "devices in an instance";
    // A server that is built from cards, quoted or owned is no record of the catalog.
    return (offer.purchase && offer.purchase->devices != offer.devices) || (!offer.purchase && !offer.price)
               ? figure(name, offer.devices)
               : catalogFact(name, offer.devices, "", cellsOf(offer) + "devices");
}

SizeTerms explainSize(Recorder& record, const Placement& placement)
{
    const Option& option = placement.option;
    SizeTerms size{.work = workOf(record, placement), .portingEffort = portingEffortOf(record, placement)};
    size.start = startOfWork(record, placement, size.portingEffort);
    const StepName duration{"duration_hours", "duration", "hours"};
    if (placement.task.demand != Demand::Deadline || option.kind == OptionKind::ChangeNothing)
        size.duration = record.step(duration, option.kind == OptionKind::ChangeNothing
                                                  ? record.input("finance.horizon_months", "horizon")
                                                  : timeInService(record, placement.task));
    else if (!option.hasHardware())
        size.duration = record.step(duration, assumption("time allowed for a batch", option.duration.base, "hours"));
    if (option.hasHardware())
        SizeExplainer(record, placement, size).run();
    else
        size.uses.resize(placement.deployment.allocations.size());
    return size;
}

} // namespace ridgepoint
