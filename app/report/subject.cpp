#include "report/subject.h"

#include "core/text.h"
#include "plan/business_case.h"
#include "present/text/names.h"
#include "report/record/record.h"

#include <algorithm>
#include <future>
#include <numeric>

namespace ridgepoint {
namespace {

std::vector<size_t> workloadsToStudy(const Comparison& comparison)
{
    const auto importance = [&](size_t workload) {
        const WorkloadComparison& result = comparison.workloads[workload];
        const bool pinned = std::ranges::any_of(
            comparison.scenario.pins, [&](const Pin& pin) { return static_cast<size_t>(pin.workload) == workload; });
        return std::tuple(!result.requested, pinned,
                          result.requested ? result.options[*result.requested].cost.total : Money{});
    };
    std::vector<size_t> workloads(comparison.workloads.size());
    std::iota(workloads.begin(), workloads.end(), 0);
    std::ranges::stable_sort(workloads, std::greater(), importance);
    workloads.resize(std::min(workloads.size(), mostStudiedWorkloads));

    // Among many, a workload that is a small part of the bill does not earn pages of its own.
    constexpr double leastShare = 0.2;
    const Money whole = comparison.decision ? comparison.decision->request.cost.total : Money{};
    const size_t first = workloads.front();
    std::erase_if(workloads, [&](size_t workload) {
        const auto [stuck, pinned, cost] = importance(workload);
        return comparison.workloads.size() > mostStudiedWorkloads && workload != first && !stuck && !pinned &&
               cost < whole * leastShare;
    });
    std::ranges::sort(workloads);
    return workloads;
}

StudiedWorkload studyForReport(const Comparison& comparison, size_t workload, const std::function<bool()>& cancelled)
{
    EstimateCache cache;
    const Study study{comparison, workload, &cache, cancelled};
    StudiedWorkload studied{.workload = workload, .analysis = analyze(study)};
    if (!study.result().requested)
        return studied;
    if (const std::vector<Sweep> sweeps = mainSweepsFor(comparison.scenario, workload); !sweeps.empty())
        studied.curves = costCurves(study, sweeps.front());
    studied.sideBySide = sideBySide(comparison, workload, &cache);
    return studied;
}

} // namespace

ReportSubject reportSubject(std::shared_ptr<const Comparison> comparison, const std::function<bool()>& cancelled)
{
    ReportSubject subject{.comparison = std::move(comparison)};
    const Comparison& result = *subject.comparison;
    std::vector<std::future<StudiedWorkload>> studies;
    for (const size_t workload : workloadsToStudy(result))
        studies.push_back(std::async(std::launch::async, studyForReport, std::cref(result), workload, cancelled));
    subject.sections = result.scenario.report.sections;
    EstimateCache cache;
    subject.variants = compareVariants(result, &cache, cancelled);
    subject.businessCases = businessCases(result);
    subject.fingerprint = fingerprintOf(result);
    const size_t largest = result.decision ? largestWorkload(result) : 0;
    for (std::future<StudiedWorkload>& study : studies) {
        StudiedWorkload& studied = subject.studied.emplace_back(study.get());
        studied.leads =
            studied.workload == largest ||
            std::ranges::count(result.scenario.pins, static_cast<int>(studied.workload), &Pin::workload) > 0;
    }
    return subject;
}

std::vector<size_t> ReportSubject::studiedWorkloads() const
{
    std::vector<size_t> workloads;
    workloads.reserve(studied.size());
    for (const StudiedWorkload& one : studied)
        workloads.push_back(one.workload);
    return workloads;
}

std::string reportTitle(const Scenario& scenario)
{
    if (!trimmed(scenario.report.title).empty())
        return scenario.report.title;
    return trimmed(scenario.name).empty() ? workloadTitle(scenario, 0) : scenario.name;
}

} // namespace ridgepoint
