#include "store/text_decoding.h"

#include "core/input_error.h"

#include <QStringDecoder>

namespace ridgepoint {

std::optional<QStringDecoder> utf16Decoder(std::string_view start)
{
    if (start.size() < 3)
        return std::nullopt;
    // Without a mark, the first character is one byte beside a zero. Three bytes are too few to be taken for UTF-32.
    const auto first = static_cast<unsigned char>(start[0] | start[1]);
    const auto encoding = QStringDecoder::encodingForData(start.substr(0, 3), first).value_or(QStringDecoder::Utf8);
    return encoding == QStringDecoder::Utf8 ? std::nullopt : std::optional(QStringDecoder(encoding));
}

std::string decodeText(std::string_view bytes)
{
    while (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.remove_prefix(3);
    std::optional<QStringDecoder> decoder = utf16Decoder(bytes);
    if (!decoder && QByteArrayView(bytes).isValidUtf8())
        return std::string(bytes);
    if (!decoder && !decoder.emplace("windows-1252").isValid()) // Qt has it only when built with ICU.
        throw InputError("", "", "this build reads only UTF-8 and UTF-16; save the file as one of those");
    return QString(decoder->decode(bytes)).toStdString();
}

std::string withoutFullWidth(std::string text)
{
    // U+FF01 to U+FF5E mirror ASCII from "!".
    constexpr unsigned firstWide = 0xFF01, lastWide = 0xFF5E;
    size_t kept = text.find('\xEF');
    if (kept == std::string::npos)
        return text;
    for (size_t at = kept; at < text.size(); ++at) {
        const bool threeBytes = text[at] == '\xEF' && at + 2 < text.size() && (text[at + 1] & 0xC0) == 0x80 &&
                                (text[at + 2] & 0xC0) == 0x80;
        const unsigned code = threeBytes ? 0xF000 | (text[at + 1] & 0x3F) << 6 | (text[at + 2] & 0x3F) : 0;
        const auto plain = static_cast<char>(code - firstWide + '!');
        const bool folds =
            code >= firstWide && code <= lastWide && std::string_view(",;|\"\\#").find(plain) == std::string_view::npos;
        text[kept++] = folds ? plain : text[at];
        at += folds ? 2 : 0;
    }
    text.resize(kept);
    return text;
}

} // namespace ridgepoint
