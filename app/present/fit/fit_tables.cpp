#include "present/fit/fit_tables.h"

#include "core/numbers.h"
#include "core/text.h"
#include "estimate/loading.h"
#include "estimate/serving/formats.h"
#include "present/text/phrases.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

Cell fitCountCell(double count)
{
    return count > 0 ? Cell{formatFixed(count, 0), count} : Cell{.text = "–", .tone = Tone::Muted};
}

double contextOfFit(const Fit& fit)
{
    return fit.job.inputTokens + fit.job.outputTokens;
}

std::vector<std::string> notesOnFit(const Accelerator& chip, const Fit& fit)
{
    std::vector<std::string> notes =
        fit.fits() ? conditionsOf(fit.job, chip, {}) : std::vector{capitalized(fit.whyNot)};
    notes.insert(notes.end(), fit.job.model.warnings.begin(), fit.job.model.warnings.end());
    return notes;
}

std::string devicesInFit(const Accelerator& chip, int devices)
{
    return (devices > 1 ? std::to_string(devices) + " × " : "") + chip.name;
}

/// As models are advertised: 131,072 is 128K. Rounded down.
std::string contextInK(int tokens)
{
    constexpr int k = 1024;
    if (tokens >= k * k)
        return formatFixed(std::floor(1.0 * tokens / (k * k)), 0) + "M";
    return tokens < k ? std::to_string(tokens) : std::to_string(tokens / k) + "K";
}

std::string fitInWords(const Accelerator& chip, const Fit& fit)
{
    std::string text =
        fit.name + " in " + std::string(fit.weights->label) + " on " + std::string(engineOf(fit.job).label);
    if (fit.fits()) {
        text += " holds " + formatCount(fit.maxConcurrent, "request") + " of " +
                formatCount(contextOfFit(fit), "token") + " concurrently, or one of " + formatFixed(fit.maxContext, 0) +
                ". One user gets about " + formatNumber(fit.tokensPerSecond, 2) + " tokens per second (likely " +
                formatNumber(fit.tokensPerSecond * fit.range.low, 2) + " to " +
                formatNumber(fit.tokensPerSecond * fit.range.high, 2) + ").";
    } else {
        text +=
            fit.maxContext > 0 ? " fits only up to " + formatCount(fit.maxContext, "token") + "." : " does not run.";
    }
    for (const std::string& note : notesOnFit(chip, fit))
        text += " " + note;
    return text;
}

Cell fitGridCell(const Accelerator& chip, const Fit& fit)
{
    if (!fit.weights)
        return {.tone = Tone::Muted, .tip = fit.name + " is published at a lower precision."};
    Cell cell{.text = "–", .tone = Tone::Muted, .tip = fitInWords(chip, fit)};
    if (fit.fits()) {
        cell.text = contextInK(fit.maxContext) + " · " + formatCount(fit.maxConcurrent, "user") + " · " +
                    formatNumber(fit.tokensPerSecond, 2) + " tok/s";
        cell.number = fit.tokensPerSecond;
        cell.tone = Tone::Plain;
    } else if (fit.maxContext > 0) {
        cell.text = "only " + contextInK(fit.maxContext) + " of context";
        cell.tone = Tone::Caution;
    }
    return cell;
}

} // namespace

Table fitGridTable(const Accelerator& chip, int devices, const FitGrid& grid)
{
    Table table{
        .title = "What fits on " + devicesInFit(chip, devices),
        .columns = {{"Model"}, {"Size", true}},
        .note = "Each cell: max context · concurrent users · estimated speed for one user. GGUF runs on llama.cpp and "
                "the rest on vLLM, with no CPU offload. FP8 weights get an FP8 cache where the chip computes in FP8."};
    for (const std::string& format : grid.formats)
        table.columns.push_back({format});
    for (const std::vector<Fit>& fits : grid.rows) {
        const double parameters = fits.front().job.model.parameters;
        const Tone tone = std::ranges::any_of(fits, &Fit::maxContext) ? Tone::Plain : Tone::Muted;
        std::vector<Cell>& row = table.rows.emplace_back();
        row.push_back({.text = fits.front().name, .tone = tone});
        row.push_back({formatNumber(parameters / 1e9, parameters < 1e11 ? 2 : 3) + "B", parameters, tone});
        for (const Fit& fit : fits)
            row.push_back(fitGridCell(chip, fit));
    }
    return table;
}

std::string fitHeadline(const Accelerator& chip, int devices, const FitGrid& grid)
{
    const auto fitting = std::ranges::count_if(
        grid.rows, [](const std::vector<Fit>& row) { return std::ranges::any_of(row, &Fit::fits); });
    if (fitting == 0)
        return "No model fits on " + devicesInFit(chip, devices) + " in these formats at this context.";
    const Fit& largest = *std::ranges::find_if(grid.rows.front(), &Fit::fits);
    return std::to_string(fitting) + " of " + formatCount(static_cast<double>(grid.rows.size()), "model") +
           (fitting == 1 ? " fits on " : " fit on ") + devicesInFit(chip, devices) + ". The largest is " +
           largest.name + ", in " + std::string(largest.weights->label) + ".";
}

