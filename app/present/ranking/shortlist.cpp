#include "present/ranking/shortlist.h"

#include "core/numbers.h"
#include "core/text.h"
#include "plan/without_hardware.h"
#include "present/decision/cautions.h"
#include "present/ranking/reasons.h"
#include "present/text/names.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace ridgepoint {

namespace {

constexpr size_t longestHostNamed = 12;

/// A vendor's legal name would crowd out a chart, so it loses its last words.
std::string briefVendorName(std::string name)
{
    constexpr size_t longest = 26;
    if (characterCount(name) <= longest)
        return name;
    const size_t cut = name.rfind(' ', longest);
    return cut == std::string::npos || cut == 0 ? name : name.substr(0, cut) + "…";
}

std::string shortestNameOf(const Option& option)
{
    const Offer& offer = *option.offer;
    switch (option.kind) {
    case OptionKind::HostedApi:
        return offer.id == ownApiId || providerName(offer).size() > longestHostNamed ? "Hosted API"
                                                                                     : providerName(offer) + " API";
    case OptionKind::ChangeNothing:
        return "Current bill";
    case OptionKind::Quote:
        return briefVendorName(providerName(offer));
    case OptionKind::Owned:
        return "Your " + offer.accelerator->shortName;
    case OptionKind::Mix:
        return offer.accelerator->shortName + " mix";
    case OptionKind::SharedGpu:
        return offer.accelerator->shortName + " shared";
    default:
        return offer.accelerator->shortName + (offer.plan == PricingModel::Spot ? " spot" : "");
    }
}

std::string briefTermsOf(const Option& option)
{
    if (option.kind == OptionKind::ToQuote)
        return "quote needed";
    const std::string terms = planInWords(*option.offer);
    return terms.substr(0, terms.find(" commitment"));
}

/// Where all options have one chip, its name would tell nothing.
std::string nameByTermsOf(const Option& option)
{
    if (option.offer->plan == PricingModel::Buy)
        return option.offer->purchase && option.offer->purchase->used ? "Buying used" : "Buying";
    return providerName(*option.offer) + " " + briefTermsOf(option);
}

/// Of the totals, unless present value puts the two the other way around.
std::string signedDifference(const Cost& cost, const Cost& reference)
{
    const bool agree = (cost.total < reference.total) == (cost.presentValue < reference.presentValue);
    const Money base = agree ? reference.total : reference.presentValue;
    if (base <= Money{})
        return {};
    const double ratio = (agree ? cost.total : cost.presentValue) / base, change = std::abs(ratio - 1);
    if (change < 0.005)
        return "same";
    return (ratio >= 1.995 ? formatNumber(ratio, 2) + "×"
                           : (ratio > 1 ? "+" : "−") + formatPercent(change, change < 0.095 ? 1 : 2)) +
           (agree ? "" : " PV");
}

/// "Recommended", "Cheapest", "Hosted API"
std::string reasonInWords(const Shortlisted& entry)
{
    constexpr std::array words{"Your choice",    "Recommended", "Cheapest",   "Your quote",    "Your hardware",
                               "Current bill",   "Hosted API",  "Mixed plan", "On your cloud", "Runner-up",
                               "Other platform", "Other terms", "Alternative"};
    return entry.pinned && entry.reason >= ShortlistReason::OtherPlatform ? "Pinned"
                                                                          : words.at(static_cast<size_t>(entry.reason));
}

} // namespace

Color seriesColor(const Shortlisted& entry)
{
    return {Color::Scale::Series, entry.series};
}

Color seriesColor(const std::vector<Shortlisted>& shortlist, size_t option)
{
    const auto entry = std::ranges::find(shortlist, option, &Shortlisted::option);
    return entry == shortlist.end() ? Color{Color::Scale::Neutral} : seriesColor(*entry);
}

