#include "store/prices/sheet_quotes.h"

#include "catalog/market_price.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "scenario/scenario.h"
#include "store/files.h"
#include "store/prices/device_names.h"
#include "store/prices/list_facts.h"
#include "store/prices/price_file.h"
#include "store/prices/quote_cells.h"
#include "store/prices/quote_phrases.h"
#include "store/text_decoding.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <QString>

namespace ridgepoint {

namespace {

bool saysAnyOf(std::string_view text, std::initializer_list<const char*> words)
{
    const std::string lower = lowerCase(text);
    return std::ranges::any_of(words, [&](const char* word) { return lower.find(word) != std::string::npos; });
}

/// A quote typed as "Label: value" lines becomes two columns. Any other text stays as it is.
std::string withLabelsAsColumn(std::string bytes)
{
    constexpr size_t longestLabel = 40, longestLetter = 20'000;
    if (bytes.size() > longestLetter || bytes.starts_with("PK"))
        return bytes;
    const std::vector<std::string> lines = split(decodeText(bytes), '\n');
    std::string table = "sep=\t\n";
    size_t labeled = 0;
    for (std::string line : lines) {
        std::erase(line, '"');
        if (const size_t colon = line.find(": "); colon < longestLabel && line.find_first_of(",;\t|") > colon) {
            line.replace(colon, 2, "\t");
            ++labeled;
        }
        table += line + '\n';
    }
    return labeled >= 3 && 2 * labeled >= lines.size() ? table : bytes;
}

struct NamedChip {
    DeviceMatch match;
    DeviceName name;
};

/// The longest run of words that names a chip, as "8x H100 SXM" does in "Dell XE9680, 8x H100 SXM, 2 TB". A name of
/// one or two words must fit whole, so that an "RTX 5090 D" does not pass for another card.
NamedChip chipIn(const std::string& text, const DeviceNames& names, double memoryGb)
{
    constexpr size_t mostWords = 30, longestName = 7, shortestDescription = 4;
    NamedChip found{names.match(text, "", memoryGb), parseDeviceName(text)};
    std::vector<std::string> words = split(text, ' ');
    words.resize(std::min(words.size(), mostWords));
    const bool described = words.size() >= shortestDescription || saysAnyOf(text, {"server", "node", "cluster"});
    for (size_t length = std::min(longestName, words.size()); described && length > 0; --length) {
        for (size_t first = 0; found.match.candidates.empty() && first + length <= words.size(); ++first) {
            const auto from = words.begin() + static_cast<std::ptrdiff_t>(first);
            const std::string part = join({from, from + static_cast<std::ptrdiff_t>(length)}, " ");
            found = {names.match(part, "", memoryGb), parseDeviceName(part)};
        }
    }
    return found;
}

class RowAsQuote {
public:
    RowAsQuote(const WrittenRow& row, const Catalog& catalog, const ImportOptions& options, Date date)
        : m_row(row), m_catalog(catalog), m_options(options), m_date(date), m_assumed(row.assumed)
    {
    }

    /// Returns why the row is no quote; empty when it is one.
    std::string read(const DeviceNames& names, PriceList& list)
    {
        if (std::string problem = readHardware(names); !problem.empty())
            return problem;
        if (m_row.plan.plan == PricingModel::Spot || m_row.plan.plan == PricingModel::Flex ||
            m_row.plan.plan == PricingModel::Serverless)
            return "Spot, flex-start and serverless prices do not guarantee capacity; import them into the catalog";
        readVendor();
        readTerm();
        readCurrency(list);
        readPrice();
        readRamp();
        readPrepayment();
        readDates();
        readPlace();
        return m_quote.price > 0 && m_quote.price <= 1e14 ? "" : "The price is out of range";
    }

    SheetQuote result() const { return {m_quote, m_assumed}; }

private:
    using Role = QuoteRole;

    void assume(std::string sentence) { m_assumed.push_back(std::move(sentence)); }

