#include "present/fleet/charts.h"

#include "core/memory_size.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/decision/sharing_words.h"
#include "present/fleet/words.h"
#include "present/text/currency.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

using LoggedReading = std::optional<Summary> DeviceLog::*;

/// Turns a timeline's positions into the chart's.
struct LogTimeAxis {
    Axis axis{.title = "Sample"};
    double origin = 0;
    double unit = 1;
};

LogTimeAxis logTimeAxis(const FleetReview& review)
{
    std::optional<double> start, end;
    for (const DeviceLog& device : review.log->devices) {
        if (const Summary* reading = device.mainReading(); reading && reading->start) {
            start = std::min(start.value_or(*reading->start), *reading->start);
            end = std::max(end, reading->end);
        }
    }
    if (!start || !end)
        return {};
    const Duration span = (*end - *start) * units::second;
    const auto [unit, name] = span > 3 * units::day      ? std::pair{units::day, "Days"}
                              : span > 3 * units::hour   ? std::pair{units::hour, "Hours"}
                              : span > 3 * units::minute ? std::pair{units::minute, "Minutes"}
                                                         : std::pair{units::second, "Seconds"};
    const double days = std::floor(*start * units::second / units::day);
    const auto minutes = static_cast<int>((*start * units::second - days * units::day) / units::minute);
    const auto twoDigits = [](int value) { return (value < 10 ? "0" : "") + std::to_string(value); };
    // A log that starts in 1970 counts from its own start, or has times without dates.
    const std::string from = days < 365 ? "the start"
                                        : formatDate({static_cast<int>(days)}) + " " + twoDigits(minutes / 60) + ":" +
                                              twoDigits(minutes % 60);
    return {{.title = std::string(name) + " from " + from}, *start, unit / units::second};
}

PlotSeries timelineSeries(const Timeline& timeline, float Timeline::Stretch::*figure, double scale,
                          const LogTimeAxis& time)
{
    std::vector<size_t> filled;
    std::vector<size_t> steps;
    for (size_t i = 0; i < timeline.stretches().size(); ++i) {
        if (timeline.stretches()[i].samples == 0)
            continue;
        steps.push_back(filled.empty() ? 1 : i - filled.back());
        filled.push_back(i);
    }
    PlotSeries series{.style = filled.size() == 1 ? PlotSeries::Style::Points : PlotSeries::Style::Line};
    std::vector<size_t> sorted = steps;
    std::ranges::sort(sorted);
    for (size_t i = 0; i < filled.size(); ++i) {
        const double x = std::max(0.0, timeline.startOf(filled[i]) - time.origin) / time.unit;
        if (steps[i] > 3 * sorted[sorted.size() / 2])
            series.points.push_back({x, noReading});
        series.points.push_back({x, timeline.stretches()[filled[i]].*figure * scale});
    }
    return series;
}

void addNamedSeries(PlotSpec& plot, std::string name, Color color, PlotSeries series)
{
    series.name = std::move(name);
    series.color = color;
    plot.series.push_back(std::move(series));
}

/// A line for each device while they can be told apart; past that, their mean and the highest of them.
PlotSpec readingsOverTime(const FleetReview& review, std::optional<size_t> only, LoggedReading reading, double scale)
{
    const LogTimeAxis time = logTimeAxis(review);
    PlotSpec plot{.x = time.axis};
    std::vector<std::pair<const DeviceLog*, const Timeline*>> lines;
    for (size_t i = 0; i < review.devices.size(); ++i) {
        const DeviceLog& device = review.log->devices[i];
        if (const auto& summary = device.*reading; summary && only.value_or(i) == i)
            lines.emplace_back(&device, &summary->timeline);
    }
    const bool ofMemory = reading == &DeviceLog::memory;
    constexpr size_t mostLines = 4;
    if (lines.size() > 1 && lines.size() <= mostLines) {
        for (const auto& [device, timeline] : lines)
            addNamedSeries(
                plot, device->label, {Color::Scale::Series, static_cast<int>(plot.series.size())},
                timelineSeries(*timeline, ofMemory ? &Timeline::Stretch::peak : &Timeline::Stretch::mean, scale, time));
    } else if (!lines.empty()) {
        Timeline all;
        for (const auto& line : lines)
            all.pool(*line.second);
        const bool one = lines.size() == 1;
        if (!one || !ofMemory)
            addNamedSeries(plot, one ? "Mean" : "Mean of all", {},
                           timelineSeries(all, &Timeline::Stretch::mean, scale, time));
        addNamedSeries(plot, one ? "Peak" : "Highest",
                       {plot.series.empty() ? Color::Scale::Series : Color::Scale::Neutral},
                       timelineSeries(all, &Timeline::Stretch::peak, scale, time));
    }
    return plot;
}

std::string titleForDevice(const FleetReview& review, const std::string& subject, std::optional<size_t> device)
{
    return subject + (device ? " of " + review.log->devices[*device].label : " over time");
}

