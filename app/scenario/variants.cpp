#include "scenario/variants.h"

#include <algorithm>
#include <charconv>

namespace ridgepoint {

namespace {

struct WorkloadPath {
    size_t index = 0;
    std::string_view key;
};

std::optional<WorkloadPath> parseWorkloadPath(std::string_view path)
{
    constexpr std::string_view opening = "workloads[";
    const size_t closing = path.find("].");
    if (!path.starts_with(opening) || closing == std::string_view::npos)
        return std::nullopt;
    WorkloadPath parsed{.key = path.substr(closing + 2)};
    const auto [end, error] = std::from_chars(path.data() + opening.size(), path.data() + closing, parsed.index);
    return error == std::errc{} && end == path.data() + closing ? std::optional(parsed) : std::nullopt;
}

/// Moves what refers to a workload to its new index, or drops it when the workload has none.
void renumberWorkloads(Scenario& scenario, const std::function<std::optional<size_t>(size_t)>& newIndex)
{
    std::vector<Pin> pins;
    for (const Pin& pin : scenario.pins) {
        if (const auto index = newIndex(static_cast<size_t>(pin.workload)))
            pins.push_back({static_cast<int>(*index), pin.offer, pin.variant});
    }
    scenario.pins = std::move(pins);

    for (Variant& variant : scenario.variants) {
        Variant renumbered{.name = variant.name};
        for (const auto& [path, value] : variant.changes) {
            const auto parsed = parseWorkloadPath(path);
            if (!parsed)
                renumbered.changes[path] = value;
            else if (const auto index = newIndex(parsed->index))
                renumbered.changes[workloadPath(*index, parsed->key)] = value;
        }
        for (const auto& [workload, model] : variant.models) {
            if (const auto index = newIndex(workload))
                renumbered.models[*index] = model;
        }
        variant = std::move(renumbered);
    }
}

/// By another input, or idle without one.
bool isReplaced(std::string_view key, const Workload& workload)
{
    const Load& load = workload.load;
    if (key == "peak_to_average" || key == "working_hours_per_day")
        return !load.dailyProfile.empty();
    if (key == "requests_per_s" || key == "requests_per_user_per_day")
        return load.users.has_value() == (key == "requests_per_s");
    if (key.starts_with("trace_"))
        return load.tracePeaks.empty();
    return (key == "devices" || key == "utilization") && !workload.holding.levels.empty();
}

} // namespace

std::optional<Input> inputAt(const Scenario& scenario, std::string_view path)
{
    const auto parsed = parseWorkloadPath(path);
    const Field* field = findField(parsed ? parsed->key : path, parsed.has_value());
    if (!field || (parsed && parsed->index >= scenario.workloads.size()))
        return std::nullopt;
    return Input{field, parsed ? parsed->index : 0};
}

FieldValue valueAt(const Scenario& scenario, std::string_view path)
{
    const auto input = inputAt(scenario, path);
    return input ? input->get(scenario) : FieldValue{};
}

FieldValue defaultValue(const Field& field)
{
    static const Scenario untouched{.workloads = {Workload{}}};
    return field.get(untouched, 0);
}

bool applies(const Input& input, const Scenario& scenario)
{
    const Field& field = *input.field;
    if (!field.perWorkload)
        return true;
    const Workload& workload = scenario.workloads[input.workload];
    return !isReplaced(field.key, workload) && (!field.appliesTo || field.appliesTo(workload.job));
}

Input loadInput(const Scenario& scenario, size_t workload)
{
    return {findField(scenario.workloads[workload].load.users ? "users" : "requests_per_s", true), workload};
}

std::vector<Difference> differences(const Scenario& before, const Scenario& after)
{
    std::vector<Difference> found;
    const auto collect = [&](bool perWorkload, size_t workload) {
        for (const Field& field : fields()) {
            if (field.perWorkload != perWorkload)
                continue;
            Difference difference{{&field, workload}, field.get(before, workload), field.get(after, workload)};
            if (difference.before != difference.after)
                found.push_back(std::move(difference));
        }
    };
    for (size_t i = 0; i < std::min(before.workloads.size(), after.workloads.size()); ++i)
        collect(true, i);
    collect(false, 0);
    return found;
}

const Variant* findVariant(const Scenario& scenario, std::string_view name)
{
    const auto found = std::find_if(scenario.variants.begin(), scenario.variants.end(),
                                    [&](const Variant& variant) { return variant.name == name; });
    return found == scenario.variants.end() ? nullptr : &*found;
}

Scenario applyVariant(const Scenario& scenario, const Variant& variant)
{
    Scenario changed = scenario;
    changed.variants.clear();
    changed.pins.clear();
    // A use case fills in other inputs, so it comes first. Another kind needs a model, which a variant does not carry.
    for (const bool first : {true, false}) {
        for (const auto& [path, value] : variant.changes) {
            const auto input = inputAt(changed, path);
            if (input && input->field->key != "kind" && (input->field->key == "use_case") == first)
                input->set(changed, value);
        }
    }
    for (const auto& [workload, model] : variant.models) {
        if (workload < changed.workloads.size() && isLanguageModel(changed.workloads[workload].job.kind))
            changed.workloads[workload].job.model = model;
    }
    return changed;
}

Variant variantBetween(const Scenario& before, const Scenario& after, std::string name)
{
    Variant variant{.name = std::move(name)};
    for (const Difference& difference : differences(before, after))
        variant.changes[difference.input.path()] = difference.after;
    // What a use case would fill in, and the second scenario has put back.
    for (const Difference& difference : differences(applyVariant(before, variant), after))
        variant.changes[difference.input.path()] = difference.after;
    for (size_t i = 0; i < std::min(before.workloads.size(), after.workloads.size()); ++i) {
        if (before.workloads[i].job.model != after.workloads[i].job.model)
            variant.models[i] = after.workloads[i].job.model;
    }
    return variant;
}

void removeWorkload(Scenario& scenario, size_t index)
{
    scenario.workloads.erase(scenario.workloads.begin() + static_cast<std::ptrdiff_t>(index));
    renumberWorkloads(scenario,
                      [=](size_t i) { return i == index ? std::nullopt : std::optional(i > index ? i - 1 : i); });
}

void insertWorkload(Scenario& scenario, size_t index, Workload workload)
{
    scenario.workloads.insert(scenario.workloads.begin() + static_cast<std::ptrdiff_t>(index), std::move(workload));
    renumberWorkloads(scenario, [=](size_t i) { return i >= index ? i + 1 : i; });
}

void swapWorkloads(Scenario& scenario, size_t first, size_t second)
{
    std::swap(scenario.workloads[first], scenario.workloads[second]);
    renumberWorkloads(scenario, [=](size_t i) { return i == first ? second : i == second ? first : i; });
}

void removeVariant(Scenario& scenario, size_t index)
{
    std::erase_if(scenario.pins, [&](const Pin& pin) { return pin.variant == scenario.variants[index].name; });
    scenario.variants.erase(scenario.variants.begin() + static_cast<std::ptrdiff_t>(index));
}

void renameVariant(Scenario& scenario, size_t index, const std::string& name)
{
    for (Pin& pin : scenario.pins) {
        if (pin.variant == scenario.variants[index].name)
            pin.variant = name;
    }
    scenario.variants[index].name = name;
}

bool isPinned(const Scenario& scenario, const Pin& pin)
{
    return std::find(scenario.pins.begin(), scenario.pins.end(), pin) != scenario.pins.end();
}

void togglePin(Scenario& scenario, const Pin& pin)
{
    std::vector<Pin>& pins = scenario.pins;
    if (const auto found = std::find(pins.begin(), pins.end(), pin); found != pins.end()) {
        pins.erase(found);
        return;
    }
    const auto sameWorkload = [&](const Pin& other) { return other.workload == pin.workload; };
    if (static_cast<size_t>(std::count_if(pins.begin(), pins.end(), sameWorkload)) < maxPins)
        pins.push_back(pin);
    else
        *std::find_if(pins.rbegin(), pins.rend(), sameWorkload) = pin;
}

std::string unusedVariantName(const Scenario& scenario, const std::string& name)
{
    std::string unused = name;
    for (int number = 2; findVariant(scenario, unused); ++number)
        unused = name + " " + std::to_string(number);
    return unused;
}

void swapWithVariant(Scenario& scenario, size_t index)
{
    const Variant& variant = scenario.variants[index];
    Scenario adopted = applyVariant(scenario, variant);
    const std::string former = unusedVariantName(scenario, "Before: " + variant.name);
    adopted.variants = scenario.variants;
    adopted.variants[index] = variantBetween(adopted, scenario, former);
    // An option pinned in the variant is now the scenario's own; the scenario's pins follow the edit, as any do.
    for (Pin pin : scenario.pins) {
        if (pin.variant == variant.name)
            pin.variant.clear();
        if (!isPinned(adopted, pin))
            adopted.pins.push_back(pin);
    }
    scenario = std::move(adopted);
}

} // namespace ridgepoint