    std::string readHardware(const DeviceNames& names)
    {
        const ListedPrice& machine = m_row.machine;
        const std::string& text = machine.device.empty() ? machine.instance : machine.device;
        const auto answer = m_options.accelerators.find(text);
        NamedChip chip = chipIn(text, names, machine.deviceMemoryGb);
        for (const double memory :
             {machine.deviceMemoryGb / std::max(1.0, machine.devices), machine.deviceMemoryGb / 8, 0.0}) {
            if (chip.match.candidates.empty() && machine.deviceMemoryGb > 0 && (memory > 0 || machine.memoryMayBeHosts))
                chip = chipIn(text, names, memory);
        }
        if (answer != m_options.accelerators.end())
            chip.match = names.match(answer->second, "", 0);
        if (chip.match.candidates.empty())
            return inQuotes(text) + " is not an accelerator in the catalog; if it is part of an order, add its " +
                   m_row.cell(Role::Price) + " to that price";
        m_chip = chip.match.candidates.front();
        if (chip.match.settled()) {
            m_quote.accelerator = m_chip->id;
        } else {
            std::vector<std::string> fitting(chip.match.candidates.size());
            std::ranges::transform(chip.match.candidates, fitting.begin(), &Accelerator::shortName);
            assume(inQuotes(text) + " may be " + listInWords(fitting, "or") +
                   (chip.match.mayBeOther ? ", or another card." : "."));
        }
        const double devices = countDevices(chip.name);
        if (!(devices >= 1 && devices <= 1e6) || devices != std::floor(devices))
            return "The number of devices is not a whole number from 1 to a million";
        m_quote.devices = static_cast<int>(devices);
        return {};
    }

    double countDevices(const DeviceName& name)
    {
        constexpr double usualServer = 8;
        const std::string heading = m_row.heading(Role::Devices);
        CountWords counts = countsIn(m_row.cell(Role::Devices), m_row.decimalMark);
        const CountWords machines = countsIn(m_row.cell(Role::Machines), m_row.decimalMark);
        counts.servers = std::max({counts.servers, machines.servers, machines.bare});
        const double named = name.count > 0 ? name.count : name.usualCount;
        const bool countsServers = saysAnyOf(heading, {"node", "server"}) && !saysAnyOf(heading, {"gpu"});
        const bool countsItems = named > 0 && counts.servers == 0 &&
                                 !saysAnyOf(heading, {"gpu", "device", "chip", "card", "accel"}) &&
                                 (named <= usualServer || counts.bare < named);
        if (counts.bare > 0 && counts.devices == 0) {
            (countsServers || countsItems ? counts.servers : counts.devices) = counts.bare;
            m_unitIsServer = countsServers || countsItems;
            if (countsItems && counts.bare > 1)
                assume("The quantity is assumed to count servers of " + formatCount(named, "device") + ".");
        }
        if (counts.servers > 0 && counts.devices > 0 &&
            (saysAnyOf(heading, {"per ", "/"}) || counts.devices <= usualServer))
            counts.devices *= counts.servers;
        m_serverSize = counts.servers > 0 && counts.devices > 0 ? counts.devices / counts.servers
                       : named > 0 && (named <= usualServer || name.usualCount > 0 || counts.servers > 0) ? named
                       : m_chip->podMachineDevices > 0 ? m_chip->podMachineDevices
                                                       : usualServer;
        double devices = counts.devices > 0   ? counts.devices
                         : counts.servers > 0 ? counts.servers * m_serverSize
                                              : named;
        if (counts.devices == 0 && counts.servers > 0 && named == 0)
            assume("A server is assumed to hold " + formatCount(m_serverSize, "device") + ".");
        if (const double least = m_row.machine.minDevices; least > devices) {
            assume("The order is raised to the minimum of " + formatCount(least, "device") + ".");
            m_devicesPriced = devices;
            devices = least;
        } else if (least > 0 && least < devices) {
            assume("The minimum of " + formatFixed(least, 0) + " is treated as a minimum order, so all " +
                   formatFixed(devices, 0) +
                   " are paid for. If the rest are billed only as used, enter it under Minimum billed.");
        }
        if (devices == 0 && m_row.cell(Role::Devices).empty()) {
            assume("No quantity is given; one device is assumed.");
            devices = 1;
        }
        m_devicesPriced = m_devicesPriced > 0 ? m_devicesPriced : devices;
        m_serverSize = std::min(m_serverSize, m_devicesPriced);
        return devices;
    }

