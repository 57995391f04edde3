#include "present/fleet/devices.h"

#include "analysis/headroom.h"
#include "core/memory_size.h"
#include "core/numbers.h"
#include "present/fleet/words.h"
#include "present/text/phrases.h"

#include <algorithm>

namespace ridgepoint {

namespace {

/// Whole percents, since a hundredth of one is noise in a reading of utilization.
std::string loggedPercent(double share)
{
    return share > 0 && share < 0.005 ? "<1%" : formatWholePercent(share);
}

std::string loggedMemory(double bytes)
{
    return bytes == 0 ? "none" : formatMemory(bytes * units::byte);
}

std::string readingsInWords(const DeviceReview& device)
{
    const DeviceLog& log = *device.log;
    const bool instant = device.coverage == Coverage::Snapshot;
    std::string text = "Utilization is not in the log";
    if (const auto& use = log.utilization) {
        text = log.format == LogFormat::TpuInfo               ? "Duty cycle"
               : log.utilizationMetric == Metric::Utilization ? "Utilization"
                                                              : std::string(labelOf(log.utilizationMetric));
        text += instant
                    ? " was " + loggedPercent(use->mean)
                    : " averaged " + loggedPercent(use->mean) + " (95th percentile " + loggedPercent(use->p95) + ")";
        if (!log.slices.empty())
            text += " over " + formatCount(static_cast<double>(log.slices.size()), "MIG slice");
    } else if (log.power) {
        text += ", but the card drew " + formatNumber(log.power->mean) + " W";
    }
    if (!log.memory && log.memoryFullness)
        return text + "; memory was at most " + loggedPercent(log.memoryFullness->peak) + " full.";
    if (!log.memory)
        return text + "; memory is not in the log.";
    if (log.memory->peak == 0)
        return text + "; no memory was in use.";
    return text + (instant ? "; memory held " : "; memory peaked at ") + loggedMemory(log.memory->peak) +
           (device.capacity ? " of " + formatMemory(*device.capacity) : "") + ".";
}

bool isFromNvidia(const DeviceLog& log)
{
    return !log.isChip() && log.format != LogFormat::AmdSmi && log.format != LogFormat::RocmSmi;
}

std::string hindranceInWords(const DeviceReview& device)
{
    const DeviceLog& log = *device.log;
    switch (device.hindrance) {
    case Hindrance::Busy:
        if (log.utilization && log.dramActivity && log.dramActivity->p95 > log.utilization->p95)
            return "Its memory bus is " + loggedPercent(log.dramActivity->p95) +
                   " busy, so a slower card would slow the workload.";
        if (log.utilization && log.utilization->mean < 0.5)
            return "When active it needs the whole card; renting it only for those hours may cost less.";
        if (log.smActivity && log.utilization && log.smActivity->mean < log.utilization->mean / 3)
            return "Kernels ran, but on only " + loggedPercent(log.smActivity->mean) +
                   " of the multiprocessors: try larger batches or a smaller card.";
        if (log.tensorActivity)
            return "It is in use, and its TensorCores were " + loggedPercent(log.tensorActivity->mean) + " busy.";
        if (log.isChip())
            return "It is in use, though the log shows only that programs ran, not that they saturated the chip.";
        return log.smActivity
                   ? "It is well utilized."
                   : "It is in use, though utilization shows only that kernels ran, not that they saturated the card.";
    case Hindrance::Memory:
        return "Memory is the constraint: it needs " + formatMemory(device.memoryNeed.value_or(Bytes{})) +
               " with headroom, and no smaller, cheaper card has both that memory and enough speed.";
    case Hindrance::NothingCheaper:
        return isFromNvidia(log) ? "No smaller card is both fast enough and clearly cheaper, and sharing it with "
                                   "another job would not save money."
                                 : "Nothing smaller on its platform is both fast enough and clearly cheaper.";
    case Hindrance::VirtualGpu:
        return "It is a vGPU, already a slice of a shared card; a smaller profile may be enough.";
    case Hindrance::Partitioned:
        return "It is already shared by MIG, and has room for more work.";
    case Hindrance::Snapshot:
        return "A single snapshot is not enough to judge.";
    case Hindrance::NoUtilization:
        return isFromNvidia(log) ? "Under MIG it is missing, not zero: record DCGM's engine activity instead."
               : log.format == LogFormat::TpuInfo
                   ? "tpu-info reports data only while a program is using the chip, so it may be free."
                   : "Record utilization too.";
    case Hindrance::NoMemory:
        return std::string("It is lightly used, but the alternatives depend on memory usage: record ") +
               (log.format == LogFormat::AmdSmi    ? "--mem-usage"
                : log.format == LogFormat::RocmSmi ? "--showmeminfo vram"
                : log.isChip()                     ? "it"
                                                   : "memory.used") +
               " too.";
    case Hindrance::UnknownCard:
        return "It is lightly used; specify the accelerator to see alternatives.";
    case Hindrance::None:
        break;
    }
    return {};
}

bool looksForgotten(const DeviceReview& device)
{
    const DeviceLog& log = *device.log;
    return device.verdict != Verdict::Release && !device.provisional() && (log.memory || log.memoryFullness) &&
           log.utilization && log.utilization->peak == 0;
}

std::string changeInWords(const FleetReview& review, const DeviceReview& device)
{
    if (device.verdict == Verdict::Release)
        return device.log->memory || device.log->memoryFullness
                   ? "Nothing ran on it and nothing was loaded."
                   : "Nothing ran on it; check that no model is loaded before you release it.";
    const std::string need = "With headroom it needs " + formatMemory(device.memoryNeed.value_or(Bytes{})) + " and " +
                             loggedPercent(device.computeNeed.value_or(1)) + " of this card's speed";
    if (device.smaller)
        return need + ", which " + device.smaller->shortName + " (" + formatMemory(nominalMemoryOf(*device.smaller)) +
               ") provides. Latency will be higher there.";
    const Packing& packing = review.packings[device.packing];
    const SharedCard& card = packing.cards[device.sharedCard];
    const auto seat =
        std::ranges::find(card, device.log->label, [&](const Seat& each) { return packing.tenants[each.tenant].name; });
    return need + ", which " +
           (packing.sharing == Sharing::Mig && seat != card.end()
                ? "a " + packing.profiles[seat->profile].name + " MIG slice"
                : "a time slice, without isolation,") +
           " provides.";
}

} // namespace

std::string adviceInWords(const FleetReview& review, const DeviceReview& device)
{
    if (device.smaller)
        return "Move to " + device.smaller->shortName;
    if (device.savingIfStopped)
        return "Keep; stop when idle";
    if (device.verdict != Verdict::Share)
        return std::string(labelOf(device.verdict));
    const size_t others = review.packings[device.packing].cards[device.sharedCard].size() - 1;
    return "Share with " + formatCount(static_cast<double>(others), "other");
}

std::string evidenceInWords(const FleetReview& review, const DeviceReview& device)
{
    const bool changes = device.hindrance == Hindrance::None;
    std::string text = readingsInWords(device);
    if (device.hindrance == Hindrance::NoUtilization && device.log->memory)
        text += " Record utilization too.";
    else
        text += " " + (changes ? changeInWords(review, device) : hindranceInWords(device));
    if (device.savingIfStopped)
        text += " Stopping it in its idle hours would save up to " +
                Currency().whole(*device.savingIfStopped * units::month) + " a month.";
    if (looksForgotten(device))
        text += " It had memory allocated but ran nothing: check whether the job is still needed, and release the card "
                "if not.";
    if (device.memoryLooksReserved)
        text += review.terms.servingNeed
                    ? " Its memory looks reserved by a serving engine, so your figure is used instead."
                    : " Its memory looks reserved by a serving engine, so the actual need may be much lower.";
    const auto& use = device.log->utilization;
    if (changes && device.verdict != Verdict::Release && use && use->peak > 2 * device.computeNeed.value_or(1))
        text += " Rare bursts reached " + loggedPercent(use->peak) + ".";
    if (changes && device.provisional() && review.coverage >= Coverage::UnderAWeek)
        text += " It was logged for under an hour, which is not conclusive.";
    return text;
}

std::vector<std::string> evidenceOfAll(const FleetReview& review)
{
    std::vector<std::string> paragraphs;
    const std::vector<DeviceLog>& devices = review.log->devices;
    for (size_t first = 0, last = 0; first < devices.size(); first = ++last) {
        const std::string evidence = evidenceInWords(review, review.devices[first]);
        while (last + 1 < devices.size() && evidenceInWords(review, review.devices[last + 1]) == evidence)
            ++last;
        paragraphs.push_back(devices[first].label + (last > first ? " to " + devices[last].label : "") + ": " +
                             evidence);
    }
    return paragraphs;
}

Table fleetTable(const FleetReview& review)
{
    Table table{"Devices",
                {{"Device"},
                 {"Card"},
                 {"Mean", true},
                 {"95th pct.", true},
                 {"Peak memory", true},
                 {"Idle cost/month", true},
                 {"Advice"},
                 {review.terms.prepaid() ? "After renewal" : "Savings/month", true}},
                {},
                fleetPricesInWords(review)};
    const Cell unknown = textCell("unknown", Tone::Muted);
    const auto monthly = [&](std::optional<MoneyRate> rate) {
        return rate ? Currency().wholeCell(*rate * units::month) : unknown;
    };
    for (const DeviceReview& device : review.devices) {
        const DeviceLog& log = *device.log;
        const auto share = [&](double Summary::*which) {
            return log.utilization ? numberCell(loggedPercent((*log.utilization).*which), (*log.utilization).*which)
                                   : unknown;
        };
        Cell memory = log.memory
                          ? numberCell(loggedMemory(log.memory->peak), log.memory->peak * units::byte / memoryGigabyte)
                          : unknown;
        if (!log.memory && log.memoryFullness)
            memory = textCell(loggedPercent(log.memoryFullness->peak));
        if (device.memoryLooksReserved) {
            memory.text += " reserved";
            memory.tone = Tone::Caution;
            memory.tip = "A serving engine appears to have reserved it, so the actual need may be much lower.";
        }
        const bool changes = device.hindrance == Hindrance::None;
        const Tone tone = device.verdict == Verdict::Unknown ? Tone::Muted
                          : !changes                         ? Tone::Plain
                          : device.provisional()             ? Tone::Caution
                                                             : Tone::Good;
        table.rows.push_back({textCell(log.label, Tone::Plain, log.identity.workload),
                              device.accelerator
                                  ? textCell(device.accelerator->shortName + (device.isVirtual ? " vGPU" : ""),
                                             Tone::Plain, log.identity.model)
                              : log.identity.model.empty() ? unknown
                                                           : textCell(log.identity.model),
                              share(&Summary::mean), share(&Summary::p95), memory, monthly(device.idleSpend),
                              textCell(adviceInWords(review, device) + (changes && device.provisional() ? "?" : ""),
                                       tone, evidenceInWords(review, device)),
                              changes ? monthly(device.saving) : Cell{"–", 0.0, Tone::Muted}});
    }
    return table;
}

} // namespace ridgepoint
