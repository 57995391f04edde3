#include "present/evidence/runs.h"

#include "core/numbers.h"
#include "core/text.h"
#include "evidence/run_setting.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr double notableRunError = 0.35;
constexpr double guideLineFactor = 2;

std::string runHardwareInWords(const RunFacts& run)
{
    return formatFixed(run.devices, 0) + " × " + run.accelerator;
}

std::string runPrecisionInWords(const RunFacts& run)
{
    const auto precision = enumFromId<Precision>(run.precision);
    return precision ? std::string(labelOf(*precision)) : run.precision;
}

std::string runSoftwareInWords(const RunFacts& run)
{
    const Software* known = referenceCatalog().software(run.software);
    return known ? known->name : run.software;
}

std::string runSettingsInWords(const RunFacts& run)
{
    const auto whole = [](double value) { return formatFixed(value, 0); };
    std::vector<std::string> parts{runPrecisionInWords(run)};
    if (const auto algorithm = enumFromId<RlAlgorithm>(run.method))
        parts.emplace_back(labelOf(*algorithm));
    else if (const auto method = enumFromId<Method>(run.method); method != Method::Full)
        parts.push_back(method ? std::string(labelOf(*method)) : run.method);
    if (run.outputTokens > 0) {
        parts.push_back(whole(run.length) + " in, " + whole(run.outputTokens) + " out");
        const std::optional<double> concurrency = parseNumber(run.cell("concurrency"));
        parts.push_back(concurrency ? whole(*concurrency) + " concurrent" : "all queued");
    } else if (run.length > 0) {
        parts.push_back(whole(run.length) + " tokens");
    } else if (run.batch > 0) {
        parts.push_back("batch " + whole(run.batch));
    }
    parts.emplace_back(trimmed(runSoftwareInWords(run) + " " + std::string(run.cell("engine_version"))));
    std::erase(parts, "");
    return join(parts, ", ");
}

std::string signedPercent(double share)
{
    const double percent = std::round(100 * share);
    return (percent > 0 ? "+" : percent < 0 ? "−" : "") + formatFixed(std::abs(percent), 0) + "%";
}

const MeasureSpec& measureOfRuns(const RunSelection& runs, size_t measure)
{
    return runs.front()->runs->kind->measures[measure];
}

/// Groups are listed by their order, then by their name.
using RunGroup = std::pair<double, std::string>;

/// Sizes up to the first top, then up to eight times as much, and so on.
RunGroup sizeGroup(double size, double firstTop, std::string unknown = "Not given")
{
    constexpr double growth = 8;
    if (size <= 0)
        return {HUGE_VAL, std::move(unknown)};
    double top = firstTop;
    while (top < size)
        top *= growth;
    if (top == firstTop)
        return {top, (top > 1 ? "Up to " : "") + formatFixed(top, 0)};
    return {top, formatFixed(top / growth + 1, 0) + " to " + formatFixed(top, 0)};
}

RunGroup groupOfRun(const RunFacts& run, RunGrouping grouping)
{
    const auto named = [](const std::string& name) {
        return name.empty() ? RunGroup{HUGE_VAL, "Not given"} : RunGroup{0, name};
    };
    switch (grouping) {
    case RunGrouping::Platform:
        return named(run.platform);
    case RunGrouping::Accelerator:
        return named(run.accelerator);
    case RunGrouping::Publisher:
        return named(run.source().publisher);
    case RunGrouping::Software:
        return named(runSoftwareInWords(run));
    case RunGrouping::Model:
        return named(run.model);
    case RunGrouping::Precision:
        return named(runPrecisionInWords(run));
    case RunGrouping::Devices:
        return sizeGroup(run.devices, 1);
    case RunGrouping::Batch:
        return sizeGroup(run.batch, 1, run.outputTokens > 0 ? "All queued" : "Not given");
    case RunGrouping::Length:
        return sizeGroup(run.length + run.outputTokens, 512);
    }
    return {};
}

PlotPoint pointOfRun(const RunFacts& run, size_t measure)
{
    const double measured = run.prediction().measured[measure].value_or(1);
    const double predicted = run.prediction().predicted[measure].value_or(1);
    return {.x = measured,
            .y = predicted,
            .tip = run.model + " on " + runHardwareInWords(run) + "\n" + runSettingsInWords(run) + "\n" +
                   run.source().publisher + " measured " + formatNumber(measured) + "; predicted " +
                   formatNumber(predicted) + " (" + signedPercent(predicted / measured - 1) + ")"};
}

void addGuideLines(PlotSpec& plot)
{
    double least = HUGE_VAL;
    double most = 0;
    for (const PlotSeries& series : plot.series) {
        for (const PlotPoint& point : series.points) {
            least = std::min({least, point.x, point.y});
            most = std::max({most, point.x, point.y});
        }
    }
    least = std::min(least, most / (guideLineFactor * guideLineFactor));
    const auto addLine = [&plot](std::string name, PlotSeries::Style style, PlotPoint from, PlotPoint to) {
        plot.series.push_back({.name = std::move(name),
                               .color = {Color::Scale::Neutral},
                               .style = style,
                               .points = {std::move(from), std::move(to)}});
    };
    addLine("Exact", PlotSeries::Style::Line, {least, least}, {most, most});
    addLine("Off by 2×", PlotSeries::Style::DashedLine, {least, least * guideLineFactor},
            {most / guideLineFactor, most});
    addLine("", PlotSeries::Style::DashedLine, {least * guideLineFactor, least}, {most, most / guideLineFactor});
}

} // namespace

