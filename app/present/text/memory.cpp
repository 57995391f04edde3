#include "present/text/memory.h"

#include "analysis/headroom.h"
#include "core/memory_size.h"
#include "core/numbers.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

/// To two digits, and never more than there is.
double roundedDownRoom(double value)
{
    if (value <= 0)
        return 0;
    const double step = std::pow(10, std::floor(std::log10(value)) - 1);
    return std::floor(value / step + 1e-9) * step;
}

/// "30% more context", "3.1× context"
std::string growthInWords(double times, const std::string& noun)
{
    return times < 2 ? formatPercent(roundedDownRoom(times - 1)) + " more " + noun
                     : formatCompact(roundedDownRoom(times)) + "× " + noun;
}

} // namespace

std::string memoryInWords(const Option& option)
{
    const double needed = option.estimate->memory.needed() / memoryGigabyte;
    const double size = nominalMemoryOf(option) / memoryGigabyte;
    return formatNumber(needed, needed < 99 ? 2 : 3) + " of " + formatFixed(size, size < 4 ? 1 : 0) + " GB";
}

bool hidesMuchMemory(const Option& option)
{
    return option.estimate->memory.usable < nominalMemoryOf(option) * 0.98;
}

std::string headroomInWords(const Comparison& comparison, size_t workload, const Option& option)
{
    constexpr double worthSaying = 1.05, beyondUse = 100;
    const MemoryHeadroom headroom = memoryHeadroomOf(comparison, workload, option);
    const double growth = headroom.growth.value_or(0);
    if (headroom.moreRequests) {
        const double requests = roundedDownRoom(*headroom.moreRequests);
        const std::string more = "room for " + amountOf(requests, "more request") + " in flight";
        if (requests < 1)
            return "the KV cache filling all spare memory";
        if (headroom.holdsFullContext)
            return more + " or full context";
        return growth < 1.1 ? more : more + " or " + formatCompact(roundedDownRoom(growth)) + "× context";
    }
    const std::string free = formatMemory(roundedDownRoom(headroom.free / memoryGigabyte) * memoryGigabyte) + " free";
    if (option.kind == OptionKind::SharedGpu)
        return "the remaining memory shared with other services";
    if (growth < worthSaying || growth > beyondUse)
        return headroom.free < memoryGigabyte / 10 ? "almost nothing free" : free;
    const bool language = isLanguageModel(comparison.scenario.workloads[workload].job.kind);
    return free + ": about " + growthInWords(growth, language ? "context" : "batch size");
}

} // namespace ridgepoint
