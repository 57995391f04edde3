#include "present/meeting/pinned_options.h"

#include "analysis/shortlist.h"
#include "scenario/variants.h"

#include <algorithm>

namespace ridgepoint {

std::vector<Pin> shortlistPins(const Comparison& comparison, size_t workload)
{
    std::vector<Pin> own, listed;
    for (const Pin& pin : comparison.scenario.pins) {
        if (static_cast<size_t>(pin.workload) == workload)
            own.push_back(pin);
    }
    for (const size_t option : shortlistedOptions(comparison, workload))
        listed.push_back({static_cast<int>(workload), comparison.workloads[workload].options[option].id(), ""});
    const bool pinsLead = own.size() >= 2;
    listed.resize(std::min(listed.size(), pinsLead ? 1 : longestShortlist));
    std::vector<Pin> pins = pinsLead ? own : listed;
    for (const Pin& pin : pinsLead ? listed : own) {
        if (std::ranges::count(pins, pin) > 0)
            continue;
        pins.resize(std::min(pins.size(), longestShortlist - 1));
        pins.push_back(pin);
    }
    return pins;
}

SideBySide sideBySide(const Comparison& comparison, size_t workload, EstimateCache* cache)
{
    SideBySide result;
    for (const Pin& pin : shortlistPins(comparison, workload)) {
        const Comparison* own = &comparison;
        std::optional<size_t> index;
        if (const Variant* variant = findVariant(comparison.scenario, pin.variant)) {
            index = variant - comparison.scenario.variants.data();
            // Any other row than a listed offer is made from the whole ranking, and a mix only when it is named.
            Variant naming = *variant;
            naming.changes[fieldPath(*findField("choice", true), workload)] = pin.offer;
            const Probe narrow{.offers = {pin.offer}, .workload = workload};
            result.variants.push_back(std::make_shared<const Comparison>(
                compareVariant(comparison, naming, cache, comparison.offerIndex->find(pin.offer) ? narrow : Probe{})));
            own = result.variants.back().get();
        }
        result.columns.push_back({pin, own, own->workloads[workload].find(pin.offer), index});
    }
    return result;
}

} // namespace ridgepoint
