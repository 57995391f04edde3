#include "explain/finding_steps.h"

#include "plan/without_hardware.h"

namespace ridgepoint {

namespace {

/// An analysis keeps a value in the unit of its field.
Unit unitOfValues(const Field& field)
{
    return field.unit == "%" ? unitNamed("%") : Unit{field.unit};
}

Term valueOfField(std::string name, const Field& field, double value)
{
    const Unit unit = unitOfValues(field);
    return {{std::move(name), value / unit.size, unit.name}, unit.size};
}

class FindingExplainer {
public:
    FindingExplainer(Recorder& record, const Comparison& comparison, size_t workload, const Option& leader)
        : m_record(record), m_workload(workload), m_result(comparison.workloads[workload]), m_leader(leader)
    {
    }

    void breakEven(const BreakEven& found)
    {
        const bool againstApi = found.lever == BreakEven::Lever::HostedApi;
        const Option* rival = againstApi ? leadingApi(m_result) : m_result.at(found.rival);
        const std::string ours = againstApi ? "self-hosting's" : "this option's";
        const std::string theirs = againstApi ? "the hosted API's" : "the alternative's";
        const Term now = leverOf(found, rival);
        TermList inputs{now, presentValueNow("this option's", m_leader)};
        if (rival)
            inputs.push_back(presentValueNow(theirs, *rival));
        if (found.recommendedCost)
            inputs.push_back(dollars(ours + " at the break-even", *found.recommendedCost));
        if (found.rivalCost)
            inputs.push_back(dollars(theirs + " at the break-even", *found.rivalCost));
        const Unit unit = found.input.field ? unitOfValues(*found.input.field) : Unit{now.inputs().front().unit};
        const Term value = m_record.searched(
            {"value", "break-even", unit}, found.value,
            found.step ? "the value at which one present value jumps past the other"
                       : "the value at which the two present values are equal",
            inputs,
            std::string("Both are resized and repriced at each value, with everything else unchanged.") +
                (found.step ? " They jump where one needs another machine or term, or stops fitting." : ""));
        if (found.devices > 0)
            m_record.step({"usd_per_device_hour", "break-even per device", unit},
                          value / figure("devices in an instance", found.devices));
    }

    void swing(const Swing& swing)
    {
        const Term now = presentValueNow("the", m_leader);
        const auto end = [&](const std::string& id, double value, const Outcome& outcome) {
            const TermList inputs =
                swing.lever == Swing::Lever::Input
                    ? TermList{now, inputNow(swing.input), valueOfField("changed to", *swing.input.field, value)}
                : swing.lever == Swing::Lever::Speed ? TermList{now, speedFactor("speed", value)}
                                                     : TermList{now, assumption("price", value, "× today's")};
            if (outcome.cost)
                m_record.recalculated({"at_" + id + ".present_value_usd", "present value at the " + id + " end", "USD"},
                                      outcome.cost->base, "with this one change", inputs, sizedAfresh);
        };
        end("low", swing.low, swing.atLow);
        end("high", swing.high, swing.atHigh);
        // Keeps the topic when neither end can do the work.
        if (!swing.atLow.cost && !swing.atHigh.cost)
            m_record.step({"present_value_usd", "present value", "USD"}, now);
    }

    void oneCase(const Case& one)
    {
        const auto add = [&](const StepName& name, const Term& now, double value) {
            TermList inputs{now, speedFactor("speed", one.speedFactor)};
            if (one.demand.field)
                inputs.insert(inputs.end(),
                              {inputNow(one.demand), valueOfField("changed to", *one.demand.field, one.demandValue)});
            m_record.recalculated(name, value, "at that demand and speed", inputs, sizedAfresh);
        };
        add({"outcome.devices", "devices"},
            figure("devices now", m_leader.devices, "",
                   m_leader.hasHardware() ? figureOf(m_workload, m_leader, "devices") : ""),
            one.outcome.devices);
        if (one.outcome.total)
            add({"outcome.total_usd", "total", "USD"},
                dollars("total now", m_leader.cost.total, figureOf(m_workload, m_leader, "cost.total_usd")),
                one.outcome.total->base);
    }

    void winShare(const Option& option, double share, int draws)
    {
        const Term won = m_record.recalculated(
            {"draws_won", "simulations won"}, std::round(share * draws), "per simulation",
            {dollars("its low end", option.cost.low, figureOf(m_workload, option, "cost.low_usd")),
             dollars("its high end", option.cost.high, figureOf(m_workload, option, "cost.high_usd"))},
            "Each simulation samples every chip's speed, and every purchase's price and resale value, from its range. "
            "The random seed is fixed.");
        m_record.step({"share", "share of simulations won"}, won / figure("draws", draws));
    }

private:
    static constexpr const char* sizedAfresh = "The option is resized and repriced.";

    Term presentValueNow(const std::string& whose, const Option& option) const
    {
        return dollars(whose + " present value now", option.cost.presentValue,
                       figureOf(m_workload, option, "cost.present_value_usd"));
    }

    /// Nothing where the input is not given.
    Term inputNow(const Input& input) const
    {
        return m_record.ofWorkload(input.workload).input(input.field->key, "current value");
    }

    Term leverOf(const BreakEven& found, const Option* rival) const
    {
        if (found.input.field) {
            const Term given = inputNow(found.input);
            return given.inputs().empty() ? valueOfField("current value", *found.input.field, found.current) : given;
        }
        if (found.lever != BreakEven::Lever::RivalPrice || !rival)
            return figure("current porting time", found.current * units::month.base, "months");
        if (rival->offer->purchase)
            return figure("current unit price", found.current, "USD");
        return figure("the alternative's current instance price", found.current * units::usdPerHour.base, "USD/hour",
                      rival->isSingle() ? figureOf(m_workload, *rival, "instance_usd_per_hour") : "");
    }

    Recorder& m_record;
    size_t m_workload;
    const WorkloadComparison& m_result;
    const Option& m_leader;
};

} // namespace

size_t findingsOfKind(const Analysis& analysis, Topic::Kind kind)
{
    return kind == Topic::Kind::BreakEven  ? analysis.breakEvens.size()
           : kind == Topic::Kind::Swing    ? analysis.tornado.size()
           : kind == Topic::Kind::Case     ? analysis.cases.size()
           : kind == Topic::Kind::WinShare ? analysis.winShares.shares.size()
                                           : 0;
}

const Option& explainFinding(Recorder& record, const Comparison& comparison, size_t workload, const Analysis& analysis,
                             const Topic& topic)
{
    const WorkloadComparison& result = comparison.workloads[workload];
    const Option& leader = *leaderOf(result, comparison.scenario.aim);
    FindingExplainer explainer(record, comparison, workload, leader);
    if (topic.kind == Topic::Kind::WinShare) {
        const WinShare& share = analysis.winShares.shares[topic.index];
        explainer.winShare(result.options[share.option], share.share, analysis.winShares.draws);
        return result.options[share.option];
    }
    if (topic.kind == Topic::Kind::BreakEven)
        explainer.breakEven(analysis.breakEvens[topic.index]);
    else if (topic.kind == Topic::Kind::Swing)
        explainer.swing(analysis.tornado[topic.index]);
    else
        explainer.oneCase(analysis.cases[topic.index]);
    return leader;
}

} // namespace ridgepoint