/// One instant has no time axis, so each device gets a bar.
BarSpec snapshotBars(const FleetReview& review, std::optional<size_t> chosen, LoggedReading reading)
{
    constexpr size_t mostBars = 64;
    const bool ofMemory = reading == &DeviceLog::memory;
    BarSpec bars;
    for (size_t i = 0; i < review.devices.size() && bars.bars.size() < mostBars; ++i) {
        const DeviceReview& device = review.devices[i];
        const auto& summary = device.log->*reading;
        if (!summary)
            continue;
        Bar bar{device.log->label,
                ofMemory ? formatMemory(summary->peak * units::byte) : formatPercent(summary->peak),
                {{0, summary->peak}}};
        if (!ofMemory || device.capacity)
            bar.capacity = ofMemory ? device.capacity.value_or(Bytes{}) / units::byte : 1;
        bar.highlighted = chosen == i;
        bars.bars.push_back(std::move(bar));
    }
    return bars;
}

} // namespace

ChartSpec fleetUtilizationChart(const FleetReview& review, std::optional<size_t> device)
{
    const char* missing = "The log has no utilization data.";
    if (review.coverage == Coverage::Snapshot)
        return {"Utilization", review.meanUtilization ? "From a single snapshot." : missing,
                snapshotBars(review, device, &DeviceLog::utilization)};
    PlotSpec plot = readingsOverTime(review, device, &DeviceLog::utilization, 100);
    plot.y = {.title = "Utilization", .suffix = "%"};
    const std::string caption =
        plot.series.empty() ? missing : "The share of time in which any kernel ran. A gap is unknown, not idle.";
    return {titleForDevice(review, "Utilization", device), caption, std::move(plot)};
}

ChartSpec fleetMemoryChart(const FleetReview& review, std::optional<size_t> device)
{
    const char* missing = "The log has no memory usage data.";
    if (review.coverage == Coverage::Snapshot) {
        BarSpec bars = snapshotBars(review, device, &DeviceLog::memory);
        const std::string caption = bars.bars.empty() ? missing : "From a single snapshot.";
        return {"Memory", caption, std::move(bars)};
    }
    PlotSpec plot = readingsOverTime(review, device, &DeviceLog::memory, units::byte / memoryGigabyte);
    plot.y = {.title = "Memory in use", .suffix = " GB"};
    std::optional<Bytes> capacity;
    for (size_t i = 0; i < review.devices.size(); ++i)
        capacity = device.value_or(i) == i ? std::max(capacity, review.devices[i].capacity) : capacity;
    if (capacity && !plot.series.empty()) {
        const std::vector<PlotPoint>& points = plot.series.front().points;
        const double top = *capacity / memoryGigabyte;
        plot.series.push_back({"Capacity",
                               {Color::Scale::Bad},
                               PlotSeries::Style::DashedLine,
                               {{points.front().x, top}, {points.back().x, top}}});
    }
    const std::string caption = plot.series.empty() ? missing : "Peak usage determines which card is large enough.";
    return {titleForDevice(review, "Memory", device), caption, std::move(plot)};
}

ChartSpec idleSpendChart(const FleetReview& review)
{
    constexpr size_t mostDevicesApart = 8;
    struct Spend {
        MoneyRate all, idle;
        double devices = 0;
    };
    std::vector<std::pair<std::string, Spend>> groups;
    const bool apart = review.devices.size() <= mostDevicesApart;
    for (const DeviceReview& device : review.devices) {
        if (!device.price || !device.idleSpend)
            continue;
        const std::string name = apart ? device.log->label
                                       : (device.accelerator ? device.accelerator->shortName : "GPU") + ", " +
                                             (device.smaller ? "move" : lowerCase(labelOf(device.verdict)));
        auto group = std::ranges::find(groups, name, &std::pair<std::string, Spend>::first);
        Spend& spend = (group == groups.end() ? groups.emplace_back(name, Spend{}) : *group).second;
        spend = {spend.all + device.price->perDevice, spend.idle + *device.idleSpend, spend.devices + 1};
    }
    const Currency dollars;
    const Color working{Color::Scale::Series};
    const Color idle{Color::Scale::Neutral};
    BarSpec bars{.axis = dollars.axis("Per month"), .legend = {{"Active", working}, {"Idle", idle}}};
    for (const auto& [name, spend] : groups) {
        const Money all = spend.all * units::month;
        const Money busy = all - spend.idle * units::month;
        bars.bars.push_back(
            {apart ? name : formatFixed(spend.devices, 0) + " × " + name,
             dollars.whole(all - busy) + " idle",
             {{0, dollars.value(busy), working, {}, "Active: " + dollars.whole(busy)},
              {dollars.value(busy), dollars.value(all), idle, {}, "Idle: " + dollars.whole(all - busy)}}});
    }
    return {"Idle spend",
            groups.empty() ? "This needs a price and utilization data."
                           : "The price times the share of idle time. Not all of it can be saved.",
            std::move(bars)};
}

ChartSpec fleetPackingChart(const FleetReview& review)
{
    std::vector<const Packing*> packings;
    packings.reserve(review.packings.size());
    for (const Packing& packing : review.packings)
        packings.push_back(&packing);
    return packingChart(packings);
}

} // namespace ridgepoint
