#include "evidence/run_setting.h"

#include "core/csv.h"
#include "core/numbers.h"
#include "core/text.h"
#include "estimate/hardware/device_rates.h"

#include <algorithm>

namespace ridgepoint {
namespace {

TextTable embeddedRunTable(const std::string& name)
{
    const std::string path = "data/measurements/" + name + ".csv";
    return embeddedTable(path);
}

/// Each row of hardware.csv gives what differs from the chip that it is like; "-" takes a figure away.
CatalogTables referenceHardwareTables()
{
    CatalogTables shipped = shippedCatalogTables();
    TextTable chips = std::move(shipped["accelerators"]);
    chips.lines.clear();
    const TextTable others = embeddedRunTable("hardware");
    for (size_t other = 0; other < others.rows.size(); ++other) {
        const auto like = std::ranges::find(chips.rows, others.cell(other, "like"), &TextRow::front);
        if (like == chips.rows.end())
            continue;
        TextRow cells = *like;
        for (size_t column = 0; column < chips.columns.size(); ++column) {
            const std::string& name = chips.columns[column];
            if (const auto cell = others.cell(other, name == "short_name" ? "name" : name); !cell.empty())
                cells.set(column, cell == "-" ? "" : cell);
        }
        chips.rows.push_back(std::move(cells));
    }
    return {{"accelerators", std::move(chips)},
            {"platforms", std::move(shipped["platforms"])},
            {"software", std::move(shipped["software"])}};
}

} // namespace

const Catalog& referenceCatalog()
{
    static const Catalog reference(referenceHardwareTables());
    return reference;
}

const Accelerator* referenceAccelerator(std::string_view id)
{
    return referenceCatalog().accelerator(id);
}

const Accelerator& acceleratorOfRun(const RunRow& row)
{
    const std::string id = row.word("accelerator");
    const Accelerator* reference = row.catalog().accelerator(id) ? nullptr : referenceAccelerator(id);
    return reference ? *reference : row.accelerator();
}

Machine machineOfRun(const Accelerator& chip, int devices)
{
    constexpr int firstYearOf400Gigabit = 2022;
    const bool onTorus = chip.topology == Topology::Torus2d || chip.topology == Topology::Torus3d;
    const int usual =
        chip.podMachineDevices > 0 ? chip.podMachineDevices : std::clamp(chip.linkDomain, 1, onTorus ? 16 : 8);
    const int designYear = chip.designYear > 0 ? chip.designYear : chip.year;
    const double gigabits = onTorus ? 100 : designYear >= firstYearOf400Gigabit ? 400 : 200;
    Machine machine{.accelerator = &chip, .devices = std::min(devices, usual)};
    machine.network = machine.devices * gigabits * units::gigabitPerSecond;
    return machine;
}

Precision precisionOfRun(const RunRow& row, const Accelerator& chip)
{
    const Precision asked = row.precision("precision").value_or(usualPrecision(chip));
    if (const auto precision = runnablePrecision(chip, asked))
        return *precision;
    // A chip without 32-bit matrix units keeps such weights and multiplies in 16 bits.
    if (bitsPerValue(asked) < 16)
        RunRow::refuse(chip.name + " has no " + std::string(labelOf(asked)) + " support");
    return usualPrecision(chip);
}

SoftwareTraits softwareTraits(std::string_view description)
{
    static const TextTable table = embeddedRunTable("software_traits");
    const auto isNamed = [description](const std::string& word) {
        return description.find(word) != std::string_view::npos;
    };
    for (size_t row = 0; row < table.rows.size(); ++row) {
        if (std::ranges::any_of(split(table.cell(row, "words"), ' '), isNamed)) {
            return {.engine = std::string(table.cell(row, "engine")),
                    .unfused = parseNumber(table.cell(row, "unfused")),
                    .issued = parseNumber(table.cell(row, "issued")),
                    .optimizerBytes = parseNumber(table.cell(row, "optimiser_bytes")),
                    .shardsLocally = table.cell(row, "shards_locally") != "no",
                    .batches = table.cell(row, "batches") != "no",
                    .recomputes = table.cell(row, "recomputes") == "yes"};
        }
    }
    return {};
}

} // namespace ridgepoint
