#pragma once

#include "store/prices/price_list.h"

// The headings and cells of a sheet of quotes, as people write them.
namespace ridgepoint {

/// The user's choice for each heading, or else a guess.
std::vector<QuoteColumn> quoteColumns(const TextTable& table, const ImportOptions& options);
bool hasQuoteColumns(const TextTable& table, const ImportOptions& options);

/// What words such as "EUR per GPU-hour" say about a price.
struct PriceWords {
    std::optional<PriceScope> scope;
    std::optional<PricePeriod> period;
    std::string currency;    ///< A code; "$" or "JPY/CNY" for a sign that fits several.
    bool wholeOrder = false; ///< The "machine" is a cluster.
    bool startingAt = false;

    /// With what these words leave open taken from the others.
    PriceWords orElse(const PriceWords& others) const;
};
PriceWords priceWords(std::string_view text);
/// From the lines above a sheet's heading.
PriceWords titleWords(std::string_view title);

struct PlanWords {
    std::optional<PricingModel> plan;
    double days = 0; ///< Of a reservation or a lease.
    bool prepaid = false;
    bool owned = false; ///< A purchase or a lease.
    bool leased = false;
};
/// A bare number counts in the heading's unit.
PlanWords planWords(std::string_view text, std::string_view heading = {});

/// One price of a sheet, with all that its row and its surroundings say.
struct WrittenRow {
    ListedPrice machine;
    double amount = 0;
    PriceWords words;
    PlanWords plan; ///< Without one where the sheet names none.
    char decimalMark = '.';
    std::map<QuoteRole, std::string> cells, headings;
    std::string remarks; ///< The title and footnotes that bear on it, a line each.
    std::vector<std::string> assumed;

    std::string cell(QuoteRole role) const { return cells.contains(role) ? cells.at(role) : ""; }
    std::string heading(QuoteRole role) const { return headings.contains(role) ? headings.at(role) : ""; }
};

/// The digits and marks of the one number in a text such as "€ 1.234,50 / month"; empty when there is not just one.
std::string figureIn(std::string_view text);
/// The one number in a text, below zero for a credit written as "-$100", "($100)", "100-" or "100 CR".
std::optional<double> accountingAmount(std::string_view text, char decimalMark = '.');

/// Gigabits a second from "3.2 Tbps", "8x400G IB" or "400 GB/s". Zero for none, and for a link inside the machine.
double networkSpeedIn(std::string_view text, char decimalMark);
Stock stockIn(std::string_view text);

/// None for a day that can be read in two ways, such as 01/02/2026.
std::optional<Date> typedDate(std::string_view text);

} // namespace ridgepoint
