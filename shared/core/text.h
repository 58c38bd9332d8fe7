#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mcpstack {

// The next five functions treat only ASCII characters as digits and letters, whatever the locale.
constexpr bool isDigit(char character) {
  return character >= '0' && character <= '9';
}
constexpr bool isCapital(char character) {
  return character >= 'A' && character <= 'Z';
}
std::string capitalized(std::string_view text);
// "baseUrl" gives "base-url", and "errors24h" gives "errors-24h".
std::string kebabCase(std::string_view name);
// Makes text safe between tags and inside an attribute in double quotes.
std::string escapeHtml(std::string_view text);
std::string lowercase(std::string_view text);
bool equalsIgnoringCase(std::string_view left, std::string_view right);

std::string_view trim(std::string_view text);
// Returns true if the text is not empty and has only ASCII letters, digits, "_" and "-".
bool isPlainName(std::string_view text);
// Splits at every separator and keeps empty pieces, so "a,,b" has three.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
// Returns nothing unless the whole text is a decimal integer.
std::optional<std::int64_t> parseInteger(std::string_view text);

template <class Strings>
std::string join(const Strings& pieces, std::string_view separator) {
  std::string joined;
  bool first = true;
  for (const auto& piece : pieces) {
    if (!first) joined += separator;
    joined += piece;
    first = false;
  }
  return joined;
}

bool isUtf8(std::string_view text);
// Replaces each byte that is not part of a character with U+FFFD.
std::string repairUtf8(std::string_view text);
std::size_t countCharacters(std::string_view text);
// Cuts text longer than `maxBytes` between two characters, and ends it with an ellipsis.
std::string shorten(std::string_view text, std::size_t maxBytes);
// Shortens a user's value and puts it in double quotes, for use in a message.
std::string quote(std::string_view text);
// Writes a count with its noun, as in "1 tool" and "3 tools".
std::string counted(std::int64_t count, std::string_view noun);

// Escapes all but RFC 3986's unreserved characters.
std::string percentEncode(std::string_view text);
// Decodes percent escapes. A "%" without two hex digits stays as it is.
std::string percentDecode(std::string_view text);

using QueryParameters = std::vector<std::pair<std::string, std::string>>;
// Reads "a=1&b=two+words", the form of a query string and of a posted form.
QueryParameters parseQuery(std::string_view query);
std::string formatQuery(const QueryParameters& parameters);

}  // namespace mcpstack
