#pragma once

#include "native/oauth/protocol.h"
#include "native/store/engine/database.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/grants.h"

namespace mcpstack::oauth {

// The authorization code of a new grant.
std::string issueCode(store::Transaction& transaction, const store::Grant& grant,
                      std::string_view redirectUri, std::string_view codeChallenge);

// Trades a code or a refresh token for new tokens. Each works once, and a second use revokes the grant.
Answer<Json> exchangeToken(store::Database& database, const Parameters& form, const std::string& origin,
                           Instant now);

// RFC 7009. A refresh token takes its grant with it. A token that is not the client's is left alone.
Answer<> revokeToken(store::Database& database, const Parameters& form, Instant now);

}  // namespace mcpstack::oauth
