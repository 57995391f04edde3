#include "fleet/cards.h"

#include "core/numbers.h"
#include "core/statistics.h"
#include "core/text.h"
#include "scenario/scenario.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ridgepoint {

namespace {

std::set<std::string> wordsOfCardName(std::string_view name)
{
    std::string text = lowerCase(name);
    std::ranges::replace_if(
        text, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, ' ');
    const std::vector<std::string> words = split(text, ' ');
    return {words.begin(), words.end()};
}

bool namesCard(const std::set<std::string>& logged, const Accelerator& card)
{
    const std::set<std::string> own = wordsOfCardName(card.id + " " + card.name);
    const std::string memory = exactNumber(card.marketedMemory / units::gigabyte);
    // Drivers leave the usual form factor out, and name every other, as they do each cut-down or enlarged model.
    const auto isLogged = [&](const std::string& word) {
        return word == "sxm" || word == memory || logged.contains(word);
    };
    const auto isOtherVariant = [&](const char* word) { return logged.contains(word) && !own.contains(word); };
    return std::ranges::all_of(wordsOfCardName(card.id), isLogged) &&
           std::ranges::none_of(std::array{"pcie", "nvl", "ti", "super", "laptop", "d", "mig"}, isOtherVariant);
}

} // namespace

std::optional<Bytes> virtualGpuMemory(std::string_view model)
{
    const size_t dash = model.rfind('-');
    if (dash == std::string_view::npos || std::string_view("ABCQ").find(model.back()) == std::string_view::npos)
        return std::nullopt;
    const auto size = parseNumber(model.substr(dash + 1, model.size() - dash - 2));
    return size > 0 && size < 1000 ? std::optional(*size * units::gibibyte) : std::nullopt;
}

const Accelerator* identifyCard(const Catalog& catalog, std::string_view model, std::optional<Bytes> totalMemory)
{
    const std::set<std::string> logged = wordsOfCardName(model);
    for (const std::string& word : logged) {
        const size_t unit = word.ends_with("gb") ? 2 : word.ends_with('g') ? 1 : 0;
        const auto size = unit > 0 ? parseNumber(word.substr(0, word.size() - unit)) : std::nullopt;
        // The 120, 240 or 480 GB in a GH200's name are those of its CPU.
        if (size && !(logged.contains("gh200") && std::fmod(*size, 120) == 0))
            totalMemory = totalMemory.value_or(*size * units::gibibyte);
    }
    // A slice's memory says nothing of its card's.
    const Bytes stated = virtualGpuMemory(model) ? Bytes{} : totalMemory.value_or(Bytes{});
    constexpr double memoryTolerance = 0.15;
    for (const Accelerator& card : catalog.accelerators()) {
        if (!model.empty() && lowerCase(card.name) == lowerCase(model))
            return &card;
    }
    for (const Accelerator& card : catalog.accelerators()) {
        if (namesCard(logged, card) && (stated == Bytes{} || std::abs(stated / card.memory - 1) < memoryTolerance))
            return &card;
    }
    return nullptr;
}

bool hasTimeSlices(const Catalog& catalog, const Accelerator& card)
{
    return std::ranges::any_of(catalog.accelerators(), [&](const Accelerator& other) {
        return other.migInstances > 0 && other.platform == card.platform;
    });
}

CardPrices::CardPrices(const Catalog& catalog, PricingModel plan, std::string_view provider) : m_plan(plan)
{
    if (plan == PricingModel::Buy) {
        const Duration life = Ownership{}.usefulLifeMonths * units::month;
        for (const Purchase& purchase : catalog.purchases()) {
            if (!purchase.used)
                m_asked[{purchase.accelerator, plan}].add(purchase.id, per(purchase.price / purchase.devices, life),
                                                          parseDate(purchase.provenance.date));
        }
        return;
    }
    for (const PricingModel rented : {plan, PricingModel::OnDemand}) {
        for (auto& [card, prices] : askedPrices(catalog, rented, provider))
            m_asked[{card, rented}] = std::move(prices);
    }
}

const AskedPrices& CardPrices::asked(const Accelerator& card, PricingModel plan) const
{
    static const AskedPrices nothing;
    const auto found = m_asked.find({&card, plan});
    return found == m_asked.end() ? nothing : found->second;
}

std::optional<CardPrice> CardPrices::typical(const Accelerator& card) const
{
    for (const PricingModel plan : {m_plan, PricingModel::OnDemand}) {
        const AskedPrices& prices = asked(card, plan);
        if (const auto price = prices.typical())
            return CardPrice{*price, plan, prices.bySeller.size(), prices.newest};
    }
    return std::nullopt;
}

std::optional<CardPrice> CardPrices::inPlaceOf(const Accelerator& current, const Accelerator& card) const
{
    const std::optional<CardPrice> base = typical(current);
    if (!base || m_plan == PricingModel::Buy)
        return typical(card);
    const AskedPrices& ofCard = asked(card, base->plan);
    std::vector<double> ratios;
    for (const auto& [seller, price] : asked(current, base->plan).bySeller) {
        if (const auto both = ofCard.bySeller.find(seller); both != ofCard.bySeller.end())
            ratios.push_back(both->second / price);
    }
    if (ratios.empty())
        return std::nullopt;
    return CardPrice{base->perDevice * medianOf(ratios), base->plan, ratios.size(), ofCard.newest,
                     base->providers > 1 ? &current : nullptr};
}

} // namespace ridgepoint
