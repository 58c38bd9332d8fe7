#pragma once

#include <string>
#include <vector>

#include "shared/core/text.h"

namespace mcpstack {

using Headers = std::vector<std::pair<std::string, std::string>>;

// Returns the first value of the named header, or "" if there is none.
inline std::string_view headerValue(const Headers& headers, std::string_view name) {
  for (const auto& [key, value] : headers) {
    if (equalsIgnoringCase(key, name)) return value;
  }
  return "";
}

// Returns the type without its parameters: "application/json" for "Application/JSON; charset=utf-8".
inline std::string mediaType(std::string_view contentType) {
  return lowercase(trim(contentType.substr(0, contentType.find(';'))));
}

// These check that text can stand in a header without ending it or starting another.
bool isHeaderName(std::string_view name);
bool isHeaderValue(std::string_view value);

}  // namespace mcpstack
