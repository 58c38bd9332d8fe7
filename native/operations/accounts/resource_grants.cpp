#include <format>
#include <map>

#include "native/operations/accounts/members.h"
#include "native/operations/common/permissions.h"
#include "native/operations/common/plans.h"
#include "native/operations/common/resources.h"
#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"
#include "native/operations/views/done.h"
#include "native/store/tables/names.h"

// A resource grant lets a member edit one server, agent or Gateway, whatever their role.
namespace mcpstack::operations {
namespace {

struct ListResourceGrants : OrganizationTarget {
  static constexpr Spec spec{.name = "listResourceGrants",
                             .command = "editors list",
                             .route = "GET /resource-grants",
                             .summary = "Lists who is editor of a single server, agent or Gateway.",
                             .permission = managesMembers,
                             .audience = Audience::people};

  Result<views::Page<views::ResourceGrant>> run(const Context& context) const {
    const store::Sql sql = context.sql();
    std::map<std::string, std::string> names;
    for (views::Resource& resource : resourcesOf(context)) {
      names[resource.id] = std::move(resource.name);
    }
    views::Page<views::ResourceGrant> page;
    for (const store::Relationship& held : store::relationshipsIn(sql, context.organizationId)) {
      if (held.objectType == ObjectType::organization) continue;
      page.items.push_back({held.objectId, names[held.objectId], held.subject,
                            store::findUser(sql, held.subject).value().email, held.relation});
    }
    return page;
  }
};

struct EditorChange {
  ARGUMENT(std::string, resourceId, common::resourceId);
  ARGUMENT(std::string, userId, common::userId);
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);

  Result<access::Object> resource(const Context& context) const {
    for (const ObjectType type : {ObjectType::server, ObjectType::agent, ObjectType::gateway}) {
      // The caller's organization is passed as "", so that built-in resources do not match.
      auto object = access::findObject(context.sql(), type, resourceId, "");
      if (object && object->organizationId == context.organizationId) return object;
    }
    return fail(Code::not_found,
                std::format("The organization has no server, agent or Gateway {}.", quote(resourceId)));
  }

  Result<Plan> planEditor(const Context& context, bool editor) const {
    TRY(resource(context));
    const views::Member member = TRY(findMember(context, userId));
    const bool isEditor = std::ranges::contains(store::relationshipsOf(context.sql(), userId), resourceId,
                                                &store::Relationship::objectId);
    Plan plan{std::format("{} {} edit {}", editor ? "Let" : "No longer let", member.email,
                          store::displayName(context.sql(), resourceId))};
    addChange(plan, "Relation", isEditor ? "editor" : "", editor ? "editor" : "");
    return plan;
  }
};

struct GrantResource : EditorChange {
  static constexpr Spec spec{.name = "grantResource",
                             .command = "editors add",
                             .route = "PUT /resource-grants/{resourceId}/{userId}",
                             .summary = "Makes a member editor of one server, agent or Gateway.",
                             .permission = managesMembers,
                             .audience = Audience::people};
  ARGUMENT_LIST(resourceId, userId, organizationId);

  Result<Plan> plan(const Context& context) const { return planEditor(context, true); }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    access::assign(transaction, userId, Relation::editor, TRY(resource(context)), context.now);
    return views::Done{resourceId};
  }
};

struct RevokeResource : EditorChange {
  static constexpr Spec spec{.name = "revokeResource",
                             .command = "editors remove",
                             .route = "DELETE /resource-grants/{resourceId}/{userId}",
                             .summary = "Ends a member's grant on one server, agent or Gateway.",
                             .permission = managesMembers,
                             .audience = Audience::people};
  ARGUMENT_LIST(resourceId, userId, organizationId);

  Result<Plan> plan(const Context& context) const { return planEditor(context, false); }

  Result<views::Done> commit(const Context& /*context*/, Transaction& transaction) const {
    store::deleteRelationship(transaction, userId, resourceId);
    return views::Done{resourceId};
  }
};

}  // namespace

void declareResourceGrantOperations(std::vector<Operation>& operations) {
  declareAll<ListResourceGrants, GrantResource, RevokeResource>(operations);
}

}  // namespace mcpstack::operations