    void readVendor()
    {
        constexpr size_t longestName = 60;
        m_quote.vendor = m_row.machine.provider.empty() ? m_options.provider : m_row.machine.provider;
        if (const std::vector<std::string> lines = split(m_row.remarks, '\n');
            m_quote.vendor.empty() && !lines.empty() && lines.front().size() <= longestName) {
            m_quote.vendor = lines.front();
            assume("The vendor's name is taken from the title.");
        }
        m_quote.id = idFromName(m_quote.vendor).substr(0, longestName);
        m_quote.id = m_quote.id.empty() ? "quote" : m_quote.id;
        m_quote.reference = m_row.cell(Role::Reference);
        m_quote.notes = m_row.cell(Role::Note);
        for (std::string* text : {&m_quote.vendor, &m_quote.reference, &m_quote.notes})
            *text = QString::fromStdString(*text).left(1000).toStdString();
    }

    void readTerm()
    {
        const std::string cell = m_row.cell(Role::PricingModel);
        const PlanWords &plan = m_row.plan, ofType = planWords(m_row.cell(Role::Type));
        const bool noTerm = !plan.plan && !plan.owned && m_row.cell(Role::Type).empty();
        const PlanWords ofRest = noTerm ? planWords(m_row.cell(Role::Unit) + " " + m_row.remarks) : PlanWords{};
        const PlanWords& kind = ofType.owned ? ofType : plan.owned ? plan : ofRest;
        m_quote.type = !kind.owned ? QuoteType::Rent : kind.leased ? QuoteType::Lease : QuoteType::Buy;
        if (ofRest.owned)
            assume(std::string("It is treated as a ") + (kind.leased ? "lease" : "purchase") +
                   ", from the words around the price.");
        m_typeIsOpen = noTerm && !kind.owned && cell.empty();
        if (m_quote.type == QuoteType::Buy)
            return;
        double months = plan.days > 0 ? plan.days * units::day / units::month : plan.plan ? termMonths(*plan.plan) : 0;
        if (months == 0 && (saysAnyOf(cell, {"monthly", "month-to-month", "month to month"})))
            months = 1;
        if (months > 0 && months <= 120) {
            const bool whole = std::abs(months - std::round(months)) < 1e-3;
            m_quote.term = whole ? std::round(months) * units::month : plan.days * units::day;
        } else if (plan.plan == PricingModel::OnDemand && m_quote.type == QuoteType::Rent) {
            m_quote.minimumDevices = 0;
        } else if (!cell.empty()) {
            assume("No term of up to ten years can be read from " + inQuotes(cell) + ".");
        }
    }

    void readCurrency(PriceList& list)
    {
        const std::string& code = m_row.words.currency;
        if (code.empty())
            assume("No currency is named; US dollars are assumed.");
        if (code.empty() || code == "USD")
            return;
        m_quote.currency = code.substr(0, 20);
        m_quote.usdPerCurrency = dollarRate(list, m_options, code);
        const std::vector<std::string> fitting = split(code, '/');
        for (const std::string& one : fitting) {
            if (m_quote.usdPerCurrency && m_options.usdPerUnit.contains(one))
                m_quote.currency = one;
        }
        if (m_quote.currency.size() > 3 && fitting.size() > 1)
            assume("The currency sign may mean " + listInWords(fitting, "or") + ".");
    }

    /// One way to read the price: for so many devices and so long.
    struct Reading {
        double devices = 1;
        PricePeriod period = PricePeriod::Hour;
    };

    /// A purchase is set against the rent of this long, which is near enough to tell one device from eight.
    Duration spanOf(PricePeriod period) const
    {
        using namespace units;
        const Duration term = m_quote.type == QuoteType::Buy ? 15 * month : m_quote.term.value_or(year);
        return std::array{hour, day, month, year, term, second, minute, 7 * day}.at(static_cast<size_t>(period));
    }

