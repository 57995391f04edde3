#include "present/findings/findings.h"

#include "analysis/shortlist.h"
#include "analysis/sweep.h"
#include "core/numbers.h"
#include "core/text.h"
#include "explain/figure_address.h"
#include "plan/without_hardware.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "scenario/fields/text.h"

#include <algorithm>

namespace ridgepoint {

namespace {

constexpr double leastShareNamed = 0.02;

/// "the average load is above 40 requests a second (now 20)", with as many digits as tell the two apart.
std::string inputConditionInWords(const Job& job, const BreakEven& breakEven, bool above)
{
    const Field& field = *breakEven.input.field;
    const auto words = [&](double value, int digits) { return formatFieldNumber(field, value, digits); };
    const int digits = words(breakEven.value, 2) == words(breakEven.current, 2) ? 3 : 2;
    if (field.key == rentChangeKey) {
        const bool falls = breakEven.value < 0;
        return std::string("rental prices ") + (falls ? "fall" : "rise") + (falls == above ? " less" : " more") +
               " than " + words(std::abs(breakEven.value), digits) + " a year (now " +
               (breakEven.current == 0 ? "flat" : words(breakEven.current, 3)) + ")";
    }
    const bool isLoad = field.key == "requests_per_s";
    const std::string name = uncapitalized(field.label);
    const bool plural = name.ends_with('s') && !name.ends_with("ss");
    const std::string subject = "the " + name + (plural ? " are " : " is ");
    // A count's break-even is the first value at which the rival wins.
    if (field.type == FieldType::Integer && above == breakEven.rivalWinsAbove) {
        return subject + words(breakEven.value, 3) + (above ? " or more" : " or less") + " (now " +
               words(breakEven.current, 3) + ")";
    }
    return subject + (above ? "above " : "below ") +
           (isLoad ? amountOf(roundToDigits(breakEven.value, digits), workUnit(job)) + " per second"
                   : words(breakEven.value, digits)) +
           " (now " + (isLoad ? formatCompact(breakEven.current) : words(breakEven.current, 3)) + ")";
}

/// As the subject of a sentence, but without its capital.
std::string contenderName(const Option& option)
{
    const Offer& offer = *option.offer;
    const std::string& chip = offer.accelerator->shortName;
    switch (option.kind) {
    case OptionKind::HostedApi:
        return option.id() == ownApiId ? "the hosted API" : "the hosted API at " + offer.provider->name;
    case OptionKind::ChangeNothing:
        return "doing nothing";
    case OptionKind::Mix:
        return "the mixed plan on " + chip;
    case OptionKind::ToQuote:
        return "a reservation of " + chip + " at " + providerName(offer);
    default:
        return offer.purchase ? "buying " + chip + (offer.purchase->used ? " used" : "")
                              : chip + " at " + providerName(offer) + " (" + planInWords(offer) + ")";
    }
}

/// "A deadline of 5.75 days, 72 minutes more", "A load of 2.49 requests a second, 0.4% less"
std::string nearbyValueInWords(const Job& job, const Cliff& cliff)
{
    const double step = std::abs(cliff.value - cliff.current);
    const char* way = cliff.value > cliff.current ? " more" : " less";
    if (cliff.input.field->key == "deadline_days")
        return "A deadline of " + formatFieldNumber(*cliff.input.field, cliff.value) + ", " +
               formatDuration(step * units::day) + way;
    const std::string load = cliff.input.field->key == "users" ? formatCount(std::floor(cliff.value), "user")
                                                               : amountOf(cliff.value, workUnit(job)) + " per second";
    return "A load of " + load + ", " + formatPercent(step / cliff.current) + way;
}

/// "Across the ranges of speed and price, H200 wins 71% of the time and B200 24%."; empty without a contest.
std::string winSharesInWords(const Comparison& comparison, size_t workload, const WinShares& shares)
{
    const WorkloadComparison& result = comparison.workloads[workload];
    const Option* leader = leaderOf(result, comparison.scenario.aim);
    if (!leader || shares.shares.empty() || result.options.size() < 2 ||
        (leader->cost.low == leader->cost.high && shares.shares.size() < 2))
        return {};
    std::vector<std::string> parts;
    for (const WinShare& share : shares.shares) {
        if (share.share < leastShareNamed || parts.size() == 3)
            break;
        const std::string percent = formatWholePercent(std::min(share.share, 0.99));
        const char* wins = comparison.scenario.aim == Aim::LowestCost ? " is cheapest " : " wins ";
        parts.push_back(contenderName(result.options[share.option]) +
                        (parts.empty()
                             ? wins + std::string(share.share > 0.99 ? "over " : "") + percent + " of the time"
                             : " " + percent));
    }
    return parts.empty() ? "" : "Given the uncertainty in the estimates, " + listInWords(parts) + ".";
}

} // namespace

std::string breakEvenInWords(const Comparison& comparison, size_t workload, const BreakEven& breakEven)
{
    const Currency currency(comparison.scenario);
    const WorkloadComparison& result = comparison.workloads[workload];
    const Option* leader = leaderOf(result, comparison.scenario.aim);
    const Option* rival = result.at(breakEven.rival);
    const bool above = breakEven.rivalWinsAbove;
    const std::string name = rival ? capitalized(contenderName(*rival)) : "Another option";
    // One that must win by a margin, or has more against it, is not recommended as soon as it is cheaper.
    const bool handicapped = rival && leader && (rival->margin > leader->margin || rival->concern > leader->concern);
    const std::string wins = handicapped ? " costs less" : " wins";
    const auto condition = [&](bool isAbove) {
        return inputConditionInWords(comparison.scenario.workloads[workload].job, breakEven, isAbove);
    };
    switch (breakEven.lever) {
    case BreakEven::Lever::RivalPrice:
        return name + wins + " at a price below " + currency(breakEven.perDevice(breakEven.value) * units::usd) +
               (breakEven.devices == 0   ? " per server"
                : rival && isCpu(*rival) ? " an hour"
                                         : " per device-hour") +
               " (now " + currency(breakEven.perDevice(breakEven.current) * units::usd) + ").";
    case BreakEven::Lever::PortingMonths: {
        const std::string target = above && leader ? " to " + leader->offer->accelerator->shortName : "";
        return name + wins + " if porting" + target + " takes " + (above ? "over " : "under ") +
               formatDuration(breakEven.value * units::month) + " (now " +
               formatDuration(breakEven.current * units::month) + ").";
    }
    case BreakEven::Lever::HostedApi: {
        const Option* api = leader && leader->kind == OptionKind::HostedApi ? leader : leadingApi(result);
        return "Self-hosting beats " + (api ? contenderName(*api) : "the hosted API") + " if " + condition(!above) +
               ".";
    }
    case BreakEven::Lever::Cpu:
        return (rival && isCpu(*rival) ? "A CPU wins" : "An accelerator overtakes the CPU") + std::string(" if ") +
               condition(above) + ".";
    case BreakEven::Lever::Input:
        break;
    }
    const bool dropsOut = breakEven.step && !breakEven.recommendedCost;
    return name + (dropsOut ? " wins" : wins) + " if " + condition(above) +
           (dropsOut && leader ? ", which rules out " + contenderName(*leader) + "." : ".");
}

std::string cliffInWords(const Comparison& comparison, size_t workload, const Cliff& cliff)
{
    const Currency currency(comparison.scenario);
    const std::string nearby =
        cliff.isSupplyCap ? "" : nearbyValueInWords(comparison.scenario.workloads[workload].job, cliff);
    if (!cliff.option)
        return nearby + ", leaves nothing that fits.";
    const bool saves = cliff.change < Money{};
    const std::string size = currency(saves ? Money{} - cliff.change : cliff.change) + " (" +
                             formatPercent(std::abs(cliff.changeShare), std::abs(cliff.changeShare) < 0.995 ? 2 : 3) +
                             ") in present value";
    if (!cliff.isSupplyCap)
        return nearby + (saves ? ", saves " : ", adds ") + size + ", with " + optionTitle(*cliff.option) + ".";
    return "An assumed supply cap of " + formatCount(cliff.current, "device") + " (“" + cliff.input.field->label +
           "”) costs " + size + ". If " + formatFixed(cliff.value, 0) +
           (cliff.value > cliff.option->devices ? " are available, enough for the slow end of its range, "
                                                : " are available, ") +
           optionTitle(*cliff.option) + ", wins. Ask before you sign.";
}

std::string quoteTargetInWords(const Comparison& comparison, size_t workload, const QuoteTarget& target)
{
    const Currency currency(comparison.scenario);
    const std::vector<Option>& options = comparison.workloads[workload].options;
    const Option& quoted = options[target.option];
    return "Ask " + providerName(*quoted.offer) + " to quote " + hardwareInWords(quoted) + " for " +
           formatDuration(quoted.duration) + ": below " + currency(target.pricePerDeviceHour) +
           " per device-hour it beats " + contenderName(options[target.against]) + ". Its on-demand price is " +
           currency(quoted.pricePerDeviceHour()) + ".";
}

std::string relaxationInWords(const Comparison& comparison, const Relaxation& relaxation)
{
    std::vector<std::string> changes;
    for (const Difference& change : relaxation.changes) {
        const Field& field = *change.input.field;
        const auto words = [&](const FieldValue& value) { return formatFieldValue(field, value, *comparison.catalog); };
        const bool lifted = change.after == defaultValue(field) && !std::holds_alternative<double>(change.after);
        const bool flag = field.type == FieldType::Boolean;
        changes.push_back(lifted ? "drop “" + field.label + (flag ? "" : ": " + words(change.before)) + "”"
                                 : "change “" + field.label + "” from " + words(change.before) + " to " +
                                       words(change.after));
    }
    const std::string yields = relaxation.option
                                   ? ", and " + optionTitle(*relaxation.option) + ", runs the workload for " +
                                         Currency(comparison.scenario)(relaxation.option->cost.total)
                                   : "";
    return asSentence(listInWords(changes) + yields);
}

std::string fp8SavingInWords(const Comparison& comparison, const Fp8Saving& saving)
{
    return "FP8 would save " + Currency(comparison.scenario)(saving.saving) + " (" + formatPercent(saving.share) +
           "). Test the model's quality first.";
}

std::vector<std::string> warningsInWords(const Comparison& comparison, size_t workload, const Analysis& analysis)
{
    std::vector<std::string> warnings;
    warnings.reserve(analysis.cliffs.size() + 1);
    for (const Cliff& cliff : analysis.cliffs)
        warnings.push_back(cliffInWords(comparison, workload, cliff));
    if (analysis.quoteTarget)
        warnings.push_back(quoteTargetInWords(comparison, workload, *analysis.quoteTarget));
    return warnings;
}

std::vector<Cell> findingCells(const Comparison& comparison, size_t workload, const Analysis& analysis)
{
    std::vector<Cell> findings;
    for (std::string& warning : warningsInWords(comparison, workload, analysis))
        findings.push_back(textCell(std::move(warning), Tone::Caution));
    if (analysis.fp8Saving)
        findings.push_back({fp8SavingInWords(comparison, *analysis.fp8Saving)});
    for (const Relaxation& relaxation : analysis.relaxations)
        findings.push_back({relaxationInWords(comparison, relaxation)});
    for (size_t i = 0; i < analysis.breakEvens.size(); ++i) {
        const BreakEven& found = analysis.breakEvens[i];
        findings.push_back({.text = breakEvenInWords(comparison, workload, found),
                            .step = "analysis.break_evens." + std::to_string(i) +
                                    (found.devices > 0 ? ".usd_per_device_hour" : ".value")});
    }
    if (std::string shares = winSharesInWords(comparison, workload, analysis.winShares); !shares.empty())
        findings.push_back({.text = std::move(shares), .step = "analysis.win_shares.0.share"});
    return findings;
}

std::vector<std::string> findingsInWords(const Comparison& comparison, size_t workload, const Analysis& analysis)
{
    std::vector<std::string> sentences;
    for (Cell& finding : findingCells(comparison, workload, analysis))
        sentences.push_back(std::move(finding.text));
    return sentences;
}

SortedFindings findingsByShortlist(const Comparison& comparison, size_t workload, const Analysis& analysis)
{
    const WorkloadComparison& result = comparison.workloads[workload];
    const std::vector<size_t> shortlist = shortlistedOptions(comparison, workload);
    const auto isOutside = [&](const Option* option) {
        return option &&
               std::ranges::none_of(shortlist, [&](size_t i) { return result.options[i].id() == option->id(); });
    };
    Analysis within = analysis, outside;
    within.cliffs.clear();
    within.breakEvens.clear();
    for (const Cliff& cliff : analysis.cliffs)
        (isOutside(cliff.option) ? outside : within).cliffs.push_back(cliff);
    for (const BreakEven& found : analysis.breakEvens)
        (isOutside(result.at(found.rival)) ? outside : within).breakEvens.push_back(found);
    if (std::ranges::any_of(analysis.winShares.shares, [&](const WinShare& share) {
            return share.share >= leastShareNamed && isOutside(&result.options[share.option]);
        }))
        std::swap(within.winShares, outside.winShares);
    return {findingsInWords(comparison, workload, within), findingsInWords(comparison, workload, outside)};
}

Recommendation recommendationFor(const Comparison& comparison, size_t workload, const Analysis& analysis)
{
    Recommendation recommendation = recommendationFor(comparison, workload);
    // Nobody should sign without hearing that a slightly different input halves the cost.
    if (!analysis.cliffs.empty() && analysis.cliffs.front().changeShare <= -0.5)
        recommendation.why.insert(recommendation.why.begin(),
                                  cliffInWords(comparison, workload, analysis.cliffs.front()));
    if (!analysis.relaxations.empty()) {
        std::vector<std::string> why = findingsInWords(comparison, workload, analysis);
        why.resize(std::min(why.size(), size_t{3}));
        if (!recommendation.why.empty())
            why.push_back(recommendation.why.front());
        recommendation.why = std::move(why);
    }
    return recommendation;
}

Table winSharesTable(const Comparison& comparison, size_t workload, const WinShares& shares)
{
    const Currency currency(comparison.scenario);
    Table table{.title = "How often each wins", .columns = {{"Option"}, {"Present value", true}, {"Wins", true}}};
    for (const WinShare& share : shares.shares) {
        const Option& option = comparison.workloads[workload].options[share.option];
        table.rows.push_back(
            {textCell(optionTitle(option)),
             currency.cell(option.cost.presentValue, figureOf(workload, option, "cost.present_value_usd")),
             numberCell(formatWholePercent(share.share), share.share,
                        "analysis.win_shares." + std::to_string(table.rows.size()) + ".share")});
    }
    table.note = "Of " + formatCount(shares.draws, "simulation") +
                 " that vary speed, purchase price and resale value. Related chips share most of their error.";
    return table;
}

Table casesTable(const Comparison& comparison, size_t workload, const std::vector<Case>& cases)
{
    const Currency currency(comparison.scenario);
    const WorkloadComparison& result = comparison.workloads[workload];
    const Field* demand = cases.empty() ? nullptr : cases.front().demand.field;
    Table table{.title = "Low, base and high cases",
                .columns = {{"Case"},
                            {demand ? demand->label : "Demand", true},
                            {"Speed", true},
                            {"Devices", true},
                            {"Total", true},
                            {"Best option then"}}};
    for (const Case& one : cases) {
        constexpr std::array names{"Low", "Base", "High"};
        const Outcome& outcome = one.outcome;
        const std::string topic = "analysis.cases." + std::to_string(table.rows.size()) + ".outcome.";
        table.rows.push_back(
            {textCell(names.at(static_cast<size_t>(one.type)),
                      one.type == Case::Type::Base ? Tone::Strong : Tone::Plain),
             demand ? numberCell(formatFieldNumber(*demand, one.demandValue), one.demandValue) : Cell{},
             numberCell(formatPercent(one.speedFactor), one.speedFactor),
             outcome.total ? numberCell(formatFixed(outcome.devices, 0), outcome.devices, topic + "devices")
                           : textCell("–"),
             outcome.total ? currency.cell(*outcome.total, topic + "total_usd") : textCell("Does not fit", Tone::Bad),
             outcome.upset ? textCell(optionLabel(*result.options[outcome.winner.value_or(0)].offer), Tone::Caution)
                           : textCell(outcome.winner ? "Same" : "None", Tone::Muted)});
    }
    table.note = "Demand changes by " + formatPercent(caseDemandShift) +
                 " while speed moves to the ends of its 80% range. The option is resized for each case.";
    return table;
}

} // namespace ridgepoint
