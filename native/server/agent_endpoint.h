#pragma once

#include "native/agent/runtime.h"
#include "native/server/doorman.h"

namespace mcpstack::server {

// What a chat asks of its agent: runs, and the upkeep of the caller's own threads.
struct AgentEndpoint {
  store::Database& database;
  agent::Runtime& runtime;
  Doorman& doorman;

  // `path` follows the API's prefix. Gives nothing if it is not one of these.
  [[nodiscard]] std::optional<Result<http::Response>> handle(const http::Request& request,
                                                             std::string_view path) const;
};

}  // namespace mcpstack::server
