#pragma once

#include "analysis/sensitivity.h"
#include "present/text/chart_spec.h"
#include "present/text/table.h"

namespace ridgepoint {

/// What a bar of the tornado moves.
std::string swingName(const Swing& swing);
ChartSpec tornadoChart(const Comparison& comparison, size_t workload, const std::vector<Swing>& swings);
/// The tornado in figures.
Table sensitivityTable(const Comparison& comparison, size_t workload, const std::vector<Swing>& swings);

/// An axis for a field, and a value of the field as a coordinate on it: shares become percentages.
Axis axisOf(const Field& field, bool logarithmic = false);
double axisValue(const Field& field, double value);

} // namespace ridgepoint
