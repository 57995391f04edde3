#include "store/prices/preview.h"

#include "core/numbers.h"
#include "core/text.h"
#include "store/prices/hosted_models.h"
#include "store/prices/listed_terms.h"
#include "store/prices/machine_finder.h"
#include "store/prices/plausibility.h"

#include <QCryptographicHash>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

namespace ridgepoint {

namespace {

/// Moves to the skipped those prices for which the function gives a reason.
void skipPricesWhere(PriceList& list, const std::function<std::string(ListedPrice&)>& reasonFor)
{
    size_t kept = 0;
    for (size_t i = 0; i < list.prices.size(); ++i) {
        if (const std::string reason = reasonFor(list.prices[i]); !reason.empty())
            list.skip(std::move(list.prices[i]), reason);
        else if (kept++ != i)
            list.prices[kept - 1] = std::move(list.prices[i]);
    }
    list.prices.resize(kept);
}

/// Gives each price the catalog's id of its provider, and its region and country.
class PricePlacer {
public:
    PricePlacer(const Catalog& catalog, std::string defaultProvider)
        : m_catalog(catalog), m_default(std::move(defaultProvider))
    {
        for (const Offer& offer : catalog.offers()) {
            if (!offer.country.empty() && offer.region != "any")
                m_places.try_emplace(offer.provider->id + '/' + offer.region, ListedPlace{offer.region, offer.country});
        }
    }

    bool place(ListedPrice& price)
    {
        const std::string name = price.provider.empty() ? m_default : price.provider;
        const auto [provider, isNew] = m_providers.try_emplace(name);
        if (isNew) {
            provider->second.first = providerIdFor(m_catalog, name);
            provider->second.second = providerTraits(provider->second.first);
            m_names.emplace(provider->second.first, name);
        }
        price.provider = provider->second.first;
        price.listing = price.listing.value_or(provider->second.second.listing);
        if (provider->second.second.form != Form::VirtualMachine)
            price.form = price.form.value_or(provider->second.second.form);
        const ListedPlace region = placeFor(price.provider, price.region.empty() ? price.country : price.region);
        const std::string country = price.country.empty() ? "" : placeFor("", price.country).country;
        price.region = region.region;
        price.country = !country.empty() ? country : price.country.size() == 2 ? price.country : region.country;
        return !price.provider.empty();
    }

    const std::string& nameOf(const std::string& provider) const { return m_names.at(provider); }

private:
    const ListedPlace& placeFor(const std::string& provider, const std::string& text)
    {
        const auto [place, isNew] = m_places.try_emplace(provider + '/' + text);
        if (isNew)
            place->second = placeOf(m_catalog, provider, text);
        return place->second;
    }

