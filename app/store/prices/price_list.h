#pragma once

#include "store/catalog/layers.h"

#include <functional>
#include <memory>
#include <stdexcept>

namespace ridgepoint {

enum class PriceFormat {
    SkyPilot,
    Gpuhunt,
    Azure,
    AwsList,
    AwsSpot,
    GpuRental,
    Quotes,
    Offers,
    Shared,
    Refresh,
    LiteLlm
};
template <>
inline constexpr auto enumNames<PriceFormat> = std::to_array<EnumName>({{"skypilot", "SkyPilot catalog"},
                                                                        {"gpuhunt", "gpuhunt catalog"},
                                                                        {"azure-retail", "Azure Retail Prices"},
                                                                        {"aws-price-list", "AWS price list"},
                                                                        {"aws-spot-history", "AWS spot history"},
                                                                        {"gpu-rental-prices", "gpu-rental-prices"},
                                                                        {quotesFormat, "Your quotes"},
                                                                        {"offers", "Ridgepoint offers"},
                                                                        {"ridgepoint", "Ridgepoint catalog"},
                                                                        {"refresh", "Published prices"},
                                                                        {"litellm", "LiteLLM model prices"}});

/// What importing does with a price. A superseded one is kept as history, behind a newer price, a quote or an edit.
enum class PriceOutcome { New, Changed, Unchanged, Superseded, Skipped };
template <>
inline constexpr auto enumNames<PriceOutcome> = std::to_array<EnumName>({{"new", "New"},
                                                                         {"changed", "Changed"},
                                                                         {"unchanged", "Unchanged"},
                                                                         {"superseded", "History only"},
                                                                         {"skipped", "Skipped"}});

/// Dollars for a million tokens; zero for one that a list leaves out.
struct TokenPrices {
    double input = 0, cachedInput = 0, output = 0, batchInput = 0, batchOutput = 0;
    double contextTokens = 0;
    std::optional<Date> retires;
};

/// One price as a list gives it. Zero stands for a figure that the list leaves out; previewImport fills in the rest.
struct ListedPrice {
    std::string provider;
    std::string region;
    std::string country;
    std::string instance;
    std::string device; ///< As the list names it; of a hosted API, the catalog's model.
    std::string tier;   ///< Tells apart offers that have no instance name.
    std::string note;
    std::string source; ///< Empty for the list's own.
    double usdPerHour = 0;
    double devices = 0;
    double deviceShare = 0;
    double deviceMemoryGb = 0;
    double vcpus = 0;
    double hostMemoryGb = 0;
    double networkGbps = 0;
    double upfrontShare = 0;
    double upfrontUsd = 0; ///< On top of the price, until it is spread over the term.
    double minTermDays = 0, maxTermDays = 0;
    double minDevices = 0;
    std::shared_ptr<const TokenPrices> tokens; ///< Set when the plan is a hosted API.
    Stock stock = Stock::Unknown;
    std::optional<Date> date;
    std::optional<Date> validUntil, delivery;
    std::optional<Form> form;
    std::optional<Listing> listing;
    PricingModel plan = PricingModel::OnDemand;
    int line = 0;
    bool perDevice = false;    ///< The price is for one device, not the machine.
    bool perMachine = false;   ///< It is said to be for each machine of an order, not for all.
    bool scopeAssumed = false; ///< The sheet says neither.
    bool upfrontPerDevice = false;
    bool memoryMayBeHosts = false; ///< The sheet does not say whose memory it gives.

    bool namedHere = false; ///< The list gave no instance name.
    bool implausible = false;
    PriceOutcome outcome = PriceOutcome::New;
    std::string reason; ///< Why it is skipped, superseded or implausible.
    const Accelerator* accelerator = nullptr;
    double earlierUsdPerHour = 0;

