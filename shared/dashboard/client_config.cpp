#include "shared/dashboard/client_config.h"

#include "shared/core/json.h"
#include "shared/core/text.h"

namespace mcpstack::dashboard {
namespace {

constexpr std::string_view keyPlaceholder = "Bearer YOUR_API_KEY";

// The name has only letters, digits and hyphens, so that it is safe in a shell command.
std::string entryName(const McpEndpoint& endpoint) {
  std::string name;
  for (const char character : lowercase(endpoint.name)) {
    if (isDigit(character) || (character >= 'a' && character <= 'z')) {
      name += character;
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name.empty() ? endpoint.id : name;
}

std::string shellQuoted(std::string_view text) {
  return "'" + replaceAll(text, "'", R"('\'')") + "'";
}

// Writes nested objects with one member on each line.
std::string indentedJson(JsonView value, const std::string& indent = "") {
  if (!value.isObject()) return value.dump();
  const std::string inner = indent + "  ";
  std::vector<std::string> members;
  for (const auto [name, member] : value.members()) {
    members.push_back(inner + Json(name).dump() + ": " + indentedJson(member, inner));
  }
  return "{\n" + join(members, ",\n") + "\n" + indent + "}";
}

std::string settingsFile(std::string_view section, Json entry, const McpEndpoint& endpoint) {
  entry.add("url", endpoint.mcpUrl);
  if (endpoint.access == EndpointAccess::key) {
    entry.add("headers", Json::object({{"Authorization", keyPlaceholder}}));
  }
  return indentedJson(Json::object({{section, Json::object({{entryName(endpoint), std::move(entry)}})}}));
}

ClientConfig claudeCodeCommand(const McpEndpoint& endpoint) {
  std::string command =
      "claude mcp add --transport http " + entryName(endpoint) + " " + shellQuoted(endpoint.mcpUrl);
  if (endpoint.access == EndpointAccess::key) {
    command += " --header " + shellQuoted("Authorization: " + std::string(keyPlaceholder));
  }
  const bool signsIn = endpoint.access == EndpointAccess::oauth;
  return {
      signsIn ? "Run this in a terminal, then sign in with /mcp in Claude Code." : "Run this in a terminal.",
      std::move(command)};
}

}  // namespace

ClientConfig clientConfig(const ClientSetup& setup) {
  switch (setup.client) {
    case McpClient::claudeCode:
      return claudeCodeCommand(setup.endpoint);
    case McpClient::cursor:
      return {"Add this to ~/.cursor/mcp.json.", settingsFile("mcpServers", {}, setup.endpoint)};
    case McpClient::vsCode:
      return {"Run “MCP: Open User Configuration”, and add this.",
              settingsFile("servers", Json::object({{"type", "http"}}), setup.endpoint)};
  }
  std::unreachable();
}

}  // namespace mcpstack::dashboard
