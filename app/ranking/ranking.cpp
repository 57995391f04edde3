#include "ranking/ranking.h"

#include "ranking/exclusions.h"
#include "ranking/judgment.h"
#include "ranking/offer_search.h"
#include "ranking/route.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <iterator>
#include <mutex>
#include <span>
#include <utility>

namespace ridgepoint {

namespace {

/// Room for the mix, the APIs and the like, so that adding them does not copy the ranking.
constexpr size_t otherRows = 64;

/// What is known of one accelerator so far.
struct Standing {
    std::shared_ptr<const Route> route; ///< Null until an offer passes the limits.
    bool routeMissing = false;
    bool ranked = false;
    bool onSale = false;
    Rejections rejections;
    std::optional<Rejection> beyondSupply;
    Money rentBeyondSupply;
};

int mostDevicesJoined(const Machine& machine)
{
    if (machine.network)
        return std::numeric_limits<int>::max();
    return machine.accelerator->podMachineDevices == machine.devices ? machine.accelerator->linkDomain
                                                                     : machine.devices;
}

/// Lowest present value first; of equals, the one that keeps more credit, then one in the United States, where prices
/// are quoted and supply is deepest.
bool costsLess(const Option& a, const Option& b)
{
    const auto key = [](const Option& option) {
        return std::tuple(option.cost.presentValue, option.cost.creditsUsed(), option.offer->country != "US",
                          std::string_view(option.id()));
    };
    return key(a) < key(b);
}

/// Two rankers share a catalog out between them, an accelerator at a time.
struct SharedRanking {
    std::atomic<size_t> nextAccelerator = 0;
    std::mutex estimates;
};

class Ranker {
public:
    Ranker(const WorkloadContext& task, EstimateCache::Entry& estimates, const Probe& probe)
        : m_task(task), m_context(task.context), m_estimates(estimates), m_probe(probe), m_search(task, probe),
          m_standings(task.context.catalog.accelerators().size())
    {
    }

    WorkloadComparison run();
    WorkloadComparison runWith(Ranker& partner);
    OfferOutcome sizeAlone(const OfferTerms& terms)
    {
        return tryTerms(terms, m_context.usable(machineOf(*terms.offer)), standingOf(*terms.offer->accelerator),
                        OptionKind::Offer);
    }

private:
    Standing& standingOf(const Accelerator& accelerator)
    {
        return m_standings[&accelerator - m_context.catalog.accelerators().data()];
    }
    bool isCandidate(const Accelerator& accelerator) const;
    const Candidates& candidatesOn(const Machine& machine);
    void tryOffers(const Machine& listed, std::span<const Offer* const> offers);
    OfferOutcome tryOffer(const Offer& offer, const Machine& machine, Standing& standing, OptionKind kind);
    OfferOutcome tryTerms(const OfferTerms& terms, const Machine& machine, Standing& standing, OptionKind kind);
    void tryAlone(const Offer* offer) { tryOffers(machineOf(*offer), {&offer, 1}); }
    bool wantsQuote(const Offer& offer, const OfferOutcome& outcome) const;
    void reserveRows();
    std::vector<size_t> takeAccelerators(SharedRanking& shared);
    WorkloadComparison finish();
    void sortOptions();
    void addPurchaseBreakEvens();
    void addExclusions();

