#include "report/record/record.h"

#include "core/embedded.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "report/report_file.h"
#include "store/files.h"
#include "store/scenario/file.h"
#include "store/text_decoding.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>

#include <map>
#include <set>

namespace ridgepoint {
namespace {

/// A spelling of the value that depends on neither the order of keys nor the way a tool writes numbers and spaces.
void appendCanonical(std::string& text, const Json& value)
{
    if (value.is_object()) {
        std::map<std::string_view, const Json*> sorted;
        for (auto member = value.begin(); member != value.end(); ++member)
            sorted[member.key()] = &member.value();
        text += '{';
        for (const auto& [key, member] : sorted) {
            text.append(std::to_string(key.size())).append(":").append(key);
            appendCanonical(text, *member);
        }
        text += '}';
    } else if (value.is_array()) {
        text += '[';
        for (const Json& element : value)
            appendCanonical(text, element);
        text += ']';
    } else if (value.is_string()) {
        const auto& string = value.get_ref<const std::string&>();
        text.append(std::to_string(string.size())).append(":").append(string);
    } else {
        // Adding zero turns a negative zero into the plain one.
        text += value.is_number() ? QByteArray::number(value.get<double>() + 0.0, 'e', 16).toStdString() : value.dump();
        text += ';';
    }
}

std::string sha256Of(const Json& value)
{
    std::string text;
    appendCanonical(text, value);
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256).toHex().toStdString();
}

std::string fingerprintOfDecision(Json decision)
{
    decision["scenario"].erase("report");
    decision["results"].erase("headline");
    decision["results"].erase("reasons");
    const std::string digits = upperCase(sha256Of(decision));
    return join({digits.substr(0, 4), digits.substr(4, 4), digits.substr(8, 4), digits.substr(12, 4)}, "-");
}

/// Every table whole but the offers, of which there may be very many: only those recorded or named by the scenario,
/// and the same machines on other plans, which set the price of falling back or overflowing. Of the API prices, those
/// of its models.
Json factsUsed(const Comparison& comparison, const RecordedResults& results)
{
    std::set<std::string_view> named;
    std::set<std::string_view> models;
    for (size_t i = 0; i < results.workloads.size(); ++i) {
        models.insert(comparison.scenario.workloads[i].job.model.id);
        for (const RecordedOption& recorded : results.workloads[i].options) {
            named.insert(recorded.offer);
            if (const auto& plan = comparison.workloads[i].find(recorded.offer)->plan) {
                for (const Resource& resource : plan->resources)
                    named.insert(resource.terms.offer->id);
            }
        }
    }
    for (const Pin& pin : comparison.scenario.pins)
        named.insert(pin.offer);
    for (const auto& [offer, price] : comparison.scenario.terms.quotes)
        named.insert(offer);
    const auto machineOf = [](std::string_view offer) { return offer.substr(0, offer.rfind('/')); };
    std::set<std::string_view> machines;
    for (const std::string_view id : named)
        machines.insert(machineOf(id));

    Json facts = Json::object();
    for (const auto& [name, table] : comparison.catalog->tables()) {
        if (name == "language_models")
            continue; // The scenario holds the shapes that it uses.
        Json rows = Json::array();
        for (size_t row = 0; row < table.rows.size(); ++row) {
            if (name == "offers" ? machines.contains(machineOf(comparison.catalog->offers()[row].id))
                                 : name != "api_prices" || models.contains(comparison.catalog->apiPrices()[row].model))
                rows.push_back(table.rows[row].cells());
        }
        facts[name] = {{"columns", table.columns}, {"rows", std::move(rows)}};
    }
    return facts;
}

Json decisionJson(const Comparison& comparison)
{
    const RecordedResults results = recordedResults(comparison);
    Scenario scenario = comparison.scenario;
    scenario.report.logo.clear(); // A path on this machine; the PDF holds the image.
    return {{"scenario", scenarioToJson(scenario)},
            {"results", toJson(results)},
            {"catalog", factsUsed(comparison, results)}};
}

CatalogPtr catalogOfFacts(const Json& facts)
{
    CatalogTables tables;
    for (const auto& [name, json] : facts.items()) {
        TextTable table{.columns = json.at("columns")};
        for (const Json& cells : json.at("rows"))
            table.rows.emplace_back(cells.get<std::vector<std::string>>()).resize(table.columns.size());
        tables.emplace(name, std::move(table));
    }
    return std::make_shared<const Catalog>(std::move(tables));
}

InputError damagedRecord(const std::string& fileName, const std::string& cause)
{
    return {fileName, "", "this decision record is damaged: " + cause + ". Use another copy of it"};
}

void requireSoundRecord(Json& json, const std::string& fileName)
{
    if (!json.is_object() || json.value("kind", Json()) != recordKind)
        throw InputError(fileName, "", "this is not a decision record; those have the extension .ridgepoint-record");
    if (const Json format = json.value("format", Json()); format.is_number() && format > recordFormat)
        throw InputError(fileName, "format",
                         "this record is from a later release of Ridgepoint (format " + format.dump() +
                             "); this one reads format " + std::to_string(recordFormat));
    const Json checksum = json.value("checksum", Json());
    json.erase("checksum");
    if (checksum != recordChecksum(json))
        throw damagedRecord(fileName,
                            "its contents no longer match their checksum, so it was changed after it was saved");
}

} // namespace

