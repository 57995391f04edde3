#include "cli/run.h"
#include "core/csv.h"
#include "core/json.h"
#include "core/numbers.h"
#include "store/files.h"
#include "store/scenario/examples.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <set>
#include <sstream>

using namespace ridgepoint;
using namespace ridgepoint::testing;

namespace {

struct CommandOutcome {
    int status = 0;
    std::string out, err;
};

/// Sixteen devices at a quoted $20 an hour for eight, so that no list price matters: $350,400 in a year.
const char* const quotedYear = R"({"date": "2026-12-25",
    "workloads": [{"name": "=1+1 <b>x</b> %1", "kind": "capacity", "accelerator": "h100-sxm", "devices": 16}],
    "limits": {"providers": ["aws"], "plans": ["on-demand"]}, "finance": {"horizon_months": 12, "discount_rate": 0.1},
    "terms": {"quotes_usd_per_hour": {"aws/us-east-1/p5.48xlarge/on-demand": 20}},
    "variants": [{"name": "Double", "changes": {"workloads[0].devices": 32}}]})";

const char* const trainThenServe = R"({"software": ["pytorch", "vllm"], "workloads": [
    {"kind": "llm-training", "model": "meta-llama/Llama-3.1-70B-Instruct", "method": "lora", "tokens": 2e9},
    {"kind": "llm-serving", "model": "meta-llama/Llama-3.1-70B-Instruct", "requests_per_s": 20, "max_tpot_ms": 50}]})";

void collectFieldNames(const Json& json, std::set<std::string>& names)
{
    for (const auto& entry : json.items()) {
        if (json.is_object())
            names.insert(entry.key());
        // The first holds names, not fields; the second has a page of its own.
        if (entry.value().is_structured() && entry.key() != "parts_bytes" && entry.key() != "sharing")
            collectFieldNames(entry.value(), names);
    }
}

/// "workloads[].options[].devices: number". A null promises its path alone.
void collectPathsAndTypes(const Json& json, const std::string& path, std::set<std::string>& found)
{
    found.insert(path);
    if (!json.is_null())
        found.insert(path + ": " + json.type_name());
    if (!json.is_structured())
        return;
    for (const auto& entry : json.items())
        collectPathsAndTypes(entry.value(), path + (json.is_array() ? "[]" : "." + entry.key()), found);
}

} // namespace

class CompareExplainTest : public QObject {
    Q_OBJECT
private:
    /// The scenario's text is saved as plan.json, which becomes the command's first operand.
    CommandOutcome runOn(std::string_view scenario, const std::string& command, std::vector<std::string> words = {})
    {
        const std::string path = m_folder.filePath("plan.json").toStdString();
        writeFileSafely(path, scenario);
        words.insert(words.begin(), {command, path, "--catalog", m_folder.filePath("catalog.sqlite").toStdString()});
        std::ostringstream out, err;
        const int status = run(words, out, err);
        return {status, out.str(), err.str()};
    }

    Json jsonOf(std::string_view scenario, const std::string& command, std::vector<std::string> words = {})
    {
        words.insert(words.end(), {"--format", "json"});
        const CommandOutcome outcome = runOn(scenario, command, words);
        if (outcome.status != 0 || !outcome.err.empty())
            throw std::runtime_error(outcome.err);
        return Json::parse(outcome.out);
    }

    double bestTotal(std::vector<std::string> words)
    {
        return jsonOf(quotedYear, "compare", std::move(words))["workloads"][0]["options"][0]["cost"]["total_usd"];
    }

