#pragma once

#include "catalog/catalog.h"
#include "scenario/quote.h"
#include "scenario/workload.h"

#include <variant>

// An absent optional takes a figure from the catalog or does not apply. The field table says where each default
// comes from.
namespace ridgepoint {

/// Empty lists allow everything.
struct Limits {
    std::vector<std::string> accelerators;
    std::vector<std::string> providers;
    std::vector<std::string> countries; ///< ISO codes, or groups such as "EU".
    std::vector<std::string> plans;
    std::vector<std::string> forms;
    std::vector<std::string> certifications;
    std::optional<double> minUptime; ///< 0 to 1.
    bool onPremisesOnly = false;
    bool portable = false;
    bool noMarketplaces = false; ///< Leaves out third-party hosts and doubtful prices.
    bool hostedApi = false;      ///< A hosted API may be recommended.
    std::optional<Money> budget; ///< For each workload: its cash out, before any resale.
    std::optional<Power> powerCap;

    bool operator==(const Limits&) const = default;
};

struct Finance {
    int horizonMonths = 36;
    double discountRate = 0.08;
    MoneyRate delayCost; ///< Of waiting and porting before the work can start.
    std::optional<MoneyRate> currentBill;
    std::optional<Money> apiPerMillionInputTokens;
    std::optional<Money> apiPerMillionCachedTokens;
    std::optional<Money> apiPerMillionOutputTokens;
    double rentChangePerYear = 0; ///< Of hourly prices, renewals and resale; never of a signed term.
    double rentChangeRange = 0.4; ///< Either way, in the sensitivity analysis.
    int fiscalYearStartMonth = 1;
    double contingency = 0; ///< Share of the cash out that is asked for on top of it.

    bool operator==(const Finance&) const = default;
};

enum class Site { Colocation, OnPremises, Edge };
template <>
inline constexpr auto enumNames<Site> =
    std::to_array<EnumName>({{"colocation", "Colocation"}, {"on-premises", "On premises"}, {"edge", "At the edge"}});

struct Ownership {
    Site site = Site::Colocation;
    std::string country; ///< Empty: the first country that the limits allow, else the United States.
    std::optional<Money> electricityPerKilowattHour;
    std::optional<double> pue;
    std::optional<MoneyRate> rackFeePerKilowatt;
    bool rackFeeIncludesEnergy = false;
    double networkShare = 0.15;                           ///< Of the servers' price, when there is more than one.
    double supportShare = 0.08;                           ///< Of the price, each year.
    MoneyRate staffPerServer = 1000 * units::usdPerMonth; ///< For eight devices; in proportion for other sizes.
    double serverPowerFactor = 1.35; ///< A busy machine's draw over its devices' rated power, rented or owned.
    double idlePowerShare = 0.35;
    Money hostPrice = 2500 * units::usd; ///< For each device, where the price is of cards or a baseboard alone.
    Duration leadTime = 56 * units::day; ///< Where the catalog gives none.
    std::optional<double> resaleShare;   ///< At the horizon; absent: from published resale values by age.
    double resaleSpread = 2;             ///< How many times as fast, or as slowly, value may be lost than by those.
    int usefulLifeMonths = 60;
    bool allowUsed = false;

    bool operator==(const Ownership&) const = default;
};

struct Reliability {
    std::optional<double> spotInterruptionsPerMonth; ///< Of one instance; absent: the provider's band, else 1.
    double spotAvailability = 0.7;                   ///< Share of hours that spot can be had; the rest is on demand.
    Duration checkpointTime = 2 * units::minute;
    Duration restartTime = 20 * units::minute;
    std::optional<Duration> checkpointInterval;  ///< Absent: Daly's best.
    std::optional<Duration> deviceTimeToFailure; ///< Absent: the catalog's figure.
    Duration startUpTime = 10 * units::minute;   ///< Billed before each job's first step.
    double wholeRunScatter = 0.25;               ///< One standard deviation of a training run's time.

    bool operator==(const Reliability&) const = default;
};

/// What can really be had. All are assumptions.
struct Supply {
    Bandwidth minFabric = 400 * units::gigabitPerSecond; ///< For each machine, to work across machines.
    int marketplaceDevices = 8;
    int consumerDevices = 16;
    std::optional<int> onDemandDevices; ///< Absent: each provider's assumed figure in the catalog.
    std::optional<int> spotDevices;
    std::optional<int> committedDevices;
    Duration reservationLeadTime = 14 * units::day; ///< Of a cluster that must be negotiated.
    Duration queueTime = 1 * units::day;            ///< Of a flex-start request.

