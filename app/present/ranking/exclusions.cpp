#include "present/ranking/exclusions.h"

#include "core/text.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>

namespace ridgepoint {

std::vector<ExclusionGroup> exclusionGroups(const WorkloadComparison& result)
{
    std::vector<ExclusionGroup> groups;
    const auto addGroup = [&](const char* title, const std::vector<Exclusion>& from,
                              std::optional<ExclusionCause> cause) {
        ExclusionGroup group{.title = title};
        std::vector<std::string> names;
        for (const Exclusion& exclusion : from) {
            // Someone who holds known hardware has not asked about the rest.
            if ((!cause || exclusion.cause == cause) && exclusion.key != "accelerator") {
                group.members.push_back(&exclusion);
                names.push_back(exclusion.accelerator->shortName);
            }
        }
        group.accelerators = listInWords(names);
        if (!names.empty())
            groups.push_back(std::move(group));
    };
    using C = ExclusionCause;
    for (const auto& [cause, title] : {std::pair{C::Budget, "Over budget"},
                                       {C::Deadline, "Misses the deadline"},
                                       {C::Supply, "Exceeds supply"},
                                       {C::Hardware, "Cannot run it"},
                                       {C::Software, "Not supported"},
                                       {C::Limit, "Outside your limits"},
                                       {C::NoOffer, "No price available"}})
        addGroup(title, result.excluded, cause);
    addGroup("Exceeds on-demand supply", result.beyondSupply, std::nullopt);
    addGroup("Cannot be purchased", result.notForSale, std::nullopt);
    return groups;
}

Table exclusionTable(const Comparison& comparison, size_t workload)
{
    Table table{.title = "Ruled out", .columns = {{"Cause"}, {"Accelerators"}, {"Reason"}}};
    for (const ExclusionGroup& group : exclusionGroups(comparison.workloads[workload])) {
        std::vector<std::pair<std::string, std::vector<std::string>>> reasons;
        for (const Exclusion* exclusion : group.members) {
            auto same = std::find_if(reasons.begin(), reasons.end(),
                                     [&](const auto& reason) { return reason.first == exclusion->reason; });
            if (same == reasons.end())
                same = reasons.insert(same, {exclusion->reason, {}});
            same->second.push_back(exclusion->accelerator->shortName);
        }
        for (const auto& [reason, names] : reasons) {
            table.rows.push_back(
                {textCell(group.title, Tone::Muted), textCell(listInWords(names)), textCell(asSentence(reason))});
        }
    }
    return table;
}

} // namespace ridgepoint
