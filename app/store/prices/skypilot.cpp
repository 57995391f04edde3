#include "core/numbers.h"
#include "core/text.h"
#include "store/prices/list_facts.h"
#include "store/prices/readers.h"

#include <QRegularExpression>

namespace ridgepoint {

namespace {

struct SkyPilotRow {
    ListedPrice price;
    double spotUsdPerHour = 0;
    std::string zone;
};

/// What follows a key in GpuInfo, which is a Python literal.
std::string_view gpuInfoValue(std::string_view info, std::string_view key)
{
    const size_t at = info.find(key);
    const size_t start = at == std::string_view::npos ? at : info.find_first_not_of("'\": ", at + key.size());
    return start == std::string_view::npos ? "" : info.substr(start, info.find_first_of("'\",}", start) - start);
}

SkyPilotRow readSkyPilotRow(const TextTable& table, size_t row, const std::string& provider,
                            const ProviderTraits& traits)
{
    ListedPrice price{.provider = provider,
                      .region = std::string(table.cell(row, "Region")),
                      .instance = std::string(table.cell(row, "InstanceType")),
                      .device = std::string(table.cell(row, "AcceleratorName")),
                      .usdPerHour = listFigure(table, row, "Price"),
                      .devices = listFigure(table, row, "AcceleratorCount"),
                      .line = table.lines[row]};
    if (!traits.hostIsPlaceholder) {
        price.vcpus = listFigure(table, row, "vCPUs");
        price.hostMemoryGb = listFigure(table, row, "MemoryGiB");
    }
    const std::string_view info = table.cell(row, "GpuInfo");
    const double size = parseNumber(gpuInfoValue(info, "SizeInMiB")).value_or(0);
    // No device has under a gigabyte, so a small figure is in gigabytes already.
    price.deviceMemoryGb = size < 1024 ? size : size / 1024;
    if (traits.memoryIsTotal && price.devices > 0)
        price.deviceMemoryGb /= price.devices;
    // The name in GpuInfo may add the socket: "A100 PCIe".
    if (const std::string_view name = gpuInfoValue(info, "'Name");
        name.find(' ') != std::string_view::npos && name.starts_with(price.device.substr(0, 4)))
        price.device = name;
    return {std::move(price), listFigure(table, row, "SpotPrice"), std::string(table.cell(row, "AvailabilityZone"))};
}

/// A zone such as EU-SE-1 that is filed under another country.
bool zoneContradictsCountry(const SkyPilotRow& row)
{
    static const QRegularExpression zoneCountry(QStringLiteral("^EUR?-([A-Z]{2})-"));
    if (row.price.region.size() != 2)
        return false;
    const QString country = zoneCountry.match(QString::fromStdString(row.zone)).captured(1);
    return !country.isEmpty() && country.toStdString() != row.price.region;
}

void addSkyPilotPlans(SkyPilotRow row, PriceList& list)
{
    if (zoneContradictsCountry(row))
        return list.skip(std::move(row.price), "Its zone is in a different country than the list says");
    const double onDemand = row.price.usdPerHour;
    if (row.spotUsdPerHour > 0) {
        ListedPrice spot = row.price;
        spot.plan = PricingModel::Spot;
        spot.usdPerHour = row.spotUsdPerHour;
        if (onDemand > 0 && spot.usdPerHour >= onDemand)
            list.skip(std::move(spot), "Spot is no cheaper than on demand");
        else
            list.add(std::move(spot));
    }
    list.add(std::move(row.price));
}

/// Some clouds price devices in rows of their own, to be added to a host's in the same zone.
class SkyPilotAttachments {
public:
    void add(SkyPilotRow row)
    {
        std::string key = row.price.region + '/' + row.zone + '/' + row.price.device;
        m_devices.emplace(std::move(key), Attachment{std::move(row)});
    }

