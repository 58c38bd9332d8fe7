#pragma once

#include <algorithm>
#include <initializer_list>

#include "shared/core/json.h"
#include "shared/core/text.h"

// Small rules about text that reading specs, requests and responses have in common.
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

// Like percentEncode, but leaves the characters of `kept` alone.
std::string percentEncodeExcept(std::string_view text, std::string_view kept);
// Whether a server that decodes the text could find "." or ".." between its slashes.
bool hasDotSegment(std::string_view text);

// A string as it is, nothing for an absent value or null, and any other value as JSON.
std::string scalarText(JsonView value);
// True of `true`, and of the "true" that specs have by mistake.
bool isTrue(JsonView value);

std::string_view withoutByteOrderMark(std::string_view text);

// These take what mediaType() gives.
bool isJsonMedia(std::string_view type);
bool isTextMedia(std::string_view type);

}  // namespace mcpstack::openapi
