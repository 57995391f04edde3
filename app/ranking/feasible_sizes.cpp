#include "ranking/feasible_sizes.h"

#include <bit>

namespace ridgepoint {

namespace {

/// A batch costs the same on more instances but for their start-up, so more are tried only where time has a value.
bool valuesTime(const WorkloadContext& task)
{
    return task.demand == Demand::Deadline && scalesByReplicas(task.job.kind) &&
           (task.context.scenario.aim == Aim::EarliestFinish || task.workload.storage > Bytes{});
}

constexpr int mostInstancesTried = 1 << 14;

/// A whole training run also scatters around its allowance, apart from the error in its steady speed.
SpeedRange rangeOfWork(const WorkloadContext& task, SpeedRange range)
{
    if (!isTraining(task.job.kind) || !hasModel(task.job.kind))
        return range;
    const double scatter = endOfRange * std::log1p(task.context.scenario.reliability.wholeRunScatter);
    range.low = std::exp(-std::hypot(std::log(range.low), scatter));
    range.high = std::exp(std::hypot(std::log(range.high), scatter));
    return range;
}

} // namespace

FeasibleSizes::FeasibleSizes(const WorkloadContext& task, const Machine& machine, const Candidates& candidates,
                             const Conditions& conditions, double speed)
    : m_task(task), m_machine(machine), m_candidates(candidates), m_conditions(conditions), m_speed(speed)
{
    m_sizes.reserve(candidates.estimates.size());
    for (const Estimate& estimate : candidates.estimates) {
        const Sizer sizer(task, machine, estimate, conditions, speed);
        Sizing smallest = sizer.smallest();
        if (!inTime(smallest)) {
            if (m_fastestLate.instances == 0 || smallest.duration < m_fastestLate.duration)
                m_fastestLate = std::move(smallest);
            continue;
        }
        const int step = sizer.instancesPerReplica();
        const auto groups = static_cast<unsigned>(smallest.instances / step);
        add(estimate, std::move(smallest));
        if (m_sizes.back().tight && scalesByReplicas(task.job.kind))
            add(estimate, sizer.on(instancesToMeetDeadline(estimate, speed * estimate.range.low)));
        if (!valuesTime(task))
            continue;
        for (int more = static_cast<int>(std::bit_ceil(groups + 1)); more <= mostInstancesTried / step; more *= 2) {
            add(estimate, sizer.on(more * step));
            if (m_sizes.back().sizing.duration < 4 * task.context.scenario.reliability.startUpTime)
                break;
        }
    }
}

void FeasibleSizes::add(const Estimate& estimate, Sizing sizing)
{
    const Scenario& scenario = m_task.context.scenario;
    const Duration startUp = scenario.reliability.startUpTime;
    const bool tight =
        m_task.demand == Demand::Deadline && scenario.risk == Risk::Production &&
        !inTime({.duration = startUp + (sizing.duration - startUp) / rangeOfWork(m_task, estimate.range).low});
    m_sizes.push_back({&estimate, std::move(sizing), tight});
}

bool FeasibleSizes::inTime(const Sizing& sizing) const
{
    return m_task.demand != Demand::Deadline || m_conditions.start + sizing.duration <= m_task.due;
}

int FeasibleSizes::instancesToMeetDeadline(const Estimate& estimate, double speed) const
{
    if (scalesByReplicas(m_task.job.kind))
        return Sizer(m_task, m_machine, estimate, m_conditions, speed).smallest().instances;
    int instances = 0;
    for (const Estimate& cluster : m_candidates.estimates) {
        const Sizing sizing = Sizer(m_task, m_machine, cluster, m_conditions, speed).smallest();
        instances = sizing.instances;
        if (inTime(sizing))
            break;
    }
    return instances;
}

void FeasibleSizes::complete(SizeCandidate& size, bool inDetail) const
{
    if (size.shown)
        return;
    const Estimate& estimate = *size.estimate;
    Estimate shown = estimate;
    if (inDetail && m_task.demand == Demand::Rate) {
        // Spares carry no promise: the targets must hold without them.
        const int serving = std::max(1, static_cast<int>(size.sizing.replicas / size.sizing.interruptionFactor + 1e-9) -
                                            m_task.load.spareReplicas);
        shown =
            atLoad(m_task.job, m_machine, estimate, std::min(estimate.rate, m_task.load.peak() / m_speed / serving));
    }
    shown.range = rangeOfWork(m_task, estimate.range);
    shown.rate *= m_speed;
    shown.benchmarkRate *= m_speed;
    size.shown = std::make_shared<const Estimate>(shown);
    size.fewestInstances = size.mostInstances = size.sizing.instances;

    const double low = m_speed * shown.range.low;
    const double high = m_speed * shown.range.high;
    const auto sizingAt = [&](double speed) {
        const Sizer sizer(m_task, m_machine, estimate, m_conditions, speed);
        return m_task.demand == Demand::Deadline ? sizer.on(size.sizing.instances) : sizer.smallest();
    };
    size.slow = sizingAt(low);
    size.mostInstances = size.slow.instances;
    if (!inDetail)
        return;
    size.fast = sizingAt(high);
    size.fewestInstances = size.fast.instances;
    if (m_task.demand == Demand::Deadline)
        size.mostInstances = std::max(size.mostInstances, instancesToMeetDeadline(estimate, low));
}

} // namespace ridgepoint
