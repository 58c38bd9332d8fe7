#pragma once

#include <algorithm>
#include <initializer_list>

#include "shared/core/json.h"
#include "shared/core/text.h"

// These are the text helpers that reading specs, building requests and reading responses have in common.
namespace mcpstack::openapi {

inline bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::contains(choices, text);
}

inline bool isLetter(char character) {
  return (character >= 'a' && character <= 'z') || isCapital(character);
}

inline bool isAlphanumeric(char character) {
  return isLetter(character) || isDigit(character);
}

// Works like percentEncode, but leaves the characters of `kept` alone.
std::string percentEncodeExcept(std::string_view text, std::string_view kept);
// Whether a server that decodes the text could find "." or ".." between its slashes.
bool hasDotSegment(std::string_view text);

// Returns a string as it is, "" for an absent value or null, and any other value as JSON.
std::string scalarText(JsonView value);
// Accepts `true`, and also the string "true" that specs have by mistake.
bool isTrue(JsonView value);

std::string_view withoutByteOrderMark(std::string_view text);
// Returns "/v1" for "/v1/", and "" for "/".
std::string_view withoutTrailingSlash(std::string_view path);

// These two functions take a media type as mediaType() returns it, in lower case and without parameters.
bool isJsonMedia(std::string_view type);
bool isTextMedia(std::string_view type);

}  // namespace mcpstack::openapi
