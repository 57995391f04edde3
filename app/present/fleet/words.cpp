#include "present/fleet/words.h"

#include "core/numbers.h"
#include "core/text.h"
#include "present/decision/sharing_words.h"
#include "present/text/phrases.h"
#include "present/text/table.h"

#include <algorithm>
#include <set>

namespace ridgepoint {

namespace {

std::string fleetMonthly(MoneyRate rate)
{
    return Currency().whole(rate * units::month);
}

template <class Test>
double countReviewed(const FleetReview& review, Test test)
{
    return static_cast<double>(std::ranges::count_if(review.devices, test));
}

std::string devicesInWords(const FleetReview& review, double count, const std::string& adjective = {})
{
    const bool slices = std::ranges::all_of(review.log->devices, &DeviceLog::isSlice);
    const auto& devices = review.log->devices;
    return formatCount(count, adjective + (slices                                             ? "MIG instance"
                                           : std::ranges::all_of(devices, &DeviceLog::isChip) ? "chip"
                                           : std::ranges::any_of(devices, &DeviceLog::isChip) ? "device"
                                                                                              : "GPU"));
}

std::string coverageCaveat(const FleetReview& review)
{
    const std::string length = formatDuration(review.observed.value_or(Duration{}));
    switch (review.coverage) {
    case Coverage::Snapshot:
        return "A single snapshot does not show usage over time. Record a week before you decide.";
    case Coverage::Untimed:
        return "The log has no times, so its length is unknown. Treat the findings as preliminary, and do not buy or "
               "cancel based on them.";
    case Coverage::Minutes:
        return "A log of " + length + " is not conclusive. Record a full week before you buy or cancel anything.";
    case Coverage::UnderAWeek:
        return "The log covers " + length + ", so it may miss weekly peaks and jobs.";
    case Coverage::Week:
        break;
    }
    return {};
}

std::string prepaidCaveat(const FleetReview& review)
{
    if (!review.terms.prepaid())
        return {};
    return review.terms.plan == PricingModel::Buy
               ? "These cards are paid for, so idle ones save nothing until they are sold or due for replacement. Move "
                 "other workloads to them first."
               : "Idle prepaid capacity saves nothing until the commitment is renewed. Move other workloads to it "
                 "first.";
}

std::string stoppingInWords(const FleetReview& review)
{
    const double count =
        countReviewed(review, [](const DeviceReview& each) { return each.savingIfStopped.has_value(); });
    if (!review.savingIfStopped)
        return {};
    return " Stopping " + devicesInWords(review, count, "kept ") + " in " + (count == 1 ? "its" : "their") +
           " idle hours would save up to " + fleetMonthly(*review.savingIfStopped) +
           (review.saving > MoneyRate{} ? " more." : ".");
}

} // namespace

std::string fleetHeadline(const FleetReview& review)
{
    const auto count = [&](Verdict verdict) {
        return countReviewed(review, [&](const DeviceReview& device) { return device.verdict == verdict; });
    };
    const auto all = static_cast<double>(review.devices.size());
    std::vector<std::string> steps;
    if (count(Verdict::Release) > 0)
        steps.push_back("release " + devicesInWords(review, count(Verdict::Release)));
    if (count(Verdict::Share) > 0) {
        double cards = 0;
        for (const Packing& packing : review.packings)
            cards += static_cast<double>(packing.cards.size());
        steps.push_back("consolidate " + devicesInWords(review, count(Verdict::Share)) + " on " +
                        formatFixed(cards, 0));
    }
    if (const double moved = count(Verdict::Smaller); moved > 0)
        steps.push_back("move " + devicesInWords(review, moved) +
                        (moved == 1 ? " to a smaller card" : " to smaller cards"));
    if (steps.empty()) {
        if (count(Verdict::Keep) == 0)
            return review.coverage == Coverage::Snapshot ? "A single snapshot is not enough for a recommendation"
                                                         : "The log has too little data for a recommendation";
        return count(Verdict::Keep) < all
                   ? "Keep " + formatFixed(count(Verdict::Keep), 0) + " of " + devicesInWords(review, all) +
                         "; the log has too little data on the rest"
               : all == 1 ? "Keep this" + devicesInWords(review, 1).substr(1)
                          : "Keep all " + devicesInWords(review, all);
    }
    std::string text = listInWords(steps);
    if (review.saving > MoneyRate{})
        text += " to save " + fleetMonthly(review.saving.value_or(MoneyRate{})) + " a month" +
                (review.terms.prepaid() ? " after renewal" : "");
    return review.coverage < Coverage::UnderAWeek ? "If a longer log confirms this, " + text : capitalized(text);
}

std::string fleetSpendInWords(const FleetReview& review)
{
    const auto all = static_cast<double>(review.devices.size());
    const auto some = [&](double count) { return count < all ? formatFixed(count, 0) + " of " : std::string(); };
    const double measured =
        countReviewed(review, [](const DeviceReview& each) { return each.log->utilization.has_value(); });
    std::string text = "The utilization of " + devicesInWords(review, all) + " is unknown.";
    if (review.meanUtilization) {
        text = some(measured) + devicesInWords(review, all) + (measured == 1 ? " was " : " were ") +
               formatPercent(*review.meanUtilization) + " busy" +
               (review.coverage == Coverage::Snapshot ? " in this snapshot." : " on average.");
    }
    if (!review.spend)
        return text;
    const double priced = countReviewed(review, [](const DeviceReview& each) { return each.price.has_value(); });
    text += priced < all ? " The " + formatFixed(priced, 0) + " with a price" : all == 1 ? " It" : " They";
    text += (priced == 1 ? " costs " : " cost ") + fleetMonthly(*review.spend) + " a month";
    return text + (review.idleSpend ? ", of which " + fleetMonthly(*review.idleSpend) + " pays for idle time." : ".") +
           stoppingInWords(review);
}

std::string logInWords(const FleetReview& review)
{
    const FleetLog& log = *review.log;
    const auto count = [](size_t number, const char* noun) { return formatCount(static_cast<double>(number), noun); };
    const bool series = log.format == LogFormat::PrometheusInstant || log.format == LogFormat::PrometheusRange;
    std::string text = std::string(labelOf(log.format)) + ", " + count(log.rows, series ? "sample" : "row");
    if (review.observed)
        text += " over " + formatDuration(*review.observed);
    std::vector<std::string> passed;
    if (log.skippedLines > 0)
        passed.push_back(count(log.skippedLines, "malformed line") + (log.skippedLines == 1 ? " (" : " (from ") +
                         log.firstSkipped + ")");
    if (log.blankValues > 0)
        passed.push_back(count(log.blankValues, "blank value"));
    if (log.repeatedHeaders > 0)
        passed.push_back(count(log.repeatedHeaders, "repeated header"));
    return text + (passed.empty() ? "." : "; skipped " + listInWords(passed) + ".");
}

std::vector<std::string> fleetCaveats(const FleetReview& review)
{
    std::vector<std::string> caveats;
    const auto say = [&](bool applies, std::string sentence) {
        if (applies && !sentence.empty() && std::ranges::count(caveats, sentence) == 0)
            caveats.push_back(std::move(sentence));
    };
    say(true, coverageCaveat(review));
    say(review.idleSpend || review.saving, prepaidCaveat(review));
    const double reserved = countReviewed(review, [](const DeviceReview& each) { return each.memoryLooksReserved; });
    say(reserved > 0 && !review.terms.servingNeed,
        "On " + devicesInWords(review, reserved) +
            " the memory looks reserved by a serving engine, which overstates the need. Enter the actual need (weights "
            "plus cache in use) to see if a smaller card would work.");
    for (const DeviceReview& device : review.devices) {
        const DeviceLog& log = *device.log;
        say(!device.accelerator && !log.isSlice(),
            (log.identity.model.empty() ? "The log does not identify the card"
                                        : inQuotes(log.identity.model) + " is not in the catalog") +
                (device.price ? ". Specify the accelerator to compare it with others."
                              : ". Specify the accelerator or enter your price to see costs."));
        say(device.isVirtual && !device.price,
            "A vGPU is part of a card, and the catalog prices whole ones; enter your own price.");
        say(log.format == LogFormat::TpuInfo,
            "TPU chips are rented in slices of fixed sizes, so you save only by moving to a smaller slice.");
        say(device.accelerator && !device.price && !log.isSlice() && !device.isVirtual,
            "The catalog has no price for " + (device.accelerator ? device.accelerator->shortName : "") +
                " on these terms; enter your own.");
        say(log.isSlice(),
            "The log does not say how large its MIG instances are or which cards hold them, so they have no price.");
        say(device.accelerator && log.memory && log.memory->peak * units::byte > device.accelerator->memory * 1.02,
            "The log shows more memory in use than the specified accelerator has; check that it is the right one.");
    }
    for (const Packing& packing : review.packings)
        say(true, sharingCaveat(packing.sharing));
    say(review.saving > MoneyRate{} && !review.terms.prepaid() && review.devices.size() > 1 &&
            review.log->format != LogFormat::TpuInfo,
        "If you rent whole instances, you save only by downsizing or dropping an instance.");
    if (const Summary* first = review.devices.empty() ? nullptr : review.devices.front().log->mainReading();
        first && review.log->format == LogFormat::PrometheusRange && first->moments > 1) {
        const Duration step = first->covered / static_cast<double>(first->moments - 1);
        say(step > units::minute,
            "Samples are " + formatDuration(step) + " apart, which hides shorter memory and load spikes.");
    }
    for (const std::string& note : review.log->notes)
        say(true, note);
    return caveats;
}

std::string fleetPricesInWords(const FleetReview& review)
{
    std::vector<std::string> prices;
    std::set<std::pair<const Accelerator*, bool>> said;
    const Provider* provider = review.catalog->provider(review.terms.provider);
    const auto say = [&](const Accelerator* card, const std::optional<CardPrice>& price) {
        if (!price || !said.emplace(price->providers == 0 ? nullptr : card, price->providers == 0).second)
            return;
        const std::string amount = formatMoney(price->perDevice * units::hour);
        if (price->providers == 0)
            return prices.push_back("your own, " + amount);
        const auto count = static_cast<double>(price->providers);
        const std::string plan = lowerCase(labelOf(price->plan));
        const std::string basis =
            price->plan == PricingModel::Buy
                ? "purchase price over " + formatCount(Ownership{}.usefulLifeMonths, "month") + ", no running costs"
            : price->scaledFrom ? "in proportion to " + price->scaledFrom->shortName + " at " +
                                      formatCount(count, "provider") + " with both"
            : provider   ? plan + " at " + provider->name
            : count == 1 ? plan + ", one provider"
                         : plan + ", median of " + formatCount(count, "provider");
        prices.push_back(card->shortName + " " + amount + " (" + basis +
                         (price->newest ? ", latest " + formatDate(*price->newest) : "") + ")");
    };
    for (const DeviceReview& device : review.devices)
        say(device.accelerator, device.price);
    for (const DeviceReview& device : review.devices)
        say(device.smaller, device.smallerPrice);
    return prices.empty() ? "" : "Prices per device-hour: " + join(prices, "; ") + ".";
}

} // namespace ridgepoint
