#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "scenario/quote.h"
#include "store/prices/readers.h"
#include "store/prices/sheet_layout.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace ridgepoint {

namespace {

/// Sheets repeat the same few words in every row.
template <class Value, class Make>
const Value& remembered(std::unordered_map<std::string, Value>& known, const std::string& text, Make make)
{
    const auto found = known.find(text);
    return found != known.end() ? found->second : known.emplace(text, make(text)).first->second;
}

/// Undoes spreadsheetSafe.
std::string withoutTextMark(std::string_view text)
{
    return std::string(text.size() > 1 && text[0] == '\'' &&
                               std::string_view("=+-@").find(text[1]) != std::string_view::npos
                           ? text.substr(1)
                           : text);
}

class QuoteSheet {
public:
    QuoteSheet(const SheetBlock& block, const std::vector<QuoteColumn>& columns, const ImportOptions& options,
               PriceList& list)
        : m_table(block.table), m_options(options), m_list(list), m_title(block.said), m_titlePlan(block.plan),
          m_remarks(block.remarks)
    {
        for (size_t i = 0; i < columns.size(); ++i) {
            const QuoteColumn& column = columns[i];
            if (column.role == QuoteRole::Price)
                m_priceColumns.push_back({i, priceWords(column.heading), planWords(column.heading), decimalMarkOf(i)});
            else
                m_columnOf.emplace(column.role, i);
        }
    }

    void readRow(size_t row)
    {
        m_row = row;
        m_cells = m_table.rows[row].cells();
        std::vector<std::string> assumed;
        if (m_options.asWritten)
            fillFromRowAbove(assumed);
        ListedPrice machine = readMachine();
        const auto beyond = m_cells.begin() + static_cast<std::ptrdiff_t>(m_table.columns.size());
        if (std::any_of(beyond, m_cells.end(), [](const std::string& text) { return !text.empty(); }))
            return m_list.skip(machine,
                               "The row has more cells than the header; a comma in a number needs quotation marks");
        if (machine.device.empty() && machine.instance.empty())
            return m_list.skip(machine, "The row names no accelerator");
        if (m_options.asWritten)
            return keepAsWritten(machine, std::move(assumed));
        if (!cell(QuoteRole::Devices).empty() && machine.devices <= 0)
            return m_list.skip(machine, "The number of devices is not a number above zero");
        if (!cell(QuoteRole::Date).empty() && !machine.date && !m_options.date)
            return m_list.skip(machine, "The date is not clear; write it as 2026-03-31, or give one for the import");
        readAvailability(machine);
        for (const PriceColumn& column : m_priceColumns) {
            if (m_priceColumns.size() > 1 && figureIn(m_cells[column.index]).empty())
                continue;
            ListedPrice price = machine;
            if (const std::string reason = readPrice(column, price); reason.empty())
                m_list.add(std::move(price));
            else
                m_list.skip(std::move(price), reason);
        }
    }

private:
    struct PriceColumn {
        size_t index;
        PriceWords words;
        PlanWords plan;
        std::optional<char> decimalMark;
    };

    /// From the first figure that can be read in one way only.
    std::optional<char> decimalMarkOf(size_t column) const
    {
        for (size_t row = 0; row < std::min<size_t>(m_table.rows.size(), 2000); ++row) {
            const std::string figure = figureIn(m_table.rows[row][column]);
            const size_t mark = figure.find_last_of(".,");
            if (mark == std::string::npos || parseTypedNumber(figure, '.') != parseTypedNumber(figure, ','))
                continue;
            const bool groups = figure.find(figure[mark]) != mark;
            return groups == (figure[mark] == '.') ? ',' : '.';
        }
        return std::nullopt;
    }

    const std::string& cell(QuoteRole role) const
    {
        static const std::string none;
        const auto column = m_columnOf.find(role);
        return column == m_columnOf.end() ? none : m_cells[column->second];
    }

    double figure(QuoteRole role) const
    {
        const std::string& text = cell(role);
        if (text.empty())
            return 0;
        const double scale = text.find("Tb") != std::string::npos || text.find("TB") != std::string::npos ? 1000 : 1;
        return scale * parseTypedNumber(figureIn(text), usualMark()).value_or(0);
    }

