#include "native/operations/accounts/caller_permissions.h"

namespace mcpstack::operations {

views::Permissions permissionsOf(const Context& context) {
  const access::Principal& principal = context.caller.principal;
  const bool builds = context.can(Relation::can_build);
  views::Permissions permissions{
      .organizationId = context.organizationId,
      .organizationName = store::findOrganization(context.sql(), context.organizationId).value().name,
      .role = principal.roleIn(context.organizationId).value(),
      .manageServers = builds,
      .manageAgents = builds,
      .manageGateways = builds,
      .manageMembers = context.can(Relation::can_manage_members),
      .viewBilling = context.can(Relation::can_view_billing)};
  for (const store::Relationship& relationship : principal.relationships) {
    if (relationship.organizationId == context.organizationId &&
        relationship.relation == nameOf(Relation::editor)) {
      permissions.editorOf.push_back(relationship.objectId);
    }
  }
  return permissions;
}

}  // namespace mcpstack::operations
