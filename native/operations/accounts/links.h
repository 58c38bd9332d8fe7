#pragma once

#include "native/operations/views/accounts.h"
#include "native/store/engine/database.h"
#include "native/store/tables/tokens.h"

namespace mcpstack::operations {

// Stores `token` and returns its one-time link. An invitation lasts a week, and any other link a day.
views::Link issueLink(store::Transaction& transaction, const std::string& origin, store::Token token,
                      Instant now);

// Returns a link for creating the first owner, and revokes earlier ones. Returns nothing once the
// installation has a user.
std::optional<views::Link> issueSetupLink(store::Database& database, const std::string& origin, Instant now);

}  // namespace mcpstack::operations