std::vector<std::string> shortNames(const WorkloadComparison& result, const std::vector<size_t>& options)
{
    std::vector<std::string> names;
    names.reserve(options.size());
    std::vector<const Accelerator*> chips;
    for (const size_t option : options) {
        if (result.options[option].hasHardware())
            chips.push_back(result.options[option].offer->accelerator);
    }
    const bool oneChip = chips.size() > 1 && std::ranges::count(chips, chips.front()) == std::ssize(chips);
    for (const size_t index : options) {
        const Option& option = result.options[index];
        names.push_back(oneChip && option.isSingle() ? nameByTermsOf(option) : shortestNameOf(option));
        const Accelerator* chip = option.offer->accelerator;
        const auto onOtherTerms = [&](size_t other) {
            const Option& rival = result.options[other];
            return rival.offer->accelerator == chip &&
                   (rival.kind != option.kind || rival.offer->plan != option.offer->plan);
        };
        if (option.isSingle() && names.back() == chip->shortName && std::ranges::any_of(options, onOtherTerms))
            names.back() += " " + briefTermsOf(option);
    }
    const std::array<std::function<std::string(const Option&)>, 6> details{
        [](const Option& option) { return option.offer->accelerator->shortName; },
        briefTermsOf,
        [](const Option& option) { return providerName(*option.offer); },
        [](const Option& option) { return option.offer->region; },
        [](const Option& option) { return option.offer->instance; },
        [](const Option& option) { return option.id(); }};
    for (const auto& detailOf : details) {
        const std::vector<std::string> before = names;
        for (size_t i = 0; i < options.size(); ++i) {
            const std::string detail = detailOf(result.options[options[i]]);
            bool tellsApart = false;
            for (size_t other = 0; other < options.size(); ++other)
                tellsApart |= before[other] == before[i] && detailOf(result.options[options[other]]) != detail;
            if (tellsApart && !detail.empty())
                names[i] += " " + detail;
        }
    }
    return names;
}

ShortlistCard shortlistCard(const Comparison& comparison, size_t workload, const Shortlisted& entry)
{
    const Option &option = comparison.workloads[workload].options[entry.option],
                 &request = *comparison.requested(workload);
    const Currency currency(comparison.scenario);
    const bool hardware = option.hasHardware();
    ShortlistCard card{.id = option.id(),
                       .color = seriesColor(entry),
                       .pinned = entry.pinned,
                       .reason = reasonInWords(entry),
                       .name = hardware ? hardwareInWords(option) : providerName(*option.offer),
                       .provider = hardware ? providerName(*option.offer) : "",
                       .terms = hardware ? providerAndPlan(option) : capitalized(planInWords(*option.offer)),
                       .total = currency(option.cost.total)};
    if (option.kind == OptionKind::Quote) {
        card.name = hardwareInWords(Plan{{option.plan->resources.front()}});
    } else if (option.kind == OptionKind::Mix && !isCpu(option)) {
        card.name = formatFixed(option.plan->resources[0].devices(), 0) + " to " + card.name;
    } else if (option.kind == OptionKind::ChangeNothing) {
        card.name = hardwareInWords(option);
        card.terms = "Keep paying what you pay now";
    } else if (option.kind == OptionKind::HostedApi && entry.reason != ShortlistReason::HostedApi) {
        card.terms = "Hosted API";
        card.provider = card.terms;
    }
    const bool isRequest = &option == &request;
    card.difference = isRequest ? "" : signedDifference(option.cost, request.cost);
    card.tip =
        optionTitle(option) + ": " + (isRequest ? card.total : costAgainst(currency, option.cost, request.cost)) + ".";
    if (option.cautions.any()) {
        const Caution gravest = option.cautions.gravest();
        if (option.cautions.concern() > 0 || option.cost.presentValue < request.cost.presentValue)
            card.caution = labelOf(gravest);
        card.tip += "\n" + cautionInWords(comparison, workload, option, gravest);
    }
    return card;
}

} // namespace ridgepoint
