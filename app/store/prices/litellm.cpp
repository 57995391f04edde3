#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/prices/json_stream.h"
#include "store/prices/readers.h"

#include <QRegularExpression>

#include <algorithm>

namespace ridgepoint {

namespace {

/// From a key such as "bedrock/ap-south-1/MODEL" or "eu.MODEL".
std::string liteLlmRegion(const std::string& key)
{
    static const QRegularExpression region(
        QStringLiteral("^(?|[^/]+/([a-z]{2}(?:-gov)?-[a-z]+-\\d|eu)/|(?:[^/]+/)?(eu|apac|au|jp|us-gov)\\.)"));
    return region.match(QString::fromStdString(key)).captured(1).toStdString();
}

/// The first price holds only up to the length at which a costlier one starts.
double liteLlmContext(const Json& entry)
{
    constexpr std::string_view costlier = "input_cost_per_token_above_";
    double tokens = jsonFigure(entry, "max_input_tokens");
    for (const auto& member : entry.items()) {
        const std::string& key = member.key();
        if (!key.starts_with(costlier))
            continue;
        const auto thousands =
            parseNumber(key.substr(costlier.size(), key.find('k', costlier.size()) - costlier.size()));
        if (thousands && (tokens == 0 || *thousands * 1000 < tokens))
            tokens = *thousands * 1000;
    }
    return tokens > 0 && tokens < 1e12 ? tokens : 0;
}

} // namespace

void readLiteLlm(const JsonStream& json, PriceList& list)
{
    constexpr size_t mostModels = 50'000;
    size_t models = 0;
    list.credit = "BerriAI/litellm, MIT";
    json.read([](JsonPath path) { return path.size() == 1; },
              [&](JsonPath path, const Json& entry) {
                  if (++models > mostModels)
                      throw InputError(json.name(), "", "there are more than " + formatCount(mostModels, "model"));
                  const std::string host = jsonString(entry, "litellm_provider");
                  if ((host.empty() && !entry.contains("mode")) || path[0] == "sample_spec")
                      return;
                  const auto perMillion = [&](const char* key) { return jsonFigure(entry, key) * 1e6; };
                  // A host's families of models are filed apart, as in "vertex_ai-openai_models".
                  ListedPrice price{.provider = host.starts_with("vertex_ai") ? "vertex_ai" : host,
                                    .region = liteLlmRegion(path[0]),
                                    .instance = path[0],
                                    .plan = PricingModel::Api};
                  price.tokens = std::make_shared<const TokenPrices>(
                      TokenPrices{.input = perMillion("input_cost_per_token"),
                                  .cachedInput = perMillion("cache_read_input_token_cost"),
                                  .output = perMillion("output_cost_per_token"),
                                  .batchInput = perMillion("input_cost_per_token_batches"),
                                  .batchOutput = perMillion("output_cost_per_token_batches"),
                                  .contextTokens = liteLlmContext(entry),
                                  .retires = parseDate(jsonString(entry, "deprecation_date"))});
                  if (const std::string mode = jsonString(entry, "mode"); mode == "chat" || mode == "completion")
                      list.add(std::move(price));
                  else
                      list.skip(std::move(price), "Not a text generation model");
              });
}

} // namespace ridgepoint