    QTemporaryDir m_folder;

private slots:
    void anOptionHasThePromisedFields()
    {
        const Json option = jsonOf(quotedYear, "compare")["workloads"][0]["options"][0];
        const Json promised{{"accelerator", "h100-sxm"},   {"platform", "nvidia"},  {"provider", "aws"},
                            {"instance", "p5.48xlarge"},   {"region", "us-east-1"}, {"country", "US"},
                            {"plan", "on-demand"},         {"devices", 16},         {"instances", 2},
                            {"instance_usd_per_hour", 20}, {"duration_hours", 8760}};
        for (const auto& field : promised.items())
            QVERIFY2(option.at(field.key()) == field.value(), option.dump().c_str());
        for (const char* amount : {"/total_usd", "/low_usd", "/high_usd", "/parts/compute"})
            VERIFY_WITHIN(option["cost"].at(Json::json_pointer(amount)), 350'400, 1e-6);
        double presentValue = 0;
        for (int month = 1; month <= 12; ++month)
            presentValue += 29'200 * std::pow(1.1, -month / 12.0);
        VERIFY_WITHIN(option["cost"]["present_value_usd"], presentValue, 1e-6);
        QVERIFY(!option.contains("ttft_ms"));
    }

    void optionsAreOrderedAndEveryAcceleratorIsAccountedFor()
    {
        const Json result = jsonOf(trainThenServe, "compare", {"--no-analysis"});
        QCOMPARE(result["workloads"].size(), size_t{2});
        for (const Json& workload : result["workloads"]) {
            std::set<std::string> ranked;
            double previous = 0;
            for (const Json& option : workload["options"]) {
                ranked.insert(option["accelerator"].get<std::string>());
                const double presentValue = option["cost"]["present_value_usd"];
                QVERIFY(previous <= presentValue);
                previous = presentValue;
                QVERIFY(option["memory"]["needed_bytes"] <= option["memory"]["usable_bytes"]);
                QCOMPARE(option.contains("tpot_ms"), workload["kind"] == "llm-serving");
                QVERIFY(option.value("tpot_ms", 0.0) <= 50);
                double sum = 0;
                for (const double part : option["cost"]["parts"])
                    sum += part;
                VERIFY_WITHIN(sum, option["cost"]["total_usd"], 0.001);
            }
            for (const Json& exclusion : workload["excluded"]) {
                QVERIFY(ranked.insert(exclusion["accelerator"].get<std::string>()).second);
                QVERIFY(exclusion["reason"].get<std::string>().size() > 10);
            }
            QCOMPARE(ranked.size(), shippedCatalog()->accelerators().size());
        }
    }

    void theThreeFormatsAgreeAndKeepANameAsText()
    {
        const Json workload = jsonOf(quotedYear, "compare")["workloads"][0];
        QVERIFY(workload["name"] == "=1+1 <b>x</b> %1");
        const TextTable csv = parseCsv(runOn(quotedYear, "compare", {"--format", "csv"}).out, "out.csv");
        QCOMPARE(csv.rows.size(), workload["options"].size());
        QCOMPARE(csv.cell(0, "workload_name"), "'=1+1 <b>x</b> %1");
        VERIFY_WITHIN(parseNumber(csv.cell(0, "cost.total_usd")).value_or(0), 350'400, 1e-6);
        QCOMPARE(csv.cell(0, "cost.parts.hardware"), "0");
        const std::string table = runOn(quotedYear, "compare").out;
        VERIFY_SAYS(table, "=1+1 <b>x</b> %1");
        VERIFY_SAYS(table, "16 × H100 SXM at AWS, on demand: $350K over 12 months");
    }

    void inputsCanBeChangedFromTheCommandLine()
    {
        VERIFY_WITHIN(bestTotal({"--variant", "Double"}), 700'800, 1e-6);
        VERIFY_WITHIN(bestTotal({"--variant", "Double", "--set", "finance.horizon_months=3"}), 175'200, 1e-6);
        VERIFY_WITHIN(bestTotal({"--set", "utilization=50%", "--set", "workloads[0].devices = 8"}), 87'600, 1e-6);
        VERIFY_WITHIN(bestTotal({"--set", "report.currency=EUR", "--set", "report.currency_per_usd=0.5"}), 350'400,
                      1e-6);
        const Json result =
            jsonOf(quotedYear, "compare", {"--set", "limits.plans=3y,spot", "--top", "1", "--set", "date=2027-01-02"});
        QVERIFY(result["date"] == "2027-01-02");
        QCOMPARE(result["workloads"][0]["options"].size(), size_t{1});
        QVERIFY(result["workloads"][0]["options"][0]["plan"] != "on-demand");
    }

    void nothingFittingIsAResultAndNoError()
    {
        const std::vector<std::string> poor{"--set", "limits.budget_usd=1k"};
        const Json result = jsonOf(quotedYear, "compare", poor);
        QVERIFY(result["plan"].is_null());
        QVERIFY(result["workloads"][0]["options"].empty());
        QVERIFY(result["workloads"][0]["analysis"]["relaxations"][0]["inputs"][0] == "limits.budget_usd");
        for (const char* command : {"compare", "explain"}) {
            const CommandOutcome outcome = runOn(quotedYear, command, poor);
            QCOMPARE(outcome.status, 0);
            VERIFY_SAYS(outcome.out, "Nothing fits");
        }
    }

    void aBadScenarioNamesTheFileAndTheKey()
    {
        const std::vector<std::pair<std::string, std::string>> faults{
            {R"({"workloads": [)", "line 1"},
            {R"({"workloads": [{"kind": "capacity", "accelerator": "l4", "devicse": 2}]})", R"("devices")"},
            {R"({"workloads": [{"kind": "capacity", "accelerator": "l4", "devices": -2}]})", "workloads[0].devices"},
            {R"({"workloads": [{"kind": "llm-serving", "model": "no-such-model"}]})", "workloads[0].model"}};
        for (const auto& [scenario, place] : faults) {
            for (const char* command : {"compare", "explain"}) {
                const CommandOutcome outcome = runOn(scenario, command);
                QCOMPARE(outcome.status, 2);
                QVERIFY(outcome.out.empty());
                VERIFY_SAYS(outcome.err, "plan.json");
                VERIFY_SAYS(outcome.err, place);
            }
        }
    }

    void badUsageSaysWhatIsAccepted_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* line, const char* message) { QTest::newRow(line) << line << message; };
        row("compare --format xml", "table, json or csv");
        row("compare --top 0", "from 1 to");
        row("compare --top 2.5", "whole number");
        row("compare --variant Triple", "Double");
        row("compare --set devices", "PATH=VALUE");
        row("compare --set devices=-1", "workloads[0].devices");
        row("compare --set devices=null", "workloads[0].devices");
        row("compare --set devicse=1", "Did you mean");
        row("compare --set tokens=1B", "not an input of capacity");
        row("compare --set workloads[3].devices=1", "not an input");
        row("compare --set kind=llm-serving", "in the file");
        row("compare --set limits.plans=[1y", "--set limits.plans");
        row("explain cost.totl_usd", "cost.total_usd");
        row("explain --workload 1", "from 0 to 0");
        row("explain --option 999", "a rank from 1");
        row("explain --option l4", "L4 is ruled out");
    }

    void badUsageSaysWhatIsAccepted()
    {
        QFETCH(const QString, line);
        QFETCH(const QString, message);
        std::vector<std::string> words;
        for (const QString& word : line.split(' ').sliced(1))
            words.push_back(word.toStdString());
        const CommandOutcome outcome = runOn(quotedYear, line.section(' ', 0, 0).toStdString(), words);
        QCOMPARE(outcome.status, 2);
        QVERIFY(outcome.out.empty());
        VERIFY_SAYS(outcome.err, message.toStdString());
    }

    void explainEndsAtTheFigureThatCompareGives()
    {
        QVERIFY(runOn(quotedYear, "explain").out.ends_with("= $350,400\n"));
        QVERIFY(runOn(quotedYear, "explain", {"duration"}).out.ends_with("= 8,760 hours\n"));
        VERIFY_SAYS(runOn(quotedYear, "explain").out, "terms.quotes_usd_per_hour");
        VERIFY_SAYS(runOn(quotedYear, "explain", {"--list"}).out, "cost.present_value_usd");

        const Json third =
            jsonOf(trainThenServe, "compare", {"--no-analysis", "--top", "3"})["workloads"][1]["options"][2];
        const Json explained =
            jsonOf(trainThenServe, "explain", {"memory.needed_bytes", "--workload", "1", "--option", "3"});
        QVERIFY(explained["offer"] == third["offer"]);
        VERIFY_WITHIN(explained["steps"].back()["value"], third["memory"]["needed_bytes"], 1);
    }

    void explainFollowsTheChoiceAndThePlanDoesNot()
    {
        // Today's $40,000 a month, against two instances for 8,760 hours at $20.
        const char* chosen = R"({"date": "2026-12-25",
            "workloads": [{"kind": "capacity", "accelerator": "h100-sxm", "devices": 16, "choice": "change-nothing"}],
            "limits": {"providers": ["aws"], "plans": ["on-demand"]},
            "finance": {"horizon_months": 12, "discount_rate": 0, "current_bill_usd_per_month": 40000},
            "terms": {"quotes_usd_per_hour": {"aws/us-east-1/p5.48xlarge/on-demand": 20}}})";
        for (const auto& [figure, amount] : {std::pair{"cost.total_usd", 480'000},
                                             {"decision.cash_out_usd", 480'000},
                                             {"decision.premium_usd", 480'000 - 350'400},
                                             {"plan.cost.total_usd", 350'400}})
            VERIFY_WITHIN(jsonOf(chosen, "explain", {figure})["steps"].back()["value"], amount, 1e-6);
    }

    void everyFieldOfEveryExampleIsDocumented()
    {
        std::set<std::string> names;
        collectFieldNames(jsonOf(quotedYear, "explain"), names);
        for (const Example& example : examples())
            collectFieldNames(jsonOf(example.text, "compare", {"--top", "20"}), names);
        QVERIFY(names.contains("pipeline_plans"));
        const std::string manual = projectFile("docs/results.md");
        for (const std::string& name : names)
            QVERIFY2(manual.find("`" + name + "`") != std::string::npos, name.c_str());
    }

    void everyFieldOfTheFirstFormatIsStillPrinted()
    {
        std::set<std::string> promised, printed;
        collectPathsAndTypes(Json::parse(projectFile("tests/formats/result-1.json")), "", promised);
        collectPathsAndTypes(jsonOf(quotedYear, "compare"), "", printed);
        collectPathsAndTypes(jsonOf(trainThenServe, "compare", {"--top", "1"}), "", printed);
        QVERIFY(promised.size() > 80);
        for (const std::string& name : promised)
            QVERIFY2(printed.contains(name), name.c_str());
    }
};

RIDGEPOINT_TEST(CompareExplainTest)
#include "compare_explain_test.moc"
