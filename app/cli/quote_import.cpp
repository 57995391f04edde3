#include "cli/quote_import.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "present/decision/quotes.h"
#include "store/files.h"
#include "store/scenario/file.h"

#include <algorithm>
#include <ostream>

namespace ridgepoint {

namespace {

std::vector<Quote> quotesOfSheet(const SheetQuotes& sheet)
{
    std::vector<Quote> quotes(sheet.quotes.size());
    std::ranges::transform(sheet.quotes, quotes.begin(), &SheetQuote::quote);
    return quotes;
}

std::string adviceFor(const KeyProblem& problem, const Quote& quote)
{
    return problem.first == "usd_per_currency" ? ", with --rate " + quote.currency + "=RATE"
           : problem.first == "currency"       ? ", with --rate CODE=RATE"
           : problem.first == "term_months"
               ? "; where the sheet names none, add --term '12 months' or --term 'on demand'"
           : problem.first == "accelerator" ? ", with --accelerator NAME=ID"
                                            : "";
}

} // namespace

std::string sheetQuotesAsText(const SheetQuotes& sheet, const Catalog& catalog)
{
    std::string text = tableAsText(quoteTermsTable(quotesOfSheet(sheet), catalog));
    std::vector<std::pair<std::string, std::vector<std::string>>> whose;
    for (const SheetQuote& read : sheet.quotes) {
        for (const std::string& sentence : read.assumed) {
            const auto known = std::ranges::find_if(whose, [&](const auto& entry) { return entry.first == sentence; });
            (known == whose.end() ? whose.emplace_back(sentence, std::vector<std::string>()) : *known)
                .second.push_back(read.quote.id);
        }
    }
    for (const auto& [sentence, ids] : whose)
        text += paragraphAsText(
            (ids.size() > 1 && ids.size() == sheet.quotes.size() ? "All" : listInWords(ids)) + ": " + sentence, "  - ");
    return text;
}

Json sheetQuotesJson(const SheetQuotes& sheet)
{
    Json json = quotesToJson(quotesOfSheet(sheet));
    for (size_t i = 0; i < sheet.quotes.size(); ++i) {
        json[i]["contract_value"] = sheet.quotes[i].quote.contractValue();
        json[i]["assumed"] = sheet.quotes[i].assumed;
    }
    return json;
}

void importIntoScenario(CommandContext& context, const std::string& scenarioPath, const ImportOptions& options)
{
    const CatalogPtr catalog = context.catalog();
    const std::string& path = context.operands().front();
    Scenario scenario = loadScenario(scenarioPath, *catalog);
    const SheetQuotes sheet = loadSheetQuotes(path, *catalog, scenario.date.value_or(today()), options);
    const size_t before = scenario.quotes.size();
    for (const SheetQuote& read : sheet.quotes) {
        if (std::ranges::count(scenario.quotes, read.quote) > 0)
            continue;
        addUnderNewId(scenario.quotes, read.quote);
        if (const std::optional<KeyProblem> problem = problemAmong(scenario.quotes, scenario.quotes.size() - 1))
            throw InputError(path, "quote " + inQuotes(read.quote.id) + ", " + problem->first,
                             problem->second + adviceFor(*problem, read.quote));
    }
    // What cannot be read back must not replace the user's file.
    const std::string text = scenarioText(scenario);
    readScenario(text, scenarioPath, *catalog);
    const bool writes = !context.flag("--dry-run") && scenario.quotes.size() > before;
    if (writes)
        writeFileSafely(scenarioPath, text);

    for (const std::string& notice : sheet.notices)
        context.err() << paragraphAsText(notice, "Note: ");
    if (context.format() == "json") {
        context.out() << jsonText({{"notices", sheet.notices}, {"quotes", sheetQuotesJson(sheet)}});
        return;
    }
    context.out() << sheetQuotesAsText(sheet, *catalog) << '\n'
                  << paragraphAsText(
                         writes
                             ? "Added " + formatCount(static_cast<double>(scenario.quotes.size() - before), "quote") +
                                   " to " + scenarioPath + "."
                             : "Nothing was changed.");
}

} // namespace ridgepoint
