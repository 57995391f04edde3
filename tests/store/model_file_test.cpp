#include "store/files.h"
#include "store/model_file.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace ridgepoint;
using namespace ridgepoint::units;

namespace {

std::string littleEndian(std::uint64_t number, int size)
{
    std::string bytes;
    for (int i = 0; i < size; ++i, number >>= 8U)
        bytes += static_cast<char>(number & 255U);
    return bytes;
}

std::string ggufText(const std::string& text)
{
    return littleEndian(text.size(), 8) + text;
}

std::string ggufTensor(const std::string& name, std::uint64_t rows, std::uint64_t columns, int type)
{
    return ggufText(name) + littleEndian(2, 4) + littleEndian(rows, 8) + littleEndian(columns, 8) +
           littleEndian(type, 4) + littleEndian(0, 8);
}

/// Two layers of 8 experts; the table is in Q8_0 and the rest in Q4_K.
std::vector<std::string> ggufTensors()
{
    std::vector<std::string> tensors{ggufTensor("token_embd.weight", 256, 1000, 8)};
    for (const std::string layer : {"blk.0.", "blk.1."}) {
        tensors.push_back(ggufTensor(layer + "attn_output.weight", 256, 256, 12));
        tensors.push_back(ggufTensor(layer + "ffn_up_exps.weight", 256, 512 * 8, 12));
    }
    return tensors;
}

std::string ggufFile(const std::vector<std::string>& tensors)
{
    const std::map<std::string, int> numbers{{"block_count", 2},          {"embedding_length", 256},
                                             {"attention.head_count", 4}, {"attention.head_count_kv", 2},
                                             {"context_length", 4096},    {"expert_count", 8},
                                             {"expert_used_count", 2},    {"expert_feed_forward_length", 512}};
    std::string file = "GGUF" + littleEndian(3, 4) + littleEndian(tensors.size(), 8) +
                       littleEndian(numbers.size() + 2, 8) + ggufText("general.architecture") + littleEndian(8, 4) +
                       ggufText("qwen3moe") + ggufText("tokenizer.ggml.tokens") + littleEndian(9, 4) +
                       littleEndian(8, 4) + littleEndian(1, 8) + ggufText("\xff");
    for (const auto& [key, number] : numbers)
        file += ggufText("qwen3moe." + key) + littleEndian(4, 4) + littleEndian(number, 4);
    for (const std::string& tensor : tensors)
        file += tensor;
    return file;
}

} // namespace

class ModelFileTest : public QObject {
    Q_OBJECT
private slots:
    void init() { m_folder.emplace(); }

    void theFilesBesideAConfigCount()
    {
        const std::string config =
            R"({"model_type": "llama", "hidden_size": 8192, "num_hidden_layers": 80, "num_attention_heads": 64,
            "num_key_value_heads": 8, "intermediate_size": 28672, "vocab_size": 128256, "tie_word_embeddings": false})";
        put("config.json", config);
        put("hf_quant_config.json", R"({"quantization": {"quant_algo": "FP8", "exclude_modules": ["lm_head"]}})");
        VERIFY_WITHIN(readModelFile(m_folder->path().toStdString()).storedBytes / gigabyte, 72.7, 0.05);
        VERIFY_WITHIN(readModelFile(put("another.json", config)).storedBytes / gigabyte, 141.1, 0.05);
        const std::string index =
            put("model.safetensors.index.json", R"({"metadata": {"total_size": 72669806592}, "weight_map": {}})");
        VERIFY_WITHIN(readModelFile(index).storedBytes / byte, 72669806592, 0);
    }

    void aGgufHeaderGivesItsTensors()
    {
        const ModelShape shape = readModelFile(put("tiny.gguf", ggufFile(ggufTensors())));
        constexpr double table = 256'000, attention = 2 * 256 * 256, experts = 2 * 256 * 512 * 8;
        VERIFY_WITHIN(shape.parameters, table + attention + experts, 0);
        VERIFY_WITHIN(shape.activeParameters, table + attention + experts / 4, 0);
        VERIFY_WITHIN(shape.storedBytes / byte, table * 34 / 32 + (attention + experts) * 144 / 256, 0);
        VERIFY_WITHIN(kvCacheBytes(shape, 1) / byte, 2 * 2 * 2 * 64 * 2, 0);
        QVERIFY(shape.name == "tiny" && shape.family == "qwen3_moe" && shape.warnings.empty());
    }

    void everyPartOfAGgufModelIsNeeded()
    {
        const std::vector<std::string> all = ggufTensors();
        const std::string first = put("m-00001-of-00002.gguf", ggufFile({all.begin(), all.begin() + 3}));
        QVERIFY(testing::refusalOf([&] { readModelFile(first); }).find("m-00002-of-00002.gguf") != std::string::npos);
        put("m-00002-of-00002.gguf", ggufFile({all.begin() + 3, all.end()}));
        QVERIFY(readModelFile(first) == readModelFile(put("m.gguf", ggufFile(all))));
    }

    void aDamagedGgufFileIsRefusedByName()
    {
        const std::string whole = ggufFile(ggufTensors());
        std::string huge = whole;
        huge.replace(24, 8, 8, '\x7f');
        for (const std::string& bytes :
             {whole.substr(0, 3), whole.substr(0, 100), whole.substr(0, whole.size() - 1), huge, ggufFile({})})
            QVERIFY(testing::refusalOf([&] { readModelFile(put("bad.gguf", bytes)); }).find("bad.gguf") !=
                    std::string::npos);
    }

    void aGgufListIsRefusedByTheLengthThatItAnnounces()
    {
        const std::string file = "GGUF" + littleEndian(3, 4) + littleEndian(0, 8) + littleEndian(1, 8) + ggufText("k") +
                                 littleEndian(9, 4) + littleEndian(0, 4) + littleEndian(4'000'001, 8);
        VERIFY_SAYS(testing::refusalOf([&] { readModelFile(put("long.gguf", file)); }), "4 million entries");
    }

private:
    std::string put(const char* name, const std::string& bytes) const
    {
        const std::string path = m_folder->filePath(name).toStdString();
        writeFileSafely(path, bytes);
        return path;
    }

    std::optional<QTemporaryDir> m_folder;
};

RIDGEPOINT_TEST(ModelFileTest)
#include "model_file_test.moc"
