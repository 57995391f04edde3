#include "present/ranking/memory_chart.h"

#include "analysis/headroom.h"
#include "core/memory_size.h"
#include "present/ranking/charts.h"
#include "present/ranking/shortlist.h"
#include "present/text/memory.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>

namespace ridgepoint {

namespace {

Color colorOfMemoryPart(size_t part)
{
    return {Color::Scale::Part, static_cast<int>(part)};
}

Bar memoryBar(const Option& option)
{
    const MemoryUse& memory = option.estimate->memory;
    const Bytes nominal = nominalMemoryOf(option);
    Bar bar{.label = hardwareInWords(option), .value = memoryInWords(option), .capacity = nominal / memoryGigabyte};
    double at = 0;
    for (size_t part = 0; part < memory.parts.size(); ++part) {
        const Bytes size = memory.parts.at(part);
        std::string tip = std::string(labelOf(static_cast<MemoryPart>(part))) + ": " + formatMemory(size);
        if (size > Bytes{})
            bar.segments.push_back({at, at + size / memoryGigabyte, colorOfMemoryPart(part), "", std::move(tip)});
        at += size / memoryGigabyte;
    }
    if (hidesMuchMemory(option)) {
        bar.segments.push_back({memory.usable / memoryGigabyte,
                                *bar.capacity,
                                {Color::Scale::Neutral},
                                "",
                                "Not available to software: " + formatMemory(nominal - memory.usable)});
    }
    return bar;
}

std::vector<LegendEntry> memoryLegend(const std::vector<Bar>& bars)
{
    std::vector<LegendEntry> legend;
    for (size_t part = 0; part < enumNames<MemoryPart>.size(); ++part) {
        const auto kind = static_cast<MemoryPart>(part);
        legend.push_back(
            {kind == MemoryPart::Reserve ? "Reserve" : std::string(labelOf(kind)), colorOfMemoryPart(part)});
    }
    legend.push_back({"Not usable", {Color::Scale::Neutral}});
    std::erase_if(legend, [&](const LegendEntry& entry) {
        return std::ranges::none_of(bars, [&](const Bar& bar) {
            return std::ranges::count(bar.segments, entry.color, &BarSegment::color) > 0;
        });
    });
    return legend;
}

} // namespace

ChartSpec memoryChart(const Comparison& comparison, const ChartScope& scope)
{
    ChartSpec chart{.title = "Memory fit, per device",
                    .caption = "Peak usage per device vs. data sheet capacity (1 GB is 1,024 MB). Headroom reflects "
                               "memory only; throughput may be the tighter limit."};
    const WorkloadComparison& result = comparison.workloads[scope.workload];
    const std::vector<Shortlisted> shortlist = shortlistOf(comparison, scope.workload);
    BarSpec spec{.eachToCapacity = true};
    for (const size_t index : chartedOptions(comparison, scope)) {
        const Option& option = result.options[index];
        if (!option.hasHardware() || option.estimate->memory.needed() <= Bytes{})
            continue;
        const Bar made = memoryBar(option);
        auto bar = std::ranges::find_if(
            spec.bars, [&](const Bar& other) { return other.label == made.label && other.value == made.value; });
        if (bar == spec.bars.end()) {
            bar = spec.bars.insert(bar, made);
            const std::string headroom = headroomInWords(comparison, scope.workload, option);
            bar->note = capitalized(headroom);
            if (chart.finding.empty())
                chart.finding = made.label + " fits, with " + headroom;
        }
        bar->marks.push_back(seriesColor(shortlist, index));
        bar->highlighted = bar->highlighted || index == scope.selected.value_or(*result.requested);
    }
    spec.legend = memoryLegend(spec.bars);
    if (!result.requested)
        chart.caption = nothingToChart;
    else if (spec.bars.empty())
        chart.caption = hasSpeed(comparison.scenario.workloads[scope.workload].job.kind)
                            ? "Memory fit does not apply: no shortlisted option runs on hardware you manage."
                            : "Memory fit does not apply: this workload has no model.";
    chart.content = std::move(spec);
    return chart;
}

} // namespace ridgepoint
