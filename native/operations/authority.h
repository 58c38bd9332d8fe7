#pragma once

#include "native/operations/operation.h"

// Limits on administrators, checked when they make a one-time link and again when it is used.
namespace mcpstack::operations {

// Only an owner can make, change or remove an owner.
Result<> requireAuthorityOver(const access::Principal& actor, const std::string& organizationId,
                              store::Role role);

// A reset link opens the whole account, so the actor must have authority over all that it holds.
Result<> requireAuthorityOverAccount(const store::Sql& sql, const access::Principal& actor,
                                     const std::string& userId);

}  // namespace mcpstack::operations
