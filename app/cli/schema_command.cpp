#include "cli/command.h"
#include "store/scenario/file.h"
#include "store/scenario/schema.h"

#include <ostream>

namespace ridgepoint {

Command schemaCommand()
{
    return {
        .name = "schema",
        .summary = "Print the JSON Schema of a scenario file",
        .description =
            "Save it and reference it under \"$schema\" in a scenario to get completion and validation in your editor.",
        .leastOperands = 0,
        .mostOperands = 0,
        .run = [](CommandContext& context) { context.out() << jsonText(scenarioSchema(*context.catalog())); }};
}

} // namespace ridgepoint
