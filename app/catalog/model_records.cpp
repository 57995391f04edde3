#include "catalog/model_records.h"

#include "catalog/item_fields.h"
#include "catalog/record_reader.h"
#include "catalog/shape_counts.h"
#include "catalog/shape_fields.h"
#include "core/input_error.h"
#include "core/numbers.h"

#include <cmath>

namespace ridgepoint {

namespace {

bool isUnverifiedModel(const RecordReader& row)
{
    return (!row.view("basis").empty() && !row.provenance("date").verified) || row.view("layer") == "edited";
}

ModelShape readDimensions(const RecordReader& row)
{
    ModelShape shape;
    for (const auto& field : shapeDimensions)
        shape.*field.member = row.count(field.key, field.most).value_or(0);
    for (const auto& field : shapeFlags) {
        if (!row.view(field.key).empty())
            shape.*field.member = row.yes(field.key);
    }
    shape.family = row.text("family");
    shape.storedPrecision = row.choice("stored_precision", Precision::Bf16);
    return shape;
}

ModelShape readLanguageModel(const RecordReader& row)
{
    ModelShape shape = readDimensions(row);
    shape.id = row.id();
    shape.name = row.view("name").empty() ? shape.id : row.text("name");
    shape.source = row.text("source");
    shape.date = row.text("date");
    shape.unverified = isUnverifiedModel(row);
    if (row.view("basis") == "mixed" && !row.view("notes").empty()) // Added from a file that was read only in part.
        shape.warnings = {row.text("notes")};
    for (const auto& field : shapeCounts)
        shape.*field.member = row.number(field.key, field.most).value_or(0);
    shape.storedBytes = row.quantity("stored_bytes", units::byte).value_or(Bytes{});
    try {
        return completedShape(std::move(shape));
    } catch (const InputError& error) {
        row.fail(error.place().empty() ? "parameters" : error.place(), error.cause());
    }
}

struct ItemCellReader {
    const RecordReader& row;
    const ItemField& field;
    ItemModel& model;

    double number() const { return row.number(field.key, field.most).value_or(0); }
    void operator()(std::string ItemModel::*member) const { model.*member = row.text(field.key); }
    void operator()(double ItemModel::*member) const { model.*member = number(); }
    void operator()(int ItemModel::*member) const { model.*member = row.count(field.key).value_or(0); }
    void operator()(bool ItemModel::*member) const { model.*member = row.yes(field.key); }
    void operator()(Flops ItemModel::*member) const { model.*member = number() * units::gigaflop; }
};

void checkItemModel(const RecordReader& row, const ItemModel& model)
{
    const auto require = [&](bool holds, std::string_view column, const char* cause) {
        if (!holds)
            row.fail(column, cause);
    };
    require(model.parameters >= 1, "parameters", "a number of 1 or more is required");
    require(model.forwardFlops >= units::flop || model.comparisons >= 1, "forward_gflops_per_item",
            "a number above 0 is required");
    require(model.usualPasses >= 1, "usual_passes", "cannot be less than 1");
    require(model.branches >= 1, "branches", "cannot be less than 1");
    require(model.attentionShare + model.convolutionShare <= 1, "convolution_share",
            "with the share of attention, cannot be more than 1");
    require(model.tableParameters < model.parameters, "table_parameters", "must be less than the parameters");
    require(model.decoderParameters <= model.parameters, "decoder_parameters", "cannot be more than the parameters");
}

ItemModel readItemModel(const RecordReader& row)
{
    ItemModel model;
    for (const ItemField& field : itemFields) {
        if (!row.view(field.key).empty())
            std::visit(ItemCellReader{row, field, model}, field.member);
    }
    if (model.name.empty())
        model.name = model.id;
    model.unverified = model.unverified || isUnverifiedModel(row);
    checkItemModel(row, model);
    return model;
}

template <class Read>
auto readLoneRecord(std::string_view tableName, const RecordFields& fields, Read read)
{
    TextTable table{.rows = {{}}};
    for (const auto& [column, cell] : fields) {
        table.columns.push_back(column);
        table.rows.front().append(cell);
    }
    try {
        return readRecords({{std::string(tableName), std::move(table)}}, tableName, read).front();
    } catch (const InputError& error) {
        throw InputError("", error.place().substr(error.place().rfind(' ') + 1), error.cause());
    }
}

std::string modelCell(const std::string& text)
{
    return text;
}

std::string modelCell(bool flag)
{
    return flag ? "yes" : "no";
}

std::string modelCell(double number)
{
    return number == 0 ? "" : exactNumber(number);
}

std::string modelCell(int count)
{
    return modelCell(static_cast<double>(count));
}

std::string modelCell(Flops work)
{
    constexpr int digitsThatSurviveScaling = 15;
    return modelCell(roundToDigits(work / units::gigaflop, digitsThatSurviveScaling));
}

} // namespace

std::vector<ModelShape> readLanguageModels(const CatalogTables& tables)
{
    return readRecords(tables, languageModelsTable, readLanguageModel);
}

std::vector<ItemModel> readItemModels(const CatalogTables& tables)
{
    return readRecords(tables, itemModelsTable, readItemModel);
}

ModelShape languageModelOf(const RecordFields& fields)
{
    return readLoneRecord(languageModelsTable, fields, readLanguageModel);
}

ItemModel itemModelOf(const RecordFields& fields)
{
    return readLoneRecord(itemModelsTable, fields, readItemModel);
}

ModelShape dimensionsOf(const RecordFields& fields)
{
    return readLoneRecord(languageModelsTable, fields, readDimensions);
}

RecordFields fieldsOf(const ModelShape& shape)
{
    RecordFields fields{{"family", shape.family},
                        {"stored_precision", std::string(idOf(shape.storedPrecision))},
                        {"stored_bytes", modelCell(shape.storedBytes / units::byte)}};
    const auto add = [&](const auto& listed) {
        for (const auto& field : listed)
            fields.emplace(field.key, modelCell(shape.*field.member));
    };
    add(shapeDimensions);
    add(shapeFlags);
    add(shapeCounts);
    return fields;
}

RecordFields fieldsOf(const ItemModel& model)
{
    const ItemModel blank;
    RecordFields fields;
    for (const ItemField& field : itemFields) {
        const auto add = [&](auto member) {
            if (model.*member != blank.*member)
                fields.emplace(field.key, modelCell(model.*member));
        };
        std::visit(add, field.member);
    }
    return fields;
}

} // namespace ridgepoint
