#include "present/json/option.h"

#include "estimate/loading.h"
#include "plan/blocks.h"
#include "present/decision/cautions.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/prices.h"
#include "present/text/software.h"

#include <algorithm>

namespace ridgepoint {

namespace {

Json memoryJson(const MemoryUse& memory)
{
    Json parts = Json::object();
    for (size_t i = 0; i < memory.parts.size(); ++i)
        parts[std::string(enumNames<MemoryPart>[i].id)] = memory.parts[i] / units::byte;
    return {{"needed_bytes", memory.needed() / units::byte},
            {"usable_bytes", memory.usable / units::byte},
            {"parts_bytes", std::move(parts)}};
}

Json layoutJson(const Layout& layout, int replicas)
{
    return {{"replicas", replicas},
            {"tensor_parallel", layout.tensorParallel},
            {"pipeline_parallel", layout.pipelineParallel},
            {"context_parallel", layout.contextParallel},
            {"expert_parallel", layout.expertParallel},
            {"data_parallel", layout.dataParallel},
            {"batch", layout.batch},
            {"sharding", idOf(layout.sharding)},
            {"recompute", idOf(layout.recompute)},
            {"precision", idOf(layout.precision)},
            {"speculative", idOf(layout.speculation)},
            {"draft_tokens", layout.draftTokens},
            {"offload", idOf(layout.offload)},
            {"host_bytes_per_device", layout.onHost / units::byte},
            {"unsloth", layout.unsloth},
            {"rollout_devices", layout.rolloutDevices},
            {"devices_per_rollout_replica", layout.rollout.devices()},
            {"prefill_devices", layout.prefillDevices},
            {"prompt_tokens_in_step", layout.promptTokensInStep}};
}

Json speedJson(const Estimate& estimate)
{
    return {{"work_per_s", estimate.rate},
            {"low_work_per_s", estimate.rate * estimate.range.low},
            {"high_work_per_s", estimate.rate * estimate.range.high},
            {"benchmark_work_per_s", estimate.benchmarkRate},
            {"share_of_peak", estimate.modelFlopsUtilization},
            {"bottleneck", idOf(estimate.bottleneck)},
            {"anchored", estimate.range.anchored}};
}

Json routeJson(const Catalog& catalog, const Route& route)
{
    Json caveats = Json::array();
    for (const Compatibility* cell : route.caveats)
        caveats.push_back(compatibilityInWords(catalog, *cell));
    return {{"status", idOf(route.support)},
            {"engineer_months", route.engineerMonths},
            {"porting_days", route.portingTime / units::day},
            {"payback_months", jsonOrNull(route.paybackMonths)},
            {"caveats", std::move(caveats)}};
}

void addEstimateJson(Json& json, const Job& job, const Option& option)
{
    const Estimate& estimate = *option.estimate;
    json["memory"] = memoryJson(estimate.memory);
    if (!hasSpeed(job.kind))
        return;
    if (demandOf(job) == Demand::Rate) {
        for (const auto& [name, time] :
             {std::pair{"ttft_ms", estimate.ttft}, {"tpot_ms", estimate.tpot}, {"latency_ms", estimate.latency}}) {
            if (time)
                json[name] = *time / units::millisecond;
        }
    }
    if (job.kind == Kind::LlmServing)
        json["latency_percentile"] = jsonOrNull(job.latencyPercentile);
    json["layout"] = layoutJson(estimate.layout, option.replicas);
    json["speed"] = speedJson(estimate);
    json["conditions"] = conditionsOf(job, *option.offer->accelerator, estimate.layout);
}

} // namespace

Json costJson(const Cost& cost)
{
    Json parts = Json::object();
    for (size_t i = 0; i < cost.parts.amounts.size(); ++i) {
        const auto part = static_cast<CostPart>(i);
        if (cost.parts[part] != Money{} || part == CostPart::Compute || part == CostPart::Migration)
            parts[std::string(idOf(part))] = cost.parts[part] / units::usd;
    }
    return {{"total_usd", cost.total / units::usd},         {"low_usd", cost.low / units::usd},
            {"high_usd", cost.high / units::usd},           {"present_value_usd", cost.presentValue / units::usd},
            {"liability_usd", cost.liability / units::usd}, {"due_upfront_usd", cost.dueUpfront / units::usd},
            {"cash_out_usd", cost.cashOut() / units::usd},  {"parts", std::move(parts)}};
}

std::string_view listingIdOf(const Offer& offer, bool quoted)
{
    return quoted ? "quote" : idOf(offer.listing);
}

Json optionJson(const Comparison& comparison, size_t workload, const Option& option)
{
    using namespace units;
    const Workload& work = comparison.scenario.workloads[workload];
    const Offer& offer = *option.offer;
    const UnitCost unit = unitCost(work, option);
    Json json = Json::object();
    json["offer"] = offer.id;
    json["kind"] = idOf(option.kind);
    json["accelerator"] = option.hasHardware() ? Json(offer.accelerator->id) : Json();
    json["platform"] = option.hasHardware() ? Json(offer.accelerator->platform) : Json();
    json["provider"] = offer.provider->id;
    json["instance"] = offer.instance;
    json["region"] = offer.region;
    json["country"] = offer.country;
    json["plan"] = idOf(offer.plan);
    json["devices"] = option.devices;
    json["instances"] = option.instances;
    json["instance_usd_per_hour"] = option.instancePrice / usdPerHour;
    if (offer.plan == PricingModel::Buy)
        json["purchase_usd"] = option.purchasePrice / usd;
    if (option.isBlock()) {
        json["usd_per_used_device_hour"] = pricePerUsedDeviceHour(option) / usd;
        json["winning_price"] = jsonOrNull(winningPriceOf(comparison, workload, option));
    }
    json["price_date"] = jsonOrNull(offer.priceDate);
    json["listing"] = listingIdOf(offer, option.quoted);
    json["specification_verified"] = offer.accelerator->provenance.verified;
    json["duration_hours"] = option.duration / hour;
    json["low_duration_hours"] = option.shortest / hour;
    json["high_duration_hours"] = option.longest / hour;
    json["wait_days"] = option.wait / day;
    json["start_days"] = option.start / day;
    json["finish_days"] = option.finish() / day;
    json["utilization"] = option.utilization;
    json["break_even_utilization"] = jsonOrNull(option.breakEvenUtilization);
    json["interruption_factor"] = option.interruptionFactor;
    if (option.checkpointInterval > Duration{})
        json["checkpoint_interval_minutes"] = option.checkpointInterval / minute;
    if (option.hostLoad)
        json["host_load"] = *option.hostLoad;
    if (option.hasHardware())
        addEstimateJson(json, work.job, option);
    Json& cautions = json["cautions"] = Json::array();
    for (const Caution caution : option.cautions.list())
        cautions.push_back({{"id", idOf(caution)}, {"text", cautionInWords(comparison, workload, option, caution)}});
    json["software"] = routeJson(*comparison.catalog, *option.route);
    json["cost"] = costJson(option.cost);
    json["unit_cost_usd"] = unit.count > 0 ? Json(unit.amount / usd) : Json();
    json["unit_cost_per"] = unit.denominator;
    json["energy_kwh"] = jsonOrNull(option.energy, kilowattHour);
    json["work_per_kwh"] = jsonOrNull(workPerKilowattHour(option));
    json["carbon_kg"] = jsonOrNull(option.carbonKilograms);
    json["peak_power_kw"] = jsonOrNull(option.peakPower, kilowatt);
    return json;
}

} // namespace ridgepoint
