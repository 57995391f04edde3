#include "explain/option_steps.h"

#include "explain/figure_address.h"
#include "explain/money_steps.h"
#include "plan/blocks.h"

namespace ridgepoint {

namespace {

/// The figures that follow from an option's size and money.
class OptionExplainer {
public:
    OptionExplainer(Recorder& record, const Placement& placement, const PricedPlan& plan)
        : m_record(record), m_placement(placement), m_task(placement.task), m_option(placement.option),
          m_size(explainSize(record, placement)), m_contracts(explainPrices(record, placement, m_size, m_bases)),
          m_lines(explainMoney(record, plan, m_bases)), m_total(known(totalStep))
    {
    }

    void run()
    {
        m_record.step({"finish_days", "time to finish", "days"}, m_size.start + m_size.duration);
        if (const double count = unitsPaidFor(m_task.workload, m_option); count > 0)
            m_record.step({"unit_cost_usd", "unit cost", "USD"}, m_total / figure("units of work", count),
                          "Based on the full total, including porting and idle time.", {m_size.work});
        addRangeOfCost();
        if (!m_option.hasHardware())
            return;
        addTotalsOfResources();
        addBreakEven();
        addSpeed();
        addMemory();
    }

private:
    Term known(std::string_view id) const { return m_record.known(id); }
    const char* rangeNote() const
    {
        return m_option.estimate->range.anchored ? "The range is narrowed by your own measurement."
                                                 : "80% of measured runs fall within this speed range.";
    }

    void addRangeOfCost()
    {
        const SpeedRange& range = m_option.estimate->range;
        const auto* purchase = std::get_if<Purchased>(&m_placement.resource().terms.contract);
        const auto end = [&](const StepName& name, Money amount, const std::string& speed, bool high) {
            if (!m_option.hasHardware())
                return m_record.step(name, m_total, "It does not depend on a speed estimate.");
            TermList inputs{m_total, speedFactor(speed, high ? range.low : range.high)};
            if (purchase)
                inputs.push_back(catalogFact("its price", high ? purchase->highPriceFactor : purchase->lowPriceFactor,
                                             "× the usual",
                                             cellsOf(*m_option.basis) + (high ? "usd_high" : "usd_low")));
            if (purchase && !purchase->resaleShare)
                inputs.push_back(m_record.input("ownership.resale_spread", "spread of resale values"));
            return m_record.recalculated(name, amount.base,
                                         "at the " + speed + (purchase ? ", with that end of price and resale" : ""),
                                         inputs, rangeNote());
        };
        end({"cost.low_usd", "low end", "USD"}, m_option.cost.low, "highest likely speed", false);
        end({"cost.high_usd", "high end", "USD"}, m_option.cost.high, "lowest likely speed", true);
    }

    Term costOfResource(const Allocation& allocation)
    {
        TermList amounts;
        for (const MoneyLine& line : m_lines) {
            if (line.ofContract && line.resource == allocation.resource)
                amounts.push_back(line.amount);
        }
        if (allocation.role == Role::Whole)
            return sumOf(amounts);
        return m_record.step(
            {std::string(idOf(allocation.role)) + "_usd", "cost of " + std::string(labelOf(allocation.role)), "USD"},
            sumOf(amounts));
    }

    void addTotalsOfResources()
    {
        Term cost, paid, busy, energy;
        for (size_t i = 0; i < m_contracts.size(); ++i) {
            cost = cost + costOfResource(m_placement.deployment.allocations[i]);
            paid = paid + m_contracts[i].paidTime;
            busy = busy + m_size.uses[i].busy;
            energy = energy + m_contracts[i].energy.value_or(Term());
        }
        const Offer& basis = *m_option.basis;
        const StepName hourly{"instance_usd_per_hour", "cost of an instance", "USD/hour"};
        if (m_contracts.size() > 1 || m_option.isBlock()) {
            paid = m_record.step({"paid_hours", "paid time", "instance-hours"}, paid);
            if (m_option.energy)
                energy = m_record.step({"energy_kwh", "energy", "kWh"}, energy);
            if (m_option.carbonKilograms)
                m_record.step({"carbon_kg", "carbon", "kg CO2e"},
                              energy * known("base_carbon_kg") / known("base_energy_kwh"));
            if (m_option.peakPower)
                m_record.step({"peak_power_kw", "peak power", "kW"},
                              known("base_peak_power_kw") * m_size.instances / m_size.uses.front().instances);
        }
        if (m_option.kind == OptionKind::SharedGpu && basis.purchase)
            m_record.step(hourly, figure("its cost for this service alone", m_option.instancePrice.base, "USD/hour",
                                         FigureAddress{{}, m_task.index, basis.id, hourly.id}.text()));
        else if (!m_record.result(hourly.id) || m_option.isBlock())
            m_record.step(hourly, cost / paid);
        m_record.step({"usd_per_device_hour", "price of a device", "USD/hour"},
                      known(hourly.id) / devicesInInstance(basis));
        if (paid.value() > 0)
            m_record.step({"utilization", "utilization"},
                          m_option.kind == OptionKind::SharedGpu ? busy / known("running_hours") : busy / paid);
        if (m_option.energy > Energy{}) {
            const bool holds = m_task.demand == Demand::Hold;
            const Unit unit{workUnit(m_task.job) + "s per kWh",
                            (holds ? units::hour.base : 1) / units::kilowattHour.base};
            m_record.step({"work_per_kwh", "work per kWh", unit}, m_size.work / energy);
        }
    }

