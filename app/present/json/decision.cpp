#include "present/json/decision.h"

#include "plan/books.h"
#include "plan/pooling.h"
#include "present/decision/approval.h"
#include "present/json/option.h"

namespace ridgepoint {

namespace {

/// One group of machines may be two pools of devices. The last allocation becomes one for each.
void divideAmongPools(Json& allocations, const Option& option)
{
    const Layout& layout = option.estimate->layout;
    const bool rollsOut = layout.rolloutDevices > 0;
    const int first = rollsOut ? layout.rolloutDevices : layout.prefillDevices * option.replicas;
    const int all = allocations.back()["devices"];
    if (first == 0 || first >= all)
        return;
    Json second = allocations.back();
    allocations.back().update({{"role", rollsOut ? "rollout" : "prefill"}, {"devices", first}});
    second.update({{"role", rollsOut ? "trainer" : "decode"}, {"devices", all - first}});
    allocations.push_back(std::move(second));
}

Json deploymentJson(const Comparison& comparison, const Plan& plan, const Deployment& deployment)
{
    const Option& option = *comparison.requested(deployment.workload);
    Json allocations = Json::array();
    for (size_t place = 0; place < deployment.allocations.size(); ++place) {
        const Allocation& allocation = deployment.allocations[place];
        const Resource& resource = plan.resources[allocation.resource];
        if (allocation.role == Role::Overflow && resource.instances() == 0)
            continue;
        const int ofOthers =
            isPooled(resource) && option.isSingle() ? resource.devices() - option.instances * option.offer->devices : 0;
        const Offer& offer = option.isSingle() ? *option.offer : *resource.terms.offer;
        allocations.push_back(
            {{"offer", offer.id},
             {"role", idOf(allocation.role)},
             {"provider", offer.provider->id},
             {"accelerator", option.hasHardware() ? Json(offer.accelerator->id) : Json()},
             {"plan", idOf(offer.plan)},
             {"listing", listingIdOf(offer, resource.terms.quoted)},
             {"price_date", jsonOrNull(offer.priceDate)},
             {"devices", option.isBlock() ? option.plan->resources[place].devices() : resource.devices() - ofOthers}});
        if (allocation.role == Role::Whole && option.hasHardware())
            divideAmongPools(allocations, option);
    }
    return {{"choice", deployment.option},
            {"start_days", deployment.start / units::day},
            {"finish_days", (deployment.start + deployment.duration.expected) / units::day},
            {"latest_finish_days", (deployment.start + deployment.duration.high) / units::day},
            {"allocations", std::move(allocations)}};
}

} // namespace

void addApprovalJson(Json& json, const Comparison& comparison)
{
    const PricedPlan& request = comparison.decision.value().request;
    json["loss_if_stopped_month_6_usd"] = lossIfStopped(request, 6) / units::usd;
    json["loss_if_stopped_month_12_usd"] = lossIfStopped(request, 12) / units::usd;
    json["monthly_cash_usd"] = quantitiesJson(monthlyTotals(request.charges), units::usd);
    json["business_cases"] = Json::array();
    for (const BusinessCase& one : businessCases(comparison)) {
        json["business_cases"].push_back({{"against", againstInWords(comparison, one)},
                                          {"total_usd", one.other.cost.total / units::usd},
                                          {"net_present_value_usd", one.netPresentValue / units::usd},
                                          {"payback_months", jsonOrNull(one.paybackMonths)},
                                          {"discounted_payback_months", jsonOrNull(one.discountedPaybackMonths)},
                                          {"internal_rate_of_return", jsonOrNull(one.internalRateOfReturn)}});
    }
}

Json decisionJson(const Comparison& comparison)
{
    if (!comparison.decision)
        return {};
    const Decision& decision = *comparison.decision;
    const Cost& cost = decision.request.cost;
    Json json{{"chosen_by", decision.chosenByUser ? "user" : "ridgepoint"},
              {"cost", costJson(cost)},
              {"premium_usd", decision.premium() / units::usd},
              {"cash_out_usd", cost.cashOut() / units::usd},
              {"due_upfront_usd", cost.dueUpfront / units::usd},
              {"credits_used_usd", cost.creditsUsed() / units::usd},
              {"deployments", Json::array()}};
    for (const Deployment& deployment : decision.request.deployments)
        json["deployments"].push_back(deploymentJson(comparison, decision.request, deployment));
    addApprovalJson(json, comparison);
    json["contingency_usd"] = contingencyOf(comparison.scenario, cost) / units::usd;
    json["budget_usd"] = budgetOf(comparison.scenario, cost) / units::usd;
    json["fiscal_years"] = Json::array();
    for (const FiscalYear& year : fiscalYears(decision.request, Context(comparison))) {
        json["fiscal_years"].push_back({{"name", "FY" + std::to_string(year.year)},
                                        {"cash_usd", year.cash / units::usd},
                                        {"operating_expense_usd", year.operating / units::usd},
                                        {"depreciation_usd", year.depreciation / units::usd},
                                        {"loss_on_sale_usd", year.lossOnSale / units::usd},
                                        {"expense_usd", year.expense() / units::usd}});
    }
    return json;
}

} // namespace ridgepoint
