#include "store/prices/quote_cells.h"

#include "core/numbers.h"
#include "core/text.h"

#include <QDate>
#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace ridgepoint {

namespace {

QRegularExpression wordPattern(const char* pattern)
{
    return QRegularExpression(QString::fromUtf8(pattern), QRegularExpression::UseUnicodePropertiesOption);
}

/// In lower case, with "PricePerGPU" and "price_per_gpu" both as "price per gpu".
QString plainWords(std::string_view text)
{
    static const QRegularExpression humps = wordPattern("(?<=\\p{Ll}{2})(?=\\p{Lu})");
    static const QRegularExpression gaps = wordPattern("[\\s_\\-()\\[\\]:*,]+|\\.$");
    return QString::fromStdString(std::string(text.substr(0, 200)))
        .replace(humps, QStringLiteral(" "))
        .toLower()
        .replace(gaps, QStringLiteral(" "))
        .trimmed();
}

/// The first that fits a heading decides, so the narrow come before the wide.
const std::vector<std::pair<QuoteRole, QRegularExpression>>& headingRules()
{
    static const std::vector<std::pair<QuoteRole, QRegularExpression>> rules{
        {QuoteRole::Ignored, wordPattern("date kind|^basis$|^source$|device share|egress|storage|disk|discount|contact|"
                                         "list price|exchange|\\bfx\\b|conversion|^(vat|tax)\\b")},
        {QuoteRole::Ramp, wordPattern("\\bramp|phasing|roll ?out")},
        {QuoteRole::Payment, wordPattern("payment (terms|schedule)|^payment$|billing terms|zahlung(sbed|sziel)")},
        {QuoteRole::Includes, wordPattern("^(what.s |price )?inclu(des?|ded|sions)\\b|^scope$")},
        {QuoteRole::Reference,
         wordPattern("^ref(erence)?\\b|^(quote|quotation|offer|proposal|angebots?) ?(#|no\\b|nr\\b|number|id\\b|ref)")},
        {QuoteRole::Machines,
         wordPattern(
             "^(number of |no\\.? of |# ?(of )?)?(nodes|servers|systems)$|^(node|server) (count|qty|quantity)$")},
        {QuoteRole::Expiry,
         wordPattern("valid (until|to|through|thru|till|for)|validity|good (until|through)|expir|gültig bis")},
        {QuoteRole::Delivery, wordPattern("deliver|available (from|on)|start date|^starts?$|lead time|liefer")},
        {QuoteRole::Upfront,
         wordPattern("up ?front|pre ?pa[iy]|\\bset ?up\\b|deposit|down payment|one time|\\bnrc\\b|anzahlung")},
        {QuoteRole::Minimum, wordPattern("^(moq|min(imum|\\.)? (gpus|devices|order|qty|quantity)\\b|minimum$)")},
        {QuoteRole::Stock, wordPattern("\\bstock\\b|^availab")},
        {QuoteRole::Date, wordPattern("\\bdate\\b|datum|quoted on|as of|valid from|^quoted$")},
        {QuoteRole::Currency, wordPattern("^(price )?(currency|ccy|curr|währung|devise|moneda)( code)?$")},
        {QuoteRole::Unit, wordPattern("^(price |pricing |billing |billed |priced |rate "
                                      ")?(unit|per|basis|period|einheit|uom)$|^billing$|^unit of")},
        {QuoteRole::Price,
         wordPattern("price|contract value|cost|\\brate\\b|preis|prix|precio|kosten|\\bfee\\b|amount|[$€£¥]|\\b(usd|"
                     "eur|gbp|chf|mrc)\\b|hourly|monthly|per (hour|month)|/ ?(h|hr|hour|mo|month)\\b")},
        {QuoteRole::DeviceMemory, wordPattern("vram|hbm|(gpu|device|accelerator) (mem|ram)|memory per (gpu|device)")},
        {QuoteRole::HostMemory, wordPattern("\\bram\\b|(host|system) mem")},
        {QuoteRole::Vcpus, wordPattern("cpu|\\bcores\\b")},
        {QuoteRole::Network, wordPattern("network|gbps|gbit|infiniband|fabric|interconnect")},
        {QuoteRole::Devices,
         wordPattern("\\b(gpus|devices|chips|cards|accelerators|qty|quantity|anzahl|menge)\\b|^count$|(gpu|device|"
                     "accelerator|chip) ?(count|num)|(#|num|no\\.?|number) ?(of )?gpu")},
        {QuoteRole::Provider,
         wordPattern("provider|vendor|supplier|^cloud$|company|seller|anbieter|lieferant|fournisseur|proveedor")},
        {QuoteRole::PricingModel,
         wordPattern("\\b(plan|term|commitment|contract|duration|laufzeit|durée|pricing|reservation)"
                     "\\b|purchase option|billing (type|model)")},
        {QuoteRole::Device, wordPattern("gpu|accelerator|\\b(chip|device|hardware|card|beschleuniger)\\b")},
        {QuoteRole::Instance, wordPattern("instan|\\b(sku|machine|server|shape|node|flavou?r)\\b")},
        {QuoteRole::Country, wordPattern("country|^land$|^pays$|^país$")},
        {QuoteRole::Region, wordPattern("region|région|location|\\bsite\\b|data ?cent|standort|\\bzone\\b|\\bcity\\b")},
        {QuoteRole::Note, wordPattern("note|comment|remark|bemerkung")},
    };
    return rules;
}

QuoteRole guessedRole(const std::string& heading, const std::string& example)
{
    static const QRegularExpression typeHeading = wordPattern("\\b(type|model|acquisition|deal|structure|option)\\b");
    static const QRegularExpression type = wordPattern("^(rent(al)?|buy|purchase|capex|(operating |finance )?lease)$");
    static const QRegularExpression count =
        wordPattern("^\\d+ ?(gpus?|nodes?|servers?)? ?(\\(\\d|[x×] ?\\d+( ?gpus?)?$)");
    const QString words = plainWords(heading);
    if (words.contains(typeHeading) && plainWords(example).contains(type))
        return QuoteRole::Type;
    for (const auto& [role, pattern] : headingRules()) {
        if (!pattern.match(words).hasMatch())
            continue;
        // "All upfront, USD an hour" heads a price.
        if (role == QuoteRole::Upfront &&
            (priceWords(heading).period.value_or(PricePeriod::Term) != PricePeriod::Term || planWords(heading).plan))
            continue;
        const bool isCount = parseNumber(example).value_or(1e9) < 2000;
        // "GPUs" may head counts, such as "8 cards", or names, such as "H100" and "8x H100".
        const size_t digit = example.find_first_of("0123456789");
        if (role == QuoteRole::Devices && digit != std::string::npos && example.size() > 2 &&
            (digit > 0 || figureIn(example).empty()) && !QString::fromStdString(lowerCase(example)).contains(count))
            return QuoteRole::Device;
        return role == QuoteRole::Device && isCount ? QuoteRole::Devices : role;
    }
    return planWords(heading).plan && !figureIn(example).empty() ? QuoteRole::Price : QuoteRole::Ignored;
}

/// Headings that say less, for a role that no better one has taken.
void fillMissingRoles(std::vector<QuoteColumn>& columns, const ImportOptions& options)
{
    static const std::vector<std::pair<QuoteRole, QRegularExpression>> rules{
        {QuoteRole::Device, wordPattern("model|product|item|description|config")},
        {QuoteRole::Device, wordPattern("^type$|^name$")},
        {QuoteRole::Provider, wordPattern("^(name|from|partner|reseller)$")},
        {QuoteRole::Devices, wordPattern("^(units|pcs|stück)$")},
        {QuoteRole::DeviceMemory, wordPattern("^mem(ory)?( gi?b)?$")},
        {QuoteRole::Price, wordPattern("list price|quote|total|offer|\\btcv\\b")}};
    for (const auto& rule : rules) {
        const auto has = [&](const QuoteColumn& column) { return column.role == rule.first; };
        const auto fits = [&](const QuoteColumn& column) {
            return column.role == QuoteRole::Ignored && !options.columns.contains(column.heading) &&
                   rule.second.match(plainWords(column.heading)).hasMatch();
        };
        const auto column = std::find_if(columns.begin(), columns.end(), fits);
        if (column != columns.end() && std::none_of(columns.begin(), columns.end(), has))
            column->role = rule.first;
    }
}

std::string currencyIn(const QString& words)
{
    static const QRegularExpression code =
        wordPattern("(?<![a-z])(usd|eur|gbp|chf|jpy|cny|rmb|inr|cad|aud|nzd|sek|nok|dkk|isk|pln|czk|huf|sgd|hkd|twd|"
                    "krw|brl|mxn|vnd|thb|myr|idr|aed|sar|ils|zar|xxx)(?![a-z])");
    if (const QRegularExpressionMatch match = code.match(words); match.hasMatch())
        return match.captured(1).toUpper().toStdString();
    static const auto signs = [] {
        std::vector<std::pair<QRegularExpression, const char*>> made;
        for (const auto& [sign, currency] :
             std::initializer_list<std::pair<std::string, const char*>>{{"euros?", "EUR"},
                                                                        {"us ?\\$|us dollars?", "USD"},
                                                                        {"(c|ca|can)\\$|canadian dollars?", "CAD"},
                                                                        {"au?\\$|australian dollars?", "AUD"},
                                                                        {"sg?\\$|singapore dollars?", "SGD"},
                                                                        {"hk\\$", "HKD"},
                                                                        {"nz\\$", "NZD"},
                                                                        {"mx\\$", "MXN"},
                                                                        {"nt\\$", "TWD"},
                                                                        {"r\\$", "BRL"},
                                                                        {"pounds", "GBP"},
                                                                        {"yuan|cn¥|元", "CNY"},
                                                                        {"yen|jp¥|円", "JPY"},
                                                                        {"zł", "PLN"},
                                                                        {"kč", "CZK"},
                                                                        {"kr", "SEK/NOK/DKK/ISK"}})
            made.emplace_back(wordPattern(("(?<![a-z])(" + sign + ")(?![a-z])").c_str()), currency);
        for (const auto& [sign, currency] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"€", "EUR"}, {"£", "GBP"}, {"[¥￥]", "JPY/CNY"}, {"₹", "INR"}, {"₩", "KRW"}})
            made.emplace_back(wordPattern(sign), currency);
        return made;
    }();
    for (const auto& [sign, currency] : signs) {
        if (words.contains(sign))
            return currency;
    }
    static const QRegularExpression anySign = wordPattern("\\p{Sc}");
    return anySign.match(words).captured().toStdString();
}