    char usualMark() const { return m_table.delimiter == ';' ? ',' : '.'; }

    std::string heading(QuoteRole role) const
    {
        const auto column = m_columnOf.find(role);
        return column == m_columnOf.end() ? "" : m_table.columns[column->second];
    }

    double networkSpeed()
    {
        return remembered(m_speeds, cell(QuoteRole::Network), [&](const std::string& text) {
            const double speed = networkSpeedIn(text, usualMark());
            if (speed == 0 && !text.empty() && m_speeds.size() < 10)
                m_list.notice(inQuotes(text) + " gives no speed between machines; it is not used.");
            return speed;
        });
    }

    /// The preview holds both days against its own.
    void readAvailability(ListedPrice& price)
    {
        for (const auto& [role, day] :
             {std::pair{QuoteRole::Expiry, &price.validUntil}, {QuoteRole::Delivery, &price.delivery}}) {
            *day = remembered(m_dates, cell(role), typedDate);
            if (cell(role).empty())
                continue;
            price.addNote(heading(role) + ": " + (*day ? formatDate(**day) : cell(role)) + ".");
            if (!*day)
                m_list.notice("Where " + inQuotes(heading(role)) + " is not a clear date, it is only noted.");
        }
    }

    ListedPrice readMachine()
    {
        ListedPrice price{.provider = withoutTextMark(cell(QuoteRole::Provider)),
                          .region = withoutTextMark(cell(QuoteRole::Region)),
                          .country = cell(QuoteRole::Country),
                          .instance = withoutTextMark(cell(QuoteRole::Instance)),
                          .device = withoutTextMark(cell(QuoteRole::Device)),
                          .note = withoutTextMark(cell(QuoteRole::Note)),
                          .devices = figure(QuoteRole::Devices),
                          .deviceMemoryGb = figure(QuoteRole::DeviceMemory),
                          .vcpus = figure(QuoteRole::Vcpus),
                          .hostMemoryGb = figure(QuoteRole::HostMemory),
                          .networkGbps = networkSpeed(),
                          .minDevices = figure(QuoteRole::Minimum),
                          .stock = remembered(m_stocks, cell(QuoteRole::Stock), stockIn),
                          .date = remembered(m_dates, cell(QuoteRole::Date), typedDate),
                          .form = enumFromId<Form>(m_table.cell(m_row, "form")),
                          .listing = enumFromId<Listing>(m_table.cell(m_row, "listing")),
                          .line = m_table.lines[m_row]};
        price.memoryMayBeHosts = lowerCase(heading(QuoteRole::DeviceMemory)).starts_with("mem");
        price.deviceShare = listFigure(m_table, m_row, "device_share");
        if (m_list.format == PriceFormat::Offers) {
            price.source = withoutTextMark(m_table.cell(m_row, "source"));
            price.minTermDays = listFigure(m_table, m_row, "min_term_days");
            price.maxTermDays = listFigure(m_table, m_row, "max_term_days");
        }
        return price;
    }

    PlanWords planOf(const PriceColumn& column)
    {
        const std::string& text = cell(QuoteRole::PricingModel);
        if (!cell(QuoteRole::Type).empty() && !m_options.asWritten && planWords(cell(QuoteRole::Type)).owned)
            return {.owned = true};
        if (const auto plan = enumFromId<PricingModel>(text);
            m_list.format == PriceFormat::Offers && plan && plan != PricingModel::Buy && plan != PricingModel::Api)
            return {plan};
        // "Monthly" in a heading names a period more than a plan.
        const bool headingDecides =
            column.plan.plan && (m_priceColumns.size() > 1 || text.empty()) &&
            (column.plan.plan != PricingModel::OnDemand || !m_titlePlan.plan || m_priceColumns.size() > 1);
        if (headingDecides || column.plan.owned)
            return column.plan;
        if (text.empty() && m_titlePlan.plan) {
            m_list.notice("The term is taken from the words above or below the prices.");
            return m_titlePlan;
        }
        if (text.empty() && !m_options.term.empty())
            return remembered(m_plans, text, [&](const std::string&) { return planWords(m_options.term); });
        if (text.empty() && m_options.asWritten)
            return {};
        if (text.empty())
            m_list.notice("Prices that name no term are treated as on demand.");
        return remembered(m_plans, text,
                          [&](const std::string&) { return planWords(text, heading(QuoteRole::PricingModel)); });
    }

