#pragma once

#include "present/text/table.h"
#include "report/record/reprice.h"

// A record and its repricing, for the terminal and the window alike.
namespace ridgepoint {

/// "Approved figures of 2026-12-25 · record 3F2A-91C0-7B44-E1D8 · Ridgepoint 1.0.0"
std::string recordByline(const DecisionRecord& record);
/// The choice and its rivals for each workload, as approved.
Table approvedTable(const DecisionRecord& record);
/// The verdict, then a sentence or two for each workload that has moved.
std::vector<std::string> repricingInWords(const DecisionRecord& record, const Repricing& repricing);
Table movesTable(const DecisionRecord& record, const Repricing& repricing);

} // namespace ridgepoint
