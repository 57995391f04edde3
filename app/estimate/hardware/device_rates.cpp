#include "estimate/hardware/device_rates.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr int energyReferenceYear = 2022;
constexpr double energyKeptEachYear = 0.85;
/// A systolic array of this side or more passes operands from cell to cell, and does not reach its power limit.
constexpr int frugalTileSide = 128;

} // namespace

FlopRate peakOfDevice(const Machine& machine, Precision precision)
{
    return machine.accelerator->peak(precision) * machine.deviceShare;
}

Bandwidth bandwidthOfDevice(const Machine& machine)
{
    return machine.accelerator->memoryBandwidth * machine.deviceShare;
}

Bytes memoryOfDevice(const Machine& machine)
{
    return machine.hostMemory ? *machine.hostMemory / machine.devices
                              : machine.accelerator->memory * machine.deviceShare;
}

double coresOfDevice(const Machine& machine)
{
    return std::max(1, machine.accelerator->cpuCores) * machine.deviceShare;
}

Precision usualPrecision(const Accelerator& chip)
{
    for (const Precision precision : {Precision::Bf16, Precision::Fp16}) {
        if (chip.peak(precision).base > 0)
            return precision;
    }
    return Precision::Fp32;
}

std::optional<Precision> runnablePrecision(const Accelerator& chip, Precision asked)
{
    const Precision standIn = asked == Precision::Fp16   ? Precision::Bf16
                              : asked == Precision::Tf32 ? Precision::Fp32
                              : asked == Precision::Fp32 ? Precision::Tf32
                                                         : asked;
    for (const Precision precision : {asked, standIn}) {
        if (chip.peak(precision).base > 0)
            return precision;
    }
    return std::nullopt;
}

std::string whyNotPrecision(const Accelerator& chip, Precision asked)
{
    const std::string lack = "it does not support " + std::string(labelOf(asked)) + " compute";
    const Precision usual = usualPrecision(chip);
    if (chip.peak(usual).base <= 0)
        return lack + " in the catalog.";
    return lack + "; with automatic precision it would use " + std::string(labelOf(usual)) + ".";
}

FlopRate sustainedMatrixRate(const Machine& machine, Precision precision, double modelFlopsUtilization,
                             double picojoules)
{
    const Accelerator& chip = *machine.accelerator;
    const FlopRate unthrottled = peakOfDevice(machine, precision) * modelFlopsUtilization;
    if (!chip.power || chip.power->base <= 0 || chip.year == 0 || chip.matrixUnit >= frugalTileSide)
        return unthrottled;
    const int age = (chip.designYear > 0 ? chip.designYear : chip.year) - energyReferenceYear;
    const double joules = picojoules * 1e-12 * std::pow(energyKeptEachYear, age) * bitsPerValue(precision) / 16;
    const FlopRate powerLimited{chip.power->base * machine.deviceShare / joules};
    return per(units::flop, overlapped(units::flop / unthrottled, units::flop / powerLimited));
}

double tilePadding(const Accelerator& chip, double dimension)
{
    if (chip.matrixUnit <= 0 || dimension <= 0)
        return 1;
    return std::ceil(dimension / chip.matrixUnit) * chip.matrixUnit / dimension;
}

double generalityOf(double unfused)
{
    return std::min(1.0, 2 * unfused);
}

double petaflopsOf(const Machine& machine)
{
    return peakOfDevice(machine, usualPrecision(*machine.accelerator)) / (1000 * units::teraflopPerSecond);
}

Duration overlapped(Duration first, Duration second)
{
    const double a = first.base * first.base;
    const double b = second.base * second.base;
    return {std::sqrt(std::sqrt(a * a + b * b))};
}

} // namespace ridgepoint
