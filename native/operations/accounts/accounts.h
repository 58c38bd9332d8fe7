#pragma once

#include "native/operations/framework/operation.h"

// What sign-in, one-time links and member administration have in common.
namespace mcpstack::operations {

inline constexpr std::chrono::days sessionLifetime{14};

// Without an organization, the session is in the first that the user joined.
views::Session startSession(Transaction& transaction, const std::string& userId, Instant now,
                            const std::string& organizationId = "");

Result<std::string> cleanEmail(std::string_view email);
// Checks the password's length first.
Result<std::string> hashNewPassword(std::string_view password);
// Also ends the user's sessions, grants and reset links, any of which may be why it is being changed.
void replacePassword(Transaction& transaction, store::User user, std::string hash, Instant now);

// Stores the token of a one-time link, to last a week for an invitation and otherwise a day.
views::Link issueLink(Transaction& transaction, const std::string& origin, store::Token token, Instant now);
// Earlier setup links stop working. Gives nothing once the installation has a user.
std::optional<views::Link> issueSetupLink(store::Database& database, const std::string& origin, Instant now);

}  // namespace mcpstack::operations
