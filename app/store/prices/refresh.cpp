#include "store/prices/refresh.h"

#include "core/embedded.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/prices/json_stream.h"
#include "store/prices/list_facts.h"
#include "store/prices/price_file.h"
#include "store/prices/readers.h"
#include "store/text_decoding.h"

#include <QDateTime>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QSettings>
#include <QTimer>
#include <QUrlQuery>

#include <set>

namespace ridgepoint {

namespace {

[[noreturn]] void failRefresh(const QUrl& url, const std::string& cause)
{
    throw std::runtime_error(url.toString(QUrl::RemoveQuery | QUrl::RemoveUserInfo).toStdString() + ": " + cause +
                             "; the catalog is unchanged");
}

QUrl serviceAddress(const std::string& text)
{
    QUrl url(QString::fromStdString(std::string(trimmed(text))));
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != u"https" && url.scheme() != u"http"))
        throw InputError("", "", inQuotes(text) + " is not a URL that starts with https:// or http://");
    return url;
}

bool isSameServer(const QUrl& a, const QUrl& b)
{
    const int usualPort = a.scheme() == u"https" ? 443 : 80;
    return a.scheme() == b.scheme() && a.host() == b.host() && a.port(usualPort) == b.port(usualPort);
}

std::optional<Duration> waitAskedFor(const QNetworkReply& reply)
{
    for (const QNetworkReply::RawHeaderPair& header : reply.rawHeaderPairs()) {
        // Azure also uses names such as x-ms-ratelimit-retailPrices-retry-after.
        if (!header.first.toLower().endsWith("retry-after"))
            continue;
        if (const auto seconds = parseNumber(header.second.toStdString()))
            return *seconds * units::second;
        const QDateTime until = QDateTime::fromString(
            QString::fromLatin1(header.second).replace(QLatin1String("GMT"), QLatin1String("+0000")), Qt::RFC2822Date);
        if (until.isValid())
            return static_cast<double>(QDateTime::currentDateTimeUtc().secsTo(until)) * units::second;
    }
    return std::nullopt;
}

class PriceDownloader {
public:
    PriceDownloader(const RefreshSettings& settings, const RefreshWatcher& watcher)
        : m_settings(settings), m_watcher(watcher)
    {
    }

    std::string get(const QUrl& url)
    {
        constexpr int mostRetries = 4;
        constexpr Duration longestWait = 5 * units::minute;
        for (int retry = 0;; ++retry) {
            const std::unique_ptr<QNetworkReply> reply = request(url);
            const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
            if (reply->error() == QNetworkReply::NoError && status == 200)
                return decodeText(reply->readAll().toStdString());
            const bool mayPass = status == 408 || status == 429 || status >= 500;
            const Duration wait = waitAskedFor(*reply).value_or(m_settings.firstRetryWait * (1 << retry));
            if (!mayPass || retry == mostRetries || wait > longestWait)
                failRefresh(url, status > 200 ? "the service returned status " + std::to_string(status)
                                              : reply->errorString().toStdString());
            m_watcher.report("The service is busy; trying again in " + formatDuration(std::max(wait, Duration{})));
            QElapsedTimer waited;
            waited.start();
            runUntil([&] { return static_cast<double>(waited.elapsed()) * units::millisecond >= wait; }, nullptr);
        }
    }

private:
    std::unique_ptr<QNetworkReply> request(const QUrl& url)
    {
        if (m_watcher.cancelled())
            throw RefreshCancelled();
        QNetworkRequest request(url);
        request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::SameOriginRedirectPolicy);
        request.setHeader(QNetworkRequest::UserAgentHeader,
                          QString::fromStdString("Ridgepoint/" + std::string(programVersion())));
        // A price list packs far tighter than Qt expects; the size limit below bounds it instead.
        request.setDecompressedSafetyCheckThreshold(static_cast<qint64>(maxPriceTable / units::byte));
        request.setTransferTimeout(static_cast<int>(m_settings.silenceLimit / units::millisecond));
        std::unique_ptr<QNetworkReply> reply(m_network.get(request));
        const auto tooLarge = [&] {
            return static_cast<double>(reply->bytesAvailable()) * units::byte > maxPriceTable;
        };
        runUntil([&] { return reply->isFinished() || tooLarge(); }, reply.get());
        if (tooLarge())
            failRefresh(url, "the response is larger than " + formatBytes(maxPriceTable));
        // Qt 6.4 reports a timeout as the first, and 6.11 as the second.
        if (reply->error() == QNetworkReply::OperationCanceledError || reply->error() == QNetworkReply::TimeoutError)
            failRefresh(url, "no response for " + formatDuration(m_settings.silenceLimit));
        return reply;
    }

    void runUntil(const std::function<bool()>& done, const QNetworkReply* reply)
    {
        QEventLoop loop;
        QTimer ticker;
        QObject::connect(&ticker, &QTimer::timeout, &loop, &QEventLoop::quit);
        if (reply)
            QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
        ticker.start(50);
        while (!done()) {
            loop.exec();
            if (m_watcher.cancelled())
                throw RefreshCancelled();
        }
    }

    const RefreshSettings& m_settings;
    const RefreshWatcher& m_watcher;
    QNetworkAccessManager m_network;
};

