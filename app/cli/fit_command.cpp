#include "analysis/desktops.h"
#include "catalog/shape_fields.h"
#include "cli/command.h"
#include "cli/model_operand.h"
#include "core/input_error.h"
#include "core/text.h"
#include "present/fit/fit_tables.h"

#include <algorithm>

namespace ridgepoint {
namespace {

std::vector<const WeightChoice*> weightsAskedFor(const CommandContext& context, const ModelShape& model)
{
    const auto asked = context.option("--precision");
    if (!asked)
        return usualWeightChoices(model);
    std::vector<std::string> ids;
    for (const WeightChoice& choice : weightChoices()) {
        if (choice.id == lowerCase(*asked))
            return {&choice};
        ids.emplace_back(choice.id);
    }
    throw InputError("", "--precision", inQuotes(*asked) + " is not known; use " + listInWords(ids, "or"));
}

Accelerator acceleratorAskedFor(CommandContext& context, const std::string& id)
{
    std::string wanted = lowerCase(trimmed(id));
    std::ranges::replace(wanted, ' ', '-');
    const auto memory = context.wholeOption("--memory", 1, mostFitMemoryGb);
    std::vector<std::string> ids;
    for (const FitDevice& device : fitDevices(*context.catalog())) {
        if (device.chip.id == wanted)
            return memory ? withMemory(device, *memory * units::gigabyte).chip : device.chip;
        ids.push_back(device.chip.id);
    }
    refuseUnknownId("--accelerator", id, ids);
}

void printLeastDevices(CommandContext& context, const ModelShape& model, std::optional<int> tokens)
{
    for (const char* option : {"--devices", "--memory"}) {
        if (context.option(option))
            throw InputError("", option, "needs --accelerator");
    }
    const CatalogPtr catalog = context.catalog();
    const std::vector<FitUse> uses = usesOf(*catalog, model, weightsAskedFor(context, model), tokens);
    const std::vector<LeastDevices> chips = leastDevices(*catalog, uses);
    context.out() << (context.format() == "json" ? jsonText(leastDevicesJson(uses, chips))
                                                 : tableAsText(leastDevicesTable(model, uses, chips)));
}

void runFitCommand(CommandContext& context)
{
    const CatalogPtr catalog = context.catalog();
    const auto tokens = context.wholeOption("--context", 16, mostContext);
    const auto id = context.option("--accelerator");
    const bool ofOneModel = !context.operands().empty();
    if (!id && !ofOneModel)
        throw InputError("", "", "name a model, an --accelerator, or both");
    const std::vector<ModelShape> models =
        ofOneModel
            ? std::vector{languageModelIn(modelToSize(context.operands().front(), context), context.operands().front())}
            : catalog->languageModels();
    for (const std::string& warning : ofOneModel ? models.front().warnings : std::vector<std::string>())
        context.err() << "Warning: " << warning << '\n';
    if (!id)
        return printLeastDevices(context, models.front(), tokens);

    const Accelerator chip = acceleratorAskedFor(context, *id);
    const int devices = context.wholeOption("--devices", 1, mostFitDevices).value_or(1);
    if (!ofOneModel && !context.option("--precision") && context.format() != "json") {
        FitGrid grid = fitGrid(*catalog, chip, devices, models, formatsToShow(*catalog, chip), tokens);
        context.out() << paragraphAsText(fitHeadline(chip, devices, grid));
        std::erase_if(grid.rows,
                      [](const std::vector<Fit>& row) { return std::ranges::none_of(row, &Fit::maxContext); });
        if (!grid.rows.empty())
            context.out() << '\n' << tableAsText(fitGridTable(chip, devices, grid));
        return;
    }
    std::vector<Fit> fits;
    for (const ModelShape& model : models) {
        for (const WeightChoice* weights : weightsAskedFor(context, model))
            fits.push_back(fitOn(*catalog, chip, devices, model, *weights, tokens));
    }
    if (context.format() == "json") {
        context.out() << jsonText(fitJson(chip, fits));
        return;
    }
    if (!ofOneModel)
        std::erase_if(fits, [](const Fit& fit) { return fit.maxContext == 0; });
    context.out() << (fits.empty() ? "No model in the catalog fits.\n" : tableAsText(fitTable(chip, devices, fits)));
    for (const Fit& fit : fits) {
        if (ofOneModel && !fit.fits())
            context.out() << paragraphAsText(fit.whyNot, std::string(fit.weights->label) + ": ");
    }
}

} // namespace

Command fitCommand()
{
    return {.name = "fit",
            .operands = "[MODEL]",
            .summary = "Show which models fit your devices, or which devices fit a model",
            .description = "With --accelerator: the maximum context, concurrent users and single-user speed, for MODEL "
                           "or for every preset that fits. Without it: the fewest devices of each kind that serve or "
                           "fine-tune MODEL, which is a preset, a config.json or a GGUF file.",
            .leastOperands = 0,
            .formats = {"table", "json"},
            .options = {{"--accelerator", "ID", "The device, such as h100-sxm, rtx-4070 or m4-pro", ""},
                        {"--devices", "N", "Number of devices (default: 1)", ""},
                        {"--memory", "GB", "Memory per device, if yours differs from the catalog", ""},
                        {"--precision", "P", "Weight precision, such as bf16, fp8, int4 or q4_k_m", ""},
                        {"--context", "N", "Tokens per request (default: 8,192, or the model's maximum if lower)", ""}},
            .run = runFitCommand};
}

} // namespace ridgepoint
