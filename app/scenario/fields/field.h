#pragma once

#include "scenario/scenario.h"

#include <functional>
#include <span>

namespace ridgepoint {

enum class FieldType { Number, Integer, Boolean, Text, Choice, ChoiceList, NumberList, NumberByKey };

struct Choice {
    std::string id;
    std::string label;
};

/// One input, declared once for files, range checks, forms, sweeps and reports.
struct Field {
    std::string key; ///< Within the workload ("tokens"), or from the top ("finance.discount_rate").
    std::string label;
    std::string help;
    std::string unit;    ///< As shown after the value: "days", "ms", "USD". "%" shows a stored share times 100.
    std::string section; ///< The heading that forms and reports put it under.
    std::string basis;   ///< The default's source and date, or text that begins "Assumption"; empty for a plain input.
    std::string whenAbsent; ///< What an absent value means, such as "automatic"; empty when one is required.
    FieldType type = FieldType::Number;
    double min = 0; ///< Of a number, or of each number in a list or map.
    double max = 0;
    bool perWorkload = false;
    bool advanced = false;
    bool acceptsUnknownIds = false; ///< A colleague's catalog may have them, so they get a warning.

    /// What a Choice or ChoiceList accepts, or the keys of a NumberByKey; null where any key will do.
    std::function<std::vector<Choice>(const Catalog&)> choices;
    /// A rule beyond type, range and choices, answering as problemWith does; null for most.
    std::function<std::optional<std::string>(const FieldValue&, const Catalog&)> rule;
    /// Whether a workload's field matters to this kind of job; null when it always does.
    std::function<bool(const Job&)> appliesTo;
    /// The index is that of a workload, and is ignored by the scenario's own fields.
    std::function<FieldValue(const Scenario&, size_t)> get;
    /// Takes a value that problemWith accepts.
    std::function<void(Scenario&, size_t, const FieldValue&)> set;
};

/// In the order in which forms and reports show them. A language model's shape, pins and variants are not fields.
std::span<const Field> fields();
const Field* findField(std::string_view key, bool perWorkload);
/// A workload's field, or else the scenario's.
const Field* findField(std::string_view key);
/// "workloads[0].model"
std::string workloadPath(size_t workload, std::string_view key);
/// "workloads[0].tokens" or "finance.discount_rate"
std::string fieldPath(const Field& field, size_t workload);
/// What is wrong and what is accepted, in words; absent when the value is good.
std::optional<std::string> problemWith(const Field& field, const FieldValue& value, const Catalog& catalog);
/// For people, with labels for ids and the unit: "2B", "14 days", "8%", "Germany, Finland".
std::string formatFieldValue(const Field& field, const FieldValue& value, const Catalog& catalog);

} // namespace ridgepoint
