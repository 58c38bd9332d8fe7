#include "shared/core/text.h"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstring>

namespace mcpstack {
namespace {

char lowerLetter(char character) {
  return isCapital(character) ? static_cast<char>(character - 'A' + 'a') : character;
}

bool continuesCharacter(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

bool startsWithEightAscii(std::string_view text) {
  std::uint64_t bytes = 0;
  if (text.size() < sizeof bytes) return false;
  std::memcpy(&bytes, text.data(), sizeof bytes);
  return (bytes & 0x8080808080808080) == 0;
}

// Returns the length of the longest prefix that is valid UTF-8.
std::size_t validPrefix(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    if (static_cast<unsigned char>(text[length]) < 0x80) {
      length += startsWithEightAscii(text.substr(length)) ? 8 : 1;
      continue;
    }
    rapidjson::MemoryStream rest(text.data() + length, text.size() - length);
    unsigned codePoint = 0;
    if (!rapidjson::UTF8<>::Decode(rest, &codePoint)) break;
    length += rest.Tell();
  }
  return length;
}

bool isUnreserved(char character) {
  const char lower = lowerLetter(character);
  return (lower >= 'a' && lower <= 'z') || isDigit(lower) || std::string_view("-._~").contains(lower);
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return "";
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string capitalized(std::string_view text) {
  std::string capital(text);
  if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') capital.front() -= 'a' - 'A';
  return capital;
}

std::string kebabCase(std::string_view name) {
  std::string result;
  unsigned char previous = 0;
  for (const unsigned char character : name) {
    // "p50" is one word.
    const bool startsNumber = std::isdigit(character) && std::isalpha(previous) && result.size() > 1;
    if (std::isupper(character) || startsNumber) result += '-';
    result += static_cast<char>(std::tolower(character));
    previous = character;
  }
  return result;
}

std::string escapeHtml(std::string_view text) {
  std::string html;
  html.reserve(text.size());
  for (const char character : text) {
    switch (character) {
      case '&':
        html += "&amp;";
        break;
      case '<':
        html += "&lt;";
        break;
      case '>':
        html += "&gt;";
        break;
      case '"':
        html += "&quot;";
        break;
      default:
        html += character;
    }
  }
  return html;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lowerLetter);
  return lower;
}

bool equalsIgnoringCase(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, lowerLetter, lowerLetter);
}

bool isPlainName(std::string_view text) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  return !text.empty() && text.find_first_not_of(allowed) == std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (std::size_t at = text.find(from); !from.empty() && at != std::string_view::npos;
       at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

bool isUtf8(std::string_view text) {
  return validPrefix(text) == text.size();
}

std::string repairUtf8(std::string_view text) {
  std::string repaired;
  for (std::size_t valid = validPrefix(text); valid < text.size(); valid = validPrefix(text)) {
    repaired.append(text.substr(0, valid)).append("\uFFFD");
    text.remove_prefix(valid + 1);
  }
  return repaired.append(text);
}

std::size_t countCharacters(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continuesCharacter));
}

std::string shorten(std::string_view text, std::size_t maxBytes) {
  if (text.size() <= maxBytes) return std::string(text);
  while (maxBytes > 0 && continuesCharacter(text[maxBytes])) {
    --maxBytes;
  }
  return std::string(text.substr(0, maxBytes)) + "…";
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 120;
  return '"' + shorten(text, longest) + '"';
}

std::string counted(std::int64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string percentEncode(std::string_view text) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string encoded;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (isUnreserved(character)) {
      encoded += character;
    } else {
      encoded += {'%', digits[byte >> 4], digits[byte & 0xF]};
    }
  }
  return encoded;
}

std::string percentDecode(std::string_view text) {
  std::string decoded;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char* digits = text.data() + index + 1;
    unsigned char byte = 0;
    if (text[index] == '%' && index + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      index += 2;
    } else {
      decoded += text[index];
    }
  }
  return decoded;
}

QueryParameters parseQuery(std::string_view query) {
  const auto decode = [](std::string_view part) { return percentDecode(replaceAll(part, "+", " ")); };
  QueryParameters parameters;
  for (const std::string_view pair : split(query, '&')) {
    if (pair.empty()) continue;
    const std::size_t equals = pair.find('=');
    const std::string_view value = equals == std::string_view::npos ? "" : pair.substr(equals + 1);
    parameters.emplace_back(decode(pair.substr(0, equals)), decode(value));
  }
  return parameters;
}

std::string formatQuery(const QueryParameters& parameters) {
  std::string query;
  for (const auto& [key, value] : parameters) {
    if (!query.empty()) query += '&';
    query += percentEncode(key) + '=' + percentEncode(value);
  }
  return query;
}

}  // namespace mcpstack
