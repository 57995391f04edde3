#include "present/json/sharing.h"

#include "plan/sharing.h"

#include <cmath>

namespace ridgepoint {

Json sharingJson(const Comparison& comparison)
{
    Json list = Json::array();
    for (const PricedPlan& plan : comparison.plans) {
        if (plan.kind != PlanKind::SharedGpu)
            continue;
        const Resource& gpus = sharedGpuOf(plan);
        const SharedRents rents = rentsOf(comparison, plan);
        Json json = packingJson(*gpus.packing);
        json["offer"] = gpus.terms.offer->id;
        json["choice"] = gpus.sharedAs;
        json["workloads"] = tenantsOf(plan);
        json["instances"] = gpus.instances();
        json["shared_usd_per_month"] = rents.shared / units::usdPerMonth;
        json["one_each_usd_per_month"] = rents.oneEach / units::usdPerMonth;
        json["saving_usd_per_month"] = rents.saving() / units::usdPerMonth;
        json["best_apart_usd_per_month"] = rents.apart / units::usdPerMonth;
        list.push_back(std::move(json));
    }
    return list;
}

Json packingJson(const Packing& packing)
{
    Json cards = Json::array();
    for (const SharedCard& card : packing.cards) {
        Json seats = Json::array();
        for (const Seat& seat : card) {
            const Tenant& tenant = packing.tenants[seat.tenant];
            Json json{{"name", tenant.name},
                      {"memory_bytes", std::llround(tenant.memory / units::byte)},
                      {"compute_share", tenant.compute},
                      {"slowdown", seat.slowdown}};
            if (packing.sharing == Sharing::Mig) {
                json["mig_profile"] = packing.profiles[seat.profile].name;
                json["mig_start"] = seat.start;
            }
            seats.push_back(std::move(json));
        }
        cards.push_back({{"tenants", std::move(seats)}});
    }
    return {{"accelerator", packing.accelerator->id},
            {"sharing", std::string(idOf(packing.sharing))},
            {"devices", packing.cardsNeeded()},
            {"shared_cards", std::move(cards)}};
}

} // namespace ridgepoint
