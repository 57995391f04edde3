#include "models/gguf.h"

#include "catalog/shape_counts.h"
#include "core/input_error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "models/config.h"
#include "models/config_keys.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <istream>

namespace ridgepoint {
namespace {

/// By the number of a ggml type, from GGML_QUANT_SIZES in llama.cpp's gguf-py; zero for one that is withdrawn.
constexpr auto ggmlBits = std::to_array<double>(
    {32,     16,    4.5,    5,      0,      0,      5.5,    6,      8.5,    10,   2.625, 3.4375, 4.5, 5.5,
     6.5625, 9.125, 2.0625, 2.3125, 3.0625, 1.5625, 4.5,    3.4375, 2.5625, 4.25, 8,     16,     32,  64,
     64,     1.75,  16,     0,      0,      0,      1.6875, 2.0625, 0,      0,    0,     4.25,   4.5});

class GgufReader {
public:
    GgufReader(std::istream& file, const std::string& fileName) : m_file(file), m_fileName(fileName) {}

    GgufHeader header()
    {
        constexpr std::uint64_t mostKeys = 2000, mostTensors = 200'000, mostDimensions = 4;
        if (bytes(ggufMagic.size()) != ggufMagic)
            fail("this is not a GGUF file");
        if (const std::uint64_t version = whole(4); version != 2 && version != 3)
            fail("only versions 2 and 3 of GGUF, little-endian, are supported");
        const std::uint64_t tensors = atMost(whole(8), mostTensors);
        GgufHeader header;
        for (std::uint64_t keys = atMost(whole(8), mostKeys); keys > 0; --keys) {
            const std::string key = text();
            header.keys[key] = value(whole(4));
        }
        while (header.tensors.size() < tensors) {
            GgufTensor tensor{text()};
            for (std::uint64_t sides = atMost(whole(4), mostDimensions); sides > 0; --sides)
                tensor.values *= static_cast<double>(whole(8));
            const std::uint64_t type = whole(4);
            tensor.bits = type < ggmlBits.size() ? ggmlBits[type] : 0;
            if (tensor.bits == 0)
                fail("the tensor " + inQuotes(tensor.name) + " is of type " + std::to_string(type) +
                     ", whose size is not known");
            whole(8); // Its offset.
            header.tensors.push_back(std::move(tensor));
        }
        return header;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const { throw InputError(m_fileName, "", cause); }

    std::uint64_t atMost(std::uint64_t count, std::uint64_t most) const
    {
        if (count > most)
            fail("the GGUF header is damaged: it declares " + formatCompact(static_cast<double>(count)) + " entries");
        return count;
    }

    std::string bytes(std::uint64_t count)
    {
        constexpr std::uint64_t largestHeader = 200'000'000;
        m_read += atMost(count, largestHeader);
        if (m_read > largestHeader)
            fail("the GGUF header is over 200 MB");
        std::string read(count, '\0');
        if (!m_file.read(read.data(), static_cast<std::streamsize>(count)))
            fail("the GGUF header ends unexpectedly; the file looks truncated");
        return read;
    }

    std::uint64_t whole(size_t size)
    {
        const std::string read = bytes(size);
        std::uint64_t number = 0;
        for (size_t i = size; i > 0; --i)
            number = number << 8U | static_cast<unsigned char>(read[i - 1]);
        return number;
    }

    /// Only names matter, and they are ASCII.
    std::string text()
    {
        constexpr size_t longestName = 200;
        std::string read = bytes(whole(8)).substr(0, longestName);
        std::ranges::replace_if(
            read, [](char c) { return c < ' ' || c > '~'; }, '?');
        return read;
    }

    Json value(std::uint64_t type, bool inList = false)
    {
        enum : std::uint8_t { Float = 6, Text = 8, List = 9 };
        constexpr std::array<size_t, 13> sizes{1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8};
        if (type >= sizes.size() || (type == List && inList))
            fail("the GGUF header is damaged: it contains a value of type " + std::to_string(type));
        if (type == Text)
            return text();
        if (type == Float)
            return std::bit_cast<float>(static_cast<std::uint32_t>(whole(4)));
        if (type != List)
            return whole(sizes[type]);
        const std::uint64_t inner = whole(4), count = whole(8);
        // The largest tokenizers have some 1.5 million, in their words, scores, types and merges.
        constexpr std::uint64_t mostEntries = 4'000'000;
        if (count > mostEntries - m_entries)
            fail("the lists of the GGUF header have more than 4 million entries");
        m_entries += count;
        const bool isShort = static_cast<double>(count) <= mostLayers;
        Json list = Json::array();
        for (std::uint64_t i = 0; i < count; ++i) {
            if (Json entry = value(inner, true); isShort)
                list.push_back(std::move(entry));
        }
        return isShort ? list : Json(count);
    }

    std::istream& m_file;
    const std::string& m_fileName;
    std::uint64_t m_read = 0, m_entries = 0;
};

struct GgufLayer {
    bool attends = false, recurrent = false, hasExperts = false, indexes = false;
};

std::vector<GgufLayer> countGgufTensors(const GgufHeader& header, ModelShape& shape)
{
    std::vector<GgufLayer> layers(static_cast<size_t>(shape.layers));
    shape.tiedEmbeddings = true;
    for (const GgufTensor& tensor : header.tensors) {
        const std::vector<std::string> words = split(tensor.name, '.');
        const bool ofLayer = words.size() > 2 && words[0] == "blk";
        const double number = ofLayer ? parseNumber(words[1]).value_or(-1) : -1;
        if (number >= shape.layers) // A prediction layer, which is not loaded.
            continue;
        shape.parameters += tensor.values;
        shape.storedBytes += std::ceil(tensor.values * tensor.bits / 8) * units::byte;
        if (tensor.name == "token_embd.weight")
            shape.vocabulary = static_cast<int>(std::min(mostWidth, tensor.values / shape.hidden));
        if (tensor.name == "output.weight")
            shape.tiedEmbeddings = false;
        if (tensor.name == "output.weight" || tensor.name.ends_with("token_embd.weight"))
            shape.embeddingParameters += tensor.values;
        if (number < 0)
            continue;
        GgufLayer& layer = layers[static_cast<size_t>(number)];
        layer.attends |= words[2] == "attn_output";
        layer.recurrent |= words[2].starts_with("ssm_");
        layer.indexes |= words[2] == "indexer";
        if (words[2].ends_with("_exps")) {
            layer.hasExperts = true;
            shape.expertParameters += tensor.values;
        }
    }
    return layers;
}

bool ggufLayerSlides(ConfigKeys& keys, const ModelShape& shape, int layer)
{
    const Aliases names{"attention.sliding_window_pattern", "sliding_window_pattern"};
    if (shape.window == 0)
        return false;
    if (keys.list(names))
        return keys.ofLayer(names, layer, 0) != 0;
    const auto period = static_cast<int>(keys.count(names));
    return period > 0 && (layer + 1) % period != 0; // Without a pattern, llama.cpp keeps the whole cache.
}

void addGgufLayer(ConfigKeys& keys, const GgufLayer& layer, int index, ModelShape& shape)
{
    shape.expertLayers += layer.hasExperts ? 1 : 0;
    if (!layer.hasExperts && keys.has({"feed_forward_length"}) &&
        (keys.list({"feed_forward_length"}) || keys.count({"feed_forward_length"}) > 0))
        shape.ffn = std::max(shape.ffn, static_cast<int>(keys.ofLayer({"feed_forward_length"}, index, 1)));
    if (layer.recurrent)
        shape.stateValues +=
            keys.count({"ssm.inner_size"}) * (keys.count({"ssm.state_size"}) + keys.count({"ssm.conv_kernel"}, 1) - 1);
    if (!layer.attends)
        return;
    const bool slides = ggufLayerSlides(keys, shape, index);
    const double heads = std::max(1.0, keys.ofLayer({"attention.head_count"}, index, 0));
    const double kvHeads = std::clamp(keys.ofLayer({"attention.head_count_kv"}, index, heads), 1.0, heads);
    const double key = keys.nonZero({slides ? "attention.key_length_swa" : "", "attention.key_length"},
                                    std::floor(shape.hidden / heads));
    const double value = keys.nonZero({slides ? "attention.value_length_swa" : "", "attention.value_length"}, key);
    const double latent = keys.count({"attention.kv_lora_rank"});
    const double indexKey = layer.indexes ? keys.count({"attention.indexer.key_length"}) : 0;
    shape.heads = static_cast<int>(heads);
    shape.kvHeads = static_cast<int>(kvHeads);
    shape.headDim = static_cast<int>(keys.nonZero({"attention.key_length_mla"}, key));
    shape.latentAttention = latent > 0;
    ++(slides ? shape.windowLayers : shape.fullAttentionLayers);
    if (index < shape.layers - keys.count({"attention.shared_kv_layers"})) {
        (slides ? shape.windowKvValuesPerToken : shape.fullKvValuesPerToken) +=
            indexKey + (latent > 0 ? latent + keys.count({"rope.dimension_count"}) : kvHeads * (key + value));
    }
}

} // namespace

GgufHeader readGgufHeader(std::istream& file, const std::string& fileName)
{
    return GgufReader(file, fileName).header();
}

ModelShape shapeOfGguf(const GgufHeader& header, const std::string& fileName)
{
    const std::string type = ConfigKeys(header.keys, fileName, "").word({"general.architecture"});
    Json own{{"model_type", type}};
    for (const auto& item : header.keys.items()) {
        if (item.key().starts_with(type + "."))
            own[item.key().substr(type.size() + 1)] = item.value();
    }
    ConfigKeys keys(own, fileName, type + ".");
    if (!keys.flag({"attention.causal"}, true))
        keys.fail("attention.causal", "this is an encoder, not a language model that generates text");
    ModelShape shape{.id = modelNameOfPath(fileName),
                     .name = modelNameOfPath(fileName),
                     .family = keys.family(),
                     .source = fileName.substr(fileName.find_last_of("/\\") + 1)};
    const double blocks = keys.positive({"block_count"}, 0, mostLayers);
    shape.layers = static_cast<int>(blocks - keys.count({"nextn_predict_layers"}, 0, blocks - 1));
    shape.hidden = static_cast<int>(keys.positive({"embedding_length"}));
    shape.maxContext = static_cast<int>(keys.count({"context_length"}, 0, mostContext));
    shape.window = static_cast<int>(keys.count({"attention.sliding_window"}, 0, mostContext));
    // A state-space layer splits over devices by channel, so each channel stands in for a head.
    shape.heads = shape.kvHeads = shape.hidden;
    shape.headDim = 1;
    int index = 0;
    for (const GgufLayer& layer : countGgufTensors(header, shape))
        addGgufLayer(keys, layer, index++, shape);
    if (shape.windowLayers == 0)
        shape.window = 0;
    shape.activeParameters = shape.parameters;
    if (shape.expertLayers > 0) {
        shape.experts = static_cast<int>(keys.positive({"expert_count"}));
        shape.activeExperts = static_cast<int>(keys.positive({"expert_used_count"}, 0, shape.experts));
        shape.sharedExperts = static_cast<int>(keys.count({"expert_shared_count"}));
        shape.expertFfn = static_cast<int>(keys.positive({"expert_feed_forward_length", "feed_forward_length"}));
        shape.activeParameters -=
            std::floor(shape.expertParameters / shape.experts * (shape.experts - shape.activeExperts));
    }
    if (shape.vocabulary == 0 || shape.parameters > mostParameters ||
        shape.fullKvValuesPerToken + shape.windowKvValuesPerToken + shape.stateValues <= 0)
        keys.fail("", "these are not the tensors of a whole language model");
    const double bits = shape.storedBytes / units::byte * 8 / shape.parameters;
    shape.storedPrecision = bits < 6    ? Precision::Int4
                            : bits < 12 ? Precision::Int8
                            : bits < 24 ? Precision::Bf16
                                        : Precision::Fp32;
    if (!keys.knownFamily())
        shape.warnings.push_back("The architecture " + inQuotes(type) +
                                 " is not known, so its cache size is an estimate.");
    try {
        return completedShape(std::move(shape));
    } catch (const InputError& error) {
        throw InputError(fileName, error.place(), error.cause());
    }
}

} // namespace ridgepoint
