#pragma once

#include "present/text/table.h"
#include "report/record/actuals.h"

namespace ridgepoint {

/// The variance, then its parts, the commitment, the forecast and the renewal.
std::vector<std::string> actualsInWords(const DecisionRecord& record, const Actuals& actuals);
Table actualsTable(const DecisionRecord& record, const Actuals& actuals);
Json actualsJson(const DecisionRecord& record, const Actuals& actuals);
std::string actualsPdf(const DecisionRecord& record, const Actuals& actuals);

} // namespace ridgepoint
