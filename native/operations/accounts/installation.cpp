#include <format>

#include "native/models/catalog.h"
#include "native/operations/accounts/authority.h"
#include "native/operations/common/checks.h"
#include "native/operations/common/money.h"
#include "native/operations/common/plans.h"
#include "native/operations/framework/declare.h"
#include "native/operations/framework/previews.h"
#include "native/operations/framework/registry.h"
#include "native/operations/views/organizations.h"

namespace mcpstack::operations {
namespace {

Result<store::Organization> loadOrganization(const Context& context) {
  if (auto found = store::findOrganization(context.sql(), context.organizationId)) return *std::move(found);
  return std::unexpected(access::notFound(ObjectType::organization, context.organizationId));
}

struct GetInstance {
  static constexpr Spec spec{.name = "getInstance",
                             .command = "instance show",
                             .route = "GET /instance",
                             .summary = "Gives the server's version and default model.",
                             .audience = Audience::anyone};
  JSON_FIELDS()

  Result<views::Instance> run(const Context& context) const {
    views::Instance instance = context.services.instance;
    instance.model = context.services.catalog.defaultModel(context.sql());
    instance.models = context.services.catalog.names(context.sql());
    return instance;
  }
};

struct Preview : Plan {
  // A write that is given this fails unless its plan is still the same.
  std::optional<std::string> previewDigest;
  JSON_FIELDS(title, changes, notes, previewDigest)
};

struct PreviewWrite {
  static constexpr Spec spec{.name = "previewWrite",
                             .route = "POST /plans",
                             .summary = "Gives the plan of a write without making it.",
                             .audience = Audience::people};
  std::string operation;
  Json arguments;
  JSON_FIELDS(operation, arguments)

  Result<Preview> run(const Context& context) const {
    const Operation* write = findOperation(operation);
    if (!write) return invalid(std::format("No operation is named {}.", quote(operation)));
    const store::Approval planned = TRY(context.registry.preview(context.caller, *write, arguments));
    Preview preview{planned.plan};
    if (bindsToPreview(*write)) preview.previewDigest = previewDigestOf(planned.plan, planned.contentDigest);
    return preview;
  }
};

struct CreateOrganization {
  static constexpr Spec spec{.name = "createOrganization",
                             .command = "organizations create",
                             .route = "POST /organizations",
                             .summary = "Creates an organization without limits, owned by the caller.",
                             .need = managesInstallation,
                             .audience = Audience::people};
  std::string name;
  JSON_FIELDS(name)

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
                             .need = Need{ObjectType::organization, Relation::admin},
                             .audience = Audience::people};
  std::string organizationId;
  std::string name;
  JSON_FIELDS(organizationId, name)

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
      .need = managesInstallation,
      .audience = Audience::people};
  std::string organizationId;
  std::string planName;
  std::optional<std::int64_t> maxServers;
  std::optional<std::int64_t> maxAgents;
  std::optional<std::int64_t> maxGateways;
  std::optional<std::int64_t> monthlyToolCalls;
  std::optional<double> monthlyCreditsUsd;
  JSON_FIELDS(organizationId, planName, maxServers, maxAgents, maxGateways, monthlyToolCalls,
              monthlyCreditsUsd)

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

struct RotateSigningKey {
  static constexpr Spec spec{
      .name = "rotateSigningKey",
      .command = "instance rotate-signing-key",
      .route = "POST /instance/signing-key",
      .summary = "Replaces the AuthGateway's signing key. Tokens already issued verify until they expire.",
      .need = managesInstallation,
      .audience = Audience::people};
  JSON_FIELDS()

  Result<Plan> plan(const Context& /*context*/) const {
    return Plan{"Replace the AuthGateway's signing key", {{"Signing key", "old", "new"}}};
  }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    return views::Done{context.services.upstreams.authGateway().keys().rotate(transaction, context.now)};
  }
};

}  // namespace

void declareInstallationOperations(std::vector<Operation>& operations) {
  declareAll<GetInstance, PreviewWrite, CreateOrganization, RenameOrganization, SetPlan, RotateSigningKey>(
      operations);
}

}  // namespace mcpstack::operations
