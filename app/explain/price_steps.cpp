#include "explain/price_steps.h"

#include "core/numbers.h"
#include "plan/pricing.h"
#include "plan/without_hardware.h"
#include "ranking/pricing.h"
#include "ranking/route.h"

namespace ridgepoint {

namespace {

Term givenOrFact(const Recorder& record, const char* key, const char* name, const OperatingFact* fact,
                 std::string_view unit, double otherwise)
{
    return record.given(key, name).value_or(fact ? operatingFact(name, *fact, unit)
                                                 : assumption(name, otherwise, unit));
}

/// The steps of one resource, by its kind of contract.
class ContractExplainer {
public:
    ContractExplainer(const Recorder& record, const Placement& placement, const SizeTerms& size, size_t allocation)
        : m_task(placement.task), m_context(m_task.context), m_resource(placement.resource(allocation)),
          m_offer(*m_resource.terms.offer), m_size(size), m_use(size.uses[allocation]),
          m_place(placement.deployment.allocations[allocation]),
          m_owner(m_place.role == Role::Whole ? "" : " of " + std::string(labelOf(m_place.role))),
          m_record(record.side(m_place.role == Role::Whole ? "" : std::string(idOf(m_place.role)) + "_", m_owner))
    {
    }

    ContractTerms run(ChargeBases& bases)
    {
        m_bases = &bases;
        std::visit([this](const auto& contract) { explain(contract); }, m_resource.terms.contract);
        return m_terms;
    }

private:
    void add(ChargeBasis basis, bool signedFor = false)
    {
        basis.owner = m_owner;
        basis.resource = m_place.resource;
        basis.ofContract = true;
        (signedFor ? m_bases->signedFor : m_bases->paid).push_back(std::move(basis));
    }

    void paidTime(const Term& time, std::string note = {})
    {
        m_terms.paidTime = m_record.step({m_owner.empty() ? "paid_hours" : "hours", "paid time", "instance-hours"},
                                         time, std::move(note));
    }

    void rent()
    {
        m_terms.price = m_record.step({"instance_usd_per_hour", "price", "USD/hour"}, yourRent(m_record, m_offer, ""));
        add({CostPart::Compute, PriceId::Instance, m_terms.paidTime, m_terms.price});
        if (const OperatingFact* pue = m_context.index.facility(m_offer).pue; m_resource.terms.power)
            energy(m_use.running, pue ? operatingFact("PUE", *pue, "") : assumption("PUE", 1),
                   m_context.index.facility(m_offer));
    }

    Term energy(const Term& switchedOn, const Term& pue, const Facility& facility)
    {
        const Accelerator& chip = *m_offer.accelerator;
        std::optional<Term> drawn;
        if (const auto nameplate = nameplateOf(m_offer))
            drawn = catalogFact("nameplate power", nameplate->base, "kW", cellsOf(m_offer) + "max_power_kw");
        if (chip.power) {
            const Term share = m_offer.deviceShare == 1 ? Term(1) : figure("share of a device", m_offer.deviceShare);
            const Term rated =
                busyPowerOf(catalogFact("rated power", chip.power->base, "W", "accelerators/" + chip.id + "/tdp_w"),
                            devicesInInstance(m_offer) * share,
                            m_record.input("ownership.server_power_factor", "server power factor"));
            drawn = drawn ? lesserOf(rated, *drawn) : rated;
        }
        Term busy = m_record.step({"busy_power_kw", "busy power", "kW"}, drawn.value_or(Term()));
        const Term idle = m_record.input("ownership.idle_power_share", "idle share");
        const Term used =
            m_record.step({"energy_kwh", "energy", "kWh"}, meteredEnergy(busy, idle, pue, switchedOn, m_use.busy));
        m_terms.energy = used;
        m_record.step({"peak_power_kw", "peak power", "kW"}, m_use.instances * busy * pue);
        if (facility.gridIntensity)
            m_record.step({"carbon_kg", "carbon", "kg CO2e"},
                          used * operatingFact("grid intensity", *facility.gridIntensity, "g/kWh"));
        return busy;
    }

