#pragma once

#include "native/access/caller.h"
#include "native/store/engine/database.h"

// What the consent page shows and does. `query` is that of the authorization request.
namespace mcpstack::oauth {

Result<Json> describeConsent(const store::Sql& sql, const access::Caller& caller, std::string_view query,
                             Instant now);

// Gives the address that takes the decision back to the client. Allowing makes a grant.
Result<std::string> decideConsent(store::Database& database, access::Caller caller, std::string_view query,
                                  bool allow, Instant now);

}  // namespace mcpstack::oauth
