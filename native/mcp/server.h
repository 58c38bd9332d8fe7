#pragma once

#include <functional>
#include <vector>

#include "native/base/headers.h"
#include "native/tools/tool.h"

namespace mcpstack::mcp {

// What one endpoint offers to one caller, who has already been authenticated.
class Endpoint {
 public:
  virtual ~Endpoint() = default;
  [[nodiscard]] virtual std::string title() const = 0;
  // In a stable order.
  virtual std::vector<Tool> listTools() = 0;
  // Gives nothing when the endpoint has no such tool.
  virtual std::optional<ToolResult> callTool(std::string_view name, JsonView arguments) = 0;
};

struct Reply {
  int status = 200;
  // JSON, or empty.
  std::string body;
};

// Asked before a batch of so many messages is answered.
using AdmitBatch = std::function<Result<>(int size)>;

// Answers one POST of MCP over Streamable HTTP, in whichever revision it is written. Keeps no state.
Reply answer(Endpoint& endpoint, const Headers& headers, std::string_view body, const AdmitBatch& admit = {});

}  // namespace mcpstack::mcp
