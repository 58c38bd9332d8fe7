#include "native/store/tables/servers.h"

#include "native/store/tables/agent_losses.h"

namespace mcpstack::store {

// A stored address is normalized, so it always has a path.
std::optional<std::string> Server::origin() const {
  return address().transform([](const std::string& url) {
    return url.substr(0, url.find('/', std::string_view("https://").size()));
  });
}

std::optional<Server> findServer(const Sql& sql, std::string_view id) {
  return sql.find<Server>("servers WHERE id = ?", id);
}

std::vector<Server> listServers(const Sql& sql, std::string_view organizationId) {
  return sql.list<Server>(
      "servers WHERE organizationId = ? OR organizationId IS NULL ORDER BY organizationId IS NULL, rowid",
      organizationId);
}

std::vector<Server> listLinkedServers(const Sql& sql, std::string_view gatewayId) {
  return sql.list<Server>("servers WHERE gatewayId = ? ORDER BY rowid", gatewayId);
}

std::int64_t countServers(const Sql& sql, std::string_view organizationId) {
  return sql.number("SELECT count(*) FROM servers WHERE organizationId = ?", organizationId);
}

void saveServer(Transaction& transaction, Server& server, Instant now) {
  const std::optional<Server> stored = findServer(transaction, server.id);
  if (stored && stored->address() != server.address()) {
    applyAgentLosses(transaction, server, listToolSummaries(transaction, server.id));
  }
  if (++server.version == 1) server.createdAt = now;
  server.updatedAt = now;
  transaction.save("servers", server);
}

void moveUpstreams(Transaction& transaction, std::string_view fromOrigin, std::string_view toOrigin) {
  transaction.run(
      "UPDATE servers SET specUrl = replace(specUrl, ?1, ?2), specBaseUrl = replace(specBaseUrl, ?1, ?2), "
      "upstreamUrl = replace(upstreamUrl, ?1, ?2), "
      "credential = iif(instr(ifnull(upstreamUrl, specBaseUrl), ?1) = 1, NULL, credential)",
      std::string(fromOrigin) + '/', std::string(toOrigin) + '/');
  transaction.run("UPDATE messages SET upstreamOrigin = ? WHERE upstreamOrigin = ?", toOrigin, fromOrigin);
}

void deleteServer(Transaction& transaction, std::string_view id) {
  transaction.run("DELETE FROM servers WHERE id = ?", id);
}

std::vector<ToolSummary> listToolSummaries(const Sql& sql, std::string_view serverId) {
  return sql.list<ToolSummary>("serverTools WHERE serverId = ? ORDER BY rowid", serverId);
}

std::vector<ServerTool> listTools(const Sql& sql, std::string_view serverId) {
  return sql.list<ServerTool>("serverTools WHERE serverId = ? ORDER BY rowid", serverId);
}

std::optional<ServerTool> findEnabledTool(const Sql& sql, std::string_view serverId, std::string_view name) {
  return sql.find<ServerTool>("serverTools WHERE serverId = ? AND name = ? AND enabled", serverId, name);
}

ToolCounts countTools(const Sql& sql, std::string_view serverId) {
  return sql.first<ToolCounts>("SELECT count(*), sum(enabled) FROM serverTools WHERE serverId = ?", serverId)
      .value();
}

void replaceTools(Transaction& transaction, const Server& server, const std::vector<ServerTool>& tools) {
  applyAgentLosses(transaction, server, {tools.begin(), tools.end()});
  transaction.run("DELETE FROM serverTools WHERE serverId = ?", server.id);
  for (const ServerTool& tool : tools) {
    transaction.insert("serverTools", tool);
  }
}

void setToolEnabled(Transaction& transaction, std::string_view serverId, std::string_view name,
                    bool enabled) {
  transaction.run("UPDATE serverTools SET enabled = ? WHERE serverId = ? AND name = ?", enabled, serverId,
                  name);
}

std::vector<ToolSummary> listFormerTools(const Sql& sql, std::string_view serverId) {
  return sql.query<ToolSummary>(
      "SELECT name, 0 AS enabled, readOnly, 0 AS destructive, method, path, NULL AS unsupported, description "
      "FROM formerTools WHERE serverId = ?",
      serverId);
}

void replaceFormerTools(Transaction& transaction, std::string_view serverId,
                        const std::vector<ToolSummary>& tools) {
  transaction.run("DELETE FROM formerTools WHERE serverId = ?", serverId);
  for (const ToolSummary& tool : tools) {
    transaction.run("INSERT INTO formerTools VALUES (?, ?, ?, ?, ?, ?)", serverId, tool.name, tool.readOnly,
                    tool.method, tool.path, tool.description);
  }
}

}  // namespace mcpstack::store
