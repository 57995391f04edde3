#include "cli/run.h"
#include "support/checks.h"
#include "support/suite.h"

#include <sstream>

using namespace ridgepoint;

namespace {

/// The exit status, then all that was printed.
std::string outcomeOfWords(const std::vector<std::string>& words)
{
    std::ostringstream printed;
    const int status = run(words, printed, printed);
    return std::to_string(status) + " " + printed.str();
}

} // namespace

class ArgumentsTest : public QObject {
    Q_OBJECT

private slots:
    void helpListsCommandsAndOptions()
    {
        VERIFY_SAYS(outcomeOfWords({"--help"}), "Commands:\n  compare ");
        VERIFY_SAYS(outcomeOfWords({"help", "catalog", "list"}), "0 Usage: ridgepoint catalog list");
        VERIFY_SAYS(outcomeOfWords({"report", "-h"}), "-o, --output <FILE>");
        QVERIFY(outcomeOfWords({"catalog", "--help"}).find("  compare ") == std::string::npos);
    }

    void aMistakeIsNamed()
    {
        VERIFY_SAYS(outcomeOfWords({"compar"}), "2 ridgepoint: unknown command \"compar\"; did you mean \"compare\"?");
        VERIFY_SAYS(outcomeOfWords({"catalog"}), "a command is required; the commands are catalog list");
        VERIFY_SAYS(outcomeOfWords({"compare", "a.json", "--formt", "json"}), "did you mean \"--format\"?");
        VERIFY_SAYS(outcomeOfWords({"compare", "a.json", "--format"}), "--format: a value is required");
        VERIFY_SAYS(outcomeOfWords({"report", "a.json", "-o", "--variant", "x"}), "--output: a value is required");
        VERIFY_SAYS(outcomeOfWords({"compare", "a.json", "--help=yes"}), "2 ridgepoint: Unexpected value");
        VERIFY_SAYS(outcomeOfWords({"compare", "a.json", "b.json"}), "unexpected argument \"b.json\"");
    }

    void optionsStandAnywhereAndNamesKeepTheirBytes()
    {
        VERIFY_SAYS(outcomeOfWords({"--format", "json", "compare", "été.json"}), "été.json: there is no such file");
        VERIFY_SAYS(outcomeOfWords({"compare", "--format=json", "--", "-a.json"}), "-a.json: there is no such file");
    }

    void aFileOpensTheWindow()
    {
        const auto window = windowArguments({"-platform", "offscreen", "a.json", "--catalog=c.db"});
        QVERIFY(window && window->scenarioPath == "a.json" && window->catalogPath == "c.db");
        QVERIFY(windowArguments({}) && !windowArguments({"schema"}) && !windowArguments({"--version"}));
    }
};

RIDGEPOINT_TEST(ArgumentsTest)
#include "arguments_test.moc"
