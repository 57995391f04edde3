#pragma once

#include "fleet/cards.h"
#include "fleet/log.h"
#include "fleet/packing.h"
#include "scenario/scenario.h"

// What to do with each device of a log. Memory decides first, then utilization, then price.
namespace ridgepoint {

/// What the user knows and the log does not.
struct FleetTerms {
    std::string accelerator; ///< Empty: from the names in the log.
    std::string provider;    ///< Empty: the median of all.
    PricingModel plan = PricingModel::OnDemand;
    std::optional<MoneyRate> price;         ///< For each device.
    std::optional<Bytes> servingNeed;       ///< The real need of each device whose memory looks reserved.
    std::optional<Duration> sampleInterval; ///< For a log without times.

    bool prepaid() const { return plan == PricingModel::Buy || termMonths(plan) > 0; }
};

inline constexpr double memoryHeadroom = 1.1;   ///< Over the peak.
inline constexpr double computeHeadroom = 1.25; ///< Over the 95th percentile.

enum class Verdict { Keep, Share, Smaller, Release, Unknown };
template <>
inline constexpr auto enumNames<Verdict> = std::to_array<EnumName>({{"keep", "Keep"},
                                                                    {"share", "Share"},
                                                                    {"smaller", "Downsize"},
                                                                    {"release", "Release"},
                                                                    {"unknown", "Not enough data"}});

/// Why a device is kept or cannot be judged.
enum class Hindrance {
    None,
    Busy,
    Memory,
    NothingCheaper,
    Partitioned,
    VirtualGpu,
    Snapshot,
    NoUtilization,
    NoMemory,
    UnknownCard
};

/// How much of a working week the log saw.
enum class Coverage { Snapshot, Untimed, Minutes, UnderAWeek, Week };
template <>
inline constexpr auto enumNames<Coverage> = std::to_array<EnumName>({{"snapshot", "Single snapshot"},
                                                                     {"untimed", "Unknown length"},
                                                                     {"minutes", "Under an hour"},
                                                                     {"under-a-week", "Under a week"},
                                                                     {"week", "A week or more"}});

struct DeviceReview {
    const DeviceLog* log = nullptr;
    const Accelerator* accelerator = nullptr; ///< Null when the card is not known.
    bool isVirtual = false;                   ///< A vGPU, with part of that card.
    std::optional<Bytes> capacity;
    std::optional<CardPrice> price;
    std::optional<MoneyRate> idleSpend; ///< The price times the share of time without work.
    Coverage coverage = Coverage::Snapshot;
    std::optional<Duration> observed;

    bool memoryLooksReserved = false; ///< By a serving engine, so the reading overstates the need.
    std::optional<Bytes> memoryNeed;  ///< Headroom included.
    std::optional<double> computeNeed;

    Verdict verdict = Verdict::Unknown;
    Hindrance hindrance = Hindrance::None;
    const Accelerator* smaller = nullptr; ///< With its price, for Verdict::Smaller.
    std::optional<CardPrice> smallerPrice;
    size_t packing = 0, sharedCard = 0; ///< For Verdict::Share: indices into FleetReview::packings and its cards.
    std::optional<MoneyRate> saving;    ///< From renewal, when prepaid; absent without a price or a verdict.

    /// Of a kept device that is rented by the hour and mostly idle: the rent for its long idle stretches.
    std::optional<MoneyRate> savingIfStopped;

    /// Too short a log to buy or cancel on.
    bool provisional() const { return coverage < Coverage::UnderAWeek; }
};

struct FleetReview {
    CatalogPtr catalog;
    std::shared_ptr<const FleetLog> log;
    FleetTerms terms;
    std::vector<DeviceReview> devices; ///< As in the log.
    std::vector<Packing> packings;
    /// Sums over the devices that have the figure; absent when none has.
    std::optional<MoneyRate> spend, idleSpend, saving, savingIfStopped;
    std::optional<double> meanUtilization;
    Coverage coverage = Coverage::Snapshot; ///< Of the device that was seen longest.
    std::optional<Duration> observed;
};

FleetReview reviewFleet(std::shared_ptr<const FleetLog> log, CatalogPtr catalog, FleetTerms terms);

} // namespace ridgepoint
