#pragma once

#include "catalog/hardware.h"
#include "catalog/item_model.h"
#include "catalog/model_shape.h"
#include "core/csv.h"
#include "core/date.h"

#include <map>
#include <memory>

namespace ridgepoint {

/// A label and a filter. Arithmetic reads the Contract.
enum class PricingModel { OnDemand, Spot, OneYear, ThreeYears, Buy, Reserved, Flex, Serverless, Api, Lease, Owned };
template <>
inline constexpr auto enumNames<PricingModel> = std::to_array<EnumName>({{"on-demand", "On demand"},
                                                                         {"spot", "Spot"},
                                                                         {"1y", "1-year"},
                                                                         {"3y", "3-year"},
                                                                         {"buy", "Buy"},
                                                                         {"reserved", "Reserved"},
                                                                         {"flex", "Flex-start"},
                                                                         {"serverless", "Serverless"},
                                                                         {"api", "Hosted API"},
                                                                         {"lease", "Lease"},
                                                                         {"owned", "Already owned"}});

/// Zero for a plan without a term.
constexpr int termMonths(PricingModel plan)
{
    return plan == PricingModel::OneYear ? 12 : plan == PricingModel::ThreeYears ? 36 : 0;
}

enum class Form { Container, VirtualMachine, BareMetal };
template <>
inline constexpr auto enumNames<Form> =
    std::to_array<EnumName>({{"container", "Container"}, {"vm", "Virtual machine"}, {"bare-metal", "Bare metal"}});

/// How far a price can be relied on to be there when one comes to rent.
enum class Listing { Listed, Marketplace, Doubtful };
template <>
inline constexpr auto enumNames<Listing> = std::to_array<EnumName>({{"listed", "List price"},
                                                                    {"marketplace", "Third-party hosts"},
                                                                    {"doubtful", "Teaser or expired price"}});

/// On the day of the price.
enum class Stock { Unknown, Out, Low, Medium, High, In };
template <>
inline constexpr auto enumNames<Stock> = std::to_array<EnumName>({{"", "Unknown"},
                                                                  {"out", "Out of stock"},
                                                                  {"low", "Low"},
                                                                  {"medium", "Medium"},
                                                                  {"high", "High"},
                                                                  {"in", "In stock"}});

enum class Support { Native, Supported, Limited, Port, None };
template <>
inline constexpr auto enumNames<Support> = std::to_array<EnumName>({{"native", "Native"},
                                                                    {"supported", "Supported"},
                                                                    {"limited", "Limited"},
                                                                    {"port", "Needs porting"},
                                                                    {"none", "Not supported"}});

struct Provider {
    std::string id;
    std::string name;
    std::optional<Money> egressPerGigabyte;
    Bytes freeEgressPerMonth;
    std::optional<Money> storagePerGigabyteMonth; ///< Object storage, or block storage where there is none.
    Duration billingIncrement;
    Duration minimumBilled;
    std::optional<double> uptime; ///< Promised for one instance, 0 to 1.
    std::vector<std::string> certifications;
    /// The most devices that one customer is assumed to get on demand, on spot and under a commitment.
    std::optional<int> onDemandDevices, spotDevices, committedDevices;
    Provenance provenance;
};

struct Purchase;

/// One instance type in one region on one plan, or one way to buy a server.
struct Offer {
    std::string id; ///< "provider/region/instance/plan"
    const Provider* provider = nullptr;
    const Accelerator* accelerator = nullptr;
    std::string region;
    std::string country; ///< ISO code; empty when the price names no place.
    std::string instance;
    int devices = 1;
    double deviceShare = 1;
    std::optional<double> vcpus;
    std::optional<Bytes> hostMemory;
    std::optional<Bandwidth> network;
    Form form = Form::VirtualMachine;
    PricingModel plan = PricingModel::OnDemand;
    Listing listing = Listing::Listed;
    std::optional<MoneyRate> price; ///< For the whole instance; unknown is never zero.
    std::optional<Date> priceDate;
    double upfrontShare = 0;   ///< Of all that a term costs, paid on signing.
    Duration minTerm, maxTerm; ///< Of a reservation or a flex-start run; zero where none is stated.
    int minDevices = 0;
    Stock stock = Stock::Unknown;
    bool isQuote = false;                       ///< From the user's own sheet, so no discount on list prices applies.
    std::optional<double> monthlyInterruptions; ///< Of one spot instance, where the provider publishes it.
    const Purchase* purchase = nullptr;         ///< Set when the plan is Buy.
    size_t row = 0;                             ///< In the offers table; see Catalog::provenance.
};

struct Purchase {
    std::string id; ///< "item/condition"
    std::string item;
    std::string kind; ///< server, rack, baseboard, workstation, card, module or edge.
    const Accelerator* accelerator = nullptr;
    int devices = 1;
    bool used = false;
    Money price;
    std::optional<Money> lowPrice, highPrice;
    std::optional<Power> maxPower;
    std::optional<Duration> leadTime;
    Provenance provenance;
};

/// A hosted model at one provider, in one tier and region. Prices are for a million tokens.
struct ApiPrice {
    std::string id;
    const Provider* provider = nullptr;
    std::string model; ///< Its Hugging Face id.
    std::string providerModel;
    std::string tier;
    std::string region;
    std::string quantization;
    Money inputPerMillion, outputPerMillion;
    std::optional<Money> cachedInputPerMillion, batchInputPerMillion, batchOutputPerMillion;
    std::optional<double> contextTokens;
    Listing listing = Listing::Listed;
    std::optional<Date> priceDate;
    Provenance provenance;
};

/// What one device cost on a day, in one series of prices.
struct PastPrice {
    const Accelerator* accelerator = nullptr;
    std::string series;
    Date date;
    Money price; ///< For an hour, or to buy.
    bool toBuy = false;
    Provenance provenance;
};

struct Platform {
    std::string id;
    std::string name;
    bool staticShapes = false;
    bool portable = true;                ///< Can be had outside one cloud.
    std::optional<double> portingMonths; ///< Assumed engineer-months to rewrite a whole CUDA code base for it.
};

struct Software {
    std::string id;
    std::string name;
    std::string category;
    bool forTraining = true;
    bool forInference = true;
    double portingWeight = 1; ///< Assumed work to replace it, where rewriting the whole code base is 1.
};

struct Compatibility {
    std::string software;
    std::string platform;
    Support status = Support::None;
    std::string route;
    std::string caveat;
    std::string minArchitecture;
    std::optional<double> minGeneration, maxGeneration;
    Provenance provenance;
};

struct Country {
    std::string id;
    std::string name;
    std::vector<std::string> groups; ///< Such as "EU".
};

/// A running cost or rate, such as the electricity price of a country.
struct OperatingFact {
    std::string metric;
    std::string scope;
    double value = 0;
    std::string unit;
    Provenance provenance;
};

/// The catalog as text, by the file stems of data/catalog: the form in which it is shipped, stored and edited.
using CatalogTables = std::map<std::string, TextTable, std::less<>>;
/// Cells by column name.
using RecordFields = std::map<std::string, std::string, std::less<>>;

/// The facts that a comparison rests on. Immutable; its records point at each other, so it is shared, never copied.
class Catalog {
public:
    /// A table that is left out is empty. Throws InputError on a bad figure or a dangling id.
    explicit Catalog(CatalogTables tables);
    Catalog(const Catalog&) = delete;
    Catalog& operator=(const Catalog&) = delete;

