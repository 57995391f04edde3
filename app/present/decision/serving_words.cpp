#include "present/decision/serving_words.h"

#include "analysis/serving_settings.h"
#include "present/text/phrases.h"

namespace ridgepoint {
namespace {

/// In the order of ServingChange.
constexpr std::array servingChangeNames{"Tuned for the model", "Default settings",      "EAGLE speculation",
                                        "No speculation",      "Disaggregated prefill", "No disaggregation",
                                        "No prefix cache",     "16-bit KV cache"};

} // namespace

Table settingsWorthTable(const Comparison& comparison, size_t workload, const Option& option)
{
    const Currency currency(comparison.scenario);
    Table table = factTable("With other settings");
    for (const auto& [change, total] : worthOfSettings(comparison, workload, option)) {
        addFact(table, servingChangeNames.at(static_cast<size_t>(change)),
                total ? textCell(currency(*total) + ", " + relativeInWords(currency, *total, option.cost.total))
                      : textCell("Not possible on this offer", Tone::Muted));
    }
    return table;
}

std::string tuningInWords(const Comparison& comparison, size_t workload, const Option& option)
{
    const Currency currency(comparison.scenario);
    const bool isTuned = comparison.scenario.workloads[workload].job.tuning == Tuning::Tuned;
    const std::optional<Money> other =
        totalWith(comparison, workload, option, isTuned ? ServingChange::DefaultSettings : ServingChange::Tuned);
    if (!other || currency(*other) == currency(option.cost.total))
        return {};
    return (isTuned ? "The total assumes an engine tuned for this model. With default settings it would be "
                    : "The total assumes default engine settings. Tuned for this model, it would be ") +
           currency(*other) + ", " + relativeInWords(currency, *other, option.cost.total) + ".";
}

} // namespace ridgepoint