    /// The user's word first, then the cell's, the row's, the heading's, the title's and the note's.
    PriceWords wordsOf(const PriceColumn& column)
    {
        std::string cellWords = m_cells[column.index];
        std::erase_if(cellWords, [](char c) { return (c >= '0' && c <= '9') || c == '.' || c == ','; });
        const std::string& code = cell(QuoteRole::Currency);
        PriceWords ofCode = remembered(m_words, code, priceWords);
        // A currency that is not known by name must not pass for dollars.
        ofCode.currency = ofCode.currency.empty() ? code : ofCode.currency;
        const PriceWords own = PriceWords{m_options.scope, m_options.period, ""}
                                   .orElse(ofCode)
                                   .orElse(remembered(m_words, cellWords, priceWords))
                                   .orElse(remembered(m_words, cell(QuoteRole::Unit), priceWords))
                                   .orElse(column.words)
                                   .orElse({.currency = m_options.currency});
        PriceWords words = own.orElse(m_title);
        if (m_list.format == PriceFormat::Quotes)
            words = words.orElse({.currency = remembered(m_words, cell(QuoteRole::Note), priceWords).currency});
        if (words.scope != own.scope || words.period != own.period || words.currency != own.currency)
            m_list.notice("The prices' unit or currency is taken from a title, comment or note.");
        words.currency = words.currency == "$" ? "USD" : words.currency;
        return words;
    }

    /// A share of the price, or an amount on top of it. Returns why it cannot be read; empty when it can.
    std::string readUpfront(ListedPrice& price, const std::string& priceCurrency)
    {
        const std::string& text = cell(QuoteRole::Upfront);
        const bool inWords = figureIn(text).empty();
        if (text.empty() || text == "-" || (inWords && stockIn(text) == Stock::Out))
            return {};
        const std::string title = heading(QuoteRole::Upfront);
        const bool isAll = inWords && (stockIn(text) == Stock::In || planWords("1y " + text).prepaid);
        const double amount = isAll ? 1 : parseTypedNumber(figureIn(text), usualMark()).value_or(-1);
        if (amount < 0)
            return "The upfront payment is neither an amount nor a percentage";
        if (const bool percent = !isAll && (text + title).find('%') != std::string::npos; percent || amount <= 1) {
            price.upfrontShare = percent ? amount / 100 : amount;
            return {};
        }
        const PriceWords words = priceWords(text).orElse(priceWords(title)).orElse({.currency = priceCurrency});
        const auto rate = dollarRate(m_list, m_options, words.currency == "$" ? "USD" : words.currency);
        if (!rate)
            return missingRateReason(words.currency);
        price.upfrontUsd = amount * *rate;
        price.upfrontPerDevice = words.scope == PriceScope::Device;
        price.addNote("Includes " + title + " of " + text + ", spread over the term.");
        m_list.notice(inQuotes(title) + " is assumed to be paid on top of the price.");
        return {};
    }

    /// With nothing else to go by, "2,490" for an hour has decimals and "1.500" for a month has thousands.
    std::optional<double> amountIn(const PriceColumn& column, bool small)
    {
        const std::string digits = figureIn(m_cells[column.index]);
        const bool hasComma = digits.find(',') != std::string::npos;
        const char likelyMark = small ? (hasComma ? ',' : '.') : hasComma || m_table.delimiter != ';' ? '.' : ',';
        const char mark = small && !hasComma ? '.' : column.decimalMark.value_or(likelyMark);
        const auto amount = parseTypedNumber(digits, mark);
        if (amount && hasComma && !column.decimalMark && amount != parseTypedNumber(digits, mark == '.' ? ',' : '.'))
            m_list.notice(std::string("The commas in the prices are assumed to mark ") +
                          (mark == ',' ? "decimals." : "thousands."));
        return amount;
    }

