#include "core/text.h"
#include "scenario/fields/table.h"
#include "scenario/fields/text.h"

#include <algorithm>
#include <set>

namespace ridgepoint {

namespace {

constexpr auto softwareChoices = [](const Catalog& catalog) { return recordChoices(catalog.software()); };
constexpr auto providerChoices = [](const Catalog& catalog) { return recordChoices(catalog.providers()); };
constexpr auto platformChoices = [](const Catalog& catalog) { return recordChoices(catalog.platforms()); };
constexpr auto countryChoices = [](const Catalog& catalog) { return recordChoices(catalog.countries()); };

std::vector<Choice> choicesNamed(const std::set<std::string>& names)
{
    std::vector<Choice> choices;
    choices.reserve(names.size());
    for (const std::string& name : names)
        choices.push_back({name, name});
    return choices;
}

std::vector<Choice> placeChoices(const Catalog& catalog)
{
    std::set<std::string> groups;
    for (const Country& country : catalog.countries())
        groups.insert(country.groups.begin(), country.groups.end());
    std::vector<Choice> choices = choicesNamed(groups);
    for (const Country& country : catalog.countries())
        choices.push_back({country.id, country.name});
    return choices;
}

std::vector<Choice> certificationChoices(const Catalog& catalog)
{
    std::set<std::string> names;
    for (const Provider& provider : catalog.providers())
        names.insert(provider.certifications.begin(), provider.certifications.end());
    return choicesNamed(names);
}

std::vector<Choice> purchaseChoices(const Catalog& catalog)
{
    std::vector<Choice> choices;
    for (const Purchase& purchase : catalog.purchases())
        choices.push_back({purchase.id, purchase.item + (purchase.used ? ", used" : "")});
    return choices;
}

std::optional<std::string> problemWithDate(const FieldValue& value, const Catalog&)
{
    const auto& text = std::get<std::string>(value);
    if (text.empty() || parseDate(text))
        return std::nullopt;
    return inQuotes(text) + " is not a date; use the form 2026-12-25";
}

std::optional<std::string> problemWithCurrency(const FieldValue& value, const Catalog&)
{
    const auto& code = std::get<std::string>(value);
    const bool capitals = std::all_of(code.begin(), code.end(), [](char c) { return c >= 'A' && c <= 'Z'; });
    if (code.empty() || (code.size() == 3 && capitals))
        return std::nullopt;
    return inQuotes(code) + " is not a currency code; use three capital letters, such as EUR";
}

/// Offers are too many to be choices, but a quote for a mistyped one must not be dropped in silence.
std::optional<std::string> problemWithQuotes(const FieldValue& value, const Catalog& catalog)
{
    NumberMap unmatched = std::get<NumberMap>(value);
    for (const Offer& offer : catalog.offers())
        unmatched.erase(offer.id);
    // A provider that is unknown here gets a warning instead.
    std::erase_if(unmatched, [&](const auto& quote) {
        const size_t slash = quote.first.find('/');
        return slash != std::string::npos && !catalog.provider(quote.first.substr(0, slash));
    });
    if (unmatched.empty())
        return std::nullopt;
    const std::string& id = unmatched.begin()->first;
    std::vector<std::string> sameProvider;
    for (const Offer& offer : catalog.offers()) {
        if (id.starts_with(offer.provider->id) && sameProvider.size() < 5000)
            sameProvider.push_back(offer.id);
    }
    return inQuotes(id) + " is not an offer in the catalog; use provider/region/instance/plan" +
           didYouMean(id, sameProvider);
}

void addGeneralFields(FieldTable& table)
{
    table.section("Scenario");
    table
        .add(
            "name", "Title", [](Scenario& s) -> FieldSlot { return s.name; },
            "The name of the decision, as shown in the report.")
        .basic();
    table.add(
        "description", "Description", [](Scenario& s) -> FieldSlot { return s.description; },
        "What is being decided, and why.");
    table
        .add(
            "date", "Date", [](Scenario& s) -> FieldSlot { return s.date; },
            "The date from which lead times, deadlines and price ages are counted, such as 2026-12-25.")
        .absent("today")
        .rule(problemWithDate);
    table
        .add(
            "aim", "Goal", [](Scenario& s) -> FieldSlot { return s.aim; }, "What the recommendation optimizes for.")
        .choices(enumChoices<Aim>)
        .basic();
    table
        .add(
            "risk", "Risk tolerance", [](Scenario& s) -> FieldSlot { return s.risk; },
            "Production-ready avoids options with serious caveats. Any risk recommends the lowest present value "
            "regardless of caveats.")
        .choices(enumChoices<Risk>)
        .basic();
    table.add(
        "pipeline", "Workloads form a pipeline", [](Scenario& s) -> FieldSlot { return s.pipeline; },
        "The workloads are stages, each feeding the next.");
    table.section("Software");
    table
        .add(
            "software", "Software", [](Scenario& s) -> FieldSlot { return s.software; },
            "The software your workloads need. Platforms that cannot run it are ruled out, and porting costs are added "
            "where needed.")
        .choices(softwareChoices)
        .absent("PyTorch on NVIDIA")
        .basic();
    table.section("Limits");
    table
        .add(
            "limits.countries", "Countries", [](Scenario& s) -> FieldSlot { return s.limits.countries; },
            "Where the workloads may run. Offers with no stated location are then excluded.")
        .choices(placeChoices)
        .absent("any")
        .basic();
    table
        .add(
            "limits.plans", "Pricing plans", [](Scenario& s) -> FieldSlot { return s.limits.plans; },
            "The pricing plans to consider.")
        .choices([](const Catalog& catalog) {
            // The user's own quotes and hardware are considered on any plan.
            std::vector<Choice> plans = enumChoices<PricingModel>(catalog);
            plans.resize(static_cast<size_t>(PricingModel::Lease));
            return plans;
        })
        .absent("any")
        .basic();
    table
        .add(
            "limits.providers", "Providers", [](Scenario& s) -> FieldSlot { return s.limits.providers; },
            "The providers to consider. Include Own hardware to also consider buying.")
        .choices([](const Catalog& catalog) {
            std::vector<Choice> choices = providerChoices(catalog);
            choices.push_back({"own", "Own hardware"});
            return choices;
        })
        .orUnknown()
        .absent("any")
        .basic();
    table
        .add(
            "limits.accelerators", "Accelerators", [](Scenario& s) -> FieldSlot { return s.limits.accelerators; },
            "The accelerators to consider.")
        .choices(acceleratorChoices)
        .absent("any");
    table
        .add(
            "limits.forms", "Runs as", [](Scenario& s) -> FieldSlot { return s.limits.forms; },
            "Whether you accept containers, virtual machines or bare metal.")
        .choices(enumChoices<Form>)
        .absent("any");
    table
        .add(
            "limits.certifications", "Certifications", [](Scenario& s) -> FieldSlot { return s.limits.certifications; },
            "A provider must have all of them.")
        .choices(certificationChoices)
        .absent("none required");
    table
        .add(
            "limits.min_uptime", "Minimum uptime", [](Scenario& s) -> FieldSlot { return s.limits.minUptime; },
            "The required single-instance SLA.")
        .range(0, 1, "%")
        .absent("any");
    table.add(
        "limits.on_premises_only", "On premises only", [](Scenario& s) -> FieldSlot { return s.limits.onPremisesOnly; },
        "The hardware must be owned and the data kept on site.");
    table.add(
        "limits.portable", "Portable across clouds", [](Scenario& s) -> FieldSlot { return s.limits.portable; },
        "Excludes hardware available from only one cloud.");
    table.add(
        "limits.no_marketplaces", "List prices only", [](Scenario& s) -> FieldSlot { return s.limits.noMarketplaces; },
        "Excludes third-party hosts, teaser rates and expired prices.");
    table
        .add(
            "limits.hosted_api", "Allow a hosted API", [](Scenario& s) -> FieldSlot { return s.limits.hostedApi; },
            "A hosted API for a public model is always shown. Turn this on to let it be recommended.")
        .basic();
    table
        .add(
            "limits.budget_usd", "Budget",
            [](Scenario& s) -> FieldSlot {
                return {s.limits.budget, units::usd};
            },
            "The most each workload may spend, after credits and before any resale.")
        .range(0, 1e13, "USD")
        .absent("none");
    table
        .add(
            "limits.power_cap_kw", "Power cap",
            [](Scenario& s) -> FieldSlot {
                return {s.limits.powerCap, units::kilowatt};
            },
            "The maximum peak power draw per workload.")
        .range(0.001, 1e8, "kW")
        .absent("none");
    table
        .add(
            "lead_time_days", "Lead times", [](Scenario& s) -> FieldSlot { return s.leadTimeDays; },
            "The lead time for an accelerator, on every pricing plan.")
        .range(0, 3650, "days")
        .choices(acceleratorChoices)
        .absent("none");
}

void addMoneyFields(FieldTable& table)
{
    table.section("Finance");
    table
        .add(
            "finance.horizon_months", "Horizon", [](Scenario& s) -> FieldSlot { return s.finance.horizonMonths; },
            "How long a service runs or hardware is kept. Commitments that run past it still count in full.")
        .range(1, 240, "months")
        .basis("Assumption: the longest commitment available")
        .basic();
    table
        .add(
            "finance.discount_rate", "Discount rate", [](Scenario& s) -> FieldSlot { return s.finance.discountRate; },
            "Your annual cost of capital, used for present values.")
        .range(0, 1, "%")
        .basis("Assumption: ask finance for your own rate");
    table
        .add(
            "finance.rent_change_per_year", "Annual rental price change",
            [](Scenario& s) -> FieldSlot { return s.finance.rentChangePerYear; },
            "Applies to hourly prices, renewals and resale values, but not to signed contracts.")
        .range(-0.9, 2, "%")
        .basis("Assumption: flat, since H100 rental prices fell by nearly half and then rose by nearly half");
    table
        .add(
            "finance.rent_change_range", "Price change uncertainty",
            [](Scenario& s) -> FieldSlot { return s.finance.rentChangeRange; },
            "How far the annual change varies, up or down, in the sensitivity analysis.")
        .range(0, 0.9, "%")
        .basis("Assumption: H100 rental prices fell 40 to 50% from early 2024 to late 2025, then rose as much in 2026");
    table
        .add(
            "finance.contingency", "Contingency", [](Scenario& s) -> FieldSlot { return s.finance.contingency; },
            "A reserve requested on top of the cash out. It does not change the ranking.")
        .range(0, 1, "%");
    table
        .add(
            "finance.fiscal_year_start_month", "Fiscal year starts in month",
            [](Scenario& s) -> FieldSlot { return s.finance.fiscalYearStartMonth; },
            "1 is January. A fiscal year is named for the calendar year in which it ends.")
        .range(1, 12);
    table
        .add(
            "finance.delay_cost_usd_per_month", "Cost of delay",
            [](Scenario& s) -> FieldSlot {
                return {s.finance.delayCost, units::usdPerMonth};
            },
            "What each month of waiting or porting costs the business.")
        .range(0, 1e11, "USD a month");
    table
        .add(
            "finance.current_bill_usd_per_month", "Current bill",
            [](Scenario& s) -> FieldSlot {
                return {s.finance.currentBill, units::usdPerMonth};
            },
            "What the same workloads cost today. Adds a do-nothing option to the comparison.")
        .range(0, 1e11, "USD a month")
        .absent("not compared");
    table
        .add(
            "finance.api_usd_per_million_input_tokens", "Hosted API, input",
            [](Scenario& s) -> FieldSlot {
                return {s.finance.apiPerMillionInputTokens, units::usd};
            },
            "Your hosted API price per million input tokens. Entering it lets the API be recommended.")
        .range(0, 1e5, "USD per M tokens")
        .absent("not compared");
    table
        .add(
            "finance.api_usd_per_million_cached_tokens", "Hosted API, cached input",
            [](Scenario& s) -> FieldSlot {
                return {s.finance.apiPerMillionCachedTokens, units::usd};
            },
            "Your hosted API price per million cached input tokens.")
        .range(0, 1e5, "USD per M tokens")
        .absent("same as input");
    table
        .add(
            "finance.api_usd_per_million_output_tokens", "Hosted API, output",
            [](Scenario& s) -> FieldSlot {
                return {s.finance.apiPerMillionOutputTokens, units::usd};
            },
            "Your hosted API price per million output tokens.")
        .range(0, 1e5, "USD per M tokens")
        .absent("not compared");
    table.section("Your terms");
    table
        .add(
            "terms.discounts", "Discounts", [](Scenario& s) -> FieldSlot { return s.terms.discounts; },
            "Your discount off a provider's list prices.")
        .range(0, 1, "%")
        .choices(providerChoices)
        .orUnknown()
        .absent("none");
    table
        .add(
            "terms.credits_usd", "Credits", [](Scenario& s) -> FieldSlot { return s.terms.credits; },
            "Credits you can spend with a provider.")
        .range(0, 1e12, "USD")
        .choices(providerChoices)
        .orUnknown()
        .absent("none");
    table
        .add(
            "terms.quotes_usd_per_hour", "Quotes", [](Scenario& s) -> FieldSlot { return s.terms.quotes; },
            "Your price for one whole instance, by offer ID: provider/region/instance/plan.")
        .range(1e-6, 1e6, "USD an hour")
        .absent("none")
        .rule(problemWithQuotes);
    table
        .add(
            "terms.purchase_quotes_usd", "Purchase quotes",
            [](Scenario& s) -> FieldSlot { return s.terms.purchaseQuotes; }, "Your price for one server or card.")
        .range(1, 1e10, "USD")
        .choices(purchaseChoices)
        .absent("none");
}

void addPortingFields(FieldTable& table)
{
    table.section("Porting");
    table
        .add(
            "porting.current_platform", "Current platform",
            [](Scenario& s) -> FieldSlot { return s.porting.currentPlatform; },
            "What the code runs on today. Moving to another takes effort even when the software is supported.")
        .choices(platformChoices)
        .absent("not stated");
    table
        .add(
            "porting.code_lines", "Code size", [](Scenario& s) -> FieldSlot { return s.porting.codeLines; },
            "Lines of model and training code that would have to move.")
        .range(0, 1e8, "lines")
        .basis("Assumption: a modest code base");
    table
        .add(
            "porting.supported_share", "Effort if supported",
            [](Scenario& s) -> FieldSlot { return s.porting.supportedShare; },
            "As a share of the effort of a full rewrite.")
        .range(0, 1, "%")
        .basis("Assumption: setup, testing and tuning");
    table
        .add(
            "porting.limited_share", "Effort if support is limited",
            [](Scenario& s) -> FieldSlot { return s.porting.limitedShare; },
            "As a share of the effort of a full rewrite.")
        .range(0, 1, "%")
        .basis("Assumption: working around missing features");
    table
        .add(
            "porting.inference_share", "Effort for inference",
            [](Scenario& s) -> FieldSlot { return s.porting.inferenceShare; },
            "The share of a platform's minimum porting effort that applies to inference-only workloads.")
        .range(0, 1, "%")
        .basis("Assumption: the serving engine does most of the porting");
    table
        .add(
            "porting.engineers", "Engineers", [](Scenario& s) -> FieldSlot { return s.porting.engineers; },
            "The size of the porting team.")
        .range(1, 1000)
        .basis("Assumption: a small team");
    table
        .add(
            "porting.engineer_usd_per_month", "Cost per engineer",
            [](Scenario& s) -> FieldSlot {
                return {s.porting.engineerCost, units::usdPerMonth};
            },
            "Salary and overhead.")
        .range(0, 1e7, "USD a month")
        .basis("Assumption: a senior engineer, fully loaded");
    table
        .add(
            "porting.engineer_months", "Your effort estimate",
            [](Scenario& s) -> FieldSlot { return s.porting.engineerMonths; },
            "Replaces the estimate for every platform that needs any porting.")
        .range(0, 1200, "engineer-months")
        .absent("from the code and software");
    table
        .add(
            "porting.overlap_months", "Parallel run",
            [](Scenario& s) -> FieldSlot {
                return {s.porting.overlap, units::month};
            },
            "How long you pay for both the old and new platforms.")
        .range(0, 60, "months")
        .basis("Assumption: one month of validation");
    table
        .add(
            "porting.expected_saving", "Expected savings",
            [](Scenario& s) -> FieldSlot { return s.porting.expectedSaving; },
            "The share of the current bill that moving should save. Used to calculate payback.")
        .range(0, 1, "%")
        .absent("not stated");
    table
        .add(
            "porting.data_to_move_gb", "Data to move",
            [](Scenario& s) -> FieldSlot {
                return {s.porting.dataToMove, units::gigabyte};
            },
            "Sent from one provider to the next when workloads are split.")
        .range(0, 1e10, "GB");
}

void addOwnershipFields(FieldTable& table)
{
    table.section("Owning hardware");
    table
        .add(
            "ownership.site", "Site", [](Scenario& s) -> FieldSlot { return s.ownership.site; },
            "Where purchased hardware is installed.")
        .choices(enumChoices<Site>);
    table
        .add(
            "ownership.country", "Site country", [](Scenario& s) -> FieldSlot { return s.ownership.country; },
            "Sets the electricity price, carbon intensity and rack fee.")
        .choices(countryChoices)
        .absent("United States, or the cheapest allowed");
    table
        .add(
            "ownership.electricity_usd_per_kwh", "Electricity",
            [](Scenario& s) -> FieldSlot {
                return {s.ownership.electricityPerKilowattHour, units::usd};
            },
            "The price at the meter.")
        .range(0, 10, "USD per kWh")
        .absent("the country's price")
        .basis("The catalog's electricity price for the country");
    table
        .add(
            "ownership.pue", "PUE", [](Scenario& s) -> FieldSlot { return s.ownership.pue; },
            "Total facility power divided by IT equipment power.")
        .range(1, 5)
        .absent("catalog value")
        .basis("Uptime Institute Global Data Center Survey, 2025");
    table
        .add(
            "ownership.rack_usd_per_kw_month", "Rack fee",
            [](Scenario& s) -> FieldSlot {
                return {s.ownership.rackFeePerKilowatt, units::usdPerMonth};
            },
            "Space and cooling, billed by reserved power.")
        .range(0, 1e5, "USD per kW-month")
        .absent("the country's rate")
        .basis("CBRE data center reports, 2025");
    table.add(
        "ownership.rack_fee_includes_energy", "Rack fee includes energy",
        [](Scenario& s) -> FieldSlot { return s.ownership.rackFeeIncludesEnergy; },
        "Electricity is then not charged separately.");
    table
        .add(
            "ownership.network_share", "Network", [](Scenario& s) -> FieldSlot { return s.ownership.networkShare; },
            "Switches and cables as a share of the servers' price, when there is more than one server.")
        .range(0, 2, "%")
        .basis("Assumption: a fast fabric between servers");
    table
        .add(
            "ownership.support_share", "Support", [](Scenario& s) -> FieldSlot { return s.ownership.supportShare; },
            "Annual maintenance, as a share of the price.")
        .range(0, 1, "%")
        .basis("Introl GPU infrastructure cost model, 2026: 8% to 12%");
    table
        .add(
            "ownership.staff_usd_per_server_month", "Staff",
            [](Scenario& s) -> FieldSlot {
                return {s.ownership.staffPerServer, units::usdPerMonth};
            },
            "Per eight-device server, prorated for other sizes.")
        .range(0, 1e6, "USD a month")
        .basis("Assumption: one engineer per 20 servers");
    table
        .add(
            "ownership.server_power_factor", "Server power",
            [](Scenario& s) -> FieldSlot { return s.ownership.serverPowerFactor; },
            "A busy server's power draw as a multiple of its devices' rated power, whether rented or owned.")
        .range(0.1, 10, "×")
        .basis("Assumption: processors, memory, network cards and fans");
    table
        .add(
            "ownership.idle_power_share", "Idle power",
            [](Scenario& s) -> FieldSlot { return s.ownership.idlePowerShare; },
            "What an idle server draws, as a share of its maximum.")
        .range(0, 1, "%")
        .basis("Assumption, as in the gpu-price-index cost model, 2026");
    table
        .add(
            "ownership.host_usd_per_device", "Host cost per device",
            [](Scenario& s) -> FieldSlot {
                return {s.ownership.hostPrice, units::usd};
            },
            "The rest of the server, when the price covers only cards or a baseboard. Counted once per device, plus "
            "once for the chassis.")
        .range(0, 1e6, "USD")
        .basis("Assumption: chassis, processors and memory");
    table
        .add(
            "ownership.lead_time_days", "Delivery lead time",
            [](Scenario& s) -> FieldSlot {
                return {s.ownership.leadTime, units::day};
            },
            "Used when the catalog has no lead time.")
        .range(0, 3650, "days")
        .basis("Assumption: eight weeks");
    table
        .add(
            "ownership.resale_share", "Resale value", [](Scenario& s) -> FieldSlot { return s.ownership.resaleShare; },
            "What the hardware sells for at the end, as a share of its price.")
        .range(0, 1, "%")
        .absent("by age")
        .basis("Resale values by age in the catalog, 2026");
    table
        .add(
            "ownership.resale_spread", "Resale uncertainty",
            [](Scenario& s) -> FieldSlot { return s.ownership.resaleSpread; },
            "At the ends of the range, hardware loses value this many times faster or slower.")
        .range(1, 10, "×")
        .basis("Assumption: no resale price history is published");
    table
        .add(
            "ownership.useful_life_months", "Useful life",
            [](Scenario& s) -> FieldSlot { return s.ownership.usefulLifeMonths; }, "The depreciation period.")
        .range(1, 240, "months")
        .basis("Annual reports of large cloud operators, 2025: five to six years");
    table.add(
        "ownership.allow_used", "Consider used hardware",
        [](Scenario& s) -> FieldSlot { return s.ownership.allowUsed; }, "Adds used hardware prices to the comparison.");
}

void addAvailabilityFields(FieldTable& table)
{
    table.section("Interruptions");
    table
        .add(
            "reliability.spot_interruptions_per_month", "Spot interruptions",
            [](Scenario& s) -> FieldSlot { return s.reliability.spotInterruptionsPerMonth; },
            "Per instance. A cluster stops whenever any of its instances does.")
        .range(0, 1e4, "a month")
        .absent("the provider's figure, or 1")
        .basis("Assumption, where the provider publishes no figure");
    table
        .add(
            "reliability.spot_availability", "Spot availability",
            [](Scenario& s) -> FieldSlot { return s.reliability.spotAvailability; },
            "The share of hours in which spot is available. The rest is billed at on-demand rates.")
        .range(0, 1, "%")
        .basis("Assumption: no provider publishes it");
    table
        .add(
            "reliability.checkpoint_minutes", "Checkpoint time",
            [](Scenario& s) -> FieldSlot {
                return {s.reliability.checkpointTime, units::minute};
            },
            "How long training pauses to save a checkpoint.")
        .range(0, 600, "minutes")
        .basis("Assumption: a large model on shared storage");
    table
        .add(
            "reliability.restart_minutes", "Restart time",
            [](Scenario& s) -> FieldSlot {
                return {s.reliability.restartTime, units::minute};
            },
            "From an interruption until training resumes. This time is billed.")
        .range(0, 1440, "minutes")
        .basis("Meta, Revisiting Reliability in Large-Scale ML Research Clusters, 2024: 5 to 20 minutes");
    table
        .add(
            "reliability.checkpoint_interval_minutes", "Checkpoint interval",
            [](Scenario& s) -> FieldSlot {
                return {s.reliability.checkpointInterval, units::minute};
            },
            "Training time between checkpoints.")
        .range(0.1, 1e5, "minutes")
        .absent("optimal (Daly's formula)");
    table
        .add(
            "reliability.device_hours_to_failure", "Time between failures",
            [](Scenario& s) -> FieldSlot {
                return {s.reliability.deviceTimeToFailure, units::hour};
            },
            "Per device, from all causes.")
        .range(1, 1e15, "hours")
        .absent("catalog value")
        .basis("Meta, The Llama 3 Herd of Models, 2024");
    table
        .add(
            "reliability.start_up_minutes", "Startup time",
            [](Scenario& s) -> FieldSlot {
                return {s.reliability.startUpTime, units::minute};
            },
            "Billed before each job's first step.")
        .range(0, 1440, "minutes")
        .basis("Assumption: booting and loading the weights");
    table
        .add(
            "reliability.whole_run_scatter", "Run-to-run variation",
            [](Scenario& s) -> FieldSlot { return s.reliability.wholeRunScatter; },
            "The standard deviation of a training run's total time. It widens the range.")
        .range(0, 3, "%")
        .basis("Published training runs: two in three are within 25%");
    table.section("Availability");
    table
        .add(
            "supply.min_fabric_gbit_per_s", "Minimum network speed",
            [](Scenario& s) -> FieldSlot {
                return {s.supply.minFabric, units::gigabitPerSecond};
            },
            "The bandwidth each machine needs for multi-node workloads.")
        .range(0, 1e6, "Gbit/s")
        .basis("Assumption: one fast network card");
    table
        .add(
            "supply.marketplace_devices", "From a marketplace",
            [](Scenario& s) -> FieldSlot { return s.supply.marketplaceDevices; },
            "The most devices available from third-party hosts.")
        .range(0, 1e7, "devices")
        .basis("Assumption: one machine");
    table
        .add(
            "supply.consumer_devices", "Consumer cards",
            [](Scenario& s) -> FieldSlot { return s.supply.consumerDevices; },
            "The most consumer cards that a team would run.")
        .range(0, 1e7, "devices")
        .basis("Assumption: two machines");
    table
        .add(
            "supply.on_demand_devices", "On demand", [](Scenario& s) -> FieldSlot { return s.supply.onDemandDevices; },
            "The most devices one provider supplies without a commitment.")
        .range(0, 1e7, "devices")
        .absent("by provider")
        .basis("Assumption, for each provider in the catalog");
    table
        .add(
            "supply.spot_devices", "On spot", [](Scenario& s) -> FieldSlot { return s.supply.spotDevices; },
            "The most devices one provider supplies on spot.")
        .range(0, 1e7, "devices")
        .absent("by provider")
        .basis("Assumption, for each provider in the catalog");
    table
        .add(
            "supply.committed_devices", "Under a commitment",
            [](Scenario& s) -> FieldSlot { return s.supply.committedDevices; },
            "The most devices one provider supplies under a commitment.")
        .range(0, 1e7, "devices")
        .absent("by provider")
        .basis("Assumption, for each provider in the catalog");
    table
        .add(
            "supply.reservation_lead_days", "Reservation lead time",
            [](Scenario& s) -> FieldSlot {
                return {s.supply.reservationLeadTime, units::day};
            },
            "From requesting a large cluster until it is running.")
        .range(0, 3650, "days")
        .basis("Assumption: two weeks");
    table
        .add(
            "supply.queue_days", "Flex-start queue",
            [](Scenario& s) -> FieldSlot {
                return {s.supply.queueTime, units::day};
            },
            "The wait before a flex-start request runs.")
        .range(0, 365, "days")
        .basis("Assumption: no provider publishes it");
    table.section("Caveats");
    table
        .add(
            "judgment.oldest_price_days", "Maximum price age",
            [](Scenario& s) -> FieldSlot {
                return {s.judgment.oldestPrice, units::day};
            },
            "An older price is not recommended without a quote.")
        .range(1, 36500, "days")
        .basis("Assumption: rental prices can change by 50% in a year");
    table
        .add(
            "judgment.longest_wait_days", "Maximum lead time",
            [](Scenario& s) -> FieldSlot {
                return {s.judgment.longestWait, units::day};
            },
            "A service or fixed capacity is not recommended on hardware that arrives later than this.")
        .range(0, 3650, "days")
        .basis("Assumption: one fiscal quarter");
    table
        .add(
            "judgment.large_cluster_devices", "Largest on-demand cluster",
            [](Scenario& s) -> FieldSlot { return s.judgment.largeClusterDevices; },
            "More devices than this are not recommended without a reservation.")
        .range(1, 1e7, "devices")
        .basis("Assumption: 32 servers");
    table
        .add(
            "judgment.least_term_used", "Minimum share of a term used",
            [](Scenario& s) -> FieldSlot { return s.judgment.leastTermUsed; },
            "A commitment or purchase is not recommended for a workload that uses less of its term.")
        .range(0, 1, "%")
        .basis("Assumption: three quarters");
    table
        .add(
            "judgment.least_utilization", "Minimum multi-year utilization",
            [](Scenario& s) -> FieldSlot { return s.judgment.leastUtilization; },
            "Below this utilization, a commitment of more than a year is not recommended for a service.")
        .range(0, 1, "%")
        .basis("Assumption: a quarter of the hours");
    table
        .add(
            "judgment.oldest_chip_years", "Oldest chip for a multi-year term",
            [](Scenario& s) -> FieldSlot {
                return {s.judgment.oldestChip, units::year};
            },
            "A commitment of more than a year is not recommended for a service if the chip would be older than this at "
            "the end.")
        .range(1, 100, "years")
        .basis("Assumption: frameworks drop older chips");
    table
        .add(
            "judgment.quote_margin", "Margin for unquoted prices",
            [](Scenario& s) -> FieldSlot { return s.judgment.quoteMargin; },
            "A reservation that has not been quoted yet must beat listed prices by this much.")
        .range(0, 10, "%")
        .basis("Assumption: short reservations can cost more than on demand");
}

void addReportFields(FieldTable& table)
{
    table.section("Report");
    table
        .add(
            "report.title", "Report title", [](Scenario& s) -> FieldSlot { return s.report.title; },
            "Printed on the first page.")
        .absent("the scenario's title");
    table.add(
        "report.author", "Author", [](Scenario& s) -> FieldSlot { return s.report.author; },
        "The person requesting approval.");
    table.add(
        "report.organisation", "Organization", [](Scenario& s) -> FieldSlot { return s.report.organisation; },
        "Printed on the first page.");
    table.add(
        "report.notes", "Notes", [](Scenario& s) -> FieldSlot { return s.report.notes; },
        "Your notes for the approver.");
    table
        .add(
            "report.logo", "Logo", [](Scenario& s) -> FieldSlot { return s.report.logo; }, "The path to an image file.")
        .absent("none");
    table
        .add(
            "report.sections", "Sections", [](Scenario& s) -> FieldSlot { return s.report.sections; },
            "The parts of the report to print.")
        .absent("all");
    table
        .add(
            "report.paper", "Paper", [](Scenario& s) -> FieldSlot { return s.report.paper; }, "The PDF page size.")
        .choices(enumChoices<Paper>);
    table
        .add(
            "report.currency", "Display currency", [](Scenario& s) -> FieldSlot { return s.report.currency; },
            "A three-letter code such as EUR. Inputs, JSON and CSV stay in US dollars.")
        .absent("US dollars")
        .rule(problemWithCurrency);
    table
        .add(
            "report.usd_per_currency", "Exchange rate",
            [](Scenario& s) -> FieldSlot { return s.report.usdPerCurrency; },
            "US dollars per unit of the display currency, as in a quote. It is printed with the amounts.")
        .range(1e-7, 1e6, "USD per unit")
        .absent("none");
    table
        .add(
            "report.currency_per_usd", "Inverse rate", [](Scenario& s) -> FieldSlot { return s.report.currencyPerUsd; },
            "Units of the display currency per US dollar. It is used when no exchange rate is given.")
        .range(1e-6, 1e7)
        .absent("none");
}

} // namespace

void addScenarioFields(FieldTable& table)
{
    addGeneralFields(table);
    addMoneyFields(table);
    addPortingFields(table);
    addOwnershipFields(table);
    addAvailabilityFields(table);
    addReportFields(table);
}

} // namespace ridgepoint
