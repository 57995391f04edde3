#pragma once

#include "core/named.h"
#include "core/units.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace ridgepoint {

enum class CostPart {
    Compute,
    SpotFallback,
    Hardware,
    Network,
    Support,
    Staff,
    Electricity,
    Rack,
    Storage,
    Egress,
    Migration,
    Delay,
    Resale,
    Credits,
    PriceChange
};
template <>
inline constexpr auto enumNames<CostPart> = std::to_array<EnumName>({{"compute", "Compute"},
                                                                     {"spot_fallback", "Fallback premium"},
                                                                     {"hardware", "Hardware"},
                                                                     {"network", "Network"},
                                                                     {"support", "Support"},
                                                                     {"staff", "Staff"},
                                                                     {"electricity", "Electricity"},
                                                                     {"rack", "Rack fees"},
                                                                     {"storage", "Storage"},
                                                                     {"egress", "Egress"},
                                                                     {"migration", "Porting"},
                                                                     {"delay", "Cost of delay"},
                                                                     {"resale", "Resale"},
                                                                     {"credits", "Credits"},
                                                                     {"price_change", "Rental price changes"}});

constexpr bool isCapital(CostPart part)
{
    return part == CostPart::Hardware || part == CostPart::Network || part == CostPart::Resale;
}

/// What credits can pay for.
constexpr bool isBilledByProvider(CostPart part)
{
    return part == CostPart::Compute || part == CostPart::SpotFallback || part == CostPart::Storage ||
           part == CostPart::Egress || part == CostPart::PriceChange;
}

/// The prices that charges are made at. Each label is what the price is for one of.
enum class PriceId {
    Instance,
    SpotPremium,
    Server,
    Staff,
    Rack,
    Electricity,
    Storage,
    Egress,
    Transfer,
    InputTokens,
    CachedTokens,
    OutputTokens,
    Engineer,
    CurrentBill,
    Delay,
    Credit
};
template <>
inline constexpr auto enumNames<PriceId> = std::to_array<EnumName>({{"instance", "instance-hour"},
                                                                    {"spot_premium", "instance-hour"},
                                                                    {"server", "server"},
                                                                    {"staff", "server-month"},
                                                                    {"rack", "server-month"},
                                                                    {"electricity", "kWh"},
                                                                    {"storage", "GB-month"},
                                                                    {"egress", "GB"},
                                                                    {"transfer", "GB"},
                                                                    {"input_tokens", "M tokens"},
                                                                    {"cached_tokens", "M tokens"},
                                                                    {"output_tokens", "M tokens"},
                                                                    {"engineer", "engineer-month"},
                                                                    {"current_bill", "month"},
                                                                    {"delay", "month"},
                                                                    {"credit", "dollar"}});

/// A price times a quantity, paid at the end of each of a run of months. Month 0 is today. Money that comes in has a
/// negative quantity.
struct Charge {
    CostPart part = CostPart::Compute;
    PriceId price = PriceId::Instance;
    Money unitPrice;
    double quantity = 0; ///< In each month.
    int month = 0;
    int months = 1;
    int resource = 0; ///< Of the plan: what it is paid for.

    Money amount() const { return unitPrice * quantity; }
};

using Charges = std::vector<Charge>;

struct CostParts {
    std::array<Money, enumNames<CostPart>.size()> amounts{};

    Money& operator[](CostPart part) { return amounts[static_cast<size_t>(part)]; }
    Money operator[](CostPart part) const { return amounts[static_cast<size_t>(part)]; }
};

/// Discounts by (1 + rate)^(-month/12), from a table, since a comparison asks many thousand times.
class Discounting {
public:
    explicit Discounting(double yearlyRate);
    double factor(int month) const { return annuity(month, 1); }
    /// The sum of the factors of a run of months.
    double annuity(int firstMonth, int months) const;

private:
    double m_yearlyRate;
    std::vector<double> m_sumBefore;
};

/// (1 + rate)^(−month / 12)
double discountFactor(double yearlyRate, double month);

struct Cost {
    Money total;     ///< Undiscounted, after credits and resale.
    Money low, high; ///< The total at the two ends of the 80% range of speed, purchase price and resale.
    Money presentValue;
    CostParts parts;
    Money liability;  ///< The total commitment: the first term of a contract, or the purchase.
    Money dueUpfront; ///< Paid on signing, after credits.

    /// All that is paid, after credits and before any resale.
    Money cashOut() const { return total - parts[CostPart::Resale]; }
    Money creditsUsed() const { return Money{} - parts[CostPart::Credits]; }
    /// Widens the range to hold both totals.
    void setRange(Money one, Money other)
    {
        low = std::min({total, one, other});
        high = std::max({total, one, other});
    }
};

/// The present value, with credit worth just enough that of two equal payments the one that keeps more is less.
inline Money valueWithCredit(const Cost& cost)
{
    return cost.presentValue + cost.creditsUsed() * 1e-6;
}

/// Without a range or a liability.
Cost costOf(const Charges& charges, const Discounting& discounting);
Money total(const Charges& charges);
Money presentValue(const Charges& charges, const Discounting& discounting);
/// Indexed by month, from 0 to the last with a payment.
std::vector<Money> monthlyTotals(const Charges& charges);
std::vector<CostParts> monthlyParts(const Charges& charges);
/// Summed over these two months and those between.
CostParts partsDueIn(const Charges& charges, size_t firstMonth, size_t lastMonth);

/// Spreads a charge over a span, paying for each month at its end. Its quantity is that of the whole span.
void spreadCharge(Charges& charges, Charge whole, Duration start, Duration length);
/// The month at whose end a moment's cost is paid.
int monthOf(Duration sinceToday);

/// Sets a credit against the bills of the resources for which `isAtProvider` holds, earliest first.
void addCredit(Charges& charges, Money credit, const std::function<bool(int resource)>& isAtProvider = {});

} // namespace ridgepoint
