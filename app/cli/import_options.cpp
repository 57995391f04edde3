#include "cli/import_options.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/prices/quote_cells.h"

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
                          .currency = upperCase(context.option("--currency").value_or(""))};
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
        options.usdPerUnit[upperCase(currency)] = rate;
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

} // namespace ridgepoint
