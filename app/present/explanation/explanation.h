#pragma once

#include "explain/derivation.h"

namespace ridgepoint {

/// One figure that a step is calculated from, and where it comes from.
struct Ingredient {
    /// What to open in order to follow or change it.
    struct Step {
        std::string id; ///< Of an earlier step, or the address of a figure of something else.
    };
    struct Input {
        std::string path; ///< "workloads[0].tokens"
    };
    struct Record {
        std::string table, id, column;
    };

    TraceValue figure;
    std::string text;    ///< The value with its unit.
    std::string origin;  ///< "Your input", "Assumption", "Catalog", "Calculated" and the like.
    std::string source;  ///< With its date, where it has one.
    std::string formula; ///< Of the earlier step, where it is the result of one.
    std::variant<std::monostate, Step, Input, Record> target;
};

struct ExplainedStep {
    std::string id;
    std::string name;
    std::string formula;
    TraceValue result;
    std::string text; ///< The result with its unit.
    std::string note;
    std::vector<Ingredient> ingredients;
};

/// The steps behind every figure of one option, plan, business case or finding.
class Explanation {
public:
    Explanation(const Comparison& comparison, size_t workload, const Option& option);
    /// Of whatever the figure belongs to; without steps when there is no such thing. A finding needs the analysis of
    /// the figure's workload.
    Explanation(const Comparison& comparison, const FigureAddress& figure, const Analysis* analysis = nullptr);

    const std::string& title() const { return m_title; }
    const std::string& subtitle() const { return m_subtitle; }

    /// In the order of working.
    const std::vector<ExplainedStep>& steps() const { return m_steps; }
    /// Null when there is no such figure.
    const ExplainedStep* step(std::string_view id) const;
    /// The steps that a figure rests on, in the order of working, and then its own. Empty for an unknown id.
    std::vector<const ExplainedStep*> stepsBehind(std::string_view id) const;

private:
    void explain(const Comparison& comparison, const FigureAddress& figure, const Analysis* analysis);
    void markChangesOf(const Variant& variant);

    std::string m_title, m_subtitle;
    std::vector<ExplainedStep> m_steps;
};

/// "$5,043", "79.2 GB", "10B tokens": precise enough to redo a step on a calculator.
std::string figureInWords(const TraceValue& figure);

} // namespace ridgepoint
