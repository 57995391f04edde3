#include "cli/run.h"

#include "cli/help.h"
#include "core/embedded.h"
#include "core/input_error.h"
#include "core/text.h"
#include "store/catalog/store.h"

#include <QCommandLineParser>

#include <algorithm>
#include <filesystem>
#include <ostream>

namespace ridgepoint {

namespace {

/// Whatever a command prints, users' text cannot work the terminal. In JSON the escapes stand for the same text.
class ControlFilter : public std::streambuf {
public:
    explicit ControlFilter(std::ostream& target) : m_target(target) {}

private:
    std::streamsize xsputn(const char* text, std::streamsize size) override
    {
        constexpr std::streamsize piece = 65536;
        for (std::streamsize at = 0, end = 0; at < size; at = end) {
            for (end = std::min(at + piece, size); end < size && (text[end] & 0xC0) == 0x80;)
                ++end;
            m_target << withControlsEscaped({text + at, text + end});
        }
        return m_target ? size : 0;
    }
    int_type overflow(int_type c) override
    {
        const char byte = traits_type::to_char_type(c);
        return c == traits_type::eof() || xsputn(&byte, 1) == 1 ? traits_type::not_eof(c) : traits_type::eof();
    }
    int sync() override { return m_target.flush() ? 0 : -1; }