    std::vector<Reading> possibleReadings() const
    {
        const PriceWords& words = m_row.words;
        const std::string said =
            m_row.cell(Role::Price) + " " + m_row.cell(Role::Unit) + " " + m_row.heading(Role::Price);
        const bool total = saysAnyOf(said, {"total", "tcv", "contract value", "lump", "extended", "gesamt"});
        // A purchase in a column of hourly prices is not priced by the hour, nor by what else that heading says.
        const bool bought = m_quote.type == QuoteType::Buy;
        const bool ownTotal = saysAnyOf(m_row.cell(Role::Price) + m_row.cell(Role::Unit), {"total"}) &&
                              !priceWords(m_row.cell(Role::Price) + " " + m_row.cell(Role::Unit)).period;
        std::vector<double> scopes{1, m_serverSize, m_devicesPriced};
        if (ownTotal || words.wholeOrder || (total && !words.scope))
            scopes = {m_devicesPriced};
        else if (words.scope && !(bought && words.period && words.period != PricePeriod::Term))
            scopes = {words.scope == PriceScope::Device ? 1 : m_serverSize};
        else if (saysAnyOf(said, {"unit price", "unit cost", "each"}) && m_unitIsServer)
            scopes = {m_serverSize};
        std::vector<PricePeriod> periods{PricePeriod::Hour, PricePeriod::Month, PricePeriod::Term};
        if (bought || ownTotal || (total && !words.period))
            periods = {PricePeriod::Term};
        else if (words.period)
            periods = {*words.period};
        else if (m_quote.minimumDevices)
            periods.pop_back();
        scopes.erase(std::unique(scopes.begin(), scopes.end()), scopes.end());
        std::vector<Reading> readings;
        for (const PricePeriod period : periods) {
            for (const double devices : scopes)
                readings.push_back({devices, period});
        }
        return readings;
    }

    /// The most expensive that is anywhere near the market; if none is, the nearest. Without a market or a rate to
    /// go by, the most expensive of all.
    Reading likeliestOf(const std::vector<Reading>& readings) const
    {
        const std::optional<MoneyRate> typical = askedPrices(m_catalog)[m_chip].typical();
        const bool nearDollar =
            m_quote.currency.empty() || saysAnyOf(m_quote.currency, {"eur", "gbp", "chf", "cad", "aud", "sgd", "nzd"});
        // Times the typical on-demand price. A lease leaves out the running costs, and a term earns a discount.
        const double highest = m_quote.type == QuoteType::Lease ? 1 : m_quote.term ? 1.6 : 2.5;
        const auto rank = [&](const Reading& reading) {
            const MoneyRate each = per(m_row.amount * m_quote.usdPerCurrency.value_or(1) / reading.devices * units::usd,
                                       spanOf(reading.period));
            if (!typical || !(nearDollar || m_quote.usdPerCurrency))
                return std::pair(0.0, each.base);
            const double ratio = each / *typical;
            return std::pair(-std::max({1.0, ratio / highest, 0.2 / ratio}), each.base);
        };
        return std::ranges::max(readings, {}, rank);
    }

    void readPrice()
    {
        const std::vector<Reading> readings = possibleReadings();
        const Reading reading = readings.size() == 1 ? readings.front() : likeliestOf(readings);
        const double whole = m_row.amount / reading.devices * m_quote.devices;
        const Duration span = spanOf(reading.period);
        if (reading.period == PricePeriod::Term && m_typeIsOpen) {
            m_quote.type = QuoteType::Buy;
            assume("A total with no term is treated as a purchase.");
        }
        m_quote.per = reading.period == PricePeriod::Term ? QuoteUnit::Total
                      : span >= units::month              ? QuoteUnit::Month
                                                          : QuoteUnit::DeviceHour;
        m_quote.price =
            roundToDigits(m_quote.per == QuoteUnit::Total   ? whole
                          : m_quote.per == QuoteUnit::Month ? whole / (span / units::month)
                                                            : m_row.amount / reading.devices / (span / units::hour),
                          12);
        const std::string how =
            (reading.devices == 1                 ? "one device"
             : reading.devices == m_devicesPriced ? "all " + formatCount(reading.devices, "device")
                                                  : "a server of " + formatCount(reading.devices, "device")) +
            (m_quote.type == QuoteType::Buy ? "" : ", " + lowerCase(labelOf(reading.period)));
        if (readings.size() > 1)
            assume("The sheet does not say what " + inQuotes(m_row.cell(Role::Price)) + " pays for; it is treated as " +
                   how + ".");
        else if (m_quote.price != m_row.amount)
            assume(inQuotes(m_row.cell(Role::Price)) + " pays for " + how + ", and is converted.");
        if (m_row.words.startingAt)
            assume("It is a \"from\" price; the real one may be higher.");
        if (m_typeIsOpen && m_quote.type == QuoteType::Rent)
            assume("No term is stated. Enter one, or set Minimum billed to 0 if the price is on demand.");
    }