/// From "26 weeks" or "two years"; zero for none.
Duration termIn(const QString& words)
{
    static const QRegularExpression term =
        wordPattern("(?<![\\w.])(\\d+(?:\\.\\d+)?|one|two|three|four|five|six) ?(?:(y|yrs?|years?|jahre?|ans?|años?)|"
                    "(weeks?|wks?|wochen?)|(days?|tage?|jours?)|m|mos?|months?|monate?|mois|meses)\\b");
    static const QStringList numbers{"one", "two", "three", "four", "five", "six"};
    const QRegularExpressionMatch match = term.match(words);
    const QString count = match.captured(1);
    const Duration unit = !match.captured(2).isEmpty()   ? units::year
                          : !match.captured(3).isEmpty() ? 7 * units::day
                          : !match.captured(4).isEmpty() ? units::day
                                                         : units::month;
    return (numbers.contains(count) ? static_cast<double>(numbers.indexOf(count) + 1) : count.toDouble()) * unit;
}

} // namespace

std::vector<QuoteColumn> quoteColumns(const TextTable& table, const ImportOptions& options)
{
    std::vector<QuoteColumn> columns;
    std::set<std::tuple<QuoteRole, std::optional<PricingModel>, double>> taken;
    // Several columns may hold prices, one for each plan.
    const auto take = [&](const QuoteColumn& column) {
        const PlanWords words = column.role == QuoteRole::Price ? planWords(column.heading) : PlanWords{};
        // As written, a purchase and a rent may each have their price in a column of its own.
        return taken.emplace(column.role, words.plan, words.days).second ||
               (options.asWritten && column.role == QuoteRole::Price);
    };
    for (size_t i = 0; i < table.columns.size(); ++i) {
        QuoteColumn& column = columns.emplace_back(QuoteColumn{table.columns[i]});
        for (size_t row = 0; row < std::min<size_t>(table.rows.size(), 50) && column.example.empty(); ++row)
            column.example = table.rows[row][i];
        if (const auto chosen = options.columns.find(column.heading); chosen != options.columns.end()) {
            column.role = chosen->second;
            take(column);
        }
    }
    for (QuoteColumn& column : columns) {
        if (options.columns.contains(column.heading))
            continue;
        column.role = guessedRole(column.heading, column.example);
        if (!take(column))
            column.role = QuoteRole::Ignored;
    }
    fillMissingRoles(columns, options);
    return columns;
}

