#include "report/record/reprice.h"

#include "core/input_error.h"
#include "plan/compare.h"
#include "plan/decision.h"
#include "store/scenario/file.h"

#include <algorithm>

namespace ridgepoint {
namespace {

Money premiumOf(const Comparison& comparison)
{
    return comparison.decision ? comparison.decision->premium() : Money{};
}

std::optional<RecordedOption> recordedIfFound(const WorkloadComparison& result, const std::string& offer)
{
    const Option* option = result.find(offer);
    return option ? std::optional(recordedOption(*option)) : std::nullopt;
}

} // namespace

Scenario scenarioForToday(const DecisionRecord& record, const Catalog& catalog)
{
    try {
        Scenario scenario = scenarioFromJson(scenarioToJson(record.scenario), record.fileName, catalog);
        scenario.date.reset();
        return scenario;
    } catch (const InputError& error) {
        throw InputError(record.fileName, error.place(),
                         "it refers to something that is not in your catalog: " + error.cause());
    }
}

Repricing reprice(const DecisionRecord& record, const CatalogPtr& catalog, Date date)
{
    Scenario scenario = scenarioForToday(record, *catalog);
    scenario.date = date;
    const Comparison now = compare(catalog, scenario);
    const Comparison replayed = compare(record.catalog, record.scenario);

    Repricing repricing{.date = date};
    if (now.decision)
        repricing.bestTotal = now.decision->recommended.value_or(now.decision->request).cost.total;
    for (size_t index = 0; index < now.workloads.size(); ++index) {
        const RecordedWorkload& recorded = record.results.workloads[index];
        const WorkloadComparison& result = now.workloads[index];
        RepricedWorkload workload{.title = recorded.title, .stands = recorded.options.empty() && !result.recommended};
        if (result.recommended)
            workload.best = recordedOption(result.options[*result.recommended]);
        if (!recorded.options.empty()) {
            const RecordedOption& approved = recorded.options.front();
            workload.approved = approved;
            workload.today = recordedIfFound(result, approved.offer);
            if (const auto replay = recordedIfFound(replayed.workloads[index], approved.offer))
                workload.fromEstimates = replay->cost.total - approved.cost.total;
            // The same machine at the same price in another region is no reason to change.
            workload.stands = workload.today && workload.best && workload.best->title == workload.today->title &&
                              !differByADollar(workload.best->cost.presentValue, workload.today->cost.presentValue);
            // A buyer's own choice stands while it does the work at no greater premium than was approved.
            if (workload.today && isChosenByUser(now, index))
                workload.stands = premiumOf(now) < premiumOf(replayed) + units::usd;
        }
        for (const RecordedOption& then : recorded.options) {
            const std::optional<RecordedOption> today = recordedIfFound(result, then.offer);
            if (!today || today->devices != then.devices || differByADollar(today->cost.total, then.cost.total))
                repricing.moves.push_back({then, today});
        }
        repricing.workloads.push_back(std::move(workload));
    }
    repricing.stands = std::ranges::all_of(repricing.workloads, &RepricedWorkload::stands);
    return repricing;
}

Json toJson(const DecisionRecord& record, const Repricing& repricing)
{
    const auto orNull = [](const std::optional<RecordedOption>& option) { return option ? toJson(*option) : Json(); };
    Json json{{"fingerprint", record.fingerprint},
              {"approved_date", formatDate(record.results.date)},
              {"date", formatDate(repricing.date)},
              {"stands", repricing.stands},
              {"approved_total_usd", record.results.cost ? Json(record.results.cost->total / units::usd) : Json()},
              {"best_total_usd", jsonOrNull(repricing.bestTotal, units::usd)},
              {"workloads", Json::array()},
              {"moves", Json::array()}};
    for (const RepricedWorkload& workload : repricing.workloads)
        json["workloads"].push_back({{"title", workload.title},
                                     {"stands", workload.stands},
                                     {"approved", orNull(workload.approved)},
                                     {"today", orNull(workload.today)},
                                     {"best", orNull(workload.best)},
                                     {"change_from_estimates_usd", workload.fromEstimates / units::usd}});
    for (const PriceMove& move : repricing.moves)
        json["moves"].push_back({{"approved", toJson(move.then)}, {"today", orNull(move.now)}});
    return json;
}

} // namespace ridgepoint
