#include "store/prices/rebuild.h"

#include "core/text.h"
#include "store/files.h"
#include "store/prices/preview.h"
#include "store/prices/price_file.h"

namespace ridgepoint {

namespace {

/// Returns how many offers it has updated or added.
size_t applyToOffers(const ImportPreview& preview, bool addNew, TextTable& offers)
{
    std::map<std::string, size_t> rowOfId;
    for (size_t row = 0; row < offers.rows.size(); ++row)
        rowOfId.emplace(recordId("offers", offers, row), row);
    size_t applied = 0;
    for (const ListedPrice& price : preview.list.prices) {
        if (price.tokens)
            continue;
        const TextTable listed{importedOfferColumns(), {TextRow(importedOfferCells(preview, price))}};
        const bool ships =
            preview.catalog->provider(price.provider) && preview.catalog->accelerator(price.accelerator->id);
        if (addNew && ships && rowOfId.try_emplace(price.offerId(), offers.rows.size()).second)
            offers.rows.emplace_back().resize(offers.columns.size());
        const auto row = rowOfId.find(price.offerId());
        if (row == rowOfId.end() || offers.cell(row->second, "price_date") > listed.cell(0, "price_date"))
            continue;
        offers.rows[row->second] = listed.rows.front();
        ++applied;
    }
    return applied;
}

} // namespace

std::vector<std::string> rebuildOffers(const std::string& offersPath, const std::vector<std::string>& listPaths,
                                       ImportOptions options, bool addNew, Date today)
{
    TextTable offers = parseCsv(readTextFile(offersPath, maxPriceTable), offersPath);
    if (offers.columns != importedOfferColumns())
        throw InputError(offersPath, "", "this does not have the columns of data/catalog/offers.csv");
    CatalogTables tables = shippedCatalogTables();
    tables["offers"] = offers;
    const auto before = std::make_shared<const Catalog>(std::move(tables));
    options.skipImplausible = true;
    std::vector<std::string> report;
    for (const std::string& path : listPaths) {
        const ImportPreview preview = previewImport(readPriceFile(path, options), options, before, *before, today);
        report.push_back(path + ": " + std::to_string(applyToOffers(preview, addNew, offers)) + " written, " +
                         std::to_string(preview.implausibleCount()) + " implausible and skipped");
    }
    std::string text = csvLine(offers.columns);
    for (const TextRow& row : offers.rows)
        text += csvLine(row.cells());
    writeFileSafely(offersPath, text);
    return report;
}

} // namespace ridgepoint