    void addBreakEven()
    {
        if (!m_option.breakEvenUtilization)
            return;
        const StepName name{"break_even_utilization", "break-even utilization"};
        const Context& context = m_task.context;
        const Offer& offer = *m_option.basis;
        if (offer.purchase) {
            m_record.searched(name, *m_option.breakEvenUtilization,
                              "the utilization at which owning and renting have the same present value",
                              {known("purchase_usd"), known("instance_usd_per_hour"),
                               m_record.input("finance.discount_rate", "discount rate")},
                              "The rental price is the lowest ranked on-demand price for this accelerator, or else its "
                              "typical price.");
        } else if (const Offer* twin = context.index.onDemandTwin(offer)) {
            m_record.step(name, known("instance_usd_per_hour") / yourRent(m_record, *twin, " on demand"));
        }
    }

    void addSpeed()
    {
        const Estimate& estimate = *m_option.estimate;
        const Term slow = speedFactor("lowest likely speed", estimate.range.low);
        const char* how = "at the lowest likely speed";
        if (m_task.demand == Demand::Deadline)
            m_record.recalculated({"longest_hours", "longest likely duration", "hours"}, m_option.longest.base, how,
                                  {m_size.duration, slow}, rangeNote());
        else
            m_record.recalculated({"most_devices", "most devices likely"}, m_option.mostDevices, how,
                                  {known("devices"), slow}, rangeNote());
        const auto rate = m_record.result("rate");
        if (!rate)
            return;
        m_record.step({"lowest_rate", "lowest likely rate", rate->inputs().front().unit}, *rate * slow, rangeNote());
        if (estimate.latency && !m_record.result("latency_ms") && m_record.result("tpot_ms"))
            m_record.step({"latency_ms", "end-to-end latency", "ms"},
                          known("ttft_ms") + (m_record.input("output_tokens", "output tokens") - 1) * known("tpot_ms"));
        if (estimate.modelFlopsUtilization > 0 && !m_record.result("share_of_peak"))
            m_record.recalculated({"share_of_peak", "MFU"}, estimate.modelFlopsUtilization,
                                  "by the speed model, as useful FLOPS over the dense peak of its devices",
                                  {*rate, known("devices")}, "Recomputation and padding do not count as useful.");
    }

    void addMemory()
    {
        const Offer& offer = *m_option.basis;
        const Bytes usable = m_option.estimate->memory.usable;
        if (usable <= Bytes{})
            return;
        const bool onHost = machineOf(offer).hostMemory && !offer.purchase;
        if (!m_record.result("memory.usable_bytes"))
            m_record.step({"memory.usable_bytes", "usable memory", "GB"},
                          catalogFact("memory visible to software", usable.base, "GB",
                                      onHost ? cellsOf(offer) + "host_ram_gb"
                                             : "accelerators/" + offer.accelerator->id + "/memory_visible_bytes"));
        m_record.step({"memory.share_used", "share of memory used"},
                      known("memory.needed_bytes") / known("memory.usable_bytes"));
    }

    Recorder& m_record;
    const Placement& m_placement;
    const WorkloadContext& m_task;
    const Option& m_option;
    SizeTerms m_size;
    ChargeBases m_bases;
    std::vector<ContractTerms> m_contracts;
    std::vector<MoneyLine> m_lines;
    Term m_total;
};

/// The figures by which quotes are set side by side.
void explainQuoteFigures(Recorder& record, const Comparison& comparison, size_t workload, const Option& option)
{
    const auto known = [&](std::string_view id) { return record.known(id); };
    if (pricePerUsedDeviceHour(option) != Money{})
        record.step({"usd_per_used_device_hour", "effective price of a used device-hour", "USD/hour"},
                    known(totalStep) / (known("paid_hours") * known("utilization") * devicesInInstance(*option.offer)),
                    "Operating costs, idle time and rented overflow all count.");
    const WorkloadComparison& result = comparison.workloads[workload];
    if (const std::optional<double> winning = winningPriceOf(comparison, workload, option)) {
        const Option& pick = *result.at(result.recommended);
        record.searched({"winning_price", "break-even price"}, *winning,
                        "the price, in the quote's currency and unit, at which the two present values are equal",
                        {figure("quoted price", quoteOf(comparison, *option.offer)->price),
                         known("cost.present_value_usd"),
                         dollars("present value of Ridgepoint's pick", pick.cost.presentValue,
                                 figureOf(workload, pick, "cost.present_value_usd"))});
    }
}

} // namespace

void explainOption(Recorder& record, const Comparison& comparison, size_t workload, const Option& option,
                   std::string_view cell)
{
    const Context context(comparison);
    const WorkloadContext task(context, workload);
    const PricedPlan plan = price(planOf(task, option), context);
    const Placement placement{task, option, plan, plan.deployments.front()};
    OptionExplainer(record, placement, plan).run();
    if (option.isBlock())
        explainQuoteFigures(record, comparison, workload, option);
    explainCashCell(record, plan.charges, cell);
}

} // namespace ridgepoint
