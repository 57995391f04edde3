#include "present/ranking/compatibility_chart.h"

#include "core/numbers.h"
#include "core/text.h"
#include "estimate/serving/formats.h"
#include "present/ranking/charts.h"
#include "present/ranking/shortlist.h"
#include "present/text/currency.h"
#include "present/text/software.h"
#include "ranking/route.h"

#include <algorithm>
#include <array>

namespace ridgepoint {

namespace {

GridCell supportCell(Support support)
{
    using S = Color::Scale;
    constexpr std::array scales{S::Good, S::Series, S::Caution, S::Bad, S::Neutral};
    constexpr std::array symbols{"●", "○", "▲", "■", "×"};
    const auto index = static_cast<size_t>(support);
    const std::string label(labelOf(support));
    return {{scales.at(index)}, symbols.at(index), label, support == Support::Port ? "Rewrite" : label};
}

GridCell compatibilityCell(const Catalog& catalog, const std::string& software, const std::string& platform)
{
    const Compatibility* known = catalog.compatibility(software, platform);
    if (!known) {
        return {{Color::Scale::Neutral},
                "?",
                "The catalog has no entry for " + softwareName(catalog, software) + " on " +
                    platformName(catalog, platform) + ".",
                "Unknown"};
    }
    GridCell cell = supportCell(known->status);
    const Provenance& source = known->provenance;
    cell.tip = compatibilityInWords(catalog, *known);
    if (!known->minArchitecture.empty())
        cell.tip += "\nNeeds: " + known->minArchitecture;
    cell.tip += "\nSource: " + source.source + (source.date.empty() ? "" : ", " + source.date);
    return cell;
}

GridRow compatibilityRow(const Catalog& catalog, const Software& software, bool highlighted)
{
    GridRow row{.label = software.name, .highlighted = highlighted};
    for (const Platform& platform : catalog.platforms())
        row.cells.push_back(compatibilityCell(catalog, software.id, platform.id));
    return row;
}

GridCell wordedSupport(Support like, std::string word, std::string tip)
{
    GridCell cell = supportCell(like);
    cell.word = std::move(word);
    cell.tip = std::move(tip);
    return cell;
}

/// The format in which the weights are held, or in which training multiplies.
GridCell formatCell(const Job& job, const Option& option)
{
    const Accelerator& chip = *option.offer->accelerator;
    const std::string runs(labelOf(option.estimate->layout.precision));
    if (!generatesText(job.kind))
        return wordedSupport(Support::Native, runs, chip.shortName + " runs this workload in " + runs + ".");
    const InferenceFormats formats = inferenceFormats(job, chip);
    const std::string held(labelOf(formats.weights));
    if (!formats.experts.unpacked)
        return wordedSupport(Support::Native, held == runs ? "Native" : "As " + runs,
                             chip.shortName + " computes in " + runs + ".");
    return wordedSupport(Support::Supported, "As " + runs,
                         chip.shortName + " keeps the weights in " + held + " and dequantizes them to " + runs +
                             " to compute. That saves memory but not compute.");
}

GridCell lengthsCell(const Option& option)
{
    const Accelerator& chip = *option.offer->accelerator;
    return chip.staticShapes
               ? wordedSupport(Support::Supported, "Padded",
                               chip.shortName +
                                   " compiles for fixed shapes and pads inputs. The estimate includes that.")
               : wordedSupport(Support::Native, "Native", chip.shortName + " runs inputs of any length.");
}

GridCell portingCell(const Comparison& comparison, const Option& option)
{
    const Route& route = *option.route;
    if (route.engineerMonths <= 0)
        return wordedSupport(Support::Native, "None",
                             "Nothing needs porting to " + option.offer->accelerator->shortName + ".");
    return wordedSupport(std::max(route.support, Support::Limited), formatDuration(route.portingTime),
                         softwareFit(comparison, option).tip);
}

/// The most serious caveat of each platform, for the first two that have one.
std::string portingCaption(const Catalog& catalog, const std::vector<const Option*>& chips)
{
    std::vector<std::string> sentences;
    for (const Option* option : chips) {
        if (option->route->caveats.empty() || sentences.size() == 2)
            continue;
        if (std::string caveat = compatibilityInWords(catalog, *option->route->caveats.front());
            std::ranges::count(sentences, caveat) == 0)
            sentences.push_back(std::move(caveat));
    }
    sentences.emplace_back("The totals include any porting.");
    return join(sentences, " ");
}

std::string portingFinding(const Comparison& comparison, const std::vector<const Option*>& chips)
{
    std::vector<std::string> ported, ready;
    const Option* hardest = nullptr;
    bool alike = true;
    for (const Option* option : chips) {
        const Route& route = *option->route;
        (route.engineerMonths > 0 ? ported : ready).push_back(option->offer->accelerator->shortName);
        if (route.engineerMonths <= 0)
            continue;
        alike = alike && (!hardest || hardest->route->engineerMonths == route.engineerMonths);
        if (!hardest || route.engineerMonths > hardest->route->engineerMonths)
            hardest = option;
    }
    if (!hardest)
        return "Nothing needs porting to " + listInWords(ready, "or");
    return listInWords(ported) + (ported.size() > 1 ? " need porting: " : " needs porting: ") +
           (alike ? "" : "up to ") + formatDuration(hardest->route->portingTime) + " and " +
           Currency(comparison.scenario)(hardest->route->portingCost);
}

} // namespace

ChartSpec portingChart(const Comparison& comparison, const ChartScope& scope)
{
    const Catalog& catalog = *comparison.catalog;
    const Job& job = comparison.scenario.workloads[scope.workload].job;
    const std::vector<Shortlisted> shortlist = shortlistOf(comparison, scope.workload);
    GridSpec spec;
    std::vector<const Option*> chips;
    for (const size_t index : chartedOptions(comparison, scope)) {
        const Option& option = comparison.workloads[scope.workload].options[index];
        if (!option.hasHardware())
            continue;
        const std::string& name = option.offer->accelerator->shortName;
        const auto column = static_cast<size_t>(std::ranges::find(spec.columns, name) - spec.columns.begin());
        if (column == chips.size()) {
            chips.push_back(&option);
            spec.columns.push_back(name);
            spec.columnMarks.emplace_back();
        }
        spec.columnMarks[column].push_back(seriesColor(shortlist, index));
    }
    if (chips.empty()) {
        return {"Compatibility", shortlist.empty() ? nothingToChart : "No shortlisted option runs your own software.",
                std::move(spec)};
    }
    const auto addRow = [&](std::string label, const auto& cellOf) {
        GridRow& row = spec.rows.emplace_back(GridRow{.label = std::move(label)});
        for (const Option* option : chips)
            row.cells.push_back(cellOf(*option));
    };
    for (const std::string& software : softwareUsedBy(job, comparison.scenario.software, catalog)) {
        addRow(softwareName(catalog, software), [&](const Option& option) {
            GridCell cell = compatibilityCell(catalog, software, option.offer->accelerator->platform);
            // Five columns leave no room for the longer word.
            cell.word = cell.word == labelOf(Support::Supported) ? "Works" : cell.word;
            return cell;
        });
    }
    if (hasModel(job.kind) && !usesTrees(job)) {
        const Precision weights = inferenceFormats(job, *chips.front()->offer->accelerator).weights;
        addRow(generatesText(job.kind) ? std::string(labelOf(weights)) + " weights" : "Precision",
               [&](const Option& option) { return formatCell(job, option); });
    }
    if ((generatesText(job.kind) || hasItemModel(job.kind)) && job.lengthVariation > 0 &&
        std::ranges::any_of(chips, [](const Option* option) { return option->offer->accelerator->staticShapes; }))
        addRow("Variable lengths", lengthsCell);
    addRow("Porting", [&](const Option& option) { return portingCell(comparison, option); });
    for (size_t i = 0; i < enumNames<Support>.size(); ++i) {
        const GridCell entry = supportCell(static_cast<Support>(i));
        if (std::ranges::any_of(spec.rows, [&](const GridRow& row) {
                return std::ranges::count(row.cells, entry.symbol, &GridCell::symbol) > 0;
            }))
            spec.legend.push_back(entry);
    }
    return {"Compatibility", portingCaption(catalog, chips), std::move(spec), portingFinding(comparison, chips)};
}

bool saysAnything(const ChartSpec& porting)
{
    return std::ranges::any_of(std::get<GridSpec>(porting.content).rows, [](const GridRow& row) {
        return std::ranges::any_of(row.cells,
                                   [](const GridCell& cell) { return cell.color.scale != Color::Scale::Good; });
    });
}

ChartSpec compatibilityChart(const Catalog& catalog, const Scenario& scenario, size_t maxRows)
{
    GridSpec spec;
    for (const Platform& platform : catalog.platforms())
        spec.columns.push_back(platform.name);
    for (const std::string& id : scenario.software) {
        if (const Software* software = catalog.software(id))
            spec.rows.push_back(compatibilityRow(catalog, *software, true));
    }
    for (const Software& software : catalog.software()) {
        if (maxRows > 0 && spec.rows.size() >= maxRows)
            break;
        const bool suits = std::any_of(scenario.workloads.begin(), scenario.workloads.end(), [&](const Workload& w) {
            return !hasSpeed(w.job.kind) || (isTraining(w.job.kind) ? software.forTraining : software.forInference);
        });
        const bool shown = std::count(scenario.software.begin(), scenario.software.end(), software.id) > 0;
        if (!shown && (suits || maxRows == 0))
            spec.rows.push_back(compatibilityRow(catalog, software, false));
    }
    for (size_t i = 0; i < enumNames<Support>.size(); ++i)
        spec.legend.push_back(supportCell(static_cast<Support>(i)));
    return {"Software compatibility",
            scenario.software.empty() ? "How each framework runs on each platform."
                                      : "How each framework runs on each platform. Yours come first.",
            std::move(spec)};
}

} // namespace ridgepoint