bool hasQuoteColumns(const TextTable& table, const ImportOptions& options)
{
    const std::vector<QuoteColumn> columns = quoteColumns(table, options);
    const auto has = [&](QuoteRole role) { return std::ranges::count(columns, role, &QuoteColumn::role) > 0; };
    return has(QuoteRole::Price) && (has(QuoteRole::Device) || has(QuoteRole::Instance));
}

PriceWords PriceWords::orElse(const PriceWords& others) const
{
    const std::string fitting = currency == "$" ? "USD/CAD/AUD/NZD/SGD/HKD/TWD/MXN/BRL" : currency;
    const bool narrows =
        currency.empty() || (others.currency.size() == 3 && fitting.find(others.currency) != std::string::npos);
    return {scope ? scope : others.scope, period ? period : others.period, narrows ? others.currency : currency,
            scope ? wholeOrder : others.wholeOrder, startingAt || others.startingAt};
}

PriceWords priceWords(std::string_view text)
{
    static const QRegularExpression device = wordPattern("gpu|\\b(device|chip|card|accelerator)\\b");
    static const QRegularExpression machine =
        wordPattern("\\b(node|machine|instance|instanz|server|vm|host|system|cluster)\\b|^usd per hour$");
    static const QRegularExpression commitment =
        wordPattern("\\d+ ?(years?|yrs?|y|months?|mo|weeks?|days?|jahre?|monate?)\\b");
    static const std::vector<std::pair<PricePeriod, QRegularExpression>> periods{
        {PricePeriod::Hour, wordPattern("hour|\\b(h|hrs?|std)\\b|stunde|heure|hora")},
        {PricePeriod::Minute, wordPattern("minute|(/|\\bper) ?min\\b")},
        {PricePeriod::Second, wordPattern("\\bsecond\\b|sekunde|(/|\\bper) ?(s|sec)\\b")},
        {PricePeriod::Week, wordPattern("week|\\bwk\\b|woche|semaine")},
        {PricePeriod::Month, wordPattern("month|\\b(mo|mth|mois|mes)\\b|monat|mensuel")},
        {PricePeriod::Day, wordPattern("\\b(day|daily|tag|jour)\\b")},
        {PricePeriod::Year, wordPattern("year|annual|\\b(yr|jahr)\\b")},
        {PricePeriod::Term, wordPattern("\\b(term|contract|laufzeit)\\b")}};
    static const QRegularExpression cluster = wordPattern("\\b(cluster|system)\\b");
    static const QRegularExpression floor =
        wordPattern("^(from|ab|dès|desde)\\b|\\bprices? from\\b|\\bstart(s|ing) (at|from|price)|as low as");
    const QString words = plainWords(text);
    PriceWords result{
        .currency = currencyIn(words), .wholeOrder = words.contains(cluster), .startingAt = words.contains(floor)};
    if (device.match(words).hasMatch())
        result.scope = PriceScope::Device;
    else if (machine.match(words).hasMatch())
        result.scope = PriceScope::Machine;
    const QString withoutPlan = QString(words).remove(commitment);
    for (const auto& [period, pattern] : periods) {
        if (!result.period && pattern.match(withoutPlan).hasMatch())
            result.period = period;
    }
    return result;
}

