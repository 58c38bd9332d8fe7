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

// What the host of an endpoint is asked and told. Each is optional.
struct Hooks {
  // Asked before a batch of so many messages is answered.
  std::function<Result<>(int size)> admitBatch;
  // Told the id of a request that is not in a batch, before it is answered.
  std::function<void(JsonView id)> onRequest;
  // Told the id of an earlier request, which the client no longer wants answered.
  std::function<void(JsonView id)> onCancelled;
};

// Answers one POST of MCP over Streamable HTTP, in whichever revision it is written. Keeps no state.
Reply answer(Endpoint& endpoint, const Headers& headers, std::string_view body, const Hooks& hooks = {});

}  // namespace mcpstack::mcp
