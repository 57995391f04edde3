#include "store/prices/machine_finder.h"

#include "core/numbers.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

std::string sizeName(double devices, std::string_view accelerator)
{
    return exactNumber(devices) + "x " + std::string(accelerator);
}

MachineFinder::MachineFinder(const Catalog& current, const Catalog& shipped, const ImportOptions& options, bool isQuote)
    : m_current(current), m_shipped(shipped), m_isQuote(isQuote), m_names(current)
{
    for (const auto& [name, id] : options.accelerators) {
        const DeviceMatch match = m_names.match(id, "", 0);
        if (!match.settled())
            throw InputError("", "", inQuotes(id) + " is not the ID of an accelerator in the catalog");
        m_answers.emplace(compactName(name), match.candidates.front());
    }
    for (const Offer& offer : shipped.offers()) {
        m_byInstance.emplace(offer.provider->id + '/' + offer.instance, &offer);
        m_shippedBySize.emplace(offer.provider->id + '/' + sizeName(offer.devices, offer.accelerator->id), &offer);
        int& largest = m_largestMachine[offer.accelerator->id];
        largest = std::max(largest, offer.devices);
    }
    for (const Offer& offer : current.offers())
        m_byInstance.emplace(offer.provider->id + '/' + offer.instance, &offer);
}

/// A provider's own list may say "H100" because it rents only one kind in that size.
const Accelerator* MachineFinder::settleFromProvider(const ListedPrice& price, const DeviceMatch& match) const
{
    std::vector<const Accelerator*> rented = match.candidates;
    std::erase_if(rented, [&](const Accelerator* chip) {
        return !m_shippedBySize.contains(price.provider + '/' + sizeName(price.devices, chip->id));
    });
    return rented.size() == 1 && !m_isQuote && price.instance.empty() ? rented.front() : nullptr;
}

std::string MachineFinder::ask(const ListedPrice& price, const DeviceMatch& match)
{
    constexpr size_t mostQuestions = 100;
    if (price.device.empty())
        return "The instance has no accelerator or processor that is in the catalog";
    const auto asked = [&](const DeviceQuestion& question) { return question.name == price.device; };
    if (m_questions.size() < mostQuestions && std::none_of(m_questions.begin(), m_questions.end(), asked))
        m_questions.push_back({price.device, match.candidates});
    if (match.candidates.empty())
        return inQuotes(price.device) + " is not in the catalog";
    std::vector<std::string> names;
    names.reserve(match.candidates.size() + 1);
    for (const Accelerator* chip : match.candidates)
        names.push_back(chip->shortName);
    if (match.mayBeOther)
        names.emplace_back("a card that is not in the catalog");
    return inQuotes(price.device) + " is ambiguous: " + listInWords(names, "or");
}

/// A sheet may give the memory of one device, of all of them, or of the host.
double MachineFinder::memoryOfDevice(const ListedPrice& price, const std::string& name) const
{
    if (!m_isQuote || price.deviceMemoryGb == 0)
        return price.deviceMemoryGb;
    const double devices = std::max({1.0, price.devices, parseDeviceName(name).count});
    for (const double memory : {price.deviceMemoryGb, price.deviceMemoryGb / devices}) {
        if (const DeviceMatch match = m_names.match(name, "", memory); !match.candidates.empty() || match.mayBeOther)
            return memory;
    }
    return price.memoryMayBeHosts ? 0 : price.deviceMemoryGb;
}

MachineFinder::Finding MachineFinder::find(const ListedPrice& price)
{
    Finding finding;
    if (const auto known = m_byInstance.find(price.provider + '/' + price.instance); known != m_byInstance.end())
        finding.like = known->second;
    finding.family = instanceFamily(price.provider, price.instance);
    if (finding.family && !finding.family->skipReason.empty())
        return {.problem = finding.family->skipReason};

    const std::string& name = price.device.empty() && m_isQuote ? price.instance : price.device;
    const double memory = memoryOfDevice(price, name);
    auto [plain, isNew] = m_plainMatches.try_emplace(name + '/' + exactNumber(memory));
    if (isNew)
        plain->second = {m_names.match(name, "", memory), parseDeviceName(name)};
    finding.name = plain->second.second;
    DeviceMatch match =
        plain->second.first.settled() ? plain->second.first : m_names.match(name, price.instance, memory);
    if (const Accelerator* chip = match.settled() || m_isQuote ? nullptr : m_names.ofDriverName(price.instance))
        match = {{chip}};

    std::string id = finding.like ? finding.like->accelerator->id : finding.family ? finding.family->accelerator : "";
    const Accelerator* ofInstance =
        m_current.accelerator(id) ? m_current.accelerator(id) : importableProcessors().accelerator(id);
    const bool fits = std::find(match.candidates.begin(), match.candidates.end(), ofInstance) != match.candidates.end();
    const bool nameSaysNothing = price.device.empty() || (match.candidates.empty() && finding.family && !m_isQuote);
    const auto answer = m_answers.find(compactName(name));
    if (match.settled())
        finding.accelerator = match.candidates.front();
    else if (ofInstance && (fits || nameSaysNothing))
        finding.accelerator = ofInstance;
    else
        finding.accelerator = answer != m_answers.end() ? answer->second : settleFromProvider(price, match);

    if (!finding.accelerator)
        finding.problem = ask(price, match);
    else if (finding.accelerator != ofInstance)
        finding = {.accelerator = finding.accelerator, .name = finding.name};
    return finding;
}

