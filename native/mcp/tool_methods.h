#pragma once

#include "native/mcp/server.h"

// The server's tools/list and tools/call, which are alike in every revision. Each appends the members of
// its result, without braces, to JSON text.
namespace mcpstack::mcp {

struct RpcError {
  int code = 0;
  std::string message;
  int httpStatus = 200;
  // The error's `data` member, which is left out if this is null.
  Json data;
};

using RpcStatus = std::expected<void, RpcError>;

inline std::unexpected<RpcError> rpcError(int code, std::string message, int httpStatus = 200) {
  return std::unexpected(RpcError{code, std::move(message), httpStatus, {}});
}

RpcStatus appendToolPage(Endpoint& endpoint, JsonView params, std::string& text);
RpcStatus appendToolCall(Endpoint& endpoint, JsonView params, std::string& text);

}  // namespace mcpstack::mcp
