#include "cli/catalog_import.h"
#include "cli/import_options.h"
#include "cli/quote_import.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/catalog/export.h"
#include "store/files.h"
#include "store/prices/price_file.h"
#include "store/prices/rebuild.h"
#include "store/prices/refresh.h"

#include <algorithm>
#include <cmath>
#include <ostream>

namespace ridgepoint {

namespace {

/// None for a price list that is too long for a scenario, and for a pipe, which has been read.
SheetQuotes quotesIfAny(const std::string& path, const Catalog& catalog, const ImportOptions& options)
{
    try {
        requireOrdinaryFile(path);
        return loadSheetQuotes(path, catalog, today(), options);
    } catch (const InputError&) {
        return {};
    }
}

void importPriceFile(CommandContext& context)
{
    const ImportOptions options = importOptionsOf(context);
    if (const std::optional<std::string> scenario = context.option("--scenario"))
        return importIntoScenario(context, *scenario, options);
    const std::string& path = context.operands().front();
    PriceList list = readPriceFile(path, options);
    const SheetQuotes sheet =
        list.format == PriceFormat::Quotes ? quotesIfAny(path, *context.catalog(), options) : SheetQuotes{};
    previewAndImport(context, std::move(list), options, sheet);
}

void refreshPrices(CommandContext& context)
{
    const ImportOptions options = importOptionsOf(context);
    const CatalogPtr shipped = context.store().shipped();
    RefreshSettings settings = savedRefreshAddresses();
    const auto optionOf = [](const RefreshService& service) { return "--" + std::string(service.id) + "-url"; };
    const bool addressed =
        std::ranges::any_of(refreshServices, [&](const auto& service) { return context.flag(optionOf(service)); });
    const std::vector<std::string>& named = context.operands();
    if (!named.empty() && std::ranges::count(refreshServices, named.front(), &RefreshService::id) == 0)
        throw InputError("", "", inQuotes(named.front()) + " is not azure, skypilot or litellm");
    for (const RefreshService& service : refreshServices) {
        if (addressed)
            settings.*service.address = context.option(optionOf(service)).value_or("");
        if (!named.empty() && named.front() != service.id)
            (settings.*service.address).clear();
    }
    const RefreshWatcher watcher{[&](const std::string& step) { context.err() << step << "…\n" << std::flush; }};
    previewAndImport(context, fetchPublishedPrices(settings, *shipped, today(), watcher), options);
}

void exportCatalogFile(CommandContext& context)
{
    exportCatalog(context.store(), context.operands().front(),
                  context.flag("--everything") ? ExportScope::Everything : ExportScope::OwnLayers);
}

void removeCatalogImport(CommandContext& context)
{
    const double id = parseNumber(context.operands().front()).value_or(0);
    if (id < 1 || id > 1e9 || id != std::floor(id))
        throw InputError(
            "", "", inQuotes(context.operands().front()) + " is not an import number; see \"catalog list imports\"");
    context.store().removeImport(static_cast<int>(id));
}

void rebuildShippedOffers(CommandContext& context)
{
    const std::vector<std::string>& paths = context.operands();
    for (const std::string& line : rebuildOffers(paths.front(), {paths.begin() + 1, paths.end()},
                                                 importOptionsOf(context), context.flag("--add"), today()))
        context.out() << line << '\n';
}

const CommandOption providerOption{"--provider", "ID", "The provider, for prices that do not state one."};
const CommandOption priceDateOption{"--date", "DATE", "The date, for undated prices (default: today)."};

} // namespace

Command catalogImportCommand()
{
    return withPreviewOptions(
        {.name = "catalog import",
         .operands = "FILE",
         .summary = "Import a price list, quotes or a colleague's catalog",
         .description = "Reads SkyPilot and gpuhunt catalogs, Azure Retail Prices, AWS price lists and spot history, "
                        "gpu-rental-prices, LiteLLM's hosted model prices, an exported catalog, and your own CSV or "
                        "XLSX of quotes. The format is recognized from the content. An import is all or nothing, and "
                        "repeating it changes nothing.",
         .options = {providerOption,
                     priceDateOption,
                     {"--scenario", "FILE",
                      "Add the sheet's quotes, with all their terms, to this scenario instead of the catalog."},
                     {"--column", "HEADING=ROLE",
                      "Override how a column in your sheet is read, such as 'Net=price'. May be repeated."},
                     {"--per", "device|machine", "The unit that your sheet's prices are per."},
                     {"--period", "second|minute|hour|day|week|month|year|term",
                      "The billing period of your sheet's prices."},
                     {"--term", "TERM",
                      "The term, for prices that do not state one, such as '12 months' or 'on demand'."},
                     {"--currency", "CODE", "The currency, for prices that do not state one."},
                     {"--rate", "CODE=RATE", "US dollars per unit of a currency, such as EUR=1.08. May be repeated."}},
         .run = importPriceFile});
}

Command catalogRefreshCommand()
{
    return withPreviewOptions(
        {.name = "catalog refresh",
         .operands = "[azure|skypilot|litellm]",
         .summary = "Download current prices",
         .description = "Queries the Azure Retail Prices API, the published SkyPilot catalogs and LiteLLM's list, or "
                        "only the source you name. If you pass URLs, only those sources are queried. No other command "
                        "uses the network. A refresh that fails or is interrupted changes nothing.",
         .leastOperands = 0,
         .options = {{"--azure-url", "URL", "The URL of the Azure Retail Prices API."},
                     {"--skypilot-url", "URL", "The folder that contains aws/vms.csv and the other clouds' catalogs."},
                     {"--litellm-url", "URL", "The URL of LiteLLM's model_prices_and_context_window.json."}},
         .run = refreshPrices});
}

Command catalogExportCommand()
{
    return {.name = "catalog export",
            .operands = "FILE",
            .summary = "Export your catalog for a colleague, or offers as CSV",
            .description = "Writes your imports and edits as JSON that \"catalog import\" reads without loss. A FILE "
                           "that ends in .csv gets all current offers instead.",
            .options = {{"--everything", "", "Include the built-in catalog."}},
            .run = exportCatalogFile};
}

Command catalogRemoveCommand()
{
    return {.name = "catalog remove",
            .operands = "NUMBER",
            .summary = "Remove an import from the catalog",
            .description = "\"catalog list imports\" shows the numbers. Prices that the import replaced are restored.",
            .run = removeCatalogImport};
}

Command catalogRebuildCommand()
{
    return {.name = "catalog rebuild",
            .operands = "OFFERS.csv LIST...",
            .summary = "Update the source tree's prices from downloaded lists",
            .description = "For maintainers. Rewrites data/catalog/offers.csv with each newer, plausible price that "
                           "the lists give for one of "
                           "its offers. Your own catalog is not used.",
            .leastOperands = 2,
            .mostOperands = 1000,
            .options = {providerOption,
                        priceDateOption,
                        {"--add", "", "Also add new offers for built-in providers and accelerators."}},
            .run = rebuildShippedOffers};
}

} // namespace ridgepoint
