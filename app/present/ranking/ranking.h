#pragma once

#include "plan/comparison.h"
#include "present/text/table.h"

namespace ridgepoint {

enum class RankingField {
    Accelerator,
    Offer, ///< Provider, plan and country.
    Price, ///< For each device-hour; where a quote is typed.
    PriceDate,
    Devices,
    Finish,
    Latency,
    Utilization,
    UnitCost,
    Memory, ///< Its number is the share used, 0 to 1.
    Software,
    Catch, ///< The gravest caution.
    Energy,
    Mfu,
    Layout,
    Total, ///< Its tip gives the range.
    Range,
    PresentValue ///< Only where it orders the rows differently from the total.
};

struct RankingColumn {
    RankingField field = RankingField::Accelerator;
    Column column;
    std::string tip;
    bool essential = true; ///< The others may be hidden where room is short.
};

/// They vary with the workload's demand and the scenario's aim.
std::vector<RankingColumn> rankingColumns(const Comparison& comparison, size_t workload);
/// The eight or nine that suit this kind of work best. The window shows the others on request.
std::vector<RankingField> leadingFields(const Comparison& comparison, size_t workload, bool withPresentValue);
/// Worded on request, since there may be 100,000 rows.
Cell rankingCell(const Comparison& comparison, size_t workload, const Option& option, RankingField field);
/// An amount in the form of the request's total, to three digits, so that a column reads "$7,660", "$17,600" or
/// "$15.1K",
/// "$8.20K".
std::string amountInColumn(const Comparison& comparison, size_t workload, Money amount);
/// The cell's number without wording it, for sorting; absent for a column of text.
std::optional<double> rankingNumber(const Comparison& comparison, size_t workload, const Option& option,
                                    RankingField field);

} // namespace ridgepoint
