#include "native/operations/members.h"

#include <format>

#include "native/operations/accounts.h"
#include "native/operations/authority.h"
#include "native/operations/declare.h"
#include "native/operations/planning.h"
#include "native/operations/targets.h"
#include "native/store/gateways.h"

namespace mcpstack::operations {
namespace {

using store::Role;

// Checks that a member may lose the role that they have.
Result<> checkRoleCanGo(const Context& context, const views::Member& member) {
  TRY(requireAuthorityOver(context.caller.principal, context.organizationId, member.role));
  if (member.role == Role::owner &&
      std::ranges::count(membersOf(context), Role::owner, &views::Member::role) == 1) {
    return fail(Code::conflict, member.email + " is the only owner. Make someone else an owner first.");
  }
  return {};
}

struct ListMembers : PageOfOrganization {
  static constexpr Spec spec{.name = "listMembers",
                             .command = "members list",
                             .route = "GET /members",
                             .summary = "Lists the organization's members and their roles.",
                             .need = Need{ObjectType::organization, Relation::viewer},
                             .audience = Audience::people};

  Result<views::Page<views::Member>> run(const Context& context) const { return pageOf(membersOf(context)); }
};

struct UpdateMember {
  static constexpr Spec spec{.name = "updateMember",
                             .command = "members update",
                             .route = "PATCH /members/{userId}",
                             .summary = "Changes a member's role.",
                             .need = managesMembers,
                             .audience = Audience::people};
  std::string userId;
  Role role = Role::viewer;
  std::optional<std::string> organizationId;
  JSON_FIELDS(userId, role, organizationId)

  Result<Plan> plan(const Context& context) const {
    const views::Member member = TRY(findMember(context, userId));
    TRY(requireAuthorityOver(context.caller.principal, context.organizationId, role));
    if (member.role != role) TRY(checkRoleCanGo(context, member));
    Plan plan{"Change the role of " + member.email};
    notePlanned(plan, "Role", std::string(nameOf(member.role)), std::string(nameOf(role)));
    return plan;
  }

  Result<views::Member> commit(const Context& context, Transaction& transaction) const {
    access::assign(transaction, userId, access::relationOf(role),
                   access::Object::organization(context.organizationId), context.now);
    return findMember(context, userId);
  }
};

struct RemoveMember {
  static constexpr Spec spec{.name = "removeMember",
                             .command = "members remove",
                             .route = "DELETE /members/{userId}",
                             .summary = "Removes a member, with all their grants in the organization.",
                             .need = managesMembers,
                             .audience = Audience::people};
  std::string userId;
  std::optional<std::string> organizationId;
  JSON_FIELDS(userId, organizationId)

  Result<Plan> plan(const Context& context) const {
    const views::Member member = TRY(findMember(context, userId));
    TRY(checkRoleCanGo(context, member));
    return Plan{"Remove " + member.email, {{"Role", std::string(nameOf(member.role))}}};
  }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    store::deleteRelationshipsIn(transaction, userId, context.organizationId);
    store::deleteTokens(transaction, userId, store::TokenPurpose::password_reset);
    for (const store::Gateway& gateway : store::listGateways(transaction, context.organizationId)) {
      for (const store::Grant& grant : store::listGrants(transaction, gateway.id)) {
        if (grant.userId == userId) store::revokeGrant(transaction, grant.id, context.now);
      }
    }
    return views::Done{userId};
  }
};

struct ResetMemberPassword {
  static constexpr Spec spec{.name = "resetMemberPassword",
                             .command = "members reset-password",
                             .route = "POST /members/{userId}/password-reset",
                             .summary = "Gives a one-time link with which a member chooses a new password.",
                             .need = managesMembers,
                             .audience = Audience::people};
  std::string userId;
  std::optional<std::string> organizationId;
  JSON_FIELDS(userId, organizationId)

  Result<Plan> plan(const Context& context) const {
    const views::Member member = TRY(findMember(context, userId));
    TRY(requireAuthorityOverAccount(context.sql(), context.caller.principal, userId));
    return Plan{"Make a password-reset link for " + member.email, {{"Link", {}, "valid for a day"}}};
  }

  Result<views::Link> commit(const Context& context, Transaction& transaction) const {
    store::deleteTokens(transaction, userId, store::TokenPurpose::password_reset);
    return issueLink(transaction, context.dashboardOrigin(),
                     {.purpose = store::TokenPurpose::password_reset,
                      .subject = userId,
                      .details = Json::object({{"by", context.caller.principal.id}})},
                     context.now);
  }
};

}  // namespace

std::vector<views::Member> membersOf(const Context& context) {
  const store::Sql sql = context.sql();
  std::vector<views::Member> members;
  for (const store::Relationship& relationship : store::relationshipsIn(sql, context.organizationId)) {
    if (relationship.objectType != ObjectType::organization) continue;
    if (const auto user = store::findUser(sql, relationship.subject)) {
      members.push_back({user->id, user->name, user->email,
                         enumFrom<store::Role>(relationship.relation).value(), relationship.createdAt});
    }
  }
  return members;
}

Result<views::Member> findMember(const Context& context, const std::string& userId) {
  for (views::Member& member : membersOf(context)) {
    if (member.id == userId) return std::move(member);
  }
  return fail(Code::not_found, std::format("No member has the id {}.", quote(userId)));
}

void declareMemberOperations(std::vector<Operation>& operations) {
  declareAll<ListMembers, UpdateMember, RemoveMember, ResetMemberPassword>(operations);
}

}  // namespace mcpstack::operations
