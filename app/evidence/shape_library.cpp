#include "evidence/shape_library.h"

#include "catalog/shape_counts.h"
#include "core/csv.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "evidence/run_row.h"
#include "models/presets.h"

#include <cmath>

namespace ridgepoint {
namespace {

constexpr double largestShapeFigure = 1e14;
constexpr double largestShapeDimension = 1e7;

class ShapeRow {
public:
    ShapeRow(const TextTable& table, size_t row) : m_table(table), m_row(row) {}

    ModelShape read() const
    {
        ModelShape shape = shapeFromDimensions(dimensions());
        if (const double cached = figure("kv_values_per_token_layer"); cached > 0)
            setCache(shape, cached);
        setCounts(shape);
        return shape;
    }

private:
    double figure(std::string_view column, double most = largestShapeFigure) const
    {
        const std::string_view text = m_table.cell(m_row, column);
        const auto value = text.empty() ? 0.0 : parseTypedNumber(text, m_table.delimiter == ';' ? ',' : '.');
        if (!value || *value < 0 || *value > most || *value != std::floor(*value))
            throw InputError("", std::string(column),
                             inQuotes(text) + " is not a whole number from 0 to " + formatCompact(most));
        return *value;
    }

    int dimension(std::string_view column) const { return static_cast<int>(figure(column, largestShapeDimension)); }
    bool isGiven(std::string_view column) const { return !m_table.cell(m_row, column).empty(); }
    bool flag(std::string_view column, bool otherwise) const
    {
        const std::string word = lowerCase(m_table.cell(m_row, column));
        if (word.empty())
            return otherwise;
        return word == "true" || word == "yes" || (word != "false" && word != "no" && figure(column, 1) == 1);
    }

    ModelShape dimensions() const
    {
        ModelShape shape;
        shape.id = m_table.cell(m_row, "model");
        shape.layers = dimension("layers");
        shape.hidden = dimension("hidden");
        shape.heads = dimension("heads");
        shape.kvHeads = dimension("kv_heads");
        shape.headDim = dimension("head_dim");
        shape.vocabulary = dimension("vocab");
        shape.ffn = dimension("ffn");
        shape.gated = flag("gated", true);
        shape.tiedEmbeddings = flag("tied", false);
        shape.experts = dimension("experts");
        shape.activeExperts = dimension("active_experts");
        shape.sharedExperts = dimension("shared_experts");
        shape.expertFfn = dimension("expert_ffn");
        shape.expertLayers = shape.experts > 0 ? shape.layers - dimension("dense_layers") : 0;
        shape.windowLayers = dimension("sliding_layers");
        shape.window = shape.windowLayers > 0 || !isGiven("sliding_layers") ? dimension("sliding_window") : 0;
        return shape;
    }

    static void setCache(ModelShape& shape, double valuesInLayer)
    {
        // A cache far smaller than the heads imply is a compressed one.
        shape.latentAttention = shape.kvHeads > 1 && valuesInLayer <= 0.5 * shape.kvHeads * shape.headDim;
        shape.fullKvValuesPerToken = valuesInLayer * shape.fullAttentionLayers;
        shape.windowKvValuesPerToken = valuesInLayer * shape.windowLayers;
    }

    /// Stated counts win over those that the dimensions imply, which cannot know an unusual attention block.
    void setCounts(ModelShape& shape) const
    {
        const double unchosen = shape.parameters - shape.activeParameters;
        if (const double attention = figure("attention_parameters_per_layer"); attention > 0)
            shape.parameters +=
                shape.layers * (attention - 2.0 * shape.hidden * shape.headDim * (shape.heads + shape.kvHeads));
        if (const double total = figure("total_parameters"); total > 0)
            shape.parameters = total;
        if (shape.parameters <= shape.embeddingParameters + shape.expertParameters)
            throw InputError("", "total_parameters", "is less than the embeddings and experts alone");
        const double active = figure("active_parameters");
        shape.activeParameters =
            active > shape.embeddingParameters && active <= shape.parameters ? active : shape.parameters - unchosen;
        shape.storedBytes = 2 * shape.parameters * units::byte;
    }

    const TextTable& m_table;
    size_t m_row;
};

/// The form of a shapes file cannot say that attention picks its keys, but the model's preset does.
ModelShape withSparseAttention(ModelShape shape, const ModelShape* preset)
{
    if (preset && preset->fullAttentionLayers == shape.fullAttentionLayers &&
        preset->indexValuesPerToken < shape.fullKvValuesPerToken) {
        shape.sparseLayers = preset->sparseLayers;
        shape.sparseKeys = preset->sparseKeys;
        shape.indexHeads = preset->indexHeads;
        shape.indexValuesPerToken = preset->indexValuesPerToken;
    }
    return shape;
}

} // namespace

ShapeLibrary::ShapeLibrary()
{
    const std::string path = "data/measurements/shapes.csv";
    add(embeddedTable(path), path);
}

void ShapeLibrary::add(const TextTable& shapes, const std::string& fileName)
{
    std::vector<std::string> missing;
    for (const char* column : {"model", "layers", "hidden", "heads", "vocab"}) {
        if (!shapes.column(column))
            missing.emplace_back(column);
    }
    if (!missing.empty())
        throw InputError(fileName, "header",
                         "a shapes file needs " + std::string(missing.size() > 1 ? "the columns " : "the column ") +
                             listInWords(missing));
    for (size_t row = 0; row < shapes.rows.size(); ++row) {
        try {
            m_shapes.insert_or_assign(lowerCase(shapes.cell(row, "model")), ShapeRow(shapes, row).read());
        } catch (const InputError& error) {
            throw InputError(fileName, shapes.place(row) + (error.place().empty() ? "" : ", " + error.place()),
                             error.cause());
        }
    }
}

ModelShape ShapeLibrary::shape(std::string_view name) const
{
    if (name.empty())
        RunRow::refuse("model is empty");
    if (const auto found = m_shapes.find(lowerCase(name)); found != m_shapes.end())
        return withSparseAttention(found->second, findPreset(name));
    if (const ModelShape* preset = findPreset(name))
        return *preset;
    std::vector<std::string> known;
    for (const auto& entry : m_shapes)
        known.push_back(entry.second.id);
    for (const ModelShape& preset : modelPresets())
        known.push_back(preset.id);
    const std::string nearest = nearestName(name, known);
    RunRow::refuse("unknown model " + inQuotes(name) +
                   (nearest.empty() ? "" : " (the nearest is " + inQuotes(nearest) + ")") +
                   "; give its dimensions with --shapes");
}

} // namespace ridgepoint
