#pragma once

#include "analysis/shortlist.h"
#include "present/text/chart_spec.h"

namespace ridgepoint {

Color seriesColor(const Shortlisted& entry);
/// Neutral for an option that is not on the shortlist.
Color seriesColor(const std::vector<Shortlisted>& shortlist, size_t option);

/// The shortest names that tell these options apart: "B200", "H100 spot", "Groq API", or on one chip "AWS 3-year". A
/// quote goes by its vendor.
std::vector<std::string> shortNames(const WorkloadComparison& result, const std::vector<size_t>& options);

/// One shortlisted option in a few words.
struct ShortlistCard {
    std::string id;
    Color color;
    bool pinned = false;
    std::string reason, name, provider, terms, total;
    std::string difference; ///< "+12%", against the request.
    std::string caution;    ///< The gravest, where it counts against the option.
    std::string tip;

    bool operator==(const ShortlistCard&) const = default;
};

ShortlistCard shortlistCard(const Comparison& comparison, size_t workload, const Shortlisted& entry);

} // namespace ridgepoint
