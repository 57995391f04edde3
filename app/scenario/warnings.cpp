#include "scenario/warnings.h"

#include "core/text.h"
#include "scenario/fields/text.h"

#include <set>

namespace ridgepoint {

std::vector<std::string> unknownProviders(const Scenario& scenario, const Catalog& catalog)
{
    std::set<std::string> named(scenario.limits.providers.begin(), scenario.limits.providers.end());
    for (const NumberMap* terms : {&scenario.terms.discounts, &scenario.terms.credits, &scenario.terms.quotes}) {
        for (const auto& entry : *terms)
            named.insert(entry.first.substr(0, entry.first.find('/')));
    }
    std::erase_if(named, [&](const std::string& id) { return id == "own" || catalog.provider(id); });
    return {named.begin(), named.end()};
}

std::optional<KeyProblem> problemWithDisplayCurrency(const Scenario& scenario)
{
    const std::string& code = scenario.report.currency;
    if (code.empty() || code == "USD" || scenario.report.displayRate())
        return std::nullopt;
    return KeyProblem{"report.usd_per_currency",
                      "to show amounts in " + code + ", enter the exchange rate, in US dollars per " + code};
}

std::string scenarioWarnings(const Scenario& scenario, const Catalog& catalog)
{
    constexpr size_t mostNamed = 5;
    std::vector<std::string> sentences;
    if (std::vector<std::string> unknown = unknownProviders(scenario, catalog); !unknown.empty()) {
        std::vector<std::string> known;
        for (const Provider& provider : catalog.providers())
            known.push_back(provider.id);
        const bool one = unknown.size() == 1;
        const std::string hint = one ? didYouMean(unknown.front(), known) : "";
        const size_t more = unknown.size() - std::min(unknown.size(), mostNamed);
        unknown.resize(unknown.size() - more);
        std::ranges::transform(unknown, unknown.begin(), inQuotes);
        if (more > 0)
            unknown.push_back(std::to_string(more) + " more");
        sentences.push_back(std::string("Warning: this catalog has no ") + (one ? "provider " : "providers ") +
                            listInWords(unknown) + ", so " + (one ? "its" : "their") +
                            " offers and terms are excluded until you import the prices" + (hint.empty() ? "." : hint));
    }
    if (const std::optional<KeyProblem> problem = problemWithDisplayCurrency(scenario))
        sentences.push_back("Amounts are in US dollars; " + problem->second + ".");
    return join(sentences, " ");
}

} // namespace ridgepoint
