#include "native/operations/accounts/authority.h"

namespace mcpstack::operations {

Result<> requireAuthorityOver(const access::Principal& actor, const std::string& organizationId,
                              store::Role role) {
  return actor.require(role == store::Role::owner ? Relation::owner : Relation::can_manage_members,
                       access::Object::organization(organizationId));
}

Result<> requireAuthorityOverAccount(const store::Sql& sql, const access::Principal& actor,
                                     const std::string& userId) {
  if (actor.has(Relation::admin, access::Object::installation())) return {};
  for (const store::Relationship& held : store::relationshipsOf(sql, userId)) {
    const auto role = enumFrom<store::Role>(held.relation);
    const bool outOfReach = held.objectType == ObjectType::installation ||
                            (role && !requireAuthorityOver(actor, held.objectId, *role));
    if (outOfReach) {
      return fail(Code::permission_denied,
                  "You do not have permission to reset this password, since the account has a role that you "
                  "cannot manage. Ask the installation's administrator.");
    }
  }
  return {};
}

store::Role invitedRole(const store::Token& token) {
  return fromJson<store::Role>(token.details["role"]);
}

bool isIssuerStillAuthorized(const store::Sql& sql, const store::Token& token) {
  if (!token.details["by"].exists()) return true;
  const auto issuer = access::loadPrincipal(sql, token.details["by"].copyString());
  if (!issuer) return false;
  return token.purpose == store::TokenPurpose::invitation
             ? requireAuthorityOver(*issuer, token.subject, invitedRole(token)).has_value()
             : requireAuthorityOverAccount(sql, *issuer, token.subject).has_value();
}

}  // namespace mcpstack::operations