Table fitTable(const Accelerator& chip, int devices, const std::vector<Fit>& fits)
{
    Table table{.title = "What fits on " + devicesInFit(chip, devices),
                .columns = {{"Model"},
                            {"Weights"},
                            {"Cache"},
                            {"Fits"},
                            {"Max context", true},
                            {"At context", true},
                            {"Concurrent users", true},
                            {"Tokens/s, one user", true}},
                .note = "GGUF runs on llama.cpp and the rest on vLLM, with no CPU offload. An FP8 cache must be "
                        "enabled. Speeds are estimates, with their 80% range."};
    for (const Fit& fit : fits) {
        Cell speed = fitCountCell(fit.tokensPerSecond);
        if (fit.fits())
            speed.text = formatNumber(fit.tokensPerSecond, 2) + " (" +
                         formatNumber(fit.tokensPerSecond * fit.range.low, 2) + " to " +
                         formatNumber(fit.tokensPerSecond * fit.range.high, 2) + ")";
        table.rows.push_back({{fit.name},
                              {std::string(fit.weights->label)},
                              {std::string(labelOf(inferenceFormats(fit.job, chip).cache))},
                              {.text = fit.fits()           ? "Yes"
                                       : fit.maxContext > 0 ? "If shorter"
                                                            : "No",
                               .tone = fit.fits()           ? Tone::Good
                                       : fit.maxContext > 0 ? Tone::Caution
                                                            : Tone::Muted,
                               .tip = join(notesOnFit(chip, fit), " ")},
                              fitCountCell(fit.maxContext),
                              fitCountCell(contextOfFit(fit)),
                              fitCountCell(fit.maxConcurrent),
                              speed});
    }
    return table;
}

Json fitJson(const Accelerator& chip, const std::vector<Fit>& fits)
{
    Json rows = Json::array();
    for (const Fit& fit : fits) {
        const auto speed = [&](double factor) { return fit.fits() ? Json(fit.tokensPerSecond * factor) : Json(); };
        rows.push_back({{"model", fit.id},
                        {"precision", std::string(fit.weights->id)},
                        {"fits", fit.fits()},
                        {"max_context_tokens", fit.maxContext},
                        {"context_tokens", std::llround(contextOfFit(fit))},
                        {"max_concurrent", std::llround(fit.maxConcurrent)},
                        {"cache_tokens", std::llround(fit.cacheTokens)},
                        {"tokens_per_s", speed(1)},
                        {"low_tokens_per_s", speed(fit.range.low)},
                        {"high_tokens_per_s", speed(fit.range.high)},
                        {"kv_precision", std::string(idOf(inferenceFormats(fit.job, chip).cache))},
                        {"notes", notesOnFit(chip, fit)}});
    }
    return rows;
}

Table leastDevicesTable(const ModelShape& model, const std::vector<FitUse>& uses,
                        const std::vector<LeastDevices>& chips)
{
    Table table{.title = "Minimum devices for " + model.name,
                .columns = {{"Device"}, {"Memory", true}},
                .note = "The minimum number of devices for one request or one training sequence of " +
                        formatCount(uses.back().job.sequenceLength, "token") +
                        ", at any speed. Multi-node setups count only for chips with a fast network. LoRA and QLoRA "
                        "assume Unsloth where it saves devices."};
    for (const FitUse& use : uses)
        table.columns.push_back({use.label, true});
    for (const LeastDevices& least : chips) {
        const double memory = least.chip->marketedMemory / units::gigabyte;
        std::vector<Cell>& row = table.rows.emplace_back();
        row.push_back({least.chip->name});
        row.push_back({formatNumber(memory) + " GB", memory});
        for (size_t i = 0; i < uses.size(); ++i) {
            Cell& cell = row.emplace_back(fitCountCell(least.counts[i]));
            cell.tone = least.counts[i] == 1 ? Tone::Good : cell.tone;
            cell.tip = model.name + ", " + uncapitalized(uses[i].label) + ": " +
                       (least.counts[i] > 0 ? std::to_string(least.counts[i]) + " × " + least.chip->name + "."
                                            : "it does not run on any number of " + least.chip->name + ".");
        }
    }
    return table;
}

Json leastDevicesJson(const std::vector<FitUse>& uses, const std::vector<LeastDevices>& chips)
{
    Json rows = Json::array();
    for (const LeastDevices& least : chips) {
        Json row{{"accelerator", least.chip->id}};
        for (size_t i = 0; i < uses.size(); ++i) {
            row[generatesText(uses[i].job.kind) ? "serve_devices" : "train_devices"][uses[i].id] =
                least.counts[i] > 0 ? Json(least.counts[i]) : Json();
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

} // namespace ridgepoint