    const Catalog& m_catalog;
    std::string m_default;
    std::unordered_map<std::string, std::pair<std::string, ProviderTraits>> m_providers;
    std::map<std::string, std::string> m_names;
    std::unordered_map<std::string, ListedPlace> m_places;
};

/// Whatever passes here can be read back as a catalog.
std::string unusableFigureReason(ListedPrice& price, Date today)
{
    if (!(price.usdPerHour >= 1e-6))
        return price.usdPerHour < 0 ? "The price is negative" : "No price";
    if (price.usdPerHour > 1e6)
        return "The price is above a million dollars an hour";
    if (price.date && *price.date - today > units::day)
        return "The price is dated in the future";
    if (price.validUntil && *price.validUntil < today)
        return "The quote expired on " + formatDate(*price.validUntil);
    if (price.delivery > today) {
        price.stock = Stock::Out;
        price.addNote("Out of stock until then.");
    }
    if (!(price.upfrontShare >= 0 && price.upfrontShare <= 1))
        return "The upfront share is not from 0 to 100%";
    if (!(price.minTermDays >= 0 && price.minTermDays <= 3660 && price.maxTermDays <= 3660) ||
        (price.maxTermDays > 0 && price.maxTermDays < price.minTermDays))
        return "The term is not from a day to ten years";
    price.minDevices = price.minDevices > 1 ? std::min(std::ceil(price.minDevices), 1e7) : 0;
    price.usdPerHour = roundToDigits(price.usdPerHour, 10);
    for (double* figure : {&price.vcpus, &price.hostMemoryGb, &price.networkGbps})
        *figure = *figure > 0 && *figure < 1e9 ? roundToDigits(*figure, 10) : 0;
    price.deviceShare = price.deviceShare > 1e-4 && price.deviceShare < 1 ? price.deviceShare : 1;
    return {};
}

/// One name may stand for several machines, such as A100s of 40 and 80 GB.
void nameMachinesApart(std::vector<ListedPrice>& prices)
{
    std::unordered_map<std::string, const ListedPrice*> first;
    std::set<std::string> shared;
    for (const ListedPrice& price : prices) {
        const auto entry = first.try_emplace(price.provider + '/' + price.instance, &price).first;
        if (entry->second->accelerator != price.accelerator || entry->second->devices != price.devices)
            shared.insert(entry->first);
    }
    for (ListedPrice& price : prices) {
        if (!shared.empty() && shared.contains(price.provider + '/' + price.instance))
            price.instance += " (" + sizeName(price.devices, price.accelerator->id) + ")";
    }
}

/// Of the prices for one record and day, keeps the one that stands before the others.
void keepOneOfEach(PriceList& list, const std::function<bool(const ListedPrice&, const ListedPrice&)>& standsBefore,
                   const std::string& reason)
{
    std::unordered_map<std::string, ListedPrice*> kept;
    for (ListedPrice& price : list.prices) {
        const auto [entry, isNew] =
            kept.try_emplace(price.offerId() + (price.date ? formatDate(*price.date) : ""), &price);
        if (!isNew)
            (standsBefore(price, *entry->second) ? std::exchange(entry->second, &price) : &price)->outcome =
                PriceOutcome::Skipped;
    }
    skipPricesWhere(list,
                    [&](const ListedPrice& price) { return price.outcome == PriceOutcome::Skipped ? reason : ""; });
}

/// What a price meets in the catalog.
struct EarlierRecord {
    Layer layer;
    std::optional<Date> date;
    bool same;
};

void setOutcome(ListedPrice& price, const EarlierRecord& earlier, bool isQuote, Date today)
{
    std::string stays;
    if (earlier.layer == Layer::Edited || earlier.layer == Layer::Own)
        stays = "Your edit to this offer is kept";
    else if (earlier.layer == Layer::Quoted && !isQuote)
        stays = "Your quote for this offer is kept";
    else if (isQuote == (earlier.layer == Layer::Quoted) && earlier.date > price.date.value_or(today))
        stays = "The catalog has a newer price";
    price.outcome = earlier.same    ? PriceOutcome::Unchanged
                    : stays.empty() ? PriceOutcome::Changed
                                    : PriceOutcome::Superseded;
    if (price.outcome == PriceOutcome::Superseded && !price.implausible)
        price.reason = stays;
}

bool isSamePrice(double earlier, double later)
{
    return std::abs(earlier - later) <= 1e-6 * later;
}

void setOutcomes(ImportPreview& preview, bool isQuote)
{
    const Catalog& catalog = *preview.catalog;
    std::unordered_map<std::string_view, const Offer*> offers;
    for (const Offer& offer : catalog.offers())
        offers.emplace(offer.id, &offer);
    for (ListedPrice& price : preview.list.prices) {
        const auto known = offers.find(price.offerId());
        if (known == offers.end())
            continue;
        const Offer& offer = *known->second;
        price.earlierUsdPerHour = offer.price.value_or(MoneyRate{}) / units::usdPerHour;
        setOutcome(price,
                   {recordLayer(catalog.tables().at("offers"), offer.row), offer.priceDate,
                    isSamePrice(price.earlierUsdPerHour, price.usdPerHour)},
                   isQuote, preview.date);
    }
}

/// A price that is too low for the machine, but fits one device, was for one device.
void settleScope(ListedPrice& price, double devicesQuoted, const PricePlausibility& plausibility, PriceList& list)
{
    if (!price.scopeAssumed || devicesQuoted <= 1)
        return;
    ListedPrice each = price;
    each.usdPerHour *= devicesQuoted;
    const bool perDevice = price.upfrontUsd == 0 && plausibility.doubt(each, true).empty() &&
                           (!plausibility.doubt(price, true).empty() || devicesQuoted > price.devices);
    if (perDevice)
        price = std::move(each);
    list.notice(std::string("The sheet does not say what a price is for; it is assumed to be for ") +
                (perDevice ? "one device where only that is plausible." : "all the row's devices."));
}

void previewMachines(ImportPreview& preview, const ImportOptions& options, const Catalog& shipped)
{
    PriceList& list = preview.list;
    const bool isQuote = list.format == PriceFormat::Quotes;
    const PricePlausibility plausibility(shipped);
    {
        MachineFinder finder(*preview.catalog, shipped, options, isQuote);
        skipPricesWhere(list, [&](ListedPrice& price) {
            const double listedDevices = price.devices;
            if (std::string problem = finder.complete(price); !problem.empty())
                return problem;
            settleScope(price, std::max(listedDevices, price.devices), plausibility, list);
            return unusableFigureReason(price, preview.date);
        });
        preview.questions = finder.questions();
    }
    if (std::ranges::any_of(list.prices, [&](const ListedPrice& price) { return price.delivery > preview.date; }))
        list.notice("A quote that is delivered later is ranked as out of stock, and not recommended.");
    nameMachinesApart(list.prices);
    if (isQuote) {
        nameTermsApart(list.prices);
        keepOneOfEach(
            list, [](const auto& a, const auto& b) { return a.usdPerHour > b.usdPerHour; },
            "The same offer in another row; the more expensive one is used");
    } else {
        keepOneOfEach(
            list, [](const auto& a, const auto& b) { return a.usdPerHour < b.usdPerHour; },
            "The same offer in another zone or row; the cheapest is used");
    }
    if (!isQuote && list.format != PriceFormat::Offers) {
        flagFlatPrices(list.prices);
        if (const size_t soldOut = inheritTermsAndStock(list.prices, shipped, preview.date))
            list.notice("The list has no stock information. Marked as out of stock, as last seen: " +
                        formatCount(static_cast<double>(soldOut), "price") + ".");
    }
    skipPricesWhere(list, [&](ListedPrice& price) {
        if (price.reason.empty())
            price.reason = plausibility.doubt(price, isQuote);
        price.implausible = !price.reason.empty();
        if (price.implausible && !isQuote)
            price.listing = Listing::Doubtful;
        return options.skipImplausible ? price.reason : std::string();
    });
    setOutcomes(preview, isQuote);
}

void previewHostedModels(ImportPreview& preview)
{
    const Catalog& catalog = *preview.catalog;
    const HostedModels models(catalog);
    skipPricesWhere(preview.list, [&](ListedPrice& price) { return models.complete(price, preview.date); });
    keepOneOfEach(
        preview.list, [&](const auto& a, const auto& b) { return models.standsBefore(a, b); },
        "Another entry prices this model at this provider; the known or more expensive one is used");
    for (ListedPrice& price : preview.list.prices) {
        const ApiPrice* known = models.replacedBy(price);
        if (!known)
            continue;
        const auto row = static_cast<size_t>(known - catalog.apiPrices().data());
        const bool same = isSamePrice(known->inputPerMillion / units::usd, price.tokens->input) &&
                          isSamePrice(known->outputPerMillion / units::usd, price.tokens->output);
        setOutcome(price, {recordLayer(catalog.tables().at("api_prices"), row), known->priceDate, same}, false,
                   preview.date);
    }
}

/// Every import holds the records that it needs, so that removing another takes nothing from it.
void addOtherRecords(ImportPreview& preview, const Catalog& shipped, const PricePlacer& placer)
{
    std::set<std::string> providers;
    std::set<std::string, std::less<>> accelerators;
    for (const ListedPrice& price : preview.list.prices) {
        providers.insert(price.provider);
        if (price.accelerator)
            accelerators.insert(price.accelerator->id);
    }
    TextTable newProviders{{"id", "name", "source", "date", "basis", "notes"}};
    for (const std::string& id : providers) {
        const Provider* known = preview.catalog->provider(id);
        if (!shipped.provider(id))
            newProviders.rows.push_back({id, known ? known->name : placer.nameOf(id), preview.list.name,
                                         formatDate(preview.date), "entered",
                                         "Named in an import; its charges for storage and egress are not known."});
    }
    TextTable processors = importableProcessors().tables().at("accelerators");
    std::erase_if(processors.rows,
                  [&](const auto& cells) { return !accelerators.contains(std::string(cells.front())); });
    processors.lines.clear();
    if (!newProviders.rows.empty())
        preview.otherRecords.emplace("providers", std::move(newProviders));
    if (!processors.rows.empty())
        preview.otherRecords.emplace("accelerators", std::move(processors));
}

/// Empty for a price without terms, whose fingerprint stays that of version 1.
std::string termsFingerprint(const ListedPrice& price)
{
    std::string text(idOf(price.stock));
    const TokenPrices tokens = price.tokens ? *price.tokens : TokenPrices{};
    for (const double figure :
         {price.upfrontShare, price.minTermDays, price.maxTermDays, price.minDevices, tokens.input, tokens.cachedInput,
          tokens.output, tokens.batchInput, tokens.batchOutput, tokens.contextTokens})
        text += ' ' + exactNumber(figure);
    return text.find_first_not_of(" 0") == std::string::npos ? "" : text;
}

/// The same for the same prices, in any order, under any file name and on any day.
std::string pricesFingerprint(const PriceList& list)
{
    std::vector<std::string> lines;
    lines.reserve(list.prices.size());
    for (const ListedPrice& price : list.prices)
        lines.push_back(price.offerId() + ' ' + (price.tokens ? "" : sizeName(price.devices, price.accelerator->id)) +
                        ' ' + exactNumber(price.usdPerHour) + ' ' + price.country + ' ' +
                        exactNumber(price.networkGbps) + ' ' + (price.date ? formatDate(*price.date) : "") +
                        termsFingerprint(price) + '\n');
    std::sort(lines.begin(), lines.end());
    QCryptographicHash hash(QCryptographicHash::Sha1);
    hash.addData(QByteArrayView(list.format == PriceFormat::Quotes ? "quotes" : "list"));
    for (const std::string& line : lines)
        hash.addData(QByteArrayView(line.data(), static_cast<qsizetype>(line.size())));
    return hash.result().toHex().toStdString();
}

} // namespace

ImportPreview previewImport(PriceList listed, const ImportOptions& options, const CatalogPtr& current,
                            const Catalog& shipped, Date today)
{
    ImportPreview preview{.list = std::move(listed), .date = today, .catalog = current};
    PriceList& list = preview.list;
    PricePlacer placer(*current, options.provider);
    skipPricesWhere(list, [&](ListedPrice& price) {
        price.date = price.date ? price.date : options.date;
        const bool placed = placer.place(price);
        preview.needsProvider = preview.needsProvider || !placed;
        return placed ? "" : "No provider is named";
    });
    // A refresh brings both kinds, and each is previewed while the other waits.
    const auto isHosted = [](const ListedPrice& price) { return price.tokens != nullptr; };
    std::vector<ListedPrice> hosted;
    std::ranges::copy_if(list.prices, std::back_inserter(hosted), isHosted);
    std::erase_if(list.prices, isHosted);
    previewMachines(preview, options, shipped);
    if (!hosted.empty()) {
        list.prices.swap(hosted);
        previewHostedModels(preview);
        list.prices.swap(hosted);
        list.prices.insert(list.prices.end(), hosted.begin(), hosted.end());
    }
    if (std::any_of(list.prices.begin(), list.prices.end(), [](const ListedPrice& price) { return !price.date; }))
        list.notice("Prices without a date are dated today.");
    addOtherRecords(preview, shipped, placer);
    preview.fingerprint = pricesFingerprint(list);
    return preview;
}

} // namespace ridgepoint
