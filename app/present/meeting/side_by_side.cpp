#include "present/meeting/side_by_side.h"

#include "core/numbers.h"
#include "core/text.h"
#include "explain/figure_address.h"
#include "plan/decision.h"
#include "present/decision/recommendation.h"
#include "present/decision/risks.h"
#include "present/ranking/shortlist.h"
#include "present/text/colors.h"
#include "present/text/currency.h"
#include "present/text/memory.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/prices.h"
#include "present/text/software.h"
#include "scenario/variants.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <tuple>

namespace ridgepoint {

namespace {

constexpr size_t risksSideBySide = 2;

const Offer* pinnedOffer(const PinnedOption& column)
{
    return column.option ? column.option->offer : column.comparison->offerIndex->find(column.pin.offer);
}

std::string whyPinLapsed(const PinnedOption& column)
{
    const Offer* offer = pinnedOffer(column);
    if (!offer)
        return "No longer an option";
    for (const Exclusion& exclusion : column.comparison->workloads[column.pin.workload].excluded) {
        if (exclusion.accelerator == offer->accelerator)
            return "Ruled out: " + exclusion.reason;
    }
    return "No longer meets the targets and limits";
}

/// Without what the column's heading already says.
std::string termsSideBySide(const Option& option, const std::string& heading)
{
    if (option.kind == OptionKind::ChangeNothing)
        return "Current bill";
    const std::string provider = providerName(*option.offer), plan = planInWords(*option.offer);
    std::string terms = heading == provider            ? capitalized(plan)
                        : heading == capitalized(plan) ? provider
                                                       : provider + ", " + plan;
    if (option.kind == OptionKind::Owned)
        return "Your hardware (" + provider + ")";
    if (option.kind == OptionKind::Quote) {
        const Duration term = std::get<Block>(option.plan->resources.front().terms.contract).term;
        return terms + (term > Duration{} ? " for " + amountOf(term / units::month, "month") : "");
    }
    return option.kind == OptionKind::Offer || !option.hasHardware()
               ? terms
               : terms + " (" + uncapitalized(std::string(labelOf(option.kind))) + ")";
}

/// The first thing in which they all differ: the vendor of a quote, else the hardware, the provider, the terms or the
/// scenario.
std::vector<std::string> sideBySideHeadings(const std::vector<PinnedOption>& columns)
{
    using Facet = std::function<std::string(const PinnedOption&)>;
    const auto each = [&](const Facet& facet) {
        std::vector<std::string> texts;
        texts.reserve(columns.size());
        for (const PinnedOption& column : columns)
            texts.push_back(column.option ? facet(column) : pinnedTitle(column));
        return texts;
    };
    const auto allDiffer = [&](const Facet& facet) {
        const std::vector<std::string> texts = each(facet);
        return std::set(texts.begin(), texts.end()).size() == texts.size();
    };
    const Facet chip = [](const PinnedOption& c) { return c.option->offer->accelerator->shortName; };
    const Facet vendor = [](const PinnedOption& c) { return providerName(*c.option->offer); };
    const Facet terms = [](const PinnedOption& c) { return capitalized(planInWords(*c.option->offer)); };
    const Facet scenario = [](const PinnedOption& c) {
        return c.pin.variant.empty() ? "Base scenario" : c.pin.variant;
    };
    const auto isQuote = [](const PinnedOption& c) { return c.option && c.option->kind == OptionKind::Quote; };
    if (std::ranges::count_if(columns, isQuote) > 1 && allDiffer(vendor))
        return each(vendor);
    const auto isBlock = [](const PinnedOption& c) { return c.option && c.option->isBlock(); };
    if (std::ranges::none_of(columns, isBlock) && allDiffer(chip))
        return each([](const PinnedOption& c) { return hardwareInWords(*c.option); });
    if (columns.size() > 1 && allDiffer(scenario))
        return each(scenario);
    const auto allAgree = [&](const Facet& facet) {
        const std::vector<std::string> texts = each(facet);
        return std::ranges::count(texts, texts.front()) == std::ssize(texts);
    };
    if (allAgree(chip) && allAgree(terms) && allDiffer(vendor))
        return each(vendor);
    if (allAgree(chip) && allAgree(vendor) && allDiffer(terms))
        return each(terms);
    if (std::ranges::any_of(columns, [](const PinnedOption& c) { return !c.option || c.variant; }))
        return each([](const PinnedOption& c) {
            return optionLabel(*c.option->offer) + (c.variant ? " (" + c.pin.variant + ")" : "");
        });
    const WorkloadComparison& result = columns.front().comparison->workloads[columns.front().pin.workload];
    std::vector<size_t> options;
    options.reserve(columns.size());
    for (const PinnedOption& column : columns)
        options.push_back(result.indexOf(*column.option));
    return shortNames(result, options);
}

/// Where the row stands in the decision; for any other, what is held against it.
Cell standingOf(const PinnedOption& column)
{
    const auto workload = static_cast<size_t>(column.pin.workload);
    const WorkloadComparison& result = column.comparison->workloads[workload];
    if (!column.variant && column.option == result.at(result.requested) && isChosenByUser(*column.comparison, workload))
        return textCell("Requested", Tone::Strong);
    if (!column.variant && column.option == result.at(result.recommended))
        return textCell("Recommended", Tone::Strong);
    const std::vector<Caution> cautions = column.option->cautions.list();
    return cautions.empty() ? Cell{} : textCell(std::string(labelOf(cautions.front())), Tone::Caution);
}

using WordCell = std::function<Cell(const PinnedOption&)>;
using WordDifference = std::function<std::string(double value, double baseline)>;

std::string withSign(double difference, const std::string& size)
{
    return (difference < 0 ? "−" : "+") + size;
}

std::string shareDifference(double value, double baseline)
{
    if (baseline <= 0 || std::abs(value / baseline - 1) < 0.001)
        return "";
    const double ratio = value / baseline;
    return ratio >= 3 ? formatNumber(ratio, 2) + "×" : withSign(ratio - 1, formatPercent(std::abs(ratio - 1)));
}

std::string hoursDifference(double value, double baseline)
{
    if (std::abs(value - baseline) < baseline * 0.005)
        return {};
    return formatDuration(std::abs(value - baseline) * units::hour) + (value < baseline ? " sooner" : " later");
}

/// A cell's number is what is compared, and less is better.
class SideBySideWriter {
public:
    SideBySideWriter(const SideBySide& options, SideBySideRows rows)
        : m_columns(options.columns), m_rows(rows), m_brief(rows == SideBySideRows::Figures),
          m_currency(m_columns.front().comparison->scenario)
    {
    }

