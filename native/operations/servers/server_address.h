#pragma once

#include "native/operations/framework/operation.h"

namespace mcpstack::operations {

// Checks an address that an editor gave, and returns its normal form. An error starts with `argument`.
Result<std::string> checkedAddress(const Context& context, std::string_view argument, std::string_view text);

// Drops `after`'s credential if its calls go to another origin than `before`'s.
void dropCredentialIfMoved(const store::Server& before, store::Server& after);

// Adds a change of address to the plan, with the loss of the credential if that follows.
void planAddress(Plan& plan, const store::Server& before, const store::Server& after);

// Returns text such as "bearer credential in Authorization", or nothing if the server has no credential.
std::optional<std::string> describeCredential(const store::Server& server);

}  // namespace mcpstack::operations
