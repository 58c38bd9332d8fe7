#pragma once

#include "native/http/server.h"

namespace mcpstack::demo {

// A small MCP server, for the demo's connected server to proxy. Its weather is made up from the city's name.
http::Response handleWeatherRequest(const http::Request& request);

}  // namespace mcpstack::demo
