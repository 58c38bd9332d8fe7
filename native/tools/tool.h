#pragma once

#include <optional>
#include <string>

#include "native/base/failure.h"
#include "native/tools/content.h"
#include "shared/core/json.h"

namespace mcpstack {

struct Tool {
  std::string name;
  std::string description;
  // Self-contained JSON Schema 2020-12 for an object, as JSON text.
  std::string inputSchema;
  bool readOnly = false;
  bool destructive = false;
  // Whether this is a frontend tool, which runs in the user's page.
  bool inBrowser = false;
};

struct ToolOutput {
  // An object, or null when the output has no structured form.
  Json structured;
  // MCP content blocks. When null, the output is `structured`, repeated as text.
  Json content;
  // The upstream's HTTP status, if there is an upstream.
  std::optional<int> statusCode;

  // Converts the whole output to text and files. If a file cannot go to a model, the text says so.
  [[nodiscard]] Content forModel() const;
};

using ToolResult = Attempt<ToolOutput>;

}  // namespace mcpstack
