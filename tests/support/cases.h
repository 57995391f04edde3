#pragma once

#include "store/scenario/file.h"
#include "support/frozen_catalog.h"

// For the tests that link the store.
namespace ridgepoint::testing {

/// From tests/cases, by a name such as "advice/supply-cliff".
inline Scenario caseScenario(const std::string& name, const CatalogPtr& catalog = frozenCatalog())
{
    const std::string path = "tests/cases/" + name + ".json";
    return readScenario(projectFile(path), path, *catalog);
}

/// From the members of a scenario file, on a fixed date.
inline Scenario datedScenario(const std::string& members, const CatalogPtr& catalog = frozenCatalog())
{
    return readScenario(R"({"date": "2026-12-25", )" + members + "}", "plan.json", *catalog);
}

} // namespace ridgepoint::testing
