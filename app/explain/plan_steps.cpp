#include "explain/plan_steps.h"

#include "cost/returns.h"
#include "explain/book_steps.h"
#include "explain/figure_address.h"
#include "explain/money_steps.h"
#include "plan/pipeline.h"
#include "plan/sharing.h"
#include "scenario/titles.h"

namespace ridgepoint {

namespace {

/// The options' own steps are left where they are, and linked to by their address.
ChargeBases basesOfPlan(const Comparison& comparison, const PricedPlan& plan)
{
    const Context context(comparison);
    ChargeBases bases;
    for (const Deployment& deployment : plan.deployments) {
        const WorkloadContext task(context, deployment.workload);
        const Placement placement{task, comparison.picked(plan, task.index), plan, deployment};
        Trace elsewhere;
        Recorder record(elsewhere, comparison.scenario, task.index, figureOf(task.index, placement.option, ""));
        ChargeBases own;
        explainPrices(record, placement, explainSize(record, placement), own);
        for (const auto list : {&ChargeBases::paid, &ChargeBases::signedFor}) {
            for (ChargeBasis& basis : own.*list) {
                if (plan.deployments.size() > 1 &&
                    (!basis.ofContract || plan.resources[basis.resource].sharedAs.empty()))
                    basis.owner += " for " + workloadTitle(comparison.scenario, task.index);
                (bases.*list).push_back(std::move(basis));
            }
        }
    }
    return bases;
}

/// One figure of each workload's option.
TermList ofEachOption(const Comparison& comparison, const PricedPlan& plan, const char* step, Money Cost::*amount)
{
    TermList amounts;
    for (size_t i = 0; i < plan.picks.size(); ++i) {
        const Option& option = comparison.picked(plan, i);
        amounts.push_back(
            dollars(workloadTitle(comparison.scenario, i), option.cost.*amount, figureOf(i, option, step)));
    }
    return amounts;
}

} // namespace

void explainPlan(Recorder& record, const Comparison& comparison, const PricedPlan& plan, std::string_view cell)
{
    const ChargeBases bases = basesOfPlan(comparison, plan);
    TermList transfers;
    for (const MoneyLine& line : explainMoney(record, plan, bases)) {
        if (line.price == PriceId::Transfer)
            transfers.push_back(line.amount);
    }
    const Term total = record.known(totalStep);
    const Term moved = record.step({"data_transfer_usd", "data moved between providers", "USD"}, sumOf(transfers));
    const Term apart = record.step({"apart_usd", "the workloads individually", "USD"},
                                   sumOf(ofEachOption(comparison, plan, "cost.total_usd", &Cost::total)));
    record.step({"counted_once_usd", "shared costs, counted once", "USD"}, total - moved - apart,
                "Porting is counted once per platform, shared hardware is paid for once, and credits are spent once.");
    const auto end = [&](const char* id, const std::string& which, Money Cost::*amount) {
        record.recalculated(
            {id, which + " end", "USD"}, (plan.cost.*amount).base, "with every workload at its " + which + " end",
            {total, sumOf(ofEachOption(comparison, plan, id, amount))}, "As if every estimate erred the same way.");
    };
    end("cost.low_usd", "low", &Cost::low);
    end("cost.high_usd", "high", &Cost::high);
    for (const int month : {6, 12})
        explainLoss(record, plan, bases, month);
    explainCashCell(record, plan.charges, cell);
}

void explainDecision(Recorder& record, const Comparison& comparison, std::string_view cell)
{
    const Decision& decision = comparison.decision.value();
    explainPlan(record, comparison, decision.request, cell);
    for (const auto& [id, from] : {std::pair{"cash_out_usd", "cost.cash_out_usd"},
                                   {"paid_before_resale_usd", "cost.cash_out_usd"},
                                   {"due_upfront_usd", "cost.due_upfront_usd"},
                                   {"credits_used_usd", "cost.credits_used_usd"},
                                   {"total_commitment_usd", "cost.liability_usd"}})
        record.alias(id, from);
    explainBooks(record, comparison, cell);
    const StepName premium{"premium_usd", "premium", "USD"};
    if (!decision.recommended) {
        record.step(premium, 0, "The request is Ridgepoint's own pick.");
        return;
    }
    Recorder own = record.side("recommended.", " of the recommendation");
    explainMoney(own, *decision.recommended, basesOfPlan(comparison, *decision.recommended));
    record.step(premium, record.known("cost.present_value_usd") - own.known("cost.present_value_usd"));
}

void explainBusinessCase(Recorder& record, const Comparison& comparison, const BusinessCase& against,
                         const std::string& request)
{
    const PricedPlan& asked = comparison.decision.value().request;
    explainMoney(record, against.other, basesOfPlan(comparison, against.other));
    record.alias("total_usd", totalStep);
    const Term saved = record.step({"cash_saved_usd", "cash savings", "USD"},
                                   record.known(totalStep).called("its total") -
                                       dollars("the request's total", asked.cost.total, request + "cost.total_usd"),
                                   "Tables show the difference between the two rounded totals.");
    record.step(
        {"net_present_value_usd", "net present value", "USD"},
        record.known("cost.present_value_usd").called("its present value") -
            dollars("the request's present value", asked.cost.presentValue, request + "cost.present_value_usd"));

    TermList savings = monthlyRuns("saved", monthlyTotals(savingsOver(asked.charges, against.other.charges)));
    savings.push_back(saved.called("all of them, not discounted"));
    const char* within = "Savings are assumed to accrue evenly within a month.";
    if (const auto months = against.paybackMonths)
        record.searched({"payback_months", "payback", "months"}, *months * units::month.base,
                        "the time after which cumulative savings stay above zero", savings, within);
    if (const auto rate = against.internalRateOfReturn)
        record.searched({"internal_rate_of_return", "internal rate of return"}, *rate,
                        "the annual rate r at which each month's saving × (1 + r)^(−month ÷ 12) sums to zero", savings);
    savings.insert(savings.begin(), record.input("finance.discount_rate", "discount rate"));
    if (const auto months = against.discountedPaybackMonths)
        record.searched({"discounted_payback_months", "discounted payback", "months"}, *months * units::month.base,
                        "the time after which cumulative discounted savings stay above zero", savings, within);
}

void explainStages(Recorder& record, const Comparison& comparison, const PricedPlan& pipeline)
{
    const Context context(comparison);
    TermList times;
    for (size_t stage = 0; stage < pipeline.picks.size(); ++stage) {
        const WorkloadContext task(context, stage);
        const Option& option = comparison.picked(pipeline, stage);
        const Recorder inputs = record.ofWorkload(stage);
        const std::string title = workloadTitle(comparison.scenario, stage), number = std::to_string(stage);
        const auto own = [&](const char* name, double value, const char* unit, const char* step) {
            return figure(name, value, unit, figureOf(stage, option, step));
        };
        const Term load =
            !option.hasHardware()         ? Term()
            : task.demand == Demand::Rate ? own("peak load", task.load.peak(), "per second", "peak_load") /
                                                (figure("replicas", option.replicas) *
                                                 own("throughput of one", option.estimate->rate, "per second", "rate"))
            : task.demand == Demand::Deadline ? own("time to finish", option.finish().base, "days", "finish_days") /
                                                    inputs.input("deadline_days", "deadline")
                                              : own("utilization", option.utilization, "", "utilization");
        record.step({"stage_loads." + number, "share of capacity used by " + title}, load);
        if (const auto& latency = option.estimate->latency)
            times.push_back(record.step({"stage_latencies_ms." + number, title, "ms"},
                                        own("its latency", latency->base, "ms", "latency_ms")));
        if (stage + 1 == pipeline.picks.size())
            continue;
        const Hop hop = hopBetween(option, comparison.picked(pipeline, stage + 1));
        times.push_back(record.step({"transfers_ms." + number, "transfer after " + title, "ms"},
                                    transferTime(assumption("link latency", hop.latency.base, "ms"),
                                                 inputs.input("output_kb_per_item", "output per item"),
                                                 assumption("link bandwidth", hop.bandwidth.base, "Gbit/s"))));
    }
    record.step({"latency_ms", "end-to-end latency", "ms"}, sumOf(times));
}

void explainSharedRents(Recorder& record, const Comparison& comparison, const PricedPlan& plan)
{
    const Resource& gpus = sharedGpuOf(plan);
    const std::vector<size_t> tenants = tenantsOf(plan);
    const auto priceOfOption = [](size_t workload, const Option& option) {
        return figure("price", option.instancePrice.base, "USD/hour",
                      figureOf(workload, option, "instance_usd_per_hour"));
    };
    const Option& row = comparison.picked(plan, tenants.front());
    const auto rent = [&](const std::string& id, const std::string& how, const Term& cards) {
        const Term instances = record.step({id + "_instances", "instances " + how},
                                           instancesForCards(cards, devicesInInstance(*gpus.terms.offer)));
        return record.step({id + "_usd_per_month", "rent " + how, "USD/month"},
                           instances * priceOfOption(tenants.front(), row));
    };
    const Term shared = rent("shared", "when shared",
                             figure("cards after packing", static_cast<double>(gpus.packing->cardsNeeded()), "",
                                    figureOf(tenants.front(), row, "shared_cards")));
    const Term each = rent("one_each", "with one GPU each", figure("services", static_cast<double>(tenants.size())));
    record.step({"saving_usd_per_month", "saving", "USD/month"}, each - shared);
    TermList apart;
    for (const size_t workload : tenants) {
        const Option& alone = *bestOfferAlone(comparison.workloads[workload]);
        apart.push_back(record.step({"apart_" + std::to_string(workload) + "_usd_per_month",
                                     workloadTitle(comparison.scenario, workload), "USD/month"},
                                    figure("instances", alone.instances, "", figureOf(workload, alone, "instances")) *
                                        priceOfOption(workload, alone)));
    }
    record.step({"best_apart_usd_per_month", "cost of the best unshared offers", "USD/month"}, sumOf(apart));
}

} // namespace ridgepoint
