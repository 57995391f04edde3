#include "present/ranking/table.h"

#include "core/numbers.h"
#include "core/text.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/prices.h"
#include "ranking/leaders.h"

#include <algorithm>
#include <numeric>

namespace ridgepoint {

namespace {

std::string rankingNote(const Comparison& comparison, const std::vector<const Option*>& shown, size_t leftOut,
                        bool withPrices)
{
    const auto any = [&](auto test) { return std::any_of(shown.begin(), shown.end(), test); };
    std::vector<std::string> notes;
    if (leftOut > 0)
        notes.push_back(formatFixed(static_cast<double>(leftOut), 0) + " more not shown.");
    if (withPrices && any([&](const Option* option) { return priceInWords(comparison, *option).old; }))
        notes.push_back("*\u00a0Price more than " + formatDuration(comparison.scenario.judgment.oldestPrice) +
                        " old, or undated.");
    if (any([](const Option* option) { return !option->offer->accelerator->provenance.verified; }))
        notes.emplace_back("†\u00a0Specification unverified.");
    if (const std::string rate = Currency(comparison.scenario).note(); !rate.empty())
        notes.push_back(rate);
    return join(notes, " ");
}

} // namespace

std::string rankingFootnote(const Comparison& comparison, const std::vector<const Option*>& shown, bool withPrices)
{
    return rankingNote(comparison, shown, 0, withPrices);
}

Table rankingTable(const Comparison& comparison, size_t workload, const RankingScope& scope)
{
    std::vector<RankingField> fields;
    for (const RankingColumn& column : rankingColumns(comparison, workload)) {
        if (column.essential || !scope.essentialOnly ||
            (scope.everyOffer && column.field == RankingField::PresentValue))
            fields.push_back(column.field);
    }
    return rankingTable(comparison, workload, scope, fields);
}

Table rankingTable(const Comparison& comparison, size_t workload, const RankingScope& scope,
                   const std::vector<RankingField>& fields)
{
    const WorkloadComparison& result = comparison.workloads[workload];
    const bool byPlan = !hasSpeed(comparison.scenario.workloads[workload].job.kind);
    std::vector<size_t> order(scope.everyOffer ? result.options.size() : 0);
    std::iota(order.begin(), order.end(), 0);
    if (!scope.everyOffer)
        order = leadingRows(result, comparison.scenario.workloads[workload], comparison.scenario.aim);
    else if (result.requested)
        std::rotate(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(*result.requested),
                    order.begin() + static_cast<std::ptrdiff_t>(*result.requested) + 1);

    std::vector<RankingColumn> columns = rankingColumns(comparison, workload);
    std::erase_if(columns, [&](const RankingColumn& column) {
        return std::find(fields.begin(), fields.end(), column.field) == fields.end();
    });
    Table table{.title = scope.everyOffer ? "All options"
                         : byPlan         ? "The best offer on each plan"
                                          : "The best offer for each accelerator"};
    for (const RankingColumn& column : columns)
        table.columns.push_back(column.column);
    std::vector<const Option*> shown;
    for (size_t i = 0; i < order.size(); ++i) {
        if (i >= scope.maxRows && (scope.everyOffer || result.options[order[i]].isSingle()))
            continue;
        shown.push_back(&result.options[order[i]]);
        auto& row = table.rows.emplace_back();
        for (const RankingColumn& column : columns)
            row.push_back(rankingCell(comparison, workload, *shown.back(), column.field));
        if (order[i] == result.requested && !row.empty())
            row.front().tone = Tone::Strong;
    }
    table.note = rankingNote(comparison, shown, order.size() - shown.size(),
                             std::ranges::count(fields, RankingField::Price) > 0);
    return table;
}

} // namespace ridgepoint
