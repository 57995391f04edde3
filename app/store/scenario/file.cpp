#include "store/scenario/file.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "models/default_workload.h"
#include "models/presets.h"
#include "models/shape_json.h"
#include "scenario/fields/benchmark_fields.h"
#include "scenario/fields/text.h"
#include "scenario/variants.h"
#include "store/files.h"
#include "store/model_file.h"
#include "store/scenario/field_json.h"
#include "store/text_decoding.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

namespace ridgepoint {

namespace {

std::vector<std::string> scenarioKeysUnder(const std::string& prefix, bool perWorkload)
{
    std::vector<std::string> keys;
    for (const Field& field : fields()) {
        if (field.perWorkload != perWorkload || !field.key.starts_with(prefix))
            continue;
        const std::string key = field.key.substr(prefix.size(), field.key.find('.', prefix.size()) - prefix.size());
        if (std::find(keys.begin(), keys.end(), key) == keys.end())
            keys.push_back(key);
    }
    return keys;
}

/// For a key that exists, but somewhere else.
std::string whereKeyBelongs(const std::string& key)
{
    for (const Field& field : fields()) {
        if (field.key == key)
            return field.perWorkload ? "in a workload" : "at the top of the file";
        if (field.key.ends_with("." + key))
            return "under \"" + field.key.substr(0, field.key.find('.')) + "\"";
    }
    return "";
}

template <class Model>
std::string nearestModelHint(const std::string& typed, const std::vector<Model>& presets)
{
    // People leave the organisation out, which would otherwise count as a long way off.
    const auto bare = [](const std::string& id) { return id.substr(id.find('/') + 1); };
    std::vector<std::string> names;
    names.reserve(presets.size());
    for (const Model& preset : presets)
        names.push_back(bare(preset.id));
    const auto nearest = std::find(names.begin(), names.end(), nearestName(bare(typed), names));
    return nearest == names.end() ? "" : ". Did you mean \"" + presets[nearest - names.begin()].id + "\"?";
}

class ScenarioReader {
public:
    ScenarioReader(const std::string& fileName, const Catalog& catalog) : m_fileName(fileName), m_catalog(catalog) {}

    Scenario read(const Json& json)
    {
        if (!json.is_object())
            fail("", "this is not a scenario; use a JSON object with a list of \"workloads\"");
        checkFormat(json);
        m_writtenByHand = !json.contains("format");
        for (const auto& entry : json.items()) {
            if (std::find(m_otherKeys.begin(), m_otherKeys.end(), entry.key()) == m_otherKeys.end())
                readSetting(entry.key(), entry.key() == "terms" ? withCurrentOffers(entry.value()) : entry.value());
        }
        for (const Json& workload : listAt(json, "workloads", maxWorkloads))
            readWorkload(workload);
        if (m_scenario.workloads.empty())
            fail("workloads", "there is no workload; list at least one, with its \"kind\" and \"model\"");
        for (const RecordFieldList& list : recordLists()) {
            for (const Json& record : listAt(json, list.key, maxQuotes))
                readRecord(list, record);
        }
        for (BenchmarkRun& run : m_scenario.benchmarkRuns) {
            const auto serves = [&run](const Workload& workload) { return workload.job.model.id == run.model; };
            if (const ModelShape* preset = findPreset(run.model, m_catalog);
                preset && std::ranges::none_of(m_scenario.workloads, serves))
                run.model = preset->id;
        }
        for (const Json& variant : listAt(json, "variants", maxVariants))
            readVariant(variant);
        for (const Json& pin : listAt(json, "pins", maxPins * maxWorkloads))
            readPin(pin);
        if (!m_scenario.report.logo.empty())
            m_scenario.report.logo = besideScenario(m_scenario.report.logo);
        return std::move(m_scenario);
    }

private:
    [[noreturn]] void fail(const std::string& place, const std::string& cause) const
    {
        throw InputError(m_fileName, place, cause);
    }

    [[noreturn]] void failOnKey(const std::string& place, const std::string& key,
                                const std::vector<std::string>& known) const
    {
        const std::string home = whereKeyBelongs(key);
        const std::string hint = didYouMean(key, known);
        fail(place, "unknown key " + inQuotes(key) +
                        (!home.empty()   ? "; it belongs " + home
                         : !hint.empty() ? hint
                                         : "; use " + listInWords(known, "or")));
    }

    void requireKeys(const Json& json, const std::string& place, const std::vector<std::string>& known) const
    {
        if (!json.is_object())
            fail(place, "this must be an object with " + listInWords(known));
        for (const auto& entry : json.items()) {
            if (std::find(known.begin(), known.end(), entry.key()) == known.end())
                failOnKey(place, entry.key(), known);
        }
    }

