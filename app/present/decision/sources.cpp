#include "present/decision/sources.h"

#include "analysis/shortlist.h"
#include "plan/without_hardware.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "present/text/software.h"

#include <algorithm>

namespace ridgepoint {

namespace {

/// The publisher, where a reference names one: in words, in parentheses after a file, or as a web site.
std::string publisherOf(const std::string& reference, const std::string& otherwise)
{
    const std::string first = reference.substr(0, std::min(reference.find(';'), reference.find(", second-hand")));
    if (!first.empty() && first.find('/') == std::string::npos)
        return first.find(' ') == std::string::npos ? first : capitalized(first);
    if (const size_t open = first.rfind(" ("); open != std::string::npos && first.ends_with(')')) {
        const std::string name = first.substr(open + 2, first.size() - open - 3);
        if (name == capitalized(name) && !name.starts_with("CC "))
            return name;
    }
    const size_t site = first.starts_with("http") ? first.find("//") : std::string::npos;
    return site == std::string::npos ? otherwise : first.substr(site + 2, first.find('/', site + 2) - site - 2);
}

/// Facts that share a source share its row.
class SourceList {
public:
    explicit SourceList(const Comparison& comparison) : m_comparison(comparison), m_catalog(*comparison.catalog) {}

    void addPrice(const Option& option)
    {
        const Offer& offer = option.hasHardware() ? *option.basis : *option.offer;
        const std::string fact = "Price: " + optionLabel(offer);
        if (option.quoted || option.isBlock() || option.kind == OptionKind::ChangeNothing) {
            const Offer& own = *option.offer;
            addOwn("Price: " + (option.isBlock() ? own.accelerator->shortName : optionLabel(own)),
                   option.kind == OptionKind::Quote ? "Quote from " + providerName(own) : "Your own price");
        } else if (const ApiPrice* api = apiPriceOf(m_catalog, offer)) {
            add(fact, providerName(offer) + " API price list", api->provenance);
        } else {
            const Provenance provenance = m_catalog.provenance(offer);
            add(fact,
                offer.purchase ? publisherOf(provenance.source, "Published hardware prices")
                               : providerName(offer) + " price list",
                provenance);
        }
    }

    void addFactsBehind(const Option& option)
    {
        if (!option.hasHardware())
            return;
        const Offer& offer = *option.basis;
        const Accelerator& chip = *offer.accelerator;
        add("Speed and memory: " + chip.shortName, "Published " + chip.shortName + " specifications", chip.provenance);
        if (offer.plan != PricingModel::Buy && offer.provider && !option.isBlock())
            add("Storage, egress and billing", providerName(offer) + " terms", offer.provider->provenance);
        for (const std::string& software : m_comparison.scenario.software) {
            const Compatibility* cell = m_catalog.compatibility(software, chip.platform);
            if (!cell)
                continue;
            const std::string name = softwareName(m_catalog, software),
                              platform = platformName(m_catalog, chip.platform);
            add(name + " on " + platform,
                cell->provenance.verified ? name + " support documentation" : "General knowledge", cell->provenance);
        }
        if (offer.plan == PricingModel::Buy && !m_comparison.scenario.ownership.electricityPerKilowattHour)
            addLocal(offer, "electricity_price", "Electricity price: ", "Published electricity prices");
        if (option.carbonKilograms)
            addLocal(offer, "grid_intensity", "Grid carbon: ", "Published grid carbon data");
    }

    void addModel(const Job& job)
    {
        const std::string& name = isLanguageModel(job.kind) ? job.model.name : job.itemModel.name;
        if (const Provenance provenance = modelProvenance(job); !provenance.source.empty())
            add("Model size", name + " configuration", provenance);
    }

    void addBenchmark(const BenchmarkRun& run)
    {
        if (const Accelerator* chip = m_catalog.accelerator(run.accelerator))
            addOwn("Speed: " + run.model + " on " + chip->shortName, "Your benchmark", run.source);
    }

    Table take() { return std::move(m_table); }

private:
    void addLocal(const Offer& offer, const char* metric, const char* what, const char* otherwise)
    {
        const Country* country = m_catalog.country(offer.country);
        if (const OperatingFact* fact = m_catalog.operatingFact(metric, offer.country); fact && country)
            add(what + country->name, publisherOf(fact->provenance.source, otherwise), fact->provenance);
    }

    void addOwn(const std::string& fact, const std::string& name, const std::string& reference = {})
    {
        addRow(fact, name, reference, textCell("Your input"));
    }

    void add(const std::string& fact, const std::string& name, const Provenance& provenance)
    {
        const bool secondHand = provenance.source.find("second-hand") != std::string::npos;
        addRow(fact, name + ", " + monthInWords(provenance.date), provenance.source,
               provenance.verified ? textCell(secondHand ? "Secondhand" : "Sourced")
                                   : textCell("Unverified", Tone::Caution));
    }

    void addRow(const std::string& fact, const std::string& name, const std::string& reference, Cell status)
    {
        const auto row = std::ranges::find_if(m_table.rows, [&](const std::vector<Cell>& other) {
            return other[1].text == name && other[1].tip == reference;
        });
        if (row == m_table.rows.end())
            m_table.rows.push_back({textCell(fact), textCell(name, Tone::Plain, reference), std::move(status),
                                    textCell(reference, Tone::Muted)});
        else if (std::string& facts = row->front().text; facts.find(fact) == std::string::npos)
            facts += "; " + fact;
    }

    const Comparison& m_comparison;
    const Catalog& m_catalog;
    Table m_table{.title = "Sources", .columns = {{"Used for"}, {"Source"}, {"Status"}, {"Reference"}}};
};

} // namespace

Table sourcesTable(const Comparison& comparison, const std::vector<size_t>& inDepth)
{
    const auto isInDepth = [&](size_t workload) {
        return inDepth.empty() || std::ranges::count(inDepth, workload) > 0;
    };
    SourceList sources(comparison);
    for (size_t workload = 0; workload < comparison.workloads.size(); ++workload) {
        for (const size_t option : shortlistedOptions(comparison, workload))
            if (isInDepth(workload) || option == comparison.workloads[workload].requested)
                sources.addPrice(comparison.workloads[workload].options[option]);
    }
    for (size_t workload = 0; workload < comparison.workloads.size(); ++workload) {
        if (!isInDepth(workload))
            continue;
        if (const Option* request = comparison.requested(workload))
            sources.addFactsBehind(*request);
        sources.addModel(comparison.scenario.workloads[workload].job);
    }
    for (const BenchmarkRun& run : comparison.scenario.benchmarkRuns)
        sources.addBenchmark(run);
    return sources.take();
}

} // namespace ridgepoint
