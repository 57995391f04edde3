#pragma once

#include "analysis/analysis.h"
#include "analysis/curves.h"
#include "present/decision/recommendation.h"
#include "present/text/chart_spec.h"

// The wording of what app/analysis finds. Each takes the comparison and workload that were studied.
namespace ridgepoint {

/// "Buying H100 wins if the utilization is above 75% (now 60%)."
std::string breakEvenInWords(const Comparison& comparison, size_t workload, const BreakEven& breakEven);
/// "A deadline of 5.75 days, 72 minutes more, saves $296M (99%): 2,048 × H100 at AWS, on demand."
std::string cliffInWords(const Comparison& comparison, size_t workload, const Cliff& cliff);
/// "Ask Nebius to quote 512 × H200 for 62 days: below $4.10 a device-hour it beats buying H200."
std::string quoteTargetInWords(const Comparison& comparison, size_t workload, const QuoteTarget& target);
/// "With a deadline of 45 days instead of 14 days: 64 × H200 at Nebius, on demand, for $310K."
std::string relaxationInWords(const Comparison& comparison, const Relaxation& relaxation);
/// "FP8 would save $310K (38%). Test its quality first."
std::string fp8SavingInWords(const Comparison& comparison, const Fp8Saving& saving);
/// What belongs beside the answer itself: the cliffs, the caps and the price for a quote.
std::vector<std::string> warningsInWords(const Comparison& comparison, size_t workload, const Analysis& analysis);
/// "What would change the answer": those, the break-evens and the win shares or, when nothing fits, the limits to
/// relax.
std::vector<std::string> findingsInWords(const Comparison& comparison, size_t workload, const Analysis& analysis);
struct SortedFindings {
    std::vector<std::string> onShortlist, outside;
};
/// The same, with those apart that name an option which is not on the shortlist.
SortedFindings findingsByShortlist(const Comparison& comparison, size_t workload, const Analysis& analysis);
/// The same, each with the figure that explains it.
std::vector<Cell> findingCells(const Comparison& comparison, size_t workload, const Analysis& analysis);

/// As recommendationFor, and when nothing fits, with the limits to relax first among its reasons.
Recommendation recommendationFor(const Comparison& comparison, size_t workload, const Analysis& analysis);

/// Option, present value and the share of draws that it wins.
Table winSharesTable(const Comparison& comparison, size_t workload, const WinShares& shares);
/// Low, base and high, with demand as well as speed moved.
Table casesTable(const Comparison& comparison, size_t workload, const std::vector<Case>& cases);

} // namespace ridgepoint