    std::string currentOffer(const std::string& id) const
    {
        const std::string refiled = refiledOfferId(id);
        return refiled == id || std::ranges::count(m_catalog.offers(), id, &Offer::id) > 0 ? id : refiled;
    }

    Json withCurrentOffers(Json terms) const
    {
        if (const auto quotes = terms.find("quotes_usd_per_hour"); quotes != terms.end() && quotes->is_object()) {
            const Json written = std::exchange(*quotes, Json::object());
            for (const auto& quote : written.items())
                (*quotes)[currentOffer(quote.key())] = quote.value();
        }
        return terms;
    }

    void checkFormat(const Json& json) const
    {
        const auto format = json.find("format");
        if (format == json.end() || numberInJson(*format) == scenarioFormat)
            return;
        const std::string ours = std::to_string(scenarioFormat);
        if (numberInJson(*format) > scenarioFormat)
            fail("format",
                 "the file uses format " + format->dump() + ", from a newer Ridgepoint; this one reads " + ours);
        fail("format", "this is not a format number; use " + ours);
    }

    const Json& listAt(const Json& json, const char* key, size_t most) const
    {
        static const Json none = Json::array();
        const auto list = json.find(key);
        if (list == json.end() || list->is_null())
            return none;
        if (!list->is_array())
            fail(key, "this must be a list of objects, in square brackets");
        if (list->size() > most)
            fail(key, "there are " + std::to_string(list->size()) + "; use at most " + std::to_string(most));
        return *list;
    }

    std::string textAt(const Json& json, const char* key, const std::string& place) const
    {
        const auto text = json.find(key);
        if (text == json.end())
            return "";
        if (!text->is_string() || characterCount(text->get_ref<const std::string&>()) > 1000)
            fail(place + "." + key, "this must be text of at most 1,000 characters");
        return text->get<std::string>();
    }

    std::string besideScenario(const std::string& path) const
    {
        std::error_code ignored;
        const auto folder = std::filesystem::path(m_fileName).parent_path();
        return std::filesystem::absolute(folder / path, ignored).string();
    }

    void setField(const Input& input, const Json& json)
    {
        input.set(m_scenario, fieldValueFromJson(*input.field, json, m_catalog, m_fileName, input.path()));
    }

    void readSetting(const std::string& key, const Json& json)
    {
        if (const Field* field = findField(key, false)) {
            setField({field}, json);
            return;
        }
        const std::vector<std::string> members = scenarioKeysUnder(key + ".", false);
        if (members.empty()) {
            std::vector<std::string> known = scenarioKeysUnder("", false);
            known.insert(known.end(), m_otherKeys.begin(), m_otherKeys.end());
            failOnKey("", key, known);
        }
        if (json.is_null())
            return;
        requireKeys(json, key, members);
        for (const auto& entry : json.items())
            setField({findField(key + "." + entry.key(), false)}, entry.value());
    }

    void readWorkload(const Json& json)
    {
        const size_t index = m_scenario.workloads.size();
        const std::string place = "workloads[" + std::to_string(index) + "]";
        if (!json.is_object())
            fail(place, R"(this must be an object with a "kind" and a "model" or "accelerator")");
        if (json.contains("items_per_s") && json.contains("requests_per_s"))
            fail(place, R"("items_per_s" is another name for "requests_per_s"; give one of the two)");
        const auto gives = [&](const char* key) { return json.contains(key) && !json[key].is_null(); };
        const bool hasRate = gives("requests_per_s") || gives("items_per_s");
        if (hasRate && gives("users"))
            fail(place, R"("users" and "requests_per_s" are two ways to give the load; give one of the two)");
        m_scenario.workloads.emplace_back();
        // The other keys override what a use case fills in.
        if (json.contains("use_case"))
            setField({findField("use_case", true), index}, json["use_case"]);
        for (const auto& entry : json.items()) {
            const std::string& key = entry.key();
            if (key == "use_case")
                continue;
            if (const Field* field = findField(key, true)) {
                setField({field, index}, entry.value());
            } else if (key != "model") {
                std::vector<std::string> known = scenarioKeysUnder("", true);
                known.insert(known.begin(), {"model", "items_per_s"});
                failOnKey(place, key, known);
            }
        }
        if (!json.contains("kind"))
            setField({findField("kind", true), index}, nullptr);

        Job& job = m_scenario.workloads.back().job;
        if (job.kind == Kind::Capacity && !json.contains("accelerator"))
            setField({findField("accelerator", true), index}, nullptr);
        if (traitsOf(job.kind).mayBeLive && !json.contains("live") && json.contains("items") && !hasRate &&
            !gives("users"))
            job.live = false;
        if (demandOf(job) == Demand::Rate && gives("requests_per_user_per_day") && !gives("users") && !hasRate)
            fail(place, R"("requests_per_user_per_day" needs "users" beside it)");
        // People write this for the requests at once. In a saved file it is left over from another kind of work.
        if (job.kind == Kind::LlmServing && m_writtenByHand && !job.concurrentRequests)
            std::swap(job.concurrentRequests, job.batchSize);
        readModel(job, json.value("model", Json()), place + ".model");
        if (!json.contains("max_latency_ms"))
            job.maxLatency = usualMaxLatency(job);
    }

