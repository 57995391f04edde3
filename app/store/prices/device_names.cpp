#include "store/prices/device_names.h"

#include "core/csv.h"
#include "core/text.h"
#include "store/prices/list_facts.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

/// Removes the first match, and returns its first group.
QString takeFromName(QString& name, const QRegularExpression& pattern)
{
    const QRegularExpressionMatch match = pattern.match(name);
    if (!match.hasMatch())
        return {};
    QString group = match.captured(1);
    name.replace(match.capturedStart(), match.capturedLength(), QLatin1Char(' '));
    return group;
}

} // namespace

DeviceName parseDeviceName(std::string_view text)
{
    static const QRegularExpression separators(QStringLiteral("[\\s_(),/-]+|\\.$"),
                                               QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression leadingCount(QStringLiteral("^ ?(\\d{1,5}) ?[x×*] ?"));
    static const QRegularExpression trailingCount(QStringLiteral("(?: [x×] ?|:)(\\d{1,5}) ?$"));
    static const QRegularExpression countOfGpus(QStringLiteral(" (\\d{1,2}) ?gpus?\\b"));
    static const QRegularExpression system(QStringLiteral("\\b[dh]gx (?!spark|station)"));
    static const QRegularExpression memory(QStringLiteral("\\b(\\d{1,4}) ?g(?:i?b)?\\b"));
    static const QRegularExpression bareMemory(QStringLiteral(" (16|24|32|40|48|80|94|96|141|180|192)\\b"));
    static const QRegularExpression socket(QStringLiteral("(sxm|hgx|dgx|\\bmega|pci ?e|nvl)\\d?\\b"));
    static const QRegularExpression noise(QStringLiteral("\\b(nvidia|tesla|geforce|amd|instinct|google|intel|habana|"
                                                         "aws|gpus?|hbm\\d?e?|oam|tensor core|edition|generation)\\b"));

    QString name = QString::fromStdString(lowerCase(text.substr(0, 200))).replace(separators, QStringLiteral(" "));
    DeviceName parsed;
    parsed.count = takeFromName(name, leadingCount).toDouble();
    if (parsed.count == 0)
        parsed.count = takeFromName(name, trailingCount).toDouble();
    if (parsed.count == 0)
        parsed.count = takeFromName(name, countOfGpus).toDouble();
    parsed.usualCount = name.contains(u"nvl72") ? 72 : name.contains(system) ? 8 : 0;
    parsed.memoryGb = takeFromName(name, memory).toDouble();
    for (QString word = takeFromName(name, socket); !word.isEmpty(); word = takeFromName(name, socket))
        parsed.socket = word.startsWith(QLatin1String("pci")) ? "pcie" : word == QLatin1String("nvl") ? "nvl" : "sxm";
    if (parsed.memoryGb == 0)
        parsed.memoryGb = takeFromName(name, bareMemory).toDouble();
    parsed.family = compactName(name.remove(noise).toStdString());
    return parsed;
}

DeviceNames::DeviceNames(const Catalog& catalog)
{
    const auto add = [&](std::string_view text, const Accelerator* chip) {
        DeviceName name = parseDeviceName(text);
        if (chip)
            name.memoryGb = chip->marketedMemory / units::gigabyte;
        m_byFamily.emplace(name.family, std::pair{name, chip});
    };
    for (const Accelerator& chip : catalog.accelerators()) {
        add(chip.id, &chip);
        m_byFullName.emplace(compactName(chip.id), &chip);
        m_byFullName.emplace(compactName(chip.name), &chip);
    }
    for (const Accelerator& chip : catalog.accelerators()) {
        if (!m_byFamily.contains(parseDeviceName(chip.shortName).family))
            add(chip.shortName, &chip);
    }
    static const TextTable aliases = embeddedTable("data/import/device_names.csv");
    for (const TextRow& alias : aliases.rows) {
        if (const Accelerator* chip = catalog.accelerator(alias[1]); chip || alias[1].empty())
            add(alias[0], chip);
    }
    static const TextTable drivers = embeddedTable("data/import/driver_names.csv");
    for (const TextRow& name : drivers.rows)
        m_byDriverName.emplace(compactName(name[0]), catalog.accelerator(name[1]));
}

const Accelerator* DeviceNames::ofDriverName(std::string_view name) const
{
    const auto found = m_byDriverName.find(compactName(name));
    return found == m_byDriverName.end() ? nullptr : found->second;
}

DeviceMatch DeviceNames::match(std::string_view text, std::string_view instance, double memoryGb) const
{
    if (const auto exact = m_byFullName.find(compactName(text)); exact != m_byFullName.end())
        return {{exact->second}};
    DeviceName name = parseDeviceName(text);
    const DeviceName hint = parseDeviceName(instance);
    if (name.socket.empty())
        name.socket = hint.socket;
    if (name.memoryGb == 0)
        name.memoryGb = memoryGb;

    DeviceMatch match;
    for (auto [entry, end] = m_byFamily.equal_range(name.family); entry != end; ++entry) {
        const auto& [known, chip] = entry->second;
        // Lists mix GB with GiB, and marketed with visible memory.
        constexpr double memoryTolerance = 0.11;
        const bool otherMemory = name.memoryGb > 0 && std::abs(name.memoryGb / known.memoryGb - 1) > memoryTolerance;
        const bool otherSocket = !name.socket.empty() && !known.socket.empty() && name.socket != known.socket;
        if (otherMemory || otherSocket)
            continue;
        if (!chip)
            match.mayBeOther = true;
        else if (std::find(match.candidates.begin(), match.candidates.end(), chip) == match.candidates.end())
            match.candidates.push_back(chip);
    }
    return match;
}

} // namespace ridgepoint
