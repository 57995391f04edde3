#pragma once

#include "analysis/analysis.h"
#include "analysis/curves.h"
#include "present/meeting/side_by_side.h"
#include "present/meeting/variants.h"

// What the slides say, in the window and in their PDF.
namespace ridgepoint {

enum class SlideTopic { Plan, Recommendation, SideBySide, Curves, Memory, Compatibility, Risks, WhatIf };
template <>
inline constexpr auto enumNames<SlideTopic> = std::to_array<EnumName>({{"plan", "Plan"},
                                                                       {"recommendation", "Recommendation"},
                                                                       {"side-by-side", "Side by side"},
                                                                       {"curves", "Cost curve"},
                                                                       {"memory", "Memory"},
                                                                       {"compatibility", "Software"},
                                                                       {"risks", "Risks"},
                                                                       {"what-if", "What if"}});

struct SlideText {
    enum class Role { Heading, Point };
    Role role = Role::Point;
    std::string text;
    Tone tone = Tone::Plain;
};

/// Under its titles it has a table, a chart, columns of text, or one column beside a chart.
struct Slide {
    std::string label;
    Tone labelTone = Tone::Muted;
    std::string title; ///< The finding.
    std::string lead;
    Tone leadTone = Tone::Muted;
    std::vector<std::vector<SlideText>> columns;
    Table table;
    std::vector<Color> optionColors; ///< Of the table's columns after the first.
    std::optional<ChartSpec> chart;
};

/// A slide does without what is null, as while that is being calculated.
struct SlideSubject {
    const Comparison& comparison;
    size_t workload = 0;
    const Analysis* analysis = nullptr;
    const CostCurves* curves = nullptr;
    const SideBySide* options = nullptr;
    const VariantComparisons* variants = nullptr; ///< Of the scenario as entered.
    /// Where sliders have moved the scenario away from this one, each slide says what they did.
    const Comparison* entered = nullptr;
};

/// Those that have something to say about this workload, in order.
std::vector<SlideTopic> slideTopics(const Comparison& comparison, size_t workload);
Slide slideOn(SlideTopic topic, const SlideSubject& subject);
/// Its text and its table, line by line, for a screen reader.
std::string slideInWords(const Slide& slide);

} // namespace ridgepoint
