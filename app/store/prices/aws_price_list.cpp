#include "core/numbers.h"
#include "core/text.h"
#include "store/prices/json_stream.h"
#include "store/prices/readers.h"

#include <unordered_map>

namespace ridgepoint {

namespace {

/// Gives an attribute by its name in the JSON list and its heading in the CSV list.
using AwsAttribute = std::function<std::string(const char*, const char*)>;

struct AwsProduct {
    ListedPrice machine;
    std::string skipReason;
};

struct AwsTerm {
    std::string length, offeringClass, purchaseOption;
    double hourlyUsd = 0;
    double upfrontUsd = 0;

    explicit AwsTerm(const AwsAttribute& attribute)
        : length(attribute("LeaseContractLength", "LeaseContractLength")),
          offeringClass(attribute("OfferingClass", "OfferingClass")),
          purchaseOption(attribute("PurchaseOption", "PurchaseOption"))
    {
    }

    void addCharge(std::string_view unit, double usd)
    {
        if (unit == "Quantity")
            upfrontUsd += usd;
        else if (unit == "Hrs" || unit == "Hours")
            hourlyUsd += usd;
    }
};

AwsAttribute awsAttributesOf(const Json& object)
{
    return [&object](const char* key, const char*) { return jsonString(object, key); };
}

AwsProduct readAwsProduct(const AwsAttribute& attribute)
{
    const auto figure = [&](const char* key, const char* heading) {
        const std::string text = attribute(key, heading);
        return parseTypedNumber(text.substr(0, text.find(' '))).value_or(0);
    };
    const auto differs = [&](const char* key, const char* heading, std::string_view usual) {
        const std::string value = attribute(key, heading);
        return !value.empty() && value != usual;
    };
    AwsProduct product{{.provider = "aws",
                        .region = attribute("regionCode", "Region Code"),
                        .instance = attribute("instanceType", "Instance Type"),
                        .devices = figure("gpu", "GPU"),
                        .vcpus = figure("vcpu", "vCPU"),
                        .hostMemoryGb = figure("memory", "Memory")}};
    if (product.machine.region.empty())
        product.machine.region = attribute("location", "Location");
    if (product.machine.instance.empty() || product.machine.vcpus == 0)
        product.skipReason = "Not a virtual machine";
    else if (differs("operatingSystem", "Operating System", "Linux") ||
             differs("preInstalledSw", "Pre Installed S/W", "NA") ||
             differs("licenseModel", "License Model", "No License required"))
        product.skipReason = "A price for Windows or other licensed software";
    else if (differs("tenancy", "Tenancy", "Shared") || differs("capacitystatus", "CapacityStatus", "Used") ||
             differs("marketoption", "MarketOption", "OnDemand") ||
             differs("locationType", "Location Type", "AWS Region"))
        product.skipReason = "A price for dedicated hosts, reserved capacity or an edge location";
    return product;
}

void addAwsTerm(const AwsProduct& product, const AwsTerm& term, PriceList& list)
{
    ListedPrice price = product.machine;
    price.usdPerHour = term.hourlyUsd;
    if (!term.length.empty()) {
        price.plan = term.length.starts_with('3') ? PricingModel::ThreeYears : PricingModel::OneYear;
        price.upfrontUsd = term.upfrontUsd;
        price.note =
            "A " + term.offeringClass + " reservation, " + lowerCase(term.purchaseOption) + ", spread over the term.";
    }
    if (!product.skipReason.empty())
        list.skip(std::move(price), product.skipReason);
    else if (term.offeringClass == "convertible")
        list.skip(std::move(price), "A convertible reservation; the cheapest standard one is used");
    else
        list.add(std::move(price));
}

void readAwsTerms(const AwsProduct& product, const Json& terms, PriceList& list)
{
    for (const Json& entry : terms) {
        AwsTerm term(awsAttributesOf(jsonMember(entry, "termAttributes")));
        for (const Json& charge : jsonMember(entry, "priceDimensions"))
            term.addCharge(jsonString(charge, "unit"), jsonFigure(jsonMember(charge, "pricePerUnit"), "USD"));
        addAwsTerm(product, term, list);
    }
}

/// One product with its terms, as GetProducts gives it.
void readAwsAnswer(const Json& answer, PriceList& list)
{
    AwsProduct product = readAwsProduct(awsAttributesOf(jsonMember(jsonMember(answer, "product"), "attributes")));
    product.machine.date = parseDate(jsonString(answer, "publicationDate"));
    for (const Json& terms : jsonMember(answer, "terms"))
        readAwsTerms(product, terms, list);
}

/// The bulk list gives all products and then all terms, joined by SKU.
class AwsBulkList {
public:
    explicit AwsBulkList(PriceList& list) : m_list(list) {}

