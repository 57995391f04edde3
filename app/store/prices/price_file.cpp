#include "store/prices/price_file.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/files.h"
#include "store/prices/json_stream.h"
#include "store/prices/list_facts.h"
#include "store/prices/quote_cells.h"
#include "store/prices/readers.h"
#include "store/prices/sheet_layout.h"
#include "store/prices/xlsx_sheets.h"
#include "store/text_decoding.h"

#include <QBuffer>
#include <QFile>
#include <QFileInfo>

#include <algorithm>
#include <set>

namespace ridgepoint {

namespace {

constexpr size_t priceFileHeadSize = 256'000;

std::string priceFileHead(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    return QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) ? file.read(priceFileHeadSize).toStdString()
                                                                      : std::string();
}

bool isWorkbook(std::string_view bytes)
{
    return bytes.starts_with("PK\x03\x04");
}

bool startsAsJson(std::string_view text)
{
    const std::string_view start = trimmed(text.substr(0, 4096));
    return start.starts_with('{') || start.starts_with('[') || start.starts_with("//") || start.starts_with("/*");
}

bool isAwsPriceCsv(std::string_view text)
{
    return !startsAsJson(text) && text.substr(0, 4096).find("OfferTermCode") != std::string_view::npos;
}

void readAzureFile(const JsonStream& json, const ImportOptions& options, PriceList& list)
{
    if (!readAzureRetail(json, options, list).next.empty())
        list.notice("The file is one page of a longer list; the other pages are not in it.");
}

template <void (*read)(const JsonStream&, PriceList&)>
void withoutOptions(const JsonStream& json, const ImportOptions&, PriceList& list)
{
    read(json, list);
}

/// For a list of one provider, which it does not name.
template <void (*read)(const TextTable&, const std::string&, PriceList&)>
void ofOneProvider(TextTable& table, const ImportOptions& options, PriceList& list)
{
    const char* instances = table.column("InstanceType") ? "InstanceType" : "instance_name";
    read(table,
         options.provider.empty() ? providerOfInstances(table, instances)
                                  : providerIdFor(*shippedCatalog(), options.provider),
         list);
}

/// A FOCUS bill has a machine and a cost in each row, as a quote has.
void refuseBill(TextTable& table, const ImportOptions&, PriceList& list)
{
    double total = 0;
    std::set<std::string_view> months, currencies;
    for (size_t row = 0; row < table.rows.size(); ++row) {
        total += listFigure(table, row, "BilledCost");
        months.insert(table.cell(row, "ChargePeriodStart").substr(0, 7));
        currencies.insert(table.cell(row, "BillingCurrency"));
    }
    const std::string sum =
        currencies.size() != 1
            ? ""
            : " of " + std::string(trimmed(formatFixed(total, 0) + " " + std::string(*currencies.begin())));
    throw InputError(list.name, "",
                     "this is a bill" + sum + " for " + formatCount(static_cast<double>(months.size()), "month") +
                         ", not a list of prices; check it against a decision record with \"record actuals\"");
}

/// The first that fits reads the file.
struct Importer {
    PriceFormat format;
    std::string_view marks; ///< Keys of which JSON has one, or columns that a table has all.
    void (*readJson)(const JsonStream&, const ImportOptions&, PriceList&) = nullptr;
    void (*readTable)(TextTable&, const ImportOptions&, PriceList&) = nullptr;
};

constexpr auto importers = std::to_array<Importer>({
    {PriceFormat::Shared, "ridgepoint_catalog", withoutOptions<readSharedCatalog>},
    {PriceFormat::LiteLlm, "litellm_provider", withoutOptions<readLiteLlm>},
    {PriceFormat::AwsSpot, "SpotPrice SpotPriceHistory", withoutOptions<readAwsSpotHistory>},
    {PriceFormat::Azure, "retailPrice BillingCurrency", readAzureFile},
    {PriceFormat::GpuRental, "usd_hr", withoutOptions<readGpuRentalPrices>},
    {PriceFormat::AwsList, "offerCode productFamily priceDimensions PriceList", withoutOptions<readAwsPriceList>},
    {PriceFormat::SkyPilot, "InstanceType AcceleratorName SpotPrice", nullptr, ofOneProvider<readSkyPilot>},
    {PriceFormat::Gpuhunt, "instance_name gpu_name location spot", nullptr, ofOneProvider<readGpuhunt>},
    {PriceFormat::Offers, "usd_per_hour date_kind listing", nullptr, readQuotes},
    {PriceFormat::Quotes, "BilledCost ChargePeriodStart", nullptr, refuseBill},
    {PriceFormat::Quotes, "", nullptr, readQuotes},
});

/// May be null.
const Importer* jsonImporter(std::string_view text)
{
    const auto found = std::ranges::find_if(importers, [&](const Importer& importer) {
        return importer.readJson && std::ranges::any_of(split(importer.marks, ' '), [&](const std::string& key) {
                   return text.find('"' + key + '"') != std::string_view::npos;
               });
    });
    return found == importers.end() ? nullptr : &*found;
}

const Importer& tableImporter(const TextTable& table)
{
    return *std::ranges::find_if(importers, [&](const Importer& importer) {
        return importer.readTable && std::ranges::all_of(split(importer.marks, ' '), [&](const std::string& column) {
                   return table.column(column).has_value();
               });
    });
}

void readPriceJson(const JsonStream& json, const Importer* importer, const ImportOptions& options, PriceList& list)
{
    if (!importer)
        throw InputError(json.name(), "",
                         "this JSON is not an Azure or AWS price list, AWS spot history, gpu-rental-prices, LiteLLM's "
                         "model prices or an exported catalog");
    list.format = importer->format;
    importer->readJson(json, options, list);
}

void readPriceTable(TextTable table, const ImportOptions& options, PriceList& list)
{
    // People put spaces into SkyPilot's headings.
    TextTable joined{table.columns};
    for (std::string& heading : joined.columns)
        std::erase_if(heading, [](char c) { return c == ' ' || c == '_'; });
    if (tableImporter(joined).format == PriceFormat::SkyPilot)
        table.columns = joined.columns;
    const Importer& importer = tableImporter(table);
    list.format = importer.format;
    importer.readTable(table, options, list);
}

void readPriceWorkbook(std::vector<WorkbookSheet> sheets, const ImportOptions& options, PriceList& list)
{
    const auto fits = [&](const WorkbookSheet& sheet) { return hasQuoteColumns(sheet.table, options); };
    for (auto sheet = sheets.begin(); sheet != sheets.end() && std::none_of(sheets.begin(), sheets.end(), fits);
         ++sheet)
        turnUpright(sheet->table, options, list);
    auto sheet = std::find_if(sheets.begin(), sheets.end(), fits);
    if (sheet == sheets.end())
        sheet = sheets.begin();
    if (sheets.size() > 1)
        list.notice("Only the sheet " + inQuotes(sheet->name) + " is read.");
    if (!sheet->hidden.empty())
        list.notice("Hidden content is skipped: " + listInWords(sheet->hidden) + ".");
    readPriceTable(std::move(sheet->table), options, list);
}

void readAwsPriceLines(QIODevice& input, const ReadProgress& progress, PriceList& list)
{
    constexpr qint64 longestLine = 100'000;
    list.format = PriceFormat::AwsList;
    std::string buffer(longestLine, '\0');
    readAwsPriceCsv(
        [&](std::string& line) {
            if (progress)
                progress(static_cast<double>(input.pos()) / static_cast<double>(input.size() + 1));
            const qint64 count = input.readLine(buffer.data(), longestLine);
            line = trimmed(std::string_view(buffer).substr(0, static_cast<size_t>(std::max<qint64>(count, 0))));
            return count > 0;
        },
        list);
}

} // namespace