void MachineFinder::setSize(ListedPrice& price, const Finding& finding) const
{
    const auto& family = finding.family;
    if (family && price.vcpus == 0)
        price.vcpus = family->vcpus;
    if (family && family->vcpusPerSocket > 0 && !finding.like) {
        const double sockets = price.vcpus / family->vcpusPerSocket;
        price.devices = std::max(1.0, std::floor(sockets));
        price.deviceShare = roundToDigits(std::min(1.0, sockets), 4);
        if (price.hostMemoryGb == 0)
            price.hostMemoryGb = price.vcpus * family->hostGbPerVcpu;
    } else if (family && family->devices > 0 && (!m_isQuote || price.devices == 0)) {
        // Lists count a TPU slice as one.
        price.devices = family->devices;
    } else if (const double named = finding.name.count; named > 0 && price.devices != named) {
        // Beside "8x H100", a quantity counts machines, unless it is a multiple that can count devices.
        if (m_isQuote && price.devices > 1)
            price.minDevices =
                std::max(price.minDevices, price.devices * (std::fmod(price.devices, named) == 0 ? 1 : named));
        price.devices = named;
    } else if (price.devices == 0) {
        price.devices = finding.like ? finding.like->devices : std::max(1.0, finding.name.usualCount);
    }
}

/// A quote for 64 devices is for eight machines.
double MachineFinder::machinesQuoted(const ListedPrice& price) const
{
    constexpr int usualMachine = 8;
    const auto largest = m_largestMachine.find(price.accelerator->id);
    const int pod = price.accelerator->podMachineDevices;
    const double size = pod > 0 ? pod : std::max(usualMachine, largest == m_largestMachine.end() ? 0 : largest->second);
    return price.devices > size && std::fmod(price.devices, size) == 0 ? price.devices / size : 1;
}

/// For a size that is not sold on demand, whatever a list calls its price.
std::string MachineFinder::findTruePlan(ListedPrice& price) const
{
    for (const Offer& offer : m_shipped.offers()) {
        if ((offer.plan == PricingModel::Reserved || offer.plan == PricingModel::Flex) &&
            offer.provider->id == price.provider && offer.instance == price.instance && offer.price &&
            std::abs(price.usdPerHour * units::usdPerHour / *offer.price - 1) < 0.02) {
            price.plan = offer.plan;
            price.takeUnstatedTerms(offer);
            price.addNote("Listed as on-demand, but this size is not sold on demand.");
            return {};
        }
    }
    return "This size is not sold on demand; this looks like a Flex-start or reservation price";
}

void MachineFinder::inheritHost(ListedPrice& price, const Finding& finding) const
{
    const Offer* like = finding.like;
    if (price.instance.empty()) {
        price.instance = sizeName(price.devices, price.accelerator->id);
        if (const auto sized = m_shippedBySize.find(price.provider + '/' + price.instance);
            sized != m_shippedBySize.end())
            like = sized->second;
        price.instance += price.tier.empty() ? "" : " " + price.tier;
        price.namedHere = true;
    }
    if (!like || like->devices != price.devices)
        return;
    const auto fill = [](double& figure, double known) { figure = figure > 0 ? figure : known; };
    fill(price.deviceShare, like->deviceShare);
    fill(price.vcpus, like->vcpus.value_or(0));
    fill(price.hostMemoryGb, like->hostMemory.value_or(Bytes{}) / units::gigabyte);
    fill(price.networkGbps, like->network.value_or(Bandwidth{}) / units::gigabitPerSecond);
    price.form = price.form.value_or(like->form);
}

std::string MachineFinder::complete(ListedPrice& price)
{
    const std::string key = price.provider + '/' + price.instance + '/' + price.device + '/' +
                            exactNumber(price.deviceMemoryGb) + '/' + exactNumber(price.devices);
    auto found = m_findings.find(key);
    if (found == m_findings.end()) {
        // Lists repeat few machines over many regions; one that does not must not fill the memory.
        if (m_findings.size() > 20'000)
            m_findings.clear();
        found = m_findings.emplace(key, find(price)).first;
    }
    const Finding& finding = found->second;
    if (!finding.problem.empty())
        return finding.problem;
    price.accelerator = finding.accelerator;
    setSize(price, finding);
    if (price.devices != std::floor(price.devices))
        return "A fraction of a device";
    const double machines = m_isQuote && !finding.like ? machinesQuoted(price) : 1;
    price.usdPerHour *= price.perDevice ? price.devices : price.perMachine ? machines : 1;
    price.perDevice = false;
    if (price.upfrontUsd > 0) {
        if (price.term() <= Duration{})
            return "An upfront payment needs a term";
        const double spread =
            price.upfrontUsd * (price.upfrontPerDevice ? price.devices : 1) / (price.term() / units::hour);
        price.usdPerHour += spread;
        price.upfrontShare = std::max(price.upfrontShare, roundToDigits(spread / price.usdPerHour, 10));
    }
    if (machines > 1) {
        price.addNote("Quoted for " + formatCount(price.devices, "device") + ".");
        price.minDevices = std::max(price.minDevices, price.devices);
        price.usdPerHour /= machines;
        price.devices /= machines;
    }
    if (!m_isQuote && price.plan == PricingModel::OnDemand && price.usdPerHour > 0 && finding.family &&
        !finding.family->soldOnDemand) {
        if (std::string problem = findTruePlan(price); !problem.empty())
            return problem;
    }
    if (price.devices < 1 || price.devices > 10'000)
        return "The number of devices is not from 1 to 10,000";
    inheritHost(price, finding);
    return {};
}

} // namespace ridgepoint