    bool operator==(const Supply&) const = default;
};

struct Porting {
    std::string currentPlatform; ///< Empty: wherever the software is native, there is nothing to port.
    double codeLines = 10'000;
    double supportedShare = 0.1; ///< Of the work of a rewrite, on a supported route and on a limited one.
    double limitedShare = 0.4;
    double inferenceShare = 0.25; ///< Of a platform's least effort, for work that trains nothing.
    int engineers = 2;
    MoneyRate engineerCost = 20'000 * units::usdPerMonth;
    std::optional<double> engineerMonths; ///< The user's own figure, for every platform that needs any porting.
    Duration overlap = 1 * units::month;  ///< Running both, at today's bill, at most as long as the port.
    std::optional<double> expectedSaving; ///< Share of today's bill.
    Bytes dataToMove;                     ///< Between providers, when workloads are split.

    bool operator==(const Porting&) const = default;
};

struct Terms {
    NumberMap discounts;      ///< Provider id to share off the list price.
    NumberMap credits;        ///< Provider id to USD.
    NumberMap quotes;         ///< Offer id to USD an hour for the instance.
    NumberMap purchaseQuotes; ///< Purchase id to USD for one.

    bool operator==(const Terms&) const = default;
};

enum class Aim { LowestCost, EarliestFinish, LowestEnergy };
template <>
inline constexpr auto enumNames<Aim> = std::to_array<EnumName>({{"lowest-cost", "Lowest cost"},
                                                                {"earliest-finish", "Earliest finish"},
                                                                {"lowest-energy", "Lowest energy"}});

enum class Risk { Production, Any };
template <>
inline constexpr auto enumNames<Risk> = std::to_array<EnumName>({{"production", "Production-ready"},
                                                                 {"any", "Lowest price, any risk"}});

/// Where cautions begin. All are assumptions.
struct Judgment {
    Duration oldestPrice = 365 * units::day;
    Duration longestWait = 90 * units::day;
    int largeClusterDevices = 256;
    double leastTermUsed = 0.75;
    double leastUtilization = 0.25;
    Duration oldestChip = 8 * units::year;
    double quoteMargin = 0.25;

    bool operator==(const Judgment&) const = default;
};

enum class Paper { A4, Letter };
template <>
inline constexpr auto enumNames<Paper> = std::to_array<EnumName>({{"a4", "A4"}, {"letter", "Letter"}});

struct ReportSettings {
    std::string title; ///< Empty: the scenario's name.
    std::string author;
    std::string organisation;
    std::string notes;
    std::string logo;                  ///< The path of an image.
    std::vector<std::string> sections; ///< Empty: all.
    Paper paper = Paper::A4;
    std::string currency;                 ///< Such as "EUR"; empty shows dollars.
    std::optional<double> currencyPerUsd; ///< The first release's form of the rate.
    std::optional<double> usdPerCurrency;

    /// Units of the display currency to a dollar; absent for dollars, and until a rate is given.
    std::optional<double> displayRate() const
    {
        if (currency.empty() || currency == "USD")
            return std::nullopt;
        return usdPerCurrency ? std::optional(1 / *usdPerCurrency) : currencyPerUsd;
    }

    bool operator==(const ReportSettings&) const = default;
};

/// The value of any input, in the unit that its key names. The monostate is an absent optional.
using FieldValue =
    std::variant<std::monostate, bool, double, std::string, std::vector<std::string>, std::vector<double>, NumberMap>;

/// A what-if: the scenario with some inputs changed. It follows every other edit.
struct Variant {
    std::string name;
    std::map<std::string, FieldValue> changes; ///< By path: "finance.discount_rate", "workloads[0].tokens".
    std::map<size_t, ModelShape> models;       ///< Another language model, by workload.

    bool operator==(const Variant&) const = default;
};

/// An option kept for the side-by-side view.
struct Pin {
    int workload = 0;
    std::string offer;   ///< Option::id
    std::string variant; ///< Empty: the scenario itself.

    bool operator==(const Pin&) const = default;
};

inline constexpr size_t maxWorkloads = 200;

/// Everything that the user said.
struct Scenario {
    std::string name;
    std::string description;
    std::optional<Date> date; ///< Of the comparison. Absent means today, which the caller fills in.
    std::vector<Workload> workloads;
    bool pipeline = false; ///< The workloads are stages, in order.
    std::vector<std::string> software;
    Aim aim = Aim::LowestCost;
    Risk risk = Risk::Production;
    Judgment judgment;
    Limits limits;
    NumberMap leadTimeDays; ///< By accelerator id, on every plan.
    Finance finance;
    Ownership ownership;
    Reliability reliability;
    Supply supply;
    Porting porting;
    Terms terms;
    std::vector<Quote> quotes;
    std::vector<OwnedDevices> owned;
    std::vector<BenchmarkRun> benchmarkRuns;
    ReportSettings report;
    std::vector<Variant> variants;
    std::vector<Pin> pins; ///< The first is the baseline.

    bool operator==(const Scenario&) const = default;
};

} // namespace ridgepoint
