#include "present/catalog/charts.h"

#include "catalog/market_price.h"
#include "core/numbers.h"
#include "present/text/colors.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace ridgepoint {

Table acceleratorsSideBySide(const Catalog& catalog, const std::vector<const Accelerator*>& chips)
{
    constexpr std::array titles{"Memory, GB",          "Bandwidth, GB/s", "16-bit TFLOPS",      "FP8 TFLOPS",
                                "Link, GB/s one way",  "Power, W",        "Typical $ per hour", "TFLOPS per $ per hour",
                                "GB/s per $ per hour", "TFLOPS per watt", "GB/s per watt"};
    constexpr size_t powerRow = 5, priceRow = 6;
    Table table{.title = "Side by side", .columns = {{"Per device"}}};
    for (const char* title : titles)
        table.rows.push_back({textCell(title, Tone::Muted)});
    table.rows[priceRow].front().tip = "The median of each provider's lowest on-demand price.";
    auto asked = askedPrices(catalog);
    for (const Accelerator* chip : chips) {
        table.columns.push_back({chip->shortName, true});
        const double teraflops = roofOf(*chip, Precision::Bf16) / units::teraflopPerSecond;
        const double bandwidth = chip->memoryBandwidth / units::gigabytePerSecond;
        const double watts = chip->power.value_or(Power{}) / units::watt;
        const double price = asked[chip].typical().value_or(MoneyRate{}) / units::usdPerHour;
        const auto over = [](double figure, double divisor) { return divisor > 0 ? figure / divisor : 0; };
        const std::array figures{chip->marketedMemory / units::gigabyte,
                                 bandwidth,
                                 teraflops,
                                 chip->peak(Precision::Fp8) / units::teraflopPerSecond,
                                 chip->linkBandwidth / units::gigabytePerSecond,
                                 watts,
                                 price,
                                 over(teraflops, price),
                                 over(bandwidth, price),
                                 over(teraflops, watts),
                                 over(bandwidth, watts)};
        for (size_t row = 0; row < figures.size(); ++row) {
            const std::string text =
                row == priceRow ? formatFixed(price, 2) : formatNumber(figures[row], row < priceRow ? 4 : 3);
            table.rows[row].push_back(figures[row] > 0
                                          ? Cell{text + (chip->provenance.verified || row == priceRow ? "" : " †"),
                                                 figures[row], Tone::Plain, unverifiedInWords(*chip)}
                                          : textCell("–", Tone::Muted));
        }
    }
    for (size_t row = 0; row < table.rows.size() && chips.size() > 1; ++row) {
        std::vector<Cell>& cells = table.rows[row];
        const auto best = std::max_element(cells.begin(), cells.end(), [](const Cell& a, const Cell& b) {
                              return a.number < b.number;
                          })->number;
        for (Cell& cell : cells) {
            if (best && cell.number == best && row != powerRow && row != priceRow)
                cell.tone = Tone::Strong;
        }
    }
    return table;
}

ChartSpec rooflineChart(const Catalog& catalog, const std::vector<const Accelerator*>& chips, Precision precision,
                        const std::vector<PhaseIntensity>& phases)
{
    PlotSpec plot{.x = {.title = "Arithmetic intensity (FLOPs per byte)", .logarithmic = true, .fromZero = false},
                  .y = {.title = std::string(labelOf(precision)) + " TFLOPS", .logarithmic = true, .fromZero = false}};
    double least = 1;
    double most = 10'000;
    for (const PhaseIntensity& phase : phases) {
        plot.verticals.push_back({.x = phase.flopsPerByte, .label = phase.phase});
        least = std::min(least, phase.flopsPerByte);
        most = std::max(most, phase.flopsPerByte);
    }
    for (const Accelerator* chip : chips) {
        const double peak = roofOf(*chip, precision) / units::teraflopPerSecond;
        const double slope = chip->memoryBandwidth / units::gigabytePerSecond / 1000;
        const auto at = [&](double x) { return PlotPoint{x, std::min(peak, slope * x)}; };
        PlotPoint ridge = at(std::clamp(peak / slope, least, most));
        ridge.tip = chip->shortName + ": limited by bandwidth below " + formatNumber(peak / slope) + " FLOPs per byte";
        plot.series.push_back({chip->shortName,
                               unusedColor(seriesColor(catalog, *chip), plot.series),
                               PlotSeries::Style::Line,
                               {at(least), ridge, at(most)}});
        for (const PhaseIntensity& phase : phases) {
            PlotPoint mark = at(phase.flopsPerByte);
            mark.tip = phase.phase + " on " + chip->shortName + ": at most " + formatNumber(mark.y) + " TFLOPS";
            plot.marks.push_back(std::move(mark));
        }
    }
    return {"Roofline",
            phases.empty()
                ? "Workloads left of the ridge point are memory-bound; those to the right are compute-bound."
                : "Your workload at the selected option's batch size. Left of a ridge point, it is memory-bound.",
            plot};
}