/// The GPU sizes and the catalog's CPU sizes, unless the address has a filter of its own. Filters are case-sensitive.
QUrl firstAzurePage(QUrl url, const Catalog& catalog)
{
    std::set<std::string> sizes{"contains(armSkuName, 'Standard_N')"};
    for (const Offer& offer : catalog.offers()) {
        if (offer.provider->id == "azure" && offer.accelerator->isCpu())
            sizes.insert("armSkuName eq '" + offer.instance + "'");
    }
    QUrlQuery query(url);
    if (!query.hasQueryItem(QStringLiteral("api-version")))
        query.addQueryItem(QStringLiteral("api-version"), QStringLiteral("2023-01-01-preview"));
    if (!query.hasQueryItem(QStringLiteral("$filter")))
        query.addQueryItem(QStringLiteral("$filter"),
                           QString::fromStdString("serviceName eq 'Virtual Machines' and (" +
                                                  join({sizes.begin(), sizes.end()}, " or ") + ")"));
    url.setQuery(query);
    return url;
}

QUrl azurePageAfter(QUrl first, size_t items)
{
    QUrlQuery query(first);
    const QString key = QStringLiteral("$skip");
    const qulonglong skipped = query.queryItemValue(key).toULongLong() + items;
    query.removeAllQueryItems(key);
    query.addQueryItem(key, QString::number(skipped));
    first.setQuery(query);
    return first;
}

void fetchAzurePages(const QUrl& first, PriceDownloader& downloader, const RefreshWatcher& watcher, PriceList& list)
{
    constexpr size_t mostPages = 2000, fullPage = 1000;
    size_t items = 0;
    std::set<QUrl> seen;
    for (QUrl url = first; !url.isEmpty();) {
        if (!isSameServer(first, url))
            failRefresh(first, "the next page is on another server");
        if (!seen.insert(url).second || seen.size() > mostPages)
            failRefresh(first, "the pages do not end");
        watcher.report("Azure Retail Prices, page " + std::to_string(seen.size()));
        const AzurePage page =
            readAzureRetail(JsonStream::ofText(downloader.get(url), "page " + std::to_string(seen.size())), {}, list);
        items += page.items;
        if (page.next.empty()) {
            // The service is known to leave the link out of a full page that is not the last.
            url = page.items < fullPage ? QUrl() : azurePageAfter(first, items);
            continue;
        }
        url = url.resolved(QUrl(QString::fromStdString(page.next)));
        if (!url.isValid())
            failRefresh(first, "the URL of the next page cannot be read");
    }
}

