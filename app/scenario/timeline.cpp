#include "scenario/timeline.h"

#include "core/text.h"
#include "scenario/titles.h"

#include <algorithm>

namespace ridgepoint {

namespace {

std::optional<size_t> namedInAfter(const Scenario& scenario, size_t workload)
{
    const std::string& after = scenario.workloads[workload].after;
    for (size_t i = 0; !after.empty() && i < scenario.workloads.size(); ++i) {
        if (lowerCase(workloadTitle(scenario, i)) == lowerCase(trimmed(after)))
            return i;
    }
    return std::nullopt;
}

std::string jobsToFollow(const Scenario& scenario, size_t workload)
{
    constexpr size_t mostNamed = 4;
    std::vector<std::string> names;
    for (size_t i = 0; i < scenario.workloads.size() && names.size() < mostNamed; ++i) {
        if (i != workload && demandOf(scenario.workloads[i].job) == Demand::Deadline)
            names.push_back(inQuotes(workloadTitle(scenario, i)));
    }
    return names.empty() ? "" : "; use " + listInWords(names, "or");
}

std::optional<std::string> problemWithAfter(const Scenario& scenario, size_t workload)
{
    const std::string& after = scenario.workloads[workload].after;
    const std::optional<size_t> first = namedInAfter(scenario, workload);
    if (!first)
        return after.empty()
                   ? std::nullopt
                   : std::optional("there is no workload named " + inQuotes(after) + jobsToFollow(scenario, workload));
    std::optional<size_t> at = first;
    for (size_t steps = 0; at && steps < scenario.workloads.size(); ++steps, at = namedInAfter(scenario, *at)) {
        if (*at == workload)
            return "this creates a cycle in which " + inQuotes(workloadTitle(scenario, workload)) + " waits for itself";
    }
    if (demandOf(scenario.workloads[*first].job) != Demand::Deadline)
        return inQuotes(after) + " runs until the horizon, so nothing can come after it";
    return std::nullopt;
}

} // namespace

std::optional<KeyProblem> problemWithStart(const Scenario& scenario, size_t workload)
{
    const Workload& work = scenario.workloads[workload];
    if (const std::optional<std::string> problem = problemWithAfter(scenario, workload))
        return KeyProblem{"after", *problem};
    if (demandOf(work.job) != Demand::Deadline && work.start >= scenario.finance.horizonMonths * units::month)
        return KeyProblem{"start_month", "a service runs until the horizon, so it must start before that"};
    return std::nullopt;
}

std::optional<size_t> predecessorOf(const Scenario& scenario, size_t workload)
{
    return problemWithAfter(scenario, workload) ? std::nullopt : namedInAfter(scenario, workload);
}

std::vector<size_t> orderOfWork(const Scenario& scenario)
{
    std::vector<size_t> order;
    for (size_t i = 0; i < scenario.workloads.size(); ++i) {
        const auto place = std::ssize(order);
        for (std::optional<size_t> at = i; at && std::ranges::count(order, *at) == 0; at = predecessorOf(scenario, *at))
            order.insert(order.begin() + place, *at);
    }
    return order;
}

bool isPhased(const Scenario& scenario)
{
    return std::ranges::any_of(scenario.workloads,
                               [](const Workload& work) { return !work.after.empty() || work.start > Duration{}; });
}

} // namespace ridgepoint
