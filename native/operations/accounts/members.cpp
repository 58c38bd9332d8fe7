#include "native/operations/accounts/members.h"

#include <format>

#include "native/operations/accounts/authority.h"
#include "native/operations/accounts/delegated_access.h"
#include "native/operations/accounts/links.h"
#include "native/operations/common/permissions.h"
#include "native/operations/common/plans.h"
#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/grants.h"

namespace mcpstack::operations {
namespace {

constexpr ArgumentSpec keepKeyIdsSpec{.description = "The member's API keys that go on working.",
                                      .maxItems = 1000};

using store::Role;

// Fails if the caller may not take this member's role away, or if the member is the only owner.
Result<> checkRoleRemovable(const Context& context, const views::Member& member) {
  TRY(requireAuthorityOver(context.caller.principal, context.organizationId, member.role));
  if (member.role == Role::owner &&
      std::ranges::count(membersOf(context), Role::owner, &views::Member::role) == 1) {
    return fail(Code::conflict, member.email + " is the only owner. Make someone else an owner first.");
  }
  return {};
}

struct ListMembers : PagedOrganizationTarget {
  static constexpr Spec spec{.name = "listMembers",
                             .command = "members list",
                             .route = "GET /members",
                             .summary = "Lists the organization's members and their roles.",
                             .permission = Permission{ObjectType::organization, Relation::viewer},
                             .audience = Audience::people};

  Result<views::Page<views::Member>> run(const Context& context) const { return pageOf(membersOf(context)); }
};

struct UpdateMember {
  static constexpr Spec spec{.name = "updateMember",
                             .command = "members update",
                             .route = "PATCH /members/{userId}",
                             .summary =
                                 "Changes a member's role. Lowering it revokes the API keys that they made "
                                 "with a higher one, except those in keepKeyIds.",
                             .permission = managesMembers,
                             .audience = Audience::people};
  ARGUMENT(std::string, userId, common::userId);
  ARGUMENT(Role, role, common::role) = Role::viewer;
  ARGUMENT(std::optional<std::vector<std::string>>, keepKeyIds, keepKeyIdsSpec);
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT_LIST(userId, role, keepKeyIds, organizationId);

  Result<Plan> plan(const Context& context) const {
    const views::Member member = TRY(findMember(context, userId));
    TRY(requireAuthorityOver(context.caller.principal, context.organizationId, role));
    if (member.role != role) TRY(checkRoleRemovable(context, member));
    Plan plan{"Change the role of " + member.email};
    addChange(plan, "Role", std::string(nameOf(member.role)), std::string(nameOf(role)));
    TRY(DelegatedAccess::of(context, member, role, keepKeyIds)).addTo(plan);
    return plan;
  }

  Result<views::MemberUpdated> commit(const Context& context, Transaction& transaction) const {
    const views::Member before = TRY(findMember(context, userId));
    const DelegatedAccess delegated = TRY(DelegatedAccess::of(context, before, role, keepKeyIds));
    access::assign(transaction, userId, access::relationOf(role),
                   access::Object::organization(context.organizationId), context.now);
    const views::Member after = TRY(findMember(context, userId));
    return views::MemberUpdated{after, delegated.revoke(transaction)};
  }
};

struct RemoveMember {
  static constexpr Spec spec{.name = "removeMember",
                             .command = "members remove",
                             .route = "DELETE /members/{userId}",
                             .summary =
                                 "Removes a member, with their grants and invitations. The API keys that "
                                 "they made are revoked, except those in keepKeyIds.",
                             .permission = managesMembers,
                             .audience = Audience::people};
  ARGUMENT(std::string, userId, common::userId);
  ARGUMENT(std::optional<std::vector<std::string>>, keepKeyIds, keepKeyIdsSpec);
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT_LIST(userId, keepKeyIds, organizationId);

  Result<Plan> plan(const Context& context) const {
    const views::Member member = TRY(findMember(context, userId));
    TRY(checkRoleRemovable(context, member));
    Plan plan{"Remove " + member.email, {{"Role", std::string(nameOf(member.role))}}};
    TRY(DelegatedAccess::of(context, member, std::nullopt, keepKeyIds)).addTo(plan);
    return plan;
  }

  Result<views::MemberRemoved> commit(const Context& context, Transaction& transaction) const {
    const views::Member member = TRY(findMember(context, userId));
    const DelegatedAccess delegated = TRY(DelegatedAccess::of(context, member, std::nullopt, keepKeyIds));
    store::deleteRelationshipsIn(transaction, userId, context.organizationId);
    store::deleteTokens(transaction, userId, store::TokenPurpose::password_reset);
    for (const store::Gateway& gateway : store::listGateways(transaction, context.organizationId)) {
      for (const store::Grant& grant : store::listGrants(transaction, gateway.id)) {
        if (grant.userId == userId) store::revokeGrant(transaction, grant.id, context.now);
      }
    }
    return views::MemberRemoved{userId, delegated.revoke(transaction)};
  }
};

struct ResetMemberPassword {
  static constexpr Spec spec{.name = "resetMemberPassword",
                             .command = "members reset-password",
                             .route = "POST /members/{userId}/password-reset",
                             .summary = "Gives a one-time link with which a member chooses a new password.",
                             .permission = managesMembers,
                             .audience = Audience::people};
  ARGUMENT(std::string, userId, common::userId);
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT_LIST(userId, organizationId);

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
