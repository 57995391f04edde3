#include "analysis/trial.h"
#include "plan/search.h"
#include "ranking/judgment.h"

#include <map>

namespace ridgepoint {

void addIdsOf(OfferIds& ids, const Option& option)
{
    addIfMissing(ids, option.id());
    if (option.basis)
        addIfMissing(ids, option.basis->id);
}

const Option* Trial::find(const Option& row) const
{
    if (const Option* same = result().find(row.id()); same || !row.basis)
        return same;
    const Option* underneath = result().find(row.basis->id);
    return underneath && underneath->concern <= row.concern ? underneath : nullptr;
}

Duel Trial::duel(double x, const Option& holder, const Option& challenger) const
{
    const auto costOf = [&](const Option& row, const Option& opponent) {
        const Option *own = find(row), *other = find(opponent);
        return presentValueOf(own && other && own->concern > std::max(row.concern, other->concern) ? nullptr : own);
    };
    return {x, costOf(holder, challenger), costOf(challenger, holder)};
}

Trials::Trials(const Study& study)
    : m_study(study), m_base(applyVariant(study.comparison.scenario, {})),
      m_ownCache(study.comparison.catalog, study.comparison.offerIndex)
{
}

Trial Trials::run(const OfferIds& offers, const Change& change, const NumberMap& speedFactors)
{
    const size_t workload = m_study.workload;
    if (m_study.stopped())
        return {.comparison = {.workloads = std::vector<WorkloadComparison>(workload + 1)}, .workload = workload};
    Scenario changed = m_base;
    if (change)
        change(changed);
    // Other jobs stay out of the caller's cache, where they would push out the one that the next keystroke needs.
    const bool sameJob = changed.workloads[workload].job == m_base.workloads[workload].job;
    EstimateCache* cache = sameJob && m_study.cache ? m_study.cache : &m_ownCache;
    Probe probe{.offers = offers, .speedFactors = speedFactors};
    // A shared GPU exists only together with the other workloads.
    if (std::ranges::none_of(offers, [](const std::string& id) { return id.starts_with("shared/"); })) {
        probe.totalsOnly = true;
        probe.workload = workload;
    }
    const Aim aim = changed.aim;
    Trial trial{compare(m_study.comparison.catalog, std::move(changed), cache, probe), workload};
    if (const Option* best = trial.best(); best && isSetAside(*best)) {
        WorkloadComparison& result = trial.comparison.workloads[workload];
        result.recommended = bestOption(result, aim, [&](const Option& option) { return !isSetAside(option); });
        result.requested = result.recommended;
    }
    return trial;
}

/// Today's bill follows no input, and a row that the study bars for no caution of its own stays barred.
bool Trials::isSetAside(const Option& option) const
{
    if (option.kind == OptionKind::Offer)
        return false;
    const Option* own = m_study.result().find(option.id());
    if (isJoint(option) || option.kind == OptionKind::ChangeNothing)
        return !own || own != m_study.leader();
    return own && own->isBarred() && own->cautions.concern() < barredConcern;
}

Trial Trials::at(const OfferIds& offers, const Input& input, double value)
{
    return run(offers, [&](Scenario& scenario) { input.set(scenario, value); });
}

bool Trials::changesJob(const Input& input) const
{
    Scenario changed = m_base;
    const Field& field = *input.field;
    input.set(changed, input.get(m_base) == FieldValue{field.min} ? field.max : field.min);
    return changed.workloads[m_study.workload].job != m_base.workloads[m_study.workload].job;
}

OfferIds Trials::idsOf(const std::vector<size_t>& options) const
{
    OfferIds ids;
    for (const size_t index : options)
        addIdsOf(ids, option(index));
    return ids;
}

const OfferIds& Trials::rivalIds()
{
    const Option* leader = m_study.leader();
    if (!leader || !m_rivalIds.empty())
        return m_rivalIds;
    addIdsOf(m_rivalIds, *leader);
    struct Kept {
        const Option* smallest = nullptr;
        int supply = -1;
    };
    std::map<std::tuple<const Accelerator*, PricingModel, OptionKind>, Kept> groups;
    for (const Option& option : m_study.result().options) {
        if (!isFairRival(*leader, option))
            continue;
        Kept& kept = groups[{option.offer->accelerator, option.offer->plan, option.kind}];
        if (!kept.smallest || option.instancePrice < kept.smallest->instancePrice)
            kept.smallest = &option;
        if (const int supply = supplyCapOf(scenario().supply, *option.offer).devices; supply > kept.supply) {
            kept.supply = supply;
            addIdsOf(m_rivalIds, option);
        }
    }
    for (const auto& [group, kept] : groups)
        addIdsOf(m_rivalIds, *kept.smallest);
    return m_rivalIds;
}

std::optional<size_t> Trials::indexOf(const Option* option) const
{
    const Option* own = option ? m_study.result().find(option->id()) : nullptr;
    return own ? std::optional(m_study.result().indexOf(*own)) : std::nullopt;
}

std::optional<Money> presentValueOf(const Option* option)
{
    return option ? std::optional(option->cost.presentValue) : std::nullopt;
}

double quotablePrice(const Scenario& scenario, const Option& option)
{
    for (const Quote& quote : scenario.quotes) {
        if (option.id() == "quote/" + quote.id)
            return quote.price;
    }
    const Purchase* purchase = option.basis->purchase;
    if (!purchase)
        return priceOf(scenario.terms, *option.basis).value_or(MoneyRate{}) / units::usdPerHour;
    const auto quote = scenario.terms.purchaseQuotes.find(purchase->id);
    return quote == scenario.terms.purchaseQuotes.end() ? purchase->price / units::usd : quote->second;
}

void quotePrice(Scenario& scenario, const Offer& offer, double price)
{
    const auto quote =
        std::ranges::find_if(scenario.quotes, [&](const Quote& one) { return offer.id == "quote/" + one.id; });
    if (quote != scenario.quotes.end())
        quote->price = price;
    else if (offer.purchase)
        scenario.terms.purchaseQuotes[offer.purchase->id] = price;
    else
        scenario.terms.quotes[offer.id] = price;
}

std::optional<Sweep> rentChangeSweep(const Study& study)
{
    const Option* leader = study.leader();
    if (!leader || (leader->finish() <= 3 * units::month && !isBought(*leader)))
        return std::nullopt;
    return sweepOf(study.comparison.scenario, {findField(rentChangeKey, false)});
}

ResaleShares resaleSharesOf(const Comparison& comparison, const Option& bought)
{
    const std::optional<OfferTerms> terms = termsOf(Context(comparison), *bought.basis);
    const auto shareAt = [&](RangeEnd end) {
        const Contract& contract = terms.value().contract;
        const auto* block = std::get_if<Block>(&contract);
        const Purchased purchase = purchasedAt(end, block ? block->servers.value() : std::get<Purchased>(contract));
        return resaleShareAfter(purchase, purchase.holding);
    };
    return {{findField("ownership.resale_share", false)},
            shareAt(RangeEnd::High),
            shareAt(RangeEnd::Expected),
            shareAt(RangeEnd::Low)};
}

} // namespace ridgepoint