    void explain(const Hourly& hourly)
    {
        const std::string cells = "providers/" + m_offer.provider->id + "/";
        const Term least = catalogFact("minimum billed", hourly.minimum.base, "s", cells + "minimum_billed_s");
        const Term step = catalogFact("billing increment", hourly.increment.base, "s", cells + "billing_increment_s");
        paidTime(m_task.demand != Demand::Deadline ? m_use.running
                 : step.value() > 0                ? m_use.instances * timeBilled(m_size.duration, step, least)
                                                   : m_use.instances * greaterOf(m_size.duration, least));
        rent();
    }

    void explain(const Spot& spot)
    {
        explain(spot.rent);
        const Offer* twin = m_context.index.onDemandTwin(m_offer);
        const Term onDemand = twin ? yourRent(m_record, *twin, " on demand")
                                   : assumption("on-demand price", spot.fallbackPrice.base, "USD/hour");
        add({CostPart::SpotFallback, PriceId::SpotPremium,
             m_terms.paidTime * (1 - m_record.input("reliability.spot_availability", "spot availability")),
             onDemand - m_terms.price,
             twin ? "Hours without spot capacity run on the same instance on demand."
                  : "Hours without spot capacity run at the typical price of this accelerator."});
    }

    void explain(const Commitment& commitment)
    {
        const Usage& usage = m_resource.usage.expected;
        const bool byDay = commitment.shortestTerm != commitment.longestTerm;
        const Term step = figure(byDay ? "one day" : "term", commitment.step().base, byDay ? "hours" : "months");
        const Term shortest = byDay ? figure("shortest term", commitment.shortestTerm.base, "days") : step;
        const Term covered = timeBilled(m_size.duration, step, shortest);
        const bool grows = usage.front().peak != peakOf(usage);
        std::map<Duration, int, std::greater<>> signings;
        forEachSigning(commitment, usage, [&](int instances, Duration, Duration paid) { signings[paid] += instances; });
        Term grown;
        for (const auto& [paid, instances] : signings) {
            const double months = paid / units::month;
            grown = grown + figure("instances paid for " + formatNumber(months, 6) + " months", instances) * months;
        }
        m_terms.paidTime = m_record.step(
            {m_owner.empty() ? "paid_hours" : "hours", "paid time", "instance-hours"},
            grows ? grown * oneMonth() : m_use.instances * covered,
            "Every hour of a term is owed, idle or not. Capacity for growth is committed when it is needed.",
            {m_use.instances, step});
        rent();
        const Term first = grows ? figure("instances committed initially", usage.front().peak) : m_use.instances;
        const Term longest = figure("longest term", commitment.longestTerm.base, "days");
        const Term term = !byDay ? step : covered.value() > longest.value() ? longest : covered;
        add({CostPart::Compute, PriceId::Instance, first * term, m_terms.price,
             "It is owed whether it is used or not."},
            true);
    }

    Term serverPrice()
    {
        const Purchase& purchase = *m_offer.purchase;
        Term price = m_record.entry("terms.purchase_quotes_usd", purchase.id, "unit price")
                         .value_or(catalogFact("unit price", purchase.price.base, "USD", cellsOf(m_offer) + "usd"));
        if (needsHost(purchase))
            price = priceWithHost(price, figure("items", itemsInServer(m_offer)),
                                  m_record.input("ownership.host_usd_per_device", "host cost per device"),
                                  devicesInInstance(m_offer));
        return m_record.step({"purchase_usd", "price of a server", "USD"}, price);
    }

    /// Of its price, what each server and its replacements sell for.
    Term resold(const Purchased& terms, const Term& held, const Term& life, const Term& times)
    {
        const auto given = m_record.given("ownership.resale_share", "resale share");
        const Duration atSale = ageOfLastServer(terms, terms.holding);
        const auto keptAt = [&](const Term& age) {
            if (!given)
                return valueKeptAt(age, assumption("share of value kept each year", terms.yearlyValueKept),
                                   figure("one year", units::year.base, "months"));
            return age.value() >= atSale.base - 1e-3
                       ? *given
                       : valueKeptAt(age, *given, figure("age at the horizon", atSale.base, "months"));
        };
        if (times.value() <= 1)
            return keptAt(held);
        const Term age = m_record.step({"age_at_sale", "age of the last server", "months"}, held - life * (times - 1));
        const Term replaced = keptAt(life), last = keptAt(age);
        return replaced.text() == last.text() ? times * last : (times - 1) * replaced + last;
    }

