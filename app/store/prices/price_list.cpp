#include "store/prices/price_list.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"

#include <algorithm>

namespace ridgepoint {

std::string ListedPrice::offerId() const
{
    return tokens ? provider + '/' + device + '/' + tier + '/' + region
                  : provider + '/' + region + '/' + instance + '/' + std::string(idOf(plan));
}

Duration ListedPrice::term() const
{
    return plan == PricingModel::Reserved ? minTermDays * units::day : termMonths(plan) * units::month;
}

std::string ListedPrice::termsInWords() const
{
    if (tokens)
        return "$" + formatNumber(tokens->input) + " in and $" + formatNumber(tokens->output) +
               " out for a million tokens";
    std::vector<std::string> parts;
    if (minDevices > devices)
        parts.push_back("from " + formatCount(minDevices, "device"));
    if (upfrontShare > 0)
        parts.push_back(formatPercent(upfrontShare, 3) + " upfront");
    if (stock == Stock::Out)
        parts.emplace_back("out of stock");
    return join(parts, ", ");
}

void ListedPrice::takeUnstatedTerms(const Offer& offer)
{
    const auto fill = [](double& figure, double known) { figure = figure > 0 ? figure : known; };
    fill(minDevices, offer.minDevices);
    if (minTermDays == 0 && maxTermDays == 0) {
        fill(upfrontShare, offer.plan == PricingModel::Reserved ? offer.upfrontShare : 0);
        minTermDays = roundToDigits(offer.minTerm / units::day, 10);
        maxTermDays = roundToDigits(offer.maxTerm / units::day, 10);
    }
}

void ListedPrice::addNote(const std::string& sentence)
{
    note += (note.empty() ? "" : " ") + sentence;
}

std::string PriceList::sourceOf(const ListedPrice& price) const
{
    return price.source.empty() ? name + " (" + (credit.empty() ? std::string(labelOf(format)) : credit) + ")"
                                : price.source;
}

void PriceList::skip(ListedPrice price, const std::string& reason)
{
    constexpr size_t mostForOneReason = 500;
    constexpr size_t mostInAll = 20'000;
    if (++skipCounts[reason] > mostForOneReason || skipped.size() >= mostInAll)
        return;
    price.outcome = PriceOutcome::Skipped;
    price.reason = reason;
    skipped.push_back(std::move(price));
}

void PriceList::add(ListedPrice price)
{
    if (prices.size() >= maxListedPrices)
        throw InputError(name, "", "an import can have at most " + formatCount(maxListedPrices, "price"));
    prices.push_back(std::move(price));
}

void PriceList::notice(const std::string& text)
{
    if (std::find(notices.begin(), notices.end(), text) == notices.end())
        notices.push_back(text);
}

std::optional<double> dollarRate(PriceList& list, const ImportOptions& options, const std::string& currency)
{
    if (currency.empty() || currency == "USD")
        return 1;
    constexpr size_t mostCurrencies = 20;
    const bool known = std::find(list.currencies.begin(), list.currencies.end(), currency) != list.currencies.end();
    if (!known && list.currencies.size() < mostCurrencies)
        list.currencies.push_back(currency);
    auto rate = options.usdPerUnit.find(currency);
    const auto isGiven = [&](const std::string& code) { return options.usdPerUnit.contains(code); };
    if (const auto codes = split(currency, '/');
        rate == options.usdPerUnit.end() && std::ranges::count_if(codes, isGiven) == 1)
        rate = options.usdPerUnit.find(*std::ranges::find_if(codes, isGiven));
    // A rate without a code cannot be right for two currencies.
    if (rate == options.usdPerUnit.end() && currency == list.currencies.front())
        rate = options.usdPerUnit.find("");
    return rate == options.usdPerUnit.end() ? std::nullopt : std::optional(rate->second);
}

std::string missingRateReason(const std::string& currency)
{
    return "The price is in " + listInWords(split(currency, '/'), "or") + ", and no exchange rate is given";
}

} // namespace ridgepoint
