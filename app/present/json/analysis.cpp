#include "present/json/analysis.h"

#include "present/findings/findings.h"
#include "present/json/option.h"

#include <array>

namespace ridgepoint {

namespace {

Json inputPathJson(const Input& input)
{
    return input.field ? Json(input.path()) : Json();
}

Json outcomeJson(const Outcome& outcome)
{
    return {{"total_usd", jsonOrNull(outcome.total, units::usd)},
            {"present_value_usd", jsonOrNull(outcome.cost, units::usd)},
            {"devices", outcome.total ? Json(outcome.devices) : Json()},
            {"winner", jsonOrNull(outcome.winner)}};
}

Json breakEvenJson(const Comparison& comparison, size_t workload, const BreakEven& breakEven)
{
    constexpr std::array levers{"input", "rival-price", "porting-months", "hosted-api", "cpu"};
    return {{"lever", levers.at(static_cast<size_t>(breakEven.lever))},
            {"input", inputPathJson(breakEven.input)},
            {"rival", jsonOrNull(breakEven.rival)},
            {"current", breakEven.current},
            {"value", breakEven.value},
            {"rival_wins", breakEven.rivalWinsAbove ? "above" : "below"},
            {"step", breakEven.step},
            {"present_value_usd", jsonOrNull(breakEven.recommendedCost, units::usd)},
            {"rival_present_value_usd", jsonOrNull(breakEven.rivalCost, units::usd)},
            {"text", breakEvenInWords(comparison, workload, breakEven)}};
}

Json swingJson(const Swing& swing)
{
    constexpr std::array levers{"input", "speed", "price"};
    return {{"lever", levers.at(static_cast<size_t>(swing.lever))},
            {"input", inputPathJson(swing.input)},
            {"low", swing.low},
            {"high", swing.high},
            {"at_low", outcomeJson(swing.atLow)},
            {"at_high", outcomeJson(swing.atHigh)}};
}

Json caseJson(const Case& one)
{
    constexpr std::array names{"low", "base", "high"};
    return {{"case", names.at(static_cast<size_t>(one.type))},
            {"input", inputPathJson(one.demand)},
            {"value", one.demandValue},
            {"speed_factor", one.speedFactor},
            {"outcome", outcomeJson(one.outcome)}};
}

Json relaxationJson(const Comparison& comparison, const Relaxation& relaxation)
{
    Json inputs = Json::array();
    for (const Difference& change : relaxation.changes)
        inputs.push_back(change.input.path());
    return {{"inputs", std::move(inputs)},
            {"offer", relaxation.option ? Json(relaxation.option->offer->id) : Json()},
            {"cost", relaxation.option ? costJson(relaxation.option->cost) : Json()},
            {"text", relaxationInWords(comparison, relaxation)}};
}

Json cliffJson(const Comparison& comparison, size_t workload, const Cliff& cliff)
{
    return {{"input", cliff.input.path()},
            {"supply_cap", cliff.isSupplyCap},
            {"current", cliff.current},
            {"value", cliff.value},
            {"offer", cliff.option ? Json(cliff.option->id()) : Json()},
            {"change_usd", cliff.option ? Json(cliff.change / units::usd) : Json()},
            {"text", cliffInWords(comparison, workload, cliff)}};
}

} // namespace

Json quoteTargetJson(const Comparison& comparison, size_t workload)
{
    const std::optional<QuoteTarget> target = quoteTarget({comparison, workload});
    if (!target)
        return {};
    const std::vector<Option>& options = comparison.workloads[workload].options;
    return {{"option", options[target->option].id()},
            {"against", options[target->against].id()},
            {"usd_per_device_hour", target->pricePerDeviceHour / units::usd},
            {"text", quoteTargetInWords(comparison, workload, *target)}};
}

Json analysisJson(const Comparison& comparison, size_t workload, const Analysis& analysis)
{
    Json json = Json::object();
    for (const char* name : {"break_evens", "sensitivity", "win_shares", "cases", "relaxations", "cliffs"})
        json[name] = Json::array();
    for (const BreakEven& breakEven : analysis.breakEvens)
        json["break_evens"].push_back(breakEvenJson(comparison, workload, breakEven));
    for (const Swing& swing : analysis.tornado)
        json["sensitivity"].push_back(swingJson(swing));
    for (const WinShare& share : analysis.winShares.shares)
        json["win_shares"].push_back({{"option", share.option}, {"share", share.share}});
    for (const Case& one : analysis.cases)
        json["cases"].push_back(caseJson(one));
    for (const Relaxation& relaxation : analysis.relaxations)
        json["relaxations"].push_back(relaxationJson(comparison, relaxation));
    for (const Cliff& cliff : analysis.cliffs)
        json["cliffs"].push_back(cliffJson(comparison, workload, cliff));
    return json;
}

} // namespace ridgepoint
