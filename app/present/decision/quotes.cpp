#include "present/decision/quotes.h"

#include "core/numbers.h"
#include "core/text.h"
#include "explain/figure_address.h"
#include "plan/blocks.h"
#include "plan/occupancy.h"
#include "present/decision/cautions.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "scenario/timeline.h"

#include <cmath>
#include <set>

namespace ridgepoint {

namespace {

Currency currencyOfQuote(const Quote& quote)
{
    Scenario shownIn;
    shownIn.report.currency = quote.currency;
    shownIn.report.currencyPerUsd = 1;
    return Currency(shownIn);
}

/// In the quote's own currency and unit: "€1.95/hr".
std::string asQuoted(const Quote& quote, double price)
{
    const Currency currency = currencyOfQuote(quote);
    constexpr std::array periods{"/hr", "/mo", " total"};
    const std::string amount =
        price >= 100 ? currency.whole(price * units::usd)
        : price == quote.price && price > 0
            ? currency.symbol() + formatFixed(price, std::abs(price * 100 - std::round(price * 100)) < 1e-6 ? 2 : 4)
            : currency(price * units::usd);
    return amount + periods.at(static_cast<size_t>(quote.per));
}

std::string termInWords(const Quote& quote)
{
    if (quote.type == QuoteType::Buy)
        return "purchase";
    if (!quote.term)
        return quote.minimumDevices == 0 ? "on demand" : "no term given";
    const double months = roundToDigits(*quote.term / units::month, 6),
                 days = roundToDigits(*quote.term / units::day, 6);
    const bool inDays = months != std::round(months) && days == std::round(days);
    const std::string length = !inDays                   ? formatNumber(months) + "-month"
                               : std::fmod(days, 7) == 0 ? formatNumber(days / 7) + "-week"
                                                         : formatNumber(days, 4) + "-day";
    return length + (quote.type == QuoteType::Lease ? " lease" : " rental");
}

std::string termsOfQuoteInWords(const Quote& quote)
{
    std::vector<std::string> parts{termInWords(quote)};
    if (quote.start > Duration{})
        parts.push_back("from month " + formatNumber(quote.start / units::month));
    if (quote.prepaidShare > 0 && quote.type != QuoteType::Buy)
        parts.push_back(formatPercent(quote.prepaidShare, 3) + " prepaid");
    if (!quote.ramp.empty())
        parts.push_back(rampInWords(quote));
    if (quote.minimumDevices > 0)
        parts.push_back("minimum " + formatFixed(quote.minimumDevices.value_or(0), 0));
    std::vector<std::string> extra;
    for (const Included part : {Included::Power, Included::Rack, Included::Staff}) {
        if (quote.type != QuoteType::Rent && std::ranges::count(quote.includes, idOf(part)) == 0)
            extra.emplace_back(idOf(part));
    }
    if (!extra.empty())
        parts.push_back("plus " + listInWords(extra));
    return capitalized(join(parts, "; "));
}

std::string nameOfBlock(const Comparison& comparison, const Offer& offer)
{
    const Quote* quote = quoteOf(comparison, offer);
    return providerName(offer) + ", " + planInWords(offer) +
           (quote && !quote->reference.empty() ? " (" + quote->reference + ")" : "");
}

} // namespace

Table quotesTable(const Comparison& comparison, size_t workload)
{
    const Currency currency(comparison.scenario);
    const WorkloadComparison& result = comparison.workloads[workload];
    Table table{
        .title = "Quotes and your own hardware",
        .columns = {{"From"},
                    {"As quoted", true},
                    {"Per hour used", true},
                    {"Due upfront", true},
                    {"Total", true},
                    {"Present value", true},
                    {"Break-even price", true},
                    {"Caveat"}},
        .note = "Per hour used is the total (including operating costs, idle time and overflow) divided by the "
                "device-hours used. At its break-even price, a quote has the same present value as Ridgepoint's pick."};
    for (const Option& option : result.options) {
        if (!option.isBlock())
            continue;
        const Quote* quote = quoteOf(comparison, *option.offer);
        const std::optional<double> winning = winningPriceOf(comparison, workload, option);
        const auto amount = [&](Money money, const char* step) {
            return currency.cell(money, figureOf(workload, option, step));
        };
        table.rows.push_back(
            {textCell(nameOfBlock(comparison, *option.offer),
                      &option == comparison.requested(workload) ? Tone::Strong : Tone::Plain, optionTitle(option)),
             textCell(quote ? asQuoted(*quote, quote->price) : "–"),
             amount(pricePerUsedDeviceHour(option), "usd_per_used_device_hour"),
             amount(option.cost.dueUpfront, "cost.due_upfront_usd"), amount(option.cost.total, "cost.total_usd"),
             amount(option.cost.presentValue, "cost.present_value_usd"),
             quote && winning ? numberCell(asQuoted(*quote, roundToDigits(*winning, 3)), *winning,
                                           figureOf(workload, option, "winning_price"))
                              : textCell("–", Tone::Muted),
             catchCell(comparison, workload, option)});
    }
    for (const auto& [offer, reason] : result.blocksLeftOut) {
        table.rows.emplace_back(table.columns.size()).front() = textCell(nameOfBlock(comparison, *offer), Tone::Muted);
        table.rows.back().back() = textCell("Cannot run it", Tone::Bad, asSentence(reason));
        table.note += " " + providerName(*offer) + ": " + reason;
    }
    return table;
}

ChartSpec occupancyChart(const Comparison& comparison)
{
    const Occupancy occupancy = occupancyOf(comparison.decision.value().request);
    PlotSpec plot{.x = {.title = "Months from today"}, .y = {.title = "Devices"}};
    for (const auto& [name, devices] : {std::pair{"Provisioned", &occupancy.held}, {"Used", &occupancy.used}}) {
        PlotSeries series{.name = name, .color = {.index = static_cast<int>(plot.series.size())}};
        for (size_t month = 0; month < devices->size(); ++month) {
            for (const size_t edge : {month, month + 1})
                series.points.push_back({static_cast<double>(edge), (*devices)[month]});
        }
        plot.series.push_back(std::move(series));
    }
    return {"Devices provisioned and used by month: " +
                (occupancy.idleSpend >= units::usd
                     ? Currency(comparison.scenario)(occupancy.idleSpend) + " of idle spend"
                     : "no idle spend"),
            "These are monthly averages, so a short job looks small. Hardware you already own adds no idle spend.",
            std::move(plot)};
}

bool hasTimeline(const Comparison& comparison)
{
    return comparison.decision && (isPhased(comparison.scenario) || !comparison.ownedOffers->blocks.empty());
}

std::string rampInWords(const Quote& quote)
{
    std::map<double, double> steps;
    for (const auto& [month, devices] : quote.ramp)
        steps[parseNumber(month).value_or(0)] = devices;
    std::vector<std::string> parts;
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        const auto next = std::next(step);
        parts.push_back(formatFixed(step->second, 0) +
                        (next == steps.end() ? "" : " for " + amountOf(next->first - step->first, "month")));
    }
    return join(parts, ", then ");
}

