#include "models/presets.h"

#include "catalog/model_records.h"
#include "core/text.h"

#include <algorithm>

namespace ridgepoint {

namespace {

/// What is left of an id without its organisation and the words that mark a fine-tune of the same shape.
std::string presetStem(std::string_view id)
{
    std::string name = lowerCase(trimmed(id.substr(id.rfind('/') + 1)));
    std::ranges::replace(name, ' ', '-');
    std::ranges::replace(name, '_', '-');
    constexpr auto sameShape = std::to_array<std::string_view>({"meta", "instruct", "it", "pt", "base", "chat", "hf"});
    std::string stem;
    for (const std::string& word : split(name, '-')) {
        if (std::ranges::find(sameShape, word) == sameShape.end())
            stem += word + '-';
    }
    return stem;
}

template <class Model>
const Model* modelWithId(const std::vector<Model>& models, std::string_view id)
{
    const auto found = std::ranges::find(models, id, &Model::id);
    return found == models.end() ? nullptr : &*found;
}

const ModelShape* languageModelCalled(const Catalog& catalog, std::string_view name)
{
    const std::string stem = presetStem(name);
    const auto found = std::ranges::find_if(catalog.languageModels(), [&](const ModelShape& model) {
        return presetStem(model.id) == stem || presetStem(model.name) == stem;
    });
    return found == catalog.languageModels().end() ? nullptr : &*found;
}

const ItemModel* itemModelCalled(const Catalog& catalog, std::string_view name)
{
    const std::vector<ItemModel>& models = catalog.itemModels();
    for (const std::string& key : {compactName(name), compactName(name.substr(name.rfind('/') + 1))}) {
        for (size_t row = 0; row < models.size() && !key.empty(); ++row) {
            std::vector<std::string> names =
                split(catalog.tables().find(itemModelsTable)->second.cell(row, "aliases"), ' ');
            names.insert(names.end(), {models[row].id, models[row].name});
            if (std::ranges::count(names, key, compactName) > 0)
                return &models[row];
        }
    }
    return nullptr;
}

/// An exact id beats a likeness, and the user's catalog beats the shipped one.
template <class Model>
const Model* findModel(const Catalog& catalog, const std::vector<Model>& (Catalog::*models)() const,
                       const Model* (*called)(const Catalog&, std::string_view), std::string_view id)
{
    const Catalog& shipped = *shippedCatalog();
    const Model* found = modelWithId((catalog.*models)(), id);
    found = found ? found : modelWithId((shipped.*models)(), id);
    found = found ? found : called(catalog, id);
    return found || &catalog == &shipped ? found : called(shipped, id);
}

template <class Model>
void followModel(Model& model, const std::vector<Model>& earlier, const std::vector<Model>& later)
{
    const Model* was = modelWithId(earlier, model.id);
    if (const Model* now = modelWithId(later, model.id); was && now && *was == model)
        model = *now;
}

} // namespace

const std::vector<ModelShape>& modelPresets()
{
    return shippedCatalog()->languageModels();
}

const std::vector<ItemModel>& itemPresets()
{
    return shippedCatalog()->itemModels();
}

const ModelShape* findPreset(std::string_view id, const Catalog& catalog)
{
    return findModel(catalog, &Catalog::languageModels, languageModelCalled, id);
}

const ItemModel* findItemPreset(std::string_view id, const Catalog& catalog)
{
    return findModel(catalog, &Catalog::itemModels, itemModelCalled, id);
}

const ModelShape* nearestPreset(std::string_view id, const Catalog& catalog)
{
    std::vector<std::string> stems;
    for (const ModelShape& preset : catalog.languageModels())
        stems.push_back(presetStem(preset.id));
    const auto found = std::ranges::find(stems, nearestName(presetStem(id), stems));
    return found == stems.end() ? nullptr : &catalog.languageModels()[static_cast<size_t>(found - stems.begin())];
}

bool differsFromCatalog(const Job& job, const Catalog& catalog)
{
    if (isLanguageModel(job.kind)) {
        const ModelShape* listed = modelWithId(catalog.languageModels(), job.model.id);
        return listed && fieldsOf(*listed) != fieldsOf(job.model);
    }
    const ItemModel* listed = modelWithId(catalog.itemModels(), job.itemModel.id);
    return listed && *listed != job.itemModel;
}

void followCatalog(Scenario& scenario, const Catalog& earlier, const Catalog& later)
{
    for (Workload& workload : scenario.workloads) {
        followModel(workload.job.model, earlier.languageModels(), later.languageModels());
        followModel(workload.job.itemModel, earlier.itemModels(), later.itemModels());
    }
    for (Variant& variant : scenario.variants) {
        for (auto& swapped : variant.models)
            followModel(swapped.second, earlier.languageModels(), later.languageModels());
    }
}

} // namespace ridgepoint