PriceWords titleWords(std::string_view title)
{
    // "GPU quotes for this year" gives no unit; "per GPU and month" does.
    static const QRegularExpression unit =
        wordPattern("(?:\\b(?:per|pro|par|je|each)\\b|/) ?\\S+(?: (?:and|und|et|an?) \\S+| hour| month)?");
    PriceWords words;
    for (const std::string& line : split(title, '\n')) {
        QString units;
        for (auto phrases = unit.globalMatch(plainWords(line)); phrases.hasNext();)
            units += phrases.next().captured() + ' ';
        PriceWords said = priceWords(units.toStdString());
        said.currency = priceWords(line).currency;
        said.startingAt = priceWords(line).startingAt;
        words = words.orElse(said);
    }
    return words;
}

PlanWords planWords(std::string_view text, std::string_view heading)
{
    static const QRegularExpression spot = wordPattern("spot|preempt|interrupt");
    static const QRegularExpression onDemand =
        wordPattern("on ?demand|pay as you go|payg|^(hourly|monthly|none|no|0|)$|no commit");
    static const QRegularExpression owned = wordPattern("\\b(purchase|buy|capex|outright|lease|leasing|kauf)\\b");
    static const QRegularExpression prepaid = wordPattern("\\b(all|full|fully|100%) up ?front|prepaid|capacity block");
    QString words = plainWords(text);
    if (const double number = parseNumber(text).value_or(0); number > 0) {
        const QString unit = plainWords(heading);
        words = QString::number(number) + (unit.contains(u"week")  ? " weeks"
                                           : unit.contains(u"day") ? " days"
                                           : unit.contains(u"year") || (number <= 5 && !unit.contains(u"mon")) ? " y"
                                                                                                               : " m");
    }
    if (words.contains(owned))
        return {.days = roundToDigits(termIn(words) / units::day, 6), .owned = true, .leased = words.contains(u"leas")};
    if (const double days = roundToDigits(termIn(words) / units::day, 6); days > 0 && !words.contains(u"flex start")) {
        const PricingModel plan = days == 365       ? PricingModel::OneYear
                                  : days == 3 * 365 ? PricingModel::ThreeYears
                                                    : PricingModel::Reserved;
        return {plan, plan == PricingModel::Reserved ? days : 0, words.contains(prepaid)};
    }
    if (words == u"annual" || words == u"yearly")
        return {PricingModel::OneYear};
    if (words.contains(spot))
        return {PricingModel::Spot};
    if (words == u"flex" || words.contains(u"flex start"))
        return {PricingModel::Flex};
    if (words.contains(u"serverless"))
        return {PricingModel::Serverless};
    return words.contains(onDemand) ? PlanWords{PricingModel::OnDemand} : PlanWords{};
}