PriceList readPriceBytes(std::string bytes, const std::string& name, const ImportOptions& options)
{
    PriceList list{.name = name};
    if (isWorkbook(bytes)) {
        readPriceWorkbook(readWorkbook(bytes, name), options, list);
        return list;
    }
    if (bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw InputError(name, "", "this is an old or encrypted Excel file; save it as XLSX or CSV without a password");
    if (bytes.starts_with("SQLite format"))
        throw InputError(name, "", "this is a database; to share a catalog, export it and import the exported file");
    bytes = decodeText(bytes);
    if (bytes.find('\0') < priceFileHeadSize)
        throw InputError(name, "", "this is not CSV, XLSX or JSON");
    if (startsAsJson(bytes)) {
        const Importer* importer = jsonImporter(bytes);
        readPriceJson(JsonStream::ofText(std::move(bytes), name), importer, options, list);
    } else if (isAwsPriceCsv(bytes)) {
        QBuffer buffer;
        buffer.setData(QByteArray::fromStdString(bytes));
        buffer.open(QIODevice::ReadOnly);
        readAwsPriceLines(buffer, {}, list);
    } else {
        TextTable table = parseCsv(bytes, name);
        std::string().swap(bytes);
        readPriceTable(std::move(table), options, list);
    }
    return list;
}

PriceList readPriceFile(const std::string& path, const ImportOptions& options, const ReadProgress& progress)
{
    constexpr qint64 streamedAbove = 4'000'000;
    requireReadableFile(path);
    QFile file(QString::fromStdString(path));
    const std::string head = file.size() > streamedAbove ? priceFileHead(path) : std::string();
    const std::string text = head.find('\0') == std::string::npos ? decodeText(head) : std::string();
    PriceList list{.name = path};
    if (startsAsJson(text))
        readPriceJson(JsonStream::ofFile(path, progress), jsonImporter(text), options, list);
    else if (isAwsPriceCsv(text) && file.open(QIODevice::ReadOnly))
        readAwsPriceLines(file, progress, list);
    else
        list = readPriceBytes(readFile(path, maxPriceTable), path, options);
    list.name = QFileInfo(file).fileName().toStdString();
    return list;
}

bool looksLikePriceFile(const std::string& path)
{
    const std::string head = priceFileHead(path);
    const std::string text = decodeText(head);
    if (isWorkbook(head) || isAwsPriceCsv(text))
        return true;
    if (startsAsJson(text))
        return jsonImporter(text) != nullptr;
    try {
        return hasQuoteColumns(
            parseCsv(head.size() < priceFileHeadSize ? text : text.substr(0, text.rfind('\n')), path), {});
    } catch (const InputError&) {
        return false;
    }
}

} // namespace ridgepoint
