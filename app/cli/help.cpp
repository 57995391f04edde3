#include "cli/help.h"

#include "core/text.h"
#include "present/text/table.h"

#include <QCommandLineParser>

namespace ridgepoint {

namespace {

/// Qt's help without its own line of usage, which knows of no commands.
std::string listsOfHelp(QCommandLineParser& parser, const Command& command)
{
    addOptions(parser, acceptedOptions(command));
    return parser.helpText().section('\n', 1).replace("\nArguments:", "\nCommands:").toStdString();
}

} // namespace

std::vector<CommandOption> acceptedOptions(const Command& command)
{
    std::vector<CommandOption> options = command.options;
    if (!command.formats.empty())
        options.push_back({"--format", join(command.formats, "|"), "The default is " + command.formats.front() + "."});
    options.push_back(
        {"--catalog", "FILE", "Your catalog file, created on first use. The default is in the XDG data folder."});
    options.push_back({"--help", "", "Show this help.", "-h"});
    options.push_back({"--version", "", "Show the version."});
    return options;
}

void addOptions(QCommandLineParser& parser, const std::vector<CommandOption>& options)
{
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    for (const CommandOption& option : options) {
        QStringList names{QString::fromStdString(option.name.substr(2))};
        if (!option.shortName.empty())
            names.prepend(QString::fromStdString(option.shortName.substr(1)));
        parser.addOption({names, QString::fromStdString(option.help), QString::fromStdString(option.value)});
    }
}

std::string usageLine(const Command& command)
{
    return "ridgepoint " + command.name + (command.operands.empty() ? "" : " " + command.operands) + " [options]";
}

std::string commandHelp(const Command& command)
{
    std::string help = "Usage: " + usageLine(command) + "\n";
    for (const std::string& paragraph : split(command.summary + "\n" + command.description, '\n'))
        help += "\n" + paragraphAsText(paragraph);
    QCommandLineParser parser;
    return help + listsOfHelp(parser, command);
}

std::string programHelp(const std::vector<Command>& commands)
{
    QCommandLineParser parser;
    for (const Command& command : commands)
        parser.addPositionalArgument(QString::fromStdString(command.name), QString::fromStdString(command.summary));
    return "Ridgepoint finds where an AI workload should run and what it will cost.\n\n"
           "Usage: ridgepoint [SCENARIO]       opens the window\n"
           "       ridgepoint COMMAND ...      needs no display; see ridgepoint COMMAND --help\n" +
           listsOfHelp(parser, {}) + "\nExit status: 0 success, 2 bad input or usage, 1 any other failure.\n";
}

} // namespace ridgepoint