    void readModel(Job& job, const Json& json, const std::string& place) const
    {
        if (isLanguageModel(job.kind))
            job.model = languageModel(json, place);
        else if (hasItemModel(job.kind))
            readItemModel(job.itemModel, json, place);
        else if (!json.is_null() && !(job.kind == Kind::ClassicMl && json == "xgboost"))
            fail(place, "a workload of kind " + std::string(idOf(job.kind)) + " has no model; remove the key");
    }

    ModelShape languageModel(const Json& json, const std::string& place) const
    {
        const std::string accepted = "; use a preset's Hugging Face ID (see \"ridgepoint catalog list models\"), the "
                                     "path of a config.json, or a shape";
        if (json.is_object())
            return shapeFromJson(json, m_fileName, place);
        if (!json.is_string() || json.get_ref<const std::string&>().empty())
            fail(place, "a model is required" + accepted);
        const auto& name = json.get_ref<const std::string&>();
        if (const ModelShape* preset = findPreset(name, m_catalog))
            return *preset;

        const std::string path = besideScenario(name);
        std::error_code ignored;
        if (!lowerCase(name).ends_with(".json") && !std::filesystem::exists(path, ignored))
            fail(place,
                 "unknown model " + inQuotes(name) + accepted + nearestModelHint(name, m_catalog.languageModels()));
        try {
            if (!std::filesystem::is_directory(path, ignored))
                requireOrdinaryFile(path);
            return readModelFile(path);
        } catch (const InputError& error) {
            fail(place, error.what());
        }
    }

    void readItemModel(ItemModel& model, const Json& json, const std::string& place) const
    {
        const std::string accepted =
            "; use a preset ID, such as resnet-50, or instead give \"model_parameters\" and \"model_gflops_per_item\"";
        if (json.is_null() && model.parameters > 0 && model.forwardFlops > Flops{})
            return;
        if (!json.is_string() && !json.is_object())
            fail(place, "a model is required" + accepted);
        if (model != ItemModel{})
            fail(place, "a preset cannot be combined with the keys of a custom model" + accepted);
        if (json.is_object()) {
            model = itemModelFromJson(json, m_fileName, place);
            return;
        }
        const auto& name = json.get_ref<const std::string&>();
        const ItemModel* preset = findItemPreset(name, m_catalog);
        if (!preset)
            fail(place, "unknown model " + inQuotes(name) + accepted + nearestModelHint(name, m_catalog.itemModels()));
        model = *preset;
    }

    /// From a list of steps to the map that its field holds.
    Json rampOf(const Json& steps, const std::string& place) const
    {
        if (!steps.is_array())
            return steps;
        Json ramp = Json::object();
        for (const Json& step : steps) {
            requireKeys(step, place, {"from_month", "devices"});
            const std::optional<double> month = numberInJson(step.value("from_month", Json()));
            if (!month || !step.contains("devices") || ramp.contains(exactNumber(*month)))
                fail(place, R"(each step needs "devices" and a "from_month" of its own)");
            ramp[exactNumber(*month)] = step["devices"];
        }
        return ramp;
    }

    void readRecord(const RecordFieldList& list, const Json& json)
    {
        const size_t index = list.size(m_scenario);
        const std::string place = list.key + ("[" + std::to_string(index) + "]");
        std::vector<std::string> keys(list.fields.size());
        std::ranges::transform(list.fields, keys.begin(), &Field::key);
        requireKeys(json, place, keys);
        list.add(m_scenario);
        for (const Field& field : list.fields) {
            const std::string at = place + "." + field.key;
            if (const auto value = json.find(field.key); value != json.end())
                field.set(m_scenario, index,
                          fieldValueFromJson(field, field.key == "ramp" ? rampOf(*value, at) : *value, m_catalog,
                                             m_fileName, at));
            else if (std::ranges::count(list.required, field.key) > 0)
                fail(place, inQuotes(field.key) + " is required");
        }
        if (const std::optional<KeyProblem> problem = list.problem(m_scenario, index))
            fail(place + "." + problem->first, problem->second);
    }

