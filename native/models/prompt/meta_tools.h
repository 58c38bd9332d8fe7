#pragma once

#include "native/models/model.h"

// Meta tools are offered only to language models, which use them to reach the results and tool definitions
// that a request leaves out.
namespace mcpstack::models {

inline constexpr std::string_view readResultName = "readResult";
inline constexpr std::string_view callToolName = "callTool";

const Tool& readResultTool();
const Tool& findToolsTool();
const Tool& callToolTool();

inline bool isMetaTool(std::string_view name) {
  return name == readResultName || name == findToolsName || name == callToolName;
}

}  // namespace mcpstack::models