    void explain(const Purchased& terms)
    {
        const OwnedOffers& site = m_context.owned;
        const bool housed = site.site != Site::Edge;
        const Term& servers = m_use.instances;
        const Term held =
            m_record.step({"held_months", "ownership period", "months"},
                          greaterOf(m_record.input("finance.horizon_months", "horizon"), m_size.duration));
        paidTime(servers * held);
        const Term& paid = m_terms.paidTime;
        const Term price = m_terms.price = serverPrice();
        const Term busy =
            energy(paid, givenOrFact(m_record, "ownership.pue", "PUE", housed ? site.facility.pue : nullptr, "", 1),
                   site.facility);
        const Term life = m_record.input("ownership.useful_life_months", "useful life");
        const Term times = m_record.step({"times_bought", "number of purchases"}, timesBought(held, life));
        const Term network = servers.value() > 1 && terms.networkShare > 0
                                 ? m_record.input("ownership.network_share", "network share")
                                 : Term();
        const auto nameplate = nameplateOf(m_offer);
        const Term reserved =
            nameplate ? catalogFact("nameplate power", nameplate->base, "kW", cellsOf(m_offer) + "max_power_kw") : busy;

        add({CostPart::Hardware, PriceId::Server, servers * times, price,
             "Paid today, and again when the useful life ends."});
        add({CostPart::Network, PriceId::Server, servers * network, price});
        add({CostPart::Support, PriceId::Server,
             paid / figure("one year", units::year.base, "hours") *
                 m_record.input("ownership.support_share", "annual support rate"),
             price});
        add({CostPart::Staff, PriceId::Staff, paid,
             m_record.input("ownership.staff_usd_per_server_month", "staff for eight devices") *
                 devicesInInstance(m_offer) / devicesInStaffedServer});
        add({CostPart::Electricity, PriceId::Electricity, m_terms.energy.value_or(Term()),
             givenOrFact(m_record, "ownership.electricity_usd_per_kwh", "electricity price", site.electricityPrice,
                         "USD per kWh", 0)});
        add({CostPart::Rack, PriceId::Rack, paid,
             reserved * givenOrFact(m_record, "ownership.rack_usd_per_kw_month", "rack fee",
                                    housed ? site.rackFee : nullptr, "USD per kW-month", 0)});
        add({CostPart::Resale, PriceId::Server, -1 * servers * resold(terms, held, life, times), price,
             terms.resaleShare ? "" : "Hardware is assumed to lose value at the same rate as H100 resale prices."});
        add({CostPart::Hardware, PriceId::Server, servers * (1 + network), price}, true);
    }

    Term tokenPrice(const std::string& kind, Money price) const
    {
        const std::string name = "price of " + kind + " tokens";
        if (const ApiPrice* listed = apiPriceOf(m_context.catalog, m_offer)) {
            const std::string column = takesBatchPrice(m_task.workload, *listed) ? "batch_" + kind
                                       : kind == "cached"                        ? "cached_input"
                                                                                 : kind;
            return catalogFact(name, price.base / 1e6, "USD per M tokens",
                               "api_prices/" + listed->id + "/" + column + "_usd_mtok");
        }
        // One price given stands for both input and output.
        const auto own = [&](const std::string& of) {
            return m_record.given("finance.api_usd_per_million_" + of + "_tokens", name);
        };
        return own(kind).value_or(own(kind == "input" ? "output" : "input").value_or(Term()));
    }

