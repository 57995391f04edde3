#include "report/samples.h"

#include "support/cases.h"

#include <QProcess>

#include <stdexcept>

namespace ridgepoint::testing {

Scenario rentedSample()
{
    return datedScenario(R"("name": "Research cluster",
        "workloads": [{"kind": "capacity", "accelerator": "h100-sxm", "devices": 8, "utilization": 0.5}],
        "limits": {"providers": ["nebius", "lambda"], "plans": ["on-demand"]},
        "finance": {"horizon_months": 12, "discount_rate": 0.1, "current_bill_usd_per_month": 15000})");
}

Scenario boughtSample()
{
    return datedScenario(R"("name": "Own cluster",
        "workloads": [{"kind": "capacity", "accelerator": "h100-sxm", "devices": 64, "utilization": 0.8}],
        "limits": {"plans": ["on-demand", "3y", "buy"], "no_marketplaces": true},
        "finance": {"horizon_months": 36, "discount_rate": 0.1})");
}

Scenario mixedSample()
{
    return datedScenario(R"("name": "Support assistant", "software": ["pytorch", "vllm"],
        "workloads": [
          {"kind": "llm-training", "model": "meta-llama/Llama-3.1-70B-Instruct", "method": "lora", "tokens": 2e9,
           "deadline_days": 60},
          {"kind": "llm-serving", "model": "meta-llama/Llama-3.1-8B-Instruct", "requests_per_s": 20}],
        "limits": {"plans": ["spot"], "providers": ["nebius", "aws"]},
        "terms": {"credits_usd": {"nebius": 2000}},
        "finance": {"horizon_months": 12, "api_usd_per_million_input_tokens": 0.2,
                    "api_usd_per_million_output_tokens": 0.6})");
}

Scenario pipelineSample()
{
    return datedScenario(R"("name": "Search", "pipeline": true, "finance": {"horizon_months": 12},
        "workloads": [
          {"name": "Embed", "kind": "model-inference", "model": "bge-large-en", "items_per_s": 10,
           "max_latency_ms": 150},
          {"name": "Answer", "kind": "llm-serving", "model": "meta-llama/Llama-3.1-8B-Instruct",
           "requests_per_s": 10}])");
}

Scenario hopelessSample()
{
    return datedScenario(R"("name": "Too much, too soon", "workloads": [
        {"kind": "llm-training", "model": "meta-llama/Llama-3.1-70B-Instruct", "method": "full", "tokens": 15e12,
         "deadline_days": 1}])");
}

std::shared_ptr<const Comparison> compared(const Scenario& scenario, const CatalogPtr& catalog)
{
    return std::make_shared<const Comparison>(compare(catalog, scenario));
}

std::string outputOfTool(const QString& program, const QStringList& arguments, bool mustBeQuiet)
{
    QProcess process;
    process.start(program, arguments);
    const bool finished = process.waitForFinished(400000);
    const std::string complaint = process.readAllStandardError().toStdString();
    if (!finished || process.exitCode() != 0 || (mustBeQuiet && !complaint.empty()))
        throw std::runtime_error(program.toStdString() + ": " +
                                 (finished ? complaint : process.errorString().toStdString()));
    return process.readAllStandardOutput().toStdString();
}

} // namespace ridgepoint::testing
