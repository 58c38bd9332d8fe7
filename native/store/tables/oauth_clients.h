#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

// An MCP client that has registered itself. It has no secret, and its name is its own claim.
struct OAuthClient {
  std::string id;
  std::string name;
  std::vector<std::string> redirectUris;
  Instant createdAt;
  JSON_FIELDS(id, name, redirectUris, createdAt)
};

std::optional<OAuthClient> findOAuthClient(const Sql& sql, std::string_view id);
void addOAuthClient(Transaction& transaction, const OAuthClient& client);
// Of the clients that never got a grant, only the newest `keep` stay.
void pruneOAuthClients(Transaction& transaction, int keep);

}  // namespace mcpstack::store