    Table write()
    {
        addIdentity();
        addText("Status", standingOf);
        addCosts();
        addTimes();
        addFit();
        if (m_rows == SideBySideRows::All)
            addRisks();
        addShared();
        return std::move(m_table);
    }

private:
    static const Workload& workloadOf(const PinnedOption& c)
    {
        return c.comparison->scenario.workloads[c.pin.workload];
    }

    /// Leaves the row out when no option has anything to say.
    void addText(const std::string& title, const WordCell& word)
    {
        addRow(title, word, [](std::vector<Cell>&) {});
    }

    void addCompared(const std::string& title, const WordCell& word, const WordDifference& difference = {})
    {
        addRow(title, word, [&](std::vector<Cell>& cells) { markAndCompare(cells, difference); });
    }

    void addRow(const std::string& title, const WordCell& word, const std::function<void(std::vector<Cell>&)>& finish)
    {
        std::vector<Cell> cells;
        for (const PinnedOption& column : m_columns) {
            cells.push_back(column.option ? word(column) : Cell{});
            if (std::string& step = cells.back().step; !step.empty())
                step = FigureAddress{column.variant, column.pin.workload, column.pin.offer, step}.text();
        }
        addCells(title, std::move(cells), finish);
    }

    void addCells(const std::string& title, std::vector<Cell> cells,
                  const std::function<void(std::vector<Cell>&)>& finish)
    {
        if (std::all_of(cells.begin(), cells.end(), [](const Cell& cell) { return cell.text.empty(); }))
            return;
        const auto alike = [&](const Cell& cell) { return cell.text == cells.front().text; };
        const bool shared = !m_inCosts && cells.size() > 1 && std::all_of(cells.begin(), cells.end(), alike);
        if (!shared)
            finish(cells);
        for (Cell& cell : cells) {
            if (cell.text.empty())
                cell = {.text = "–", .tone = Tone::Muted};
        }
        cells.insert(cells.begin(), {.text = title, .tone = Tone::Muted});
        (shared ? m_shared : m_table.rows).push_back(std::move(cells));
    }

