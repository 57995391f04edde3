#include "present/decision/inputs.h"

#include "analysis/applied_defaults.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/decision/details.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "scenario/fields/quote_fields.h"
#include "scenario/fields/text.h"
#include "scenario/use_cases.h"
#include "scenario/variants.h"

#include <algorithm>
#include <iterator>

namespace ridgepoint {

namespace {

struct LeadingOption {
    size_t workload = 0;
    const Option* option = nullptr;
};

std::vector<LeadingOption> leadingOptions(const Comparison& comparison)
{
    std::vector<LeadingOption> leaders;
    for (size_t i = 0; i < comparison.workloads.size(); ++i) {
        const WorkloadComparison& result = comparison.workloads[i];
        for (const auto& index : {result.requested, result.recommended, result.runnerUp}) {
            if (index)
                leaders.push_back({i, &result.options[*index]});
        }
    }
    return leaders;
}

void addStatedInputs(Table& table, const Comparison& comparison, std::optional<size_t> workload)
{
    for (const Field& field : fields()) {
        const Input input{&field, workload.value_or(0)};
        const bool isHeading = field.key == "name" || field.key == "description" || field.key.starts_with("report.") ||
                               field.key.starts_with("choice");
        if (field.perWorkload != workload.has_value() || isHeading || !applies(input, comparison.scenario))
            continue;
        const FieldValue value = input.get(comparison.scenario);
        const bool isUnused = value == FieldValue{} && (field.section == "Load" || field.key == "use_case");
        if (isUnused || (field.advanced && value == defaultValue(field)))
            continue;
        Cell cell = textCell(formatFieldValue(field, value, *comparison.catalog));
        if (const auto* number = std::get_if<double>(&value))
            cell.number = *number;
        addFact(table, field.label, cell);
    }
}

bool bearsOn(const Field& field, const Workload& workload, const Option& option)
{
    const std::string& key = field.key;
    if (key == "requests_per_user_per_day" && !workload.load.users)
        return false;
    if (field.perWorkload)
        return !field.appliesTo || field.appliesTo(workload.job);
    if (key == "ownership.server_power_factor" || key == "ownership.pue")
        return option.energy.has_value();
    if (key.starts_with("ownership."))
        return option.offer->plan == PricingModel::Buy || option.offer->plan == PricingModel::Lease;
    if (key.starts_with("porting."))
        return option.route->engineerMonths > 0;
    if (key.starts_with("reliability.spot"))
        return option.offer->plan == PricingModel::Spot;
    if (key.starts_with("reliability."))
        return demandOf(workload.job) == Demand::Deadline;
    if (key == "supply.reservation_lead_days" || key == "judgment.quote_margin")
        return option.offer->plan == PricingModel::Reserved;
    if (key == "supply.queue_days")
        return option.offer->plan == PricingModel::Flex;
    if (key == "supply.min_fabric_gbit_per_s")
        return isTraining(workload.job.kind);
    if (key == "supply.marketplace_devices")
        return option.offer->listing == Listing::Marketplace;
    if (key == "supply.consumer_devices")
        return option.offer->accelerator->deviceClass == DeviceClass::Consumer;
    if (key.starts_with("supply.")) {
        const char* plan = option.offer->plan == PricingModel::Spot ? "spot"
                           : isCommitted(option)                    ? "committed"
                                                                    : "on_demand";
        return option.offer->plan != PricingModel::Buy && key.find(plan) != key.npos;
    }
    return true;
}

/// A blank input shows the numbers that stood in for it, with whom each is for where they differ.
std::string assumedValueInWords(const Comparison& comparison, const Field& field,
                                const std::vector<LeadingOption>& users)
{
    const FieldValue usual = defaultValue(field);
    if (!std::holds_alternative<std::monostate>(usual) ||
        (field.type != FieldType::Number && field.type != FieldType::Integer))
        return capitalized(formatFieldValue(field, usual, *comparison.catalog));
    std::vector<std::string> values, named;
    for (const LeadingOption& user : users) {
        const std::optional<double> value =
            appliedDefault(comparison, field, comparison.scenario.workloads[user.workload].job.kind, *user.option);
        if (!value || std::ranges::count(values, formatFieldNumber(field, *value)) > 0)
            continue;
        const Offer& offer = *user.option->offer;
        values.push_back(formatFieldNumber(field, *value));
        named.push_back(values.back() + (offer.purchase || field.perWorkload ? " for " + offer.accelerator->shortName
                                                                             : " at " + providerName(offer)));
    }
    if (values.empty() && field.perWorkload)
        return capitalized(field.whenAbsent);
    constexpr size_t mostNamed = 3;
    if (named.size() > mostNamed) {
        named.resize(mostNamed);
        named.emplace_back("and others");
    }
    return join(values.size() > 1 || field.key.starts_with("supply.") ? named : values, "; ");
}

} // namespace

std::vector<Table> inputTables(const Comparison& comparison)
{
    const Scenario& scenario = comparison.scenario;
    std::vector<Table> tables;
    for (size_t i = 0; i < scenario.workloads.size(); ++i) {
        const Job& job = scenario.workloads[i].job;
        Table& table = tables.emplace_back(factTable(workloadTitle(scenario, i)));
        if (isLanguageModel(job.kind)) {
            addFact(table, "Model",
                    (job.model.name.empty() ? job.model.id : job.model.name) + ", " +
                        amountOf(job.model.parameters, "parameter"));
        } else if (!job.itemModel.id.empty()) {
            addFact(table, "Model", job.itemModel.name + ", " + amountOf(job.itemModel.parameters, "parameter"));
        }
        addStatedInputs(table, comparison, i);
    }
    addStatedInputs(tables.emplace_back(factTable("Scenario")), comparison, std::nullopt);
    for (const RecordFieldList& list : hardwareLists()) {
        for (size_t i = 0; i < list.size(scenario); ++i) {
            const std::string name = std::get<std::string>(list.fields.front().get(scenario, i));
            Table& table = tables.emplace_back(
                factTable((&list == &hardwareLists().front() ? "Quote: " : "Your hardware: ") + name));
            for (const Field& field : list.fields) {
                const FieldValue value = field.get(scenario, i);
                const auto* number = std::get_if<double>(&value);
                const std::string text = field.key == "price" ? formatNumber(*number, 10)
                                                              : formatFieldValue(field, value, *comparison.catalog);
                if (field.key != "id" && text != "none")
                    addFact(table, field.label, text);
            }
        }
    }
    return tables;
}

Table assumptionsTable(const Comparison& comparison, const std::vector<size_t>& inDepth, Assumed which)
{
    const Scenario& scenario = comparison.scenario;
    const std::vector<LeadingOption> leaders = leadingOptions(comparison);
    Table table{.title = "Assumptions", .columns = {{"Assumption"}, {"Value"}, {"Basis"}}};
    for (size_t i = 0; i < scenario.workloads.size(); ++i) {
        const Job& job = scenario.workloads[i].job;
        if (const UseCase* use = findUseCase(scenario.workloads[i].useCase);
            use && generatesText(job.kind) &&
            (job.inputTokens == use->inputTokens || job.outputTokens == use->outputTokens))
            table.rows.push_back({textCell("Typical lengths: " + std::string(use->label)),
                                  textCell(formatCount(use->inputTokens, "token") + " in, " +
                                           formatFixed(use->outputTokens, 0) + " out"),
                                  textCell(use->source)});
        const Option* option = comparison.requested(i);
        if (!option || !option->hasHardware() || !hasSpeed(scenario.workloads[i].job.kind) ||
            which == Assumed::Thresholds || (!inDepth.empty() && std::ranges::count(inDepth, i) == 0))
            continue;
        table.rows.push_back({textCell("Speed: " + workloadTitle(scenario, i)),
                              textCell(keyAssumptions(comparison, i, *option)),
                              textCell(option->estimate->range.anchored ? "Your benchmark"
                                                                        : "Estimated from the chip's specifications")});
    }
    for (const Field& field : fields()) {
        const auto untouched = [&](const LeadingOption& leader) {
            return bearsOn(field, scenario.workloads[leader.workload], *leader.option) &&
                   field.get(scenario, leader.workload) == defaultValue(field);
        };
        std::vector<LeadingOption> users;
        const bool threshold = field.key.starts_with("judgment.") && field.key != "judgment.quote_margin";
        if (!field.basis.empty() && which != (threshold ? Assumed::Costs : Assumed::Thresholds))
            std::ranges::copy_if(leaders, std::back_inserter(users), untouched);
        const std::string value = users.empty() ? "" : assumedValueInWords(comparison, field, users);
        if (value.empty())
            continue;
        const std::string label = field.perWorkload || field.section == "Finance" || field.key == "ownership.pue" ||
                                          field.key == "ownership.server_power_factor"
                                      ? field.label
                                      : field.section + ": " + uncapitalized(field.label);
        table.rows.push_back({textCell(label, Tone::Plain, field.help), textCell(value),
                              textCell(reasonForDefault(field).value_or(field.basis))});
    }
    table.note = "A month is 730 hours, and operating costs are paid at month end. Every assumption can be edited.";
    return table;
}

} // namespace ridgepoint
