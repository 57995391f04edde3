#pragma once

#include "catalog/precision.h"
#include "core/units.h"

#include <optional>
#include <string>
#include <vector>

namespace ridgepoint {

enum class Topology { Switch, Mesh, Pcie, Torus2d, Torus3d };
template <>
inline constexpr auto enumNames<Topology> = std::to_array<EnumName>(
    {{"switch", "switch"}, {"mesh", "mesh"}, {"pcie", "PCIe"}, {"torus2d", "2D torus"}, {"torus3d", "3D torus"}});

enum class DeviceClass { DataCenter, Workstation, Consumer, Cpu, Edge };
template <>
inline constexpr auto enumNames<DeviceClass> = std::to_array<EnumName>({{"data-centre", "Data center"},
                                                                        {"workstation", "Workstation"},
                                                                        {"consumer", "Consumer"},
                                                                        {"cpu", "CPU"},
                                                                        {"edge", "Edge"}});

/// Where a record comes from.
struct Provenance {
    std::string source;
    std::string date;      ///< As the source gives it: a day, a month or a year; empty when undated.
    bool verified = false; ///< Read in the source, not recalled.
    std::string notes;
};

/// One chip, or one socket of a CPU.
struct Accelerator {
    std::string id;
    std::string name;
    std::string shortName;
    std::string vendor;
    std::string platform;
    std::string architecture;
    DeviceClass deviceClass = DeviceClass::DataCenter;
    int year = 0;
    int designYear = 0;               ///< Of the first chip of its architecture; zero when the same as its own.
    std::optional<double> generation; ///< Orders a platform's chips for software support; NVIDIA's compute capability.

    Bytes marketedMemory;
    Bytes memory; ///< Visible to software.
    Bandwidth memoryBandwidth;
    std::array<FlopRate, enumNames<Precision>.size()> peakRates{}; ///< Dense; zero where the format is unsupported.
    int matrixUnit = 0;                                            ///< Side of the tile; zero when there is none.
    int cpuCores = 0;
    int sparseCores = 0;
    int migInstances = 0;
    bool staticShapes = false; ///< The platform compiles for fixed shapes, so varying lengths are padded.
    std::optional<Power> power;

    Bandwidth linkBandwidth; ///< One way, all links of the chip together.
    Topology topology = Topology::Pcie;
    int linkDomain = 1; ///< The most devices that the link joins.
    /// Machines of exactly this many devices are joined by the link, as in a TPU pod or an NVL72 rack; else zero.
    int podMachineDevices = 0;
    std::vector<int> sliceSizes; ///< The only sizes rented within one domain; empty when any number of machines is.

    bool purchasable = false;
    Provenance provenance;
    std::string recalledFields;

    FlopRate peak(Precision precision) const { return peakRates[static_cast<size_t>(precision)]; }
    bool isCpu() const { return deviceClass == DeviceClass::Cpu; }
};

/// What speed depends on in an instance or a server. Offers that differ only in price share one.
struct Machine {
    const Accelerator* accelerator = nullptr;
    int devices = 1;
    double deviceShare = 1;           ///< Below 1 for part of a CPU socket.
    std::optional<Bytes> hostMemory;  ///< Given for CPUs only, where it is the device's memory.
    std::optional<Bandwidth> network; ///< For the whole machine; absent unless a known fast fabric.

    bool operator==(const Machine&) const = default;
};

} // namespace ridgepoint