    void addShared()
    {
        if (m_rows == SideBySideRows::All)
            m_table.rows.insert(m_table.rows.end(), m_shared.begin(), m_shared.end());
        std::vector<std::string> facts;
        for (const std::vector<Cell>& row : m_shared) {
            const bool identifies = row[0].text == "Hardware" || row[0].text == "Offer";
            if (m_rows == SideBySideRows::Differences || (m_brief && identifies))
                facts.push_back(identifies ? row[1].text : uncapitalized(row[0].text) + " (" + row[1].text + ")");
        }
        if (!facts.empty())
            m_table.note = "Common to all: " + join(facts, "; ") + ". " + m_table.note;
    }

    /// Figures that read the same share the mark, but a difference is taken before rounding.
    static void markAndCompare(std::vector<Cell>& cells, const WordDifference& difference)
    {
        const Cell baseline = cells.front();
        const Cell best = *std::min_element(cells.begin(), cells.end(), [](const Cell& a, const Cell& b) {
            return a.number.value_or(HUGE_VAL) < b.number.value_or(HUGE_VAL);
        });
        const auto same = [](const Cell& a, const Cell& b) { return a.text == b.text || a.number == b.number; };
        // A mark that most of them get would hide the one that stands out.
        const bool contested =
            2 * std::ranges::count_if(cells, [&](const Cell& c) { return c.number && same(c, best); }) <=
            std::ranges::count_if(cells, [](const Cell& c) { return c.number.has_value(); });
        for (Cell& cell : cells) {
            if (!cell.number)
                continue;
            const bool isBest = contested && same(cell, best);
            if (difference && baseline.number && cell.number != baseline.number) {
                if (const std::string text = difference(*cell.number, *baseline.number); !text.empty())
                    cell.text += " (" + text + ")";
            }
            cell.text += isBest ? " ✓" : "";
            cell.tone = isBest ? Tone::Good : cell.tone == Tone::Good ? Tone::Plain : cell.tone;
        }
    }

    void addMoney(const std::string& title, const WordCell& word)
    {
        addCompared(title, word, [&](double value, double baseline) {
            if (std::abs(value - baseline) < std::abs(baseline) * 1e-4)
                return std::string();
            const Money unit = units::usd / m_currency.value(units::usd);
            const std::string share = value > 0 ? shareDifference(value, baseline) : "";
            return withSign(
                       value - baseline,
                       m_currency.differenceCell(std::abs(value - baseline) * unit, std::min(value, baseline) * unit)
                           .text) +
                   (share.empty() ? "" : ", " + share);
        });
    }