    void readVariant(const Json& json)
    {
        const std::string place = "variants[" + std::to_string(m_scenario.variants.size()) + "]";
        requireKeys(json, place, {"name", "changes"});
        Variant variant{.name = textAt(json, "name", place)};
        if (variant.name.empty() || findVariant(m_scenario, variant.name))
            fail(place + ".name", "each variant needs a unique name");
        const Json changes = json.value("changes", Json::object());
        if (!changes.is_object())
            fail(place + ".changes", R"(this must be an object such as {"workloads[0].tokens": "4B"})");
        for (const auto& entry : changes.items())
            readChange(variant, entry.key(), entry.value(), place + ".changes");
        m_scenario.variants.push_back(std::move(variant));
    }

    void readChange(Variant& variant, const std::string& path, const Json& json, const std::string& place) const
    {
        if (const auto input = inputAt(m_scenario, path)) {
            if (input->field->key == "kind")
                fail(place + "." + path, "a variant cannot change the workload type; add a workload instead");
            variant.changes[input->path()] =
                fieldValueFromJson(*input->field, json, m_catalog, m_fileName, place + "." + path);
            return;
        }
        for (size_t i = 0; i < m_scenario.workloads.size(); ++i) {
            if (path == workloadPath(i, "model")) {
                if (!isLanguageModel(m_scenario.workloads[i].job.kind))
                    fail(place + "." + path, "a variant can swap only a language model; add a workload instead");
                variant.models[i] = languageModel(json, place + "." + path);
                return;
            }
        }
        std::vector<std::string> known;
        for (const Field& field : fields())
            known.push_back(fieldPath(field, 0));
        fail(place, inQuotes(path) + " is not an input of this scenario; use a path such as workloads[0].tokens or " +
                        "finance.discount_rate" + didYouMean(path, known));
    }

    void readPin(const Json& json)
    {
        const std::string place = "pins[" + std::to_string(m_scenario.pins.size()) + "]";
        requireKeys(json, place, {"workload", "offer", "variant"});
        const double workload = numberInJson(json.value("workload", Json(0))).value_or(-1);
        const auto count = static_cast<double>(m_scenario.workloads.size());
        if (workload != std::floor(workload) || workload < 0 || workload >= count)
            fail(place + ".workload",
                 "use a whole number from 0 to " + std::to_string(m_scenario.workloads.size() - 1));
        const Pin pin{static_cast<int>(workload), currentOffer(textAt(json, "offer", place)),
                      textAt(json, "variant", place)};
        if (pin.offer.empty())
            fail(place + ".offer", "an offer is required; use provider/region/instance/plan");
        if (!pin.variant.empty() && !findVariant(m_scenario, pin.variant))
            fail(place + ".variant", "there is no variant " + inQuotes(pin.variant) + "; use a name from \"variants\"");
        const auto sameWorkload = [&](const Pin& other) { return other.workload == pin.workload; };
        if (static_cast<size_t>(std::count_if(m_scenario.pins.begin(), m_scenario.pins.end(), sameWorkload)) >= maxPins)
            fail(place, "a workload has at most " + std::to_string(maxPins) + " pins");
        m_scenario.pins.push_back(pin);
    }

    const std::vector<std::string> m_otherKeys{"workloads", "quotes", "owned",  "benchmark_runs",
                                               "variants",  "pins",   "format", "$schema"};
    const std::string& m_fileName;
    const Catalog& m_catalog;
    Scenario m_scenario;
    bool m_writtenByHand = false;
};

} // namespace

Scenario scenarioFromJson(const Json& json, const std::string& fileName, const Catalog& catalog)
{
    return ScenarioReader(fileName, catalog).read(json);
}

Scenario readScenario(std::string_view bytes, const std::string& fileName, const Catalog& catalog)
{
    if (bytes.size() > largestScenarioFile)
        throw InputError(fileName, "", "the file is too large; a scenario has at most 4 MB");
    return scenarioFromJson(parseJson(decodeText(bytes), fileName), fileName, catalog);
}

Scenario loadScenario(const std::string& path, const Catalog& catalog)
{
    return readScenario(readFile(path, static_cast<double>(largestScenarioFile) * units::byte), path, catalog);
}

} // namespace ridgepoint
