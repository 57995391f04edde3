#include "catalog/records.h"

#include "catalog/record_reader.h"
#include "core/numbers.h"
#include "core/text.h"

#include <algorithm>

namespace ridgepoint {

namespace {

template <class Record>
const Record* referredTo(const RecordReader& row, std::string_view column, const Record* record)
{
    if (!record)
        row.fail(column, inQuotes(row.view(column)) + " is not in the catalog");
    return record;
}

std::string textOr(const RecordReader& row, std::string_view column, const std::string& fallback)
{
    return row.view(column).empty() ? fallback : row.text(column);
}

int deviceCount(const RecordReader& row)
{
    const int devices = row.count("devices").value_or(1);
    if (devices < 1 || devices > 10'000)
        row.fail("devices", "a whole number from 1 to 10,000 is required");
    return devices;
}

void readPeakRates(const RecordReader& row, Accelerator& chip)
{
    constexpr std::array columns{"tflops_fp32", "tflops_tf32", "tflops_bf16", "tflops_fp16",
                                 "tflops_fp8",  "tops_int8",   "tflops_fp4"};
    for (size_t i = 0; i < columns.size(); ++i)
        chip.peakRates[i] = row.number(columns[i], 1e7).value_or(0) * units::teraflopPerSecond;
    if (chip.peak(Precision::Bf16) + chip.peak(Precision::Fp16) + chip.peak(Precision::Fp32) <= FlopRate{})
        row.fail("tflops_bf16", "a dense peak in BF16, FP16 or FP32 is required");
}

void readLink(const RecordReader& row, Accelerator& chip)
{
    chip.linkBandwidth = row.number("scaleup_oneway_gbs").value_or(0) * units::gigabytePerSecond;
    chip.topology = row.choice("scaleup_topology", Topology::Pcie);
    chip.linkDomain = std::max(1, row.count("scaleup_max_domain").value_or(1));
    chip.podMachineDevices = row.count("pod_machine_devices").value_or(0);
    for (const std::string& size : split(row.view("slice_sizes"), ' ')) {
        const double devices = parseNumber(size).value_or(0);
        if (devices < 1 || devices > 1e6)
            row.fail("slice_sizes", "numbers of devices, separated by spaces, are required");
        chip.sliceSizes.push_back(static_cast<int>(devices));
    }
    std::sort(chip.sliceSizes.begin(), chip.sliceSizes.end());
}

void readTerms(const RecordReader& row, Offer& offer)
{
    constexpr double mostDays = 3660;
    offer.upfrontShare = row.number("upfront_share", 1).value_or(0);
    offer.minTerm = row.number("min_term_days", mostDays).value_or(0) * units::day;
    offer.maxTerm = row.number("max_term_days", mostDays).value_or(0) * units::day;
    if (offer.maxTerm > Duration{} && offer.maxTerm < offer.minTerm)
        row.fail("max_term_days", "the longest term is shorter than the shortest");
    offer.minDevices = row.count("min_devices").value_or(0);
    offer.stock = row.choice("stock", Stock::Unknown);
}

std::optional<Money> tokenPrice(const RecordReader& row, std::string_view column)
{
    const auto price = row.number(column);
    if (price && !isPriceOfMillionTokens(*price))
        row.fail(column, inQuotes(row.view(column)) +
                             " is not a price for a million tokens, from $0.001 to $1,000; check its unit");
    return price ? std::optional(*price * units::usd) : std::nullopt;
}

Money neededTokenPrice(const RecordReader& row, std::string_view column)
{
    const auto price = tokenPrice(row, column);
    if (!price)
        row.fail(column, "a price is required");
    return *price;
}

/// The middle of each published band, by "provider/region/instance".
std::map<std::string, double> readInterruptionRates(const Catalog& catalog)
{
    const auto rates = readRecords(catalog.tables(), "spot_interruptions", [](const RecordReader& row) {
        const double low = row.number("monthly_pct_low", 100).value_or(0);
        // The top band is open-ended; twice its floor stands in for its ceiling.
        return std::pair{row.id(), (low + row.number("monthly_pct_high", 100).value_or(2 * low)) / 200};
    });
    return {rates.begin(), rates.end()};
}

} // namespace

std::vector<Platform> readPlatforms(const Catalog& catalog)
{
    return readRecords(catalog.tables(), "platforms", [](const RecordReader& row) {
        return Platform{row.id(), textOr(row, "name", row.id()), row.yes("static_shapes"), row.yes("portable"),
                        row.number("assumed_porting_months", 1000)};
    });
}

std::vector<Accelerator> readAccelerators(const Catalog& catalog)
{
    return readRecords(catalog.tables(), "accelerators", [&](const RecordReader& row) {
        Accelerator chip;
        chip.id = row.id();
        chip.name = textOr(row, "name", chip.id);
        chip.shortName = textOr(row, "short_name", chip.name);
        chip.vendor = row.text("vendor");
        chip.platform = row.text("platform");
        chip.staticShapes = referredTo(row, "platform", catalog.platform(chip.platform))->staticShapes;
        chip.architecture = row.text("architecture");
        chip.deviceClass = row.choice("class", DeviceClass::DataCenter);
        chip.year = row.count("year").value_or(0);
        chip.generation = row.number("generation");
        chip.marketedMemory = row.positive("memory_gb", 1e6) * units::gigabyte;
        // Marketed sizes are mostly near GiB, but not all; decimal is the reading that never overstates.
        chip.memory = row.quantity("memory_visible_bytes", units::byte).value_or(chip.marketedMemory);
        chip.memoryBandwidth = row.positive("memory_bandwidth_gbs", 1e8) * units::gigabytePerSecond;
        readPeakRates(row, chip);
        chip.matrixUnit = row.count("matrix_unit").value_or(0);
        chip.cpuCores = row.count("cpu_cores").value_or(0);
        chip.sparseCores = row.count("sparse_cores").value_or(0);
        chip.migInstances = row.count("mig_max_instances").value_or(0);
        chip.power = row.quantity("tdp_w", units::watt);
        readLink(row, chip);
        chip.purchasable = row.yes("purchasable");
        chip.provenance = row.provenance("date");
        chip.recalledFields = row.text("recalled_fields");
        return chip;
    });
}

std::vector<Provider> readProviders(const Catalog& catalog)
{
    return readRecords(catalog.tables(), "providers", [](const RecordReader& row) {
        using namespace units;
        const auto objectStorage = row.quantity("object_storage_usd_gb_month", usd);
        const auto uptimePercent = row.number("sla_single_instance_pct", 100);
        return Provider{
            .id = row.id(),
            .name = textOr(row, "name", row.id()),
            .egressPerGigabyte = row.quantity("egress_usd_gb", usd),
            .freeEgressPerMonth = row.number("egress_free_gb_month").value_or(0) * gigabyte,
            .storagePerGigabyteMonth =
                objectStorage ? objectStorage : row.quantity("block_or_file_storage_usd_gb_month", usd),
            .billingIncrement = row.number("billing_increment_s", 1e8).value_or(0) * second,
            .minimumBilled = row.number("minimum_billed_s", 1e8).value_or(0) * second,
            .uptime = uptimePercent ? std::optional(*uptimePercent / 100) : std::nullopt,
            .certifications = split(row.view("certifications"), ';'),
            .onDemandDevices = row.count("assumed_on_demand_devices"),
            .spotDevices = row.count("assumed_spot_devices"),
            .committedDevices = row.count("assumed_committed_devices"),
            .provenance = row.provenance("date"),
        };
    });
}

std::vector<Offer> readOffers(const Catalog& catalog)
{
    const auto interruptionRates = readInterruptionRates(catalog);
    return readRecords(catalog.tables(), "offers", [&](const RecordReader& row) {
        Offer offer;
        offer.id = row.id();
        offer.row = row.row();
        offer.provider = referredTo(row, "provider", catalog.provider(row.view("provider")));
        offer.accelerator = referredTo(row, "accelerator", catalog.accelerator(row.view("accelerator")));
        offer.region = row.text("region");
        offer.country = row.text("country");
        offer.instance = row.text("instance");
        offer.devices = deviceCount(row);
        offer.deviceShare = row.view("device_share").empty() ? 1 : row.positive("device_share", 1);
        offer.vcpus = row.number("vcpus");
        offer.hostMemory = row.quantity("host_ram_gb", units::gigabyte);
        offer.network = row.quantity("network_gbps", units::gigabitPerSecond);
        offer.form = row.choice("form", Form::VirtualMachine);
        offer.plan = row.choice("plan", PricingModel::OnDemand);
        if (offer.plan == PricingModel::Buy)
            row.fail("plan", "an offer is a rental; a purchase price belongs in the purchase table");
        if (offer.plan == PricingModel::Api)
            row.fail("plan", "an offer is an instance; a token price belongs in the api_prices table");
        offer.listing = row.choice("listing", Listing::Listed);
        offer.isQuote = row.view("layer") == "quoted";
        readTerms(row, offer);
        if (const double price = row.number("usd_per_hour", 1e7).value_or(0); price > 0)
            offer.price = price * units::usdPerHour;
        offer.priceDate = parseDate(row.view("price_date"));
        if (offer.plan == PricingModel::Spot) {
            const auto rate = interruptionRates.find(offer.id.substr(0, offer.id.rfind('/')));
            if (rate != interruptionRates.end())
                offer.monthlyInterruptions = rate->second;
        }
        return offer;
    });
}

std::vector<Purchase> readPurchases(const Catalog& catalog)
{
    return readRecords(catalog.tables(), "purchase", [&](const RecordReader& row) {
        const auto soonest = row.quantity("lead_weeks_low", 7 * units::day);
        const auto latest = row.quantity("lead_weeks_high", 7 * units::day);
        return Purchase{
            .id = row.id(),
            .item = row.text("item"),
            .kind = row.text("kind"),
            .accelerator = referredTo(row, "accelerator", catalog.accelerator(row.view("accelerator"))),
            .devices = deviceCount(row),
            .used = row.view("condition") == "used",
            .price = row.positive("usd", 1e10) * units::usd,
            .lowPrice = row.quantity("usd_low", units::usd),
            .highPrice = row.quantity("usd_high", units::usd),
            .maxPower = row.quantity("max_power_kw", units::kilowatt),
            .leadTime = soonest && latest ? (*soonest + *latest) / 2 : soonest,
            .provenance = row.provenance("date"),
        };
    });
}

std::vector<ApiPrice> readApiPrices(const Catalog& catalog)
{
    return readRecords(catalog.tables(), "api_prices", [&](const RecordReader& row) {
        return ApiPrice{
            .id = row.id(),
            .provider = referredTo(row, "provider", catalog.provider(row.view("provider"))),
            .model = row.text("model"),
            .providerModel = textOr(row, "provider_model", row.text("model")),
            .tier = row.text("tier"),
            .region = row.text("region"),
            .quantization = row.text("quantization"),
            .inputPerMillion = neededTokenPrice(row, "input_usd_mtok"),
            .outputPerMillion = neededTokenPrice(row, "output_usd_mtok"),
            .cachedInputPerMillion = tokenPrice(row, "cached_input_usd_mtok"),
            .batchInputPerMillion = tokenPrice(row, "batch_input_usd_mtok"),
            .batchOutputPerMillion = tokenPrice(row, "batch_output_usd_mtok"),
            .contextTokens = row.number("context_tokens"),
            .listing = row.choice("listing", Listing::Listed),
            .priceDate = parseDate(row.view("price_date")),
            .provenance = row.provenance("price_date"),
        };
    });
}

std::vector<PastPrice> readPastPrices(const Catalog& catalog)
{
    return readRecords(catalog.tables(), "price_history", [&](const RecordReader& row) {
        const auto date = parseDate(row.view("date"));
        if (!date)
            row.fail("date", "a day, a month or a year is required");
        return PastPrice{referredTo(row, "accelerator", catalog.accelerator(row.view("accelerator"))),
                         row.text("series"),
                         *date,
                         row.positive("usd", 1e10) * units::usd,
                         row.view("priced") == "purchase",
                         row.provenance("date")};
    });
}

std::vector<Software> readSoftware(const Catalog& catalog)
{
    return readRecords(catalog.tables(), "software", [](const RecordReader& row) {
        return Software{row.id(),
                        textOr(row, "name", row.id()),
                        row.text("category"),
                        row.view("used_for") != "inference",
                        row.view("used_for") != "training",
                        row.number("assumed_porting_weight", 100).value_or(1)};
    });
}

std::vector<Compatibility> readCompatibility(const Catalog& catalog)
{
    return readRecords(catalog.tables(), "compatibility", [&](const RecordReader& row) {
        return Compatibility{
            .software = referredTo(row, "software", catalog.software(row.view("software")))->id,
            .platform = referredTo(row, "platform", catalog.platform(row.view("platform")))->id,
            .status = row.choice("status", Support::None),
            .route = row.text("route"),
            .caveat = row.text("caveat"),
            .minArchitecture = row.text("min_architecture"),
            .minGeneration = row.number("min_generation"),
            .maxGeneration = row.number("max_generation"),
            .provenance = row.provenance("as_of"),
        };
    });
}

std::vector<Country> readCountries(const Catalog& catalog)
{
    return readRecords(catalog.tables(), "countries", [](const RecordReader& row) {
        return Country{row.id(), textOr(row, "name", row.id()), split(row.view("groups"), ' ')};
    });
}

std::vector<OperatingFact> readOperatingFacts(const Catalog& catalog)
{
    return readRecords(catalog.tables(), "operating", [](const RecordReader& row) {
        const auto value = row.number("value");
        if (!value)
            row.fail("value", "a number is required");
        return OperatingFact{row.text("metric"), row.text("scope"), *value, row.text("unit"), row.provenance("date")};
    });
}

} // namespace ridgepoint
