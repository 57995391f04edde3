#include "report/record/reprice_words.h"

#include "core/numbers.h"
#include "present/text/currency.h"

#include <algorithm>
#include <span>

namespace ridgepoint {

namespace {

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