    static bool isBlank(const std::string& cell)
    {
        return std::ranges::count(std::array<std::string, 8>{"", "-", "–", "—", "no", "none", "n/a", "0"},
                                  lowerCase(cell)) > 0;
    }

    void readRamp()
    {
        const std::string cell = m_row.cell(Role::Ramp), note = m_row.cell(Role::Note) + '\n' + m_row.remarks;
        std::string text = cell;
        for (const std::string& line : split(note, '\n')) {
            if (const size_t at = lowerCase(line).find("ramp"); at != std::string::npos && cell.empty())
                text = line.substr(at, line.find(". ", at) - at);
        }
        if (isBlank(text))
            return;
        const std::optional<NumberMap> ramp =
            m_quote.type == QuoteType::Rent ? rampIn(text, m_quote.devices) : std::nullopt;
        if (ramp)
            m_quote.ramp = *ramp;
        else
            assume("The ramp " + inQuotes(text) + " is not read, so all devices are paid for from the start.");
    }

    void readPrepayment()
    {
        const std::string cell = m_row.cell(Role::Upfront), heading = m_row.heading(Role::Upfront);
        const bool bought = m_quote.type == QuoteType::Buy;
        const double figure = parseTypedNumber(figureIn(cell), m_row.decimalMark).value_or(0);
        const std::optional<Duration> span = spanIn(cell);
        std::optional<double> share = prepaidShareIn(cell + " prepaid");
        if (!share && span && m_quote.term)
            share = std::min(1.0, *span / *m_quote.term);
        else if (!share && !span && figure > 0 && (figure <= 1 || (figure <= 100 && saysAnyOf(heading, {"%"}))))
            share = saysAnyOf(heading, {"%"}) && figure >= 1 ? figure / 100 : figure;
        else if (!share && figure == 0 && stockIn(cell) == Stock::In)
            share = 1;
        const bool isAmount = !share && !span && figure > 1 && !saysAnyOf(cell, {"%"});
        if (!share && !isAmount && !isBlank(cell) && !figureIn(cell).starts_with('0'))
            assume(inQuotes(heading + ": " + cell) + " is not read.");
        for (const std::string& text :
             {m_row.cell(Role::Payment), m_row.cell(Role::PricingModel), m_row.cell(Role::Note), m_row.remarks}) {
            if (share || bought)
                break;
            share = prepaidShareIn(text);
            if (share > 0)
                assume(formatPercent(share.value_or(0), 3) + " is treated as prepaid, from " + inQuotes(trimmed(text)) +
                       ".");
            else if (!share && !isAmount && mentionsPrepayment(text))
                assume("The prepayment in " + inQuotes(trimmed(text)) + " is not read.");
        }
        m_quote.prepaidShare = bought ? 0 : share.value_or(0);
        if (isAmount)
            addOnTop(figure * (priceWords(cell + " " + heading).scope == PriceScope::Device ? m_quote.devices : 1),
                     heading + " of " + cell);
    }

    void addOnTop(double amount, const std::string& what)
    {
        const std::string currency = priceWords(m_row.cell(Role::Upfront)).currency;
        if (m_quote.type != QuoteType::Buy && !m_quote.term) {
            m_quote.minimumDevices.reset();
            return assume(what + " is not counted, since there is no term to spread it over.");
        }
        if (currency.size() == 3 && currency != (m_quote.currency.empty() ? "USD" : m_quote.currency))
            return assume(what + " is not counted, since it is in a different currency than the price.");
        const double value = m_quote.contractValue();
        m_quote.prepaidShare =
            m_quote.type == QuoteType::Buy ? 0 : (value * m_quote.prepaidShare + amount) / (value + amount);
        m_quote.price = roundToDigits(value + amount, 12);
        m_quote.per = QuoteUnit::Total;
        assume(what + " is assumed to be paid on top of " + m_row.cell(Role::Price) +
               ", so the price is entered as one total.");
    }

