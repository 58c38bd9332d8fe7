#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

// An MCP client that has registered itself. It has no secret, and nobody has verified its name.
struct OAuthClient {
  std::string id;
  std::string name;
  std::vector<std::string> redirectUris;
  Instant createdAt;
  JSON_FIELDS(id, name, redirectUris, createdAt)
};

std::optional<OAuthClient> findOAuthClient(const Sql& sql, std::string_view id);
void addOAuthClient(Transaction& transaction, const OAuthClient& client);
// Deletes the clients that have no grant, except for the newest `keep` of them.
void pruneOAuthClients(Transaction& transaction, int keep);

}  // namespace mcpstack::store