    std::ostream& m_target;
};

struct ParsedArguments {
    std::vector<std::string> operands;
    CommandContext::Options options;
    std::string fault; ///< Empty when all was understood.
};

/// "; did you mean ...?", or else the whole list after the lead.
std::string hintAmong(const std::vector<std::string>& known, std::string_view typed, const std::string& lead)
{
    const std::string nearest = typed.empty() ? "" : nearestName(typed, known);
    return nearest.empty() ? "; " + lead + listInWords(known) : "; did you mean " + inQuotes(nearest) + "?";
}

ParsedArguments parseArguments(const std::vector<std::string>& words, const std::vector<CommandOption>& accepted)
{
    // As Latin-1, the bytes of any file's name come back as they went in.
    QStringList arguments{"ridgepoint"};
    for (const std::string& word : words)
        arguments << QString::fromLatin1(word);
    const auto bytesOf = [](const QString& text) { return text.toLatin1().toStdString(); };
    QCommandLineParser parser;
    addOptions(parser, accepted);
    ParsedArguments parsed{.fault = parser.parse(arguments) ? "" : bytesOf(parser.errorText())};
    for (const QString& operand : parser.positionalArguments())
        parsed.operands.push_back(bytesOf(operand));
    std::vector<std::string> names;
    for (const CommandOption& option : accepted) {
        names.push_back(option.name);
        const QString name = QString::fromStdString(option.name.substr(2));
        if (!parser.isSet(name))
            continue;
        const QStringList values = option.value.empty() ? QStringList() : parser.values(name);
        for (const QString& value : values.isEmpty() ? QStringList("") : values) {
            if (!option.value.empty() && (value.isEmpty() || value.startsWith("--")))
                parsed.fault = option.name + ": a value is required: " + option.value;
            parsed.options.emplace(option.name, bytesOf(value));
        }
    }
    if (const QStringList unknown = parser.unknownOptionNames(); !unknown.isEmpty()) {
        const std::string name = (unknown.front().size() == 1 ? "-" : "--") + bytesOf(unknown.front());
        parsed.fault = "unknown option " + inQuotes(name) + hintAmong(names, name, "valid options are ");
    }
    return parsed;
}

/// Those whose name is this, or starts with this word.
std::vector<Command> commandsNamed(const std::string& name)
{
    std::vector<Command> commands = allCommands();
    std::erase_if(commands, [&](const Command& command) {
        return !name.empty() && !(command.name + " ").starts_with(name + " ");
    });
    return commands;
}

[[noreturn]] void refuseCommand(const std::string& name, const std::vector<Command>& candidates, bool firstWordOnly)
{
    std::vector<std::string> names;
    for (const Command& command : candidates) {
        const std::string known = firstWordOnly ? command.name.substr(0, command.name.find(' ')) : command.name;
        if (std::find(names.begin(), names.end(), known) == names.end())
            names.push_back(known);
    }
    throw InputError("", "",
                     (name.empty() ? "a command is required" : "unknown command " + inQuotes(name)) +
                         hintAmong(names, name, "the commands are "));
}

void checkUsage(const Command& command, ParsedArguments& parsed)
{
    const std::string usage = "\nUsage: " + usageLine(command);
    if (parsed.operands.size() < command.leastOperands)
        throw InputError("", command.name, command.operands + " is required" + usage);
    if (parsed.operands.size() > command.mostOperands)
        throw InputError("", command.name,
                         "unexpected argument " + inQuotes(parsed.operands[command.mostOperands]) + usage);
    if (!command.formats.empty() && !parsed.options.contains("--format"))
        parsed.options.emplace("--format", command.formats.front());
    for (auto [entry, end] = parsed.options.equal_range("--format"); entry != end; ++entry) {
        if (std::find(command.formats.begin(), command.formats.end(), entry->second) == command.formats.end())
            throw InputError("", "--format",
                             inQuotes(entry->second) + " is not one of " + listInWords(command.formats, "or"));
    }
}

void dispatchCommand(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& err)
{
    // Only these options may stand with a value before the command's name.
    const std::vector<std::string> words = parseArguments(arguments, acceptedOptions({.formats = {"any"}})).operands;
    const bool asksForHelp = !words.empty() && words.front() == "help";
    auto word = words.begin() + (asksForHelp ? 1 : 0);
    std::string name;
    std::vector<Command> candidates = allCommands();
    for (; word != words.end() && candidates.front().name != name; ++word) {
        const bool first = name.empty();
        name += (first ? "" : " ") + *word;
        std::vector<Command> named = commandsNamed(name);
        if (named.empty())
            refuseCommand(name, candidates, first);
        candidates = std::move(named);
    }
    const bool found = candidates.front().name == name;
    const Command command = found ? candidates.front() : Command();
    ParsedArguments parsed = parseArguments(arguments, acceptedOptions(command));
    if (!parsed.fault.empty())
        throw InputError("", "", parsed.fault);
    if (asksForHelp || parsed.options.contains("--help")) {
        out << (found ? commandHelp(command) : programHelp(candidates));
        return;
    }
    if (parsed.options.contains("--version")) {
        out << "ridgepoint " << programVersion() << '\n';
        return;
    }
    if (!found)
        refuseCommand("", candidates, name.empty());
    const auto nameWords = std::min(word - words.begin(), std::ssize(parsed.operands));
    parsed.operands.erase(parsed.operands.begin(), parsed.operands.begin() + nameWords);
    checkUsage(command, parsed);
    CommandContext context(std::move(parsed.operands), std::move(parsed.options), out, err);
    if (command.needsGraphics)
        context.needGraphics();
    command.run(context);
}

} // namespace

std::optional<WindowArguments> windowArguments(const std::vector<std::string>& arguments)
{
    // Qt reads the last two from the arguments itself.
    const ParsedArguments parsed =
        parseArguments(arguments, {{"--catalog", "FILE"}, {"--platform", "NAME"}, {"--style", "NAME"}});
    if (!parsed.fault.empty() || parsed.operands.size() > 1)
        return std::nullopt;
    WindowArguments window;
    if (const auto catalog = parsed.options.find("--catalog"); catalog != parsed.options.end())
        window.catalogPath = catalog->second;
    if (parsed.operands.empty())
        return window;

    // A bare word that names no file is a mistyped command more often than a lost scenario.
    window.scenarioPath = parsed.operands.front();
    std::error_code ignored;
    const bool isFile = window.scenarioPath.find_first_of("./") != std::string::npos ||
                        std::filesystem::is_regular_file(window.scenarioPath, ignored);
    return isFile && commandsNamed(window.scenarioPath).empty() ? std::optional(window) : std::nullopt;
}

int run(const std::vector<std::string>& arguments, std::ostream& results, std::ostream& messages)
{
    ControlFilter resultFilter(results), messageFilter(messages);
    std::ostream out(&resultFilter), err(&messageFilter);
    try {
        dispatchCommand(arguments, out, err);
        if (!out.flush())
            throw std::runtime_error("the result could not be written to standard output");
        return 0;
    } catch (const CatalogFileError& error) {
        err << "ridgepoint: " << error.what()
            << "\nTo continue with the built-in catalog, name a new file with --catalog.\n";
        return 2;
    } catch (const InputError& error) {
        err << "ridgepoint: " << error.what() << '\n';
        return 2;
    } catch (const std::exception& error) {
        err << "ridgepoint: " << error.what() << '\n';
        return 1;
    }
}

} // namespace ridgepoint
