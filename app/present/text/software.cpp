#include "present/text/software.h"

#include "core/numbers.h"
#include "core/text.h"
#include "present/text/phrases.h"

#include <array>

namespace ridgepoint {

std::string platformName(const Catalog& catalog, const std::string& id)
{
    const Platform* platform = catalog.platform(id);
    return platform ? platform->name : id;
}

std::string softwareName(const Catalog& catalog, const std::string& id)
{
    const Software* software = catalog.software(id);
    return software ? software->name : id;
}

std::string compatibilityInWords(const Catalog& catalog, const Compatibility& cell)
{
    constexpr std::array verdicts{" runs natively on ", " is supported on ", " has limited support on ",
                                  " needs porting to ", " is not supported on "};
    std::string text = softwareName(catalog, cell.software) + verdicts.at(static_cast<size_t>(cell.status)) +
                       platformName(catalog, cell.platform);
    text += cell.route.empty() ? "." : " (via " + cell.route + ").";
    if (!cell.caveat.empty())
        text += " " + (cell.caveat.ends_with('.') ? cell.caveat : cell.caveat + ".");
    return cell.provenance.verified ? text : text + " (Unverified.)";
}

Cell softwareFit(const Comparison& comparison, const Option& option)
{
    if (!option.hasHardware())
        return textCell("–", Tone::Muted);
    const Route& route = *option.route;
    std::vector<std::string> tip;
    if (route.engineerMonths > 0) {
        tip.push_back("Porting takes " + amountOf(roundToDigits(route.engineerMonths, 2), "engineer-month") +
                      " and costs " + Currency(comparison.scenario)(route.portingCost) + ".");
    }
    for (const Compatibility* cell : route.caveats)
        tip.push_back(compatibilityInWords(*comparison.catalog, *cell));
    Cell fit = textCell("Runs as is", Tone::Good, join(tip, "\n"));
    if (route.support >= Support::Limited)
        fit.tone = Tone::Caution;
    else if (route.support == Support::Supported || route.engineerMonths > 0)
        fit.tone = Tone::Plain;
    if (route.engineerMonths > 0) {
        fit.text = "Port: " + formatDuration(route.portingTime);
        fit.step = "cost.parts.migration";
    } else if (route.support != Support::Native) {
        fit.text = labelOf(route.support);
    }
    return fit;
}

} // namespace ridgepoint
