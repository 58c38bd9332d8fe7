#pragma once

#include "native/oauth/protocol.h"
#include "native/store/engine/database.h"
#include "native/store/tables/oauth_clients.h"

namespace mcpstack::oauth {

// RFC 7591. Only the name and redirect URIs are read: whatever else a client asks for, it becomes a public
// client, and the answer says so.
Answer<Json> registerClient(store::Database& database, std::string_view body, Instant now);

// The client that `client_id` names.
Answer<store::OAuthClient> identifyClient(const store::Sql& sql, const Parameters& parameters);

}  // namespace mcpstack::oauth
