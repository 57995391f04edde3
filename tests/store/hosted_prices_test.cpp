#include "price_fixtures.h"
#include "support/suite.h"

#include "catalog/market_price.h"
#include "core/json.h"
#include "store/catalog/edits.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"

using namespace ridgepoint;
using namespace ridgepoint::testing;

class HostedPricesTest : public QObject {
    Q_OBJECT
private slots:
    void liteLlmIsReadForAMillionTokens();
    void hostsNamesFindTheModelButNoFineTune();
    void unitSlipIsRefusedByName();
    void importAndEditAreLayers();
    void typicalPriceCountsEachProviderOnce();
};

namespace {

Json liteLlmEntry(const char* host, double input, double output)
{
    return {{"litellm_provider", host},
            {"mode", "chat"},
            {"input_cost_per_token", input},
            {"output_cost_per_token", output}};
}

const ApiPrice& hostedPrice(CatalogStore& store, const std::string& id)
{
    const std::vector<ApiPrice>& prices = store.catalog()->apiPrices();
    return prices.at(std::ranges::find(prices, id, &ApiPrice::id) - prices.begin());
}

} // namespace

void HostedPricesTest::liteLlmIsReadForAMillionTokens()
{
    Json entry = liteLlmEntry("together_ai", 1.5e-7, 6e-7);
    entry.update(Json{{"cache_read_input_token_cost", 7.5e-8},
                      {"input_cost_per_token_batches", 5e-8},
                      {"output_cost_per_token_batches", 3e-7},
                      {"max_input_tokens", 131072},
                      {"input_cost_per_token_above_128k_tokens", 3e-7}});
    Json retired = liteLlmEntry("groq", 1e-7, 5e-7);
    retired["deprecation_date"] = "2026-06-01";
    const auto store = CatalogStore::temporary();
    const Json list{{"sample_spec", liteLlmEntry("one of", 0, 0)},
                    {"together_ai/openai/gpt-oss-120b", entry},
                    {"groq/openai/gpt-oss-120b", retired},
                    {"ollama/gpt-oss-120b", liteLlmEntry("ollama", 0, 0)}};
    QCOMPARE(previewOf(list.dump(), {}, store->catalog()).count(PriceOutcome::Skipped), 2U);
    importText(*store, list.dump());
    const ApiPrice& price = hostedPrice(*store, "together/openai/gpt-oss-120b/standard/any");
    using units::usd;
    QVERIFY(price.inputPerMillion == 0.15 * usd && price.outputPerMillion == 0.6 * usd);
    QVERIFY(price.cachedInputPerMillion == 0.075 * usd && price.batchInputPerMillion == 0.05 * usd &&
            price.batchOutputPerMillion == 0.3 * usd);
    QCOMPARE(price.contextTokens, 128000.0);
    VERIFY_SAYS(price.provenance.source, "litellm, MIT");
}

void HostedPricesTest::hostsNamesFindTheModelButNoFineTune()
{
    const auto modelOf = [](const char* key) {
        const auto preview = previewOf(Json{{key, liteLlmEntry("acme", 5e-7, 7e-7)}}.dump());
        return preview.list.prices.empty() ? "" : preview.list.prices.front().offerId();
    };
    for (const char* key : {"acme/llama-3.3-70b-versatile", "acme/Meta-Llama-3_3-70B-Instruct",
                            "us.meta.llama3-3-70b-instruct-v1:0", "acme/accounts/models/llama-v3p3-70b-instruct"})
        QCOMPARE(modelOf(key), "acme/meta-llama/Llama-3.3-70B-Instruct/standard/any");
    QCOMPARE(modelOf("acme/eu-west-2/qwen.qwen3-32b-v1:0"), "acme/Qwen/Qwen3-32B/standard/eu-west-2");
    for (const char* key :
         {"acme/deepseek-llama3.3-70b", "acme/dobby-llama-3-3-70b-new", "acme/deepseek-r1-distill-llama-70b"})
        QCOMPARE(modelOf(key), "");
}

void HostedPricesTest::unitSlipIsRefusedByName()
{
    for (const double factor : {1e5, 1e3, 1e-3, 1e-6}) {
        const auto preview = previewOf(
            Json{{"wandb/openai/gpt-oss-120b", liteLlmEntry("wandb", 1.5e-7 * factor, 6e-7 * factor)}}.dump());
        QVERIFY(!preview.bringsAnything());
        VERIFY_SAYS(skipReasons(preview), "\"wandb/openai/gpt-oss-120b\" charges");
        VERIFY_SAYS(skipReasons(preview), "unit");
    }
    const auto store = CatalogStore::temporary(frozenCatalog());
    const RecordKey key{"api_prices", "aws/openai/gpt-oss-120b/standard/any"};
    VERIFY_SAYS(failureOf([&] {
                    store->apply({changeRecord(*store, key, {{"input_usd_mtok", "0.00000015"}})});
                }),
                key.id);
    QVERIFY(store->edits().empty());
}

void HostedPricesTest::importAndEditAreLayers()
{
    const auto store = CatalogStore::temporary(frozenCatalog());
    const std::string id = "aws/openai/gpt-oss-120b/standard/any", dropped = "deepinfra/Qwen/Qwen3-32B/standard/any";
    const std::string list = Json{{"openai.gpt-oss-120b-1:0", liteLlmEntry("bedrock_converse", 2e-7, 8e-7)},
                                  {"deepinfra/Qwen/Qwen3-32B", liteLlmEntry("deepinfra", 1e-7, 2e-7)}}
                                 .dump();
    const auto output = [&] { return hostedPrice(*store, id).outputPerMillion / units::usd; };
    const int import = importText(*store, list).value_or(0);
    QCOMPARE(output(), 0.8);
    QCOMPARE(hostedPrice(*store, dropped).listing, Listing::Doubtful);
    QVERIFY(!importText(*store, list));
    const CatalogChange undo = store->apply({changeRecord(*store, {"api_prices", id}, {{"output_usd_mtok", "0.5"}})});
    QCOMPARE(output(), 0.5);
    store->apply(undo);
    store->removeImport(import);
    QCOMPARE(output(), 0.6);
}

void HostedPricesTest::typicalPriceCountsEachProviderOnce()
{
    const CatalogPtr catalog = frozenCatalog();
    auto asked = askedPrices(*catalog);
    const auto typical = [&](const char* id) {
        return asked[catalog->accelerator(id)].typical().value_or(MoneyRate{}) / units::usdPerHour;
    };
    // The middle two of RunPod, Nebius, Lambda, AWS, Google and Azure.
    QCOMPARE(typical("h100-sxm"), (3.99 + 6.88) / 2);
    // RunPod's is sold out, which leaves Azure's.
    QCOMPARE(typical("mi300x"), 48.0 / 8);
}

RIDGEPOINT_TEST(HostedPricesTest)
#include "hosted_prices_test.moc"