    void explain(const Metered& api)
    {
        const Term in = m_record.input("input_tokens", "tokens in");
        const bool caches = api.cached.perRequest > 0;
        const Term cached = caches ? m_record.input("cached_input_share", "cached share") : Term();
        Term each;
        const auto meter = [&](PriceId id, const std::string& kind, const Term& tokens, Money perMillion) {
            const Term price = tokenPrice(kind, perMillion);
            add({CostPart::Compute, id, m_size.work.called("requests") * tokens, price, "", kind + " tokens"});
            each = each + tokens * price;
        };
        meter(PriceId::InputTokens, "input", in * (1 - cached), api.input.perMillion);
        if (caches)
            meter(PriceId::CachedTokens, "cached", in * cached, api.cached.perMillion);
        meter(PriceId::OutputTokens, "output", m_record.input("output_tokens", "tokens out"), api.output.perMillion);
        m_record.step({"usd_per_request", "price of a request", "USD"}, each);
    }

    /// Its charges are explained as they stand: each a quantity at a price.
    void explain(const Block& block)
    {
        Charges charges;
        const Duration paid = addCharges(charges, block, m_resource.usage.expected, m_resource.start).paidTime;
        m_terms.paidTime = m_record.recalculated(
            {m_owner.empty() ? "block_hours" : "hours", "paid time", "instance-hours"}, paid.base,
            block.term > Duration{} ? "month by month, for every device of the term and its ramp"
                                    : "for the devices provisioned",
            {m_size.duration},
            block.term > Duration{} ? "A workload that runs past the term continues at the same rate." : "");
        const BlockOffer& source = *m_context.owned.blockOf(m_offer);
        if (!source.isQuote() || block.price <= MoneyRate{})
            return;
        const Quote& quote = m_context.scenario.quotes[source.index];
        Term price = figure("quoted price", quote.price);
        if (quote.usdPerCurrency)
            price = price * figure("US dollars per " + quote.currency, *quote.usdPerCurrency);
        m_terms.price =
            m_record.step({"quoted_usd_per_hour", "quoted price of a server", "USD/hour"},
                          quote.per == QuoteUnit::DeviceHour
                              ? price * devicesInInstance(m_offer) / figure("one hour", units::hour.base, "hours")
                          : quote.per == QuoteUnit::Month
                              ? price / (figure("servers quoted", 1.0 * quote.devices / m_offer.devices) * oneMonth())
                              : price / figure("time in the term",
                                               addCharges(charges, block, {}, {}).signedFor.quantity * units::hour.base,
                                               "instance-hours"),
                          "Discounts do not apply to quotes.");
        add({CostPart::Compute, PriceId::Instance, m_terms.paidTime, m_terms.price});
    }

    void explain(const FixedBill& /*bill*/)
    {
        add({CostPart::Compute, PriceId::CurrentBill, m_record.input("finance.horizon_months", "horizon"),
             m_record.input("finance.current_bill_usd_per_month", "current bill")});
    }

