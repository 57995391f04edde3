#include "store/prices/json_stream.h"
#include "store/prices/list_facts.h"
#include "store/prices/readers.h"

namespace ridgepoint {

void readGpuRentalPrices(const JsonStream& json, PriceList& list)
{
    list.credit = "adriannutiu/gpu-rental-prices, CC BY 4.0";
    json.read([](JsonPath path) { return path.size() == 2 && path[0] == "offers"; },
              [&](JsonPath, const Json& offer) {
                  const std::string kind = jsonString(offer, "kind");
                  ListedPrice price{.provider = jsonString(offer, "provider"),
                                    .device = jsonString(offer, "gpu"),
                                    .usdPerHour = jsonFigure(offer, "usd_hr"),
                                    .devices = std::max(1.0, jsonFigure(offer, "min_gpus")),
                                    .deviceMemoryGb = jsonFigure(offer, "vram_gb"),
                                    .date = parseDate(jsonString(offer, "fetched_at")),
                                    .plan = kind == "spot"         ? PricingModel::Spot
                                            : kind == "serverless" ? PricingModel::Serverless
                                                                   : PricingModel::OnDemand,
                                    .perDevice = true};
                  if (kind == "secure" || kind == "community") {
                      price.tier = kind;
                      price.listing = kind == "secure" ? Listing::Listed : Listing::Marketplace;
                  }
                  if (price.tier.empty() && kind != idOf(price.plan))
                      list.skip(std::move(price), "Not one of the plans");
                  else if (providerTraits(price.provider).hostBilledApart)
                      list.skip(std::move(price), "The price excludes the host, which this provider bills separately");
                  else
                      list.add(std::move(price));
              });
}

} // namespace ridgepoint
