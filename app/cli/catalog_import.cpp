#include "cli/catalog_import.h"

#include "cli/quote_import.h"
#include "core/json.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/text/table.h"
#include "store/files.h"
#include "store/prices/quote_cells.h"

#include <algorithm>
#include <ostream>

namespace ridgepoint {

namespace {

template <class Enum>
Enum importChoice(std::string_view option, const std::string& id)
{
    if (const auto value = enumFromId<Enum>(id))
        return *value;
    std::vector<std::string> ids;
    ids.reserve(enumNames<Enum>.size());
    for (const EnumName& name : enumNames<Enum>)
        ids.emplace_back(name.id);
    throw InputError("", std::string(option), inQuotes(id) + " is not one of " + listInWords(ids, "or"));
}

std::pair<std::string, std::string> namedValue(std::string_view option, const std::string& text)
{
    const size_t equals = text.rfind('=');
    if (equals == std::string::npos)
        throw InputError("", std::string(option), inQuotes(text) + " needs the form NAME=VALUE");
    return {std::string(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1)))};
}

std::string currencyCode(std::string text)
{
    std::transform(text.begin(), text.end(), text.begin(),
                   [](char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; });
    return text;
}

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
              {"usd_per_hour", price.usdPerHour * (price.perDevice && price.devices > 0 ? price.devices : 1)},
              {"earlier_usd_per_hour", price.earlierUsdPerHour > 0 ? Json(price.earlierUsdPerHour) : Json()},
              {"price_date", price.date ? Json(formatDate(*price.date)) : Json()},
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
    Json head{{"format", idOf(preview.list.format)},
              {"import", id ? Json(id.value_or(0)) : Json()},
              {"notices", preview.list.notices}};
    for (size_t i = 0; i < enumNames<PriceOutcome>.size(); ++i)
        head[std::string(enumNames<PriceOutcome>[i].id)] = preview.count(static_cast<PriceOutcome>(i));
    if (!sheet.quotes.empty())
        head["quotes"] = sheetQuotesJson(sheet);
    const auto line = [](const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); };
    const std::string opening = line(head);
    out << opening.substr(0, opening.size() - 1) << ",\"prices\":[";
    const char* separator = "\n  ";
    for (const auto* prices : {&preview.list.prices, &preview.list.skipped}) {
        for (const ListedPrice& price : *prices)
            out << std::exchange(separator, ",\n  ") << line(previewedPriceJson(price));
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

Command withPreviewOptions(Command command)
{
    command.formats = {"table", "json"};
    command.options.insert(
        command.options.end(),
        {{"--accelerator", "NAME=ID", "Specify which accelerator an ambiguous or unknown name means. May be repeated."},
         {"--skip-implausible", "", "Skip prices flagged as implausible."},
         {"--dry-run", "", "Show the preview and change nothing."},
         {"--all", "", "List every price, not just the first 20."}});
    return command;
}

ImportOptions importOptionsOf(const CommandContext& context)
{
    ImportOptions options{.provider = context.option("--provider").value_or(""),
                          .skipImplausible = context.flag("--skip-implausible"),
                          .currency = currencyCode(context.option("--currency").value_or(""))};
    if (const auto date = context.option("--date")) {
        options.date = parseDate(*date);
        if (!options.date)
            throw InputError("", "--date", inQuotes(*date) + " is not a date such as 2026-03-31");
    }
    for (const std::string& text : context.options("--accelerator"))
        options.accelerators.insert(namedValue("--accelerator", text));
    for (const std::string& text : context.options("--column")) {
        const auto [heading, role] = namedValue("--column", text);
        options.columns[heading] = importChoice<QuoteRole>("--column", role);
    }
    for (const std::string& text : context.options("--rate")) {
        const auto [currency, typed] = namedValue("--rate", text.find('=') == std::string::npos ? "=" + text : text);
        const double rate = parseTypedNumber(typed, typed.find('.') == std::string::npos ? ',' : '.').value_or(0);
        if (rate <= 0)
            throw InputError("", "--rate", inQuotes(typed) + " is not a number above zero");
        options.usdPerUnit[currencyCode(currency)] = rate;
    }
    if (const auto scope = context.option("--per"))
        options.scope = importChoice<PriceScope>("--per", *scope == "gpu" ? "device" : *scope);
    if (const auto period = context.option("--period"))
        options.period = importChoice<PricePeriod>("--period", *period);
    options.term = context.option("--term").value_or("");
    if (!options.term.empty() && !planWords(options.term).plan)
        throw InputError("", "--term", inQuotes(options.term) + " is not a term such as '12 months' or 'on demand'");
    return options;
}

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
