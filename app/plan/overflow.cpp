#include "plan/overflow.h"

#include "ranking/judgment.h"

namespace ridgepoint {

Needs::Needs(const LoadProfile& profile, const Sizer& sizer) : m_profile(profile)
{
    m_instances.reserve(m_profile.periods.size() * m_profile.levels.size());
    m_busy.reserve(m_instances.capacity());
    for (const LoadPeriod& period : m_profile.periods) {
        for (const LoadLevel& level : m_profile.levels) {
            const double held = m_profile.autoscale ? level.load : m_profile.levels.front().load;
            m_instances.push_back(sizer.instancesAt(held * period.factor));
            m_busy.push_back(sizer.busyAt(level.load * period.factor));
        }
    }
}

int Needs::usual() const
{
    const size_t levels = m_profile.levels.size();
    size_t median = 0; // The levels fall from the peak.
    double share = m_profile.levels.front().share;
    while (share < 0.5 && median + 1 < levels)
        share += m_profile.levels[++median].share;
    int most = 0;
    for (size_t at = median; at < m_instances.size(); at += levels)
        most = std::max(most, m_instances[at]);
    return most;
}

void Needs::splitPeriod(size_t period, int base, Usage& onBase, Usage& overflow) const
{
    const Duration length = m_profile.periods[period].length;
    UsageSpan below{length, base}, above{length};
    size_t at = period * m_profile.levels.size();
    for (const LoadLevel& level : m_profile.levels) {
        const int extra = std::max(0, m_instances[at] - base);
        below.running += level.share * (m_instances[at] - extra);
        below.busy += level.share * std::min<double>(m_busy[at], base);
        above.running += level.share * extra;
        above.busy += level.share * std::max(0.0, m_busy[at] - base);
        above.peak = std::max(above.peak, extra);
        ++at;
    }
    onBase.push_back(below);
    overflow.push_back(above);
}

void Needs::split(int base, Usage& onBase, Usage& overflow) const
{
    onBase.clear();
    overflow.clear();
    for (size_t period = 0; period < m_profile.periods.size(); ++period)
        splitPeriod(period, base, onBase, overflow);
}

std::vector<OfferTerms> overflowsFor(const WorkloadContext& task, const Offer& base,
                                     const std::function<bool(const OfferTerms&)>& accept)
{
    const Context& context = task.context;
    std::vector<OfferTerms> found;
    const auto consider = [&](const Offer* offer) {
        if (!offer || (offer->plan != PricingModel::OnDemand && offer->plan != PricingModel::Spot) ||
            offer->listing != Listing::Listed || context.eligibility.rejectionOf(*offer))
            return;
        const std::optional<OfferTerms> terms = termsOf(context, *offer);
        const Cautions cautions = cautionsOf(task, *offer, terms && terms->quoted);
        if (!terms || (context.scenario.risk == Risk::Production &&
                       (cautions.has(Caution::OldPrice) || cautions.has(Caution::OutOfStock))))
            return;
        if (accept && !accept(*terms))
            return;
        const auto rival =
            std::ranges::find(found, offer->plan, [](const OfferTerms& other) { return other.offer->plan; });
        if (rival == found.end())
            found.push_back(*terms);
        else if (rentOf(terms->contract) < rentOf(rival->contract))
            *rival = *terms;
    };
    const bool listed = !base.purchase && !context.owned.blockOf(base);
    if (listed) {
        const Offer* twin = context.index.onDemandTwin(base);
        if (twin && twin->region == base.region)
            consider(twin);
        consider(context.index.spotTwin(base));
        if (twin || task.holdsOneCluster())
            return found;
    }
    for (const MachineGroup& group : context.index.groups()) {
        if (group.machine.accelerator != base.accelerator || group.machine.devices != base.devices)
            continue;
        for (const Offer* offer : group.offers) {
            if (!listed || (offer->plan == PricingModel::OnDemand && offer->country == base.country))
                consider(offer);
        }
    }
    return found;
}

} // namespace ridgepoint