    bool hasProducts() const { return m_productCount > 0; }
    bool knows(const std::string& sku) const { return m_products.contains(sku); }

    void addProduct(const std::string& sku, const Json& entry)
    {
        constexpr size_t skippedWithPrices = 1000;
        AwsProduct product = readAwsProduct(awsAttributesOf(jsonMember(entry, "attributes")));
        // Nineteen products in twenty are of no use, and their terms are not even read.
        if (++m_productCount > skippedWithPrices && !product.skipReason.empty())
            m_list.skip(std::move(product.machine), product.skipReason);
        else
            m_products.emplace(sku, std::move(product));
    }

    void addTerms(const std::string& sku, const Json& terms) { readAwsTerms(m_products.at(sku), terms, m_list); }

private:
    PriceList& m_list;
    std::unordered_map<std::string, AwsProduct> m_products;
    size_t m_productCount = 0;
};

void dateAwsPrices(PriceList& list, std::optional<Date> date)
{
    for (ListedPrice& price : list.prices)
        price.date = price.date ? price.date : date;
}

} // namespace

void readAwsPriceList(const JsonStream& json, PriceList& list)
{
    AwsBulkList bulk(list);
    Json single = Json::object();
    bool termsCameFirst = false;
    const auto isSkuTerms = [](JsonPath path) { return path.size() == 3 && path[0] == "terms"; };
    json.read(
        [&](JsonPath path) {
            if (path.size() == 1)
                return path[0] == "product" || path[0] == "publicationDate" || parseNumber(path[0]).has_value();
            if (isSkuTerms(path))
                termsCameFirst = termsCameFirst || !bulk.hasProducts();
            return (path.size() == 2 && (path[0] == "products" || path[0] == "PriceList")) ||
                   (isSkuTerms(path) && !termsCameFirst && bulk.knows(path[2]));
        },
        [&](JsonPath path, const Json& value) {
            if (path[0] == "products")
                bulk.addProduct(path[1], value);
            else if (path[0] == "terms")
                bulk.addTerms(path[2], value);
            else if (path[0] == "product" || path[0] == "publicationDate")
                single[path[0]] = value;
            else
                readAwsAnswer(value.is_string() ? parseJson(value.get<std::string>(), json.name()) : value, list);
        });
    if (single.contains("product")) {
        json.read([](JsonPath path) { return path.empty(); },
                  [&](JsonPath, const Json& value) { readAwsAnswer(value, list); });
    } else if (termsCameFirst) {
        json.read([&](JsonPath path) { return isSkuTerms(path) && bulk.knows(path[2]); },
                  [&](JsonPath path, const Json& value) { bulk.addTerms(path[2], value); });
    }
    dateAwsPrices(list, parseDate(jsonString(single, "publicationDate")));
}

void readAwsPriceCsv(const std::function<bool(std::string&)>& nextLine, PriceList& list)
{
    std::string header;
    std::optional<Date> date;
    while (nextLine(header) && header.find("OfferTermCode") == std::string::npos) {
        if (header.find("Publication Date") != std::string::npos)
            date = parseDate(header.substr(std::min(header.find_first_of("0123456789"), header.size())));
    }
    // An upfront fee and its hourly rate are separate rows, anywhere in the file.
    std::map<std::string, std::pair<AwsProduct, AwsTerm>> terms;
    std::string batch;
    const auto readBatch = [&] {
        const TextTable table = parseCsv(header + '\n' + batch, list.name);
        for (size_t row = 0; row < table.rows.size(); ++row) {
            const AwsAttribute attribute = [&](const char*, const char* heading) {
                return std::string(table.cell(row, heading));
            };
            AwsProduct product = readAwsProduct(attribute);
            AwsTerm term(attribute);
            if (!product.skipReason.empty() || term.offeringClass == "convertible" ||
                table.cell(row, "Currency") != "USD") {
                addAwsTerm(product, term, list);
                continue;
            }
            const auto entry = terms
                                   .try_emplace(attribute("", "SKU") + attribute("", "OfferTermCode"),
                                                std::move(product), std::move(term))
                                   .first;
            entry->second.second.addCharge(table.cell(row, "Unit"), listFigure(table, row, "PricePerUnit"));
        }
        batch.clear();
    };
    for (std::string line; nextLine(line);) {
        if (line.find("Linux") == std::string::npos || line.find("Shared") == std::string::npos) {
            ++list.skipCounts["Not a shared Linux virtual machine"];
            continue;
        }
        batch.append(line).append("\n");
        if (batch.size() > 4'000'000)
            readBatch();
    }
    readBatch();
    for (auto entry = terms.begin(); entry != terms.end(); entry = terms.erase(entry))
        addAwsTerm(entry->second.first, entry->second.second, list);
    dateAwsPrices(list, date);
}

} // namespace ridgepoint
