#include "present/traffic/words.h"

#include "core/numbers.h"
#include "core/text.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

std::vector<std::string> trafficCaveats(const TracedLoad& traffic)
{
    std::vector<std::string> caveats;
    if (traffic.hourlyLoad.empty()) {
        caveats.push_back("The trace covers " + formatDuration(traffic.span) +
                          ", too short for a daily profile, so capacity for its busiest minute is provisioned all day, "
                          "without autoscaling.");
    } else {
        const double days = traffic.workingDays().value_or(daysInWeek);
        caveats.push_back("Capacity is sized for the busiest hour, at " +
                          formatNumber(std::ranges::max(traffic.hourlyLoad) * daysInWeek / days, 2) +
                          " times the average load. In shorter bursts, requests will wait.");
        if (traffic.workingDays())
            caveats.push_back("Its days differ, so a week counts as " + formatNumber(days) + " days like the busiest.");
    }
    caveats.insert(caveats.end(), traffic.notes.begin(), traffic.notes.end());
    return caveats;
}

} // namespace

Table trafficTable(const TracedLoad& traffic)
{
    Table table = factTable(formatCount(static_cast<double>(traffic.requests), "request") + " over " +
                            formatDuration(traffic.span));
    addFact(table, "Average load", formatNumber(traffic.perSecond()) + " per second");
    addFact(table, "Busiest minute",
            formatCount(traffic.busiestMinute, "request") + ", " + formatNumber(traffic.peakToAverage()) +
                " times the average");
    addFact(table, "Average prompt", formatCount(std::round(traffic.inputTokens), "token"));
    addFact(table, "Average response", formatCount(std::round(traffic.outputTokens), "token"));
    addFact(table, "Longest request", formatCount(traffic.longestRequest, "token"));
    addFact(table, "Cached share", traffic.cachedShare ? formatPercent(*traffic.cachedShare) : "not in the trace");
    table.note = join(trafficCaveats(traffic), " ");
    return table;
}

Json trafficJson(const TracedLoad& traffic)
{
    return {{"requests", traffic.requests},
            {"duration_s", traffic.span / units::second},
            {"requests_per_s", traffic.perSecond()},
            {"busiest_minute_requests", std::llround(traffic.busiestMinute)},
            {"peak_to_average", traffic.peakToAverage()},
            {"daily_profile", traffic.hourlyLoad.empty() ? Json() : Json(traffic.hourlyLoad)},
            {"working_days_per_week", jsonOrNull(traffic.workingDays())},
            {"input_tokens", traffic.inputTokens},
            {"output_tokens", traffic.outputTokens},
            {"length_variation", traffic.lengthVariation},
            {"max_context_tokens", std::llround(traffic.longestRequest)},
            {"cached_input_share", jsonOrNull(traffic.cachedShare)},
            {"skipped_lines", traffic.skippedLines},
            {"caveats", trafficCaveats(traffic)}};
}

} // namespace ridgepoint
