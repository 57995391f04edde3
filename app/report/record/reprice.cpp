#include "report/record/reprice.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "plan/compare.h"
#include "plan/decision.h"
#include "present/text/currency.h"
#include "store/scenario/file.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace ridgepoint {
namespace {

bool differByADollar(Money a, Money b)
{
    return std::abs((a - b) / units::usd) >= 1;
}

Money premiumOf(const Comparison& comparison)
{
    return comparison.decision ? comparison.decision->premium() : Money{};
}

std::optional<RecordedOption> recordedIfFound(const WorkloadComparison& result, const std::string& offer)
{
    const Option* option = result.find(offer);
    return option ? std::optional(recordedOption(*option)) : std::nullopt;
}

std::string changeInWords(const Currency& money, Money from, Money to)
{
    if (!differByADollar(from, to))
        return "unchanged";
    const Money size = to > from ? to - from : from - to;
    return (to > from ? "up " : "down ") + money(size) +
           (from > Money{} ? " (" + formatPercent(size / from) + ")" : "");
}

std::string workloadChangeInWords(const Currency& money, const RepricedWorkload& workload)
{
    std::string text = workload.title + ": ";
    if (!workload.approved)
        text += "no option fit at the time.";
    else if (!workload.today)
        text += workload.approved->title + " is no longer in the catalog, or no longer runs the workload.";
    else
        text += workload.approved->title + " comes to " + money(workload.today->cost.total) + ", " +
                changeInWords(money, workload.approved->cost.total, workload.today->cost.total) + ".";
    if (differByADollar(workload.fromEstimates, {}))
        text += " At the recorded prices, this release's estimates put it " +
                changeInWords(money, {}, workload.fromEstimates) + ".";
    if (workload.stands)
        return text;
    if (!workload.best)
        return text + " Nothing fits now.";
    return text + " The best option is now " + workload.best->title + ", at " + money(workload.best->cost.total) + ".";
}

Cell recordedPriceCell(const Currency& money, const RecordedOption& option)
{
    return {money.symbol() + formatFixed(money.value(option.price), option.bought ? 0 : 2) +
                (option.bought ? " a server" : " an hour"),
            money.value(option.price)};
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
              {"best_total_usd", repricing.bestTotal ? Json(*repricing.bestTotal / units::usd) : Json()},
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

std::string recordByline(const DecisionRecord& record)
{
    return "Figures as of " + formatDate(record.results.date) + " · record " + record.fingerprint + " · Ridgepoint " +
           record.programVersion;
}

Table approvedTable(const DecisionRecord& record)
{
    const Currency money(record.scenario);
    const bool several = record.results.workloads.size() > 1;
    Table table{.title = "As approved",
                .columns = {{"Option"},
                            {"Instance price", true},
                            {"Price date"},
                            {"Total", true},
                            {"Range", true},
                            {"Present value", true}},
                .note = money.note()};
    if (several)
        table.columns.insert(table.columns.begin(), {"Workload"});
    for (const RecordedWorkload& workload : record.results.workloads)
        for (const RecordedOption& option :
             std::span(workload.options).first(std::min<size_t>(workload.options.size(), several ? 4 : 10))) {
            const bool chosen = &option == &workload.options.front();
            std::vector<Cell> row{{option.title + (chosen ? " (chosen)" : ""), {}, chosen ? Tone::Strong : Tone::Plain},
                                  recordedPriceCell(money, option),
                                  {option.priceDate},
                                  money.cell(option.cost.total),
                                  {money.range(option.cost.low, option.cost.high)},
                                  money.cell(option.cost.presentValue)};
            if (several)
                row.insert(row.begin(), {chosen ? workload.title : ""});
            table.rows.push_back(std::move(row));
        }
    return table;
}

std::vector<std::string> repricingInWords(const DecisionRecord& record, const Repricing& repricing)
{
    const Currency money(record.scenario);
    const std::string day = " on " + formatDate(repricing.date) + ".";
    std::vector<std::string> sentences{
        (repricing.stands ? "The decision still holds" : "The decision no longer holds") + day};
    if (!record.results.cost && repricing.stands)
        sentences = {"There is still no option that fits" + day};
    for (const RepricedWorkload& workload : repricing.workloads)
        if (!workload.stands || (workload.approved && workload.today &&
                                 differByADollar(workload.approved->cost.total, workload.today->cost.total)))
            sentences.push_back(workloadChangeInWords(money, workload));
    if (sentences.size() == 1 && record.results.cost)
        sentences.emplace_back(repricing.moves.empty()
                                   ? "Nothing has changed."
                                   : "Its cost is as approved; only the alternatives have changed.");
    return sentences;
}

Table movesTable(const DecisionRecord& record, const Repricing& repricing)
{
    const Currency money(record.scenario);
    Table table{.title = "What changed",
                .columns = {{"Option as recorded"},
                            {"Price then", true},
                            {"Price now", true},
                            {"Total then", true},
                            {"Total now", true},
                            {"Change"}},
                .note = money.note()};
    for (const auto& [then, now] : repricing.moves) {
        std::vector<Cell> row{{then.title}, recordedPriceCell(money, then),
                              {},           money.cell(then.cost.total),
                              {},           {"unavailable or no longer fits", {}, Tone::Bad}};
        if (now) {
            row[2] = recordedPriceCell(money, *now);
            row[4] = money.cell(now->cost.total);
            row[5] = {changeInWords(money, then.cost.total, now->cost.total) +
                          (now->devices == then.devices ? "" : ", on " + formatCount(now->devices, "device")),
                      money.value(now->cost.total - then.cost.total),
                      now->cost.total > then.cost.total ? Tone::Caution : Tone::Good};
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace ridgepoint