    /// The rows under the headings say the rest.
    void addIdentity()
    {
        const std::vector<std::string> headings = sideBySideHeadings(m_columns);
        m_table.columns.push_back({});
        for (const std::string& heading : headings)
            m_table.columns.push_back({heading});
        const auto unlessHeaded = [&](const std::function<std::string(const PinnedOption&)>& text) -> WordCell {
            const bool headed =
                std::ranges::equal(m_columns, headings, [&](const PinnedOption& c, const std::string& h) {
                    return !c.option || text(c) == h;
                });
            return [=](const PinnedOption& c) { return textCell(headed ? "" : text(c)); };
        };
        addText("Hardware", unlessHeaded([](const PinnedOption& c) { return hardwareInWords(*c.option); }));
        std::vector<Cell> offers;
        for (const PinnedOption& column : m_columns)
            offers.push_back(column.option ? textCell(termsSideBySide(*column.option, headings[offers.size()]),
                                                      Tone::Plain, column.option->offer->instance)
                                           : textCell(whyPinLapsed(column), Tone::Bad));
        addCells("Offer", std::move(offers), [](std::vector<Cell>&) {});
        if (std::ranges::any_of(m_columns, [](const PinnedOption& c) { return !c.pin.variant.empty(); }))
            addText("Scenario", unlessHeaded([](const PinnedOption& c) {
                        return c.pin.variant.empty() ? "Base scenario" : c.pin.variant;
                    }));
        const auto size = [](const PinnedOption& c) {
            return c.option ? varyingSizeInWords(workloadOf(c), *c.option) : "";
        };
        if (std::ranges::any_of(m_columns, [&](const PinnedOption& c) { return !size(c).empty(); }))
            addText("Size", [&](const PinnedOption& c) {
                return textCell(!size(c).empty() ? capitalized(size(c)) : c.option->isSingle() ? "Constant" : "");
            });
    }

    bool discountingReorders() const
    {
        return std::ranges::any_of(m_columns, [&](const PinnedOption& a) {
            return std::ranges::any_of(m_columns, [&](const PinnedOption& b) {
                return a.option && b.option && a.option->cost.total < b.option->cost.total &&
                       a.option->cost.presentValue > b.option->cost.presentValue;
            });
        });
    }

    void addCosts()
    {
        m_inCosts = true;
        addMoney("Total cost",
                 [&](const PinnedOption& c) { return m_currency.cell(c.option->cost.total, "cost.total_usd"); });
        addText("Likely range (80%)", [&](const PinnedOption& c) {
            const Cost& cost = c.option->cost;
            return Cell{.text = cost.low == cost.high ? "" : m_currency.range(cost.low, cost.high),
                        .step = "cost.high_usd"};
        });
        if (!m_brief || discountingReorders())
            addCompared(
                "Present value",
                [&](const PinnedOption& c) {
                    return m_currency.cell(c.option->cost.presentValue, "cost.present_value_usd");
                },
                shareDifference);
        const auto live =
            std::find_if(m_columns.begin(), m_columns.end(), [](const PinnedOption& c) { return c.option; });
        if (live == m_columns.end())
            return;
        const UnitCost unit = unitCost(workloadOf(*live), *live->option);
        addCompared(
            unit.title,
            [&](const PinnedOption& c) {
                const UnitCost own = unitCost(workloadOf(c), *c.option);
                return own.title == unit.title ? m_currency.cell(own.amount, "unit_cost_usd")
                                               : Cell{.text = m_currency(own.amount) + " per " + own.denominator};
            },
            shareDifference);
        if (!m_brief) {
            addText("Per device-hour", [](const PinnedOption& c) {
                if (!c.option->hasHardware())
                    return Cell{};
                const PriceWording price = priceInWords(*c.comparison, *c.option);
                return Cell{.text = price.perDevice + " (" + price.date + ")",
                            .tone = price.old ? Tone::Caution : Tone::Plain,
                            .tip = price.perInstance,
                            .step = "usd_per_device_hour"};
            });
        }
        m_inCosts = false;
        const auto addOwed = [&](const char* title, Money Cost::*member, const char* step) {
            addCompared(title, [&](const PinnedOption& c) {
                const Money owed = c.option->cost.*member;
                return owed > Money{} ? m_currency.cell(owed, step) : Cell{.text = "None", .number = 0};
            });
        };
        addOwed("Total commitment", &Cost::liability, "cost.liability_usd");
        addOwed("Due upfront", &Cost::dueUpfront, "cost.due_upfront_usd");
    }

