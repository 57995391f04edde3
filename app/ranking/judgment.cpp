#include "ranking/judgment.h"

namespace ridgepoint {

namespace {

/// Spot rarely gives back a whole cluster at once, and the odds of waiting for one grow with the run.
constexpr Duration longestClusterOnSpot = 7 * units::day;
/// Hardware that is sold sooner is a bet on its resale price.
constexpr Duration shortestOwnership = 2 * units::year;

bool isNamed(const std::vector<std::string>& list, std::string_view id)
{
    return std::ranges::find(list, id) != list.end();
}

/// A list with every usual plan in it singles out none.
bool namesPlan(const Limits& limits, PricingModel plan)
{
    using enum PricingModel;
    const auto named = [&](PricingModel one) { return isNamed(limits.plans, idOf(one)); };
    return named(plan) && !std::ranges::all_of(std::array{OnDemand, Spot, OneYear, ThreeYears, Buy}, named);
}

/// The user has ruled out renting by the hour, so a commitment or a purchase is what they want.
bool insistsOn(const Limits& limits, PricingModel plan)
{
    return limits.onPremisesOnly || (namesPlan(limits, plan) && !isNamed(limits.plans, idOf(PricingModel::OnDemand)));
}

void addCautionsOfHourly(Option& option, const WorkloadContext& task, const OfferTerms& terms)
{
    const Scenario& scenario = task.context.scenario;
    const Offer& offer = *terms.offer;
    option.cautions.set(Caution::LargeCluster, isTooLargeByTheHour(scenario, terms, option.devices));
    const bool outlastsItsTurn = offer.maxTerm > Duration{} && option.longest > offer.maxTerm;
    const bool longClusterOnSpot = offer.plan == PricingModel::Spot && isTraining(task.job.kind) &&
                                   option.instances > 1 && option.duration > longestClusterOnSpot;
    if ((outlastsItsTurn || longClusterOnSpot) && !namesPlan(scenario.limits, offer.plan))
        option.cautions.set(Caution::Interruptible);
}

void addCautionsOfCommitted(Option& option, const WorkloadContext& task, const OfferTerms& terms)
{
    const Scenario& scenario = task.context.scenario;
    const Judgment& judgment = scenario.judgment;
    const auto* commitment = std::get_if<Commitment>(&terms.contract);
    if (commitment && commitment->longestTerm < std::min(option.duration, units::year)) {
        option.cautions.set(Caution::ShortReservation, !namesPlan(scenario.limits, option.offer->plan));
    }
    if (insistsOn(scenario.limits, option.offer->plan))
        return;
    const Duration term = commitment ? commitment->shortestTerm : task.context.horizon;
    const Duration paidFor = commitment ? term : std::max(term, shortestOwnership);
    option.cautions.set(Caution::LongCommitment,
                        paidFor > units::month && option.duration < paidFor * judgment.leastTermUsed);
    const bool namesChip = isNamed(scenario.limits.accelerators, terms.offer->accelerator->id);
    option.cautions.set(Caution::UnprovenPort, task.demand != Demand::Hold && paidFor >= units::year &&
                                                   option.route->engineerMonths > 0 &&
                                                   !option.estimate->range.anchored && !namesChip);
    const int launched = terms.offer->accelerator->year;
    const Duration ageAtEnd =
        (task.context.date - Date{}) - (launched + 0.5 - 1970) * units::year + option.start + term;
    option.cautions.set(Caution::AgingChip, task.demand == Demand::Rate && term > units::year && launched > 0 &&
                                                ageAtEnd > judgment.oldestChip && !namesChip);
    option.cautions.set(Caution::MostlyIdle, task.demand == Demand::Rate && term > units::year &&
                                                 option.utilization < judgment.leastUtilization);
}

/// Whether the work could not wait as long as the slowest delivery that is known.
bool restsOnLeadTime(const Option& option, const WorkloadContext& task, const OfferTerms& terms)
{
    const Context& context = task.context;
    const Offer& offer = *terms.offer;
    const Scenario& scenario = context.scenario;
    const bool known = offer.purchase->leadTime || terms.quoted ||
                       scenario.leadTimeDays.contains(offer.accelerator->id) ||
                       scenario.ownership.leadTime != Ownership{}.leadTime;
    if (known || insistsOn(scenario.limits, offer.plan) || task.demand == Demand::Hold)
        return false;
    const Duration wait = context.owned.longestLeadTime;
    return task.demand == Demand::Rate ? wait > context.horizon * longestWaitOfService
                                       : wait + option.duration > task.due;
}

} // namespace

bool isTooLargeByTheHour(const Scenario& scenario, const OfferTerms& terms, int devices)
{
    const Offer& offer = *terms.offer;
    if (devices * offer.deviceShare <= scenario.judgment.largeClusterDevices || !isHourly(terms.contract))
        return false;
    const bool confirmed = terms.quoted || scenario.supply.onDemandDevices ||
                           (scenario.limits.plans.size() == 1 && namesPlan(scenario.limits, offer.plan));
    return !confirmed && offer.accelerator->deviceClass != DeviceClass::Cpu;
}

Cautions cautionsOf(const WorkloadContext& task, const Offer& offer, bool quoted)
{
    const Scenario& scenario = task.context.scenario;
    const Limits& limits = scenario.limits;
    Cautions cautions;
    cautions.set(Caution::ModelNotUnderstood, !task.job.model.warnings.empty());
    if (!quoted) {
        cautions.set(Caution::OutOfStock, offer.stock == Stock::Out);
        cautions.set(Caution::UnconfirmedPrice, offer.listing == Listing::Doubtful && offer.stock != Stock::Out);
        cautions.set(Caution::Marketplace,
                     offer.listing == Listing::Marketplace && !isNamed(limits.providers, offer.provider->id));
        cautions.set(Caution::OldPrice,
                     !offer.priceDate || task.context.date - *offer.priceDate > scenario.judgment.oldestPrice);
    }
    if (task.demand == Demand::Deadline)
        return cautions;
    const bool firm = offer.plan != PricingModel::Spot && offer.plan != PricingModel::Flex &&
                      (offer.plan != PricingModel::Serverless || task.workload.load.minReplicas == 0);
    cautions.set(Caution::Interruptible, !firm && !namesPlan(limits, offer.plan));
    const DeviceClass grade = offer.accelerator->deviceClass;
    const bool wanted = quoted || task.demand == Demand::Hold || isNamed(limits.accelerators, offer.accelerator->id) ||
                        (offer.purchase && task.context.owned.site == Site::Edge);
    cautions.set(Caution::NotDataCenter, grade != DeviceClass::DataCenter && grade != DeviceClass::Cpu && !wanted);
    return cautions;
}

void judge(Option& option, const WorkloadContext& task, const OfferTerms& terms, Money resaleAtRisk)
{
    const Scenario& scenario = task.context.scenario;
    const Offer& offer = *terms.offer;
    Cautions& cautions = option.cautions;
    cautions = cautionsOf(task, offer, terms.quoted);
    (isHourly(terms.contract) ? addCautionsOfHourly : addCautionsOfCommitted)(option, task, terms);
    if (task.demand == Demand::Deadline)
        cautions.set(Caution::TightDeadline, option.start + option.longest > task.due);
    else if (option.mostDevices > option.devices)
        cautions.set(Caution::NoRoomToGrow, option.mostDevices * offer.deviceShare > terms.supply.devices);
    cautions.set(Caution::LateDelivery, task.demand != Demand::Deadline && !insistsOn(scenario.limits, offer.plan) &&
                                            option.wait - task.earliestStart > scenario.judgment.longestWait);
    if (offer.purchase) {
        cautions.set(Caution::UnknownLeadTime, restsOnLeadTime(option, task, terms));
        cautions.set(Caution::Resale, resaleAtRisk > Money{} && !insistsOn(scenario.limits, offer.plan));
    }
    cautions.set(Caution::NeedsQuote, option.kind == OptionKind::ToQuote && !terms.quoted);
    cautions.set(Caution::OutsideLimits, option.kind == OptionKind::ToQuote && !scenario.limits.plans.empty() &&
                                             !isNamed(scenario.limits.plans, idOf(PricingModel::Reserved)));
    setConcern(option, scenario);
    if (scenario.risk == Risk::Any)
        return;
    if (cautions.has(Caution::Resale))
        option.margin += resaleAtRisk;
    if (cautions.has(Caution::NeedsQuote))
        option.margin += option.cost.presentValue * scenario.judgment.quoteMargin;
}

void setConcern(Option& option, const Scenario& scenario)
{
    const int concern = option.cautions.concern();
    option.concern = scenario.risk == Risk::Any ? concern / barredConcern * barredConcern : concern;
}

void weighEvidence(std::vector<Option>& options, const Scenario& scenario)
{
    constexpr double worthSaying = 1.05;
    double surest = 0;
    for (const Option& option : options) {
        if (!option.estimate->range.anchored)
            surest = std::max(surest, option.estimate->range.low);
    }
    for (Option& option : options) {
        const double doubt = surest / option.estimate->range.low;
        if (doubt < worthSaying || isNamed(scenario.limits.accelerators, option.offer->accelerator->id))
            continue;
        option.cautions.set(Caution::ThinEvidence);
        if (scenario.risk == Risk::Production)
            option.margin +=
                std::max(Money{}, option.cost.presentValue - option.route->portingPresentValue) * (doubt - 1);
    }
}

bool standsBefore(const Option& a, const Option& b, Aim aim)
{
    if (a.concern != b.concern)
        return a.concern < b.concern;
    if (aim != Aim::LowestCost) {
        const auto figure = [&](const Option& option) {
            return !option.hasHardware()        ? HUGE_VAL
                   : aim == Aim::EarliestFinish ? option.finish().base
                                                : option.energy.value_or(Energy{HUGE_VAL}).base;
        };
        // Differences this small are noise, and cost decides.
        constexpr double alike = 1.001;
        if (figure(a) * alike < figure(b) || figure(b) * alike < figure(a))
            return figure(a) < figure(b);
    }
    return a.judgedValue() < b.judgedValue();
}

} // namespace ridgepoint
