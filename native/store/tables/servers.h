#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

inline constexpr std::string_view operationsServerId = "srv_operations";
inline constexpr std::string_view docsServerId = "srv_docs";

NAMED_ENUM(ServerKind, generated, connected, built_in)
// `auth_gateway` sends a JWT that is signed for each call and names the caller.
NAMED_ENUM(CredentialKind, header, bearer, basic, auth_gateway)

struct SealedCredential {
  CredentialKind kind = CredentialKind::bearer;
  std::string headerName;
  // The header's value, encrypted. It opens only for this server and the origin that it was entered for.
  std::string sealedValue;
  JSON_FIELDS(kind, headerName, sealedValue)
};

struct Server {
  std::string id;
  // Absent for a built-in server.
  std::optional<std::string> organizationId;
  ServerKind kind = ServerKind::generated;
  std::string name;
  std::string description;
  // Starts its tools' names on a Gateway. It is unique in the organization, and survives a rename.
  std::string toolPrefix;
  std::optional<std::string> specUrl;
  std::optional<std::string> specFormat;
  // The API's address according to the spec.
  std::optional<std::string> specBaseUrl;
  // The address that an editor gave: a generated server's base URL, or a connected server's MCP URL.
  std::optional<std::string> upstreamUrl;
  std::int64_t timeoutMs = 30'000;
  std::optional<SealedCredential> credential;
  std::optional<std::string> gatewayId;
  // Counts successful deployments.
  std::int64_t revision = 0;
  // Counts changes of any kind. Approvals are bound to it.
  std::int64_t version = 0;
  Instant createdAt;
  Instant updatedAt;
  JSON_FIELDS(id, organizationId, kind, name, description, toolPrefix, specUrl, specFormat, specBaseUrl,
              upstreamUrl, timeoutMs, credential, gatewayId, revision, version, createdAt, updatedAt)

  // Where tool calls go.
  [[nodiscard]] const std::optional<std::string>& address() const {
    return upstreamUrl ? upstreamUrl : specBaseUrl;
  }
  // The scheme, host and port of that address. A built-in server has none.
  [[nodiscard]] std::optional<std::string> origin() const;
};

std::optional<Server> findServer(const Sql& sql, std::string_view id);
// The organization's own, oldest first, and then the built-in ones.
std::vector<Server> listServers(const Sql& sql, std::string_view organizationId);
std::vector<Server> listLinkedServers(const Sql& sql, std::string_view gatewayId);
std::int64_t countServers(const Sql& sql, std::string_view organizationId);
// Advances the server's version. This and replaceTools apply what agents lose by the change.
void saveServer(Transaction& transaction, Server& server, Instant now);
// Points every address on one origin at another, for upstreams that have only changed their port. Versions
// stay, and credentials go.
void moveUpstreams(Transaction& transaction, std::string_view fromOrigin, std::string_view toOrigin);
void deleteServer(Transaction& transaction, std::string_view id);

struct ToolSummary {
  std::string name;
  bool enabled = false;
  bool readOnly = false;
  bool destructive = false;
  // The HTTP operation behind a generated tool.
  std::optional<std::string> method;
  std::optional<std::string> path;
  // Why the tool cannot be served.
  std::optional<std::string> unsupported;
  std::string description;
  JSON_FIELDS(name, enabled, readOnly, destructive, method, path, unsupported, description)
};

struct ServerTool : ToolSummary {
  std::string serverId;
  std::string binding;
  std::string inputSchema;
  JSON_FIELDS(serverId, name, enabled, readOnly, destructive, method, path, unsupported, description, binding,
              inputSchema)
};

struct ToolCounts {
  std::int64_t all = 0;
  std::int64_t enabled = 0;
  JSON_FIELDS(all, enabled)
};

// Both in the order of the spec.
std::vector<ToolSummary> listToolSummaries(const Sql& sql, std::string_view serverId);
std::vector<ServerTool> listTools(const Sql& sql, std::string_view serverId);
std::optional<ServerTool> findEnabledTool(const Sql& sql, std::string_view serverId, std::string_view name);
ToolCounts countTools(const Sql& sql, std::string_view serverId);
void replaceTools(Transaction& transaction, const Server& server, const std::vector<ServerTool>& tools);
void setToolEnabled(Transaction& transaction, std::string_view serverId, std::string_view name, bool enabled);

// Disabled tools that a refresh took away or made unsupported.
std::vector<ToolSummary> listFormerTools(const Sql& sql, std::string_view serverId);
void replaceFormerTools(Transaction& transaction, std::string_view serverId,
                        const std::vector<ToolSummary>& tools);

}  // namespace mcpstack::store
