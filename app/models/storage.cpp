#include "models/storage.h"

#include "core/numbers.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace ridgepoint {

namespace {

struct Quantisation {
    Precision precision = Precision::Bf16;
    double bits = 0;  ///< For each weight, with its share of the scales and zero points.
    double block = 0; ///< Weights along a row that share a scale.
};

constexpr Quantisation mxfp4{Precision::Fp4, 4 + 8.0 / 32, 32};
constexpr Quantisation nvfp4{Precision::Fp4, 4 + 8.0 / 16, 16};

/// Zero when there is one scale for a whole row, which is too little to count.
double scalesPerWeight(ConfigKeys& keys, double usualGroup)
{
    const Json* stated = keys.find({"group_size", "q_group_size"});
    const double group = stated ? numberInJson(*stated).value_or(0) : usualGroup;
    return group >= 1 ? 1 / group : 0;
}

Precision integerPrecision(double bits)
{
    return bits <= 4 ? Precision::Int4 : Precision::Int8;
}

Quantisation blockFp8(ConfigKeys& keys)
{
    double block = 1;
    const Json* sides = keys.list({"weight_block_size", "block_structure"});
    if (!sides)
        return {Precision::Fp8, 8};
    for (const Json& side : *sides)
        block *= std::max(1.0, numberInJson(side).value_or(0));
    return {Precision::Fp8, 8 + 32 / block, std::clamp(numberInJson(sides->front()).value_or(0), 0.0, mostWidth)};
}

std::optional<Quantisation> formatOfGroup(ConfigKeys group)
{
    auto weights = group.nested({"weights"});
    if (!weights)
        return std::nullopt;
    const double bits = weights->positive({"num_bits"}, 0, 16);
    const double scales = scalesPerWeight(*weights, 0);
    if (weights->word({"type"}) != "float")
        return Quantisation{integerPrecision(bits),
                            bits + scales * (16 + (weights->flag({"symmetric"}, true) ? 0 : bits))};
    if (bits <= 4)
        return scales == 1.0 / mxfp4.block ? mxfp4 : Quantisation{Precision::Fp4, bits + 8 * scales, nvfp4.block};
    return scales > 0 ? Quantisation{Precision::Fp8, bits + 8 * scales} : blockFp8(*weights);
}

std::optional<Quantisation> formatNamed(ConfigKeys& keys)
{
    const std::string method = keys.word({"quant_algo", "quant_method", "qformat_weight"});
    const auto mentions = [&](const char* part) { return method.find(part) != std::string::npos; };
    if (mentions("fp4"))
        return mentions("mx") ? mxfp4 : nvfp4;
    if (mentions("w4a") || mentions("int4"))
        return Quantisation{Precision::Int4, 4 + scalesPerWeight(keys, 128) * 16};
    if (mentions("fp8"))
        return method == "mxfp8" ? Quantisation{Precision::Fp8, 8 + 8.0 / 32} : blockFp8(keys);
    if (keys.flag({"load_in_4bit"})) // One scale for 64 weights, of 32 bits or itself quantized.
        return Quantisation{Precision::Int4, 4 + (keys.flag({"bnb_4bit_use_double_quant"}) ? 8.125 : 32) / 64};
    if (keys.flag({"load_in_8bit"}) || mentions("w8a") || mentions("int8"))
        return Quantisation{Precision::Int8, 8};
    if (const double bits = std::min(16.0, keys.ratio({"bits", "w_bit"}, 0)); bits > 0)
        return Quantisation{integerPrecision(bits), bits + scalesPerWeight(keys, 128) * (16 + bits)};
    return std::nullopt;
}

/// The parts that a module's name or a pattern of names stands for. A part goes with its output projection, so that
/// the name of one of its norms, gates or other projections stands for none.
std::vector<Part> partsNamed(std::string name)
{
    using enum Part;
    const auto mentions = [&](Aliases words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
    };
    std::erase_if(name, [](char c) { return c == '\\' || c == '*' || c == '$'; });
    name.erase(name.find_last_not_of(".0123456789") + 1);
    if (mentions({"vis", "audio", "mtp", "norm", "projector"}))
        return {};
    if (mentions({"lm_head"}))
        return {OutputHead};
    if (name == "Linear" || name.ends_with("layers"))
        return {Attention, Recurrent, Mlp, SharedExperts, RoutedExperts};
    const bool whole = mentions({"o_proj", "out_proj", "down", "w2"});
    if (name.ends_with("self_attn") || name.ends_with("attention") || (whole && mentions({"self_attn", "o_proj"})))
        return {Attention};
    if (name.ends_with("linear_attn") || name.ends_with("mamba") || mentions({"out_proj"}))
        return {Recurrent};
    if (name.ends_with("shared_expert") || name.ends_with("shared_experts") || (whole && mentions({"shared"})))
        return {SharedExperts};
    if (name.ends_with("experts") || (whole && mentions({"experts"})))
        return {RoutedExperts};
    if (name.ends_with("mlp") || name.ends_with("feed_forward") || name.ends_with("moe"))
        return {Mlp, SharedExperts, RoutedExperts};
    return whole ? std::vector{Mlp} : std::vector<Part>{};
}

/// The format of each part of each layer. A rule for one layer beats one for all, and else the later rule wins.
class FormatRules {
public:
    void set(const std::string& name, const Quantisation& format)
    {
        constexpr std::string_view marker = "layers";
        const size_t at = name.find(marker);
        const size_t start = at == std::string::npos ? at : name.find_first_not_of("\\.", at + marker.size());
        const std::string rest = start == std::string::npos ? "" : name.substr(start);
        const double layer = parseNumber(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(everyLayer);
        // A pattern that picks some of the layers cannot be followed.
        if (rest.find_first_of("([") == 0 && !rest.starts_with("[0-9]+") && !rest.starts_with("(\\d+)") &&
            !partsNamed(name).empty())
            m_unclear = name;
        for (const Part part : partsNamed(name))
            set(part, format, static_cast<int>(std::min(layer, mostLayers)));
    }

    void set(const Json* names, const Quantisation& format)
    {
        for (const Json& name : names ? *names : Json::array()) {
            if (name.is_string())
                set(name.get<std::string>(), format);
        }
    }

    void set(Part part, const Quantisation& format, int layer = everyLayer) { m_formats[{part, layer}] = format; }

    const Quantisation* of(const Matrices& matrices) const
    {
        auto found = m_formats.find({matrices.part, matrices.layer});
        found = found != m_formats.end() ? found : m_formats.find({matrices.part, everyLayer});
        return found == m_formats.end() ? nullptr : &found->second;
    }

    bool empty() const { return m_formats.empty(); }
    const std::string& unclear() const { return m_unclear; }

private:
    static constexpr int everyLayer = -1;
    std::map<std::pair<Part, int>, Quantisation> m_formats;
    std::string m_unclear;
};

FormatRules readFormats(ConfigKeys& keys, const Quantisation& plain, ModelShape& shape)
{
    FormatRules rules;
    const auto eachObjectIn = [&](const std::string& key, auto read) {
        const Json* objects = keys.find({key});
        if (!objects || !objects->is_object())
            return;
        for (const auto& item : objects->items()) {
            if (item.value().is_object())
                read(item.key(), keys.within(item.value(), key));
        }
    };
    if (const auto format = formatNamed(keys)) {
        if (keys.word({"quant_method"}) == "mxfp4" && shape.experts > 0)
            rules.set(Part::RoutedExperts, *format);
        else
            rules.set("Linear", *format);
        if (keys.flag({"lm_head"}))
            rules.set(Part::OutputHead, *format);
    } else {
        eachObjectIn("config_groups", [&](const std::string&, ConfigKeys group) {
            const auto ofGroup = formatOfGroup(group);
            if (const Json* targets = group.list({"targets"}); ofGroup && targets)
                rules.set(targets, *ofGroup);
            else if (ofGroup)
                rules.set("Linear", *ofGroup);
        });
    }
    eachObjectIn("quantized_layers", [&](const std::string& name, ConfigKeys layer) {
        if (const auto format = formatNamed(layer))
            rules.set(name, *format);
    });
    if (rules.empty()) {
        shape.warnings.push_back("The quantization " + inQuotes(keys.word({"quant_algo", "quant_method"})) +
                                 " is not recognized, so the stored size is that of unquantized weights.");
    }
    rules.set(
        keys.list({"modules_to_not_convert", "ignore", "ignored_layers", "exclude_modules", "llm_int8_skip_modules"}),
        plain);
    if (!rules.unclear().empty())
        shape.warnings.push_back("The pattern " + inQuotes(rules.unclear()) +
                                 " is not recognized and counts for every layer.");
    return rules;
}

Precision unquantizedPrecision(ConfigKeys& top, ConfigKeys& text, ModelShape& shape)
{
    std::string type = top.word({"dtype", "torch_dtype"});
    if (type.empty())
        type = text.word({"dtype", "torch_dtype"});
    if (type.ends_with("float32"))
        return Precision::Fp32;
    if (type == "float16" || type == "torch.float16")
        return Precision::Fp16;
    if (!type.empty() && !type.ends_with("bfloat16"))
        shape.warnings.push_back("The weight type " + inQuotes(type) + " is not recognized and counts as 16 bits.");
    return Precision::Bf16;
}

} // namespace

void applyStorage(ConfigKeys& top, ConfigKeys& text, ConfigKeys* side, const WeightGroups& weights, ModelShape& shape)
{
    const Precision unquantized = unquantizedPrecision(top, text, shape);
    const Quantisation plain{unquantized, bitsPerValue(unquantized), text.count({"published_fp8_block"})};
    const Aliases names{"quantization_config", "compression_config", "quantization"};
    auto keys = top.has(names) ? top.nested(names) : text.nested(names);
    if (side && (!keys || keys->word({"quant_method"}).starts_with("modelopt")))
        keys = side->nested(names).value_or(*side);
    FormatRules rules = keys ? readFormats(*keys, plain, shape) : FormatRules();
    if (const std::string experts = text.word({"expert_dtype"}); experts == "fp4")
        rules.set(Part::RoutedExperts, mxfp4);
    else if (!experts.empty() && experts != "fp8")
        shape.warnings.push_back("The expert_dtype " + inQuotes(experts) + " is not recognized.");

    std::vector<Matrices> all = weights.matrices;
    all.push_back({Part::OutputHead, 0, weights.outputHead});
    double bits = weights.total() * plain.bits;
    std::map<std::pair<Precision, double>, double> quantized;
    for (const Matrices& matrices : all) {
        if (const Quantisation* format = rules.of(matrices); format && format->bits < plain.bits) {
            bits -= (plain.bits - format->bits) * matrices.parameters;
            quantized[{format->precision, format->block}] += matrices.parameters;
        }
    }
    const auto bulk = std::ranges::max_element(quantized, {}, [](const auto& entry) { return entry.second; });
    shape.storedPrecision = quantized.empty() ? plain.precision : bulk->first.first;
    shape.scaleBlock = static_cast<int>(quantized.empty() ? plain.block : bulk->first.second);
    shape.storedBytes = std::ceil(bits / 8) * units::byte;
}

} // namespace ridgepoint
