#include "present/json/fleet.h"

#include "present/fleet/devices.h"
#include "present/fleet/words.h"
#include "present/json/sharing.h"

#include <cmath>

namespace ridgepoint {

namespace {

Json loggedBytesJson(std::optional<Bytes> size)
{
    return size ? Json(std::llround(*size / units::byte)) : Json();
}

/// What is saved this month, which under a prepayment is nothing.
Json savingNowJson(const FleetReview& review, std::optional<MoneyRate> saving)
{
    return jsonOrNull(saving && review.terms.prepaid() ? MoneyRate{} : saving, units::usdPerMonth);
}

Json readingsJson(const DeviceLog& log)
{
    const auto figure = [](const std::optional<Summary>& reading, double Summary::*which) {
        return reading ? Json((*reading).*which) : Json();
    };
    const Summary* reading = log.mainReading();
    return {{"label", log.label},
            {"host", textOrNull(log.identity.host)},
            {"index", textOrNull(log.identity.index)},
            {"uuid", textOrNull(log.identity.uuid)},
            {"model", textOrNull(log.identity.model)},
            {"pod", textOrNull(log.identity.workload)},
            {"mig_instance", textOrNull(log.identity.migInstance)},
            {"mig_profile", textOrNull(log.identity.migProfile)},
            {"samples", reading ? reading->samples : 0},
            {"mean_utilization", figure(log.utilization, &Summary::mean)},
            {"p95_utilization", figure(log.utilization, &Summary::p95)},
            {"peak_utilization", figure(log.utilization, &Summary::peak)},
            {"utilization_metric", log.utilization ? Json(idOf(log.utilizationMetric)) : Json()},
            {"mean_sm_activity", figure(log.smActivity, &Summary::mean)},
            {"mean_tensor_activity", figure(log.tensorActivity, &Summary::mean)},
            {"peak_memory_share", figure(log.memoryFullness, &Summary::peak)},
            {"mean_dram_activity", figure(log.dramActivity, &Summary::mean)},
            {"peak_memory_bytes", log.memory ? Json(std::llround(log.memory->peak)) : Json()},
            {"total_memory_bytes", loggedBytesJson(log.totalMemory)},
            {"mean_power_w", figure(log.power, &Summary::mean)}};
}

Json deviceReviewJson(const FleetReview& review, const DeviceReview& device)
{
    Json json = readingsJson(*device.log);
    json["accelerator"] = device.accelerator ? Json(device.accelerator->id) : Json();
    json["vgpu"] = device.isVirtual;
    json["observed_hours"] = jsonOrNull(device.observed, units::hour);
    json["memory_looks_reserved"] = device.memoryLooksReserved;
    json["recommendation"] = idOf(device.verdict);
    json["provisional"] = device.provisional();
    json["move_to"] = device.smaller ? Json(device.smaller->id) : Json();
    json["spend_usd_per_month"] = device.price ? Json(device.price->perDevice / units::usdPerMonth) : Json();
    json["idle_usd_per_month"] = jsonOrNull(device.idleSpend, units::usdPerMonth);
    json["saving_usd_per_month"] = savingNowJson(review, device.saving);
    json["saving_from_renewal_usd_per_month"] = jsonOrNull(device.saving, units::usdPerMonth);
    json["evidence"] = evidenceInWords(review, device);
    json["mig_slices"] = Json::array();
    for (const DeviceLog& slice : device.log->slices)
        json["mig_slices"].push_back(readingsJson(slice));
    return json;
}

} // namespace

Json fleetJson(const FleetReview& review)
{
    const FleetLog& log = *review.log;
    Json json{{"format", idOf(log.format)},
              {"rows", log.rows},
              {"skipped_lines", log.skippedLines},
              {"blank_values", log.blankValues},
              {"repeated_headers", log.repeatedHeaders},
              {"coverage", idOf(review.coverage)},
              {"observed_hours", jsonOrNull(review.observed, units::hour)},
              {"plan", idOf(review.terms.plan)},
              {"mean_utilization", jsonOrNull(review.meanUtilization)},
              {"spend_usd_per_month", jsonOrNull(review.spend, units::usdPerMonth)},
              {"idle_usd_per_month", jsonOrNull(review.idleSpend, units::usdPerMonth)},
              {"saving_usd_per_month", savingNowJson(review, review.saving)},
              {"saving_from_renewal_usd_per_month", jsonOrNull(review.saving, units::usdPerMonth)},
              {"headline", fleetHeadline(review)},
              {"prices", textOrNull(fleetPricesInWords(review))},
              {"caveats", fleetCaveats(review)},
              {"devices", Json::array()},
              {"sharing", Json::array()}};
    for (const DeviceReview& device : review.devices)
        json["devices"].push_back(deviceReviewJson(review, device));
    for (const Packing& packing : review.packings)
        json["sharing"].push_back(packingJson(packing));
    return json;
}

} // namespace ridgepoint
