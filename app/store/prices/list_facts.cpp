#include "store/prices/list_facts.h"

#include "core/csv.h"
#include "core/numbers.h"
#include "core/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cctype>

namespace ridgepoint {

namespace {

struct PatternTable {
    TextTable table;
    std::vector<QRegularExpression> patterns;

    PatternTable(const std::string& path, std::string_view column) : table(embeddedTable(path))
    {
        for (size_t row = 0; row < table.rows.size(); ++row) {
            const QString pattern = QString::fromStdString(std::string(table.cell(row, column)));
            patterns.emplace_back(QRegularExpression::anchoredPattern(pattern),
                                  QRegularExpression::CaseInsensitiveOption);
        }
    }
};

const PatternTable& priceListTable()
{
    static const PatternTable table("data/import/price_lists.csv", "instance_pattern");
    return table;
}

/// "8", or the number in the instance's name as in "N", "N*4" and "N/24".
double familyFigure(std::string_view rule, double number)
{
    if (!rule.starts_with('N'))
        return parseNumber(rule).value_or(0);
    if (rule.size() == 1)
        return number;
    const double operand = parseNumber(rule.substr(2)).value_or(1);
    return rule[1] == '*' ? number * operand : number / operand;
}

std::string countryNamed(const Catalog& catalog, std::string_view text)
{
    const std::string name = compactName(text);
    if (name == "uk" || name == "usa")
        return name == "uk" ? "GB" : "US";
    for (const Country& country : catalog.countries()) {
        if (name == lowerCase(country.id) || name == compactName(country.name))
            return country.id;
    }
    return {};
}

std::optional<ListedPlace> publishedRegion(std::string_view provider, std::string_view text)
{
    static const TextTable regions = embeddedTable("data/import/regions.csv");
    const std::string name = compactName(text);
    const bool mayBeZone = name.size() > 2 && std::isalpha(name.back()) && std::isdigit(name[name.size() - 2]);
    for (size_t row = 0; row < regions.rows.size(); ++row) {
        if (regions.rows[row].front() != provider)
            continue;
        const std::string region = compactName(regions.cell(row, "region"));
        if (name == region || (mayBeZone && name.substr(0, name.size() - 1) == region) ||
            text == regions.cell(row, "name"))
            return ListedPlace{std::string(regions.cell(row, "region")), std::string(regions.cell(row, "country"))};
    }
    return std::nullopt;
}

} // namespace

ProviderTraits providerTraits(std::string_view provider)
{
    const TextTable& table = priceListTable().table;
    for (size_t row = 0; row < table.rows.size(); ++row) {
        if (table.rows[row].front() != provider)
            continue;
        const auto has = [&](std::string_view quirk) {
            return table.cell(row, "quirks").find(quirk) != std::string_view::npos;
        };
        return {enumFromId<Form>(table.cell(row, "form")).value_or(Form::VirtualMachine),
                enumFromId<Listing>(table.cell(row, "listing")).value_or(Listing::Listed), has("host-billed-apart"),
                has("memory-is-total"), has("host-is-placeholder")};
    }
    return {};
}

std::string providerIdFor(const Catalog& catalog, std::string_view name)
{
    const std::string compact = compactName(name);
    for (const Provider& provider : catalog.providers()) {
        if (compact == compactName(provider.id) || compact == compactName(provider.name))
            return provider.id;
    }
    const TextTable& table = priceListTable().table;
    for (size_t row = 0; row < table.rows.size(); ++row) {
        for (const std::string& alias : split(table.cell(row, "aliases"), ';')) {
            if (compact == compactName(alias))
                return std::string(table.rows[row].front());
        }
    }
    return idFromName(name);
}

std::string idFromName(std::string_view name)
{
    std::string words = lowerCase(name);
    std::replace_if(
        words.begin(), words.end(), [](unsigned char c) { return c < 0x80 && !std::isalnum(c); }, ' ');
    return join(split(words, ' '), "-");
}

std::string providerOfInstances(const TextTable& table, std::string_view instanceColumn)
{
    const PatternTable& lists = priceListTable();
    std::vector<size_t> votes(lists.patterns.size());
    size_t voters = 0;
    for (size_t row = 0; row < table.rows.size(); row += 1 + table.rows.size() / 200) {
        const QString instance = QString::fromStdString(std::string(table.cell(row, instanceColumn)));
        if (instance.isEmpty())
            continue;
        ++voters;
        for (size_t i = 0; i < votes.size(); ++i)
            votes[i] += lists.patterns[i].match(instance).hasMatch() ? 1 : 0;
    }
    const auto best = std::max_element(votes.begin(), votes.end());
    return std::string(2 * *best > voters ? lists.table.rows[best - votes.begin()].front() : "");
}

std::vector<std::pair<std::string, std::string>> skyPilotFolders()
{
    const TextTable& table = priceListTable().table;
    std::vector<std::pair<std::string, std::string>> folders;
    for (size_t row = 0; row < table.rows.size(); ++row) {
        if (const std::string_view folder = table.cell(row, "skypilot_folder"); !folder.empty())
            folders.emplace_back(table.rows[row].front(), folder);
    }
    return folders;
}

std::optional<InstanceFamily> instanceFamily(std::string_view provider, const std::string& instance)
{
    static const PatternTable families("data/import/instance_families.csv", "pattern");
    const TextTable& table = families.table;
    const QString name = QString::fromStdString(instance);
    for (size_t row = 0; row < table.rows.size(); ++row) {
        if (table.rows[row].front() != provider)
            continue;
        const QRegularExpressionMatch match = families.patterns[row].match(name);
        if (!match.hasMatch())
            continue;
        const double number = parseNumber(match.captured(1).toStdString()).value_or(1);
        const auto figure = [&](std::string_view column) { return familyFigure(table.cell(row, column), number); };
        return InstanceFamily{std::string(table.cell(row, "accelerator")),
                              figure("devices"),
                              figure("vcpus"),
                              figure("vcpus_per_socket"),
                              figure("host_gb_per_vcpu"),
                              split(table.cell(row, "attached"), ' '),
                              std::string(table.cell(row, "skip")),
                              table.cell(row, "on_demand") != "no"};
    }
    return std::nullopt;
}

ListedPlace placeOf(const Catalog& catalog, std::string_view provider, std::string_view text)
{
    const std::vector<std::string> parts = split(text, ',');
    if (parts.empty())
        return {"any", ""};
    if (const auto place = publishedRegion(provider, text))
        return *place;
    const bool endsWithContinent =
        std::count(text.begin(), text.end(), ',') == 2 && parts.size() >= 2 && parts[parts.size() - 2].size() == 2;
    if (endsWithContinent)
        return {parts.front(), parts[parts.size() - 2]};
    // "Fremont, CA" is not in Canada, so after a comma only a country's name counts.
    std::string country = parts.size() == 1 || parts.back().size() > 2 ? countryNamed(catalog, parts.back()) : "";
    if (lowerCase(text).starts_with("us-"))
        country = "US";
    return {std::string(text.size() > 1 && text.ends_with('.') ? text.substr(0, text.size() - 1) : text), country};
}

const Catalog& importableProcessors()
{
    static const Catalog catalog({{"accelerators", embeddedTable("data/import/processors.csv")},
                                  {"platforms", embeddedTable("data/catalog/platforms.csv")}});
    return catalog;
}

} // namespace ridgepoint
