#include "cli/command.h"
#include "store/scenario/examples.h"

#include <iomanip>
#include <ostream>

namespace ridgepoint {

namespace {

void printExample(CommandContext& context)
{
    if (!context.operands().empty()) {
        context.out() << exampleNamed(context.operands().front()).text;
        return;
    }
    std::string group;
    for (const Example& example : examples()) {
        if (example.group != group)
            context.out() << (group.empty() ? "" : "\n") << example.group << "\n";
        group = example.group;
        context.out() << "  " << std::left << std::setw(24) << example.id << example.title << "\n";
    }
}

} // namespace

Command exampleCommand()
{
    return {.name = "example",
            .operands = "[ID]",
            .summary = "List the example scenarios, or print one",
            .description = "To start from one, save it: ridgepoint example fine-tune-and-serve > plan.json",
            .leastOperands = 0,
            .run = printExample};
}

} // namespace ridgepoint
