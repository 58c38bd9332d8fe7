#include <format>

#include "native/operations/accounts/authority.h"
#include "native/operations/accounts/credentials.h"
#include "native/operations/accounts/links.h"
#include "native/operations/accounts/members.h"
#include "native/operations/common/permissions.h"
#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"
#include "native/operations/views/done.h"

namespace mcpstack::operations {
namespace {

std::vector<store::Token> invitationTokens(const Context& context) {
  return store::listLiveTokens(context.sql(), context.organizationId, store::TokenPurpose::invitation,
                               context.now);
}

views::Invitation describeInvitation(const store::Token& token) {
  return {.id = token.details["id"].copyString(),
          .email = token.details["email"].copyString(),
          .role = invitedRole(token),
          .expiresAt = token.expiresAt.value()};
}

struct InviteMember {
  static constexpr Spec spec{.name = "inviteMember",
                             .command = "members invite",
                             .route = "POST /invitations",
                             .summary =
                                 "Gives a one-time link with which someone joins the organization. It "
                                 "replaces any earlier link for the same address.",
                             .permission = managesMembers,
                             .audience = Audience::people};
  ARGUMENT(std::string, email, common::email);
  ARGUMENT(store::Role, role, common::role) = store::Role::viewer;
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT_LIST(email, role, organizationId);

  Result<Plan> plan(const Context& context) const {
    TRY(requireAuthorityOver(context.caller.principal, context.organizationId, role));
    const std::string address = TRY(cleanEmail(email));
    if (std::ranges::contains(membersOf(context), address, &views::Member::email)) {
      return fail(Code::conflict, address + " is a member already.");
    }
    return Plan{"Invite " + address, {{"Role", {}, std::string(nameOf(role))}}};
  }

  Result<views::Link> commit(const Context& context, Transaction& transaction) const {
    const std::string address = TRY(cleanEmail(email));
    for (const store::Token& earlier : invitationTokens(context)) {
      if (earlier.details["email"].string() == address) store::deleteToken(transaction, earlier.digest);
    }
    Json details = Json::object({{"id", newId("inv")},
                                 {"email", address},
                                 {"role", nameOf(role)},
                                 {"by", context.caller.principal.id}});
    return issueLink(transaction, context.dashboardOrigin(),
                     {.purpose = store::TokenPurpose::invitation,
                      .subject = context.organizationId,
                      .details = std::move(details)},
                     context.now);
  }
};

struct ListInvitations : PagedOrganizationTarget {
  static constexpr Spec spec{
      .name = "listInvitations",
      .command = "invitations list",
      .route = "GET /invitations",
      .summary = "Lists the invitations that can still be accepted, without their links.",
      .permission = managesMembers,
      .audience = Audience::people};

  Result<views::Page<views::Invitation>> run(const Context& context) const {
    std::vector<views::Invitation> invitations;
    for (const store::Token& token : invitationTokens(context)) {
      if (isIssuerStillAuthorized(context.sql(), token)) invitations.push_back(describeInvitation(token));
    }
    return pageOf(std::move(invitations));
  }
};

struct RevokeInvitation {
  static constexpr Spec spec{.name = "revokeInvitation",
                             .command = "invitations revoke",
                             .route = "DELETE /invitations/{invitationId}",
                             .summary = "Withdraws an invitation. Its link stops working at once.",
                             .permission = managesMembers,
                             .audience = Audience::people};
  ARGUMENT(std::string, invitationId, {.description = "The invitation's id."});
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT_LIST(invitationId, organizationId);

  Result<store::Token> find(const Context& context) const {
    for (store::Token& token : invitationTokens(context)) {
      if (token.details["id"].string() == invitationId) return std::move(token);
    }
    return fail(Code::not_found, std::format("No open invitation has the id {}.", quote(invitationId)));
  }

  Result<Plan> plan(const Context& context) const {
    const views::Invitation invitation = describeInvitation(TRY(find(context)));
    return Plan{"Withdraw the invitation of " + invitation.email,
                {{"Role", std::string(nameOf(invitation.role))}}};
  }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    store::deleteToken(transaction, TRY(find(context)).digest);
    return views::Done{invitationId};
  }
};

}  // namespace

void declareInvitationOperations(std::vector<Operation>& operations) {
  declareAll<InviteMember, ListInvitations, RevokeInvitation>(operations);
}

}  // namespace mcpstack::operations
