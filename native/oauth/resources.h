#pragma once

#include "native/access/permissions.h"
#include "native/oauth/protocol.h"
#include "native/store/tables/gateways.h"

namespace mcpstack::oauth {

// An MCP endpoint that clients can sign in to.
struct Resource {
  // The Gateway's own, or that of a server attached to it.
  std::string id;
  store::Gateway gateway;

  [[nodiscard]] bool admits(const access::Principal& principal) const;
  // "/mcp/gw_…"
  [[nodiscard]] std::string path() const;
  // RFC 9728.
  [[nodiscard]] Json metadata(const std::string& origin) const;
};

std::optional<Resource> findResource(const store::Sql& sql, std::string_view id);
Answer<Resource> resourceAtPath(const store::Sql& sql, std::string_view path);
// Reads the `resource` parameter of RFC 8707.
Answer<Resource> resourceAtUrl(const store::Sql& sql, std::string_view url, const std::string& origin);

}  // namespace mcpstack::oauth
