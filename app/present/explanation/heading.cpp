#include "present/explanation/heading.h"

#include "core/numbers.h"
#include "present/decision/approval.h"
#include "present/findings/charts.h"
#include "present/findings/findings.h"
#include "present/text/demand.h"
#include "present/text/names.h"

namespace ridgepoint {

Heading headingOf(const Comparison& comparison, size_t workload, const Derivation& derivation, const Analysis* analysis)
{
    const auto [kind, index] = derivation.topic;
    const size_t count = derivation.options.size();
    const std::string what =
        count == 1 ? optionTitle(*derivation.options.front()) : formatCount(static_cast<double>(count), "workload");
    switch (kind) {
    case Topic::Kind::Option:
    case Topic::Kind::Mix:
    case Topic::Kind::HostedApi:
        break;
    case Topic::Kind::Decision:
        return {"The request", what};
    case Topic::Kind::Plan:
        return {"The plan", what};
    case Topic::Kind::DecisionCase:
    case Topic::Kind::PlanCase:
        return {"Compared with " + againstInWords(comparison, derivation.businessCase.value()),
                "Savings from the request"};
    case Topic::Kind::OnePlatform:
        return {"Everything on one platform", what};
    case Topic::Kind::Split:
        return {"The best split", what};
    case Topic::Kind::Pipeline:
        return {derivation.planKind == PlanKind::AllCpu           ? "Every stage on CPUs"
                : derivation.planKind == PlanKind::AllAccelerator ? "Every stage on accelerators"
                                                                  : "CPUs and accelerators mixed",
                what};
    case Topic::Kind::Sharing:
        return {"GPU sharing", what};
    case Topic::Kind::ChangeNothing:
        return {"Do nothing", "Current bill over the full horizon"};
    case Topic::Kind::BreakEven:
        return {breakEvenInWords(comparison, workload, analysis->breakEvens[index]), "Compared with " + what};
    case Topic::Kind::Swing:
        return {swingName(analysis->tornado[index]) + ", lower and higher", what};
    case Topic::Kind::Case: {
        constexpr std::array titles{"The low case", "The base case", "The high case"};
        return {titles.at(static_cast<size_t>(analysis->cases[index].type)), what};
    }
    case Topic::Kind::WinShare:
        return {what, "How often it wins"};
    }
    return {what, workloadTitle(comparison.scenario, workload) + ": " + demandInWords(comparison.scenario, workload)};
}

} // namespace ridgepoint
