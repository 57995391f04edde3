#include "store/prices/hosted_models.h"

#include "catalog/records.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/prices/list_facts.h"

#include <QRegularExpression>

#include <algorithm>

namespace ridgepoint {

namespace {

/// "llama3370b", whichever way a host spells Llama 3.3 70B. Any word of a fine-tune or a later release stays.
std::string hostedStem(std::string_view name)
{
    static const QRegularExpression vendor(QStringLiteral("^([a-z-]+\\.)+(?=[a-z])|-(v?1:0|1-v1:0)$"));
    static const QRegularExpression point(QStringLiteral("\\bv(\\d)p(\\d)\\b"));
    static const QRegularExpression packaging(QStringLiteral(
        "\\b(meta|databricks|snowflake|instruct|it|turbo|fast|versatile|instant|basic|maas|fp8|dynamic)\\b"));
    QString stem = QString::fromStdString(lowerCase(name.substr(name.rfind('/') + 1, 200)));
    return compactName(stem.remove(vendor).replace(point, QStringLiteral("\\1\\2")).remove(packaging).toStdString());
}

std::string hostedEntry(std::string_view provider, std::string_view region, std::string_view name)
{
    return std::string(provider).append("/").append(region).append("/").append(lowerCase(name));
}

} // namespace

HostedModels::HostedModels(const Catalog& catalog)
{
    const auto learn = [](auto& models, std::string_view name, const std::string& model) {
        if (const auto [known, isNew] = models.try_emplace(hostedStem(name), model); known->second != model)
            known->second.clear();
    };
    std::unordered_map<std::string, std::string> ofHostedIds, ofHostsNames;
    for (const ModelShape& model : catalog.languageModels())
        learn(m_modelOfStem, model.id, model.id);
    for (const ApiPrice& price : catalog.apiPrices()) {
        learn(ofHostedIds, price.model, price.model);
        learn(ofHostsNames, price.providerModel, price.model);
        m_byId.emplace(price.id, &price);
        m_byEntry.emplace(hostedEntry(price.provider->id, price.region, price.providerModel), &price);
        const double output = price.outputPerMillion / units::usd;
        auto& range = m_outputRange.try_emplace(price.model, output, output).first->second;
        range = {std::min(range.first, output), std::max(range.second, output)};
    }
    // A model's own id outranks what a host calls it.
    ofHostedIds.merge(m_modelOfStem);
    ofHostedIds.merge(ofHostsNames);
    m_modelOfStem = std::move(ofHostedIds);
}

const ApiPrice* HostedModels::sameEntry(const ListedPrice& price) const
{
    // A list may put its own name for the host before the host's name for the model.
    for (const std::string& name : {price.instance, price.instance.substr(price.instance.find('/') + 1)}) {
        if (const auto known = m_byEntry.find(hostedEntry(price.provider, price.region, name));
            known != m_byEntry.end())
            return known->second;
    }
    return nullptr;
}

const ApiPrice* HostedModels::replacedBy(const ListedPrice& price) const
{
    const auto known = m_byId.find(price.offerId());
    return known == m_byId.end() ? nullptr : known->second;
}

std::string HostedModels::unitSlip(const ListedPrice& price) const
{
    const TokenPrices& tokens = *price.tokens;
    const auto slip = [&](double usd, const std::string& beside) {
        return inQuotes(price.instance) + " charges $" + formatNumber(usd) + " for a million tokens" + beside +
               "; the unit is probably wrong";
    };
    for (const double usd : {tokens.input, tokens.cachedInput, tokens.output, tokens.batchInput, tokens.batchOutput}) {
        if (usd != 0 && !isPriceOfMillionTokens(usd))
            return slip(usd, "");
    }
    constexpr double widestGap = 20;
    const auto known = m_outputRange.find(price.device);
    if (known == m_outputRange.end())
        return {};
    const auto [lowest, highest] = known->second;
    if (tokens.output < lowest / widestGap || tokens.output > highest * widestGap)
        return slip(tokens.output, ", while others charge $" + formatNumber(lowest) + " to $" + formatNumber(highest));
    if (tokens.input > tokens.output * widestGap || tokens.input < tokens.output / (10 * widestGap))
        return slip(tokens.input, " of input and $" + formatNumber(tokens.output) + " for output");
    return {};
}

std::string HostedModels::complete(ListedPrice& price, Date today) const
{
    if (price.tokens->input == 0 || price.tokens->output == 0)
        return "No price for tokens";
    if (price.tokens->retires && *price.tokens->retires <= today)
        return "The model is retired";
    if (price.date && *price.date - today > units::day)
        return "The price is dated in the future";
    price.tier = "standard";
    if (const ApiPrice* same = sameEntry(price)) {
        price.device = same->model;
        price.tier = same->tier;
    } else if (const auto model = m_modelOfStem.find(hostedStem(price.instance)); model != m_modelOfStem.end()) {
        price.device = model->second;
    }
    if (std::string slip = unitSlip(price); !slip.empty())
        return slip;
    if (price.device.empty())
        return "The model is not in the catalog";
    // Lists keep a model long after its host has dropped it, so one more mention does not bring it back.
    if (const ApiPrice* known = replacedBy(price)) {
        price.listing = known->listing;
        price.note = known->listing == Listing::Doubtful ? known->provenance.notes : "";
    }
    return {};
}

bool HostedModels::standsBefore(const ListedPrice& price, const ListedPrice& other) const
{
    const auto rank = [&](const ListedPrice& one) {
        return std::tuple{sameEntry(one) != nullptr, one.tokens->output, one.tokens->input};
    };
    return rank(price) > rank(other);
}

const std::vector<std::string>& importedApiColumns()
{
    static const std::vector<std::string> columns =
        split("provider model tier region provider_model quantization input_usd_mtok cached_input_usd_mtok "
              "output_usd_mtok batch_input_usd_mtok batch_output_usd_mtok context_tokens price_date date_kind source "
              "basis notes listing",
              ' ');
    return columns;
}

std::vector<std::string> importedApiCells(const ImportPreview& preview, const ListedPrice& price)
{
    const auto figure = [](double value) { return value > 0 ? exactNumber(roundToDigits(value, 10)) : std::string(); };
    const TokenPrices& tokens = *price.tokens;
    return {price.provider,
            price.device,
            price.tier,
            price.region,
            price.instance,
            lowerCase(price.instance).find("fp8") == std::string::npos ? "" : "fp8",
            figure(tokens.input),
            figure(tokens.cachedInput),
            figure(tokens.output),
            figure(tokens.batchInput),
            figure(tokens.batchOutput),
            figure(tokens.contextTokens),
            formatDate(price.date.value_or(preview.date)),
            price.date ? "exact" : "import date",
            preview.list.sourceOf(price),
            "read",
            price.note,
            std::string(idOf(price.listing.value_or(Listing::Listed)))};
}

} // namespace ridgepoint
