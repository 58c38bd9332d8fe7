#pragma once

#include <string>
#include <vector>

#include "shared/core/text.h"

namespace mcpstack {

using Headers = std::vector<std::pair<std::string, std::string>>;

// The first value of that name, or "".
inline std::string_view headerValue(const Headers& headers, std::string_view name) {
  for (const auto& [key, value] : headers) {
    if (equalsIgnoringCase(key, name)) return value;
  }
  return "";
}

// "application/json" from "Application/JSON; charset=utf-8".
inline std::string mediaType(std::string_view contentType) {
  return lowercase(trim(contentType.substr(0, contentType.find(';'))));
}

}  // namespace mcpstack