    /// Saved as text, a merged cell keeps its words in its first row only.
    void fillFromRowAbove(std::vector<std::string>& assumed)
    {
        using enum QuoteRole;
        const bool continues = m_columnOf.contains(Provider) && cell(Provider).empty() && !m_cellsAbove.empty();
        std::vector<std::string> taken;
        for (const auto& [role, column] : m_columnOf) {
            const bool isTerm =
                std::ranges::count(std::array{Provider, Device, PricingModel, Type, Unit, Currency, Upfront, Payment,
                                              Expiry, Delivery, Date, Country, Region, Reference},
                                   role) > 0;
            const bool priced = role != Device || !cell(Devices).empty();
            if (continues && isTerm && priced && m_cells[column].empty() && !m_cellsAbove[column].empty()) {
                m_cells[column] = m_cellsAbove[column];
                taken.push_back(inQuotes(heading(role)));
            }
        }
        if (!taken.empty())
            assumed.push_back("Taken from the row above: " + listInWords(taken) + ".");
        m_cellsAbove = m_cells;
    }

    /// One for each column of a plan; of other columns of prices, the first that is filled.
    void keepAsWritten(const ListedPrice& machine, std::vector<std::string> assumed)
    {
        WrittenRow written{
            .machine = machine, .decimalMark = usualMark(), .remarks = m_remarks, .assumed = std::move(assumed)};
        for (const auto& [role, column] : m_columnOf) {
            written.cells[role] = withoutTextMark(m_cells[column]);
            written.headings[role] = m_table.columns[column];
        }
        std::vector<WrittenRow> rows;
        for (PriceColumn column : m_priceColumns) {
            const std::string &title = m_table.columns[column.index], &text = m_cells[column.index];
            // "Monthly" names a period.
            if (column.plan.plan == PricingModel::OnDemand && column.words.period &&
                title.find(' ') == std::string::npos)
                column.plan = {};
            const PriceWords words = wordsOf(column);
            const bool small = words.period == PricePeriod::Hour || words.period == PricePeriod::Minute ||
                               words.period == PricePeriod::Second;
            const double amount = amountIn(column, small).value_or(0);
            if (amount <= 0 && text.find_first_of("0123456789") != std::string::npos)
                m_list.skip(machine, inQuotes(text) + " is not one price");
            if (amount <= 0)
                continue;
            if (!rows.empty() && !column.plan.plan && !column.plan.owned) {
                rows.back().assumed.push_back(inQuotes(title) + " (" + text +
                                              ") is not counted; add it if it is an extra charge.");
                continue;
            }
            WrittenRow& row = rows.emplace_back(written);
            row.amount = amount;
            row.words = words;
            row.plan = planOf(column);
            row.cells[QuoteRole::Price] = text;
            row.headings[QuoteRole::Price] = title;
        }
        const auto isThis = [&](const ListedPrice& price) { return price.line == machine.line && machine.line > 0; };
        if (rows.empty() && std::ranges::none_of(m_list.skipped, isThis))
            m_list.skip(machine, "It has no price");
        for (WrittenRow& row : rows)
            m_list.written.push_back(std::make_shared<const WrittenRow>(std::move(row)));
    }

