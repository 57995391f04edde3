#include "cli/command.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "store/catalog/store.h"

#include <QApplication>

#include <clocale>
#include <cmath>
#include <iostream>

namespace ridgepoint {

namespace {

template <class Application>
std::unique_ptr<QCoreApplication> makeApplication()
{
    // The application keeps both for as long as it lives.
    static std::string programName = "ridgepoint";
    static std::array<char*, 2> values{programName.data(), nullptr};
    static int count = 1;
    auto application = std::make_unique<Application>(count, values.data());
    // Qt adopts the user's locale, under which C libraries write 2.5 as "2,5".
    std::setlocale(LC_NUMERIC, "C");
    return application;
}

} // namespace

CommandContext::CommandContext(std::vector<std::string> operands, Options options, std::ostream& out, std::ostream& err)
    : m_operands(std::move(operands)), m_options(std::move(options)), m_out(out), m_err(err)
{
}

CommandContext::~CommandContext() = default;

std::optional<std::string> CommandContext::option(std::string_view name) const
{
    const auto values = options(name);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

std::vector<std::string> CommandContext::options(std::string_view name) const
{
    std::vector<std::string> values;
    for (auto [entry, end] = m_options.equal_range(name); entry != end; ++entry)
        values.push_back(entry->second);
    return values;
}

std::optional<double> CommandContext::numberOption(std::string_view name, double least, double most) const
{
    const auto text = option(name);
    if (!text)
        return std::nullopt;
    const auto value = parseTypedNumber(*text);
    if (!value || *value < least || *value > most)
        throw InputError("", std::string(name),
                         inQuotes(*text) + " is not a number from " + formatCompact(least) + " to " +
                             formatCompact(most));
    return value;
}

std::optional<int> CommandContext::wholeOption(std::string_view name, double least, double most) const
{
    const auto number = numberOption(name, least, most);
    if (number && *number != std::floor(*number))
        throw InputError("", std::string(name), "must be a whole number");
    return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

CatalogPtr CommandContext::catalog()
{
    return store().catalog();
}

CatalogStore& CommandContext::store()
{
    if (!m_store) {
        needApplication();
        m_store = std::make_unique<CatalogStore>(option("--catalog").value_or(defaultCatalogPath()));
    }
    return *m_store;
}

void CommandContext::needGraphics()
{
    if (qobject_cast<QApplication*>(QCoreApplication::instance()))
        return;
    if (QCoreApplication::instance())
        throw std::logic_error("graphics were asked for after an application without them was made");
#ifndef Q_OS_WIN // There the offscreen platform finds no fonts, and the usual one needs no display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    qunsetenv("QT_QPA_PLATFORMTHEME");
    // Containers have no runtime folder; Qt warns of that, though nothing here needs one.
    if (qEnvironmentVariableIsEmpty("XDG_RUNTIME_DIR"))
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& message) {
            if (!message.contains(QLatin1String("XDG_RUNTIME_DIR")))
                std::cerr << message.toStdString() << '\n';
        });
    m_application = makeApplication<QApplication>();
}

void CommandContext::needApplication()
{
    if (!QCoreApplication::instance())
        m_application = makeApplication<QCoreApplication>();
}

void refuseUnknownId(const std::string& option, const std::string& id, const std::vector<std::string>& known)
{
    const std::string nearest = nearestName(id, known);
    throw InputError("", option,
                     inQuotes(id) + " is not in the catalog; " +
                         (nearest.empty() ? "see \"ridgepoint catalog list " + option.substr(2) + "s\""
                                          : "did you mean " + inQuotes(nearest) + "?"));
}

} // namespace ridgepoint