    /// The id of its record in the catalog.
    std::string offerId() const;
    /// Of a commitment or a reservation; otherwise zero.
    Duration term() const;
    /// For all its devices, also where the row was skipped before its price was settled.
    double usdPerMachineHour() const { return usdPerHour * (perDevice && devices > 0 ? devices : 1); }
    /// Its terms and stock, or its token prices, for a preview; empty when it has none.
    std::string termsInWords() const;
    void takeUnstatedTerms(const Offer& offer);
    void addNote(const std::string& sentence);
};

/// What a column of a person's own sheet holds.
enum class QuoteRole {
    Ignored,
    Provider,
    Device,
    Devices,
    Price,
    Unit,
    Currency,
    PricingModel,
    Instance,
    Region,
    Country,
    DeviceMemory,
    Vcpus,
    HostMemory,
    Network,
    Date,
    Note,
    Upfront,
    Minimum,
    Stock,
    Expiry,
    Delivery,
    Machines,
    Ramp,
    Reference,
    Type,
    Includes,
    Payment
};
template <>
inline constexpr auto enumNames<QuoteRole> = std::to_array<EnumName>({{"ignore", "Not used"},
                                                                      {"provider", "Provider"},
                                                                      {"accelerator", "Accelerator"},
                                                                      {"devices", "Number of devices"},
                                                                      {"price", "Price"},
                                                                      {"unit", "Price unit"},
                                                                      {"currency", "Currency"},
                                                                      {"plan", "Plan or term"},
                                                                      {"instance", "Instance"},
                                                                      {"region", "Region"},
                                                                      {"country", "Country"},
                                                                      {"memory", "Device memory, GB"},
                                                                      {"vcpus", "vCPUs"},
                                                                      {"host-memory", "Host memory, GB"},
                                                                      {"network", "Network, Gbit/s"},
                                                                      {"date", "Date"},
                                                                      {"note", "Note"},
                                                                      {"upfront", "Paid upfront"},
                                                                      {"minimum", "Minimum devices"},
                                                                      {"stock", "Stock"},
                                                                      {"expiry", "Valid until"},
                                                                      {"delivery", "Delivery date"},
                                                                      {"servers", "Number of servers"},
                                                                      {"ramp", "Ramp"},
                                                                      {"reference", "Reference"},
                                                                      {"type", "Rent, buy or lease"},
                                                                      {"includes", "What is included"},
                                                                      {"payment", "Payment terms"}});

enum class PriceScope { Machine, Device };
template <>
inline constexpr auto enumNames<PriceScope> = std::to_array<EnumName>({{"machine", "Per instance"},
                                                                       {"device", "Per device"}});

enum class PricePeriod { Hour, Day, Month, Year, Term, Second, Minute, Week };
template <>
inline constexpr auto enumNames<PricePeriod> = std::to_array<EnumName>({{"hour", "Per hour"},
                                                                        {"day", "Per day"},
                                                                        {"month", "Per month"},
                                                                        {"year", "Per year"},
                                                                        {"term", "Full term"},
                                                                        {"second", "Per second"},
                                                                        {"minute", "Per minute"},
                                                                        {"week", "Per week"}});

/// What the user says about a file. Each overrides what would be read from it, but for the provider and the date,
/// which serve where it names none.
struct ImportOptions {
    std::string provider;
    std::optional<Date> date;
    std::map<std::string, std::string> accelerators; ///< Catalog ids by the file's names.
    bool skipImplausible = false;

    std::map<std::string, QuoteRole> columns; ///< By heading.
    std::optional<PriceScope> scope;
    std::optional<PricePeriod> period;
    std::string currency;                     ///< Of prices that name none; empty for dollars.
    std::map<std::string, double> usdPerUnit; ///< By currency code; under an empty code, for any.
    std::string term;                         ///< Of prices that name none, such as "12 months" or "on demand".
    bool asWritten = false; ///< Reads a sheet's rows for a scenario's quotes, and no prices for the catalog.
};

struct QuoteColumn {
    std::string heading;
    std::string example;
    QuoteRole role = QuoteRole::Ignored;
};

struct WrittenRow;

struct PriceList {
    PriceFormat format = PriceFormat::Quotes;
    std::string name;
    std::string credit;
    std::vector<ListedPrice> prices;
    std::vector<ListedPrice> skipped;         ///< The first few for each reason.
    std::map<std::string, size_t> skipCounts; ///< By reason.
    std::vector<std::string> notices;
    std::vector<QuoteColumn> columns;                       ///< Of a person's own sheet.
    std::vector<std::string> currencies;                    ///< Those other than dollars.
    std::vector<std::shared_ptr<const WrittenRow>> written; ///< See ImportOptions::asWritten.
    std::optional<UserLayers> shared;                       ///< A colleague's catalog.

    void skip(ListedPrice price, const std::string& reason);
    /// Throws InputError past maxListedPrices.
    void add(ListedPrice price);
    void notice(const std::string& text);
    std::string sourceOf(const ListedPrice& price) const;
};

inline constexpr size_t maxListedPrices = 500'000;

/// Told the share of a file that is read. It may throw to stop the reading.
using ReadProgress = std::function<void(double)>;

/// The rate that turns a currency into dollars; none if the user has not given it. Notes the currency in the list.
/// "JPY/CNY" stands for a sign that fits both, and takes the rate of the one that is given.
std::optional<double> dollarRate(PriceList& list, const ImportOptions& options, const std::string& currency);
/// Why the catalog skips a sheet's row.
inline constexpr const char* notRentReason =
    "A purchase or a lease also pays for power, rack and staff, so it belongs in a scenario's quotes";
std::string missingRateReason(const std::string& currency);

} // namespace ridgepoint