std::string recordChecksum(const Json& record)
{
    return sha256Of(record);
}

std::string fingerprintOf(const Comparison& comparison)
{
    return fingerprintOfDecision(decisionJson(comparison));
}

std::string recordText(const Comparison& comparison, const std::string& pdf, const std::string& workbook)
{
    const auto base64 = [](const std::string& bytes) {
        return QByteArray::fromStdString(bytes).toBase64().toStdString();
    };
    const Json decision = decisionJson(comparison);
    Json json{{"kind", recordKind},
              {"format", recordFormat},
              {"program_version", programVersion()},
              {"fingerprint", fingerprintOfDecision(decision)},
              {"decision", decision},
              {"pdf_base64", base64(pdf)},
              {"xlsx_base64", base64(workbook)}};
    json["checksum"] = recordChecksum(json);
    std::string text = jsonText(json);
    if (static_cast<double>(text.size()) * units::byte > largestRecord)
        throw InputError("", "", "the record would be larger than " + formatBytes(largestRecord));
    return text;
}

DecisionRecord readRecord(std::string_view bytes, const std::string& fileName)
{
    Json json;
    try {
        json = parseJson(decodeText(bytes), fileName);
    } catch (const InputError& error) {
        throw damagedRecord(fileName, "it is truncated or is not JSON (" +
                                          (error.place().empty() ? error.cause() : error.place()) + ")");
    }
    requireSoundRecord(json, fileName);
    try {
        const auto attachment = [&](const char* key) {
            return QByteArray::fromBase64(QByteArray::fromStdString(json.at(key))).toStdString();
        };
        const Json& decision = json.at("decision");
        DecisionRecord record{.fileName = fileName,
                              .fingerprint = json.at("fingerprint"),
                              .programVersion = json.at("program_version"),
                              .catalog = catalogOfFacts(decision.at("catalog")),
                              .results = resultsFromJson(decision.at("results")),
                              .pdf = attachment("pdf_base64"),
                              .workbook = attachment("xlsx_base64")};
        record.scenario = scenarioFromJson(decision.at("scenario"), fileName, *record.catalog);
        if (record.fingerprint != fingerprintOfDecision(decision) ||
            record.scenario.workloads.size() != record.results.workloads.size())
            throw damagedRecord(fileName, "its fingerprint does not match the decision in it");
        return record;
    } catch (const Json::exception&) {
        throw damagedRecord(fileName, "part of it is missing or has the wrong type");
    }
}

DecisionRecord loadRecord(const std::string& path)
{
    return readRecord(readFile(path, largestRecord), path);
}

bool isRecordFile(const std::string& path)
{
    if (reportFileNamed(path) == ReportFile::Record)
        return true;
    QFile file(QString::fromStdString(path));
    return QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) &&
           file.read(200).toStdString().find(recordKind) != std::string::npos;
}

} // namespace ridgepoint
