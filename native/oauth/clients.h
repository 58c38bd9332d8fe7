#pragma once

#include "native/oauth/protocol.h"
#include "native/store/engine/database.h"
#include "native/store/tables/oauth_clients.h"

namespace mcpstack::oauth {

// Registers a client (RFC 7591). Only its name and redirect URIs are read. Whatever else it asks for, it
// becomes a public client, and the response says so.
OAuthResult<Json> registerClient(store::Database& database, std::string_view body, Instant now);

// Returns the registered client that the parameter `client_id` names.
OAuthResult<store::OAuthClient> identifyClient(const store::Sql& sql, const Parameters& parameters);

}  // namespace mcpstack::oauth
