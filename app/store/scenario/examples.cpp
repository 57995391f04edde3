#include "store/scenario/examples.h"

#include "core/csv.h"
#include "core/embedded.h"
#include "core/input_error.h"
#include "core/text.h"
#include "scenario/fields/text.h"
#include "store/scenario/file.h"

namespace ridgepoint {

namespace {

std::string examplePath(std::string_view id)
{
    return "data/examples/" + std::string(id) + ".json";
}

std::vector<Example> readExampleIndex()
{
    const std::string index = "data/examples/index.csv";
    std::vector<Example> all;
    for (const TextRow& listed : embeddedTable(index).rows) {
        const std::vector<std::string> row = listed.cells();
        const std::string_view text = embeddedText(examplePath(row[0]));
        const Json json = parseJson(text, examplePath(row[0]));
        all.push_back({row[0], json.at("name"), row[1], json.at("description"), text});
    }
    return all;
}

} // namespace

const std::vector<Example>& examples()
{
    static const std::vector<Example> all = readExampleIndex();
    return all;
}

const Example& exampleNamed(std::string_view id)
{
    std::vector<std::string> ids;
    for (const Example& example : examples()) {
        if (example.id == id)
            return example;
        ids.push_back(example.id);
    }
    throw InputError("", "",
                     "there is no example " + inQuotes(id) + "; use " + listInWords(ids, "or") + didYouMean(id, ids));
}

Scenario loadExample(std::string_view id, const Catalog& catalog)
{
    return readScenario(exampleNamed(id).text, examplePath(id), catalog);
}

} // namespace ridgepoint
