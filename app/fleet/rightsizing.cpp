#include "fleet/rightsizing.h"

#include "core/text.h"

#include <algorithm>

namespace ridgepoint {

namespace {

/// A driver, a display or an empty CUDA context holds less than this.
constexpr Bytes nothingLoaded = 600 * units::mebibyte;
/// Above this share of a card, no other can take the job or join it.
constexpr double mostOfACard = 0.7;
/// A move must save this share of the price to be worth its trouble.
constexpr double leastWorthMoving = 0.15;

void measureCoverage(DeviceReview& device, const FleetTerms& terms)
{
    const Summary* reading = device.log->mainReading();
    if (!reading || reading->moments < 2)
        return;
    if (reading->start)
        device.observed = reading->covered;
    else if (terms.sampleInterval)
        device.observed = *terms.sampleInterval * static_cast<double>(reading->moments);
    constexpr Duration nearlyAWeek = 6.5 * units::day;
    device.coverage = !device.observed                        ? Coverage::Untimed
                      : *device.observed < 59 * units::minute ? Coverage::Minutes
                      : *device.observed < nearlyAWeek        ? Coverage::UnderAWeek
                                                              : Coverage::Week;
}

/// Serving engines take about nine tenths of the card at their start and keep it, whatever the load.
bool looksReserved(const DeviceLog& log, const Summary& memory, Bytes capacity)
{
    const double fullness = memory.peak * units::byte / capacity;
    const std::string workload = lowerCase(log.identity.workload);
    const bool namesEngine =
        std::ranges::any_of(std::array{"vllm", "sglang", "tgi", "text-generation", "triton", "trtllm", "tensorrt"},
                            [&](const char* engine) { return workload.find(engine) != std::string::npos; });
    const bool steady = memory.mean > 0.95 * memory.peak;
    const bool saturated = log.utilization && log.utilization->mean > mostOfACard;
    return namesEngine ? fullness > 0.5 : steady && fullness > 0.8 && !saturated;
}

void measureNeeds(DeviceReview& device, const FleetTerms& terms)
{
    const DeviceLog& log = *device.log;
    if (log.memory) {
        device.memoryLooksReserved = device.capacity && looksReserved(log, *log.memory, *device.capacity);
        const Bytes peak = log.memory->peak * units::byte;
        const Bytes need = device.memoryLooksReserved ? std::min(peak, terms.servingNeed.value_or(peak)) : peak;
        device.memoryNeed = std::clamp(device.capacity.value_or(need * memoryHeadroom), need, need * memoryHeadroom);
    } else if (log.memoryFullness && device.capacity) {
        // The share comes in whole percents, cut short.
        device.memoryNeed = *device.capacity * std::min(1.0, (log.memoryFullness->peak + 0.01) * memoryHeadroom);
    }
    if (log.utilization) {
        // Decoding can keep the memory bus full while the multiprocessors wait.
        const double bus = log.dramActivity ? log.dramActivity->p95 : 0;
        constexpr double leastNeed = 0.02;
        const double usual = std::max({log.utilization->p95, log.utilization->mean, bus});
        device.computeNeed = std::clamp(usual * computeHeadroom, leastNeed, 1.0);
    }
}

bool standsEmpty(const DeviceLog& log)
{
    if (log.memory ? log.memory->peak * units::byte > nothingLoaded
                   : log.memoryFullness && log.memoryFullness->peak > 0)
        return false;
    if (log.utilization)
        return log.utilization->activeShare < 0.001 && log.utilization->mean < 0.01;
    constexpr Bytes noContext = 64 * units::mebibyte;
    return log.memory && log.memory->peak * units::byte < noContext;
}

Hindrance hindranceToChange(const DeviceReview& device)
{
    if (!device.computeNeed)
        return Hindrance::NoUtilization;
    if (*device.computeNeed > mostOfACard)
        return Hindrance::Busy;
    if (!device.log->slices.empty() || device.log->isSlice())
        return Hindrance::Partitioned;
    if (device.isVirtual)
        return Hindrance::VirtualGpu;
    if (!device.memoryNeed && !device.log->memoryFullness)
        return Hindrance::NoMemory;
    return device.accelerator ? Hindrance::None : Hindrance::UnknownCard;
}

/// The log does not say whether arithmetic or memory sets the pace, so the worse of the two counts.
double paceAgainst(const Accelerator& card, const Accelerator& current)
{
    const auto rate = [](const Accelerator& each) {
        return std::max(each.peak(Precision::Bf16), each.peak(Precision::Fp16));
    };
    const double bus = card.memoryBandwidth / current.memoryBandwidth;
    return rate(current) > FlopRate{} ? std::min(bus, rate(card) / rate(current)) : bus;
}

/// It must be smaller, the same software must run, and a data center's card is not swapped for a gamer's.
bool canStandIn(const Accelerator& card, const Accelerator& current)
{
    return paceAgainst(card, current) < 1 && card.marketedMemory <= current.marketedMemory &&
           card.platform == current.platform &&
           (card.deviceClass == DeviceClass::DataCenter || card.deviceClass == current.deviceClass) &&
           (card.peak(Precision::Bf16) > FlopRate{} || current.peak(Precision::Bf16) == FlopRate{});
}

void findSmallerCard(DeviceReview& device, const Catalog& catalog, const CardPrices& prices)
{
    const Accelerator& current = *device.accelerator;
    const Bytes need = device.memoryNeed.value_or(current.memory);
    device.hindrance = Hindrance::NothingCheaper;
    if (!device.price)
        return;
    // A dear price of the user's own must not make a larger card look like a smaller one.
    const MoneyRate listed = prices.typical(current).value_or(*device.price).perDevice;
    MoneyRate toBeat = std::min(listed, device.price->perDevice) * (1 - leastWorthMoving);
    for (const Accelerator& card : catalog.accelerators()) {
        if (!canStandIn(card, current) || paceAgainst(card, current) < device.computeNeed)
            continue;
        const std::optional<CardPrice> price = prices.inPlaceOf(current, card);
        if (!price || price->perDevice > toBeat)
            continue;
        if (card.memory < need) {
            device.hindrance = Hindrance::Memory;
            continue;
        }
        toBeat = price->perDevice;
        device.smaller = &card;
        device.smallerPrice = price;
        device.saving = device.price->perDevice - price->perDevice;
        device.verdict = Verdict::Smaller;
    }
    if (device.smaller)
        device.hindrance = Hindrance::None;
    else if (need > current.memory / 2)
        device.hindrance = Hindrance::Memory;
}

/// Returns whether the device could share a card.
bool judgeAlone(DeviceReview& device, const Catalog& catalog, const CardPrices& prices)
{
    if (device.coverage == Coverage::Snapshot) {
        device.hindrance = device.log->mainReading() ? Hindrance::Snapshot : Hindrance::NoUtilization;
        return false;
    }
    if (standsEmpty(*device.log)) {
        device.verdict = Verdict::Release;
        device.saving = device.price ? std::optional(device.price->perDevice) : std::nullopt;
        return false;
    }
    device.hindrance = hindranceToChange(device);
    if (device.hindrance != Hindrance::None && device.hindrance != Hindrance::Busy &&
        device.hindrance != Hindrance::Partitioned && device.hindrance != Hindrance::VirtualGpu)
        return false;
    device.verdict = Verdict::Keep;
    device.saving = device.price ? std::optional(MoneyRate{}) : std::nullopt;
    if (device.hindrance != Hindrance::None)
        return false;
    findSmallerCard(device, catalog, prices);
    return true;
}

/// Keeps the shared cards that save more than their tenants would apart, and returns the devices left over.
std::vector<DeviceReview*> shareCards(FleetReview& review, const std::vector<DeviceReview*>& devices, Sharing sharing)
{
    std::vector<Tenant> tenants;
    tenants.reserve(devices.size());
    for (const DeviceReview* device : devices) {
        const std::optional<Summary>& use = device->log->utilization;
        tenants.push_back({device->log->label, device->memoryNeed.value_or(Bytes{}), device->computeNeed.value_or(1),
                           use ? use->mean : 1});
    }
    const DeviceReview& first = *devices.front();
    Packing packing = pack(*first.accelerator, sharing, std::move(tenants));
    const auto savingOn = [&](const SharedCard& card) {
        return first.price ? std::optional(first.price->perDevice * static_cast<double>(card.size() - 1))
                           : std::nullopt;
    };
    std::erase_if(packing.cards, [&](const SharedCard& card) {
        MoneyRate apart;
        for (const Seat& seat : card)
            apart += devices[seat.tenant]->saving.value_or(MoneyRate{});
        return first.price && savingOn(card) <= apart;
    });
    for (size_t card = 0; card < packing.cards.size(); ++card) {
        const auto saving = savingOn(packing.cards[card]);
        for (const Seat& seat : packing.cards[card]) {
            DeviceReview& device = *devices[seat.tenant];
            device.verdict = Verdict::Share;
            device.hindrance = Hindrance::None;
            device.smaller = nullptr;
            device.smallerPrice.reset();
            device.packing = review.packings.size();
            device.sharedCard = card;
            if (saving)
                device.saving = *saving / static_cast<double>(packing.cards[card].size());
        }
    }
    packing.alone.clear();
    if (!packing.cards.empty())
        review.packings.push_back(std::move(packing));
    std::vector<DeviceReview*> left = devices;
    std::erase_if(left, [](const DeviceReview* device) { return device->verdict == Verdict::Share; });
    return left;
}

/// Gaps between requests are no use: only stretches long enough to stop a machine in are counted.
void weighStopping(DeviceReview& device, const FleetTerms& terms)
{
    constexpr Duration longEnough = 30 * units::minute;
    const std::optional<Summary>& use = device.log->utilization;
    if (device.verdict != Verdict::Keep || terms.prepaid() || !device.price ||
        device.price->plan == PricingModel::Buy || !use || !use->start ||
        use->timeline.width() * units::second < longEnough)
        return;
    double seen = 0, idle = 0;
    for (const Timeline::Stretch& stretch : use->timeline.stretches()) {
        seen += stretch.samples;
        idle += stretch.peak <= idleUtilization ? stretch.samples : 0;
    }
    if (idle > seen / 2)
        device.savingIfStopped = device.price->perDevice * (idle / seen);
}

void addUpFleet(FleetReview& review)
{
    const auto add = [](std::optional<MoneyRate>& sum, const std::optional<MoneyRate>& rate) {
        if (rate)
            sum = sum.value_or(MoneyRate{}) + *rate;
    };
    double utilization = 0;
    double measured = 0;
    for (const DeviceReview& device : review.devices) {
        add(review.spend, device.price ? std::optional(device.price->perDevice) : std::nullopt);
        add(review.idleSpend, device.idleSpend);
        add(review.saving, device.saving);
        add(review.savingIfStopped, device.savingIfStopped);
        review.coverage = std::max(review.coverage, device.coverage);
        review.observed = std::max(review.observed, device.observed);
        if (device.log->utilization) {
            utilization += device.log->utilization->mean;
            review.meanUtilization = utilization / ++measured;
        }
    }
}

} // namespace

FleetReview reviewFleet(std::shared_ptr<const FleetLog> log, CatalogPtr catalog, FleetTerms terms)
{
    FleetReview review{std::move(catalog), std::move(log), std::move(terms)};
    const Catalog& cards = *review.catalog;
    const CardPrices prices(cards, review.terms.plan, review.terms.provider);

    const Accelerator* named = cards.accelerator(review.terms.accelerator);
    std::map<std::pair<std::string, std::optional<Bytes>>, const Accelerator*> identified;
    std::map<const Accelerator*, std::vector<DeviceReview*>> couldShare;
    review.devices.reserve(review.log->devices.size());
    for (const DeviceLog& logged : review.log->devices) {
        DeviceReview& device = review.devices.emplace_back(DeviceReview{&logged});
        const auto [entry, isNew] = identified.try_emplace({logged.identity.model, logged.totalMemory}, named);
        if (isNew && !named)
            entry->second = identifyCard(cards, logged.identity.model, logged.totalMemory);
        device.accelerator = entry->second;
        device.capacity = logged.totalMemory;
        // A vGPU's largest profile is the whole card.
        if (const auto memory = virtualGpuMemory(logged.identity.model)) {
            device.isVirtual = !device.accelerator || *memory < device.accelerator->memory * 0.9;
            device.capacity = logged.totalMemory.value_or(*memory);
        }
        // A vGPU, or a slice on a card that the log does not name, is an unknown part of that card's price.
        if (device.accelerator && !logged.isSlice() && !device.isVirtual) {
            device.capacity = logged.totalMemory.value_or(device.accelerator->memory);
            device.price = prices.typical(*device.accelerator);
        }
        if (review.terms.price && !logged.isSlice())
            device.price = CardPrice{*review.terms.price, review.terms.plan};
        if (device.price && logged.utilization)
            device.idleSpend = device.price->perDevice * (1 - logged.utilization->mean);
        measureCoverage(device, review.terms);
        measureNeeds(device, review.terms);
        if (judgeAlone(device, cards, prices))
            couldShare[device.accelerator].push_back(&device);
    }
    // Isolation is worth having, so time slices take only what MIG leaves.
    for (const auto& entry : couldShare) {
        if (const auto left = shareCards(review, entry.second, Sharing::Mig);
            left.size() > 1 && hasTimeSlices(cards, *entry.first))
            shareCards(review, left, Sharing::TimeSlices);
    }
    for (DeviceReview& device : review.devices)
        weighStopping(device, review.terms);
    addUpFleet(review);
    return review;
}

} // namespace ridgepoint
