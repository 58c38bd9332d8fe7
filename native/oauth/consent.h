#pragma once

#include "native/access/caller.h"
#include "native/store/engine/database.h"

// What the consent page shows and does. `query` is that of the authorization request.
namespace mcpstack::oauth {

Result<Json> describeConsent(const store::Sql& sql, const access::Caller& caller, std::string_view query,
                             Instant now);

// Records the person's decision, and returns the redirect URL that reports it to the client. Allowing creates
// a grant.
Result<std::string> decideConsent(store::Database& database, access::Caller caller, std::string_view query,
                                  bool allow, Instant now);

}  // namespace mcpstack::oauth
