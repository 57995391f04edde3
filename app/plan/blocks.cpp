#include "plan/blocks.h"

#include "core/numbers.h"
#include "plan/overflow.h"
#include "ranking/exclusions.h"
#include "ranking/judgment.h"
#include "ranking/pricing.h"
#include "ranking/ranking.h"

namespace ridgepoint {

namespace {

/// A block costs the same at any size, so the work is sized as if each hour cost a little: to leave most room.
constexpr Hourly nominalRent{1e-3 * units::usdPerHour};

/// The same load, with its periods cut wherever the block's size changes.
LoadProfile cutAtSteps(LoadProfile load, const Block& block, Duration start)
{
    for (size_t i = 0; i < load.periods.size(); start += load.periods[i++].length) {
        const LoadPeriod whole = load.periods[i];
        const auto step = std::ranges::find_if(
            block.steps, [&](const Block::Step& next) { return next.from > start + units::second; });
        if (step == block.steps.end() || step->from > start + whole.length - units::second)
            continue;
        load.periods[i].length = step->from - start;
        load.periods.insert(load.periods.begin() + static_cast<std::ptrdiff_t>(i) + 1,
                            {whole.length - load.periods[i].length, whole.factor});
    }
    return load;
}

class BlockRow {
public:
    BlockRow(const WorkloadContext& task, EstimateCache::Entry& estimates, const Probe& probe, const OfferTerms& terms)
        : m_task(task), m_estimates(estimates), m_probe(probe), m_terms(terms), m_block(std::get<Block>(terms.contract))
    {
    }

    /// The earliest start that works.
    std::optional<Option> best()
    {
        std::optional<Option> row;
        if (m_task.demand != Demand::Deadline && !m_task.holdsOneCluster())
            row = withOverflow();
        for (const Block::Step& step : m_block.steps) {
            if (std::optional<Option> whole =
                    step.instances > 0 && (!row || m_task.demand == Demand::Deadline) ? within(step) : std::nullopt;
                whole && (!row || standsBefore(*whole, *row, m_task.context.scenario.aim)))
                row = std::move(whole);
        }
        return row;
    }

    std::string whyNot() const
    {
        if (m_rejection && m_rejection->cause != RejectionCause::Supply)
            return exclusionOf(m_task, *m_rejection).reason;
        return m_rejection ? "the workload needs " + formatCount(m_rejection->devices, "device") +
                                 ", which is more than it has."
                           : "it is not available for the full duration of the workload.";
    }

private:
    std::optional<Option> sized(Duration wait, int mostDevices)
    {
        OfferTerms proxy = m_terms;
        proxy.contract = nominalRent;
        proxy.credit = {};
        proxy.wait = wait;
        proxy.supply.devices = mostDevices;
        OfferOutcome outcome = sizeOn(m_task, m_estimates, m_probe, proxy);
        if (!outcome.option && outcome.rejection)
            keepNearest(m_rejection, *outcome.rejection);
        return std::move(outcome.option);
    }

    Resource resourceFrom(Duration start) const { return {m_terms, start, {}, m_terms.offer->id}; }

    std::optional<Option> within(const Block::Step& step)
    {
        std::optional<Option> option = sized(step.from, step.instances * m_terms.offer->devices);
        if (!option)
            return std::nullopt;
        const auto usageAt = [&](RangeEnd end) { return sizingOf(m_task, *option, m_terms, end).usage; };
        Resource block = resourceFrom(option->start);
        block.usage = {usageAt(RangeEnd::Expected), usageAt(RangeEnd::Low), usageAt(RangeEnd::High)};
        if (!m_block.holds(block.usage.expected, block.start))
            return std::nullopt;
        return finished(*option, {{block}, {deploymentOf(m_task, *option)}});
    }

    std::optional<Option> withOverflow()
    {
        std::optional<Option> option = sized({}, std::numeric_limits<int>::max());
        if (!option)
            return std::nullopt;
        const LoadProfile load = cutAtSteps(m_task.load, m_block, option->start);
        Resource block = resourceFrom(option->start), overflow{m_terms, option->start};
        const auto split = [&](RangeEnd end, Usage& onBlock, Usage& rented) {
            const Needs needs(load, sizerOf(m_task, *option, m_terms, speedAt(end, option->estimate->range)));
            Duration at = option->start;
            for (size_t i = 0; i < load.periods.size(); at += load.periods[i++].length)
                needs.splitPeriod(i, std::min(needs.peakIn(i), m_block.instancesDuring(at, load.periods[i].length)),
                                  onBlock, rented);
        };
        split(RangeEnd::Expected, block.usage.expected, overflow.usage.expected);
        split(RangeEnd::Low, block.usage.low, overflow.usage.low);
        split(RangeEnd::High, block.usage.high, overflow.usage.high);
        if (block.instances() == 0)
            return std::nullopt;

        std::optional<Option> best;
        for (const OfferTerms& rent :
             peakOf(overflow.usage.high) > 0 ? rentsFor(overflow.devices()) : std::vector<OfferTerms>()) {
            overflow.terms = rent;
            Plan plan{{block, overflow}, {deploymentOf(m_task, *option)}};
            plan.deployments.front().allocations = {{0, overflow.instances() > 0 ? Role::Base : Role::Whole},
                                                    {1, Role::Overflow}};
            if (Option row = finished(*option, std::move(plan)); !best || row.judgedValue() < best->judgedValue())
                best = std::move(row);
        }
        if (!best && overflow.instances() == 0)
            return finished(*option, {{block}, {deploymentOf(m_task, *option)}});
        return best;
    }

