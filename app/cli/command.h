#pragma once

#include "catalog/catalog.h"

#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

class QCoreApplication;

namespace ridgepoint {

class CatalogStore;

struct CommandOption {
    std::string name;  ///< "--output"
    std::string value; ///< Its name in the help, such as "FILE"; empty for a flag.
    std::string help;
    std::string shortName; ///< "-o"
};

/// What a command was called with, and what it may use.
class CommandContext {
public:
    using Options = std::multimap<std::string, std::string, std::less<>>;

    CommandContext(std::vector<std::string> operands, Options options, std::ostream& out, std::ostream& err);
    ~CommandContext();

    std::ostream& out() const { return m_out; }
    std::ostream& err() const { return m_err; }

    /// The words after the command that are no options; as many as the Command allows.
    const std::vector<std::string>& operands() const { return m_operands; }
    /// By long name, such as "--tokens". The last, if it was given more than once.
    std::optional<std::string> option(std::string_view name) const;
    std::vector<std::string> options(std::string_view name) const;
    bool flag(std::string_view name) const { return m_options.contains(name); }
    /// Accepts "32k". Throws InputError for anything but a number in the range.
    std::optional<double> numberOption(std::string_view name, double least, double most) const;
    std::optional<int> wholeOption(std::string_view name, double least, double most) const;
    /// One of the Command's formats; the first unless --format says otherwise.
    std::string format() const { return option("--format").value_or(""); }

    /// The user's catalog, opened on the first call. Throws InputError when its file is damaged or newer.
    CatalogPtr catalog();
    CatalogStore& store();

    /// Makes a QApplication that needs no display, for fonts and painting. Call it before catalog() and store().
    void needGraphics();
    /// Makes a QCoreApplication unless an application exists.
    void needApplication();

private:
    std::vector<std::string> m_operands;
    Options m_options;
    std::ostream& m_out;
    std::ostream& m_err;
    std::unique_ptr<QCoreApplication> m_application;
    std::unique_ptr<CatalogStore> m_store;
};

/// One subcommand. Its file defines a function that returns this, which commands.cpp lists.
struct Command {
    std::string name;        ///< One word, or two, such as "catalog list".
    std::string operands;    ///< For the usage line, such as "SCENARIO".
    std::string summary;     ///< One line for the list of commands.
    std::string description; ///< For its own --help; wrapped when printed.
    size_t leastOperands = 1;
    size_t mostOperands = 1;
    std::vector<std::string> formats; ///< What --format accepts, the default first; empty for no such option.
    std::vector<CommandOption> options;
    bool needsGraphics = false; ///< Calls CommandContext::needGraphics first.
    /// Returning is exit status 0, an InputError 2, and any other exception 1.
    std::function<void(CommandContext&)> run;
};

std::vector<Command> allCommands();

/// For the value of --accelerator or --provider. Throws InputError with the nearest of the known ids.
[[noreturn]] void refuseUnknownId(const std::string& option, const std::string& id,
                                  const std::vector<std::string>& known);

} // namespace ridgepoint