double networkSpeedIn(std::string_view text, char decimalMark)
{
    static const QRegularExpression inside = wordPattern("(?i)nv(link|switch)[^,;+]*|pcie[^,;+]*");
    static const QRegularExpression speed =
        wordPattern("(?:(\\d+) ?[x×*] ?(?:[a-zA-Z]DR ?)?)?(\\d(?:[\\d.,'’]*\\d)?(?:\\s\\d{3}\\b(?! ?[x×*]))?) "
                    "?(?:([GgTt])(B/s|Bps)?|$|(?=[ (]))");
    const QString words = QString::fromStdString(std::string(text.substr(0, 200))).remove(inside);
    const QRegularExpressionMatch match = speed.match(words);
    return std::max(1.0, match.captured(1).toDouble()) *
           parseTypedNumber(match.captured(2).toStdString(), decimalMark).value_or(0) *
           (match.captured(3).toUpper() == u"T" ? 1000 : 1) * (match.captured(4).isEmpty() ? 1 : 8);
}

Stock stockIn(std::string_view text)
{
    static const QRegularExpression out = wordPattern("\\b(out|no|not|none|unavailable|waitlist|false)\\b|^0$");
    static const QRegularExpression in = wordPattern("\\b(in stock|yes|available|now|true)\\b");
    const QString words = plainWords(text);
    return enumFromId<Stock>(words.toStdString())
        .value_or(words.contains(out)  ? Stock::Out
                  : words.contains(in) ? Stock::In
                                       : Stock::Unknown);
}

std::string figureIn(std::string_view text)
{
    if (parseNumber(text))
        return std::string(text);
    // A spreadsheet's "#DIV/0!" is not zero.
    if (text.starts_with('#'))
        return {};
    static const QRegularExpression figure =
        wordPattern("^[^\\d(−-]*?([−-]?[.,]?\\d(?:[\\d.,'’\\s]*\\d)?(?: ?[kKM]\\b)?)\\D*$");
    return figure.match(QString::fromStdString(std::string(text.substr(0, 200)))).captured(1).toStdString();
}

std::optional<double> accountingAmount(std::string_view text, char decimalMark)
{
    // "100,-" is a round amount, and no credit.
    static const QRegularExpression credit = wordPattern("^(?|\\D{0,4}?[−–-](\\D{0,4}\\d.*)|\\D{0,4}\\(([^()]*\\d[^()]*"
                                                         ")\\)\\D*|(.*\\d) ?(?:[−–-]\\D{0,4}|\\D{0,4}\\b(?i:cr)))$");
    const QRegularExpressionMatch below =
        credit.match(QString::fromStdString(std::string(trimmed(text).substr(0, 200))));
    if (!below.hasMatch())
        return parseTypedNumber(figureIn(text), decimalMark);
    const std::optional<double> size = parseTypedNumber(figureIn(below.captured(1).toStdString()), decimalMark);
    return size ? std::optional(-std::abs(*size)) : std::nullopt;
}

std::optional<Date> typedDate(std::string_view text)
{
    constexpr int spreadsheetDayOf1970 = 25'569;
    if (const double serial = parseNumber(text).value_or(0); serial > 36'000 && serial < 80'000)
        return Date{static_cast<int>(serial) - spreadsheetDayOf1970};
    if (const auto date = parseDate(text))
        return date;
    std::set<QDate> readings;
    for (const char* format : {"d.M.yyyy", "d/M/yyyy", "M/d/yyyy", "d-M-yyyy", "d MMM yyyy", "d MMMM yyyy",
                               "MMM d, yyyy", "MMMM d, yyyy", "d-MMM-yyyy", "yyyyMMdd", "yyyy.M.d"}) {
        if (const QDate date =
                QLocale::c().toDate(QString::fromStdString(std::string(text)), QString::fromLatin1(format));
            date.isValid())
            readings.insert(date);
    }
    return readings.size() == 1 ? parseDate(readings.begin()->toString(Qt::ISODate).toStdString()) : std::nullopt;
}

} // namespace ridgepoint
