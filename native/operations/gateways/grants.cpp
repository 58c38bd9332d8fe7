#include <format>

#include "native/operations/common/arguments.h"
#include "native/operations/common/plans.h"
#include "native/operations/framework/declare.h"
#include "native/operations/framework/paging.h"
#include "native/operations/views/done.h"
#include "native/operations/views/gateways.h"
#include "native/store/tables/names.h"

namespace mcpstack::operations {
namespace {

Result<> checkMayRevoke(const Context& context, const store::Grant& grant) {
  const access::Principal& principal = context.caller.principal;
  if (grant.userId == principal.id) return {};
  return principal.require(Relation::editor, {ObjectType::gateway, grant.gatewayId, context.organizationId});
}

views::GrantSummary describeGrant(const Context& context, const store::Grant& grant) {
  const store::GrantStatus status = store::grantStatus(context.sql(), grant, context.now);
  const bool hasEnded = status == store::GrantStatus::expired || status == store::GrantStatus::revoked;
  std::optional<std::string> server;
  if (grant.resourceId != grant.gatewayId) server = store::displayName(context.sql(), grant.resourceId);
  return {.id = grant.id,
          .name = grant.clientName,
          .user = store::findUser(context.sql(), grant.userId).value().email,
          .server = std::move(server),
          .status = status,
          .createdAt = grant.createdAt,
          .renewedAt = grant.renewedAt,
          .canRevoke = !hasEnded && checkMayRevoke(context, grant).has_value()};
}

struct ListGatewayGrants : Paged {
  static constexpr Spec spec{
      .name = "mcpstackListGatewayGrants",
      .command = "grants list",
      .route = "GET /gateways/{gatewayId}/grants",
      .summary = "Lists which users let which MCP clients in through a Gateway, newest first.",
      .permission = Permission{ObjectType::gateway, Relation::viewer}};
  ARGUMENT(std::string, gatewayId, common::gatewayId);
  ARGUMENT(std::optional<store::GrantStatus>, status, common::status);
  ARGUMENT_LIST(gatewayId, status, limit, cursor);

  Result<views::Page<views::GrantSummary>> run(const Context& context) const {
    std::vector<views::GrantSummary> grants;
    for (const store::Grant& grant : store::listGrants(context.sql(), gatewayId)) {
      views::GrantSummary summary = describeGrant(context, grant);
      if (!status || summary.status == status) grants.push_back(std::move(summary));
    }
    return pageOf(std::move(grants));
  }
};

struct RevokeGrant {
  static constexpr Spec spec{.name = "revokeGrant",
                             .command = "grants revoke",
                             .route = "DELETE /gateways/{gatewayId}/grants/{grantId}",
                             .summary = "Revokes a grant: your own, or as the Gateway's editor, anyone's.",
                             .permission = Permission{ObjectType::gateway, Relation::viewer},
                             .audience = Audience::people};
  ARGUMENT(std::string, gatewayId, common::gatewayId);
  ARGUMENT(std::string, grantId, {.description = "The grant's id."});
  ARGUMENT_LIST(gatewayId, grantId);

  Result<Plan> plan(const Context& context) const {
    const auto grant = store::findGrant(context.sql(), grantId);
    if (!grant || grant->gatewayId != gatewayId) {
      return fail(Code::not_found, std::format("This Gateway has no grant {}.", quote(grantId)));
    }
    TRY(checkMayRevoke(context, *grant));
    const views::GrantSummary summary = describeGrant(context, *grant);
    Plan plan{std::format("Revoke the grant of {} to {}", summary.user, summary.name)};
    addChange(plan, "Status", std::string(nameOf(summary.status)), "revoked");
    return plan;
  }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    store::revokeGrant(transaction, grantId, context.now);
    return views::Done{grantId};
  }
};

}  // namespace

void declareGrantOperations(std::vector<Operation>& operations) {
  declareAll<ListGatewayGrants, RevokeGrant>(operations);
}

}  // namespace mcpstack::operations