    const WorkloadContext& m_task;
    const Context& m_context;
    const Resource& m_resource;
    const Offer& m_offer;
    const SizeTerms& m_size;
    const UseTerms& m_use;
    Allocation m_place;
    std::string m_owner;
    Recorder m_record;
    ChargeBases* m_bases = nullptr;
    ContractTerms m_terms;
};

std::vector<ChargeBasis> dataBases(const Recorder& record, const Placement& placement, const SizeTerms& size)
{
    const OfferTerms& terms = placement.resource().terms;
    const Provider& provider = *terms.offer->provider;
    const std::string cells = "providers/" + provider.id + "/";
    const auto priced = [&](CostPart part, PriceId id, const Term& quantity, const char* name, Money price,
                            bool published, const char* unit, const char* column) {
        const double value = price.base * unitNamed(unit).size;
        return ChargeBasis{part, id, quantity,
                           published ? catalogFact(name, value, unit, cells + column) : assumption(name, value, unit),
                           published ? ""
                                     : "No price is published, so the average of the providers that charge is used."};
    };
    const auto egress = [&](PriceId id, const Term& quantity) {
        return priced(CostPart::Egress, id, quantity, "egress price", terms.egressPerGigabyte,
                      provider.egressPerGigabyte.has_value(), "USD per GB", "egress_usd_gb");
    };
    const auto unlessNone = [](Bytes size, const Term& term) { return size > Bytes{} ? term : Term(); };
    const Bytes checkpoints = placement.deployment.data.checkpoints;
    const Term stored = record.input("storage_gb", "data stored") +
                        unlessNone(checkpoints, figure("checkpoints", checkpoints.base, "GB"));
    const Term allowance = catalogFact("free allowance", provider.freeEgressPerMonth.base / units::month.base,
                                       "GB a month", cells + "egress_free_gb_month");
    const Term sent = record.input("egress_gb_per_month", "data sent");

    const auto index = static_cast<size_t>(&placement.deployment - placement.plan.deployments.data());
    const DataNeeds moved = dataMoved(placement.plan, index, placement.task.context.scenario);
    const Term output = figure("items passed on", placement.task.work, "", size.work.inputs().front().reference) *
                        record.input("output_kb_per_item", "output per item");
    ChargeBasis transfer =
        egress(PriceId::Transfer, unlessNone(moved.stored, record.input("porting.data_to_move_gb", "data to move")) +
                                      unlessNone(moved.output, placement.task.demand == Demand::Hold
                                                                   ? figure("output", moved.output.base, "GB")
                                                                   : output));
    transfer.name = "data moved";
    return {priced(CostPart::Storage, PriceId::Storage, stored * size.duration, "storage price",
                   terms.storagePerGigabyteMonth, provider.storagePerGigabyteMonth.has_value(), "USD per GB-month",
                   "object_storage_usd_gb_month"),
            egress(PriceId::Egress, (allowance.value() > 0 ? chargedEgress(sent, allowance) : sent) * size.duration),
            transfer,
            {CostPart::Delay, PriceId::Delay,
             placement.task.earliestStart > Duration{}
                 ? size.start - figure("earliest start", placement.task.earliestStart.base, "days")
                 : size.start,
             record.input("finance.delay_cost_usd_per_month", "monthly cost of delay")}};
}

std::vector<ChargeBasis> portingBases(const Recorder& record, const SizeTerms& size)
{
    const Term time = size.portingEffort * oneMonth();
    return {{CostPart::Migration, PriceId::Engineer, time,
             record.input("porting.engineer_usd_per_month", "cost per engineer"),
             "Porting is counted once per platform, at the highest effort that any of its workloads needs.",
             "engineering"},
            {CostPart::Migration, PriceId::CurrentBill,
             lesserOf(record.input("porting.overlap_months", "overlap"),
                      time / record.input("porting.engineers", "engineers")),
             record.input("finance.current_bill_usd_per_month", "current bill"), "", "running both platforms"}};
}

} // namespace

Term yourRent(const Recorder& record, const Offer& offer, const std::string& whose)
{
    if (const auto quote = record.entry("terms.quotes_usd_per_hour", offer.id, "your quote" + whose))
        return *quote;
    const Term listed =
        catalogFact((offer.isQuote ? "quoted price" : "list price") + whose, offer.price.value_or(MoneyRate{}).base,
                    "USD/hour", cellsOf(offer) + "usd_per_hour");
    if (offer.isQuote)
        return listed;
    return discountedPrice(listed, record.entry("terms.discounts", offer.provider->id, "discount").value_or(Term()));
}

std::vector<ContractTerms> explainPrices(Recorder& record, const Placement& placement, const SizeTerms& size,
                                         ChargeBases& bases)
{
    std::vector<ContractTerms> contracts;
    contracts.reserve(size.uses.size());
    for (size_t i = 0; i < size.uses.size(); ++i)
        contracts.push_back(ContractExplainer(record, placement, size, i).run(bases));
    const auto book = [&](std::vector<ChargeBasis> own) {
        for (ChargeBasis& basis : own) {
            basis.resource = placement.deployment.allocations.front().resource;
            bases.paid.push_back(std::move(basis));
        }
    };
    if (placement.option.hasHardware())
        book(dataBases(record, placement, size));
    if (paysForPort(placement.plan, static_cast<size_t>(&placement.deployment - placement.plan.deployments.data())))
        book(portingBases(record, size));
    return contracts;
}

} // namespace ridgepoint
