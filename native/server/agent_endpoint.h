#pragma once

#include "native/agent/runtime.h"
#include "native/server/doorman.h"

namespace mcpstack::server {

// Serves AG-UI runs, attaching and stopping. `path` follows /api/v1; one that is not theirs gives nothing.
std::optional<Result<http::Response>> handleAgentRequest(agent::Runtime& runtime, Doorman& doorman,
                                                         const http::Request& request, std::string_view path);

}  // namespace mcpstack::server
