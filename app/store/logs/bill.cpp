#include "store/logs/bill.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/files.h"
#include "store/logs/clock.h"
#include "store/logs/header.h"
#include "store/logs/text.h"
#include "store/prices/quote_cells.h"
#include "store/text_decoding.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <unordered_map>

#include <QDate>
#include <QLocale>

namespace ridgepoint {

namespace {

class BillReader {
public:
    BillReader(LogText& text, std::vector<std::string> wanted) : m_text(text), m_wanted(std::move(wanted))
    {
        for (std::string& words : m_wanted)
            words = lowerCase(withoutFullWidth(words));
    }

    std::vector<BillLine> read()
    {
        constexpr size_t mostLinesAboveHeader = 20;
        std::string row;
        bool inQuotedCell = false;
        while (const auto line = m_text.nextLine()) {
            // A quoted cell may run over several lines.
            if (row.append(*line).size() > longestLogLine)
                fail("a quotation mark is still open after a million characters");
            inQuotedCell = inQuotedCell != (std::ranges::count(*line, '"') % 2 == 1);
            if (inQuotedCell)
                continue;
            if (m_headerRow.empty() && m_text.lineNumber() <= mostLinesAboveHeader)
                tryHeader(row);
            else if (m_headerRow.empty())
                break;
            else if (row != m_headerRow && !row.starts_with("# ") && !row.starts_with("```") &&
                     row.find_first_not_of(",;\t\" \r") != std::string::npos)
                addRow(row);
            row.clear();
        }
        if (!m_headerRow.empty() && !row.empty())
            fail("the file ends inside quotation marks");
        if (!m_headerRow.empty() && !m_hasRows)
            throw InputError(m_text.fileName(), "", "the bill has a header but no rows with an amount");
        if (!m_hasRows)
            throw InputError(m_text.fileName(), "",
                             "this is not a bill; use a FOCUS export with ChargePeriodStart and "
                             "BilledCost, or a table with the columns month and amount");
        return std::move(m_lines);
    }

private:
    enum Part { Start, Amount, CurrencyCode, Quantity, Unit, Vendor, Service, Sku, Description, PartCount };

    [[noreturn]] void fail(const std::string& cause) const
    {
        throw InputError(m_text.fileName(), "line " + std::to_string(m_text.lineNumber()), cause);
    }

    /// Its letters alone, in lower case, and without a unit in brackets or a currency's code.
    static std::string headingKey(std::string_view heading)
    {
        std::string key = lowerCase(heading.substr(0, heading.find_first_of("([")));
        std::erase_if(key, [](char c) { return c < 'a' || c > 'z'; });
        const std::string code = lowerCase(priceWords(heading).currency);
        return code.size() == 3 && key.size() > 3 && key.ends_with(code) ? key.substr(0, key.size() - 3) : key;
    }

    void tryHeader(const std::string& row)
    {
        // The first name that is there counts. EffectiveCost spreads prepayments over time, and what was approved is
        // cash.
        constexpr std::array<std::string_view, PartCount> names{
            "chargeperiodstart billingperiodstart month period billingmonth billingperiod date invoicedate",
            "billedcost amount billed total cost spend invoiced actual",
            "billingcurrency currency",
            "consumedquantity hours serverhours instancehours nodehours gpuhours devicehours",
            "consumedunit",
            "providername serviceprovidername provider vendor",
            "servicename",
            "skuid",
            "chargedescription description item"};
        for (const char delimiter : {',', ';', '\t', '|'}) {
            m_header.delimiter = delimiter;
            m_header.splitRow(row, m_cells);
            std::vector<std::string> keys(std::min(m_cells.size(), maxCsvColumns));
            std::transform(m_cells.begin(), m_cells.begin() + std::ssize(keys), keys.begin(), headingKey);
            for (size_t part = 0; part < PartCount; ++part) {
                m_places[part] = std::string::npos;
                for (const std::string& name : split(names[part], ' ')) {
                    if (const auto found = std::ranges::find(keys, name);
                        found != keys.end() && m_places[part] == std::string::npos)
                        m_places[part] = static_cast<size_t>(found - keys.begin());
                }
            }
            if (m_places[Start] == std::string::npos || m_places[Amount] == std::string::npos)
                continue;
            m_headerRow = row;
            m_columns = m_cells.size();
            m_isFocus = keys[m_places[Amount]] == "billedcost";
            m_currency = priceWords(cell(Amount)).currency;
            m_countsDevices = priceWords(cell(Quantity)).scope == PriceScope::Device;
            return;
        }
    }

    std::string_view cell(Part part) const
    {
        return m_places[part] < m_cells.size() && m_cells[m_places[part]] != "NULL" ? m_cells[m_places[part]] : "";
    }

    std::optional<double> number(Part part) const
    {
        const char mark = m_header.delimiter == ';' ? ',' : '.';
        const std::optional<double> plain = mark == '.' ? parseNumber(cell(part)) : std::nullopt;
        if (cell(part).empty())
            return std::nullopt;
        return plain ? plain : accountingAmount(cell(part), mark);
    }

    /// Hours that were passed over would turn a variance of usage into one of price.
    double hoursOfRow() const
    {
        const std::optional<double> hours = number(Quantity);
        const std::string text = hours ? "" : lowerCase(cell(Quantity));
        if ((!text.empty() && text != "-" && text != "n/a" && text != "null") || std::abs(hours.value_or(0)) > 1e15)
            fail(inQuotes(cell(Quantity)) + " is not a number of hours");
        return hours.value_or(0);
    }

