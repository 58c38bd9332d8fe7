#pragma once

#include "native/operations/framework/operation.h"

// Limits on administrators, checked when they make a one-time link and again when it is used.
namespace mcpstack::operations {

inline constexpr Need managesInstallation{ObjectType::installation, Relation::admin};

// Only an owner can make, change or remove an owner.
Result<> requireAuthorityOver(const access::Principal& actor, const std::string& organizationId,
                              store::Role role);

// A reset link opens the whole account, so the actor must have authority over all that it holds.
Result<> requireAuthorityOverAccount(const store::Sql& sql, const access::Principal& actor,
                                     const std::string& userId);

store::Role invitedRole(const store::Token& token);

// A link is worth no more than what its maker may still do. One made on the server itself has no maker.
bool makerStillMay(const store::Sql& sql, const store::Token& token);

}  // namespace mcpstack::operations
