#pragma once

#include "native/agent/runtime.h"
#include "native/server/admission/doorman.h"

namespace mcpstack::server {

// What a chat asks of its agent: runs, and the upkeep of the caller's own threads.
struct AgentEndpoint {
  store::Database& database;
  agent::Runtime& runtime;
  Doorman& doorman;

  // For Area::chat. `path` follows the API's prefix.
  [[nodiscard]] Result<http::Response> handle(const http::Request& request, std::string_view path) const;
};

}  // namespace mcpstack::server
