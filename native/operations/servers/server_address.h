#pragma once

#include "native/operations/framework/operation.h"

namespace mcpstack::operations {

// Checks an address that an editor gave, and gives it in its normal form. An error names the argument.
Result<std::string> checkedAddress(const Context& context, std::string_view argument, std::string_view text);

// Drops `after`'s credential if its calls go to another origin than `before`'s.
void dropCredentialIfMoved(const store::Server& before, store::Server& after);

// Lists the change of address, and the loss of the credential if that follows.
void planAddress(Plan& plan, const store::Server& before, const store::Server& after);

// "bearer credential in Authorization"
std::optional<std::string> describeCredential(const store::Server& server);

}  // namespace mcpstack::operations