ChartSpec providerPricesChart(const Catalog& catalog, const Accelerator& chip)
{
    constexpr size_t mostBars = 60;
    std::map<std::tuple<const Provider*, PricingModel, bool>, std::pair<double, double>> ranges;
    for (const Offer& offer : catalog.offers()) {
        if (offer.accelerator != &chip || !offer.price)
            continue;
        const double price = devicePrice(offer) / units::usdPerHour;
        auto& range = ranges.try_emplace({offer.provider, offer.plan, offer.listing == Listing::Doubtful}, price, price)
                          .first->second;
        range = {std::min(range.first, price), std::max(range.second, price)};
    }
    BarSpec bars{.axis = Axis{.title = "Price per device-hour", .prefix = "$"}};
    for (const auto& [key, range] : ranges) {
        const auto [provider, plan, doubtful] = key;
        const std::string lowest = formatMoney(range.first * units::usd);
        const std::string highest = formatMoney(range.second * units::usd);
        bars.bars.push_back({.label = provider->name + " · " + uncapitalized(std::string(labelOf(plan))) +
                                      (doubtful ? " · unconfirmed" : ""),
                             .value = lowest == highest ? lowest : lowest + " to " + highest,
                             .segments = {{0, range.first, {Color::Scale::Series, static_cast<int>(plan)}}},
                             .range = lowest == highest ? std::nullopt : std::optional(range)});
    }
    std::stable_sort(bars.bars.begin(), bars.bars.end(),
                     [](const Bar& a, const Bar& b) { return a.segments.front().to < b.segments.front().to; });
    bars.bars.resize(std::min(bars.bars.size(), mostBars));
    return {"Prices for " + chip.shortName,
            ranges.empty() ? "The catalog has no rental price for it. Add an offer or import a quote."
                           : "From the cheapest to the most expensive region and size.",
            bars};
}

ChartSpec priceHistoryChart(const std::vector<PricePoint>& prices, Date today)
{
    PlotSpec plot{.x = {.title = "Days from today", .fromZero = false},
                  .y = {.title = "Price per instance-hour", .prefix = "$"}};
    PlotSeries points{.style = PlotSeries::Style::Points};
    PlotSeries steps;
    for (const PricePoint& price : prices) {
        const double day = (price.date - today) / units::day;
        const double dollars = price.price / units::usdPerHour;
        const std::string tip =
            formatMoney(dollars * units::usd) + " on " + formatDate(price.date) + "\n" + price.source;
        if (!steps.points.empty())
            steps.points.push_back({day, steps.points.back().y, "", steps.points.back().tip});
        steps.points.push_back({day, dollars, "", tip});
        points.points.push_back({day, dollars, formatDate(price.date), tip});
    }
    if (!prices.empty()) {
        steps.points.push_back(
            {std::max(0.0, steps.points.back().x), steps.points.back().y, "", steps.points.back().tip});
        plot.series = {points, steps};
    }
    return {"Price history",
            prices.empty()       ? "This offer has no dated price."
            : prices.size() == 1 ? "One price so far. Each import, refresh or release adds to it."
                                 : "Every recorded price for this offer.",
            plot};
}

ChartSpec pastPricesChart(const Catalog& catalog, const PastPrice& like, Date today)
{
    std::map<std::string, PlotSeries> bySeries;
    for (const PastPrice& price : catalog.pastPrices()) {
        if (price.accelerator == like.accelerator && price.toBuy == like.toBuy)
            bySeries[price.series].points.push_back({(price.date - today) / units::month, price.price / units::usd, "",
                                                     price.series + ": " + formatMoney(price.price) + ", " +
                                                         price.provenance.date + "\n" + price.provenance.source});
    }
    PlotSpec plot{.x = {.title = "Months from today", .fromZero = false},
                  .y = {.title = like.toBuy ? "Per device" : "Price per device-hour", .prefix = "$"}};
    for (auto& [name, series] : bySeries) {
        std::ranges::sort(series.points, {}, &PlotPoint::x);
        series.name = name;
        series.color = {Color::Scale::Series, static_cast<int>(plot.series.size())};
        series.style = series.points.size() == 1 ? PlotSeries::Style::Points : PlotSeries::Style::Line;
        plot.series.push_back(std::move(series));
    }
    return {(like.toBuy ? "Prices for " : "Rental prices for ") + like.accelerator->shortName + " over time",
            "Compare prices only within a series.", plot};
}

ChartSpec hostedPricesChart(const Catalog& catalog, const std::string& model)
{
    BarSpec bars{.axis = Axis{.title = "Price for 1M input and 1M output tokens", .prefix = "$"}};
    for (const ApiPrice& price : catalog.apiPrices()) {
        if (price.model != model || price.listing == Listing::Doubtful)
            continue;
        const double input = price.inputPerMillion / units::usd, output = price.outputPerMillion / units::usd;
        bars.bars.push_back(
            {.label = price.provider->name + (price.tier == "standard" ? "" : " · " + price.tier) +
                      (price.region == "any" ? "" : " · " + price.region),
             .value = "$" + formatNumber(input) + " in, $" + formatNumber(output) + " out",
             .segments = {{0, input, {Color::Scale::Series, 0}}, {input, input + output, {Color::Scale::Series, 1}}}});
    }
    std::ranges::stable_sort(bars.bars, {}, [](const Bar& bar) { return bar.segments.back().to; });
    return {"API providers for " + model,
            bars.bars.empty() ? "All prices for this model are unconfirmed."
                              : "Unconfirmed prices are excluded. Low-cost providers often quantize.",
            bars};
}

std::string ageInWords(Date date, Date today)
{
    const Duration age = today - date;
    if (age < units::day)
        return "today";
    if (age < 2 * units::month)
        return formatCount(age / units::day, "day");
    return age < 2 * units::year ? formatCount(age / units::month, "month") : formatCount(age / units::year, "year");
}

} // namespace ridgepoint
