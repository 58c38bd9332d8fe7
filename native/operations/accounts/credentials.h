#pragma once

#include "native/store/tables/accounts.h"

// The email address and password with which a user signs in.
namespace mcpstack::operations {

// Returns the address trimmed and in lower case. Fails if it is not an email address.
Result<std::string> cleanEmail(std::string_view email);

// Fails if the password is too short.
Result<std::string> hashNewPassword(std::string_view password);

// Stores the new hash, and ends the user's sessions, grants and reset links, in case any of them has leaked.
void replacePassword(store::Transaction& transaction, store::User user, std::string hash, Instant now);

}  // namespace mcpstack::operations
