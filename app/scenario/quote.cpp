#include "scenario/quote.h"

#include "core/numbers.h"

#include <algorithm>

namespace ridgepoint {

namespace {

template <class Record>
std::optional<KeyProblem> problemWithIdentity(const std::vector<Record>& records, size_t index)
{
    const Record& record = records[index];
    if (record.id.empty() || std::ranges::count(records, record.id, &Record::id) > 1)
        return KeyProblem{"id", "each one needs a unique name"};
    if (record.accelerator.empty())
        return KeyProblem{"accelerator", "choose one from the catalog"};
    return std::nullopt;
}

std::optional<KeyProblem> problemWithRamp(const Quote& quote)
{
    if (!quote.ramp.empty() && quote.type != QuoteType::Rent)
        return KeyProblem{"ramp", "only a rental can ramp; enter each delivery as a separate quote"};
    std::map<double, double> steps;
    for (const auto& [key, devices] : quote.ramp) {
        const double month = parseNumber(key).value_or(-1);
        if (month < 0 || month * units::month >= quote.term.value_or(Duration{}))
            return KeyProblem{"ramp", "each step starts in a month of the term, counted from 0"};
        if (devices > quote.devices)
            return KeyProblem{"ramp", "it reaches " + formatCount(devices, "device") + ", but the quote is for " +
                                          formatFixed(quote.devices, 0)};
        steps[month] = devices;
    }
    if (!steps.empty() && steps.begin()->first > 0)
        return KeyProblem{"ramp", "enter the number of devices at month 0"};
    return std::nullopt;
}

} // namespace

Duration Quote::committedTime() const
{
    std::map<Duration, double> steps{{Duration{}, devices}};
    for (const auto& [month, count] : ramp)
        steps[parseNumber(month).value_or(0) * units::month] = count;
    Duration time, end = term.value_or(Duration{});
    for (auto step = steps.rbegin(); step != steps.rend(); end = std::min(end, step++->first))
        time +=
            std::max(Duration{}, end - step->first) * std::min<double>(step->second, minimumDevices.value_or(devices));
    return time;
}

double Quote::contractValue() const
{
    return price * (per == QuoteUnit::DeviceHour ? committedTime() / units::hour
                    : per == QuoteUnit::Month    ? committedTime() / units::month / devices
                                                 : 1);
}

std::optional<KeyProblem> problemAmong(const std::vector<Quote>& quotes, size_t index)
{
    const Quote& quote = quotes[index];
    if (auto problem = problemWithIdentity(quotes, index))
        return problem;
    if (quote.price <= 0)
        return KeyProblem{"price", "a price above zero is required"};
    const bool inDollars = quote.currency.empty() || quote.currency == "USD";
    if (!inDollars && quote.currency.size() != 3)
        return KeyProblem{"currency", "use one three-letter code, such as EUR"};
    if (!inDollars && !quote.usdPerCurrency)
        return KeyProblem{"usd_per_currency", "the price is in " + quote.currency +
                                                  "; enter the exchange rate, in US dollars per " + quote.currency};
    if (inDollars && quote.usdPerCurrency.value_or(1) != 1)
        return KeyProblem{"currency", "there is an exchange rate, so name the currency, such as EUR"};
    if (quote.type == QuoteType::Buy && quote.per != QuoteUnit::Total)
        return KeyProblem{"per", "a purchase is priced as a total, for the whole order"};
    if (quote.minimumDevices && (quote.type != QuoteType::Rent || quote.per == QuoteUnit::Total))
        return KeyProblem{"minimum_devices", "only a rental priced by the hour or month can have a minimum"};
    if (quote.minimumDevices > quote.devices)
        return KeyProblem{"minimum_devices", "it is above the " + formatCount(quote.devices, "device") + " quoted"};
    if (quote.type == QuoteType::Lease && !quote.term)
        return KeyProblem{"term_months", "a lease needs a term"};
    if (quote.type == QuoteType::Rent && !quote.term && quote.minimumDevices != 0)
        return KeyProblem{"term_months", "a rental needs a term, or a minimum of 0 devices if it is on demand"};
    return problemWithRamp(quote);
}

std::optional<KeyProblem> problemAmong(const std::vector<OwnedDevices>& owned, size_t index)
{
    if (owned[index].until && *owned[index].until <= owned[index].from)
        return KeyProblem{"until_month", "it must be later than the month they become available"};
    return problemWithIdentity(owned, index);
}

} // namespace ridgepoint