    /// On demand: the cheapest that can supply so many, and the cheapest at each provider where there is credit.
    std::vector<OfferTerms> rentsFor(int devices) const
    {
        std::vector<OfferTerms> rents;
        const auto addCheapestAt = [&](const std::string& provider) {
            for (const OfferTerms& rent : overflowsFor(m_task, *m_terms.offer, [&](const OfferTerms& terms) {
                     return terms.offer->plan == PricingModel::OnDemand && terms.supply.devices >= devices &&
                            (provider.empty() || terms.offer->provider->id == provider);
                 }))
                rents.push_back(rent);
        };
        addCheapestAt({});
        for (const auto& credit : m_task.context.scenario.terms.credits)
            addCheapestAt(credit.first);
        return rents;
    }

    Option finished(Option option, Plan plan) const
    {
        const Context& context = m_task.context;
        const Limits& limits = context.scenario.limits;
        const Offer& offer = *m_terms.offer;
        const BlockOffer& source = *context.owned.blockOf(offer);
        option.kind = source.isQuote() ? OptionKind::Quote : OptionKind::Owned;
        option.wait = std::min(option.start, m_block.from());
        option.purchasePrice = m_block.servers ? m_block.servers->price : Money{};
        const Resource& block = plan.resources.front();
        Charges usual, soldPoorly;
        addCharges(usual, m_block, block.usage.expected, block.start);
        addCharges(soldPoorly, contractAt(RangeEnd::High, m_block), block.usage.expected, block.start);
        const Money resaleAtRisk =
            presentValue(soldPoorly, context.discounting) - presentValue(usual, context.discounting);
        setTotalsOfResources(option, plan);
        option.energy.reset();
        option.peakPower.reset();
        adoptPlan(option, std::move(plan), context);

        const std::optional<Date> expiry =
            source.isQuote() ? context.scenario.quotes[source.index].validUntil : std::nullopt;
        option.cautions.set(Caution::ExpiredQuote, expiry && *expiry < context.date);
        option.cautions.set(Caution::ShortReservation,
                            offer.plan == PricingModel::Reserved && m_block.term > Duration{} &&
                                m_block.term + units::day < std::min(option.finish() - m_block.from(), units::year));
        option.cautions.set(Caution::Resale, resaleAtRisk > Money{});
        option.cautions.set(Caution::OutsideLimits,
                            !allowsAccelerator(limits, *offer.accelerator) ||
                                !allowsCountry(context.catalog, limits, offer.country) ||
                                (limits.onPremisesOnly && offer.plan == PricingModel::Reserved) ||
                                option.cost.cashOut() > limits.budget.value_or(option.cost.cashOut()));
        option.margin = context.scenario.risk == Risk::Production ? resaleAtRisk : Money{};
        setConcern(option, context.scenario);
        return option;
    }

    const WorkloadContext& m_task;
    EstimateCache::Entry& m_estimates;
    const Probe& m_probe;
    const OfferTerms& m_terms;
    const Block& m_block;
    std::optional<Rejection> m_rejection;
};

} // namespace

void addBlockRows(WorkloadComparison& result, const WorkloadContext& task, EstimateCache::Entry& estimates,
                  const Probe& probe)
{
    for (const BlockOffer& block : task.context.owned.blocks) {
        const Offer& offer = block.offer;
        if (!probe.wants(offer.id))
            continue;
        Exclusion left{offer.accelerator, ExclusionCause::Hardware,
                       "this chip's power draw is unknown, so its operating cost cannot be calculated."};
        if (task.demand == Demand::Hold && offer.accelerator->id != task.workload.holding.accelerator) {
            left.reason = "this workload specifies a different accelerator.";
        } else if (const std::optional<OfferTerms> terms = termsOf(task.context, offer)) {
            BlockRow search(task, estimates, probe, *terms);
            if (std::optional<Option> row = search.best()) {
                insertOption(result, std::move(*row));
                continue;
            }
            left.reason = search.whyNot();
        }
        if (offer.id == task.workload.choice)
            result.choiceRejected = left;
        result.blocksLeftOut.emplace_back(&offer, left.reason);
    }
}

const Resource* overbookedIn(const Plan& plan)
{
    const auto found = std::ranges::find_if(plan.resources, [](const Resource& resource) {
        const auto* block = std::get_if<Block>(&resource.terms.contract);
        return block && !block->holds(resource.usage.expected, resource.start);
    });
    return found == plan.resources.end() ? nullptr : &*found;
}

const Quote* quoteOf(const ComparisonInputs& inputs, const Offer& offer)
{
    const BlockOffer* block = inputs.ownedOffers->blockOf(offer);
    return block && block->isQuote() ? &inputs.scenario.quotes[block->index] : nullptr;
}

Money pricePerUsedDeviceHour(const Option& option)
{
    const double hours = option.paidTime / units::hour * option.utilization * option.offer->devices;
    return hours > 0 ? option.cost.total / hours : Money{};
}

std::optional<double> winningPriceOf(const Comparison& comparison, size_t workload, const Option& quoted)
{
    const WorkloadComparison& result = comparison.workloads[workload];
    const Option* pick = result.at(result.recommended);
    if (quoted.kind != OptionKind::Quote || !pick || pick->cost.presentValue >= quoted.cost.presentValue)
        return std::nullopt;
    // The present value is a straight line in the price, so its value at a price of zero settles it.
    Plan free = *quoted.plan;
    auto& block = std::get<Block>(free.resources.front().terms.contract);
    block.price = {};
    if (block.servers)
        block.servers->price = {};
    const Money rest = price(free, Context(comparison)).cost.presentValue;
    if (rest >= pick->cost.presentValue)
        return std::nullopt;
    return quoteOf(comparison, *quoted.offer)->price *
           ((pick->cost.presentValue - rest) / (quoted.cost.presentValue - rest));
}

} // namespace ridgepoint
