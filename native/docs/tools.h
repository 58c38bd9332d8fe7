#pragma once

#include <vector>

#include "native/tools/tool.h"

// The two tools of the docs server.
namespace mcpstack::docs {

class Collection;
struct Hit;

inline constexpr std::string_view searchTool = "searchMcpStackDocs";
inline constexpr std::string_view fetchTool = "getMcpStackDoc";
inline constexpr std::size_t maxQueryLength = 1000;

const std::vector<Tool>& tools();
// The caller must have validated the arguments against the tool's input schema.
ToolResult callTool(const Collection& collection, std::string_view tool, JsonView arguments);

// Returns a search hit as {title, section?, url, excerpt}.
Json describeHit(const Collection& collection, const Hit& hit);

}  // namespace mcpstack::docs
