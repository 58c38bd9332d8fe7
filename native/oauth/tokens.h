#pragma once

#include "native/oauth/protocol.h"
#include "native/store/engine/database.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/grants.h"

namespace mcpstack::oauth {

// Stores and returns the authorization code of a new grant.
std::string issueCode(store::Transaction& transaction, const store::Grant& grant,
                      std::string_view redirectUri, std::string_view codeChallenge);

// Trades a code or a refresh token for new tokens. Each works once, and a second use revokes the grant.
OAuthResult<Json> exchangeToken(store::Database& database, const Parameters& form, const std::string& origin,
                                Instant now);

// Revokes a token (RFC 7009). Revoking a refresh token also revokes its grant. A token that belongs to
// another client is left alone.
OAuthResult<> revokeToken(store::Database& database, const Parameters& form, Instant now);

}  // namespace mcpstack::oauth