RunSelection selectRuns(const PublishedRuns& runs, const RunFilter& filter)
{
    const std::vector<std::string> words = split(lowerCase(filter.words), ' ');
    const auto hasWords = [&words](const RunFacts& run) {
        const std::string text =
            lowerCase(join({runHardwareInWords(run), run.platform, run.model, std::string(run.cell("model")),
                            runSettingsInWords(run), run.source().publisher},
                           " "));
        return std::ranges::all_of(words,
                                   [&text](const std::string& word) { return text.find(word) != std::string::npos; });
    };
    RunSelection selected;
    for (const RunFacts& run : factsOf(runs)) {
        if (run.prediction().ratio(filter.measure) && (filter.platform.empty() || filter.platform == run.platform) &&
            (filter.publisher.empty() || filter.publisher == run.source().publisher) &&
            (words.empty() || hasWords(run)))
            selected.push_back(&run);
    }
    return selected;
}

ChartSpec predictedAgainstMeasuredChart(const RunSelection& runs, size_t measure, const RunSelection& highlighted)
{
    ChartSpec chart{.title = "Predicted vs. measured", .caption = "No published runs match the filters."};
    if (runs.empty())
        return chart;
    const std::string unit(measureOfRuns(runs, measure).unit);
    PlotSpec plot{.x = {.title = "Measured (" + unit + ")", .logarithmic = true, .fromZero = false},
                  .y = {.title = "Predicted (" + unit + ")", .logarithmic = true, .fromZero = false}};
    int color = 0;
    for (const Platform& platform : referenceCatalog().platforms()) {
        PlotSeries series{.name = platform.name, .color = {.index = color++}, .style = PlotSeries::Style::Points};
        for (const RunFacts* run : runs) {
            if (run->platform == platform.name)
                series.points.push_back(pointOfRun(*run, measure));
        }
        if (!series.points.empty())
            plot.series.push_back(std::move(series));
    }
    // The first series is drawn on top, where a small one is not buried.
    std::ranges::stable_sort(plot.series, {}, [](const PlotSeries& series) { return series.points.size(); });
    addGuideLines(plot);
    for (const RunFacts* run : highlighted) {
        if (std::ranges::find(runs, run) != runs.end())
            plot.marks.push_back(pointOfRun(*run, measure));
    }
    chart.caption = "Each point is a run, predicted without its publisher's data. The solid line is a perfect "
                    "prediction; the dashed ones are off by a factor of two.";
    if (!plot.marks.empty())
        chart.caption += " Rings mark the runs closest to the selected option.";
    chart.content = std::move(plot);
    return chart;
}

Table errorsByGroupTable(const RunSelection& runs, size_t measure, RunGrouping grouping)
{
    Table table{.title = "Errors by " + uncapitalized(std::string(labelOf(grouping))),
                .columns = errorColumns(std::string(labelOf(grouping))),
                .note = "An error is |predicted ÷ measured − 1|. A bias above zero means that predictions run high."};
    table.columns.push_back({"Bias", true});
    if (runs.empty())
        return table;
    std::map<RunGroup, std::vector<const RunPrediction*>> groups;
    const RunGroup all{-1, "All runs"};
    for (const RunFacts* run : runs) {
        groups[all].push_back(&run->prediction());
        groups[groupOfRun(*run, grouping)].push_back(&run->prediction());
    }
    for (const auto& [group, members] : groups) {
        const AccuracyRow row = accuracyOf(*runs.front()->runs->kind, measure, members);
        std::vector<Cell> cells = errorCells(group.second, row);
        cells.front().tone = group == all ? Tone::Strong : Tone::Plain;
        cells.push_back(numberCell(signedPercent(row.model.bias), row.model.bias));
        table.rows.push_back(std::move(cells));
    }
    return table;
}

Table runsTable(const RunSelection& runs, size_t measure)
{
    Table table{.title = "Published runs",
                .columns = {{"Hardware"},
                            {"Model"},
                            {"Settings"},
                            {"Measured", true},
                            {"Predicted", true},
                            {"Error", true},
                            {"Publisher"}}};
    if (runs.empty())
        return table;
    const MeasureSpec& spec = measureOfRuns(runs, measure);
    table.note =
        std::string(spec.label) + " in " + std::string(spec.unit) + ", each run predicted with its publisher held out.";
    for (const RunFacts* run : runs) {
        const double measured = run->prediction().measured[measure].value_or(1);
        const double predicted = run->prediction().predicted[measure].value_or(1);
        const double error = predicted / measured - 1;
        table.rows.push_back(
            {textCell(runHardwareInWords(*run)), textCell(run->model),
             textCell(runSettingsInWords(*run), Tone::Plain, std::string(run->cell("note"))),
             numberCell(formatNumber(measured), measured), numberCell(formatNumber(predicted), predicted),
             Cell{signedPercent(error), error, std::abs(error) > notableRunError ? Tone::Caution : Tone::Plain},
             textCell(run->source().publisher, Tone::Plain, sourceInWords(run->source()))});
    }
    return table;
}

std::string sourceInWords(const RunSource& source)
{
    return source.publisher + (source.location.empty() ? "" : ", " + source.location) +
           (source.date.empty() ? "" : " (" + source.date + ")");
}

Cell percentCell(double share)
{
    return numberCell(formatWholePercent(share), share);
}

std::vector<Column> errorColumns(std::string name)
{
    return {{std::move(name)}, {"Runs", true}, {"Median", true}, {"90th pct.", true}, {"In range", true}};
}

std::vector<Cell> errorCells(std::string name, const AccuracyRow& row)
{
    const auto runs = static_cast<double>(row.model.runs);
    return {textCell(std::move(name)), numberCell(formatFixed(runs, 0), runs), percentCell(row.model.median),
            percentCell(row.model.ninetieth), row.coverage ? percentCell(*row.coverage) : Cell{}};
}

} // namespace ridgepoint
