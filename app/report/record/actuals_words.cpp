#include "report/record/actuals_words.h"

#include "core/numbers.h"
#include "present/text/chart_spec.h"
#include "present/text/phrases.h"
#include "report/pdf/pdf.h"
#include "report/record/reprice_words.h"

#include <algorithm>
#include <tuple>

namespace ridgepoint {

namespace {

Json actualMonthJson(const ActualMonth& month)
{
    return {{"approved_usd", month.approved / units::usd},
            {"billed_usd", month.billed / units::usd},
            {"price_variance_usd", jsonOrNull(month.fromPrice(), units::usd)},
            {"usage_variance_usd", jsonOrNull(month.fromUsage, units::usd)}};
}

ChartSpec actualsChart(const DecisionRecord& record, const Actuals& actuals)
{
    constexpr size_t mostMonths = 12;
    const Currency money(record.scenario);
    const Color approved{Color::Scale::Neutral}, billed{Color::Scale::Series};
    BarSpec bars{.axis = money.axis({}), .legend = {{"Approved", approved}, {"Billed", billed}}};
    for (size_t i = actuals.months.size() - std::min(actuals.months.size(), mostMonths); i < actuals.months.size();
         ++i) {
        const ActualMonth& month = actuals.months[i];
        for (const auto& [label, amount, color] :
             {std::tuple{formatDate(month.first).substr(0, 7), month.approved, approved}, {"", month.billed, billed}})
            bars.bars.push_back({.label = label,
                                 .value = money(amount),
                                 .segments = {{.to = std::max(0.0, money.value(amount)), .color = color}}});
    }
    return {.title = actuals.months.size() > mostMonths ? "The last 12 months" : "By month",
            .content = std::move(bars)};
}

/// The largest of those picked.
Table billLinesTable(const DecisionRecord& record, const Actuals& actuals)
{
    constexpr size_t mostListed = 15;
    const Currency money(record.scenario);
    Table table{.title = "Line items included", .columns = {{"Line item"}, {"Billed", true}}};
    Money rest = actuals.whole.billed;
    for (size_t i = 0; i < std::min(actuals.lines.size(), mostListed); ++i) {
        table.rows.push_back({textCell(actuals.lines[i].first), money.wholeCell(actuals.lines[i].second)});
        rest -= actuals.lines[i].second;
    }
    if (actuals.lines.size() > mostListed)
        table.rows.push_back(
            {textCell(formatCount(static_cast<double>(actuals.lines.size() - mostListed), "more line item")),
             money.wholeCell(rest)});
    return table;
}

} // namespace

std::vector<std::string> actualsInWords(const DecisionRecord& record, const Actuals& actuals)
{
    const Currency money(record.scenario);
    const ActualMonth& whole = actuals.whole;
    const Cost& approved = record.results.cost.value();
    std::vector<std::string> sentences{money(whole.billed) + " was billed in " +
                                       formatCount(static_cast<double>(actuals.months.size()), "month") + ", vs. " +
                                       money(whole.approved) +
                                       " approved: " + differenceInWords(money, whole.billed, whole.approved) + "."};
    const auto signedAmount = [&](Money amount) {
        return (money.value(amount) >= 0.5 ? "+" : "") + money.whole(amount);
    };
    if (actuals.monthsOutside > 0)
        sentences.push_back("Check the bill's dates: " + formatCount(actuals.monthsOutside, "month") + " of it " +
                            (actuals.monthsOutside == 1 ? "is" : "are") + " outside the plan, which starts on " +
                            formatDate(record.results.date) + ".");
    sentences.push_back(whole.fromUsage ? "The price variance is " + signedAmount(whole.fromPrice().value_or(Money{})) +
                                              ", and the usage variance " + signedAmount(*whole.fromUsage) + "."
                                        : "The variance cannot be split into price and usage, because the bill or the "
                                          "record has no hours for some months.");
    if (actuals.holdsPrepayment)
        sentences.push_back("The first month is assumed to include the " + money(approved.dueUpfront) +
                            " due upfront.");
    if (actuals.ofOthers > units::usd)
        sentences.insert(sentences.begin() + 1,
                         actuals.supplier.empty()
                             ? "The approved amount includes " + money(actuals.ofOthers) +
                                   " for other suppliers or in-house costs, which this bill would not show. Choose its "
                                   "supplier for an apples-to-apples comparison."
                             : "Only " + actuals.supplier + "'s portion is compared. Another " +
                                   money(actuals.ofOthers) +
                                   " was approved for other suppliers or in-house costs, and is forecast as approved.");
    if (actuals.commitmentUsed)
        sentences.push_back(formatPercent(*actuals.commitmentUsed) + " of the " + money(approved.liability) +
                            " commitment is used" +
                            (approved.dueUpfront > Money{} ? ", counting what was due upfront." : "."));
    sentences.push_back("At this rate the forecast is " + money(actuals.forecast) + ", vs. " + money(approved.total) +
                        " approved.");
    if (record.results.renewal)
        sentences.push_back("The term is up for renewal on " + formatDate(*record.results.renewal) + ".");
    return sentences;
}

Table actualsTable(const DecisionRecord& record, const Actuals& actuals)
{
    const Currency money(record.scenario);
    Table table{.title = "Approved vs. billed",
                .columns = {{"Month"},
                            {"Approved", true},
                            {"Billed", true},
                            {"Variance", true},
                            {"Price variance", true},
                            {"Usage variance", true}},
                .note =
                    "Usage variance is the change in hours at the approved price; price variance is the remainder. " +
                    money.note()};
    const auto add = [&](const std::string& name, const ActualMonth& month, Tone tone) {
        const auto part = [&](std::optional<Money> amount) {
            return amount ? money.wholeCell(*amount) : textCell("–", Tone::Muted);
        };
        table.rows.push_back({textCell(name, tone), part(month.approved), part(month.billed),
                              part(month.billed - month.approved), part(month.fromPrice()), part(month.fromUsage)});
    };
    for (const ActualMonth& month : actuals.months)
        add(formatDate(month.first).substr(0, 7), month, Tone::Plain);
    add("Total", actuals.whole, Tone::Strong);
    return table;
}

Json actualsJson(const DecisionRecord& record, const Actuals& actuals)
{
    Json json = actualMonthJson(actuals.whole);
    json["commitment_used"] = jsonOrNull(actuals.commitmentUsed);
    json["forecast_usd"] = actuals.forecast / units::usd;
    json["renewal_date"] = jsonOrNull(record.results.renewal);
    for (const ActualMonth& month : actuals.months)
        json["months"].emplace_back(actualMonthJson(month))["month"] = formatDate(month.first).substr(0, 7);
    return json;
}

std::string actualsPdf(const DecisionRecord& record, const Actuals& actuals)
{
    return ReportPages("Approved vs. billed",
                       [&](Composer& page) {
                           const std::vector<std::string> sentences = actualsInWords(record, actuals);
                           page.headline(sentences.front());
                           page.paragraph("Approved: " + record.results.headline + ".");
                           page.note(recordByline(record));
                           page.bullets({sentences.begin() + 1, sentences.end()});
                           page.table(actualsTable(record, actuals));
                           page.chart(actualsChart(record, actuals));
                           page.table(billLinesTable(record, actuals));
                       })
        .pdf();
}

} // namespace ridgepoint