/// Runs one service's reading, and credits what it adds. An answer that cannot be read is no fault of the user's.
void readService(const QUrl& url, Date today, PriceList& list, const std::function<void()>& read)
{
    const size_t first = list.prices.size();
    try {
        read();
    } catch (const InputError& error) {
        failRefresh(url, error.what());
    }
    const std::string source = url.toString(QUrl::RemoveQuery | QUrl::RemoveUserInfo).toStdString();
    for (size_t i = first; i < list.prices.size(); ++i) {
        list.prices[i].source = source;
        list.prices[i].date = today;
    }
}

QString savedAddressKey(const RefreshService& service)
{
    return QString::fromStdString(std::string(service.id) + "_url");
}

} // namespace

RefreshSettings savedRefreshAddresses()
{
    const QSettings saved(QSettings::defaultFormat(), QSettings::UserScope, QStringLiteral("ridgepoint"),
                          QStringLiteral("refresh"));
    RefreshSettings settings;
    for (const RefreshService& service : refreshServices) {
        const QVariant address = saved.value(savedAddressKey(service));
        settings.*service.address =
            address.isValid() ? address.toString().toStdString() : std::string(service.published);
    }
    return settings;
}

void saveRefreshAddresses(const RefreshSettings& settings)
{
    QSettings saved(QSettings::defaultFormat(), QSettings::UserScope, QStringLiteral("ridgepoint"),
                    QStringLiteral("refresh"));
    // An address that is not saved follows later releases.
    for (const RefreshService& service : refreshServices) {
        if (settings.*service.address == service.published)
            saved.remove(savedAddressKey(service));
        else
            saved.setValue(savedAddressKey(service), QString::fromStdString(settings.*service.address));
    }
}

PriceList fetchPublishedPrices(const RefreshSettings& settings, const Catalog& catalog, Date today,
                               const RefreshWatcher& watcher)
{
    if (settings.azureUrl.empty() && settings.skyPilotUrl.empty() && settings.liteLlmUrl.empty())
        throw InputError("", "", "no service is selected");
    const QUrl skyPilot =
        settings.skyPilotUrl.empty() ? QUrl() : serviceAddress(settings.skyPilotUrl).adjusted(QUrl::StripTrailingSlash);
    const QUrl liteLlm = settings.liteLlmUrl.empty() ? QUrl() : serviceAddress(settings.liteLlmUrl);
    PriceDownloader downloader(settings, watcher);
    PriceList list{.format = PriceFormat::Refresh, .name = "Refresh of " + formatDate(today)};
    if (!settings.azureUrl.empty()) {
        const QUrl url = firstAzurePage(serviceAddress(settings.azureUrl), catalog);
        readService(url, today, list, [&] { fetchAzurePages(url, downloader, watcher, list); });
    }
    if (!liteLlm.isEmpty()) {
        watcher.report("LiteLLM model prices");
        readService(liteLlm, today, list, [&] {
            std::string text = downloader.get(liteLlm);
            if (text.find("\"litellm_provider\"") == std::string::npos)
                failRefresh(liteLlm, "this is not LiteLLM's list of model prices");
            readLiteLlm(JsonStream::ofText(std::move(text), ""), list);
        });
    }
    if (skyPilot.isEmpty())
        return list;
    for (const auto& cloud : skyPilotFolders()) {
        QUrl url = skyPilot;
        url.setPath(QString::fromStdString((skyPilot.path() == u"/" ? "" : skyPilot.path().toStdString()) + "/" +
                                           cloud.second + "/vms.csv"));
        watcher.report("SkyPilot catalog, " + cloud.second);
        readService(url, today, list, [&] {
            const TextTable table = parseCsv(downloader.get(url), "");
            if (!table.column("InstanceType") || !table.column("Price"))
                failRefresh(url, "this is not a SkyPilot catalog");
            readSkyPilot(table, cloud.first, list);
        });
    }
    return list;
}

} // namespace ridgepoint
