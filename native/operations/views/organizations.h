#pragma once

#include "native/operations/views/servers.h"
#include "native/store/maintenance/anonymous_storage.h"
#include "native/store/tables/accounts.h"

namespace mcpstack::views {

struct Membership {
  std::string id;
  std::string name;
  store::Role role = store::Role::viewer;
  // It is absent unless the caller may see billing.
  std::optional<std::string> plan;
  JSON_FIELDS(id, name, role, plan)
};

struct Permissions {
  std::string organizationId;
  std::string organizationName;
  store::Role role = store::Role::viewer;
  bool manageServers = false;
  bool manageAgents = false;
  bool manageGateways = false;
  bool manageMembers = false;
  bool viewBilling = false;
  // Resources that the caller may edit through a grant of their own, whatever their role.
  std::vector<std::string> editorOf;
  JSON_FIELDS(organizationId, organizationName, role, manageServers, manageAgents, manageGateways,
              manageMembers, viewBilling, editorOf)
};

// Tool calls and credits are counted for the UTC month; credits are in US dollars.
NAMED_ENUM(QuotaName, servers, agents, gateways, tool_calls, credits)

struct Quota {
  QuotaName name = QuotaName::servers;
  double used = 0;
  // It is absent if there is no limit.
  std::optional<double> limit;
  JSON_FIELDS(name, used, limit)
};

struct Billing {
  std::string plan;
  std::vector<Quota> quotas;
  JSON_FIELDS(plan, quotas)
};

// Counts and traffic leave out what is built in.
struct DashboardStats {
  Membership organization;
  std::int64_t serverCount = 0;
  std::int64_t agentCount = 0;
  std::int64_t gatewayCount = 0;
  std::int64_t requests24h = 0;
  std::int64_t errors24h = 0;
  // The servers that are not healthy.
  std::vector<ServerSummary> issues;
  // It is absent unless the caller may see billing.
  std::optional<Billing> billing;
  std::vector<store::AnonymousStorageWarning> anonymousStorageWarnings;
  JSON_FIELDS(organization, serverCount, agentCount, gatewayCount, requests24h, errors24h, issues, billing,
              anonymousStorageWarnings)
};

// Who the token or cookie belongs to.
struct Identity {
  std::string id;
  // A user's email, or an API key's name.
  std::string label;
  std::string name;
  // The caller's permissions in the organization that their calls default to.
  Permissions permissions;
  // Whether the caller may connect models, create organizations and set their plans.
  bool managesInstallation = false;
  JSON_FIELDS(id, label, name, permissions, managesInstallation)
};

}  // namespace mcpstack::views
