#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/accounts.h"

namespace mcpstack::operations {

inline constexpr std::chrono::days sessionLifetime{14};

// Signs the user in. Without `organizationId`, the session's calls default to the first organization that the
// user joined.
views::Session startSession(Transaction& transaction, const std::string& userId, Instant now,
                            const std::string& organizationId = "");

// Fails if the caller is an API key.
Result<store::User> signedInUser(const Context& context);

}  // namespace mcpstack::operations
