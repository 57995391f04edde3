#include "fleet/mig.h"

#include "core/csv.h"
#include "core/numbers.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

std::optional<Bytes> capturedSliceMemory(const Accelerator& accelerator, int memorySlices)
{
    static const TextTable table = embeddedTable("data/fleet/mig_memory.csv");
    for (size_t row = 0; row < table.rows.size(); ++row) {
        if (parseNumber(table.cell(row, "memory_slices")) == memorySlices &&
            std::ranges::count(split(table.cell(row, "accelerators"), ' '), accelerator.id) > 0)
            return parseNumber(table.cell(row, "usable_mib")).value_or(0) * units::mebibyte;
    }
    return std::nullopt;
}

/// Where NVIDIA's name for a profile is not its share of the marketed memory.
std::optional<Bytes> publishedSliceName(const Accelerator& accelerator, int memorySlices)
{
    static const TextTable table = embeddedTable("data/fleet/mig_names.csv");
    for (size_t row = 0; row < table.rows.size(); ++row) {
        if (table.cell(row, "accelerator") == accelerator.id &&
            parseNumber(table.cell(row, "memory_slices")) == memorySlices)
            return parseNumber(table.cell(row, "named_gb")).value_or(0) * units::gigabyte;
    }
    return std::nullopt;
}

} // namespace

std::vector<MigProfile> migProfiles(const Accelerator& accelerator)
{
    static const TextTable table = embeddedTable("data/fleet/mig_profiles.csv");
    std::vector<MigProfile> profiles;
    for (size_t row = 0; row < table.rows.size(); ++row) {
        const auto number = [&](std::string_view column) { return parseNumber(table.cell(row, column)).value_or(0); };
        if (number("instances") != accelerator.migInstances)
            continue;
        MigProfile& profile = profiles.emplace_back();
        profile.computeSlices = static_cast<int>(number("compute_slices"));
        profile.memorySlices = static_cast<int>(number("memory_slices"));
        for (const std::string& start : split(table.cell(row, "starts"), ' '))
            profile.starts.push_back(std::stoi(start));
        profile.computeShare = number("compute_share");
        const auto captured = capturedSliceMemory(accelerator, profile.memorySlices);
        const Bytes assumed = accelerator.memory * number("usable_memory_share");
        // A capture no longer holds for a card whose memory the user has edited.
        profile.memoryMeasured = captured && std::abs(*captured / assumed - 1) < 0.1;
        profile.memory = captured && profile.memoryMeasured ? *captured : assumed;
    }
    for (MigProfile& profile : profiles) {
        const Bytes named =
            publishedSliceName(accelerator, profile.memorySlices)
                .value_or(accelerator.marketedMemory * profile.memorySlices / profiles.back().memorySlices);
        profile.name =
            std::to_string(profile.computeSlices) + "g." + std::to_string(std::lround(named / units::gigabyte)) + "gb";
    }
    return profiles;
}

} // namespace ridgepoint