    const CatalogTables& tables() const { return m_tables; }
    const std::vector<Accelerator>& accelerators() const { return m_accelerators; }
    const std::vector<Provider>& providers() const { return m_providers; }
    const std::vector<Offer>& offers() const { return m_offers; }
    const std::vector<Purchase>& purchases() const { return m_purchases; }
    const std::vector<ApiPrice>& apiPrices() const { return m_apiPrices; }
    const std::vector<PastPrice>& pastPrices() const { return m_pastPrices; }
    const std::vector<Platform>& platforms() const { return m_platforms; }
    const std::vector<Software>& software() const { return m_software; }
    const std::vector<Compatibility>& compatibility() const { return m_compatibility; }
    const std::vector<Country>& countries() const { return m_countries; }
    const std::vector<ModelShape>& languageModels() const { return m_languageModels; }
    const std::vector<ItemModel>& itemModels() const { return m_itemModels; }

    // Each returns null when there is no such record.
    const Accelerator* accelerator(std::string_view id) const;
    const Provider* provider(std::string_view id) const;
    const Platform* platform(std::string_view id) const;
    const Software* software(std::string_view id) const;
    const Country* country(std::string_view id) const;
    const Compatibility* compatibility(std::string_view software, std::string_view platform) const;
    const OperatingFact* operatingFact(std::string_view metric, std::string_view scope) const;

    /// Kept in the table, not in each of very many offers.
    Provenance provenance(const Offer& offer) const;

private:
    CatalogTables m_tables;
    std::vector<Platform> m_platforms;
    std::vector<Accelerator> m_accelerators;
    std::vector<Provider> m_providers;
    std::vector<Offer> m_offers;
    std::vector<Purchase> m_purchases;
    std::vector<ApiPrice> m_apiPrices;
    std::vector<PastPrice> m_pastPrices;
    std::vector<Software> m_software;
    std::vector<Compatibility> m_compatibility;
    std::vector<Country> m_countries;
    std::vector<OperatingFact> m_operatingFacts;
    std::vector<ModelShape> m_languageModels;
    std::vector<ItemModel> m_itemModels;
};

using CatalogPtr = std::shared_ptr<const Catalog>;

/// The columns whose values, joined by "/", are the id of a record of this table.
std::vector<std::string_view> catalogKeyColumns(std::string_view table);
/// Version 1 filed AWS's Capacity Blocks for Trainium2 as on demand. The id that such an offer has since; else the
/// same.
std::string refiledOfferId(const std::string& id);
CatalogTables shippedCatalogTables();
CatalogPtr shippedCatalog();

} // namespace ridgepoint
