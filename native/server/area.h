#pragma once

#include "native/http/server.h"

namespace mcpstack::server {

// The kind of thing that a path is for.
NAMED_ENUM(Area, mcp, chat, api, oauth, pages, monitoring)
inline constexpr std::size_t areaCount = static_cast<std::size_t>(Area::monitoring) + 1;

inline constexpr std::string_view mcpPrefix = "/mcp/";
inline constexpr std::string_view healthPath = "/healthz";
inline constexpr std::string_view writeHealthPath = "/healthz/writes";
inline constexpr std::string_view metricsPath = "/metrics";

Area areaOf(std::string_view path);
// The server or Gateway that a path of Area::mcp names.
std::string mcpIdIn(std::string_view path);

// The public port serves embedded chats, hosted MCP with its sign-in, docs search and the SDK. It serves
// nothing that can manage the installation, whatever token comes.
Result<> checkPublic(const http::Request& request);

}  // namespace mcpstack::server
