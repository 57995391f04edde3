#include "report/record/recorded_results.h"

#include "analysis/study.h"
#include "plan/occupancy.h"
#include "present/decision/recommendation.h"
#include "present/text/names.h"

#include <algorithm>
#include <array>

namespace ridgepoint {
namespace {

constexpr size_t recordedRivals = 10;

Json recordedCostJson(const Cost& cost)
{
    Json parts = Json::object();
    for (size_t part = 0; part < cost.parts.amounts.size(); ++part)
        if (cost.parts.amounts[part] != Money{})
            parts[std::string(enumNames<CostPart>[part].id)] = cost.parts.amounts[part] / units::usd;
    return {{"total_usd", cost.total / units::usd},
            {"low_usd", cost.low / units::usd},
            {"high_usd", cost.high / units::usd},
            {"present_value_usd", cost.presentValue / units::usd},
            {"committed_usd", cost.liability / units::usd},
            {"due_upfront_usd", cost.dueUpfront / units::usd},
            {"parts", parts}};
}

Money recordedDollars(const Json& value)
{
    return value.get<double>() * units::usd;
}

Cost recordedCostFrom(const Json& json)
{
    Cost cost{.total = recordedDollars(json.at("total_usd")),
              .low = recordedDollars(json.at("low_usd")),
              .high = recordedDollars(json.at("high_usd")),
              .presentValue = recordedDollars(json.at("present_value_usd")),
              .liability = recordedDollars(json.at("committed_usd")),
              .dueUpfront = json.value("due_upfront_usd", 0.0) * units::usd};
    for (const auto& [id, amount] : json.at("parts").items())
        if (const auto part = enumFromId<CostPart>(id))
            cost.parts[*part] = recordedDollars(amount);
    return cost;
}

RecordedOption recordedOptionFrom(const Json& json)
{
    const bool bought = json.contains("server_usd");
    return {.offer = json.at("offer"),
            .title = json.at("title"),
            .devices = json.at("devices"),
            .instances = json.at("instances"),
            .bought = bought,
            .price = recordedDollars(json.at(bought ? "server_usd" : "instance_usd_per_hour")),
            .priceDate = json.at("price_date"),
            .duration = json.at("duration_hours").get<double>() * units::hour,
            .cost = recordedCostFrom(json.at("cost"))};
}

std::vector<RecordedSupplier> suppliersOf(const PricedPlan& plan)
{
    using enum CostPart;
    std::vector<RecordedSupplier> suppliers;
    for (const Resource& resource : plan.resources) {
        const std::string name = providerName(*resource.terms.offer);
        if (resource.terms.offer->plan == PricingModel::Owned ||
            std::ranges::count(suppliers, name, &RecordedSupplier::name) > 0)
            continue;
        const auto isOthers = [&](const Resource& other) { return providerName(*other.terms.offer) != name; };
        Charges billed = plan.charges;
        std::erase_if(billed, [&](const Charge& charge) {
            return isOthers(plan.resources[charge.resource]) ||
                   std::ranges::count(std::array{Staff, Electricity, Rack, Migration, Delay, Resale}, charge.part) > 0;
        });
        Plan own = plan;
        std::erase_if(own.resources, isOthers);
        const Occupancy occupancy = occupancyOf(own);
        if (!billed.empty())
            suppliers.push_back({name, monthlyTotals(billed), occupancy.rentedHours, occupancy.rentedDeviceHours});
    }
    return suppliers;
}

} // namespace

RecordedOption recordedOption(const Option& option)
{
    const bool bought = option.offer->plan == PricingModel::Buy;
    return {.offer = option.offer->id,
            .title = optionTitle(option),
            .devices = option.devices,
            .instances = option.instances,
            .bought = bought,
            .price = bought ? option.purchasePrice : option.instancePrice * units::hour,
            .priceDate = option.offer->priceDate && !option.quoted ? formatDate(*option.offer->priceDate) : "",
            .duration = option.duration,
            .cost = option.cost};
}

RecordedResults recordedResults(const Comparison& comparison)
{
    const Recommendation advice = recommendationFor(comparison);
    RecordedResults results{.date = comparison.scenario.date.value_or(Date{}),
                            .headline = advice.headline,
                            .reasons = comparison.workloads.size() > 1 ? advice.why : advice.summary()};
    if (comparison.workloads.size() > 1 && advice.chosenByUser)
        results.reasons.insert(results.reasons.begin(), {advice.reason, advice.premium});
    std::erase(results.reasons, "");
    if (comparison.decision) {
        results.cost = comparison.decision->request.cost;
        results.monthly = monthlyTotals(comparison.decision->request.charges);
        Occupancy occupancy = occupancyOf(comparison.decision->request);
        results.monthlyHours = std::move(occupancy.rentedHours);
        results.monthlyDeviceHours = std::move(occupancy.rentedDeviceHours);
        results.suppliers = suppliersOf(comparison.decision->request);
        if (const std::optional<Duration> renewal = firstRenewalOf(comparison.decision->request))
            results.renewal = dateAfter(results.date, *renewal);
    }
    for (size_t index = 0; index < comparison.workloads.size(); ++index) {
        const WorkloadComparison& result = comparison.workloads[index];
        RecordedWorkload workload{.title = workloadTitle(comparison.scenario, index)};
        std::vector<size_t> options = contenders(result, comparison.scenario.aim, recordedRivals);
        // A row that exists only together with others is no contender.
        if (result.requested && std::ranges::count(options, *result.requested) == 0)
            options.push_back(*result.requested);
        std::ranges::sort(options, {}, [&](size_t option) { return std::pair(option != result.requested, option); });
        for (const size_t option : options)
            workload.options.push_back(recordedOption(result.options[option]));
        for (const Exclusion& exclusion : result.excluded)
            workload.excluded.emplace_back(exclusion.accelerator->id, exclusion.reason);
        results.workloads.push_back(std::move(workload));
    }
    return results;
}

Json toJson(const RecordedOption& option)
{
    return {{"offer", option.offer},
            {"title", option.title},
            {"devices", option.devices},
            {"instances", option.instances},
            {option.bought ? "server_usd" : "instance_usd_per_hour", option.price / units::usd},
            {"price_date", option.priceDate},
            {"duration_hours", option.duration / units::hour},
            {"cost", recordedCostJson(option.cost)}};
}

Json toJson(const RecordedResults& results)
{
    Json json{{"date", formatDate(results.date)},
              {"headline", results.headline},
              {"reasons", results.reasons},
              {"cost", results.cost ? recordedCostJson(*results.cost) : Json()},
              {"monthly_usd", quantitiesJson(results.monthly, units::usd)},
              {"workloads", Json::array()}};
    json["monthly_hours"] = results.monthlyHours;
    json["monthly_device_hours"] = results.monthlyDeviceHours;
    json["suppliers"] = Json::array();
    for (const RecordedSupplier& supplier : results.suppliers) {
        Json entry{{"name", supplier.name},
                   {"monthly_usd", quantitiesJson(supplier.monthly, units::usd)},
                   {"monthly_hours", supplier.hours},
                   {"monthly_device_hours", supplier.deviceHours}};
        json["suppliers"].push_back(std::move(entry));
    }
    json["renewal_date"] = results.renewal ? formatDate(*results.renewal) : "";
    for (const RecordedWorkload& workload : results.workloads) {
        Json entry{{"title", workload.title}, {"options", Json::array()}, {"excluded", Json::array()}};
        for (const RecordedOption& option : workload.options)
            entry["options"].push_back(toJson(option));
        for (const auto& [accelerator, reason] : workload.excluded)
            entry["excluded"].push_back({{"accelerator", accelerator}, {"reason", reason}});
        json["workloads"].push_back(std::move(entry));
    }
    return json;
}

RecordedResults resultsFromJson(const Json& json)
{
    RecordedResults results{.date = parseDate(json.at("date").get<std::string>()).value_or(Date{}),
                            .headline = json.at("headline"),
                            .reasons = json.at("reasons")};
    if (!json.at("cost").is_null())
        results.cost = recordedCostFrom(json.at("cost"));
    results.monthlyHours = json.value("monthly_hours", std::vector<double>());
    results.monthlyDeviceHours = json.value("monthly_device_hours", std::vector<double>());
    for (const Json& entry : json.value("suppliers", Json::array())) {
        RecordedSupplier supplier{entry.at("name"),
                                  {},
                                  entry.at("monthly_hours").get<std::vector<double>>(),
                                  entry.at("monthly_device_hours").get<std::vector<double>>()};
        for (const Json& amount : entry.at("monthly_usd"))
            supplier.monthly.push_back(recordedDollars(amount));
        results.suppliers.push_back(std::move(supplier));
    }
    results.renewal = parseDate(json.value("renewal_date", ""));
    for (const Json& amount : json.at("monthly_usd"))
        results.monthly.push_back(recordedDollars(amount));
    for (const Json& entry : json.at("workloads")) {
        RecordedWorkload workload{.title = entry.at("title")};
        for (const Json& option : entry.at("options"))
            workload.options.push_back(recordedOptionFrom(option));
        for (const Json& exclusion : entry.at("excluded"))
            workload.excluded.emplace_back(exclusion.at("accelerator"), exclusion.at("reason"));
        results.workloads.push_back(std::move(workload));
    }
    return results;
}

} // namespace ridgepoint
