#include "native/operations/common/arguments.h"
#include "native/operations/common/checks.h"
#include "native/operations/common/money.h"
#include "native/operations/common/permissions.h"
#include "native/operations/common/plans.h"
#include "native/operations/framework/declare.h"
#include "native/operations/views/done.h"
#include "native/operations/views/organizations.h"

namespace mcpstack::operations {
namespace {

constexpr ArgumentSpec planLimitSpec{.description = "Left out, there is no limit.", .minimum = 0};

Result<store::Organization> loadOrganization(const Context& context) {
  if (auto found = store::findOrganization(context.sql(), context.organizationId)) return *std::move(found);
  return std::unexpected(access::notFound(ObjectType::organization, context.organizationId));
}

struct CreateOrganization {
  static constexpr Spec spec{.name = "createOrganization",
                             .command = "organizations create",
                             .route = "POST /organizations",
                             .summary = "Creates an organization without limits, owned by the caller.",
                             .permission = managesInstallation,
                             .audience = Audience::people};
  ARGUMENT(std::string, name, common::name);
  ARGUMENT_LIST(name);

  Result<Plan> plan(const Context& /*context*/) const {
    const std::string clean = TRY(cleanName(name));
    return Plan{"Create the organization " + clean, {{"Name", {}, clean}}};
  }

  Result<views::Membership> commit(const Context& context, Transaction& transaction) const {
    store::Organization organization{.id = newId("org"), .createdAt = context.now};
    organization.name = TRY(cleanName(name));
    store::saveOrganization(transaction, organization);
    access::assign(transaction, context.caller.principal.id, Relation::owner,
                   access::Object::organization(organization.id), context.now);
    return views::Membership{organization.id, organization.name, store::Role::owner, organization.plan};
  }
};

struct RenameOrganization {
  static constexpr Spec spec{.name = "renameOrganization",
                             .command = "organizations rename",
                             .route = "PATCH /organizations/{organizationId}",
                             .summary = "Renames an organization.",
                             .permission = Permission{ObjectType::organization, Relation::admin},
                             .audience = Audience::people};
  ARGUMENT(std::string, organizationId, common::organizationId);
  ARGUMENT(std::string, name, common::name);
  ARGUMENT_LIST(organizationId, name);

  Result<Plan> plan(const Context& context) const {
    const store::Organization organization = TRY(loadOrganization(context));
    Plan plan{"Rename " + organization.name};
    addChange(plan, "Name", organization.name, TRY(cleanName(name)));
    return plan;
  }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    store::Organization organization = TRY(loadOrganization(context));
    organization.name = TRY(cleanName(name));
    store::saveOrganization(transaction, organization);
    return views::Done{organizationId};
  }
};

struct SetPlan {
  static constexpr Spec spec{
      .name = "setPlan",
      .command = "organizations set-plan",
      .route = "PUT /organizations/{organizationId}/plan",
      .summary = "Replaces an organization's plan. What is already over a limit stays.",
      .permission = managesInstallation,
      .audience = Audience::people};
  ARGUMENT(std::string, organizationId, common::organizationId);
  ARGUMENT(std::string, planName, {.description = "The plan's name.", .minLength = 1, .maxLength = 100});
  ARGUMENT(std::optional<std::int64_t>, maxServers, planLimitSpec);
  ARGUMENT(std::optional<std::int64_t>, maxAgents, planLimitSpec);
  ARGUMENT(std::optional<std::int64_t>, maxGateways, planLimitSpec);
  ARGUMENT(std::optional<std::int64_t>, monthlyToolCalls, planLimitSpec);
  ARGUMENT(std::optional<double>, monthlyCreditsUsd,
           {.description = "Left out, there is no limit.", .minimum = 0, .maximum = 1'000'000});
  ARGUMENT_LIST(organizationId, planName, maxServers, maxAgents, maxGateways, monthlyToolCalls,
                monthlyCreditsUsd);

  Result<store::Organization> updated(const Context& context) const {
    store::Organization organization = TRY(loadOrganization(context));
    organization.plan = TRY(cleanName(planName));
    organization.maxServers = maxServers;
    organization.maxAgents = maxAgents;
    organization.maxGateways = maxGateways;
    organization.monthlyToolCalls = monthlyToolCalls;
    organization.monthlyCreditMicros = monthlyCreditsUsd.transform(toMicros);
    return organization;
  }

  Result<Plan> plan(const Context& context) const {
    const store::Organization before = TRY(loadOrganization(context));
    const store::Organization after = TRY(updated(context));
    const auto text = [](std::optional<std::int64_t> limit) {
      return limit ? std::to_string(*limit) : "no limit";
    };
    Plan plan{"Set the plan of " + before.name};
    addChange(plan, "Plan", before.plan, after.plan);
    addChange(plan, "Servers", text(before.maxServers), text(after.maxServers));
    addChange(plan, "Agents", text(before.maxAgents), text(after.maxAgents));
    addChange(plan, "Gateways", text(before.maxGateways), text(after.maxGateways));
    addChange(plan, "Tool calls a month", text(before.monthlyToolCalls), text(after.monthlyToolCalls));
    addChange(plan, "Credits a month", formatMicros(before.monthlyCreditMicros),
              formatMicros(after.monthlyCreditMicros));
    return plan;
  }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    store::saveOrganization(transaction, TRY(updated(context)));
    return views::Done{organizationId};
  }
};

}  // namespace

void declareOrganizationSettingOperations(std::vector<Operation>& operations) {
  declareAll<CreateOrganization, RenameOrganization, SetPlan>(operations);
}

}  // namespace mcpstack::operations