    void addTimes()
    {
        const bool finishes = demandOf(workloadOf(m_columns.front()).job) == Demand::Deadline;
        const bool allPrompt = std::ranges::all_of(
            m_columns, [](const PinnedOption& c) { return !c.option || c.option->start < 7 * units::day; });
        if (finishes || !allPrompt || !m_brief)
            addCompared(
                finishes ? "Finish" : "Start",
                [&](const PinnedOption& c) {
                    const Duration time = finishes ? c.option->finish() : c.option->start;
                    const std::string date = formatDate(dateAfter(dateOf(*c.comparison), time));
                    return Cell{.text = finishes && time < 2 * units::day ? "After " + formatDuration(time) : date,
                                .number = time / units::hour,
                                .tip = time > Duration{} ? "After " + formatDuration(time) : "",
                                .step = finishes            ? "finish_days"
                                        : time > Duration{} ? "start"
                                                            : ""};
                },
                finishes ? WordDifference(hoursDifference) : WordDifference());
        const auto addLatency = [&](const char* title, std::optional<Duration> Estimate::*member, const char* step) {
            addCompared(
                title,
                [&](const PinnedOption& c) {
                    const std::optional<Duration> time = (*c.option->estimate).*member;
                    return time ? numberCell(formatDuration(*time), *time / units::millisecond, step) : Cell{};
                },
                shareDifference);
        };
        const Job& job = workloadOf(m_columns.front()).job;
        if (job.kind == Kind::LlmServing) {
            addLatency("Time to first token", &Estimate::ttft, "ttft_ms");
            addLatency("Time per output token", &Estimate::tpot, "tpot_ms");
        } else if (demandOf(job) == Demand::Rate) {
            addLatency("Latency", &Estimate::latency, "latency_ms");
        }
    }

    void addFit()
    {
        addCompared("Memory per device", [](const PinnedOption& c) {
            const MemoryUse& memory = c.option->estimate->memory;
            if (memory.needed() == Bytes{})
                return Cell{};
            return Cell{.text = memoryInWords(*c.option),
                        .number = std::round(100 * (memory.needed() / memory.usable)),
                        .tip = formatPercent(memory.needed() / memory.usable) + " used; the best has the most headroom",
                        .step = "memory.needed_bytes"};
        });
        const bool anyPorting = std::ranges::any_of(
            m_columns, [](const PinnedOption& c) { return c.option && c.option->route->engineerMonths > 0; });
        if (m_rows == SideBySideRows::All || !anyPorting)
            addCompared("Software", [](const PinnedOption& c) {
                Cell cell = softwareFit(*c.comparison, *c.option);
                cell.number = static_cast<double>(c.option->route->support);
                return c.option->hasHardware() ? cell : Cell{};
            });
        if (m_rows == SideBySideRows::All || anyPorting)
            addCompared("Porting", [&](const PinnedOption& c) {
                const Route& route = *c.option->route;
                return Cell{.text = route.engineerMonths > 0
                                        ? m_currency(route.portingCost) + " over " + formatDuration(route.portingTime)
                                        : "None",
                            .number = route.engineerMonths,
                            .tone = route.engineerMonths > 0 ? Tone::Caution : Tone::Plain,
                            .step = route.portingCost > Money{} ? "cost.parts.migration" : ""};
            });
        if (m_brief && m_columns.front().comparison->scenario.aim != Aim::LowestEnergy)
            return;
        addCompared(
            "Energy",
            [](const PinnedOption& c) {
                if (!c.option->energy)
                    return Cell{.text = "Unknown", .tone = Tone::Muted};
                const Energy energy = *c.option->energy;
                return numberCell(energyInWords(energy), energy / units::kilowattHour, "energy_kwh");
            },
            shareDifference);
        addText("Region", [](const PinnedOption& c) {
            return Cell{.text = c.option->hasHardware() ? placeInWords(*c.comparison->catalog, *c.option->offer) : ""};
        });
    }

    void addRisks()
    {
        addText("Lock-in", [](const PinnedOption& c) { return Cell{.text = lockInOf(*c.comparison, *c.option)}; });
        addText("Main risks", [](const PinnedOption& c) {
            std::vector<std::string> risks = risksOf(*c.comparison, c.pin.workload, *c.option);
            const std::string every = join(risks, "\n");
            risks.resize(std::min(risks.size(), risksSideBySide));
            return Cell{.text = join(risks, " "), .tip = every};
        });
    }

