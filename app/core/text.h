#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ridgepoint {

/// Without leading and trailing white space, no-break spaces included.
std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
/// In lower case, without ASCII's spaces and punctuation, so that "RTX-4090" and "rtx 4090" are one name.
std::string compactName(std::string_view text);
std::string withReplaced(std::string text, std::string_view from, std::string_view to);
/// The trimmed parts that are not empty.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// The separator goes only between two that are not empty.
void appendPart(std::string& text, std::string_view part, std::string_view separator = " ");
/// "a, b and c", or with another last word.
std::string listInWords(const std::vector<std::string>& parts, std::string_view lastWord = "and");
/// In quotation marks and cut to a length that suits a message.
std::string inQuotes(std::string_view text);
size_t characterCount(std::string_view text);
/// With a space for each character that moves a terminal's cursor or turns the text around, but for line feeds and
/// tabs.
std::string withoutControls(std::string_view text);
/// With each of those written out as JSON would: \u001b.
std::string withControlsEscaped(std::string_view text);
/// The known name that the typed one most likely meant; empty when none is near.
std::string nearestName(std::string_view typed, const std::vector<std::string>& known);

} // namespace ridgepoint
