#include <format>
#include <map>

#include "native/operations/accounts/delegated_access.h"
#include "native/operations/accounts/members.h"
#include "native/operations/common/checks.h"
#include "native/operations/common/plans.h"
#include "native/operations/common/resources.h"
#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"
#include "native/store/tables/names.h"

// Access other than by role: API keys, and grants on a single resource.
namespace mcpstack::operations {
namespace {

struct ListApiKeys : PageOfOrganization {
  static constexpr Spec spec{
      .name = "listApiKeys",
      .command = "api-keys list",
      .route = "GET /api-keys",
      .summary = "Lists the organization's API keys, or those that one member made, without their secrets.",
      .need = managesMembers,
      .audience = Audience::people};
  std::optional<std::string> userId;
  std::optional<store::Role> aboveRole;
  JSON_FIELDS(organizationId, userId, aboveRole, limit, cursor)

  Result<views::Page<store::ApiKey>> run(const Context& context) const {
    return pageOf(findApiKeys(context, userId, aboveRole));
  }
};

struct CreateApiKey {
  static constexpr Spec spec{
      .name = "createApiKey",
      .command = "api-keys create",
      .route = "POST /api-keys",
      .summary = "Creates an API key with a role, viewer by default. It is shown only once.",
      .need = managesMembers,
      .audience = Audience::people};
  std::string name;
  std::optional<store::Role> role;
  std::optional<std::string> organizationId;
  JSON_FIELDS(name, role, organizationId)

  [[nodiscard]] store::Role keyRole() const { return role.value_or(store::Role::viewer); }

  Result<Plan> plan(const Context& /*context*/) const {
    if (role == store::Role::owner) return invalid("An API key can be an admin at most.");
    return Plan{"Create the API key " + TRY(cleanName(name)), {{"Role", {}, std::string(nameOf(keyRole()))}}};
  }

  Result<views::NewApiKey> commit(const Context& context, Transaction& transaction) const {
    store::ApiKey key{.id = newId("key"),
                      .organizationId = context.organizationId,
                      .role = keyRole(),
                      .createdBy = context.caller.principal.label,
                      .createdAt = context.now};
    key.name = TRY(cleanName(name));
    const auto makersKey = store::findApiKey(transaction, context.caller.principal.id);
    key.userId = makersKey ? makersKey->userId : context.caller.principal.id;
    const std::string secret =
        access::issueToken(transaction, {.purpose = store::TokenPurpose::api_key, .subject = key.id});
    key.hint = secret.substr(secret.size() - 4);
    store::saveApiKey(transaction, key);
    access::assign(transaction, key.id, access::relationOf(key.role),
                   access::Object::organization(context.organizationId), context.now);
    return views::NewApiKey{key, secret};
  }
};

struct DeleteApiKey {
  static constexpr Spec spec{.name = "deleteApiKey",
                             .command = "api-keys delete",
                             .route = "DELETE /api-keys/{keyId}",
                             .summary = "Deletes an API key. It stops working at once.",
                             .need = managesMembers,
                             .audience = Audience::people};
  std::string keyId;
  std::optional<std::string> organizationId;
  JSON_FIELDS(keyId, organizationId)

  Result<Plan> plan(const Context& context) const {
    const auto key = store::findApiKey(context.sql(), keyId);
    if (!key || key->organizationId != context.organizationId) {
      return fail(Code::not_found, std::format("No API key has the id {}.", quote(keyId)));
    }
    return Plan{"Delete the API key " + key->name, {{"API key", key->name}}};
  }

  Result<views::Done> commit(const Context& /*context*/, Transaction& transaction) const {
    store::deleteApiKey(transaction, keyId);
    return views::Done{keyId};
  }
};

struct ListResourceGrants : OfOrganization {
  static constexpr Spec spec{.name = "listResourceGrants",
                             .command = "editors list",
                             .route = "GET /resource-grants",
                             .summary = "Lists who is editor of a single server, agent or Gateway.",
                             .need = managesMembers,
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
  std::string resourceId;
  std::string userId;
  std::optional<std::string> organizationId;

  Result<access::Object> resource(const Context& context) const {
    for (const ObjectType type : {ObjectType::server, ObjectType::agent, ObjectType::gateway}) {
      // With no organization to count as being in, built-in resources are not found.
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
                             .need = managesMembers,
                             .audience = Audience::people};
  JSON_FIELDS(resourceId, userId, organizationId)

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
                             .need = managesMembers,
                             .audience = Audience::people};
  JSON_FIELDS(resourceId, userId, organizationId)

  Result<Plan> plan(const Context& context) const { return planEditor(context, false); }

  Result<views::Done> commit(const Context& /*context*/, Transaction& transaction) const {
    store::deleteRelationship(transaction, userId, resourceId);
    return views::Done{resourceId};
  }
};

}  // namespace

void declareAccessOperations(std::vector<Operation>& operations) {
  declareAll<ListApiKeys, CreateApiKey, DeleteApiKey, ListResourceGrants, GrantResource, RevokeResource>(
      operations);
}

}  // namespace mcpstack::operations