    const std::vector<PinnedOption>& m_columns;
    SideBySideRows m_rows;
    bool m_brief;
    bool m_inCosts = false; ///< Any other row in which the options agree is set aside.
    std::vector<std::vector<Cell>> m_shared;
    Currency m_currency;
    Table m_table{.title = "Side by side",
                  .note = "✓ marks the best in each row. Differences in parentheses are from the first option."};
};

std::string drawbackInWords(const Option& option, const Option& baseline, bool costsLess)
{
    if (option.route->portingTime > baseline.route->portingTime)
        return (costsLess ? ", but needs " : ", and needs ") + formatDuration(option.route->portingTime) +
               " of porting";
    if (costsLess && option.concern > baseline.concern && option.cautions.any())
        return ", with a caveat: " + uncapitalized(std::string(labelOf(option.cautions.gravest())));
    if (!costsLess && baseline.concern > option.concern && baseline.cautions.any())
        return ", which has a caveat: " + uncapitalized(std::string(labelOf(baseline.cautions.gravest())));
    return {};
}

} // namespace

std::string pinnedTitle(const PinnedOption& column)
{
    if (column.option)
        return optionTitle(*column.option);
    const Offer* offer = pinnedOffer(column);
    return offer ? optionLabel(*offer) : column.pin.offer;
}

std::string sideBySideFinding(const SideBySide& options)
{
    std::vector<size_t> live;
    for (size_t i = 0; i < options.columns.size(); ++i) {
        if (options.columns[i].option)
            live.push_back(i);
    }
    if (live.empty())
        return "No option fits";
    const std::vector<std::string> names = sideBySideHeadings(options.columns);
    if (live.size() == 1)
        return names[live.front()] + " is the only one of these that can run the workload";
    // The request, against its real rivals: those that are pinned, or have no catch. Of them, one that costs less, else
    // a pin on another platform, else the closest.
    std::ranges::stable_sort(live, {}, [&](size_t i) {
        const PinnedOption& column = options.columns[i];
        const Option& option = *column.option;
        const Option* requested = column.comparison->requested(column.pin.workload);
        const Option& request = requested ? *requested : option;
        const bool pinned = isPinned(column.comparison->scenario, column.pin);
        const bool standsOut = option.cost.presentValue < request.cost.presentValue ||
                               (pinned && option.offer->accelerator->platform != request.offer->accelerator->platform);
        return std::tuple(column.variant || &option != requested, !pinned && option.concern > request.concern,
                          !standsOut, option.cost.presentValue);
    });
    // As in the table, the later column is measured against the earlier.
    const auto [first, second] = std::minmax(live[0], live[1]);
    const Option &baseline = *options.columns[first].option, &other = *options.columns[second].option;
    const Currency currency(options.columns.front().comparison->scenario);
    const bool less = other.cost.presentValue < baseline.cost.presentValue;
    const bool inCash = less == (other.cost.total < baseline.cost.total);
    const auto amount = inCash ? &Cost::total : &Cost::presentValue;
    const std::string gap = differenceInWords(currency, other.cost.*amount, baseline.cost.*amount);
    // Terms, unlike names, lose their capital within a sentence.
    const std::string terms = planInWords(*baseline.offer);
    return names[second] + " costs " + gap + (gap == "the same" ? " as " : " than ") +
           (names[first] == capitalized(terms) ? terms : names[first]) + (inCash ? "" : " in present value") +
           drawbackInWords(other, baseline, less);
}

std::vector<Color> sideBySideColors(const SideBySide& options)
{
    std::vector<Color> colors;
    colors.reserve(options.columns.size());
    for (const PinnedOption& column : options.columns)
        colors.push_back(column.option && !column.variant ? seriesColor(*column.comparison, *column.option)
                                                          : Color{Color::Scale::Neutral});
    return colors;
}

Table sideBySideTable(const SideBySide& options, SideBySideRows rows)
{
    if (options.columns.empty())
        return {.title = "Side by side", .note = "No option fits, so there is nothing to compare."};
    return SideBySideWriter(options, rows).write();
}

} // namespace ridgepoint
