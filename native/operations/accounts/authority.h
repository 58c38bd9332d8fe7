#pragma once

#include "native/operations/framework/operation.h"

// Limits on administrators, checked when they make a one-time link and again when it is used.
namespace mcpstack::operations {

// Fails unless the actor may give, change or remove this role. Only an owner may do so for the owner's role.
Result<> requireAuthorityOver(const access::Principal& actor, const std::string& organizationId,
                              store::Role role);

// Fails unless the actor has authority over every role that the user holds, in any organization. A
// password-reset link needs this, because it opens the whole account.
Result<> requireAuthorityOverAccount(const store::Sql& sql, const access::Principal& actor,
                                     const std::string& userId);

store::Role invitedRole(const store::Token& token);

// Returns whether whoever issued a one-time link would still be allowed to. A link that was made on the
// server's command line has no issuer, and always passes.
bool isIssuerStillAuthorized(const store::Sql& sql, const store::Token& token);

}  // namespace mcpstack::operations
