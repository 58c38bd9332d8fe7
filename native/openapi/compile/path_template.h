#pragma once

#include <string_view>
#include <vector>

#include "shared/core/result.h"

namespace mcpstack::openapi {

// A parsed key of `paths`. Specs also put a fixed query there, and add fragments to tell operations apart.
struct PathTemplate {
  // The path is percent-encoded, apart from each {name}.
  std::string path;
  std::vector<std::string> variables;
  std::string fixedQuery;
  // The key and the variable of each "key={variable}" in the query.
  std::vector<std::pair<std::string, std::string>> queryVariables;

  static Result<PathTemplate> parse(std::string_view text);
};

// Returns "name" for each of "+name", "name+", "name*", "name=pattern" and "name:pattern".
std::string variableName(std::string_view written);

}  // namespace mcpstack::openapi
