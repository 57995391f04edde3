#include "cli/catalog_import.h"

#include "cli/quote_import.h"
#include "core/json.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/text/table.h"
#include "store/files.h"

#include <algorithm>
#include <ostream>

namespace ridgepoint {

namespace {

std::string rateAdvice(const std::string& currency)
{
    const std::vector<std::string> codes = split(currency, '/');
    if (codes.size() > 1)
        return "Add --rate CODE=RATE for the one of " + listInWords(codes) + " that applies.";
    return "Add --rate " + currency + "=RATE, in US dollars per " + currency + ".";
}

/// What the user can add to the command to bring in more.
std::vector<std::string> importAdvice(const ImportPreview& preview, const ImportOptions& options)
{
    std::vector<std::string> advice;
    if (preview.needsProvider)
        advice.emplace_back("The file does not name its provider; add --provider ID.");
    for (const DeviceQuestion& question : preview.questions) {
        std::vector<std::string> ids;
        ids.reserve(question.candidates.size());
        for (const Accelerator* chip : question.candidates)
            ids.push_back(chip->id);
        if (!ids.empty())
            advice.push_back(inQuotes(question.name) + " is ambiguous; if it is " + listInWords(ids, "or") +
                             ", add --accelerator '" + question.name + "=" + ids.front() + "' or the like.");
    }
    for (const std::string& currency : preview.list.currencies) {
        if (preview.list.skipCounts.contains(missingRateReason(currency)))
            advice.push_back(rateAdvice(currency));
    }
    const auto& columns = preview.list.columns;
    const auto has = [&](QuoteRole role) {
        return std::any_of(columns.begin(), columns.end(),
                           [&](const QuoteColumn& column) { return column.role == role; });
    };
    if (!columns.empty() && (!has(QuoteRole::Price) || (!has(QuoteRole::Device) && !has(QuoteRole::Instance))))
        advice.emplace_back("Price and accelerator columns are required; specify them with --column 'HEADING=price' "
                            "and --column 'HEADING=accelerator'.");
    if (preview.implausibleCount() > 0 && !options.skipImplausible)
        advice.emplace_back("Add --skip-implausible to skip the implausible prices.");
    return advice;
}

Json previewedPriceJson(const ListedPrice& price)
{
    const auto given = [](double figure) { return figure > 0 ? Json(roundToDigits(figure, 10)) : Json(); };
    Json json{{"outcome", idOf(price.outcome)},
              {"provider", price.provider},
              {"region", price.region},
              {"instance", price.instance},
              {"accelerator", price.accelerator ? price.accelerator->id : price.device},
              {"devices", price.devices},
              {"plan", idOf(price.plan)},
              {"usd_per_hour", price.usdPerMachineHour()},
              {"earlier_usd_per_hour", price.earlierUsdPerHour > 0 ? Json(price.earlierUsdPerHour) : Json()},
              {"price_date", jsonOrNull(price.date)},
              {"implausible", price.implausible},
              {"reason", price.reason},
              {"upfront_share", given(price.upfrontShare)},
              {"min_term_days", given(price.minTermDays)},
              {"max_term_days", given(price.maxTermDays)},
              {"min_devices", given(price.minDevices)},
              {"network_gbps", given(price.networkGbps)},
              {"stock", idOf(price.stock)},
              {"note", price.note}};
    if (const auto& tokens = price.tokens) {
        json.update(Json{{"model", price.device},
                         {"accelerator", ""},
                         {"input_usd_mtok", given(tokens->input)},
                         {"cached_input_usd_mtok", given(tokens->cachedInput)},
                         {"output_usd_mtok", given(tokens->output)},
                         {"batch_input_usd_mtok", given(tokens->batchInput)},
                         {"batch_output_usd_mtok", given(tokens->batchOutput)},
                         {"context_tokens", given(tokens->contextTokens)}});
    }
    return json;
}

void printPreviewJson(const ImportPreview& preview, const SheetQuotes& sheet, const std::optional<int>& id,
                      std::ostream& out)
{
    Json head{{"format", idOf(preview.list.format)}, {"import", jsonOrNull(id)}, {"notices", preview.list.notices}};
    for (size_t i = 0; i < enumNames<PriceOutcome>.size(); ++i)
        head[std::string(enumNames<PriceOutcome>[i].id)] = preview.count(static_cast<PriceOutcome>(i));
    if (!sheet.quotes.empty())
        head["quotes"] = sheetQuotesJson(sheet);
    const std::string opening = jsonOnOneLine(head);
    out << opening.substr(0, opening.size() - 1) << ",\"prices\":[";
    const char* separator = "\n  ";
    for (const auto* prices : {&preview.list.prices, &preview.list.skipped}) {
        for (const ListedPrice& price : *prices)
            out << std::exchange(separator, ",\n  ") << jsonOnOneLine(previewedPriceJson(price));
    }
    out << "\n]}\n";
}

void printPreviewedPrices(const ImportPreview& preview, size_t most, std::ostream& out)
{
    Table table{.columns = {{"Outcome"},
                            {"Provider"},
                            {"Instance"},
                            {"Region"},
                            {"Plan"},
                            {"USD per hour", true},
                            {"Previous", true},
                            {"Terms"}}};
    size_t listed = 0;
    for (const ListedPrice& price : preview.list.prices) {
        if (price.outcome == PriceOutcome::Unchanged || ++listed > most)
            continue;
        table.rows.push_back({{std::string(labelOf(price.outcome))},
                              {price.provider},
                              {price.tokens ? price.device : price.instance},
                              {price.region},
                              {std::string(idOf(price.plan))},
                              {price.tokens ? "" : formatFixed(price.usdPerHour, 4)},
                              {price.earlierUsdPerHour > 0 ? formatFixed(price.earlierUsdPerHour, 4) : ""},
                              {price.termsInWords()}});
    }
    if (listed > most)
        table.note = "And " + formatFixed(static_cast<double>(listed - most), 0) + " more; --all lists them.";
    if (listed > 0)
        out << '\n' << tableAsText(table);
}

std::vector<std::string> skipsInWords(const PriceList& list, size_t most)
{
    std::vector<std::string> lines;
    for (const auto& entry : list.skipCounts) {
        if (lines.size() == most) {
            lines.push_back("And " + formatCount(static_cast<double>(list.skipCounts.size() - most), "other reason") +
                            "; --all lists them.");
            break;
        }
        const auto example = std::find_if(list.skipped.begin(), list.skipped.end(),
                                          [&](const ListedPrice& price) { return price.reason == entry.first; });
        const std::string place = example == list.skipped.end() ? ""
                                  : example->line > 0           ? "line " + std::to_string(example->line)
                                                                : example->instance;
        lines.push_back(entry.first + " (" + formatCount(static_cast<double>(entry.second), "price") +
                        (place.empty() ? "" : (entry.second > 1 ? ", such as " : ", ") + place) + ").");
    }
    return lines;
}

void printPreviewText(const ImportPreview& preview, size_t most, std::ostream& out)
{
    const PriceList& list = preview.list;
    out << paragraphAsText(list.name + " (" + std::string(labelOf(list.format)) + "): " + preview.summary() + ".");
    std::vector<std::string> columns;
    for (const QuoteColumn& column : list.columns) {
        if (list.format == PriceFormat::Quotes && !column.heading.empty())
            columns.push_back(column.heading + "=" + std::string(idOf(column.role)));
    }
    if (!columns.empty())
        out << paragraphAsText(join(columns, ", "), "Columns: ");
    printPreviewedPrices(preview, most, out);
    if (!list.skipCounts.empty())
        out << "\nSkipped:\n";
    for (const std::string& line : skipsInWords(list, most))
        out << paragraphAsText(line, "  - ");
}

void printImportWarnings(const ImportPreview& preview, const ImportOptions& options, size_t most, std::ostream& err)
{
    size_t shown = 0;
    for (const ListedPrice& price : preview.list.prices) {
        if (price.implausible && ++shown <= most)
            err << paragraphAsText(price.offerId() + " at " + formatMoney(price.usdPerHour * units::usd) +
                                       " an hour: " + price.reason + ".",
                                   "Implausible: ");
    }
    if (shown > most)
        err << "And " << shown - most << " more implausible prices.\n";
    for (const std::vector<std::string>& notes : {preview.list.notices, importAdvice(preview, options)}) {
        for (const std::string& note : notes)
            err << paragraphAsText(note, "Note: ");
    }
}

} // namespace

void previewAndImport(CommandContext& context, PriceList list, const ImportOptions& options, const SheetQuotes& sheet)
{
    for (const auto& chosen : options.columns) {
        if (std::none_of(list.columns.begin(), list.columns.end(),
                         [&](const QuoteColumn& column) { return column.heading == chosen.first; }))
            throw InputError(list.name, "--column", "there is no column named " + inQuotes(chosen.first));
    }
    const auto quotesThat = [&](auto test) {
        return std::ranges::count_if(sheet.quotes, [&](const SheetQuote& read) { return test(read.quote); });
    };
    // They are among the sheet's quotes, so they are not lost.
    const auto owned = quotesThat([](const Quote& quote) { return quote.type != QuoteType::Rent; });
    if (list.skipCounts.contains(notRentReason) && static_cast<size_t>(owned) >= list.skipCounts[notRentReason]) {
        list.skipCounts.erase(notRentReason);
        std::erase_if(list.skipped, [](const ListedPrice& price) { return price.reason == notRentReason; });
    }
    if (!options.usdPerUnit.empty() && list.currencies.empty() &&
        quotesThat([](const Quote& quote) { return !quote.currency.empty(); }) == 0)
        throw InputError(list.name, "--rate",
                         "no price names a currency other than dollars; add --currency CODE if they are in one");
    CatalogStore& store = context.store();
    const ImportPreview preview = previewImport(std::move(list), options, store.catalog(), *store.shipped(), today());
    const size_t most = context.flag("--all") ? maxListedPrices : 20;
    const bool dryRun = context.flag("--dry-run");
    // A provider's list may simply hold nothing of use; a sheet or a question that is left open is the user's to mend.
    const bool isSound =
        preview.list.columns.empty() && !preview.list.skipCounts.empty() && importAdvice(preview, options).empty();
    const std::string scenarioAdvice =
        "The catalog holds rental prices only, with no ramp. To compare these quotes with all "
        "their terms, add --scenario FILE.";
    if (!preview.bringsAnything() && !isSound && !(dryRun && owned > 0)) {
        std::vector<std::string> causes = skipsInWords(preview.list, 5);
        const std::vector<std::string> advice = importAdvice(preview, options);
        causes.insert(causes.end(), advice.begin(), advice.end());
        if (owned > 0)
            causes.push_back(scenarioAdvice);
        throw InputError(preview.list.name, "",
                         "no price can be imported. " +
                             (causes.empty() ? "The file contains none." : join(causes, " ")));
    }
    std::optional<int> id;
    if (!dryRun)
        id = commitImport(store, preview);
    printImportWarnings(preview, options, most, context.err());
    if (context.format() == "json")
        return printPreviewJson(preview, sheet, id, context.out());
    if (owned + quotesThat([](const Quote& quote) { return !quote.ramp.empty(); }) > 0) {
        context.out() << paragraphAsText(preview.list.name + " holds " +
                                         formatCount(static_cast<double>(sheet.quotes.size()), "quote") + ".")
                      << '\n'
                      << sheetQuotesAsText(sheet, *preview.catalog) << '\n'
                      << paragraphAsText(scenarioAdvice) << "\nRental prices for the catalog\n";
    }
    printPreviewText(preview, most, context.out());
    if (id)
        context.out() << "\nImported. To undo: ridgepoint catalog remove " << *id << '\n';
    else
        context.out() << (dryRun || !preview.bringsAnything()
                              ? "\nNothing was changed.\n"
                              : "\nThis is already in the catalog; nothing was changed.\n");
}

} // namespace ridgepoint