    void addMachines(const SkyPilotRow& host, const InstanceFamily& family, PriceList& list)
    {
        bool found = false;
        for (const std::string& name : family.attached) {
            for (auto [entry, end] = m_devices.equal_range(host.price.region + '/' + host.zone + '/' + name);
                 entry != end; ++entry) {
                const SkyPilotRow& devices = entry->second.row;
                if (family.devices > 0 && devices.price.devices != family.devices)
                    continue;
                SkyPilotRow machine = host;
                machine.price.device = name;
                machine.price.devices = devices.price.devices;
                machine.price.note = "The host's row plus the devices' row; local disks are not included.";
                if (family.devices == 0)
                    machine.price.instance += " + " + exactNumber(devices.price.devices) + " " + name;
                // A host at no charge is included in its devices' price; a host without a spot price has no spot.
                const bool hasSpot =
                    devices.spotUsdPerHour > 0 && (host.spotUsdPerHour > 0 || host.price.usdPerHour == 0);
                machine.price.usdPerHour =
                    devices.price.usdPerHour > 0 ? host.price.usdPerHour + devices.price.usdPerHour : 0;
                machine.spotUsdPerHour = hasSpot ? host.spotUsdPerHour + devices.spotUsdPerHour : 0;
                addSkyPilotPlans(std::move(machine), list);
                entry->second.used = found = true;
            }
        }
        if (!found)
            list.skip(host.price, "A host whose devices have no price in its zone");
    }

    void skipUnused(PriceList& list)
    {
        for (const auto& entry : m_devices) {
            if (!entry.second.used)
                list.skip(entry.second.row.price, "A price for devices alone, with no known host in their zone");
        }
    }

private:
    struct Attachment {
        SkyPilotRow row;
        bool used = false;
    };
    std::multimap<std::string, Attachment> m_devices;
};

} // namespace

double listFigure(const TextTable& table, size_t row, std::string_view column)
{
    std::string_view cell = table.cell(row, column);
    if (cell.starts_with('$'))
        cell.remove_prefix(1);
    if (const auto plain = parseNumber(cell); plain || cell.empty())
        return plain.value_or(0);
    return parseTypedNumber(cell, table.delimiter == ',' ? '.' : ',').value_or(0);
}

void readSkyPilot(const TextTable& table, const std::string& provider, PriceList& list)
{
    constexpr double placeholderPrice = 700;
    constexpr std::string_view slicePrefix = "tpu-";
    const ProviderTraits traits = providerTraits(provider);
    SkyPilotAttachments attachments;
    std::vector<SkyPilotRow> withoutDevices;
    list.prices.reserve(list.prices.size() + std::min(2 * table.rows.size(), maxListedPrices));
    for (size_t index = 0; index < table.rows.size(); ++index) {
        SkyPilotRow row = readSkyPilotRow(table, index, provider, traits);
        if (row.price.instance.empty() && row.price.usdPerHour == placeholderPrice) {
            list.skip(std::move(row.price), "700 is the list's placeholder for an unknown price");
        } else if (row.price.instance.empty() && row.price.device.starts_with(slicePrefix)) {
            row.price.instance = row.price.device.substr(slicePrefix.size());
            addSkyPilotPlans(std::move(row), list);
        } else if (row.price.instance.empty()) {
            attachments.add(std::move(row));
        } else if (row.price.device.empty()) {
            withoutDevices.push_back(std::move(row));
        } else {
            addSkyPilotPlans(std::move(row), list);
        }
    }
    std::map<std::string, std::optional<InstanceFamily>> families;
    for (SkyPilotRow& row : withoutDevices) {
        auto [family, isNew] = families.try_emplace(row.price.instance);
        if (isNew)
            family->second = instanceFamily(provider, row.price.instance);
        if (const auto& known = family->second; known && !known->attached.empty())
            attachments.addMachines(row, *known, list);
        else
            addSkyPilotPlans(std::move(row), list);
    }
    attachments.skipUnused(list);
}

} // namespace ridgepoint
