#include "ui/start/start_answers.h"

#include "models/default_workload.h"
#include "models/presets.h"
#include "present/text/names.h"
#include "scenario/fields/table.h"
#include "scenario/fields/text.h"
#include "scenario/use_cases.h"

#include <algorithm>

namespace ridgepoint {

namespace {

Workload workloadOfStart(const StartingWork& work)
{
    Workload workload = newWorkload(work.kind);
    workload.job.method = work.method;
    workload.job.live = work.live;
    if (const UseCase* use = findUseCase(work.useCase))
        applyUseCase(*use, workload);
    return workload;
}

std::vector<StartChoice> softwareForKind(Kind kind)
{
    switch (kind) {
    case Kind::LlmServing:
    case Kind::LlmBatch:
        return {{"vLLM", {"vllm"}},
                {"SGLang", {"sglang"}},
                {"TensorRT-LLM", {"tensorrt-llm"}},
                {"llama.cpp", {"llama.cpp"}},
                {"JAX with JetStream", {"jax", "jetstream"}}};
    case Kind::LlmRl:
        return {{"PyTorch with vLLM", {"pytorch", "vllm"}},
                {"PyTorch with SGLang", {"pytorch", "sglang"}},
                {"JAX with vLLM", {"jax", "vllm"}}};
    case Kind::ClassicMl:
        return {{"XGBoost", {"xgboost"}}, {"scikit-learn", {"scikit-learn"}}};
    case Kind::Preprocessing:
        return {};
    default:
        break;
    }
    std::vector<StartChoice> choices{{"PyTorch", {"pytorch"}},
                                     {"PyTorch with our own CUDA kernels", {"pytorch", "custom-cuda"}},
                                     {"JAX", {"jax"}},
                                     {"TensorFlow", {"tensorflow"}}};
    if (kind == Kind::LlmTraining)
        choices.push_back({"Unsloth", {"pytorch", "unsloth"}});
    if (kind == Kind::ModelInference)
        choices.insert(choices.end(), {{"ONNX Runtime", {"onnx-runtime"}}, {"TensorRT", {"tensorrt"}}});
    return choices;
}

void chooseStartingModel(Workload& workload, const std::string& id, const Catalog& catalog)
{
    Job& job = workload.job;
    if (job.kind == Kind::Capacity) {
        workload.holding.accelerator = id;
    } else if (const ModelShape* shape = isLanguageModel(job.kind) ? findPreset(id, catalog) : nullptr) {
        job.model = *shape;
        if (shape->maxContext > 0) {
            job.sequenceLength = std::min(job.sequenceLength, shape->maxContext);
            job.maxContextTokens = std::min(job.maxContextTokens, std::optional(shape->maxContext));
        }
    } else if (const ItemModel* model = id.empty() ? nullptr : findItemPreset(id, catalog)) {
        job.itemModel = *model;
        job.maxLatency = usualMaxLatency(job);
    }
}

/// A rate typed for a day is that of a working day, and one for a shorter time that of the working hours.
void setStartingHours(Load& load, const StartingHours& when)
{
    load.workingHours = when.hours;
    load.workingDays = when.days;
    load.peakToAverage = when.peakToAverage;
    if (load.users)
        return;
    const std::string period = roundRate(load.perSecond).second;
    if (period == "day")
        load.perSecond *= when.days.value_or(daysInWeek) / daysInWeek;
    else if (period == "second" || period == "minute" || period == "hour")
        load.perSecond *= load.workingShare();
    load.perSecond = std::max(load.perSecond, findField("requests_per_s", true)->min);
}

} // namespace

std::span<const StartingHours> startingHours()
{
    static const std::vector<StartingHours> hours{
        {"Around the clock; the busiest hour is twice the average", {}, {}, 2},
        {"Office hours (8 × 5); the busiest hour is twice the average", 8, 5, 2},
        {"Extended hours (12 × 7); the busiest hour is twice the average", 12, {}, 2},
        {"Around the clock, at a steady rate", {}, {}, 1}};
    return hours;
}

std::span<const StartingWork> startingWorks()
{
    static const std::vector<StartingWork> works{
        {"Serve a chatbot or assistant", Kind::LlmServing, "users", 1000, "", Method::Full, true, "chat"},
        {"Answer questions from documents (RAG)", Kind::LlmServing, "users", 1000, "", Method::Full, true, "rag"},
        {"Serve a coding agent", Kind::LlmServing, "users", 100, "", Method::Full, true, "coding-agent"},
        {"Serve the language model of a voice agent", Kind::LlmServing, "users", 1000, "", Method::Full, true, "voice"},
        {"Fine-tune a language model with LoRA", Kind::LlmTraining, "tokens", 1e9,
         "Tokens to train on. A page is about 500; 2B and 2e9 both work.", Method::Lora},
        {"Train all weights of a language model", Kind::LlmTraining, "tokens", 1e10,
         "Tokens to train on. From scratch, use 20 or more per parameter."},
        {"Post-train a language model with RL", Kind::LlmRl, "steps", 500,
         "Steps of 256 prompts with 8 responses each, about 3,000 tokens long. You can change these in the form."},
        {"Run a batch of prompts through a language model", Kind::LlmBatch, "requests", 1e7,
         "The total number of prompts."},
        {"Serve a vision, speech or embedding model", Kind::ModelInference, "requests_per_s", 50, ""},
        {"Run a vision, speech or embedding model over a batch", Kind::ModelInference, "items", 1e7,
         "The total number of images, clips or texts.", Method::Full, false},
        {"Train a vision, speech or embedding model", Kind::ModelTraining, "items", 1e8,
         "Total examples: the dataset times the epochs."},
        {"Train boosted trees", Kind::ClassicMl, "rows", 1e8, "Rows of training data."},
        {"Decode, tokenize or clean data", Kind::Preprocessing, "items", 1e9, "The total number of files or records.",
         Method::Full, false},
        {"Price hardware we have already chosen", Kind::Capacity, "devices", 8,
         "The number of devices, at 100% utilization."}};
    return works;
}

std::vector<Choice> startingModels(const StartingWork& work, const Catalog& catalog)
{
    const Workload usual = defaultWorkload(work.kind);
    std::vector<Choice> choices;
    std::string likeliest;
    if (isLanguageModel(work.kind)) {
        choices = recordChoices(catalog.languageModels());
        likeliest = std::string_view(work.useCase) == "coding-agent" ? "Qwen/Qwen3.6-35B-A3B" : usual.job.model.id;
    } else if (hasItemModel(work.kind)) {
        for (const ItemModel& model : catalog.itemModels()) {
            if (model.comparisons == 0 || work.kind == Kind::ModelInference)
                choices.push_back({model.id, model.task.empty() ? model.name : model.name + " · " + model.task});
        }
        likeliest = usual.job.itemModel.id;
    } else if (work.kind == Kind::Capacity) {
        choices = recordChoices(catalog.accelerators());
        likeliest = usual.holding.accelerator;
    }
    std::stable_partition(choices.begin(), choices.end(), [&](const Choice& choice) { return choice.id == likeliest; });
    return choices;
}

std::vector<StartChoice> startingSoftware(const StartingWork& work, const Catalog& catalog)
{
    std::vector<StartChoice> choices = softwareForKind(work.kind);
    std::erase_if(choices, [&](const StartChoice& choice) {
        return std::ranges::any_of(choice.ids, [&](const std::string& id) { return !catalog.software(id); });
    });
    choices.insert(work.kind == Kind::Capacity ? choices.begin() : choices.end(),
                   {"Not decided, or something else", {}});
    return choices;
}

std::vector<StartChoice> startingPlaces(const Catalog& catalog)
{
    std::vector<StartChoice> choices{{"Anywhere", {}}, {"On premises only", {std::string(ownPremises)}}};
    const auto hasMembers = [&](const char* group) {
        return std::ranges::any_of(catalog.countries(),
                                   [&](const Country& c) { return std::ranges::count(c.groups, group) > 0; });
    };
    for (const auto& [group, label] : {std::pair{"EU", "In the European Union"}, {"Europe", "In Europe"}}) {
        if (hasMembers(group))
            choices.push_back({label, {group}});
    }
    for (const Country& country : catalog.countries()) {
        if (std::ranges::find(catalog.offers(), country.id, &Offer::country) != catalog.offers().end())
            choices.push_back({country.name, {country.id}});
    }
    return choices;
}

std::vector<StartChoice> startingPlans()
{
    return {{"Whatever fits best", {}},
            {"Rent, with no commitment", {"on-demand"}},
            {"Rent, and a commitment is fine", {"on-demand", "reserved", "1y", "3y"}},
            {"Own the hardware", {"buy"}},
            {"Anything, including a hosted API that sees our data", {std::string(idOf(PricingModel::Api))}}};
}

bool isService(const StartingWork& work)
{
    return demandOf(workloadOfStart(work).job) == Demand::Rate;
}

const Field& timeField(const StartingWork& work)
{
    const bool ends = demandOf(workloadOfStart(work).job) == Demand::Deadline;
    return *findField(ends ? "deadline_days" : "finance.horizon_months", ends);
}

StartAnswers usualAnswers(const StartingWork& work, const Catalog& catalog)
{
    constexpr double usualDays = 14, usualMonths = 12;
    const std::vector<Choice> models = startingModels(work, catalog);
    StartAnswers answers{.work = &work,
                         .model = models.empty() ? "" : models.front().id,
                         .software = startingSoftware(work, catalog).front().ids,
                         .numbers = {{work.scaleKey, work.scale},
                                     {timeField(work).key, timeField(work).perWorkload ? usualDays : usualMonths}},
                         .plans = startingPlans().front().ids};
    if (isService(work))
        answers.numbers["requests_per_user_per_day"] = workloadOfStart(work).load.requestsPerUser;
    return answers;
}

Scenario scenarioFromAnswers(const StartAnswers& answers, const Catalog& catalog)
{
    Scenario scenario;
    Workload& workload = scenario.workloads.emplace_back(workloadOfStart(*answers.work));
    chooseStartingModel(workload, answers.model, catalog);
    for (const auto& [key, value] : answers.numbers) {
        if (value != FieldValue{})
            findField(key)->set(scenario, 0, value);
    }
    if (isService(*answers.work))
        setStartingHours(workload.load, startingHours()[answers.hours]);
    scenario.name = workloadTitle(scenario, 0);
    scenario.software = answers.software;
    if (std::ranges::count(answers.places, ownPremises) > 0) {
        scenario.limits.onPremisesOnly = true;
        scenario.ownership.site = Site::OnPremises;
    } else {
        scenario.limits.countries = answers.places;
        scenario.limits.hostedApi = std::ranges::count(answers.plans, idOf(PricingModel::Api)) > 0;
        if (!scenario.limits.hostedApi)
            scenario.limits.plans = answers.plans;
    }
    return scenario;
}

} // namespace ridgepoint
