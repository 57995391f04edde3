#include "present/explanation/sources.h"

#include "core/numbers.h"
#include "core/text.h"
#include "estimate/items/constants.h"
#include "estimate/rl/constants.h"
#include "estimate/serving/constants.h"
#include "estimate/training/constants.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "scenario/variants.h"

#include <algorithm>

namespace ridgepoint {

namespace {

std::string provenanceInWords(const Provenance& provenance)
{
    return provenance.source + (provenance.source.empty() ? "" : " (") +
           (provenance.date.empty() ? "undated" : provenance.date) + (provenance.verified ? "" : ", unverified") +
           (provenance.source.empty() ? "" : ")");
}

std::optional<size_t> rowOfRecord(const TextTable& table, const Ingredient::Record& record)
{
    const std::vector<std::string_view> keys = catalogKeyColumns(record.table);
    for (size_t row = 0; row < table.rows.size(); ++row) {
        std::string id;
        for (const std::string_view key : keys)
            id.append(table.cell(row, key)).append("/");
        id.pop_back();
        if (id == record.id)
            return row;
    }
    return std::nullopt;
}

std::optional<Provenance> provenanceOfRecord(const Catalog& catalog, const Ingredient::Record& record)
{
    if (record.table == "offers") {
        const auto found = std::ranges::find(catalog.offers(), record.id, &Offer::id);
        return found == catalog.offers().end() ? std::nullopt : std::optional(catalog.provenance(*found));
    }
    if (const Accelerator* chip = record.table == "accelerators" ? catalog.accelerator(record.id) : nullptr) {
        Provenance provenance = chip->provenance;
        if (std::ranges::count(split(chip->recalledFields, ' '), record.column) > 0)
            provenance.verified = false;
        return provenance;
    }
    if (const Provider* provider = record.table == "providers" ? catalog.provider(record.id) : nullptr)
        return provider->provenance;
    if (const auto bought = std::ranges::find(catalog.purchases(), record.id, &Purchase::id);
        record.table == "purchase" && bought != catalog.purchases().end())
        return bought->provenance;
    const auto table = catalog.tables().find(record.table);
    const auto row = table == catalog.tables().end() ? std::nullopt : rowOfRecord(table->second, record);
    if (!row)
        return std::nullopt;
    const auto cell = [&](const char* column) { return std::string(table->second.cell(*row, column)); };
    return Provenance{.source = cell("source"), .date = cell("date"), .verified = cell("basis") != "recalled"};
}

void citeCatalog(Ingredient& ingredient, const Catalog& catalog)
{
    ingredient.origin = "Catalog";
    const std::string& reference = ingredient.figure.reference;
    const size_t first = reference.find('/'), last = reference.rfind('/');
    if (first == last)
        return;
    const Ingredient::Record record{reference.substr(0, first), reference.substr(first + 1, last - first - 1),
                                    reference.substr(last + 1)};
    const auto provenance = provenanceOfRecord(catalog, record);
    if (!provenance)
        return;
    ingredient.target = record;
    if (record.column.starts_with("assumed_"))
        ingredient.origin = "Assumption";
    else
        ingredient.source = provenanceInWords(*provenance);
}

void citeInput(Ingredient& ingredient, const Scenario& scenario, size_t workload)
{
    const std::string& key = ingredient.figure.reference;
    const Job& job = scenario.workloads[workload].job;
    if (key == "model") {
        ingredient.origin = "Model";
        if (const Provenance provenance = modelProvenance(job); !provenance.source.empty())
            ingredient.source = provenanceInWords(provenance);
        ingredient.target = Ingredient::Input{workloadPath(workload, "model")};
        return;
    }
    const Field* field = findField(key);
    if (const auto named = inputAt(scenario, key); named && !field) {
        field = named->field;
        workload = named->workload;
    }
    if (!field) {
        ingredient.origin = ingredient.figure.origin == Origin::Input ? "Your input" : "Assumption";
        return;
    }
    ingredient.target = Ingredient::Input{fieldPath(*field, workload)};
    if (field->unit == "%" && ingredient.figure.unit.empty())
        ingredient.text = formatPercent(ingredient.figure.value, 4);
    const bool untouched = field->get(scenario, workload) == defaultValue(*field);
    if (!untouched || field->basis.empty()) {
        ingredient.origin = untouched && ingredient.figure.origin == Origin::Assumption ? "Assumption" : "Your input";
        return;
    }
    ingredient.origin = "Assumption";
    ingredient.source = reasonForDefault(*field).value_or("");
}

std::string meaningOfConstant(const Job& job, const std::string& constant)
{
    const bool ofRl =
        job.kind == Kind::LlmRl && std::ranges::count(rlCalibration().specs, constant, &ConstantSpec::name) > 0;
    const Calibration& calibration = ofRl                            ? rlCalibration()
                                     : trainsLanguageModel(job.kind) ? trainingCalibration()
                                     : isLanguageModel(job.kind)     ? inferenceCalibration()
                                                                     : itemCalibration();
    const auto spec = std::ranges::find(calibration.specs, constant, &ConstantSpec::name);
    return spec == calibration.specs.end() ? "" : std::string(spec->meaning);
}

} // namespace

Ingredient ingredientOf(const Comparison& comparison, size_t workload, const TraceValue& figure)
{
    Ingredient ingredient{.figure = figure, .text = figureInWords(figure)};
    switch (figure.origin) {
    case Origin::Step:
        ingredient.origin = "Calculated";
        if (!figure.reference.empty())
            ingredient.target = Ingredient::Step{figure.reference};
        break;
    case Origin::Input:
    case Origin::Assumption:
        citeInput(ingredient, comparison.scenario, workload);
        break;
    case Origin::CatalogFact:
        citeCatalog(ingredient, *comparison.catalog);
        break;
    case Origin::Calibration:
        ingredient.origin = "Fitted to published runs";
        ingredient.source = meaningOfConstant(comparison.scenario.workloads[workload].job, figure.reference);
        break;
    }
    return ingredient;
}

} // namespace ridgepoint
