#pragma once

#include <string>

#include "shared/core/fields.h"

namespace mcpstack::dashboard {

NAMED_ENUM(McpClient, claudeCode, cursor, vsCode)
NAMED_ENUM(EndpointAccess, open, oauth, key)

// An endpoint is a server or a Gateway, as an MCP client sees it.
struct McpEndpoint {
  std::string id;
  std::string name;
  std::string mcpUrl;
  EndpointAccess access = EndpointAccess::key;
  JSON_FIELDS(id, name, mcpUrl, access)
};

struct ClientSetup {
  McpClient client = McpClient::claudeCode;
  McpEndpoint endpoint;
  JSON_FIELDS(client, endpoint)
};

struct ClientConfig {
  // The instruction tells the user where the text goes.
  std::string instruction;
  std::string text;
  JSON_FIELDS(instruction, text)
};

// Writes the command or the settings with which an MCP client reaches an endpoint. Settings go in the user's
// own files, so that a key stays out of those that a project shares.
ClientConfig clientConfig(const ClientSetup& setup);

}  // namespace mcpstack::dashboard