    /// The longest that the catalog knows for this chip when new, so that silence never beats a stated date.
    Duration usualLeadTime() const
    {
        std::optional<Duration> longest;
        for (const Purchase& purchase : m_catalog.purchases()) {
            if (purchase.accelerator == m_chip && !purchase.used)
                longest = std::max(longest, purchase.leadTime);
        }
        return longest.value_or(Ownership{}.leadTime);
    }

    void readDates()
    {
        const std::string expiry = m_row.cell(Role::Expiry), delivery = m_row.cell(Role::Delivery);
        m_quote.validUntil = typedDate(expiry);
        for (const std::string& text : {"valid " + expiry, m_row.cell(Role::Note), m_row.remarks})
            m_quote.validUntil = m_quote.validUntil ? m_quote.validUntil : expiryIn(text, m_row.machine.date);
        if (!m_quote.validUntil &&
            (!isBlank(expiry) || saysAnyOf(m_row.cell(Role::Note) + m_row.remarks, {"valid", "expir"})))
            assume("No clear expiration date can be read" + (expiry.empty() ? "" : " from " + inQuotes(expiry)) + ".");
        if (m_quote.validUntil && *m_quote.validUntil < m_date)
            assume("It expired on " + formatDate(*m_quote.validUntil) + ", so it is ranked but not recommended.");

        const std::optional<Date> day = parseNumber(delivery).value_or(1e5) < 3000 ? std::nullopt : typedDate(delivery);
        const std::optional<Duration> wait =
            day ? std::optional(*day - m_date)
                : spanIn(delivery + " " +
                         m_row.heading(Role::Delivery).substr(m_row.heading(Role::Delivery).find('(') + 1));
        const auto startAfter = [this](Duration time) {
            m_quote.start = std::round(time / units::month * 100) / 100 * units::month;
            return "a start in month " + formatNumber(m_quote.start / units::month);
        };
        const bool unknown = !wait && !saysAnyOf(delivery, {"immediate", "now", "stock"});
        if (wait > Duration{} && wait <= 120 * units::month) {
            assume(inQuotes(day ? formatDate(*day) : delivery) + " is treated as " +
                   startAfter(wait.value_or(Duration{})) + ".");
        } else if (unknown && m_quote.type != QuoteType::Rent && m_row.machine.stock != Stock::In && delivery != "0") {
            assume(
                (isBlank(delivery) ? "No delivery date is given" : "The start " + inQuotes(delivery) + " is not read") +
                ", so the usual lead time is assumed: " + startAfter(usualLeadTime()) + ".");
        } else if (unknown && !isBlank(delivery)) {
            assume("The start " + inQuotes(delivery) + " is not read, so it counts as available today.");
        }
        if (m_row.machine.stock == Stock::Out)
            assume("The sheet says " + inQuotes(m_row.cell(Role::Stock)) +
                   "; enter the month in which it is available.");
    }

    void readPlace()
    {
        const ListedPrice& machine = m_row.machine;
        const std::string& place = machine.country.empty() ? machine.region : machine.country;
        const std::string country = m_catalog.country(place)
                                        ? place
                                        : placeOf(m_catalog, providerIdFor(m_catalog, m_quote.vendor), place).country;
        if (m_catalog.country(country))
            m_quote.country = country;
        else if (!place.empty())
            assume("No country is known for " + inQuotes(place) + ".");
        if (machine.networkGbps > 0 && machine.networkGbps <= 1e6)
            m_quote.network = machine.networkGbps * units::gigabitPerSecond;
        else if (m_quote.type == QuoteType::Rent && m_quote.devices > m_serverSize)
            assume("No network speed is given, so its servers cannot work as one cluster.");
        if (m_quote.type == QuoteType::Rent)
            return;
        const std::string listed = m_row.cell(Role::Includes);
        m_quote.includes = listed.empty() ? inclusionsIn(m_row.cell(Role::Note), false) : inclusionsIn(listed, true);
        std::vector<std::string> added;
        for (const EnumName& part : enumNames<Included>) {
            const bool ofPurchase = part.id == idOf(Included::Support) || part.id == idOf(Included::Network);
            if (std::ranges::count(m_quote.includes, part.id) == 0 && (!ofPurchase || m_quote.type == QuoteType::Buy))
                added.emplace_back(part.id);
        }
        if (!added.empty())
            assume("Added on top of the price: " + listInWords(added) + ".");
    }