std::string commitmentInWords(const Quote& quote)
{
    const Money value = quote.contractValue() * units::usd;
    if (quote.price <= 0 || value <= Money{})
        return quote.price > 0 && quote.minimumDevices == 0 ? "On demand, with no commitment." : "";
    const Currency currency = currencyOfQuote(quote);
    const double prepaid = quote.type == QuoteType::Buy ? 1 : quote.prepaidShare;
    return "Signing commits " + currency.whole(value) +
           (quote.usdPerCurrency ? " (" + Currency().whole(value * *quote.usdPerCurrency) + ")" : "") +
           (prepaid == 1  ? ", all of it upfront."
            : prepaid > 0 ? ", of which " + currency.whole(value * prepaid) + " is prepaid."
                          : ".");
}

Table quoteTermsTable(const std::vector<Quote>& quotes, const Catalog& catalog)
{
    Table table{
        .title = "Quote terms",
        .columns = {{"Vendor"}, {"Hardware"}, {"Price", true}, {"Terms"}, {"Contract value", true}, {"Valid until"}}};
    std::set<std::string> rates;
    for (const Quote& quote : quotes) {
        const Accelerator* chip = catalog.accelerator(quote.accelerator);
        table.rows.push_back({textCell((quote.vendor.empty() ? quote.id : quote.vendor) +
                                           (quote.reference.empty() ? "" : " (" + quote.reference + ")"),
                                       Tone::Plain, quote.notes),
                              textCell(formatFixed(quote.devices, 0) + " × " + (chip ? chip->shortName : "?")),
                              numberCell(asQuoted(quote, quote.price), quote.price),
                              textCell(termsOfQuoteInWords(quote)),
                              currencyOfQuote(quote).wholeCell(quote.contractValue() * units::usd),
                              textCell(quote.validUntil ? formatDate(*quote.validUntil) : "–")});
        if (quote.usdPerCurrency && !quote.currency.empty() && quote.currency != "USD")
            rates.insert(formatNumber(*quote.usdPerCurrency, 6) + " US dollars per " + quote.currency);
    }
    if (!quotes.empty())
        table.note = "Hourly prices are per device; monthly prices are for the whole order." +
                     (rates.empty() ? "" : " Converted at " + listInWords({rates.begin(), rates.end()}) + ".");
    return table;
}

} // namespace ridgepoint