    Date monthOfRow()
    {
        const std::string_view text = cell(Start);
        std::optional<Date> day = text.size() >= 7 && text[4] == '-' ? parseDate(text.substr(0, 7)) : std::nullopt;
        for (const char* format : {"MMM yyyy", "MMMM yyyy", "MMM-yyyy", "MMM-yy", "M/yyyy", "M.yyyy", "yyyy/M"}) {
            if (day || text.size() > 14)
                break;
            const QDate named =
                QLocale::c().toDate(QString::fromStdString(std::string(text)), QString::fromLatin1(format));
            day = parseDate(named.addYears(named.year() < 2000 ? 100 : 0).toString(u"yyyy-MM").toStdString());
        }
        if (const auto seconds = day ? std::nullopt : m_clock.read(text))
            day = parseDate(formatDate({static_cast<int>(*seconds / 86'400)}).substr(0, 7));
        if (!day)
            fail(inQuotes(text) + " is not a date; write it as 2027-01 or 2027-01-31");
        if (m_clock.guessedOrder())
            fail(inQuotes(text) + " could be day-first or month-first; write it as 2027-01 or 2027-01-31");
        return *day;
    }

    /// From its column, else from the amount's own sign or heading.
    std::string currencyOfRow() const
    {
        std::string code(cell(CurrencyCode));
        if (code.empty() && !parseNumber(cell(Amount)))
            code = priceWords(cell(Amount)).currency;
        if (code.empty() || code == "$")
            code = m_currency;
        code = upperCase(code);
        return code.empty() || code == "$" ? "USD" : code == "€" ? "EUR" : code.substr(0, 20);
    }

    void nameBy(std::initializer_list<Part> parts)
    {
        constexpr size_t longestPart = 300;
        m_name.clear();
        for (const Part part : parts)
            appendPart(m_name, cell(part).substr(0, longestPart), " · ");
    }

    /// Null for a row that is not wanted.
    BillLine* lineOfRow()
    {
        nameBy({Vendor, Service, Sku, Description});
        if (!m_wanted.empty() && std::ranges::none_of(m_wanted, [name = lowerCase(m_name)](const std::string& text) {
                return name.find(text) != std::string::npos;
            }))
            return nullptr;
        const std::string currency = currencyOfRow();
        if (m_lines.size() >= mostBillLines && !m_placeOf.contains(m_name + currency)) {
            nameBy({Vendor, Service});
            m_name += " · all other items";
        }
        const auto [place, isNew] = m_placeOf.try_emplace(m_name + currency, m_lines.size());
        if (isNew && m_lines.size() == 2 * mostBillLines)
            fail("the bill has more than 20,000 different services; export only those of this decision");
        if (isNew)
            m_lines.push_back({m_name.empty() ? "Monthly totals" : m_name, currency});
        return &m_lines[place->second];
    }

    void addRow(const std::string& row)
    {
        m_header.splitRow(row, m_cells);
        // Typed totals may end in their sum, or list months that are still to come.
        if (lowerCase(m_cells.front()).starts_with("total") || (!m_isFocus && cell(Amount).empty()))
            return;
        if (m_cells.size() > m_columns && !m_cells.back().empty())
            fail("the row has more cells than the header; a comma in an amount needs quotation marks");
        const std::optional<double> amount = number(Amount);
        if (!amount || std::abs(*amount) > 1e15)
            fail(inQuotes(cell(Amount)) + " is not an amount");
        m_hasRows = true;
        BillLine* line = lineOfRow();
        if (!line)
            return;
        BillLine::Month& month = line->months[monthOfRow()];
        if (line->months.size() > mostMonths)
            fail("the bill covers more than 20 years");
        month.amount += *amount;
        std::string unit = lowerCase(cell(Unit));
        std::erase_if(unit, [](char c) { return c < 'a' || c > 'z'; });
        const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
            return std::ranges::count(names, unit) > 0;
        };
        if (m_countsDevices || isOneOf({"gpuhours", "gpuhour", "gpuhrs", "devicehours", "acceleratorhours"}))
            month.deviceHours += hoursOfRow();
        else if (m_places[Unit] == std::string::npos ||
                 isOneOf({"hours", "hour", "hrs", "h", "instancehours", "nodehours"}))
            month.hours += hoursOfRow();
    }

    static constexpr size_t mostMonths = 240;

    LogText& m_text;
    std::vector<std::string> m_wanted; ///< In lower case.
    bool m_hasRows = false, m_isFocus = false, m_countsDevices = false;
    std::string m_currency; ///< That the heading of the amounts names.
    LogHeader m_header;
    LogClock m_clock;
    std::string m_headerRow, m_name;
    size_t m_columns = 0;
    std::array<size_t, PartCount> m_places{};
    std::vector<std::string_view> m_cells;
    std::unordered_map<std::string, size_t> m_placeOf;
    std::vector<BillLine> m_lines;
};

} // namespace

std::vector<BillLine> readBill(std::istream& in, const std::string& fileName,
                               const std::function<bool(Bytes)>& progress, const std::vector<std::string>& wanted)
{
    LogText text(in, fileName, progress);
    return BillReader(text, wanted).read();
}

std::vector<BillLine> readBill(const std::string& path, const std::function<bool(Bytes)>& progress,
                               const std::vector<std::string>& wanted)
{
    requireReadableFile(path);
    std::ifstream in(path, std::ios::binary);
    return readBill(in, path, progress, wanted);
}

} // namespace ridgepoint
