#pragma once

#include "scenario/fields/field.h"

namespace ridgepoint {

/// One input of one scenario.
struct Input {
    const Field* field = nullptr;
    size_t workload = 0; ///< Zero for the scenario's own fields.

    std::string path() const { return fieldPath(*field, workload); }
    FieldValue get(const Scenario& scenario) const { return field->get(scenario, workload); }
    void set(Scenario& scenario, const FieldValue& value) const { field->set(scenario, workload, value); }
    bool operator==(const Input&) const = default;
};

/// From "workloads[0].tokens" or "finance.discount_rate"; absent when the scenario has no such input.
std::optional<Input> inputAt(const Scenario& scenario, std::string_view path);
/// The monostate when there is no such input.
FieldValue valueAt(const Scenario& scenario, std::string_view path);
/// What the field holds when a file leaves it out.
FieldValue defaultValue(const Field& field);
/// Whether the input can matter to the scenario as it stands. One that another replaces cannot.
bool applies(const Input& input, const Scenario& scenario);
/// The users of a service, or else its rate.
Input loadInput(const Scenario& scenario, size_t workload);

struct Difference {
    Input input;
    FieldValue before, after;
};

/// The inputs that differ, in the order of the field table, over the workloads that both have.
std::vector<Difference> differences(const Scenario& before, const Scenario& after);

const Variant* findVariant(const Scenario& scenario, std::string_view name);
/// The name, with a number after it if a variant already has it.
std::string unusedVariantName(const Scenario& scenario, const std::string& name);
/// The scenario with the variant's changes, and without variants and pins of its own.
Scenario applyVariant(const Scenario& scenario, const Variant& variant);
/// What turns one scenario into the other.
Variant variantBetween(const Scenario& before, const Scenario& after, std::string name);

// These keep pins and variants pointing at the right workloads and names.
void removeWorkload(Scenario& scenario, size_t index);
void insertWorkload(Scenario& scenario, size_t index, Workload workload);
void swapWorkloads(Scenario& scenario, size_t first, size_t second);
/// The scenario takes the variant's inputs, and the variant keeps those that it had, so that nothing is lost.
void swapWithVariant(Scenario& scenario, size_t index);
void removeVariant(Scenario& scenario, size_t index);
void renameVariant(Scenario& scenario, size_t index, const std::string& name);

inline constexpr size_t maxPins = 4;
inline constexpr size_t maxVariants = 20;

bool isPinned(const Scenario& scenario, const Pin& pin);
/// Unpins a pinned option; otherwise pins it, in place of the workload's newest pin when it already has maxPins.
void togglePin(Scenario& scenario, const Pin& pin);

} // namespace ridgepoint
