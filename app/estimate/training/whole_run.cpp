#include "estimate/training/whole_run.h"

namespace ridgepoint {
namespace {

auto slowedBy(auto rate, auto allowance)
{
    return rate / (1 + allowance);
}

} // namespace

double wholeRunRate(const Job& job, double benchmarkRate)
{
    return slowedBy(benchmarkRate, job.wholeRunAllowance.value_or(usualWholeRunAllowance));
}

void traceWholeRun(const Job& job, const Term& benchmarkRate, PartsWriter& steps)
{
    const Term allowance = named("full-run overhead", job.wholeRunAllowance.value_or(usualWholeRunAllowance), "",
                                 job.wholeRunAllowance ? Origin::Input : Origin::Assumption, "whole_run_allowance");
    steps.step("rate", "rate", benchmarkRate.inputs().front().unit, slowedBy(benchmarkRate, allowance),
               "Full training runs take longer than benchmarks imply because of evaluation, data stalls, stragglers "
               "and repeated steps. Hardware failures are counted separately. The default matches the median of "
               "published runs, and two-thirds of them are within 25% of it.");
}

} // namespace ridgepoint