    const WorkloadContext& m_task;
    const Context& m_context;
    EstimateCache::Entry& m_estimates;
    const Probe& m_probe;
    OfferSearch m_search;
    std::vector<Standing> m_standings;
    WorkloadComparison m_result;
    std::mutex* m_estimatesGuard = nullptr; ///< Only while two threads rank.
    // Of the machine at hand.
    const Candidates* m_candidates = nullptr;
    std::deque<FeasibleSizes> m_sizes;
};

bool Ranker::isCandidate(const Accelerator& accelerator) const
{
    return allowsAccelerator(m_context.scenario.limits, accelerator) &&
           (m_task.demand != Demand::Hold || accelerator.id == m_task.workload.holding.accelerator);
}

const Candidates& Ranker::candidatesOn(const Machine& machine)
{
    const auto guard = [this] {
        return m_estimatesGuard ? std::unique_lock(*m_estimatesGuard) : std::unique_lock<std::mutex>();
    };
    {
        const auto lock = guard();
        for (const auto& [known, candidates] : m_estimates.machines) {
            if (known == machine)
                return candidates;
        }
    }
    Candidates found =
        m_task.demand == Demand::Hold ? Candidates{{heldDevice(machine)}} : candidatesFor(m_task.job, machine);
    const auto lock = guard();
    return m_estimates.machines.emplace_back(machine, std::move(found)).second;
}

OfferOutcome Ranker::tryOffer(const Offer& offer, const Machine& machine, Standing& standing, OptionKind kind)
{
    const auto missing = [&](RejectionCause cause) { return OfferOutcome{.rejection = Rejection{cause, &offer}}; };
    if (const auto cause = m_context.eligibility.rejectionOf(offer))
        return missing(*cause);
    if (offer.plan == PricingModel::Serverless && m_task.demand == Demand::Hold)
        return missing(RejectionCause::Form);
    std::optional<OfferTerms> terms = termsOf(m_context, offer);
    if (!terms)
        return missing(RejectionCause::Price);
    if (kind == OptionKind::ToQuote)
        terms = termsToQuote(m_context, *terms);
    return tryTerms(*terms, machine, standing, kind);
}

OfferOutcome Ranker::tryTerms(const OfferTerms& terms, const Machine& machine, Standing& standing, OptionKind kind)
{
    const Offer& offer = *terms.offer;
    const auto missing = [&](RejectionCause cause, double needed = 0) {
        return OfferOutcome{.rejection = Rejection{cause, &offer, needed, 0, m_candidates}};
    };
    const Accelerator& accelerator = *offer.accelerator;
    if (!standing.route) {
        standing.routeMissing = missingRoute(m_task.job, accelerator, m_context.catalog).has_value();
        standing.route = std::make_shared<const Route>(routeTo(m_task.job, accelerator, m_context));
    }
    if (standing.routeMissing)
        return missing(RejectionCause::Software);
    if (offer.purchase && m_task.demand == Demand::Rate &&
        terms.wait > m_task.earliestStart + m_task.length * longestWaitOfService)
        return missing(RejectionCause::LateDelivery, terms.wait / units::second);
    const Conditions conditions{startOf(m_task, terms, *standing.route), terms.monthlyInterruptions};
    if (m_task.demand == Demand::Deadline &&
        conditions.start + m_context.scenario.reliability.startUpTime >= m_task.due)
        return missing(RejectionCause::LateStart, conditions.start / units::second);
    if (m_task.holdsOneCluster() && m_task.load.peak() > mostDevicesJoined(machine))
        return missing(RejectionCause::Fabric);

    if (!m_candidates)
        m_candidates = &candidatesOn(machine);
    if (m_candidates->estimates.empty()) // The largest machine gives the most telling reason.
        return missing(RejectionCause::Hardware, -machine.devices * machine.deviceShare * (machine.network ? 1000 : 1));
    const auto known = std::ranges::find(m_sizes, conditions, &FeasibleSizes::conditions);
    if (known != m_sizes.end())
        return m_search.best(terms, standing.route, *known, kind);
    const auto factor = m_probe.speedFactors.find(accelerator.id);
    const double speed = factor == m_probe.speedFactors.end() || m_task.demand == Demand::Hold ? 1 : factor->second;
    return m_search.best(terms, standing.route, m_sizes.emplace_back(m_task, machine, *m_candidates, conditions, speed),
                         kind);
}

/// Work with an end, on more devices than can be had on demand, is what reservations are negotiated for.
bool Ranker::wantsQuote(const Offer& offer, const OfferOutcome& outcome) const
{
    const bool tooMany = outcome.option ? outcome.option->cautions.has(Caution::LargeCluster)
                                        : outcome.rejection && outcome.rejection->cause == RejectionCause::Supply;
    return tooMany && m_task.demand == Demand::Deadline && offer.plan == PricingModel::OnDemand &&
           offer.listing == Listing::Listed && m_probe.wants(toQuoteId(offer));
}

void Ranker::tryOffers(const Machine& listed, std::span<const Offer* const> offers)
{
    if (!isCandidate(*listed.accelerator))
        return;
    const Machine machine = m_context.usable(listed);
    Standing& standing = standingOf(*machine.accelerator);
    m_candidates = nullptr;
    m_sizes.clear();
    for (const Offer* offer : offers) {
        OfferOutcome outcome = tryOffer(*offer, machine, standing, OptionKind::Offer);
        if (wantsQuote(*offer, outcome)) {
            if (std::optional<Option> reserved = tryOffer(*offer, machine, standing, OptionKind::ToQuote).option)
                m_result.options.push_back(std::move(*reserved));
        }
        standing.onSale |= offer->purchase != nullptr;
        if (outcome.option) {
            standing.ranked = true;
            m_result.options.push_back(std::move(*outcome.option));
        } else if (outcome.rejection) {
            if (offer->id == m_task.workload.choice)
                m_result.choiceRejected = exclusionOf(m_task, *outcome.rejection);
            keepNearest(offer->purchase ? standing.rejections.bought : standing.rejections.rented, *outcome.rejection);
            if (outcome.rentBeyondSupply > Money{} && outcome.rejection->cause == RejectionCause::Supply &&
                (!standing.beyondSupply || outcome.rentBeyondSupply < standing.rentBeyondSupply)) {
                standing.beyondSupply = outcome.rejection;
                standing.rentBeyondSupply = outcome.rentBeyondSupply;
            }
        }
    }
}

void Ranker::sortOptions()
{
    // Options are large, so their places are sorted and each is moved once.
    std::vector<Option>& options = m_result.options;
    std::vector<std::pair<Money, size_t>> order;
    order.reserve(options.size());
    for (size_t i = 0; i < options.size(); ++i)
        order.emplace_back(options[i].cost.presentValue, i);
    std::ranges::sort(order, [&](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first : costsLess(options[a.second], options[b.second]);
    });
    for (size_t first = 0; first < order.size(); ++first) {
        if (order[first].second == first)
            continue;
        Option lifted = std::move(options[first]);
        size_t hole = first;
        while (order[hole].second != first) {
            const size_t from = std::exchange(order[hole].second, hole);
            options[hole] = std::move(options[from]);
            hole = from;
        }
        order[hole].second = hole;
        options[hole] = std::move(lifted);
    }
}

void Ranker::addPurchaseBreakEvens()
{
    for (Option& bought : m_result.options) {
        const Offer& offer = *bought.offer;
        if (!offer.purchase)
            continue;
        const auto rented = std::ranges::find_if(m_result.options, [&](const Option& other) {
            return other.offer->accelerator == offer.accelerator && other.offer->plan == PricingModel::OnDemand;
        });
        const std::optional<MoneyRate> rent =
            rented != m_result.options.end()
                ? rented->instancePrice / (rented->offer->devices * rented->offer->deviceShare)
                : m_context.index.usualPrice(*offer.accelerator);
        const std::optional<OfferTerms> terms = termsOf(m_context, offer);
        if (rent && terms)
            bought.breakEvenUtilization =
                breakEvenUtilization(std::get<Purchased>(terms->contract), *rent * offer.devices, m_context.discounting,
                                     bought.instances, bought.start);
    }
}

void Ranker::addExclusions()
{
    const Limits& limits = m_context.scenario.limits;
    for (const Accelerator& accelerator : m_context.catalog.accelerators()) {
        if (!allowsAccelerator(limits, accelerator))
            continue;
        const Standing& standing = standingOf(accelerator);
        if (!isCandidate(accelerator)) {
            m_result.excluded.push_back({&accelerator, ExclusionCause::Limit,
                                         "this workload specifies a different accelerator.", "accelerator"});
        } else if (!standing.ranked) {
            m_result.excluded.push_back(exclusionOf(m_task, accelerator, standing.rejections));
        } else {
            if (!standing.onSale && allowsBuying(limits))
                m_result.notForSale.push_back(notForSale(m_context, accelerator));
            if (const auto& bought = standing.rejections.bought;
                bought && bought->cause == RejectionCause::LateDelivery)
                m_result.notForSale.push_back(exclusionOf(m_task, *bought));
            const Option* best = m_result.first([&](const Option& option) {
                return option.offer->accelerator == &accelerator && option.kind == OptionKind::Offer;
            });
            if (standing.beyondSupply && best->cost.liability > Money{} && standing.rentBeyondSupply < best->cost.total)
                m_result.beyondSupply.push_back(exclusionOf(m_task, *standing.beyondSupply));
        }
    }
}

void Ranker::reserveRows()
{
    m_result.options.reserve(m_context.catalog.offers().size() + m_context.owned.offers.size() + otherRows);
}

std::vector<size_t> Ranker::takeAccelerators(SharedRanking& shared)
{
    m_estimatesGuard = &shared.estimates;
    reserveRows();
    std::vector<size_t> taken;
    const auto& accelerators = m_context.catalog.accelerators();
    for (size_t next = shared.nextAccelerator++; next < accelerators.size(); next = shared.nextAccelerator++) {
        taken.push_back(next);
        for (const MachineGroup& group : m_context.index.groups()) {
            if (group.machine.accelerator == &accelerators[next])
                tryOffers(group.machine, group.offers);
        }
    }
    m_estimatesGuard = nullptr;
    return taken;
}

WorkloadComparison Ranker::runWith(Ranker& partner)
{
    SharedRanking shared;
    auto partnersShare = std::async(std::launch::async, [&] { return partner.takeAccelerators(shared); });
    takeAccelerators(shared);
    for (const size_t accelerator : partnersShare.get())
        m_standings[accelerator] = std::move(partner.m_standings[accelerator]);
    std::ranges::move(partner.m_result.options, std::back_inserter(m_result.options));
    if (partner.m_result.choiceRejected)
        m_result.choiceRejected = partner.m_result.choiceRejected;
    return finish();
}

WorkloadComparison Ranker::run()
{
    if (m_probe.offers.empty()) {
        reserveRows();
        for (const MachineGroup& group : m_context.index.groups())
            tryOffers(group.machine, group.offers);
    }
    for (auto id = m_probe.offers.begin(); id != m_probe.offers.end(); ++id) {
        if (const Offer* offer = m_context.index.find(*id); offer && std::find(m_probe.offers.begin(), id, *id) == id)
            tryAlone(offer);
    }
    return finish();
}

/// Adds what can be bought, and puts all in order.
WorkloadComparison Ranker::finish()
{
    for (const Offer& offer : m_context.owned.offers) {
        if (m_probe.wants(offer.id))
            tryAlone(&offer);
    }
    weighEvidence(m_result.options, m_context.scenario);
    sortOptions();
    if (m_result.options.size() < m_result.options.capacity() / 2)
        m_result.options.shrink_to_fit();
    if (!m_probe.totalsOnly) {
        addPurchaseBreakEvens();
        addExclusions();
    }
    return std::move(m_result);
}

} // namespace

WorkloadComparison rankOffers(const WorkloadContext& task, EstimateCache::Entry& estimates, const Probe& probe)
{
    return Ranker(task, estimates, probe).run();
}

WorkloadComparison rankOffersOnTwoThreads(const WorkloadContext& task, EstimateCache::Entry& estimates)
{
    const Probe everything;
    Ranker partner(task, estimates, everything);
    return Ranker(task, estimates, everything).runWith(partner);
}

OfferOutcome sizeOn(const WorkloadContext& task, EstimateCache::Entry& estimates, const Probe& probe,
                    const OfferTerms& terms)
{
    return Ranker(task, estimates, probe).sizeAlone(terms);
}

void insertOption(WorkloadComparison& result, Option option)
{
    const auto costlier = std::ranges::upper_bound(result.options, option, costsLess);
    result.options.insert(costlier, std::move(option));
}

} // namespace ridgepoint
