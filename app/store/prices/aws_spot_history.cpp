#include "core/numbers.h"
#include "store/prices/json_stream.h"
#include "store/prices/readers.h"

#include <QDateTime>

#include <algorithm>
#include <cctype>

namespace ridgepoint {

namespace {

/// Dollars an hour, by the second since 1970 from which they held.
using SpotChanges = std::map<qint64, double>;

ListedPrice averageSpotPrice(const std::map<std::string, SpotChanges>& zones, qint64 end)
{
    double weighted = 0;
    double seconds = 0;
    double lowest = zones.begin()->second.begin()->second;
    double highest = lowest;
    qint64 start = end;
    for (const auto& zone : zones) {
        const SpotChanges& changes = zone.second;
        start = std::min(start, changes.begin()->first);
        for (auto change = changes.begin(); change != changes.end(); ++change) {
            const auto next = std::next(change);
            const auto held =
                static_cast<double>(std::max<qint64>(1, (next == changes.end() ? end : next->first) - change->first));
            weighted += change->second * held;
            seconds += held;
            lowest = std::min(lowest, change->second);
            highest = std::max(highest, change->second);
        }
    }
    const auto dayOf = [](qint64 time) { return Date{static_cast<int>(time / 86'400)}; };
    return {.provider = "aws",
            .note = "Time-weighted average over " + formatCount(static_cast<double>(zones.size()), "zone") + " since " +
                    formatDate(dayOf(start)) + "; lowest " + exactNumber(lowest) + ", highest " + exactNumber(highest) +
                    ".",
            .usdPerHour = roundToDigits(weighted / seconds, 5),
            .date = dayOf(end),
            .plan = PricingModel::Spot};
}

} // namespace

void readAwsSpotHistory(const JsonStream& json, PriceList& list)
{
    std::map<std::pair<std::string, std::string>, std::map<std::string, SpotChanges>> histories;
    qint64 end = 0;
    json.read([](JsonPath path) { return !path.empty() && path.size() == (path[0] == "SpotPriceHistory" ? 2 : 1); },
              [&](JsonPath path, const Json& record) {
                  if (path[0] == "NextToken" && record.is_string() && !record.get<std::string>().empty())
                      list.notice("The file is one page of a longer history.");
                  if (!record.is_object())
                      return;
                  const std::string zone = jsonString(record, "AvailabilityZone");
                  ListedPrice price{.provider = "aws",
                                    .region = zone,
                                    .instance = jsonString(record, "InstanceType"),
                                    .usdPerHour = jsonFigure(record, "SpotPrice"),
                                    .plan = PricingModel::Spot};
                  const QDateTime time =
                      QDateTime::fromString(QString::fromStdString(jsonString(record, "Timestamp")), Qt::ISODate);
                  if (!jsonString(record, "ProductDescription").starts_with("Linux/UNIX"))
                      return list.skip(std::move(price), "A price for Windows or other licensed software");
                  if (!time.isValid() || zone.empty() || price.usdPerHour <= 0)
                      return list.skip(std::move(price), "A record without its time, zone or price");
                  if (std::isalpha(static_cast<unsigned char>(zone.back())))
                      price.region.pop_back();
                  histories[{price.region, price.instance}][zone][time.toSecsSinceEpoch()] = price.usdPerHour;
                  end = std::max(end, time.toSecsSinceEpoch());
              });
    for (const auto& [key, zones] : histories) {
        ListedPrice price = averageSpotPrice(zones, end);
        price.region = key.first;
        price.instance = key.second;
        list.add(std::move(price));
    }
}

} // namespace ridgepoint
