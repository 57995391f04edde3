#pragma once

#include <optional>
#include <string>
#include <string_view>

class QStringDecoder;

// Where bytes become the UTF-8 that the engine takes.
namespace ridgepoint {

/// UTF-8 without a byte-order mark, from UTF-8, UTF-16 (marked or not) or Windows-1252.
std::string decodeText(std::string_view bytes);
/// With ASCII for the full-width letters, digits and signs of East Asian keyboards. Marks that would split or quote a
/// cell stay as they are.
std::string withoutFullWidth(std::string text);
/// For a stream that starts with these bytes; absent unless it is UTF-16.
std::optional<QStringDecoder> utf16Decoder(std::string_view start);

} // namespace ridgepoint
