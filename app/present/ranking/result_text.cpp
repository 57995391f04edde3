#include "present/ranking/result_text.h"

#include "core/text.h"
#include "present/decision/approval.h"
#include "present/decision/details.h"
#include "present/decision/inputs.h"
#include "present/decision/plans.h"
#include "present/decision/quotes.h"
#include "present/decision/sharing_words.h"
#include "present/decision/sources.h"
#include "present/findings/charts.h"
#include "present/findings/findings.h"
#include "present/ranking/exclusions.h"
#include "present/ranking/table.h"
#include "present/text/demand.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/prices.h"

namespace ridgepoint {

namespace {

/// Blocks of text with a blank line between them.
class TextBlocks {
public:
    void add(const std::string& block)
    {
        if (!block.empty())
            m_text += (m_text.empty() ? "" : "\n") + block;
    }
    void add(const Table& table)
    {
        if (!table.rows.empty())
            add(tableAsText(table));
    }
    const std::string& text() const { return m_text; }

private:
    std::string m_text;
};

/// One row for each cause, with the reason of its first accelerator.
Table briefExclusionTable(const WorkloadComparison& result)
{
    Table table{.title = "Ruled out", .columns = {{"Cause"}, {"Accelerators"}, {"For example"}}};
    for (const ExclusionGroup& group : exclusionGroups(result)) {
        const Exclusion& first = *group.members.front();
        table.rows.push_back({textCell(group.title), textCell(group.accelerators),
                              textCell(first.accelerator->shortName + ": " + first.reason)});
    }
    return table;
}

void addWorkloadText(TextBlocks& blocks, const Comparison& comparison, size_t workload, const Analysis& analysis,
                     const TextScope& scope)
{
    const Scenario& scenario = comparison.scenario;
    blocks.add(paragraphAsText(workloadTitle(scenario, workload) + ": " + demandInWords(scenario, workload), "== "));
    blocks.add(recommendationAsText(recommendationFor(comparison, workload, analysis)));
    blocks.add(rankingTable(comparison, workload,
                            {.everyOffer = scope.everyOffer, .maxRows = scope.rows, .essentialOnly = true}));
    blocks.add(quotesTable(comparison, workload));
    const Option* option = comparison.requested(workload);
    if (option) {
        blocks.add(paragraphAsText(asSentence(keyAssumptions(comparison, workload, *option)), "Top option: "));
        std::string findings;
        for (const std::string& finding : findingsInWords(comparison, workload, analysis))
            findings += paragraphAsText(finding, "  - ");
        blocks.add(findings.empty() ? "" : "What would change the answer\n" + findings);
    }
    if (option && scope.details) {
        for (const Table& table : optionDetails(comparison, workload, *option))
            blocks.add(table);
        blocks.add(sensitivityTable(comparison, workload, analysis.tornado));
        blocks.add(casesTable(comparison, workload, analysis.cases));
    }
    blocks.add(scope.details ? exclusionTable(comparison, workload)
                             : briefExclusionTable(comparison.workloads[workload]));
}

void addPlanText(TextBlocks& blocks, const Comparison& comparison)
{
    Recommendation whole = recommendationFor(comparison);
    // These follow under each workload.
    whole.risks.clear();
    whole.runnerUp = whole.firmAlternative = whole.ifWrong = whole.cheaper = whole.assumed = "";
    blocks.add(recommendationAsText(whole));
    blocks.add(comparison.scenario.pipeline ? pipelineStagesTable(comparison) : planTable(comparison));
    blocks.add(plansTable(comparison));
    blocks.add(sharingAsText(comparison));
}

void addApprovalText(TextBlocks& blocks, const Comparison& comparison)
{
    if (comparison.decision) {
        blocks.add("== For approval\n");
        blocks.add(approvalTable(comparison));
        blocks.add(businessCaseTable(comparison, businessCases(comparison)));
        blocks.add(cashTable(comparison, comparison.decision->request.charges, CashPeriod::Year));
    }
    blocks.add(assumptionsTable(comparison));
    blocks.add(sourcesTable(comparison));
}

} // namespace

std::string comparisonAsText(const Comparison& comparison, const std::vector<Analysis>& analyses,
                             const TextScope& scope)
{
    TextBlocks blocks;
    const std::string ages = priceAgeInWords(comparison);
    blocks.add(paragraphAsText(comparison.scenario.name) +
               paragraphAsText("Compared on " + formatDate(dateOf(comparison)) + (ages.empty() ? "." : ". ") +
                               asSentence(ages)));
    if (comparison.workloads.size() > 1)
        addPlanText(blocks, comparison);
    const Analysis none;
    for (size_t i = 0; i < comparison.workloads.size(); ++i)
        addWorkloadText(blocks, comparison, i, analyses.empty() ? none : analyses[i], scope);
    if (scope.details)
        addApprovalText(blocks, comparison);
    return blocks.text();
}

} // namespace ridgepoint