    /// Returns why the price cannot be read; empty when it can.
    std::string readPrice(const PriceColumn& column, ListedPrice& price)
    {
        const PlanWords plan = planOf(column);
        if (plan.owned)
            return notRentReason;
        if (!plan.plan)
            return "The plan is not on demand, spot, flex-start, serverless or a term such as 6 months";
        price.plan = *plan.plan;
        if (plan.days > 0)
            price.minTermDays = price.maxTermDays = plan.days;
        price.upfrontShare = plan.prepaid ? 1 : 0;
        const PriceWords words = wordsOf(column);
        if (!words.period)
            m_list.notice("The sheet gives no billing period; prices are assumed to be hourly.");
        if (words.currency.empty())
            m_list.notice("The sheet names no currency; the prices are treated as US dollars.");
        if (words.startingAt) {
            price.listing = Listing::Doubtful;
            price.addNote("A \"from\" price.");
            m_list.notice("A \"from\" price is ranked as advertised, and not recommended.");
        }
        price.perDevice = words.scope == PriceScope::Device;
        price.perMachine = words.scope == PriceScope::Machine && !words.wholeOrder;
        price.scopeAssumed = !words.scope;
        const PricePeriod period = words.period.value_or(PricePeriod::Hour);
        using namespace units;
        const std::array spans{hour, day, month, year, price.term(), second, minute, 7 * day};
        const double hours = spans[static_cast<size_t>(period)] / hour;
        if (hours == 0)
            return "A price for the whole term needs a term";
        const std::optional<double> amount = amountIn(column, hours <= 1);
        if (!amount)
            return m_cells[column.index].empty() ? "No price" : "The price is not a number";
        const auto rate = dollarRate(m_list, m_options, words.currency);
        if (!rate)
            return missingRateReason(words.currency);
        price.usdPerHour = *amount * *rate / hours;
        if (*rate != 1 || period != PricePeriod::Hour)
            price.addNote(asQuoted(*amount, words.currency, period, *rate));
        return readUpfront(price, words.currency);
    }

    static std::string asQuoted(double amount, const std::string& currency, PricePeriod period, double rate)
    {
        return "Quoted as " + exactNumber(amount) + " " + (currency.empty() ? "USD" : currency) +
               (period == PricePeriod::Term ? " for the " : " ") + lowerCase(labelOf(period)) +
               (rate == 1 ? "." : ", at " + exactNumber(rate) + " USD each.");
    }

    const TextTable& m_table;
    const ImportOptions& m_options;
    PriceList& m_list;
    PriceWords m_title;
    PlanWords m_titlePlan;
    std::string m_remarks;
    std::vector<std::string> m_cellsAbove;
    std::map<QuoteRole, size_t> m_columnOf;
    std::vector<PriceColumn> m_priceColumns;
    std::unordered_map<std::string, PriceWords> m_words;
    std::unordered_map<std::string, PlanWords> m_plans;
    std::unordered_map<std::string, std::optional<Date>> m_dates;
    std::unordered_map<std::string, Stock> m_stocks;
    std::unordered_map<std::string, double> m_speeds;
    size_t m_row = 0;
    std::vector<std::string> m_cells; ///< Of that row.
};

} // namespace

void readQuotes(TextTable& table, const ImportOptions& options, PriceList& list)
{
    if (options.asWritten && table.rows.size() > 10 * maxQuotes)
        throw InputError(list.name, "",
                         "a quote sheet has at most 1,000 rows; import a longer price list into the catalog");
    list.prices.reserve(std::min(table.rows.size(), maxListedPrices));
    turnUpright(table, options, list);
    for (SheetBlock& block : sheetBlocks(table, list)) {
        if (block.table.rows.empty() && !list.columns.empty())
            continue;
        const std::vector<QuoteColumn> columns = quoteColumns(block.table, options);
        const auto earlier = static_cast<std::ptrdiff_t>(list.columns.size());
        for (const QuoteColumn& column : columns) {
            if (std::ranges::count(list.columns.begin(), list.columns.begin() + earlier, column.heading,
                                   &QuoteColumn::heading) == 0)
                list.columns.push_back(column);
        }
        QuoteSheet sheet(block, columns, options, list);
        for (size_t row = 0; row < block.table.rows.size(); ++row) {
            sheet.readRow(row);
            block.table.rows[row] = TextRow();
        }
    }
    std::vector<std::string> unused;
    for (const QuoteColumn& column : list.columns) {
        if (list.format == PriceFormat::Quotes &&
            (column.role == QuoteRole::Ignored ||
             (!options.asWritten && column.role > QuoteRole::Delivery && column.role != QuoteRole::Type)) &&
            !column.example.empty() && column.heading != "form" && column.heading != "listing" &&
            column.heading != "device_share")
            unused.push_back(inQuotes(column.heading));
    }
    if (!unused.empty())
        list.notice(std::string(options.asWritten ? "The" : "For catalog prices, the") +
                    (unused.size() == 1 ? " following column is" : " following columns are") +
                    " not used: " + listInWords(unused) + ".");
}

} // namespace ridgepoint
