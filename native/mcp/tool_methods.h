#pragma once

#include "native/mcp/server.h"

// The server's tools/list and tools/call, which are alike in every revision. Each appends the members of
// its result, without braces, to JSON text.
namespace mcpstack::mcp {

struct RpcError {
  int code = 0;
  std::string message;
  int httpStatus = 200;
  // Null for none.
  Json data;
};

using Answered = std::expected<void, RpcError>;

inline std::unexpected<RpcError> rpcError(int code, std::string message, int httpStatus = 200) {
  return std::unexpected(RpcError{code, std::move(message), httpStatus, {}});
}

Answered appendToolPage(Endpoint& endpoint, JsonView params, std::string& text);
Answered appendToolCall(Endpoint& endpoint, JsonView params, std::string& text);

}  // namespace mcpstack::mcp