    const WrittenRow& m_row;
    const Catalog& m_catalog;
    const ImportOptions& m_options;
    Date m_date;
    std::vector<std::string> m_assumed;
    Quote m_quote;
    const Accelerator* m_chip = nullptr; ///< Or one of those that the name may mean.
    double m_serverSize = 1;
    double m_devicesPriced = 0; ///< The row's quantity, before any minimum raises it.
    bool m_unitIsServer = false;
    bool m_typeIsOpen = false; ///< The sheet names neither a term nor a kind of deal.
};

} // namespace

SheetQuotes readSheetQuotes(std::string bytes, const std::string& name, const Catalog& catalog, Date date,
                            ImportOptions options)
{
    constexpr size_t mostRowsNamed = 12;
    if (static_cast<double>(bytes.size()) * units::byte > maxQuoteSheet)
        throw InputError(name, "", "a quote sheet is at most " + formatBytes(maxQuoteSheet));
    options.asWritten = true;
    PriceList list = readPriceBytes(withLabelsAsColumn(std::move(bytes)), name, options);
    if (list.format != PriceFormat::Quotes)
        throw InputError(
            name, "", "this is a price list (" + std::string(labelOf(list.format)) + "); import it into the catalog");
    const DeviceNames names(catalog);
    std::vector<Quote> quotes;
    SheetQuotes sheet;
    for (const std::shared_ptr<const WrittenRow>& row : list.written) {
        RowAsQuote reader(*row, catalog, options, date);
        if (const std::string problem = reader.read(names, list); !problem.empty()) {
            list.skip(row->machine, problem);
            continue;
        }
        if (quotes.size() == maxQuotes)
            throw InputError(name, "",
                             "a scenario can have at most " + formatCount(maxQuotes, "quote") +
                                 "; import a longer list into the catalog");
        SheetQuote& read = sheet.quotes.emplace_back(reader.result());
        addUnderNewId(quotes, read.quote);
        read.quote.id = quotes.back().id;
    }

    std::ranges::stable_sort(list.skipped, {}, &ListedPrice::line);
    std::vector<std::string> leftOut;
    for (const ListedPrice& row : list.skipped) {
        if (leftOut.size() < mostRowsNamed)
            leftOut.push_back((row.line > 0 ? "Line " + std::to_string(row.line) : inQuotes(row.provider)) +
                              " was skipped. " + row.reason + ".");
    }
    if (list.skipped.size() > leftOut.size())
        leftOut.push_back("So were " + std::to_string(list.skipped.size() - leftOut.size()) + " more.");
    if (sheet.quotes.empty()) {
        const auto has = [&](QuoteRole role) { return std::ranges::count(list.columns, role, &QuoteColumn::role) > 0; };
        const bool headed = has(QuoteRole::Price) && (has(QuoteRole::Device) || has(QuoteRole::Instance));
        throw InputError(
            name, "",
            "no quote was found. " +
                (headed && !leftOut.empty()
                     ? join(leftOut, " ")
                     : "It needs column headers for at least the GPU and the price, and a row under them."));
    }
    sheet.notices = std::move(leftOut);
    sheet.notices.insert(sheet.notices.end(), list.notices.begin(), list.notices.end());
    return sheet;
}

SheetQuotes loadSheetQuotes(const std::string& path, const Catalog& catalog, Date date, const ImportOptions& options)
{
    return readSheetQuotes(readFile(path, maxQuoteSheet), path, catalog, date, options);
}

} // namespace ridgepoint
