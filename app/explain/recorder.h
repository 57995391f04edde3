#pragma once

#include "core/term.h"
#include "core/units.h"
#include "scenario/scenario.h"

namespace ridgepoint {

/// What a figure is read in.
struct Unit {
    std::string name = {};
    double size = 1; ///< In base units.
};

/// The unit of that name: a field's, or one that steps use. Any other name is of a count.
Unit unitNamed(std::string_view name);

/// What a step is known by.
struct StepName {
    StepName(std::string stepId, std::string stepName, std::string_view unitName = {})
        : id(std::move(stepId)), name(std::move(stepName)), unit(unitNamed(unitName))
    {
    }
    StepName(std::string stepId, std::string stepName, Unit stepUnit)
        : id(std::move(stepId)), name(std::move(stepName)), unit(std::move(stepUnit))
    {
    }

    std::string id;
    std::string name;
    Unit unit;
};

using TermList = std::vector<Term>;

// Single figures. Each value is in base units.
/// One that the comparison calculated, and the id or address of its step if it has one.
Term figure(std::string name, double value, std::string_view unit = {}, std::string step = {});
Term dollars(std::string name, Money amount, std::string step = {});
/// A cell of the catalog: "table/record id/column".
Term catalogFact(std::string name, double value, std::string_view unit, std::string cell);
Term operatingFact(std::string name, const OperatingFact& fact, std::string_view unit);
/// An assumption that no field holds.
Term assumption(std::string name, double value, std::string_view unit = {});
Term speedFactor(std::string name, double factor);
Term oneMonth();
/// Figures of the same name are told apart by a number.
Term sumOf(const TermList& figures);
/// Whether a formula gives the comparison's own figure.
bool gives(const Term& formula, double value);

/// Writes steps whose result and formula come from one Term, and reads inputs through their keys.
class Recorder {
public:
    /// The prefix starts each id: a topic, or the address of an option.
    Recorder(Trace& trace, const Scenario& scenario, size_t workload, std::string prefix);

    /// For one of several like things, whose ids start with the tag and whose names end with the suffix.
    Recorder side(const std::string& tag, std::string suffix) const;
    Recorder ofWorkload(size_t workload) const { return {*m_trace, *m_scenario, workload, m_prefix}; }
    const std::string& prefix() const { return m_prefix; }

    /// Each returns its result as a figure for later steps. `context` holds what it rests on beside its formula.
    Term step(const StepName& name, const Term& formula, std::string note = {}, const TermList& context = {});
    /// The result of a search or a root.
    Term searched(const StepName& name, double value, const std::string& what, const TermList& inputs,
                  std::string note = {});
    /// The result of a whole model, run again: "at the lowest likely speed".
    Term recalculated(const StepName& name, double value, const std::string& how, const TermList& inputs,
                      std::string note = {});
    /// The present value of a total that is paid in these months.
    Term discounted(const StepName& name, const std::vector<Money>& months, const Term& total, std::string note);
    /// Repeats an earlier step under another id.
    void alias(const std::string& id, std::string_view earlier);
    /// Takes over the steps of a speed model.
    void adopt(Trace steps);
    /// Absent when there is no such step yet.
    std::optional<Term> result(std::string_view id) const;
    /// The same, but zero when absent.
    Term known(std::string_view id) const { return result(id).value_or(Term()); }

    /// A number of the scenario or of this workload; absent when it is not given.
    std::optional<Term> given(std::string_view key, std::string name) const;
    Term input(std::string_view key, std::string name) const { return given(key, std::move(name)).value_or(Term()); }
    /// One entry of an input that is a map.
    std::optional<Term> entry(std::string_view key, const std::string& id, std::string name) const;
    /// A figure that sums up an input that is a list or a map.
    Term summary(std::string_view key, std::string name, double value, std::string_view unit = {}) const;

private:
    Term write(const StepName& name, double value, std::string formula, const TermList& inputs, std::string note);

    Trace* m_trace;
    const Scenario* m_scenario;
    size_t m_workload;
    std::string m_prefix, m_suffix;
};

/// The months as runs of equal amounts: "paid today", "paid in each of months 1 to 36".
TermList monthlyRuns(const std::string& verb, const std::vector<Money>& months);

} // namespace ridgepoint
