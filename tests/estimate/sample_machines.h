#pragma once

#include "estimate/estimate.h"

namespace ridgepoint::testing {

/// Of an accelerator of the frozen catalog. Without gigabits, no network between machines is known.
Machine sampleMachine(std::string_view accelerator, int devices, double gigabits = 0);
/// Part of a Sapphire Rapids socket, with 8 GB for each core.
Machine sampleCpu(int cores);
/// One or more of every platform and topology.
std::vector<Machine> variedMachines();
/// One of those, within a property test.
Machine anyVariedMachine();

/// What is wrong with the trace of an estimate; empty when each step is finite, refers only to earlier steps, adds up
/// where it is a sum (in serving, follows from its printed inputs), and the whole ends with the estimate's own memory,
/// latency and rate.
std::string faultInTrace(const Job& job, const Machine& machine, const Estimate& estimate);

} // namespace ridgepoint::testing
