#pragma once

#include "native/models/model.h"

// The tools that only a language model has. With them it reaches what its request leaves out.
namespace mcpstack::models {

inline constexpr std::string_view readResultName = "readResult";
inline constexpr std::string_view callToolName = "callTool";

const Tool& readResultTool();
const Tool& findToolsTool();
const Tool& callToolTool();

inline bool isLookup(std::string_view name) {
  return name == readResultName || name == findToolsName || name == callToolName;
}

}  // namespace mcpstack::models
