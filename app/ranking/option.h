#pragma once

#include "cost/charge.h"
#include "estimate/estimate.h"
#include "ranking/cautions.h"
#include "scenario/scenario.h"

namespace ridgepoint {

struct Plan;

/// How the scenario's software gets onto one accelerator.
struct Route {
    Support support = Support::Native;         ///< The worst of the software that the workload uses.
    std::vector<const Compatibility*> caveats; ///< The cells short of native, worst first.
    double engineerMonths = 0;
    Duration portingTime;
    Money portingCost, portingPresentValue; ///< With the period of running both.
    std::optional<double> paybackMonths;    ///< From today, at the saving that the user expects.
};

enum class OptionKind { Offer, ToQuote, Mix, HostedApi, SharedGpu, ChangeNothing, Quote, Owned };
template <>
inline constexpr auto enumNames<OptionKind> = std::to_array<EnumName>({{"offer", "Offer"},
                                                                       {"to-quote", "Reservation to quote"},
                                                                       {"mixed", "Mixed plan"},
                                                                       {"hosted-api", "Hosted API"},
                                                                       {"shared-gpu", "Shared GPU"},
                                                                       {"change-nothing", "Do nothing"},
                                                                       {"quote", "Your quote"},
                                                                       {"owned", "Your hardware"}});

/// One row of a ranking: one way to do one workload, at its best size and layout. There may be 100,000, so the plan
/// of a single offer is made on demand.
struct Option {
    OptionKind kind = OptionKind::Offer;
    /// Its id is what pins and choices name. Any other kind than Offer has one of its own, which `label` keeps.
    const Offer* offer = nullptr;
    const Offer* basis = nullptr; ///< The listed offer or server whose price it rests on; null without hardware.
    std::shared_ptr<const Offer> label;
    std::shared_ptr<const Plan> plan; ///< Null where one offer's terms say it all.
    /// The cluster, or one replica at its real peak load. Without a model, only the devices and usable memory are set.
    std::shared_ptr<const Estimate> estimate;
    std::shared_ptr<const Route> route;
    int replicas = 1;
    int instances = 0; ///< At peak.
    int devices = 0;
    int fewestDevices = 0, mostDevices = 0; ///< Needed at the two ends of the speed's range.
    MoneyRate instancePrice;                ///< After discount or quote; for a purchase, its total cost for each hour.
    Money purchasePrice;                    ///< Of one server with its host; zero when rented.
    bool quoted = false;                    ///< The price is the user's own.

    Duration wait;                  ///< Lead time. Porting runs beside it.
    Duration start;                 ///< The longer of waiting and porting.
    Duration duration;              ///< Of the work itself, interruptions included.
    Duration shortest, longest;     ///< Its range on this many devices.
    Duration paidTime, runningTime; ///< Instances times time.
    double utilization = 1;         ///< Busy instance-hours over paid ones.
    double work = 0;                ///< Units of work done in all; see workUnit.
    double interruptionFactor = 1;  ///< Time taken over time needed, or capacity held over capacity needed.
    Duration checkpointInterval;    ///< Zero where nothing is checkpointed.
    /// For a commitment or a purchase: the share of hours above which it beats the like on demand.
    std::optional<double> breakEvenUtilization;

    Cost cost;
    std::optional<Energy> energy; ///< At the meter; absent when the chip's power is unknown.
    std::optional<double> carbonKilograms;
    std::optional<Power> peakPower;
    /// Host cores needed to feed the devices over those that the instance has, where that is known.
    std::optional<double> hostLoad;

    Cautions cautions;
    int concern = 0; ///< An option is recommended only when none has less.
    Money margin;    ///< By which it must beat others of the same concern.

    const std::string& id() const { return offer->id; }
    Duration finish() const { return start + duration; }
    bool hasHardware() const { return basis != nullptr; }
    /// One machine type on one contract.
    bool isSingle() const { return kind == OptionKind::Offer || kind == OptionKind::ToQuote; }
    /// Several workloads may take turns on it.
    bool isBlock() const { return kind == OptionKind::Quote || kind == OptionKind::Owned; }
    bool isBarred() const { return concern >= barredConcern; }
    Money pricePerDeviceHour() const { return instancePrice * units::hour / offer->devices; }
    /// What a recommendation minimizes.
    Money judgedValue() const { return valueWithCredit(cost) + margin; }

    /// Makes it a row of another kind, known by an offer of its own.
    void relabel(OptionKind as, Offer ownOffer)
    {
        kind = as;
        label = std::make_shared<const Offer>(std::move(ownOffer));
        offer = label.get();
    }
};

/// How many of its unit of cost a workload's total pays for: billions of tokens trained, millions of output tokens or
/// items, fits, or device-hours used.
double unitsPaidFor(const Workload& workload, const Option& option);
/// Zero where no work is done.
Money unitCostOf(const Workload& workload, const Option& option);

/// Ordered from the first check to the last: of an accelerator's offers, the one that got furthest gives the reason.
enum class ExclusionCause { NoOffer, Limit, Software, Hardware, Supply, Deadline, Budget };

/// Why an accelerator is not ranked. Not fitting is a result, not an error.
struct Exclusion {
    const Accelerator* accelerator = nullptr;
    ExclusionCause cause = ExclusionCause::NoOffer;
    std::string reason;
    std::string key; ///< The field that would lift it, if one would.
};

/// One workload's ranking.
struct WorkloadComparison {
    std::vector<Option> options; ///< Of every kind, lowest present value first.
    std::vector<Exclusion> excluded;
    /// Accelerators that are ranked for rent, but that a buyer cannot have, with the reason.
    std::vector<Exclusion> notForSale;
    /// Ranked accelerators that would cost less on an hourly plan, if so many could be had that way.
    std::vector<Exclusion> beyondSupply;
    /// Quotes and owned devices that cannot do the work, with the reason.
    std::vector<std::pair<const Offer*, std::string>> blocksLeftOut;
    /// Why the offer that the user chose is not among the options, where it exists.
    std::optional<Exclusion> choiceRejected;

    /// Ridgepoint's own pick. Among several workloads it is the best together with the others, which may share a
    /// port, a credit or a pipeline's site.
    std::optional<size_t> recommended;
    std::optional<size_t> requested; ///< What is asked for: the user's choice, else the recommendation.
    std::optional<size_t> runnerUp;  ///< The best single offer on another accelerator, else on other terms.

    const Option* at(std::optional<size_t> index) const { return index ? &options[*index] : nullptr; }
    size_t indexOf(const Option& option) const { return static_cast<size_t>(&option - options.data()); }
    /// The cheapest that passes the test; null when none does.
    template <class Test>
    const Option* first(Test test) const
    {
        const auto found = std::find_if(options.begin(), options.end(), test);
        return found == options.end() ? nullptr : &*found;
    }
    const Option* find(std::string_view id) const
    {
        return first([&](const Option& option) { return option.id() == id; });
    }
};

} // namespace ridgepoint
